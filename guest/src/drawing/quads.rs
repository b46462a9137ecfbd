//! The mesher's triangles as the bridge's quads.

use std::sync::LazyLock;

use voxrt_bridge::{Batch, Layer, Quad, Texture, Vertex};
use voxrt_core::internal::light_of_srgb_bytes;
use voxrt_mesher::{TriangleMesh, Triangles};

/// The low bits of a 16-bit linear colour that do not matter to its sRGB byte. Even the two darkest
/// bytes lie further apart than that.
const DROPPED_BITS: u32 = 4;
const STEPS: usize = 1 << (u16::BITS - DROPPED_BITS);
/// The middle of an atlas that is one texel.
const MIDDLE: [f32; 2] = [0.5; 2];

/// The nearest sRGB byte for each step of linear light.
static SRGB: LazyLock<[u8; STEPS]> = LazyLock::new(|| {
    let lights = light_of_srgb_bytes();
    let borders = Vec::from_iter(lights.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0));
    std::array::from_fn(|step| {
        let light = (step as f32 + 0.5) / STEPS as f32;
        borders.partition_point(|&border| border < light) as u8
    })
});

/// The sRGB byte of a linear channel from 0 to 1.
pub fn srgb_of(light: f32) -> u8 {
    SRGB[usize::from(whole_of(light) >> DROPPED_BITS)]
}

fn whole_of(share: f32) -> u16 {
    (share * f32::from(u16::MAX) + 0.5) as u16
}

/// A normal of unit length, as a vertex has it.
pub fn normal_bytes(normal: [f32; 3]) -> [i8; 3] {
    normal.map(|part| (part * 127.0 + 0.5f32.copysign(part)) as i8)
}

/// A batch for each layer that has quads. Without an atlas, they carry their blocks' colours.
pub fn batches_of(mesh: &TriangleMesh, has_atlas: bool) -> Vec<Batch> {
    let layers = [
        (Layer::Opaque, &mesh.opaque),
        (Layer::Cutout, &mesh.cutout),
        (Layer::Translucent, &mesh.translucent),
    ];
    let drawn = layers.into_iter().filter(|(_, triangles)| !triangles.indices.is_empty());
    Vec::from_iter(drawn.map(|(layer, triangles)| Batch {
        texture: Texture::ATLAS,
        layer,
        quads: quads_of(triangles, has_atlas),
    }))
}

fn quads_of(triangles: &Triangles, has_atlas: bool) -> Vec<Quad> {
    let srgb = &*SRGB;
    let positions = triangles.positions.as_chunks::<4>().0;
    let uvs = triangles.uvs.as_chunks::<4>().0;
    let lights = triangles.light.as_chunks::<4>().0;
    let light_colours = triangles.light_colours.as_chunks::<4>().0;
    let quad = |(number, indices): (usize, &[u32; 6])| {
        // The four corners of a quad have one normal and one colour.
        let first = 4 * number;
        let normal = normal_bytes(triangles.normals[first]);
        let [red, green, blue, alpha] = match has_atlas {
            true => triangles.tint_colours[first],
            false => triangles.colours[first].map(whole_of),
        };
        let byte = |whole: u16| srgb[usize::from(whole >> DROPPED_BITS)];
        let colour = [byte(red), byte(green), byte(blue), alpha.to_be_bytes()[0]];

        let positions = &positions[number];
        let uvs = if has_atlas { &uvs[number] } else { &[MIDDLE; 4] };
        let lights = &lights[number];
        let light_colours = light_colours.get(number);
        // The first index is an end of the diagonal along which the mesher has cut the quad.
        let start = indices[0] as usize;
        Quad(std::array::from_fn(|place| {
            let corner = (start + place) % 4;
            let [sky, block, openness, _] = lights[corner];
            let [red, green, blue, _] = light_colours.map_or([block; 4], |all| all[corner]);
            let light = [red, green, blue, sky];
            Vertex { position: positions[corner], uv: uvs[corner], normal, openness, colour, light }
        }))
    };
    triangles.indices.as_chunks().0.iter().enumerate().map(quad).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_srgb_byte_comes_back_from_its_light() {
        for (byte, light) in light_of_srgb_bytes().into_iter().enumerate() {
            assert_eq!(usize::from(srgb_of(light)), byte);
        }
    }
}

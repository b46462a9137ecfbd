//! Triangles have the bits of a decoder that works out every vertex on its own, whatever the options.

use proptest::prelude::*;
use voxrt_core::*;
use voxrt_mesher::*;

use crate::naive::{BLOCKS, build, options, scene};
use crate::{ORIGIN, config, triangles_of};

/// One quad as it is drawn, with floats as their bits.
#[derive(Debug, PartialEq)]
struct Drawn {
    positions: [[u32; 3]; 4],
    normals: [[u32; 3]; 4],
    uvs: [[u32; 2]; 4],
    light: [[u8; 4]; 4],
    light_colours: Option<[[u8; 4]; 4]>,
    textures: [u32; 4],
    tints: [u8; 4],
    flows: [[i8; 2]; 4],
    /// From its own first vertex.
    indices: [u32; 6],
}

fn bits<const N: usize>(corners: [[f32; N]; 4]) -> [[u32; N]; 4] {
    corners.map(|corner| corner.map(f32::to_bits))
}

fn drawn(triangles: &Triangles, quad: usize) -> Drawn {
    fn four<T: Copy>(array: &[T], quad: usize) -> [T; 4] {
        array.as_chunks().0[quad]
    }
    Drawn {
        positions: bits(four(&triangles.positions, quad)),
        normals: bits(four(&triangles.normals, quad)),
        uvs: bits(four(&triangles.uvs, quad)),
        light: four(&triangles.light, quad),
        light_colours: triangles.light_colours.as_chunks().0.get(quad).copied(),
        textures: four(&triangles.textures, quad),
        tints: four(&triangles.tints, quad),
        flows: four(&triangles.flows, quad),
        indices: triangles.indices.as_chunks::<6>().0[quad].map(|index| index - 4 * quad as u32),
    }
}

/// For each corner, how far along the first edge and along the last it lies.
const ALONG_EDGES: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// An attribute's two edges from corner 0, each times a number, and added.
fn by_edges<const N: usize>(model: &[[f32; N]; 4], part: usize, [first, last]: [f32; 2]) -> f32 {
    (model[1][part] - model[0][part]) * first + (model[3][part] - model[0][part]) * last
}

fn byte_of(level: f32) -> u8 {
    (level * 17.0) as u8
}

struct Decoder<'a> {
    table: &'a BlockTable,
    options: &'a TriangleOptions,
    overlap: f32,
}

impl Decoder<'_> {
    /// `words` are those of the packed quad, and its extras. What is drawn of it starts at `cell` and has `size`.
    fn decode(&self, quad: PackedQuad, words: [u32; 6], cell: [u32; 3], size: [u32; 2]) -> Drawn {
        let Self { table, options, overlap } = *self;
        let convention = options.convention;
        let side = quad.facing().unwrap_or(Face::Up);
        let (model, surface) = match quad.model_quad() {
            Some(number) => {
                let model = table.model(quad.block()).quads[number];
                (model, usize::from(model.surface))
            }
            None => {
                let is_flowing = side.axis() != Axis::Y || quad.flow() != [0.0; 2];
                (table.model(BlockId::UNKNOWN).quads[side as usize], usize::from(is_flowing))
            }
        };
        let surface = table.surfaces(quad.block())[surface];

        let mut positions = model.corners;
        let mut uvs = model.uvs;
        for (corner, along) in ALONG_EDGES.into_iter().enumerate() {
            let outward = along.map(|along| (2.0 * along - 1.0) * overlap);
            let merged = [0, 1].map(|edge| along[edge] * (size[edge] - 1) as f32);
            for (axis, position) in positions[corner].iter_mut().enumerate() {
                *position += by_edges(&model.corners, axis, outward);
                *position += by_edges(&model.corners, axis, merged);
                *position += cell[axis] as f32;
            }
            for (part, uv) in uvs[corner].iter_mut().enumerate() {
                *uv += by_edges(&model.uvs, part, merged);
            }
            if quad.model_quad().is_none() {
                let code = (words[2 + corner / 2] >> (corner % 2 * 16 + 12)) & 15;
                let height = if code == 15 { 1.0 } else { (code + 2) as f32 / 18.0 };
                let drop = model.corners[corner][1]
                    * (1.0 - height - f32::from(words[5].to_le_bytes()[corner] as i8) / 1512.0);
                let inset = ((words[0] >> 30) & 1) as f32 / 1024.0;
                let axis = side.axis() as usize;
                positions[corner][1] -= drop;
                positions[corner][axis] -= model.normal[axis] * inset;
                uvs[corner][1] += if side.axis() == Axis::Y { 0.0 } else { drop };
            }
        }
        let rectangle = options.atlas.as_ref().and_then(|all| all.get(surface.texture as usize));
        if let Some([left, top, right, bottom]) = rectangle {
            let is_within = uvs.as_flattened().iter().all(|part| (0.0..=1.0).contains(part));
            assert!(is_within, "shapes that leave their cell have a test of their own");
            uvs = uvs.map(|[u, v]| [left + (right - left) * u, top + (bottom - top) * v]);
        }
        if matches!(convention, Convention::ThreeJs | Convention::Unity) {
            uvs = uvs.map(|[u, v]| [u, 1.0 - v]);
        }

        let corners = quad.corners();
        let brightness = corners.map(|corner| {
            f32::from(3 - corner.occlusion) * 4096.0 + corner.sky * 64.0 + corner.block
        });
        let is_flipped = brightness[0] + brightness[2] < brightness[1] + brightness[3];
        let mut indices = if is_flipped { [1, 2, 3, 1, 3, 0] } else { [0, 1, 2, 0, 2, 3] };
        if matches!(convention, Convention::Godot | Convention::Unity) {
            indices.reverse();
        }
        let [flow_x, flow_z] = quad.flow();
        let flow_z = if convention == Convention::Unity { -flow_z } else { flow_z };
        Drawn {
            positions: bits(positions.map(|position| convention.vector(position))),
            normals: bits([convention.vector(model.normal); 4]),
            uvs: bits(uvs),
            light: corners.map(|corner| {
                [byte_of(corner.sky), byte_of(corner.block), (3 - corner.occlusion) * 85, 0]
            }),
            light_colours: None,
            textures: [surface.texture; 4],
            tints: [surface.tint; 4],
            flows: [[flow_x, flow_z].map(|part| (part * 127.0) as i8); 4],
            indices,
        }
    }

    /// One quad, or with an atlas each of its faces.
    fn pieces(&self, quad: PackedQuad, words: [u32; 6]) -> Vec<Drawn> {
        let (Some(face), Some(_)) = (quad.facing(), &self.options.atlas) else {
            return vec![self.decode(quad, words, quad.cell(), quad.size())];
        };
        let [width, height] = quad.size();
        let [first_edge, last_edge] = face.edges();
        let piece = |number: u32| {
            let mut cell = quad.cell();
            cell[first_edge as usize] += number % width;
            cell[last_edge as usize] += number / width;
            self.decode(quad, words, cell, [1, 1])
        };
        (0..width * height).map(piece).collect()
    }
}

/// Every convention and overlap, with an atlas and without.
fn every_option(table: &BlockTable) -> Vec<TriangleOptions> {
    let textures = table.texture_names().len();
    let left = |texture: usize| texture as f32 / textures as f32;
    let atlas = (0..textures).map(|texture| [left(texture), 0.1, left(texture + 1), 0.7]).collect();
    let mut all = Vec::new();
    for atlas in [None, Some(atlas)] {
        for &convention in Convention::ALL {
            for overlap in [0.0, TriangleOptions::DEFAULT_OVERLAP, 0.01] {
                let mut options = TriangleOptions::default();
                options.atlas = atlas.clone();
                options.convention = convention;
                options.overlap = overlap;
                all.push(options);
            }
        }
    }
    all
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn every_option_gives_the_plain_decoders_bits(scene in scene(), mesh_options in options()) {
        // A piston's head leaves its cell.
        let (unknown, mut boxes) = scene;
        boxes.retain(|&(.., block)| BLOCKS[block] != "piston_head");
        let scene = build((unknown, boxes));
        let table = scene.0.table();
        let mesh = scene.mesh_with(ORIGIN, mesh_options, &scene.light(true));
        let words = mesh.to_words(PackedLayout::Plain);
        let is_white = |[red, green, blue, _]: [u8; 4], corner: Corner| [red, green, blue] == [(corner.block * 4.0) as u8; 3];
        let is_coloured = mesh.quads().iter().enumerate().any(|(index, quad)| {
            !mesh.light_colours(index).into_iter().zip(quad.corners()).all(|(colour, corner)| is_white(colour, corner))
        });
        for options in every_option(table) {
            let triangles = triangles_of(&mesh, table, &options);
            for layer in Layer::ALL {
                let overlap = if layer == Layer::Translucent { 0.0 } else { options.overlap };
                let decoder = Decoder { table, options: &options, overlap };
                let mut number = 0;
                for index in mesh.layer(layer) {
                    let colours = mesh.light_colours(index).map(|colour| colour.map(|quarters| byte_of(f32::from(quarters) / 4.0)));
                    let [a, b, c, d] = words.as_chunks().0[index];
                    let [e, f]: [u32; 2] = bytemuck::cast(mesh.extras().get(index).copied().unwrap_or_default());
                    for mut expected in decoder.pieces(mesh.quads()[index], [a, b, c, d, e, f]) {
                        expected.light_colours = is_coloured.then_some(colours);
                        prop_assert_eq!(drawn(triangles.layer(layer), number), expected);
                        number += 1;
                    }
                }
                prop_assert_eq!(triangles.layer(layer).positions.len(), 4 * number);
            }
        }
    }
}

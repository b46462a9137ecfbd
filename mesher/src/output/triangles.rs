//! Indexed triangles, one array for each attribute, which any engine takes as they are.

use std::ops::Range;

use voxrt_core::internal::{Isa, Kernel, SimdExt, sorted_by};
use voxrt_core::{BlockTable, Face, Layer, Simd};

use super::layout::host_flow;
use super::vertices::farthest_first;
use crate::corners::{FULL_LEVEL, LEVEL_MASK, OCCLUSION_SHIFT, SKY_SHIFT, each_corner, to_corners};
use crate::packed::{FACINGS, group_range};
use crate::quad::facing_number;
use crate::{PackedMesh, TriangleOptions};

/// The triangles of a mesh, by the pass in which to draw them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleMesh {
    /// Drawn first, with no blending.
    pub opaque: Triangles,
    /// Drawn with texels of low alpha discarded.
    pub cutout: Triangles,
    /// Drawn last, blended.
    pub translucent: Triangles,
}

/// One layer's triangles. Each quad has four vertices of its own, and six indices.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// In blocks, from the mesh's origin.
    pub positions: Vec<[f32; 3]>,
    /// Of unit length.
    pub normals: Vec<[f32; 3]>,
    /// One repeat for each block, or within an atlas.
    pub uvs: Vec<[f32; 2]>,
    /// The block's own colour, linear, with alpha. Neither light nor occlusion is in it.
    pub colours: Vec<[f32; 4]>,
    /// Sky light, block light, how open the corner is, and 0. Read them as normalised: 255 is level
    /// 15, or a corner that nothing shades.
    pub light: Vec<[u8; 4]>,
    /// Block light in red, green and blue, and 0, normalised likewise. Empty if all of it is white.
    pub light_colours: Vec<[u8; 4]>,
    /// An index into the block table's texture names.
    pub textures: Vec<u32>,
    /// An index into the block table's tint names.
    pub tints: Vec<u8>,
    /// Where a fluid's surface flows, along the host's two horizontal axes, normalised to 127.
    pub flows: Vec<[i8; 2]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// Where the quads of each facing end.
    ends: [u32; FACINGS],
}

impl TriangleMesh {
    /// The triangles of one layer.
    pub fn layer(&self, layer: Layer) -> &Triangles {
        [&self.opaque, &self.cutout, &self.translucent][layer as usize]
    }
}

impl Triangles {
    /// Where the indices of the quads that look one way lie, until they are sorted. `None` gives
    /// those at an angle. Faces are named in voxrt's axes.
    pub fn facing(&self, face: Option<Face>) -> Range<usize> {
        let quads = group_range(&self.ends, facing_number(face));
        quads.start * 6..quads.end * 6
    }

    /// Reorders the indices so that the quads farthest from `eye` are drawn first. `eye` is in the
    /// same space as the positions.
    pub fn sort_for(&mut self, eye: [f32; 3]) {
        let quads = self.positions.as_chunks().0;
        let indices = self.indices.as_chunks_mut::<6>().0;
        indices.copy_from_slice(&sorted_by(indices.iter().copied(), |indices| {
            let number = indices[0] / 4;
            let corners = quads.get(number as usize);
            [corners.map_or(i32::MIN, |corners| farthest_first(corners, eye)), number as i32, 0]
        }));
    }

    #[inline(always)]
    fn write(
        &mut self,
        mesh: &PackedMesh,
        table: &BlockTable,
        layer: Layer,
        options: &TriangleOptions,
    ) {
        /// Sizes an array for `quads`, and hands it out quad by quad.
        #[inline(always)]
        fn sized<T: Clone + Default, const N: usize>(
            array: &mut Vec<T>,
            quads: usize,
        ) -> &mut [[T; N]] {
            array.resize(quads * N, T::default());
            &mut array.as_chunks_mut().0[..quads]
        }
        let mut quads = 0;
        for (end, face) in self.ends.iter_mut().zip(Face::ALL.map(Some).into_iter().chain([None])) {
            quads += mesh.count_pieces(mesh.facing(layer, face), options);
            *end = quads as u32;
        }
        let positions = sized(&mut self.positions, quads);
        let normals = sized(&mut self.normals, quads);
        let uvs = sized(&mut self.uvs, quads);
        let colours = sized(&mut self.colours, quads);
        let light = sized(&mut self.light, quads);
        let textures = sized(&mut self.textures, quads);
        let tints = sized(&mut self.tints, quads);
        let flows = sized(&mut self.flows, quads);
        let indices = sized::<_, 6>(&mut self.indices, quads);
        let coloured_quads = if mesh.colours.is_empty() { 0 } else { quads };
        let light_colours = sized(&mut self.light_colours, coloured_quads);
        let mut number = 0;
        mesh.for_each_quad(
            table,
            layer,
            options,
            #[inline(always)]
            |index_in_mesh, vertices| {
                positions[number] = vertices.positions;
                normals[number] = for_each_corner(vertices.normal);
                uvs[number] = vertices.uvs;
                colours[number] = for_each_corner(vertices.colour);
                light[number] = light_bytes(vertices.quad.shading());
                textures[number] = [vertices.surface.texture; 4];
                tints[number] = [vertices.surface.tint; 4];
                flows[number] = [[0; 2]; 4];
                if vertices.quad.is_fluid() {
                    let flow = host_flow(vertices.quad, options.convention);
                    flows[number] = [flow.map(|part| (part * 127.0) as i8); 4];
                }
                for (index, corner) in indices[number].iter_mut().zip(vertices.indices) {
                    *index = 4 * number as u32 + corner;
                }
                if let Some(out) = light_colours.get_mut(number) {
                    *out = mesh.light_colours(index_in_mesh).map(|rgb| rgb.map(level_to_byte));
                }
                number += 1;
            },
        );
    }
}

/// What triangles cost before they are made.
#[easy_ext::ext(TrianglesExt)]
pub impl Triangles {
    /// The bytes that one quad takes, with coloured light: four entries of each array of
    /// attributes, in the order of the fields, and six indices.
    const BYTES_PER_QUAD: usize = 4 * (12 + 12 + 8 + 16 + 4 + 4 + 4 + 1 + 2) + 6 * 4;
}

/// Unlike `[value; 4]`, which copies the value four times, this compiles to a few wide stores.
#[inline(always)]
fn for_each_corner<const N: usize>(value: [f32; N]) -> [[f32; N]; 4] {
    let mut all = [[0.0; N]; 4];
    for (index, out) in all.as_flattened_mut().iter_mut().enumerate() {
        *out = value[index % N];
    }
    all
}

/// Scales a level in quarters to a byte: 60 times 4¼ is 255.
#[inline(always)]
fn level_to_byte(quarters: u8) -> u8 {
    let quarters = quarters.min(FULL_LEVEL as u8);
    quarters * 4 + quarters / 4
}

/// The entries of [`Triangles::light`] for all four corners at once.
#[inline(always)]
fn light_bytes(corners: u64) -> [[u8; 4]; 4] {
    const MAX_OCCLUSION: u16 = 3;
    // As `level_to_byte`. The mask drops what the shift moves over from the next corner.
    let to_bytes = |quarters: u64| quarters * 4 + ((quarters >> 2) & each_corner(LEVEL_MASK >> 2));
    let block = to_bytes(corners & each_corner(LEVEL_MASK));
    let sky = to_bytes((corners >> SKY_SHIFT) & each_corner(LEVEL_MASK));
    let open_cells = (!corners >> OCCLUSION_SHIFT) & each_corner(MAX_OCCLUSION);
    let light = to_corners(sky | (block << 8));
    let open = to_corners(open_cells * u64::from(255 / MAX_OCCLUSION));
    bytemuck::cast([light[0], open[0], light[1], open[1], light[2], open[2], light[3], open[3]])
}

impl PackedMesh {
    /// Replaces `out` with the mesh as indexed triangles, and keeps its capacity. `table` is the one
    /// that the mesh was made with.
    pub fn write_triangles(
        &self,
        table: &BlockTable,
        options: &TriangleOptions,
        out: &mut TriangleMesh,
    ) {
        Simd::detect().run(WriteTriangles { mesh: self, table, options, out });
    }
}

/// A kernel only so that its copies are compiled for the widest registers.
struct WriteTriangles<'a> {
    mesh: &'a PackedMesh,
    table: &'a BlockTable,
    options: &'a TriangleOptions,
    out: &'a mut TriangleMesh,
}

impl Kernel for WriteTriangles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        let Self { mesh, table, options, out } = self;
        let layers = [&mut out.opaque, &mut out.cutout, &mut out.translucent];
        for (triangles, layer) in layers.into_iter().zip(Layer::ALL) {
            triangles.write(mesh, table, layer, options);
        }
    }
}

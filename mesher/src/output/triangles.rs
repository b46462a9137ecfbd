//! Indexed triangles, one array for each attribute, which any engine takes as they are.

use std::ops::Range;

use voxrt_core::internal::{Isa, Kernel, SimdExt, sorted_by};
use voxrt_core::{BlockTable, Face, Layer, Simd};

use super::host::Host;
use super::layout::host_flow;
use super::template::TemplateCache;
use super::vertices::{Pieces, Run, farthest_first, triangle_corners};
use crate::corners::{FULL_LEVEL, LEVEL_MASK, OCCLUSION_SHIFT, SKY_SHIFT, is_flipped};
use crate::packed::{FACINGS, group_range};
use crate::quad::facing_number;
use crate::{Convention, LayoutError, PackedMesh, PackedQuad, TriangleOptions};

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
    /// The block's colour in its biome, to draw it in with no texture. It is linear, with alpha,
    /// and neither light nor occlusion is in it.
    pub colours: Vec<[f32; 4]>,
    /// What to multiply a texture by: white, or its tint in its biome. For a texture that the table's
    /// resources lack, it is the block's colour. Read it as normalised and linear.
    pub tint_colours: Vec<[u16; 4]>,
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
    fn write<I: Isa>(
        &mut self,
        isa: I,
        mesh: &PackedMesh,
        table: &BlockTable,
        layer: Layer,
        options: &TriangleOptions,
    ) {
        let mut quads = 0;
        for (end, face) in self.ends.iter_mut().zip(Face::ALL.map(Some).into_iter().chain([None])) {
            quads += mesh.count_pieces(mesh.facing(layer, face), options);
            *end = quads as u32;
        }
        self.resize(quads);
        self.write_light_colours(mesh, layer, options);
        if quads == 0 {
            return;
        }
        let host = Host::new(mesh, table, options, layer);
        let mut templates = TemplateCache::new();
        let mut room = None;
        let mut pieces = Pieces::new(mesh, layer, options, &mut room);
        let mut first = 0;
        while let Some(run) = pieces.next_run() {
            isa.outlined(
                #[inline(always)]
                || self.write_from_templates(first, run, &host, &mut templates),
            );
            isa.outlined(
                #[inline(always)]
                || self.write_from_corners(first, run.quads, options.convention),
            );
            first += run.quads.len();
        }
    }

    /// Makes room for so many quads, in all arrays but that of coloured light.
    fn resize(&mut self, quads: usize) {
        let vertices = 4 * quads;
        self.positions.resize(vertices, [0.0; _]);
        self.normals.resize(vertices, [0.0; _]);
        self.uvs.resize(vertices, [0.0; _]);
        self.colours.resize(vertices, [0.0; _]);
        self.tint_colours.resize(vertices, [0; _]);
        self.light.resize(vertices, [0; _]);
        self.textures.resize(vertices, 0);
        self.tints.resize(vertices, 0);
        self.flows.resize(vertices, [0; _]);
        self.indices.resize(6 * quads, 0);
    }

    /// Writes what follows from the kind and the place of each quad of a run, from quad `first` on.
    #[inline(always)]
    fn write_from_templates<'a>(
        &mut self,
        first: usize,
        run: Run,
        host: &Host<'a>,
        templates: &mut TemplateCache<'a>,
    ) {
        let quads = run.quads;
        let positions = by_quad(&mut self.positions, first, quads);
        let normals = by_quad(&mut self.normals, first, quads);
        let uvs = by_quad(&mut self.uvs, first, quads);
        let colours = by_quad(&mut self.colours, first, quads);
        let tint_colours = by_quad(&mut self.tint_colours, first, quads);
        let textures = by_quad(&mut self.textures, first, quads);
        let tints = by_quad(&mut self.tints, first, quads);
        for number in 0..quads.len() {
            let quad = &quads[number];
            let template = templates.get(host, quad);
            let extras = run.extras(number);
            template.place(host, quad, extras, &mut positions[number], &mut uvs[number]);
            normals[number] = template.normals;
            let own = template.colours(extras);
            colours[number] = for_each_corner(own.plain);
            tint_colours[number] = [own.tint; 4];
            textures[number] = [template.surface.texture; 4];
            tints[number] = [template.surface.tint; 4];
        }
    }

    /// The same for what follows from their corners, and for flows.
    #[inline(always)]
    fn write_from_corners(&mut self, first: usize, quads: &[PackedQuad], convention: Convention) {
        /// The quads whose corners are laid side by side at a time, so that a loop over them vectorises.
        const BATCH: usize = 128;
        let cuts = triangle_corners(convention);
        let light = by_quad::<_, 4>(&mut self.light, first, quads);
        let indices = by_quad::<_, 6>(&mut self.indices, first, quads);
        let flows = by_quad(&mut self.flows, first, quads);
        let mut all_corners = [0; BATCH];
        for start in (0..quads.len()).step_by(BATCH) {
            let end = quads.len().min(start + BATCH);
            for number in start..end {
                let quad = &quads[number];
                let mut corners = quad.corners_word();
                flows[number] = [[0; 2]; 4];
                if quad.is_fluid() {
                    corners = quad.shading();
                    flows[number] = [flow_bytes(quad, convention); 4];
                }
                all_corners[number % BATCH] = corners;
                let mut cut = cuts[usize::from(is_flipped(corners))];
                for corner in &mut cut {
                    *corner += 4 * (first + number) as u32;
                }
                indices[number] = cut;
            }
            let all_corners: &[u16; 4 * BATCH] = bytemuck::cast_ref(&all_corners);
            for (out, &corner) in light[start..end].as_flattened_mut().iter_mut().zip(all_corners) {
                *out = light_bytes(corner);
            }
        }
    }

    fn write_light_colours(&mut self, mesh: &PackedMesh, layer: Layer, options: &TriangleOptions) {
        self.light_colours.clear();
        if mesh.colours.is_empty() {
            return;
        }
        self.light_colours.reserve(self.light.len());
        for index in mesh.index_of_each_piece(layer, options) {
            self.light_colours.extend(mesh.light_colours(index).map(|rgb| rgb.map(level_to_byte)));
        }
    }
}

/// The part of an array that belongs to `quads`, of which the first has the number `first`.
#[inline(always)]
fn by_quad<'a, T, const N: usize>(
    array: &'a mut [T],
    first: usize,
    quads: &[PackedQuad],
) -> &'a mut [[T; N]] {
    &mut array.as_chunks_mut().0[first..][..quads.len()]
}

/// What triangles cost before they are made.
#[easy_ext::ext(TrianglesExt)]
pub impl Triangles {
    /// The bytes that one quad takes, with coloured light: four entries of each array of
    /// attributes, in the order of the fields, and six indices.
    const BYTES_PER_QUAD: usize = 4 * (12 + 12 + 8 + 16 + 8 + 4 + 4 + 4 + 1 + 2) + 6 * 4;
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

/// The entry of [`Triangles::light`] for one corner.
#[inline(always)]
fn light_bytes(corner: u16) -> [u8; 4] {
    const MAX_OCCLUSION: u16 = 3;
    // Both levels become bytes at once, as in `level_to_byte`.
    let quarters = ((corner >> SKY_SHIFT) & LEVEL_MASK) | ((corner & LEVEL_MASK) << 8);
    let whole_levels = (quarters >> 2) & u16::from_le_bytes([15; 2]);
    let light = (quarters * 4).wrapping_add(whole_levels);
    let open = (!corner >> OCCLUSION_SHIFT) * (255 / MAX_OCCLUSION);
    (u32::from(light) | (u32::from(open) << 16)).to_le_bytes()
}

/// The entry of [`Triangles::flows`] for a fluid's quad.
#[inline(never)]
fn flow_bytes(quad: &PackedQuad, convention: Convention) -> [i8; 2] {
    host_flow(*quad, convention).map(|part| (part * 127.0) as i8)
}

impl PackedMesh {
    /// Replaces `out` with the mesh as indexed triangles, and keeps its capacity. `table` is the one
    /// that the mesh was made with.
    ///
    /// # Errors
    /// As [`TriangleOptions::check`]. `out` is then as it was.
    pub fn write_triangles(
        &self,
        table: &BlockTable,
        options: &TriangleOptions,
        out: &mut TriangleMesh,
    ) -> Result<(), LayoutError> {
        options.check(table)?;
        Simd::detect().run(WriteTriangles { mesh: self, table, options, out });
        Ok(())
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
    fn run<I: Isa>(self, isa: I) {
        let Self { mesh, table, options, out } = self;
        let layers = [&mut out.opaque, &mut out.cutout, &mut out.translucent];
        for (triangles, layer) in layers.into_iter().zip(Layer::ALL) {
            triangles.write(isa, mesh, table, layer, options);
        }
    }
}

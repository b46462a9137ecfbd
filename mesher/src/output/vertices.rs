//! Decoding a packed quad into its four vertices. The shader snippets do the same.

use std::ops::Range;
use std::sync::Arc;

use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockTable, Layer, Surface};

use super::Convention;
use super::template::{QuadTemplate, TemplateCache};
use crate::{PackedMesh, PackedQuad};

/// How packed quads become triangles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriangleOptions {
    /// The host's axes and winding.
    pub convention: Convention,
    /// For each texture index, its rectangle in an atlas: the u and v of its top left corner, then
    /// of its bottom right. A texture cannot repeat in an atlas, so merged quads are split again.
    pub atlas: Option<Arc<[[f32; 4]]>>,
    /// How far opaque and cutout quads grow at each edge, in blocks, up to ¼. That closes the
    /// pinholes that rounding opens where one quad's corner lies on another's edge. The default is
    /// [`Self::DEFAULT_OVERLAP`], and 0 gives exact positions, as for collision or welding.
    ///
    /// Translucent quads never grow, since what they shared would be blended twice.
    pub overlap: f32,
}

impl TriangleOptions {
    /// 1/512 of a block. On a GPU that rounds to 1/256 of a pixel, it covers the rounding wherever
    /// a block is a pixel or two across, or more.
    pub const DEFAULT_OVERLAP: f32 = 1.0 / 512.0;
    const MAX_OVERLAP: f32 = 0.25;

    fn overlap_in(&self, layer: Layer) -> f32 {
        // NaN fails this test too.
        let grows = layer != Layer::Translucent && self.overlap > 0.0;
        if grows { self.overlap.min(Self::MAX_OVERLAP) } else { 0.0 }
    }
}

impl Default for TriangleOptions {
    fn default() -> Self {
        Self { convention: Convention::default(), atlas: None, overlap: Self::DEFAULT_OVERLAP }
    }
}

/// A quad's vertices, in the host's axes.
pub struct QuadVertices {
    pub quad: PackedQuad,
    pub positions: [[f32; 3]; 4],
    pub normal: [f32; 3],
    pub uvs: [[f32; 2]; 4],
    pub surface: Surface,
    /// The linear colour of the surface.
    pub colour: [f32; 4],
    /// The corners of two triangles.
    pub indices: [u32; 6],
}

/// How bright a corner is in daylight, as a factor on its linear colour. It is what the
/// [`Attribute::ShadedColour`](crate::Attribute) has, for hosts that light nothing themselves.
///
/// `level` is from 0 to 15, and `occlusion` from 0 to 3.
pub fn brightness(level: f32, occlusion: f32, normal_y: f32) -> f32 {
    const DARKEST: f32 = 0.015;
    const LIT_SHARE: f32 = 0.985;
    const LOSS_PER_SHADING_CELL: f32 = 0.22;
    let level = level / 15.0;
    let lit = DARKEST + LIT_SHARE * level * level * level;
    let open = 1.0 - LOSS_PER_SHADING_CELL * occlusion;
    // From 1 for a top, through 0.68 for a side, to 0.36 for an underside.
    let turned_up = 0.68 + 0.32 * normal_y;
    lit * open * turned_up
}

impl PackedMesh {
    /// The number of quads that a layer has as triangles. Each has 4 vertices and 6 indices.
    pub fn quad_count(&self, layer: Layer, options: &TriangleOptions) -> usize {
        self.count_pieces(self.layer(layer), options)
    }

    /// How many quads these become, once an atlas has split them.
    pub(crate) fn count_pieces(&self, quads: Range<usize>, options: &TriangleOptions) -> usize {
        if options.atlas.is_none() {
            return quads.len();
        }
        let cells = |quad: &PackedQuad| quad.size().into_iter().product::<u32>() as usize;
        self.quads[quads].iter().map(cells).sum()
    }

    /// The indices into [`Self::quads`] of the translucent ones, farthest from `eye` first, which
    /// is the order to draw them in. `eye` is in voxrt's axes, from the mesh's least corner.
    pub fn translucent_order(&self, table: &BlockTable, eye: [f32; 3]) -> Vec<u32> {
        let corners = |index: u32| decode(table, self.quads[index as usize], 0.0).positions;
        let quads = self.layer(Layer::Translucent).map(|index| index as u32);
        sorted_by(quads, |&index| [farthest_first(&corners(index), eye), 0, 0])
    }

    /// Calls `each` with the vertices of a layer's quads, and with their indices in the mesh.
    #[inline(always)]
    pub(crate) fn for_each_quad(
        &self,
        table: &BlockTable,
        layer: Layer,
        options: &TriangleOptions,
        mut each: impl FnMut(usize, &QuadVertices),
    ) {
        let overlap = options.overlap_in(layer);
        let needs_converting = options.convention != Convention::OpenGl || options.atlas.is_some();
        let mut templates = TemplateCache::new(table, overlap);
        let indices = self.layer(layer);
        for (index, &quad) in indices.clone().zip(&self.quads[indices]) {
            if !needs_converting && !quad.is_fluid() {
                each(index, &templates.get(quad).place(quad));
                continue;
            }
            let [width, height] = if options.atlas.is_some() { quad.size() } else { [1, 1] };
            let pieces = width * height;
            for piece in 0..pieces {
                let piece =
                    if pieces > 1 { quad.piece([piece % width, piece / width]) } else { quad };
                each(index, &convert(decode(table, piece, overlap), options));
            }
        }
    }
}

/// A key that sorts quads by the distance of their middles from the eye, falling.
pub fn farthest_first(corners: &[[f32; 3]; 4], eye: [f32; 3]) -> i32 {
    let gaps = (0..3).map(|axis| (corners[0][axis] + corners[2][axis]) * 0.5 - eye[axis]);
    let distance_squared: f32 = gaps.map(|gap| gap * gap).sum();
    // Floats that are not negative sort as their bits do, and inverting those turns the order round.
    !distance_squared.to_bits() as i32
}

/// The vertices of any quad, a fluid's too, in voxrt's axes.
#[inline(never)]
fn decode(table: &BlockTable, quad: PackedQuad, overlap: f32) -> QuadVertices {
    let template = QuadTemplate::new(table, quad, overlap);
    let mut vertices = template.place(quad);
    if quad.is_fluid() {
        template.shape_fluid(&mut vertices);
    }
    vertices
}

/// Fits a quad to an atlas, or to other axes than ours.
#[inline(never)]
fn convert(mut vertices: QuadVertices, options: &TriangleOptions) -> QuadVertices {
    let TriangleOptions { convention, atlas, .. } = options;
    let rectangle = atlas.as_ref().and_then(|atlas| atlas.get(vertices.surface.texture as usize));
    vertices.uvs = vertices.uvs.map(|[u, v]| match rectangle {
        Some([left, top, right, bottom]) => {
            [left + (right - left) * u.clamp(0.0, 1.0), top + (bottom - top) * v.clamp(0.0, 1.0)]
        }
        None if convention.v_runs_upward() => [u, 1.0 - v],
        None => [u, v],
    });
    vertices.positions = vertices.positions.map(|position| convention.vector(position));
    vertices.normal = convention.vector(vertices.normal);
    if convention.is_clockwise() {
        vertices.indices.reverse();
    }
    vertices
}

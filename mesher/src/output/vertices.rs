//! Decoding a packed quad into its four vertices. The shader snippets do the same.

use std::sync::{Arc, LazyLock};

use voxrt_core::{Axis, BlockId, BlockTable, Face, Layer, ModelQuad, Surface};

use super::Convention;
use crate::{PackedMesh, PackedQuad};

/// How packed quads become triangles.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleOptions {
    /// The host's axes and winding.
    pub convention: Convention,
    /// For each texture index, its rectangle in an atlas: the u and v of its top left corner, then
    /// of its bottom right. A texture cannot repeat in an atlas, so merged quads are split again.
    pub atlas: Option<Arc<[[f32; 4]]>>,
    /// How far opaque quads grow at each edge, in blocks, to close the pinholes that rounding opens
    /// where one quad's corner lies on another's edge. 1/512 is enough; the default is 0.
    pub overlap: f32,
}

/// A quad's vertices, in the host's axes.
pub struct Vertices {
    pub quad: PackedQuad,
    pub positions: [[f32; 3]; 4],
    pub normal: [f32; 3],
    pub uvs: [[f32; 2]; 4],
    pub surface: Surface,
    /// Two triangles.
    pub order: [u32; 6],
}

/// How bright a corner is in daylight, as a factor on its linear colour. It is what the
/// [`Attribute::ShadedColour`](crate::Attribute) has, for hosts that light nothing themselves.
///
/// `level` is from 0 to 15, and `occlusion` from 0 to 3.
pub fn brightness(level: f32, occlusion: f32, normal_y: f32) -> f32 {
    let (level, side) = (level / 15.0, 0.68 + 0.32 * normal_y);
    (0.015 + 0.985 * level * level * level) * (1.0 - 0.22 * occlusion) * side
}

/// Turns sRGB colours into linear ones.
#[derive(Clone, Copy)]
pub struct Linear(&'static [f32; 256]);

impl Linear {
    pub fn get() -> Self {
        static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| match byte as f32 / 255.0 {
                value if value <= 0.04045 => value / 12.92,
                value => libm::powf((value + 0.055) / 1.055, 2.4),
            })
        });
        Self(&TABLE)
    }

    #[inline(always)]
    pub fn colour(self, [r, g, b, alpha]: [u8; 4]) -> [f32; 4] {
        let linear = |byte| self.0[usize::from(byte)];
        [linear(r), linear(g), linear(b), f32::from(alpha) / 255.0]
    }
}

impl PackedMesh {
    /// The number of quads that a layer has as triangles. Each has 4 vertices and 6 indices.
    pub fn quad_count(&self, layer: Layer, options: &TriangleOptions) -> usize {
        self.count_pieces(self.layer(layer), options)
    }

    pub(crate) fn count_pieces(
        &self,
        quads: std::ops::Range<usize>,
        options: &TriangleOptions,
    ) -> usize {
        let cells = |quad: &PackedQuad| quad.size().into_iter().product::<u32>() as usize;
        if options.atlas.is_some() {
            self.quads[quads].iter().map(cells).sum()
        } else {
            quads.len()
        }
    }

    /// The indices into [`Self::quads`] of the translucent ones, farthest from `eye` first, which
    /// is the order to draw them in. `eye` is in voxrt's axes, from the mesh's least corner.
    pub fn translucent_order(&self, table: &BlockTable, eye: [f32; 3]) -> Vec<u32> {
        let corners = |at: u32| decode(table, self.quads[at as usize], 0.0).positions;
        let mut order: Vec<u32> = self.layer(Layer::Translucent).map(|at| at as u32).collect();
        order.sort_by_cached_key(|&at| farthest_first(&corners(at), eye));
        order
    }

    /// Calls `each` with the vertices of a layer's quads, and with their indices in the mesh.
    #[inline(always)]
    pub(crate) fn for_each_quad(
        &self,
        table: &BlockTable,
        layer: Layer,
        options: &TriangleOptions,
        mut each: impl FnMut(usize, &Vertices),
    ) {
        let overlap = if layer == Layer::Opaque && options.overlap > 0.0 {
            options.overlap.min(0.25)
        } else {
            0.0
        };
        let is_plain = options.convention == Convention::OpenGl && options.atlas.is_none();
        for at in self.layer(layer) {
            if is_plain {
                each(at, &decode(table, self.quads[at], overlap));
            } else {
                convert(table, self.quads[at], (options, overlap), &mut |vertices| {
                    each(at, vertices)
                });
            }
        }
    }
}

/// A key that sorts quads by the distance of their middles from the eye, falling.
pub fn farthest_first(corners: &[[f32; 3]; 4], eye: [f32; 3]) -> std::cmp::Reverse<u32> {
    let gaps = (0..3).map(|axis| (corners[0][axis] + corners[2][axis]) * 0.5 - eye[axis]);
    // Floats that are not negative sort as their bits do.
    std::cmp::Reverse(gaps.map(|gap| gap * gap).sum::<f32>().to_bits())
}

/// Decodes a quad for an atlas or for other axes than ours.
#[inline(never)]
fn convert(
    table: &BlockTable,
    quad: PackedQuad,
    (options, overlap): (&TriangleOptions, f32),
    each: &mut dyn FnMut(&Vertices),
) {
    let convention = options.convention;
    let [width, height] = if options.atlas.is_some() { quad.size() } else { [1, 1] };
    for (a, b) in (0..height).flat_map(|b| (0..width).map(move |a| (a, b))) {
        let piece = if options.atlas.is_some() { quad.piece([a, b]) } else { quad };
        let mut vertices = decode(table, piece, overlap);
        let rectangle =
            options.atlas.as_ref().and_then(|atlas| atlas.get(vertices.surface.texture as usize));
        vertices.uvs = vertices.uvs.map(|[u, v]| match rectangle {
            Some([left, top, right, bottom]) => [
                left + (right - left) * u.clamp(0.0, 1.0),
                top + (bottom - top) * v.clamp(0.0, 1.0),
            ],
            None if convention.v_runs_upward() => [u, 1.0 - v],
            None => [u, v],
        });
        vertices.positions = vertices.positions.map(|position| convention.vector(position));
        vertices.normal = convention.vector(vertices.normal);
        if convention.is_clockwise() {
            vertices.order.reverse();
        }
        each(&vertices);
    }
}

/// For each facing and each of its two edges, how far each coordinate of the four corners moves as
/// a quad grows by a cell along that edge.
static STRETCH: [[[f32; 12]; 2]; 6] = {
    let (mut all, mut at) = ([[[0.0; 12]; 2]; 6], 0);
    while at < 6 {
        let [first, last] = Face::ALL[at].edges();
        (all[at][0][3 + first as usize], all[at][0][6 + first as usize]) = (1.0, 1.0);
        (all[at][1][6 + last as usize], all[at][1][9 + last as usize]) = (1.0, 1.0);
        at += 1;
    }
    all
};

/// The loops are flat and of fixed length, so that they compile to a few vector operations.
#[inline(always)]
fn decode(table: &BlockTable, quad: PackedQuad, overlap: f32) -> Vertices {
    // A fluid is a plain cube with its top pulled down. So is a quad that the table lacks.
    let side = quad.facing().unwrap_or(Face::Up);
    let own = quad.model_quad().and_then(|number| table.model(quad.block()).quads.get(number));
    let model = own.unwrap_or_else(|| &table.model(BlockId::UNKNOWN).quads[side as usize]);
    // Only the sides of cubes merge, which stretches them along their first and their last edge.
    let ([x, y, z], [width, height]) = (quad.cell(), quad.size());
    let [x, y, z, wider, higher] = [x as f32, y as f32, z as f32, (width - 1) as f32, (height - 1) as f32];
    let (mut positions, [first, last]) = (model.corners, &STRETCH[side as usize]);
    let cell = [x, y, z, x, y, z, x, y, z, x, y, z];
    for (at, position) in positions.as_flattened_mut().iter_mut().enumerate() {
        *position += cell[at] + (first[at] * wider + last[at] * higher);
    }
    let [[u0, v0], [u1, v1], [u2, v2], [u3, v3]] = model.uvs;
    let grown = [(u1 - u0) * wider, (v1 - v0) * wider, (u3 - u0) * higher, (v3 - v0) * higher];
    let uvs = [
        [u0, v0],
        [u1 + grown[0], v1 + grown[1]],
        [u2 + (grown[0] + grown[2]), v2 + (grown[1] + grown[3])],
        [u3 + grown[2], v3 + grown[3]],
    ];
    let (mut corners, mut slot) = ((positions, uvs), usize::from(model.surface));
    if quad.model_quad().is_none() || overlap != 0.0 {
        (corners, slot) = adjusted(corners, quad, model, overlap);
    }
    Vertices {
        quad,
        positions: corners.0,
        normal: model.normal,
        uvs: corners.1,
        surface: table.surfaces(quad.block()).get(slot).copied().unwrap_or_default(),
        order: *std::hint::select_unpredictable(
            quad.is_flipped(),
            &[1, 2, 3, 1, 3, 0],
            &[0, 1, 2, 0, 2, 3],
        ),
    }
}

/// Positions and UVs.
type Corners = ([[f32; 3]; 4], [[f32; 2]; 4]);

/// Grows a quad by an overlap, and pulls a fluid's top down. Also gives the slot of its surface.
#[inline(never)]
fn adjusted(
    (mut positions, mut uvs): Corners,
    quad: PackedQuad,
    model: &ModelQuad,
    overlap: f32,
) -> (Corners, usize) {
    let outward = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    for (position, [a, b]) in positions.iter_mut().zip(outward) {
        for (axis, at) in position.iter_mut().enumerate() {
            let edge = |corner: usize| model.corners[corner][axis] - model.corners[0][axis];
            *at += (edge(1) * a + edge(3) * b) * overlap;
        }
    }
    if quad.model_quad().is_some() {
        return ((positions, uvs), model.surface.into());
    }
    let axis = quad.facing().unwrap_or(Face::Up).axis();
    for (corner, height) in quad.fluid_heights().into_iter().enumerate() {
        let drop = model.corners[corner][1] * (1.0 - height);
        positions[corner][1] -= drop;
        uvs[corner][1] += if axis == Axis::Y { 0.0 } else { drop };
        let inset = if quad.is_inset() { 1.0 / 1024.0 } else { 0.0 };
        positions[corner][axis as usize] -= model.normal[axis as usize] * inset;
    }
    ((positions, uvs), usize::from(axis != Axis::Y || quad.flow() != [0.0; 2]))
}

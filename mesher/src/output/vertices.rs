//! Decoding a packed quad into its four vertices. The shader snippets do the same.

use std::sync::{Arc, LazyLock};

use voxrt_core::kernel::sorted_by;
use voxrt_core::{Axis, BlockId, BlockTable, Face, Layer, Surface};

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
    /// The linear colour of the surface.
    pub colour: [f32; 4],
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

/// Turns an sRGB colour into a linear one.
#[inline(always)]
fn linear([r, g, b, alpha]: [u8; 4]) -> [f32; 4] {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => libm::powf((value + 0.055) / 1.055, 2.4),
        })
    });
    let (table, alpha) = (&*TABLE, f32::from(alpha) / 255.0);
    [table[usize::from(r)], table[usize::from(g)], table[usize::from(b)], alpha]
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
        let quads = self.layer(Layer::Translucent).map(|at| at as u32);
        sorted_by(quads, |&at| [farthest_first(&corners(at), eye), 0, 0])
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
        let is_plain =
            options.convention == Convention::OpenGl && options.atlas.is_none() && overlap == 0.0;
        let layer = self.layer(layer);
        // A mesh has few kinds of quad, so their patterns are kept.
        let mut patterns = [const { None::<Pattern> }; KEPT_PATTERNS];
        for (at, &quad) in layer.clone().zip(&self.quads[layer]) {
            if is_plain && quad.model_quad().is_some() {
                let pattern = match &mut patterns[Pattern::slot(quad)] {
                    Some(kept) if kept.what == quad.what => kept,
                    other => Pattern::replace(other, table, quad),
                };
                each(at, &pattern.place(quad));
                continue;
            }
            let [width, height] = if options.atlas.is_some() { quad.size() } else { [1, 1] };
            for piece in 0..width * height {
                let piece = if width * height > 1 {
                    quad.piece([piece % width, piece / width])
                } else {
                    quad
                };
                each(at, &convert(decode(table, piece, overlap), options));
            }
        }
    }
}

/// A key that sorts quads by the distance of their middles from the eye, falling.
pub fn farthest_first(corners: &[[f32; 3]; 4], eye: [f32; 3]) -> i32 {
    let gaps = (0..3).map(|axis| (corners[0][axis] + corners[2][axis]) * 0.5 - eye[axis]);
    // Floats that are not negative sort as their bits do.
    !gaps.map(|gap| gap * gap).sum::<f32>().to_bits() as i32
}

/// Fits a quad to an atlas, or to other axes than ours.
#[inline(never)]
fn convert(
    mut vertices: Vertices,
    TriangleOptions { convention, atlas, .. }: &TriangleOptions,
) -> Vertices {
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
        vertices.order.reverse();
    }
    vertices
}

const KEPT_PATTERNS: usize = 32;

/// All that follows from a quad's block and its number in the block's model.
#[repr(C, align(32))]
struct Pattern {
    /// The four corners in a cell at the origin, and how far they move for each cell by which the
    /// quad is merged along its first edge and along its last.
    uvs: [[f32; 8]; 3],
    positions: [[f32; 12]; 3],
    colour: [f32; 4],
    normal: [f32; 3],
    /// The word of the quad that holds that block and that number.
    what: u32,
    surface: Surface,
}

impl Pattern {
    /// Where to keep a quad's pattern. Quads come sorted by facing, and a cube numbers its sides
    /// alike, so each side takes over the place of the last, which is in the processor's cache.
    #[inline(always)]
    fn slot(quad: PackedQuad) -> usize {
        let number = (quad.what >> 20).wrapping_sub(quad.place >> 26);
        let spread = quad.block().0.wrapping_mul(0x9E37_79B9) >> (32 - KEPT_PATTERNS.ilog2());
        spread.wrapping_add(number) as usize % KEPT_PATTERNS
    }

    #[inline(never)]
    fn replace<'a>(kept: &'a mut Option<Self>, table: &BlockTable, quad: PackedQuad) -> &'a Self {
        kept.insert(Self::of(table, quad))
    }

    #[inline(always)]
    fn of(table: &BlockTable, quad: PackedQuad) -> Self {
        #[inline(always)]
        fn stretched<const N: usize, const ALL: usize>(corners: &[[f32; N]; 4]) -> [[f32; ALL]; 3] {
            let edge = |to: usize, moved: [usize; 2]| {
                std::array::from_fn(|at| match moved.contains(&(at / N)) {
                    true => corners[to][at % N] - corners[0][at % N],
                    false => 0.0,
                })
            };
            [std::array::from_fn(|at| corners[at / N][at % N]), edge(1, [1, 2]), edge(3, [2, 3])]
        }
        // A fluid is a plain cube with its top pulled down. So is a quad that the table lacks.
        let side = quad.facing().unwrap_or(Face::Up);
        let own = quad.model_quad().and_then(|number| table.model(quad.block()).quads.get(number));
        let model = own.unwrap_or_else(|| &table.model(BlockId::UNKNOWN).quads[side as usize]);
        let slot = match quad.model_quad() {
            Some(_) => usize::from(model.surface),
            None => usize::from(side.axis() != Axis::Y || quad.flow() != [0.0; 2]),
        };
        let surface: Surface = table.surfaces(quad.block()).get(slot).copied().unwrap_or_default();
        let (positions, uvs) = (stretched(&model.corners), stretched(&model.uvs));
        Self {
            positions,
            uvs,
            normal: model.normal,
            surface,
            colour: linear(surface.colour),
            what: quad.what,
        }
    }

    /// The loops are flat and of fixed length, so that they compile to a few vector operations.
    #[inline(always)]
    fn place(&self, quad: PackedQuad) -> Vertices {
        #[inline(always)]
        fn stretched<const N: usize>(
            [base, first, last]: &[[f32; N]; 3],
            by: [f32; 2],
        ) -> [f32; N] {
            let mut out = *base;
            for at in 0..N {
                out[at] += first[at] * by[0] + last[at] * by[1];
            }
            out
        }
        let ([x, y, z], [width, height]) = (quad.cell(), quad.size());
        let (by, cell) =
            ([(width - 1) as f32, (height - 1) as f32], [x as f32, y as f32, z as f32]);
        let mut positions = stretched(&self.positions, by);
        for (at, position) in positions.iter_mut().enumerate() {
            *position += cell[at % 3];
        }
        let (positions, uvs) =
            (bytemuck::cast(positions), bytemuck::cast(stretched(&self.uvs, by)));
        static ORDERS: [[u32; 6]; 2] = [[0, 1, 2, 0, 2, 3], [1, 2, 3, 1, 3, 0]];
        let order = ORDERS[usize::from(quad.is_flipped())];
        let Self { normal, surface, colour, .. } = *self;
        Vertices { quad, positions, normal, uvs, surface, colour, order }
    }
}

/// The vertices of any quad: it may be a fluid's, whose top is pulled down, or grow by an overlap.
#[inline(never)]
fn decode(table: &BlockTable, quad: PackedQuad, overlap: f32) -> Vertices {
    let pattern = Pattern::of(table, quad);
    let (mut vertices, [corners, first, last]) = (pattern.place(quad), &pattern.positions);
    let outward = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    for (position, [a, b]) in vertices.positions.iter_mut().zip(outward) {
        for (axis, at) in position.iter_mut().enumerate() {
            *at += (first[6 + axis] * a + last[6 + axis] * b) * overlap;
        }
    }
    if quad.model_quad().is_none() {
        let axis = quad.facing().unwrap_or(Face::Up).axis();
        let inset = if quad.is_inset() { 1.0 / 1024.0 } else { 0.0 };
        for (corner, height) in quad.fluid_heights().into_iter().enumerate() {
            let drop = corners[3 * corner + 1] * (1.0 - height);
            vertices.positions[corner][1] -= drop;
            vertices.uvs[corner][1] += if axis == Axis::Y { 0.0 } else { drop };
            vertices.positions[corner][axis as usize] -= pattern.normal[axis as usize] * inset;
        }
    }
    vertices
}

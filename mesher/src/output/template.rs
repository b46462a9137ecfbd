//! A quad's vertices from a template, which has all that follows from its block and its model.
//!
//! Placing a template is then a multiply and an add for each number:
//!
//! ```text
//!   3 ─── 2          3 ─────────── 2     corners 1 and 2 move along the first edge,
//!   │     │    ──►   │             │     and 2 and 3 along the last, once for each
//!   0 ─── 1          0 ─────────── 1     cell that was merged; then all move to the cell
//! ```

use std::sync::LazyLock;

use voxrt_core::{Axis, BlockId, BlockTable, Face, Surface};

use super::vertices::QuadVertices;
use crate::PackedQuad;

/// The corners of two triangles, cut from corner 0 to 2, and from 1 to 3.
static TRIANGLES: [[u32; 6]; 2] = [[0, 1, 2, 0, 2, 3], [1, 2, 3, 1, 3, 0]];

/// How far behind its plane a fluid's side is drawn in a waterlogged block.
const INSET: f32 = 1.0 / 1024.0;

/// An attribute at the four corners of a quad, as one flat array of `N` numbers. Loops over that
/// compile to a few vector operations.
#[repr(C)]
struct Stretchable<const N: usize> {
    /// In a quad of one cell.
    base: [f32; N],
    /// What each merged cell adds, along the first edge and along the last.
    per_cell: [[f32; N]; 2],
}

impl<const N: usize> Stretchable<N> {
    /// From the `PARTS` numbers at each corner.
    #[inline(always)]
    fn new<const PARTS: usize>(corners: &[[f32; PARTS]; 4]) -> Self {
        let mut base = [0.0; N];
        let mut along_first = [0.0; N];
        let mut along_last = [0.0; N];
        base.copy_from_slice(corners.as_flattened());
        for part in 0..PARTS {
            let first_edge = corners[1][part] - corners[0][part];
            let last_edge = corners[3][part] - corners[0][part];
            along_first[PARTS + part] = first_edge;
            along_first[2 * PARTS + part] = first_edge;
            along_last[2 * PARTS + part] = last_edge;
            along_last[3 * PARTS + part] = last_edge;
        }
        Self { base, per_cell: [along_first, along_last] }
    }

    #[inline(always)]
    fn stretched(&self, extra_cells: [f32; 2]) -> [f32; N] {
        let [first, last] = &self.per_cell;
        let mut out = self.base;
        for index in 0..N {
            out[index] += first[index] * extra_cells[0] + last[index] * extra_cells[1];
        }
        out
    }
}

/// All that the quads with one block and one number in its model share.
#[repr(C, align(32))]
pub struct QuadTemplate {
    uvs: Stretchable<8>,
    positions: Stretchable<12>,
    colour: [f32; 4],
    normal: [f32; 3],
    /// The [`PackedQuad::content`] of those quads.
    content: u32,
    surface: Surface,
}

impl QuadTemplate {
    /// The template for a quad, grown at each edge by `overlap`.
    #[inline(always)]
    pub fn new(table: &BlockTable, quad: PackedQuad, overlap: f32) -> Self {
        // A fluid is a plain cube with its top pulled down. So is a quad that the table lacks.
        let side = quad.facing().unwrap_or(Face::Up);
        let own = quad.model_quad().and_then(|number| table.model(quad.block()).quads.get(number));
        let model = own.unwrap_or_else(|| &table.model(BlockId::UNKNOWN).quads[side as usize]);
        let surface_number = if quad.is_fluid() {
            // A fluid's first surface is still, and its second flows.
            let is_flowing = side.axis() != Axis::Y || quad.flow() != [0.0; 2];
            usize::from(is_flowing)
        } else {
            usize::from(model.surface)
        };
        let surface = table.surfaces(quad.block()).get(surface_number).copied().unwrap_or_default();
        let mut positions = Stretchable::new(&model.corners);
        grow(&mut positions.base, &model.corners, overlap);
        Self {
            positions,
            uvs: Stretchable::new(&model.uvs),
            normal: model.normal,
            surface,
            colour: to_linear(surface.colour),
            content: quad.content(),
        }
    }

    /// The vertices of a quad, as if it were no fluid's.
    #[inline(always)]
    pub fn place(&self, quad: PackedQuad) -> QuadVertices {
        let [x, y, z] = quad.cell();
        let cell = [x as f32, y as f32, z as f32];
        let [width, height] = quad.size();
        let extra_cells = [(width - 1) as f32, (height - 1) as f32];
        let mut positions = self.positions.stretched(extra_cells);
        for (index, position) in positions.iter_mut().enumerate() {
            *position += cell[index % 3];
        }
        QuadVertices {
            quad,
            positions: bytemuck::cast(positions),
            normal: self.normal,
            uvs: bytemuck::cast(self.uvs.stretched(extra_cells)),
            surface: self.surface,
            colour: self.colour,
            indices: TRIANGLES[usize::from(quad.is_flipped())],
        }
    }

    /// Pulls the upper corners of a fluid's quad down to its surface.
    pub fn shape_fluid(&self, vertices: &mut QuadVertices) {
        let quad = vertices.quad;
        let axis = quad.facing().unwrap_or(Face::Up).axis();
        let inset = if quad.is_inset() { INSET } else { 0.0 };
        let in_cell: [[f32; 3]; 4] = bytemuck::cast(self.positions.base);
        for (corner, height) in quad.fluid_heights().into_iter().enumerate() {
            let is_upper = in_cell[corner][1] > 0.5;
            let drop = if is_upper { 1.0 - height } else { 0.0 };
            vertices.positions[corner][1] -= drop;
            // On a side the texture is cut off, and not squashed.
            if axis != Axis::Y {
                vertices.uvs[corner][1] += drop;
            }
            vertices.positions[corner][axis as usize] -= self.normal[axis as usize] * inset;
        }
    }
}

/// Moves each corner outward, by `overlap` times each of the quad's edges within one cell.
#[inline(always)]
fn grow(positions: &mut [f32; 12], corners: &[[f32; 3]; 4], overlap: f32) {
    for axis in 0..3 {
        let first = (corners[1][axis] - corners[0][axis]) * overlap;
        let last = (corners[3][axis] - corners[0][axis]) * overlap;
        let outward = [-first - last, first - last, first + last, last - first];
        for (corner, outward) in outward.into_iter().enumerate() {
            positions[3 * corner + axis] += outward;
        }
    }
}

/// The templates that were last used. A mesh has few kinds of quad.
pub struct TemplateCache<'a> {
    table: &'a BlockTable,
    overlap: f32,
    slots: [Option<QuadTemplate>; TemplateCache::SLOTS],
}

impl<'a> TemplateCache<'a> {
    const SLOTS: usize = 32;

    #[inline(always)]
    pub fn new(table: &'a BlockTable, overlap: f32) -> Self {
        Self { table, overlap, slots: [const { None }; _] }
    }

    /// The template for a quad that is no fluid's.
    #[inline(always)]
    pub fn get(&mut self, quad: PackedQuad) -> &QuadTemplate {
        let slot = &mut self.slots[Self::slot_of(quad)];
        match slot {
            Some(template) if template.content == quad.content() => {}
            _ => Self::refill(slot, self.table, quad, self.overlap),
        }
        slot.as_ref().expect("just filled")
    }

    /// Quads come sorted by facing. All sides of one cube get one slot, so each side takes over the
    /// memory of the last, which is in the processor's cache.
    #[inline(always)]
    fn slot_of(quad: PackedQuad) -> usize {
        /// 2³² divided by the golden ratio, for Fibonacci hashing.
        const SPREAD: u32 = 0x9E37_79B9;
        let of_block = quad.block().0.wrapping_mul(SPREAD) >> (u32::BITS - Self::SLOTS.ilog2());
        of_block.wrapping_add(quad.number_past_facing()) as usize % Self::SLOTS
    }

    #[inline(never)]
    fn refill(slot: &mut Option<QuadTemplate>, table: &BlockTable, quad: PackedQuad, overlap: f32) {
        *slot = Some(QuadTemplate::new(table, quad, overlap));
    }
}

/// Turns an sRGB colour into a linear one, by the curve of IEC 61966-2-1.
#[inline(always)]
fn to_linear([red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
    static CURVE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => libm::powf((value + 0.055) / 1.055, 2.4),
        })
    });
    let curve = &*CURVE;
    [
        curve[usize::from(red)],
        curve[usize::from(green)],
        curve[usize::from(blue)],
        f32::from(alpha) / 255.0,
    ]
}

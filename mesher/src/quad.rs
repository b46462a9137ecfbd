//! The packed quad, and how its bits are laid out.

use bytemuck::{Pod, Zeroable};
use voxrt_core::internal::Isa;
use voxrt_core::{Axis, BlockId, Face, LocalPos};

use crate::corners::{
    HEIGHT_SHIFT, LIGHT_BITS, OCCLUSION_SHIFT, block_light, from_corners, sky_light, to_corners,
};

/// One quad in 16 bytes: four little-endian words that a shader reads as a `uvec4`.
///
/// | word | bits | meaning |
/// |---|---|---|
/// | 0 | 0–5, 6–11, 12–17 | x, y and z of its least cell within the mesh |
/// | 0 | 18–21, 22–25 | cells along its first and its last edge, less one |
/// | 0 | 26–28 | the [`Face`] that it looks toward, or 6 if it is at an angle |
/// | 0 | 29 | it is a fluid's surface |
/// | 0 | 30 | it is drawn 1/1024 behind its plane, to stay clear of a waterlogged block |
/// | 1 | 0–19 | the block; for a fluid, the block that draws it |
/// | 1 | 20–31 | the quad of that block's model; for a fluid, its flow along x and z, six signed bits each |
/// | 2, 3 | 16 for each corner | block light × 4 (6 bits), sky light × 4 (6 bits), and occlusion × 4 or a fluid's height (4 bits) |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct PackedQuad {
    /// Word 0: where it lies, how large it is, and where it looks.
    geometry: u32,
    /// Word 1: what it shows.
    content: u32,
    /// Words 2 and 3.
    corners: u64,
}

/// The light and shade at one corner of a quad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Block light, from 0 to 15 in quarters.
    pub block: f32,
    /// Sky light, from 0 to 15 in quarters.
    pub sky: f32,
    /// How many of the three cells around the corner shade it, from 0 to 3.
    pub occlusion: u8,
}

/// Some bits of a word that hold one number.
#[derive(Clone, Copy)]
pub struct BitField {
    pub shift: u32,
    width: u32,
}

impl BitField {
    const fn new(shift: u32, width: u32) -> Self {
        Self { shift, width }
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        self.put((1 << self.width) - 1)
    }

    /// A word with this number, which must fit.
    #[inline(always)]
    const fn put(self, number: u32) -> u32 {
        number << self.shift
    }

    #[inline(always)]
    const fn put_signed(self, number: i8) -> u32 {
        self.put(number as u32) & self.mask()
    }

    #[inline(always)]
    const fn get(self, word: u32) -> u32 {
        (word & self.mask()) >> self.shift
    }

    #[inline(always)]
    const fn get_signed(self, word: u32) -> i32 {
        // Up to the top of the word, and down again with its sign.
        ((word << (32 - self.shift - self.width)) as i32) >> (32 - self.width)
    }
}

// The fields of word 0.
pub const CELL: [BitField; 3] = [BitField::new(0, 6), BitField::new(6, 6), BitField::new(12, 6)];
/// Its cells along its first and its last edge, less one.
pub const EXTRA_CELLS: [BitField; 2] = [BitField::new(18, 4), BitField::new(22, 4)];
pub const FACING: BitField = BitField::new(26, 3);
const IS_FLUID: u32 = 1 << 29;
const IS_INSET: u32 = 1 << 30;

// The fields of word 1.
const BLOCK: BitField = BitField::new(0, 20);
const MODEL_QUAD: BitField = BitField::new(20, 12);
const FLOW: [BitField; 2] = [BitField::new(20, 6), BitField::new(26, 6)];

/// The number that stands for a quad at an angle, after the six faces.
pub const ANGLED: usize = 6;
/// The number that stands for a flow of 1.
pub const FULL_FLOW: f32 = 31.0;

/// A fluid's height is stored as its eighteenths less this, in four bits.
pub const LEAST_HEIGHT: u8 = 2;
/// No surface is at 17 eighteenths, so the code for that stands for a full cell.
const FULL_HEIGHT_CODE: u8 = 15;

/// The number of a face, or [`ANGLED`].
#[inline(always)]
pub fn facing_number(facing: Option<Face>) -> usize {
    facing.map_or(ANGLED, |face| face as usize)
}

/// What a fluid's quad has beyond the side of a cube.
#[derive(Clone, Copy)]
pub struct FluidShape {
    /// The surface's height at each corner, in eighteenths.
    pub heights: [u8; 4],
    /// Along x and z, up to [`FULL_FLOW`] either way.
    pub flow: [i8; 2],
    /// Whether it is drawn just behind its plane.
    pub is_inset: bool,
}

impl PackedQuad {
    pub(crate) const ZERO: Self = Self { geometry: 0, content: 0, corners: 0 };

    /// A cell's coordinates as they lie in word 0.
    #[inline(always)]
    pub(crate) const fn cell_bits([x, y, z]: [u32; 3]) -> u32 {
        CELL[0].put(x) | CELL[1].put(y) | CELL[2].put(z)
    }

    /// The part of a cube's side that says where it looks. A cube's model numbers its quads as
    /// [`Face`] does.
    #[inline(always)]
    pub(crate) fn facing_part(face: Face, corners: u64) -> Self {
        Self { geometry: FACING.put(face as u32), content: MODEL_QUAD.put(face as u32), corners }
    }

    /// The same for the quad with this number in any model.
    pub(crate) fn model_part(facing: Option<Face>, number: usize) -> Self {
        let geometry = FACING.put(facing_number(facing) as u32);
        Self { geometry, content: MODEL_QUAD.put(number as u32), corners: 0 }
    }

    /// The part that says where it lies.
    #[inline(always)]
    pub(crate) const fn cell_part(cell: [u32; 3], grid_offset: usize) -> Self {
        Self { geometry: Self::cell_bits(cell), content: 0, corners: grid_offset as u64 }
    }

    /// The part that says what it shows.
    #[inline(always)]
    pub(crate) fn block_part(block: BlockId) -> Self {
        Self { geometry: 0, content: block.0 & BLOCK.mask(), corners: 0 }
    }

    /// What a side's first word gains for each cell that it reaches back along one of its edges: one
    /// more in size, and one less in position.
    #[inline(always)]
    pub(crate) fn stretch_per_cell(axis: Axis, is_first_edge: bool) -> u32 {
        let size = if is_first_edge { EXTRA_CELLS[0].put(1) } else { EXTRA_CELLS[1].put(1) };
        size - CELL[axis as usize].put(1)
    }

    /// Adds a sum of [`Self::stretch_per_cell`].
    #[inline(always)]
    pub(crate) fn stretch_back(&mut self, stretch: u32) {
        self.geometry += stretch;
    }

    /// Adds quad to quad, word by word. It puts one together from parts that share no bits.
    #[inline(always)]
    pub(crate) fn plus<I: Isa>(self, isa: I, other: Self) -> Self {
        bytemuck::cast(isa.add_four(self.to_words(), other.to_words()))
    }

    /// The word of its corners. While it waits for them, that is the grid's index of the cell that
    /// lights it.
    #[inline(always)]
    pub(crate) fn corners_word(&self) -> u64 {
        self.corners
    }

    /// Replaces the word of its corners.
    #[inline(always)]
    pub(crate) fn set_shading(&mut self, corners: u64) {
        self.corners = corners;
    }

    /// The quad with this number of the model in one cell.
    #[inline(always)]
    pub(crate) fn in_cell(
        cell: LocalPos,
        facing: Option<Face>,
        block: BlockId,
        number: usize,
        corners: u64,
    ) -> Self {
        let cell = Self::cell_bits([cell.x() as u32, cell.y() as u32, cell.z() as u32]);
        Self {
            geometry: cell | FACING.put(facing_number(facing) as u32),
            content: block.0 | MODEL_QUAD.put(number as u32),
            corners,
        }
    }

    /// Makes this the surface of the fluid that `block` draws.
    #[inline(always)]
    pub(crate) fn into_fluid(self, block: BlockId, shape: FluidShape) -> Self {
        let code =
            |height: u8| u16::from(height.saturating_sub(LEAST_HEIGHT).min(FULL_HEIGHT_CODE));
        let heights = from_corners(shape.heights.map(code)) << HEIGHT_SHIFT;
        let inset = if shape.is_inset { IS_INSET } else { 0 };
        Self {
            geometry: self.geometry | IS_FLUID | inset,
            content: block.0
                | FLOW[0].put_signed(shape.flow[0])
                | FLOW[1].put_signed(shape.flow[1]),
            corners: (self.corners & LIGHT_BITS) | heights,
        }
    }

    /// The same quad of another block.
    #[inline(always)]
    pub(crate) fn with_block(self, block: BlockId) -> Self {
        Self { content: (self.content & !BLOCK.mask()) | block.0, ..self }
    }

    /// The same place and shading for another quad of its model.
    #[inline(always)]
    pub(crate) fn with_model_quad(self, number: usize) -> Self {
        Self { content: (self.content & BLOCK.mask()) | MODEL_QUAD.put(number as u32), ..self }
    }

    /// Moves the quad by whole cells, within the 64 that a mesh can span.
    pub(crate) fn moved(self, cells: [u32; 3]) -> Self {
        Self { geometry: self.geometry.wrapping_add(Self::cell_bits(cells)), ..self }
    }

    /// The part of a merged quad that starts so many cells along each of its edges, and has this
    /// size. It has the same shading as the whole.
    pub(crate) fn part(self, along_edges: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let mut offset = [0; 3];
        if let Some(face) = self.facing() {
            for (axis, cells) in face.edges().into_iter().zip(along_edges) {
                offset[axis as usize] = cells;
            }
        }
        let size_bits = EXTRA_CELLS[0].mask() | EXTRA_CELLS[1].mask();
        let size = EXTRA_CELLS[0].put(width - 1) | EXTRA_CELLS[1].put(height - 1);
        Self { geometry: (self.geometry & !size_bits) | size, ..self }.moved(offset)
    }

    #[inline(always)]
    pub(crate) fn local(self) -> LocalPos {
        let [x, y, z] = self.cell();
        LocalPos::new(x as usize, y as usize, z as usize)
    }

    /// Its least cell within the mesh, as x, y and z.
    #[inline(always)]
    pub fn cell(self) -> [u32; 3] {
        [CELL[0].get(self.geometry), CELL[1].get(self.geometry), CELL[2].get(self.geometry)]
    }

    /// The cells that it spans along each of its [`Face::edges`].
    #[inline(always)]
    pub fn size(self) -> [u32; 2] {
        [EXTRA_CELLS[0].get(self.geometry) + 1, EXTRA_CELLS[1].get(self.geometry) + 1]
    }

    /// Where it looks, unless it is at an angle.
    #[inline(always)]
    pub fn facing(self) -> Option<Face> {
        Face::ALL.get(FACING.get(self.geometry) as usize).copied()
    }

    /// Its block. For a fluid's surface, that is the block that draws the fluid.
    #[inline(always)]
    pub fn block(self) -> BlockId {
        BlockId(BLOCK.get(self.content))
    }

    /// Which quad of its block's model it is, unless it is a fluid's surface.
    #[inline(always)]
    pub fn model_quad(self) -> Option<usize> {
        (!self.is_fluid()).then_some(MODEL_QUAD.get(self.content) as usize)
    }

    /// The direction in which a fluid's surface flows, as x and z. It is zero for all else.
    #[inline]
    pub fn flow(self) -> [f32; 2] {
        let word = if self.is_fluid() { self.content } else { 0 };
        FLOW.map(|field| field.get_signed(word) as f32 / FULL_FLOW)
    }

    /// The light and shade at each corner, counter-clockwise from the least.
    #[inline]
    pub fn corners(self) -> [Corner; 4] {
        self.corner_bits().map(|bits| Corner {
            block: f32::from(block_light(bits)) / 4.0,
            sky: f32::from(sky_light(bits)) / 4.0,
            occlusion: (bits >> OCCLUSION_SHIFT) as u8,
        })
    }

    /// The four words.
    #[inline(always)]
    pub(crate) fn to_words(self) -> [u32; 4] {
        bytemuck::cast(self)
    }

    /// Whether it has the shape of a quad of its model: it has not merged, and is no fluid's.
    #[inline(always)]
    pub(crate) fn is_as_in_model(self) -> bool {
        self.geometry & (EXTRA_CELLS[0].mask() | EXTRA_CELLS[1].mask() | IS_FLUID) == 0
    }

    /// Words 0 and 1 without its place and size. Quads of one kind look alike.
    #[inline(always)]
    pub(crate) fn kind(self) -> u64 {
        const PLACE_AND_SIZE: u64 = (1 << FACING.shift) - 1;
        bytemuck::cast::<_, [u64; 2]>(self)[0] & !PLACE_AND_SIZE
    }

    /// Where its kind belongs in a cache of so many slots, which is a power of two.
    #[inline(always)]
    pub(crate) fn kind_slot<const SLOTS: usize>(self) -> usize {
        /// 2⁶⁴ divided by the golden ratio, for Fibonacci hashing.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        (self.kind().wrapping_mul(SPREAD) >> (u64::BITS - SLOTS.ilog2())) as usize
    }

    /// Which of its block's surfaces a fluid's quad wears: the first is still, and the second flows.
    #[inline]
    pub(crate) fn fluid_surface(self) -> u8 {
        let is_level = matches!(self.facing(), Some(Face::Up | Face::Down));
        u8::from(!is_level || self.flow() != [0.0; 2])
    }

    /// The word of its corners, without a fluid's heights.
    #[inline(always)]
    pub(crate) fn shading(self) -> u64 {
        if self.is_fluid() { self.corners & LIGHT_BITS } else { self.corners }
    }

    /// [`Self::shading`], for each corner.
    #[inline(always)]
    pub(crate) fn corner_bits(self) -> [u16; 4] {
        to_corners(self.shading())
    }

    /// The height of a fluid's surface within its cell, at each corner.
    #[inline]
    pub(crate) fn fluid_heights(self) -> [f32; 4] {
        to_corners(self.corners).map(|bits| match (bits >> HEIGHT_SHIFT) as u8 {
            FULL_HEIGHT_CODE => 1.0,
            code => f32::from(code + LEAST_HEIGHT) / 18.0,
        })
    }

    #[inline(always)]
    pub(crate) fn is_fluid(self) -> bool {
        self.geometry & IS_FLUID != 0
    }

    #[inline]
    pub(crate) fn is_inset(self) -> bool {
        self.geometry & IS_INSET != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signed_field_keeps_its_sign_and_leaves_its_neighbours_alone() {
        for field in FLOW {
            for number in -31..=31 {
                let word = field.put_signed(number);
                assert_eq!(word & !field.mask(), 0);
                assert_eq!(field.get_signed(word | !field.mask()), i32::from(number));
            }
        }
    }
}

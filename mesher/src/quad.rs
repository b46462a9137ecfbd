//! The packed quad, and how its bits are laid out.

use bytemuck::{Pod, Zeroable};
use voxrt_core::{Axis, BlockId, Face, LocalPos};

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
    pub(crate) place: u32,
    pub(crate) what: u32,
    pub(crate) corners: u64,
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

/// A value in the low bits of each of the four corners of a word.
pub const EACH_CORNER: u64 = 0x0001_0001_0001_0001;
/// Where a corner's sky light starts.
pub const SKY_SHIFT: u32 = 6;
/// The light bits of each corner.
pub const LIGHT_BITS: u64 = 0x0FFF * EACH_CORNER;
/// Where a corner's count of shading cells starts.
pub const OCCLUSION_SHIFT: u32 = 14;
/// Corners under full sky light.
pub const DAYLIGHT: u64 = (60 << SKY_SHIFT) * EACH_CORNER;
/// The number that stands for a quad at an angle, after the six faces.
pub const ANGLED: usize = 6;

const FLUID: u32 = 1 << 29;
const INSET: u32 = 1 << 30;

impl PackedQuad {
    /// The first word of cubes' sides that end at a cell's index, and reach `back` along each axis.
    #[inline(always)]
    pub(crate) fn place_of(cell: usize, back: [u32; 3], face: Face) -> u32 {
        /// The bits of y and z for each row of a section.
        static ROWS: [u32; 256] = {
            let (mut all, mut row) = ([0; 256], 0);
            while row < 256 {
                all[row as usize] = row >> 4 << 6 | (row & 15) << 12;
                row += 1;
            }
            all
        };
        // Each cell of reach takes one from the position and adds one to the size, in one product.
        let [first, last] = face.edges();
        let grown = |axis: Axis, size: u32| back[axis as usize] * (size - (1 << (6 * axis as u32)));
        let place = ROWS[cell >> 4 & 255] + (cell as u32 & 15) + ((face as u32) << 26);
        place + grown(first, 1 << 18) + grown(last, 1 << 22)
    }

    /// A quad of the model in one cell.
    #[inline(always)]
    pub(crate) fn in_cell(cell: LocalPos, facing: usize, block: BlockId, quad: usize) -> Self {
        let place = (cell.x() | cell.y() << 6 | cell.z() << 12 | facing << 26) as u32;
        Self { place, what: block.0 | (quad as u32) << 20, corners: DAYLIGHT }
    }

    /// Makes this a fluid's surface. Heights are in eighteenths, and flow from −31 to 31.
    #[inline(always)]
    pub(crate) fn into_fluid(
        self,
        block: BlockId,
        heights: [u8; 4],
        flow: [i8; 2],
        inset: bool,
    ) -> Self {
        // No surface is at 17 eighteenths, so sixteen codes cover all from 2 up.
        let code =
            |corner: usize| u64::from(heights[corner].clamp(2, 17) - 2) << (16 * corner + 12);
        Self {
            place: self.place | FLUID | if inset { INSET } else { 0 },
            what: block.0 | (flow[0] as u32 & 63) << 20 | (flow[1] as u32) << 26,
            corners: self.corners & LIGHT_BITS | code(0) | code(1) | code(2) | code(3),
        }
    }

    /// The same quad of another block.
    #[inline(always)]
    pub(crate) fn with_block(self, block: BlockId) -> Self {
        Self { what: self.what ^ self.block().0 ^ block.0, ..self }
    }

    /// Moves the quad by whole cells, within the 64 that a mesh can span.
    pub(crate) fn moved(self, [x, y, z]: [u32; 3]) -> Self {
        Self { place: self.place.wrapping_add(x | y << 6 | z << 12), ..self }
    }

    /// The face of one cell within a merged quad, which has the same shading as the whole.
    pub(crate) fn piece(self, along: [u32; 2]) -> Self {
        let mut by = [0; 3];
        for (axis, cells) in self.facing().into_iter().flat_map(Face::edges).zip(along) {
            by[axis as usize] = cells;
        }
        Self { place: self.place & !(0xFF << 18), ..self }.moved(by)
    }

    #[inline(always)]
    pub(crate) fn local(self) -> LocalPos {
        let [x, y, z] = self.cell();
        LocalPos::new(x as usize, y as usize, z as usize)
    }

    /// Its least cell within the mesh, as x, y and z.
    #[inline(always)]
    pub fn cell(self) -> [u32; 3] {
        [self.place & 63, self.place >> 6 & 63, self.place >> 12 & 63]
    }

    /// The cells that it spans along each of its [`Face::edges`].
    #[inline(always)]
    pub fn size(self) -> [u32; 2] {
        [(self.place >> 18 & 15) + 1, (self.place >> 22 & 15) + 1]
    }

    /// Where it looks, unless it is at an angle.
    #[inline(always)]
    pub fn facing(self) -> Option<Face> {
        Face::ALL.get((self.place >> 26 & 7) as usize).copied()
    }

    /// Its block. For a fluid's surface, that is the block that draws the fluid.
    #[inline(always)]
    pub fn block(self) -> BlockId {
        BlockId(self.what & 0xF_FFFF)
    }

    /// Which quad of its block's model it is, unless it is a fluid's surface.
    #[inline(always)]
    pub fn model_quad(self) -> Option<usize> {
        (self.place & FLUID == 0).then_some((self.what >> 20) as usize)
    }

    /// The direction in which a fluid's surface flows, as x and z. It is zero for all else.
    #[inline]
    pub fn flow(self) -> [f32; 2] {
        let bits = if self.place & FLUID == 0 { 0 } else { self.what as i32 };
        [bits << 6 >> 26, bits >> 26].map(|part| part as f32 / 31.0)
    }

    /// The light and shade at each corner, counter-clockwise from the least.
    #[inline]
    pub fn corners(self) -> [Corner; 4] {
        self.corner_bits().map(|bits| Corner {
            block: f32::from(bits & 63) / 4.0,
            sky: f32::from(bits >> SKY_SHIFT & 63) / 4.0,
            occlusion: (bits >> OCCLUSION_SHIFT) as u8,
        })
    }

    /// The four words.
    #[inline]
    pub fn to_words(self) -> [u32; 4] {
        bytemuck::cast(self)
    }

    /// The corners' bits, without a fluid's heights.
    #[inline(always)]
    pub(crate) fn corner_bits(self) -> [u16; 4] {
        bytemuck::cast(if self.place & FLUID == 0 {
            self.corners
        } else {
            self.corners & LIGHT_BITS
        })
    }

    /// The height of a fluid's surface within its cell, at each corner.
    #[inline]
    pub(crate) fn fluid_heights(self) -> [f32; 4] {
        let corners: [u16; 4] = bytemuck::cast(self.corners);
        corners.map(|bits| if bits >> 12 == 15 { 1.0 } else { f32::from((bits >> 12) + 2) / 18.0 })
    }

    #[inline]
    pub(crate) fn is_inset(self) -> bool {
        self.place & INSET != 0
    }

    /// Whether to split it from corner 1 to corner 3. The cut runs between the two corners that
    /// are less shaded, or else better lit, so that shading looks the same however it is turned.
    #[inline(always)]
    pub(crate) fn is_flipped(self) -> bool {
        let bits = bytemuck::cast::<_, u64>(self.corner_bits()) ^ (0xF000 * EACH_CORNER);
        let pair = |shift: u32| (bits >> shift & 0xFFFF) + (bits >> (shift + 32) & 0xFFFF);
        pair(0) < pair(16)
    }
}

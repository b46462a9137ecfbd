//! What a quad has beside its packed words, where that depends on its place in the world.

use bytemuck::{Pod, Zeroable};

/// The steps in a block in which a quad is moved along x, y and z. Every offset of the game is a
/// whole number of them.
const OFFSET_STEPS: [f32; 3] = [120.0, 150.0, 120.0];
/// The steps in an eighteenth of a block in which a fluid's corner is lifted.
pub const LIFT_STEPS: i32 = 84;

/// Two words that go with a [`PackedQuad`](crate::PackedQuad). Both are 0 for most quads.
///
/// | word | bytes, from the lowest |
/// |---|---|
/// | 0 | The sRGB colour of its tint in its biome, and 255. All are 0 if that is as in plains. |
/// | 1 | Signed: how far it is moved along x and z in 120ths of a block, and along y in 150ths, as x, y, z and 0. For a fluid, how far each corner is lifted, in 1,512ths. |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
// Hosts read it as words.
#[repr(C, align(4))]
pub struct QuadExtras {
    tint: [u8; 4],
    shift: [i8; 4],
}

/// The first word of a quad's extras.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TintWord(u32);

impl TintWord {
    pub const AS_IN_PLAINS: Self = Self(0);

    /// That of a colour, whatever it is in plains.
    #[inline(always)]
    pub fn of([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([red, green, blue, u8::MAX]))
    }

    /// The word that a quad of this colour has, given the colour of its tint in plains.
    #[inline(always)]
    pub fn unless(self, in_plains: Self) -> Self {
        if self == in_plains { Self::AS_IN_PLAINS } else { self }
    }
}

impl QuadExtras {
    /// Those that change nothing.
    pub const NONE: Self = Self { tint: [0; 4], shift: [0; 4] };

    /// The sRGB colour of the quad's tint, unless that is as in plains.
    #[inline]
    pub fn tint(self) -> Option<[u8; 3]> {
        let [red, green, blue, is_set] = self.tint;
        (is_set != 0).then_some([red, green, blue])
    }

    /// How far a quad that is no fluid's is moved along x, y and z, in blocks.
    #[inline]
    pub fn offset(self) -> [f32; 3] {
        [0, 1, 2].map(|axis| f32::from(self.shift[axis]) / OFFSET_STEPS[axis])
    }

    /// How far each corner of a fluid's quad lies above the height that the quad gives it.
    #[inline]
    pub fn lifts(self) -> [f32; 4] {
        self.shift.map(|steps| f32::from(steps) / (18 * LIFT_STEPS) as f32)
    }

    #[inline(always)]
    pub(crate) fn tint_word(self) -> TintWord {
        TintWord(u32::from_le_bytes(self.tint))
    }

    #[inline(always)]
    pub(crate) fn with_tint(self, colour: TintWord) -> Self {
        Self { tint: colour.0.to_le_bytes(), ..self }
    }

    pub(crate) fn of_offset(offset: [f64; 3]) -> Self {
        let [x, y, z] =
            [0, 1, 2].map(|axis| (offset[axis] as f32 * OFFSET_STEPS[axis]).round() as i8);
        Self { shift: [x, y, z, 0], ..Self::NONE }
    }

    pub(crate) fn of_lifts(lifts: [i8; 4]) -> Self {
        Self { shift: lifts, ..Self::NONE }
    }

    /// Whether it leaves the quad where it is.
    #[inline(always)]
    pub(crate) fn is_in_place(self) -> bool {
        self.shift == [0; 4]
    }
}

//! Where one section ends direct sky light, which is all that is kept of it once it is unloaded.

use voxrt_core::SectionMap;
use voxrt_core::internal::{Mask, MaskedSection, Plane, SimdExt};

use super::descent::{BLOCKERS, Descent};

/// For each `x + 16z` of one section, the local y of the lowest cell that the sky would reach if
/// nothing were above the section.
#[derive(Clone, Debug, PartialEq)]
pub enum LocalHeights {
    Flat(u8),
    Uneven(Box<[u8; 256]>),
}

impl LocalHeights {
    /// The sky passes through.
    pub const OPEN: u8 = u8::MAX;
    /// The sky does not enter the section's top cell.
    pub const CLOSED: u8 = 16;
    /// A height from the host lies on the section's top. Either its top cell ends the sky, or the
    /// underside of the cell above does, as a bottom slab's would.
    pub const AT_BORDER: u8 = 17;

    pub fn of(map: &SectionMap, blocks: &MaskedSection) -> Self {
        if !blocks.classes().meets(BLOCKERS) {
            return Self::Flat(Self::OPEN);
        }
        let mut sources = Mask::EMPTY;
        let leaving = map.simd().run(Descent {
            table: map.table(),
            blocks,
            below: &MaskedSection::AIR,
            entering: Plane::FULL,
            sources: &mut sources,
        });
        let mut heights = [Self::OPEN; 256];
        let mut open = Plane::FULL;
        for height in (0..=Self::CLOSED).rev() {
            let open_below = if height == 0 { leaving } else { sources[usize::from(height) - 1] };
            for cell in (open & !open_below).cells() {
                heights[cell] = height;
            }
            open = open_below;
        }
        Self::from_cells(heights)
    }

    pub fn from_cells(heights: [u8; 256]) -> Self {
        if heights == [heights[0]; 256] {
            Self::Flat(heights[0])
        } else {
            Self::Uneven(Box::new(heights))
        }
    }

    pub fn cells(&self) -> [u8; 256] {
        match self {
            Self::Flat(height) => [*height; 256],
            Self::Uneven(heights) => **heights,
        }
    }

    /// The columns in which the sky passes through.
    pub fn open(&self) -> Plane {
        let mut open = Plane::EMPTY;
        for (cell, height) in self.cells().into_iter().enumerate() {
            open.set(cell, height == Self::OPEN);
        }
        open
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Flat(_) => 0,
            Self::Uneven(heights) => heights.len(),
        }
    }
}

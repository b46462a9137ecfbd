//! A section and the 26 around it.

use std::ops::Range;

use voxrt_core::internal::{
    Class, Classes, FaceMask, MaskedSection, ModelExt, SectionMapExt, TraitsExt,
};
use voxrt_core::{BlockId, BlockTable, Face, Layer, LocalPos, SectionMap, SectionPos};

use super::faces::DrawnExtent;
use super::steps::STEPS;

/// The slot of the section in the middle.
const CENTRE: usize = 13;

/// The *slot* of the section at an offset from the middle: its index among the 27.
#[inline(always)]
pub const fn slot([x, y, z]: [i32; 3]) -> usize {
    (CENTRE as i32 + x + 3 * z + 9 * y) as usize
}

/// The offset of the section in each slot.
pub const OFFSETS: [[i32; 3]; 27] = {
    let mut offsets = [[0; 3]; 27];
    let mut slot = 0;
    while slot < 27 {
        offsets[slot as usize] = [slot % 3 - 1, slot / 9 - 1, slot / 3 % 3 - 1];
        slot += 1;
    }
    offsets
};

/// Some of the 27 sections: a bit for each [`slot`].
#[derive(Clone, Copy)]
pub struct Slots(u32);

impl Slots {
    // Each of these is some of the nine columns of sections: three bits along x, for each z.
    const ALL_COLUMNS: u32 = 0b111_111_111;
    const CROSS: u32 = 0b010_111_010;
    const CORNERS: u32 = 0b101_000_101;
    /// The column beyond each of [`EDGES`](super::faces::EDGES).
    const BEYOND_EDGES: [u32; 4] = [0b000_000_001, 0b000_000_100, 0b001_000_000, 0b100_000_000];

    /// The sections that a cell in `extent` touches.
    #[inline(always)]
    pub fn touched_by(extent: &DrawnExtent) -> Self {
        let heights = [extent.layers.start == 0, true, extent.layers.end == 16];
        let mut slots = Self::of_columns(Self::CROSS, heights);
        for (column, layers) in Self::BEYOND_EDGES.into_iter().zip(extent.on_edges) {
            let has_layer = |y: u32| layers & (1 << y) != 0;
            slots.0 |= Self::of_columns(column, [has_layer(0), layers != 0, has_layer(15)]).0;
        }
        slots
    }

    /// The sections within two cells of these layers that share no side with the middle one.
    #[inline(always)]
    fn diagonal_to(layers: &Range<usize>) -> Self {
        const MIDDLE_COLUMN: u32 = 0b000_010_000;
        let near_ends = [layers.start < 2, false, layers.end > 14];
        let below_and_above = Self::of_columns(Self::ALL_COLUMNS & !MIDDLE_COLUMN, near_ends);
        let level = Self::of_columns(Self::CORNERS, [false, true, false]);
        Self(below_and_above.0 | level.0)
    }

    /// The sections of some columns, at each of the three heights that is chosen.
    #[inline(always)]
    fn of_columns(columns: u32, [below, level, above]: [bool; 3]) -> Self {
        Self(columns * (u32::from(below) | (u32::from(level) << 9) | (u32::from(above) << 18)))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let lowest = left.trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                (lowest < 27).then_some(lowest)
            },
        )
    }
}

/// By [`Face`], the slot of the section on that side.
const SIDE_SLOTS: [u8; 6] = {
    let mut slots = [0; 6];
    let mut side = 0;
    while side < 6 {
        slots[side] = slot(Face::ALL[side].normal()) as u8;
        side += 1;
    }
    slots
};

static AIR: MaskedSection = MaskedSection::AIR;

pub struct Neighbourhood<'a> {
    map: &'a SectionMap,
    pub table: &'a BlockTable,
    /// Where the middle section is.
    pub pos: SectionPos,
    /// By [`slot`]. Those that have not been looked up are air.
    pub sections: [&'a MaskedSection; 27],
    /// The classes that any of them has.
    pub classes: Classes,
}

impl<'a> Neighbourhood<'a> {
    /// Looks up a section, and the six that share a side with it.
    #[inline]
    pub fn new(map: &'a SectionMap, pos: SectionPos) -> Self {
        let table = map.table();
        let own = map.masked(pos);
        let mut around = Self { map, table, pos, sections: [&AIR; 27], classes: own.classes() };
        around.sections[CENTRE] = own;
        for face in Face::ALL {
            around.look_up(face.normal());
        }
        around
    }

    /// Looks up those of the other twenty that lie within two cells of these layers.
    #[inline]
    pub fn look_up_diagonals(&mut self, layers: &Range<usize>) {
        for slot in Slots::diagonal_to(layers).iter() {
            self.look_up(OFFSETS[slot]);
        }
    }

    #[inline(always)]
    fn look_up(&mut self, offset: [i32; 3]) {
        let section = self.map.masked(self.pos.offset(offset));
        self.sections[slot(offset)] = section;
        self.classes = self.classes | section.classes();
    }

    #[inline(always)]
    pub fn own(&self) -> &'a MaskedSection {
        self.sections[CENTRE]
    }

    #[inline(always)]
    pub fn side(&self, face: Face) -> &'a MaskedSection {
        self.sections[SIDE_SLOTS[face as usize] as usize]
    }

    /// Whether the section is one block that hides itself, with nothing but that or solid around.
    #[inline]
    pub fn is_buried(&self) -> bool {
        let own = self.own();
        let is_closed = |face: Face| self.side(face).is_all(Class::SOLID);
        if own.is_all(Class::SOLID) {
            return Face::ALL.into_iter().all(is_closed);
        }
        let Some(block) = own.as_uniform() else { return false };
        let traits = self.table.traits(block);
        let hides_itself = !traits.has_quads() || (traits.merges() && traits.cull_group() != 0);
        let is_hidden = |face| {
            // A fluid shows its top even under a solid block.
            self.side(face).as_uniform() == Some(block) || (face != Face::Up && is_closed(face))
        };
        hides_itself && Face::ALL.into_iter().all(is_hidden)
    }

    /// The section and the cell on one side of a cell.
    #[inline(always)]
    pub fn step(&self, cell: LocalPos, face: Face) -> (&'a MaskedSection, LocalPos) {
        let (next, leaves_section) = STEPS[face as usize].from(cell);
        let section = if leaves_section { self.side(face) } else { self.own() };
        (section, next)
    }

    /// The section and the cell at coordinates from −16 to 31.
    #[inline(always)]
    pub fn locate(&self, [x, y, z]: [i32; 3]) -> (&'a MaskedSection, LocalPos) {
        let cell = LocalPos::new(x as usize, y as usize, z as usize);
        (self.sections[slot([x >> 4, y >> 4, z >> 4])], cell)
    }

    /// What `neighbour`, on the side `face` of `block`, hides of that side.
    #[inline]
    pub fn cover(&self, neighbour: BlockId, block: BlockId, face: Face) -> &'a FaceMask {
        let theirs = self.table.traits(neighbour);
        let same_group = || {
            theirs.cull_group() != 0 && theirs.cull_group() == self.table.traits(block).cull_group()
        };
        if theirs.layer == Layer::Opaque || same_group() {
            &self.table.model(neighbour).cover()[face.opposite() as usize]
        } else {
            &FaceMask::EMPTY
        }
    }
}

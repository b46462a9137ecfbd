//! A section and the 26 around it.

use std::ops::Range;

use voxrt_core::kernel::{Class, Classes, Isa, Mask, MaskedSection, Plane, beside};
use voxrt_core::{BlockId, BlockTable, Face, LocalPos, SectionMap, SectionPos};

/// The index of the section in the middle.
pub const CENTRE: usize = 13;

/// The index of the section at an offset from the middle.
#[inline(always)]
pub const fn slot([x, y, z]: [i32; 3]) -> usize {
    (CENTRE as i32 + x + 3 * z + 9 * y) as usize
}

/// The offset of the section with an index.
#[inline(always)]
pub const fn offset(slot: usize) -> [i32; 3] {
    let slot = slot as i32;
    [slot % 3 - 1, slot / 9 - 1, slot / 3 % 3 - 1]
}

/// The offsets of all 27.
pub const OFFSETS: [[i32; 3]; 27] = {
    let (mut all, mut slot) = ([[0; 3]; 27], 0);
    while slot < 27 {
        all[slot] = offset(slot);
        slot += 1;
    }
    all
};

/// The slots of a set of columns, a bit each, within the lower, the middle and the upper nine.
#[inline(always)]
pub fn in_slabs(columns: u32, [lower, middle, upper]: [bool; 3]) -> u32 {
    columns * (u32::from(lower) | u32::from(middle) << 9 | u32::from(upper) << 18)
}

/// The slots whose bits are set.
#[inline(always)]
pub fn slots(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let slot = (bits.trailing_zeros() < 27).then_some(bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            slot
        },
    )
}

static AIR: MaskedSection = MaskedSection::AIR;

pub struct Around<'a> {
    pub table: &'a BlockTable,
    /// By [`slot`]. Until [`Self::complete`], all are air but those that share a side with the middle.
    pub sections: [&'a MaskedSection; 27],
    /// The classes that any of them has.
    pub classes: Classes,
    /// The cells of the middle one that have [`Class::MODEL`].
    pub models: Mask,
}

impl<'a> Around<'a> {
    /// Looks up the six sections that share a side with `own`.
    #[inline]
    pub fn new(map: &'a SectionMap, pos: SectionPos, own: &'a MaskedSection) -> Self {
        let table = map.table();
        let models = match own.has(Class::MODEL) {
            true => own.mask_where(map.simd(), |block| Class::is_model(table.traits(block))),
            false => Mask::EMPTY,
        };
        let mut around = Self { table, sections: [&AIR; 27], classes: own.classes(), models };
        around.sections[CENTRE] = own;
        Face::ALL.into_iter().for_each(|face| around.look_up(map, pos, face.normal()));
        around
    }

    /// Looks up those of the other twenty that lie within two cells of these layers.
    #[inline]
    pub fn complete(&mut self, map: &'a SectionMap, pos: SectionPos, layers: &Range<usize>) {
        const DIAGONAL: u32 = 0b111_101_111 << 18 | 0b101_000_101 << 9 | 0b111_101_111;
        let slabs = [layers.start < 2, true, layers.end > 14];
        for slot in slots(DIAGONAL & in_slabs(0x1FF, slabs)) {
            self.look_up(map, pos, OFFSETS[slot]);
        }
    }

    #[inline(always)]
    fn look_up(&mut self, map: &'a SectionMap, pos: SectionPos, by: [i32; 3]) {
        let section = map.masked(pos.offset(by));
        self.sections[slot(by)] = section;
        self.classes = self.classes | section.classes();
    }

    #[inline(always)]
    pub fn own(&self) -> &'a MaskedSection {
        self.sections[CENTRE]
    }

    #[inline(always)]
    pub fn side(&self, face: Face) -> &'a MaskedSection {
        self.sections[slot(face.normal())]
    }

    /// Whether the section is one block that hides itself, with nothing but that or solid around.
    #[inline]
    pub fn is_buried(&self) -> bool {
        let own = self.own();
        let closed = |face: Face| self.side(face).is_all(Class::SOLID);
        if own.is_all(Class::SOLID) {
            return Face::ALL.into_iter().all(closed);
        }
        own.as_uniform().is_some_and(|block| {
            let traits = self.table.traits(block);
            let hides_itself = !traits.has_quads || traits.is_cube && traits.cull_group != 0;
            // A fluid shows its top even under a solid block.
            let hidden = |face| {
                self.side(face).as_uniform() == Some(block) || face != Face::Up && closed(face)
            };
            hides_itself && Face::ALL.into_iter().all(hidden)
        })
    }

    /// The cells of a layer whose neighbour on one side has a class.
    #[inline(always)]
    pub fn beside<I: Isa>(&self, isa: I, class: Class, face: Face, y: usize) -> I::Rows {
        beside(isa, face, y, self.own().mask(class), self.side(face).mask(class))
    }

    /// The section and the cell on one side of a cell.
    #[inline(always)]
    pub fn step(&self, cell: LocalPos, face: Face) -> (&'a MaskedSection, LocalPos) {
        let (next, crosses) = cell.step(face);
        (if crosses { self.side(face) } else { self.own() }, next)
    }

    /// The section and the cell at coordinates from −16 to 31.
    #[inline(always)]
    pub fn locate(&self, [x, y, z]: [i32; 3]) -> (&'a MaskedSection, LocalPos) {
        let cell = LocalPos::new(x as usize, y as usize, z as usize);
        (self.sections[slot([x >> 4, y >> 4, z >> 4])], cell)
    }

    /// The cells of a layer that have a class, as do the eight around them within the layer.
    /// `test` gives the class's plane for each of the nine columns of sections.
    #[inline(always)]
    pub fn surrounded(&self, test: impl Fn([i32; 2]) -> Plane) -> Plane {
        let mut rows = [0; 18];
        for dz in -1..=1 {
            let [west, own, east] = [test([-1, dz]), test([0, dz]), test([1, dz])];
            for z in [15..16, 0..16, 0..1][(dz + 1) as usize].clone() {
                let both_sides = (own[z] << 1 | west[z] >> 15) & (own[z] >> 1 | east[z] << 15);
                rows[(z as i32 + 16 * dz + 1) as usize] = own[z] & both_sides;
            }
        }
        Plane(std::array::from_fn(|z| rows[z] & rows[z + 1] & rows[z + 2]))
    }

    /// Whether `neighbour`, on the side `face` of `block`, hides this part of that side.
    #[inline(always)]
    pub fn hides(
        &self,
        neighbour: BlockId,
        block: BlockId,
        face: Face,
        part: &voxrt_core::FaceMask,
    ) -> bool {
        let theirs = self.table.traits(neighbour);
        let same_group =
            || theirs.cull_group != 0 && theirs.cull_group == self.table.traits(block).cull_group;
        (theirs.layer == voxrt_core::Layer::Opaque || same_group())
            && self.table.model(neighbour).cover[face.opposite() as usize].covers(part)
    }
}

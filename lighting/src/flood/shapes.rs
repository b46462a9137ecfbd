//! Light that is stopped by the shapes of two touching blocks, such as slabs and stairs.
//!
//! Light crosses between two cells unless their two touching sides together cover the whole square.
//! Masks answer for a side that covers it alone, and only the rare pairs are looked up one by one.
//!
//! ```text
//!   ████│        │████        │
//!   ████│    ████│        ████│████      seen from the side
//!    sealed    a closed pair    open
//! ```

use voxrt_core::internal::{
    BlockTableExt, Class, FaceMask, Isa, LocalPosExt, MaskedSection, Plane, Rows, beside,
};
use voxrt_core::{BlockTable, Face};

/// One side of every cell of a section.
#[derive(Clone, Copy)]
pub struct Crossing<'a> {
    pub table: &'a BlockTable,
    pub own: &'a MaskedSection,
    pub face: Face,
    /// The section on that side.
    pub other: &'a MaskedSection,
}

impl Crossing<'_> {
    /// Of the given cells in layer `y`, those that light can enter through this side.
    #[inline(always)]
    pub fn enterable<I: Isa>(self, isa: I, y: usize, mut cells: I::Rows) -> I::Rows {
        let classes = self.own.classes() | self.other.classes();
        let sealed_here = Class::seals(self.face);
        let sealed_there = Class::seals(self.face.opposite());
        if self.own.has(sealed_here) {
            cells = cells & !self.here(isa, sealed_here, y);
        }
        if classes.has(sealed_there) {
            cells = cells & !self.there(isa, sealed_there, y);
        }
        if !classes.has(Class::BLOCKS_LAST_CORNER) {
            return cells;
        }
        let both_shaped = self.here(isa, Class::SHAPED, y) & self.there(isa, Class::SHAPED, y);
        let may_pair = self.here(isa, Class::BLOCKS_LAST_CORNER, y)
            | self.there(isa, Class::BLOCKS_LAST_CORNER, y);
        let pairs = cells & both_shaped & may_pair;
        if pairs.any() {
            cells = cells & !isa.load(&self.closed_pairs(y, Plane::of(pairs)));
        }
        cells
    }

    /// The cells of a layer that have a class.
    #[inline(always)]
    fn here<I: Isa>(self, isa: I, class: Class, y: usize) -> I::Rows {
        isa.load(&self.own.mask(class)[y])
    }

    /// The cells of a layer whose neighbour on this side has a class.
    #[inline(always)]
    fn there<I: Isa>(self, isa: I, class: Class, y: usize) -> I::Rows {
        beside(isa, self.face, y, self.own.mask(class), self.other.mask(class))
    }

    /// The cells whose side, together with the side that touches it, is wholly covered.
    #[cold]
    fn closed_pairs(self, y: usize, pairs: Plane) -> Plane {
        let Self { table, own, face, other } = self;
        let mut closed = Plane::EMPTY;
        for cell in pairs.cells_in_layer(y) {
            let (next, leaves_section) = cell.step(face);
            let neighbour = if leaves_section { other.get(next) } else { own.get(next) };
            let ours = &table.light_shape(own.get(cell))[face as usize];
            let theirs = &table.light_shape(neighbour)[face.opposite() as usize];
            closed.set(cell.index(), ours.union(theirs) == FaceMask::FULL);
        }
        closed
    }
}

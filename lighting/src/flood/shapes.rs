//! Light that is stopped by the shapes of two touching blocks, such as slabs and stairs.

use voxrt_core::kernel::{Class, Isa, Mask, MaskedSection, Plane, Rows, beside};
use voxrt_core::{BlockTable, Face, FaceMask, LocalPos};

/// Of the given cells in layer `y` of `own`, those that light can enter through the side `face`.
/// `other` is the section on that side.
#[inline(always)]
pub fn enterable<I: Isa>(
    isa: I,
    table: &BlockTable,
    [own, other]: [&MaskedSection; 2],
    (face, y): (Face, usize),
    mut cells: I::Rows,
) -> I::Rows {
    let classes = own.classes() | other.classes();
    let (here, there) = (Class::seals(face), Class::seals(face.opposite()));
    if own.has(here) {
        cells = cells & !isa.load(&own.mask(here)[y]);
    }
    if classes.has(there) {
        cells = cells & !beside(isa, face, y, own.mask(there), other.mask(there));
    }
    if !classes.has(Class::MAY_PAIR) {
        return cells;
    }
    let [shaped, may_pair]: [[&Mask; 2]; 2] =
        [Class::SHAPED, Class::MAY_PAIR].map(|class| [own.mask(class), other.mask(class)]);
    let both = isa.load(&shaped[0][y]) & beside(isa, face, y, shaped[0], shaped[1]);
    let either = isa.load(&may_pair[0][y]) | beside(isa, face, y, may_pair[0], may_pair[1]);
    let pairs = cells & both & either;
    if pairs.any() {
        cells = cells & !isa.load(&closed_pairs(table, [own, other], face, y, Plane::of(pairs)));
    }
    cells
}

/// The cells whose side `face`, together with the side that touches it, is wholly covered.
#[cold]
fn closed_pairs(
    table: &BlockTable,
    [own, other]: [&MaskedSection; 2],
    face: Face,
    y: usize,
    pairs: Plane,
) -> Plane {
    let mut closed = Plane::EMPTY;
    for at in pairs.cells() {
        let cell = LocalPos::from_index(y * 256 + at);
        let (next, crosses) = cell.step(face);
        let ours = &table.light_shape(own.get(cell))[face as usize];
        let neighbour = if crosses { other } else { own }.get(next);
        let theirs = &table.light_shape(neighbour)[face.opposite() as usize];
        closed.set(at, ours.union(theirs) == FaceMask::FULL);
    }
    closed
}

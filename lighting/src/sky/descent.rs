//! Following direct sky light down through one section.

use voxrt_core::internal::{Class, Classes, Isa, Kernel, Mask, MaskedSection, Plane, Rows};
use voxrt_core::{BlockTable, Face};

use crate::flood::Crossing;

/// The classes that can end direct sky light.
pub const BLOCKERS: Classes = Classes::of([Class::STOPS_SKY, Class::SHAPED]);

/// Follows direct sky light down through a section, given the columns in which it enters the top.
/// Writes the cells that it reaches, and returns the columns in which it leaves the bottom.
#[inline(always)]
pub fn descend<I: Isa>(
    isa: I,
    table: &BlockTable,
    blocks: &MaskedSection,
    entering: &Plane,
    sources: &mut Mask,
) -> Plane {
    let dense = blocks.mask(Class::DENSE);
    let water = blocks.mask(Class::WATER);
    let lava = blocks.mask(Class::LAVA);
    let exceptions = blocks.mask(Class::SKY_EXCEPTION);
    let has_shapes = blocks.has(Class::SHAPED);
    let from_above = Crossing { table, own: blocks, face: Face::Up, other: &MaskedSection::AIR };
    let mut open = isa.load(entering);
    for y in (0..16).rev() {
        // What stops the sky has no mask of its own: it is what is dense or fluid, bar exceptions.
        let dense_or_fluid = isa.load(&dense[y]) | isa.load(&water[y]) | isa.load(&lava[y]);
        let stops_sky = dense_or_fluid ^ isa.load(&exceptions[y]);
        open = open & !stops_sky;
        if has_shapes && open.any() {
            open = from_above.enterable(isa, y, open);
        }
        sources[y] = Plane::of(open);
    }
    let sealed_below = isa.load(&blocks.mask(Class::seals(Face::Down))[0]);
    Plane::of(open & !sealed_below)
}

/// [`descend`], and on through the shapes at the border with the section below.
pub struct Descent<'a> {
    pub table: &'a BlockTable,
    pub blocks: &'a MaskedSection,
    pub below: &'a MaskedSection,
    pub entering: Plane,
    pub sources: &'a mut Mask,
}

impl Kernel for Descent<'_> {
    type Output = Plane;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Plane {
        let Self { table, blocks, below, entering, sources } = self;
        let leaving = descend(isa, table, blocks, &entering, sources);
        if !below.has(Class::SHAPED) {
            return leaving;
        }
        let border = Crossing { table, own: below, face: Face::Up, other: blocks };
        Plane::of(border.enterable(isa, 15, isa.load(&leaving)))
    }
}

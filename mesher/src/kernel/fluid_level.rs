//! Where a fluid's surface is level, so that its tops can merge.

use voxrt_core::Face;
use voxrt_core::internal::{Class, Isa, Mask, Rows, beside, sideways};

use super::neighbourhood::{Neighbourhood, slot};

/// The masks that say where a fluid's surface is level, for the nine columns of sections.
pub struct LevelMasks<'a>([[ColumnMasks<'a>; 3]; 3]);

#[derive(Clone, Copy)]
struct ColumnMasks<'a> {
    fluid: &'a Mask,
    /// The same in the section above.
    fluid_above: &'a Mask,
    full: &'a Mask,
    solid: &'a Mask,
}

impl<'a> LevelMasks<'a> {
    #[inline]
    pub fn new(around: &Neighbourhood<'a>, class: Class) -> Self {
        let none = Mask::constant(false);
        let mut columns =
            [[ColumnMasks { fluid: none, fluid_above: none, full: none, solid: none }; 3]; 3];
        for (z, row) in (-1..).zip(&mut columns) {
            for (x, masks) in (-1..).zip(row) {
                let section = around.sections[slot([x, 0, z])];
                *masks = ColumnMasks {
                    fluid: section.mask(class),
                    fluid_above: around.sections[slot([x, 1, z])].mask(class),
                    full: section.mask(Class::FULL_FLUID),
                    solid: section.mask(Class::SOLID),
                };
            }
        }
        Self(columns)
    }

    /// The cells of a layer whose surface is level: each of the 3×3 cells there is solid, or is
    /// filled as high as a source with no fluid above it.
    #[inline(always)]
    pub fn level_cells<I: Isa>(&self, isa: I, y: usize) -> I::Rows {
        // For each row of sections, the cells that pass together with both neighbours along x.
        let mut rows = [isa.splat(0); 3];
        for z in 0..3 {
            let [west, own, east] = &self.0[z];
            let own = own.calm_cells(isa, y);
            rows[z] = own
                & sideways(Face::West, own, west.calm_cells(isa, y))
                & sideways(Face::East, own, east.calm_cells(isa, y));
        }
        let [north, own, south] = rows;
        own & own.previous_rows(north) & own.next_rows(south)
    }
}

impl ColumnMasks<'_> {
    /// The cells of a layer that neither raise nor lower a source's surface beside them.
    #[inline(always)]
    fn calm_cells<I: Isa>(&self, isa: I, y: usize) -> I::Rows {
        let y = y % 16;
        let at_source_height = isa.load(&self.fluid[y]) & isa.load(&self.full[y]);
        let submerged = beside(isa, Face::Up, y, self.fluid, self.fluid_above);
        (at_source_height & !submerged) | isa.load(&self.solid[y])
    }
}

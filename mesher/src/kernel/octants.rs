//! Shade from blocks that fill only a part of their cell, or reach out of it.
//!
//! Each cell has a byte with a bit for each of its octants that shades, which a quad's
//! [`Probes`](super::probes::Probes) read. For whole cubes that gives just what the field's sums
//! give, so the sides of cubes take this slower way only near partial blocks.

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{Class, Isa, Mask, MaskedSection, ModelExt, Plane, Rows, set_bits};
use voxrt_core::{BlockId, BlockTable};

use super::field::{LightField, SHADES_FLAG};
use super::grid::{ROWS, STRIDE_Y, STRIDE_Z, coordinates, in_row, index, load_at, row};
use super::last_answer::LastAnswer;
use super::neighbourhood::{Neighbourhood, OFFSETS};
use super::probes::OctantGrid;

#[derive(Zeroable)]
pub struct Octants {
    pub grid: OctantGrid,
    /// For each row of the grid, a bit for each x that is at or beside a partial cell.
    near_in_row: [u16; ROWS],
    /// The section's cells that have a partial one among the 27 around them.
    pub near: Mask,
    /// Whether there is any partial cell. If not, `near` means nothing.
    pub has_partial: bool,
}

impl Octants {
    /// Finds the octants that quads in `layers` can see. `field` says which whole cells shade.
    #[inline(always)]
    pub fn gather<I: Isa>(
        &mut self,
        isa: I,
        around: &Neighbourhood,
        field: &LightField,
        layers: &Range<usize>,
    ) {
        self.copy_whole_cells(field, layers);
        if !around.classes.has(Class::SHADES_PARTLY) {
            return;
        }
        self.near_in_row = [0; ROWS];
        for (section, offset) in around.sections.iter().zip(&OFFSETS) {
            if section.has(Class::SHADES_PARTLY) {
                self.gather_section(isa, around.table, section, *offset);
            }
        }
        if self.has_partial {
            self.find_near(isa, layers);
        }
    }

    #[inline(always)]
    fn copy_whole_cells(&mut self, field: &LightField, layers: &Range<usize>) {
        /// So many cells are copied at a time, which is more than a layer's.
        const RUN: usize = 32;
        let rows = layers.start * STRIDE_Y..(layers.end + 2) * STRIDE_Y;
        for x in -1..=16 {
            for first_row in rows.clone().step_by(RUN) {
                let start = in_row(first_row, x);
                let values: &[u16; RUN] = field.0[start..].first_chunk().expect("room");
                let mut octants = [0; RUN];
                for cell in 0..RUN {
                    octants[cell] = if values[cell] & SHADES_FLAG == 0 { 0 } else { u8::MAX };
                }
                self.grid[start..][..RUN].copy_from_slice(&octants);
            }
        }
    }

    /// Collects the partial blocks within two cells of the middle section: one more than the grid
    /// holds, since a block may reach into the next cell.
    #[inline(always)]
    fn gather_section<I: Isa>(
        &mut self,
        isa: I,
        table: &BlockTable,
        section: &MaskedSection,
        offset: [i32; 3],
    ) {
        let within_two = |side: i32| match side {
            -1 => 0b11 << 14,
            0 => u16::MAX,
            _ => 0b11,
        };
        let mut in_reach = Plane::EMPTY;
        for z in set_bits(within_two(offset[2])) {
            in_reach.0[z] = within_two(offset[0]);
        }
        let partial = section.mask(Class::SHADES_PARTLY);
        let mut last_model = LastAnswer::new(BlockId::AIR, table.model(BlockId::AIR));
        for y in set_bits(within_two(offset[1])) {
            let cells = isa.load(&partial[y]) & isa.load(&in_reach);
            if !cells.any() {
                continue;
            }
            for local in Plane::of(cells).cells_in_layer(y) {
                let block = section.get(local);
                let model = last_model.get(block, || table.model(block));
                let [x, y, z] = coordinates(local);
                let cell = [x + 16 * offset[0], y + 16 * offset[1], z + 16 * offset[2]];
                self.add(cell, model.octants());
                for &([x, y, z], octants) in model.overhang() {
                    let reached =
                        [cell[0] + i32::from(x), cell[1] + i32::from(y), cell[2] + i32::from(z)];
                    self.add(reached, octants);
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, cell: [i32; 3], octants: u8) {
        let is_in_grid = cell.iter().all(|coordinate| (-1..=16).contains(coordinate));
        if octants == 0 || !is_in_grid {
            return;
        }
        self.has_partial = true;
        self.grid[index(cell)] |= octants;
        let [x, y, z] = cell;
        // Bits x − 1 to x + 1, less those that fall off either end of a row.
        self.near_in_row[row(y, z)] |= ((0b111u32 << (x + 1)) >> 2) as u16;
    }

    #[inline(always)]
    fn find_near<I: Isa>(&mut self, isa: I, layers: &Range<usize>) {
        self.near = Mask::EMPTY;
        for y in layers.start..layers.end.min(16) {
            let mut near = isa.splat(0);
            for layer in 0..3 {
                for step in 0..3 {
                    let first_row = (y + layer) * STRIDE_Y + step * STRIDE_Z;
                    near = near | load_at(isa, &self.near_in_row, first_row);
                }
            }
            self.near[y] = Plane::of(near);
        }
    }
}

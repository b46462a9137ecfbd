//! The shape of a fluid's surface in one cell: the heights of its corners, and where it flows.
//!
//! A corner's height is a weighted average of the four cells that share it. All four get the same
//! answer, so their surfaces meet.
//!
//! ```text
//!   ‾‾‾‾‾‾‾‾‾‾‾‾──..__
//!                      ‾‾──..__          seen from the side
//!   source │ source │  14  │  12  │      each cell's own height, in eighteenths
//! ```

use voxrt_core::internal::{Class, Plane};

use super::neighbourhood::{Neighbourhood, slot};
use crate::quad::FULL_FLOW;

/// Heights are in eighteenths of a block. This is that of a full cell.
pub const FULL_HEIGHT: u8 = 18;
/// The height of a source's surface.
pub const SOURCE_HEIGHT: u8 = 16;

/// What a cell is to a fluid next to it.
#[derive(Clone, Copy, PartialEq)]
enum FluidCell {
    /// It holds the fluid, to this height.
    Filled(u8),
    Empty,
    /// It neither lowers the surface nor draws the flow.
    Blocked,
}

/// One fluid in and around a section. Cells are given from the section's least corner.
#[derive(Clone, Copy)]
pub struct FluidSurface<'a> {
    pub around: &'a Neighbourhood<'a>,
    pub class: Class,
}

impl FluidSurface<'_> {
    /// The cells of a layer whose surface is level: each of the 3×3 cells there is solid, or is
    /// filled as high as a source with no fluid above it.
    pub fn level_cells(self, y: usize) -> Plane {
        let sections = &self.around.sections;
        let y_above = y + 1;
        eroded(|[x, z]| {
            let section = sections[slot([x, 0, z])];
            let above = sections[slot([x, y_above as i32 / 16, z])].mask(self.class)[y_above % 16];
            let at_source_height = section.mask(self.class)[y] & section.mask(Class::FULL_FLUID)[y];
            (at_source_height & !above) | section.mask(Class::SOLID)[y]
        })
    }

    /// The heights of a cell's four top corners, by x and then z.
    pub fn corner_heights(self, [x, y, z]: [i32; 3]) -> [[u8; 2]; 2] {
        if self.as_drawn([x, y, z]) == FluidCell::Filled(FULL_HEIGHT) {
            return [[FULL_HEIGHT; 2]; 2];
        }
        let near = [-1, 0, 1].map(|dx| [-1, 0, 1].map(|dz| self.as_drawn([x + dx, y, z + dz])));
        let corner = |x: usize, z: usize| {
            corner_height([near[x][z], near[x + 1][z], near[x][z + 1], near[x + 1][z + 1]])
        };
        [0, 1].map(|x| [0, 1].map(|z| corner(x, z)))
    }

    /// Where a cell's fluid flows along x and z, by the rule that moves bodies. Unless it is still,
    /// the length of that is [`FULL_FLOW`].
    pub fn flow(self, [x, y, z]: [i32; 3]) -> [i8; 2] {
        let FluidCell::Filled(own) = self.cell([x, y, z]) else { return [0; 2] };
        let drop_toward = |dx, dz| match self.cell([x + dx, y, z + dz]) {
            FluidCell::Filled(other) => i32::from(own) - i32::from(other),
            FluidCell::Empty => match self.cell([x + dx, y - 1, z + dz]) {
                FluidCell::Filled(below) => i32::from(own + SOURCE_HEIGHT) - i32::from(below),
                _ => 0,
            },
            FluidCell::Blocked => 0,
        };
        let along_x = (drop_toward(1, 0) - drop_toward(-1, 0)) as f32;
        let along_z = (drop_toward(0, 1) - drop_toward(0, -1)) as f32;
        let length = (along_x * along_x + along_z * along_z).sqrt().max(1.0);
        [along_x, along_z].map(|part| (part / length * FULL_FLOW).round() as i8)
    }

    fn cell(self, position: [i32; 3]) -> FluidCell {
        let (section, cell) = self.around.locate(position);
        let table = self.around.table;
        if section.mask(Class::SOLID).get(cell) {
            FluidCell::Blocked
        } else if section.mask(self.class).get(cell) {
            // An amount counts ninths.
            let fluid = table.traits(section.get(cell)).fluid;
            FluidCell::Filled(fluid.map_or(SOURCE_HEIGHT, |fluid| 2 * fluid.amount))
        } else if table.behaviour(section.get(cell)).solid {
            FluidCell::Blocked
        } else {
            FluidCell::Empty
        }
    }

    /// A cell as it is drawn: full, if the same fluid is above it.
    fn as_drawn(self, [x, y, z]: [i32; 3]) -> FluidCell {
        let (section, above) = self.around.locate([x, y + 1, z]);
        match self.cell([x, y, z]) {
            FluidCell::Filled(_) if section.mask(self.class).get(above) => {
                FluidCell::Filled(FULL_HEIGHT)
            }
            cell => cell,
        }
    }
}

/// The height of the corner that four cells share.
fn corner_height(cells: [FluidCell; 4]) -> u8 {
    /// A source holds the surface up against the empty cells beside it.
    const SOURCE_WEIGHT: u32 = 10;
    let mut sum = 0;
    let mut total_weight = 0;
    for cell in cells {
        let height = match cell {
            FluidCell::Filled(FULL_HEIGHT) => return FULL_HEIGHT,
            FluidCell::Filled(height) => height,
            FluidCell::Empty => 0,
            FluidCell::Blocked => continue,
        };
        let weight = if height == SOURCE_HEIGHT { SOURCE_WEIGHT } else { 1 };
        sum += u32::from(height) * weight;
        total_weight += weight;
    }
    ((sum + total_weight / 2) / total_weight.max(1)) as u8
}

/// The cells of a section's layer that are set, as are the eight around them. `plane_at` gives the
/// layer in the section at an offset in x and z.
#[inline(always)]
fn eroded(plane_at: impl Fn([i32; 2]) -> Plane) -> Plane {
    // For z from −1 to 16, the cells that are set together with both neighbours along x.
    let mut rows = [0; 18];
    for dz in -1..=1 {
        let west = plane_at([-1, dz]);
        let own = plane_at([0, dz]);
        let east = plane_at([1, dz]);
        let zs = match dz {
            -1 => 15..16,
            0 => 0..16,
            _ => 0..1,
        };
        for z in zs {
            let to_west = (own[z] << 1) | (west[z] >> 15);
            let to_east = (own[z] >> 1) | (east[z] << 15);
            rows[(z as i32 + 16 * dz + 1) as usize] = own[z] & to_west & to_east;
        }
    }
    Plane(std::array::from_fn(|z| rows[z] & rows[z + 1] & rows[z + 2]))
}

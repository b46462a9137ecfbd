//! Light for the cells of blocks that no block pack has defined, but a resource pack draws.
//!
//! Such a block stops light as a cube does, since looks change no light. Its model may be a plant or
//! a lamp, though, and that and the ground under it would be black. So its cell is drawn with the
//! brightest light beside it.

use voxrt_core::internal::{Class, LevelsRef, Plane, TraitsExt};
use voxrt_core::{Face, LocalPos, Simd};

use super::faces::DrawnExtent;
use super::field::LightField;
use super::grid::coordinates;
use super::neighbourhood::{Neighbourhood, OFFSETS, Slots, slot};
use super::staging::Staging;

/// Puts borrowed light into a field that has just been filled from `channels`.
#[cold]
pub fn lend_light(
    around: &Neighbourhood,
    channels: &[[LevelsRef; 27]; 2],
    extent: &DrawnExtent,
    staging: &mut Staging,
    field: &mut LightField,
) {
    let layers = extent.layers.start as i32 - 1..=extent.layers.end as i32;
    let is_in_field = |&[x, y, z]: &[i32; 3]| {
        (-1..=16).contains(&x) && (-1..=16).contains(&z) && layers.contains(&y)
    };
    let level_at = |channel: usize, cell: [i32; 3]| {
        let [x, y, z] = cell.map(|coordinate| coordinate as usize);
        channels[channel][slot(cell.map(|coordinate| coordinate >> 4))].get(LocalPos::new(x, y, z))
    };
    for number in Slots::touched_by(extent).iter() {
        let section = around.sections[number];
        if !section.has(Class::BORROWS_LIGHT) {
            continue;
        }
        let borrows = |block| around.table.traits(block).borrows_light();
        let borrowers = section.mask_where(Simd::detect(), borrows);
        let cells =
            borrowers.iter().enumerate().flat_map(|(y, plane)| Plane::cells_in_layer(*plane, y));
        let from_middle = |cell| shifted(coordinates(cell), OFFSETS[number].map(|step| 16 * step));
        for cell in cells.map(from_middle).filter(is_in_field) {
            let beside = Face::ALL.map(|face| shifted(cell, face.normal()));
            for channel in 0..2 {
                let levels = beside.into_iter().filter(is_in_field).map(|it| level_at(channel, it));
                staging.add_light(field, cell, channel, levels.max().unwrap_or(0));
            }
        }
    }
}

fn shifted(cell: [i32; 3], by: [i32; 3]) -> [i32; 3] {
    [0, 1, 2].map(|axis| cell[axis] + by[axis])
}

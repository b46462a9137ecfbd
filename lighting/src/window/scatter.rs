//! Writing what a window has changed back to the stored light.

use bytemuck::{Pod, Zeroable};
use voxrt_core::internal::{Isa, Plane, Rows};

use super::place::{LAYERS, Place, SLAB_SECTIONS, WindowLayers};
use super::sheet::{SIDE, Sheet, StoredSheet};
use super::{ChangedCells, StoredLight, WindowLayer};

/// Flips the digits of the stored light that have changed in these layers.
#[inline(always)]
pub fn scatter<I: Isa>(
    isa: I,
    stored: &mut StoredLight,
    place: Place,
    layers: &mut [WindowLayer; LAYERS],
    changed: WindowLayers,
) {
    let in_columns = sort_by_column(isa, place, layers, changed);
    let [lowest, highest] = changed.ends();
    for slab in place.slab_of(lowest)..=place.slab_of(highest) {
        for (index, in_column) in in_columns.into_iter().enumerate() {
            let mut in_section = in_column.among(place.layers_in(slab));
            if in_section.is_empty() {
                continue;
            }
            let part = Part::new(isa, place, index);
            stored.change(
                place.section(slab, index),
                #[inline(always)]
                |levels| {
                    let mut changed = ChangedCells::none(isa);
                    while let Some(layer) = in_section.pop() {
                        let y = place.y_in_section(layer);
                        let mut light = levels.as_ref().load(isa, y);
                        let mut flipped = isa.splat(0);
                        for (digit, plane) in light.iter_mut().enumerate() {
                            let flips = part.cut(isa, &layers[layer].flips, digit);
                            *plane = *plane ^ flips;
                            flipped = flipped | flips;
                        }
                        levels.store(y, light);
                        changed.add(y, flipped);
                    }
                    changed.seen_from(isa)
                },
            );
        }
    }
}

/// Completes the flips of each layer, and finds the layers that have any in each column of sections.
#[inline(always)]
fn sort_by_column<I: Isa>(
    isa: I,
    place: Place,
    layers: &mut [WindowLayer; LAYERS],
    mut changed: WindowLayers,
) -> [WindowLayers; SLAB_SECTIONS] {
    let [x, z] = place.offset();
    // The cells of a strip that lie in the more western of its two sections.
    let western = isa.splat(u16::MAX >> x);
    let mut in_columns = [WindowLayers::NONE; SLAB_SECTIONS];
    while let Some(layer) = changed.pop() {
        let mut from_here_up = Sheet::empty(isa);
        let mut in_any = Sheet::empty(isa);
        for flips in layers[layer].flips.digits.iter_mut().rev() {
            from_here_up = from_here_up ^ Sheet::load(isa, flips);
            *flips = from_here_up.stored();
            in_any = in_any | from_here_up;
        }
        // For each x of a slab, a bit for each of its 48 rows that has changed.
        let mut rows = [0_u64; 3];
        for half in 0..2 {
            let west = in_any.0[half];
            let east = in_any.0[2 + half];
            let in_sections =
                [west & western, (west & !western) | (east & western), east & !western];
            for (rows, cells) in rows.iter_mut().zip(in_sections) {
                *rows |= u64::from(!cells.empty_rows()) << (z + 16 * half);
            }
        }
        for (index, in_column) in in_columns.iter_mut().enumerate() {
            in_column.insert_if(layer, (rows[index % 3] >> (index / 3 * 16)) as u16 != 0);
        }
    }
    in_columns
}

/// The cells in which each digit of a layer's light flips. A spare plane at each end lets a
/// section's 16 rows be read wherever they start.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flips {
    before: Plane,
    pub digits: [StoredSheet; 4],
    after: Plane,
}

/// Where one section of a slab lies in a window.
struct Part<R> {
    /// The strips that hold its western and its eastern cells.
    strips: [PartOfStrip<R>; 2],
    x_offset: u32,
}

struct PartOfStrip<R> {
    /// Where the section's rows start within [`Flips`], for the first digit.
    first_row: usize,
    /// Which of those rows are the strip's. None are, if the window has no such strip.
    inside: R,
}

impl<R: Rows> Part<R> {
    #[inline(always)]
    fn new<I: Isa<Rows = R>>(isa: I, place: Place, index: usize) -> Self {
        /// The rows of one strip, between spare planes.
        static STRIP: [Plane; 4] = [Plane::EMPTY, Plane::FULL, Plane::FULL, Plane::EMPTY];
        let [x, z] = place.offset();
        let first_row = 16 + index / 3 * 16 - z;
        let inside = load_rows(isa, bytemuck::cast_slice(&STRIP), first_row);
        let [none, west, east] = [
            PartOfStrip { first_row, inside: isa.splat(0) },
            PartOfStrip { first_row, inside },
            PartOfStrip { first_row: first_row + SIDE, inside },
        ];
        let strips = match index % 3 {
            0 => [none, west],
            1 => [west, east],
            _ => [east, none],
        };
        Self { strips, x_offset: x as u32 }
    }

    /// The section's part of the flips of one digit.
    #[inline(always)]
    fn cut<I: Isa<Rows = R>>(&self, isa: I, flips: &Flips, digit: usize) -> R {
        let rows = &bytemuck::cast_slice(std::slice::from_ref(flips))[digit * 2 * SIDE..];
        let [western, eastern] = &self.strips;
        let west = load_rows(isa, rows, western.first_row) & western.inside;
        let east = load_rows(isa, rows, eastern.first_row) & eastern.inside;
        west.shift_right(16 - self.x_offset) | east.shift_left(self.x_offset)
    }
}

#[inline(always)]
fn load_rows<I: Isa>(isa: I, rows: &[u16], first: usize) -> I::Rows {
    isa.load(rows[first..][..16].as_array().expect("16 rows"))
}

//! Direct sky light: which cells of a column are sources of level 15.
//!
//! The sky goes straight down without fading until a block ends it. So for each column of sections
//! it is enough to know where the opening narrows: its *shade*. A section that is unloaded leaves
//! its heights behind, and goes on shading what lies below it.
//!
//! ```text
//!   section    blocks      the sky enters    shade
//!      9       ███         ||||||||
//!      8                      |||||          a step at 8
//!      7              █       |||||
//!      6                      ||||           a step at 6, which holds for all below
//! ```

mod descent;
mod heights;
mod open_air;
mod shade;

use std::ops::Range;

use voxrt_core::internal::{Class, Mask, MaskedSection, Plane, SectionMapExt, SimdExt};
use voxrt_core::{ColumnPos, SectionMap, SectionPos};

use self::descent::Descent;
pub use self::descent::{BLOCKERS, descend};
pub use self::heights::LocalHeights;
pub use self::open_air::light_in_open_air;
pub use self::shade::ColumnShade;
use self::shade::ShadeStep;
use crate::OPEN_SKY;
use crate::run_map::RunSet;

/// A section y below all others, with room to spare for arithmetic.
pub const BOTTOM: i32 = i32::MIN / 2;

/// The most sections with blocks that the sky is followed through at once.
const MAX_SCANNED: usize = 1024;

/// What following the sky down a column has found.
#[derive(Default)]
pub struct Rescan {
    /// The sections that the sky enters differently. It may be empty.
    pub moved: Range<i32>,
    /// How many sections it went through.
    pub scanned: usize,
    /// The section at which it broke off, if the way was too long. All below is as it was, until a
    /// rescan from there.
    pub unfinished_at: Option<i32>,
}

/// Where direct sky light gets to in one column of sections.
#[derive(Clone, Debug, Default)]
pub struct SkyColumn {
    pub shade: ColumnShade,
    /// The sections that cast shade though they are not loaded, from the lowest up.
    unloaded: Vec<UnloadedSection>,
}

#[derive(Clone, Debug)]
struct UnloadedSection {
    y: i32,
    heights: LocalHeights,
}

impl SkyColumn {
    pub fn is_empty(&self) -> bool {
        self.shade.steps.is_empty() && self.unloaded.is_empty()
    }

    /// Whether a section that is not loaded casts shade.
    pub fn has_unloaded_shade(&self) -> bool {
        !self.unloaded.is_empty()
    }

    /// Brings the shade up to date after the sections in `changed` have changed. `filled` has the
    /// column's sections that hold any block, and `new` is scratch.
    pub fn rescan(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        filled: &RunSet,
        changed: Range<i32>,
        new: &mut ColumnShade,
    ) -> Rescan {
        let mut rescan = Rescan::default();
        // The section above is scanned too, since shapes can pair up across the border.
        let top = changed.end;
        let mut open = self.shade.entering(top);
        if open.is_empty() {
            return rescan;
        }
        new.steps.clear();
        new.steps.extend_from_slice(self.shade.down_to(top));
        let mut ceiling = top + 1;
        while !open.is_empty() {
            // The next section down that may cast shade. If it is both kinds, its blocks count.
            let loaded = highest_below(filled, ceiling);
            let unloaded = self.highest_unloaded_below(ceiling);
            let Some(y) = loaded.max(unloaded.map(|section| section.y)) else { break };
            if y < changed.start - 1 && open == self.shade.entering(y) {
                // From here down, all is as it was.
                new.steps.extend_from_slice(self.shade.below(y));
                break;
            }
            if rescan.scanned == MAX_SCANNED {
                let old = self.shade.entering(y - 1);
                if old != open {
                    new.steps.push(ShadeStep { y: y - 1, open: old.0 });
                }
                new.steps.extend_from_slice(self.shade.below(y - 1));
                rescan.unfinished_at = Some(y);
                break;
            }
            rescan.scanned += 1;
            let leaving = match unloaded {
                Some(section) if loaded != Some(y) => open & section.heights.open(),
                _ => pass_through(map, column.section(y), open),
            };
            if leaving != open {
                new.steps.push(ShadeStep { y: y - 1, open: leaving.0 });
                open = leaving;
            }
            ceiling = y;
        }
        rescan.moved = self.shade.difference(new).unwrap_or_default();
        self.shade.steps.clear();
        self.shade.steps.reserve_exact(new.steps.len());
        self.shade.steps.extend_from_slice(&new.steps);
        rescan
    }

    /// Keeps what a section that is not loaded, or is about not to be, does to the sky.
    pub fn remember(&mut self, y: i32, heights: LocalHeights) {
        if heights == LocalHeights::Flat(LocalHeights::OPEN) {
            return;
        }
        match self.search_unloaded(y) {
            Ok(index) => self.unloaded[index].heights = heights,
            Err(index) => self.unloaded.insert(index, UnloadedSection { y, heights }),
        }
    }

    /// Drops what was remembered of a section that is loaded. Returns whether a part of that turned
    /// out to belong to the section above, and was moved there.
    pub fn forget(&mut self, map: &SectionMap, pos: SectionPos) -> bool {
        let Ok(index) = self.search_unloaded(pos.y) else { return false };
        let remembered = self.unloaded.remove(index).heights.cells();
        let above = pos.offset([0, 1, 0]);
        if !remembered.contains(&LocalHeights::AT_BORDER) || !map.is_unknown(above) {
            return false;
        }
        let actual = LocalHeights::of(map, map.masked(pos)).cells();
        let mut upper = self.remembered(above.y).unwrap_or([LocalHeights::OPEN; 256]);
        for cell in 0..256 {
            // The sky ends at the border, and not by this section's top: so by an underside above.
            let ends_above =
                remembered[cell] == LocalHeights::AT_BORDER && actual[cell] != LocalHeights::CLOSED;
            if ends_above && upper[cell] == LocalHeights::OPEN {
                upper[cell] = 0;
            }
        }
        self.remember(above.y, LocalHeights::from_cells(upper));
        true
    }

    /// Replaces all that is known of the sections that are not loaded, and returns the span of
    /// the old and the new knowledge.
    pub fn set_heights(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        heights: &[i32; 256],
    ) -> Option<Range<i32>> {
        let old = std::mem::take(&mut self.unloaded);
        // A height is ended by the block below it, so it belongs to the section of that block.
        let sections =
            heights.map(|height| (height != OPEN_SKY).then(|| (height - 1).div_euclid(16)));
        let mut next = sections.into_iter().max().flatten();
        // From the top down, since forgetting a section may add to the one above it.
        while let Some(y) = next {
            let mut local = [LocalHeights::OPEN; 256];
            next = None;
            for cell in 0..256 {
                if sections[cell] == Some(y) {
                    let height = (heights[cell] - y * 16) as u8;
                    local[cell] = if height == 16 { LocalHeights::AT_BORDER } else { height };
                } else if sections[cell] < Some(y) {
                    next = next.max(sections[cell]);
                }
            }
            self.remember(y, LocalHeights::from_cells(local));
            if !map.is_unknown(column.section(y)) {
                self.forget(map, column.section(y));
            }
        }
        let ys = old.iter().chain(&self.unloaded).map(|section| section.y);
        Some(ys.clone().min()?..ys.max()? + 1)
    }

    /// For each `x + 16z`, the y of the lowest cell that direct sky light reaches.
    pub fn heights(&self, map: &SectionMap, column: ColumnPos) -> [i32; 256] {
        let mut heights = [OPEN_SKY; 256];
        let mut open = Plane::FULL;
        for step in &self.shade.steps {
            // The section above a step is the one that makes it.
            let y = step.y + 1;
            let loaded = || LocalHeights::of(map, map.masked(column.section(y))).cells();
            let local = self.remembered(y).unwrap_or_else(loaded);
            for cell in (open & !Plane(step.open)).cells() {
                let height = match local[cell] {
                    // A column that the section alone leaves open is closed at the border below it.
                    LocalHeights::OPEN => 0,
                    LocalHeights::AT_BORDER => LocalHeights::CLOSED,
                    height => height,
                };
                heights[cell] = y * 16 + i32::from(height);
            }
            open = Plane(step.open);
        }
        heights
    }

    pub fn heap_bytes(&self) -> usize {
        let heights: usize = self.unloaded.iter().map(|section| section.heights.heap_bytes()).sum();
        self.shade.steps.capacity() * size_of::<ShadeStep>()
            + self.unloaded.capacity() * size_of::<UnloadedSection>()
            + heights
    }

    fn search_unloaded(&self, y: i32) -> Result<usize, usize> {
        self.unloaded.binary_search_by_key(&y, |section| section.y)
    }

    fn remembered(&self, y: i32) -> Option<[u8; 256]> {
        Some(self.unloaded[self.search_unloaded(y).ok()?].heights.cells())
    }

    fn highest_unloaded_below(&self, ceiling: i32) -> Option<&UnloadedSection> {
        self.unloaded[..self.unloaded.partition_point(|section| section.y < ceiling)].last()
    }
}

fn highest_below(sections: &RunSet, ceiling: i32) -> Option<i32> {
    let run = sections.overlapping(&(BOTTOM..ceiling)).last()?;
    Some(run.ys.end.min(ceiling) - 1)
}

/// The columns in which the sky that enters a loaded section goes on into the one below.
fn pass_through(map: &SectionMap, pos: SectionPos, entering: Plane) -> Plane {
    let blocks = map.masked(pos);
    if !blocks.classes().meets(BLOCKERS) {
        return entering;
    }
    // The section below matters only if a shape here can pair up with one there.
    let air = MaskedSection::AIR;
    let below = if blocks.has(Class::SHAPED) { map.masked(pos.offset([0, -1, 0])) } else { &air };
    let mut sources = Mask::EMPTY;
    map.simd().run(Descent { table: map.table(), blocks, below, entering, sources: &mut sources })
}

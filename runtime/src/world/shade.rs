//! The shade of sections that are not loaded: where it comes from, and when it is forgotten.
//!
//! Where absent sections are unknown, light remembers what an unloaded section does to the sky. A
//! world that streams would grow by that for ever, so it is forgotten once a column is in no view
//! and has nothing loaded. A source works it out again from the column's blocks.

use voxrt_core::internal::{MapSettingsExt, SectionMapExt, ShardedMap};
use voxrt_core::{Absent, BlockPos, COORDINATE_LIMIT, ColumnPos, SectionMap, SectionPos};
use voxrt_lighting::internal::UnloadedShadeExt;
use voxrt_lighting::{LightEngine, OPEN_SKY};

use super::World;
use crate::error::Result;
use crate::{Change, ChangeKind};

#[derive(Default)]
pub struct Shade {
    /// The columns that have sections loaded, if absent ones are unknown.
    columns: ShardedMap<ColumnPos, ColumnShade>,
}

#[derive(Default)]
struct ColumnShade {
    /// How many of its sections are loaded.
    loaded: usize,
    /// Whether the last view has left it since a section of it was loaded.
    is_left_by_views: bool,
    /// The y from which up every section that is not loaded is known to cast its true shade.
    known_from: Option<i32>,
}

impl Shade {
    pub fn of(map: &SectionMap) -> Self {
        let mut shade = Self::default();
        if map.absent() == Absent::Unknown {
            for pos in map.positions() {
                shade.count_loaded(pos);
            }
        }
        shade
    }

    #[inline]
    pub fn read(&mut self, map: &SectionMap, pos: SectionPos, change: &Change) {
        match change.kind {
            ChangeKind::Loaded(_) if map.absent() == Absent::Unknown => self.count_loaded(pos),
            ChangeKind::Unloaded(_) => {
                if let Some(column) = self.columns.get_mut(pos.column()) {
                    column.loaded -= 1;
                }
            }
            _ => {}
        }
    }

    pub fn loaded_in(&self, column: ColumnPos) -> usize {
        self.columns.get(column).map_or(0, |column| column.loaded)
    }

    pub fn known_from(&self, column: ColumnPos) -> Option<i32> {
        self.columns.get(column)?.known_from
    }

    pub fn note_known_from(&mut self, column: ColumnPos, y: i32) {
        if let Some(ColumnShade { known_from, .. }) = self.columns.get_mut(column) {
            *known_from = Some(known_from.map_or(y, |known| known.min(y)));
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.columns.memory_bytes()
    }

    fn count_loaded(&mut self, pos: SectionPos) {
        let column = self.columns.get_or_default(pos.column());
        column.loaded += 1;
        column.is_left_by_views = false;
    }
}

impl World {
    /// Where the sky ends in a column, as [`Self::set_sky_heights`] takes it.
    pub fn sky_heights(&mut self, column: ColumnPos) -> [i32; 256] {
        self.prepare_light();
        let heights = |light: &LightEngine| light.sky_heights(&self.map, column);
        self.light.as_ref().map_or([OPEN_SKY; 256], heights)
    }

    /// Says where the sky ends in the unknown sections of a column, in place of all that was known
    /// of them. Entry `x + 16z` is the y of the lowest cell under open sky, or [`OPEN_SKY`].
    pub fn set_sky_heights(&mut self, column: ColumnPos, heights: &[i32; 256]) -> Result {
        check_sky_heights(column, heights)?;
        if let Some(light) = &mut self.light
            && self.map.absent() == Absent::Unknown
        {
            light.set_sky_heights(&self.map, column, heights);
        }
        if let Some(shade) = self.shade.columns.get_mut(column) {
            shade.known_from = None;
        }
        Ok(())
    }

    /// Lets go of what is known of the sky in a column's unloaded sections. The world does so by
    /// itself for a column that its viewers have left, so this is for a host that has none.
    pub fn forget_sky_heights(&mut self, column: ColumnPos) {
        _ = self.set_sky_heights(column, &[OPEN_SKY; 256]);
    }

    /// Records that the last view has left a column.
    pub(super) fn note_left_by_views(&mut self, column: ColumnPos) {
        if self.map.absent() == Absent::Unknown {
            self.shade.columns.get_or_default(column).is_left_by_views = true;
            self.forget_unused_shade(column);
        }
    }

    /// Forgets a column that has nothing loaded, and its shade unless that may still be needed.
    pub(super) fn forget_unused_shade(&mut self, column: ColumnPos) {
        let Some(&ColumnShade { loaded: 0, is_left_by_views, .. }) = self.shade.columns.get(column)
        else {
            return;
        };
        self.shade.columns.remove(column);
        // A host that streams by hand knows nothing of the edits that the world has kept.
        let is_unused = is_left_by_views && !self.unloaded_edits.has_any_in(column);
        if self.has_source() || is_unused {
            self.forget_sky_heights(column);
        }
    }
}

pub fn check_sky_heights(column: ColumnPos, heights: &[i32; 256]) -> Result {
    let corner = column.section(0).checked()?.origin();
    // The cell above the highest block may lie just past the edge of space.
    for &y in heights.iter().filter(|&&y| y != OPEN_SKY && y != COORDINATE_LIMIT) {
        BlockPos { y, ..corner }.checked()?;
    }
    Ok(())
}

//! What a world holds wherever nothing has been saved.

use std::fmt;
use std::ops::Range;

use voxrt_core::{ColumnPos, Section};
use voxrt_worldgen::Terrain;

use crate::storage::BaseKind;

/// Gives some sections of a column, from the lowest up, or why it cannot.
pub type Generator = Box<dyn FnMut(ColumnPos, Range<i32>) -> Result<Vec<Section>, String> + Send>;

/// What lies under a world's edits, for [`World::open`](crate::World::open).
pub struct Base {
    /// `None` leaves it to the save.
    pub(crate) kind: Option<BaseKind>,
    pub(crate) generator: Option<Generator>,
}

impl Base {
    /// Whatever the save says. In a new save, that is air.
    pub fn saved() -> Self {
        Self { kind: None, generator: None }
    }

    /// The terrain of a seed. Unless the world is given a height, that is from y = −64 to 319.
    pub fn seed(seed: u64) -> Self {
        Self {
            kind: Some(BaseKind::Terrain { seed, generator: Terrain::VERSION }),
            generator: None,
        }
    }

    /// A generator of the host's own, in a world of the same default height.
    ///
    /// It is given a column and the y of some sections, and returns them from the lowest up, with
    /// the ids of the world's table. It may stop early, and the rest are then air, with the biomes of
    /// the last. It is also asked for up to 256 sections above a view, for their shade, and must give
    /// the same each time.
    pub fn generator(
        generate: impl FnMut(ColumnPos, Range<i32>) -> Result<Vec<Section>, String> + Send + 'static,
    ) -> Self {
        Self { kind: Some(BaseKind::Function), generator: Some(Box::new(generate)) }
    }
}

/// A base for a host that answers requests itself.
#[easy_ext::ext(BaseExt)]
pub impl Base {
    /// A generator that whoever answers the world's requests runs.
    fn requested() -> Self {
        Self { kind: Some(BaseKind::Function), generator: None }
    }
}

impl fmt::Debug for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Base").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// Sections of a column of terrain, without the air above it. There is at least one, for its biomes.
pub fn generate(terrain: &Terrain, column: ColumnPos, layers: Range<i32>) -> Vec<Section> {
    let column = terrain.column(column);
    let first_of_air = column.top_section().max(layers.start).saturating_add(1);
    let filled = layers.start..layers.end.min(first_of_air);
    filled.map(|y| column.section(y)).collect()
}

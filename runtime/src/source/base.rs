//! What a world holds wherever nothing has been saved.

use std::fmt;
use std::ops::Range;

use voxrt_core::{ColumnPos, Section};
use voxrt_worldgen::Terrain;

use crate::Dimension;
use crate::storage::settings::JavaIdentity;
use crate::storage::{BaseKind, Record};

/// Gives some sections of a column, from the lowest up, or why it cannot.
pub type Generator = Box<dyn FnMut(ColumnPos, Range<i32>) -> Result<Vec<Section>, String> + Send>;

/// Gives the records that a base has of a column, or why it cannot.
pub type ColumnReader = Box<dyn FnMut(ColumnPos) -> Result<Vec<Record>, String> + Send>;

/// What a keeper asks for the blocks of a base.
pub enum Supplier {
    Generator(Generator),
    /// Records name their blocks and hold cell data, so a base of files needs no table of the world's.
    Records(ColumnReader),
}

/// What a Java world says of itself. A new save takes it on.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct JavaFacts {
    /// Which world it is.
    pub identity: JavaIdentity,
    /// The lowest and the highest y.
    pub height: (i32, i32),
    /// The settings of its dimension.
    pub dimension: Dimension,
    /// Where players start.
    pub spawn: [f64; 3],
}

/// What lies under a world's edits, for [`World::open`](crate::World::open).
pub struct Base {
    /// `None` leaves it to the save.
    pub(crate) kind: Option<BaseKind>,
    pub(crate) supplier: Option<Supplier>,
    pub(crate) java: Option<JavaFacts>,
}

impl Base {
    /// Whatever the save says. In a new save, that is air.
    pub fn saved() -> Self {
        Self { kind: None, supplier: None, java: None }
    }

    /// The terrain of a seed. Unless the world is given a height, that is from y = −64 to 319.
    pub fn seed(seed: u64) -> Self {
        Self {
            kind: Some(BaseKind::Terrain { seed, generator: Terrain::VERSION }),
            ..Self::saved()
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
        Self { supplier: Some(Supplier::Generator(Box::new(generate))), ..Self::requested() }
    }
}

/// The bases that voxrt's other crates make.
#[easy_ext::ext(BaseExt)]
pub impl Base {
    /// A generator that whoever answers the world's requests runs.
    fn requested() -> Self {
        Self { kind: Some(BaseKind::Function), ..Self::saved() }
    }

    /// A Java world. With no reader, whoever answers the world's requests adds its records to them.
    fn java(facts: JavaFacts, reader: Option<ColumnReader>) -> Self {
        let kind = Some(BaseKind::Java(facts.identity));
        Self { kind, supplier: reader.map(Supplier::Records), java: Some(facts) }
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

//! The generator of one world.

use voxrt_core::{BlockError, BlockId, BlockTable, ColumnPos, Section, SectionPos};

use crate::TerrainColumn;
use crate::canvas::NAMES;
use crate::caves::Caves;
use crate::field::{Dice, Field};
use crate::relief::Relief;

/// The terrain of one seed. It never changes, so any number of threads can share it.
#[derive(Clone, Debug)]
pub struct Terrain {
    seed: u64,
    version: u32,
    /// The id of each kind of block.
    pub(crate) palette: Vec<BlockId>,
    /// A bit for each kind that ends direct sky light.
    pub(crate) stops_sky: u64,
    pub(crate) relief: Relief,
    pub(crate) caves: Caves,
    pub(crate) bumps: Field,
    pub(crate) ores: Field,
    pub(crate) trees: Field,
    pub(crate) plants: Field,
}

/// Why a generator could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// The table lacks one of the blocks that terrain is made of.
    #[error("terrain needs a block that the table lacks: {0}")]
    MissingBlock(#[from] BlockError),
    /// This release has no such version of the generator.
    #[error("terrain version {0} is unknown; the latest is {latest}", latest = Terrain::VERSION)]
    UnknownVersion(u32),
}

impl Terrain {
    /// The latest version of the generator. A seed and a version give the same blocks in every
    /// release, so a save should hold both.
    pub const VERSION: u32 = 1;
    /// The y of the highest water.
    pub const SEA_LEVEL: i32 = 62;

    /// The terrain of a seed, in version 1 of the generator, with the ids of a table.
    ///
    /// # Errors
    /// If the table lacks a block. The built-in pack has them all.
    pub fn new(seed: u64, table: &BlockTable) -> Result<Self, TerrainError> {
        Self::with_version(seed, 1, table)
    }

    /// The same, in any version up to [`Self::VERSION`].
    pub fn with_version(seed: u64, version: u32, table: &BlockTable) -> Result<Self, TerrainError> {
        if !(1..=Self::VERSION).contains(&version) {
            return Err(TerrainError::UnknownVersion(version));
        }
        let palette = NAMES.iter().map(|name| table.id(name)).collect::<Result<Vec<_>, _>>()?;
        let stops = |(kind, &block)| u64::from(table.traits(block).opacity > 0) << kind;
        let dice = &mut Dice::new(seed);
        Ok(Self {
            seed,
            version,
            stops_sky: palette.iter().enumerate().map(stops).sum(),
            palette,
            relief: Relief::new(dice),
            caves: Caves::new(dice),
            bumps: dice.field(),
            ores: dice.field(),
            trees: dice.field(),
            plants: dice.field(),
        })
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its version of the generator.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Works out the surface of a column, from which its sections and sky heights come.
    pub fn column(&self, pos: ColumnPos) -> TerrainColumn<'_> {
        TerrainColumn::new(self, pos)
    }

    /// One section. For several of a column, [`Self::column`] is faster.
    pub fn section(&self, pos: SectionPos) -> Section {
        self.column(pos.column()).section(pos.y)
    }

    /// Where to put a player's feet: on level grass under open sky, as near the origin as may be.
    pub fn spawn(&self) -> [f64; 3] {
        // Oceans are a few dozen columns wide, so this is far more than any seed needs.
        const RINGS: i32 = 512;
        let ring = |r: i32| (-r..r.max(1)).flat_map(move |t| [(t, -r), (r, t), (-t, r), (-r, -t)]);
        let promising = |&(x, z): &(i32, i32)| {
            let land = self.relief.at(x * 16 + 8, z * 16 + 8);
            (4.0..30.0).contains(&land.height) && land.woods < 0.0
        };
        let mut columns = (0..RINGS).flat_map(ring).filter(promising);
        columns.find_map(|(x, z)| self.column(ColumnPos::new(x, z)).clearing()).unwrap_or_else(
            || [0.5, self.column(ColumnPos::new(0, 0)).sky_heights()[0].into(), 0.5],
        )
    }
}

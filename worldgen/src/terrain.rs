//! The generator of one world.

use voxrt_core::{Biomes, BlockError, BlockId, BlockTable, ColumnPos, Section, SectionPos};

use crate::canvas::NAMES;
use crate::caves::Caves;
use crate::ground::Ground;
use crate::noise::Noise;
use crate::random::Rng;
use crate::relief::Relief;
use crate::{TerrainColumn, biomes};

/// The terrain of one seed. It never changes, so any number of threads can share it.
#[derive(Clone, Debug)]
pub struct Terrain {
    seed: u64,
    version: u32,
    /// The id of each [`Material`](crate::canvas::Material).
    pub(crate) palette: Vec<BlockId>,
    /// Whether each material ends direct sky light.
    pub(crate) stops_sky: Vec<bool>,
    pub(crate) relief: Relief,
    pub(crate) caves: Caves,
    pub(crate) bumps: Noise,
    pub(crate) ores: Noise,
    pub(crate) trees: Noise,
    pub(crate) plants: Noise,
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
        // The fields draw from this in the order in which they are written below.
        let rng = &mut Rng::new(seed);
        Ok(Self {
            seed,
            version,
            stops_sky: palette.iter().map(|&block| table.traits(block).opacity > 0).collect(),
            palette,
            relief: Relief::new(rng),
            caves: Caves::new(rng),
            bumps: Noise::new(rng),
            ores: Noise::new(rng),
            trees: Noise::new(rng),
            plants: Noise::new(rng),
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

    /// The biomes that each section of a column has, unless it is outside the coordinate range.
    pub fn biomes(&self, pos: ColumnPos) -> Option<Biomes> {
        let origin = pos.section(0).checked().ok()?.origin();
        Some(biomes::of_column(&Ground::new(self, [origin.x, origin.z])))
    }

    /// Where to put a player's feet: on level grass under open sky, as near the origin as may be.
    pub fn spawn(&self) -> [f64; 3] {
        // Oceans are a few dozen columns wide, so this is far more than any seed needs.
        const RINGS: i32 = 512;
        for radius in 0..RINGS {
            for pos in ring(radius).filter(|&pos| self.is_open_lowland(pos)) {
                if let Some(feet) = self.column(pos).clearing() {
                    return feet;
                }
            }
        }
        let y = self.column(ColumnPos::new(0, 0)).sky_heights()[0];
        [0.5, y.into(), 0.5]
    }

    /// Whether the middle of a column is a little above the sea, and not in a wood.
    fn is_open_lowland(&self, pos: ColumnPos) -> bool {
        let land = self.relief.at(pos.x * 16 + 8, pos.z * 16 + 8);
        (4.0..30.0).contains(&land.height) && land.woods < 0.0
    }
}

/// The columns on the outline of a square around the origin, going along its four sides at once.
fn ring(radius: i32) -> impl Iterator<Item = ColumnPos> {
    (-radius..radius.max(1)).flat_map(move |along| {
        [
            ColumnPos::new(along, -radius),
            ColumnPos::new(radius, along),
            ColumnPos::new(-along, radius),
            ColumnPos::new(-radius, -along),
        ]
    })
}

//! What holds for a whole dimension, told from the few chunks around where players start.

use twox_hash::XxHash32;
use voxrt_core::{BlockPos, BlockTable};
use voxrt_runtime::internal::{JavaFacts, JavaIdentity};

use super::chunk_range::ChunkRange;
use super::folders::OVERWORLD;
use super::reader::JavaReader;
use super::region::{Region, SIDE};
use super::spawn;
use super::threads::Threads;
use super::world::JavaWorld;
use crate::error::ImportError;
use crate::options::JavaOptions;

/// The lowest and the highest y of the overworld since 1.18, which hold those of the others.
pub(super) const USUAL_HEIGHT: (i32, i32) = (-64, 319);
/// A sample reaches so many chunks from its middle.
const SAMPLE_RADIUS: i32 = 6;
/// If a sample has no block, one is taken of the next region, up to so many in all.
const MOST_SAMPLES: usize = 16;

pub(crate) struct Survey {
    pub facts: JavaFacts,
    /// Whether it has met chunks of numeric ids.
    pub is_old: bool,
    /// The greatest data version of those that it has met.
    pub newest_version: Option<i32>,
}

impl JavaReader {
    pub(crate) fn identity(&self) -> JavaIdentity {
        let dimension = XxHash32::oneshot(0, self.dimension.as_bytes());
        JavaIdentity { seed: self.level.seed, dimension }
    }

    pub(crate) fn survey(&self) -> Result<Survey, ImportError> {
        let stated_spawn = self.level.spawn.filter(|_| self.dimension == OVERWORLD);
        let (sample, table) = self.sample_near(stated_spawn)?;
        let (lowest, highest) = USUAL_HEIGHT;
        let top = sample.min_y + sample.height as i32 - 1;
        let facts = JavaFacts {
            identity: self.identity(),
            height: (sample.min_y.min(lowest), top.max(highest)),
            dimension: sample.dimension,
            spawn: spawn::find(&sample, &table, stated_spawn),
        };
        Ok(Survey {
            facts,
            is_old: sample.chunks.iter().any(|chunk| chunk.lacks_shapes()),
            newest_version: sample.chunks.iter().map(|chunk| chunk.data_version).max(),
        })
    }

    /// Room to stand in, within the chunk that holds a cell.
    #[cfg(feature = "sqlite")]
    pub(crate) fn spawn_near(&self, cell: BlockPos) -> Result<[f64; 3], ImportError> {
        let chunk = ChunkRange::one([cell.section().x, cell.section().z]);
        let threads = Threads::new(None, 1);
        let options = JavaOptions::default();
        let (world, table) =
            self.read(chunk, &BlockTable::builtin(), &threads, &options, &|_| {})?;
        Ok(spawn::find(&world, &table, Some(cell)))
    }

    /// Chunks with blocks, as near to the spawn or the origin as there are any.
    fn sample_near(&self, spawn: Option<BlockPos>) -> Result<(JavaWorld, BlockTable), ImportError> {
        let start = spawn.unwrap_or_default().section();
        let start = [start.x, start.z];
        let mut regions = Vec::from_iter(self.regions.iter());
        regions.sort_by_key(|region| distance(middle_of(region), start));

        let options = JavaOptions::default();
        let threads = Threads::new(None, 1);
        let mut best = (JavaWorld::default(), BlockTable::builtin());
        let mut samples = 0;
        for region in regions {
            let listed = self.listed_in(region)?;
            let aim =
                if spawn.is_some() && listed.contains(&start) { start } else { mean(&listed) };
            let Some(middle) = listed.into_iter().min_by_key(|&at| distance(at, aim)) else {
                continue;
            };
            let around = ChunkRange::one(middle).grown(SAMPLE_RADIUS);
            let sample = self.read(around, &BlockTable::builtin(), &threads, &options, &|_| {})?;
            let has_blocks = sample.0.chunks.iter().any(|chunk| chunk.has_blocks());
            if has_blocks || best.0.chunks.is_empty() {
                best = sample;
            }
            samples += 1;
            if has_blocks || samples == MOST_SAMPLES {
                return Ok(best);
            }
        }
        best.0.check_any_chunk_was_read()?;
        Ok(best)
    }
}

fn middle_of(region: &Region) -> [i32; 2] {
    region.corner.unwrap_or_default().map(|least| least + SIDE / 2)
}

fn mean(chunks: &[[i32; 2]]) -> [i32; 2] {
    let sum = |axis: usize| chunks.iter().map(|chunk| i64::from(chunk[axis])).sum::<i64>();
    [0, 1].map(|axis| (sum(axis) / chunks.len().max(1) as i64) as i32)
}

/// Along the axis on which they are further apart.
fn distance(from: [i32; 2], to: [i32; 2]) -> u32 {
    from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]))
}

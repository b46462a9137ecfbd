//! What a world's `level.dat` says of it.

use std::path::Path;

use voxrt_core::BlockPos;

use super::files::{Files, find};
use crate::inflate;
use crate::nbt::Tag;

/// The most bytes of a file of settings, packed and unpacked.
const MAX_BYTES: usize = 16 << 20;
/// Where the seed is from 26.1 on.
const GENERATION_FILE: &str = "data/minecraft/world_gen_settings.dat";

/// All of it is absent for regions that lie in no world folder.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub seed: Option<u64>,
    /// Where players start in the overworld.
    pub spawn: Option<BlockPos>,
    /// That of the game that opened the world last.
    pub data_version: Option<i32>,
}

impl Level {
    /// What can be read in a world's folder.
    pub fn read(files: &dyn Files, world: &Path) -> Self {
        let level_file = find(files, world, "level.dat");
        let nbt = level_file.and_then(|file| read_nbt(files, &file.path)).unwrap_or_default();
        let data = Tag::root(&nbt).ok().and_then(|root| root.field("Data"));
        Self {
            seed: data
                .and_then(seed_in)
                .or_else(|| seed_apart(files, world))
                .map(i64::cast_unsigned),
            spawn: data.and_then(|data| spawn_in(data)?.checked().ok()),
            data_version: data.and_then(|data| data.field("DataVersion")?.int()),
        }
    }
}

fn seed_in(data: Tag<'_>) -> Option<i64> {
    let since_1_16 = data.field("WorldGenSettings").and_then(|settings| settings.field("seed"));
    since_1_16.or(data.field("RandomSeed"))?.long()
}

fn seed_apart(files: &dyn Files, world: &Path) -> Option<i64> {
    let nbt = read_nbt(files, &world.join(GENERATION_FILE))?;
    Tag::root(&nbt).ok()?.field("data")?.field("seed")?.long()
}

fn spawn_in(data: Tag<'_>) -> Option<BlockPos> {
    // From 1.21.9 it is one array.
    if let Some(spawn) = data.field("spawn") {
        let &[x, y, z] = spawn.field("pos")?.ints()? else { return None };
        return Some([x, y, z].map(i32::from_be_bytes).into());
    }
    let [x, y, z] = data.fields(["SpawnX", "SpawnY", "SpawnZ"]);
    Some(BlockPos::new(x?.int()?, y?.int()?, z?.int()?))
}

fn read_nbt(files: &dyn Files, file: &Path) -> Option<Vec<u8>> {
    let mut nbt = Vec::new();
    inflate::gzip(&files.read_start(file, MAX_BYTES as u64).ok()?, MAX_BYTES, &mut nbt).ok()?;
    Some(nbt)
}

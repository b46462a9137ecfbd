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
        let Some(data) = Tag::root(&nbt).ok().and_then(|root| root.field("Data")) else {
            return Self::default();
        };
        let seed_apart = || {
            let nbt = read_nbt(files, &world.join(GENERATION_FILE))?;
            Tag::root(&nbt).ok()?.field("data")?.field("seed")?.long()
        };
        let seed = data.field("WorldGenSettings").and_then(|settings| settings.field("seed"));
        let seed = seed.or(data.field("RandomSeed")).and_then(Tag::long).or_else(seed_apart);
        Self {
            seed: seed.map(i64::cast_unsigned),
            spawn: spawn_in(data).and_then(|cell| cell.checked().ok()),
            data_version: data.field("DataVersion").and_then(Tag::int),
        }
    }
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

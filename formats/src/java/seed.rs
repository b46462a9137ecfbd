//! Finds the seed of the world that a region file belongs to.

use std::path::Path;

use crate::inflate;
use crate::nbt::Tag;
use crate::source::read_start;

/// How many folders lie between a world's and a region file, at most: `dimensions/mod/name/region`.
const DEEPEST: usize = 4;
/// The most bytes of a file of settings, packed and unpacked.
const MAX_BYTES: usize = 16 << 20;

/// The files of a world folder that may have the seed, each with the tags that lead to it. The
/// second is for worlds from 26.1 on.
const PLACES: [(&str, &[&str]); 2] = [
    ("level.dat", &["Data", "WorldGenSettings", "seed"]),
    ("data/minecraft/world_gen_settings.dat", &["data", "seed"]),
];

/// The seed, if the file lies in a world folder whose settings can be read.
pub(super) fn of_world_around(region_file: &Path) -> Option<u64> {
    let region_file = std::path::absolute(region_file).ok()?;
    let mut folders = region_file.ancestors().skip(1).take(DEEPEST + 1);
    let world = folders.find(|folder| folder.join("level.dat").is_file())?;
    PLACES.iter().find_map(|(file, tags)| read_seed(&world.join(file), tags))
}

fn read_seed(file: &Path, tags: &[&str]) -> Option<u64> {
    if !file.is_file() {
        return None;
    }
    let mut nbt = Vec::new();
    inflate::gzip(&read_start(file, MAX_BYTES as u64).ok()?, MAX_BYTES, &mut nbt).ok()?;
    let seed = tags.iter().try_fold(Tag::root(&nbt).ok()?, |tag, name| tag.field(name))?;
    Some(seed.long()?.cast_unsigned())
}

//! Java worlds: old chunks, zips, and writing into a region.

use std::fs;

use voxrt::formats::{ImportOptions, JavaReader, RelightOptions};
use voxrt::storage::MemoryStorage;
use voxrt::{BlockPos, View, World, WorldFiles};

use crate::files::{import, region_of};

/// As [`regions`](crate::regions), with the game's blocks, whose shapes old chunks need restored.
pub fn old_chunks(data: &[u8]) {
    let mut world = World::builder().light(false).meshing(false).threads(1).build().unwrap();
    if world.import(&region_of(data), &ImportOptions::default()).is_err() {
        assert_eq!(world.sections(), []);
    }
}

/// A zip, from after its first four bytes.
pub fn zips(data: &[u8]) {
    import(|world| world.import(&[b"PK\x03\x04", data].concat(), &ImportOptions::default()));
}

/// As [`regions`](crate::regions). A block that is written into the region is there afterwards, and
/// no chunk that could be read is lost.
pub fn patches(data: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.0.0.mca");
    fs::write(&path, region_of(data)).unwrap();
    let cell = BlockPos::new(1, 2, 3);
    let Some((java, mut world)) = open(&path) else { return };
    let mut relighting = RelightOptions::default();
    relighting.threads = 1;
    let Ok(before) = java.relight(&relighting) else { return };
    if world.set_block(cell, "glowstone").is_err() {
        return;
    }
    let Ok(report) = java.write_edits(&mut world) else { return };
    relighting.write = true;
    let Ok(after) = java.relight(&relighting) else { return };
    assert!(
        after.chunks >= before.chunks && java.relight(&relighting).unwrap().chunks == after.chunks
    );
    if report.lost.is_empty() {
        let (_, world) = open(&path).unwrap();
        assert_eq!(world.blocks().name(world.get_block(cell)), "glowstone");
    }
}

/// A world on a region, with the chunk at the origin loaded.
fn open(path: &std::path::Path) -> Option<(JavaReader, World)> {
    let java = JavaReader::open(path, None).ok()?;
    let builder = World::builder().light(false).meshing(false).threads(1);
    let mut world = builder.open(MemoryStorage::new(), java.base().ok()?).unwrap();
    world.add_viewer([8.0; 3], View::new(2)).unwrap();
    world.update().ok()?;
    Some((java, world))
}

//! Section bytes, records and SQLite files.

use std::sync::LazyLock;

use twox_hash::XxHash32;
use voxrt::formats::SaveFile;
use voxrt::net::{Server, ServerOptions};
use voxrt::storage::{MemoryStorage, Record, Storage};
use voxrt::{Base, SectionPos, World};

use crate::net::Player;
use crate::{BLOCKS, builder, draw, parts, run_ticks, scene};

/// Adds the checksum, which a fuzzer would never find.
pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &XxHash32::oneshot(0, bytes).to_le_bytes()].concat()
}

/// A section's bytes without their checksum.
pub fn section_bytes(data: &[u8]) {
    let mut world = builder().build().unwrap();
    match world.load_section_bytes([0; 3], &sealed(data)) {
        Ok(()) => {
            run_ticks(&mut world);
            assert_saves(&world, SectionPos::new(0, 0, 0));
        }
        Err(_) => assert_eq!((world.sections(), world.blocks().len()), (vec![], BLOCKS.len())),
    }
}

/// A section comes back from its bytes as it was.
pub fn assert_saves(world: &World, pos: SectionPos) {
    let Some(bytes) = world.section_bytes(pos) else { return };
    let mut copy = builder().blocks(world.blocks().clone()).build().unwrap();
    copy.load_section_bytes(pos, &bytes).unwrap();
    assert!(copy.section(pos).unwrap_or_default() == world.section(pos).unwrap());
}

/// Keys and values in turn, the values without their checksums. They are loaded and served.
pub fn records(data: &[u8]) {
    let (mut storage, mut parts) = (MemoryStorage::new(), parts(data));
    while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
        storage
            .commit(
                &[Record { key: String::from_utf8_lossy(key).into(), value: sealed(value) }],
                &[],
            )
            .unwrap();
    }
    let mut world = builder().build().unwrap();
    match world.load(&mut storage) {
        Ok(()) => draw(&mut world),
        Err(_) => assert_eq!(world.sections(), []),
    }
    _ = world.save(&mut MemoryStorage::new());

    let Ok(world) = builder().open(storage, Base::saved()) else { return };
    let mut server = Server::new(ServerOptions::default()).unwrap();
    server.add_world("saved", world, None).unwrap();
    let mut player = Player::new(&mut server, "Ada");
    for _ in 0..3 {
        player.send(&mut server);
        server.tick();
        player.receive(&mut server);
    }
    server.flush().unwrap();
}

/// Changes to a good save, each an offset of two bytes and a byte. Damage is an error: a file that
/// loads has the world that was saved.
pub fn save_file(data: &[u8]) {
    static GOOD: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("good");
        scene(builder()).save(&mut SaveFile::create(&path).unwrap()).unwrap();
        std::fs::read(path).unwrap()
    });
    // Most of a page is unused, so offsets count only the bytes in or near those that are not 0.
    static USED: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let is_used = |&at: &usize| GOOD[at.saturating_sub(8)..=at].iter().any(|&byte| byte != 0);
        (0..GOOD.len()).filter(is_used).collect()
    });
    let mut bytes = GOOD.clone();
    for &[low, high, byte] in data.as_chunks().0 {
        bytes[USED[usize::from(u16::from_le_bytes([low, high])) % USED.len()]] = byte;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("changed");
    std::fs::write(&path, bytes).unwrap();
    let Ok(mut file) = SaveFile::open(path) else { return };
    let mut world = builder().build().unwrap();
    if world.load(&mut file).is_ok() {
        assert!(world.section([0; 3]) == scene(builder()).section([0; 3]));
    }
    _ = file.commit(&[Record { key: "new".into(), value: vec![1] }], &["world".into()]);
}

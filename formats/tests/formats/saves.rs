//! Saves on disk, whole and damaged.

use std::fs;
use std::path::Path;

use voxrt_core::{BlockId, BlockTable, Material};
use voxrt_formats::SaveFile;
use voxrt_runtime::World;
use voxrt_runtime::storage::{Record, Storage};

fn world() -> World {
    World::builder()
        .blocks(BlockTable::new())
        .light(false)
        .meshing(false)
        .threads(1)
        .build()
        .unwrap()
}

/// Writes two sections, each with one colour in two cells.
fn save(file: &mut SaveFile, shade: u8) {
    let mut world = world();
    let block = world.add_colour([shade, 0, 0, 255], Material::Matte).unwrap();
    CELLS.iter().for_each(|&cell| _ = world.set_block(cell, block).unwrap());
    world.save(file).unwrap();
}

const CELLS: [[i32; 3]; 4] = [[0, 0, 0], [15, 15, 15], [-1, -1, -1], [-16, -16, -16]];

/// The one colour of all four cells.
fn read(path: &Path) -> Result<String, String> {
    let mut world = world();
    let mut file = SaveFile::create(path).map_err(|error| error.to_string())?;
    world.load(&mut file).map_err(|error| error.to_string())?;
    let blocks = CELLS.map(|cell| world.get_block(cell));
    assert!(blocks == [blocks[0]; 4] && blocks[0] != BlockId::AIR, "{blocks:?}");
    Ok(world.blocks().name(blocks[0]))
}

#[test]
fn s4_a_write_that_is_cut_short_leaves_the_old_save_or_the_new() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    save(&mut SaveFile::create(at("a")).unwrap(), 1);
    let mut file = SaveFile::open(at("a")).unwrap();
    save(&mut file, 2);
    let (main, log) = (fs::read(at("a")).unwrap(), fs::read(at("a-wal")).unwrap());
    for length in (0..log.len()).step_by(61).chain(log.len() - 2..=log.len()) {
        fs::write(at("b"), &main).unwrap();
        fs::write(at("b-wal"), &log[..length]).unwrap();
        assert_eq!(read(&at("b")).unwrap(), if length < log.len() { "#010000" } else { "#020000" });
    }
}

#[test]
fn s4_a_cut_or_flipped_file_is_an_error_or_whole_and_never_regenerated() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.voxrt");
    save(&mut SaveFile::create(&path).unwrap(), 1);
    let whole = fs::read(&path).unwrap();
    let mut errors = 0;
    // Most of each page is unused, and zero.
    for at in (0..whole.len()).filter(|&at| whole[at] != 0 || at % 211 == 0) {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        for bytes in [&flipped, &whole[..at]] {
            fs::write(&path, bytes).unwrap();
            match read(&path) {
                Ok(colour) => assert_eq!(colour, "#010000"),
                Err(_) => errors += 1,
            }
        }
    }
    assert!(errors > 500, "{errors}");
}

#[test]
fn a_full_disk_is_reported_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = SaveFile::create(folder.path().join("a")).unwrap();
    file.limit_size(64 << 10).unwrap();
    let records = ["x", "y"].map(|key| Record { key: key.into(), value: vec![7; 40 << 10] });
    let error = file.write(&records).unwrap_err().to_string();
    assert!(error.ends_with("the disk is full"), "{error}");
    assert_eq!(file.read("").unwrap(), []);
    file.limit_size(1 << 20).unwrap();
    file.write(&records).unwrap();
    assert_eq!(file.read("y").unwrap(), records[1..]);
}

#[test]
fn a_save_that_is_open_foreign_or_later_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Zoë's world.voxrt");
    let refusal = || SaveFile::create(&path).unwrap_err().to_string();
    let first = SaveFile::create(&path).unwrap();
    assert!(refusal().ends_with("another program has it open"), "{}", refusal());
    drop(first);

    let mut bytes = fs::read(&path).unwrap();
    bytes[63] = 2;
    fs::write(&path, &bytes).unwrap();
    assert!(refusal().ends_with("has format 2, which only a later voxrt can read"));
    for foreign in ["", "a shopping list, which is longer than no header at all"] {
        fs::write(&path, foreign).unwrap();
        assert!(refusal().ends_with("it is not a voxrt save"), "{}", refusal());
        assert_eq!(fs::read_to_string(&path).unwrap(), foreign);
    }
}

#[test]
fn the_log_of_a_deleted_save_does_not_come_back_in_a_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mut crashed = SaveFile::create(at("a")).unwrap();
    save(&mut crashed, 1);
    fs::copy(at("a-wal"), at("b-wal")).unwrap();
    assert_eq!(SaveFile::create(at("b")).unwrap().read("").unwrap(), []);
}

#[test]
fn endless_sql_in_a_save_is_never_run() {
    const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS keys FROM n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let change = |sql: String| rusqlite::Connection::open(&path).unwrap().execute_batch(&sql);
    SaveFile::create(&path).unwrap();
    change(format!("CREATE TRIGGER t AFTER INSERT ON records BEGIN {ENDLESS}; END")).unwrap();
    save(&mut SaveFile::open(&path).unwrap(), 1);
    change(format!("DROP TABLE tally; CREATE VIEW tally AS {ENDLESS}")).unwrap();
    assert!(read(&path).unwrap_err().ends_with("is damaged"));
}

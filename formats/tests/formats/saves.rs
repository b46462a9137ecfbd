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

/// Has a save hold two sections, each with one colour in two cells.
fn save(file: &mut SaveFile, shade: u8) {
    let mut world = world();
    world.load(file).unwrap();
    let block = world.resolve_block(([shade, 0, 0, 255], Material::Matte)).unwrap();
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

/// The file and its rollback journal, as they are in the middle of a change to every record.
fn files_in_mid_commit(path: &Path) -> [Vec<u8>; 2] {
    let database = rusqlite::Connection::open(path).unwrap();
    database.execute_batch("BEGIN; UPDATE records SET value = zeroblob(9000)").unwrap();
    database.cache_flush().unwrap();
    [path.into(), path.with_file_name("a-journal")].map(|file| fs::read(file).unwrap())
}

#[test]
fn a_commit_that_is_cut_short_leaves_the_save_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    save(&mut SaveFile::create(at("a")).unwrap(), 1);
    let old = fs::read(at("a")).unwrap();
    let [new, journal] = files_in_mid_commit(&at("a"));
    assert!(new.len() > old.len());
    // The journal is written first, and then the file page by page.
    let cut_journals = (0..journal.len()).step_by(509).map(|cut| (old.clone(), &journal[..cut]));
    let cut_files = (0..=new.len())
        .step_by(4096)
        .map(|cut| ([&new[..cut], old.get(cut..).unwrap_or_default()].concat(), &journal[..]));
    for (file, journal) in cut_journals.chain(cut_files) {
        fs::write(at("b"), file).unwrap();
        fs::write(at("b-journal"), journal).unwrap();
        assert_eq!(read(&at("b")).unwrap(), "#010000");
    }
}

#[test]
fn a_plain_copy_of_an_open_save_has_every_commit_and_leaves_the_lock() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mut file = SaveFile::create(at("a")).unwrap();
    for shade in [1, 2] {
        save(&mut file, shade);
        fs::copy(at("a"), at("copy")).unwrap();
        assert_eq!(read(&at("copy")).unwrap(), format!("#0{shade}0000"));
    }
    assert!(read(&at("a")).unwrap_err().ends_with("another program has it open"));
    let other = rusqlite::Connection::open(at("a")).unwrap();
    other.busy_timeout(std::time::Duration::ZERO).unwrap();
    assert!(other.execute("DELETE FROM records", []).unwrap_err().to_string().contains("locked"));
}

#[test]
fn a_read_only_save_can_be_read_by_several_and_refuses_commits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    save(&mut SaveFile::create(&path).unwrap(), 1);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut file = SaveFile::open(&path).unwrap();
    assert_eq!(read(&path).unwrap(), "#010000");
    let refusal = file.commit(&[], &["world".into()]).unwrap_err().to_string();
    assert!(refusal.ends_with("it is read-only"), "{refusal}");
}

#[test]
fn many_commits_take_no_more_room_than_their_records() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = SaveFile::create(folder.path().join("a")).unwrap();
    (0..200).for_each(|shade| save(&mut file, shade));
    let files = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
    assert!(files.sum::<u64>() < 64 << 10);
}

#[test]
fn a_cut_or_flipped_file_is_an_error_or_whole_and_never_regenerated() {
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
    let error = file.commit(&records, &[]).unwrap_err().to_string();
    assert!(error.ends_with("the disk is full"), "{error}");
    assert_eq!(file.list("").unwrap(), [""; 0]);
    file.limit_size(1 << 20).unwrap();
    file.commit(&records, &[]).unwrap();
    assert_eq!(file.get("y").unwrap().as_ref(), Some(&records[1].value));
}

#[test]
fn keys_are_listed_by_their_start_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let keys = ["a%", "a/", "a/\u{10FFFF}", "a/é", "a0", "b"];
    let records = keys.map(|key| Record { key: key.into(), value: vec![] });
    let mut file = SaveFile::create(&path).unwrap();
    file.commit(&records, &[]).unwrap();
    file.commit(&[], &["a/".into(), "never there".into()]).unwrap();
    drop(file);
    let mut file = SaveFile::open(&path).unwrap();
    assert_eq!(file.list("a/").unwrap(), ["a/é", "a/\u{10FFFF}"]);
    assert_eq!(file.list("a%").unwrap(), ["a%"]);
    assert_eq!(["a/", "b"].map(|key| file.get(key).unwrap()), [None, Some(vec![])]);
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
    bytes[63] = 3;
    fs::write(&path, &bytes).unwrap();
    assert!(refusal().ends_with("has format 3, which only a later voxrt can read"));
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
    save(&mut SaveFile::create(at("a")).unwrap(), 1);
    let [_, journal] = files_in_mid_commit(&at("a"));
    fs::write(at("b-journal"), journal).unwrap();
    assert_eq!(SaveFile::create(at("b")).unwrap().list("").unwrap(), [""; 0]);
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

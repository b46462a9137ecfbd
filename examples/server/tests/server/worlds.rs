//! Imported worlds, seeds and names, from one start of the server to the next.

use std::fs;

use voxrt::WorldFiles;

use crate::build::{chunk, compress, encode, raw_region, section, solid, vox, vox_model};
use crate::*;

/// A region of 3 by 3 chunks of netherrack, of which one may be damaged.
fn region(damaged: Option<[i32; 2]>) -> Vec<u8> {
    let stored = |at| match damaged == Some(at) {
        true => (at, 2, vec![1, 2, 3]),
        false => (at, 2, compress(2, &encode(&solid(at, "netherrack")))),
    };
    raw_region(&Vec::from_iter((0..9).map(|at| stored([at % 3, at / 3]))))
}

#[test]
fn a_chunk_that_was_damaged_is_read_once_it_is_repaired_and_the_nether_has_no_sky() {
    let (data, java) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = java.path().join("DIM-1/region/r.0.0.mca");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, region(Some([0, 0]))).unwrap();
    let world = format!("hell={}", java.path().display());
    let (start, lost) = (|| Process::start(data.path(), &["--world", &world]), [3, 3, 3].into());

    let server = start();
    let mut ada = server.join("Ada", None);
    let built = ada.place("gold_block");
    assert_eq!(ada.link.client.world().get_block(lost), BlockId::UNKNOWN);
    assert!(log(data.path()).contains("chunk (0, 0)"));
    drop(server);

    fs::write(&file, region(None)).unwrap();
    let server = start();
    let mut ada = server.join("Ada", None);
    ada.until(|ada| ada.name_at(lost) == "netherrack");
    assert_eq!(ada.name_at(built), "gold_block");
    drop(server);

    let mut saved = World::new();
    saved.load(&mut formats::SaveFile::open(data.path().join("hell.voxrt")).unwrap()).unwrap();
    assert_eq!((saved.dimension().sky, saved.dimension().fast_lava), (false, true));
}

#[test]
fn a_save_keeps_its_seed_and_another_is_refused() {
    let data = tempfile::tempdir().unwrap();
    drop(Process::start(data.path(), &["--world", "world=seed:5"]));
    drop(Process::start(data.path(), &[]));
    let refusal = refusal(data.path(), &["--world", "world=seed:6"]);
    assert!(refusal.contains("is seed 5, but the world was given seed 6"), "{refusal}");
}

#[test]
fn a_save_keeps_its_model_and_another_source_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let world_of = |file: &str, bytes: Vec<u8>| {
        fs::write(data.path().join(file), bytes).unwrap();
        format!("art={}", data.path().join(file).display())
    };
    let cube = |colour| vox(&[vox_model([1, 1, 1], &[[0, 0, 0, colour]])]);
    for same in ["first.vox", "copy.vox"] {
        drop(Process::start(data.path(), &["--world", &world_of(same, cube(1))]));
    }
    for (file, bytes) in [("second.vox", cube(2)), ("r.0.0.mca", region(None))] {
        let said = refusal(data.path(), &["--world", &world_of(file, bytes)]);
        let parts = [file, "art.voxrt", "another source, the model first.vox"];
        assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    }
}

#[test]
fn an_earlier_import_whose_spawn_is_on_the_nethers_roof_is_entered_on_its_floor() {
    let (data, java) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let layers = [(0, "netherrack"), (1, "air"), (7, "bedrock")];
    let cavern = chunk([0, 0], Vec::from(layers.map(|(y, name)| section(y, &[name]))));
    let file = java.path().join("r.0.0.mca");
    fs::write(&file, raw_region(&[([0, 0], 2, compress(2, &encode(&cavern)))])).unwrap();
    let mut imported = World::builder().height(-64..=319).build().unwrap();
    imported.import(&file, &formats::ImportOptions::default()).unwrap();
    imported.set_spawn([8.5, 128.0, 8.5]).unwrap();
    imported.save(&mut formats::SaveFile::create(data.path().join("old.voxrt")).unwrap()).unwrap();
    let server = Process::start(data.path(), &["--world", &format!("old={}", file.display())]);
    assert_eq!(server.join("Ada", None).link.client.body().position[1], 16.0);
}

#[test]
fn a_name_stays_with_its_token_after_a_kill_until_the_owner_frees_it() {
    let data = tempfile::tempdir().unwrap();
    Process::start(data.path(), &[]).join("Ada", None);
    let server = Process::start(data.path(), &[]);
    let mut other = server.connect("ada", None, "another");
    let is_refusal = |event: &_| matches!(event, ClientEvent::Left { reason, .. } if reason.contains("is taken"));
    other.until(|other| other.events.iter().any(is_refusal));
    drop(server);

    let server = Process::start(data.path(), &["--free-name", "ADA"]);
    let mut other = server.connect("ada", None, "another");
    other.until(|other| other.link.client.prediction() == Prediction::Predicted);
}

#[test]
fn a_save_that_holds_an_earlier_import_gains_the_chunks_that_it_lacks_and_needs_no_world() {
    let (data, java) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = java.path().join("r.0.0.mca");
    fs::write(&file, region(Some([0, 0]))).unwrap();
    let mut imported = World::builder().height(-64..=319).build().unwrap();
    imported.import(&file, &formats::ImportOptions::default()).unwrap();
    imported.set_block([40, 16, 41], "gold_block").unwrap();
    imported.set_spawn([40.5, 16.0, 40.5]).unwrap();
    imported.save(&mut formats::SaveFile::create(data.path().join("old.voxrt")).unwrap()).unwrap();
    let world = format!("old={}", java.path().display());
    let block_in_the_gap = || {
        let server = Process::start(data.path(), &["--world", &world]);
        let mut ada = server.join("Ada", None);
        ada.until(|ada| ada.name_at([40, 16, 41].into()) == "gold_block");
        ada.until(|ada| ada.name_at([19, 3, 3].into()) == "netherrack");
        drop(server);
        let mut saved = World::new();
        saved.load(&mut formats::SaveFile::open(data.path().join("old.voxrt")).unwrap()).unwrap();
        saved.blocks().name(saved.get_block([3, 3, 3]))
    };

    assert_eq!(block_in_the_gap(), "air");
    assert!(log(data.path()).contains("chunk (0, 0)"));
    fs::write(&file, region(None)).unwrap();
    assert_eq!(block_in_the_gap(), "netherrack");
    fs::remove_file(&file).unwrap();
    assert_eq!(block_in_the_gap(), "netherrack");
}

#[test]
fn a_served_save_is_backed_up_and_its_edits_go_into_its_java_world() {
    let (data, java) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(java.path().join("r.0.0.mca"), region(None)).unwrap();
    let server =
        Process::start(data.path(), &["--world", &format!("town={}", java.path().display())]);
    let mut ada = server.join("Ada", None);
    let built = ada.place("gold_block");

    let (backup, options) = (data.path().join("backup.voxrt"), formats::ConvertOptions::default());
    formats::convert(data.path().join("town.voxrt"), &backup, &options).unwrap();
    assert_eq!(formats::convert(&backup, java.path(), &options).unwrap().blocks, 1);
    let mut written = World::new();
    written.import(java.path(), &formats::ImportOptions::default()).unwrap();
    assert_eq!(written.blocks().name(written.get_block(built)), "gold_block");
    let second = ada.place("gold_block");
    ada.until(|ada| ada.name_at(second) == "gold_block");
}

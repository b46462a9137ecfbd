//! Files that are foreign, or damaged at random.

use fastnbt::nbt;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use voxrt_core::BlockTable;
use voxrt_formats::{ImportOptions, JavaWorld, Structure};

use crate::build::*;

#[test]
fn a_foreign_file_is_named_for_what_it_is() {
    let gzipped = |value| compress(1, &encode(&value));
    let table = &mut BlockTable::new();
    for (bytes, words) in [
        (Vec::new(), "it is empty"),
        (b"PK\x03\x04....".into(), "this is a Java world"),
        (b"\x89PNG\r\n".repeat(2000), "it starts with \"\\x89PNG"),
        (compress(1, b"plain text"), "it starts with \"plain text\""),
        (gzipped(nbt!({ "Data": {} })), "level.dat"),
        (region_of("stone"), "this is a Java world"),
    ] {
        assert_fails(Structure::open(&bytes, table), words);
    }
    let options = &ImportOptions::default();
    let region = region_of("stone");
    assert_fails(JavaWorld::open(&vox(&[]), table, options), "not a .mca region");
    assert_fails(JavaWorld::open(&region[..100], table, options), "cut short");
    assert_fails(JavaWorld::open(&region[..8220], table, options), "cut short");
    assert_eq!(table.len(), 1);
}

fn damaged(mut bytes: Vec<u8>, edits: &[(Index, u8)]) -> Vec<u8> {
    edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changed_bytes_import_or_fail_and_leave_the_table_alone(
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let model = vox(&[
            vox_model([2, 2, 2], &[[0, 0, 0, 1], [1, 1, 1, 2]]),
            vox_chunk("nGRP", &words(&[0, 0, 1, 1])),
            vox_chunk("nSHP", &words(&[1, 0, 1, 0, 0])),
        ]);
        let mut plain = Vec::new();
        let gzipped = schematic(3, [2, 1, 1], &["a[b=c]".into()], &[0, 0]);
        std::io::copy(&mut flate2::read::GzDecoder::new(&gzipped[..]), &mut plain).unwrap();
        for bytes in [model, plain] {
            let mut table = BlockTable::new();
            let result = Structure::open(&damaged(bytes, &edits), &mut table);
            prop_assert!(result.is_ok() || table.len() == 1);
        }
        let chunk = damaged(encode(&solid([0, 0], "a[b=c]")), &edits);
        let mut table = BlockTable::new();
        let file = raw_region(&[([0, 0], 3, chunk)]);
        let result = JavaWorld::open(&file, &mut table, &ImportOptions::default());
        prop_assert!(result.is_ok() || table.len() == 1);
    }
}

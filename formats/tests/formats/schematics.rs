//! Sponge schematics.

use voxrt_core::BlockTable;
use voxrt_formats::{ImportError, Structure};

use crate::build::*;

#[test]
fn varints_and_both_versions_give_the_same_blocks() {
    let mut table = BlockTable::builtin();
    let names: Vec<String> =
        table.block_names().take(300).map(|b| format!("minecraft:{b}")).collect();
    // The second size crosses sections on every axis.
    for size in [[7, 8, 9], [17, 33, 18]] {
        let [width, height, length] = size.map(i32::from);
        let varint = |cell: i32| match cell % 300 {
            index @ 0..128 => vec![index as u8],
            index => vec![index as u8 | 0x80, (index >> 7) as u8],
        };
        assert_eq!(varint(128), [0x80, 0x01]);
        let data: Vec<u8> = (0..width * height * length).flat_map(varint).collect();
        let [second, third] = [2, 3].map(|version| {
            Structure::open(&schematic(version, size, &names, &data), &mut table).unwrap()
        });
        assert_eq!(second, third);
        assert_eq!(second.bounds.size(), size.map(|side| side as u64));
        for cell in second.bounds.cells() {
            let index = cell.x + cell.z * width + cell.y * width * length;
            assert_eq!(second.get(cell), table.id(&names[index as usize % 300]).unwrap());
        }
    }
}

fn read(version: i32, size: [i16; 3], data: &[u8]) -> Result<Structure, ImportError> {
    let mut table = BlockTable::new();
    let result = Structure::open(&schematic(version, size, &["mod:ore".into()], data), &mut table);
    assert_eq!(table.len(), 1 + usize::from(result.is_ok()));
    result
}

#[test]
fn a_schematic_reports_unknown_blocks_and_names_its_damage() {
    assert_eq!(read(3, [1, 1, 1], &[0]).unwrap().unknown_blocks, ["mod:ore"]);
    assert_fails(read(3, [-1, -1, -1], &[0]), "65535 x 65535 x 65535, but has 1 cells");
    assert_fails(read(2, [1, 0, 1], &[]), "from 1 to 65535");
    assert_fails(read(2, [2, 1, 1], &[0, 5]), "lacks the index 5");
    assert_fails(read(4, [1, 1, 1], &[0]), "a schematic of version 4");
}

#[test]
fn a_name_is_read_as_java_writes_it() {
    // Java writes a character beyond the first 65,536 as two halves of three bytes each.
    let name = "mod:ore_\u{1f48e}";
    let in_utf_8 = |bytes: &[u8]| bytes.windows(name.len()).any(|part| part == name.as_bytes());
    assert!(!in_utf_8(&encode(&solid([0, 0], name))));

    let mut table = BlockTable::new();
    let from_schematic =
        Structure::open(&schematic(3, [1, 1, 1], &[name.into()], &[0]), &mut table);
    assert_eq!(from_schematic.unwrap().unknown_blocks, [name]);
    let (from_region, _) = import(&region_of(name)).unwrap();
    assert_eq!(from_region.unknown_blocks, [name]);
}

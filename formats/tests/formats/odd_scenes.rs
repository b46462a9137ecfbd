//! `.vox` files of old versions, and of exporters that bend the format.

use voxrt_core::BlockTable;
use voxrt_formats::{ImportError, Structure};

use crate::build::*;

fn model() -> Vec<u8> {
    vox_model([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2]])
}

fn red_palette() -> Vec<u8> {
    vox_chunk("RGBA", &[255, 0, 0, 255].repeat(256))
}

fn names(file: &[u8]) -> Result<Vec<String>, ImportError> {
    let mut table = BlockTable::new();
    let scene = Structure::open(file, &mut table)?;
    Ok(scene.blocks().map(|(_, block)| table.name(block)).collect())
}

#[test]
fn old_materials_give_lamps_and_glass() {
    let matt = |colour, kind, weight: f32| {
        vox_chunk("MATT", &words(&[colour, kind, weight.to_bits() as i32, 0]))
    };
    let file = vox(&[model(), red_palette(), matt(1, 3, 1.0), matt(2, 2, 0.5), matt(999, 3, 1.0)]);
    assert_eq!(names(&file).unwrap(), ["#ff0000[emission=15]", "#ff000080[material=glass]"]);
}

#[test]
fn names_need_not_be_utf_8() {
    let name = [&words(&[1, 5])[..], b"_name", &words(&[3]), b"B\xe4r"].concat();
    let chunk = |id, parts: &[&[u8]]| vox_chunk(id, &parts.concat());
    let file = vox(&[
        model(),
        chunk("nTRN", &[&words(&[0]), &name, &words(&[1, -1, 0, 1]), &name]),
        chunk("nSHP", &[&words(&[1]), &name, &words(&[1, 0]), &name]),
        chunk("LAYR", &[&words(&[0]), &name, &words(&[-1])]),
        red_palette(),
    ]);
    assert_eq!(names(&file).unwrap(), ["#ff0000"; 2]);
}

#[test]
fn the_size_of_main_may_be_wrong_but_a_file_may_not_be_cut() {
    let whole = vox(&[model(), red_palette()]);
    let right = whole.len() as i32 - 20;
    for sizes in [[0, 0], [0, 30], [0, 48], [0, right + 12], [0, i32::MAX], [right, 0]] {
        let mut file = whole.clone();
        file[12..20].copy_from_slice(&words(&sizes));
        assert_eq!(names(&file).unwrap(), ["#ff0000"; 2], "{sizes:?}");
        assert_fails(names(&file[..file.len() - 1]), "cut short");
    }
    assert_fails(names(&whole[..20 + model().len()]), "cut short");
    assert_eq!(names(&[&whole[..], b"left over"].concat()).unwrap().len(), 2);
}

#[test]
fn teardowns_files_are_named() {
    let file = vox(&[vox_chunk("SIZE", &words(&[1, 1, 1])), vox_chunk("TDCZ", &[0; 20])]);
    assert_fails(names(&file), "Teardown");
}

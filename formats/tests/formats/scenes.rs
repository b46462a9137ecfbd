//! MagicaVoxel scenes.

use voxrt_core::{BlockTable, Layer};
use voxrt_formats::{ImportError, Structure};

use crate::build::*;

fn transform(id: i32, child: i32, own: &[(&str, &str)], frame: &[(&str, &str)]) -> Vec<u8> {
    let content = [words(&[id]), vox_dict(own), words(&[child, -1, 0, 1]), vox_dict(frame)];
    vox_chunk("nTRN", &content.concat())
}

fn group(id: i32, children: &[i32]) -> Vec<u8> {
    vox_chunk("nGRP", &[words(&[id, 0, children.len() as i32]), words(children)].concat())
}

fn shape(id: i32) -> Vec<u8> {
    vox_chunk("nSHP", &words(&[id, 0, 1, 0, 0]))
}

/// A palette whose entry `i` has the red `i`.
fn reds() -> Vec<u8> {
    vox_chunk("RGBA", &(0..=255).flat_map(|red| [red, 0, 0, 255]).collect::<Vec<_>>())
}

fn read(chunks: &[Vec<u8>]) -> Result<(Structure, BlockTable), ImportError> {
    let mut table = BlockTable::new();
    Ok((Structure::open(&vox(chunks), &mut table)?, table))
}

#[test]
fn a_model_placed_twice_is_whole_upright_and_unmirrored() {
    let voxels: Vec<[u8; 4]> = (0..24).map(|i| [i % 2, i / 2 % 3, i / 6, i + 1]).collect();
    let (scene, table) = read(&[
        vox_chunk("NEW?", b"unknown"),
        vox_model([2, 3, 4], &voxels),
        transform(0, 1, &[], &[]),
        group(1, &[2, 3]),
        transform(2, 4, &[], &[]),
        // A quarter turn about z, which takes +x to +y.
        transform(3, 4, &[], &[("_t", "20 0 0"), ("_r", "17")]),
        shape(4),
        reds(),
    ])
    .unwrap();
    assert_eq!((scene.blocks().count(), scene.bounds.size()[1]), (48, 4));
    // Where each copy's x and y point, given that the file's +y is our -z.
    for (is_turned, x_axis, y_axis) in [(false, [1, 0], [0, -1]), (true, [0, -1], [-1, 0])] {
        let find = |colour: u8| {
            let id = table.id(&format!("#{:02x}0000", colour - 1)).unwrap();
            scene
                .blocks()
                .find(|&(cell, block)| block == id && (cell.x > 10) == is_turned)
                .unwrap()
                .0
        };
        for &[x, y, z, colour] in &voxels {
            let along = |i: usize| i32::from(x) * x_axis[i] + i32::from(y) * y_axis[i];
            assert_eq!(find(colour), find(1).offset([along(0), z.into(), along(1)]));
        }
    }
}

#[test]
fn a_file_without_colours_has_the_default_palette() {
    let model = vox_model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 255]]);
    let (scene, table) = read(&[model]).unwrap();
    let names: Vec<String> = scene.blocks().map(|(_, id)| table.name(id)).collect();
    assert_eq!(names, ["#ffffff", "#ffffcc", "#111111"]);
}

#[test]
fn glass_and_emissive_materials_become_such_blocks() {
    let material = |id, pairs| vox_chunk("MATL", &[words(&[id]), vox_dict(pairs)].concat());
    let (scene, table) = read(&[
        vox_model([3, 1, 1], &[[0, 0, 0, 200], [1, 0, 0, 201], [2, 0, 0, 202]]),
        reds(),
        material(200, &[("_type", "_glass"), ("_trans", "0.5")]),
        material(201, &[("_type", "_emit"), ("_emit", "1")]),
        material(202, &[("_type", "_metal")]),
    ])
    .unwrap();
    let names: Vec<String> = scene.blocks().map(|(_, id)| table.name(id)).collect();
    assert_eq!(names, ["#c7000080[material=glass]", "#c80000[emission=15]", "#c90000"]);
    assert_eq!(table.traits(scene.get([0, 0, 0])).layer, Layer::Translucent);
}

#[test]
fn hidden_nodes_are_left_out_and_a_bad_graph_is_an_error() {
    let graph = |nodes: &[Vec<u8>]| read(&[vox_model([1, 1, 1], &[[0, 0, 0, 1]]), nodes.concat()]);
    let (hidden, _) = graph(&[transform(0, 1, &[("_hidden", "1")], &[]), shape(1)]).unwrap();
    assert_eq!(hidden.blocks().count(), 0);
    assert_fails(graph(&[transform(0, 1, &[], &[]), group(1, &[0])]), "has a cycle");
    assert_fails(graph(&[transform(0, 7, &[], &[])]), "lacks its node 7");
    assert_fails(graph(&[transform(0, 1, &[], &[("_r", "3")]), shape(1)]), "not a rotation");
    let far = transform(0, 1, &[], &[("_t", "2147483647 0 0")]);
    assert_fails(graph(&[far, shape(1)]), "too large");
    let doubling: Vec<_> = (0..40).map(|id| group(id, &[id + 1; 2])).chain([shape(40)]).collect();
    assert_fails(graph(&doubling), "too large");
}

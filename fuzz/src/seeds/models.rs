//! Seeds for the targets of schematics and clips.

use fastnbt::nbt;
use voxrt::formats::ModelFormat;
use voxrt::{CellData, WorldFiles};

use super::build::*;
use super::build_schematics::*;
use crate::{CUT, builder, scene};

/// The NBT of the scene, with a block entity and with biomes that change with height.
fn exported(format: ModelFormat) -> Vec<u8> {
    let mut world = scene(builder());
    let entity = encode(&nbt!({ "id": "mod:lamp", "DataVersion": 3700, "Items": [{ "Slot": 1 }] }));
    world.set_data([6, 4, 10], CellData::new(entity)).unwrap();
    let area = voxrt::BlockBox::new([6, 3, 9], [10, 8, 10]);
    let file = world.export(format, Some(area)).unwrap().bytes;
    let mut plain = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&file[..]), &mut plain).unwrap();
    plain
}

pub fn sponge_files() -> Vec<Vec<u8>> {
    let entity = with(nbt!({ "Id": "minecraft:bed", "color": 3 }), "Pos", int_array([1, 0, 0]));
    let old = sponge([2, 1, 2], &["minecraft:wool[color=red]", "minecraft:bed"]);
    vec![exported(ModelFormat::Schem), encode(&with(old, "TileEntities", nbt!([entity])))]
}

pub fn litematics() -> Vec<Vec<u8>> {
    let palette = ["air", "stone[variant=granite]", "fence", "mod:ore[a=b]", "skull[facing=up]"];
    let cells = Vec::from_iter((0..24).map(|cell| cell % palette.len()));
    let one = litematic_region([3, 0, -1], [-4, 2, 3], &palette, &cells);
    let wrapped = nbt!({ "x": 0, "y": 0, "z": 1, "TileNBT": { "id": "Skull", "Rot": 2i8 } });
    let other = with(
        litematic_region([0; 3], [2, -4, 3], &palette, &cells),
        "TileEntities",
        nbt!([wrapped]),
    );
    vec![exported(ModelFormat::Litematic), litematic(1, 1343, &[one, other])]
}

pub fn structures() -> Vec<Vec<u8>> {
    let mut wreck = structure_nbt([2, 20, 1], &["lamp", "mod:ore[a=b]"], &[([1, 19, 0], 1)]);
    let palette = fields(&mut wreck).remove("palette").unwrap();
    let wreck = with(wreck, "palettes", nbt!([palette.clone(), palette]));
    vec![exported(ModelFormat::StructureNbt), encode(&wreck), gzipped(&wreck)]
}

pub fn mcedit_files() -> Vec<Vec<u8>> {
    let row = mcedit_row(&[(85, 0), (53, 2), (140, 0), (1, 5)]);
    let pot = with(entity_at([2, 0, 0], "FlowerPot"), "Item", nbt!("minecraft:cactus"));
    let row = with(row, "TileEntities", nbt!([pot]));
    let mapped = with(row.clone(), "SchematicaMapping", nbt!({ "mod:ore": 513i16 }));
    let files = [
        with(row, "AddBlocks", byte_array(&[0, 2])),
        with(mapped, "Add", byte_array(&[0, 0, 0, 2])),
    ];
    files.iter().map(encode).collect()
}

pub fn clips() -> Vec<Vec<u8>> {
    let world = scene(builder());
    let unsealed = |bytes: Vec<u8>| bytes[..bytes.len() - 4].to_vec();
    let whole = world.clip_to_bytes(&world.copy([5, 3, 9], [17, 4, 10]).unwrap()).unwrap();
    let section = unsealed(world.section_bytes([0; 3]).unwrap());
    vec![unsealed(whole), [&[1, 2, 3, 12, 20, 11], CUT, &[0; 3], &section].concat()]
}

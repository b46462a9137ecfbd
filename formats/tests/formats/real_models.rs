//! Takes each model that an editor saved through every format that we write.

use std::path::{Path, PathBuf};

use fastnbt::Value;
use voxrt_core::{BlockId, BlockPos};
use voxrt_formats::{ImportOptions, ModelFormat, WorldFiles};
use voxrt_runtime::World;

use crate::build::fields;
use crate::exports::GAME_FORMATS;

fn real_models() -> Vec<PathBuf> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let kinds = ["litematic", "schem", "schematic", "vox"].map(|kind| format!("files/real/{kind}"));
    let folders = kinds.into_iter().chain(["parity/models".into()]);
    let entries = folders.flat_map(|folder| shared.join(folder).read_dir().into_iter().flatten());
    let is_model = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_str().unwrap();
        extension == "schematic" || ModelFormat::of_extension(extension).is_some()
    };
    entries.map(|entry| entry.unwrap().path()).filter(is_model).collect()
}

/// Each cell that is not air, with its block's name.
fn blocks(world: &World) -> Vec<(BlockPos, String)> {
    let cells = world.sections().into_iter().flat_map(|pos| pos.blocks().cells());
    let filled = cells.filter(|&cell| world.get_block(cell) != BlockId::AIR);
    filled.map(|cell| (cell, world.blocks().name(world.get_block(cell)))).collect()
}

/// Each block entity. An id may be added, and the version of an old one is raised.
fn own_tags(world: &World) -> Vec<(BlockPos, Value)> {
    let cells = world.sections().into_iter().flat_map(|pos| world.cells_with_data(pos));
    let tags_of = |cell| {
        let mut tags: Value = fastnbt::from_bytes(world.get_data(cell).unwrap().bytes()).unwrap();
        fields(&mut tags).retain(|name, _| name != "id" && name != "DataVersion");
        (cell, tags)
    };
    cells.map(tags_of).collect()
}

#[test_with::path(../shared/files/real)]
#[test]
fn every_real_model_comes_back_from_every_format() {
    let models = real_models();
    assert!(models.len() >= 13);
    for path in models {
        let mut world = World::new();
        let area = world.import(&path, &ImportOptions::at([-7, 3, 21])).unwrap().bounds.unwrap();
        // None of them has biomes of its own.
        world.fill_biome(area.min(), area.min().offset([9; 3]), "swamp").unwrap();
        let (expected, entities) = (blocks(&world), own_tags(&world));
        let is_vox = path.extension().unwrap() == "vox";

        for format in GAME_FORMATS.into_iter().chain([ModelFormat::Vox]) {
            let what = format!("{} as {format:?}", path.display());
            let exported = world.export(format, Some(area)).unwrap();
            assert_eq!(exported.blocks, expected.len() as u64, "{what}");
            // A `.vox` file has no air around its blocks.
            let least =
                |at: usize| expected.iter().map(|(cell, _)| cell.to_array()[at]).min().unwrap();
            let corner =
                if format == ModelFormat::Vox { [0, 1, 2].map(least).into() } else { area.min() };
            let mut back = World::new();
            let report = back.import(&exported.bytes, &ImportOptions::at(corner)).unwrap();

            let found = blocks(&back);
            assert!(found.iter().map(|it| it.0).eq(expected.iter().map(|it| it.0)), "{what}");
            assert_eq!(found == expected, is_vox == (format == ModelFormat::Vox), "{what}");
            if format != ModelFormat::Vox {
                assert!(report.bounds == Some(area) && own_tags(&back) == entities, "{what}");
            }
            let has_biomes =
                area.cells().step_by(7).all(|cell| back.get_biome(cell) == world.get_biome(cell));
            let has_lost_biomes = exported.lost.iter().any(|sentence| sentence.contains("biome"));
            assert_eq!([has_biomes, !has_lost_biomes], [format == ModelFormat::Schem; 2], "{what}");
        }
    }
}

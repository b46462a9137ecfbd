//! Our side of `mesh-wasm`: a scene of cubes in WASM memory, built as the npm package is.

use std::cell::RefCell;

use voxrt_core::internal::{MapSettingsExt, ResolvingExt};
use voxrt_core::{Absent, BlockId, BlockTable, Material, Section, SectionMap, SectionPos};
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh};

struct Scene {
    map: SectionMap,
    light: Option<LightEngine>,
    cells: Vec<BlockId>,
    mesher: Mesher,
    mesh: PackedMesh,
}

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::new(Scene {
        map: SectionMap::new(BlockTable::new()).with_absent(Absent::Unknown),
        light: None,
        cells: Vec::new(),
        mesher: Mesher::new(),
        mesh: PackedMesh::default(),
    });
}

/// Adds a cube with the next id.
#[unsafe(no_mangle)]
pub extern "C" fn add_block(emission: u8) {
    SCENE.with_borrow_mut(|Scene { map, .. }| {
        let colour = (map.table().len() as u32 * 256 + 255).to_be_bytes();
        map.table_mut().add_colour(colour, Material::Emissive(emission)).expect("a level");
    });
}

/// Adds a cell to the next section.
#[unsafe(no_mangle)]
pub extern "C" fn push_cell(block: u32) {
    SCENE.with_borrow_mut(|scene| scene.cells.push(BlockId(block)));
}

/// Loads the cells that were pushed.
#[unsafe(no_mangle)]
pub extern "C" fn load(x: i32, y: i32, z: i32) {
    SCENE.with_borrow_mut(|Scene { map, cells, .. }| {
        let section = Section::from_ids(cells.as_array().expect("4,096 cells"));
        map.insert(SectionPos::new(x, y, z), section).expect("a section in range");
        cells.clear();
    });
}

/// Meshes a section, and returns its quads. The first call lights the scene.
#[unsafe(no_mangle)]
pub extern "C" fn mesh(x: i32, y: i32, z: i32) -> usize {
    SCENE.with_borrow_mut(|Scene { map, light, mesher, mesh, .. }| {
        let light = light.get_or_insert_with(|| {
            let mut light = LightEngine::new(map, LightOptions::default());
            light.update(map);
            light
        });
        mesher.mesh(
            map,
            Some(light.light_map()),
            SectionPos::new(x, y, z),
            MeshOptions::default(),
            mesh,
        );
        mesh.quads().len()
    })
}

/// The sides of cells that the last mesh covers.
#[unsafe(no_mangle)]
pub extern "C" fn faces() -> u32 {
    SCENE.with_borrow(|scene| scene.mesh.quads().iter().map(|q| q.size()[0] * q.size()[1]).sum())
}

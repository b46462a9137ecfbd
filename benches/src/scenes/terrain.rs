//! voxrt's own terrain around its spawn: hills, trees, water, caves and ores.

use voxrt::terrain::Terrain;
use voxrt::{BlockPos, ColumnPos};

use super::scene::{BUILTIN, Scene};

/// 10×10 columns.
pub fn terrain() -> Scene {
    generated(10)
}

/// A square of columns with this side, from y = −64 to 319.
pub fn generated(side: i32) -> Scene {
    let terrain = Terrain::new(1, &BUILTIN).expect("the built-in blocks");
    let corner = BlockPos::containing(terrain.spawn()).section().offset([-side / 2; 3]);
    let columns = (0..side * side)
        .map(|index| ColumnPos::new(corner.x + index % side, corner.z + index / side));
    let sections = columns.flat_map(|pos| {
        let column = terrain.column(pos);
        (-4..20).map(move |y| (pos.section(y), column.section(y)))
    });
    Scene { name: "terrain".into(), blocks: BUILTIN.clone(), sections: sections.collect() }
}

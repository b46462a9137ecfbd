//! voxel-light, over a flat array. It returns updates, and applying them is not timed.

use ::voxel_light::{LightEngine, LightUpdate, VoxelAccess, VoxelInfo};
use voxrt::{BlockBox, BlockPos};
use voxrt_benches::rivals::{LightCell, Lighter};

#[derive(Default)]
pub struct VoxelLight {
    engine: LightEngine,
    cells: Cells,
    updates: Vec<LightUpdate>,
}

#[derive(Default)]
struct Cells {
    min: [i32; 3],
    size: [usize; 3],
    cells: Vec<LightCell>,
}

impl Cells {
    fn index(&self, cell: [i32; 3]) -> Option<usize> {
        let [x, y, z] = [0, 1, 2].map(|axis| (cell[axis] - self.min[axis]) as usize);
        let [width, height, depth] = self.size;
        (x < width && y < height && z < depth).then(|| x + width * (z + depth * y))
    }

    fn at(&mut self, cell: [i32; 3]) -> &mut LightCell {
        let index = self.index(cell).expect("a cell of the scene");
        &mut self.cells[index]
    }
}

impl VoxelAccess for Cells {
    fn get_voxel(&self, x: i32, y: i32, z: i32) -> Option<VoxelInfo> {
        let cell = self.cells[self.index([x, y, z])?];
        Some(VoxelInfo {
            transparent: cell.is_clear,
            block_light: cell.light,
            emission: cell.emission,
        })
    }
}

impl Lighter for VoxelLight {
    fn name(&self) -> &'static str {
        "voxel-light 0.1.0"
    }

    fn load(&mut self, area: BlockBox, cells: Vec<LightCell>) {
        self.cells = Cells {
            min: area.min().to_array(),
            size: area.size().map(|cells| cells as usize),
            cells,
        };
    }

    fn change(&mut self, cell: BlockPos, level: u8) {
        self.cells.at(cell.to_array()).emission = level;
        self.updates = match level {
            0 => self.engine.remove_light(&self.cells, cell.to_array()),
            _ => self.engine.place_light(&self.cells, cell.to_array(), level),
        };
    }

    fn apply(&mut self) {
        for LightUpdate { x, y, z, level } in std::mem::take(&mut self.updates) {
            self.cells.at([x, y, z]).light = level;
        }
    }

    fn light(&self, cell: BlockPos) -> u8 {
        self.cells.index(cell.to_array()).map_or(0, |index| self.cells.cells[index].light)
    }
}

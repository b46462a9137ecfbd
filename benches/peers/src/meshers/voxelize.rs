//! Voxelize's greedy mesher, which gives triangles with ambient occlusion and light.

use voxelize_mesher::*;
use voxrt::Face;
use voxrt_benches::rivals::{Mesher, Output, Padded};

pub struct Voxelize {
    cells: Cells,
    registry: Registry,
    mesh: Vec<GeometryProtocol>,
}

struct Cells(Padded);

impl Voxelize {
    pub fn new() -> Self {
        let cells = Cells(Padded { side: 0, blocks: Vec::new(), light: Vec::new() });
        Self { cells, registry: Registry::new(Vec::new()), mesh: Vec::new() }
    }
}

impl Mesher for Voxelize {
    fn name(&self) -> &'static str {
        "voxelize-mesher 3.0.0"
    }

    fn load(&mut self, cells: &Padded) {
        let Padded { side, blocks, light } = cells;
        self.cells.0 = Padded { side: *side, blocks: blocks.clone(), light: light.clone() };
        let highest = blocks.iter().copied().max().unwrap_or(0);
        if self.registry.blocks_by_id.len() <= highest.into() {
            self.registry = Registry::new((0..=highest.into()).map(|id| (id, block(id))).collect());
            self.registry.build_cache();
        }
    }

    fn mesh(&mut self) {
        self.mesh = mesh_space_greedy(&[1; 3], &[17; 3], &self.cells, &self.registry);
    }

    fn output(&self) -> Output {
        let quads = self.mesh.iter().flat_map(|part| part.positions.as_chunks::<12>().0);
        let output = |corners: &[f32; 12]| {
            let spans = (0..3).map(|axis| {
                let along = corners[axis..].iter().step_by(3).copied();
                (along.clone().fold(f32::MIN, f32::max) - along.fold(f32::MAX, f32::min)).round()
            });
            Output { quads: 1, faces: spans.map(|span| span.max(1.0)).product::<f32>() as usize }
        };
        quads.map(output).sum()
    }
}

fn block(id: u32) -> Block {
    let face = |(face, name): (Face, &str)| {
        let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|uv| {
            let mut pos = [f32::from(u8::from(face.is_positive())); 3];
            face.edges().into_iter().zip(uv).for_each(|(axis, at)| pos[axis as usize] = at);
            CornerData { pos, uv }
        });
        BlockFace::new(name.into(), false, false, face.normal(), corners)
    };
    let faces = Face::ALL.into_iter().zip(["ny", "py", "nz", "pz", "nx", "px"]).map(face);
    let (name, is_air) = (format!("cube{id}"), id == 0);
    Block {
        id,
        name_lower: name.clone(),
        name,
        rotatable: false,
        y_rotatable: false,
        is_empty: is_air,
        is_fluid: false,
        is_waterloggable: false,
        is_waterlogging_fluid: false,
        is_opaque: !is_air,
        is_see_through: false,
        is_transparent: [is_air; 6],
        transparent_standalone: false,
        occludes_fluid: false,
        is_plant: false,
        stack_group: 0,
        faces: faces.filter(|_| !is_air).collect(),
        aabbs: (!is_air).then(|| AABB::new().build()).into_iter().collect(),
        dynamic_patterns: None,
    }
}

impl Cells {
    fn index(&self, x: i32, y: i32, z: i32) -> Option<usize> {
        self.contains(x, y, z).then(|| self.0.index([x, y, z].map(|at| at as usize)))
    }
}

impl VoxelAccess for Cells {
    fn get_voxel(&self, x: i32, y: i32, z: i32) -> u32 {
        self.index(x, y, z).map_or(0, |at| self.0.blocks[at].into())
    }

    fn get_raw_voxel(&self, x: i32, y: i32, z: i32) -> u32 {
        self.get_voxel(x, y, z)
    }

    fn get_voxel_rotation(&self, _: i32, _: i32, _: i32) -> BlockRotation {
        BlockRotation::default()
    }

    fn get_voxel_stage(&self, _: i32, _: i32, _: i32) -> u32 {
        0
    }

    fn get_voxel_waterlogged(&self, _: i32, _: i32, _: i32) -> bool {
        false
    }

    fn get_voxel_fluid_level(&self, _: i32, _: i32, _: i32) -> u32 {
        0
    }

    fn get_sunlight(&self, x: i32, y: i32, z: i32) -> u32 {
        self.get_all_lights(x, y, z).0
    }

    fn get_torch_light(&self, x: i32, y: i32, z: i32, colour: LightColor) -> u32 {
        if matches!(colour, LightColor::Red) { self.get_all_lights(x, y, z).1 } else { 0 }
    }

    fn get_all_lights(&self, x: i32, y: i32, z: i32) -> (u32, u32, u32, u32) {
        let [sky, block] = self.index(x, y, z).map_or([0; 2], |at| self.0.light[at]);
        (sky.into(), block.into(), 0, 0)
    }

    fn get_max_height(&self, _: i32, _: i32) -> u32 {
        17
    }

    fn contains(&self, x: i32, y: i32, z: i32) -> bool {
        [x, y, z].iter().all(|at| (0..18).contains(at))
    }
}

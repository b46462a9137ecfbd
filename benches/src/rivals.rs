//! What a library must do to be raced. Only the methods that say so are timed.

use voxrt::{BlockBox, BlockId, BlockPos, SectionPos};

use crate::scenes::LitScene;

/// A cube of cells with one more on every side. x changes fastest, then z, then y.
pub struct Padded {
    /// The cells along each edge, with the padding.
    pub side: usize,
    /// 0 is air, and any other number an opaque cube.
    pub blocks: Vec<u16>,
    /// Sky light and block light.
    pub light: Vec<[u8; 2]>,
}

impl Padded {
    /// The cells of a cube in a scene of cubes. What is unknown becomes the cube 1.
    pub fn of(scene: &LitScene, cube: BlockBox) -> Self {
        let area = cube.grown(1);
        let mut reader = scene.map.reader();
        let number = |block: BlockId| if block == BlockId::UNKNOWN { 1 } else { block.0 as u16 };
        Self {
            side: area.size()[0] as usize,
            blocks: area.cells().map(|cell| number(reader.block(cell))).collect(),
            light: scene.read_light(area).iter().map(|light| [light.sky, light.block]).collect(),
        }
    }

    /// The index of a cell, counted from the padding's least corner.
    pub fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + self.side * (z + self.side * y)
    }
}

/// What a mesher made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// Its quads.
    pub quads: usize,
    /// The sides of cells that they cover.
    pub faces: usize,
}

impl std::iter::Sum for Output {
    fn sum<Outputs: Iterator<Item = Self>>(outputs: Outputs) -> Self {
        let add = |sum: Self, next: Self| Self {
            quads: sum.quads + next.quads,
            faces: sum.faces + next.faces,
        };
        outputs.fold(Self::default(), add)
    }
}

/// A mesher of opaque cubes.
pub trait Mesher {
    /// Its name and version.
    fn name(&self) -> &'static str;
    /// The cells along each edge of what it meshes, without the padding.
    fn side(&self) -> usize {
        16
    }
    /// Turns cells into whatever it likes best to start from.
    fn load(&mut self, cells: &Padded);
    /// Meshes them. This is timed, again and again.
    fn mesh(&mut self);
    /// What the last mesh has.
    fn output(&self) -> Output;
}

/// What voxrt does in a race of meshers. The rival always meshes the scene as cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshWork {
    /// Merged faces of cubes, as packed quads.
    Geometry,
    /// The same on the checkerboard, whatever the scene.
    Checkerboard,
    /// Cubes with ambient occlusion and smooth light.
    Lit,
    /// The same, as indexed triangles.
    Triangles,
    /// The same as a host asks for them: in three.js's convention, with an overlap of its own.
    HostTriangles,
    /// The real blocks, with water, plants and shapes, ambient occlusion and smooth light.
    True,
}

/// A race of meshers.
pub struct MeshRace {
    /// What it is called in results.
    pub name: &'static str,
    /// What voxrt does in it.
    pub work: MeshWork,
    /// The other side.
    pub rival: Box<dyn Mesher>,
}

impl MeshRace {
    /// The race of these parts.
    pub fn new(name: &'static str, work: MeshWork, rival: impl Mesher + 'static) -> Self {
        Self { name, work, rival: Box::new(rival) }
    }
}

/// A cell as a [`Lighter`] sees it.
#[derive(Clone, Copy)]
pub struct LightCell {
    /// Whether light passes through it.
    pub is_clear: bool,
    /// The light that it gives.
    pub emission: u8,
    /// The block light in it.
    pub light: u8,
}

/// A library of block light among opaque cubes.
pub trait Lighter {
    /// Its name and version.
    fn name(&self) -> &'static str;
    /// Takes in a box, and each of its cells.
    fn load(&mut self, area: BlockBox, cells: Vec<LightCell>);
    /// Works out the light of a new source in a clear cell, or with 0 of its removal. This is timed.
    fn change(&mut self, cell: BlockPos, level: u8);
    /// Stores what `change` worked out.
    fn apply(&mut self);
    /// The light in a cell.
    fn light(&self, cell: BlockPos) -> u8;
}

/// A store of sections of blocks.
pub trait Store {
    /// Its name and version.
    fn name(&self) -> &'static str;
    /// Takes in a section, and keeps it with those before.
    fn load(&mut self, pos: SectionPos, blocks: &[u32; 4096]);
    /// The sum of the blocks in these cells of one section. This is timed.
    fn get(&self, pos: SectionPos, cells: &[u16]) -> u64;
    /// Puts a block in each cell, by a call that finds the cell's section first. This is timed.
    fn set(&mut self, edits: &[(BlockPos, BlockId)]);
}

/// A library that casts rays at opaque cubes.
pub trait RayCaster {
    /// Its name and version.
    fn name(&self) -> &'static str;
    /// Takes in the cells that hold cubes, and the origin and the unit direction of each ray.
    fn load(&mut self, cubes: &[BlockPos], origins: &[[f64; 3]], directions: &[[f64; 3]]);
    /// Casts the rays, and gives how far each went: infinitely far, for a miss. This is timed.
    fn cast(&mut self, reach: f64) -> Vec<f64>;
}

/// A reader of Java Edition's region files.
pub trait RegionReader {
    /// Its names and versions.
    fn name(&self) -> &'static str;
    /// Unpacks each section of each finished chunk to a palette of states and an index for each cell,
    /// and keeps them. This is timed.
    fn read(&mut self, region: &[u8]);
    /// Shows each section that it keeps.
    fn for_each_section(&self, visit: &mut dyn FnMut(ReadSection));
    /// Forgets all that it has read.
    fn clear(&mut self);
}

/// A section as a [`RegionReader`] gives it.
pub struct ReadSection<'a> {
    /// Where it is.
    pub pos: SectionPos,
    /// The name of the block in each entry of its palette, such as `minecraft:snow`.
    pub palette: &'a [&'a [u8]],
    /// The entry of each cell, or nothing if there is only one.
    pub indices: &'a [u16],
}

/// The libraries to race.
pub struct Rivals {
    /// The races of meshers, each with its rival.
    pub meshers: Vec<MeshRace>,
    /// The rival in `light-torch-voxel-light`.
    pub lighter: Box<dyn Lighter>,
    /// The rival in `ray`.
    pub ray_caster: Box<dyn RayCaster>,
    /// The rival in `open-world`.
    pub region_reader: Box<dyn RegionReader>,
    /// The forms of the rival in `store-get` and `store-set`, of which the fastest counts.
    pub stores: Vec<Box<dyn Store>>,
}

//! What a scene is, and the forms in which the races take it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use voxrt::blocks::{FluidKind, Material, SectionMap, Traits};
use voxrt::internal::{LoadingExt, MapSettingsExt, ResolvingExt};
use voxrt::{
    Absent, BlockBox, BlockId, BlockPos, BlockTable, ColumnPos, LocalPos, Section, SectionPos,
    World,
};

use super::lit::LitScene;

/// The columns along each side of a sample.
const SAMPLE_SIDE: i32 = 10;

/// The least detail that is worth racing on: about that of ten small houses.
const LEAST_DETAIL: usize = 2000;

pub(super) static BUILTIN: LazyLock<Arc<BlockTable>> =
    LazyLock::new(|| BlockTable::builtin().into());

/// Sections to light and mesh. What lies outside them is unknown, as at the edge of a view.
#[derive(Clone)]
pub struct Scene {
    /// What it is called in results.
    pub name: String,
    /// The table that its ids are of.
    pub blocks: Arc<BlockTable>,
    /// Its sections.
    pub sections: BTreeMap<SectionPos, Section>,
}

impl Scene {
    /// A scene of whole sections from the origin, with the built-in block that a function names.
    pub fn from_fn(
        name: &str,
        sections: [i32; 3],
        block: impl Fn([i32; 3]) -> &'static str,
    ) -> Self {
        let mut ids = BTreeMap::new();
        let mut id = |name| *ids.entry(name).or_insert_with(|| BUILTIN.id(name).expect("a block"));
        let area = BlockBox::new([0; 3], sections.map(|count| count * 16 - 1));
        let sections = area.sections().map(|pos| {
            let cell = |index| id(block(pos.block(LocalPos::from_index(index)).to_array()));
            (pos, Section::from_ids(&std::array::from_fn(cell)))
        });
        Self { name: name.into(), blocks: BUILTIN.clone(), sections: sections.collect() }
    }

    /// The same scene as opaque cubes and air. Water and plants become air, and each other state
    /// a cube of its own that gives the same light. Ids count up from 1.
    pub fn as_cubes(&self) -> Self {
        let mut table = BlockTable::new();
        let mut cubes = BTreeMap::new();
        let mut cube = |block: BlockId| {
            *cubes
                .entry(block)
                .or_insert_with(|| add_cube(&mut table, block, self.blocks.traits(block)))
        };
        let sections = self.sections.iter().map(|(&pos, section)| match section.as_uniform() {
            Some(block) => (pos, Section::uniform(cube(block))),
            None => (pos, Section::from_ids(&section.to_ids().map(&mut cube))),
        });
        let sections = sections.collect();
        Self { name: self.name.clone(), blocks: table.into(), sections }
    }

    /// The 10×10 columns whose inner 8×8 have the most blocks that differ from those around them:
    /// the village of a flat world, and not its plain.
    pub fn sample(&self) -> Self {
        let mut detail = BTreeMap::<ColumnPos, usize>::new();
        for pos in self.inner() {
            *detail.entry(pos.column()).or_default() += detail_of(&self.sections[&pos]);
        }
        let inner_detail = |corner: &ColumnPos| -> usize {
            let row = |x| (1..SAMPLE_SIDE - 1).map(move |z| ColumnPos::new(x, corner.z + z));
            let inner = (corner.x + 1..corner.x + SAMPLE_SIDE - 1).flat_map(row);
            inner.filter_map(|column| detail.get(&column)).sum()
        };
        let corners = self.sections.keys().map(|pos| pos.column()).collect::<BTreeSet<_>>();
        let corner = corners.into_iter().max_by_key(inner_detail).unwrap_or_default();
        let mut sample = self.clone();
        sample.sections.retain(|pos, _| {
            let steps = 0..SAMPLE_SIDE;
            steps.contains(&(pos.x - corner.x)) && steps.contains(&(pos.z - corner.z))
        });
        sample
    }

    /// Refuses a scene so plain that a race on it would time nothing but overheads.
    pub fn check_has_detail(&self) -> Result<()> {
        let details = self.inner().into_iter().map(|pos| detail_of(&self.sections[&pos]));
        let detail: usize = details.sum();
        ensure!(
            detail >= LEAST_DETAIL,
            "{} has nothing to race on: in its most varied 8×8 columns, {detail} blocks differ \
             from the one beside them, and a race needs {LEAST_DETAIL}",
            self.name
        );
        Ok(())
    }

    /// The box that its sections span.
    pub fn bounds(&self) -> BlockBox {
        self.sections.keys().map(|pos| pos.blocks()).reduce(BlockBox::union).expect("a section")
    }

    /// The sections that have the scene on all sides of their column.
    pub fn inner(&self) -> Vec<SectionPos> {
        let is_inner = |pos: &SectionPos| {
            pos.column()
                .and_neighbours()
                .iter()
                .all(|column| self.sections.contains_key(&column.section(pos.y)))
        };
        self.sections.keys().copied().filter(is_inner).collect()
    }

    /// Its sections as a world stores them.
    pub fn map(&self) -> SectionMap {
        let mut map = SectionMap::new(self.blocks.clone()).with_absent(Absent::Unknown);
        for (&pos, section) in &self.sections {
            map.insert(pos, section.clone()).expect("in range");
        }
        map
    }

    /// Its sections, and their light.
    pub fn lit(&self) -> LitScene {
        LitScene::new(self.map())
    }

    /// A world that has loaded it, and has yet to light and mesh it.
    pub fn world(&self, threads: usize) -> World {
        let builder = World::builder().blocks(self.blocks.clone()).absent(Absent::Unknown);
        let mut world = builder.threads(threads).mesh_limit(usize::MAX).build().expect("valid");
        world.load_sections(self.sections.clone()).expect("in range");
        world
    }

    /// Up to `count` cells of air that lie on the highest block of their columns, well inside it.
    pub fn surface(&self, count: usize) -> Vec<BlockPos> {
        let map = self.map();
        let bounds = self.bounds();
        let inner = self.inner();
        let mut random = fastrand::Rng::with_seed(1);
        let place = |_| {
            let corner =
                random.choice(&inner)?.origin().offset([random.i32(0..16), 0, random.i32(0..16)]);
            let cells = (bounds.min().y..bounds.max().y).map(|y| BlockPos { y, ..corner });
            let top = cells.rev().find(|&cell| !self.blocks.traits(map.block(cell)).is_air)?;
            let above = top.offset([0, 1, 0]);
            (map.block(above) == BlockId::AIR).then_some(above)
        };
        (0..count * 4).filter_map(place).take(count).collect()
    }
}

/// How many cells of a section differ from the next along x. Flat layers have none.
fn detail_of(section: &Section) -> usize {
    if section.as_uniform().is_some() {
        return 0;
    }
    let changes_in = |row: &[BlockId]| row.windows(2).filter(|pair| pair[0] != pair[1]).count();
    section.to_ids().chunks(16).map(changes_in).sum()
}

/// The cube that stands for a state, or air. Its id serves as its colour, to keep each one apart.
fn add_cube(table: &mut BlockTable, block: BlockId, traits: &Traits) -> BlockId {
    let is_lava = traits.fluid.is_some_and(|fluid| fluid.kind == FluidKind::Lava);
    if !(traits.collides || is_lava || traits.emission > 0) {
        return BlockId::AIR;
    }
    let [_, red, green, blue] = block.0.to_be_bytes();
    let material = Material::Emissive(traits.emission);
    table.add_colour([red, green, blue, 255], material).expect("room in the table")
}

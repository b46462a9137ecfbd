//! From the INPUT of a command to a world.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use voxrt::blocks::{Surface, Tile};
use voxrt::formats::{
    FileKind, ImportOptions, ImportProgress, JavaOptions, JavaWorld, SaveFile, SkippedChunk,
};
use voxrt::terrain::Terrain;
use voxrt::{
    BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, ColumnPos, SavedName, SectionPos,
    Simd, World, WorldBuilder, WorldFiles,
};

use crate::progress::{Stage, note};

/// The most columns of terrain to generate: 2,048 blocks square.
const MAX_COLUMNS: u128 = 128 * 128;

/// The options of a command that compares our results with a world that the game has saved.
#[derive(Args)]
#[command(mut_arg("input", |input| {
    input.value_name("WORLD").help("A Java world folder, a folder of regions or a .mca file")
}))]
pub struct Comparison {
    #[command(flatten)]
    pub source: Source,
    /// Lists up to this many of the cells that differ
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub list: usize,
}

/// What to load, and how to work on it.
#[derive(Args, Clone)]
pub struct Source {
    /// A Java world folder, a .mca, .vox or .schem file, a voxrt save, seed:N or block:NAME
    input: PathBuf,
    /// Loads only the chunks between two corners, in blocks
    #[arg(long, value_name = "X,Z,X,Z", value_parser = parse_area, allow_hyphen_values = true)]
    pub area: Option<BlockBox>,
    /// The dimension of a Java world: overworld, nether, end or namespace:name
    #[arg(long, value_name = "NAME")]
    dimension: Option<String>,
    /// A block pack to load over the built-in one; may be repeated
    #[arg(long, value_name = "PACK.json")]
    blocks: Vec<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Whether to use the processor's vector instructions
    #[arg(long, value_enum, default_value_t = Switch::On, ignore_case = true)]
    simd: Switch,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

/// A world that is not yet lit, and what was wrong with its input.
pub struct Loaded {
    pub world: World,
    pub unknown_blocks: Vec<String>,
    pub skipped: Vec<SkippedChunk>,
}

/// What an INPUT is.
pub enum Kind<'a> {
    Seed(&'a str),
    Block(&'a str),
    JavaWorld,
    Save,
    Model,
}

impl Source {
    pub fn kind(&self) -> Result<Kind<'_>> {
        // A file whose name has a colon in it is still a file.
        let text = if self.input.exists() { "" } else { self.input.to_str().unwrap_or_default() };
        let (prefix, rest) = text.split_once(':').unwrap_or_default();
        Ok(match &*prefix.trim().to_lowercase() {
            "seed" => Kind::Seed(rest.trim()),
            "block" => Kind::Block(rest),
            _ => match FileKind::of(&self.input)? {
                FileKind::JavaWorld => Kind::JavaWorld,
                FileKind::Save => Kind::Save,
                _ => Kind::Model,
            },
        })
    }

    /// The same input, for an area and all that can light it: light reaches less far than a chunk.
    pub fn around(&self, area: BlockBox) -> Self {
        let corner = |cell: BlockPos| {
            let [x, z] = [cell.x, cell.z]
                .map(|coordinate| coordinate.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1));
            [x, 0, z]
        };
        let wider = area.grown(16);
        Self { area: Some(BlockBox::new(corner(wider.min()), corner(wider.max()))), ..self.clone() }
    }

    pub fn load(&self, builder: WorldBuilder) -> Result<Loaded> {
        self.load_with(builder, self.table()?)
    }

    /// The same with a table that has come from [`Self::table`].
    pub fn load_with(&self, builder: WorldBuilder, table: BlockTable) -> Result<Loaded> {
        let world = match self.kind()? {
            Kind::JavaWorld => return Ok(self.load_java(builder, table, |_| {})?.0),
            _ if self.dimension.is_some() => bail!("only a Java world has a --dimension to choose"),
            Kind::Save => return self.load_save(builder, table),
            Kind::Model => return self.load_structure(builder, table),
            Kind::Seed(seed) => self.generate(builder, table, seed)?,
            Kind::Block(name) => self.single_block(builder, table, name)?,
        };
        Ok(Loaded { world, unknown_blocks: Vec::new(), skipped: Vec::new() })
    }

    /// Also gives the world as it was read, whose chunks have handed over their sections.
    pub fn load_java(
        &self,
        builder: WorldBuilder,
        mut table: BlockTable,
        choose: impl FnOnce(&mut JavaOptions),
    ) -> Result<(Loaded, JavaWorld)> {
        let mut options = ImportOptions::default();
        options.java.area = self.area;
        options.java.dimension = self.dimension.clone();
        choose(&mut options.java);
        options.java.parallel = self.threads != Some(1);
        let stage = Stage::begin("loading");
        let report = |progress: ImportProgress| stage.reach(progress.done, progress.total);
        options.progress = Some(&report);
        let mut java = JavaWorld::open(&self.input, &mut table, &options)?;
        let mut world = self.build(builder.dimension(java.dimension), table)?;
        if let Some(seed) = java.seed {
            world.set_biome_seed(seed);
        }
        for chunk in &mut java.chunks {
            for (pos, section) in chunk.sections.drain(..) {
                world.load_section(pos, section)?;
            }
        }
        stage.end();
        if java.chunks.is_empty() {
            note("warning: there is no fully generated chunk to load");
        }
        let unknown_blocks = java.unknown_blocks.clone();
        let skipped = java.skipped.clone();
        Ok((Loaded { world, unknown_blocks, skipped }.with_warnings_printed(), java))
    }

    fn load_structure(&self, builder: WorldBuilder, table: BlockTable) -> Result<Loaded> {
        let mut world = self.build(builder, table)?;
        let stage = Stage::begin("loading");
        let report = world.import(&self.input, &ImportOptions::default())?;
        stage.end();
        Ok(Loaded { world, unknown_blocks: report.unknown_blocks, skipped: Vec::new() }
            .with_warnings_printed())
    }

    fn generate(&self, builder: WorldBuilder, table: BlockTable, seed: &str) -> Result<World> {
        let seed = voxrt::parse_seed(seed)?;
        let mut world = self.build(builder, table)?;
        let terrain = Terrain::new(seed, world.blocks())?;
        add_terrain(&mut world, &terrain, self.columns_around(BlockPos::default())?)?;
        Ok(world)
    }

    /// A save holds only what was edited, so its terrain is generated there and around its spawn.
    fn load_save(&self, builder: WorldBuilder, table: BlockTable) -> Result<Loaded> {
        let stage = Stage::begin("loading");
        let known_states = table.len() as u32;
        let mut saved = self.build(World::builder().meshing(false), table)?;
        saved.load(&mut SaveFile::open(&self.input)?)?;
        // As for every other input, there is air around what is loaded.
        let builder = builder.sky(saved.dimension().sky).height(saved.map().height());
        let mut world = self.build(builder, BlockTable::clone(saved.blocks()))?;
        let is_inside = |pos: &SectionPos| {
            self.area
                .is_none_or(|area| area.intersection(pos.column().section(0).blocks()).is_some())
        };
        let edited: Vec<_> = saved.sections().into_iter().filter(is_inside).collect();
        for &pos in &edited {
            world.load_section(pos, saved.section(pos).unwrap_or_default())?;
        }
        stage.end();
        if let Some(terrain) = saved.terrain() {
            let spawn = BlockPos::containing(saved.spawn()).checked()?;
            let mut columns = self.columns_around(spawn)?;
            columns.extend(edited.iter().map(|pos| pos.column()));
            add_terrain(&mut world, terrain, columns)?;
        }
        let table = world.blocks();
        let unknown =
            (known_states..table.len() as u32).map(BlockId).filter(|&id| table.is_placeholder(id));
        let unknown = BTreeSet::from_iter(unknown.map(|id| table.block_name(id).to_owned()));
        Ok(Loaded { world, unknown_blocks: Vec::from_iter(unknown), skipped: Vec::new() }
            .with_warnings_printed())
    }

    /// The area's columns, or without one, 16 by 16 around a cell.
    fn columns_around(&self, middle: BlockPos) -> Result<BTreeSet<ColumnPos>> {
        let corner = BlockPos { y: 0, ..middle.section().origin() };
        let around = BlockBox::new(corner.offset([-128, 0, -128]), corner.offset([127, 0, 127]));
        let area = self.area.unwrap_or(around);
        let total = area.section_count();
        if total > MAX_COLUMNS {
            bail!("the area has {total} chunks, and at most {MAX_COLUMNS} can be generated");
        }
        Ok(area.sections().map(|pos| pos.column()).collect())
    }

    /// One block on a floor, at night.
    fn single_block(&self, builder: WorldBuilder, table: BlockTable, block: &str) -> Result<World> {
        let mut world = self.build(builder.sky(false).coloured_light(true), table)?;
        world.fill([-3, -1, -3], [3, -1, 3], "smooth_stone")?;
        let block = world
            .resolve_block(block)
            .or_else(|error| mod_block(&mut world, block).ok_or(error))?;
        world.set_block([0, 0, 0], block)?;
        Ok(world)
    }

    /// The built-in blocks, and those of the block packs.
    pub fn table(&self) -> Result<BlockTable> {
        let read = |path: &Path| {
            let name = path.display().to_string();
            let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
            Ok((name, bytes))
        };
        let packs: Vec<_> = self.blocks.iter().map(|path| read(path)).collect::<Result<_>>()?;
        let mut table = BlockTable::builtin();
        table.load_pack(&packs)?;
        Ok(table)
    }

    fn build(&self, builder: WorldBuilder, table: BlockTable) -> Result<World> {
        let simd = if self.simd == Switch::On { Simd::detect() } else { Simd::OFF };
        Ok(builder.blocks(table).simd(simd).threads(self.threads.unwrap_or(0)).build()?)
    }
}

impl Loaded {
    fn with_warnings_printed(self) -> Self {
        self.skipped.iter().for_each(|chunk| note(format_args!("warning: left out {chunk}")));
        if !self.unknown_blocks.is_empty() {
            let names = self.unknown_blocks.join(", ");
            note(format_args!("warning: unknown blocks act as plain cubes: {names}"));
        }
        self
    }

    /// Lights the world, and gives the milliseconds that it took.
    pub fn light(&mut self) -> Result<f64> {
        let stage = Stage::begin("lighting");
        self.world.update_light()?;
        Ok(stage.end())
    }
}

/// A block that the table lacks, if the world's resources have looks for it.
fn mod_block(world: &mut World, name: &str) -> Option<BlockId> {
    let block = world.resolve_block(SavedName(name)).ok()?;
    let table = world.blocks();
    let is_known = table.id(table.block_name(block)).is_ok_and(|id| !table.is_placeholder(id));
    let tile_of = |surface: &Surface| table.tiles().get(surface.texture as usize);
    let has_looks =
        table.surfaces(block).iter().filter_map(tile_of).any(|&tile| tile != Tile::NONE);
    (has_looks && !is_known).then_some(block)
}

/// Generates the sections of these columns that the world lacks, from y = −64 to 319.
fn add_terrain(world: &mut World, terrain: &Terrain, columns: BTreeSet<ColumnPos>) -> Result<()> {
    let stage = Stage::begin("generating");
    let height = world.map().height();
    world.set_biome_seed(terrain.seed());
    for (done, &column_pos) in columns.iter().enumerate() {
        let column = terrain.column(column_pos);
        for pos in (-4..20).map(|y| column_pos.section(y)) {
            if height.contains(&pos.origin().y) && !world.map().contains(pos) {
                world.load_section(pos, column.section(pos.y))?;
            }
        }
        stage.reach(done + 1, columns.len());
    }
    stage.end();
    Ok(())
}

fn parse_area(text: &str) -> Result<BlockBox> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x0, z0, x1, z1]) = numbers.as_deref() else {
        bail!("an area is four whole numbers, such as -64,0,63,127");
    };
    Ok(BlockBox::new([x0, 0, z0], [x1, 0, z1]).checked()?)
}

pub fn parse_point(text: &str) -> Result<[f64; 3]> {
    let numbers = text.split(',').map(|number| number.trim().parse());
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    numbers.try_into().ok().context("it must be three numbers, such as 0.5,80,0.5")
}

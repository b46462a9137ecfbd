//! From the INPUT of a command to a world.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use voxrt::blocks::{Surface, Tile};
use voxrt::formats::{
    FileKind, ImportOptions, ImportProgress, ImportReport, JavaOptions, JavaReader, JavaWorld,
    SkippedChunk,
};
use voxrt::terrain::Terrain;
use voxrt::{
    Absent, BlockBox, BlockId, BlockPos, BlockTable, COORDINATE_LIMIT, ColumnPos, SavedName, Simd,
    World, WorldBuilder, WorldFiles,
};

use crate::progress::{Stage, note};

/// The most columns of terrain to generate: 2,048 blocks square.
const MAX_COLUMNS: u128 = 128 * 128;

/// The options of a command that compares our results with a world that the game has saved.
#[derive(Args)]
#[command(mut_arg("input", |input| {
    input.value_name("WORLD").help("A Java world as a folder or a zip, a folder of regions or a .mca file")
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
    /// A Java world as a folder, a zip or a .mca file, a schematic, a .vox file, a voxrt save,
    /// seed:N or block:NAME
    pub input: PathBuf,
    /// Loads only the chunks between two corners, in blocks
    #[arg(long, value_name = "X,Z,X,Z", value_parser = parse_area, allow_hyphen_values = true)]
    pub area: Option<BlockBox>,
    /// The dimension of a Java world: overworld, nether, end or namespace:name
    #[arg(long, value_name = "NAME")]
    pub dimension: Option<String>,
    /// The Java world that lies under the edits of a save
    #[arg(long, value_name = "WORLD")]
    base: Option<PathBuf>,
    /// The most memory that the blocks of a world may take [default: 8192]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<u64>,
    /// A block pack to load over the built-in one; may be repeated
    #[arg(long, value_name = "PACK.json")]
    blocks: Vec<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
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

impl<'a> Kind<'a> {
    pub fn of(input: &'a Path) -> Result<Self> {
        // A file whose name has a colon in it is still a file.
        let text = if input.exists() { "" } else { input.to_str().unwrap_or_default() };
        let (prefix, rest) = text.split_once(':').unwrap_or_default();
        Ok(match &*prefix.trim().to_lowercase() {
            "seed" => Self::Seed(rest.trim()),
            "block" => Self::Block(rest),
            _ => match FileKind::of(input)? {
                FileKind::JavaWorld => Self::JavaWorld,
                FileKind::Save => Self::Save,
                _ => Self::Model,
            },
        })
    }
}

impl Source {
    pub fn kind(&self) -> Result<Kind<'_>> {
        let kind = Kind::of(&self.input)?;
        ensure!(self.base.is_none() || matches!(kind, Kind::Save), "only a save has a --base");
        Ok(kind)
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
            _ if self.dimension.is_some() && self.base.is_none() => {
                bail!("only a Java world has a --dimension to choose")
            }
            Kind::Save | Kind::Model => return self.import(builder, table),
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
        let mut options = self.import_options();
        choose(&mut options.java);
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

    /// A model, or a save's edits over its base. As for every other input, there is air around it.
    fn import(&self, builder: WorldBuilder, table: BlockTable) -> Result<Loaded> {
        let mut world = self.build(builder.absent(Absent::Air), table)?;
        let stage = Stage::begin("loading");
        let base = self.open_base()?;
        let mut options = self.import_options();
        options.base = base.as_ref();
        let report = world.import(&self.input, &options)?;
        stage.end();
        let ImportReport { unknown_blocks, skipped, .. } = report;
        Ok(Loaded { world, unknown_blocks, skipped }.with_warnings_printed())
    }

    fn import_options(&self) -> ImportOptions<'static> {
        let mut options = ImportOptions::default();
        options.java.area = self.area;
        options.java.dimension = self.dimension.clone();
        options.java.parallel = self.threads != Some(1);
        options.java.memory_limit = self.memory_limit().unwrap_or(options.java.memory_limit);
        options
    }

    /// In bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory_limit.map(|mebibytes| mebibytes.saturating_mul(1 << 20))
    }

    /// The Java world that `--base` names.
    pub fn open_base(&self) -> Result<Option<JavaReader>> {
        let open = |path| JavaReader::open(path, self.dimension.as_deref());
        Ok(self.base.as_ref().map(open).transpose()?)
    }

    pub fn simd(&self) -> Simd {
        if self.simd == Switch::On { Simd::detect() } else { Simd::OFF }
    }

    fn generate(&self, builder: WorldBuilder, table: BlockTable, seed: &str) -> Result<World> {
        let seed = voxrt::parse_seed(seed)?;
        let mut world = self.build(builder, table)?;
        let terrain = Terrain::new(seed, world.blocks())?;
        add_terrain(&mut world, &terrain, self.columns()?)?;
        Ok(world)
    }

    /// The area's columns, or without one, 16 by 16 around the origin.
    fn columns(&self) -> Result<BTreeSet<ColumnPos>> {
        let area = self.area.unwrap_or(default_terrain());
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
        table_with(&self.blocks)
    }

    fn build(&self, builder: WorldBuilder, table: BlockTable) -> Result<World> {
        Ok(builder.blocks(table).simd(self.simd()).threads(self.threads.unwrap_or(0)).build()?)
    }
}

impl Loaded {
    fn with_warnings_printed(self) -> Self {
        warn_of(&self.skipped, &self.unknown_blocks);
        self
    }

    /// Lights the world, and gives the milliseconds that it took.
    pub fn light(&mut self) -> Result<f64> {
        let stage = Stage::begin("lighting");
        self.world.update_light()?;
        Ok(stage.end())
    }
}

/// The built-in blocks, and those of some block packs.
pub fn table_with(packs: &[PathBuf]) -> Result<BlockTable> {
    let read = |path: &Path| {
        let name = path.display().to_string();
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Ok((name, bytes))
    };
    let packs: Vec<_> = packs.iter().map(|path| read(path)).collect::<Result<_>>()?;
    let mut table = BlockTable::builtin();
    table.load_pack(&packs)?;
    Ok(table)
}

/// The area of `seed:N` if none is given.
pub fn default_terrain() -> BlockBox {
    BlockBox::new([-128, 0, -128], [127, 0, 127])
}

/// Prints what was wrong with an input.
pub fn warn_of(skipped: &[SkippedChunk], unknown_blocks: &[String]) {
    skipped.iter().for_each(|chunk| note(format_args!("warning: left out {chunk}")));
    if !unknown_blocks.is_empty() {
        let names = unknown_blocks.join(", ");
        note(format_args!("warning: unknown blocks are plain, and shaped by their names: {names}"));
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

/// Generates these columns, from y = −64 to 319.
fn add_terrain(world: &mut World, terrain: &Terrain, columns: BTreeSet<ColumnPos>) -> Result<()> {
    let stage = Stage::begin("generating");
    world.set_biome_seed(terrain.seed());
    for (done, &column_pos) in columns.iter().enumerate() {
        let column = terrain.column(column_pos);
        for pos in (-4..20).map(|y| column_pos.section(y)) {
            world.load_section(pos, column.section(pos.y))?;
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

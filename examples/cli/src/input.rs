//! From the INPUT of a command to a world.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, ValueEnum};
use voxrt::formats::{FileKind, JavaOptions, JavaWorld, SkippedChunk};
use voxrt::terrain::Terrain;
use voxrt::{BlockBox, BlockTable, ColumnPos, Simd, World, WorldBuilder, WorldFiles};

use crate::progress::{Stage, note};

/// The most columns of terrain to generate: 2,048 blocks square.
const MAX_COLUMNS: u128 = 128 * 128;

/// What to load, and how to work on it.
#[derive(Args)]
pub struct Source {
    /// A Java world folder, a .mca, .vox or .schem file, seed:N or block:NAME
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

impl Source {
    pub fn load(&self, builder: WorldBuilder) -> Result<Loaded> {
        let text = self.input.to_str().filter(|_| !self.input.exists()).unwrap_or_default();
        let (kind, rest) = text.split_once(':').unwrap_or_default();
        let world = match &*kind.trim().to_lowercase() {
            "seed" => self.generate(builder, rest.trim())?,
            "block" => self.exhibit(builder, rest)?,
            _ if FileKind::of_path(&self.input)? == FileKind::JavaWorld => {
                return Ok(self.load_java(builder, false)?.0);
            }
            _ => return self.load_structure(builder),
        };
        Ok(Loaded { world, unknown_blocks: Vec::new(), skipped: Vec::new() })
    }

    /// Also gives the world as it was read, whose chunks have handed over their sections.
    pub fn load_java(
        &self,
        builder: WorldBuilder,
        stored_light: bool,
    ) -> Result<(Loaded, JavaWorld)> {
        let (mut table, mut options) = (self.table()?, JavaOptions::default());
        (options.area, options.dimension) = (self.area, self.dimension.clone());
        (options.stored_light, options.parallel) = (stored_light, self.threads != Some(1));
        let stage = Stage::begin("loading");
        let mut java = JavaWorld::open_with_progress(&self.input, &mut table, &options, |at| {
            stage.reach(at.done, at.total);
        })?;
        let mut world = self.build(builder.sky(java.has_sky), table)?;
        world.load_sections(java.chunks.iter_mut().flat_map(|chunk| chunk.sections.drain(..)))?;
        stage.end();
        if java.chunks.is_empty() {
            note("warning: there is no fully generated chunk to load");
        }
        let (unknown_blocks, skipped) = (java.unknown_blocks.clone(), java.skipped.clone());
        Ok((Loaded { world, unknown_blocks, skipped }.reported(), java))
    }

    fn load_structure(&self, builder: WorldBuilder) -> Result<Loaded> {
        let mut world = self.build(builder, self.table()?)?;
        let stage = Stage::begin("loading");
        let report = world.import_structure(&self.input, [0, 0, 0])?;
        stage.end();
        Ok(Loaded { world, unknown_blocks: report.unknown_blocks, skipped: Vec::new() }.reported())
    }

    fn generate(&self, builder: WorldBuilder, seed: &str) -> Result<World> {
        // The game shows seeds with a sign.
        let number = seed.parse().or_else(|_| seed.parse().map(i64::cast_unsigned));
        let seed =
            number.map_err(|_| anyhow!("a seed is a whole number of 64 bits, not `{seed}`"))?;
        let area = self.area.unwrap_or(BlockBox::new([-128, 0, -128], [127, 0, 127]));
        let total = area.section_count();
        if total > MAX_COLUMNS {
            bail!("the area has {total} chunks, and at most {MAX_COLUMNS} can be generated");
        }
        let mut world = self.build(builder, self.table()?)?;
        let terrain = Terrain::new(seed, world.blocks())?;
        let stage = Stage::begin("generating");
        for (done, pos) in area.sections().enumerate() {
            let column = terrain.column(ColumnPos::new(pos.x, pos.z));
            world.load_sections((-4..20).map(|y| (pos.column().section(y), column.section(y))))?;
            stage.reach(done + 1, total as usize);
        }
        stage.end();
        Ok(world)
    }

    /// One block on a floor, at night.
    fn exhibit(&self, builder: WorldBuilder, block: &str) -> Result<World> {
        let mut world = self.build(builder.sky(false).coloured_light(true), self.table()?)?;
        world.fill([-3, -1, -3], [3, -1, 3], "smooth_stone")?;
        world.set_block([0, 0, 0], block)?;
        Ok(world)
    }

    fn table(&self) -> Result<BlockTable> {
        let read = |path: &Path| {
            let text = fs::read_to_string(path);
            let name = path.display().to_string();
            Ok((text.with_context(|| format!("cannot read {name}"))?, name))
        };
        let packs: Vec<_> = self.blocks.iter().map(|path| read(path)).collect::<Result<_>>()?;
        let mut table = BlockTable::builtin();
        table.load_packs(&Vec::from_iter(packs.iter().map(|(text, name)| (&**name, &**text))))?;
        Ok(table)
    }

    fn build(&self, builder: WorldBuilder, table: BlockTable) -> Result<World> {
        let simd = if self.simd == Switch::On { Simd::detect() } else { Simd::OFF };
        Ok(builder.blocks(table).simd(simd).threads(self.threads.unwrap_or(0)).build()?)
    }
}

impl Loaded {
    fn reported(self) -> Self {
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

fn parse_area(text: &str) -> Result<BlockBox> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let Ok(&[x0, z0, x1, z1]) = numbers.as_deref() else {
        bail!("an area is four whole numbers, such as -64,0,63,127");
    };
    Ok(BlockBox::new([x0, 0, z0], [x1, 0, z1]).checked()?)
}

//! A guest's private worlds: one save for each of the host's world ids.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use voxrt::formats::{ConvertOptions, JavaReader, SaveFile, Structure, convert};
use voxrt::net::{Mining, Server, ServerOptions, WorldRules};
use voxrt::{Base, BlockTable, World};

use super::Options;
use crate::input::Kind;
use crate::progress::note;

/// A client in the same process can take far more than one across a network.
const BYTES_PER_TICK: usize = 1 << 20;
/// With two, a world reads and saves on a thread of its own.
const THREADS: usize = 2;
/// As with the game's iron tools.
const MINING: Mining = Mining::Timed { speed: 6.0 };

pub struct Worlds {
    start: Start,
    folder: PathBuf,
    dimension: Option<String>,
    blocks: Arc<BlockTable>,
    gathers: bool,
}

/// What a world is before its first edit.
enum Start {
    Empty,
    Seed(u64),
    Java(PathBuf),
    Model(PathBuf),
    /// The world 0 is this save, which may lie over a Java world. Any other is empty.
    Save {
        path: PathBuf,
        base: Option<PathBuf>,
    },
}

impl Worlds {
    /// It checks the input at once, although no world is opened until a host names one.
    pub fn new(options: &Options, blocks: BlockTable) -> Result<Self> {
        let start =
            options.input.as_deref().map_or(Ok(Start::Empty), |it| Start::of(it, options))?;
        let java = match &start {
            Start::Java(path) | Start::Save { base: Some(path), .. } => Some(path),
            _ => None,
        };
        match java {
            Some(path) => _ = JavaReader::open(path, options.dimension.as_deref())?,
            None => ensure!(options.dimension.is_none(), "only a Java world has a --dimension"),
        }
        if let Start::Model(path) = &start {
            Structure::open(path, &mut blocks.clone())?;
        }
        Ok(Self {
            start,
            folder: options.saves.clone().map_or_else(|| usual_folder(options), Ok)?,
            dimension: options.dimension.clone(),
            blocks: blocks.into(),
            gathers: options.gather,
        })
    }

    pub fn serve(&self, id: u64) -> Result<Server> {
        let mut options = ServerOptions::default();
        options.bytes_per_tick = BYTES_PER_TICK;
        let mut rules = WorldRules::default();
        if self.gathers {
            rules.creative = false;
            options.mining = MINING;
            options.body.edit(|body| body.may_fly = false)?;
        }
        let mut server = Server::new(options)?;
        let world = server.add_world("world", self.open(id)?, None)?;
        server.set_world_rules(world, rules)?;
        Ok(server)
    }

    fn open(&self, id: u64) -> Result<World> {
        let (path, base) = match &self.start {
            Start::Save { path, base } if id == 0 => {
                let base =
                    base.as_deref().map_or(Ok(Base::saved()), |java| self.java_base(java))?;
                (path.clone(), base)
            }
            start => {
                std::fs::create_dir_all(&self.folder)
                    .with_context(|| format!("cannot make the folder {}", self.folder.display()))?;
                let path = self.folder.join(format!("world-{id}.voxrt"));
                let base = self.prepare(start, &path)?;
                (path, base)
            }
        };
        let builder = World::builder().blocks(self.blocks.clone()).meshing(false).threads(THREADS);
        let world = builder.open(SaveFile::create(&path)?, base);
        let world = world.with_context(|| path.display().to_string())?;
        note(format_args!("the world {id} is saved in {}", path.display()));
        Ok(world)
    }

    /// Gives a new save what it starts with, and says what lies under it.
    fn prepare(&self, start: &Start, save: &Path) -> Result<Base> {
        match start {
            Start::Seed(seed) => return Ok(Base::seed(*seed)),
            Start::Java(path) => return self.java_base(path),
            Start::Model(path) if save.exists() => {
                note(format_args!("{} is only the start of new worlds", path.display()));
            }
            Start::Model(path) => {
                let mut options = ConvertOptions::default();
                options.blocks = Some(&self.blocks);
                convert(path, save, &options)?;
            }
            Start::Empty | Start::Save { .. } => {}
        }
        Ok(Base::saved())
    }

    fn java_base(&self, world: &Path) -> Result<Base> {
        Ok(JavaReader::open(world, self.dimension.as_deref())?.base()?)
    }
}

impl Start {
    fn of(input: &Path, options: &Options) -> Result<Self> {
        let kind = Kind::of(input)?;
        ensure!(options.base.is_none() || matches!(kind, Kind::Save), "only a save has a --base");
        Ok(match kind {
            Kind::Seed(seed) => Self::Seed(voxrt::parse_seed(seed)?),
            Kind::JavaWorld => Self::Java(input.into()),
            Kind::Model => Self::Model(input.into()),
            Kind::Save => Self::Save { path: input.into(), base: options.base.clone() },
            Kind::Block(_) => bail!("a guest cannot start from a single block"),
        })
    }
}

/// It is named for the bridge and the input, so that neither two games nor two inputs share a save.
fn usual_folder(options: &Options) -> Result<PathBuf> {
    let data = dirs::data_local_dir().context("this user has no data folder, so give --saves")?;
    let name_of = |path: &Path| {
        let name = std::path::absolute(path).ok()?.file_name()?.to_string_lossy().into_owned();
        Some(name.replace(':', "-"))
    };
    let names = [Some(&*options.bridge), options.input.as_deref()].into_iter().flatten();
    Ok(names.filter_map(name_of).fold(data.join("voxrt").join("guest"), |path, it| path.join(it)))
}

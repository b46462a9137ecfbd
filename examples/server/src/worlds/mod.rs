//! Opening each world on its save.

mod earlier_import;
mod empty;
mod model;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tracing::warn;
use voxrt::formats::{FileKind, JavaReader, SaveFile};
use voxrt::storage::{RecordKey, Storage, StorageError};
use voxrt::{Base, BlockTable, World, WorldError};

use crate::options::{Options, Origin, WorldSpec};

/// The seed of the world that is served when none is named, unless its save has another.
const DEFAULT_SEED: u64 = 1;

pub fn open(spec: &WorldSpec, options: &Options, blocks: &Arc<BlockTable>) -> Result<World> {
    let path = save_path(spec, options);
    let (mut file, base) = match &spec.origin {
        Origin::Path(given) if is_save(given) => (SaveFile::open(given)?, Base::saved()),
        origin => {
            std::fs::create_dir_all(&options.data)
                .with_context(|| format!("cannot make the folder {}", options.data.display()))?;
            let base = prepare(&path, origin, blocks)?;
            (SaveFile::create(&path)?, base)
        }
    };
    if let Some(kibibytes) = options.max_save {
        file.limit_size(kibibytes.saturating_mul(1024))?;
    }
    let mut world = World::builder().blocks(blocks.clone()).meshing(false).open(file, base)?;
    if let Origin::Path(from) = &spec.origin {
        earlier_import::take_spawn_off_the_roof(&mut world, from)?;
    }
    Ok(world)
}

/// Gives the save at `path` what it needs of its origin, and says what lies under it.
fn prepare(path: &Path, origin: &Origin, blocks: &Arc<BlockTable>) -> Result<Base> {
    match origin {
        Origin::Seed(seed) => Ok(Base::seed(*seed)),
        Origin::Empty => empty::prepare(&mut SaveFile::create(path)?).map(|()| Base::saved()),
        Origin::Path(_) if empty::is_source_of(&mut SaveFile::create(path)?)? => {
            bail!("its save began empty, and is no import")
        }
        Origin::Default if is_new(path)? => Ok(Base::seed(DEFAULT_SEED)),
        Origin::Default => Ok(Base::saved()),
        Origin::Path(from) if is_new(path)? => match FileKind::of(from)? {
            FileKind::JavaWorld => java_base(from),
            _ => model::import(from, &mut SaveFile::open(path)?, blocks).map(|()| Base::saved()),
        },
        Origin::Path(from) if needs_its_base(path, blocks)? => {
            java_base(from).context("the save holds edits to a Java world, and needs that world")
        }
        Origin::Path(from) if model::is_source_of(&mut SaveFile::open(path)?, from)? => {
            Ok(Base::saved())
        }
        Origin::Path(from) => {
            let (save, source) = (path.display(), from.display());
            warn!("{save} does not say what it was made from, and is not replaced by {source}");
            earlier_import::complete(&mut SaveFile::open(path)?, from, blocks)?;
            Ok(Base::saved())
        }
    }
}

fn java_base(world: &Path) -> Result<Base> {
    Ok(JavaReader::open(world, None)?.base()?)
}

/// Whether there is no world in the save yet. It makes the file if there is none.
fn is_new(path: &Path) -> Result<bool> {
    Ok(SaveFile::create(path)?.get(&RecordKey::World.to_string())?.is_none())
}

/// Whether a save holds only edits, and cannot be opened without the Java world under them.
fn needs_its_base(path: &Path, blocks: &Arc<BlockTable>) -> Result<bool> {
    let builder = World::builder().blocks(blocks.clone()).threads(1);
    match builder.open(SaveFile::open(path)?, Base::saved()) {
        Err(WorldError::Storage(StorageError::Contradiction { .. })) => Ok(true),
        opened => match opened?.terrain() {
            Some(terrain) => bail!("its save is of seed {}, and no import", terrain.seed()),
            None => Ok(false),
        },
    }
}

pub fn save_path(spec: &WorldSpec, options: &Options) -> PathBuf {
    match &spec.origin {
        Origin::Path(path) if is_save(path) => path.clone(),
        _ => options.data.join(format!("{}.voxrt", spec.name)),
    }
}

fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("voxrt"))
}

//! Opening each world on its save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use voxrt::formats::SaveFile;

use voxrt::{Base, BlockTable, World};

use crate::import;
use crate::options::{Options, Origin, WorldSpec};

/// The seed of the world that is served when none is named, unless its save has another.
const DEFAULT_SEED: u64 = 1;

pub fn open(spec: &WorldSpec, options: &Options, blocks: &Arc<BlockTable>) -> Result<World> {
    let path = save_path(spec, options);
    let mut file = match &spec.origin {
        Origin::Path(given) if is_save(given) => SaveFile::open(given)?,
        origin => {
            std::fs::create_dir_all(&options.data)
                .with_context(|| format!("cannot make the folder {}", options.data.display()))?;
            if let Origin::Path(from) = origin {
                import::bring_up_to_date(&path, from, blocks)?;
            }
            SaveFile::create(&path)?
        }
    };
    let base = match spec.origin {
        Origin::Seed(seed) => Base::seed(seed),
        Origin::Default if !import::has_world(&mut file)? => Base::seed(DEFAULT_SEED),
        Origin::Default | Origin::Path(_) => Base::saved(),
    };
    if let Some(kibibytes) = options.max_save {
        file.limit_size(kibibytes.saturating_mul(1024))?;
    }
    Ok(World::builder().blocks(blocks.clone()).meshing(false).open(file, base)?)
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

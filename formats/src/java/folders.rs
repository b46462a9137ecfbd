//! Finds the region files of a dimension in any of the game's layouts of a world folder.

use std::path::{Path, PathBuf};

use super::region::corner;
use crate::error::ImportError;
use crate::source::{has_extension, is_level_file};

const OVERWORLD: &str = "minecraft:overworld";
const NETHER: &str = "minecraft:the_nether";
const END: &str = "minecraft:the_end";

pub(super) struct RegionFiles {
    /// Sorted by name.
    pub files: Vec<PathBuf>,
    /// Whether their folder is named as the Nether's.
    pub is_nether: bool,
}

struct DimensionFolder {
    /// With its namespace.
    name: String,
    /// The folder of its region files.
    regions: PathBuf,
}

/// The region files of a dimension of a world folder, those in a folder of regions, or one file.
pub(super) fn region_files(
    path: &Path,
    dimension: Option<&str>,
) -> Result<RegionFiles, ImportError> {
    let folder = if is_level_file(path) { path.with_file_name(".") } else { path.into() };
    let unsupported = |cause: &str| ImportError::Unsupported(format!("{} {cause}", path.display()));
    if has_extension(path, "mcr") {
        return Err(ImportError::TooOld);
    }
    let dimensions = if folder.is_dir() { dimensions(&folder)? } else { Vec::new() };
    let regions = match (dimension, &dimensions[..]) {
        (Some(_), []) if folder.exists() => {
            return Err(unsupported("is not a world folder, so no dimension can be chosen in it"));
        }
        (_, []) => &folder,
        (None, [only]) => &only.regions,
        _ => {
            let wanted = dimension.map_or_else(|| OVERWORLD.into(), full_name);
            let Some(found) = dimensions.iter().find(|found| found.name == wanted) else {
                let names: Vec<_> = dimensions.iter().map(|found| found.name.as_str()).collect();
                let names = names.join(", ");
                return Err(unsupported(&format!("has no dimension {wanted:.80}; it has {names}")));
            };
            &found.regions
        }
    };
    let is_nether = regions
        .ancestors()
        .take(3)
        .any(|folder| is_called(folder, "DIM-1") || is_called(folder, "the_nether"));
    if !regions.is_dir() {
        return Ok(RegionFiles { files: vec![path.into()], is_nether });
    }
    let all = list(regions)?;
    let mut files: Vec<PathBuf> =
        all.iter().filter(|file| has_extension(file, "mca")).cloned().collect();
    // Beside files with the game's names, any others are copies or another system's metadata.
    if files.iter().any(|file| corner(file).is_some()) {
        files.retain(|file| corner(file).is_some());
    }
    if !files.is_empty() {
        Ok(RegionFiles { files, is_nether })
    } else if all.iter().any(|file| has_extension(file, "mcr")) {
        Err(ImportError::TooOld)
    } else if all.iter().any(|file| is_called(file, "db")) {
        Err(unsupported("is a Bedrock Edition world; only Java Edition worlds can be read"))
    } else {
        Err(unsupported("is not a Java world: it has no .mca files, nor a `region` folder of them"))
    }
}

fn full_name(dimension: &str) -> String {
    match &*dimension.trim().to_ascii_lowercase() {
        "nether" => NETHER.into(),
        "end" => END.into(),
        name if name.contains(':') => name.into(),
        name => format!("minecraft:{name}"),
    }
}

/// Each dimension's name and folder of regions. Those of the newest layout come first.
fn dimensions(world: &Path) -> Result<Vec<DimensionFolder>, ImportError> {
    let child = |folder: &Path, name: &str| {
        list(folder).map(|all| all.into_iter().find(|path| is_called(path, name) && path.is_dir()))
    };
    let name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let mut candidates = Vec::new();
    if let Some(folder) = child(world, "dimensions")? {
        for namespace in list(&folder)?.into_iter().filter(|path| path.is_dir()) {
            for folder in list(&namespace)?.into_iter().filter(|path| path.is_dir()) {
                candidates.push((format!("{}:{}", name(&namespace), name(&folder)), folder));
            }
        }
    }
    candidates.push((OVERWORLD.into(), world.into()));
    for (name, folder_name) in [(NETHER, "DIM-1"), (END, "DIM1")] {
        if let Some(folder) = child(world, folder_name)? {
            candidates.push((name.into(), folder));
        }
    }
    let mut found = Vec::new();
    for (name, folder) in candidates {
        if let Some(regions) = child(&folder, "region")?
            && !list(&regions)?.is_empty()
        {
            found.push(DimensionFolder { name, regions });
        }
    }
    Ok(found)
}

fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

fn list(folder: &Path) -> Result<Vec<PathBuf>, ImportError> {
    let entries = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(ImportError::io(folder))?;
    paths.sort();
    Ok(paths)
}

//! Finds the region files of a dimension in any of the layouts in which people have a world.

use std::path::{Path, PathBuf};

use super::files::{Entry, Files, find, is_called};
use super::region::corner;
use crate::error::ImportError;
use crate::source::has_extension;

pub(super) const OVERWORLD: &str = "minecraft:overworld";
pub(super) const NETHER: &str = "minecraft:the_nether";
pub(super) const END: &str = "minecraft:the_end";

/// What Bukkit and its forks add to a world's name, for the folders of its other dimensions.
const BUKKIT_SUFFIXES: [&str; 2] = ["_nether", "_the_end"];
/// The most parts in the name of a dimension, such as the three of `pack:realms/sky`.
const MAX_NAME_PARTS: usize = 8;
/// A world is looked for up to so deep in a folder that is none.
const MAX_WRAPPING_FOLDERS: usize = 3;
/// A search looks into at most so many folders, which also ends one through links in a loop.
const MAX_FOLDERS_SEARCHED: usize = 4096;
/// An error lists at most so many worlds.
const MAX_LISTED: usize = 8;

struct DimensionFolder {
    /// With its namespace.
    name: String,
    /// The folder of its region files.
    regions: PathBuf,
}

/// The region files of a dimension of a world folder, or those in a folder of regions, sorted.
pub(super) fn region_files(
    files: &dyn Files,
    folder: &Path,
    dimension: Option<&str>,
) -> Result<Vec<PathBuf>, ImportError> {
    let mut search = Search { files, folders_left: MAX_FOLDERS_SEARCHED };
    let world = search.world_in(folder)?;
    let dimensions = search.dimensions_with_neighbours(&world)?;
    let regions = match (dimension, &dimensions[..]) {
        (Some(_), []) => return Err(no_dimensions(&world)),
        (None, []) => &world,
        (None, [only]) => &only.regions,
        _ => {
            let wanted = dimension.map_or_else(|| OVERWORLD.into(), full_name);
            let Some(found) = dimensions.iter().find(|found| found.name == wanted) else {
                let names: Vec<_> = dimensions.iter().map(|found| found.name.as_str()).collect();
                let cause = format!("has no dimension {wanted:.80}; it has {}", names.join(", "));
                return Err(unsupported(&world, &cause));
            };
            &found.regions
        }
    };
    let all = list(files, regions)?;
    let mut found =
        Vec::from_iter(all.iter().filter(|entry| is_region(entry)).map(|entry| entry.path.clone()));
    // Beside files with the game's names, any others are copies.
    if found.iter().any(|file| corner(file).is_some()) {
        found.retain(|file| corner(file).is_some());
    }
    if found.is_empty() { Err(why_no_regions(&world, &all)) } else { Ok(found) }
}

/// Where a folder of regions lies.
pub(super) struct Location<'a> {
    /// The name of its dimension.
    pub dimension: String,
    /// The folder that would be its world's.
    pub world: &'a Path,
}

impl<'a> Location<'a> {
    /// It goes by the names of the folders alone.
    pub fn of(regions: &'a Path) -> Self {
        let parent = |folder: &'a Path| folder.parent().unwrap_or(folder);
        let home = if is_called(regions, "region") { parent(regions) } else { regions };
        for (folder, dimension) in [("DIM-1", NETHER), ("DIM1", END)] {
            if is_called(home, folder) {
                return Self { dimension: dimension.into(), world: parent(home) };
            }
        }
        let folders = Vec::from_iter(home.ancestors().take(MAX_NAME_PARTS + 1));
        if let Some(top @ 2..) = folders.iter().position(|folder| is_called(folder, "dimensions")) {
            let parts = Vec::from_iter(folders[..top].iter().rev().map(|folder| name_of(folder)));
            let dimension = format!("{}:{}", parts[0], parts[1..].join("/"));
            return Self { dimension, world: parent(folders[top]) };
        }
        let dimension = if is_called(home, "the_nether") { NETHER } else { OVERWORLD };
        Self { dimension: dimension.into(), world: home }
    }
}

pub(super) fn no_dimensions(path: &Path) -> ImportError {
    unsupported(path, "is not a world folder, so no dimension can be chosen in it")
}

struct Search<'a> {
    files: &'a dyn Files,
    folders_left: usize,
}

impl Search<'_> {
    /// The folder itself, unless it only wraps a world, as a zip or a server's folder does.
    fn world_in(&mut self, folder: &Path) -> Result<PathBuf, ImportError> {
        if self.is_world(folder)? {
            return Ok(folder.into());
        }
        let mut candidates = vec![folder.to_owned()];
        for _ in 0..MAX_WRAPPING_FOLDERS {
            candidates = candidates.iter().flat_map(|outer| self.folders_in(outer)).collect();
            let mut worlds = candidates.clone();
            worlds.retain(|inner| self.is_world(inner).unwrap_or(false));
            let parts = Vec::from_iter(worlds.iter().flat_map(|world| bukkit_folders(world)));
            worlds.retain(|world| !parts.contains(world));
            match &worlds[..] {
                [] => {}
                [only] => return Ok(only.clone()),
                several => return Err(several_worlds(folder, several)),
            }
        }
        Ok(folder.into())
    }

    /// Whether a folder is a world of any edition, or one of regions.
    fn is_world(&mut self, folder: &Path) -> Result<bool, ImportError> {
        let tells = |entry: &Entry| is_region(entry) || entry.is_called("level.dat");
        Ok(list(self.files, folder)?.iter().any(tells) || !self.dimensions(folder)?.is_empty())
    }

    /// The dimensions of a world, and those that Bukkit keeps beside it.
    fn dimensions_with_neighbours(
        &mut self,
        world: &Path,
    ) -> Result<Vec<DimensionFolder>, ImportError> {
        let mut found = self.dimensions(world)?;
        for neighbour in bukkit_folders(world) {
            if !found.is_empty() && self.files.is_folder(&neighbour) {
                // Bukkit moves a dimension there, so one that is in both places is stale in the world.
                let moved = self.dimensions(&neighbour)?;
                found.splice(..0, moved.into_iter().filter(|moved| moved.name != OVERWORLD));
            }
        }
        Ok(found)
    }

    /// Those of the newest layout come first.
    fn dimensions(&mut self, world: &Path) -> Result<Vec<DimensionFolder>, ImportError> {
        let child = |folder: &Path, name| {
            find(self.files, folder, name).filter(|entry| entry.is_folder).map(|entry| entry.path)
        };
        let mut level = Vec::from_iter(child(world, "dimensions"));
        let older = [Some(world.into()), child(world, "DIM-1"), child(world, "DIM1")];
        let mut folders = Vec::new();
        for parts in 1..=MAX_NAME_PARTS {
            level = level.iter().flat_map(|outer| self.folders_in(outer)).collect();
            level.retain(|folder| !is_called(folder, "region"));
            // The first part is the namespace.
            if parts > 1 {
                folders.extend(level.iter().map(|folder| (None, folder.clone())));
            }
        }
        let named = [OVERWORLD, NETHER, END].into_iter().zip(older);
        folders.extend(named.filter_map(|(name, folder)| Some((Some(name), folder?))));

        let mut found = Vec::new();
        for (name, folder) in folders {
            if let Some(Entry { path: regions, is_folder: true }) =
                find(self.files, &folder, "region")
                && !list(self.files, &regions)?.is_empty()
            {
                let name = name.map_or_else(|| Location::of(&regions).dimension, String::from);
                found.push(DimensionFolder { name, regions });
            }
        }
        Ok(found)
    }

    /// The folders in a folder, or none if it cannot be listed or the search has gone too far.
    fn folders_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        let entries = list(self.files, folder).unwrap_or_default().into_iter();
        let folders = entries.filter(|entry| entry.is_folder).map(|entry| entry.path);
        let folders = Vec::from_iter(folders.take(self.folders_left));
        self.folders_left -= folders.len();
        folders
    }
}

fn bukkit_folders(world: &Path) -> [PathBuf; 2] {
    BUKKIT_SUFFIXES.map(|suffix| {
        let mut name = world.file_name().unwrap_or_default().to_owned();
        name.push(suffix);
        world.with_file_name(name)
    })
}

fn full_name(dimension: &str) -> String {
    match &*dimension.trim().to_ascii_lowercase() {
        "nether" => NETHER.into(),
        "end" => END.into(),
        name if name.contains(':') => name.into(),
        name => format!("minecraft:{name}"),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn is_region(entry: &Entry) -> bool {
    has_extension(&entry.path, "mca")
}

/// What a folder holds, sorted, without what other systems keep beside a user's files.
fn list(files: &dyn Files, folder: &Path) -> Result<Vec<Entry>, ImportError> {
    let mut entries = files.list(folder).map_err(ImportError::io(folder))?;
    entries.retain(|entry| !entry.is_called("__MACOSX") && !name_of(&entry.path).starts_with("._"));
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(entries)
}

fn why_no_regions(world: &Path, entries: &[Entry]) -> ImportError {
    if entries.iter().any(|entry| has_extension(&entry.path, "mcr")) {
        ImportError::TooOld
    } else if entries.iter().any(|entry| entry.is_called("db")) {
        unsupported(world, "is a Bedrock Edition world; only Java Edition worlds can be read")
    } else if entries.iter().any(|entry| entry.is_called("pack.mcmeta")) {
        unsupported(world, "is a resource pack or a data pack, and not a Java world")
    } else {
        let cause = "is not a Java world: it has no .mca files, nor a `region` folder of them";
        unsupported(world, cause)
    }
}

fn several_worlds(folder: &Path, worlds: &[PathBuf]) -> ImportError {
    let within =
        |world: &PathBuf| world.strip_prefix(folder).unwrap_or(world).display().to_string();
    let names = Vec::from_iter(worlds.iter().take(MAX_LISTED).map(within)).join(", ");
    unsupported(folder, &format!("holds {} worlds; choose one, such as: {names}", worlds.len()))
}

fn unsupported(path: &Path, cause: &str) -> ImportError {
    let name = if path == "" { "this".into() } else { path.display().to_string() };
    ImportError::Unsupported(format!("{name} {cause}"))
}

//! Which files of the folder `--static` may be served.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use voxrt::formats::FileKind;

use crate::options::{Options, Origin};
use crate::worlds;

pub struct Site {
    /// These paths have no link in them.
    root: PathBuf,
    /// The worlds' saves, and what they were imported from.
    worlds: Vec<PathBuf>,
}

impl Site {
    /// The site of these options, if they have one. The worlds must have been opened.
    pub fn new(options: &Options) -> Result<Option<Self>> {
        let Some(root) = &options.static_files else { return Ok(None) };
        let context = || format!("cannot serve the folder {}", root.display());
        let root = root.canonicalize().with_context(context)?;
        let mut worlds = vec![options.data.clone()];
        for spec in options.worlds() {
            worlds.push(worlds::save_path(&spec, options));
            if let Origin::Path(path) = spec.origin {
                // A Java world may be named by the `level.dat` in its folder.
                let is_level =
                    path.file_name().is_some_and(|n| n.eq_ignore_ascii_case("level.dat"));
                worlds.push(if is_level { path.with_file_name(".") } else { path });
            }
        }
        let worlds = worlds.iter().filter_map(|path| path.canonicalize().ok());
        // Saves may lie among the site's own files, and are then told by their names.
        let worlds = worlds.filter(|path| !root.starts_with(path)).collect();
        Ok(Some(Self { root, worlds }))
    }

    /// The file for the path of a request, unless there is none or it is not for the public.
    pub fn file(&self, requested: &str) -> Option<PathBuf> {
        let mut file = self.root.join(requested);
        if file.is_dir() {
            file.push("index.html");
        }
        // Resolving `..` and links first leaves no way out of the folder.
        let file = file.canonicalize().ok()?;
        let is_public = !is_named_private(file.strip_prefix(&self.root).ok()?)
            && !self.worlds.iter().any(|world| file.starts_with(world))
            && file.is_file()
            && !is_save(&file);
        is_public.then_some(file)
    }
}

/// It goes by the first bytes alone. Telling every kind of file could mean unpacking it.
fn is_save(path: &Path) -> bool {
    let mut start = [0; 16];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(FileKind::of(&start), Ok(FileKind::Save))
}

/// Whether a path within the site has a hidden part, such as `.git`, or is of a save or its journal.
fn is_named_private(path: &Path) -> bool {
    path.iter().map(|part| part.to_string_lossy().to_lowercase()).any(|part| {
        let is_hidden = part.starts_with('.') && part != ".well-known";
        is_hidden
            || [".voxrt", ".voxrt-journal", ".voxrt-wal"].iter().any(|end| part.ends_with(end))
    })
}

//! The files that a command writes, none of which may take the place of a file of another kind.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// A kind of file that is written.
pub struct Format {
    extension: &'static str,
    /// What such a file starts with.
    magic: &'static [u8],
}

pub const GLB: Format = Format { extension: "glb", magic: b"glTF" };
pub const PNG: Format = Format { extension: "png", magic: b"\x89PNG" };

/// A path that a file of some format may be written to.
pub struct Output<'a>(&'a Path);

impl<'a> Output<'a> {
    /// Checks a path before any work is done. No input is of a format that is written, so this
    /// also keeps a command from replacing its own.
    pub fn new(path: &'a Path, format: Format) -> Result<Self> {
        let Format { extension, magic } = format;
        let name = path.display();
        let has_extension =
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension));
        ensure!(
            has_extension,
            "cannot write {name}: the name of this output must end in .{extension}"
        );
        if path.exists() {
            ensure!(path.is_file(), "cannot write {name}: it is not a plain file");
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(magic.len() as u64).read_to_end(&mut start))
                .with_context(|| format!("cannot write {name}"))?;
            ensure!(
                start.is_empty() || start == magic,
                "cannot write {name}: it would replace a file that is not a .{extension}"
            );
        }
        Ok(Self(path))
    }

    /// Writes the file whole, or leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            // Through a link, it is the file at its end that is replaced.
            let path = fs::canonicalize(self.0).or_else(|_| std::path::absolute(self.0))?;
            let folder = path.parent().context("it is in no folder")?;
            let mut draft =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            draft.write_all(bytes)?;
            Ok(draft.persist(path).map(drop)?)
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}

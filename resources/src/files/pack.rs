//! A resource pack as a host gives it.

use std::path::{Path, PathBuf};

/// A resource pack, the game's jar or a mod's: a path, the bytes of a zip, or files in memory.
///
/// A path or bytes become one through `into`.
#[derive(Clone, Debug)]
pub struct ResourcePack<'a> {
    pub(super) name: Option<String>,
    pub(super) contents: Contents<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Contents<'a> {
    /// A zip or a folder.
    Path(PathBuf),
    Zip(&'a [u8]),
    Files(Vec<(&'a str, &'a [u8])>),
}

impl<'a> ResourcePack<'a> {
    /// A folder in memory: the path and the bytes of each file, such as
    /// `assets/minecraft/textures/block/stone.png`.
    pub fn files(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self { name: None, contents: Contents::Files(files.into_iter().collect()) }
    }

    /// Sets what reports call it. That is otherwise its file's name, or its place in the stack.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl From<PathBuf> for ResourcePack<'_> {
    fn from(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name: Some(name), contents: Contents::Path(path) }
    }
}

impl From<&PathBuf> for ResourcePack<'_> {
    fn from(path: &PathBuf) -> Self {
        path.clone().into()
    }
}

impl From<&Path> for ResourcePack<'_> {
    fn from(path: &Path) -> Self {
        path.to_owned().into()
    }
}

impl From<&str> for ResourcePack<'_> {
    fn from(path: &str) -> Self {
        PathBuf::from(path).into()
    }
}

impl<'a> From<&'a [u8]> for ResourcePack<'a> {
    fn from(zip: &'a [u8]) -> Self {
        Self { name: None, contents: Contents::Zip(zip) }
    }
}

impl<'a> From<&'a Vec<u8>> for ResourcePack<'a> {
    fn from(zip: &'a Vec<u8>) -> Self {
        zip.as_slice().into()
    }
}

//! Finds at the start what clients would fail to use of the packages.

use anyhow::Result;
use tracing::warn;
use voxrt::resources::ResourcePack;
use voxrt::{BlockTable, LoadResources};

use crate::packages::Packages;

/// Fails on a zip that is no resource pack, and logs each file that clients will leave out.
pub fn check(packages: &Packages) -> Result<()> {
    // Each is loaded alone, since a stack passes over a zip that is no pack.
    for (path, zip) in packages.of_kind("resources") {
        let pack = ResourcePack::from(zip).named(path);
        for problem in BlockTable::builtin().load_resources([pack])?.problems {
            warn!("{problem}");
        }
    }
    check_images(packages)?;
    for (path, source) in packages.of_kind("shader") {
        if !String::from_utf8_lossy(source).contains("shade_") {
            warn!("{path}: it defines no function `shade_TEXTURE`");
        }
    }
    for (path, sound) in packages.of_kind("sound") {
        if !sound.starts_with(b"RIFF") && !sound.starts_with(b"OggS") {
            warn!("{path}: it is no WAV or Ogg file");
        }
    }
    Ok(())
}

/// Reads the loose images as clients do: as the textures of a resource pack.
fn check_images(packages: &Packages) -> Result<()> {
    let (paths, images): (Vec<_>, Vec<_>) = packages.of_kind("texture").unzip();
    let in_pack = |index| format!("assets/minecraft/textures/block/{index}.png");
    let files: Vec<_> = (0..paths.len()).map(in_pack).collect();
    let pack = ResourcePack::files(files.iter().map(String::as_str).zip(images));
    for problem in BlockTable::new().load_resources([pack])?.problems {
        if let Some(index) = files.iter().position(|file| *file == problem.file) {
            warn!("{}: {}", paths[index], problem.cause);
        }
    }
    Ok(())
}

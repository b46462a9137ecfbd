//! Packages: a block pack with the textures, resource packs, shader snippets and sounds that a
//! client gives it.

use std::collections::BTreeMap;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tracing::warn;
use voxrt::BlockTable;
use voxrt::net::PROTOCOL_VERSION;

/// What clients accept.
const MAX_FILE: u64 = 64 << 20;
const MAX_TOTAL: usize = 128 << 20;

/// The extensions that a package may hold, each with its kind and its media type. None is a script.
const KINDS: [(&str, &str, &str); 6] = [
    ("json", "pack", "application/json"),
    ("png", "texture", "image/png"),
    ("zip", "resources", "application/zip"),
    ("glsl", "shader", "text/plain; charset=utf-8"),
    ("wav", "sound", "audio/wav"),
    ("ogg", "sound", "audio/ogg"),
];

macro_rules! embedded {
    ($($file:literal),*) => {
        [$(($file, include_bytes!(concat!("../packages/trampoline/", $file)).as_slice())),*]
    };
}

pub struct File {
    pub bytes: Bytes,
    pub media_type: &'static str,
    kind: &'static str,
}

/// Every file, by package and name. They are read once, so their hashes stay true.
#[derive(Default)]
pub struct Packages(BTreeMap<String, BTreeMap<String, File>>);

impl Packages {
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let mut packages = Self::default();
        let trampoline = embedded![
            "pack.json",
            "trampoline_top.png",
            "trampoline_side.png",
            "trampoline.glsl",
            "trampoline.wav"
        ];
        for (name, bytes) in trampoline {
            packages.add("trampoline", name, || Ok(Bytes::from_static(bytes)))?;
        }
        if let Some(folder) = folder {
            packages
                .read(folder)
                .with_context(|| format!("cannot read the packages in {}", folder.display()))?;
        }
        Ok(packages)
    }

    /// The built-in blocks, and those of each package in the order of the manifest.
    pub fn blocks(&self) -> Result<BlockTable> {
        let mut table = BlockTable::builtin();
        for file in self.of_kind("pack") {
            table.load_pack(&[file])?;
        }
        Ok(table)
    }

    /// The path and the bytes of each file of one kind, in the order of the manifest.
    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = (String, &[u8])> {
        self.0.iter().flat_map(move |(package, files)| {
            let files = files.iter().filter(move |(_, file)| file.kind == kind);
            files.map(move |(name, file)| (format!("{package}/{name}"), &file.bytes[..]))
        })
    }

    pub fn file(&self, package: &str, name: &str) -> Option<&File> {
        self.0.get(package)?.get(name)
    }

    pub fn manifest(&self) -> Value {
        let packages = self.0.iter().map(|(package, files)| {
            let files = files.iter().map(|(name, File { bytes, kind, .. })| {
                let url = format!("/packages/{package}/{name}");
                let sha256 = hex::encode(Sha256::digest(bytes));
                json!({ "path": name, "url": url, "kind": kind, "size": bytes.len(), "sha256": sha256 })
            });
            json!({ "name": package, "files": files.collect::<Vec<_>>() })
        });
        json!({ "protocol": PROTOCOL_VERSION, "packages": packages.collect::<Vec<_>>() })
    }

    fn read(&mut self, folder: &Path) -> Result<()> {
        for package in entries_of(folder, FileType::is_dir, "each package must be a folder")? {
            for file in entries_of(&package, FileType::is_file, "a package holds only plain files")?
            {
                let read = || {
                    ensure!(file.metadata()?.len() <= MAX_FILE, "it is over 64 MiB");
                    Ok(fs::read(&file)?.into())
                };
                self.add(&name_of(&package), &name_of(&file), read)
                    .with_context(|| format!("cannot use {}", file.display()))?;
            }
        }
        Ok(())
    }

    /// Adds a file, unless it is hidden or of no kind that a package holds.
    fn add(
        &mut self,
        package: &str,
        name: &str,
        read: impl FnOnce() -> Result<Bytes>,
    ) -> Result<()> {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let kind = KINDS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(extension));
        let Some(&(_, kind, media_type)) = kind else { return Ok(()) };
        if name.starts_with('.') {
            return Ok(());
        }
        let is_plain = [package, name]
            .concat()
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        ensure!(is_plain, "a name may have only letters from a to z, digits, ., _ and -");
        let file = File { bytes: read()?, media_type, kind };
        self.0.entry(package.into()).or_default().insert(name.into(), file);
        let total: usize =
            self.0.values().flat_map(BTreeMap::values).map(|file| file.bytes.len()).sum();
        ensure!(total <= MAX_TOTAL, "the packages are over 128 MiB in all");
        Ok(())
    }
}

/// The entries of a folder that are of one type. The log names the others, with the rule that they
/// break. Links are among those, so nothing outside the folder is served.
fn entries_of(folder: &Path, is_wanted: fn(&FileType) -> bool, rule: &str) -> Result<Vec<PathBuf>> {
    let mut wanted = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
    {
        let entry = entry?;
        let path = entry.path();
        if is_wanted(&entry.file_type()?) {
            wanted.push(path);
        } else if !name_of(&path).starts_with('.') {
            warn!("{} is left out: {rule}", path.display());
        }
    }
    Ok(wanted)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

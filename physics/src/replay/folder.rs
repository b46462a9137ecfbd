//! Finds and reads the files of a folder of scenarios.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use voxrt_core::BlockTable;

use super::pack::Blocks;
use super::topic::Topic;
use super::{ReplayError, Suite};

const BLOCKS: &str = "blocks.json";

impl Suite {
    /// Reads `blocks.json` and every other `.json` file of a folder.
    ///
    /// # Errors
    /// If a file cannot be read, is not in the format or is past a limit, or there is no scenario.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let folder = folder.as_ref();
        let (blocks, topics): (Vec<_>, Vec<_>) =
            json_files(folder)?.into_iter().partition(|path| {
                path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(BLOCKS))
            });
        let path = blocks.first().ok_or_else(|| invalid(folder, format!("has no {BLOCKS}")))?;
        let blocks: Blocks = read(path)?;
        let pack = blocks.to_pack();
        BlockTable::new().load_pack(&[("as a pack", &pack)]).map_err(|why| invalid(path, why))?;

        let (mut scenarios, mut ticks_left) = (Vec::new(), Self::MAX_TICKS);
        for path in &topics {
            for recorded in read::<Topic>(path)?.scenarios {
                let scenario = recorded
                    .expand(&blocks, ticks_left)
                    .map_err(|why| invalid(path, format!("scenario {}: {why}", recorded.id)))?;
                ticks_left -= scenario.ticks.len();
                scenarios.push(scenario);
            }
        }
        if scenarios.is_empty() {
            return Err(invalid(folder, "has no scenarios"));
        }
        Ok(Self { pack, scenarios })
    }
}

/// In order of name. Hidden files, such as those that macOS adds to archives, are left out.
fn json_files(folder: &Path) -> Result<Vec<PathBuf>, ReplayError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths: Vec<PathBuf> = entries
        .map_err(|cause| ReplayError::Io { path: folder.into(), cause })?
        .into_iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")))
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    Ok(paths)
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, ReplayError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let text =
        fs::read_to_string(path).map_err(|cause| ReplayError::Io { path: path.into(), cause })?;
    let text = text.trim_start_matches('\u{feff}');
    // A later format may differ in any other field, so its number is checked first.
    match serde_json::from_str(text).map_err(|why| invalid(path, why))? {
        Header { format: 1 } => serde_json::from_str(text).map_err(|why| invalid(path, why)),
        Header { format } => Err(invalid(path, format!("is in format {format}; only 1 is known"))),
    }
}

fn invalid(path: &Path, why: impl ToString) -> ReplayError {
    ReplayError::Invalid { path: path.into(), message: why.to_string() }
}

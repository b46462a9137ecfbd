//! Finds and reads the files of a folder of scenarios.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;
use voxrt_core::BlockTable;

use crate::blocks::BlockList;
use crate::error::Fallible;
use crate::json::read_exactly;
use crate::topic::{Recording, Topic};
use crate::{Cause, Failure, ReplayError, Suite};

const BLOCKS_FILE: &str = "blocks.json";

impl Suite {
    /// Reads `blocks.json` and every other `.json` file of a folder. A scenario that cannot be read
    /// is listed in [`Self::unplayable`], and the rest are not affected.
    ///
    /// # Errors
    /// If the folder or its `blocks.json` cannot be read, or there is no scenario.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let folder = folder.as_ref();
        let mut paths = json_files(folder)?;
        let Some(index) = paths.iter().position(|path| is_blocks_file(path)) else {
            return Err(ReplayError::invalid(folder, format!("has no {BLOCKS_FILE}")));
        };
        let blocks_path = paths.remove(index);
        let mut loader = Loader::new(&read_text(&blocks_path)?)
            .map_err(|reason| ReplayError::invalid(&blocks_path, reason))?;
        for path in &paths {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            if let Err(reason) = loader.add_topic(path, &file) {
                loader.refuse(file.into(), reason.to_string());
            }
        }
        let suite = loader.suite;
        if suite.scenarios.is_empty() && suite.unplayable.is_empty() {
            return Err(ReplayError::invalid(folder, "has no scenarios"));
        }
        Ok(suite)
    }
}

struct Loader {
    suite: Suite,
    blocks: BlockList,
    ticks_left: usize,
}

impl Loader {
    fn new(blocks_json: &str) -> Fallible<Self> {
        check_format(blocks_json)?;
        let blocks: BlockList = read_exactly(serde_json::from_str(blocks_json)?)?;
        let pack = blocks.to_pack();
        BlockTable::new().load_pack(&pack)?;
        let suite = Suite { pack, scenarios: Vec::new(), unplayable: Vec::new() };
        Ok(Self { suite, blocks, ticks_left: Suite::MAX_TICKS })
    }

    fn add_topic(&mut self, path: &Path, file: &str) -> Fallible<()> {
        let text = read_text(path)?;
        check_format(&text)?;
        let topic: Topic = serde_json::from_str(&text)?;
        for (number, json) in (1..).zip(topic.scenarios) {
            if let Err(reason) = self.add_scenario(json) {
                let name = id_of(json).unwrap_or_else(|| format!("scenario {number}"));
                self.refuse(name, format!("in {file}, {reason}"));
            }
        }
        Ok(())
    }

    fn add_scenario(&mut self, json: &RawValue) -> Fallible<()> {
        let scenario = read_exactly::<Recording>(json)?.expand(&self.blocks, self.ticks_left)?;
        self.ticks_left -= scenario.ticks.len();
        self.suite.scenarios.push(scenario);
        Ok(())
    }

    fn refuse(&mut self, scenario: String, reason: String) {
        self.suite.unplayable.push(Failure { scenario, cause: Cause::Unplayable(reason) });
    }
}

/// The name of a scenario, whatever else is wrong with it.
fn id_of(scenario: &RawValue) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    Some(serde_json::from_str::<Named>(scenario.get()).ok()?.id)
}

/// A later format may differ in any other field, so its number is checked first.
fn check_format(json: &str) -> Fallible<()> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    match serde_json::from_str::<Header>(json)?.format {
        1 => Ok(()),
        format => Err(format!("it is in format {format}; only 1 is known").into()),
    }
}

fn is_blocks_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(BLOCKS_FILE))
}

/// In order of name. Hidden files, such as those that macOS adds to archives, are left out.
fn json_files(folder: &Path) -> Result<Vec<PathBuf>, ReplayError> {
    let unreadable = |cause| ReplayError::Io { path: folder.into(), cause };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if is_json && !is_hidden && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn read_text(path: &Path) -> Result<String, ReplayError> {
    let bytes = fs::read(path).map_err(|cause| ReplayError::Io { path: path.into(), cause })?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

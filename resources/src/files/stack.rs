//! The files of all packs by their paths, where the top pack wins, and the problems found in them.

use std::collections::BTreeMap;

use super::archive::Archive;
use super::json::{self, Value};
use super::metadata::{DEFAULT_FORMAT, Filter, format_of_jar, overlays};
use super::{Fault, Kind, Name, ResourcePack};
use crate::limits::{MAX_ALL_JSON_BYTES, MAX_ALL_PNG_BYTES, MAX_JSON_BYTES, MAX_PNG_BYTES};
use crate::{ResourceError, ResourceProblem};

/// The folders of a namespace that have anything for blocks.
const READ_FOLDERS: [&str; 4] = ["blockstates/", "models/", "textures/", "atlases/blocks.json"];
/// The bytes of paths that all filters together may be tried on.
const MAX_FILTER_WORK: usize = 1 << 24;

/// One file of one pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct File {
    /// The pack's place in the stack, from 0 at the bottom.
    pub rank: usize,
    index: usize,
}

pub struct Stack<'a> {
    packs: Vec<Archive<'a>>,
    /// By their paths within `assets`, in lower case. Each list goes from the lowest to the top.
    files: BTreeMap<String, Vec<File>>,
    json_bytes_left: usize,
    png_bytes_left: usize,
    filter_work_left: usize,
    /// Each with the rank of its pack.
    problems: Vec<(usize, ResourceProblem)>,
}

impl<'a> Stack<'a> {
    pub fn open(packs: &'a [ResourcePack]) -> Result<Self, ResourceError> {
        let packs = packs.iter().enumerate().map(|(place, pack)| Archive::open(pack, place));
        let mut stack = Self {
            packs: packs.collect::<Result<_, _>>()?,
            files: BTreeMap::new(),
            json_bytes_left: MAX_ALL_JSON_BYTES,
            png_bytes_left: MAX_ALL_PNG_BYTES,
            filter_work_left: MAX_FILTER_WORK,
            problems: Vec::new(),
        };
        let roots = Vec::from_iter(stack.packs.iter().map(|pack| find_root(&pack.paths)));
        if let (Some(first), true) = (stack.packs.first(), roots.iter().all(Option::is_none)) {
            let cause = why_no_pack(&first.paths).into();
            return Err(ResourceError::NotAPack { pack: first.name.clone(), cause });
        }
        let mut format = DEFAULT_FORMAT;
        for (rank, root) in roots.into_iter().enumerate() {
            match root {
                Some(root) => stack.add_pack(rank, &root, &mut format),
                None => stack.report_at(rank, "", why_no_pack(&stack.packs[rank].paths).into()),
            }
        }
        Ok(stack)
    }

    /// Puts a pack's files on top. `format` is what overlays are chosen by.
    fn add_pack(&mut self, rank: usize, root: &str, format: &mut i32) {
        if !root.is_empty() {
            let cause =
                "the pack lies in this folder and not at the top, where the game would look";
            self.report_at(rank, root, format!("{cause}; it has been loaded all the same"));
        }
        let paths = self.packs[rank].paths.iter().map(|path| path.to_ascii_lowercase());
        let paths = Vec::from_iter(paths);
        let root = root.to_ascii_lowercase();
        let at_root = |name: &str| {
            let index = paths.iter().position(|path| path.strip_prefix(&root) == Some(name))?;
            Some(File { rank, index })
        };
        // A mod may have a file of this name that means something else.
        let version = at_root("version.json").and_then(|file| self.read_json(file).ok());
        *format = version.as_ref().and_then(format_of_jar).unwrap_or(*format);

        let mut folders = vec![format!("{root}assets/")];
        if let Some(file) = at_root("pack.mcmeta")
            && let Some(metadata) = self.parse(file, |metadata| Ok(metadata.clone()))
        {
            let overlays = self.or_report(file, overlays(&metadata, *format)).unwrap_or_default();
            folders.extend(overlays.iter().map(|overlay| format!("{root}{overlay}/assets/")));
            let hidden = Filter::all_of(&metadata).and_then(|filters| self.hide(&filters));
            self.or_report(file, hidden);
        }
        for folder in folders {
            for (index, path) in paths.iter().enumerate() {
                if let Some(path) = path.strip_prefix(&folder).filter(|path| is_read(path)) {
                    self.files.entry(path.into()).or_default().push(File { rank, index });
                }
            }
        }
        let has = |folder: &str| paths.iter().any(|path| path.contains(folder));
        if has("assets/minecraft/textures/blocks/") && !has("assets/minecraft/textures/block/") {
            let cause = "the pack is for version 1.12 or older, whose textures had other names";
            self.report_at(rank, "assets/minecraft/textures/blocks/", cause.into());
        }
    }

    fn hide(&mut self, filters: &[Filter]) -> Result<(), Fault> {
        if filters.is_empty() {
            return Ok(());
        }
        let work = self.files.keys().map(String::len).sum::<usize>().saturating_mul(filters.len());
        let left = self.filter_work_left.checked_sub(work);
        self.filter_work_left = left.ok_or("filter: there are too many for so many files")?;
        self.files.retain(|path, _| !filters.iter().any(|filter| filter.hides(path)));
        Ok(())
    }

    /// The top file with a path within `assets`.
    pub fn find(&self, path: &str) -> Option<File> {
        self.find_all(path).last().copied()
    }

    /// The files of all packs with that path, lowest first.
    pub fn find_all(&self, path: &str) -> &[File] {
        self.files.get(path).map_or(&[], Vec::as_slice)
    }

    /// The name of each file of one kind, in order.
    pub fn names(&self, kind: Kind) -> Vec<Name> {
        self.files.keys().filter_map(|path| Name::of_file(kind, path)).collect()
    }

    /// Reads a JSON file, or reports why it cannot be.
    pub fn parse<T>(
        &mut self,
        file: File,
        read: impl FnOnce(&Value) -> Result<T, Fault>,
    ) -> Option<T> {
        let outcome = self.read_json(file).and_then(|value| read(&value));
        self.or_report(file, outcome)
    }

    fn read_json(&mut self, file: File) -> Result<Value, Fault> {
        let pack = &mut self.packs[file.rank];
        json::parse(&read_within(pack, file, MAX_JSON_BYTES, &mut self.json_bytes_left)?)
    }

    pub fn read_png(&mut self, file: File) -> Result<Vec<u8>, Fault> {
        read_within(&mut self.packs[file.rank], file, MAX_PNG_BYTES, &mut self.png_bytes_left)
    }

    pub fn or_report<T>(&mut self, file: File, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|cause| self.report(file, cause)).ok()
    }

    pub fn report(&mut self, file: File, cause: Fault) {
        let path = self.packs[file.rank].paths[file.index].clone();
        self.report_at(file.rank, &path, cause);
    }

    /// Reports what is wrong with the stack as a whole.
    pub fn report_of_all(&mut self, cause: Fault) {
        let problem = ResourceProblem { pack: String::new(), file: String::new(), cause };
        self.problems.push((usize::MAX, problem));
    }

    fn report_at(&mut self, rank: usize, file: &str, cause: Fault) {
        let pack = self.packs[rank].name.clone();
        self.problems.push((rank, ResourceProblem { pack, file: file.into(), cause }));
    }

    pub fn pack_names(&self) -> Vec<String> {
        self.packs.iter().map(|pack| pack.name.clone()).collect()
    }

    pub fn into_problems(mut self) -> Vec<ResourceProblem> {
        self.problems.sort();
        self.problems.dedup();
        self.problems.into_iter().map(|(_, problem)| problem).collect()
    }
}

/// Reads a file of at most `limit` bytes, and takes its size from the bytes that are `left`.
fn read_within(
    pack: &mut Archive,
    file: File,
    limit: usize,
    left: &mut usize,
) -> Result<Vec<u8>, Fault> {
    if *left == 0 {
        return Err("the packs hold more than can be read; see the limits in the manual".into());
    }
    let bytes = pack.read(file.index, limit);
    // What was read in vain has taken time too, so a failure counts as a part of the limit.
    *left = left.saturating_sub(bytes.as_ref().map_or(limit / 64, Vec::len));
    bytes
}

fn is_read(path: &str) -> bool {
    // macOS puts such a file beside each one that it copies to some disks.
    let is_resource_fork = path.contains("/._");
    let within = path.split_once('/').map_or("", |(_, within)| within);
    READ_FOLDERS.iter().any(|folder| within.starts_with(folder)) && !is_resource_fork
}

/// The topmost folder that has `assets` or `pack.mcmeta`, with its `/`. People often zip a pack's
/// folder, and not what is in it.
fn find_root(paths: &[String]) -> Option<String> {
    let root_of = |path: &String| {
        let mut length = 0;
        for part in path.split('/') {
            let is_folder = length + part.len() < path.len();
            if part.eq_ignore_ascii_case(if is_folder { "assets" } else { "pack.mcmeta" }) {
                return Some(path[..length].to_owned());
            }
            length += part.len() + 1;
        }
        None
    };
    let roots = paths.iter().filter(|path| !path.starts_with("__MACOSX/")).filter_map(root_of);
    roots.min_by_key(|root| root.matches('/').count())
}

fn why_no_pack(paths: &[String]) -> &'static str {
    let has = |ending: &str| paths.iter().any(|path| path.to_ascii_lowercase().ends_with(ending));
    if has("level.dat") {
        "it is a world"
    } else if has("manifest.json") {
        "it has no folder `assets`, and may be for Bedrock Edition"
    } else if has(".zip") || has(".jar") {
        "it has no folder `assets`, but holds another zip; unpack it first"
    } else {
        "it has no folder `assets`"
    }
}

//! What `pack.mcmeta` says of a pack's files: its overlays, and what it hides of the packs below.

use regex_lite::{Regex, RegexBuilder};

use super::Fault;
use super::json::{self, Value};
use crate::limits::MAX_LIST;

/// The resource format that overlays are chosen by, unless the stack has a jar to say another. It is
/// that of version 26.1.
pub const DEFAULT_FORMAT: i32 = 84;

/// The resource format in a jar's `version.json`.
pub fn format_of_jar(version: &Value) -> Option<i32> {
    let formats = json::get(version, "pack_version")?;
    let format = json::get(formats, "resource_major").or_else(|| json::get(formats, "resource"));
    json::whole(format.unwrap_or(formats), 0, i32::MAX).ok()
}

/// The folders of the overlays that are for a format, lowest first.
pub fn overlays(metadata: &Value, format: i32) -> Result<Vec<String>, Fault> {
    let mut folders = Vec::new();
    for entry in section(metadata, "overlays", "entries")? {
        let [least, greatest] = formats_of(entry).map_err(|fault| format!("overlays: {fault}"))?;
        if (least..=greatest).contains(&format) {
            folders.push(json::required(entry, "directory", json::word)?);
        }
    }
    Ok(folders)
}

/// The least and the greatest format that an overlay is for.
fn formats_of(entry: &Value) -> Result<[i32; 2], Fault> {
    let whole = |value: &Value| json::whole(value, 0, i32::MAX);
    // A format may be a list of its major and its minor number.
    let major = |value: &Value| whole(json::one_or_more(value).first().unwrap_or(value));
    if let Some(least) = json::optional(entry, "min_format", major)? {
        return Ok([least, json::required(entry, "max_format", major)?]);
    }
    json::required(entry, "formats", |formats| match formats {
        Value::Object(_) => Ok([
            json::required(formats, "min_inclusive", whole)?,
            json::required(formats, "max_inclusive", whole)?,
        ]),
        Value::Array(_) => Ok(json::numbers(formats)?.map(|format| format as i32)),
        _ => Ok([whole(formats)?; 2]),
    })
}

/// Some files that a pack hides of those below it. A pattern that is left out fits all.
pub struct Filter {
    namespace: Option<Regex>,
    path: Option<Regex>,
}

impl Filter {
    pub fn all_of(metadata: &Value) -> Result<Vec<Self>, Fault> {
        /// The time that a match takes grows with this.
        const MAX_PATTERN_BYTES: usize = 8 << 10;
        let pattern = |value| {
            let built = RegexBuilder::new(json::text(value)?).size_limit(MAX_PATTERN_BYTES).build();
            built.map_err(|error| error.to_string())
        };
        let read = |entry| {
            let namespace = json::optional(entry, "namespace", pattern)?;
            Ok(Self { namespace, path: json::optional(entry, "path", pattern)? })
        };
        let filters = section(metadata, "filter", "block")?.iter().map(read);
        filters.collect::<Result<_, Fault>>().map_err(|fault| format!("filter: {fault}"))
    }

    /// Takes a path within `assets`.
    pub fn hides(&self, path: &str) -> bool {
        let (namespace, path) = path.split_once('/').unwrap_or_default();
        let fits =
            |pattern: &Option<Regex>, text| pattern.as_ref().is_none_or(|it| it.is_match(text));
        fits(&self.namespace, namespace) && fits(&self.path, path)
    }
}

/// The list under a key of a section, which is empty if there is no such section.
fn section<'a>(metadata: &'a Value, name: &str, key: &str) -> Result<&'a [Value], Fault> {
    let entries =
        json::optional(metadata, name, |section| json::required(section, key, json::list))?;
    match entries.unwrap_or_default() {
        entries if entries.len() > MAX_LIST => {
            Err(format!("{name}: it has over {MAX_LIST} entries"))
        }
        entries => Ok(entries),
    }
}

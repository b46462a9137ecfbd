//! JSON values that know where in their file they stand.

use std::fmt;

use lexical_parse_float::FromLexical;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::index::Index;
use crate::blocks::BlockError;
use crate::blocks::error::{nearest, shorten, suggest};

/// The most bytes in a pack.
const MAX_BYTES: usize = 8 << 20;
/// The most lists and objects inside one another.
const MAX_DEPTH: usize = 24;

/// The error is boxed, so that each `?` passes on one word.
pub(super) type Result<T> = std::result::Result<T, Box<BlockError>>;

pub(super) struct PackFile<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> PackFile<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text }
    }

    pub fn root(&'a self) -> Result<Node<'a>> {
        let error = |line: usize, message: String| {
            Box::new(BlockError::Pack { file: self.name.into(), line, key: String::new(), message })
        };
        if self.text.len() > MAX_BYTES {
            return Err(error(1, format!("a pack may be at most {} MiB", MAX_BYTES >> 20)));
        }
        match serde_json::from_str::<&RawValue>(self.text) {
            Ok(raw) => Ok(Node { file: self, text: raw.get(), depth: 0 }),
            Err(cause) => Err(error(cause.line().max(1), format!("this is not JSON: {cause}"))),
        }
    }
}

/// A value, parsed one level at a time as it is asked for.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    file: &'a PackFile<'a>,
    text: &'a str,
    depth: usize,
}

impl<'a> Node<'a> {
    /// An error at this value.
    pub fn error(self, message: impl fmt::Display) -> Box<BlockError> {
        self.error_saying(&message)
    }

    #[inline(never)]
    fn error_saying(self, message: &dyn fmt::Display) -> Box<BlockError> {
        let offset = self.text.as_ptr().addr() - self.file.text.as_ptr().addr();
        Box::new(BlockError::Pack {
            file: self.file.name.into(),
            line: 1 + self.file.text[..offset].matches('\n').count(),
            key: self.path(),
            message: message.to_string(),
        })
    }

    /// An error for a `word` that is none of the valid names of a `what`.
    pub fn unknown<'b>(
        self,
        what: &str,
        word: &str,
        valid: impl IntoIterator<Item = &'b str>,
    ) -> Box<BlockError> {
        self.unknown_among(what, word, &mut valid.into_iter())
    }

    #[inline(never)]
    fn unknown_among(
        self,
        what: &str,
        word: &str,
        valid: &mut dyn Iterator<Item = &str>,
    ) -> Box<BlockError> {
        let hint = suggest(nearest(word, valid));
        self.error(format_args!("unknown {what} `{}`{hint}", shorten(word)))
    }

    /// An error for a value of the wrong form.
    pub fn expected(self, what: impl fmt::Display) -> Box<BlockError> {
        let found = self.text.lines().next().map_or("", shorten);
        self.error(format_args!("expected {what}, found `{found}`"))
    }

    /// The keys that lead here. Only errors need them, so they are found again from the root.
    fn path(self) -> String {
        let mut path = String::new();
        let mut outer = self.file.text;
        let holds_self =
            |raw: &RawValue| raw.get().as_bytes().as_ptr_range().contains(&self.text.as_ptr());
        for _ in 0..self.depth {
            if let Ok(Entries(entries)) = serde_json::from_str(outer) {
                let Some((key, raw)) = entries.iter().find(|(_, raw)| holds_self(raw)) else {
                    break;
                };
                path.extend([if path.is_empty() { "" } else { "." }, shorten(key)]);
                outer = raw.get();
            } else {
                let items: Vec<&RawValue> = serde_json::from_str(outer).unwrap_or_default();
                let Some(index) = items.iter().position(|raw| holds_self(raw)) else { break };
                path += &format!("[{index}]");
                outer = items[index].get();
            }
        }
        path
    }

    fn child(self, raw: &'a RawValue) -> Result<Node<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(format_args!("values may nest at most {MAX_DEPTH} deep")));
        }
        Ok(Node { text: raw.get(), depth: self.depth + 1, ..self })
    }

    /// The value as its file has it.
    pub fn json(self) -> &'a str {
        self.text
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_text(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// The members of an object in their order, with keys trimmed and in lower case. Notes are
    /// left out.
    pub fn entries(self) -> Result<Vec<(String, Node<'a>)>> {
        let Entries(raw) =
            serde_json::from_str(self.text).map_err(|_| self.expected("an object"))?;
        let mut seen = Index::default();
        let mut entries = Vec::with_capacity(raw.len());
        for (key, value) in raw {
            let key = key.trim().to_ascii_lowercase();
            let value = self.child(value)?;
            if key.starts_with("//") {
                continue;
            }
            if !seen.insert(&key) {
                return Err(value.error("this key is given twice"));
            }
            entries.push((key, value));
        }
        Ok(entries)
    }

    /// The values of `keys` in an object that has no others.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Node<'a>>; N]> {
        let mut fields = [None; N];
        self.read_fields(&keys, &mut fields)?;
        Ok(fields)
    }

    fn read_fields(self, keys: &[&str], fields: &mut [Option<Node<'a>>]) -> Result<()> {
        for (key, value) in self.entries()? {
            let Some(index) = keys.iter().position(|known| *known == key) else {
                return Err(value.unknown("key", &key, keys.iter().copied()));
            };
            fields[index] = Some(value);
        }
        Ok(())
    }

    pub fn items(self) -> Result<Vec<Node<'a>>> {
        let raw: Vec<&RawValue> =
            serde_json::from_str(self.text).map_err(|_| self.expected("a list"))?;
        raw.into_iter().map(|item| self.child(item)).collect()
    }

    /// The items of a list, or else this value alone.
    pub fn one_or_more(self) -> Result<Vec<Node<'a>>> {
        if self.is_list() { self.items() } else { Ok(vec![self]) }
    }

    /// A list of exactly `N` values.
    pub fn array<T: Copy + Default, const N: usize>(
        self,
        read: impl Fn(Node<'a>) -> Result<T>,
    ) -> Result<[T; N]> {
        let items = self.exact_items(N)?;
        let mut array = [T::default(); N];
        for (slot, item) in array.iter_mut().zip(items) {
            *slot = read(item)?;
        }
        Ok(array)
    }

    fn exact_items(self, count: usize) -> Result<Vec<Node<'a>>> {
        let items = self.items()?;
        if items.len() != count {
            return Err(self.expected(format_args!("a list of {count}")));
        }
        Ok(items)
    }

    /// A string, trimmed.
    pub fn text(self) -> Result<String> {
        match serde_json::from_str::<String>(self.text) {
            Ok(text) if text.len() <= 256 => Ok(text.trim().into()),
            _ => Err(self.expected("a string of at most 256 bytes")),
        }
    }

    /// A string in lower case. A number, `true` or `false` counts as its text.
    pub fn word(self) -> Result<String> {
        if self.flag().is_ok() || self.text.parse::<i32>().is_ok() {
            return Ok(self.text.into());
        }
        Ok(self.text()?.to_ascii_lowercase())
    }

    /// The position of this string among `names`.
    pub fn choice(self, what: &str, names: &[&str]) -> Result<usize> {
        let word = self.word()?;
        let index = names.iter().position(|name| *name == word);
        index.ok_or_else(|| self.unknown(what, &word, names.iter().copied()))
    }

    pub fn flag(self) -> Result<bool> {
        self.text.parse().map_err(|_| self.expected("`true` or `false`"))
    }

    pub fn number(self, min: i32, max: i32) -> Result<f64> {
        let number = f64::from_lexical(self.text.as_bytes())
            .ok()
            .filter(|number| (f64::from(min)..=f64::from(max)).contains(number));
        number.ok_or_else(|| self.expected(format_args!("a number from {min} to {max}")))
    }

    pub fn integer(self, min: i32, max: i32) -> Result<i32> {
        match self.number(min, max) {
            Ok(number) if number.fract() == 0.0 => Ok(number as i32),
            _ => Err(self.expected(format_args!("a whole number from {min} to {max}"))),
        }
    }

    /// `None` for `null`, else what `read` makes of it.
    pub fn nullable<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if self.is_null() { Ok(None) } else { read(self).map(Some) }
    }
}

/// The members of an object that need not be there.
pub(super) fn entries_of(object: Option<Node>) -> Result<Vec<(String, Node)>> {
    object.map_or(Ok(Vec::new()), Node::entries)
}

/// The value of a key among an object's members.
pub(super) fn member<'a>(entries: &[(String, Node<'a>)], key: &str) -> Option<Node<'a>> {
    entries.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
}

/// An object's members in the file's order, which decides ids and which rule wins.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

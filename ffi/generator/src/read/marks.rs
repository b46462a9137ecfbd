//! The attributes of a description, such as `#[input]` and `#[c(vxr_body)]`.

use anyhow::{Result, bail};
use syn::{Attribute, LitStr, Meta};

use super::source_of;
use crate::model::Language;

/// `ffi/description/README.md` says what each one means.
const KNOWN: &str = "c c_only closed count default defaults flag flat frozen get holds id input \
    internal js js_only js_output js_type length lent make nothing or_nonzero output owner prefix read_only \
    required set setters tag within zero_is_none";

/// The name of each mark, and what stands in its brackets.
#[derive(Clone, Default)]
pub(crate) struct Marks(Vec<(String, String)>);

impl Marks {
    pub fn of(attributes: &[Attribute]) -> Result<Self> {
        let mut marks = Vec::new();
        for attribute in attributes.iter().filter(|it| !it.path().is_ident("doc")) {
            let name = source_of(attribute.path());
            if !KNOWN.split(' ').any(|known| known == name) {
                bail!("there is no mark `#[{name}]`; the marks are: {KNOWN}");
            }
            let argument = match (&attribute.meta, attribute.parse_args::<LitStr>()) {
                (_, Ok(text)) => text.value(),
                (Meta::List(list), _) => list.tokens.to_string(),
                _ => String::new(),
            };
            marks.push((name, argument));
        }
        Ok(Self(marks))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, argument)| argument.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether a language has what is marked so.
    pub fn suit(&self, language: Language) -> bool {
        !self.has(if language == Language::C { "js_only" } else { "c_only" })
    }
}

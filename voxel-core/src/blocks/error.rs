//! What can go wrong with a block's name or a pack.

use super::BlockTable;

/// Why a block could not be found or added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlockError {
    /// The table has no block of this name.
    #[error("unknown block `{name}`{}", suggest(.nearest.as_deref()))]
    #[non_exhaustive]
    UnknownBlock {
        /// The name, in lower case.
        name: String,
        /// The most similar name that the table has.
        nearest: Option<String>,
    },
    /// The block has no property of this name.
    #[error("`{block}` has no property `{property}`{}", suggest(.nearest.as_deref()))]
    #[non_exhaustive]
    UnknownProperty {
        /// The block.
        block: String,
        /// The property, in lower case.
        property: String,
        /// The block's most similar property.
        nearest: Option<String>,
    },
    /// The property cannot have this value.
    #[error("`{property}` of `{block}` cannot be `{value}`{}", suggest(.nearest.as_deref()))]
    #[non_exhaustive]
    UnknownValue {
        /// The block.
        block: String,
        /// The property.
        property: String,
        /// The value, in lower case.
        value: String,
        /// The property's most similar value.
        nearest: Option<String>,
    },
    /// The text does not have the form of a state's name.
    #[error("`{name}` is not a block name: {reason}")]
    #[non_exhaustive]
    BadName {
        /// The start of the text.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The table cannot grow any more.
    #[error("the block table is full: it holds at most {} states", BlockTable::MAX_STATES)]
    TableFull,
    /// A pack has a mistake.
    #[error("{file}:{line}: {key}{}{message}", if .key.is_empty() { "" } else { ": " })]
    #[non_exhaustive]
    Pack {
        /// The name that the pack was loaded under.
        file: String,
        /// The line, counted from 1.
        line: usize,
        /// The path to the key, such as `blocks.lamp.emission`. Empty for a mistake of syntax.
        key: String,
        /// What is wrong, with the nearest valid name where there is one.
        message: String,
    },
}

/// The end of a message that offers `nearest`.
pub(super) fn suggest(nearest: Option<&str>) -> String {
    nearest.map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

/// The first of the candidates that is fewest edits from `word`.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = shorten(word).to_ascii_lowercase();
    candidates.min_by_key(|candidate| strsim::osa_distance(&word, shorten(candidate)))
}

/// As much of a user's text as a message should repeat.
pub(super) fn shorten(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}

//! What each record of a save is called.

use std::fmt;

use voxrt_core::{ColumnPos, SectionPos};

/// The key of a record.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    World,
    Section(SectionPos),
    Sky(ColumnPos),
    Player(String),
}

impl Key {
    pub const COLUMNS: &str = "column/";
    pub const PLAYERS: &str = "player/";

    /// What the keys of a column's sections and sky heights start with.
    pub fn column(column: ColumnPos) -> String {
        format!("{}{},{}/", Self::COLUMNS, column.x, column.z)
    }

    /// `None` for a kind of record that this release does not know.
    pub fn parse(key: &str) -> Option<Self> {
        if let Some(name) = key.strip_prefix(Self::PLAYERS) {
            return Some(Self::Player(name.into()));
        }
        let Some(rest) = key.strip_prefix(Self::COLUMNS) else {
            return (key == "world").then_some(Self::World);
        };
        let ((x, z), part) =
            rest.split_once('/').and_then(|(at, part)| Some((at.split_once(',')?, part)))?;
        let column = ColumnPos::new(x.parse().ok()?, z.parse().ok()?);
        match part {
            "sky" => Some(Self::Sky(column)),
            y => Some(Self::Section(column.section(y.parse().ok()?))),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World => f.write_str("world"),
            Self::Section(pos) => write!(f, "{}{}", Self::column(pos.column()), pos.y),
            Self::Sky(column) => write!(f, "{}sky", Self::column(*column)),
            Self::Player(name) => write!(f, "{}{name}", Self::PLAYERS),
        }
    }
}

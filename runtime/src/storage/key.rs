//! What each record of a save is called.

use std::fmt;

use voxrt_core::{ColumnPos, SectionPos};

/// The key of a record that a world reads itself. Every other is that of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The settings.
    World,
    /// Who has written last.
    Writer,
    /// The sections of unedited terrain that a world which streams by hand had loaded.
    Generated,
    Section(SectionPos),
    Sky(ColumnPos),
    /// Why a column cannot be had.
    Missing(ColumnPos),
}

impl Key {
    const COLUMNS: &str = "column/";

    /// What the keys of all that is saved of a column start with.
    pub fn column(column: ColumnPos) -> String {
        format!("{}{},{}/", Self::COLUMNS, column.x, column.z)
    }

    pub fn parse(key: &str) -> Option<Self> {
        let Some(rest) = key.strip_prefix(Self::COLUMNS) else {
            return match key {
                "world" => Some(Self::World),
                "writer" => Some(Self::Writer),
                "generated" => Some(Self::Generated),
                _ => None,
            };
        };
        let (column, part) = rest.split_once('/')?;
        let (x, z) = column.split_once(',')?;
        let column = ColumnPos::new(x.parse().ok()?, z.parse().ok()?);
        match part {
            "sky" => Some(Self::Sky(column)),
            "missing" => Some(Self::Missing(column)),
            y => Some(Self::Section(column.section(y.parse().ok()?))),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::World => f.write_str("world"),
            Self::Writer => f.write_str("writer"),
            Self::Generated => f.write_str("generated"),
            Self::Section(pos) => write!(f, "{}{}", Self::column(pos.column()), pos.y),
            Self::Sky(column) => write!(f, "{}sky", Self::column(column)),
            Self::Missing(column) => write!(f, "{}missing", Self::column(column)),
        }
    }
}

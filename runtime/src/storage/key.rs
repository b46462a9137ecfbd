//! What each record of a save is called.

use std::fmt;

use voxrt_core::{ColumnPos, SectionPos};
use voxrt_physics::BodyId;

const COLUMN_PREFIX: &str = "column/";

/// What a record is of, for the records that a world reads itself. `to_string` gives its key.
///
/// A record with any other key is a *note*, which a world only keeps, as for a server's players.
///
/// ```
/// # use voxrt_runtime::storage::RecordKey;
/// let key = RecordKey::Section([3, 4, -5].into());
/// assert_eq!(key.to_string(), "column/3,-5/4");
/// assert_eq!(RecordKey::parse("column/3,-5/4"), Some(key));
/// assert_eq!(RecordKey::parse("player/ada"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordKey {
    /// The world's settings. A storage that has it holds a save.
    World,
    /// Which world has written last.
    Writer,
    /// How many ticks the world has run.
    Clock,
    /// The sections of unedited terrain that a world which streams by hand had loaded.
    Generated,
    /// The blocks of a section, with their data and their ticks.
    Section(SectionPos),
    /// Where the sky ends in a column.
    Sky(ColumnPos),
    /// Why a column cannot be had, as plain UTF-8. The column stays unknown.
    Missing(ColumnPos),
    /// A body, under the column that it was in.
    Body(ColumnPos, BodyId),
    /// The greatest id that a body has had.
    LastBody,
}

impl RecordKey {
    /// What a key names, or `None` for that of a note.
    pub fn parse(key: &str) -> Option<Self> {
        let Some(rest) = key.strip_prefix(COLUMN_PREFIX) else {
            return match key {
                "world" => Some(Self::World),
                "writer" => Some(Self::Writer),
                "clock" => Some(Self::Clock),
                "generated" => Some(Self::Generated),
                "last-body" => Some(Self::LastBody),
                _ => None,
            };
        };
        let (column, part) = rest.split_once('/')?;
        let (x, z) = column.split_once(',')?;
        let column = ColumnPos::new(x.parse().ok()?, z.parse().ok()?);
        if let Some(id) = part.strip_prefix("body/") {
            return Some(Self::Body(column, BodyId(id.parse().ok()?)));
        }
        match part {
            "sky" => Some(Self::Sky(column)),
            "missing" => Some(Self::Missing(column)),
            y => Some(Self::Section(column.section(y.parse().ok()?))),
        }
    }

    /// The column that the record belongs to, unless it is of the whole world.
    pub fn column(self) -> Option<ColumnPos> {
        match self {
            Self::Section(pos) => Some(pos.column()),
            Self::Sky(column) | Self::Missing(column) | Self::Body(column, _) => Some(column),
            Self::World | Self::Writer | Self::Clock | Self::Generated | Self::LastBody => None,
        }
    }
}

/// What the keys of all that is saved of a column start with.
pub fn column_prefix(column: ColumnPos) -> String {
    format!("{COLUMN_PREFIX}{},{}/", column.x, column.z)
}

impl fmt::Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::World => f.write_str("world"),
            Self::Writer => f.write_str("writer"),
            Self::Clock => f.write_str("clock"),
            Self::Generated => f.write_str("generated"),
            Self::Section(pos) => write!(f, "{}{}", column_prefix(pos.column()), pos.y),
            Self::Sky(column) => write!(f, "{}sky", column_prefix(column)),
            Self::Missing(column) => write!(f, "{}missing", column_prefix(column)),
            Self::Body(column, id) => write!(f, "{}body/{}", column_prefix(column), id.0),
            Self::LastBody => f.write_str("last-body"),
        }
    }
}

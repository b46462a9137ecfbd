//! The items that place no block, and what they do to the host's characters.

use voxrt_net::Item;

use crate::stacks::are_alike;

/// The ids of the built-in tools lie far from those that a server's own game is likely to use.
const SWORD: u32 = 0x7678_0001;
const BOW: u32 = 0x7678_0002;

/// An item with a name, which the inventory offers and the host can give.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tool {
    /// What the host calls it, such as `sword`.
    pub name: String,
    /// The item. Its id tells it from all others.
    pub item: Item,
    /// How it is used, and so what it looks like.
    pub kind: ToolKind,
    /// How much a blow with it hurts, or an arrow from it at its full speed, in half hearts.
    pub strength: f32,
    /// How hard that pushes. A plain blow has 0.4.
    pub knockback: f32,
}

/// How a tool is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToolKind {
    /// It strikes what the player points at.
    Blade,
    /// It is drawn while the use button is held, and shoots an arrow when that is let go.
    Bow,
    /// It takes a fluid's source.
    Bucket,
}

impl Tool {
    /// A tool of a game's own, which hurts and pushes as a bare hand does.
    pub fn new(name: impl Into<String>, id: u32, kind: ToolKind) -> Self {
        let mut item = Item::new(id);
        item.sustained = kind == ToolKind::Bow;
        item.takes_fluid = kind == ToolKind::Bucket;
        Self { name: name.into(), item: item.count(1), kind, strength: 1.0, knockback: 0.4 }
    }

    /// The tools that a guest has by default: a sword, a bow and a bucket.
    pub fn builtin() -> Vec<Self> {
        vec![
            Self { strength: 7.0, ..Self::new("sword", SWORD, ToolKind::Blade) },
            Self { strength: 6.0, ..Self::new("bow", BOW, ToolKind::Bow) },
            Self::new("bucket", Item::BUCKET.id, ToolKind::Bucket),
        ]
    }

    /// The one among some tools that a stack is of.
    pub(crate) fn of<'a>(tools: &'a [Self], stack: &Item) -> Option<&'a Self> {
        tools.iter().find(|tool| are_alike(&tool.item, stack))
    }
}

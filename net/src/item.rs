//! What a player holds, and how fast it digs.

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockId, BlockTable};

use crate::NetError;
use crate::error::Result;
use crate::limits::MAX_ITEM_NAME;

const TICKS_PER_HARDNESS: f32 = 30.0;
/// A dig that would take this long, as of an unbreakable block, never ends.
const ENDLESS_DIG_TICKS: f32 = 1e9;

/// One of a player's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hand {
    /// It holds the selected slot of the hotbar.
    Main,
    /// It holds [`Slot::OFF_HAND`].
    Off,
}

/// A place for an item: 0 to 8 are the hotbar, 9 is the off hand, and 10 to 36 are the storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Slot(u8);

impl Slot {
    /// The slot of the off hand.
    pub const OFF_HAND: Slot = Slot(9);
    /// The number of slots.
    pub const COUNT: usize = 37;

    /// Its number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn is_in_hotbar(self) -> bool {
        self.0 < Self::OFF_HAND.0
    }

    pub(crate) fn all() -> impl Iterator<Item = Slot> {
        (0..Self::COUNT as u8).map(Slot)
    }

    /// The slot that a hand holds while this one is selected.
    pub(crate) fn for_hand(self, hand: Hand) -> Slot {
        if hand == Hand::Main { self } else { Self::OFF_HAND }
    }
}

impl TryFrom<u8> for Slot {
    type Error = NetError;

    fn try_from(index: u8) -> Result<Self> {
        if usize::from(index) >= Self::COUNT {
            return Err(NetError::Invalid(format!("a slot is from 0 to 36, not {index}")));
        }
        Ok(Self(index))
    }
}

/// What is in a slot: a *stack* of equal items, or nothing.
// Its fields, in their order, are also the format in which it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// The game's own number for it, or 0 for none. voxrt only passes it on.
    pub id: u32,
    /// The name of the block that using it places, if it places one.
    pub block: Option<String>,
    /// Whether it stays in use until the button is let go, as a bow does.
    pub sustained: bool,
    /// Whether using it takes a fluid's source, as an empty bucket does. A full one is an item that
    /// places the fluid.
    pub takes_fluid: bool,
    /// How many there are, up to [`Self::MAX_COUNT`]. It is 0 for an empty slot. Where an item is given, 0 counts as 1.
    pub count: u8,
}

impl Item {
    /// An empty slot.
    pub const NONE: Item = Item::new(0);
    /// An empty bucket. It stays empty: where players gather, the fluid that it takes becomes an item.
    pub const BUCKET: Item =
        Item { id: 0, block: None, sustained: false, takes_fluid: true, count: 1 };
    /// The most items in a stack.
    pub const MAX_COUNT: u8 = 64;

    /// An item of the game's own, which is used at once.
    pub const fn new(id: u32) -> Self {
        Self { id, block: None, sustained: false, takes_fluid: false, count: (id != 0) as u8 }
    }

    /// An item of the game's own, which stays in use until the button is let go.
    pub const fn sustained(id: u32) -> Self {
        Self { id, block: None, sustained: true, takes_fluid: false, count: 1 }
    }

    /// An item that places a block.
    pub fn block(name: impl Into<String>) -> Self {
        Self { block: Some(name.into()), count: 1, ..Self::NONE }
    }

    /// A stack of so many of it. With 0, that is an empty slot.
    pub fn count(self, count: u8) -> Self {
        if count == 0 || self.is_empty() { Self::NONE } else { Self { count, ..self } }
    }

    /// Whether it is an empty slot.
    pub fn is_empty(&self) -> bool {
        self.kind() == Self::NONE.kind()
    }

    /// Whether both are items, and differ at most in their counts.
    pub(crate) fn stacks_with(&self, other: &Self) -> bool {
        !self.is_empty() && self.kind() == other.kind()
    }

    /// The same with a count that fits it, unless it is past a limit.
    pub(crate) fn checked(self) -> Result<Self> {
        let count = self.count.max(1);
        if count > Self::MAX_COUNT {
            let most = Self::MAX_COUNT;
            return Err(NetError::Invalid(format!(
                "a stack has at most {most} items, not {count}"
            )));
        }
        if self.block.as_ref().is_some_and(|name| name.len() > MAX_ITEM_NAME) {
            let problem = format!("the name of an item's block has at most {MAX_ITEM_NAME} bytes");
            return Err(NetError::Invalid(problem));
        }
        Ok(self.count(count))
    }

    fn kind(&self) -> (u32, Option<&str>, bool, bool) {
        (self.id, self.block.as_deref(), self.sustained, self.takes_fluid)
    }

    /// The block that it places, which the table must have.
    pub(crate) fn block_in(&self, blocks: &BlockTable) -> Result<Option<BlockId>> {
        Ok(self.block.as_deref().map(|name| blocks.id(name)).transpose()?)
    }
}

/// How long a player takes to break a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mining {
    /// No time, whatever the block.
    #[default]
    Instant,
    /// 30 ticks for each unit of hardness, divided by `speed`, as in the game with the right tool.
    Timed {
        /// 1 for a bare hand, and 8 for the game's diamond tools.
        speed: f32,
    },
}

impl Mining {
    /// The ticks from the start of a dig to its end, or `None` if it never ends.
    pub(crate) fn ticks(self, hardness: f32) -> Option<u32> {
        let Self::Timed { speed } = self else { return Some(0) };
        let ticks = libm::ceilf(hardness * TICKS_PER_HARDNESS / speed);
        if !(0.0..ENDLESS_DIG_TICKS).contains(&ticks) {
            return None;
        }
        // What one tick would break, breaks at the press.
        Some(if ticks <= 1.0 { 0 } else { ticks as u32 })
    }

    pub(crate) fn checked(self) -> Result<Self> {
        match self {
            Self::Timed { speed } if !(speed.is_finite() && speed > 0.0) => {
                Err(NetError::Invalid(format!("a mining speed must be above 0, not {speed}")))
            }
            _ => Ok(self),
        }
    }
}

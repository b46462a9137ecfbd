//! Shared worlds: what a server and a client both need.

mod server;

mod server_events;

mod server_players;

mod server_worlds;

mod client;

mod client_actions;

mod client_events;

use std::any::Any;
use std::collections::VecDeque;
use std::ffi::c_char;

use voxrt::net::{Hand, Item, Slot};

use crate::basics::*;
use crate::boundary::*;

/// The version of the messages between a server and a client.
pub const VXR_PROTOCOL_VERSION: u32 = 2;

const _: () = assert!(VXR_PROTOCOL_VERSION as u64 == voxrt::net::PROTOCOL_VERSION as u64);

/// A bit of `features`: the server sends its block packs.
pub const VXR_FEATURE_DEFINITIONS: u32 = 1;
/// A bit of `features`: the server sends the other bodies in view.
pub const VXR_FEATURE_BODIES: u32 = 2;

/// The hand that holds the selected slot of the hotbar, whose slots are 0 to 8.
pub const VXR_HAND_MAIN: u32 = 0;
/// The hand that holds VXR_SLOT_OFF_HAND.
pub const VXR_HAND_OFF: u32 = 1;
/// The slot of the off hand.
pub const VXR_SLOT_OFF_HAND: u32 = 9;

/// What is in a slot. All zero is nothing.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_item {
    pub struct_size: u32,
    /// The game's own number for it. voxrt only passes it on.
    pub id: u32,
    /// The name of the block that using it places, or NULL. In a result it holds until the next
    /// item is read from the same server or client.
    pub block: *const c_char,
    /// Whether it stays in use until the button is let go, as a bow does.
    pub sustained: vxr_bool,
    pub reserved: [u8; 7],
}

records!(vxr_item);

impl vxr_item {
    unsafe fn item(self) -> Result<Item> {
        check_reserved(&self.reserved)?;
        let mut item = Item::new(self.id);
        item.block = optional_text("block", self.block)?.map(String::from);
        item.sustained = self.sustained != 0;
        Ok(item)
    }

    fn lent(item: &Item, kept: &mut Kept) -> Self {
        let (id, sustained) = (item.id, item.sustained.into());
        Self { id, block: kept.optional_text(item.block.as_deref()), sustained, ..Self::default() }
    }
}

fn slot_of(slot: u32) -> Result<Slot> {
    let slot = u8::try_from(slot).ok().and_then(|slot| Slot::try_from(slot).ok());
    slot.ok_or_else(|| Error::invalid("`slot` must be from 0 to 9"))
}

fn hand_number(hand: Hand) -> u32 {
    number(hand, &[Hand::Main, Hand::Off])
}

/// What a result's pointers point into, until the next result of its kind.
#[derive(Default)]
struct Kept(Vec<Box<dyn Any + Send + Sync>>);

impl Kept {
    fn renewed(&mut self) -> &mut Self {
        self.0.clear();
        self
    }

    fn bytes(&mut self, bytes: Vec<u8>) -> (*const u8, usize) {
        let view = (bytes.as_ptr(), bytes.len());
        self.0.push(Box::new(bytes));
        view
    }

    fn text(&mut self, text: &str) -> *const c_char {
        self.bytes(c_text(text).into_bytes_with_nul()).0.cast()
    }

    fn optional_text(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(std::ptr::null(), |text| self.text(text))
    }
}

/// Hands C the first of some messages, and has `more` refill them when there is none.
unsafe fn take_message(
    (waiting, kept): (&mut VecDeque<Vec<u8>>, &mut Kept),
    more: impl FnOnce() -> Vec<Vec<u8>>,
    data: *mut *const u8,
    size: *mut usize,
) -> Result {
    let (data, size) = (Out::new("data", data)?, Out::new("size", size)?);
    if waiting.is_empty() {
        *waiting = more().into();
    }
    let kept = kept.renewed();
    let view = waiting.pop_front().map_or((std::ptr::null(), 0), |message| kept.bytes(message));
    data.set(view.0).and(size.set(view.1))
}

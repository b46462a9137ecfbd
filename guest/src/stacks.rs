//! What the controls, the HUD and the host's requests all need to know of an inventory.

use voxrt_net::Item;

/// The hotbar is the first so many slots.
pub const HOTBAR_SLOTS: usize = 9;

/// Whether two stacks differ at most in their counts.
pub fn are_alike(one: &Item, other: &Item) -> bool {
    one.clone().count(1) == other.clone().count(1)
}

//! A set of bodies, as one bit for each handle.

use crate::protocol::Handle;

#[derive(Debug, Default)]
pub struct HandleSet(Vec<u64>);

impl HandleSet {
    pub fn contains(&self, handle: Handle) -> bool {
        let (word, bit) = locate(handle);
        self.0.get(word).is_some_and(|bits| bits & bit != 0)
    }

    /// Says whether the handle is new to the set.
    pub fn insert(&mut self, handle: Handle) -> bool {
        let is_new = !self.contains(handle);
        let (word, bit) = locate(handle);
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= bit;
        is_new
    }

    /// Says whether the handle was in the set.
    pub fn remove(&mut self, handle: Handle) -> bool {
        let was_in = self.contains(handle);
        if was_in {
            let (word, bit) = locate(handle);
            self.0[word] &= !bit;
        }
        was_in
    }
}

/// The index of a handle's word, and its bit there.
fn locate(handle: Handle) -> (usize, u64) {
    ((handle / u64::BITS) as usize, 1 << (handle % u64::BITS))
}

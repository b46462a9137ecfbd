//! Records by their keys.

use std::collections::BinaryHeap;

/// The value under each key. It has no order, so whatever must have one uses [`sorted_keys`].
pub type RecordMap = foldhash::HashMap<String, Vec<u8>>;

/// The keys in order. A heap sorts with far less WebAssembly than a tree or the standard sort.
pub fn sorted_keys(records: &RecordMap) -> Vec<&String> {
    BinaryHeap::from_iter(records.keys()).into_sorted_vec()
}

//! A reader of a world's changes.

use voxrt::{Cause, Change, ChangeKind, Feed};
use wasm_bindgen::prelude::*;

use crate::home::RawWorld;

#[wasm_bindgen]
pub struct RawFeed(Feed);

#[wasm_bindgen]
impl RawFeed {
    /// For each change its kind, its cause, the count of its numbers, and those numbers.
    pub fn take(&mut self) -> Vec<i32> {
        let mut all = Vec::new();
        for Change { kind, cause, .. } in self.0.take() {
            let (kind, numbers) = match kind {
                ChangeKind::Block { position: at, before, after } => {
                    (0, vec![at.x, at.y, at.z, before.0 as i32, after.0 as i32])
                }
                ChangeKind::Section(pos) => (1, pos.to_array().into()),
                ChangeKind::Loaded(pos) => (2, pos.to_array().into()),
                ChangeKind::Unloaded(pos) => (3, pos.to_array().into()),
                ChangeKind::Table(blocks) => (4, blocks.iter().map(|id| id.0 as i32).collect()),
                _ => continue,
            };
            let cause = match cause {
                Cause::Edit => 0,
                Cause::Source => 1,
                _ => 2,
            };
            all.extend([kind, cause, numbers.len() as i32]);
            all.extend(numbers);
        }
        all
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn watch(&self) -> RawFeed {
        RawFeed(self.get().watch())
    }
}

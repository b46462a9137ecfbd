//! The shared cell data that one client has, and that it has yet to be sent.

use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::SectionPos;
use voxrt_runtime::internal::Window;

use super::section_queue::SectionQueue;
use super::shown::Shown;
use crate::protocol::SharedData;

#[derive(Debug, Default)]
pub struct SentData {
    /// What the client has of each section that has any.
    sent: HashMap<SectionPos, Arc<SharedData>>,
    /// The sections for which that differs from what may be shown.
    outdated: SectionQueue,
}

impl SentData {
    /// Looks at a section whose blocks the client has just been brought up to date on.
    pub fn review(&mut self, pos: SectionPos, shown: &Shown) {
        if shown.data(pos).map(Arc::as_ptr) != self.sent.get(&pos).map(Arc::as_ptr) {
            self.outdated.push(pos);
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outdated.is_empty()
    }

    /// The next section to send the data of, which then counts as sent. One that `has_blocks` denies
    /// is passed over: it is reviewed again when its blocks are sent.
    pub fn take_next(
        &mut self,
        shown: &Shown,
        has_blocks: impl Fn(SectionPos) -> bool,
    ) -> Option<(SectionPos, Arc<SharedData>)> {
        let pos = std::iter::from_fn(|| self.outdated.pop()).find(|&pos| has_blocks(pos))?;
        match shown.data(pos) {
            Some(data) => self.sent.insert(pos, data.clone()),
            None => self.sent.remove(&pos),
        };
        Some((pos, shown.data(pos).cloned().unwrap_or_default()))
    }

    /// Forgets what lies outside the client's window, as the client does.
    pub fn keep_within(&mut self, window: &Window) {
        self.sent.retain(|pos, _| window.layers_in(pos.column()).contains(&pos.y));
    }
}

//! The entries that some reader has yet to take, and where each reader stands.

use foldhash::HashMap;
use voxrt_core::SectionPos;

use super::backlog::Backlog;
use super::{Change, ChangeKind};

/// A reader that has this many entries waiting has fallen behind.
const MOST_ENTRIES: usize = 8192;
/// The room for entries that the log keeps when it is empty.
const KEPT_ROOM: usize = 64;

#[derive(Default)]
pub struct Log {
    entries: Vec<Change>,
    readers: Vec<Reader>,
    last_reader: u64,
}

struct Reader {
    id: u64,
    /// The first of the entries that it has not had.
    cursor: usize,
    /// What came before its cursor, if it has fallen behind.
    backlog: Option<Backlog>,
}

impl Log {
    pub fn add_reader(&mut self) -> u64 {
        self.last_reader += 1;
        let cursor = self.entries.len();
        self.readers.push(Reader { id: self.last_reader, cursor, backlog: None });
        self.last_reader
    }

    pub fn remove_reader(&mut self, id: u64) {
        self.readers.retain(|reader| reader.id != id);
        self.drop_passed_entries();
    }

    pub fn push(&mut self, change: Change) {
        if self.entries.len() == MOST_ENTRIES {
            self.make_room();
        }
        self.entries.push(change);
    }

    /// Moves what slow readers have yet to read into backlogs of their own, so that a reader which
    /// never reads does not make the others fall behind with it.
    fn make_room(&mut self) {
        for reader in &mut self.readers {
            let unread = &self.entries[reader.cursor..];
            let is_slow = reader.backlog.is_some() || unread.len() > MOST_ENTRIES / 2;
            if is_slow {
                reader.backlog.get_or_insert_default().merge(unread);
                reader.cursor = self.entries.len();
            }
        }
        self.drop_passed_entries();
    }

    pub fn take(&mut self, id: u64) -> Vec<Change> {
        let Some(reader) = self.readers.iter_mut().find(|reader| reader.id == id) else {
            return Vec::new();
        };
        let unread = &self.entries[reader.cursor..];
        reader.cursor = self.entries.len();
        let changes = match reader.backlog.take() {
            Some(mut backlog) => {
                backlog.merge(unread);
                backlog.into_changes()
            }
            None => without_reads_of_gone_sections(unread),
        };
        self.drop_passed_entries();
        changes
    }

    pub fn memory_bytes(&self) -> usize {
        let backlogs = self.readers.iter().filter_map(|reader| reader.backlog.as_ref());
        self.entries.capacity() * size_of::<Change>()
            + backlogs.map(Backlog::memory_bytes).sum::<usize>()
    }

    fn drop_passed_entries(&mut self) {
        let cursors = self.readers.iter().map(|reader| reader.cursor);
        let passed = cursors.min().unwrap_or(self.entries.len());
        self.entries.drain(..passed);
        self.readers.iter_mut().for_each(|reader| reader.cursor -= passed);
        if self.entries.is_empty() {
            self.entries.shrink_to(KEPT_ROOM);
        }
    }
}

/// Leaves out each entry that would have a reader read a section which a later entry unloads, as the
/// world may not have it any more. All that follows for that section is left out too, up to its last
/// unloading, and the reader hears of that only if it still has the section.
fn without_reads_of_gone_sections(entries: &[Change]) -> Vec<Change> {
    let mut last_unloads: HashMap<SectionPos, usize> = HashMap::default();
    for (index, change) in entries.iter().enumerate() {
        if let ChangeKind::Unloaded(pos) = change.kind {
            last_unloads.insert(pos, index);
        }
    }
    // For each section that is being left out, whether the reader still has it.
    let mut left_out: HashMap<SectionPos, bool> = HashMap::default();
    let mut is_kept = |index: usize, change: &Change| {
        let Some(pos) = change.section() else { return true };
        let Some(&last_unload) = last_unloads.get(&pos) else { return true };
        if index > last_unload {
            return true;
        }
        if let Some(&reader_has_it) = left_out.get(&pos) {
            return index == last_unload && reader_has_it;
        }
        // An entry for one cell does not have the reader read the section.
        if index == last_unload
            || matches!(change.kind, ChangeKind::Block { .. } | ChangeKind::Data(_))
        {
            return true;
        }
        let reader_has_it = !matches!(change.kind, ChangeKind::Loaded(_));
        left_out.insert(pos, reader_has_it);
        false
    };
    let mut kept = Vec::new();
    for (index, change) in entries.iter().enumerate() {
        if is_kept(index, change) {
            kept.push(change.clone());
        }
    }
    kept
}

//! Notes: the records of a save that a world only keeps for others, such as a server's players.

use super::World;
use crate::storage::{Record, RecordKey, sorted_keys};

impl World {
    /// Keeps the notes among some records that have been read.
    pub(super) fn keep_notes(&mut self, records: Vec<Record>) {
        for Record { key, value } in records {
            if matches!(RecordKey::parse(&key), None | Some(RecordKey::Missing(_))) {
                self.notes.insert(key, value);
            }
        }
    }

    /// What to commit for a note. The settings are committed in the same way.
    pub(super) fn note_record(&self, key: &str) -> Option<Vec<u8>> {
        match RecordKey::parse(key) {
            Some(RecordKey::World) => Some(self.saved_settings().to_record().value),
            _ => self.notes.get(key).cloned(),
        }
    }
}

/// The records that a world keeps for others.
#[easy_ext::ext(NotesExt)]
pub impl World {
    /// The value of a note.
    fn note(&self, key: &str) -> Option<&[u8]> {
        self.notes.get(key).map(Vec::as_slice)
    }

    /// The key and the value of every note, sorted.
    fn notes(&self) -> impl Iterator<Item = (&str, &[u8])> {
        sorted_keys(&self.notes).into_iter().map(|key| (key.as_str(), self.notes[key].as_slice()))
    }

    /// Sets a note, or with `None` removes it. It is saved as an edit is. A world from
    /// [`World::open`] reads it again if its key starts with one of
    /// [`OPENING_PREFIXES`](crate::internal::OPENING_PREFIXES).
    fn set_note(&mut self, key: &str, value: Option<Vec<u8>>) {
        if self.note(key) == value.as_deref() {
            return;
        }
        match value {
            Some(value) => self.notes.insert(key.into(), value),
            None => self.notes.remove(key),
        };
        if let Some(source) = &mut self.source {
            source.begin_edit().mark_note(key);
        }
    }
}

//! The result of one race.

use super::timing::Times;

#[derive(Clone, Debug)]
pub struct Race {
    pub name: String,
    pub peer: String,
    /// What a time is for, such as one section.
    pub item: &'static str,
    pub times: Times,
    /// What else there is to know, such as the size of the output.
    pub note: String,
}

impl Race {
    pub fn new(name: &str, peer: &str, item: &'static str, times: Times) -> Self {
        Self { name: name.into(), peer: peer.into(), item, times, note: String::new() }
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// How many times faster voxrt is.
    pub fn ratio(&self) -> f64 {
        self.times.peer / self.times.ours
    }
}

//! The notes of a world that are kept under a player's name.
//!
//! A damaged record is never written over. The player goes on under the next key, as in `player-2/ada`,
//! and gets the old record back if that is repaired.

use voxrt_runtime::internal::NotesExt;
use voxrt_runtime::storage::StorageError;
use voxrt_runtime::{World, WorldError};

/// One kind of such record.
pub struct Records<Saved> {
    /// What its keys begin with.
    pub stem: &'static str,
    /// Reads a value. An error names it by the words that are given.
    pub read: fn(&[u8], &str) -> Result<Saved, StorageError>,
}

impl<Saved> Records<Saved> {
    /// The key of a player's record, and what it holds.
    pub fn find(&self, world: &World, name: &str) -> (String, Option<Saved>) {
        let mut number = 1;
        loop {
            let key = self.key(name, number);
            match world.note(&key).map(|value| self.read_at(&key, value)).transpose() {
                Ok(saved) => return (key, saved),
                Err(_) => number += 1,
            }
        }
    }

    /// Whether a player has a record, and none that can be read.
    pub fn is_lost(&self, world: &World, name: &str) -> bool {
        self.find(world, name).1.is_none() && world.note(&self.key(name, 1)).is_some()
    }

    /// What is wrong with each record that cannot be read.
    pub fn damage<'a>(&'a self, world: &'a World) -> impl Iterator<Item = WorldError> + 'a {
        let is_own =
            |key: &str| key.strip_prefix(self.stem).is_some_and(|it| it.starts_with(['/', '-']));
        let own = world.notes().filter(move |(key, _)| is_own(key));
        own.filter_map(|(key, value)| Some(self.read_at(key, value).err()?.into()))
    }

    /// Gives each of two names the other's record, so that a change of name neither copies nor loses one.
    pub fn swap(&self, world: &mut World, first: &str, second: &str) {
        let [first_key, second_key] = [first, second].map(|name| self.find(world, name).0);
        let first_record = world.note(&first_key).map(Vec::from);
        let second_record = world.note(&second_key).map(Vec::from);
        world.set_note(&first_key, second_record);
        world.set_note(&second_key, first_record);
    }

    fn read_at(&self, key: &str, value: &[u8]) -> Result<Saved, StorageError> {
        (self.read)(value, &format!("record `{key}`"))
    }

    fn key(&self, name: &str, number: u32) -> String {
        match number {
            1 => format!("{}/{}", self.stem, name.to_lowercase()),
            _ => format!("{}-{number}/{}", self.stem, name.to_lowercase()),
        }
    }
}

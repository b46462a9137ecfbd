//! The players of one world, and who has come and gone in this tick.

use std::mem::take;
use std::sync::Arc;

use voxrt_runtime::BodyId;

use crate::protocol::RosterChange;

#[derive(Debug, Default)]
pub struct Roster {
    /// The id of each player's body with its name, the earliest first.
    players: Vec<(u64, String)>,
    /// What has happened since the last call of [`Self::publish`].
    unpublished: RosterChange,
    change: Option<Arc<RosterChange>>,
    /// All players as one change, once someone has asked for that.
    whole: Option<Arc<RosterChange>>,
}

impl Roster {
    pub fn add(&mut self, BodyId(id): BodyId, name: &str) {
        self.players.push((id, name.into()));
        self.unpublished.joined.push((id, name.into()));
    }

    pub fn rename(&mut self, BodyId(id): BodyId, name: &str) {
        if let Some((_, known)) = self.players.iter_mut().find(|(other, _)| *other == id) {
            *known = name.into();
            self.unpublished.renamed.push((id, name.into()));
        }
    }

    pub fn remove(&mut self, BodyId(id): BodyId) {
        self.players.retain(|(other, _)| *other != id);
        let left = &mut self.unpublished.left;
        left.insert(left.partition_point(|&other| other < id), id);
    }

    /// Makes all that has happened since the last call the change of this tick.
    pub fn publish(&mut self) {
        let change = take(&mut self.unpublished);
        self.change = (change != RosterChange::default()).then(|| change.into());
        if self.change.is_some() {
            self.whole = None;
        }
    }

    /// For a client that had the list of the tick before.
    pub fn change(&self) -> Option<&Arc<RosterChange>> {
        self.change.as_ref()
    }

    /// For a client that has no list.
    pub fn whole(&mut self) -> Arc<RosterChange> {
        let all = || RosterChange { joined: self.players.clone(), ..Default::default() }.into();
        self.whole.get_or_insert_with(all).clone()
    }
}

//! Sorts what has happened in a step by whom the game asks for it.

use voxrt::bridge::{Blow, Custom, GuestEvent};

use crate::calls::prelude::*;

#[derive(Default)]
pub(super) struct Sorted {
    pub guest: Vec<GuestNews>,
    pub server: Vec<ServerEvent>,
    pub client: Vec<ClientEvent>,
}

impl From<Vec<GuestEvent>> for Sorted {
    fn from(events: Vec<GuestEvent>) -> Self {
        let mut sorted = Self::default();
        events.into_iter().for_each(|event| sorted.add(event));
        sorted
    }
}

impl Sorted {
    /// A step links first, then opens a world, and then plays in it.
    pub(super) fn add_opening(&mut self, world_id: u64) {
        let link = self.guest.iter().rposition(|event| matches!(event, GuestNews::Linked));
        self.guest.insert(link.map_or(0, |index| index + 1), GuestNews::Opened { world_id });
    }

    fn add(&mut self, event: GuestEvent) {
        let news = match event {
            GuestEvent::Server(event) => return self.server.push(event),
            GuestEvent::Client(event) => return self.client.push(event),
            GuestEvent::Linked => GuestNews::Linked,
            GuestEvent::Unlinked(ending) => GuestNews::Unlinked { ending },
            GuestEvent::Refused(error) => GuestNews::Refused { text: error.to_string() },
            GuestEvent::Problem(text) => GuestNews::Problem { text },
            GuestEvent::Blow(Blow { actor, direction, knockback, strength, weapon }) => {
                GuestNews::Blow { actor, direction, knockback, strength, name: weapon }
            }
            GuestEvent::Custom(Custom { name, bytes }) => GuestNews::Custom { name, bytes },
            _ => return,
        };
        self.guest.push(news);
    }
}

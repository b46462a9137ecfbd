//! A client's own skin, and those of the players that it sees.
//!
//! A player's description has only the number of its skin. The client asks for the pixels of those that
//! are near, one at a time, so that a crowd's skins never hold up the terrain.

use foldhash::HashMap;
use glam::DVec3;
use voxrt_figures::Skin;
use voxrt_runtime::BodyId;

use super::Client;
use super::stage::OWN;
use crate::error::Result;
use crate::protocol::{SentSkin, ToServer};

/// The skins of players within this many blocks are fetched.
const FETCHING_DISTANCE: f64 = 96.0;
/// The ticks from one request to the next, and until one that has had no answer is made again.
const TICKS_BETWEEN_REQUESTS: u64 = 2;
const PATIENCE_TICKS: u64 = 100;

#[derive(Debug, Default)]
pub struct Skins {
    own: Option<SentSkin>,
    /// By the id of a body in view: its skin that has come, or has been asked for.
    fetched: HashMap<u64, Fetch>,
    /// The server's tick in which it last asked.
    last_request: u64,
}

#[derive(Clone, Copy, Debug)]
struct Fetch {
    number: u32,
    /// The tick in which it was asked for, until it has come.
    asked_at: Option<u64>,
}

impl Client {
    /// Dresses the player, for itself at once and for others through the server. It keeps the skin over
    /// later connections.
    pub fn set_skin(&mut self, skin: Skin) {
        self.skins.own = Some(SentSkin::of(&skin));
        self.stage.figures.set_skin(OWN, Some(skin));
        self.send_own_skin();
    }

    pub(super) fn send_own_skin(&mut self) {
        if let Some(skin) = self.skins.own.clone().filter(|_| self.session.is_some()) {
            self.output.send(&ToServer::Skin(skin));
        }
    }

    /// Forgets the skins of those who have gone, and asks for the nearest that it lacks.
    pub(super) fn fetch_skins(&mut self) {
        let tick = self.predictor.tick;
        if tick < self.skins.last_request + TICKS_BETWEEN_REQUESTS {
            return;
        }
        self.skins.last_request = tick;
        let mut before = std::mem::take(&mut self.skins.fetched);
        let mut nearest = None;
        let mut least_distance = FETCHING_DISTANCE;
        for (body, number) in self.others.skins() {
            let fetch = before.remove(&body.id.0);
            self.skins.fetched.extend(fetch.map(|fetch| (body.id.0, fetch)));
            let is_overdue = |asked_at: u64| tick > asked_at + PATIENCE_TICKS;
            let lacks =
                fetch.is_none_or(|it| it.number != number || it.asked_at.is_some_and(is_overdue));
            let distance = DVec3::from(body.position).distance(self.predictor.body.position.into());
            if lacks && distance < least_distance {
                nearest = Some((body.id.0, number));
                least_distance = distance;
            }
        }
        for gone in before.into_keys() {
            self.stage.figures.set_skin(BodyId(gone), None);
        }
        if let Some((body, number)) = nearest {
            self.skins.fetched.insert(body, Fetch { number, asked_at: Some(tick) });
            self.output.send(&ToServer::WantSkin(body));
        }
    }

    /// Takes in a skin, if it was asked for.
    pub(super) fn take_skin(&mut self, body: u64, number: u32, skin: &SentSkin) -> Result {
        if let Some(fetch) = self.skins.fetched.get_mut(&body).filter(|_| BodyId(body) != OWN) {
            *fetch = Fetch { number, asked_at: None };
            self.stage.figures.set_skin(BodyId(body), Some(skin.to_skin()?));
        }
        Ok(())
    }

    /// Forgets the skins of others, whose numbers hold only on one connection.
    pub(super) fn forget_skins(&mut self) {
        for body in std::mem::take(&mut self.skins.fetched).into_keys() {
            self.stage.figures.set_skin(BodyId(body), None);
        }
        self.skins.last_request = 0;
    }
}

//! A server's worlds: adding them, supplying their sections and saving their changes.

use voxrt_physics::Body;
use voxrt_runtime::World;
use voxrt_runtime::storage::{Record, Source, Supply, Wanted};

use super::Server;
use super::realm::Realm;
use crate::error::Result;
use crate::{NetError, WorldId, rules};

impl WorldId {
    pub(super) fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

impl Server {
    /// Adds a world, with the place where players first stand. The first world is the default.
    ///
    /// One whose absent sections are air is served as it is. One where they are unknown streams:
    /// see [`Self::take_wanted`]. Its light is only used to follow the sky, unless the host updates it.
    pub fn add_world(&mut self, name: &str, world: World, spawn: [f64; 3]) -> Result<WorldId> {
        let name = rules::clean_name("world", name)?;
        Body::new(spawn)?;
        if self.find_world(name).is_ok() {
            return Err(NetError::Invalid(format!("the server already has a world `{name}`")));
        }
        self.realms.push(Realm::new(name.into(), world, spawn));
        Ok(WorldId(self.realms.len() as u32))
    }

    /// Adds a world that streams from a source, with the players that it has saved. `blocks` is
    /// the table that the source was opened with.
    pub fn add_source(
        &mut self,
        name: &str,
        source: &mut Source,
        blocks: impl Into<std::sync::Arc<voxrt_core::BlockTable>>,
    ) -> Result<WorldId> {
        let builder = source.info().builder().blocks(blocks).absent(voxrt_core::Absent::Unknown);
        let spawn = source.info().spawn.unwrap_or([0.5, 0.0, 0.5]);
        let players = source.players()?;
        let id = self.add_world(name, builder.meshing(false).threads(1).build()?, spawn)?;
        self.restore_players(id, &players).inspect_err(|_| _ = self.realms.pop())?;
        Ok(id)
    }

    /// The world of a name, in any letter case.
    pub fn find_world(&self, name: &str) -> Result<WorldId> {
        let wanted = rules::clean_name("world", name)?.to_lowercase();
        let found = self.worlds().find(|(_, name)| name.to_lowercase() == wanted);
        found.map(|(id, _)| id).ok_or_else(|| {
            let names: Vec<_> = self.worlds().map(|(_, name)| name).collect();
            NetError::Invalid(format!("there is no world `{name}`, only {}", names.join(", ")))
        })
    }

    /// Every world, with its name.
    pub fn worlds(&self) -> impl Iterator<Item = (WorldId, &str)> {
        (1..).map(WorldId).zip(self.realms.iter().map(|realm| &*realm.name))
    }

    /// A world, to read.
    pub fn world(&self, id: WorldId) -> Result<&World> {
        Ok(&self.realms.get(id.index()).ok_or(NetError::NoSuchWorld(id))?.world)
    }

    /// A world, to edit or to add bodies to. Clients are sent the changes in the next tick.
    pub fn world_mut(&mut self, id: WorldId) -> Result<&mut World> {
        Ok(&mut self.realm(id)?.world)
    }

    /// About `limit` runs of sections that players have come to see, nearest first. Answer each
    /// once, with [`Self::supply`] or [`Self::withhold`], now or in a later tick.
    pub fn take_wanted(&mut self, world: WorldId, limit: usize) -> Result<Vec<Wanted>> {
        Ok(self.realm(world)?.take_wanted(limit))
    }

    /// Loads sections that were wanted. If they are damaged, they are withheld.
    pub fn supply(&mut self, world: WorldId, supply: Supply) -> Result {
        self.realm(world)?.supply(supply)
    }

    /// Says that wanted sections cannot be had. They stay unknown until they come into view again.
    pub fn withhold(&mut self, world: WorldId, wanted: &Wanted) -> Result {
        self.realm(world).map(|realm| realm.withhold(wanted))
    }

    /// The records of all that has changed since the last call: sections, sky heights and players.
    /// What is wanted from now on must be answered with them in place.
    pub fn take_changes(&mut self, world: WorldId) -> Result<Vec<Record>> {
        let realm = self.realms.get_mut(world.index()).ok_or(NetError::NoSuchWorld(world))?;
        let players = self.connections.values().filter_map(|connection| connection.player.as_ref());
        for player in players.filter(|player| player.place.world == world) {
            if let Ok(&body) = realm.world.body(player.place.body) {
                realm.set_home(&player.name, body);
            }
        }
        Ok(realm.take_changes())
    }

    /// Takes in the saved players among these records, who then come back where they left.
    pub fn restore_players(&mut self, world: WorldId, records: &[Record]) -> Result {
        self.realm(world)?.restore_players(records)
    }

    /// Answers about `limit` wants from a source, on this thread, and returns how many there were.
    /// It saves nothing: pass [`Self::take_changes`] to the source for that.
    ///
    /// # Errors
    /// The first want that failed. It is withheld, and the others are answered all the same.
    pub fn serve(&mut self, world: WorldId, source: &mut Source, limit: usize) -> Result<usize> {
        let realm = self.realm(world)?;
        let mut outcome = Ok(0);
        for wanted in realm.take_wanted(limit) {
            let loaded = source.load(wanted.clone()).inspect_err(|_| realm.withhold(&wanted));
            let supplied = loaded.map_err(NetError::from).and_then(|supply| realm.supply(supply));
            outcome = outcome.and_then(|count| supplied.map(|()| count + 1));
        }
        outcome
    }

    pub(super) fn realm(&mut self, id: WorldId) -> Result<&mut Realm> {
        self.realms.get_mut(id.index()).ok_or(NetError::NoSuchWorld(id))
    }

    /// The body with which a player enters a world.
    pub(super) fn arrival(&mut self, world: WorldId, name: &str) -> Result<Body> {
        let new = self.options.body;
        let realm = self.realm(world)?;
        realm.home(name).map_or_else(|| Ok(new.with(|body| body.position = realm.spawn)?), Ok)
    }
}

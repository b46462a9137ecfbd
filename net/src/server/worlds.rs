//! A server's worlds: adding them, finding them and entering them.

use voxrt_physics::Body;
use voxrt_physics::internal::BodyExt;
use voxrt_runtime::WorldTick;
use voxrt_runtime::internal::BodyTicksExt;
use voxrt_runtime::{HandedBack, World};
use voxrt_updates::DueTick;

use super::hosted_world::HostedWorld;
use super::players::PlayerParts;
use super::{Server, belongings, saved_players};
use crate::error::Result;
use crate::protocol::ToClient;
use crate::{ClientId, NetError, ServerEvent, WorldId, WorldRules, rules};

const LOST: &str = "Your saved place in this world is damaged, so you start at the spawn.";

impl WorldId {
    /// Its place in the server's list. The id 0 gives one that no list has.
    pub(super) fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

impl Server {
    /// Adds a world. The first is the default. `spawn` sets where new players stand, and `None`
    /// leaves that to the world.
    ///
    /// Its players are its viewers, so one from [`World::open`] streams and saves in each tick.
    /// Its light is only used to follow the sky, unless the host updates it.
    ///
    /// # Errors
    /// If the name or the spawn cannot be used. The world is handed back.
    pub fn add_world(
        &mut self,
        name: &str,
        mut world: World,
        spawn: impl Into<Option<[f64; 3]>>,
    ) -> std::result::Result<WorldId, HandedBack<NetError>> {
        let name = match self.check_world_name(name) {
            Ok(name) => name,
            Err(error) => return Err(HandedBack { error, world: world.into() }),
        };
        if let Some(spawn) = spawn.into()
            && let Err(error) = world.set_spawn(spawn)
        {
            return Err(HandedBack { error: error.into(), world: world.into() });
        }
        let id = WorldId(self.worlds.len() as u32 + 1);
        let damage = saved_players::BODIES.damage(&world);
        let damage =
            damage.chain(belongings::SHARED.damage(&world)).chain(belongings::OWN.damage(&world));
        self.events.extend(damage.map(|error| ServerEvent::Failed { world: id, error }));
        self.worlds.push(HostedWorld::new(name, world));
        Ok(id)
    }

    /// Every world, with its name.
    pub fn worlds(&self) -> impl Iterator<Item = (WorldId, &str)> {
        (1..).map(WorldId).zip(self.worlds.iter().map(|hosted| &*hosted.header.name))
    }

    /// A world, to read.
    pub fn world(&self, id: WorldId) -> Result<&World> {
        Ok(&self.worlds.get(id.index()).ok_or(NetError::NoSuchWorld(id))?.world)
    }

    /// A world, to edit or to add bodies to. Clients are sent the changes in the next tick, or if
    /// it has a storage, once they are committed.
    pub fn world_mut(&mut self, id: WorldId) -> Result<&mut World> {
        Ok(&mut self.hosted(id)?.world)
    }

    /// Sets how a world treats its players and their items, also for the players who are in it. It is
    /// not saved, so set it at each start.
    pub fn set_world_rules(&mut self, id: WorldId, rules: WorldRules) -> Result {
        let hosted = self.hosted(id)?;
        let before = std::mem::replace(&mut hosted.rules, rules);
        if before.host_ground != rules.host_ground {
            hosted.world.geometry_mut().await_regions(rules.host_ground);
        }
        let inside = self.connections.players().filter(|player| player.presence.world == id);
        for client in Vec::from_iter(inside.map(|player| player.client)) {
            if before.host_ground != rules.host_ground {
                self.choose_ground(client)?;
            }
            if before.own_inventory != rules.own_inventory {
                self.open_inventory(client)?;
            }
        }
        Ok(())
    }

    pub(super) fn hosted(&mut self, id: WorldId) -> Result<&mut HostedWorld> {
        self.worlds.get_mut(id.index()).ok_or(NetError::NoSuchWorld(id))
    }

    /// Runs a game tick in each world, but for one that cannot be saved.
    pub(super) fn tick_worlds(&mut self) {
        for (world, hosted) in (1..).map(WorldId).zip(&mut self.worlds) {
            if hosted.confirming.is_paused() {
                continue;
            }
            let ticked =
                if self.options.updates { hosted.world.tick() } else { hosted.world.tick_bodies() };
            // A world at its memory limit waits until it has room again.
            let Ok(WorldTick { due, events, hits, expired, .. }) = ticked else { continue };
            for DueTick { position, block, .. } in due {
                self.events.push(ServerEvent::Due { world, position, block });
            }
            for (body, events) in events {
                self.events.push(ServerEvent::Stepped { world, body, events });
            }
            self.events.extend(hits.into_iter().map(|arrival| ServerEvent::Hit { world, arrival }));
            self.events
                .extend(expired.into_iter().map(|body| ServerEvent::Expired { world, body }));
        }
    }

    /// The body with which a player enters a world.
    pub(super) fn arriving_body(&mut self, world: WorldId, name: &str) -> Result<Body> {
        let new = self.options.body;
        let world = &self.hosted(world)?.world;
        match saved_players::restore(world, name, &new) {
            Some(saved) => Ok(saved),
            None => Ok(new.with(|body| body.position = world.spawn())?),
        }
    }

    /// Makes room for a player who has just entered a world, and tells it and the host what they
    /// should know.
    pub(super) fn greet(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, link, hosted } = self.parts(client)?;
        if saved_players::BODIES.is_lost(&hosted.world, &player.name) {
            link.send(&ToClient::notice(LOST));
        }
        player.reminded = None;
        let world = player.presence.world;
        self.choose_ground(client)?;
        self.make_room(client)?;
        self.open_inventory(client)?;
        self.remind_of_pause(client);
        self.events.push(ServerEvent::Entered { client, world });
        Ok(())
    }

    /// The world of a name, in any letter case.
    pub(super) fn find_world(&self, name: &str) -> Result<WorldId> {
        let wanted = rules::clean_name("world", name)?.to_lowercase();
        let found = self.worlds().find(|(_, name)| name.to_lowercase() == wanted);
        found.map(|(id, _)| id).ok_or_else(|| {
            let names: Vec<_> = self.worlds().map(|(_, name)| name).collect();
            NetError::Invalid(format!("there is no world `{name}`, only {}", names.join(", ")))
        })
    }

    /// A name for a new world, without the spaces around it.
    fn check_world_name(&self, name: &str) -> Result<String> {
        let name = rules::clean_name("world", name)?;
        match self.find_world(name) {
            Ok(_) => Err(NetError::Invalid(format!("the server already has a world `{name}`"))),
            Err(_) => Ok(name.into()),
        }
    }
}

/// A server for one player, who plays inside another game.
#[easy_ext::ext(HostGroundExt)]
pub impl Server {
    /// Turns on [`WorldRules::host_ground`] in each world, and leaves its other rules as they are.
    fn allow_host_ground(&mut self) -> Result {
        for id in Vec::from_iter(self.worlds().map(|(id, _)| id)) {
            let rules = WorldRules { host_ground: true, ..self.hosted(id)?.rules };
            self.set_world_rules(id, rules)?;
        }
        Ok(())
    }
}

//! Spleef: dig the snow from under the others, and be the last one standing.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use voxrt::net::{ClientId, Deed, Server, WorldId};
use voxrt::{BlockTable, World};

/// The floor runs this far each way from the middle, at this height.
const RADIUS: i32 = 12;
const FLOOR: i32 = 32;
/// Those who wait look on from here.
const GALLERY: [f64; 3] = [0.5, 39.0, -17.5];
const COUNTDOWN_TICKS: u32 = 60;

pub struct Spleef {
    pub world: WorldId,
    /// Those still on the floor.
    standing: BTreeSet<ClientId>,
    /// How many began the round, or 0 between rounds.
    starters: usize,
    /// The ticks until the next round.
    countdown: u32,
}

impl Spleef {
    pub fn new(server: &mut Server, blocks: Arc<BlockTable>) -> Result<Self> {
        let mut world =
            World::builder().blocks(blocks).height(0..=63).meshing(false).threads(1).build()?;
        let edge = RADIUS + 1;
        world.fill([-edge, 20, -edge], [edge, FLOOR + 1, edge], "stone_bricks")?;
        world.fill([-edge, FLOOR + 2, -edge], [edge, FLOOR + 3, edge], "glass")?;
        world.fill([-RADIUS, 21, -RADIUS], [RADIUS, FLOOR + 3, RADIUS], "air")?;
        world.fill([-RADIUS, 21, -RADIUS], [RADIUS, 22, RADIUS], "lava")?;
        world.fill([-6, 38, -21], [6, 40, -15], "glass")?;
        world.fill([-5, 39, -20], [5, 40, -16], "air")?;
        world.fill([-5, 38, -20], [5, 38, -16], "oak_planks")?;
        lay_floor(&mut world)?;
        let world = server.add_world("spleef", world, GALLERY)?;
        Ok(Self { world, standing: BTreeSet::new(), starters: 0, countdown: COUNTDOWN_TICKS })
    }

    pub fn allows(&self, client: ClientId, deed: &Deed) -> bool {
        match deed {
            Deed::Break { position, .. } => {
                let is_floor =
                    position.y == FLOOR && position.x.abs().max(position.z.abs()) <= RADIUS;
                is_floor && self.standing.contains(&client)
            }
            Deed::Place { .. } => false,
            Deed::Respawn => !self.standing.contains(&client),
            _ => true,
        }
    }

    pub fn welcome(&mut self, server: &mut Server, client: ClientId) -> Result<()> {
        self.standing.remove(&client);
        server.body_mut(client)?.edit(|body| {
            body.may_fly = false;
            body.flying = false;
        })?;
        server.respawn(client)?;
        server.say(Some(client), "Spleef: dig the snow from under the others. Stay on it.")?;
        if !self.standing.is_empty() {
            server.say(Some(client), "A round is under way. Wait here for the next.")?;
        }
        Ok(())
    }

    pub fn tick(&mut self, server: &mut Server) -> Result<()> {
        let is_here = |client: &ClientId| {
            server.player(*client).is_ok_and(|player| player.world == self.world)
        };
        let present: Vec<_> = server.players().filter(is_here).collect();
        let announce = |server: &mut Server, text: String| {
            present.iter().try_for_each(|&client| server.say(Some(client), &text))
        };
        self.standing.retain(|client| present.contains(client));
        for client in self.standing.clone() {
            if server.body(client)?.position[1] < f64::from(FLOOR - 3) {
                self.standing.remove(&client);
                server.respawn(client)?;
                announce(server, format!("{} is out.", server.player(client)?.name))?;
            }
        }
        // Alone, one plays until one falls.
        if self.starters > 0 && self.standing.len() < self.starters.min(2) {
            if let Some(winner) = self.standing.pop_first() {
                server.respawn(winner)?;
                announce(server, format!("{} wins!", server.player(winner)?.name))?;
            }
            self.starters = 0;
        }
        if self.starters > 0 || present.is_empty() {
            self.countdown = COUNTDOWN_TICKS;
        } else if self.countdown > 0 {
            if self.countdown.is_multiple_of(20) {
                announce(server, format!("The round starts in {}.", self.countdown / 20))?;
            }
            self.countdown -= 1;
        } else {
            self.start(server, &present)?;
            announce(server, "Dig!".into())?;
        }
        Ok(())
    }

    fn start(&mut self, server: &mut Server, players: &[ClientId]) -> Result<()> {
        lay_floor(server.world_mut(self.world)?)?;
        for (index, &client) in players.iter().enumerate() {
            let (sin, cos) =
                (index as f64 / players.len() as f64 * std::f64::consts::TAU).sin_cos();
            let [x, z] = [sin, -cos].map(|along| (along * 8.0).round() + 0.5);
            server.teleport(client, [x, f64::from(FLOOR + 1), z])?;
        }
        self.standing = players.iter().copied().collect();
        self.starters = players.len();
        Ok(())
    }
}

fn lay_floor(world: &mut World) -> Result<()> {
    Ok(world.fill([-RADIUS, FLOOR, -RADIUS], [RADIUS, FLOOR, RADIUS], "snow_block")?)
}

//! A pasture near the spawn: a few sheep that wander, a dog that follows, a snowman that throws
//! snowballs at them, and a lift.

mod creature;
mod lift;
mod snowballs;

use anyhow::Result;
use voxrt::net::{Deed, Server, ServerEvent, WorldId};
use voxrt::physics::{HitKind, RayShape};
use voxrt::{BodyId, Ray, World};

use self::creature::{Creature, DOG, SHEEP, SNOWMAN};
use self::lift::Lift;

/// The ground is looked for from this far above the spawn, and as far below it.
const SEARCH_HEIGHT: f64 = 6.0;
/// The snowman throws once in about this many ticks, at a creature no farther away than this.
const THROW_TICKS: u32 = 80;
const THROW_RANGE: f64 = 12.0;
/// The places that are tried, by their x and z from the spawn. Those in front of a new player come first.
const PLACES: [[i32; 2]; 12] = [
    [-7, 10],
    [8, 11],
    [11, 8],
    [9, 14],
    [-11, 7],
    [13, 12],
    [-10, 13],
    [12, 0],
    [-12, 0],
    [8, -10],
    [-8, -10],
    [0, -13],
];

pub struct Pasture {
    world: WorldId,
    rng: fastrand::Rng,
    is_laid_out: bool,
    lift: Option<Lift>,
    creatures: Vec<Creature>,
    /// The last one thrown. Where nothing is loaded it waits, and no more pile up behind it.
    snowball: Option<BodyId>,
}

impl Pasture {
    pub fn new(world: WorldId) -> Self {
        Self {
            world,
            rng: fastrand::Rng::with_seed(1),
            is_laid_out: false,
            lift: None,
            creatures: Vec::new(),
            snowball: None,
        }
    }

    /// Moves all of it by a tick. That comes before the server's own, in which the players move.
    pub fn tick(&mut self, server: &mut Server) -> Result<()> {
        let players = server.players().filter_map(|client| server.player(client).ok());
        let players: Vec<BodyId> =
            players.filter(|it| it.world == self.world).map(|it| it.body).collect();
        let world = server.world_mut(self.world)?;
        if !self.is_laid_out {
            self.lay_out(world)?;
        }
        if let Some(lift) = &mut self.lift {
            lift.tick(world)?;
        }
        for creature in &mut self.creatures {
            creature.tick(world, &players, &mut self.rng)?;
        }
        let is_one_flying = self.snowball.is_some_and(|snowball| world.body(snowball).is_ok());
        if !is_one_flying && self.rng.u32(..THROW_TICKS) == 0 {
            self.throw_snowball(world)?;
        }
        Ok(())
    }

    /// Knocks back the creatures that players or snowballs have hit in the server's tick.
    pub fn react(&self, server: &mut Server, events: &[ServerEvent]) -> Result<()> {
        for event in events {
            let (world, body, direction) = match event {
                ServerEvent::Did { client, world, deed: Deed::Hit { body, .. }, .. } => {
                    let Ok(puncher) = server.body(*client) else { continue };
                    (*world, Some(*body), puncher.look().direction())
                }
                ServerEvent::Hit { world, arrival, .. } => {
                    (*world, arrival.hit.body, arrival.velocity)
                }
                _ => continue,
            };
            if let Some(body) = body.filter(|&body| world == self.world && self.has(body)) {
                snowballs::strike(server.world_mut(world)?, body, direction)?;
            }
        }
        Ok(())
    }

    fn has(&self, body: BodyId) -> bool {
        self.creatures.iter().any(|creature| creature.body == body)
    }

    fn throw_snowball(&mut self, world: &mut World) -> Result<()> {
        let Some(snowman) = self.creatures.iter().find(|creature| creature.breed == SNOWMAN) else {
            return Ok(());
        };
        let mut near = world.bodies_near(world.body(snowman.body)?.position, THROW_RANGE)?;
        near.retain(|&body| body != snowman.body && self.has(body));
        if let Some(target) = self.rng.choice(near) {
            self.snowball = Some(snowballs::throw(world, snowman.body, target)?);
        }
        Ok(())
    }

    /// Puts each thing on the first place that has room for it, once the places are loaded.
    fn lay_out(&mut self, world: &mut World) -> Result<()> {
        let [x, y, z] = world.spawn().map(f64::floor);
        let mut places = Vec::new();
        for [east, south] in PLACES {
            let above = [x + f64::from(east) + 0.5, y + SEARCH_HEIGHT, z + f64::from(south) + 0.5];
            let mut ray = Ray::new(above, [0.0, -1.0, 0.0], 2.0 * SEARCH_HEIGHT);
            ray.shape = RayShape::Collision;
            ray.fluids = true;
            // A spawn at the edge of space has no places beyond it.
            match world.raycast(&ray).ok().flatten() {
                Some(hit) if hit.kind == HitKind::Unknown => return Ok(()),
                Some(hit) if hit.kind == HitKind::Block && !hit.inside => places.push(hit.point),
                _ => {}
            }
        }
        self.is_laid_out = true;
        if let Some(index) = places.iter().position(|&place| Lift::has_room(world, place)) {
            self.lift = Some(Lift::new(world, places.remove(index))?);
        }
        for (breed, place) in [SHEEP, DOG, SNOWMAN, SHEEP, SHEEP].into_iter().zip(places) {
            self.creatures.push(Creature::new(world, breed, place)?);
        }
        Ok(())
    }
}

//! A pasture near the spawn: a few sheep that wander, a dog that follows, and a lift.

mod creature;
mod lift;

use anyhow::Result;
use voxrt::net::{Server, WorldId};
use voxrt::physics::{HitKind, RayShape};
use voxrt::{BodyId, Ray, World};

use self::creature::{Creature, DOG, SHEEP};
use self::lift::Lift;

/// The ground is looked for from this far above the spawn, and as far below it.
const SEARCH_HEIGHT: f64 = 6.0;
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
}

impl Pasture {
    pub fn new(world: WorldId) -> Self {
        Self {
            world,
            rng: fastrand::Rng::with_seed(1),
            is_laid_out: false,
            lift: None,
            creatures: Vec::new(),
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
        self.creatures
            .iter_mut()
            .try_for_each(|creature| creature.tick(world, &players, &mut self.rng))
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
        for (breed, place) in [SHEEP, DOG, SHEEP, SHEEP].into_iter().zip(places) {
            self.creatures.push(Creature::new(world, breed, place)?);
        }
        Ok(())
    }
}

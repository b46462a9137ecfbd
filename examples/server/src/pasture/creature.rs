//! A creature that wanders about its home, and perhaps follows a player who comes near.

use anyhow::Result;
use voxrt::physics::BodySize;
use voxrt::{BlockPos, Body, BodyId, Goal, Input, NewBody, Path, PathOptions, World};

/// How far from its home it picks a place to walk to, in blocks.
const WANDER_RANGE: i32 = 5;
/// The longest that it stands still between two walks, in ticks.
const LONGEST_PAUSE: u32 = 120;
/// It takes to a player who comes this near, and gives up on one who is this far.
const GREETING_RANGE: f64 = 4.0;
const LOSING_RANGE: f64 = 32.0;
/// Small searches keep a tick short, however many creatures there are.
const SEARCH_BUDGET: u32 = 500;
const SEARCH_LIMIT: u32 = 20_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Breed {
    kind: &'static str,
    size: BodySize,
    /// Its acceleration on the ground. A player has 0.1.
    speed: f64,
    follows: bool,
}

pub const SHEEP: Breed =
    Breed { kind: "sheep", size: BodySize::new(0.9, 1.3), speed: 0.05, follows: false };
pub const DOG: Breed =
    Breed { kind: "dog", size: BodySize::new(0.6, 0.85), speed: 0.1, follows: true };
pub const SNOWMAN: Breed =
    Breed { kind: "snowman", size: BodySize::new(0.7, 1.9), speed: 0.03, follows: false };

pub struct Creature {
    pub body: BodyId,
    pub breed: Breed,
    home: BlockPos,
    leader: Option<BodyId>,
    path: Option<Path>,
    /// The ticks until it looks for another way.
    pause: u32,
}

impl Creature {
    pub fn new(world: &mut World, breed: Breed, home: [f64; 3]) -> Result<Self> {
        let mut body = Body::new(home)?;
        body.edit(|body| {
            body.size = Some(breed.size);
            body.attributes.movement_speed = breed.speed;
        })?;
        // The server adds it each time that it starts, so it must not be saved.
        let body = world.add_body(NewBody::from(body).kind(breed.kind)?.temporary(true));
        Ok(Self {
            body,
            breed,
            home: BlockPos::containing(home),
            leader: None,
            path: None,
            pause: 0,
        })
    }

    pub fn tick(
        &mut self,
        world: &mut World,
        players: &[BodyId],
        rng: &mut fastrand::Rng,
    ) -> Result<()> {
        if self.breed.follows {
            self.choose_leader(world, players)?;
        }
        if self.leader.is_none() && self.path.as_ref().is_some_and(Path::is_done) {
            self.path = None;
        }
        if self.path.is_none() {
            self.pause_or_set_off(world, rng)?;
        }
        let input = match &mut self.path {
            Some(path) => path.next_input(world)?,
            None => Input::new(),
        };
        world.step(self.body, &input)?;
        Ok(())
    }

    fn choose_leader(&mut self, world: &World, players: &[BodyId]) -> Result<()> {
        let position = world.body(self.body)?.position;
        let near = |range| world.bodies_near(position, range);
        let leader = match self.leader {
            Some(leader) if near(LOSING_RANGE)?.contains(&leader) => Some(leader),
            _ => near(GREETING_RANGE)?.into_iter().find(|body| players.contains(body)),
        };
        if leader != self.leader {
            self.leader = leader;
            self.home = BlockPos::containing(position);
            self.path = None;
            self.pause = 0;
        }
        Ok(())
    }

    fn pause_or_set_off(&mut self, world: &World, rng: &mut fastrand::Rng) -> Result<()> {
        if self.pause > 0 {
            self.pause -= 1;
            return Ok(());
        }
        self.pause = rng.u32(..LONGEST_PAUSE);
        let mut stray = || rng.i32(-WANDER_RANGE..=WANDER_RANGE);
        let goal = self
            .leader
            .map_or_else(|| Goal::from(self.home.offset([stray(), 0, stray()])), Goal::from);
        let options = PathOptions::new()
            .within(2.5)
            .sprint(self.leader.is_some())
            .doors(false)
            .budget(SEARCH_BUDGET)
            .limit(SEARCH_LIMIT);
        self.path = world.find_path(self.body, goal, &options)?;
        Ok(())
    }
}

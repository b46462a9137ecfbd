//! A path: a search, then a route, and another search whenever that route is lost.

use glam::DVec3;
use voxrt_core::internal::{MapVersion, SectionMapExt};
use voxrt_physics::{Body, Input};

use super::goal::{Goal, Target};
use super::options::PathOptions;
use super::pilot::halting_input;
use super::places::{Ban, Place};
use super::rehearsal::{Failure, Rehearsal};
use super::route::{Advice, Route};
use super::search::{Outcome, Search};
use super::stage::{Door, Stage};
use super::walker::Walker;
use crate::error::Result;
use crate::{BodyId, World};

/// A body is stuck once it has lost its way this often without having got nearer in between.
const MAX_SETBACKS: u32 = 32;
/// A goal that is a body is searched for again once it has moved by a block, or if that is more,
/// by this share of its distance.
const SHARE_OF_DISTANCE: f64 = 0.25;
/// Opening a door, losing the way and finding another can all happen before one tick's input.
const ROUNDS_IN_A_TICK: usize = 4;

/// What has become of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathStatus {
    /// The budget ran out. [`Path::search`] and [`Path::next_input`] go on with the search.
    Searching,
    /// There is a way to the goal, and the body is on it.
    Found,
    /// The body is at rest at the goal.
    Arrived,
    /// If there is a way, it leads into what is not loaded. The path leads to the edge of that, and
    /// is done there unless more has been loaded meanwhile.
    NotLoaded,
    /// There is no way, or there is none any more.
    NoWay,
    /// The search has taken the steps of its `limit`, and given up.
    OverLimit,
    /// The body has lost its way again and again, and got no nearer.
    Stuck,
}

#[derive(Clone, Debug)]
enum Phase {
    /// A search is to begin, from wherever the body then is.
    Starting,
    /// With the map's version when the search began.
    Searching(Box<Search>, MapVersion),
    Following(Route),
    Done,
}

/// The way of one body to a goal, from [`World::find_path`]. Give its calls that same world.
#[derive(Clone, Debug)]
pub struct Path {
    body: BodyId,
    goal: Goal,
    /// Whether the goal has been replaced since the last search began.
    has_new_goal: bool,
    /// Where the goal was when the last search began.
    target: Target,
    /// The same, for a goal that is a body. The target is where that was going to land.
    goal_seen_at: DVec3,
    walker: Walker,
    status: PathStatus,
    phase: Phase,
    bans: Vec<Ban>,
    setbacks: u32,
    /// Whether the body has followed its last route to the edge of what is loaded.
    is_at_edge: bool,
    /// How far the body was from the goal when it last lost its way.
    distance_at_setback: f64,
}

impl Path {
    pub(super) fn new(
        world: &World,
        body: BodyId,
        goal: Goal,
        options: &PathOptions,
    ) -> Result<Self> {
        options.check(world.blocks())?;
        Ok(Self {
            body,
            goal,
            target: Target::of(goal, options.within, world)?,
            walker: Walker::new(world.body(body)?, options.clone()),
            status: PathStatus::Searching,
            phase: Phase::Starting,
            bans: Vec::new(),
            setbacks: 0,
            is_at_edge: false,
            has_new_goal: false,
            goal_seen_at: DVec3::ZERO,
            distance_at_setback: f64::INFINITY,
        })
    }

    /// What has become of it.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// Whether the body has arrived, or will get no farther. [`Self::status`] says which.
    pub fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// The points that the body's feet have yet to pass. There are none while it searches.
    pub fn points(&self) -> Vec<[f64; 3]> {
        match &self.phase {
            Phase::Following(route) => {
                route.ahead().iter().map(|place| place.feet.into()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Goes on with a search for one more budget. A path that is done starts anew, as it should
    /// once more has been loaded. One that is being followed is left as it is.
    ///
    /// # Errors
    /// If the body is no longer in the world.
    pub fn search(&mut self, world: &World) -> Result<PathStatus> {
        let body = world.body(self.body)?;
        if self.is_done() || self.is_outdated(world, body) {
            self.start_anew();
        }
        self.search_for(world, body, self.walker.options.budget);
        Ok(self.status)
    }

    /// Gives it another goal. The search for that begins once the body has finished the move that
    /// it is making, so that it does not stop in the middle of a jump.
    ///
    /// # Errors
    /// If the goal is a cell out of range, or a body that is not in the world.
    pub fn set_goal(&mut self, world: &World, goal: impl Into<Goal>) -> Result {
        let goal = goal.into();
        Target::of(goal, self.walker.options.within, world)?;
        self.has_new_goal |= goal != self.goal;
        self.goal = goal;
        if self.is_done() {
            self.start_anew();
        }
        Ok(())
    }

    /// The input for the body's next tick. Step the body with it, once, before asking again.
    ///
    /// It opens the doors that are in the way, and searches again if the way is cut or the body has
    /// been pushed off it. While it searches, and once it is done, the input keeps the body where it
    /// is. A path to another body starts again whenever that moves away.
    ///
    /// # Errors
    /// If the body is no longer in the world, or the world refuses the edit of a door.
    pub fn next_input(&mut self, world: &mut World) -> Result<Input> {
        let body = *world.body(self.body)?;
        if self.is_outdated(world, &body) {
            self.start_anew();
        }
        let options = &self.walker.options;
        let mut budget = Some(options.tick_budget.min(options.budget));
        for _ in 0..ROUNDS_IN_A_TICK {
            if self.status == PathStatus::Searching {
                let Some(budget) = budget.take() else { break };
                self.search_for(world, &body, budget);
            }
            let Phase::Following(route) = &mut self.phase else { break };
            match route.advise(&Stage::new(world, &self.walker), &body) {
                Advice::Hold(input) => return Ok(input),
                Advice::Use(doors) => use_doors(world, &doors)?,
                Advice::Finished => self.finish_route(&body),
                Advice::Lost(ban) => {
                    self.bans.extend(ban);
                    self.note_setback(&body);
                }
            }
        }
        Ok(halting_input(&Stage::new(world, &self.walker), &body))
    }

    /// Whether it is time to search for where the goal is now.
    fn is_outdated(&self, world: &World, body: &Body) -> bool {
        if !self.has_new_goal && !self.has_goal_moved(world, body) {
            return false;
        }
        match &self.phase {
            Phase::Following(route) => {
                route.is_between_moves(&Stage::new(world, &self.walker), body)
            }
            _ => true,
        }
    }

    fn has_goal_moved(&self, world: &World, body: &Body) -> bool {
        let Goal::Body(id) = self.goal else { return false };
        let Ok(other) = world.body(id) else { return self.status != PathStatus::NoWay };
        let point = DVec3::from(other.position);
        let distance = point.distance(body.position.into());
        let moved = point.distance(self.goal_seen_at);
        let is_left_behind = moved > 0.0 && distance > self.target.within;
        match &self.phase {
            // To start again each time might never let a long search end.
            Phase::Starting | Phase::Searching(..) => false,
            Phase::Following(route) if route.ahead().is_empty() => is_left_behind,
            Phase::Done if self.status == PathStatus::Arrived => is_left_behind,
            _ => moved > (distance * SHARE_OF_DISTANCE).max(1.0),
        }
    }

    fn finish_route(&mut self, body: &Body) {
        if self.status == PathStatus::Found {
            return self.end(PathStatus::Arrived);
        }
        // More may have been loaded since the search.
        self.note_setback(body);
        self.is_at_edge = true;
    }

    fn start_anew(&mut self) {
        self.has_new_goal = false;
        self.bans.clear();
        self.setbacks = 0;
        self.distance_at_setback = f64::INFINITY;
        self.search_again();
    }

    fn search_again(&mut self) {
        self.is_at_edge = false;
        self.status = PathStatus::Searching;
        self.phase = Phase::Starting;
    }

    fn end(&mut self, status: PathStatus) {
        self.status = status;
        self.phase = Phase::Done;
    }

    /// Searches again, unless that has too often been of no use. A body can only get nearer so many
    /// times, so every path ends.
    fn note_setback(&mut self, body: &Body) {
        let distance = self.target.point.distance(body.position.into());
        self.setbacks += u32::from(distance > self.distance_at_setback - 0.5);
        self.distance_at_setback = distance;
        if self.setbacks > MAX_SETBACKS {
            self.end(PathStatus::Stuck);
        } else {
            self.search_again();
        }
    }

    fn search_for(&mut self, world: &World, body: &Body, budget: u32) {
        if matches!(self.phase, Phase::Starting) {
            self.begin_search(world, body);
        }
        let Phase::Searching(search, version) = &mut self.phase else { return };
        let version = *version;
        let Some(outcome) = search.run(world, budget) else { return };
        let (status, places) = match outcome {
            Outcome::Found(places) => (PathStatus::Found, places),
            Outcome::NotLoaded(places) if self.is_worth_following(&places) => {
                (PathStatus::NotLoaded, places)
            }
            Outcome::NotLoaded(_) => return self.end(PathStatus::NotLoaded),
            Outcome::OverLimit => return self.end(PathStatus::OverLimit),
            Outcome::NoWay if self.bans.is_empty() => return self.end(PathStatus::NoWay),
            // What made a move fail may be gone by now.
            Outcome::NoWay => {
                self.bans.clear();
                return self.note_setback(body);
            }
        };
        let is_there = places.len() == 1 && places[0].feet == DVec3::from(body.position);
        if is_there {
            return self.end(PathStatus::Arrived);
        }
        self.status = status;
        self.phase = Phase::Following(Route::new(body, places, version));
    }

    /// Whether a route to the edge of what is loaded is of use. From one point of the edge to
    /// another, it must lead nearer to the goal.
    fn is_worth_following(&self, places: &[Place]) -> bool {
        let [first, .., last] = places else { return false };
        let distance_from = |place: &Place| self.target.point.distance(place.feet);
        !self.is_at_edge || distance_from(last) < distance_from(first) - 0.5
    }

    fn begin_search(&mut self, world: &World, body: &Body) {
        let options = std::mem::take(&mut self.walker.options);
        self.walker = Walker::new(body, options);
        let Ok(target) = Target::of(self.goal, self.walker.options.within, world) else {
            return self.end(PathStatus::NoWay);
        };
        self.target = target;
        self.goal_seen_at = target.point;
        let mut rehearsal = Rehearsal::new(Stage::new(world, &self.walker));
        // A body that jumps or falls is looked for where it will land.
        if let Goal::Body(id) = self.goal
            && let Ok(other) = world.body(id)
            && !(other.on_ground || other.in_water || other.flying)
            && let Ok(landing) = rehearsal.resting_place(other)
        {
            self.target.point = landing.feet;
        }
        match rehearsal.resting_place(body) {
            Ok(start) => {
                let search =
                    Search::new(world, self.walker.clone(), start, self.target, self.bans.clone());
                self.phase = Phase::Searching(Box::new(search), world.map().summary().version());
            }
            Err(Failure::Unknown) => self.end(PathStatus::NotLoaded),
            Err(Failure::Fails) => self.end(PathStatus::NoWay),
        }
    }
}

fn use_doors(world: &mut World, doors: &[Door]) -> Result {
    for door in doors {
        // The second half of a door has followed the first.
        if world.get_block(door.cell) != door.used {
            world.use_block(door.cell, None)?;
        }
    }
    Ok(())
}

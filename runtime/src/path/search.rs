//! A search from the body toward its goal, which can be left and taken up again after any step.
//!
//! It is weighted A*, with lazy edges: a move that is not sure waits in the queue as if it worked, and
//! is rehearsed only once it comes first. Leaps are not even listed until then. Alongside, an
//! [`Island`] grows back from the goal, and the search ends where the two meet.

use glam::DVec3;

use super::goal::Target;
use super::island::Island;
use super::moves::{AROUND, COST_OF_LEAPING, LeapOffset, Move, cost_of_step};
use super::places::{Ban, Place, PlaceId, PlaceMap, START, floor};
use super::queue::{Entry, Queue, Task};
use super::rehearsal::{Failure, rehearse_from_rest};
use super::walker::Walker;
use crate::World;

/// The estimate of the rest of the way counts this much more than the way so far. That spares most
/// of the search, for a route that is a little longer.
const GREED: f64 = 1.5;
/// It is less for a host that has said what it prefers.
const GREED_WITH_WEIGHTS: f64 = 1.1;
/// The island gets one in this many steps, once the search has had a head start.
const SHARE_OF_ISLAND: u64 = 3;
const HEAD_START: u64 = 800;

/// How a search has ended.
pub(super) enum Outcome {
    /// The places from the start to the goal.
    Found(Vec<Place>),
    /// The places from the start to the edge of what is loaded.
    NotLoaded(Vec<Place>),
    NoWay,
    OverLimit,
}

/// What is known of the way to one place.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The least that a way is known to cost.
    cost: f32,
    /// The place before it on its best way, once that is settled.
    parent: Option<PlaceId>,
}

impl Node {
    const UNREACHED: Self = Self { cost: f32::INFINITY, parent: None };
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    map: PlaceMap,
    target: Target,
    /// What estimates are multiplied by.
    greed: f64,
    /// One for each place of the map, as far as they have been needed.
    nodes: Vec<Node>,
    queue: Queue,
    island: Island,
    /// Whether the island may be part of the route. Its ways pay too little heed to a host's weights.
    uses_island: bool,
    /// Whether the search has reached the island, which shows that there is a way.
    has_met_island: bool,
    /// Of the places next to what is not loaded, the most promising.
    frontier: Option<PlaceId>,
    /// A list that each step uses anew.
    ends: Vec<PlaceId>,
    leaps: Vec<LeapOffset>,
}

impl Search {
    pub fn new(
        world: &World,
        walker: Walker,
        start: Place,
        target: Target,
        bans: Vec<Ban>,
    ) -> Self {
        let has_weights = !walker.options.weights.is_empty();
        let greed =
            if has_weights { GREED_WITH_WEIGHTS * walker.options.least_weight() } else { GREED };
        let mut map = PlaceMap::new(world, walker);
        map.bans = bans;
        map.add(start);
        let mut queue = Queue::default();
        queue.push(START, Task::Enter(START), 0.0, 0.0);
        Self {
            map,
            target,
            greed,
            nodes: vec![Node::UNREACHED],
            queue,
            island: Island::default(),
            uses_island: !has_weights,
            has_met_island: false,
            frontier: None,
            ends: Vec::new(),
            leaps: Vec::new(),
        }
    }

    /// Goes on for about `budget` steps. It is `None` if that was too few.
    pub fn run(&mut self, world: &World, budget: u32) -> Option<Outcome> {
        let limit = u64::from(self.map.walker.options.limit);
        let end = limit.min(self.map.steps + u64::from(budget));
        while self.map.steps < end {
            self.map.steps += 1;
            if let Some(outcome) = self.take_step(world) {
                return Some(outcome);
            }
        }
        (self.map.steps >= limit).then_some(Outcome::OverLimit)
    }

    fn take_step(&mut self, world: &World) -> Option<Outcome> {
        let is_island_due = if self.queue.is_empty() {
            // All that is left to learn is whether loading more could help.
            self.frontier.is_some() && !self.island.has_met_unknown
        } else {
            self.map.steps > HEAD_START + self.island.steps * SHARE_OF_ISLAND
        };
        if is_island_due && !self.island.is_complete && !self.has_met_island {
            return self.grow_island(world);
        }
        match (self.queue.pop(), self.frontier) {
            (Some(entry), _) => self.do_task(world, entry),
            (None, Some(edge)) => Some(Outcome::NotLoaded(self.route_to(edge))),
            (None, None) => Some(Outcome::NoWay),
        }
    }

    fn grow_island(&mut self, world: &World) -> Option<Outcome> {
        let added = self.island.grow(world, &mut self.map, &self.target);
        let node = |id: PlaceId| self.nodes.get(id as usize);
        let met = added.iter().find(|&&id| node(id).is_some_and(|node| node.parent.is_some()));
        if let Some(&id) = met {
            return self.meet_island(id);
        }
        (self.island.is_complete && !self.island.has_met_unknown).then_some(Outcome::NoWay)
    }

    fn meet_island(&mut self, member: PlaceId) -> Option<Outcome> {
        self.has_met_island = true;
        self.uses_island.then(|| {
            let mut route = self.route_to(member);
            route.extend(self.island.way_after(member).map(|id| self.map[id]));
            Outcome::Found(route)
        })
    }

    fn do_task(&mut self, world: &World, Entry { from, cost, task, .. }: Entry) -> Option<Outcome> {
        match task {
            Task::Enter(to) | Task::Rehearse(to) if self.is_settled(to) => None,
            Task::Enter(to) => self.enter(world, from, to, cost),
            Task::Rehearse(to) => match rehearse_from_rest(world, &mut self.map, from, to) {
                Ok(()) => self.enter(world, from, to, cost),
                Err(Failure::Unknown) => self.meet_unknown(world, from),
                Err(Failure::Fails) => None,
            },
            Task::ListLeaps(gaps) => {
                self.queue_leaps(world, from, cost.into(), gaps);
                None
            }
            Task::EnterUnknown => self.meet_unknown(world, from),
        }
    }

    fn is_settled(&self, id: PlaceId) -> bool {
        self.nodes[id as usize].parent.is_some()
    }

    fn enter(&mut self, world: &World, from: PlaceId, id: PlaceId, cost: f32) -> Option<Outcome> {
        self.nodes[id as usize] = Node { cost, parent: Some(from) };
        if self.target.is_met_at(&self.map[id]) {
            return Some(Outcome::Found(self.route_to(id)));
        }
        self.queue_steps(world, id, cost.into());
        if self.island.contains(id) { self.meet_island(id) } else { None }
    }

    /// No way through what is loaded leads to a goal that is not, so then the first edge will do.
    fn meet_unknown(&mut self, world: &World, from: PlaceId) -> Option<Outcome> {
        let frontier = *self.frontier.get_or_insert(from);
        let is_too_far = self.target.point.distance(self.map[from].feet) > self.target.within + 1.0;
        let is_final = is_too_far && self.target.is_unknown(world);
        is_final.then(|| Outcome::NotLoaded(self.route_to(frontier)))
    }

    fn queue_steps(&mut self, world: &World, id: PlaceId, cost: f64) {
        let from = self.map[id];
        let mut gaps = 0;
        let mut ends = std::mem::take(&mut self.ends);
        ends.clear();
        // From plain, dry ground there is no way straight up or down, but to what hangs overhead.
        let has_room_to_jump =
            f64::from(from.ceiling) >= from.feet.y + self.map.walker.highest_rise;
        let skips_own_column = from.is_plain && !from.is_wet && has_room_to_jump;
        for (index, &offset) in AROUND.iter().enumerate().skip(skips_own_column.into()) {
            let outlook =
                self.map.list_ends_of_steps(world, &from, from.column + offset, &mut ends);
            gaps |= u16::from(outlook.is_gap && index > 0) << index;
            if outlook.has_unknown {
                let beyond = DVec3::new(offset.x.into(), 0.0, offset.y.into());
                self.queue_task(id, Task::EnterUnknown, cost + beyond.length(), from.feet + beyond);
            }
        }
        self.nodes.resize(self.map.len(), Node::UNREACHED);
        for &to in &ends {
            let place = self.map[to];
            let may_be_cheaper =
                || (cost + cost_of_step(&from, &place)) < self.nodes[to as usize].cost.into();
            if !self.is_settled(to) && may_be_cheaper() {
                let step = self.map.step(world, &from, &place);
                self.queue_move(id, to, cost, step);
            }
        }
        self.ends = ends;
        if gaps != 0 && from.has_floor && !from.is_wet && self.map.walker.longest_leap > 0.0 {
            let rest = COST_OF_LEAPING + self.target.estimate_from(from.feet) * self.greed;
            self.queue.push(id, Task::ListLeaps(gaps), cost, rest);
        }
    }

    fn queue_leaps(&mut self, world: &World, id: PlaceId, cost: f64, gaps: u16) {
        if self.leaps.is_empty() {
            self.leaps = self.map.offsets_of_leaps();
        }
        let from = self.map[id];
        let rises = self.map.rises_of_leaps();
        let levels = floor(from.feet.y + rises.start)..floor(from.feet.y + rises.end) + 1;
        let mut ends = std::mem::take(&mut self.ends);
        ends.clear();
        for leap in &self.leaps {
            if gaps & leap.first_column != 0 {
                self.map.list(world, from.column + leap.offset, levels.clone(), &mut ends);
            }
        }
        self.map.steps += ends.len() as u64 / 8;
        self.nodes.resize(self.map.len(), Node::UNREACHED);
        for &to in &ends {
            let may_be_cheaper = cost + COST_OF_LEAPING < self.nodes[to as usize].cost.into();
            if !self.is_settled(to) && may_be_cheaper {
                let place = self.map[to];
                let leap = self.map.leap(world, &from, &place);
                self.queue_move(id, to, cost, leap);
            }
        }
        self.ends = ends;
    }

    #[inline]
    fn queue_move(&mut self, from: PlaceId, to: PlaceId, cost_so_far: f64, found: Option<Move>) {
        let Some(Move { cost, is_sure }) = found else { return };
        let cost = cost_so_far + cost;
        let node = &mut self.nodes[to as usize];
        if cost as f32 >= node.cost || self.map.is_banned(from, to) {
            return;
        }
        if is_sure {
            node.cost = cost as f32;
        }
        let task = if is_sure { Task::Enter(to) } else { Task::Rehearse(to) };
        self.queue_task(from, task, cost, self.map[to].feet);
    }

    #[inline]
    fn queue_task(&mut self, from: PlaceId, task: Task, cost: f64, end: DVec3) {
        self.queue.push(from, task, cost, self.target.estimate_from(end) * self.greed);
    }

    fn route_to(&self, mut id: PlaceId) -> Vec<Place> {
        let mut route = vec![self.map[id]];
        while id != START {
            id = self.nodes[id as usize].parent.unwrap_or(START);
            route.push(self.map[id]);
        }
        route.reverse();
        route
    }
}

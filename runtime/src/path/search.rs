//! A search from the body toward its goal, which can be left and taken up again after any step.
//!
//! It is weighted A*, with lazy edges: a move that is not sure waits in the queue as if it worked, and
//! is rehearsed only once it comes first. Leaps are not even listed until then. Alongside, an
//! [`Island`] grows back from the goal, to show early that there is no way.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::{DVec3, IVec2};

use super::goal::Target;
use super::island::{Island, Verdict};
use super::moves::{AROUND, COST_OF_LEAPING, Move, along_line};
use super::places::{Place, PlaceId, PlaceMap, floor};
use super::rehearsal::{Failure, Rehearsal};
use super::stage::Stage;
use super::walker::Walker;
use crate::World;

/// The estimate of the rest of the way counts this much more than the way so far. That spares most
/// of the search, and a route costs at most this many times the least.
const GREED: f64 = 1.5;
/// It is less for a host that has said what it prefers.
const GREED_WITH_WEIGHTS: f64 = 1.1;
/// The search takes this many steps for each of the island's, once it has had a head start.
const STEPS_FOR_EACH_OF_ISLAND: u64 = 6;
const HEAD_START: u64 = 600;
/// The first place of every map.
pub(super) const START: PlaceId = 0;

/// How a search has ended.
pub(super) enum Outcome {
    /// The places from the start to the goal.
    Found(Vec<Place>),
    /// The places from the start to the edge of what is loaded.
    NotLoaded(Vec<Place>),
    NoWay,
    OverLimit,
}

/// The two ends of a move that a body has failed to make.
pub(super) type Ban = [DVec3; 2];

/// What is known of the way to one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The least that a way is known to cost.
    cost: f32,
    /// The place before it on its best way, once that is settled.
    parent: Option<PlaceId>,
}

impl Node {
    const UNREACHED: Self = Self { cost: f32::INFINITY, parent: None };
}

/// What waits in the queue.
#[derive(Clone, Copy, Debug)]
enum Task {
    /// To reach a place by a move that is sure.
    Enter(PlaceId),
    /// The same, if a rehearsal shows that the move works.
    Rehearse(PlaceId),
    /// To list the leaps over the neighbouring columns whose bits are set, as [`AROUND`] counts them.
    ListLeaps(u16),
    /// To go on into what is not loaded.
    EnterUnknown,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The bits of the whole way's estimated cost, which sort as the number does.
    priority: u64,
    from: PlaceId,
    cost: f32,
    task: Task,
}

impl Ord for Entry {
    /// The cheapest is the greatest.
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl Eq for Entry {}

#[derive(Clone, Debug)]
pub(super) struct Search {
    map: PlaceMap,
    target: Target,
    /// What estimates are multiplied by.
    greed: f64,
    bans: Vec<Ban>,
    /// One for each place of the map, as far as they have been needed.
    nodes: Vec<Node>,
    queue: BinaryHeap<Entry>,
    island: Island,
    /// Of the places next to what is not loaded, the most promising.
    frontier: Option<PlaceId>,
    /// A list that each step uses anew.
    ends: Vec<PlaceId>,
    leaps: Vec<IVec2>,
}

impl Search {
    pub fn new(
        world: &World,
        walker: Walker,
        start: Place,
        target: Target,
        bans: Vec<Ban>,
    ) -> Self {
        let greed = match walker.options.weights[..] {
            [] => GREED,
            _ => GREED_WITH_WEIGHTS * walker.options.least_weight(),
        };
        let mut map = PlaceMap::new(world, walker);
        map.add(start);
        let mut queue = BinaryHeap::with_capacity(256);
        queue.push(Entry { priority: 0, from: START, cost: 0.0, task: Task::Enter(START) });
        Self {
            map,
            target,
            greed,
            bans,
            nodes: vec![Node::UNREACHED],
            queue,
            island: Island::default(),
            frontier: None,
            ends: Vec::new(),
            leaps: Vec::new(),
        }
    }

    /// Goes on for about `budget` steps. It is `None` if that was too few.
    pub fn run(&mut self, world: &World, budget: u32) -> Option<Outcome> {
        let end = self.map.steps + u64::from(budget);
        let limit = u64::from(self.map.walker.options.limit);
        while self.map.steps < end.min(limit) {
            self.map.steps += 1;
            if let Some(outcome) = self.take_step(world) {
                return Some(outcome);
            }
        }
        (self.map.steps >= limit).then_some(Outcome::OverLimit)
    }

    fn take_step(&mut self, world: &World) -> Option<Outcome> {
        let is_exhausted = self.queue.is_empty();
        if is_exhausted && self.frontier.is_none() {
            return Some(Outcome::NoWay);
        }
        let is_turn_of_island =
            self.map.steps > HEAD_START + self.island.steps * (STEPS_FOR_EACH_OF_ISLAND + 1);
        if self.island.verdict.is_none() && (is_exhausted || is_turn_of_island) {
            let nodes = &self.nodes;
            let is_reached = |id| nodes.get(id as usize).is_some_and(|node| node.parent.is_some());
            self.island.grow(world, &mut self.map, &self.target, &is_reached);
            return (self.island.verdict == Some(Verdict::CutOff)).then_some(Outcome::NoWay);
        }
        match self.queue.pop() {
            Some(entry) => self.do_task(world, entry),
            None => self.frontier.map(|place| Outcome::NotLoaded(self.route_to(place))),
        }
    }

    fn do_task(&mut self, world: &World, Entry { from, cost, task, .. }: Entry) -> Option<Outcome> {
        match task {
            Task::Enter(to) | Task::Rehearse(to) if self.is_settled(to) => None,
            Task::Enter(to) => self.enter(world, from, to, cost),
            Task::Rehearse(to) => match rehearse(world, &mut self.map, from, to) {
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
        None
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
        // From plain, dry ground there is no way straight up or down, but to what hangs overhead.
        let has_room_to_jump =
            f64::from(from.ceiling) >= from.feet.y + self.map.walker.highest_rise;
        let skips_own_column = from.is_plain && !from.is_wet && has_room_to_jump;
        for (index, &offset) in AROUND.iter().enumerate().skip(skips_own_column.into()) {
            ends.clear();
            let outlook =
                self.map.list_ends_of_steps(world, &from, from.column + offset, &mut ends);
            self.nodes.resize(self.map.len(), Node::UNREACHED);
            for &to in &ends {
                if !self.is_settled(to) {
                    let place = self.map[to];
                    let step = self.map.step(world, &from, &place);
                    self.queue_move(id, to, cost, step);
                }
            }
            gaps |= u16::from(outlook.is_gap && index > 0) << index;
            if outlook.has_unknown {
                let beyond = DVec3::new(offset.x.into(), 0.0, offset.y.into());
                self.queue_task(id, cost + beyond.length(), from.feet + beyond, Task::EnterUnknown);
            }
        }
        self.ends = ends;
        if gaps != 0 && from.has_floor && !from.is_wet && self.map.walker.longest_leap > 0.0 {
            let estimate = self.target.estimate_from(from.feet) * self.greed;
            let priority = (cost + COST_OF_LEAPING + estimate).to_bits();
            self.queue.push(Entry {
                priority,
                from: id,
                cost: cost as f32,
                task: Task::ListLeaps(gaps),
            });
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
        for &offset in &self.leaps {
            let first = along_line(offset, 1);
            let index = AROUND.iter().position(|&neighbour| neighbour == first).unwrap_or(0);
            if gaps >> index & 1 != 0 {
                self.map.list(world, from.column + offset, levels.clone(), &mut ends);
            }
        }
        self.map.steps += ends.len() as u64 / 8;
        self.nodes.resize(self.map.len(), Node::UNREACHED);
        for &to in &ends {
            if !self.is_settled(to) {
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
        let feet = self.map[to].feet;
        let node = &mut self.nodes[to as usize];
        if cost as f32 >= node.cost || self.bans.contains(&[self.map[from].feet, feet]) {
            return;
        }
        if is_sure {
            node.cost = cost as f32;
        }
        self.queue_task(
            from,
            cost,
            feet,
            if is_sure { Task::Enter(to) } else { Task::Rehearse(to) },
        );
    }

    #[inline]
    fn queue_task(&mut self, from: PlaceId, cost: f64, end: DVec3, task: Task) {
        let priority = (cost + self.target.estimate_from(end) * self.greed).to_bits();
        self.queue.push(Entry { priority, from, cost: cost as f32, task });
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

/// Rehearses a move for a body that starts at rest. Each tick counts as a step.
pub(super) fn rehearse(
    world: &World,
    map: &mut PlaceMap,
    from: PlaceId,
    to: PlaceId,
) -> Result<(), Failure> {
    let body = map.walker.resting_at(&map[from]).ok_or(Failure::Fails)?;
    let mut rehearsal = Rehearsal::new(Stage::new(world, &map.walker));
    let plan = rehearsal.plan(&body, &map[from], &map[to]);
    map.steps += rehearsal.ticks;
    plan.map(drop)
}

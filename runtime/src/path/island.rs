//! The places from which the goal can be reached, found backward from it.
//!
//! A search from the body learns that there is no way only when it has been everywhere, and on
//! endless ground never. But a goal that cannot be reached is most often in a small place, such as a
//! treetop or a locked room. If no move leads into that from outside, there is no way.

use glam::IVec2;

use super::goal::Target;
use super::moves::{AROUND, Move};
use super::places::{Column, PlaceId, PlaceMap, ceil, floor};
use super::rehearsal::Failure;
use super::search::{START, rehearse};
use crate::World;

/// What an island has turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// Nothing leads into it.
    CutOff,
    /// The body can get there, or might if more were loaded.
    Open,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    pub verdict: Option<Verdict>,
    /// The steps that it has taken.
    pub steps: u64,
    /// How many of the columns around the goal have been looked at, for places that meet it.
    columns_seeded: i32,
    /// Its places, in the order in which they were found.
    members: Vec<PlaceId>,
    /// Whether each place of the map is one of those.
    is_member: Vec<bool>,
    /// How many of them have had the steps into them followed back, and how many the leaps.
    stepped: usize,
    leapt: usize,
    leaps: Vec<IVec2>,
    /// The moves that may lead into the member that is being looked at, and have yet to be rehearsed.
    doubtful: Vec<[PlaceId; 2]>,
    has_met_unknown: bool,
}

impl Island {
    /// Does a little more. The dearer kinds of work wait until the cheaper have run out.
    pub fn grow(
        &mut self,
        world: &World,
        map: &mut PlaceMap,
        target: &Target,
        is_reached: &dyn Fn(PlaceId) -> bool,
    ) {
        let steps_before = map.steps;
        let count_before = self.members.len();
        let radius = ceil(target.within) + 1;
        let side = 2 * radius + 1;
        if self.columns_seeded < side * side {
            let offset =
                IVec2::new(self.columns_seeded % side, self.columns_seeded / side) - radius;
            self.seed(world, map, target, map.walker.column_at(target.point) + offset);
            self.columns_seeded += 1;
        } else if let Some(&member) = self.members.get(self.stepped) {
            self.follow_steps_back(world, map, member);
            self.stepped += 1;
        } else if let Some([from, to]) = self.doubtful.pop() {
            self.rehearse(world, map, from, to);
        } else if let Some(&member) = self.members.get(self.leapt) {
            self.follow_leaps_back(world, map, member);
            self.leapt += 1;
        } else {
            self.verdict = Some(Verdict::CutOff);
        }
        if self.has_met_unknown || self.members[count_before..].iter().any(|&id| is_reached(id)) {
            self.verdict = Some(Verdict::Open);
        }
        self.steps += map.steps - steps_before + 1;
    }

    fn contains(&self, id: PlaceId) -> bool {
        self.is_member.get(id as usize) == Some(&true)
    }

    fn add(&mut self, map: &PlaceMap, id: PlaceId) {
        self.is_member.resize(map.len(), false);
        self.is_member[id as usize] = true;
        self.members.push(id);
    }

    fn seed(&mut self, world: &World, map: &mut PlaceMap, target: &Target, column: Column) {
        let reach = target.within.max(1.0);
        let middle = map.walker.middle_of(column);
        if (middle.x - target.point.x).abs().max((middle.y - target.point.z).abs())
            > target.within + 0.7
        {
            return;
        }
        for id in
            self.places_between(world, map, column, target.point.y - reach, target.point.y + reach)
        {
            if target.is_met_at(&map[id]) {
                self.add(map, id);
            }
        }
    }

    /// The places of a column between two heights, or a little beyond, that are not yet members.
    fn places_between(
        &mut self,
        world: &World,
        map: &mut PlaceMap,
        column: Column,
        low: f64,
        high: f64,
    ) -> Vec<PlaceId> {
        let levels = floor(low)..floor(high) + 1;
        let mut places = Vec::new();
        map.list(world, column, levels.clone(), &mut places);
        if map[START].column == column && levels.contains(&map[START].level) {
            places.push(START);
        }
        self.has_met_unknown |= map.contents(world, column, levels).has_unknown;
        places.retain(|&id| !self.contains(id));
        places
    }

    fn follow_steps_back(&mut self, world: &World, map: &mut PlaceMap, member: PlaceId) {
        let to = map[member];
        let low = to.sill - map.walker.highest_rise;
        let high = to.feet.y + map.walker.deepest_drop_to(&to);
        let mut ends = Vec::new();
        for offset in AROUND {
            for id in self.places_between(world, map, to.column + offset, low, high) {
                let from = map[id];
                ends.clear();
                map.list_ends_of_steps(world, &from, to.column, &mut ends);
                if ends.contains(&member) {
                    let step = map.step(world, &from, &to);
                    self.note_move(map, id, member, step);
                }
            }
        }
        map.steps += 1;
    }

    fn follow_leaps_back(&mut self, world: &World, map: &mut PlaceMap, member: PlaceId) {
        if self.leaps.is_empty() {
            self.leaps = map.offsets_of_leaps();
        }
        let to = map[member];
        let rises = map.rises_of_leaps();
        let (low, high) = (to.feet.y - rises.end, to.feet.y - rises.start);
        for index in 0..self.leaps.len() {
            for id in self.places_between(world, map, to.column + self.leaps[index], low, high) {
                let from = map[id];
                let leap = map.leap(world, &from, &to);
                self.note_move(map, id, member, leap);
            }
        }
        map.steps += self.leaps.len() as u64 / 8;
    }

    fn note_move(&mut self, map: &PlaceMap, from: PlaceId, to: PlaceId, found: Option<Move>) {
        match found {
            Some(Move { is_sure: true, .. }) => self.add(map, from),
            Some(_) => self.doubtful.push([from, to]),
            None => {}
        }
    }

    fn rehearse(&mut self, world: &World, map: &mut PlaceMap, from: PlaceId, to: PlaceId) {
        if self.contains(from) {
            return;
        }
        match rehearse(world, map, from, to) {
            Ok(()) => self.add(map, from),
            Err(Failure::Unknown) => self.has_met_unknown = true,
            Err(Failure::Fails) => {}
        }
    }
}

//! The places from which the goal can be reached, found backward from it.
//!
//! A search from the body learns that there is no way only when it has been everywhere, and on
//! endless ground never. But a goal that cannot be reached is most often in a small place, such as a
//! treetop or a locked room. If no move leads into that from outside, there is no way.
//!
//! The island grows toward the body. So it also finds the way out of a place whose only entrance is
//! at its back, long before the search from the body has found the way in.

use glam::IVec2;

use super::goal::{Target, estimate};
use super::moves::{AROUND, LeapOffset, Move};
use super::places::{Column, PlaceId, PlaceMap, START, ceil, floor};
use super::queue::{Entry, Queue, Task};
use super::rehearsal::{Failure, rehearse_from_rest};
use crate::World;

/// It heads for the body more eagerly than the search does for the goal, as it has fewer steps.
const GREED: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    /// The steps that it has taken.
    pub steps: u64,
    /// Whether all the moves into it have been looked at.
    pub is_complete: bool,
    /// Whether a move might lead into it from what is not loaded.
    pub has_met_unknown: bool,
    /// How many of the columns around the goal have been looked at, for places that meet it.
    columns_seeded: i32,
    /// Its places, in the order in which they were found.
    members: Vec<PlaceId>,
    /// For each place of the map that is a member, the next on its way. At the goal that is itself.
    next: Vec<Option<PlaceId>>,
    /// The members whose steps have yet to be followed back. Each entry is from the member.
    to_expand: Queue,
    /// The moves that lead into it if a rehearsal says so.
    to_rehearse: Queue,
    /// How many of the members have had the leaps into them followed back.
    leapt: usize,
    leaps: Vec<LeapOffset>,
    /// Two lists that each step uses anew.
    starts: Vec<PlaceId>,
    ends: Vec<PlaceId>,
}

impl Island {
    /// Does a little more, and gives the members that this has added. The dearer kinds of work wait
    /// until the cheaper have run out.
    pub fn grow(&mut self, world: &World, map: &mut PlaceMap, target: &Target) -> &[PlaceId] {
        let steps_before = map.steps;
        let count_before = self.members.len();
        let radius = ceil(target.within) + 1;
        let side = 2 * radius + 1;
        if self.columns_seeded < side * side {
            let offset =
                IVec2::new(self.columns_seeded % side, self.columns_seeded / side) - radius;
            self.seed(world, map, target, map.walker.column_at(target.point) + offset);
            self.columns_seeded += 1;
        } else if let Some(Entry { from: member, cost, .. }) = self.to_expand.pop() {
            self.follow_steps_back(world, map, member, cost.into());
        } else if let Some(entry) = self.to_rehearse.pop() {
            self.rehearse(world, map, entry);
        } else if let Some(&member) = self.members.get(self.leapt) {
            self.follow_leaps_back(world, map, member);
            self.leapt += 1;
        } else {
            self.is_complete = true;
        }
        self.steps += map.steps - steps_before + 1;
        &self.members[count_before..]
    }

    #[inline]
    pub fn contains(&self, id: PlaceId) -> bool {
        self.next.get(id as usize).is_some_and(Option::is_some)
    }

    /// The places that come after a member on its way to the goal.
    pub fn way_after(&self, member: PlaceId) -> impl Iterator<Item = PlaceId> {
        let after = |&id: &PlaceId| self.next[id as usize].filter(|&next| next != id);
        std::iter::successors(Some(member), after).skip(1)
    }

    fn add(&mut self, map: &PlaceMap, id: PlaceId, next: PlaceId, cost: f64) {
        self.next.resize(map.len(), None);
        self.next[id as usize] = Some(next);
        self.members.push(id);
        self.to_expand.push(id, Task::Enter(next), cost, estimate_from_start(map, id));
    }

    fn seed(&mut self, world: &World, map: &mut PlaceMap, target: &Target, column: Column) {
        let middle = map.walker.middle_of(column);
        let across = (middle.x - target.point.x).abs().max((middle.y - target.point.z).abs());
        if across > target.within + 0.7 {
            return;
        }
        let reach = target.within.max(1.0);
        self.list_starts(world, map, column, target.point.y - reach, target.point.y + reach);
        while let Some(id) = self.starts.pop() {
            if target.is_met_at(&map[id]) {
                self.add(map, id, id, 0.0);
            }
        }
    }

    /// Lists the places of a column between two heights, or a little beyond, that are not members.
    fn list_starts(
        &mut self,
        world: &World,
        map: &mut PlaceMap,
        column: Column,
        low: f64,
        high: f64,
    ) {
        let levels = floor(low)..floor(high) + 1;
        let mut starts = std::mem::take(&mut self.starts);
        self.has_met_unknown |= map.list(world, column, levels.clone(), &mut starts).has_unknown;
        if map[START].column == column && levels.contains(&map[START].level) {
            starts.push(START);
        }
        starts.retain(|&id| !self.contains(id));
        self.starts = starts;
    }

    fn follow_steps_back(&mut self, world: &World, map: &mut PlaceMap, member: PlaceId, cost: f64) {
        let to = map[member];
        let low = to.sill - map.walker.highest_rise;
        let high = to.feet.y + map.walker.deepest_drop_to(&to);
        for offset in AROUND {
            self.list_starts(world, map, to.column + offset, low, high);
            while let Some(id) = self.starts.pop() {
                let from = map[id];
                self.ends.clear();
                map.list_ends_of_steps(world, &from, to.column, &mut self.ends);
                if self.ends.contains(&member) {
                    let step = map.step(world, &from, &to);
                    self.note_move(map, id, member, cost, step);
                }
            }
        }
    }

    fn follow_leaps_back(&mut self, world: &World, map: &mut PlaceMap, member: PlaceId) {
        if self.leaps.is_empty() {
            self.leaps = map.offsets_of_leaps();
        }
        let to = map[member];
        let rises = map.rises_of_leaps();
        for index in 0..self.leaps.len() {
            let column = to.column + self.leaps[index].offset;
            self.list_starts(world, map, column, to.feet.y - rises.end, to.feet.y - rises.start);
            while let Some(id) = self.starts.pop() {
                let from = map[id];
                let leap = map.leap(world, &from, &to);
                // No other way leads in, so the cost of the rest no longer matters.
                self.note_move(map, id, member, 0.0, leap);
            }
        }
        map.steps += self.leaps.len() as u64 / 8;
    }

    fn note_move(
        &mut self,
        map: &PlaceMap,
        from: PlaceId,
        to: PlaceId,
        rest: f64,
        found: Option<Move>,
    ) {
        let Some(Move { cost, is_sure }) = found else { return };
        if map.is_banned(from, to) {
            return;
        }
        if is_sure {
            self.add(map, from, to, cost + rest);
        } else {
            self.to_rehearse.push(
                from,
                Task::Rehearse(to),
                cost + rest,
                estimate_from_start(map, from),
            );
        }
    }

    fn rehearse(
        &mut self,
        world: &World,
        map: &mut PlaceMap,
        Entry { from, cost, task, .. }: Entry,
    ) {
        let Task::Rehearse(to) = task else { return };
        if self.contains(from) {
            return;
        }
        match rehearse_from_rest(world, map, from, to) {
            Ok(()) => self.add(map, from, to, cost.into()),
            Err(Failure::Unknown) => self.has_met_unknown = true,
            Err(Failure::Fails) => {}
        }
    }
}

fn estimate_from_start(map: &PlaceMap, id: PlaceId) -> f64 {
    estimate(map[START].feet, map[id].feet) * GREED
}

//! The moves between places: which are worth a look, what they cost, and which are sure to work.
//!
//! A *step* leads to a place in the same or a neighbouring column, by walking, jumping up, dropping,
//! swimming or climbing. A *leap* leads over a gap, in any direction.

use std::ops::Range;

use glam::{IVec2, Vec3Swizzles};

use super::places::{
    Column, Place, PlaceId, PlaceMap, STACK_HEIGHT, ceil, floor, layer_of, mask_of,
};
use crate::World;

/// Costs count in blocks of level walking. These are for each block of height.
const COST_OF_RISING: f64 = 0.6;
const COST_OF_FALLING: f64 = 0.3;
/// What a leap costs besides its length, so that it is not taken for a small gain.
pub(super) const COST_OF_LEAPING: f64 = 4.0;
/// The same for a move that is not sure.
const COST_OF_DOUBT: f64 = 0.1;

/// A jump is sure if it would rise this much higher than it must, with this much room overhead.
const SPARE_JUMP_HEIGHT: f64 = 0.05;
const SPARE_HEADROOM: f64 = 0.15;
/// Places of one column that are nearer than this are as good as the same.
const SAME_HEIGHT: f64 = 0.3;
/// Ground that is no lower than this is as good as level.
const LEVEL_ENOUGH: f64 = 0.6;

/// The offsets of a column itself, and of the eight around it.
pub(super) const AROUND: [IVec2; 9] = [
    IVec2::new(0, 0),
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(1, -1),
    IVec2::new(-1, -1),
];

/// A move that geometry does not rule out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub cost: f64,
    /// Whether it works for certain. If not, it must be rehearsed.
    pub is_sure: bool,
}

/// What else was seen in looking for the ends of steps in a column.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub has_unknown: bool,
    /// Whether there is neither a wall nor level ground, so that a leap may be of use.
    pub is_gap: bool,
}

/// Where a leap may end, from the column that it starts in.
#[derive(Clone, Copy, Debug)]
pub(super) struct LeapOffset {
    pub offset: IVec2,
    /// The bit of the first column that it crosses, as [`AROUND`] counts them.
    pub first_column: u16,
}

impl PlaceMap {
    /// Lists the places of a column that a step from a place might end in: those that are not too
    /// high, down to the first that is lower.
    pub fn list_ends_of_steps(
        &mut self,
        world: &World,
        from: &Place,
        column: Column,
        ends: &mut Vec<PlaceId>,
    ) -> Outlook {
        let walker = &self.walker;
        let highest_y = from.feet.y + walker.highest_rise;
        let mut levels = floor(from.feet.y - walker.deepest_dive)..floor(highest_y) + 1;
        let mut outlook = Outlook { has_unknown: false, is_gap: true };
        let mut layer = layer_of(levels.end - 1);
        while layer >= layer_of(levels.start) {
            let stack = self.stack(world, column, layer);
            // Nothing under the highest slab at or below the feet can be reached.
            let floors = stack.solid & mask_of(&(levels.start..from.level + 1), layer);
            if floors != 0 {
                levels.start = layer * STACK_HEIGHT + floors.ilog2() as i32;
                outlook.is_gap &= levels.start < from.level;
            }
            for id in stack.places() {
                let place = &self[id];
                if place.sill > highest_y || place.level < levels.start {
                    continue;
                }
                ends.push(id);
                outlook.is_gap &= !place.has_floor || place.feet.y < from.feet.y - LEVEL_ENOUGH;
                if place.feet.y < from.feet.y - SAME_HEIGHT {
                    levels.start = place.level;
                }
            }
            outlook.has_unknown |= stack.unknown & mask_of(&levels, layer) != 0;
            layer -= 1;
        }
        outlook
    }

    /// The step from one place to another in the same or a neighbouring column.
    pub fn step(&mut self, world: &World, from: &Place, to: &Place) -> Option<Move> {
        let rise = to.feet.y - from.feet.y;
        let is_too_high = to.sill > from.feet.y + self.walker.highest_rise;
        if is_too_high || -rise > self.walker.deepest_drop_to(to) {
            return None;
        }
        let (lower, upper) = if from.sill < to.sill { (from, to) } else { (to, from) };
        let head = upper.sill + self.walker.height;
        let mut is_sure = self.has_headroom(world, lower, head)?;
        is_sure &= from.is_plain && to.is_plain && self.walker.is_predictable;

        let offset = to.column - from.column;
        if offset == IVec2::ZERO && !from.is_start && !is_shaft(from, to) {
            return None;
        }
        if offset.x != 0 && offset.y != 0 {
            for side in [offset.with_x(0), offset.with_y(0)] {
                is_sure &= self.can_brush_past(world, from.column + side, lower, upper)?;
            }
        }
        if from.is_wet || to.is_wet {
            is_sure = is_sure && is_sure_in_still_water(from, to)?;
        } else if is_sure && rise > self.walker.step_height {
            if rise > self.walker.jump_height {
                return None;
            }
            is_sure = rise + SPARE_JUMP_HEIGHT <= self.walker.jump_height
                && self.has_headroom(world, lower, head + SPARE_HEADROOM) == Some(true);
        }
        let doubt = if is_sure { 0.0 } else { COST_OF_DOUBT };
        Some(Move { cost: cost_of_step(from, to) + doubt, is_sure })
    }

    /// Whether a column is surely open from a place up to a height. It is `None` if it is shut.
    #[inline]
    fn has_headroom(&mut self, world: &World, place: &Place, head: f64) -> Option<bool> {
        if f64::from(place.ceiling) >= head {
            return Some(true);
        }
        let above = self.contents(world, place.column, place.ceiling..ceil(head));
        // The body starts off the middle of its column, perhaps, and so clear of what is in that.
        let is_shut = above.has_solid && !place.is_start;
        (!is_shut).then_some(!above.has_other && !above.has_solid)
    }

    /// The same for a column whose corner a diagonal step cuts.
    fn can_brush_past(
        &mut self,
        world: &World,
        side: Column,
        lower: &Place,
        upper: &Place,
    ) -> Option<bool> {
        let head = ceil(upper.sill + self.walker.height);
        let is_on_slab = upper.sill > f64::from(upper.level);
        let first_whole_cell = upper.level + i32::from(is_on_slab);
        let beside = self.contents(world, side, first_whole_cell..head);
        if beside.has_solid && !lower.is_start && !upper.is_start {
            return None;
        }
        let underneath = self.contents(world, side, lower.level..first_whole_cell);
        let mut is_sure = !beside.has_other && !underneath.has_other;
        if is_on_slab
            && is_sure
            && self.contents(world, side, upper.level..first_whole_cell).has_solid
        {
            let no_higher = f64::from(upper.level)..upper.feet.y + 1e-6;
            is_sure = self.has_place(world, side, no_higher, |place| place.is_plain);
        }
        Some(is_sure)
    }

    /// The offsets of all the columns that a leap might reach.
    pub fn offsets_of_leaps(&self) -> Vec<LeapOffset> {
        let longest = self.walker.longest_leap;
        let reach = floor(longest);
        let mut offsets = Vec::new();
        for z in -reach..=reach {
            for x in -reach..=reach {
                let offset = IVec2::new(x, z);
                if offset.abs().max_element() > 1 && offset.as_dvec2().length() <= longest {
                    let first = AROUND.iter().position(|&near| near == along_line(offset, 1));
                    offsets.push(LeapOffset { offset, first_column: 1 << first.unwrap_or(0) });
                }
            }
        }
        offsets
    }

    /// How much higher than its start a leap may end. Its fall begins at the top of the jump.
    pub fn rises_of_leaps(&self) -> Range<f64> {
        let walker = &self.walker;
        let deepest = (walker.options.max_drop - walker.jump_height).clamp(LEVEL_ENOUGH, 8.0);
        -deepest..walker.jump_height.min(walker.highest_rise)
    }

    /// The leap from one place to another, if there is a gap all the way between them.
    pub fn leap(&mut self, world: &World, from: &Place, to: &Place) -> Option<Move> {
        let can_take_off = from.has_floor && !from.is_wet;
        let can_land = (to.has_floor || to.is_climbable) && !to.is_wet;
        if !can_take_off || !can_land || !self.rises_of_leaps().contains(&(to.feet.y - from.feet.y))
        {
            return None;
        }
        let length = from.feet.xz().distance(to.feet.xz());
        let offset = to.column - from.column;
        // The body takes off, and lands, with no more than its edge over the ground.
        let overhangs = f64::from(self.walker.footprint) + self.walker.width;
        let flight = length * (1.0 - overhangs / f64::from(offset.abs().max_element()));
        if flight > self.walker.length_of_jump(to.sill - from.feet.y) {
            return None;
        }
        let upper_y = from.feet.y.max(to.feet.y);
        let body = ceil(upper_y)..ceil(upper_y + self.walker.height);
        // Such ground between them is either in the way, or as good to jump from.
        let stepping_stones =
            upper_y - self.walker.jump_height.max(LEVEL_ENOUGH)..upper_y + self.walker.height;
        for index in 1..offset.abs().max_element() {
            let column = from.column + along_line(offset, index);
            let is_dry_floor = |place: &Place| place.has_floor && !place.is_wet;
            if self.has_place(world, column, stepping_stones.clone(), is_dry_floor)
                || self.contents(world, column, body.clone()).has_solid
            {
                return None;
            }
        }
        Some(Move { cost: cost_of_travel(from, to, length) + COST_OF_LEAPING, is_sure: false })
    }
}

/// Whether a body might go straight up or down between two places, as in water, on a ladder or
/// through a trapdoor.
fn is_shaft(from: &Place, to: &Place) -> bool {
    let rise = to.feet.y - from.feet.y;
    let holds_body = |place: &Place| place.is_wet || place.is_climbable;
    let may_fall_through = rise < 0.0 && !from.is_plain;
    rise.abs() >= SAME_HEIGHT && (holds_body(from) || holds_body(to) || may_fall_through)
}

/// Whether a step into, through or out of still water is sure. It is `None` if two plainer steps
/// would do as well.
fn is_sure_in_still_water(from: &Place, to: &Place) -> Option<bool> {
    let columns_apart = (to.column - from.column).abs().element_sum();
    let lower = if from.level < to.level { from } else { to };
    if from.is_wet && to.is_wet && (columns_apart == 0 || from.level == to.level) {
        return Some(true);
    }
    if columns_apart > 1 || (lower.is_wet && !lower.is_at_surface) {
        return None;
    }
    let is_dive = to.is_wet && to.level < from.level;
    let is_low_bank = from.is_wet && to.feet.y == f64::from(from.level + 1);
    Some(is_dive || is_low_bank)
}

/// The offset of one of the columns on the straight line to another.
fn along_line(end: IVec2, index: i32) -> IVec2 {
    let count = end.abs().max_element();
    // Halves round away from the start.
    (end * 2 * index + end.signum() * count) / (2 * count)
}

/// What a step costs, if it is sure.
#[inline]
pub(super) fn cost_of_step(from: &Place, to: &Place) -> f64 {
    let length = match (to.column - from.column).length_squared() {
        0 => (to.feet.y - from.feet.y).abs().min(1.0),
        1 => 1.0,
        _ => std::f64::consts::SQRT_2,
    };
    cost_of_travel(from, to, length)
}

#[inline]
fn cost_of_travel(from: &Place, to: &Place, length: f64) -> f64 {
    let weight = f64::from(from.weight + to.weight) / 2.0;
    length * weight + cost_of_height(to.feet.y - from.feet.y)
}

#[inline]
pub(super) fn cost_of_height(rise: f64) -> f64 {
    if rise > 0.0 { rise * COST_OF_RISING } else { -rise * COST_OF_FALLING }
}

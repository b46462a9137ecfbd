//! Chooses between the compiled copies of the tick.
//!
//! Most ticks touch nothing but plain blocks and air. Such a tick is first tried with
//! [`PlainBlocks`], for which most rules fold away: in one copy for dry cells, and one for those with
//! water. If it strays beyond the cells that were read, it is undone and played again with a
//! [`Survey`], which copes with anything.

use glam::DVec3;
use voxrt_core::SectionMap;

use super::Tick;
use super::slopes::WALKABLE_GRADIENT;
use crate::aabb::{Aabb, floor, horizontal_squared};
use crate::angle::{SinCos, radians};
use crate::internal::HostGeometryExt;
use crate::scene::{BlockStore, Settings};
use crate::world::{Asker, NearbyCells, PlainBlocks, Survey};
use crate::{
    BodySize, BodyState, HostGeometry, IS_BUILT_FOR_SIZE, Input, Pose, Rules, Scene, StepEvents,
};

/// The block that gives friction is no deeper than this under the feet.
const FLOOR_DEPTH: f64 = 0.51;
/// What one tick of sprinting adds to a move, at most.
const SPRINT_GAIN: DVec3 = DVec3::new(0.14, 0.0, 0.14);
/// The same, with a jump or a step up.
const HOP_GAIN: DVec3 = DVec3::new(0.34, 0.61, 0.34);
/// A body waits for the host's ground that is within this many blocks of its path.
const GROUND_MARGIN: f64 = 1.0;

#[inline(always)]
pub(super) fn run_fastest_copy(
    scene: &Scene,
    body: &mut BodyState,
    nearby: &mut NearbyCells,
    input: &Input,
) -> StepEvents {
    if let BlockStore::Sections(map) = scene.blocks
        && scene.geometry.is_none_or(|geometry| is_far_from(geometry, body))
        && let Some(events) = try_plain_blocks(map, scene.settings, body, nearby, input)
    {
        return events;
    }
    run_anywhere(scene, body, input)
}

/// Whether no host geometry lies where a tick among plain blocks could come upon it, and none may yet.
#[inline(never)]
fn is_far_from(geometry: &HostGeometry, body: &BodyState) -> bool {
    let reach = DVec3::splat(f64::from(NearbyCells::SIDE) + 1.0);
    let feet = DVec3::from(body.position);
    // A body that walks looks down for a slope, a little farther than it has moved.
    let lowest = feet - reach.with_y(3.0 * reach.y);
    !geometry.awaits_regions && !geometry.has_any_in(lowest.into(), (feet + reach).into())
}

/// Tries the tick as if all that the body touches were plain. With `None`, the body has not changed.
#[inline(always)]
fn try_plain_blocks(
    map: &SectionMap,
    settings: Settings,
    body: &mut BodyState,
    nearby: &mut NearbyCells,
    input: &Input,
) -> Option<StepEvents> {
    let may_glide = body.glider && (body.gliding || (input.jump && !body.jump_held));
    // Frost goes by the cell of the feet, which these copies do not keep up to date.
    if may_glide || body.frozen_ticks > 0 || body.rules != Rules::default() {
        return None;
    }
    // The table of sines is seldom in the cache, and is fetched while the blocks are read.
    let yaw = SinCos::from_table(Rules::default(), radians(body.yaw));
    let influence = cells_of_influence(body, body.size_in(Pose::Standing));
    let mut area = likely_area(body, input, influence);
    if body.in_water && !IS_BUILT_FOR_SIZE {
        area = area.union(&with_sources_of_current(influence));
    }
    nearby.cover(map, &area, body.velocity.into()).ok()?;
    if nearby.has_water() && !IS_BUILT_FOR_SIZE {
        return run_in_water(PlainBlocks::new(map, nearby), settings, body, yaw, input);
    }
    run_among(PlainBlocks::<false>::new(map, nearby), settings, body, yaw, input)
}

#[inline(never)]
fn run_in_water(
    blocks: PlainBlocks<true>,
    settings: Settings,
    body: &mut BodyState,
    yaw: SinCos,
    input: &Input,
) -> Option<StepEvents> {
    run_among(blocks, settings, body, yaw, input)
}

/// These copies of the tick take it on trust that the body's [`cells_of_influence`] and its
/// supporting block are plain, so those must have been read, both where it starts and where it ends.
#[inline(always)]
fn run_among<const WET: bool>(
    blocks: PlainBlocks<WET>,
    settings: Settings,
    body: &mut BodyState,
    yaw: SinCos,
    input: &Input,
) -> Option<StepEvents> {
    if body.memory.support.is_some_and(|support| !blocks.covers(&Aabb::of_cell(support))) {
        return None;
    }
    let standing = body.size_in(Pose::Standing);
    let before = *body;
    let events = Tick::new(&blocks, settings, body, yaw).run(input);
    let has_strayed =
        blocks.was_asked_outside() || !blocks.covers(&cells_of_influence(body, standing));
    if has_strayed || events.waiting.is_some() {
        *body = before;
        return None;
    }
    Some(events)
}

#[inline(never)]
pub(super) fn run_anywhere(scene: &Scene, body: &mut BodyState, input: &Input) -> StepEvents {
    let before = *body;
    let mut upright = body.size_in(Pose::Standing).box_at(body.position.into());
    if body.on_ground {
        upright.min.y -= FLOOR_DEPTH;
    }
    let mut survey = Survey::new(scene, Asker::Body);
    survey.read(&likely_area(body, input, upright));
    let yaw = SinCos::from_table(body.rules, radians(body.yaw));
    let mut events = Tick::new(&survey, scene.settings, body, yaw).run(input);
    if let Some(geometry) = scene.awaited_geometry()
        && events.waiting.is_none()
        && let Some(gap) = geometry.first_gap(&ground_needed(&before, body))
    {
        events = StepEvents { waiting: Some(gap), ..StepEvents::default() };
    }
    if events.waiting.is_some() {
        *body = before;
    }
    events
}

/// The space in which the host's ground could have changed a tick.
#[inline(never)]
fn ground_needed(before: &BodyState, after: &BodyState) -> Aabb {
    let start = before.size().box_at(before.position.into());
    let end = after.size().box_at(after.position.into());
    let mut path = start.union(&end).grown(GROUND_MARGIN);
    if before.on_ground || after.on_ground {
        // A body that walks looks down for a slope to follow.
        let moved = DVec3::from(after.position) - DVec3::from(before.position);
        path.min.y -= horizontal_squared(moved).sqrt() * WALKABLE_GRADIENT;
    }
    path
}

/// A box over every cell that can act on a body where it is, whatever its pose.
#[inline(always)]
fn cells_of_influence(body: &BodyState, standing: BodySize) -> Aabb {
    let mut area = standing.box_at(body.position.into());
    area.min.y -= FLOOR_DEPTH;
    let above_eyes = standing.eye_height + 0.01;
    if above_eyes > standing.height {
        area.max.y = body.position[1] + f64::from(above_eyes);
    }
    area
}

/// The space around a box that a tick is likely to ask about. A wrong guess costs only time.
#[inline(always)]
fn likely_area(body: &BodyState, input: &Input, around: Aabb) -> Aabb {
    let may_hop = body.on_ground && (input.jump || body.memory.hit_wall_head_on);
    let gain = if may_hop { HOP_GAIN } else { SPRINT_GAIN };
    let path = around.stretched(body.velocity.into());
    Aabb { min: path.min - gain.with_y(0.0), max: path.max + gain }
}

/// A box, and the cells beside it that decide its currents. Above it, they decide its surface.
#[inline(always)]
fn with_sources_of_current(area: Aabb) -> Aabb {
    let beside = DVec3::new(1.0, 0.0, 1.0);
    // A set has room for no more layers than this.
    let top = f64::from(floor(area.min.y) + NearbyCells::SIDE);
    Aabb { min: area.min - beside, max: (area.max + beside).with_y(top) }
}

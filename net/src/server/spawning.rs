//! Where players appear: beside those who stand there already, and again after a fall out of the world.

use std::collections::VecDeque;

use glam::DVec3;
use voxrt_core::internal::SectionMapExt;
use voxrt_physics::{Body, BoxSweep, HitKind, Scene};

use super::Server;
use super::players::PlayerParts;
use crate::error::Result;
use crate::{ClientId, Deed, rules};

/// A place that is this many blocks from every other player is as good as any.
const AMPLE_CLEARANCE: f64 = 2.0;
/// The search for room looks at this many places. In a crowd of as many players it does not start.
const MOST_PLACES: usize = 128;
/// Only players within this many blocks are kept clear of.
const CROWD_RADIUS: f64 = 32.0;
/// How far the ground is looked for under a player who appears in the air, in blocks.
const LONGEST_DROP: f64 = 16.0;
/// Sideways first: new players look along z, and so do not fill each other's view.
const STEPS: [DVec3; 4] = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];

impl Server {
    /// Moves a player who has just appeared out of any other. If the blocks around it are not
    /// loaded yet, a later call does that.
    pub(super) fn make_room(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        // One with its own ground is put in its place by its host.
        player.presence.needs_room &= player.presence.own_steps.is_none();
        if !player.presence.needs_room {
            return Ok(());
        }
        let body = *hosted.world.body(player.presence.body)?;
        let map = hosted.world.map();
        let is_unknown = |pos| !map.contains(pos) && map.absent_is_unknown(pos);
        if rules::needed_sections(&hosted.world, &body).any(is_unknown) {
            return Ok(());
        }
        let crowd = self.crowd_around(client)?;
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        player.presence.needs_room = false;
        match Walker::new(hosted.world.scene(), &body).room_among(&body, &crowd) {
            Some(place) => self.teleport(client, place.into()),
            None => Ok(()),
        }
    }

    /// Respawns a player who has fallen out of its world, if the game allows that.
    pub(super) fn rescue_from_void(&mut self, client: ClientId) -> Result {
        let PlayerParts { player, hosted, .. } = self.parts(client)?;
        let world = &hosted.world;
        let void = hosted.void_height();
        let has_fallen = world.body(player.presence.body)?.position[1] < void;
        if has_fallen && world.spawn()[1] >= void && self.allow_and_record(client, Deed::Respawn)? {
            self.respawn(client)?;
        }
        Ok(())
    }

    /// The feet of the players near one who needs room, but for those who need room themselves.
    fn crowd_around(&self, client: ClientId) -> Result<Vec<DVec3>> {
        let world_id = self.player(client)?.world;
        let world = self.world(world_id)?;
        let centre = DVec3::from(self.body(client)?.position);
        let presences = self.connections.players().map(|player| &player.presence);
        let crowd = presences
            .filter(|presence| presence.world == world_id && !presence.needs_room)
            .filter_map(|presence| world.body(presence.body).ok())
            .map(|body| DVec3::from(body.position))
            .filter(|feet| feet.distance(centre) <= CROWD_RADIUS);
        Ok(crowd.take(MOST_PLACES).collect())
    }
}

/// A body's box, which is walked from cell to cell. So a place that it finds is never behind a
/// wall, in a fluid or over a cliff.
struct Walker<'a> {
    scene: Scene<'a>,
    size: DVec3,
}

impl<'a> Walker<'a> {
    fn new(scene: Scene<'a>, body: &Body) -> Self {
        let (min, max) = body.bounds();
        Self { scene, size: DVec3::from(max) - DVec3::from(min) }
    }

    /// A better place for a body that is in one of a crowd, or would land in one.
    fn room_among(&self, body: &Body, crowd: &[DVec3]) -> Option<DVec3> {
        if body.flying || !(1..MOST_PLACES).contains(&crowd.len()) {
            return None;
        }
        let start = self.ground_under(body.position.into(), LONGEST_DROP)?;
        let mut best = start;
        let mut best_clearance = self.clearance(start, crowd);
        if best_clearance >= self.size.x {
            return None;
        }
        // A breadth-first search, so the nearest of equally good places is found first.
        let mut found = vec![start];
        let mut frontier = VecDeque::from([start]);
        while best_clearance < AMPLE_CLEARANCE
            && found.len() < MOST_PLACES
            && let Some(from) = frontier.pop_front()
        {
            for place in STEPS.into_iter().filter_map(|step| self.walk(from, step)) {
                if found.iter().any(|known| known.distance_squared(place) < 0.25) {
                    continue;
                }
                found.push(place);
                frontier.push_back(place);
                let clearance = self.clearance(place, crowd);
                if clearance > best_clearance {
                    best = place;
                    best_clearance = clearance;
                }
            }
        }
        (best != start).then_some(best)
    }

    /// The distance along the ground to the nearest of a crowd, up to [`AMPLE_CLEARANCE`].
    fn clearance(&self, place: DVec3, crowd: &[DVec3]) -> f64 {
        let offsets = crowd.iter().map(|&feet| feet - place);
        let level = offsets.filter(|offset| offset.y.abs() < self.size.y);
        level.map(|offset| offset.with_y(0.0).length()).fold(AMPLE_CLEARANCE, f64::min)
    }

    /// Where a step ends that may go one block up or down, if that is on dry ground.
    fn walk(&self, from: DVec3, step: DVec3) -> Option<DVec3> {
        let rise = self.sweep(from, DVec3::Y)?.motion[1];
        let lifted = from + rise * DVec3::Y;
        if self.sweep(lifted, step)?.blocked.contains(&true) {
            return None;
        }
        // The extra half lets the box touch ground that is exactly one block down.
        let place = self.ground_under(lifted + step, rise + 1.5)?;
        let (min, max) = self.bounds_at(place);
        let overlaps = self.scene.overlaps(min, max).ok()?;
        overlaps.iter().all(|overlap| overlap.kind != HitKind::Fluid).then_some(place)
    }

    fn ground_under(&self, feet: DVec3, depth: f64) -> Option<DVec3> {
        let fall = self.sweep(feet, depth * DVec3::NEG_Y)?;
        fall.blocked[1].then(|| feet + DVec3::from(fall.motion))
    }

    /// How far the box gets, unless it meets an unknown section or the end of the coordinates.
    fn sweep(&self, feet: DVec3, motion: DVec3) -> Option<BoxSweep> {
        let (min, max) = self.bounds_at(feet);
        self.scene.sweep(min, max, motion.into()).ok().filter(|sweep| sweep.unknown.is_none())
    }

    fn bounds_at(&self, feet: DVec3) -> ([f64; 3], [f64; 3]) {
        let min = feet - self.size.with_y(0.0) / 2.0;
        (min.into(), (min + self.size).into())
    }
}

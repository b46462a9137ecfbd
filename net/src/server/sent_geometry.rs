//! What one client has of its world's colliders and regions, and what it is sent next.
//!
//! Whatever may differ is put up for *review*, which compares the client's copy with the world's. So a
//! client that has fallen behind gets only the latest state of each thing.
//!
//! A client that has its own ground sends its regions to the server in the same way.

use std::mem::take;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::DVec3;
use voxrt_core::SectionPos;
use voxrt_core::internal::sorted_by;
use voxrt_physics::HostGeometry;
use voxrt_physics::internal::{HostGeometryExt, Stamp};
use voxrt_runtime::internal::Window;

use super::shown_geometry::{Encoded, ShownGeometry};
use crate::protocol::{GeometryUpdate, HostShape, SentMove, SentPose, least_corner};

/// Stands for the hash of a section that was sent, and that may have been refused.
const IN_DOUBT: u64 = 0;

#[derive(Debug, Default)]
pub struct SentGeometry {
    colliders: HashMap<u64, SentCollider>,
    /// The hash of what it has of each section, or [`IN_DOUBT`].
    sections: HashMap<SectionPos, u64>,
    colliders_to_review: HashSet<u64>,
    sections_to_review: HashSet<SectionPos>,
    /// Whether its window has moved or it has missed a tick, so that all must be reviewed.
    is_lost: bool,
    unfinished: Option<Unfinished>,
}

#[derive(Debug)]
struct SentCollider {
    shape: Stamp,
    /// `None` until its first move has been sent.
    pose: Option<SentPose>,
}

/// A shape of which the client has only the start.
#[derive(Debug)]
struct Unfinished {
    bytes: Arc<[u8]>,
    sent: usize,
    /// The collider that it is of, if any. That is not reviewed meanwhile.
    collider: Option<u64>,
}

/// One tick's update in the making.
struct Turn<'a> {
    shown: &'a mut ShownGeometry,
    geometry: &'a HostGeometry,
    window: &'a Window,
    update: GeometryUpdate,
    bytes_left: usize,
}

impl SentGeometry {
    /// Has everything reviewed in its next update.
    pub fn review_all(&mut self) {
        self.is_lost = true;
    }

    /// Notes that the receiver may have refused the sections outside a window. They are sent again if
    /// they come back into view.
    pub fn doubt_outside(&mut self, window: &Window) {
        for (&section, hash) in &mut self.sections {
            if !has_section(window, section) {
                *hash = IN_DOUBT;
            }
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        !self.is_lost
            && self.unfinished.is_none()
            && self.colliders_to_review.is_empty()
            && self.sections_to_review.is_empty()
    }

    /// What the client lacks, nearest first and within about `budget` bytes, and the bytes that it takes.
    pub fn next_update(
        &mut self,
        shown: &mut ShownGeometry,
        geometry: &HostGeometry,
        window: &Window,
        budget: usize,
    ) -> (GeometryUpdate, usize) {
        self.gather_reviews(shown, geometry, window);
        let mut turn =
            Turn { shown, geometry, window, update: GeometryUpdate::default(), bytes_left: budget };
        if !self.is_up_to_date() {
            // Colliders get half and then what is left, so that they cannot starve the regions.
            self.review_colliders(&mut turn, budget / 2);
            self.continue_shape(&mut turn);
            self.review_sections(&mut turn);
            self.review_colliders(&mut turn, 0);
        }
        (turn.update, budget - turn.bytes_left)
    }

    fn gather_reviews(&mut self, shown: &ShownGeometry, geometry: &HostGeometry, window: &Window) {
        if take(&mut self.is_lost) {
            let (min, max) = box_of(window);
            geometry
                .each_collider_in(min, max, &mut |id, _| _ = self.colliders_to_review.insert(id.0));
            self.colliders_to_review.extend(self.colliders.keys());
            self.sections_to_review.extend(shown.sections_near(window));
            self.sections_to_review.extend(self.sections.keys());
        }
        let is_relevant = |id: &&u64| {
            self.colliders.contains_key(id)
                || shown.collider(**id).is_some_and(|it| is_in_view(it.bounds, window))
        };
        self.colliders_to_review.extend(shown.changed_colliders.iter().filter(is_relevant));
        self.sections_to_review
            .extend(shown.changed_sections.iter().filter(|&&pos| has_section(window, pos)));
    }

    /// Reviews colliders until only so many bytes are left.
    fn review_colliders(&mut self, turn: &mut Turn, reserve: usize) {
        let centre = least_corner(turn.window.centre) + 8.0;
        let nearest_first = |&id: &u64| {
            let position =
                turn.shown.collider(id).map_or(centre, |shown| shown.pose.position.into());
            [(position - centre).length() as i32, (id >> 32) as i32, id as i32]
        };
        for id in sorted_by(take(&mut self.colliders_to_review), nearest_first) {
            if turn.bytes_left <= reserve || !self.review_collider(id, turn) {
                self.colliders_to_review.insert(id);
            }
        }
    }

    /// Says whether the client then has the collider as it is.
    fn review_collider(&mut self, id: u64, turn: &mut Turn) -> bool {
        let is_being_sent = |unfinished: &Option<Unfinished>| {
            unfinished.as_ref().is_some_and(|it| it.collider == Some(id))
        };
        if is_being_sent(&self.unfinished) {
            return false;
        }
        let shown = turn.shown.collider(id).filter(|shown| is_in_view(shown.bounds, turn.window));
        let Some((shape, pose, came_from)) = shown.map(|it| (it.shape, it.pose, it.came_from))
        else {
            turn.update.gone.extend(self.colliders.remove(&id).map(|_| id));
            return true;
        };
        if self.colliders.get(&id).is_none_or(|sent| sent.shape != shape) {
            if self.unfinished.is_some() {
                return false;
            }
            let Some(encoded) = turn.shown.encoded_collider(id, turn.geometry) else { return true };
            self.colliders.insert(id, SentCollider { shape, pose: None });
            self.start_shape(encoded, Some(id), turn);
            if is_being_sent(&self.unfinished) {
                return false;
            }
        }
        if let Some(sent) = self.colliders.get_mut(&id).filter(|sent| sent.pose != Some(pose)) {
            let is_steady = came_from.is_some() && sent.pose == came_from;
            sent.pose = Some(pose);
            turn.update.moves.push(SentMove { id, pose, is_steady });
            turn.bytes_left = turn.bytes_left.saturating_sub(pose.sent_bytes());
        }
        true
    }

    fn review_sections(&mut self, turn: &mut Turn) {
        if self.unfinished.is_some() {
            return;
        }
        let centre = least_corner(turn.window.centre);
        let nearest_first = |&pos: &SectionPos| {
            let offset = (least_corner(pos) - centre) / 16.0;
            [offset.length() as i32, (offset.x * 1024.0 + offset.z) as i32, pos.y]
        };
        for section in sorted_by(take(&mut self.sections_to_review), nearest_first) {
            if turn.bytes_left == 0 || self.unfinished.is_some() {
                self.sections_to_review.insert(section);
                continue;
            }
            let is_wanted = has_section(turn.window, section);
            match is_wanted.then(|| turn.shown.encoded_section(section, turn.geometry)).flatten() {
                Some(encoded)
                    if self.sections.insert(section, encoded.hash) != Some(encoded.hash) =>
                {
                    self.start_shape(encoded, None, turn);
                }
                None if self.sections.remove(&section).is_some() => {
                    let nothing = HostShape::Regions { section, pieces: Vec::new() };
                    self.start_shape(Encoded::of(&nothing), None, turn);
                }
                _ => {}
            }
        }
    }

    fn start_shape(&mut self, encoded: Encoded, collider: Option<u64>, turn: &mut Turn) {
        self.unfinished = Some(Unfinished { bytes: encoded.bytes, sent: 0, collider });
        self.continue_shape(turn);
    }

    fn continue_shape(&mut self, turn: &mut Turn) {
        let Some(Unfinished { bytes, sent, .. }) = &mut self.unfinished else { return };
        let end = bytes.len().min(*sent + turn.bytes_left);
        turn.update.shapes.extend_from_slice(&bytes[*sent..end]);
        turn.bytes_left -= end - *sent;
        *sent = end;
        if end == bytes.len() {
            self.unfinished = None;
        }
    }
}

fn has_section(window: &Window, section: SectionPos) -> bool {
    window.layers_in(section.column()).contains(&section.y)
}

/// The corners of a box around a window. It reaches a little above and below, where bodies can be.
fn box_of(window: &Window) -> ([f64; 3], [f64; 3]) {
    let middle = least_corner(window.centre) + 8.0;
    let extent = DVec3::splat(f64::from(window.view.radius + 1) * 16.0 + 8.0);
    let layers = window.layers();
    let lowest = (f64::from(layers.start) * 16.0).min(middle.y - extent.y);
    let highest = (f64::from(layers.end) * 16.0).max(middle.y + extent.y);
    ((middle - extent).with_y(lowest).into(), (middle + extent).with_y(highest).into())
}

pub fn is_in_view((min, max): ([f64; 3], [f64; 3]), window: &Window) -> bool {
    let (least, greatest) = box_of(window);
    (0..3).all(|axis| min[axis] <= greatest[axis] && least[axis] <= max[axis])
}

//! Takes a body along the places that a search has found, one rehearsed move after another.

use voxrt_core::internal::{MapVersion, SectionMapExt};
use voxrt_physics::{Body, Input};

use super::pilot::{Pilot, halting_input};
use super::places::{Ban, Place, PlaceMap};
use super::rehearsal::Rehearsal;
use super::stage::{Door, Stage};

/// After a change to the world, this many of the places ahead are looked at again.
const LOOKAHEAD: usize = 24;
/// The ticks that a body at rest tries its next move, as it still creeps toward the very middle.
const TRIES_AT_REST: u32 = 3;

/// What a body on a route is to do.
pub(super) enum Advice {
    /// Hold this for a tick.
    Hold(Input),
    /// Use these doors, and then ask again.
    Use(Vec<Door>),
    /// Nothing: it is at rest at the end.
    Finished,
    /// Search again, perhaps without a move that has failed.
    Lost(Option<Ban>),
}

/// The places of a way, and how far along them a body is.
#[derive(Clone, Debug)]
pub(super) struct Route {
    places: Vec<Place>,
    /// The index of the place that the body is moving to, or braking in.
    current: usize,
    pilot: Pilot,
    ticks_on_move: u32,
    ticks_at_rest: u32,
    /// The map's version when the places ahead were last known to be there.
    checked: MapVersion,
}

impl Route {
    /// A route whose first place is where the body comes to rest.
    pub fn new(body: &Body, places: Vec<Place>, searched: MapVersion) -> Self {
        let pilot = Pilot::holding(body, places[0]);
        Self { places, current: 0, pilot, ticks_on_move: 0, ticks_at_rest: 0, checked: searched }
    }

    /// The places that the body has yet to reach.
    pub fn ahead(&self) -> &[Place] {
        &self.places[self.current + usize::from(self.pilot.is_braking)..]
    }

    /// Whether the body has just finished a move, and so may as well take another way.
    pub fn is_between_moves(&self, stage: &Stage, body: &Body) -> bool {
        self.pilot.is_braking || self.pilot.has_reached(stage, body)
    }

    pub fn advise(&mut self, stage: &Stage, body: &Body) -> Advice {
        self.ticks_on_move += 1;
        if self.ticks_on_move > 2 * stage.walker.ticks_for_a_move {
            return Advice::Lost(None);
        }
        let mut rehearsal = Rehearsal::new(*stage);
        self.pilot.is_braking = self.is_between_moves(stage, body);
        if self.pilot.is_braking {
            if let Some(advice) = self.go_on(stage, &mut rehearsal, body) {
                return advice;
            }
            // A body that is still falling to the start is left to do so, as the search assumed.
            let is_held =
                body.on_ground || body.in_water || stage.is_climbing(body.position.into());
            if self.current == 0 && !is_held {
                return Advice::Hold(halting_input(stage, body));
            }
        }
        if rehearsal.still_works(body, self.pilot) {
            return Advice::Hold(self.pilot.input(stage, body));
        }
        // After a push or an edit, another gait may still make the same move.
        let from = self.places[self.current.saturating_sub(1)];
        self.start_move(stage, &mut rehearsal, body, &from, self.current)
            .unwrap_or(Advice::Lost(None))
    }

    /// Starts the next move, or ends the route. It is `None` if the body must brake some more first.
    fn go_on(&mut self, stage: &Stage, rehearsal: &mut Rehearsal, body: &Body) -> Option<Advice> {
        let is_at_rest = self.pilot.is_at_rest(stage, body);
        let here = self.places[self.current];
        let Some(&next) = self.places.get(self.current + 1) else {
            return is_at_rest.then_some(Advice::Finished);
        };
        if !self.is_intact_ahead(stage) {
            return Some(Advice::Lost(None));
        }
        let advice = self.start_move(stage, rehearsal, body, &here, self.current + 1);
        if advice.is_some() {
            return advice;
        }
        self.ticks_at_rest += u32::from(is_at_rest);
        (self.ticks_at_rest > TRIES_AT_REST).then_some(Advice::Lost(Some([here.feet, next.feet])))
    }

    fn start_move(
        &mut self,
        stage: &Stage,
        rehearsal: &mut Rehearsal,
        body: &Body,
        from: &Place,
        to: usize,
    ) -> Option<Advice> {
        let plan = rehearsal.plan(body, from, &self.places[to]).ok()?;
        if to != self.current {
            self.current = to;
            self.ticks_on_move = 0;
            self.ticks_at_rest = 0;
        }
        self.pilot = plan.pilot;
        if plan.doors.is_empty() {
            return Some(Advice::Hold(self.pilot.input(stage, body)));
        }
        Some(Advice::Use(plan.doors))
    }

    /// Whether the next places are still there, after edits and the moves of colliders.
    fn is_intact_ahead(&mut self, stage: &Stage) -> bool {
        let world = stage.world;
        let version = world.map().summary().version();
        if version == self.checked && world.geometry().is_empty() {
            return true;
        }
        self.checked = version;
        let mut map = PlaceMap::new(world, stage.walker.clone());
        self.ahead().iter().take(LOOKAHEAD).all(|place| {
            let heights = place.feet.y - 0.5..place.feet.y + 0.5;
            map.has_place(world, place.column, heights, |_| true)
        })
    }
}

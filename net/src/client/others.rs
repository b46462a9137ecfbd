//! The other bodies that a client sees, and the players of its world.

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::BlockId;
use voxrt_figures::Actor;
use voxrt_physics::{Body, BodySize, BodyState, Pose};
use voxrt_runtime::BodyId;

use super::glide::{Glide, Placement, easing};
use super::mirror::malformed;
use crate::error::Result;
use crate::protocol::{
    Description, Handle, Move, OthersUpdate, SentCrack, Shape, Steps, decode_next,
};

/// Another body in view, where it should be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OtherBody {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its name, if it is a player.
    pub name: Option<String>,
    /// The kind that the game has given it, such as `sheep`. It is empty for a player, and for a
    /// body that was given none.
    pub kind: String,
    /// Its feet.
    pub position: [f64; 3],
    /// In degrees, from 0 to 360.
    pub yaw: f32,
    /// In degrees.
    pub pitch: f32,
    /// How it holds itself.
    pub pose: Pose,
    /// Its box.
    pub size: BodySize,
    /// Goes up by one, and wraps, each time it swings a hand.
    pub swings: u8,
}

/// A body in view.
#[derive(Debug)]
struct Tracked {
    drawn: OtherBody,
    handle: Handle,
    anchor: Steps,
    shape: Shape,
    /// The names of the blocks in its hands.
    held: [Option<String>; 2],
    crack: Option<SentCrack>,
    /// The number of its skin.
    skin: u32,
    /// `None` until its first move.
    glide: Option<Glide>,
}

#[derive(Debug, Default)]
pub struct Others {
    /// The number of the last message that was applied.
    pub number: u64,
    bodies: Vec<Tracked>,
    /// The place of each handle in `bodies`.
    places: HashMap<u64, u32>,
    /// The players in the world, each with the id of its body, the earliest first.
    players: Vec<(u64, String)>,
}

impl Others {
    pub fn drawn(&self) -> impl ExactSizeIterator<Item = &OtherBody> {
        self.bodies.iter().map(|body| &body.drawn)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.players.iter().map(|(_, name)| name.as_str())
    }

    /// The bodies that have a skin of their own, each with its number.
    pub fn skins(&self) -> impl Iterator<Item = (&OtherBody, u32)> {
        self.bodies.iter().filter(|body| body.skin != 0).map(|body| (&body.drawn, body.skin))
    }

    /// Each as it is to be drawn. `id_of` gives the block of a name.
    pub fn actors(&self, id_of: &mut dyn FnMut(&Option<String>) -> Option<BlockId>) -> Vec<Actor> {
        let template = Actor::new(BodyId(0), &BodyState::default());
        let actor_of = |Tracked { drawn, shape, held, crack, .. }: &Tracked| {
            let mut actor = template.clone();
            match &*drawn.kind {
                _ if drawn.name.is_some() => actor.scale = Actor::scale_to_fit(drawn.size),
                "" if shape.takes_no_room => actor.kind = Actor::ARROW.into(),
                // A body with no kind and a player's size is the figure of a player.
                "" if shape.is_a_players() => actor.scale = Actor::scale_to_fit(drawn.size),
                kind => actor.kind = kind.into(),
            }
            actor.id = drawn.id;
            actor.position = drawn.position;
            actor.yaw = drawn.yaw;
            actor.pitch = drawn.pitch.clamp(-90.0, 90.0);
            actor.pose = drawn.pose;
            actor.size = drawn.size;
            actor.swings = drawn.swings;
            actor.held = id_of(&held[0]);
            actor.off_held = id_of(&held[1]);
            actor.crack = crack.map(SentCrack::to_crack);
            actor
        };
        self.bodies.iter().map(actor_of).collect()
    }

    /// Those within a distance of a point, where they are drawn, but for those that take no room.
    pub fn near(&self, point: [f64; 3], distance: f64) -> Vec<(BodyId, Body)> {
        let mut near = Vec::new();
        for Tracked { drawn, shape, .. } in &self.bodies {
            let reach = distance + f64::from(drawn.size.width + drawn.size.height);
            let is_near = DVec3::from(drawn.position).distance(point.into()) <= reach;
            if is_near
                && !shape.takes_no_room
                && let Some(body) = shape.body_at(drawn.position)
            {
                near.push((drawn.id, body));
            }
        }
        near
    }

    /// Applies what the next message says of players.
    pub fn update_players(&mut self, update: &OthersUpdate) {
        self.number = update.number;
        if update.restart.is_some() {
            self.players.clear();
        }
        let Some(change) = &update.players else { return };
        self.players.extend_from_slice(&change.joined);
        for (id, name) in &change.renamed {
            if let Some((_, known)) = self.players.iter_mut().find(|(other, _)| other == id) {
                known.clone_from(name);
            }
        }
        if !change.left.is_empty() {
            self.players.retain(|(id, _)| change.left.binary_search(id).is_err());
        }
    }

    /// Applies what it says of bodies. One that was in view stays where it is drawn.
    pub fn update_bodies(&mut self, update: &OthersUpdate) -> Result {
        if let Some(kept) = &update.restart {
            self.keep_only(kept);
        }
        for &handle in &update.gone {
            self.remove(handle);
        }
        let mut descriptions = &update.descriptions[..];
        while !descriptions.is_empty() {
            self.describe(decode_next(&mut descriptions)?)?;
        }
        for moves in &update.moves {
            let mut bytes = &moves.bytes[..];
            while !bytes.is_empty() {
                self.start_glide(decode_next(&mut bytes)?, moves.interval)?;
            }
        }
        Ok(())
    }

    /// Moves what is drawn towards where the server has it, for a frame of this length.
    pub fn smooth(&mut self, seconds: f64) {
        let easing = easing(seconds);
        for Tracked { drawn, glide, .. } in &mut self.bodies {
            if let Some(glide) = glide {
                drawn.place(drawn.placement().towards(glide.advance(seconds), easing));
            }
        }
    }

    fn keep_only(&mut self, kept: &[(Handle, u64)]) {
        let mut stays = vec![false; self.bodies.len()];
        for &(handle, id) in kept {
            if let Some(&place) = self.places.get(&handle.into()) {
                stays[place as usize] = self.bodies[place as usize].drawn.id.0 == id;
            }
        }
        // From the end, so that a removal moves only a body that stays.
        for place in (0..stays.len()).rev().filter(|&place| !stays[place]) {
            self.remove(self.bodies[place].handle);
        }
    }

    fn remove(&mut self, handle: Handle) {
        let Some(place) = self.places.remove(&handle.into()) else { return };
        self.bodies.swap_remove(place as usize);
        if let Some(moved) = self.bodies.get(place as usize) {
            self.places.insert(moved.handle.into(), place);
        }
    }

    fn describe(&mut self, description: Description) -> Result {
        let Description { handle, id, anchor, shape, swings, kind, name, held, crack, skin } =
            description;
        let position = anchor.position().into();
        let body = shape.body_at(position).ok_or_else(|| malformed("a body out of range"))?;
        let drawn = OtherBody {
            id: BodyId(id),
            name,
            kind,
            position,
            yaw: 0.0,
            pitch: 0.0,
            pose: body.pose,
            size: body.size(),
            swings,
        };
        let mut new = Tracked { drawn, handle, anchor, shape, held, crack, skin, glide: None };
        let Some(&place) = self.places.get(&handle.into()) else {
            self.places.insert(handle.into(), self.bodies.len() as u32);
            self.bodies.push(new);
            return Ok(());
        };
        let old = &mut self.bodies[place as usize];
        if old.drawn.id == new.drawn.id {
            new.drawn.place(old.drawn.placement());
            new.glide = old.glide;
        }
        *old = new;
        Ok(())
    }

    fn start_glide(&mut self, sent: Move, interval: u8) -> Result {
        let place = self.places.get(&sent.handle.into());
        let place = place.ok_or_else(|| malformed("a move of a body that it has not described"))?;
        let Tracked { drawn, anchor, glide, .. } = &mut self.bodies[*place as usize];
        let end =
            Placement { position: sent.position(*anchor), yaw: sent.yaw(), pitch: sent.pitch() };
        if let Some(glide) = glide {
            glide.head_for(end, interval);
        } else {
            drawn.place(end);
            *glide = Some(Glide::resting_at(end));
        }
        Ok(())
    }
}

impl OtherBody {
    fn placement(&self) -> Placement {
        Placement { position: self.position.into(), yaw: self.yaw, pitch: self.pitch }
    }

    fn place(&mut self, placement: Placement) {
        self.position = placement.position.into();
        self.yaw = placement.yaw;
        self.pitch = placement.pitch;
    }
}

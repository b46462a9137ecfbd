//! What a host sends, from its own space.

use std::array::from_fn;

use super::{Host, checked};
use crate::error::Result;
use crate::limits::MAX_ACTORS;
use crate::{BridgeError, messages::*};

impl Host {
    /// Notes that a control has gone down. It counts as held until it is released, even if the ring is full.
    pub fn press(&mut self, control: Control) {
        _ = self.send(Input::Press(control));
    }

    /// Notes that a control has come up. The next frame says so too, so no key can stick.
    pub fn release(&mut self, control: Control) {
        _ = self.send(Input::Release(control));
    }

    /// Sends any other input, in the host's space.
    ///
    /// # Errors
    /// If a number or a text cannot be used, the ring is full, or no guest is linked.
    pub fn send(&mut self, mut input: Input) -> Result {
        match &mut input {
            Input::Press(control) => self.state.held |= control.bit(),
            Input::Release(control) => self.state.held &= !control.bit(),
            Input::ReleaseAll => self.state.held = 0,
            Input::Blow(blow) => blow.direction = self.space.direction_to_guest(blow.direction),
            Input::Impulse(velocity) => *velocity = self.space.vector_to_guest(*velocity),
            _ => {}
        }
        let is_taken = self.write("the input", |channels| channels.input.send(&input))?;
        is_taken.then_some(()).ok_or(BridgeError::Full)
    }

    /// Sets all the fixed ground in a box, in place of what was there. With none, the box is known air:
    /// the player waits at the edge of what the guest has been told.
    ///
    /// Each side of the box moves to the nearest side of a cell, so give the triangles that reach within
    /// half a block of it.
    ///
    /// # Errors
    /// If a number cannot be used, the ring is full, or no guest is linked.
    pub fn set_region(&mut self, bounds: Bounds, triangles: &[Triangle], masks: &[Mask]) -> Result {
        self.make_room_for_collision()?;
        let space = self.space;
        let turned_triangle = |triangle: &Triangle| Triangle {
            corners: triangle.corners.map(|corner| space.point_to_guest(corner)),
            flags: triangle.flags,
        };
        let turned_mask = |mask: &Mask| Mask {
            point: space.point_to_guest(mask.point),
            layers: space.mask_to_guest(mask.layers),
        };
        self.send_collision(&Collision::Region(Region {
            epoch: self.state.epoch,
            cells: space.cells_of(bounds)?,
            triangles: triangles.iter().map(turned_triangle).collect(),
            masks: masks.iter().map(turned_mask).collect(),
        }))
    }

    /// Makes a box unknown again, which frees the guest's memory. It fails as [`Self::set_region`] does.
    pub fn forget(&mut self, bounds: Bounds) -> Result {
        self.send_collision(&Collision::Forget(self.space.cells_of(bounds)?))
    }

    /// Adds a solid thing that moves, in place of any with its id. Its boxes and triangles are measured
    /// from its position. It fails as [`Self::set_region`] does.
    pub fn set_collider(
        &mut self,
        id: u64,
        position: [f64; 3],
        boxes: &[Bounds],
        triangles: &[[[f64; 3]; 3]],
    ) -> Result {
        let space = self.space;
        let turned = |corners: &[[f64; 3]; 3]| corners.map(|corner| space.vector_to_guest(corner));
        self.send_collision(&Collision::Collider(Collider {
            epoch: self.state.epoch,
            id,
            position: space.point_to_guest(position),
            boxes: boxes.iter().map(|&bounds| space.extent_to_guest(bounds)).collect(),
            triangles: triangles.iter().map(turned).collect(),
        }))
    }

    /// Says where a collider is in the frame that was last told of. The move's `time` is filled in.
    /// It fails as [`Self::set_region`] does.
    pub fn move_collider(&mut self, to: ColliderMove) -> Result {
        self.send_collision(&Collision::Move(ColliderMove {
            time: self.state.time,
            position: self.space.point_to_guest(to.position),
            velocity: self.space.vector_to_guest(to.velocity),
            rotation: self.space.rotation_to_guest(to.rotation),
            ..to
        }))
    }

    /// Removes a collider. It fails as [`Self::set_region`] does.
    pub fn remove_collider(&mut self, id: u64) -> Result {
        self.send_collision(&Collision::Remove(id))
    }

    /// Sets the water around the player. `surface` is asked for 256 points at the height of its feet, and
    /// gives the coordinate of the surface over or under each along the host's vertical axis, if there is
    /// water. Call this a few times a second, and after a teleport.
    ///
    /// # Errors
    /// If a surface is not finite, or no guest is linked.
    pub fn set_water(&mut self, mut surface: impl FnMut([f64; 3]) -> Option<f64>) -> Result {
        let [x, y, z] = self.feet();
        let corner = [x, z].map(|middle| middle.round() as i32 - Water::SIDE as i32 / 2);
        let surfaces = from_fn(|index| {
            let x = f64::from(corner[0]) + (index % Water::SIDE) as f64 + 0.5;
            let z = f64::from(corner[1]) + (index / Water::SIDE) as f64 + 0.5;
            let height = surface(self.space.point_to_host([x, y, z]));
            height.map_or(Water::DRY, |height| self.space.height_to_guest(height))
        });
        let water = Water { epoch: self.state.epoch, corner, surfaces };
        if self.link.water.as_deref() != Some(&water) {
            self.write("the water", |channels| channels.water.write(&water))?;
            self.link.water = Some(Box::new(water));
        }
        Ok(())
    }

    /// Sets the host's characters. Of more than 256, the nearest to the player are kept.
    ///
    /// # Errors
    /// If an id is 0, a number cannot be used, or no guest is linked.
    pub fn set_actors(&mut self, actors: &[Actor]) -> Result {
        let mut actors = Vec::from_iter(actors.iter().map(|actor| Actor {
            position: self.space.point_to_guest(actor.position),
            width: self.space.length_to_guest(actor.width),
            height: self.space.length_to_guest(actor.height),
            ..*actor
        }));
        if actors.len() > MAX_ACTORS {
            actors.iter().try_for_each(|&actor| checked("an actor", actor).map(drop))?;
            let feet = self.feet();
            let distance_squared = |actor: &Actor| -> f64 {
                (0..3).map(|axis| (actor.position[axis] - feet[axis]).powi(2)).sum()
            };
            actors.select_nth_unstable_by(MAX_ACTORS, |one, other| {
                distance_squared(one).total_cmp(&distance_squared(other))
            });
            actors.truncate(MAX_ACTORS);
        }
        let actors = Actors { actors };
        if self.link.actors != actors {
            self.write("the actors", |channels| channels.actors.write(&actors))?;
            self.link.actors = actors;
        }
        Ok(())
    }

    /// Where the player is in voxrt's space, or is about to be.
    fn feet(&self) -> [f64; 3] {
        let guest = &self.link.guest;
        match guest.teleport == self.state.teleport.number {
            true => guest.ticks[2].feet,
            false => self.state.teleport.position,
        }
    }

    /// A host that tries a large region in every frame need not have it converted each time.
    fn make_room_for_collision(&mut self) -> Result {
        let has_room = self.write("the ground", |channels| channels.collision.flush())?;
        has_room.then_some(()).ok_or(BridgeError::Full)
    }

    fn send_collision(&mut self, record: &Collision) -> Result {
        let is_taken = self.write("the ground", |channels| channels.collision.send(record))?;
        is_taken.then_some(()).ok_or(BridgeError::Full)
    }
}

//! The ground that a client's host gives it. It is the geometry of the client's world where that is
//! allowed, and is otherwise kept aside.

use voxrt_physics::HostGeometry;
use voxrt_physics::internal::HostGeometryExt;
use voxrt_runtime::World;

use super::upload::Uploader;
use crate::protocol::{PlayerState, WorldHeader};

#[derive(Debug)]
pub struct OwnGround {
    /// Whether the server has been told of it.
    pub is_brought: bool,
    /// The ground, unless the world has it.
    aside: Option<HostGeometry>,
    /// What the server has of it, once a generation has begun in a world that has it.
    pub uploader: Option<Uploader>,
}

impl Default for OwnGround {
    fn default() -> Self {
        let mut ground = HostGeometry::new();
        ground.await_regions(true);
        Self { is_brought: false, aside: Some(ground), uploader: None }
    }
}

impl OwnGround {
    pub fn is_in_world(&self) -> bool {
        self.aside.is_none()
    }

    pub fn get<'a>(&'a self, world: &'a World) -> &'a HostGeometry {
        self.aside.as_ref().unwrap_or(world.geometry())
    }

    pub fn get_mut<'a>(&'a mut self, world: &'a mut World) -> &'a mut HostGeometry {
        self.aside.as_mut().unwrap_or(world.geometry_mut())
    }

    /// Takes the ground out of a world, if it is there.
    pub fn set_aside(&mut self, world: &mut World) {
        if self.is_in_world() {
            let mut ground = std::mem::take(world.geometry_mut());
            ground.limit_bytes(None);
            self.aside = Some(ground);
        }
    }

    /// Gives a world the geometry that it is to have in a generation which starts with this header.
    pub fn start_generation(&mut self, world: &mut World, header: &WorldHeader, generation: u32) {
        self.set_aside(world);
        self.uploader = None;
        match self.aside.take_if(|_| self.is_brought && header.host_ground) {
            Some(ground) => {
                *world.geometry_mut() = ground;
                self.uploader = Some(Uploader::new(generation));
            }
            None => world.geometry_mut().await_regions(header.awaits_regions),
        }
    }

    /// Takes in what a state says of the uploads, and says whether one has not arrived.
    pub fn has_lost_an_upload(&mut self, state: &PlayerState) -> bool {
        self.uploader.as_mut().is_some_and(|uploader| uploader.has_lost_one(state))
    }
}

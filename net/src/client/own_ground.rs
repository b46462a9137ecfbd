//! The ground that a client's host gives it. It is the geometry of the client's world where that is
//! allowed, and is otherwise kept aside.

use voxrt_physics::HostGeometry;
use voxrt_physics::internal::HostGeometryExt;
use voxrt_runtime::World;

use super::upload::Uploader;
use crate::protocol::{PlayerState, WorldHeader};

/// A module of WebAssembly has no host to bring ground from, and is smaller without the code for it.
pub const CAN_BRING_GROUND: bool = !cfg!(target_family = "wasm");

#[derive(Debug)]
pub struct OwnGround {
    /// Whether the server has been told of it.
    pub is_brought: bool,
    /// The ground, unless the world has it.
    aside: Option<HostGeometry>,
    /// What the server has of it, once a generation has begun in a world that has it.
    uploader: Option<Uploader>,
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
        CAN_BRING_GROUND && self.aside.is_none()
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
        match self.aside.take_if(|_| CAN_BRING_GROUND && self.is_brought && header.host_ground) {
            Some(ground) => {
                *world.geometry_mut() = ground;
                self.uploader = Some(Uploader::new(generation));
            }
            None => world.geometry_mut().await_regions(header.awaits_regions),
        }
    }

    /// Ends the uploads of a generation.
    pub fn end_generation(&mut self) {
        self.uploader = None;
    }

    /// The stream of its regions, if the server takes them in this generation.
    pub fn uploader(&mut self) -> Option<&mut Uploader> {
        self.uploader.as_mut().filter(|_| CAN_BRING_GROUND)
    }

    /// Takes in what a state says of the uploads, and says whether one has not arrived.
    pub fn has_lost_an_upload(&mut self, state: &PlayerState) -> bool {
        self.uploader().is_some_and(|uploader| uploader.has_lost_one(state))
    }
}

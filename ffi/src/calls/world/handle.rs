//! What a `vxr_world` leads to: a world of its own, or one that a server or a client has.

use std::ptr::NonNull;

use voxrt::net::WorldId;
use voxrt::{SectionPos, World};

use crate::boundary::*;
use crate::calls::net::{SharedClient, SharedServer};

pub(crate) struct WorldHandle {
    home: Shared<Home>,
    /// What the world has given up, and the host has not had room for.
    pub(super) unwanted: Guarded<Vec<SectionPos>>,
}

/// Where a world lives.
pub(crate) enum Home {
    Own(Box<World>),
    Client(SharedClient),
    Server(SharedServer, WorldId),
    /// A hook may read it, for as long as the hook runs.
    Hook(NonNull<World>),
    Gone,
}

// SAFETY: the pointer of `Hook` stands for a `&World`, and all else is `Send` and `Sync`.
unsafe impl Send for Home {}
// SAFETY: as above.
unsafe impl Sync for Home {}

impl From<World> for WorldHandle {
    fn from(world: World) -> Self {
        Self::new(Home::Own(Box::new(world)))
    }
}

impl WorldHandle {
    pub(crate) fn new(home: Home) -> Self {
        Self { home: home.into(), unwanted: Vec::new().into() }
    }

    pub(crate) fn home(&self) -> &Guarded<Home> {
        &self.home.0
    }

    /// Another handle, which follows this one if a server takes the world over.
    pub(crate) fn view(&self) -> Self {
        Self { home: self.home.clone(), unwanted: Vec::new().into() }
    }
}

impl Lends<World> for WorldHandle {
    #[inline]
    fn read(&self, work: &mut dyn FnMut(&World) -> Result) -> Result {
        match &*self.home().shared()? {
            Home::Own(world) => work(world),
            Home::Client(client) => work(client.0.shared()?.client.world()),
            Home::Server(server, id) => work(server.0.shared()?.server.world(*id)?),
            // SAFETY: the hook's caller makes it `Gone` before its own borrow ends.
            Home::Hook(world) => work(unsafe { world.as_ref() }),
            Home::Gone => Err(gone()),
        }
    }

    #[inline]
    fn write(&self, work: &mut dyn FnMut(&mut World) -> Result) -> Result {
        match &mut *self.home().exclusive()? {
            Home::Own(world) => work(world),
            Home::Client(client) => work(client.0.exclusive()?.client.world_mut()),
            Home::Server(server, id) => work(server.0.exclusive()?.server.world_mut(*id)?),
            Home::Hook(_) => Err(Error::new(VXR_ERROR_BUSY, "a hook can only read its world")),
            Home::Gone => Err(gone()),
        }
    }
}

#[cold]
fn gone() -> Error {
    Error::new(VXR_ERROR_STALE_ID, "the hook that had this world has returned")
}

//! Where a world lives: by itself, in a client, or in a server.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use voxrt::World;
use voxrt::net::{Client, Server, WorldId};
use wasm_bindgen::prelude::*;

const NEVER_REMOVED: &str = "a server keeps its worlds for life";

/// No cell is ever borrowed twice, since the JavaScript refuses every call while a hook runs.
pub enum Home {
    Own(Box<RefCell<World>>),
    Client(Rc<RefCell<Client>>),
    Server(Rc<RefCell<Server>>, WorldId),
}

#[wasm_bindgen]
pub struct RawWorld(pub(crate) Home);

impl RawWorld {
    pub fn get(&self) -> Ref<'_, World> {
        match &self.0 {
            Home::Own(world) => world.borrow(),
            Home::Client(client) => Ref::map(client.borrow(), Client::world),
            Home::Server(server, id) => {
                Ref::map(server.borrow(), |s| s.world(*id).expect(NEVER_REMOVED))
            }
        }
    }

    pub fn get_mut(&mut self) -> RefMut<'_, World> {
        match &self.0 {
            Home::Own(world) => world.borrow_mut(),
            Home::Client(client) => RefMut::map(client.borrow_mut(), Client::world_mut),
            Home::Server(server, id) => {
                RefMut::map(server.borrow_mut(), |s| s.world_mut(*id).expect(NEVER_REMOVED))
            }
        }
    }
}

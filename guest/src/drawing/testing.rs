//! A client and its server in one process, for the tests of what is drawn.

use voxrt_net::{
    Client, ClientEvent, ClientId, ClientOptions, Item, Server, ServerOptions, Slot, WorldId,
    WorldRules,
};
use voxrt_physics::Input;
use voxrt_resources::LoadResources;
use voxrt_runtime::{View, World};

const EXAMPLE_PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/resource-pack/pack");

/// A player who stands on a floor of stone whose top is at y = 4.
pub struct Game {
    pub server: Server,
    pub world: WorldId,
    pub client: Client,
    pub id: ClientId,
    /// All that the client has told of.
    pub events: Vec<ClientEvent>,
}

impl Game {
    pub fn new() -> Self {
        let mut floor = World::builder().height(0..=31).meshing(false).build().unwrap();
        floor.fill([-16, 0, -16], [15, 3, 15], "stone").unwrap();
        let mut server = Server::new(ServerOptions::default()).unwrap();
        let world = server.add_world("floor", floor, [0.5, 4.0, 0.5]).unwrap();
        let mut options = ClientOptions::new("Ada");
        options.view = View::new(2);
        options.builder = World::builder().coloured_light(true);
        let mut client = Client::new(options).unwrap();
        let id = server.connect();
        client.connect();
        let mut game = Self { server, world, client, id, events: Vec::new() };
        game.run(20);
        game
    }

    /// The same where items must be gathered.
    pub fn gathering() -> Self {
        let mut game = Self::new();
        let mut rules = WorldRules::default();
        rules.creative = false;
        game.server.set_world_rules(game.world, rules).unwrap();
        game.run(3);
        game
    }

    pub fn load_example_pack(&mut self) {
        self.client.world_mut().load_resources([EXAMPLE_PACK]).unwrap();
        self.run(1);
    }

    pub fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(&Input::new()));
    }

    pub fn tick(&mut self, input: &Input) {
        self.client.tick(input).unwrap();
        for message in self.client.take_outgoing() {
            self.server.receive(self.id, &message).unwrap();
        }
        self.server.tick();
        for message in self.server.take_outgoing(self.id) {
            self.client.receive(&message).unwrap();
        }
        self.events.extend(self.client.take_events());
        self.client.world_mut().update().unwrap();
    }

    pub fn set_block(&mut self, cell: [i32; 3], block: &str) {
        self.server.world_mut(self.world).unwrap().set_block(cell, block).unwrap();
        self.run(3);
    }

    pub fn give(&mut self, slot: u8, item: Item) {
        self.server.set_item(self.id, Slot::try_from(slot).unwrap(), item).unwrap();
        self.run(3);
    }
}

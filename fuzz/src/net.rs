//! Messages in both directions. In an input, each part is a message, and an empty one is a tick.

use voxrt::internal::HostedExt;
use voxrt::net::{Button, Client, ClientId, ClientOptions, Server, ServerOptions, WorldRules};
use voxrt::physics::Region;
use voxrt::{Body, Collider, Input, NewBody, Projectile, View};

use crate::{builder, draw, parts, scene};

/// Past this many parts, an input only makes the fuzzer slow.
const MOST_PARTS: usize = 96;

/// Whatever one client sends, another stays connected and sees the server's blocks.
pub fn up_messages(data: &[u8]) {
    let mut server = server();
    let (mut fair, odd) = (Player::new(&mut server, "Fair"), server.connect());
    let mut tick = |server: &mut Server| {
        fair.send(server);
        server.tick();
        fair.receive(server);
        server.take_outgoing(odd);
    };
    tick(&mut server);
    for message in parts(data).take(MOST_PARTS) {
        match message {
            _ if !server.is_connected(odd) => break,
            [] => tick(&mut server),
            _ => _ = server.receive(odd, message),
        }
    }
    tick(&mut server);
    let world = server.world(server.player(fair.id).unwrap().world).unwrap();
    assert!(fair.client.world().section([0; 3]) == world.section([0; 3]));
}

/// Whatever a server sends, a client can go on playing and drawing.
pub fn down_messages(data: &[u8]) {
    let mut client = client("Ada");
    for message in parts(data).take(MOST_PARTS) {
        if message.is_empty() {
            client.press(Button::Attack);
            client.press(Button::Use);
            client.tick(&Input::new().forward(1.0).pitch(60.0)).unwrap();
            assert!(client.eye().iter().all(|at| at.is_finite()));
            assert!(client.others().flat_map(|other| other.position).all(f64::is_finite));
            assert!(client.colliders().iter().flat_map(|drawn| drawn.position).all(f64::is_finite));
            assert!(client.figures().positions.iter().flatten().all(|at| at.is_finite()));
        } else if client.receive(message).is_err() {
            break;
        }
    }
    draw(client.world_mut());
}

pub fn server() -> Server {
    let mut options = ServerOptions::default();
    options.max_radius = 2;
    let mut server = Server::new(options).unwrap();
    for name in ["first", "second", "level"] {
        let mut world = scene(builder().height(0..=15).light(false).meshing(false));
        let sheep = NewBody::from(Body::new([3.5, 4.0, 3.5]).unwrap()).kind("sheep").unwrap();
        world.add_body(sheep.passive());
        let arrow = NewBody::from(Body::new([5.5, 9.0, 5.5]).unwrap());
        world.add_body(arrow.projectile(Projectile::default()).unwrap());
        let tilted = Collider::of_box([1.0; 3], [9.0, 4.0, 8.0])
            .unwrap()
            .with_rotation([0.1, 0.2, 0.0, 1.0]);
        world.add_collider(tilted.unwrap()).unwrap();
        let ramp = [[[1.0, 4.0, 1.0], [9.0, 4.0, 1.0], [5.0, 6.0, 9.0]]];
        world.geometry_mut().set_region(&Region::new([0; 3], [9; 3]).triangles(&ramp)).unwrap();
        let id = server.add_world(name, world, [8.5, 4.0, 7.5]).unwrap();
        let mut rules = WorldRules::default();
        rules.host_ground = name == "level";
        server.set_world_rules(id, rules).unwrap();
    }
    server
}

fn client(name: &str) -> Client {
    let mut options = ClientOptions::new(name);
    (options.view, options.builder, options.predict_edits) = (View::new(2), builder(), true);
    let mut client = Client::new(options).unwrap();
    client.bring_ground();
    let floor = [[[0.0, 4.0, 0.0], [16.0, 4.0, 0.0], [8.0, 4.0, 16.0]]];
    client.ground_mut().set_region(&Region::new([0; 3], [15; 3]).triangles(&floor)).unwrap();
    client.connect();
    client
}

/// A client that keeps to the protocol.
pub struct Player {
    pub client: Client,
    pub id: ClientId,
}

impl Player {
    pub fn new(server: &mut Server, name: &str) -> Self {
        Self { client: client(name), id: server.connect() }
    }

    /// Runs a tick, and returns the messages that it sent.
    pub fn send(&mut self, server: &mut Server) -> Vec<Vec<u8>> {
        self.client.tick(&Input::new().pitch(50.0)).unwrap();
        let messages = self.client.take_outgoing();
        messages.iter().for_each(|message| server.receive(self.id, message).unwrap());
        messages
    }

    /// Takes in the server's messages, and returns them.
    pub fn receive(&mut self, server: &mut Server) -> Vec<Vec<u8>> {
        let messages = server.take_outgoing(self.id);
        messages.iter().for_each(|message| self.client.receive(message).unwrap());
        messages
    }
}

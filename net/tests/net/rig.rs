//! A server and clients in lock step, with a network between them that tests can make bad.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::*;

/// What every message passes through.
pub enum Wire {
    Direct,
    Socket(TcpStream, TcpStream),
}

impl Wire {
    pub fn socket() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let far = listener.accept().unwrap().0;
        [&near, &far].iter().for_each(|end| end.set_nodelay(true).unwrap());
        Self::Socket(near, far)
    }

    fn carry(&mut self, message: Vec<u8>, is_up: bool) -> Vec<u8> {
        let Self::Socket(near, far) = self else { return message };
        let (from, to) = if is_up { (near, far) } else { (far, near) };
        let mut arrived = vec![0; message.len()];
        for (part, room) in message.chunks(8192).zip(arrived.chunks_mut(8192)) {
            from.write_all(part).unwrap();
            to.read_exact(room).unwrap();
        }
        arrived
    }
}

pub struct Peer {
    pub client: Client,
    pub id: ClientId,
    pub input: Input,
    /// The ticks that a message takes each way.
    pub delay: u64,
    /// Until these ticks, nothing gets up or down.
    pub stalled: [u64; 2],
    /// Up and down, each message with the tick that it is due in.
    pub queues: [VecDeque<(u64, Vec<u8>)>; 2],
    pub events: Vec<ClientEvent>,
    /// How many messages it has sent that were not controls or acknowledgements.
    pub requests: usize,
}

type Allow = Box<dyn FnMut(&Deed) -> bool + Send>;

#[derive(Default)]
pub struct Rules {
    pub allow: Option<Allow>,
    /// Gold throws a player up.
    pub launches: bool,
}

impl ServerHooks for Rules {
    fn admit(&mut self, joiner: &Joiner<'_>) -> Result<(), String> {
        if joiner.token == b"banned" { Err(format!("{} is banned", joiner.name)) } else { Ok(()) }
    }

    fn allow(&mut self, _: ClientId, _: WorldId, deed: &Deed) -> bool {
        self.allow.as_mut().is_none_or(|allow| allow(deed))
    }

    fn after_step(
        &mut self,
        _: ClientId,
        world: &World,
        body: &mut voxrt_physics::Body,
        _: &voxrt_physics::StepEvents,
    ) {
        let below = BlockPos::containing(body.position).offset([0, -1, 0]).to_array();
        if self.launches && body.on_ground && name_at(world, below) == "gold_block" {
            body.add_impulse([0.0, 1.5, 0.0]).unwrap();
        }
    }
}

pub struct Rig {
    pub server: Server,
    pub world: WorldId,
    pub rules: Arc<Mutex<Rules>>,
    pub peers: Vec<Peer>,
    pub events: Vec<ServerEvent>,
    pub transcript: Vec<Vec<u8>>,
    wire: Wire,
}

impl Rig {
    pub fn new(wire: Wire) -> Self {
        let mut server = Server::new(ServerOptions::default()).unwrap();
        server.add_world("plain", plain(), [0.5, 4.0, 0.5]).unwrap();
        Self { wire, ..Self::of(server) }
    }

    pub fn of(mut server: Server) -> Self {
        let rules = Arc::<Mutex<Rules>>::default();
        server.set_hooks(rules.clone());
        let (peers, events, transcript) = Default::default();
        Self { server, world: WorldId(1), rules, peers, events, transcript, wire: Wire::Direct }
    }

    /// Connects a client, without waiting for it to join.
    pub fn add(&mut self, options: ClientOptions, delay: u64) -> usize {
        let mut client = Client::new(options).unwrap();
        client.connect();
        let (id, input) = (self.server.connect(), Input::new());
        let (stalled, queues, events, requests) = Default::default();
        self.peers.push(Peer { client, id, input, delay, stalled, queues, events, requests });
        self.peers.len() - 1
    }

    /// Connects a client, and runs until it stands in its world.
    pub fn join(&mut self, options: ClientOptions, delay: u64) -> usize {
        let at = self.add(options, delay);
        self.run(10 + 4 * delay);
        assert_eq!(self.peers[at].client.prediction(), Prediction::Predicted);
        self.events.clear();
        self.peers[at].events.clear();
        self.peers[at].requests = 0;
        at
    }

    pub fn reconnect(&mut self, at: usize) {
        let peer = &mut self.peers[at];
        self.server.disconnect(peer.id, "the connection was lost");
        (peer.id, peer.queues) = (self.server.connect(), Default::default());
        peer.client.connect();
    }

    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.peers.iter_mut().for_each(|peer| _ = peer.client.tick(&peer.input).unwrap());
            self.exchange();
        }
    }

    /// One tick of the server and the network, and none of the clients.
    pub fn exchange(&mut self) {
        let now = self.server.ticks();
        for peer in &mut self.peers {
            let sent = peer.client.take_outgoing();
            peer.requests += sent.iter().filter(|message| !matches!(message[0], 1 | 2)).count();
            for message in peer.pass(0, sent, now) {
                self.transcript.push(self.wire.carry(message, true));
                _ = self.server.receive(peer.id, self.transcript.last().unwrap());
            }
        }
        self.events.extend(self.server.tick());
        for peer in &mut self.peers {
            for message in peer.pass(1, self.server.take_outgoing(peer.id), now) {
                self.transcript.push(self.wire.carry(message, false));
                peer.client.receive(self.transcript.last().unwrap()).unwrap();
            }
            peer.events.extend(peer.client.take_events());
        }
    }

    /// Lets go of all keys, and waits until the server has answered every control.
    pub fn settle(&mut self) {
        self.peers.iter_mut().for_each(|peer| peer.input = Input::new());
        self.run(40);
        for _ in 0..19 {
            if self.peers.iter().any(|peer| peer.client.stats().pending_inputs > 0) {
                self.exchange();
            }
        }
    }

    pub fn client(&mut self) -> &mut Client {
        &mut self.peers[0].client
    }

    pub fn served(&mut self) -> &mut World {
        self.server.world_mut(self.world).unwrap()
    }

    /// What players have done since the last call.
    pub fn deeds(&mut self) -> Vec<Deed> {
        let deed = |event| match event {
            ServerEvent::Did { deed, .. } => Some(deed),
            _ => None,
        };
        self.events.drain(..).filter_map(deed).collect()
    }

    /// Why worlds have failed to load or to save.
    pub fn failures(&self) -> Vec<String> {
        let failure = |event: &ServerEvent| match event {
            ServerEvent::Failed { error, .. } => Some(error.to_string()),
            _ => None,
        };
        self.events.iter().filter_map(failure).collect()
    }

    pub fn assert_agreed(&self) {
        for Peer { client, id, .. } in &self.peers {
            assert_eq!(client.body().to_bytes(), self.server.body(*id).unwrap().to_bytes());
            assert_mirrors(
                client,
                self.server.world(self.server.player(*id).unwrap().world).unwrap(),
            );
        }
    }
}

impl Peer {
    fn pass(&mut self, way: usize, sent: Vec<Vec<u8>>, now: u64) -> Vec<Vec<u8>> {
        self.queues[way].extend(sent.into_iter().map(|message| (now + self.delay, message)));
        let is_due = |(due, _): &mut (u64, _)| *due <= now && now >= self.stalled[way];
        std::iter::from_fn(|| Some(self.queues[way].pop_front_if(is_due)?.1)).collect()
    }

    /// The lines of chat that it has been sent by the server itself.
    pub fn notices(&self) -> Vec<&str> {
        let notices = self.events.iter().filter_map(|event| match event {
            ClientEvent::Chat { from: None, text, .. } => Some(&**text),
            _ => None,
        });
        notices.collect()
    }

    pub fn reason(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            ClientEvent::Left { reason, .. } => Some(&**reason),
            _ => None,
        })
    }
}

//! Guests on a server that is not their own.

use std::collections::VecDeque;

use voxrt::net::ClientId;

use crate::*;

struct Wire {
    server: Arc<Mutex<Server>>,
    client: Option<ClientId>,
    arrived: VecDeque<Vec<u8>>,
}

impl Connection for Wire {
    fn poll(&mut self) -> Option<ConnectionEvent> {
        let mut server = self.server.lock().unwrap();
        let Some(client) = self.client else {
            self.client = Some(server.connect());
            return Some(ConnectionEvent::Opened);
        };
        self.arrived.extend(server.take_outgoing(client));
        self.arrived.pop_front().map(ConnectionEvent::Message)
    }

    fn send(&mut self, message: Vec<u8>) {
        _ = self.client.map(|client| self.server.lock().unwrap().receive(client, &message));
    }

    fn close(&mut self) {
        self.client = None;
    }
}

struct Party {
    server: Arc<Mutex<Server>>,
    games: Vec<Game>,
}

impl Party {
    /// Each has sent its floor and a teleport, four blocks from the last.
    fn on(world: World, host_ground: bool, names: &[&str]) -> Self {
        let mut server = Server::new(ServerOptions::default()).unwrap();
        let world = server.add_world("world", world, [0.5, 20.0, 0.5]).unwrap();
        let mut rules = WorldRules::default();
        rules.host_ground = host_ground;
        server.set_world_rules(world, rules).unwrap();
        let server = Arc::new(Mutex::new(server));
        let join = |(index, name): (u8, &&str)| {
            let folder = tempfile::tempdir().unwrap();
            let wire = Wire { server: server.clone(), client: None, arrived: VecDeque::new() };
            let mut options = GuestOptions::default();
            options.client.name = name.to_string();
            let peer = peer(&folder, Home::remote(wire), options);
            let mut rig = Rig::open(folder.path(), HostOptions::default(), peer).unwrap();
            rig.link().unwrap();
            rig.set_region(level::ARENA, &level::floor()).unwrap();
            rig.host.teleport([0.5 + 4.0 * f64::from(index), 0.0, 0.5], [0.0; 3]).unwrap();
            Game { rig, folder }
        };
        let games = (0..).zip(names).map(join).collect();
        let mut party = Self { server, games };
        party.ticks(40);
        party
    }

    fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.games.iter_mut().for_each(|game| game.ticks(1).unwrap());
            self.server.lock().unwrap().tick();
        }
    }
}

#[test]
fn two_hosts_build_together_on_their_level_and_see_each_other() {
    let mut party = Party::on(World::new(), true, &["Ada", "Bo"]);
    party.games[0].look(0.0, 45.0);
    party.games[0].tap(Control::Use).unwrap();
    party.ticks(10);
    let bo = &mut party.games[1];
    assert_near(bo.host.player().unwrap().feet, [4.5, 0.0, 0.5], 1e-3);
    assert!(bo.scene.is_solid([0.5, 0.5, 2.5]) && !bo.scene.figures.is_empty());
    let [ada] = &bo.host.entities().entities[..] else { panic!("no player") };
    assert_eq!((ada.kind, &*ada.name), (EntityKind::Player, "Ada"));
    assert_near(ada.position, [0.5, 0.0, 0.5], 0.01);

    // A server's world does not pause.
    bo.frame.mode = Mode::Paused;
    let before = bo.state().tick;
    party.ticks(5);
    assert_eq!(party.games[1].state().tick, before + 5);
}

#[test]
fn one_who_builds_under_its_feet_need_not_wait_for_the_server() {
    let mut party = Party::on(World::new(), true, &["Ada"]);
    let game = &mut party.games[0];
    game.look(0.0, 90.0);
    game.tap(Control::Jump).unwrap();
    game.ticks(3).unwrap();
    game.tap(Control::Use).unwrap();
    game.ticks(10).unwrap();
    assert_eq!((game.feet(), game.edits().count()), ([0.5, 1.0, 0.5], 0));

    party.ticks(10);
    let game = &party.games[0];
    let edits = Vec::from_iter(game.edits().map(|edit| (&*edit.before, &*edit.after)));
    assert_eq!((game.feet(), edits), ([0.5, 1.0, 0.5], vec![("air", "oak_planks")]));
}

#[test]
fn on_a_server_with_only_its_own_ground_the_player_walks_on_that() {
    let mut world = World::new();
    world.fill([-20, 19, -20], [20, 19, 20], "stone").unwrap();
    let mut party = Party::on(world, false, &["Ada"]);
    party.games[0].frame.forward = 1.0;
    party.ticks(20);
    let game = &party.games[0];
    let feet = game.host.player().unwrap().feet;
    assert!(feet[1] == 20.0 && feet[2] > 3.0, "{feet:?}");
    assert!(game.problems().iter().any(|it| it.contains("only its own ground")));
    assert!(game.problems().iter().any(|it| it.contains("the teleport is ignored")));
}

#[test]
fn a_player_who_is_turned_away_joins_again_and_the_host_is_told() {
    let mut party = Party::on(World::new(), true, &["Ada"]);
    {
        let mut server = party.server.lock().unwrap();
        let player = server.players().next().unwrap();
        server.disconnect(player, "maintenance");
    }
    party.ticks(40);
    let game = &party.games[0];
    assert!(game.problems()[0].ends_with("maintenance"), "{:?}", game.problems());
    assert_near(game.host.player().unwrap().feet, [0.5, 0.0, 0.5], 1e-3);
}

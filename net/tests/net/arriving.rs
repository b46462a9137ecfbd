//! Where players appear: on joining, after a fall, and on a server that has changed meanwhile.

use crate::*;

const SPAWN: [f64; 3] = [0.5, 4.0, 0.5];

fn places(rig: &Rig) -> Vec<[f64; 3]> {
    rig.peers.iter().map(|peer| peer.client.body().position).collect()
}

fn assert_apart(places: &[[f64; 3]], least: f64) {
    for (at, one) in places.iter().enumerate() {
        for other in &places[..at] {
            assert!((one[0] - other[0]).hypot(one[2] - other[2]) >= least, "{places:?}");
        }
    }
}

/// Has the first peer go on with another server.
fn replace_server(rig: &mut Rig, name: &str, world: World) {
    rig.server = Server::new(ServerOptions::default()).unwrap();
    rig.server.add_world(name, world, SPAWN).unwrap();
    rig.reconnect(0);
    rig.run(10);
    assert_eq!(rig.client().prediction(), Prediction::Predicted);
}

#[test]
fn players_who_join_at_once_stand_apart_although_the_ground_is_not_loaded_yet() {
    let mut rig = serve(&Disk::default(), Base::seed(1), ServerOptions::default());
    for name in ["Ada", "Bob", "Cyd", "Dee", "Eve"] {
        rig.add(options(name), 0);
    }
    rig.run(30);
    assert_eq!(places(&rig)[0], rig.served().spawn());
    assert_apart(&places(&rig), 2.0);
    assert!(rig.peers.iter().all(|peer| peer.client.body().on_ground));

    rig.peers[1].client.respawn().unwrap();
    rig.run(5);
    assert_apart(&places(&rig), 2.0);
}

#[test]
fn room_is_never_found_behind_a_wall_in_lava_or_over_a_pit() {
    let mut rig = Rig::new(Wire::Direct);
    rig.served().fill([-1, 4, -1], [5, 5, 1], "glass").unwrap();
    rig.served().fill([0, 4, 0], [4, 5, 0], "air").unwrap();
    rig.served().fill([0, 4, -1], [0, 5, -1], "air").unwrap();
    rig.served().fill([0, 0, -1], [0, 3, -1], "air").unwrap();
    rig.served().set_block([2, 3, 0], "lava").unwrap();
    for name in ["Ada", "Bob", "Cyd"] {
        rig.join(options(name), 0);
    }
    assert_eq!(places(&rig), [SPAWN, [1.5, 4.0, 0.5], SPAWN]);
}

#[test]
fn a_fall_out_of_the_world_ends_at_the_spawn_unless_the_game_refuses() {
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 2);
    let fall = |rig: &mut Rig| {
        rig.server.teleport(rig.peers[0].id, [200.5, 4.0, 0.5]).unwrap();
        rig.run(100);
        rig.client().body().position
    };
    assert_eq!(fall(&mut rig), SPAWN);
    assert_eq!(rig.deeds(), [Deed::Respawn]);
    rig.rules.lock().unwrap().allow = Some(Box::new(|_| false));
    assert!(fall(&mut rig)[1] < -64.0);
}

#[test]
fn a_client_learns_how_far_the_server_lets_it_see() {
    let mut limited = ServerOptions::default();
    limited.max_radius = 5;
    let mut rig = serve(&saved_plain(), Base::saved(), limited);
    rig.join(options("Ada"), 0);
    assert_eq!(rig.client().session().max_radius, 5);
}

#[test]
fn a_client_whose_world_has_gone_enters_the_first_and_is_told() {
    let mut rig = Rig::new(Wire::Direct);
    let mut asking = options("Ada");
    asking.world = Some("plain".into());
    rig.join(asking, 0);
    replace_server(&mut rig, "meadow", plain());
    assert_eq!(rig.client().session().world, Some("meadow"));
    assert!(rig.peers[0].notices()[0].contains("no longer has the world"));
}

#[test]
fn a_client_follows_a_server_whose_pack_has_changed_or_gone() {
    let with_lamp = |properties: &str| {
        let mut world = plain();
        let pack = format!(r#"{{ "blocks": {{ "lamp": {{ "properties": {properties} }} }} }}"#);
        world.load_pack(&pack).unwrap();
        world.set_block([3, 4, 3], "lamp").unwrap();
        world
    };
    let lamp = |rig: &mut Rig| {
        let blocks = rig.client().world().blocks();
        blocks.id("lamp").map(|id| blocks.name(id).to_string()).ok()
    };
    let mut rig = Rig::new(Wire::Direct);
    rig.join(options("Ada"), 0);
    replace_server(&mut rig, "plain", with_lamp(r#"{ "lit": ["no", "yes"] }"#));
    assert_eq!(lamp(&mut rig).unwrap(), "lamp[lit=no]");
    replace_server(&mut rig, "plain", with_lamp(r#"{ "hue": ["red", "green", "blue"] }"#));
    assert_eq!(lamp(&mut rig).unwrap(), "lamp[hue=red]");
    replace_server(&mut rig, "plain", plain());
    assert_eq!(lamp(&mut rig), None);
}

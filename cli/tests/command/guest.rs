//! `voxrt guest`, started by a host as a game would start it.

use voxrt::bridge::{Bounds, Control, GuestCommand, HostOptions};
use voxrt_trials::{Peer, Rig, level};

use crate::*;

const ALL_AIR: Bounds = Bounds { min: [-256.0, -80.0, -256.0], max: [256.0, 160.0, 256.0] };

impl Desk {
    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn guest_command(&self, arguments: &[&str]) -> GuestCommand {
        let saves = self.path("saves");
        let usual = ["guest", "--radius", "2", "--saves", &saves];
        GuestCommand {
            program: env!("CARGO_BIN_EXE_voxrt").into(),
            arguments: usual.iter().chain(arguments).map(Into::into).collect(),
        }
    }

    /// Plays with a guest that the host starts, and waits until that has quit.
    fn play<Outcome>(&self, arguments: &[&str], play: impl FnOnce(&mut Rig) -> Outcome) -> Outcome {
        let mut options = HostOptions::default();
        options.guest = Some(self.guest_command(arguments));
        let bridge = self.0.path().join("bridge");
        let outcome = {
            let mut rig = Rig::open(&bridge, options, Peer::Outside).unwrap();
            rig.link().unwrap();
            play(&mut rig)
        };
        let lock_is_free = || voxrt_bridge::internal::GuestSide::open(&bridge).is_ok();
        let mut waits =
            (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        assert!(waits.any(|_| lock_is_free()), "the guest has not quit");
        outcome
    }
}

/// Where the player comes to stand on blocks, when the host has no ground and names no place.
fn standing_place(rig: &mut Rig) -> [f64; 3] {
    rig.tick_until("the player", |rig| rig.host.player().is_some()).unwrap();
    let [x, y, z] = rig.feet();
    let around =
        Bounds { min: [x - 40.0, y - 90.0, z - 40.0], max: [x + 40.0, y + 40.0, z + 40.0] };
    rig.set_region(around, &[]).unwrap();
    rig.tick_until("the ground", |rig| rig.state().has(voxrt::bridge::GuestState::ON_GROUND))
        .unwrap();
    rig.tick_until("meshes", |rig| rig.scene.meshes.len() > 10).unwrap();
    rig.feet()
}

#[test]
fn a_seed_gives_terrain_and_its_save_refuses_another() {
    let desk = Desk::new();
    let feet = desk.play(&["seed:7"], standing_place);
    assert!(feet[1] > 60.0, "{feet:?}");
    assert_eq!(desk.play(&[], standing_place), feet);

    let mut options = HostOptions::default();
    options.guest = Some(desk.guest_command(&["seed:8"]));
    let mut rig = Rig::open(desk.path("bridge").as_ref(), options, Peer::Outside).unwrap();
    rig.until("the guest to end", 0.0, |rig| !rig.problems().is_empty()).unwrap();
    let log = String::from_utf8(desk.read("bridge/guest.log")).unwrap();
    assert!(log.contains("world-0.voxrt") && log.contains("seed 8"), "{log}");
}

#[test]
fn a_model_is_the_start_of_a_world_and_is_left_as_it_was() {
    let desk = Desk::new();
    desk.json(&["convert", "seed:7", "floor.schem", "--area", "0,0,7,7"]);
    let before = desk.read("floor.schem");
    let count_of_solids = |rig: &mut Rig| {
        rig.set_region(ALL_AIR, &[]).unwrap();
        rig.tick_until("the model", |rig| !rig.scene.solids.is_empty()).unwrap();
        rig.ticks(20).unwrap();
        rig.scene.solids.values().flatten().count()
    };
    assert!(desk.play(&[&desk.path("floor.schem")], count_of_solids) >= 2);
    assert_eq!(desk.read("floor.schem"), before);
}

#[test]
fn a_save_is_played_in_place() {
    let desk = Desk::new();
    desk.json(&["convert", "seed:7", "column.schem", "--area", "0,0,1,1"]);
    desk.json(&["convert", "column.schem", "home.voxrt"]);
    let before = desk.json(&["convert", "home.voxrt", "before.schem"])["blocks"].as_u64().unwrap();
    desk.play(&[&desk.path("home.voxrt")], |rig| {
        rig.enter(&level::floor(), [12.5, 0.0, 12.5]).unwrap();
        rig.look(0.0, 45.0);
        rig.place(Control::Slot1).unwrap();
    });
    assert_eq!(desk.json(&["convert", "home.voxrt", "after.schem"])["blocks"], before + 1);
}

#[test_with::path(../shared/parity/worlds/village)]
#[test]
fn a_java_world_lies_under_the_edits() {
    let desk = Desk::new();
    desk.play(&[&fixture("worlds/village")], standing_place);
    assert!(desk.0.path().join("saves/world-0.voxrt").is_file());
}

#[test]
fn a_mistake_is_named_before_any_host_comes() {
    let desk = Desk::new();
    desk.write("notes.txt", "hello");
    desk.write("broken.schem", "hello");
    for (arguments, words) in [
        (&["--bridge", "notes.txt"][..], "a bridge is a folder"),
        (&["--bridge", "b", "nowhere.schem"], "nowhere.schem"),
        (&["--bridge", "b", "broken.schem"], "not a .schem file"),
        (&["--bridge", "b", "--radius", "1"], "radius"),
        (&["--bridge", "b", "--skin", "notes.txt"], "cannot use the skin"),
        (&["--bridge", "b", "--resources", "nothing.zip"], "nothing.zip"),
        (&["--bridge", "b", "seed:1", "--dimension", "nether"], "only a Java world"),
        (&["--bridge", "b", "--connect", "ftp://example.org"], "must start with http"),
    ] {
        desk.assert_fails(&[&["guest"], arguments].concat(), words);
    }
}

//! Writes this version's files in `releases/`.

use std::path::PathBuf;

use voxrt::formats::SaveFile;

use crate::releases::*;
use crate::*;

const PACK: &str = r##"{
  "format": 1,
  "shapes": { "post": [6, 0, 6, 10, 12, 10] },
  "kinds": {
    "pole": {
      "properties": { "lit": false, "height": "1..2", "on": ["a", "b"] },
      "defaults": { "on": "b" },
      "shape": "post",
      "friction": 0.9,
      "+model": [{ "shape": "post", "rotate": { "axis": "y", "angle": 45, "origin": [8, 8, 8] } }],
      "when": { "lit=true,on!=a": { "emission": 15 }, "height=2": { "climbable": true } }
    }
  },
  "blocks": {
    "{each}_pole": { "like": "pole", "each": { "red": "#d04030", "blue": "#3040d0" } },
    "oil": { "like": "water", "fluid": { "kind": "lava", "amount": 3 }, "hardness": "unbreakable" }
  },
  "aliases": { "ruby_pole": "red_pole" }
}
"##;

/// What the server's host does after each tick of the recording.
pub fn run_game(server: &mut Server, id: ClientId) {
    if server.ticks() == 5 {
        server.set_mining(id, Mining::Timed { speed: 8.0 }).unwrap();
        server.set_item(id, Slot::OFF_HAND, Item::sustained(9)).unwrap();
        server.send_custom(Some(id), b"down").unwrap();
        server.world_mut(WorldId(2)).unwrap().add_body(Body::new([11.0, 4.0, 4.5]).unwrap());
    }
}

/// Does one of everything that a player can, and gives the controls.
fn play(client: &mut Client, tick: u32) -> Input {
    let slot = Slot::try_from(1).unwrap();
    match tick {
        1 => client.change_world("scene").unwrap(),
        6 => client.set_item(slot, Item::block("red_pole")).and(client.select(slot)).unwrap(),
        7 => client.chat("héllo").and(client.send_custom(b"up")).unwrap(),
        8 => client.set_view(View::new(3).vertical(2)).unwrap(),
        9 => client.reset_input().unwrap(),
        10 => client.respawn().unwrap(),
        15 | 18 | 40 => client.press(Button::Attack),
        17 | 26 | 41 => client.release(Button::Attack),
        30 | 34 => client.press(Button::Use),
        31 | 37 => client.release(Button::Use),
        55 => client.toggle_flight(),
        _ => {}
    }
    match tick {
        ..30 => Input::new().pitch(40.0),
        30..34 => Input::new().yaw(180.0),
        34..40 => Input::new().pitch(-60.0),
        40..45 => Input::new().yaw(-90.0).pitch(10.0),
        _ => Input::new().yaw(80.0).forward(1.0).strafe(0.5).sprint(true).jump(tick > 50),
    }
}

#[test]
#[ignore = "`cargo xtask freeze` runs it"]
fn freeze() {
    let Some(folder) = std::env::var_os("VOXRT_FREEZE").map(PathBuf::from) else { return };
    let write = |file: &str, bytes: &[u8]| std::fs::write(folder.join(file), bytes).unwrap();
    let section = scene(PACK).section_bytes([0; 3]).unwrap();
    write("pack.json", PACK.as_bytes());
    write("section.bin", &section);
    let lines = [0, SEED, u64::MAX].map(|seed| terrain_line(terrain::Terrain::VERSION, seed));
    write("terrain.txt", lines.concat().as_bytes());

    let (mut server, mut client) = (server(PACK), client("Ada"));
    let (id, mut up, mut down) = (server.connect(), Vec::new(), Vec::new());
    for tick in 0..60 {
        let input = play(&mut client, tick);
        client.tick(&input).unwrap();
        let sent = client.take_outgoing();
        sent.iter().for_each(|message| server.receive(id, message).unwrap());
        server.tick();
        let mut answers = server.take_outgoing(id);
        // A lost batch makes the client ask for the stream again.
        answers.retain(|message| tick != 8 || message[0] != 2);
        answers.iter().for_each(|message| client.receive(message).unwrap());
        run_game(&mut server, id);
        up.extend(sent.into_iter().chain([vec![]]));
        down.extend(answers.into_iter().chain([vec![]]));
    }
    write("body.bin", &client.body().to_bytes());
    server.disconnect(id, "the end");
    down.extend(server.take_outgoing(id));
    for (file, messages) in [("up.bin", up), ("down.bin", down)] {
        let framed =
            messages.iter().map(|bytes| [&(bytes.len() as u32).to_le_bytes()[..], bytes].concat());
        write(file, &Vec::from_iter(framed.flatten()));
    }

    let path = folder.join("world.voxrt");
    _ = std::fs::remove_file(&path);
    let mut world = builder().open(SaveFile::create(path).unwrap(), Base::seed(SEED)).unwrap();
    world.load_section_bytes(SAVED_AT, &section).unwrap();
    for (key, value) in server.world(WorldId(2)).unwrap().notes() {
        world.set_note(key, Some(value.into()));
    }
    world.close().unwrap();
}

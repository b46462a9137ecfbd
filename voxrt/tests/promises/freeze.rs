//! Writes this version's files in `releases/`.

use std::path::PathBuf;

use voxrt::formats::SaveFile;
use voxrt::internal::NotesExt;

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

    let mut server = Server::new(ServerOptions::default()).unwrap();
    let played_in = server.add_world("scene", scene(PACK), SPAWN).unwrap();
    let mut client = client("Ada");
    let id = server.connect();
    for tick in 0..20 {
        let run = Input::new().yaw(80.0).forward(1.0).strafe(0.5).sprint(true);
        client.tick(&run.jump(tick > 15)).unwrap();
        for message in client.take_outgoing() {
            server.receive(id, &message).unwrap();
        }
        server.tick();
        for message in server.take_outgoing(id) {
            client.receive(&message).unwrap();
        }
    }
    write("body.bin", &server.body(id).unwrap().to_bytes());
    server.disconnect(id, "the end");

    let path = folder.join("world.voxrt");
    _ = std::fs::remove_file(&path);
    let mut world = builder().open(SaveFile::create(path).unwrap(), Base::seed(SEED)).unwrap();
    world.load_section_bytes(SAVED_AT, &section).unwrap();
    for (key, value) in server.world(played_in).unwrap().notes() {
        world.set_note(key, Some(value.into()));
    }
    world.close().unwrap();
}

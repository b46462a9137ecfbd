//! Good inputs for a fuzzer to start from. They are made anew, as some formats hold for one release.

mod bridge;
#[allow(dead_code)]
#[path = "../../formats/tests/formats/build.rs"]
mod build;
#[allow(dead_code)]
#[path = "../../formats/tests/formats/build_schematics.rs"]
mod build_schematics;
mod java;
mod models;

use voxrt::figures::Skin;
use voxrt::net::{Button, Item, Mining, Slot};
use voxrt::storage::MemoryStorage;
use voxrt::{Body, JobRunner, LoadResources, View};

use self::build::*;
use crate::jobs::{HEADER, ticket_length, waiting_world};
use crate::net::{Player, server};
use crate::resources::PATHS;
use crate::{CUT, PACK, builder, scene};

const FAMILY: &str = r##"{ "format": 1, "shapes": { "post": [6, 0, 6, 10, 12, 10] },
"kinds": { "pole": { "properties": { "lit": false, "height": "1..2", "on": ["a", "b"] },
  "defaults": { "on": "b" }, "turn_x": 90, "turn_textures": true, "friction": 0.9, "bounce": 1,
  "shape": ["post", { "box": [4, 12, 4, 12, 16, 12], "surface": "detail", "move": [1, 0, 0] }],
  "+model": [{ "quad": [[0, 0, 0], [16, 0, 16], [16, 16, 16], [0, 16, 0]], "both_sides": true },
    { "shape": "post", "rotate": { "axis": "y", "angle": 30, "origin": [8, 8, 8] } }],
  "when": { "lit=true,on!=a": { "emission": 15 }, "height=1|2": { "climbable": true } } } },
"blocks": { "{each}_pole": { "like": "pole", "each": { "red": "#d04030", "blue": { "tint": "a" } } },
  "crate": { "texture": { "west": "w" }, "offset": "xz", "offset_shapes": true, "full_bright": true,
    "model": { "shape": "cube", "texture": "{name}", "sides": { "up": { "uv": [0, 0, 8, 8], "rotation": 90 } } } },
  "oil": { "like": "water", "fluid": { "kind": "lava", "amount": 3 }, "hardness": "unbreakable" } },
"aliases": { "ruby_pole": "red_pole" } }"##;

const RULES: &str = r#"{ "blocks": {
"tar": { "properties": { "level": "0..15" }, "fluid": "lava", "shape": "none",
  "flow": { "delay": 1, "drop": 2, "reach": 3, "makes_sources": true, "quenched": "stone",
    "hardens": { "touching": "water", "on": "firm", "into": "ash", "source_into": "lamp" } } },
"ash": { "falls": { "delay": 1, "in_water": "stone" }, "tags": "soft", "custom": [1] },
"reed": { "properties": { "half": ["lower", "upper"], "lit": false }, "toggles": "lit",
  "other_half": "up", "support": { "down": ["soft", "centre"], "breaks": "next_tick" },
  "when": { "half=upper": { "other_half": "down", "support": null } } },
"log": { "properties": { "axis": ["y", "x", "z"] }, "placement": "axis", "resistance": 2 } } }"#;

/// A texture of our own pack.
macro_rules! texture {
    ($name:literal) => {
        include_bytes!(concat!(
            "../../examples/resource-pack/pack/assets/minecraft/textures/block/",
            $name
        ))
    };
}

/// The files of [`PATHS`].
const RESOURCE_FILES: [&[u8]; PATHS.len()] = [
    br#"{"variants":{"":[{"model":"block/b"},{"model":"block/b","y":90,"weight":3}]}}"#,
    br#"{"variants":{"top=true":{"model":"block/a","x":180,"z":90,"uvlock":true},"top=false":{"model":"block/b"}}}"#,
    br#"{"multipart":[{"apply":[{"model":"block/a"},{"model":"block/b"}]}]}"#,
    br#"{"multipart":[{"when":{"OR":[{"lit":"true|!a"},{"AND":[{"age":1}]}]},"apply":{"model":"block/a"}}]}"#,
    br##"{"parent":"block/b","ambientocclusion":false,"textures":{"t":{"sprite":"cut","force_translucent":true}},
"elements":[{"from":[1,0,8],"to":[15,16,9],"shade":false,"light_emission":3,
"rotation":{"origin":[8,8,8],"axis":"y","angle":22.5,"rescale":true},
"faces":{"up":{"texture":"#u","uv":[0,1,2,3],"rotation":90,"tintindex":0,"cullface":"up"},"north":{"texture":"#t"}}},
{"from":[0,0,0],"to":[16,8,16],"rotation":{"x":10,"z":90},"faces":{"down":{"texture":"t"}}}]}"##,
    br##"{"textures":{"t":"block/water","u":"#t"},"elements":[{"from":[0,0,0],"to":[16,16,16],"faces":{
"down":{"texture":"#t","cullface":"down"},"up":{"texture":"#t","cullface":"up"},
"north":{"texture":"#t","cullface":"north"},"south":{"texture":"#t","cullface":"south"},
"west":{"texture":"#t","cullface":"west"},"east":{"texture":"#t","cullface":"east"}}}]}"##,
    texture!("lava_still.png"),
    br#"{"animation":{"width":8,"height":16,"frametime":3,"interpolate":true,"frames":[1,{"index":0,"time":9}]},
"texture":{"mipmap_strategy":"dark_cutout","alpha_cutoff_bias":0.1}}"#,
    texture!("glass.png"),
    br#"{"sources":[{"type":"directory","source":"block","prefix":"b/"},{"type":"single","resource":"block/glass","sprite":"s"},
{"type":"unstitch","resource":"block/glass","divisor_x":2,"regions":[{"sprite":"cut","x":1,"y":0,"width":1,"height":1}]},
{"type":"paletted_permutations","textures":["block/glass"],"palette_key":"block/glass","permutations":{"a":"block/water"}}]}"#,
    br#"{"filter":{"block":[{"namespace":"mod","path":"b.*(s|t)+"}]},
"overlays":{"entries":[{"directory":"o","formats":[1,99]},{"directory":"p","min_format":[2,0],"max_format":3}]}}"#,
    texture!("poppy.png"),
];

fn zipped_resources() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in PATHS.into_iter().zip(RESOURCE_FILES) {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A job of meshes whose blocks wear those files.
fn job_with_resources() -> Vec<u8> {
    let mut world = scene(builder());
    assert_eq!(world.load_resources([&zipped_resources()]).unwrap().problems, []);
    world.update_light().unwrap();
    world.take_jobs(1).unwrap()[0].to_bytes()
}

pub fn of(target: &str) -> Vec<Vec<u8>> {
    let texts = |texts: &[&str]| texts.iter().map(|text| text.as_bytes().to_vec()).collect();
    let unsealed = |bytes: &[u8]| bytes[..bytes.len() - 4].to_vec();
    let jobs = || [false, true].map(|is_lit| waiting_world(is_lit).1.to_bytes()).into_iter();
    match target {
        "from_guest" => bridge::from_guest(),
        "from_host" => bridge::from_host(),
        "packs" => {
            for pack in [FAMILY, RULES] {
                builder().build().unwrap().load_pack(pack).unwrap();
            }
            texts(&[PACK, FAMILY, RULES])
        }
        "resources" => vec![RESOURCE_FILES.join(CUT), zipped_resources()],
        "block_names" => texts(&[
            "minecraft:oak_stairs[facing=east,half=top]",
            " Slab[top=true] ",
            "mod:ore[a=b]",
            "#ff880080[material=glass]",
            "#ff8800[emission=3]",
        ]),
        "body_bytes" => vec![Body::new([8.5, 4.0, 9.5]).unwrap().to_bytes()],
        "section_bytes" => vec![unsealed(&scene(builder()).section_bytes([0; 3]).unwrap())],
        "records" => {
            let (mut storage, mut server) = (MemoryStorage::new(), server());
            Player::new(&mut server, "Ada").send(&mut server);
            server.tick();
            server.flush().unwrap();
            server.world_mut(voxrt::net::WorldId(1)).unwrap().save(&mut storage).unwrap();
            let records = storage.records("").into_iter();
            let parts = records.flat_map(|record| [record.key.into(), unsealed(&record.value)]);
            vec![parts.collect::<Vec<_>>().join(CUT)]
        }
        "save_file" => vec![vec![], vec![200, 0, 1]],
        "job_bytes" => {
            jobs().chain([job_with_resources()]).map(|job| job[HEADER.len()..].to_vec()).collect()
        }
        "result_bytes" => (jobs().map(|job| JobRunner::new().run_bytes(&job).unwrap()))
            .map(|result| {
                let (kind, rest) = result[HEADER.len()..].split_at(1);
                [kind, &rest[ticket_length(&result)..]].concat()
            })
            .collect(),
        "up_messages" => vec![conversation()[0].join(CUT), on_own_ground()[0].join(CUT)],
        "down_messages" => vec![conversation()[1].join(CUT), on_own_ground()[1].join(CUT)],
        "old_chunks" => java::old_chunks(),
        "patches" => java::patches(),
        "zips" => java::zips(),
        "regions" => {
            let palette = ["minecraft:stone", "slab[top=true]", "mod:ore[a=b]"];
            let lit = with(section(-1, &["lamp"]), "SkyLight", byte_array(&[7; 2048]));
            let data = fastnbt::LongArray::new(vec![6]);
            let lit =
                with(lit, "biomes", fastnbt::nbt!({ "palette": ["swamp", "a:b"], "data": data }));
            let chunks = [chunk([0, 0], vec![section(0, &palette), lit]), solid([0, 0], "a[b=c]")];
            let stored = |nbt: Vec<u8>| (1..=4).map(move |n| [vec![n], compress(n, &nbt)].concat());
            let whole = [vec![0], region_of("stone")].concat();
            chunks.iter().map(encode).flat_map(stored).chain([whole]).collect()
        }
        "schem" => (2..=3)
            .map(|version| {
                schematic(version, [2, 1, 2], &["a[b=c]".into(), "lamp".into()], &[1; 4])
            })
            .flat_map(|packed| {
                let mut plain = Vec::new();
                std::io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut plain).unwrap();
                [packed, plain]
            })
            .chain(models::sponge_files())
            .collect(),
        "litematic" => models::litematics(),
        "structure_nbt" => models::structures(),
        "mcedit" => models::mcedit_files(),
        "clip_bytes" => models::clips(),
        "vox" => {
            let frame = vox_dict(&[("_t", "20 0 -3"), ("_r", "17")]);
            let hidden = vox_dict(&[("_hidden", "0")]);
            let file = vox(&[
                vox_model([2, 3, 4], &[[0, 0, 0, 1], [1, 2, 3, 2]]),
                vox_chunk("nTRN", &[words(&[0, 0, 1, -1, 0, 1]), frame].concat()),
                vox_chunk("nGRP", &words(&[1, 0, 2, 2, 2])),
                vox_chunk("nSHP", &words(&[2, 0, 1, 0, 0])),
                vox_chunk("LAYR", &[words(&[0]), hidden, words(&[-1])].concat()),
                vox_chunk("MATL", &[words(&[1]), vox_dict(&[("_type", "_emit")])].concat()),
                vox_chunk("RGBA", &[200; 1024]),
            ]);
            vec![file[4..].to_vec()]
        }
        "c_calls" | "edits" | "updates" => (0..24)
            .map(fastrand::Rng::with_seed)
            .map(|mut random| (0..random.u8(16..160)).map(|_| random.u8(..)).collect())
            .collect(),
        _ => panic!("{target} has no seeds"),
    }
}

/// What goes up and what comes down while a player builds on its own ground, and is pushed.
fn on_own_ground() -> [Vec<Vec<u8>>; 2] {
    let mut server = server();
    let mut player = Player::new(&mut server, "Ada");
    let [mut up, mut down] = [Vec::new(), Vec::new()];
    for tick in 0..10 {
        let client = &mut player.client;
        match tick {
            1 => client.change_world("level").unwrap(),
            2 => client.set_item(Slot::default(), Item::block("lamp")).unwrap(),
            5 => client.press(Button::Use),
            6 => server.body_mut(player.id).unwrap().add_impulse([0.1; 3]).unwrap(),
            _ => {}
        }
        up.extend(player.send(&mut server).into_iter().chain([vec![]]));
        server.tick();
        down.extend(player.receive(&mut server).into_iter().chain([vec![]]));
    }
    [up, down]
}

/// What goes up and what comes down while a player does one of everything.
fn conversation() -> [Vec<Vec<u8>>; 2] {
    let mut server = server();
    let (mut player, mut other) = (Player::new(&mut server, "Ada"), Player::new(&mut server, "Bo"));
    let [mut up, mut down] = [Vec::new(), Vec::new()];
    other.client.set_skin(Skin::from_pixels(&[128; Skin::BYTES]).unwrap());
    for tick in 0..16 {
        let client = &mut player.client;
        match tick {
            1 => client.set_item(Slot::default(), Item::block("lamp")).unwrap(),
            2 => client.press(Button::Attack),
            3 => client.press(Button::Use),
            4 => server.set_mining(player.id, Mining::Timed { speed: 2.0 }).unwrap(),
            5 => client.chat("hello").and_then(|()| client.send_custom(b"game")).unwrap(),
            6 => client.set_view(View::new(2).vertical(2)).unwrap(),
            7 => client.reset_input().unwrap(),
            8 => client.respawn().unwrap(),
            9 => server.set_item(player.id, Slot::OFF_HAND, Item::sustained(1)).unwrap(),
            10 => client.change_world("second").unwrap(),
            11 => client.set_item(Slot::default(), Item::BUCKET).unwrap(),
            12 => client.move_items(Slot::default(), Slot::OFF_HAND, 1).unwrap(),
            13 => client.drop_items(Slot::OFF_HAND, 1).unwrap(),
            14 => client.set_skin(Skin::from_pixels(&[255; Skin::BYTES]).unwrap()),
            15 => client.rename("Cy").unwrap(),
            _ => {}
        }
        other.send(&mut server);
        up.extend(player.send(&mut server).into_iter().chain([vec![]]));
        server.tick();
        down.extend(player.receive(&mut server).into_iter().chain([vec![]]));
    }
    // It says that the first message about the others was lost.
    up.extend([vec![14, 1], vec![]]);
    [up, down]
}

//! Tries the limits of `docs/limits.md`. Each is refused in words that name it, in little memory.

use voxrt::formats::ImportOptions;
use voxrt::physics::BodySize;
use voxrt::{Blast, CellData};

use crate::build::*;
use crate::*;

/// The call fails with these words, and at no time holds more than this many MiB.
#[track_caller]
fn refused_within<T, E: ToString>(
    mebibytes: u64,
    words: &str,
    call: impl FnOnce() -> Result<T, E>,
) {
    let mut outcome = None;
    let memory = allocation_counter::measure(|| outcome = Some(call())).bytes_max;
    assert_fails(outcome.unwrap(), words);
    assert!(memory <= mebibytes << 20, "`{words}` took {memory} bytes");
}

#[track_caller]
fn refused<T, E: ToString>(words: &str, call: impl FnOnce() -> Result<T, E>) {
    refused_within(1, words, call);
}

/// A world whose table costs nothing to copy.
fn bare() -> World {
    builder().blocks(BlockTable::new()).build().unwrap()
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(",")
}

#[test]
fn worlds() {
    let mut world = builder().build().unwrap();
    world.set_block([COORDINATE_LIMIT - 1, -COORDINATE_LIMIT, 0], "stone").unwrap();
    refused("33554431", || world.set_block([COORDINATE_LIMIT, 0, 0], "stone"));
    refused("limit for one call is 2146689", || world.fill([0; 3], [2064; 3], "stone"));
    refused("limit for one call is 2146689", || world.copy([0; 3], [1 << 24; 3]));
    refused("from 2 to 64 sections", || world.add_viewer([0.0; 3], View::new(65)));
    refused("at most 1024 threads", || builder().threads(1025).build());
    let mut small = builder().memory_limit(1 << 20).build().unwrap();
    refused("memory limit is 1048576", || small.fill([0; 3], [2047; 3], "stone"));
}

#[test]
fn block_updates_and_cell_data() {
    let mut world = builder().build().unwrap();
    refused("16777216", || world.wake([0; 3], [256; 3]));
    refused("128", || world.explode(Blast::new([0.0; 3], 129.0)));
    let data = CellData::new(vec![0; CellData::MAX_BYTES + 1]);
    refused("limit is 2097152", || world.set_data([0; 3], data));
}

#[test]
fn packs_and_names() {
    let block = |body: String| format!(r#"{{ "blocks": {{ "a": {{ {body} }} }} }}"#);
    let flags = |n| format!(r#""properties": {{ {} }}"#, list(n, |i| format!(r#""p{i}": true"#)));
    let boxes = |n| block(format!(r#""shape": [{}]"#, list(n, |_| "[0,0,0,1,1,1]".into())));
    let rules = list(1025, |i| format!(r#""a={},b={}": {{ "emission": 1 }}"#, i % 64, i / 64));
    BlockTable::new().load_pack(&boxes(128)).unwrap();
    for (words, pack) in [
        ("at most 8 MiB", " ".repeat((8 << 20) + 1)),
        ("at most 24 deep", block(format!(r#""shape": {}{}"#, "[".repeat(99), "]".repeat(99)))),
        ("at most 128 boxes", boxes(129)),
        ("from -16 to 32", block(r#""shape": [0, 0, 0, 16, 33, 16]"#.into())),
        ("at most 16 properties", block(flags(17))),
        ("1 to 256 values", block(r#""properties": { "a": "0..256" }"#.into())),
        (
            "65536 states",
            block(r#""properties": { "a": "0..255", "b": "0..255", "c": true }"#.into()),
        ),
        (
            "at most 1024 rules",
            block(format!(
                r#""properties": {{ "a": "0..63", "b": "0..63" }}, "when": {{ {rules} }}"#
            )),
        ),
    ] {
        refused_within(2, words, || BlockTable::new().load_pack(&pack));
    }
    let full = list(16, |i| format!(r#""b{i}": {{ {} }}"#, flags(16)));
    let full = format!(r#"{{ "blocks": {{ {full} }} }}"#);
    refused_within(128, "at most 1048576 states", || BlockTable::new().load_pack(&full));
    refused("longer than 2,048 bytes", || BlockTable::new().resolve_saved(&"a".repeat(2049)));
}

#[test]
fn bodies_and_rays() {
    let (world, mut body) = (bare(), Body::default());
    refused("from -1024 to 1024", || body.set_velocity([1024.1, 0.0, 0.0]));
    refused("to 33554432", || body.set_position([4e7, 0.0, 0.0]));
    refused("to 16", || body.edit(|body| body.size = Some(BodySize::new(16.1, 1.0))));
    refused("to 16384", || world.raycast(&Ray::new([0.0; 3], [1.0; 3], 16385.0)));
    refused("64", || world.scene().overlaps([0.0; 3], [65.0; 3]));
}

#[test]
fn a_file_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut world) = (folder.path().join("large.vox"), bare());
    // It is a hole, and takes no room.
    std::fs::File::create(&path).and_then(|file| file.set_len((1 << 30) + 1)).unwrap();
    let mut options = ImportOptions::default();
    options.java.parallel = false;
    refused("more than 1 GiB", || world.import(&path, &options));
    std::fs::File::options()
        .write(true)
        .open(&path)
        .and_then(|mut file| std::io::Write::write_all(&mut file, b"VOX "))
        .unwrap();
    refused("more than 1 GiB", || world.import(&path, &ImportOptions::at([0; 3])));
}

#[test]
fn regions() {
    let import = |mebibytes, words, method, bytes: Vec<u8>| {
        let (file, mut world) = (raw_region(&[([0, 0], method, bytes)]), bare());
        refused_within(mebibytes, words, || world.import(&file, &ImportOptions::default()));
    };
    let nested = [&[10, 0, 0, 9, 0, 0][..], &[9, 0, 0, 0, 1].repeat(10_000)].concat();
    import(1, "nested more than 512 deep", 3, nested);
    for kind in [7, 11, 12] {
        import(1, "2147483647 items", 3, vec![10, 0, 0, kind, 0, 0, 127, 255, 255, 255]);
    }
    import(1, "corrupt", 4, [b"LZ4Block\x20", &words(&[1, i32::MAX, 0, 0])[..]].concat());
    for method in [1, 2, 4] {
        import(65, "more than 32 MiB", method, compress(method, &vec![0; (32 << 20) + 1]));
    }
    let (file, mut world, mut options) = (region_of("stone"), bare(), ImportOptions::default());
    options.java.memory_limit = 10;
    refused("memory limit of 10 bytes", || world.import(&file, &options));
}

#[test]
fn models() {
    let import = |mebibytes, words, file: Vec<u8>| {
        let mut world = bare();
        refused_within(mebibytes, words, || world.import(&file, &ImportOptions::at([0; 3])));
    };
    import(1, "but has 1 cells", schematic(2, [-1; 3], &["stone".into()], &[0]));
    import(385, "more than 256 MiB", compress(1, &vec![10; (256 << 20) + 1]));

    let (dot, size) = (vox_model([1; 3], &[[0, 0, 0, 1]]), vox_chunk("SIZE", &words(&[1; 3])));
    let group = |id, children: &[i32]| {
        vox_chunk("nGRP", &words(&[&[id, 0, children.len() as i32], children].concat()))
    };
    let shape = |id| vox_chunk("nSHP", &words(&[id, 0, 1, 0, 0]));
    let shift = |id, child, by: &str| {
        let frame = vox_dict(&[("_t", by)]);
        vox_chunk("nTRN", &[words(&[id, 0, child, -1, 0, 1]), frame].concat())
    };
    import(1, "XYZI", vox(&[size, vox_chunk("XYZI", &words(&[i32::MAX]))]));
    for (id, claim) in [("MATL", &[1, -1][..]), ("nGRP", &[0, 0, -1]), ("nSHP", &[0, 0, -1])] {
        import(1, "malformed", vox(&[dot.clone(), vox_chunk(id, &words(claim))]));
    }
    import(1, "over 256 deep", vox(&[dot.clone(), group(0, &[0])]));
    import(1, "over 4194304 voxels out", vox(&[dot.clone(), shift(0, 1, "4194305 0 0"), shape(1)]));
    let doubling = |model: &[u8], times| {
        let groups = (0..times).map(|id| group(id, &[id + 1; 2]));
        vox(&Vec::from_iter([model.to_vec(), shape(times)].into_iter().chain(groups)))
    };
    import(80, "over 1048576 nodes", doubling(&dot, 40));
    import(4, "over 268435456 voxels", doubling(&vox_model([1; 3], &[[0, 0, 0, 1]; 20_000]), 14));
    // Each level holds the next twice, ever farther apart.
    let spreading = (0..18).flat_map(|level| {
        let (id, by) = (level * 2, format!("{} 0 0", 16 << level));
        [group(id, &[id + 1, id + 2]), shift(id + 1, id + 2, &by)]
    });
    let spreading = vox(&Vec::from_iter([dot.clone(), shape(36)].into_iter().chain(spreading)));
    import(256, "over 131072 sections", spreading);
    import(1, "over 16 MiB", vox(&[dot, vox_chunk("MATL", &vec![0; 16 << 20])]));
}

#[test]
fn saved_bytes_and_messages_that_claim_huge_lists() {
    const HUGE: [u8; 5] = [255, 255, 255, 255, 15];
    let mut world = bare();
    for start in [&[1][..], &[1, 1], &[1, 1, 1, b'a']] {
        let mut bytes = [start, &HUGE].concat();
        bytes.extend(twox_hash::XxHash32::oneshot(0, &bytes).to_le_bytes());
        refused_within(2, "damaged", || world.load_section_bytes([0; 3], &bytes));
    }
    for start in [&[0][..], &[2, 1, 1, 0], &[2, 1, 1, 0, 0, 0, 0], &[5], &[9]] {
        let mut client = client("Ada");
        refused_within(2, "malformed", || client.receive(&[start, &HUGE].concat()));
    }
}

#[test]
fn connections() {
    let options = |change: fn(&mut ServerOptions)| {
        let mut options = ServerOptions::default();
        change(&mut options);
        Server::new(options)
    };
    refused("from 0 to 32 blocks", || options(|options| options.reach = 33.0));
    refused("from 2 to 64 sections", || options(|options| options.max_radius = 65));
    refused("1 to 32 characters", || Client::new(ClientOptions::new("a".repeat(33))));

    let mut server = options(|_| {}).unwrap();
    server.add_world("a", bare(), [0.0; 3]).unwrap();
    let hello = |number: u32| client(&format!("player {number}")).take_outgoing().remove(0);
    let ids = Vec::from_iter((0..257).map(|number| {
        let id = server.connect();
        server.receive(id, &hello(number)).map(|()| id).unwrap()
    }));
    assert!(server.tick().iter().any(|event| {
        matches!(event, ServerEvent::Left { client, name: None, reason, .. }
            if *client == ids[256] && reason == "the server is full, with 256 players")
    }));

    let (long, mut client) = (vec![0; (16 << 20) + 1], client("Ada"));
    let custom = [&[13, 128, 128, 2][..], &long[..1 << 15]].concat();
    refused("the limit is 16777216", || client.receive(&long));
    refused("the limit is 65536", || server.receive(ids[0], &long[..65537]));
    refused("61440 bytes", || server.send_custom(None, &long[..61441]));
    refused("1 to 256 characters", || server.say(None, &"a".repeat(257)));
    let mut send = |id, times, bytes: &[u8]| (0..times).try_for_each(|_| server.receive(id, bytes));
    send(ids[1], 2399, &[2, 0]).and(send(ids[2], 31, &custom)).unwrap();
    refused("240 messages a second", || send(ids[1], 2, &[2, 0]));
    refused("320 KiB a second", || send(ids[2], 1, &custom));
}

#[test]
fn players_who_come_build_and_go_leave_nothing_on_the_heap() {
    let folder = tempfile::tempdir().unwrap();
    let file = formats::SaveFile::create(folder.path().join("a")).unwrap();
    let mut server = Server::new(ServerOptions::default()).unwrap();
    let world = builder().height(0..=127).open(file, Base::seed(1)).unwrap();
    let world = server.add_world("a", world, None).unwrap();
    let hello = client("Ada").take_outgoing().remove(0);
    let mut visit = |x: i32| {
        let id = server.connect();
        server.receive(id, &hello).unwrap();
        for tick in 0..6 {
            server.tick();
            match tick {
                0 => server.teleport(id, [f64::from(x * 500), 100.0, 0.0]).unwrap(),
                2 => {
                    _ = server
                        .world_mut(world)
                        .unwrap()
                        .set_block([x * 500, 90, 0], "torch")
                        .unwrap()
                }
                3 => _ = server.disconnect(id, "bye"),
                _ => _ = server.take_outgoing(id),
            }
        }
    };
    (0..20).for_each(&mut visit);
    let growth = allocation_counter::measure(|| (20..520).for_each(visit)).bytes_current;
    // The room that hash tables keep varies by up to 20 KB with their random seeds.
    assert!(growth < 32_000, "{growth} bytes after 500 visits");
}

//! Reads what each release has left in `releases/`.
//!
//! If one of these fails, a change has broken users' data. Only for a version that is not yet
//! released may `cargo xtask freeze` write the files anew.

use std::collections::BTreeMap;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use twox_hash::XxHash32;
use voxrt::formats::SaveFile;

use crate::*;

pub const SPAWN: [f64; 3] = [8.5, 4.0, 4.5];
/// In the saved world, this section is the scene's, and it floats over the terrain of this seed.
pub const SAVED_AT: [i32; 3] = [-1, 15, 2];
pub const SEED: u64 = 7;

/// Blocks of every origin, and from x = 0 to 15 enough of them for indices of 8 bits.
pub fn scene(pack: &str) -> World {
    let mut world = builder().height(0..=255).build().unwrap();
    world.load_pack(pack).unwrap();
    world.fill([-16, 0, -16], [31, 3, 31], "stone").unwrap();
    let modded = world.resolve_block(SavedName("mod:ore[rich=true]")).unwrap();
    world.set_block([0, 5, 15], modded).unwrap();
    for (x, name) in (1..).zip(["oak_stairs[facing=east,half=top]", "red_pole[lit=true]", "water"])
    {
        world.set_block([x, 5, 15], name).unwrap();
    }
    for x in 0..16 {
        world.set_block([x, 7, 15], &*format!("#{:02x}8040", x * 16)).unwrap();
    }
    world.set_block([3, 200, 3], "stone").unwrap();
    world
}

/// A version of the generator and a seed, their spawn, and a hash of the names of their blocks and
/// of their sky heights in columns from the origin to the edge of space.
pub fn terrain_line(version: u32, seed: u64) -> String {
    let terrain = terrain::Terrain::with_version(seed, version, &BLOCKS).unwrap();
    let (mut hashes, mut bytes) = (BTreeMap::new(), Vec::new());
    for at in (0..21).map(|power| (-2_i32).pow(power)) {
        let column = terrain.column(ColumnPos::new(at, at / 3 + 5));
        for id in (-4..20).flat_map(|y| column.section(y).to_ids()) {
            let hash = || XxHash32::oneshot(0, BLOCKS.name(id).as_bytes()).to_le_bytes();
            bytes.extend(*hashes.entry(id).or_insert_with(hash));
        }
        bytes.extend(column.sky_heights().map(i32::to_le_bytes).as_flattened());
    }
    format!("{version} {seed} {:?} {:08x}\n", terrain.spawn(), XxHash32::oneshot(0, &bytes))
}

struct Release(PathBuf);

impl Release {
    fn all() -> Vec<Self> {
        let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../releases"));
        let all = Vec::from_iter(folders.unwrap().map(|folder| Self(folder.unwrap().path())));
        assert!(!all.is_empty());
        all
    }

    fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.join(file)).unwrap()
    }

    fn pack(&self) -> String {
        String::from_utf8(self.bytes("pack.json")).unwrap()
    }

    /// The body of the saved player.
    fn body(&self) -> Body {
        Body::from_bytes(&self.bytes("body.bin")).unwrap()
    }
}

fn names(world: &World, section: impl Into<SectionPos>) -> Vec<String> {
    section.into().blocks().cells().map(|cell| world.blocks().name(world.get_block(cell))).collect()
}

#[test]
fn a_pack_keeps_its_meaning() {
    for release in Release::all() {
        let world = scene(&release.pack());
        let (blocks, id) = (world.blocks(), |name| world.blocks().id(name).unwrap());
        assert_eq!(blocks.name(id("ruby_pole")), "red_pole[height=1,lit=false,on=b]");
        assert_eq!(
            ["blue_pole", "blue_pole[lit=true]"].map(|n| blocks.traits(id(n)).emission),
            [0, 15]
        );
        assert_eq!(blocks.surfaces(id("red_pole"))[0].colour, [0xd0, 0x40, 0x30, 255]);
        let post = blocks.collision(id("red_pole"));
        assert_eq!(
            (post.len(), post[0].min, post[0].max),
            (1, [0.375, 0.0, 0.375], [0.625, 0.75, 0.625])
        );
        assert_eq!(blocks.behaviour(id("red_pole")).friction, 0.9);
        assert!(
            blocks.traits(id("oil")).fluid.is_some() && blocks.hardness(id("oil")).is_infinite()
        );
    }
}

#[test]
fn a_seed_gives_the_same_terrain() {
    for release in Release::all() {
        for line in String::from_utf8(release.bytes("terrain.txt")).unwrap().split_inclusive('\n') {
            let word = |at| line.split(' ').nth(at).unwrap();
            assert_eq!(terrain_line(word(0).parse().unwrap(), word(1).parse().unwrap()), line);
        }
    }
}

#[test]
fn section_bytes_load() {
    for release in Release::all() {
        let mut world = builder().build().unwrap();
        world.load_section_bytes([0; 3], &release.bytes("section.bin")).unwrap();
        assert!(names(&world, [0; 3]) == names(&scene(&release.pack()), [0; 3]));
    }
}

/// A release's save, in whatever state its migration is, has its seed, edits, shade and player.
fn assert_whole(path: &Path, release: &Release) {
    let file = SaveFile::open(path).unwrap();
    let mut world = builder().on_error(|_| {}).open(file, Base::saved()).unwrap();
    let terrain = world.terrain().unwrap();
    assert_eq!((terrain.seed(), terrain.version()), (SEED, 1));
    assert_eq!((world.map().height(), world.dimension().sky), (-64..=319, true));

    let column = SectionPos::from(SAVED_AT).column();
    let at_height = |y| column.section(y).origin().to_array().map(f64::from);
    let viewer = world.add_viewer(at_height(-3), View::new(2).vertical(2)).unwrap();
    world.update().unwrap();
    assert_eq!(world.sky_heights(column)[0], SAVED_AT[1] * 16 + 4);
    assert_eq!(names(&world, column.section(-4))[0], "bedrock");
    world.move_viewer(viewer, at_height(SAVED_AT[1])).unwrap();
    world.update().unwrap();
    assert!(names(&world, SAVED_AT) == names(&scene(&release.pack()), [0; 3]));
    let biomes = world.terrain().unwrap().biomes(column);
    assert!(biomes.is_some() && world.map().biomes(SAVED_AT.into()) == biomes.as_ref());
    world.remove_viewer(viewer).unwrap();

    let mut server = Server::new(ServerOptions::default()).unwrap();
    server.add_world("saved", world, None).unwrap();
    let id = server.connect();
    server.receive(id, &client("Ada").take_outgoing()[0]).unwrap();
    server.tick();
    assert_eq!(server.body(id).unwrap(), &release.body());
}

/// The format in a save's header, which a release checks before it reads anything else.
fn format_of(path: &Path) -> u8 {
    fs::read(path).unwrap()[63]
}

#[test]
fn a_save_opens_with_its_seed_edits_sky_and_player() {
    for release in Release::all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.voxrt");
        fs::write(&path, release.bytes("world.voxrt")).unwrap();
        // Only reading it leaves it to the release that wrote it.
        builder().build().unwrap().load(&mut SaveFile::open(&path).unwrap()).unwrap();
        assert!(fs::read(&path).unwrap() == release.bytes("world.voxrt"));
        assert_whole(&path, &release);
        assert_eq!(format_of(&path), 2);
        assert_whole(&path, &release);
    }
}

#[test]
fn a_read_only_save_opens_and_stays_as_it_is() {
    for release in Release::all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.voxrt");
        fs::write(&path, release.bytes("world.voxrt")).unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_whole(&path, &release);
        assert!(fs::read(&path).unwrap() == release.bytes("world.voxrt"));
    }
}

/// The program that the next test kills: it migrates one save after another.
#[test]
#[ignore = "another test runs it"]
fn migrate_until_killed() {
    let Some(folder) = std::env::var_os("VOXRT_MIGRATE").map(PathBuf::from) else { return };
    for number in 0.. {
        let Ok(file) = SaveFile::open(folder.join(number.to_string())) else { return };
        builder().open(file, Base::saved()).unwrap();
    }
}

#[test]
fn a_kill_during_a_migration_loses_nothing() {
    const SAVES: u32 = 40;
    let release = &Release(Path::new(env!("CARGO_MANIFEST_DIR")).join("../releases/0.1.0"));
    for round in 0..25 {
        let folder = tempfile::tempdir().unwrap();
        let paths = Vec::from_iter((0..SAVES).map(|number| folder.path().join(number.to_string())));
        paths.iter().for_each(|path| fs::write(path, release.bytes("world.voxrt")).unwrap());
        let mut migrator = Command::new(std::env::current_exe().unwrap())
            .args(["--ignored", "migrate_until_killed"])
            .env("VOXRT_MIGRATE", folder.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while format_of(&paths[0]) == 1 && migrator.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_micros(round * 170));
        migrator.kill().unwrap();
        migrator.wait().unwrap();
        let done = paths.iter().take_while(|path| format_of(path) == 2).count();
        paths[done - 1..].iter().take(2).for_each(|path| assert_whole(path, release));
    }
}

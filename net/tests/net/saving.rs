//! What players are shown is on the disk, and what a server does while the disk fails.

use voxrt_runtime::internal::{
    Answer, BuilderExt, ColumnData, OPENING_PREFIXES, Pace, Request, StreamingExt,
};
use voxrt_runtime::storage::*;

use crate::*;

/// The cell in which a player at the spawn, who looks down ahead, puts a block.
pub const AHEAD: [i32; 3] = [0, 4, 2];

/// Ada, who holds gold, and Bo, who watches.
fn builders(mut rig: Rig) -> Rig {
    ["Ada", "Bo"].iter().for_each(|name| _ = rig.join(options(name), 0));
    rig.client().set_item(slot(0), Item::block("gold_block")).unwrap();
    rig.peers[0].input = Input::new().pitch(40.0);
    rig.run(5);
    rig.events.clear();
    rig
}

pub fn click(rig: &mut Rig, button: Button) {
    rig.client().press(button);
    rig.client().release(button);
    rig.run(6);
}

fn seen_ahead(rig: &Rig) -> [String; 2] {
    [0, 1].map(|at| name_at(rig.peers[at].client.world(), AHEAD))
}

fn answers(rig: &Rig) -> usize {
    let is_answer = |event: &&ClientEvent| matches!(event, ClientEvent::EditAnswered { .. });
    rig.peers[0].events.iter().filter(is_answer).count()
}

fn on_disk(records: &MemoryStorage, cell: [i32; 3]) -> String {
    let mut world = builder().build().unwrap();
    world.load(&mut records.clone()).unwrap();
    name_at(&world, cell)
}

/// Runs ticks in which a world's loads are answered, and gives the commits that it asks for.
fn hold_commits(rig: &mut Rig, disk: &Disk, ticks: u64) -> Vec<Request> {
    let mut commits = Vec::new();
    for _ in 0..ticks {
        rig.run(1);
        while let Some(request) = rig.served().take_request() {
            let Request::Load(load) = request else {
                commits.push(request);
                continue;
            };
            let mut records = disk.records.records(&load.prefix());
            records.retain(|record| load.needs(&record.key));
            rig.served()
                .answer(Answer::Loaded(load.column, Ok(ColumnData { records, sections: None })));
        }
        rig.served().stream(Pace::Tick { retries: false });
    }
    commits
}

fn finish_commits(rig: &mut Rig, disk: &mut Disk, commits: Vec<Request>) {
    for request in commits {
        let Request::Commit(commit) = request else { unreachable!() };
        rig.served().answer(Answer::Committed(disk.commit(&commit.puts, &commit.deletes)));
    }
}

#[test]
fn no_one_sees_an_edit_or_hears_of_it_before_its_commit() {
    let mut disk = saved_plain();
    let opening = OPENING_PREFIXES.iter().flat_map(|prefix| disk.records.records(prefix));
    let world = builder().on_error(|_| {}).begin_opening(opening.collect(), &Base::saved());
    let mut rig = Rig::of(Server::new(ServerOptions::default()).unwrap());
    rig.server.add_world("slow", world.unwrap(), None).unwrap();
    rig.add(options("Ada"), 0);
    rig.add(options("Bo"), 0);
    let mut commits = hold_commits(&mut rig, &disk, 10);
    rig.client().set_item(slot(0), Item::block("gold_block")).unwrap();
    rig.peers[0].input = Input::new().pitch(40.0);
    rig.run(3);
    click(&mut rig, Button::Use);
    assert_eq!(name_at(rig.served(), AHEAD), "gold_block");

    // Nor does one who joins meanwhile, or who is sent the section anew.
    rig.add(options("Cy"), 0);
    rig.reconnect(1);
    commits.extend(hold_commits(&mut rig, &disk, 20));
    while on_disk(&disk.records, AHEAD) == "air" {
        assert!(rig.peers.iter().all(|peer| name_at(peer.client.world(), AHEAD) == "air"));
        assert_eq!(name_at(rig.peers[2].client.world(), [0, 3, 2]), "stone");
        assert_eq!(answers(&rig), 0);
        finish_commits(&mut rig, &mut disk, commits);
        commits = hold_commits(&mut rig, &disk, 2);
    }
    assert!(rig.peers.iter().all(|peer| name_at(peer.client.world(), AHEAD) == "gold_block"));
    assert_eq!(answers(&rig), 1);

    // A storage that never answers counts as one that fails.
    click(&mut rig, Button::Attack);
    hold_commits(&mut rig, &disk, 210);
    assert!(rig.peers[1].notices()[0].contains("edits are refused"));
}

#[test]
fn ticks_go_on_while_a_commit_on_the_worlds_thread_is_stuck() {
    let disk = saved_plain();
    let mut world = builder().threads(2).open(disk.clone(), Base::saved()).unwrap();
    // With all loaded beforehand, no tick depends on how fast the thread is.
    world.add_viewer([0.0; 3], voxrt_runtime::View::new(6)).unwrap();
    world.update().unwrap();
    let mut rig = Rig::of(Server::new(ServerOptions::default()).unwrap());
    rig.server.add_world("stuck", world, None).unwrap();
    let mut rig = builders(rig);
    rig.server.flush().unwrap();

    // The disk's calls wait for its switches.
    let switches = disk.switches();
    click(&mut rig, Button::Use);
    assert_eq!((seen_ahead(&rig), answers(&rig)), (["air"; 2].map(String::from), 0));
    drop(switches);
    rig.server.flush().unwrap();
    rig.run(3);
    assert_eq!((seen_ahead(&rig), answers(&rig)), (["gold_block"; 2].map(String::from), 1));
}

#[test]
fn while_saves_fail_edits_are_undone_then_refused_and_the_players_are_told() {
    let disk = saved_plain();
    let mut rig = builders(serve(&disk, Base::saved(), ServerOptions::default()));
    disk.switches().is_full = true;
    click(&mut rig, Button::Use);
    assert!(
        matches!(
            rig.events[..],
            [
                ServerEvent::Did { deed: Deed::Place { .. }, .. },
                ServerEvent::Failed { .. },
                ServerEvent::Undone { deed: Deed::Place { .. }, .. },
                ServerEvent::Paused { .. },
                ..
            ]
        ),
        "{:?}",
        rig.events
    );
    rig.events.clear();
    click(&mut rig, Button::Use);
    click(&mut rig, Button::Attack);
    assert!(
        !rig.deeds().iter().any(|deed| matches!(deed, Deed::Place { .. } | Deed::Break { .. }))
    );
    assert_eq!((seen_ahead(&rig), answers(&rig)), (["air", "air"].map(String::from), 3));
    rig.assert_agreed();

    // The game's own edits wait.
    rig.served().set_block([5, 5, 5], "sand").unwrap();
    rig.run(45);
    assert_eq!(name_at(rig.client().world(), [5, 5, 5]), "air");
    disk.switches().is_full = false;
    rig.run(45);
    click(&mut rig, Button::Use);
    assert_eq!(seen_ahead(&rig), ["gold_block"; 2]);
    assert_eq!([AHEAD, [5; 3]].map(|cell| on_disk(&disk.records, cell)), ["gold_block", "sand"]);
    assert_eq!(
        rig.peers[1].notices(),
        [
            "The world cannot be saved, so edits are refused until it can.",
            "The world can be saved again, and edits are allowed."
        ]
    );
    rig.assert_agreed();
}

#[test]
fn whatever_fails_and_whenever_a_client_has_only_what_the_disk_has() {
    let (disk, mut random) = (saved_plain(), fastrand::Rng::with_seed(13));
    let mut rig = builders(serve(&disk, Base::saved(), ServerOptions::default()));
    let mut undone = 0;
    for _ in 0..600 {
        match random.u8(..40) {
            0 => disk.switches().is_full = true,
            1..4 => disk.switches().is_full = false,
            4 => rig.reconnect(1),
            5..9 => _ = rig.served().set_block([random.i32(-9..9), 9, 0], "glass").unwrap(),
            _ => {
                rig.peers[0].input = Input::new().pitch(40.0).yaw(random.f32() * 360.0);
                let button = [Button::Attack, Button::Use, Button::Use][random.usize(..3)];
                rig.client().press(button);
                rig.client().release(button);
            }
        }
        rig.run(1);
        let mut saved = builder().light(false).build().unwrap();
        saved.load(&mut disk.records.clone()).unwrap();
        for pos in saved.sections() {
            let seen = rig.peers[1].client.world().section(pos);
            assert!(seen.is_none() || seen == saved.section(pos), "{pos}");
        }
        undone += rig.events.drain(..).filter(|e| matches!(e, ServerEvent::Undone { .. })).count();
    }
    assert!(undone > 2, "{undone}");
    disk.switches().is_full = false;
}

#[test]
fn a_restarted_server_has_the_edits_and_the_players() {
    let disk = Disk::default();
    let mut rig = serve(&disk, Base::seed(3), ServerOptions::default());
    rig.add(options("Ada"), 0);
    rig.peers[0].input = walk().jump(true);
    rig.run(60);
    rig.settle();
    let body = rig.client().body();
    let mark = BlockPos::containing(body.position).offset([0, 30, 0]).to_array();
    rig.served().set_block(mark, "#123456").unwrap();
    let mut backup = Disk::default();
    rig.served().save(&mut backup).unwrap();
    let below = BlockPos::from(mark).section().column().section(0);
    let ground = rig.served().section(below);
    drop(rig);

    for disk in [disk, backup] {
        let mut rig = serve(&disk, Base::saved(), ServerOptions::default());
        rig.add(options("ADA"), 0);
        rig.run(20);
        assert_eq!(rig.client().body().position, body.position);
        assert_eq!(name_at(rig.client().world(), mark), "#123456");
        assert!(rig.served().section(below) == ground);
    }
}

#[test]
fn a_world_that_was_built_before_it_was_served_is_saved_whole() {
    let disk = Disk::default();
    let mut opened = builder().height(0..=63).open(disk.clone(), Base::saved()).unwrap();
    opened.fill([-16, 0, -16], [15, 15, 15], "stone").unwrap();
    opened.fill([-16, 4, -16], [15, 15, 15], "air").unwrap();
    for (world, mut saved, saves_itself) in
        [(opened, disk, true), (plain(), Disk::default(), false)]
    {
        let mut rig = Rig::of(Server::new(ServerOptions::default()).unwrap());
        rig.server.add_world("built", world, [0.5, 4.0, 0.5]).unwrap();
        let mut rig = builders(rig);
        click(&mut rig, Button::Use);
        if !saves_itself {
            rig.served().save(&mut saved).unwrap();
        }
        drop(rig);
        let mut rig = serve(&saved, Base::saved(), ServerOptions::default());
        rig.join(options("Cy"), 0);
        let seen = [AHEAD, [-9, 3, -9]].map(|cell| name_at(rig.client().world(), cell));
        assert_eq!(seen, ["gold_block", "stone"]);
    }
}

#[test]
fn a_world_that_is_refused_is_handed_back() {
    let mut rig = Rig::new(Wire::Direct);
    for (name, spawn) in [("PLAIN", [0.0; 3]), ("", [0.0; 3]), ("other", [f64::NAN; 3])] {
        let refusal = rig.server.add_world(name, plain(), spawn).unwrap_err();
        assert_eq!(name_at(&refusal.world, [0, 0, 0]), "stone");
    }
    assert_eq!(rig.server.worlds().count(), 1);
}

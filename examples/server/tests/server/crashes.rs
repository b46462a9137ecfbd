//! What is left of a world when the server stops, in good order or not.

use crate::*;

/// Kills a server at random moments while a player builds, and checks each time that all edits
/// older than 2 seconds are there.
fn kill_while_building(times: u32) {
    let (data, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    // What one cell has held, and from when. It may be left with any but those that are outdated.
    let mut history: Vec<(Instant, String)> = Vec::new();
    let wools: Vec<_> = BLOCKS.block_names().filter(|name| name.ends_with("_wool")).collect();
    let (mut cell, mut states) = (None, wools.into_iter().cycle());
    for _ in 0..=times {
        let server = Process::start(data.path(), &[]);
        let mut ada = server.join("Ada", None);
        if let Some(cell) = cell {
            let found = ada.name_at(cell);
            assert!(
                history.iter().any(|(_, name)| *name == found),
                "{found} is not in {history:?}"
            );
            history = vec![(Instant::now(), found)];
        }
        ada.input = Input::new().pitch(40.0);
        let end = Instant::now() + Duration::from_millis(random.u64(200..4000));
        while Instant::now() < end {
            let block = match cell.is_some_and(|cell| ada.name_at(cell).ends_with("_wool")) {
                true => (ada.click(Button::Attack), "air").1,
                false => states.next().inspect(|block| cell = Some(ada.place(block))).unwrap(),
            };
            history.push((Instant::now(), block.into()));
            (0..random.u32(..40))
                .for_each(|_| (ada.pump(), std::thread::sleep(Duration::from_millis(5))).0);
        }
        drop(server);
        match history.iter().rposition(|(when, _)| when.elapsed() > Duration::from_secs(2)) {
            Some(newest_of_the_old) => _ = history.drain(..newest_of_the_old),
            // The very first edit may be lost, and then it is not known what the cell held.
            None if history.first().is_some_and(|(_, name)| name == "white_wool") => cell = None,
            None => {}
        }
    }
}

#[test]
fn a_killed_server_loses_at_most_two_seconds() {
    kill_while_building(4);
}

#[test]
#[ignore = "it takes five minutes"]
fn a_server_killed_a_hundred_times_loses_at_most_two_seconds() {
    kill_while_building(100);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_last_edit_and_tells_the_players() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start(data.path(), &[]);
    let mut ada = server.join("Ada", None);
    let cell = ada.place("gold_block");
    server.press_ctrl_c();
    let is_farewell = |event: &_| matches!(event, ClientEvent::Left { reason, .. } if reason == "the server is shutting down");
    ada.until(|ada| ada.events.iter().any(is_farewell));
    assert!(server.child.wait().unwrap().success());

    let save = format!("again={}", data.path().join("world.voxrt").display());
    let server = Process::start(data.path(), &["--world", &save]);
    assert_eq!(server.join("Ada", None).name_at(cell), "gold_block");
}

#[test]
fn a_full_disk_is_reported_and_edits_stay_in_memory() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--max-save", "1"]);
    let mut ada = server.join("Ada", None);
    let cell = ada.place("gold_block");
    // Each new player is one more record, and soon the last page is full.
    for number in 0.. {
        server.join(&format!("guest{number}"), None);
        ada.pump();
        if server.get("/health").0 == 503 {
            break;
        }
    }
    assert!(std::fs::read_to_string(data.path().join("log")).unwrap().contains("the disk is full"));
    assert_eq!([ada.click(Button::Attack), ada.place("iron_block")], [cell; 2]);
    ada.link.client.change_world("spleef").unwrap();
    ada.until(|ada| ada.has_read("The round starts in 2."));
    let bo = server.join("Bo", None);
    assert_eq!(bo.name_at(cell), "iron_block");
}

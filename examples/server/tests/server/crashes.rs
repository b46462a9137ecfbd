//! What is left of a world when the server stops, in good order or not.

use crate::*;

/// Kills a server at random moments while a player builds and digs in one cell, and checks each
/// time that the save has what the player was last shown, or the edit that was on its way.
fn kill_while_building(times: u32) {
    let (data, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let wools: Vec<_> = BLOCKS.block_names().filter(|name| name.ends_with("_wool")).collect();
    let mut wools = wools.into_iter().cycle();
    let mut server = Process::start(data.path(), &[]);
    let mut ada = server.join("Ada", None);
    let cell = ada.place("white_wool");
    for _ in 0..times {
        ada.input = Input::new().pitch(40.0);
        let (end, mut on_its_way) = (Instant::now() + Duration::from_millis(random.u64(..900)), "");
        while Instant::now() < end {
            let shown = ada.name_at(cell);
            if on_its_way.is_empty() || shown == on_its_way {
                on_its_way = if shown == "air" { wools.next().unwrap() } else { "air" };
                let button = if shown == "air" { Button::Use } else { Button::Attack };
                let client = &mut ada.link.client;
                client.set_item(Slot::default(), Item::block(on_its_way)).unwrap();
                client.press(button);
                client.release(button);
            }
            ada.pump();
            std::thread::sleep(Duration::from_millis(1));
        }
        drop(server);
        // What was sent before the kill has been shown too.
        while ada.link.exchange().is_ok() {}
        let shown = ada.name_at(cell);

        server = Process::start(data.path(), &[]);
        ada = server.join("Ada", None);
        let found = ada.name_at(cell);
        assert!(found == shown || found == on_its_way, "{found}, though {shown} was shown");
    }
}

#[test]
fn a_killed_server_loses_no_edit_that_it_has_shown() {
    kill_while_building(8);
}

#[test]
#[ignore = "it takes a minute or more"]
fn nor_does_one_that_is_killed_a_hundred_times() {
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

/// Fills a save with players until the server says that it cannot write it.
fn fill_the_save(server: &Process, ada: &mut Player) {
    for number in 0.. {
        server.join(&format!("guest{number}"), None);
        ada.pump();
        if server.get("/health").0 == 503 {
            break;
        }
    }
    ada.until(|ada| ada.has_read("The world cannot be saved, so edits are refused until it can."));
}

#[test]
fn on_a_full_disk_edits_are_refused_and_the_game_goes_on() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--max-save", "1"]);
    let mut ada = server.join("Ada", None);
    let cell = ada.place("gold_block");
    fill_the_save(&server, &mut ada);
    assert!(log(data.path()).contains("the disk is full"));
    assert_eq!((ada.click(Button::Attack), &*ada.name_at(cell)), (cell, "gold_block"));
    ada.link.client.change_world("spleef").unwrap();
    ada.until(|ada| ada.has_read("The round starts in 2."));
    drop(server);
    assert_eq!(Process::start(data.path(), &[]).join("Bo", None).name_at(cell), "gold_block");
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_is_an_error_in_the_log() {
    let data = tempfile::tempdir().unwrap();
    let (mut shell, plain) = (Command::new("sh"), command(data.path(), &[]));
    // The limit is in blocks of 512 bytes.
    shell.args(["-c", r#"ulimit -f 48 && exec "$0" "$@""#]);
    shell.arg(plain.get_program()).args(plain.get_args());
    let server = Process::spawn(data.path(), shell);
    fill_the_save(&server, &mut server.join("Ada", None));
    assert!(log(data.path()).contains("it has reached the limit on a file's size"));
}

//! Who the server has room for, and what `/health` says of that.

use std::io::Read;
use std::net::TcpStream;

use crate::*;

/// A server that may have few files open, so that a test can fill its lobby.
fn start_with_files(data: &Path, files: u32) -> Process {
    let server = command(data, &[]);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -n {files} && exec \"$0\" \"$@\"")]);
    shell.arg(server.get_program()).args(server.get_args());
    Process::spawn(data, shell)
}

fn gauge(server: &Process, name: &str) -> usize {
    let text = String::from_utf8(server.get("/metrics").1).unwrap();
    text.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().parse().unwrap()
}

#[test]
fn sockets_that_never_join_keep_no_player_out_even_if_they_keep_reconnecting() {
    let data = tempfile::tempdir().unwrap();
    let server = start_with_files(data.path(), 512);
    assert!(log(data.path()).contains("enough for 336 players and not for 1024"));
    let mut ada = server.join("Ada", None);
    // Half of them never even send a request.
    let idle = |number: usize| -> Option<Box<dyn Send>> {
        Some(match number % 2 {
            0 => Box::new(tungstenite::connect(server.url()).ok()?),
            _ => Box::new(TcpStream::connect(&server.address).ok()?),
        })
    };
    let mut oldest = TcpStream::connect(&server.address).unwrap();
    let mut sockets: Vec<_> = (0..518).map(idle).collect();
    assert_eq!(oldest.read(&mut [0]).unwrap(), 0);
    assert!(gauge(&server, "voxrt_lobby_connections") <= 56);

    let mut numbers = (0..518).cycle();
    let mut reconnect = |count| numbers.by_ref().take(count).for_each(|at| sockets[at] = idle(at));
    let mut bo = server.connect("Bo", None, "secret");
    reconnect(20);
    bo.pump();
    // More than the lobby holds come before the next tick can answer Bo.
    reconnect(200);
    bo.until(|bo| (reconnect(10), bo.link.client.prediction() == Prediction::Predicted).1);
    assert_eq!(server.get("/health").0, 200);
    ada.until(|ada| ada.has_read("Bo entered world."));
    assert!(log(data.path()).lines().count() < 20);
}

#[test]
fn health_says_when_the_server_is_full() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--max-players", "2"]);
    let mut ada = server.join("Ada", None);
    assert_eq!(server.get("/health").0, 200);
    let bo = server.join("Bo", None);
    assert_eq!(server.get("/health"), (503, b"the server is full\n".into()));
    drop(bo);
    ada.until(|ada| ada.has_read("Bo left."));
    assert_eq!(server.get("/health").0, 200);
}

#[test]
fn blind_bots_play_beside_builders() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let output = Command::new(env!("CARGO_BIN_EXE_voxrt-bot"))
        .args([&server.url(), "--bots=12", "--builders=1", "--radius=2", "--seconds=2"])
        .arg("--token-file")
        .arg(data.path().join("token"))
        .output();
    let figures: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert!(figures["bots"] == 12 && figures["bytes_per_bot"].as_u64() > Some(0), "{figures}");
}

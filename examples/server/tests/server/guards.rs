//! Those whom the server turns away.

use std::io::{Read, Write};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message};

use crate::*;

#[test]
fn a_page_of_another_origin_is_forbidden() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--origin", "https://Game.example:443/play/"]);
    let status = |origin: &str, host: &str| {
        let mut request = server.url().into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        request.headers_mut().insert("host", host.parse().unwrap());
        match tungstenite::connect(request) {
            Ok((_, response)) => response.status().as_u16(),
            Err(Error::Http(response)) => response.status().as_u16(),
            Err(error) => panic!("{error}"),
        }
    };
    let own = &*server.address;
    assert_eq!(status(&format!("http://{own}"), own), 101);
    assert_eq!(status("https://game.example", "game.example"), 101);
    for origin in ["https://other.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(origin, own), 403);
    }
    assert_eq!(status("http://other.example", "other.example"), 403);
}

#[test]
fn a_bad_client_is_told_why_and_others_play_on() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let mut ada = server.join("Ada", None);
    let hello = |name| {
        let mut options = ClientOptions::new(name);
        options.view = View::new(2);
        let mut client = Client::new(options).unwrap();
        client.connect();
        Message::binary(client.take_outgoing().remove(0))
    };
    let reason = |name, messages: Vec<Message>| {
        let (mut socket, _) = tungstenite::connect(server.url()).unwrap();
        socket.send(hello(name)).unwrap();
        socket.read().unwrap();
        messages.into_iter().for_each(|message| _ = socket.send(message));
        let messages = std::iter::from_fn(|| socket.read().ok().filter(Message::is_binary));
        String::from_utf8_lossy(&messages.last().unwrap().into_data()[2..]).into_owned()
    };
    assert_eq!(reason("a", vec![Message::binary(vec![99])]), "a message is malformed");
    assert_eq!(reason("b", vec![Message::text("hi")]), "messages must be binary frames");
    assert!(reason("c", vec![Message::binary(vec![0; 70_000])]).ends_with("the limit is 65536"));
    let flood = vec![Message::binary(vec![2, 0]); 6000];
    assert_eq!(reason("d", flood), "the client sends more than 240 messages a second");
    ada.until(|ada| ada.has_read("d left."));
    let cell = ada.place("glass");
    assert_eq!(ada.name_at(cell), "glass");
}

#[test]
fn pings_are_answered_and_either_side_closes_by_the_handshake() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let connect = || tungstenite::connect(server.url()).unwrap().0;
    let mut leaving = connect();
    leaving.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(leaving.read().unwrap(), Message::Pong("there?".into()));
    leaving.close(None).unwrap();
    assert_eq!(leaving.read().unwrap(), Message::Close(None));

    let mut refused = connect();
    refused.send(Message::binary(vec![99])).unwrap();
    assert!(refused.read().unwrap().is_binary());
    let Message::Close(Some(frame)) = refused.read().unwrap() else { panic!("it has no code") };
    assert_eq!(u16::from(frame.code), 1000);
}

#[test]
fn a_second_server_on_one_save_and_a_bad_world_are_refused() {
    let data = tempfile::tempdir().unwrap();
    let _first = Process::start(data.path(), &[]);
    let refusal = |arguments| {
        let output = command(data.path(), arguments).output().unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(&[]).contains("another program has it open"));
    assert!(refusal(&["--world", "../x=seed:1"]).contains("only letters"));
    assert!(refusal(&["--world", "x=seed:one"]).contains("a whole number of 64 bits, not `one`"));
}

#[test]
fn a_request_that_is_never_finished_is_hung_up_on() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &[]);
    let mut socket = std::net::TcpStream::connect(&server.address).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
    socket.write_all(b"GET /health HTTP/1.1\r\n").unwrap();
    socket.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(server.get("/health").0, 200);
}

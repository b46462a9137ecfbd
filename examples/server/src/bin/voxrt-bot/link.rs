//! A client on a WebSocket that never blocks.

use std::io::ErrorKind::WouldBlock;
use std::net::TcpStream;

use anyhow::{Context, Result};
use tungstenite::client::connect_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};
use voxrt::net::{Client, ClientOptions};

/// Each read first clears this much room, which by default is 128 KiB.
const READ_BYTES: usize = 8 << 10;
const MOST_REDIRECTS: u8 = 3;

pub struct Link {
    pub client: Client,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
}

impl Link {
    pub fn connect(url: &str, options: ClientOptions) -> Result<Self> {
        let mut client = Client::new(options)?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
        let (socket, _) = connect_with_config(url, Some(config), MOST_REDIRECTS)
            .with_context(|| format!("cannot connect to {url}"))?;
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_nodelay(true)?;
            stream.set_nonblocking(true)?;
        }
        client.connect();
        Ok(Self { client, socket })
    }

    /// Takes in what has arrived, and sends what the client has to say.
    pub fn exchange(&mut self) -> Result<()> {
        while let Some(message) = unless_blocked(self.socket.read())? {
            if let Message::Binary(bytes) = message {
                self.client.receive(&bytes)?;
            }
        }
        for message in self.client.take_outgoing() {
            unless_blocked(self.socket.write(Message::Binary(message.into())))?;
        }
        unless_blocked(self.socket.flush()).map(drop)
    }
}

fn unless_blocked<T>(outcome: Result<T, Error>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == WouldBlock => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

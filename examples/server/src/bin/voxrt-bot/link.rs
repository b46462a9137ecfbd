//! A client on a WebSocket that never blocks.

use std::io::ErrorKind::WouldBlock;
use std::net::TcpStream;

use anyhow::{Context, Result};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};
use voxrt::net::{Client, ClientOptions};

pub struct Link {
    pub client: Client,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
}

impl Link {
    pub fn connect(url: &str, options: ClientOptions) -> Result<Self> {
        let mut client = Client::new(options)?;
        let (socket, _) =
            tungstenite::connect(url).with_context(|| format!("cannot connect to {url}"))?;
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

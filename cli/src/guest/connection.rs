//! A WebSocket to a server, which never waits and connects again by itself.

use std::io::ErrorKind::WouldBlock;
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket, client_tls_with_config};
use voxrt::bridge::{Connection, ConnectionEvent};
use voxrt::net::limits::MAX_SERVER_MESSAGE;

use super::address::Address;

/// A server that is silent for so long counts as lost.
const PATIENCE: Duration = Duration::from_secs(5);
/// The wait before the next try doubles from the first to the second of these.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(16);
/// Each read first clears this much room, which by default is 128 KiB.
const READ_BYTES: usize = 8 << 10;
const MOST_UNSENT_BYTES: usize = 8 << 20;

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

pub struct WebSocketConnection {
    address: Address,
    state: State,
    wait: Duration,
}

enum State {
    Waiting { until: Instant },
    Connecting(JoinHandle<Result<Socket>>),
    Open { socket: Box<Socket>, opened: Instant, heard: Instant },
    Failed(anyhow::Error),
}

impl WebSocketConnection {
    pub fn to(address: Address) -> Self {
        Self { address, state: State::Waiting { until: Instant::now() }, wait: SHORTEST_WAIT }
    }

    fn advance(&mut self) -> Result<Option<ConnectionEvent>> {
        let now = Instant::now();
        match &mut self.state {
            State::Waiting { until } if now >= *until => {
                let address = self.address.clone();
                self.state = State::Connecting(thread::spawn(move || connect(&address)));
                Ok(None)
            }
            State::Waiting { .. } => Ok(None),
            State::Connecting(thread) if !thread.is_finished() => Ok(None),
            State::Open { socket, opened, heard } => {
                unless_blocked(socket.flush())?;
                match unless_blocked(socket.read())? {
                    Some(Message::Binary(bytes)) => {
                        *heard = now;
                        if now - *opened > LONGEST_WAIT {
                            self.wait = SHORTEST_WAIT;
                        }
                        Ok(Some(ConnectionEvent::Message(bytes.into())))
                    }
                    _ if now - *heard > PATIENCE => bail!("the server is silent"),
                    _ => Ok(None),
                }
            }
            _ => match std::mem::replace(&mut self.state, State::Waiting { until: now }) {
                State::Connecting(thread) => {
                    let socket = thread.join().map_err(|_| anyhow!("connecting has failed"))??;
                    self.state = State::Open { socket: socket.into(), opened: now, heard: now };
                    Ok(Some(ConnectionEvent::Opened))
                }
                State::Failed(error) => Err(error),
                _ => Ok(None),
            },
        }
    }
}

impl Connection for WebSocketConnection {
    fn poll(&mut self) -> Option<ConnectionEvent> {
        self.advance().unwrap_or_else(|error| {
            self.close();
            Some(ConnectionEvent::Closed(format!("{}: {error}", self.address.authority())))
        })
    }

    fn send(&mut self, message: Vec<u8>) {
        if let State::Open { socket, .. } = &mut self.state
            && let Err(error) = unless_blocked(socket.send(Message::Binary(message.into())))
        {
            self.state = State::Failed(error);
        }
    }

    fn close(&mut self) {
        if !matches!(self.state, State::Waiting { until } if until > Instant::now()) {
            self.state = State::Waiting { until: Instant::now() + self.wait };
            self.wait = (2 * self.wait).min(LONGEST_WAIT);
        }
    }
}

/// It follows no redirect, since the token is for this server alone.
fn connect(address: &Address) -> Result<Socket> {
    let stream = TcpStream::connect(address.authority())?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BYTES)
        .max_write_buffer_size(MOST_UNSENT_BYTES)
        .max_message_size(Some(MAX_SERVER_MESSAGE));
    let (socket, _) = client_tls_with_config(address.socket_url(), stream, Some(config), None)
        .map_err(|error| anyhow!("{error}"))?;
    let stream = match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => Some(stream),
        MaybeTlsStream::Rustls(stream) => Some(stream.get_ref()),
        _ => None,
    };
    stream.context("the stream is of an unknown kind")?.set_nonblocking(true)?;
    Ok(socket)
}

fn unless_blocked<T>(outcome: Result<T, Error>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == WouldBlock => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

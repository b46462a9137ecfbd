//! `/ws`: one protocol message in each binary frame.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc as queue;
use tokio::time::{sleep, timeout};
use voxrt::net::limits::MAX_CLIENT_MESSAGE;

use crate::game::{CLOSED, Command, Courier, Parcel, Pipe};
use crate::lobby::Ticket;
use crate::routes::Shared;

/// A socket that takes nothing for this long is given up.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long each step of closing may take.
const LAST_WORDS: Duration = Duration::from_secs(1);
const PING_PAUSE: Duration = Duration::from_millis(10);

pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(ticket): Extension<Arc<Ticket>>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if let Err(refusal) = shared.origins.check(&headers) {
        return refusal.into_response();
    }
    // The room above the limit lets the game refuse a long message in its own words.
    let request =
        request.max_message_size(2 * MAX_CLIENT_MESSAGE).max_frame_size(2 * MAX_CLIENT_MESSAGE);
    request.read_buffer_size(4096).on_upgrade(move |socket| async move {
        let _open = shared.open_sockets.subscribe();
        ticket.run(carry(socket, &shared, &ticket)).await;
    })
}

/// Starts the task that hands a tick's messages to their sockets. Waking each socket from the game's
/// thread would cost the tick a system call for each player.
pub fn start_courier() -> Courier {
    let (courier, mut ticks) = queue::unbounded_channel::<Vec<Parcel>>();
    tokio::spawn(async move {
        while let Some(parcels) = ticks.recv().await {
            for Parcel { room, messages } in parcels {
                room.send(messages);
            }
        }
    });
    courier
}

async fn carry(socket: WebSocket, shared: &Shared, ticket: &Arc<Ticket>) {
    let (to_game, incoming) = queue::channel(256);
    let (outgoing, mut from_game) = queue::channel(32);
    if shared
        .game
        .send(Command::Connect(Pipe { incoming, outgoing, ticket: ticket.clone(), seat: None }))
        .is_err()
    {
        return;
    }
    let (mut writer, mut reader) = socket.split();
    let read = async {
        let mut has_spoken = false;
        let reason = loop {
            match reader.next().await {
                Some(Ok(Message::Binary(bytes))) => {
                    if !std::mem::replace(&mut has_spoken, true) {
                        ticket.note_spoken();
                    }
                    _ = to_game.send(Ok(bytes.into())).await;
                }
                // The game never sees these, so they are paced here.
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => sleep(PING_PAUSE).await,
                Some(Ok(Message::Text(_))) => break "messages must be binary frames".into(),
                Some(Ok(Message::Close(_))) | None => {
                    // It is the next read that sends the close frame in answer.
                    _ = timeout(LAST_WORDS, reader.next()).await;
                    break CLOSED.into();
                }
                // A socket that has never spoken has nothing to be told or logged.
                Some(Err(_)) if !has_spoken => break CLOSED.into(),
                Some(Err(error)) => break error.to_string(),
            }
        };
        _ = to_game.send(Err(reason)).await;
    };
    let write = async {
        while let Some(messages) = from_game.recv().await {
            let mut frames =
                futures_util::stream::iter(messages).map(|bytes| Ok(Message::Binary(bytes.into())));
            if !matches!(timeout(PATIENCE, writer.send_all(&mut frames)).await, Ok(Ok(()))) {
                _ = to_game.try_send(Err("the connection was lost".into()));
                return;
            }
        }
        let frame = CloseFrame { code: close_code::NORMAL, reason: "".into() };
        _ = timeout(LAST_WORDS, writer.send(Message::Close(Some(frame)))).await;
    };
    // Closing a socket with unread bytes resets it, and the reason would be lost: so reading goes
    // on for a moment after the last word.
    let mut read = std::pin::pin!(read);
    let mut write = std::pin::pin!(write);
    tokio::select! {
        () = &mut read => write.await,
        () = &mut write => timeout(LAST_WORDS, read).await.unwrap_or_default(),
    }
}

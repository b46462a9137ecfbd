//! Accepts connections. `axum::serve` would wait for ever for a request that never comes.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::lobby::Lobby;

/// How long a connection may take to send the head of its next request.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn serve(mut listener: TcpListener, lobby: Arc<Lobby>, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        let (socket, peer) = Listener::accept(&mut listener).await;
        _ = socket.set_nodelay(true);
        let ticket = lobby.enter(peer.ip());
        let routes = TowerToHyperService::new(router.clone());
        // A WebSocket outlives its HTTP connection, and takes the ticket with it.
        let ticket_for_requests = ticket.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ticket_for_requests.clone());
            routes.call(request)
        });
        let connection = http.serve_connection(TokioIo::new(socket), service).with_upgrades();
        tokio::spawn(async move { ticket.run(connection).await });
        // If that has turned another away, it gives its file back before the next is taken.
        tokio::task::yield_now().await;
    }
}

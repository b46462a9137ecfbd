//! What the server answers over HTTP.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;
use tokio::sync::watch;
use tower_http::services::ServeFile;
use voxrt::BlockTable;

use crate::catalog::{self, Selection};
use crate::game::Command;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::origins::Origins;
use crate::packages::Packages;
use crate::site::Site;
use crate::socket;

/// A game that has finished no tick for this long is not healthy.
const LONGEST_STALL: Duration = Duration::from_secs(5);

pub struct Shared {
    pub game: mpsc::Sender<Command>,
    pub max_players: usize,
    pub lobby: Arc<Lobby>,
    /// Each open WebSocket holds a receiver of this.
    pub open_sockets: watch::Sender<()>,
    pub origins: Origins,
    pub metrics: Arc<Metrics>,
    pub blocks: Arc<BlockTable>,
    pub manifest: Value,
    pub packages: Packages,
    pub site: Option<Site>,
}

type SharedState = State<Arc<Shared>>;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .route(
            "/api/manifest",
            get(async |State(shared): SharedState| Json(shared.manifest.clone())),
        )
        .route("/api/catalog", get(catalog))
        .route("/api/origin", post(check_origin))
        .route("/packages/{package}/{file}", get(package_file))
        .route("/", get(static_file))
        .route("/{*path}", get(static_file))
        .with_state(shared)
}

/// Whether a player could join and build now.
async fn health(State(shared): SharedState) -> (StatusCode, &'static str) {
    let metrics = &shared.metrics;
    let trouble = if metrics.since_last_tick() > LONGEST_STALL {
        "the game has stopped ticking\n"
    } else if metrics.paused_worlds.load(Relaxed) > 0 {
        "edits cannot be saved; see the log\n"
    } else if metrics.players.load(Relaxed) >= shared.max_players {
        "the server is full\n"
    } else {
        return (StatusCode::OK, "ok\n");
    };
    (StatusCode::SERVICE_UNAVAILABLE, trouble)
}

async fn metrics(State(shared): SharedState) -> String {
    shared.metrics.to_text(shared.lobby.count())
}

async fn catalog(State(shared): SharedState, Query(selection): Query<Selection>) -> Response {
    match catalog::answer(&shared.blocks, &selection) {
        Ok(answer) => Json(answer).into_response(),
        Err(problem) => (StatusCode::BAD_REQUEST, problem).into_response(),
    }
}

/// A browser hides why a WebSocket was refused, so a page asks here. Only a POST names its origin.
async fn check_origin(State(shared): SharedState, headers: HeaderMap) -> Response {
    shared.origins.check(&headers).map(|()| StatusCode::NO_CONTENT).into_response()
}

async fn package_file(
    State(shared): SharedState,
    Path((package, name)): Path<(String, String)>,
) -> Response {
    let Some(file) = shared.packages.file(&package, &name) else { return not_found() };
    let headers =
        [(header::CONTENT_TYPE, file.media_type), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers, file.bytes.clone()).into_response()
}

async fn static_file(
    State(shared): SharedState,
    path: Option<Path<String>>,
    request: Request,
) -> Response {
    let find = move || shared.site.as_ref()?.file(path.as_deref().map_or("", |path| path));
    let Ok(Some(file)) = tokio::task::spawn_blocking(find).await else { return not_found() };
    let Ok(mut response) = ServeFile::new(file).try_call(request).await else { return not_found() };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response.into_response()
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "there is no such file\n").into_response()
}

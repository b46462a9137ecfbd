//! What the server answers over HTTP.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;
use tower_http::services::ServeFile;
use voxrt::{BlockId, BlockTable};

use crate::game::Command;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::packages::Packages;
use crate::site::Site;
use crate::socket;

const MAX_PAGE: u32 = 1000;
/// A game that has finished no tick for this long is not healthy.
const LONGEST_STALL: Duration = Duration::from_secs(5);

pub struct Shared {
    pub game: mpsc::Sender<Command>,
    pub max_players: usize,
    pub lobby: Arc<Lobby>,
    /// Each open WebSocket holds a receiver of this.
    pub open_sockets: watch::Sender<()>,
    pub origins: Vec<String>,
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

#[derive(Deserialize)]
struct Page {
    offset: Option<u32>,
    limit: Option<u32>,
}

async fn catalog(State(shared): SharedState, Query(page): Query<Page>) -> Response {
    let blocks = &shared.blocks;
    let offset = page.offset.unwrap_or(0);
    let limit = page.limit.unwrap_or(100);
    if limit > MAX_PAGE {
        return (StatusCode::BAD_REQUEST, format!("`limit` can be at most {MAX_PAGE}"))
            .into_response();
    }
    let ids = (offset..offset.saturating_add(limit)).map(BlockId).filter(|&id| blocks.contains(id));
    let definitions = ids.map(|id| {
        let traits = blocks.traits(id);
        let surfaces = blocks.surfaces(id).iter().map(|surface| {
            let texture = &blocks.texture_names()[surface.texture as usize];
            json!({ "texture": texture, "colour": format!("#{}", hex::encode(surface.colour)) })
        });
        json!({
            "id": id.0,
            "name": blocks.name(id),
            "layer": traits.layer,
            "emission": traits.emission,
            "opacity": traits.opacity,
            "fluid": traits.fluid,
            "hardness": blocks.hardness(id),
            "surfaces": surfaces.collect::<Vec<_>>(),
            "collision": blocks.collision(id),
            "outline": blocks.outline(id),
            "behaviour": blocks.behaviour(id),
        })
    });
    Json(json!({ "total": blocks.len(), "offset": offset, "blocks": definitions.collect::<Vec<_>>() })).into_response()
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

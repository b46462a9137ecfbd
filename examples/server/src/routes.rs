//! What the server answers over HTTP.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};

use axum::extract::{Path, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tower_http::services::ServeFile;
use voxrt::{BlockId, BlockTable};

use crate::game::Command;
use crate::metrics::Metrics;
use crate::packages::Packages;
use crate::site::Site;
use crate::socket;

const MAX_PAGE: u32 = 1000;

pub struct Shared {
    pub game: mpsc::Sender<Command>,
    pub sockets: Arc<Semaphore>,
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
        .route("/metrics", get(async |State(shared): SharedState| shared.metrics.to_text()))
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

async fn health(State(shared): SharedState) -> (StatusCode, &'static str) {
    match shared.metrics.paused_worlds.load(Relaxed) {
        0 => (StatusCode::OK, "ok\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "edits cannot be saved; see the log\n"),
    }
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

//! Which pages may connect.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use tracing::warn;

/// The log names each refused origin once, and at most this many.
const MOST_LOGGED: usize = 100;
/// The characters of an origin that are repeated in a refusal.
const MOST_SHOWN: usize = 300;

pub struct Origins {
    allowed: Vec<String>,
    logged: Mutex<BTreeSet<String>>,
}

impl Origins {
    /// Each address may be that of a page, with a path.
    pub fn new(addresses: &[String]) -> Self {
        let allowed = addresses.iter().map(|address| origin_of(address.trim())).collect();
        Self { allowed, logged: Mutex::default() }
    }

    /// Lets a request pass if it is from a program, from one of our own pages, or from an allowed
    /// origin. Otherwise it gives the answer, which says how to allow it.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), (StatusCode, String)> {
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let origin = origin.to_str().unwrap_or_default();
        let is_allowed = self.allowed.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin));
        if is_allowed || is_own(origin, headers) {
            return Ok(());
        }
        let origin: String = origin.chars().take(MOST_SHOWN).collect();
        let reason = format!(
            "pages of the origin {origin} may not connect, unless the server is started with --origin {origin}"
        );
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() < MOST_LOGGED && logged.insert(origin) {
            warn!("{reason}");
        }
        Err((StatusCode::FORBIDDEN, reason))
    }
}

/// Anyone can point a name of their own at our address, so only an address or `localhost` counts.
fn is_own(origin: &str, headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host else { return false };
    let is_address = host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    (is_address || host.host().eq_ignore_ascii_case("localhost"))
        && origin.eq_ignore_ascii_case(&format!("http://{host}"))
}

/// What a browser sends for a page at an address: no path, and no port if that is the usual one.
fn origin_of(address: &str) -> String {
    let uri = address.to_lowercase().parse::<Uri>().unwrap_or_default();
    match (uri.scheme_str(), uri.host(), uri.port_u16()) {
        (Some(scheme @ "http"), Some(host), Some(80))
        | (Some(scheme @ "https"), Some(host), Some(443))
        | (Some(scheme), Some(host), None) => format!("{scheme}://{host}"),
        (Some(scheme), Some(host), Some(port)) => format!("{scheme}://{host}:{port}"),
        _ => address.trim_end_matches('/').into(),
    }
}

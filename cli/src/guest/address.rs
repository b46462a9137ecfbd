//! The address of a server, as people type or paste it.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use tungstenite::http::Uri;

const REFERENCE_SERVER_PORT: u16 = 4000;

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    uses_tls: bool,
    /// An address of IPv6 is in brackets.
    host: String,
    port: u16,
    /// That of the server's page, with no slash at its end.
    path: String,
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
        let (uses_tls, usual_port) = match &*scheme.to_lowercase() {
            "" => (false, REFERENCE_SERVER_PORT),
            "http" | "ws" => (false, 80),
            "https" | "wss" => (true, 443),
            _ => bail!("it must start with http, https, ws or wss"),
        };
        let uri: Uri = format!("ws://{rest}").parse()?;
        let authority = uri.authority().context("it names no host")?;
        let port = match authority.port_u16() {
            Some(port) => port,
            None if authority.as_str() == authority.host() => usual_port,
            None => bail!("after its host there can only be a port, from 0 to 65535"),
        };
        // People also copy the address of the server's page, or of its socket.
        let path = ["/index.html", "/ws"].iter().find_map(|end| uri.path().strip_suffix(end));
        let path = path.unwrap_or(uri.path()).trim_end_matches('/').into();
        Ok(Self { uses_tls, host: authority.host().to_lowercase(), port, path })
    }
}

impl Address {
    pub fn socket_url(&self) -> String {
        let scheme = if self.uses_tls { "wss" } else { "ws" };
        format!("{scheme}://{}{}/ws", self.authority(), self.path)
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    /// The same as the native client's, so that both are one player on a server.
    pub fn file_name(&self) -> String {
        let name = format!("{}_{}{}", self.host.trim_matches(['[', ']']), self.port, self.path);
        let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        name.bytes().map(escaped).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_as_people_paste_them() {
        for (text, url) in [
            ("localhost", "ws://localhost:4000/ws"),
            (" LocalHost:81 ", "ws://localhost:81/ws"),
            ("ws://127.0.0.1:4000/ws", "ws://127.0.0.1:4000/ws"),
            ("HTTPS://example.org/play/index.html?name=Ada", "wss://example.org:443/play/ws"),
            ("http://[::1]/", "ws://[::1]:80/ws"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().socket_url(), url);
        }
        for text in ["", "ftp://example.org", "example.org:70000", "two words"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_file_name_cannot_leave_its_folder() {
        let address: Address = "https://example.org/../a".parse().unwrap();
        assert_eq!(address.file_name(), "example.org_443%2F..%2Fa");
    }
}

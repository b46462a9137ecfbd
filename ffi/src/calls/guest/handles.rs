//! How the ordinary calls reach a guest's server and its client.
//!
//! Between steps, the real server and client are in ordinary handles, and the guest holds empty
//! spares. For each step they change places. Handles serve one world id and are then retired, so
//! that a call through an old one never reaches a spare or another world.

use std::mem::swap;

use voxrt::bridge::Guest;
use voxrt::net::Client;

use crate::calls::net::Driver;
use crate::calls::prelude::*;
use crate::calls::{SharedClient, SharedServer};

#[derive(Default)]
pub(super) struct Handles {
    server: Option<SharedServer>,
    client: Option<SharedClient>,
}

impl Handles {
    pub(super) fn server(&self) -> Option<&SharedServer> {
        self.server.as_ref()
    }

    pub(super) fn client(&self) -> Option<&SharedClient> {
        self.client.as_ref()
    }

    /// Starts on a client that the guest holds, and on the handle of a server that it holds.
    pub(super) fn start(&mut self, server: Option<SharedServer>) -> Result {
        self.server = server;
        let mut options = ClientOptions::new("Spare");
        options.builder = options.builder.threads(1);
        let spare = Client::new(options)?;
        self.client = Some(Playing::new(spare, Driver::Guest).into());
        Ok(())
    }

    /// Gives the guest the real server and client, or if a call is using either, neither.
    pub(super) fn give_to(&self, guest: &mut Guest) -> Result {
        if let Some(server) = &self.server {
            server.0.take_away(|serving| swap_servers(serving, guest))?;
        }
        let Some(client) = &self.client else { return Ok(()) };
        let taken = client.0.take_away(|playing| swap(&mut playing.client, guest.client()));
        if let (Err(_), Some(server)) = (&taken, &self.server) {
            server.0.put_back(|serving| swap_servers(serving, guest));
        }
        taken
    }

    /// Takes them from the guest, together with what has happened to each.
    pub(super) fn take_from(
        &self,
        guest: &mut Guest,
        server_events: Vec<ServerEvent>,
        client_events: Vec<ClientEvent>,
    ) {
        if let Some(server) = &self.server {
            server.0.put_back(|serving| {
                swap_servers(serving, guest);
                serving.forget_leavers();
                serving.events = server_events.into();
            });
        }
        if let Some(client) = &self.client {
            client.0.put_back(|playing| {
                swap(&mut playing.client, guest.client());
                playing.events = client_events.into();
            });
        }
    }

    /// Makes both handles stale, and every view that leads through them.
    pub(super) fn retire(&mut self) {
        if let Some(server) = self.server.take() {
            server.0.retire();
        }
        if let Some(client) = self.client.take() {
            client.0.retire();
        }
    }
}

fn swap_servers(serving: &mut Serving, guest: &mut Guest) {
    swap(&mut serving.server, guest.server().expect("a server's handle is retired when it closes"));
}

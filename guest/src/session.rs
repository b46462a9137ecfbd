//! The guest's client, and the server that it plays on.

use std::mem::take;

use voxrt_net::internal::{HostGroundExt, HostedExt};
use voxrt_net::{Client, ClientId, NetError, Server, ServerEvent};

use crate::error::Result;
use crate::options::Place;
use crate::{ConnectionEvent, GuestError, GuestOptions, Home};

/// The most events of a connection that one call takes, so that a server cannot keep the guest busy.
const MOST_MESSAGES: usize = 256;

pub struct Session {
    pub client: Client,
    place: Place,
    private: Option<PrivateWorld>,
    /// Why there is no connection to a remote server, if that is known.
    pub trouble: Option<String>,
}

struct PrivateWorld {
    /// The host's id of it.
    id: u64,
    server: Server,
    player: ClientId,
}

impl Session {
    pub fn new(Home(place): Home, options: &GuestOptions) -> Result<Self> {
        Ok(Self { client: new_client(options)?, place, private: None, trouble: None })
    }

    pub fn is_private(&self) -> bool {
        matches!(self.place, Place::Private(_))
    }

    /// The server of the private world that is open, and what it calls the player.
    pub fn server(&mut self) -> Option<(&mut Server, ClientId)> {
        self.private.as_mut().map(|world| (&mut world.server, world.player))
    }

    /// Opens the private world with an id, in place of any other. It says whether the client is a new one.
    pub fn enter(&mut self, id: u64, options: &GuestOptions) -> Result<bool> {
        if !self.is_private() || self.private.as_ref().is_some_and(|world| world.id == id) {
            return Ok(false);
        }
        self.save()?;
        self.private = None;
        let Place::Private(open) = &mut self.place else { return Ok(false) };
        let mut server = open(id).map_err(|cause| GuestError::Opening { id, cause })?;
        server.allow_host_ground()?;

        // The ground of the next level may have come before the frame that names its world.
        let mut client = new_client(options)?;
        *client.ground_mut() = take(self.client.ground_mut());
        *client.protected_ground_mut() = take(self.client.protected_ground_mut());
        client.connect();
        self.client = client;
        self.private = Some(PrivateWorld { id, player: server.connect(), server });
        Ok(true)
    }

    /// Follows a tick of the client with one of a private server. A remote one is sent the client's messages.
    pub fn finish_tick(&mut self) -> std::result::Result<Vec<ServerEvent>, NetError> {
        let Some(PrivateWorld { server, player, .. }) = &mut self.private else {
            self.send_to_remote();
            return Ok(Vec::new());
        };
        if !server.is_connected(*player) {
            *player = server.connect();
            self.client.connect();
        }
        for message in self.client.take_outgoing() {
            server.receive(*player, &message)?;
        }
        let events = server.tick();
        for message in server.take_outgoing(*player) {
            self.client.receive(&message)?;
        }
        Ok(events)
    }

    /// Takes in what a remote server has sent, and answers it. It gives a reason that is new for a lost connection.
    pub fn listen(&mut self) -> Option<String> {
        let Place::Remote(connection) = &mut self.place else { return None };
        let mut news = None;
        for event in std::iter::from_fn(|| connection.poll()).take(MOST_MESSAGES) {
            match event {
                ConnectionEvent::Opened => self.client.connect(),
                // A message that cannot be used ends the connection with the event `Left`.
                ConnectionEvent::Message(message) => _ = self.client.receive(&message),
                ConnectionEvent::Closed(reason) => {
                    self.client.disconnect();
                    if self.trouble.is_none() {
                        news = Some(reason.clone());
                        self.trouble = Some(reason);
                    }
                }
            }
        }
        self.send_to_remote();
        news
    }

    /// Notes that the server has turned the player away.
    pub fn leave(&mut self, reason: &str) {
        self.trouble = Some(reason.into());
        if let Place::Remote(connection) = &mut self.place {
            connection.close();
        }
    }

    /// Commits a private world, with its player.
    pub fn save(&mut self) -> Result {
        Ok(self.server().map_or(Ok(()), |(server, _)| server.flush())?)
    }

    fn send_to_remote(&mut self) {
        if let Place::Remote(connection) = &mut self.place {
            self.client.take_outgoing().into_iter().for_each(|message| connection.send(message));
        }
    }
}

fn new_client(options: &GuestOptions) -> Result<Client> {
    let mut client = Client::new(options.client.clone())?;
    if let Some(skin) = &options.skin {
        client.set_skin(skin.clone());
    }
    client.bring_ground();
    Ok(client)
}

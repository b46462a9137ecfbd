//! What a game chooses of its guest.

use std::error::Error;
use std::fmt;

use voxrt_figures::Skin;
use voxrt_net::{ClientOptions, Item, Server};

use crate::Tool;

const USUAL_BLOCKS: [&str; 7] =
    ["oak_planks", "cobblestone", "glass", "oak_door", "torch", "water", "sand"];

/// Who a guest's player is, and what it has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GuestOptions {
    /// Its name and its view. By default it predicts its edits. Resources that the builder's block table has are what the host draws with.
    pub client: ClientOptions,
    /// What it wears, in place of the default skin.
    pub skin: Option<Skin>,
    /// The items that are no blocks. The default is [`Tool::builtin`].
    pub tools: Vec<Tool>,
    /// What a player with nothing gets in a creative world, from the first slot on.
    pub hotbar: Vec<Item>,
    /// Whether it waits for another host when its own has exited. By default it finishes.
    pub stay: bool,
}

impl Default for GuestOptions {
    fn default() -> Self {
        let tools = Tool::builtin();
        let weapons = tools.iter().take(2).map(|tool| tool.item.clone());
        let hotbar = USUAL_BLOCKS.into_iter().map(Item::block).chain(weapons).collect();
        let mut client = ClientOptions::new("Player");
        // Otherwise one who jumps and builds under its feet falls back while the block is being saved.
        client.predict_edits = true;
        client.builder = client.builder.coloured_light(true);
        Self { client, skin: None, tools, hotbar, stay: false }
    }
}

pub(crate) type Opener = dyn FnMut(u64) -> Result<Server, Box<dyn Error + Send + Sync>> + Send;

/// Where a guest's worlds are.
pub struct Home(pub(crate) Place);

pub(crate) enum Place {
    Private(Box<Opener>),
    Remote(Box<dyn Connection>),
}

impl Home {
    /// In this process. For each of the host's world ids, the function makes a server with the game's own
    /// worlds, rules and hooks. The guest turns on the rule `host_ground` in each of those worlds.
    pub fn private(
        open: impl FnMut(u64) -> Result<Server, Box<dyn Error + Send + Sync>> + Send + 'static,
    ) -> Self {
        Self(Place::Private(Box::new(open)))
    }

    /// On a server elsewhere, whatever the host's world id is.
    pub fn remote(connection: impl Connection + 'static) -> Self {
        Self(Place::Remote(Box::new(connection)))
    }
}

impl fmt::Debug for Home {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Place::Private(_) => "Home::private",
            Place::Remote(_) => "Home::remote",
        })
    }
}

/// A way to a server, which keeps messages whole and connects again by itself. No call may wait.
pub trait Connection: Send {
    /// The next thing that has happened, if any has.
    fn poll(&mut self) -> Option<ConnectionEvent>;
    /// Sends a message, if it is open.
    fn send(&mut self, message: Vec<u8>);
    /// Closes it, because the server has turned the player away.
    fn close(&mut self);
}

/// What has happened to a [`Connection`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionEvent {
    /// It is open, for the first time or again.
    Opened,
    /// The server has sent this.
    Message(Vec<u8>),
    /// It is lost or could not be opened, for this reason.
    Closed(String),
}

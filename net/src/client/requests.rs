//! What a client asks of its server, apart from moving and acting.

use voxrt_runtime::View;
use voxrt_runtime::internal::ViewExt;

use super::Client;
use crate::error::Result;
use crate::protocol::ToServer;
use crate::{ClientEvent, NetError, rules};

impl Client {
    /// Changes how far it sees. The server may allow less.
    pub fn set_view(&mut self, view: View) -> Result {
        let is_change = self.options.view != view.checked()?;
        self.options.view = view;
        if is_change && self.is_connected {
            self.output.send(&ToServer::SetView(view));
        }
        Ok(())
    }

    /// Starts or ends flight in the next tick, if the body may fly. From the ground, it hops first.
    pub fn toggle_flight(&mut self) {
        self.predictor.toggles_flight = !self.predictor.toggles_flight;
    }

    /// Asks to return to the spawn.
    pub fn respawn(&mut self) -> Result {
        self.request(&ToServer::Respawn)
    }

    /// Asks to go to another world.
    pub fn change_world(&mut self, name: &str) -> Result {
        self.request(&ToServer::ChangeWorld(rules::clean_name("world", name)?.into()))
    }

    /// Asks for another name, under which the player keeps its place in every world and its items.
    /// The event `Renamed` or `RenameRefused` answers. With no connection, it only chooses the
    /// name to join under, and so which player to be.
    pub fn rename(&mut self, name: &str) -> Result {
        let name = rules::clean_name("player", name)?.to_owned();
        if self.is_connected {
            return self.request(&ToServer::Rename(name));
        }
        self.take_name(name);
        Ok(())
    }

    pub(super) fn take_name(&mut self, name: String) {
        self.options.name.clone_from(&name);
        self.output.push_event(ClientEvent::Renamed { name });
    }

    /// Lets go of every button, drops the controls that the server has yet to apply, and starts
    /// again from the server's body.
    pub fn reset_input(&mut self) -> Result {
        self.let_go();
        self.request(&ToServer::ResetInput)?;
        self.predictor.clear_history();
        self.predictor.awaits_epoch = true;
        Ok(())
    }

    /// Says a line of 1 to 256 characters to every player.
    pub fn chat(&mut self, text: &str) -> Result {
        self.request(&ToServer::Chat(rules::clean_chat(text)?.into()))
    }

    /// Sends a message of the game's own.
    pub fn send_custom(&mut self, bytes: &[u8]) -> Result {
        rules::check_custom(bytes)?;
        self.request(&ToServer::Custom(bytes.into()))
    }

    fn request(&mut self, message: &ToServer) -> Result {
        if self.session.is_none() {
            return Err(NetError::NotJoined);
        }
        self.output.send(message);
        Ok(())
    }
}

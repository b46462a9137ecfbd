//! Who a name belongs to: the first token that it was used with.
//!
//! Each world of the server has the claim as a note, so that it lasts while any of them does. The
//! note holds a hash, so that a save gives no one's token away.

use sha2::{Digest, Sha256};
use voxrt_runtime::internal::NotesExt;
use voxrt_runtime::internal::{seal, unseal};

use super::Server;
use crate::error::Result;
use crate::{NetError, rules};

type Claim = [u8; 32];

impl Server {
    /// Lets the next token that asks for a name have it, together with the bodies that are saved
    /// under it. Says whether the name was taken.
    pub fn free_name(&mut self, name: &str) -> Result<bool> {
        let key = key(rules::clean_name("player", name)?);
        let was_taken = self.realms.iter().any(|realm| realm.world.note(&key).is_some());
        self.realms.iter_mut().for_each(|realm| realm.world.set_note(&key, None));
        Ok(was_taken)
    }

    /// Whether a token may use a name. Where worlds disagree, the first of them decides.
    pub(super) fn check_claim(&self, name: &str, token: &[u8]) -> Result {
        let key = key(name);
        let notes = self.realms.iter().filter_map(|realm| realm.world.note(&key));
        let owner = notes.clone().find_map(|note| unseal::<Claim>(note, &key).ok());
        Err(NetError::Protocol(match owner {
            _ if !self.options.claim_names || notes.count() == 0 => return Ok(()),
            Some(owner) if owner == claim(name, token) => return Ok(()),
            Some(_) => format!("the name `{name}` is taken: it belongs to another player"),
            None => format!("the claim to the name `{name}` is damaged; the owner can free it"),
        }))
    }

    /// Gives a name to a token that has passed [`Self::check_claim`].
    pub(super) fn claim_name(&mut self, name: &str, token: &[u8]) {
        if !self.options.claim_names {
            return;
        }
        let (key, note) = (key(name), seal(&claim(name, token)));
        for realm in &mut self.realms {
            // The claim of a world that once was another server's is left for when it is again.
            if realm.world.note(&key).is_none_or(|old| unseal::<Claim>(old, &key).is_err()) {
                realm.world.set_note(&key, Some(note.clone()));
            }
        }
    }
}

fn key(name: &str) -> String {
    format!("name/{}", name.to_lowercase())
}

fn claim(name: &str, token: &[u8]) -> Claim {
    // No name has a NUL, and with the name in it, one token on two names does not show.
    Sha256::new().chain_update(key(name)).chain_update([0]).chain_update(token).finalize().into()
}

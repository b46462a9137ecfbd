//! Who a name belongs to: the first token that it was used with.
//!
//! Each world of the server has the claim as a note, so that it lasts while any of them does. The
//! note holds a hash, so that a save gives no one's token away.
//!
//! The empty token is no secret, so it claims nothing. A player who gives it is a guest, and can use
//! only a name that no one has claimed.

use sha2::{Digest, Sha256};
use voxrt_runtime::World;
use voxrt_runtime::internal::{NotesExt, seal, unseal};

use super::Server;
use crate::error::Result;
use crate::{NetError, rules};

/// The SHA-256 of a name and its token.
type Claim = [u8; 32];

/// What one world says of a name.
enum StoredClaim {
    Free,
    Owned(Claim),
    Damaged,
}

impl Server {
    /// Lets the next token that asks for a name have it, together with the bodies that are saved
    /// under it. Says whether the name was taken.
    pub fn free_name(&mut self, name: &str) -> Result<bool> {
        let key = key(rules::clean_name("player", name)?);
        let was_taken = self.worlds.iter().any(|hosted| hosted.world.note(&key).is_some());
        for hosted in &mut self.worlds {
            hosted.world.set_note(&key, None);
        }
        Ok(was_taken)
    }

    /// Whether a token may use a name. Where worlds disagree, the first of them decides.
    pub(super) fn check_claim(&self, name: &str, token: &[u8]) -> Result {
        if !self.options.claim_names {
            return Ok(());
        }
        let mut is_damaged = false;
        for hosted in &self.worlds {
            match stored_claim(&hosted.world, name) {
                StoredClaim::Free => {}
                StoredClaim::Damaged => is_damaged = true,
                StoredClaim::Owned(owner) if owner == claim(name, token) => return Ok(()),
                StoredClaim::Owned(_) => {
                    let why = format!("the name `{name}` is taken: it belongs to another player");
                    return Err(NetError::Protocol(why));
                }
            }
        }
        if is_damaged {
            let why = format!("the claim to the name `{name}` is damaged; the owner can free it");
            return Err(NetError::Protocol(why));
        }
        Ok(())
    }

    /// Gives a name to a token that has passed [`Self::check_claim`].
    pub(super) fn claim_name(&mut self, name: &str, token: &[u8]) {
        if !self.options.claim_names || token.is_empty() {
            return;
        }
        let note = seal(&claim(name, token));
        for hosted in &mut self.worlds {
            // The claim of a world that once was another server's is left for when it is again.
            if !matches!(stored_claim(&hosted.world, name), StoredClaim::Owned(_)) {
                hosted.world.set_note(&key(name), Some(note.clone()));
            }
        }
    }
}

fn stored_claim(world: &World, name: &str) -> StoredClaim {
    let key = key(name);
    let Some(note) = world.note(&key) else { return StoredClaim::Free };
    match unseal::<Claim>(note, &key) {
        // A save may hold a claim by the empty token, which anyone can meet.
        Ok(owner) if owner == claim(name, b"") => StoredClaim::Free,
        Ok(owner) => StoredClaim::Owned(owner),
        Err(_) => StoredClaim::Damaged,
    }
}

fn key(name: &str) -> String {
    format!("name/{}", name.to_lowercase())
}

fn claim(name: &str, token: &[u8]) -> Claim {
    // No name has a NUL, and with the name in it, one token on two names does not show.
    Sha256::new().chain_update(key(name)).chain_update([0]).chain_update(token).finalize().into()
}

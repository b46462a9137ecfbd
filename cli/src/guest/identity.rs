//! The secret by which a server knows that the player's name is its own.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::address::Address;

const TOKEN_BYTES: usize = 32;

/// The token for a server, which is made if there is none. Each server has its own, so that none can
/// pass for the player on another.
pub fn kept_token(server: &Address) -> Result<String> {
    let data = dirs::data_local_dir().context("this user has no data folder to keep a token in")?;
    let folder = data.join("voxrt").join("tokens");
    let file = folder.join(server.file_name());
    let context = || format!("cannot keep a token in {}", file.display());
    if !file.exists() {
        make(&folder, &file).with_context(context)?;
    }
    // An editor may have changed the start and the end of its line.
    let text = fs::read_to_string(&file).with_context(context)?;
    Ok(text.trim_start_matches('\u{feff}').trim().into())
}

/// A name that tells nothing of its token.
pub fn name_for(token: &str) -> String {
    format!("Player {}", hex::encode(&Sha256::digest(token)[..2]))
}

fn make(folder: &Path, file: &Path) -> Result<()> {
    let mut secret = [0; TOKEN_BYTES];
    getrandom::fill(&mut secret).map_err(anyhow::Error::msg)?;
    fs::create_dir_all(folder)?;
    // Only its owner can read such a file.
    let mut draft = NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", hex::encode(secret))?;
    match draft.persist_noclobber(file) {
        // Another guest has just made one.
        Err(_) if file.exists() => Ok(()),
        outcome => Ok(outcome.map(drop)?),
    }
}

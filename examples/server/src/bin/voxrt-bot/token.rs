//! The secret by which a server knows that the bots' names are theirs.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const TOKEN_BYTES: usize = 32;

/// Where the token is kept unless another file is named.
pub fn default_file() -> PathBuf {
    dirs::data_local_dir().unwrap_or_default().join("voxrt").join("bot-token")
}

/// The token in a file, which is made first if there is none.
pub fn read_or_make(path: &Path) -> Result<Vec<u8>> {
    let context = || format!("cannot keep the bots' token in {}", path.display());
    if !path.exists() {
        make(path).with_context(context)?;
    }
    fs::read(path).with_context(context)
}

fn make(path: &Path) -> Result<()> {
    let mut token = [0; TOKEN_BYTES];
    getrandom::fill(&mut token).map_err(anyhow::Error::msg)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        // Other bots have just made it.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        file => Ok(file?.write_all(hex::encode(token).as_bytes())?),
    }
}

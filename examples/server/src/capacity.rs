//! How many connections the server has room for.

use tracing::warn;

use crate::open_files;

/// The connections that may be no player's, unless there may be more players than this.
const LOBBY_ROOM: usize = 1024;
/// Each of those may be reading a file too.
const FILES_PER_VISITOR: usize = 2;
/// For saves, imported worlds, the log and the listener.
const OTHER_FILES: usize = 64;
/// When files are short, the lobby gets one in this many.
const LOBBY_SHARE: usize = 4;

pub struct Capacity {
    pub players: usize,
    pub lobby: usize,
}

impl Capacity {
    /// Room for so many players, or with a warning, for as many as the system allows.
    pub fn for_players(wanted: usize) -> Self {
        let lobby = wanted.max(LOBBY_ROOM);
        let needed = lobby.saturating_mul(FILES_PER_VISITOR).saturating_add(wanted);
        let allowed = open_files::ask_for(needed.saturating_add(OTHER_FILES));
        let files = allowed.saturating_sub(OTHER_FILES);
        let players = wanted.min(files - files / LOBBY_SHARE);
        if players < wanted {
            warn!(
                "the system allows {allowed} open files, which is enough for {players} players and \
                 not for {wanted}; `ulimit -n` raises that limit"
            );
        }
        Self { players, lobby: ((files - players) / FILES_PER_VISITOR).max(1) }
    }
}

//! What the host is sent to draw.
//!
//! The render ring may stay full for minutes, so nothing is queued that can be made later. Each part
//! only remembers what the host lacks, and makes a record when there is room for one:
//!
//! ```text
//!   atlas      the blocks' texture, in strips    ─┐  first, since all else names them
//!   sheets     the figures' textures             ─┘
//!   moving     the avatar, and the other figures ─┐
//!   atlas      the rectangles that are animated   ├  in turn
//!   sections   meshes, solids and lamps          ─┘
//! ```

mod atlas;
mod baking;
mod looks;
mod moving;
mod quads;
mod sections;
mod sheets;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use voxrt_bridge::Render;
use voxrt_figures::Actor;
use voxrt_net::Client;

use self::atlas::Atlas;
pub(crate) use self::baking::Baker;
pub(crate) use self::looks::{Looks, LooksChange};
use self::moving::Moving;
pub(crate) use self::quads::srgb_of;
use self::sections::Sections;

/// Turns a client's world and figures into the records of the render ring.
pub struct Drawing {
    /// Whether the host has yet to be told to drop all that it has.
    must_clear: bool,
    looks: Looks,
    atlas: Atlas,
    moving: Moving,
    /// There are none until the first restart.
    sections: Option<Sections>,
    /// The place in [`TURNS`] of the part that is asked first for the next record.
    turn: usize,
    tick: u64,
}

/// A part that takes turns with the others, so that none starves while the ring is short of room.
#[derive(Clone, Copy)]
enum Turn {
    Avatar,
    Figures,
    Animation,
    Sections,
}

const TURNS: [Turn; 4] = [Turn::Avatar, Turn::Figures, Turn::Animation, Turn::Sections];

impl Drawing {
    /// A drawing for a host that has nothing.
    pub fn new() -> Self {
        Self {
            must_clear: true,
            looks: Looks::default(),
            atlas: Atlas::new(None),
            moving: Moving::default(),
            sections: None,
            turn: 0,
            tick: 0,
        }
    }

    /// Starts again for a host that has nothing, or with another client or world.
    pub fn restart(&mut self, client: &mut Client) {
        self.looks.follow(client.world().blocks());
        self.must_clear = true;
        self.atlas = Atlas::new(self.looks.resources());
        self.moving = Moving::default();
        self.sections = Some(Sections::all_of(client.world_mut()));
        self.turn = 0;
    }

    /// Takes in a frame that the client has just run. `tick` drives animated textures, and `arrows`
    /// are drawn among the client's figures.
    pub fn advance(&mut self, client: &mut Client, seconds: f64, tick: u64, arrows: &[Actor]) {
        self.follow(client);
        self.tick = tick;
        self.moving.advance(client, &mut self.looks, seconds, arrows);
        if let Some(sections) = &mut self.sections {
            sections.read_feed();
        }
    }

    /// The next thing that the host lacks. It counts as sent.
    pub fn next_record(&mut self, client: &mut Client) -> Option<Render> {
        self.follow(client);
        if std::mem::take(&mut self.must_clear) {
            return Some(Render::Clear);
        }
        if let Some(record) = self.atlas.next_upload().or_else(|| self.moving.next_sheet()) {
            return Some(record);
        }
        for _ in TURNS {
            let turn = TURNS[self.turn];
            self.turn = (self.turn + 1) % TURNS.len();
            if let Some(record) = self.record_of(turn, client) {
                return Some(record);
            }
        }
        self.turn = 0;
        None
    }

    /// Keeps up with the client's block table. A world meshes again by itself when its looks change.
    fn follow(&mut self, client: &mut Client) {
        if self.sections.is_none() {
            self.restart(client);
        } else if self.looks.follow(client.world().blocks()) == LooksChange::Textures {
            self.atlas = Atlas::new(self.looks.resources());
        }
    }

    fn record_of(&mut self, turn: Turn, client: &mut Client) -> Option<Render> {
        match turn {
            Turn::Avatar => self.moving.next_avatar(),
            Turn::Figures => self.moving.next_figures(),
            Turn::Animation => self.atlas.next_animated(self.tick),
            Turn::Sections => {
                self.sections.as_mut()?.next_record(client.world_mut(), &mut self.looks)
            }
        }
    }
}

impl Default for Drawing {
    fn default() -> Self {
        Self::new()
    }
}

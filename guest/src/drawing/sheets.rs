//! The figures' sheets as textures of the host.

use std::collections::VecDeque;

use foldhash::HashMap;
use voxrt_bridge::limits::MAX_TEXTURES;
use voxrt_bridge::{Pixels, Render, Texture};
use voxrt_figures::SheetId;
use voxrt_net::Client;

const SHEET_SIZE: [u32; 2] = [64; 2];
/// The seconds for which a sheet that nothing wears is kept.
pub const KEPT_SECONDS: f64 = 30.0;
/// One of the host's textures is the atlas.
const MOST_SHEETS: usize = MAX_TEXTURES - 1;

#[derive(Default)]
pub struct Sheets {
    known: HashMap<SheetId, Sheet>,
    /// The id of the newest texture. The atlas has 0.
    last_texture: u32,
    /// The sheets that the host has yet to get.
    unsent: VecDeque<SheetId>,
    /// What goes before those: the pixels of the last texture, and the textures to free.
    records: VecDeque<Render>,
}

struct Sheet {
    texture: u32,
    /// When something last wore it.
    worn_at: f64,
    state: SheetState,
}

enum SheetState {
    Named,
    Fetched(Vec<u8>),
    Sent,
}

impl Sheets {
    /// The texture of a sheet that is worn now, unless the host can have no more.
    pub fn wear(&mut self, id: SheetId, now: f64) -> Option<u32> {
        if let Some(sheet) = self.known.get_mut(&id) {
            sheet.worn_at = now;
            return Some(sheet.texture);
        }
        if self.known.len() >= MOST_SHEETS {
            return None;
        }
        let texture = self.last_texture.checked_add(1)?;
        self.last_texture = texture;
        self.known.insert(id, Sheet { texture, worn_at: now, state: SheetState::Named });
        self.unsent.push_back(id);
        Some(texture)
    }

    /// Copies the pixels of new sheets, which the client may no longer have when they are sent.
    pub fn fetch(&mut self, client: &Client) {
        for id in &self.unsent {
            if let Some(sheet) = self.known.get_mut(id)
                && let SheetState::Named = sheet.state
                && let Some(pixels) = client.sheet(*id)
            {
                sheet.state = SheetState::Fetched(pixels.to_vec());
            }
        }
    }

    /// Drops the sheets that have long been unworn. The host still shows the figures of `shown_at`.
    pub fn drop_unworn(&mut self, now: f64, shown_at: f64) {
        self.known.retain(|_, sheet| {
            let is_sent = matches!(sheet.state, SheetState::Sent);
            let unworn_for = if is_sent { shown_at } else { now } - sheet.worn_at;
            let is_kept = unworn_for <= KEPT_SECONDS;
            if is_sent && !is_kept {
                self.records.push_back(Render::FreeTexture(sheet.texture));
            }
            is_kept
        });
        self.unsent.retain(|id| self.known.contains_key(id));
    }

    pub fn next_record(&mut self) -> Option<Render> {
        if let Some(record) = self.records.pop_front() {
            return Some(record);
        }
        let sheet = self.known.get_mut(&self.unsent.pop_front()?)?;
        let texture = sheet.texture;
        if let SheetState::Fetched(bytes) = std::mem::replace(&mut sheet.state, SheetState::Sent) {
            let pixels = Pixels { texture, level: 0, corner: [0; 2], size: SHEET_SIZE, bytes };
            self.records.push_back(Render::Pixels(pixels));
        }
        Some(Render::Texture(Texture { id: texture, size: SHEET_SIZE, levels: 1 }))
    }
}

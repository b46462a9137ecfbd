//! The pictures that figures wear, and the ids by which a host fetches them.

use std::sync::LazyLock;

use foldhash::HashMap;
use voxrt_runtime::BodyId;

use crate::skin::{SIDE, Sheet};
use crate::{Skin, cracks};

/// Names a *sheet*: a picture of 64×64 pixels. For one [`Figures`](crate::Figures), an id never
/// changes its picture, so a host may keep a texture for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetId(pub u64);

impl SheetId {
    /// Nearly white, for boxes that have a colour.
    pub(crate) const PLAIN: Self = Self(1);
    pub(crate) const CRACKS: Self = Self(2);
    const DEFAULT_SKIN: Self = Self(3);
}

#[derive(Debug)]
pub struct Sheets {
    /// By the id of the actor that wears each.
    worn: HashMap<u64, (SheetId, Skin)>,
    default: (SheetId, Skin),
    last_id: SheetId,
}

impl Sheets {
    pub fn new() -> Self {
        let default = (SheetId::DEFAULT_SKIN, Skin::default());
        Self { worn: HashMap::default(), default, last_id: SheetId::DEFAULT_SKIN }
    }

    pub fn set_skin(&mut self, actor: BodyId, skin: Option<Skin>) {
        match skin {
            Some(skin) if *self.skin_of(actor).1 == skin => {}
            Some(skin) => {
                self.last_id.0 += 1;
                self.worn.insert(actor.0, (self.last_id, skin));
            }
            None => _ = self.worn.remove(&actor.0),
        }
    }

    pub fn skin_of(&self, actor: BodyId) -> (SheetId, &Skin) {
        let (sheet, skin) = self.worn.get(&actor.0).unwrap_or(&self.default);
        (*sheet, skin)
    }

    pub fn pixels(&self, sheet: SheetId) -> Option<&[u8]> {
        static PLAIN: LazyLock<Box<Sheet>> = LazyLock::new(|| Box::new(paint_plain()));
        static CRACKS: LazyLock<Box<Sheet>> = LazyLock::new(|| Box::new(cracks::paint()));
        match sheet {
            SheetId::PLAIN => Some(PLAIN.as_flattened()),
            SheetId::CRACKS => Some(CRACKS.as_flattened()),
            _ => {
                let mut skins = self.worn.values().chain([&self.default]);
                Some(skins.find(|(id, _)| *id == sheet)?.1.pixels())
            }
        }
    }
}

fn paint_plain() -> Sheet {
    let mut texels = [[u8::MAX; 4]; SIDE * SIDE];
    for (index, texel) in texels.iter_mut().enumerate() {
        texel[..3].fill(u8::MAX - 2 * grain(index));
    }
    texels
}

/// A number from 0 to 7 that seems random, for each texel of a sheet.
pub fn grain(index: usize) -> u8 {
    let stirred = (index as u32).wrapping_mul(0x9e37_79b1);
    ((stirred ^ stirred >> 15).wrapping_mul(0x85eb_ca6b) >> 29) as u8
}

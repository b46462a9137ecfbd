//! A player's skin, in the layout of Minecraft Java Edition.

mod default;
mod layout;

use std::fmt;
use std::sync::{Arc, LazyLock};

use voxrt_core::Face;

pub use self::layout::{Net, Part, Rect, SIDE};
use crate::FigureError;
use crate::error::Result;

/// Red, green and blue in sRGB, and alpha.
pub type Texel = [u8; 4];
/// A picture of 64×64 texels, row by row from the top.
pub type Sheet = [Texel; SIDE * SIDE];

pub const CLEAR: Texel = [0; 4];

/// The picture that an avatar wears. Clones share its pixels.
///
/// It always has the layout of 64×64. Its inner layer is opaque, each texel of its overlay is opaque
/// or clear, and what no face shows is clear.
#[derive(Clone, PartialEq, Eq)]
pub struct Skin {
    texels: Arc<Sheet>,
    is_slim: bool,
    /// For each part, whether its overlay shows anything.
    has_overlay: [bool; 6],
}

impl Skin {
    /// The bytes of its pixels.
    pub const BYTES: usize = 4 * SIDE * SIDE;

    /// The skin with these pixels: 64 to a row, in 64 rows or the older 32. Each is four bytes of
    /// sRGB and alpha.
    ///
    /// # Errors
    /// If there is any other number of bytes.
    pub fn from_pixels(pixels: &[u8]) -> Result<Self> {
        let is_old = pixels.len() == Self::BYTES / 2;
        if !is_old && pixels.len() != Self::BYTES {
            let cause = "a skin has 64×64 or 64×32 pixels of four bytes";
            return Err(FigureError::NotASkin(format!(
                "it has {} bytes, and {cause}",
                pixels.len()
            )));
        }
        let mut given = [CLEAR; SIDE * SIDE];
        given.as_flattened_mut()[..pixels.len()].copy_from_slice(pixels);
        if is_old {
            modernise(&mut given);
        }
        Ok(Self::cleaned(&given, !is_old && has_slim_arms(&given)))
    }

    /// Its 64×64 pixels, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        self.texels.as_flattened()
    }

    /// Whether its arms are three texels wide, and not four.
    pub fn is_slim(&self) -> bool {
        self.is_slim
    }

    pub(crate) fn has_overlay(&self, part: Part) -> bool {
        self.has_overlay[part as usize]
    }

    fn cleaned(given: &Sheet, is_slim: bool) -> Self {
        let mut texels = [CLEAR; SIDE * SIDE];
        let mut has_overlay = [false; 6];
        for part in Part::ALL {
            for index in part.base(is_slim).indices() {
                texels[index] = opaque(given[index]);
            }
            for index in part.overlay(is_slim).indices().filter(|&index| shows(given[index])) {
                texels[index] = opaque(given[index]);
                has_overlay[part as usize] = true;
            }
        }
        Self { texels: Arc::new(texels), is_slim, has_overlay }
    }
}

impl Default for Skin {
    /// voxrt's own skin: a surveyor with a scarf and a pack.
    fn default() -> Self {
        static PAINTED: LazyLock<Skin> = LazyLock::new(|| Skin::cleaned(&default::paint(), false));
        PAINTED.clone()
    }
}

impl fmt::Debug for Skin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skin").field("is_slim", &self.is_slim).finish_non_exhaustive()
    }
}

fn shows([.., alpha]: Texel) -> bool {
    alpha >= 128
}

fn opaque([red, green, blue, _]: Texel) -> Texel {
    [red, green, blue, u8::MAX]
}

/// Slim arms leave the last two columns of their nets unused. Those are then clear, or have the colour
/// of the background, which is that of the first texel, since no face uses it.
fn has_slim_arms(texels: &Sheet) -> bool {
    let arms = [Part::RightArm, Part::LeftArm];
    let last_columns = |arm: Part| {
        let back = arm.base(false).rect(Face::North);
        Rect::new(back.left + 2, back.top, 2, back.height).indices()
    };
    let is_background = |index: usize| texels[index] == texels[0];
    if arms.into_iter().flat_map(last_columns).all(|index| !shows(texels[index])) {
        return true;
    }
    // Arms that are all in the colour of the background tell nothing.
    let mut backs = arms.into_iter().flat_map(|arm| arm.base(true).rect(Face::North).indices());
    arms.into_iter().flat_map(last_columns).all(is_background) && !backs.all(is_background)
}

/// Turns the older layout, which has only right limbs and a hat, into today's.
fn modernise(texels: &mut Sheet) {
    mirror(texels, Part::RightArm.base(false), Part::LeftArm.base(false));
    mirror(texels, Part::RightLeg.base(false), Part::LeftLeg.base(false));
    // Many such skins were saved with no alpha. As in the game, they have no hat.
    let right_half = Rect::new(SIDE / 2, 0, SIDE / 2, SIDE / 2);
    if right_half.indices().all(|index| shows(texels[index])) {
        Part::Head.overlay(false).indices().for_each(|index| texels[index] = CLEAR);
    }
}

/// Paints a left limb as the mirror image of a right one.
fn mirror(texels: &mut Sheet, right: Net, left: Net) {
    for face in Face::ALL {
        let is_flank = matches!(face, Face::West | Face::East);
        let from = right.rect(if is_flank { face.opposite() } else { face });
        let to = left.rect(face);
        for y in 0..to.height {
            for x in 0..to.width {
                texels[to.index(x, y)] = texels[from.index(to.width - 1 - x, y)];
            }
        }
    }
}

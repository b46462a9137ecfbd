//! What it means to light and meshes that some blocks have replaced others.

use std::ops::BitOrAssign;

use crate::internal::{BlockTableExt, TraitsExt};
use crate::{BlockId, BlockTable};

/// What some edits may have done, beyond changing how their own cells look.
#[derive(Clone, Copy, Debug, Default)]
pub struct EditEffects {
    /// Light passes some cell differently.
    pub reshapes: bool,
    /// Some cell gives light, or gave it.
    pub has_lamp: bool,
    /// The shape of some block that came or went leaves its cell.
    pub overhangs: bool,
}

impl EditEffects {
    /// Those of edits that are not known.
    pub const ANY: Self = Self { reshapes: true, has_lamp: true, overhangs: true };

    /// Those of putting one block in place of another.
    #[inline]
    pub fn of(table: &BlockTable, old: BlockId, new: BlockId) -> Self {
        let [before, after] = [table.traits(old), table.traits(new)];
        let has_shape = before.has_light_shape() || after.has_light_shape();
        Self {
            reshapes: before.opacity != after.opacity
                || (has_shape && table.light_shape(old) != table.light_shape(new)),
            has_lamp: before.emission > 0 || after.emission > 0,
            overhangs: before.overhangs() || after.overhangs(),
        }
    }
}

impl BitOrAssign for EditEffects {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.reshapes |= other.reshapes;
        self.has_lamp |= other.has_lamp;
        self.overhangs |= other.overhangs;
    }
}

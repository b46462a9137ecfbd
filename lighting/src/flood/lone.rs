//! The shortest way to put out a light that meets no other, such as a torch in the open.
//!
//! Its light lies within a diamond around it. If no other emitter is in there and the rim is dark,
//! then all light in there is its own, and is wiped with no flood and no look at any shape.

use voxrt_core::kernel::{Class, Isa, Rows};

use super::column::{Column, for_layers};
use super::window::{MARGIN, Place, Sheet};
use super::{Flood, Stored, digits};

/// Entry n has the cells of a window's layer that are fewer than n steps from its middle.
static DIAMONDS: [Sheet; 17] = {
    let mut diamonds = [[0; _]; _];
    let mut at = 0;
    while at < 17 * 64 {
        let (steps, row) = (at / 64, at % 64);
        let half = usize::saturating_sub(steps, row.abs_diff(32));
        if half > 0 {
            diamonds[steps][row] = ((1 << (2 * half - 1)) - 1) << (17 - half);
        }
        at += 1;
    }
    diamonds
};

impl Flood {
    /// Wipes the light of one cell if it can tell that from all other light, and says whether it did.
    #[inline(always)]
    pub(super) fn wipe_lone<I: Isa>(
        &mut self,
        isa: I,
        stored: &mut Stored,
        column: &Column,
        places: &[Place; 9],
    ) -> bool {
        // A bit for each layer of the window that has light in the diamond, and that has another's.
        let (mut lit, mut foreign) = ([0u32; 27], 0u32);
        for (number, lit) in lit.iter_mut().enumerate() {
            let (pos, place) = (column.section(number / 9, number % 9), places[number % 9]);
            let layers = column.layers_in(pos);
            if layers.is_empty() {
                continue;
            }
            let levels = match (self.graph.find(pos), stored.light.get(pos)) {
                (Some(id), _) => &self.graph.levels[id],
                (None, light) if light.as_uniform(stored.channel) == Some(0) => continue,
                (None, light) => light.levels(stored.channel),
            };
            let emitters = stored.map.masked(pos).mask(Class::EMITS);
            for layer in layers {
                let y = column.y_in_section(layer);
                let [inside, with_rim] = diamond(isa, column, layer, place);
                let cells = digits::any(levels.load(isa, y)) & with_rim;
                *lit |= u32::from(cells.any()) << layer;
                foreign |= u32::from((cells & (!inside | isa.load(&emitters[y]))).any()) << layer;
            }
        }
        // No light crosses a dark layer, so what lies beyond one, as in a cave below, is left alone.
        let dark = !lit.iter().fold(1 << MARGIN, |all, lit| all | lit);
        let below = (dark << (31 - MARGIN)).leading_zeros();
        let above = (dark >> MARGIN).trailing_zeros().min(16);
        let own = u32::MAX << (MARGIN as u32 + 1 - below) & u32::MAX >> (16 - above);
        if foreign & own != 0 {
            return false;
        }
        for (number, lit) in lit.iter().map(|lit| lit & own).enumerate().filter(|(_, l)| *l != 0) {
            let (pos, place) = (column.section(number / 9, number % 9), places[number % 9]);
            let layers = lit.trailing_zeros() as usize..lit.ilog2() as usize + 1;
            stored.change(
                &mut self.graph,
                pos,
                #[inline(always)]
                |levels| {
                    for_layers(
                        isa,
                        (column, layers),
                        levels,
                        #[inline(always)]
                        |layer, old| {
                            let [inside, _] = diamond(isa, column, layer, place);
                            (digits::any(old) & inside, [isa.splat(0); 4])
                        },
                    )
                },
            );
        }
        true
    }
}

/// The cells of a section's layer that the light could reach, and those that it could touch.
#[inline(always)]
fn diamond<I: Isa>(isa: I, column: &Column, layer: usize, place: Place) -> [I::Rows; 2] {
    let steps = (column.level - layer.abs_diff(MARGIN)) & 15;
    [isa.load(&place.cut(&DIAMONDS[steps])), isa.load(&place.cut(&DIAMONDS[steps + 1]))]
}

//! Where trees stand, and their shapes.

use crate::canvas::{Canvas, Kind, Place};
use crate::field::{Dice, Field};
use crate::ground::{Ground, HIGHLAND};

/// The map is cut into squares of this side, and each holds at most one tree.
const SPACING: i32 = 6;
/// How far a crown reaches from its trunk.
const REACH: i32 = 3;

struct Species {
    log: Kind,
    leaves: Kind,
    /// The least height of the bare trunk.
    clear: i32,
    /// The squared radius of each layer of leaves, upward. The trunk ends two below the top.
    crown: &'static [i32],
}

const OAK: Species =
    Species { log: Kind::OakLog, leaves: Kind::OakLeaves, clear: 2, crown: &[8, 8, 2, 1] };
const GREAT_OAK: Species = Species { clear: 3, crown: &[5, 10, 13, 10, 5, 1], ..OAK };
const BIRCH: Species =
    Species { log: Kind::BirchLog, leaves: Kind::BirchLeaves, clear: 3, crown: &[2, 5, 5, 2, 1] };
const SPRUCE: Species = Species {
    log: Kind::SpruceLog,
    leaves: Kind::SpruceLeaves,
    clear: 2,
    crown: &[10, 4, 5, 1, 4, 1, 1, 0],
};

pub(crate) struct Tree {
    /// The ground that it stands on.
    root: Place,
    clear: i32,
    species: &'static Species,
    /// Which of the outermost leaves are missing.
    gaps: i32,
}

/// The trees that may reach into the column whose corner is given.
///
/// Neighbouring columns list the trees that they share in the same order, so they agree on crowns
/// that meet.
pub(crate) fn around(field: &Field, ground: &Ground, corner: [i32; 2]) -> Vec<Tree> {
    let near = -REACH..16 + REACH;
    let [xs, zs] = corner
        .map(|at| (at + near.start).div_euclid(SPACING)..=(at + near.end - 1).div_euclid(SPACING));
    let squares = zs.flat_map(|z| xs.clone().map(move |x| [x, z]));
    let grown = squares.filter_map(|square| {
        let mut dice = field.dice([square[0], 0, square[1]]);
        let [x, z] = [0, 1].map(|at| square[at] * SPACING + dice.below(SPACING - 2) - corner[at]);
        (near.contains(&x) && near.contains(&z)).then(|| Tree::grow(ground, x, z, dice))?
    });
    grown.collect()
}

impl Tree {
    fn grow(ground: &Ground, x: i32, z: i32, mut dice: Dice) -> Option<Self> {
        let plot = ground.plot(x, z);
        if !plot.is_firm_turf() || dice.share() > (plot.woods * 3.5).clamp(0.015, 0.85) {
            return None;
        }
        let species = match () {
            () if plot.height + dice.below(12) > HIGHLAND + 6 => &SPRUCE,
            () if plot.flora + 0.5 * dice.share() > 0.5 => &BIRCH,
            () if dice.below(4) == 0 => &GREAT_OAK,
            () => &OAK,
        };
        let clear = species.clear + dice.below(3);
        Some(Self { root: [x, plot.height, z], clear, species, gaps: dice.below(1 << 30) })
    }

    /// The y of its highest leaves.
    pub fn top(&self) -> i32 {
        self.root[1] + self.clear + self.species.crown.len() as i32
    }

    pub fn paint_trunk(&self, canvas: &mut Canvas) {
        let [x, ground, z] = self.root;
        canvas.set(self.root, Kind::Dirt);
        (ground + 1..self.top() - 1).for_each(|y| canvas.set([x, y, z], self.species.log));
    }

    pub fn paint_crown(&self, canvas: &mut Canvas) {
        let [x, ground, z] = self.root;
        let shown = canvas.bottom..canvas.bottom + 16;
        let layers = (ground + self.clear + 1..).zip(self.species.crown);
        for (y, &radius) in layers.filter(|(y, _)| shown.contains(y)) {
            for dz in -REACH..=REACH {
                for dx in -REACH..=REACH {
                    let distance = dx * dx + dz * dz;
                    let gap = self.gaps >> (dx * 5 + dz * 11 + y * 7).rem_euclid(30) & 1 == 1;
                    if distance < radius || (distance == radius && (radius < 5 || !gap)) {
                        canvas.replace([x + dx, y, z + dz], Kind::Air, self.species.leaves);
                    }
                }
            }
        }
    }
}

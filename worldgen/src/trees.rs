//! Where trees stand, and their shapes.

use std::cmp::Ordering;

use crate::canvas::{Canvas, CanvasPos, Material};
use crate::ground::{Ground, HIGHLAND};
use crate::noise::Noise;
use crate::random::Rng;

/// The map is cut into squares of this side, and each holds at most one tree.
const SPACING: i32 = 6;
/// How far a crown reaches from its trunk.
const REACH: i32 = 3;
/// The random bits that say which of a tree's outermost leaves are missing.
const GAP_BITS: i32 = 30;
/// A layer of leaves whose squared radius is less than this has no gaps.
const LEAST_WITH_GAPS: i32 = 5;

struct Species {
    log: Material,
    leaves: Material,
    /// The least height of the bare trunk.
    bare_trunk: i32,
    /// The squared radius of each layer of leaves, upward. The trunk ends two below the top.
    crown: &'static [i32],
}

const OAK: Species = Species {
    log: Material::OakLog,
    leaves: Material::OakLeaves,
    bare_trunk: 2,
    crown: &[8, 8, 2, 1],
};
const GREAT_OAK: Species = Species { bare_trunk: 3, crown: &[5, 10, 13, 10, 5, 1], ..OAK };
const BIRCH: Species = Species {
    log: Material::BirchLog,
    leaves: Material::BirchLeaves,
    bare_trunk: 3,
    crown: &[2, 5, 5, 2, 1],
};
const SPRUCE: Species = Species {
    log: Material::SpruceLog,
    leaves: Material::SpruceLeaves,
    bare_trunk: 2,
    crown: &[10, 4, 5, 1, 4, 1, 1, 0],
};

pub(crate) struct Tree {
    /// The ground that it stands on.
    root: CanvasPos,
    bare_trunk: i32,
    species: &'static Species,
    /// Which of the outermost leaves are missing.
    gaps: i32,
}

/// The trees that may reach into the column whose corner is given.
///
/// Neighbouring columns list the trees that they share in the same order, so they agree on crowns
/// that meet.
pub(crate) fn around(noise: &Noise, ground: &Ground, corner: [i32; 2]) -> Vec<Tree> {
    let near = -REACH..16 + REACH;
    let squares = |corner: i32| {
        (corner + near.start).div_euclid(SPACING)..=(corner + near.end - 1).div_euclid(SPACING)
    };
    let [corner_x, corner_z] = corner;
    let mut trees = Vec::new();
    for square_z in squares(corner_z) {
        for square_x in squares(corner_x) {
            let mut rng = noise.rng_at([square_x, 0, square_z]);
            // The last two rows of a square stay free, so that no two trunks touch.
            let x = square_x * SPACING + rng.below(SPACING - 2) - corner_x;
            let z = square_z * SPACING + rng.below(SPACING - 2) - corner_z;
            if near.contains(&x) && near.contains(&z) {
                trees.extend(Tree::grow(ground, x, z, rng));
            }
        }
    }
    trees
}

impl Tree {
    fn grow(ground: &Ground, x: i32, z: i32, mut rng: Rng) -> Option<Self> {
        let plot = ground.plot(x, z);
        let chance = (plot.woods * 3.5).clamp(0.015, 0.85);
        if !plot.has_firm_grass() || rng.fraction() > chance {
            return None;
        }
        let species = if plot.height + rng.below(12) > HIGHLAND + 6 {
            &SPRUCE
        } else if plot.flora + 0.5 * rng.fraction() > 0.5 {
            &BIRCH
        } else if rng.below(4) == 0 {
            &GREAT_OAK
        } else {
            &OAK
        };
        let bare_trunk = species.bare_trunk + rng.below(3);
        Some(Self {
            root: [x, plot.height, z],
            bare_trunk,
            species,
            gaps: rng.below(1 << GAP_BITS),
        })
    }

    /// The y of its highest leaves.
    pub fn top(&self) -> i32 {
        self.root[1] + self.bare_trunk + self.species.crown.len() as i32
    }

    pub fn paint_trunk(&self, canvas: &mut Canvas) {
        let [x, ground, z] = self.root;
        canvas.set(self.root, Material::Dirt);
        (ground + 1..self.top() - 1).for_each(|y| canvas.set([x, y, z], self.species.log));
    }

    pub fn paint_crown(&self, canvas: &mut Canvas) {
        let [x, ground, z] = self.root;
        let shown = canvas.bottom..canvas.bottom + 16;
        let layers = (ground + self.bare_trunk + 1..).zip(self.species.crown);
        for (y, &radius_squared) in layers.filter(|(y, _)| shown.contains(y)) {
            for dz in -REACH..=REACH {
                for dx in -REACH..=REACH {
                    let is_leaf = match (dx * dx + dz * dz).cmp(&radius_squared) {
                        Ordering::Less => true,
                        Ordering::Equal => {
                            radius_squared < LEAST_WITH_GAPS || !self.has_gap(dx, y, dz)
                        }
                        Ordering::Greater => false,
                    };
                    if is_leaf {
                        canvas.replace([x + dx, y, z + dz], Material::Air, self.species.leaves);
                    }
                }
            }
        }
    }

    /// Whether an outermost leaf is missing. The factors give neighbouring leaves different bits.
    fn has_gap(&self, dx: i32, y: i32, dz: i32) -> bool {
        let bit = (dx * 5 + dz * 11 + y * 7).rem_euclid(GAP_BITS);
        self.gaps & (1 << bit) != 0
    }
}

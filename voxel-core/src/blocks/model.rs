//! What a state looks like: quads, and the surfaces that they wear.

use std::any::Any;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::Layer;
use super::chance::{Dice, position_seed};
use crate::space::BiomeTint;
use crate::{BlockPos, Face};

/// A part of one side of a cell, as 16 rows of 16 bits.
///
/// Bit `u` of row `v` is a sixteenth by a sixteenth, where `(u, v)` is `(x, z)` on y sides,
/// `(x, y)` on z sides and `(z, y)` on x sides. So the masks of touching sides line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FaceMask(pub [u16; 16]);

impl FaceMask {
    /// None of the side.
    pub const EMPTY: FaceMask = FaceMask([0; 16]);
    /// All of the side.
    pub const FULL: FaceMask = FaceMask([u16::MAX; 16]);

    /// What either mask covers.
    #[inline]
    pub fn union(&self, other: &FaceMask) -> FaceMask {
        FaceMask(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    /// What both masks cover.
    pub(crate) fn intersection(&self, other: &FaceMask) -> FaceMask {
        FaceMask(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    /// Whether this mask covers all that `other` does.
    #[inline]
    pub fn covers(&self, other: &FaceMask) -> bool {
        self.union(other) == *self
    }

    /// Whether it has the last bit of its last row.
    pub(crate) fn has_last_corner(&self) -> bool {
        self.0[15] & (1 << 15) != 0
    }
}

/// Geometry that many states may share: all stairs of one form have one model.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// At most [`Model::MAX_QUADS`]. A resource pack may give a state several looks, of which each
    /// cell shows one. These are the quads of all, and [`Model::shown_at`] picks among them.
    pub quads: Vec<ModelQuad>,
    /// See [`ModelExt::choices`].
    pub(crate) choices: Choices,
    /// See [`ModelExt::is_flat`].
    pub(crate) is_flat: bool,
    /// See [`ModelExt::cover`].
    pub(crate) cover: [FaceMask; 6],
    /// See [`ModelExt::octants`].
    pub(crate) octants: u8,
    /// See [`ModelExt::overhang`].
    pub(crate) overhang: Vec<([i8; 3], u8)>,
    /// See [`ModelExt::baked`].
    pub(crate) baked: Baked,
}

/// How a cell picks among the quads of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// The alternatives of each part of the model. If there is no part, every quad shows.
    pub(crate) parts: Vec<Vec<Alternative>>,
    /// Whether the parts take their chances from a second seed, as those of a multipart model do.
    pub(crate) reseeds: bool,
    /// Whether they take them from the cell below.
    pub(crate) is_upper_half: bool,
}

/// Some quads of a model, and how likely a cell is to show them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alternative {
    pub weight: u16,
    pub first: u16,
    pub end: u16,
}

impl Choices {
    /// Whether every cell shows every quad.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// For each part, the numbers of the quads that a cell shows.
    pub fn at(&self, cell: BlockPos) -> impl Iterator<Item = Range<usize>> {
        let below = i32::from(self.is_upper_half);
        let mut seed = position_seed(BlockPos { y: cell.y.wrapping_sub(below), ..cell });
        if self.reseeds {
            seed = Dice::new(seed).next_seed();
        }
        self.parts.iter().map(move |alternatives| {
            let total = alternatives.iter().map(|it| u32::from(it.weight)).sum();
            let mut left = Dice::new(seed).below(total);
            for alternative in alternatives {
                match left.checked_sub(alternative.weight.into()) {
                    Some(rest) => left = rest,
                    None => return alternative.first.into()..alternative.end.into(),
                }
            }
            0..0
        })
    }
}

/// What the mesher has worked out from a model. It follows from the rest, and so is never compared.
#[derive(Clone, Default)]
pub(crate) struct Baked(OnceLock<Arc<dyn Any + Send + Sync + UnwindSafe + RefUnwindSafe>>);

impl PartialEq for Baked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Baked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// How a model hides and shades its neighbours.
#[easy_ext::ext(ModelExt)]
pub impl Model {
    /// What the quads that lie in each side of the cell cover of it, rounded inward, indexed by
    /// [`Face`]. It hides a neighbour's faces if the state is in the opaque layer, or if both are
    /// of one cull group.
    #[inline(always)]
    fn cover(&self) -> &[FaceMask; 6] {
        &self.cover
    }

    /// The eighths of the cell that are solid enough to shade a corner that they touch: bit
    /// `x + 2z + 4y`, with each coordinate 0 for the lower half and 1 for the upper.
    #[inline(always)]
    fn octants(&self) -> u8 {
        self.octants
    }

    /// The same for cells next to its own that the model reaches into, by their offset.
    #[inline(always)]
    fn overhang(&self) -> &[([i8; 3], u8)] {
        &self.overhang
    }

    /// Which quads each cell shows.
    #[inline(always)]
    fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Whether its quads have one level of light each, and no occlusion.
    #[inline(always)]
    fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// The mesher's own form of the model, which `bake` makes when it is first asked for.
    ///
    /// # Panics
    /// If it was first asked for as another type.
    #[inline]
    fn baked<T>(&self, bake: fn(&Model) -> T) -> &T
    where
        T: Any + Send + Sync + UnwindSafe + RefUnwindSafe,
    {
        let baked: &dyn Any = &**self.baked.0.get_or_init(|| Arc::new(bake(self)));
        baked.downcast_ref().expect("only the mesher bakes models")
    }
}

impl Model {
    /// The most quads that a model may have.
    pub const MAX_QUADS: usize = 4096;

    /// The numbers of the quads that a block in this cell shows.
    pub fn shown_at(&self, cell: BlockPos) -> Vec<usize> {
        if self.choices.is_empty() {
            return (0..self.quads.len()).collect();
        }
        self.choices.at(cell).flatten().collect()
    }

    /// See [`Traits::is_cube`](super::Traits).
    pub(crate) fn is_cube(&self) -> bool {
        let sides = self.quads.iter().take(6).map(|quad| quad.cull);
        self.choices.is_empty()
            && sides.eq(Face::ALL.map(Some))
            && self.quads.iter().all(ModelQuad::is_whole_side)
    }

    /// Whether the textures of a cube go on seamlessly where its quads are stretched, and its six
    /// sides are of one layer.
    pub(crate) fn repeats(&self) -> bool {
        let first_layer = self.quads.first().and_then(|quad| quad.layer);
        self.quads.iter().take(6).all(|quad| quad.layer == first_layer)
            && self.quads.iter().all(|quad| quad.shows_whole_texture())
    }
}

/// One quad of a [`Model`], seen from one side only.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelQuad {
    /// Counter-clockwise as seen from the front, in blocks from the cell's least corner. A
    /// rectangle with a `facing` starts at its least corner and follows [`Face::edges`].
    pub corners: [[f32; 3]; 4],
    /// Texture coordinates of the corners; (0, 0) is the top left of the image.
    pub uvs: [[f32; 2]; 4],
    /// The unit normal to light it by. It points up for a quad that is to be as bright from every side.
    pub normal: [f32; 3],
    /// The normal as a side, if it lies along an axis.
    pub facing: Option<Face>,
    /// The side whose neighbour can hide it.
    pub cull: Option<Face>,
    /// See [`ModelQuadExt::footprint`].
    pub(crate) footprint: FaceMask,
    /// Which of the state's [`Surface`]s it wears.
    pub surface: u8,
    /// Its layer, if that is not its state's.
    pub layer: Option<Layer>,
    /// The least light that it is drawn with, from 0 to 15.
    pub emission: u8,
}

/// How a neighbour hides a quad.
#[easy_ext::ext(ModelQuadExt)]
pub impl ModelQuad {
    /// What the neighbour at `cull` must cover to hide it: its outline there, rounded outward.
    #[inline(always)]
    fn footprint(&self) -> &FaceMask {
        &self.footprint
    }

    /// Whether it is all of the side whose neighbour can hide it.
    fn is_whole_side(&self) -> bool {
        self.cull.is_some_and(|face| {
            let corners = super::parts::Cuboid::FULL.corners(face);
            self.corners == corners.map(|corner| corner.map(|length| f32::from(length != 0)))
        })
    }

    /// Whether it shows its texture once, whole, however that is turned or mirrored.
    fn shows_whole_texture(&self) -> bool {
        let is_at_edge = |&part: &f32| part == 0.0 || part == 1.0;
        let is_one_step = |corner: usize| {
            let [from, to] = [self.uvs[corner], self.uvs[(corner + 1) % 4]];
            (from[0] == to[0]) != (from[1] == to[1]) && from != self.uvs[(corner + 2) % 4]
        };
        self.uvs.as_flattened().iter().all(is_at_edge) && (0..4).all(is_one_step)
    }
}

/// The texture and colour of a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// An index into the table's list of texture names. 0 is no texture.
    pub texture: u32,
    /// An index into the table's list of tint names, such as `grass`. 0 is no tint.
    pub tint: u8,
    /// Its average colour, tint included, in sRGB with alpha, for hosts that use no textures.
    pub colour: [u8; 4],
    /// The sRGB colour that its texture is multiplied by, in plains. It is white if it has no tint.
    pub tint_colour: [u8; 3],
    /// See [`SurfaceExt::biome_tint`].
    pub(crate) biome_tint: Option<BiomeTint>,
}

impl Surface {
    /// The tint that changes nothing.
    pub(crate) const WHITE: [u8; 3] = [u8::MAX; 3];
}

impl Default for Surface {
    /// Clear, with no texture and no tint.
    fn default() -> Self {
        Self { texture: 0, tint: 0, colour: [0; 4], tint_colour: Self::WHITE, biome_tint: None }
    }
}

/// How a surface follows the biomes.
#[easy_ext::ext(SurfaceExt)]
pub impl Surface {
    /// Its tint, if that has another colour in each biome.
    #[inline(always)]
    fn biome_tint(&self) -> Option<BiomeTint> {
        self.biome_tint
    }
}

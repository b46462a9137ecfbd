//! What a state looks like: quads, and the surfaces that they wear.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::Face;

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
    /// At most [`Model::MAX_QUADS`].
    pub quads: Vec<ModelQuad>,
    /// See [`ModelExt::cover`].
    pub(crate) cover: [FaceMask; 6],
    /// See [`ModelExt::octants`].
    pub(crate) octants: u8,
    /// See [`ModelExt::overhang`].
    pub(crate) overhang: Vec<([i8; 3], u8)>,
    /// See [`ModelExt::baked`].
    pub(crate) baked: Baked,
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
    pub const MAX_QUADS: usize = 1024;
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
    /// The unit normal.
    pub normal: [f32; 3],
    /// The normal as a side, if it lies along an axis.
    pub facing: Option<Face>,
    /// The side whose neighbour can hide it.
    pub cull: Option<Face>,
    /// See [`ModelQuadExt::footprint`].
    pub(crate) footprint: FaceMask,
    /// Which of the state's [`Surface`]s it wears.
    pub surface: u8,
}

/// How a neighbour hides a quad.
#[easy_ext::ext(ModelQuadExt)]
pub impl ModelQuad {
    /// What the neighbour at `cull` must cover to hide it: its outline there, rounded outward.
    #[inline(always)]
    fn footprint(&self) -> &FaceMask {
        &self.footprint
    }
}

/// The texture and colour of a quad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// An index into the table's list of texture names. 0 is no texture.
    pub texture: u32,
    /// An index into the table's list of tint names, such as `grass`. 0 is no tint.
    pub tint: u8,
    /// Its average colour, tint included, in sRGB with alpha, for hosts that use no textures.
    pub colour: [u8; 4],
}

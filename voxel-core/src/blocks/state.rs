//! A block state's id, and the facts about it that kernels read most.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{FaceMask, Model, Offset};

/// The number of a block state in a [`BlockTable`](crate::BlockTable).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct BlockId(pub u32);

impl BlockId {
    /// Air, in every table.
    pub const AIR: BlockId = BlockId(0);
    /// What a read gives for a cell that has not been loaded. It cannot be stored.
    pub const UNKNOWN: BlockId = BlockId(u32::MAX);
}

/// The pass in which a host draws a face.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Layer {
    /// Every texel is solid.
    #[default]
    Opaque,
    /// Each texel is solid or discarded.
    Cutout,
    /// Blended with what lies behind.
    Translucent,
}

impl Layer {
    /// All three, in the order of their numbers, which is also the order to draw them in.
    pub const ALL: [Layer; 3] = [Layer::Opaque, Layer::Cutout, Layer::Translucent];

    pub(crate) fn is_opaque(self) -> bool {
        self == Self::Opaque
    }
}

/// Which movement rules a fluid follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FluidKind {
    /// Can be swum in.
    Water,
    /// Thick and slow.
    Lava,
}

/// The fluid in a cell, be it the whole block or the water in a waterlogged one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fluid {
    /// Water or lava.
    pub kind: FluidKind,
    /// 1 to 8. The surface is at `amount / 9` of the cell.
    pub amount: u8,
    /// Whether it is falling.
    pub falling: bool,
}

impl Fluid {
    /// The fluid at a `level` from 0 to 15, of which 0 is a source and 8 or more is falling.
    pub(super) fn at_level(kind: FluidKind, level: u8) -> Self {
        Self { kind, amount: if level < 8 { 8 - level } else { 8 }, falling: level >= 8 }
    }

    /// Whether it is a source: full, and not falling.
    #[inline]
    pub fn is_source(self) -> bool {
        self.amount == 8 && !self.falling
    }
}

/// A box in a state's shape, in blocks from the least corner of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeBox {
    /// The least corner.
    pub min: [f64; 3],
    /// The greatest corner.
    pub max: [f64; 3],
}

/// The part of each side of a cell that light cannot cross, indexed by [`Face`](crate::Face).
pub type LightShape = [FaceMask; 6];

/// The facts about a state that kernels read for every palette entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traits {
    /// The light that it gives, 0 to 15.
    pub emission: u8,
    /// The same in red, green and blue. The greatest of the three equals `emission`.
    pub emission_colour: [u8; 3],
    /// Light that enters loses this much, and at least 1. Above 0 it ends direct sky light.
    pub opacity: u8,
    /// The layer of its model, but for quads that have their own. Its fluid has its own too.
    pub layer: Layer,
    /// The fluid that it holds.
    pub fluid: Option<Fluid>,
    /// Whether it is a kind of air.
    pub is_air: bool,
    /// See [`TraitsExt::has_quads`].
    pub(crate) has_quads: bool,
    /// Whether its model starts with the six whole sides of the cell, in the order of
    /// [`Face`](crate::Face), and has no other quad but overlays on those.
    pub is_cube: bool,
    /// Whether it hides every face against it, as a cube in the opaque layer does.
    pub is_opaque_cube: bool,
    /// How its model is moved from the middle of its cell.
    pub model_offset: Option<Offset>,
    /// How its collision and outline boxes are.
    pub shape_offset: Option<Offset>,
    /// Whether it is drawn as if under full light, as a magma block is.
    pub is_full_bright: bool,
    /// See [`TraitsExt::merges`].
    pub(crate) merges: bool,
    /// See [`TraitsExt::is_upper_half`].
    pub(crate) is_upper_half: bool,
    /// See [`TraitsExt::borrows_light`].
    pub(crate) borrows_light: bool,
    /// How the model of a resource pack is put on it.
    pub(crate) fitting: Fitting,
    /// See [`TraitsExt::shades`].
    pub(crate) shades: bool,
    /// See [`TraitsExt::overhangs`].
    pub(crate) overhangs: bool,
    /// See [`TraitsExt::has_light_shape`].
    pub(crate) has_light_shape: bool,
    /// Whether it has any collision box.
    pub collides: bool,
    /// See [`TraitsExt::is_full_collision`].
    pub(crate) is_full_collision: bool,
    /// See [`TraitsExt::collision_overhangs`].
    pub(crate) collision_overhangs: bool,
    /// See [`TraitsExt::outline_overhangs`].
    pub(crate) outline_overhangs: bool,
    /// See [`TraitsExt::is_own_fluid`].
    pub(crate) is_own_fluid: bool,
    /// See [`TraitsExt::cull_group`].
    pub(crate) cull_group: u32,
}

/// What a state says of the models that resource packs have for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fitting {
    /// How they are moved from the middle of the cell.
    pub offset: Option<Offset>,
    /// The `tintindex` of the faces that take its tint.
    pub tint_index: u8,
    /// Whether its own quads that wear the surface `detail` are drawn with them.
    pub keeps_detail: bool,
}

impl Traits {
    /// These traits, with those that follow from a model as that one has them.
    pub(super) fn with_model(self, model: &Model) -> Self {
        let is_cube = model.is_cube();
        // The mesher draws a solid cube's sides in the opaque layer, and overlays only on those.
        let may_merge = if self.is_opaque_cube {
            model.quads.first().is_some_and(|quad| quad.layer.is_none_or(Layer::is_opaque))
        } else {
            model.quads.len() == 6
        };
        Self {
            has_quads: !model.quads.is_empty(),
            is_cube,
            merges: is_cube && may_merge && self.model_offset.is_none() && model.repeats(),
            shades: model.octants != 0,
            overhangs: !model.overhang.is_empty(),
            ..self
        }
    }
}

/// The traits that only the kernels read.
#[easy_ext::ext(TraitsExt)]
pub impl Traits {
    /// Whether its model has any quad. Fluid surfaces are not part of the model.
    #[inline(always)]
    fn has_quads(&self) -> bool {
        self.has_quads
    }

    /// Whether it is a cube whose sides can merge with those of others like it.
    #[inline(always)]
    fn merges(&self) -> bool {
        self.merges
    }

    /// Whether it stands on its other half, and so takes its tint and its chances from the cell below.
    #[inline(always)]
    fn is_upper_half(&self) -> bool {
        self.is_upper_half
    }

    /// Whether it lets in no light only because nothing is known of it but its looks. Its cell is
    /// then drawn with the light of those around it.
    #[inline(always)]
    fn borrows_light(&self) -> bool {
        self.borrows_light
    }

    /// Whether a part of it shades its surroundings: its model has some solid octant.
    #[inline(always)]
    fn shades(&self) -> bool {
        self.shades
    }

    /// Whether its model shades cells other than its own.
    #[inline(always)]
    fn overhangs(&self) -> bool {
        self.overhangs
    }

    /// Whether its shape blocks light on any side.
    #[inline(always)]
    fn has_light_shape(&self) -> bool {
        self.has_light_shape
    }

    /// Whether its collision is exactly the full cube.
    #[inline(always)]
    fn is_full_collision(&self) -> bool {
        self.is_full_collision
    }

    /// Whether a collision box leaves its cell.
    #[inline(always)]
    fn collision_overhangs(&self) -> bool {
        self.collision_overhangs
    }

    /// Whether an outline box leaves its cell.
    #[inline(always)]
    fn outline_overhangs(&self) -> bool {
        self.outline_overhangs
    }

    /// Whether it is a fluid that a pack has added, and so is not drawn as water or lava.
    #[inline(always)]
    fn is_own_fluid(&self) -> bool {
        self.is_own_fluid
    }

    /// Faces between two states of one group hide each other although they are see-through, as
    /// between two blocks of glass. 0 is no group.
    #[inline(always)]
    fn cull_group(&self) -> u32 {
        self.cull_group
    }
}

//! The yes-or-no questions that kernels ask about blocks, most of which have a mask in a section.

use std::ops::BitOr;

use crate::internal::{BlockTableExt, FaceMask};
use crate::{BlockId, BlockTable, Face, FluidKind, Layer, Traits};

/// A property that a block state has or lacks. Its number is its bit in [`Classes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(pub(super) u8);

impl Class {
    /// An opaque cube, which hides every face against it.
    pub const SOLID: Class = Class(0);
    /// Is not solid, but shades every corner of its cell all the same, as leaves do.
    pub const SHADES_LIKE_SOLID: Class = Class(1);
    /// Shades only some corners of its cell, or corners of other cells.
    pub const SHADES_PARTLY: Class = Class(2);
    /// A cube that can be seen through, such as glass or leaves.
    pub const CLEAR_CUBE: Class = Class(3);
    /// Is drawn quad by quad, as all are that have quads and do not merge.
    pub const MODEL: Class = Class(4);
    /// Is not solid, but may hide a face against it.
    pub const COVERS: Class = Class(5);
    /// Holds water.
    pub const WATER: Class = Class(6);
    /// Holds lava.
    pub const LAVA: Class = Class(7);
    /// Holds a fluid at its greatest amount.
    pub const FULL_FLUID: Class = Class(8);
    /// Gives light. Few cells do, so its mask is a sparse one.
    pub const EMITS: Class = Class(9);
    /// Has an opacity above 0, and so ends direct sky light.
    pub const STOPS_SKY: Class = Class(10);
    /// Has an opacity above 1, so that light does not enter it at the usual cost.
    pub const DENSE: Class = Class(11);
    /// Has an opacity from 2 to 14.
    pub const DIM: Class = Class(12);
    /// Blocks light by its shape on some side.
    pub const SHAPED: Class = Class(13);
    /// Blocks a part of some side that includes the side's last corner. Two parts can only add up
    /// to a whole side if one of them does, which rules out most pairs, such as snow beside snow.
    pub const BLOCKS_LAST_CORNER: Class = Class(14);
    /// The first of six, one for each side: see [`Self::seals`].
    const FIRST_SEALS: Class = Class(15);
    /// Has quads that reach out of its cell.
    pub const REACHES_OUT: Class = Class(21);
    /// Has a collision or outline box that leaves its cell, as a fence does.
    pub const OVERHANGS: Class = Class(22);
    /// Breaks the rule that [`Self::STOPS_SKY`] is what is dense or holds a fluid, as leaves do.
    /// Most sections have no such block, and so need no mask to tell where the sky stops.
    pub const SKY_EXCEPTION: Class = Class(23);
    /// The classes so far. Those after them never have a mask.
    pub(super) const COUNT: usize = 24;
    /// Has a surface whose tint follows the biomes.
    pub const TINTED: Class = Class(24);
    /// Has quads that glow, or that are moved from the middle of their cell.
    pub const GLOWS_OR_MOVES: Class = Class(25);
    /// Is a solid cube with overlays on its sides, as a grass block of a resource pack is.
    pub const HAS_OVERLAYS: Class = Class(26);
    /// See [`TraitsExt::borrows_light`](crate::internal::TraitsExt::borrows_light).
    pub const BORROWS_LIGHT: Class = Class(27);

    /// Whether a state has [`Self::MODEL`].
    #[inline(always)]
    pub const fn is_model(traits: &Traits) -> bool {
        !traits.merges && (traits.has_quads || traits.is_opaque_cube)
    }

    /// Blocks light on the whole of this side.
    #[inline(always)]
    pub const fn seals(face: Face) -> Class {
        Class(Self::FIRST_SEALS.0 + face as u8)
    }
}

/// A set of [`Class`]es.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(pub(super) u32);

impl Classes {
    /// No class: the set of air.
    pub const NONE: Classes = Classes(0);
    /// Those whose cells are too few, or too seldom asked for, to be worth a mask of 512 bytes.
    pub(super) const UNMASKED: Classes = Classes::of([
        Class::MODEL,
        Class::EMITS,
        Class::STOPS_SKY,
        Class::REACHES_OUT,
        Class::OVERHANGS,
        Class::TINTED,
        Class::GLOWS_OR_MOVES,
        Class::HAS_OVERLAYS,
        Class::BORROWS_LIGHT,
    ]);
    pub(super) const ALL: Classes = Classes(((1 << Class::COUNT) - 1) | Self::UNMASKED.0);

    /// Added in a memo, to tell one of no classes from one that is yet to be written.
    const IS_KNOWN: u32 = 1;

    /// The set of these classes.
    pub const fn of<const N: usize>(classes: [Class; N]) -> Classes {
        let mut bits = 0;
        let mut index = 0;
        while index < N {
            bits |= 1 << classes[index].0;
            index += 1;
        }
        Classes(bits)
    }

    /// The classes that a state belongs to.
    #[inline]
    pub fn of_block(table: &BlockTable, block: BlockId) -> Classes {
        Self::known_of_block(table, block).unwrap_or_else(|| Self::work_out_and_keep(table, block))
    }

    /// The same, if the table has the state and they have been asked for before.
    #[inline]
    pub(crate) fn known_of_block(table: &BlockTable, block: BlockId) -> Option<Classes> {
        table.memo(block)?.get().checked_sub(Self::IS_KNOWN).map(Classes)
    }

    #[cold]
    fn work_out_and_keep(table: &BlockTable, block: BlockId) -> Classes {
        let classes = Self::work_out(table, block);
        if let Some(memo) = table.memo(block) {
            memo.set(classes.0 + Self::IS_KNOWN);
        }
        classes
    }

    fn work_out(table: &BlockTable, block: BlockId) -> Classes {
        let traits = table.traits(block);
        let model = table.model(block);
        let shape = table.light_shape(block);
        let solid = traits.is_opaque_cube;
        let kind = traits.fluid.map(|fluid| fluid.kind);
        let hides = traits.layer == Layer::Opaque || traits.cull_group != 0;
        let may_pair = |side: &FaceMask| *side != FaceMask::FULL && side.has_last_corner();
        let shades_all = model.octants == u8::MAX;
        let shades_some = model.octants != 0 && !shades_all;
        let mut corners = model.quads.iter().flat_map(|quad| quad.corners.as_flattened());
        let moves = traits.model_offset.is_some();
        let glows = traits.emission > 0
            || traits.is_full_bright
            || model.quads.iter().any(|quad| quad.emission > 0);
        let answers = [
            (Class::SOLID, solid),
            (Class::SHADES_LIKE_SOLID, !solid && shades_all),
            (Class::SHADES_PARTLY, !solid && (traits.overhangs || shades_some)),
            (Class::CLEAR_CUBE, traits.merges && !solid),
            (Class::MODEL, Class::is_model(traits)),
            (Class::COVERS, !solid && !moves && hides && model.cover != [FaceMask::EMPTY; 6]),
            (Class::WATER, kind == Some(FluidKind::Water)),
            (Class::LAVA, kind == Some(FluidKind::Lava)),
            (Class::FULL_FLUID, traits.fluid.is_some_and(|fluid| fluid.amount == 8)),
            (Class::EMITS, traits.emission > 0),
            (Class::STOPS_SKY, traits.opacity > 0),
            (Class::SKY_EXCEPTION, (traits.opacity > 0) != (traits.opacity > 1 || kind.is_some())),
            (Class::DENSE, traits.opacity > 1),
            (Class::DIM, (2..15).contains(&traits.opacity)),
            (Class::SHAPED, traits.has_light_shape),
            (Class::BLOCKS_LAST_CORNER, shape.iter().any(may_pair)),
            (Class::OVERHANGS, traits.collision_overhangs || traits.outline_overhangs),
            (Class::REACHES_OUT, moves || corners.any(|at| !(0.0..=1.0).contains(at))),
            (Class::TINTED, table.surfaces(block).iter().any(|it| it.biome_tint.is_some())),
            (Class::GLOWS_OR_MOVES, glows || moves),
            (Class::HAS_OVERLAYS, traits.merges && model.quads.len() > 6),
            (Class::BORROWS_LIGHT, traits.borrows_light),
        ];
        let seals =
            Face::ALL.map(|face| (Class::seals(face), shape[face as usize] == FaceMask::FULL));
        let mut classes = Classes::NONE;
        for &(class, is_held) in answers.iter().chain(&seals) {
            if is_held {
                classes = classes | Classes::of([class]);
            }
        }
        classes
    }

    /// Whether the set has this class.
    #[inline(always)]
    pub const fn has(self, class: Class) -> bool {
        self.0 & (1 << class.0) != 0
    }

    /// Whether the two sets share a class.
    #[inline(always)]
    pub const fn meets(self, other: Classes) -> bool {
        self.0 & other.0 != 0
    }

    /// The classes that are in both sets.
    #[inline(always)]
    pub(super) const fn within(self, other: Classes) -> Classes {
        Classes(self.0 & other.0)
    }

    #[inline(always)]
    pub(super) const fn without(self, other: Classes) -> Classes {
        Classes(self.0 & !other.0)
    }

    /// The first class of a set that has any.
    #[inline(always)]
    pub(super) const fn first(self) -> Class {
        Class(self.0.trailing_zeros() as u8)
    }

    /// Its classes, in the order of their numbers.
    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Class> {
        std::iter::from_fn(move || {
            let first = (self != Self::NONE).then(|| self.first());
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }
}

impl BitOr for Classes {
    type Output = Classes;
    #[inline(always)]
    fn bitor(self, other: Classes) -> Classes {
        Classes(self.0 | other.0)
    }
}

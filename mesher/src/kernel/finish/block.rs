//! What the quads of one state get, worked out once for a section.

use voxrt_core::internal::{BiomeTint, Class, Classes, SurfaceExt, TraitsExt};
use voxrt_core::{BlockId, BlockTable, ModelQuad, Offset, Surface, Traits};

use super::glow::Glow;
use super::sieve::Sieve;
use super::tints::SectionTints;
use crate::PackedQuad;
use crate::extras::TintWord;
use crate::kernel::looks::block_slot;
use crate::quad::facing_number;

/// A quad that is cut wherever a tint changes.
#[derive(Clone, Copy)]
pub struct TintedQuad {
    pub quad: PackedQuad,
    pub tint: BiomeTint,
    /// If it does not wear the tint, its overlay does, whose shape it must keep.
    pub wears_tint: bool,
    /// The upper half of a tall plant has the colour of the cell below.
    pub is_upper_half: bool,
}

impl TintedQuad {
    /// A quad that wears a tint, in the colour of its own cells.
    #[inline(always)]
    pub fn wearing(quad: PackedQuad, tint: BiomeTint) -> Self {
        Self { quad, tint, wears_tint: true, is_upper_half: false }
    }
}

/// Which of a state's surfaces have another colour than in plains.
#[derive(Clone, Copy)]
enum Tinted {
    None,
    All(BiomeTint),
    Some,
}

/// What each quad of a state gets, where that is one tint and nothing else. Leaves are such, and most
/// quads that get anything are theirs.
#[derive(Clone, Copy)]
pub enum Shortcut {
    /// The tint has one colour throughout the section.
    Colour(TintWord),
    Tint(BiomeTint),
}

#[derive(Clone, Copy)]
pub struct BlockFinish<'a> {
    block: BlockId,
    traits: &'a Traits,
    quads: &'a [ModelQuad],
    surfaces: &'a [Surface],
    tinted: Tinted,
    may_glow: bool,
    pub offset: Option<Offset>,
    pub shortcut: Option<Shortcut>,
}

impl<'a> BlockFinish<'a> {
    #[inline(never)]
    fn new(table: &'a BlockTable, block: BlockId, is_lit: bool, tints: &mut SectionTints) -> Self {
        let traits = table.traits(block);
        let surfaces = table.surfaces(block);
        let mut worn = surfaces.iter().map(|surface| surface.biome_tint());
        let first = surfaces.first().and_then(|surface| surface.biome_tint());
        let is_alike = worn.clone().all(|tint| tint == first);
        let tinted = match first.filter(|_| is_alike) {
            Some(tint) if !tints.is_plains(tint) => Tinted::All(tint),
            None if worn.any(|tint| tint.is_some_and(|tint| !tints.is_plains(tint))) => {
                Tinted::Some
            }
            _ => Tinted::None,
        };
        let may_glow = is_lit && Classes::of_block(table, block).has(Class::GLOWS_OR_MOVES);
        let is_plain = !may_glow && traits.merges() && !traits.is_upper_half();
        let shortcut = match tinted {
            Tinted::All(tint) if is_plain && traits.fluid.is_none() => {
                Some(tints.even_colour(tint).map_or(Shortcut::Tint(tint), Shortcut::Colour))
            }
            _ => None,
        };
        Self {
            block,
            traits,
            quads: &table.model(block).quads,
            surfaces,
            tinted,
            may_glow,
            shortcut,
            offset: traits.model_offset,
        }
    }

    /// A bit for each facing whose quads may get anything.
    pub fn facings(&self) -> u8 {
        if self.may_glow || self.offset.is_some() {
            return Sieve::ALL_FACINGS;
        }
        match self.tinted {
            Tinted::None => 0,
            // Of a grass block, that leaves out all but the top.
            Tinted::Some if self.traits.is_opaque_cube => {
                let tinted = self.quads.iter().filter(|quad| self.tint_of(quad.surface).is_some());
                tinted.fold(0, |facings, quad| facings | (1 << facing_number(quad.facing)))
            }
            _ => Sieve::ALL_FACINGS,
        }
    }

    #[inline(always)]
    pub fn glow_of(&self, quad: PackedQuad) -> Option<Glow> {
        if !self.may_glow {
            return None;
        }
        let of_quad = self.model_quad(quad).map_or(0, |it| it.emission);
        let floor = if self.traits.is_full_bright { 15 } else { of_quad };
        Glow::new(self.traits.emission_colour, floor)
    }

    #[inline(always)]
    pub fn tinted(&self, quad: PackedQuad) -> Option<TintedQuad> {
        let own = match self.tinted {
            Tinted::None => return None,
            Tinted::All(tint) => Some(tint),
            Tinted::Some => self.tint_of(
                self.model_quad(quad).map_or_else(|| quad.fluid_surface(), |it| it.surface),
            ),
        };
        let tint = own.or_else(|| self.tint_of_overlay(quad))?;
        let is_upper_half = self.traits.is_upper_half();
        Some(TintedQuad { quad, tint, wears_tint: own.is_some(), is_upper_half })
    }

    /// The tint of another quad on the same side of a cube.
    fn tint_of_overlay(&self, quad: PackedQuad) -> Option<BiomeTint> {
        let quads = if self.traits.merges() { self.quads } else { &[] };
        let mut on_same_side = quads.iter().filter(|it| it.cull == quad.facing());
        on_same_side.find_map(|it| self.tint_of(it.surface))
    }

    #[inline(always)]
    fn tint_of(&self, surface: u8) -> Option<BiomeTint> {
        self.surfaces.get(usize::from(surface))?.biome_tint()
    }

    #[inline(always)]
    fn model_quad(&self, quad: PackedQuad) -> Option<&ModelQuad> {
        self.quads.get(quad.model_quad()?)
    }
}

/// The finishes that were last asked for. A section has few blocks that need one.
pub struct BlockFinishes<'a> {
    table: &'a BlockTable,
    is_lit: bool,
    slots: [Option<BlockFinish<'a>>; SLOTS],
}

const SLOTS: usize = 64;

impl<'a> BlockFinishes<'a> {
    pub fn new(table: &'a BlockTable, is_lit: bool) -> Self {
        Self { table, is_lit, slots: [const { None }; _] }
    }

    #[inline(always)]
    pub fn get(&mut self, block: BlockId, tints: &mut SectionTints) -> &BlockFinish<'a> {
        let slot = &mut self.slots[block_slot::<SLOTS>(block)];
        if slot.as_ref().is_some_and(|known| known.block != block) {
            *slot = None;
        }
        slot.get_or_insert_with(|| BlockFinish::new(self.table, block, self.is_lit, tints))
    }
}

//! The last step: what a quad gets from its block's glow, and from its place in the world.
//!
//! Most quads get nothing. Sections with none of the blocks that do skip this step, and in the others
//! a [`Sieve`] finds their quads.

mod block;
mod cutting;
mod glow;
mod sieve;
mod tints;

use voxrt_core::internal::{BlockTableExt, Class, Classes, MaskedSection, TintRoom};
use voxrt_core::{BlockId, FluidKind, SectionMap, SectionPos};

use self::block::{BlockFinish, BlockFinishes, Shortcut, TintedQuad};
use self::cutting::cut_by_colour;
use self::sieve::Sieve;
use self::tints::SectionTints;
use super::FLUIDS;
use super::fluid_surface::CellLifts;
use super::fluids::lifts_of;
use crate::extras::TintWord;
use crate::packed::{FACINGS, GROUPS, PackedMeshExt, group_range};
use crate::{PackedMesh, PackedQuad, QuadExtras};

/// What finishing keeps from one section to the next, so that it need not allocate.
#[derive(Default)]
pub struct FinishScratch {
    tint_room: TintRoom,
    /// The quads that span several colours, each with its index, in order.
    to_cut: Vec<(usize, TintedQuad)>,
    /// A copy of the mesh that is being cut.
    uncut: PackedMesh,
}

impl FinishScratch {
    pub fn memory_bytes(&self) -> usize {
        self.tint_room.memory_bytes() + size_of_val(&*self.to_cut) + self.uncut.memory_bytes()
    }
}

pub struct Finisher<'a> {
    pub map: &'a SectionMap,
    pub own: &'a MaskedSection,
    pub pos: SectionPos,
    pub is_lit: bool,
    /// Sorted by cell.
    pub lifts: &'a [CellLifts],
}

impl Finisher<'_> {
    /// Whether any quad of the section can get anything.
    #[inline]
    pub fn is_needed(&self) -> bool {
        // With no light nothing glows, and what moves is a model.
        let may_glow_or_move = self.is_lit || self.own.has(Class::MODEL);
        self.own.classes().meets(Classes::of([Class::TINTED, Class::WATER]))
            || (may_glow_or_move && self.own.has(Class::GLOWS_OR_MOVES))
            || !self.lifts.is_empty()
    }

    #[inline(never)]
    pub fn finish(&self, mesh: &mut PackedMesh, scratch: &mut FinishScratch) {
        let FinishScratch { tint_room, to_cut, uncut } = scratch;
        let mut tints = SectionTints::new(self.map, self.pos, tint_room);
        let mut finishes = BlockFinishes::new(self.map.table(), self.is_lit);
        let sieve = self.sieve(&mut finishes, &mut tints);
        to_cut.clear();
        for group in (0..GROUPS).filter(|group| sieve.may_pass_any(group % FACINGS)) {
            let mut rest = group_range(&mesh.ends, group);
            while !rest.is_empty() {
                for index in sieve.sift(&mesh.quads, &mut rest, group % FACINGS) {
                    let quad = mesh.quads[index];
                    let finish = finishes.get(quad.block(), &mut tints);
                    let extras = match finish.shortcut {
                        Some(Shortcut::Colour(colour)) => QuadExtras::NONE.with_tint(colour),
                        Some(Shortcut::Tint(tint)) => {
                            let tinted = TintedQuad::wearing(quad, tint);
                            QuadExtras::NONE
                                .with_tint(colour_or_cut(index, tinted, &mut tints, to_cut))
                        }
                        None => self.finish_quad(mesh, index, finish, &mut tints, to_cut),
                    };
                    set_extras(mesh, index, extras);
                }
            }
        }
        if !to_cut.is_empty() {
            cut_by_colour(mesh, to_cut, &mut tints, uncut);
        }
        *tint_room = tints.into_room();
    }

    /// A sieve that passes all quads that get anything.
    fn sieve(&self, finishes: &mut BlockFinishes, tints: &mut SectionTints) -> Sieve {
        const FINISHED: Classes = Classes::of([Class::TINTED, Class::GLOWS_OR_MOVES]);
        let table = self.map.table();
        let mut sieve = Sieve::new();
        let mut consider = |block: BlockId| {
            let classes = Classes::of_block(table, block);
            if classes.meets(FLUIDS) && !self.lifts.is_empty() {
                sieve.let_pass(block, Sieve::ALL_FACINGS);
            } else if classes.meets(FINISHED) {
                sieve.let_pass(block, finishes.get(block, tints).facings());
            }
        };
        for (block, _) in self.own.counts() {
            consider(block);
        }
        // A fluid's quads name the block that draws it, which the section may lack.
        for (class, kind) in [(Class::WATER, FluidKind::Water), (Class::LAVA, FluidKind::Lava)] {
            if self.own.has(class) {
                consider(table.fluid_block(kind));
            }
        }
        sieve
    }

    /// Gives a quad its glow, and returns its extras.
    #[inline(never)]
    fn finish_quad(
        &self,
        mesh: &mut PackedMesh,
        index: usize,
        finish: &BlockFinish,
        tints: &mut SectionTints,
        to_cut: &mut Vec<(usize, TintedQuad)>,
    ) -> QuadExtras {
        let quad = mesh.quads[index];
        if let Some(glow) = finish.glow_of(quad) {
            glow.apply(&mut mesh.quads[index], mesh.colours.get_mut(index));
        }
        let shift = self.shift_of(quad, finish);
        match finish.tinted(quad) {
            Some(tinted) => shift.with_tint(colour_or_cut(index, tinted, tints, to_cut)),
            None => shift,
        }
    }

    /// A block's offset, or a fluid's lifts.
    #[inline(always)]
    fn shift_of(&self, quad: PackedQuad, finish: &BlockFinish) -> QuadExtras {
        if quad.is_fluid() {
            return self.lifts_of(quad).unwrap_or(QuadExtras::NONE);
        }
        match finish.offset {
            Some(offset) => QuadExtras::of_offset(offset.at(self.pos.block(quad.local()))),
            None => QuadExtras::NONE,
        }
    }

    fn lifts_of(&self, quad: PackedQuad) -> Option<QuadExtras> {
        let cell = quad.local().index() as u16;
        let found = self.lifts.binary_search_by_key(&cell, |it| it.cell).ok()?;
        Some(QuadExtras::of_lifts(lifts_of(quad.facing()?, self.lifts[found].lifts)))
    }
}

#[inline(always)]
fn set_extras(mesh: &mut PackedMesh, index: usize, extras: QuadExtras) {
    if mesh.extras.is_empty() {
        if extras == QuadExtras::NONE {
            return;
        }
        mesh.extras.resize(mesh.quads.len(), QuadExtras::NONE);
    }
    mesh.extras[index] = extras;
}

/// The colour of the quad at an index. If it has several, it is listed to be cut, and has none so far.
#[inline(always)]
fn colour_or_cut(
    index: usize,
    tinted: TintedQuad,
    tints: &mut SectionTints,
    to_cut: &mut Vec<(usize, TintedQuad)>,
) -> TintWord {
    tints.worn_colour(tinted).unwrap_or_else(|| {
        to_cut.push((index, tinted));
        TintWord::AS_IN_PLAINS
    })
}

//! The sections whose light has changed, so that they and their neighbours get new meshes.

use foldhash::HashMap;
use voxrt_core::SectionPos;
use voxrt_core::internal::{Isa, Kernel, LevelsRef, NeighbourSet};

use crate::flood::{Layers, digits};

/// The room that is kept after a large change has been drained, so that edits allocate nothing.
const KEPT_CAPACITY: usize = 64;

/// For each section whose stored light has changed, the sections around it that can see that.
#[derive(Default)]
pub struct Relit(HashMap<SectionPos, NeighbourSet>);

impl Relit {
    pub fn note(&mut self, pos: SectionPos, affected: NeighbourSet) {
        if affected != NeighbourSet::default() {
            self.0.entry(pos).or_default().0 |= affected.0;
        }
    }

    /// Empties it, and gives every section that can see a change. One may come more than once.
    pub fn drain(&mut self) -> impl Iterator<Item = SectionPos> + '_ {
        self.trim();
        self.0.drain().flat_map(|(pos, affected)| affected.around(pos))
    }

    /// Gives up the room that a large change has needed.
    pub fn trim(&mut self) {
        self.0.shrink_to(KEPT_CAPACITY);
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<(SectionPos, NeighbourSet)>()
    }
}

/// Finds the sections that hold or touch a cell in which a section's old and new light differ.
pub struct Difference<'a> {
    pub old: LevelsRef<'a>,
    pub new: LevelsRef<'a>,
    /// They are known to be equal outside these.
    pub layers: Layers,
}

impl Kernel for Difference<'_> {
    type Output = NeighbourSet;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> NeighbourSet {
        let Self { old, new, layers } = self;
        if old.as_uniform().is_some() && old.as_uniform() == new.as_uniform() {
            return NeighbourSet::default();
        }
        let mut in_any = isa.splat(0);
        for y in layers.iter() {
            in_any = in_any | digits::unequal(old.load(isa, y), new.load(isa, y));
        }
        let in_lowest = digits::unequal(old.load(isa, 0), new.load(isa, 0));
        let in_highest = digits::unequal(old.load(isa, 15), new.load(isa, 15));
        NeighbourSet::of_layers(isa, [in_lowest, in_any, in_highest])
    }
}

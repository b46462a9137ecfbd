//! Reading the cells that a rule looks at.
//!
//! An unknown cell reads as a plain cube, so a rule always comes to an end. The reader notes that it
//! has met one, and [`Cells::known`] then turns the rule's answer into the section to wait for.
//!
//! A flow spends most of its time in these reads, so they are inlined, except where size counts more.

use std::cell::Cell;

use voxrt_core::internal::{
    BlockTableExt, FaceMask, HistoryExt, MaskedSection, SectionMapExt, UpdateRules,
};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face, SectionMap, SectionPos};

use crate::Obstacles;
use crate::state::{Cover, State};

/// The states that a cache holds. Each has one place, by the low bits of its id.
const CACHED_STATES: usize = 256;
/// The point in a cell from which the host's ground is measured. It lies a little off the centre,
/// so that ground which ends on a half or a diagonal of the cell never runs through it.
const PROBE: [f64; 3] = [0.5 + 1.0 / 128.0, 0.5 + 1.0 / 32.0, 0.5 + 1.0 / 256.0];

/// The section that a rule needs and cannot have yet.
#[derive(Clone, Copy, Debug)]
pub struct Awaited(pub SectionPos);

/// The [`State`]s that have been needed lately.
#[derive(Default)]
pub struct StateCache {
    states: Vec<State>,
    table_revision: usize,
}

impl StateCache {
    pub fn for_table(&mut self, table: &BlockTable) -> &[Cell<State>] {
        if self.states.is_empty() || self.table_revision != table.revision() {
            self.states = vec![State::BLANK; CACHED_STATES];
            self.table_revision = table.revision();
        }
        Cell::from_mut(&mut self.states[..]).as_slice_of_cells()
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.states[..])
    }
}

pub struct Cells<'a> {
    pub map: &'a SectionMap,
    pub table: &'a BlockTable,
    pub obstacles: &'a dyn Obstacles,
    has_ground: bool,
    /// It may be empty.
    cache: &'a [Cell<State>],
    /// What stands in for an empty cache. With every state read from a slot, none is copied whole.
    spare_slot: Cell<State>,
    /// The last section read for each parity of x, y and z, so all eight around a corner stay at hand.
    sections: [Cell<Option<(SectionPos, &'a MaskedSection)>>; 8],
    awaited: Cell<Option<SectionPos>>,
}

impl<'a> Cells<'a> {
    /// A reader for a few cells, which needs no cache.
    pub fn new(map: &'a SectionMap, obstacles: &'a dyn Obstacles) -> Self {
        Self::with_cache(map, obstacles, obstacles.has_ground(), &[])
    }

    #[inline]
    pub fn with_cache(
        map: &'a SectionMap,
        obstacles: &'a dyn Obstacles,
        has_ground: bool,
        cache: &'a [Cell<State>],
    ) -> Self {
        Self {
            map,
            table: map.table(),
            obstacles,
            has_ground,
            cache,
            spare_slot: Cell::new(State::BLANK),
            sections: Default::default(),
            awaited: Cell::new(None),
        }
    }

    /// An answer, unless a cell that was read for it is unknown.
    #[inline]
    pub fn known<T>(&self, answer: T) -> Result<T, Awaited> {
        self.awaited.get().map_or(Ok(answer), |section| Err(Awaited(section)))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn section(&self, pos: SectionPos) -> &'a MaskedSection {
        let parities = (pos.x & 1) | (pos.y & 1) << 1 | (pos.z & 1) << 2;
        let slot = &self.sections[parities as usize];
        match slot.get() {
            Some((held, section)) if held == pos => section,
            _ => {
                let section = self.look_up(pos.x, pos.y, pos.z);
                slot.set(Some((pos, section)));
                section
            }
        }
    }

    /// It takes the coordinates apart so that they come in registers.
    #[inline(never)]
    fn look_up(&self, x: i32, y: i32, z: i32) -> &'a MaskedSection {
        static UNKNOWN: MaskedSection = MaskedSection::UNKNOWN;
        let pos = SectionPos::new(x, y, z);
        let mut section = self.map.masked(pos);
        if section.as_uniform() == Some(BlockId::AIR) && self.obstacles.withholds(pos) {
            section = &UNKNOWN;
        }
        if section.is_unknown() && self.awaited.get().is_none() {
            self.awaited.set(Some(pos));
        }
        section
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn block(&self, cell: BlockPos) -> BlockId {
        self.section(cell.section()).get(cell.local())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn state(&self, cell: BlockPos) -> State {
        self.state_of(self.block(cell))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn state_of(&self, id: BlockId) -> State {
        let slot = self.cache.get(id.0 as usize % CACHED_STATES).unwrap_or(&self.spare_slot);
        if slot.get().id != id {
            self.refill(slot, id);
        }
        slot.get()
    }

    #[cold]
    fn refill(&self, slot: &Cell<State>, id: BlockId) {
        slot.set(State::of(self.table, id));
    }

    pub fn rules(&self, block: BlockId) -> &'a UpdateRules {
        self.table.update_rules(block)
    }

    /// The state that a rule names. A pack is refused if there is none.
    pub fn linked(&self, name: &str) -> Option<BlockId> {
        self.table.id(name).ok()
    }

    /// Whether the host's ground lies between a cell and one of its neighbours.
    #[inline]
    pub fn has_ground(&self, cell: BlockPos, side: Face) -> bool {
        self.has_ground && self.probe_ground(cell, side)
    }

    #[inline(never)]
    fn probe_ground(&self, cell: BlockPos, side: Face) -> bool {
        // The line runs the same way whichever of the two cells asks.
        let ends = [cell.max(cell.neighbour(side)), cell.min(cell.neighbour(side))];
        let [from, to] = ends.map(|end| {
            let corner = end.to_array();
            std::array::from_fn(|axis| f64::from(corner[axis]) + PROBE[axis])
        });
        // Ground that has yet to arrive reads as solid, as an unknown cell does.
        self.obstacles.has_ground_between(from, to)
            || ends.into_iter().any(|end| self.awaits_ground(end))
    }

    /// Whether the host's ground has yet to arrive in a cell, which then counts as unknown.
    pub fn awaits_ground(&self, cell: BlockPos) -> bool {
        let awaits = self.has_ground
            && self.obstacles.awaits_ground(cell)
            && self.map.height().contains(&cell.y);
        if awaits && self.awaited.get().is_none() {
            self.awaited.set(Some(cell.section()));
        }
        awaits
    }

    /// Whether a fluid can pass from a cell to the neighbour on one side: their touching faces leave
    /// a *gap*, and no ground is between them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn has_gap(&self, cell: BlockPos, own: &State, side: Face, next: &State) -> bool {
        let is_open = match (own.cover, next.cover) {
            (Cover::Nothing, Cover::Nothing) => true,
            (Cover::Everything, _) | (_, Cover::Everything) => false,
            _ => self.have_gap_between_parts(own.id, side, next.id),
        };
        is_open && !self.has_ground(cell, side)
    }

    #[inline(never)]
    fn have_gap_between_parts(&self, own: BlockId, side: Face, next: BlockId) -> bool {
        let [own, next] = [own, next].map(|block| self.state_of(block));
        own.face(self.table, side).union(&next.face(self.table, side.opposite())) != FaceMask::FULL
    }
}

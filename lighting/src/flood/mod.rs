//! Spreading light over any number of sections, a whole layer of one at a time.
//!
//! It goes in *rounds*, one for each level from 15 down, as in Dial's shortest-path algorithm. A
//! round's *frontier* is the cells that have its level. That is a bit mask, so growing it by one
//! step is a few shifts for 256 cells. A *seed* is a cell whose level is set from outside, such as
//! a torch: it joins the frontier when the rounds come down to its level.
//!
//! ```text
//!    seeds          round 4        round 3        round 2       # is solid
//!   . . # . .      . 3 # . .      2 3 # . .      2 3 # . 1
//!   . 4 # . 2      3 4 # . 2      3 4 # . 2      3 4 # 1 2
//!   . . . . .      . 3 . . .      2 3 2 . .      2 3 2 1 1
//! ```

mod brighten;
pub mod digits;
mod frontier;
mod graph;
mod sets;
mod shapes;

use voxrt_core::internal::{Channel, Isa, Mask, Plane, Rows};
use voxrt_core::{BlockId, BlockTable, LocalPos};

use self::digits::Digits;
use self::frontier::Reached;
use self::graph::Round;
pub use self::graph::{FindSection, Graph, LitSection, NodeId};
pub use self::sets::Layers;
pub use self::shapes::Crossing;
use crate::window::Window;

/// Cells of one layer that join the frontier when the flood comes down to their level.
struct Seed {
    cells: Plane,
    node: u32,
    y: u8,
}

/// The working memory of a flood through one channel.
#[derive(Default)]
pub struct Flood {
    pub graph: Graph,
    /// By level.
    seeds: [Vec<Seed>; 16],
    woken: WokenCells,
    /// For edits, which are repaired without a flood.
    pub window: Window,
}

/// For each node, the cells that must offer their light again. All are empty between floods.
#[derive(Default)]
struct WokenCells(Vec<Mask>);

impl WokenCells {
    #[inline(always)]
    fn of(&mut self, id: NodeId) -> &mut Mask {
        if self.0.len() <= id {
            self.0.resize(id + 1, Mask::EMPTY);
        }
        &mut self.0[id]
    }
}

/// The light that a block gives in a channel.
#[inline]
pub fn emission(table: &BlockTable, channel: Channel, block: BlockId) -> u8 {
    let traits = table.traits(block);
    match channel {
        Channel::Sky => 0,
        Channel::Block => traits.emission,
        Channel::Red => traits.emission_colour[0],
        Channel::Green => traits.emission_colour[1],
        Channel::Blue => traits.emission_colour[2],
    }
}

/// The cell `x + 16z` of layer `y`.
#[inline(always)]
fn cell_in_layer(y: usize, index: usize) -> LocalPos {
    LocalPos::from_index(y * 256 + index)
}

impl Flood {
    /// The bytes that the scratch holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        let seeds: usize = self.seeds.iter().map(Vec::capacity).sum();
        self.graph.memory_bytes()
            + seeds * size_of::<Seed>()
            + self.woken.0.capacity() * size_of::<Mask>()
            + self.window.memory_bytes()
    }

    /// Raises cells to a level, where they are darker, and has them spread it.
    #[inline(always)]
    pub fn raise<I: Isa>(&mut self, isa: I, id: NodeId, y: usize, cells: I::Rows, level: u8) {
        let old = self.graph.levels[id].load(isa, y);
        let new = digits::splat(isa, level);
        let raised = cells & digits::less(old, new);
        if raised.any() {
            self.set_layer(id, y, digits::select(raised, new, old));
            self.seed(id, y, Plane::of(raised), level);
        }
    }

    /// Does what [`Self::raise`] does, for one cell.
    pub fn raise_cell(&mut self, id: NodeId, cell: LocalPos, level: u8) {
        if self.graph.levels[id].get(cell) < level {
            self.set_cell(id, cell, level);
            self.seed_cell(id, cell, level);
        }
    }

    /// Has cells offer their light to their neighbours in the next [`Self::brighten`].
    #[inline(always)]
    pub fn wake(&mut self, id: NodeId, y: usize, cells: Plane) {
        let woken = &mut self.woken.of(id)[y % 16];
        *woken = *woken | cells;
        self.graph.nodes[id].woken |= Layers::only(y);
    }

    /// Moves the seeds of a round's level into its frontier.
    #[inline(always)]
    fn start_round<I: Isa>(&mut self, isa: I, find: FindSection, round: Round) {
        while let Some(seed) = self.seeds[usize::from(round.level)].pop() {
            let id = seed.node as NodeId;
            let y = usize::from(seed.y) % 16;
            let cells = isa.load(&seed.cells);
            let frontier = &mut self.graph.frontier_mut(id, round)[y];
            *frontier = Plane::of(isa.load(frontier) | cells);
            let reached = Reached { layers: Layers::only(y), union: cells };
            self.graph.queue_around(isa, find, id, round, reached);
        }
    }

    #[inline(always)]
    fn set_layer<R: Rows>(&mut self, id: NodeId, y: usize, light: Digits<R>) {
        digits::store(&mut self.graph.levels[id], y, light);
        self.graph.nodes[id].changed |= Layers::only(y);
    }

    fn set_cell(&mut self, id: NodeId, cell: LocalPos, level: u8) {
        self.graph.levels[id].set(cell, level);
        self.graph.nodes[id].changed |= Layers::only(cell.y());
    }

    #[inline(always)]
    fn seed(&mut self, id: NodeId, y: usize, cells: Plane, level: u8) {
        self.seeds[usize::from(level % 16)].push(Seed { cells, node: id as u32, y: y as u8 });
    }

    fn seed_cell(&mut self, id: NodeId, cell: LocalPos, level: u8) {
        self.seed(id, cell.y(), Plane::single(cell.index()), level);
    }
}

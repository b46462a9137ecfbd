//! Spreading and withdrawing light, a whole layer of a section at a time.
//!
//! Both go level by level from 15 down, as in Dial's shortest-path algorithm. The frontier of a
//! round is a bit mask, so growing it by one step is a few shifts for 256 cells.

mod column;
pub mod digits;
mod graph;
mod lone;
pub mod shapes;
mod window;

use voxrt_core::kernel::{Class, Isa, Mask, Plane, Rows, beside, set_bits, sideways};
use voxrt_core::{BlockId, BlockTable, Channel, Face, LocalPos};

pub use self::column::Stored;
pub use self::graph::{Graph, NodeId, Region};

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
    /// For each node, the cells that must offer their light again. Empty between floods.
    woken: Vec<Mask>,
    window: window::Window,
    remains: column::Remains,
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

impl Flood {
    /// The bytes that the scratch holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        let Graph { nodes, levels, frontiers: [even, odd], .. } = &self.graph;
        let masks = even.capacity() + odd.capacity() + self.woken.capacity();
        let seeds: usize = self.seeds.iter().map(Vec::capacity).sum();
        nodes.capacity() * size_of::<graph::Node>()
            + levels.capacity() * size_of::<voxrt_core::kernel::Levels>()
            + masks * size_of::<Mask>()
            + seeds * size_of::<Seed>()
            + self.window.memory_bytes()
            + self.remains.cells.capacity() * size_of::<[Plane; 3]>()
    }

    /// Raises cells to a level, where they are darker, and has them spread it.
    #[inline(always)]
    pub fn raise<I: Isa>(&mut self, isa: I, id: NodeId, y: usize, cells: I::Rows, level: u8) {
        let (old, new) = (self.graph.levels[id].load(isa, y), digits::splat(isa, level));
        let raised = cells & digits::less(old, new);
        if raised.any() {
            self.store(id, y, digits::select(raised, new, old));
            self.seed(id, y, Plane::of(raised), level);
        }
    }

    /// Does what [`Self::raise`] does, for one cell.
    pub fn raise_cell(&mut self, id: NodeId, cell: LocalPos, level: u8) {
        if self.graph.levels[id].get(cell) < level {
            self.set_cell(id, cell, level, level);
        }
    }

    /// Puts out cells that all have the given level, for [`Self::darken`] to go on from.
    #[inline(always)]
    pub fn put_out<I: Isa>(&mut self, isa: I, id: NodeId, y: usize, cells: I::Rows, level: u8) {
        let old = self.graph.levels[id].load(isa, y);
        self.store(id, y, digits::select(cells, digits::splat(isa, 0), old));
        self.seed(id, y, Plane::of(cells), level);
    }

    /// Puts out a cell whose block has changed, and has it and its neighbours shine again after.
    pub fn put_out_cell(&mut self, id: NodeId, cell: LocalPos) {
        // A round at level 1 puts nothing out, but wakes the neighbours.
        self.set_cell(id, cell, 0, self.graph.levels[id].get(cell).max(1));
        self.wake(id, cell.y(), Plane::single(cell.index()));
    }

    /// Has cells offer their light to their neighbours in the next [`Self::brighten`].
    #[inline(always)]
    pub fn wake(&mut self, id: NodeId, y: usize, cells: Plane) {
        let woken = &mut woken_of(&mut self.woken, id)[y & 15];
        *woken = *woken | cells;
        self.graph.nodes[id].woken |= 1 << y;
    }

    /// Puts out all light that may have come from the cells that were put out, and wakes the lit
    /// cells around it.
    #[inline(always)]
    pub fn darken<I: Isa>(&mut self, isa: I, region: Region) {
        let mut spread = false;
        for level in (1..=15).rev() {
            let parity = self.plant(isa, region, level);
            let lower = digits::splat(isa, level - 1);
            while let Some((id, layers)) = self.next(parity) {
                let Graph { nodes, levels, frontiers, .. } = &mut self.graph;
                let (frontier, next) = split(frontiers, parity);
                let around = Around::new(frontier, id, &nodes[id].links);
                let (levels, next) = (&mut levels[id], &mut next[id]);
                let woken = woken_of(&mut self.woken, id);
                let (reached, union) = around.step(
                    isa,
                    layers,
                    next,
                    #[inline(always)]
                    |y, touched| {
                        let old = levels.load(isa, y);
                        let fed = touched & !digits::unequal(old, lower);
                        for (stored, digit) in levels.0[y].iter_mut().zip(old) {
                            *stored = Plane::of(digit & !fed);
                        }
                        woken[y] = Plane::of(isa.load(&woken[y]) | touched);
                        fed
                    },
                );
                nodes[id].woken |= layers;
                if nodes[id].blocks.has(Class::DIM) {
                    self.darken_dim(isa, (id, parity), layers, level);
                }
                if reached != 0 && level > 1 {
                    self.graph.nodes[id].changed |= reached;
                    self.graph.queue_around(isa, region, (id, parity ^ 1), reached, union);
                }
                spread = true;
            }
        }
        // What is left in the frontiers is dark now, and must not be taken for light.
        for id in self.graph.ids().filter(|_| spread) {
            self.graph.frontiers.iter_mut().for_each(|frontiers| frontiers[id] = Mask::EMPTY);
        }
    }

    /// Spreads the light of the raised and the woken cells as far as it goes.
    #[inline(always)]
    pub fn brighten<I: Isa>(&mut self, isa: I, region: Region, table: &BlockTable, of: Channel) {
        self.seed_woken(isa, table, of);
        for level in (2..=15).rev() {
            let parity = self.plant(isa, region, level);
            let lower = digits::splat(isa, level - 1);
            while let Some((id, layers)) = self.next(parity) {
                let Graph { nodes, levels, frontiers, .. } = &mut self.graph;
                let (frontier, next) = split(frontiers, parity);
                let node = &nodes[id];
                let around = Around::new(frontier, id, &node.links);
                let (levels, next) = (&mut levels[id], &mut next[id]);
                let dense = node.blocks.mask(Class::DENSE);
                macro_rules! light {
                    ($layers:expr, |$y:ident, $lit:ident| $passing:expr) => {
                        around.step(
                            isa,
                            $layers,
                            next,
                            #[inline(always)]
                            |$y, touched| {
                                let old = levels.load(isa, $y);
                                let $lit =
                                    touched & !isa.load(&dense[$y]) & digits::less(old, lower);
                                let lit = $passing;
                                for (stored, digit) in
                                    levels.0[$y].iter_mut().zip(digits::select(lit, lower, old))
                                {
                                    *stored = Plane::of(digit);
                                }
                                lit
                            },
                        )
                    };
                }
                // Two loops keep the common one free of calls, and so in registers.
                let (mut reached, mut union) = light!(layers & !node.near_shapes, |y, lit| lit);
                if layers & node.near_shapes != 0 {
                    let (more, cells) =
                        light!(layers & node.near_shapes, |y, lit| match lit.any() {
                            true => around.through_shapes(isa, table, nodes, y, lit),
                            false => lit,
                        });
                    (reached, union) = (reached | more, union | cells);
                }
                if node.blocks.has(Class::DIM) {
                    self.brighten_dim(isa, table, (id, parity), layers, level);
                }
                self.graph.nodes[id].changed |= reached;
                if reached != 0 && level > 2 {
                    self.graph.queue_around(isa, region, (id, parity ^ 1), reached, union);
                }
            }
        }
        self.seeds[1].clear();
    }

    /// Moves the seeds of a level into its frontier, and returns the level's parity.
    #[inline(always)]
    fn plant<I: Isa>(&mut self, isa: I, region: Region, level: u8) -> usize {
        let parity = usize::from(level & 1);
        while let Some(Seed { cells, node, y }) = self.seeds[usize::from(level)].pop() {
            let (id, cells) = (node as NodeId, isa.load(&cells));
            let frontier = &mut self.graph.frontiers[parity][id][usize::from(y & 15)];
            *frontier = Plane::of(isa.load(frontier) | cells);
            self.graph.queue_around(isa, region, (id, parity), 1 << y, cells);
        }
        parity
    }

    #[inline(always)]
    fn next(&mut self, parity: usize) -> Option<(NodeId, u16)> {
        let id = self.graph.queues[parity].pop()? as NodeId;
        Some((id, std::mem::take(&mut self.graph.nodes[id].pending[parity])))
    }

    /// Relights the emitters among the woken cells, and sorts those with light into seeds.
    #[inline(always)]
    fn seed_woken<I: Isa>(&mut self, isa: I, table: &BlockTable, channel: Channel) {
        for id in self.graph.ids() {
            for y in set_bits(std::mem::take(&mut self.graph.nodes[id].woken)) {
                let woken = std::mem::take(&mut self.woken[id][y]);
                let woken = isa.load(&woken);
                let emitters = woken & isa.load(&self.graph.nodes[id].blocks.mask(Class::EMITS)[y]);
                if channel != Channel::Sky && emitters.any() {
                    for at in Plane::of(emitters).cells() {
                        let cell = LocalPos::from_index(y * 256 + at);
                        let block = self.graph.nodes[id].blocks.get(cell);
                        self.raise_cell(id, cell, emission(table, channel, block));
                    }
                }
                let levels = self.graph.levels[id].load(isa, y);
                let mut left = woken & (levels[1] | levels[2] | levels[3]);
                while left.any() {
                    let first = Plane::of(left).cells().next().unwrap_or_default();
                    let level = self.graph.levels[id].get(LocalPos::from_index(y * 256 + first));
                    let others = digits::unequal(levels, digits::splat(isa, level));
                    self.seed(id, y, Plane::of(left & !others), level);
                    left = left & others;
                }
            }
        }
    }

    /// Lights the cells whose opacity is from 2 to 14, one by one. The game has no such block.
    #[inline(always)]
    fn brighten_dim<I: Isa>(
        &mut self,
        isa: I,
        table: &BlockTable,
        (id, parity): (NodeId, usize),
        layers: u16,
        level: u8,
    ) {
        for y in set_bits(layers) {
            let Graph { nodes, frontiers, .. } = &self.graph;
            let around = Around::new(&frontiers[parity], id, &nodes[id].links);
            let dim = isa.load(&nodes[id].blocks.mask(Class::DIM)[y]);
            for at in Plane::of(around.through_shapes(isa, table, nodes, y, dim)).cells() {
                let cell = LocalPos::from_index(y * 256 + at);
                let opacity = table.traits(self.graph.nodes[id].blocks.get(cell)).opacity;
                self.raise_cell(id, cell, level.saturating_sub(opacity));
            }
        }
    }

    /// Puts out such cells, whose level may be any below that of the neighbour that fed them.
    #[inline(always)]
    fn darken_dim<I: Isa>(
        &mut self,
        isa: I,
        (id, parity): (NodeId, usize),
        layers: u16,
        level: u8,
    ) {
        let (node, mut cells) = (&self.graph.nodes[id], Mask::EMPTY);
        let dim = node.blocks.mask(Class::DIM);
        Around::new(&self.graph.frontiers[parity], id, &node.links).step(
            isa,
            layers,
            &mut cells,
            #[inline(always)]
            |y, touched| touched & isa.load(&dim[y]),
        );
        for cell in cells.cells() {
            let held = self.graph.levels[id].get(cell);
            if (1..level).contains(&held) {
                self.set_cell(id, cell, 0, held);
            }
        }
    }

    fn set_cell(&mut self, id: NodeId, cell: LocalPos, level: u8, seed_level: u8) {
        self.graph.levels[id].set(cell, level);
        self.graph.nodes[id].changed |= 1 << cell.y();
        self.seed(id, cell.y(), Plane::single(cell.index()), seed_level);
    }

    #[inline(always)]
    fn store<R: Rows>(&mut self, id: NodeId, y: usize, digits: [R; 4]) {
        for (stored, digit) in self.graph.levels[id].0[y & 15].iter_mut().zip(digits) {
            *stored = Plane::of(digit);
        }
        self.graph.nodes[id].changed |= 1 << y;
    }

    #[inline(always)]
    fn seed(&mut self, id: NodeId, y: usize, cells: Plane, level: u8) {
        self.seeds[usize::from(level & 15)].push(Seed { cells, node: id as u32, y: y as u8 });
    }
}

#[inline(always)]
fn woken_of(woken: &mut Vec<Mask>, id: NodeId) -> &mut Mask {
    if woken.len() <= id {
        woken.resize(id + 1, Mask::EMPTY);
    }
    &mut woken[id]
}

/// The frontiers of this round, and those of the next.
#[inline(always)]
fn split([even, odd]: &mut [Vec<Mask>; 2], parity: usize) -> (&[Mask], &mut [Mask]) {
    if parity == 0 { (even, odd) } else { (odd, even) }
}

/// The frontier of a node and of its six neighbours.
struct Around<'a> {
    id: NodeId,
    own: &'a Mask,
    sides: [&'a Mask; 6],
}

impl<'a> Around<'a> {
    #[inline(always)]
    fn new(frontiers: &'a [Mask], id: NodeId, links: &[u32; 6]) -> Self {
        let mut sides = [&frontiers[id]; 6];
        for (side, &link) in sides.iter_mut().zip(links) {
            *side = &frontiers[link as NodeId];
        }
        Self { id, own: &frontiers[id], sides }
    }

    #[inline(always)]
    fn from<I: Isa>(&self, isa: I, face: Face, y: usize) -> I::Rows {
        beside(isa, face, y, self.own, self.sides[face as usize])
    }

    /// Gives `enter` the cells of each layer that touch the frontier, and stores those that it lets
    /// in. Returns the layers that have any, and their union.
    #[inline(always)]
    fn step<I: Isa>(
        &self,
        isa: I,
        mut layers: u16,
        next: &mut Mask,
        mut enter: impl FnMut(usize, I::Rows) -> I::Rows,
    ) -> (u16, I::Rows) {
        let (mut reached, mut union) = (0u32, isa.splat(0));
        let [_, up, north, south, west, east] = self.sides;
        while layers != 0 {
            // Along a run of layers, each plane of the frontier is loaded once.
            let start = layers.trailing_zeros() as usize & 15;
            let end = (start + (layers >> start).trailing_ones() as usize).min(16);
            layers &= layers.wrapping_add(1 << start);
            let (mut below, mut here) =
                (self.from(isa, Face::Down, start), isa.load(&self.own[start]));
            for y in start..end {
                let above = isa.load(if y < 15 { &self.own[y + 1] } else { &up[0] });
                let along_z = sideways(Face::North, here, isa.load(&north[y]))
                    | sideways(Face::South, here, isa.load(&south[y]));
                let along_x = sideways(Face::West, here, isa.load(&west[y]))
                    | sideways(Face::East, here, isa.load(&east[y]));
                let entered = enter(y, below | above | along_z | along_x);
                next[y] = Plane::of(entered);
                reached |= u32::from(entered.any()) << y;
                (union, below, here) = (union | entered, here, above);
            }
        }
        (reached as u16, union)
    }

    /// Those of the given cells that touch the frontier on a side that no shape closes.
    #[inline(always)]
    fn through_shapes<I: Isa>(
        &self,
        isa: I,
        table: &BlockTable,
        nodes: &[graph::Node],
        y: usize,
        cells: I::Rows,
    ) -> I::Rows {
        let cells = Plane::of(cells);
        let lit = isa.outlined(
            #[inline(always)]
            || {
                let (node, mut lit) = (&nodes[self.id], isa.splat(0));
                for face in Face::ALL {
                    let pair = [&node.blocks, &nodes[node.links[face as usize] as NodeId].blocks];
                    let offered = isa.load(&cells) & self.from(isa, face, y);
                    lit = lit | shapes::enterable(isa, table, pair, (face, y), offered);
                }
                Plane::of(lit)
            },
        );
        isa.load(&lit)
    }
}

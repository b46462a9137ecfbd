//! First light: lighting a tile of sections from its blocks alone, apart from all others.

use std::ops::Range;

use voxrt_core::kernel::{Class, Isa, Kernel, Levels, Mask, MaskedSection, Plane, set_bits};
use voxrt_core::{Channel, ColumnPos, Face, SectionLight, SectionMap, SectionPos};

use crate::LightOptions;
use crate::flood::{Flood, NodeId, emission};
use crate::sky::{BLOCKERS, Shade, descend};

/// The sections along x, y and z of a tile, as powers of two.
const TILE_LOG: [u32; 3] = [3, 6, 3];
/// Tiles start this far below y = 0, so that the game's usual heights lie within one.
const TILE_DROP: i32 = 16;

/// A box of sections that is lit in one task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub [i32; 3]);

impl Tile {
    const SECTIONS: usize = 1 << (TILE_LOG[0] + TILE_LOG[1] + TILE_LOG[2]);

    pub fn of(pos: SectionPos) -> Tile {
        Tile([pos.x >> TILE_LOG[0], (pos.y + TILE_DROP) >> TILE_LOG[1], pos.z >> TILE_LOG[2]])
    }

    /// The section coordinates that it spans on each axis.
    pub fn spans(self) -> [Range<i32>; 3] {
        std::array::from_fn(|axis| {
            let start = (self.0[axis] << TILE_LOG[axis]) - [0, TILE_DROP, 0][axis];
            start..start + (1 << TILE_LOG[axis])
        })
    }

    /// From a section to the nearest of the tile's.
    pub fn distance_squared(self, from: SectionPos) -> u64 {
        let gaps = self.spans().into_iter().zip(from.to_array());
        let gaps = gaps.map(|(span, at)| at.abs_diff(at.clamp(span.start, span.end - 1)));
        gaps.map(|gap| u64::from(gap).pow(2)).sum()
    }

    /// A number for each section of a tile.
    fn slot(pos: SectionPos) -> usize {
        let [x, y, z] = [0, 1, 2].map(|axis| pos.to_array()[axis] & ((1 << TILE_LOG[axis]) - 1));
        (((x << TILE_LOG[2] | z) << TILE_LOG[1]) | y) as usize
    }
}

/// The sections of one column that a task lights.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Strip {
    pub column: ColumnPos,
    pub layers: Range<i32>,
    pub shade: Shade,
}

/// Sections that wait for first light. A task needs nothing but their blocks, so tasks can run
/// on any threads, in any order.
#[derive(Clone, Debug)]
pub struct LightTask {
    pub(crate) ticket: u64,
    pub(crate) tile: Tile,
    pub(crate) options: LightOptions,
    pub(crate) strips: Vec<Strip>,
}

/// What a [`LightTask`] computed, for [`LightEngine::finish`](crate::LightEngine::finish).
#[derive(Clone, Debug)]
pub struct LightResult {
    pub(crate) ticket: u64,
    /// In the order of the task's sections.
    pub(crate) sections: Vec<SectionLight>,
}

/// Working memory for [`LightTask::run`]. Reusing it saves allocating.
#[derive(Default)]
pub struct LightScratch(Flood);

impl LightScratch {
    /// The bytes that it holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}

impl LightTask {
    /// The number that ties a result to this task.
    pub fn ticket(&self) -> u64 {
        self.ticket
    }

    /// The sections whose blocks it reads.
    pub fn sections(&self) -> impl Iterator<Item = SectionPos> + '_ {
        self.strips.iter().flat_map(|strip| strip.layers.clone().map(|y| strip.column.section(y)))
    }

    /// Lights the sections. `map` is the engine's map, or a snapshot of these sections of it.
    pub fn run(&self, map: &SectionMap, scratch: &mut LightScratch) -> LightResult {
        let mut work =
            Work { task: self, map, slots: [u16::MAX; Tile::SECTIONS], items: Vec::new() };
        for strip in &self.strips {
            for pos in strip.layers.clone().map(|y| strip.column.section(y)) {
                work.slots[Tile::slot(pos)] = work.items.len() as u16;
                work.items.push(Item {
                    pos,
                    blocks: map.masked(pos),
                    shade: &strip.shade,
                    bright: false,
                });
            }
        }
        let mut sections: Vec<_> = self.sections().map(SectionLight::dark).collect();
        for &channel in self.options.channels() {
            let flood = &mut scratch.0;
            flood.graph.clear();
            map.simd().run(FirstLight { work: &mut work, flood, channel });
            for (item, light) in
                work.items.iter().zip(&mut sections).filter(|(item, _)| item.bright)
            {
                debug_assert_eq!(item.pos, light.pos());
                light.set_uniform(channel, 15);
            }
            for id in flood.graph.ids().filter(|&id| flood.graph.nodes[id].changed != 0) {
                let slot = work.slots[Tile::slot(flood.graph.nodes[id].pos)];
                sections[usize::from(slot)].set(channel, &flood.graph.levels[id]);
            }
        }
        // The nodes share the sections' arrays, which would make the next edit copy them.
        scratch.0.graph.clear();
        LightResult { ticket: self.ticket, sections }
    }
}

struct Item<'a> {
    pos: SectionPos,
    blocks: &'a MaskedSection,
    shade: &'a Shade,
    /// Whether every cell is a source of level 15 in the channel at hand.
    bright: bool,
}

struct Work<'a> {
    task: &'a LightTask,
    map: &'a SectionMap,
    /// Indices into `items`, by [`Tile::slot`].
    slots: [u16; Tile::SECTIONS],
    items: Vec<Item<'a>>,
}

impl<'a> Work<'a> {
    #[inline]
    fn item(&self, pos: SectionPos) -> Option<&Item<'a>> {
        let item = self.items.get(usize::from(self.slots[Tile::slot(pos)]));
        item.filter(|_| Tile::of(pos) == self.task.tile)
    }
}

struct FirstLight<'a, 'b> {
    work: &'b mut Work<'a>,
    flood: &'b mut Flood,
    channel: Channel,
}

impl Kernel for FirstLight<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { work, flood, channel } = self;
        let (map, table, dark) = (work.map, work.map.table(), Levels::constant(0));
        let mut any_bright = false;
        for item in &mut work.items {
            let blocks = item.blocks;
            item.bright = match channel {
                Channel::Sky => {
                    !blocks.classes().meets(BLOCKERS)
                        && item.shade.entering(item.pos.y) == Plane::FULL
                }
                _ => {
                    let plain = blocks.as_uniform().filter(|_| !blocks.has(Class::SHAPED));
                    blocks.has(Class::EMITS)
                        && plain.is_some_and(|b| emission(table, channel, b) == 15)
                }
            };
            any_bright |= item.bright;
        }
        let work = &*work;
        let mut sources = Mask::EMPTY;
        for &Item { pos, blocks, shade, .. } in work.items.iter().filter(|item| !item.bright) {
            if channel == Channel::Sky {
                let entering = shade.entering(pos.y);
                if !entering.is_empty() && !blocks.is_all(Class::STOPS_SKY) {
                    descend(isa, table, blocks, &entering, &mut sources);
                    let id = flood.graph.enter(isa, pos, blocks, dark);
                    raise_all(isa, flood, id, &sources, 15);
                }
            } else if blocks.has(Class::EMITS) {
                let id = flood.graph.enter(isa, pos, blocks, dark);
                raise_emitters(isa, flood, (map, channel), id, blocks);
            }
            if any_bright && (!blocks.is_all(Class::DENSE) || blocks.has(Class::DIM)) {
                for face in Face::ALL {
                    if work.item(pos.neighbour(face)).is_some_and(|item| item.bright) {
                        let id = flood.graph.enter(isa, pos, blocks, dark);
                        flood.graph.face_brightness(id, face);
                    }
                }
            }
        }
        let region =
            |pos| work.item(pos).filter(|item| !item.bright).map(|item| (item.blocks, dark));
        flood.brighten(isa, &region, table, channel);
    }
}

#[inline(always)]
fn raise_all<I: Isa>(isa: I, flood: &mut Flood, id: NodeId, cells: &Mask, level: u8) {
    for y in set_bits(cells.layers(isa)) {
        flood.raise(isa, id, y, isa.load(&cells[y]), level);
    }
}

#[inline(always)]
fn raise_emitters<I: Isa>(
    isa: I,
    flood: &mut Flood,
    (map, channel): (&SectionMap, Channel),
    id: NodeId,
    blocks: &MaskedSection,
) {
    /// Up to this many emitters are cheaper to look up than to sort into masks.
    const FEW: usize = 48;
    let level_of = |block| emission(map.table(), channel, block);
    let (mut levels, mut emitters) = (0u16, 0);
    for (block, count) in
        blocks.counts().filter(|&(block, _)| map.table().traits(block).emission > 0)
    {
        levels |= 1 << level_of(block);
        emitters += count;
    }
    let all = blocks.mask(Class::EMITS);
    if levels.is_power_of_two() {
        raise_all(isa, flood, id, all, levels.ilog2() as u8);
    } else if emitters <= FEW {
        all.cells().for_each(|cell| flood.raise_cell(id, cell, level_of(blocks.get(cell))));
    } else {
        for level in set_bits(levels & !1).map(|level| level as u8) {
            let cells = blocks.mask_where(map.simd(), |block| level_of(block) == level);
            raise_all(isa, flood, id, &cells, level);
        }
    }
}

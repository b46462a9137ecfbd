//! First light: lighting the sections of a task from their blocks alone, apart from all others.
//!
//! Most sections of a world are open sky, with level 15 in every cell. Such a *bright* section
//! stays out of the flood, and only shines into those beside it. The rest start dark, with their
//! emitters or their direct sky light as seeds.
//!
//! ```text
//!   B B B B      B   bright: never copied or flooded
//!   B s s B      s   has seeds, and takes light from each B beside it
//!   s . . s      .   entered only if the flood gets there
//! ```

use voxrt_core::internal::{
    Channel, Class, Isa, Kernel, LevelsRef, Mask, MaskedSection, Plane, Rows, SectionLight,
    SectionMapExt, SimdExt, SparseMaskRef, set_bits,
};
use voxrt_core::{BlockTable, Face, SectionMap, SectionPos};

use crate::flood::{Flood, LitSection, NodeId, emission};
use crate::internal::LightTask;
use crate::sky::{BLOCKERS, ColumnShade, descend};
use crate::tile::Tile;

/// The sections of a task, to go through in order or to find by position.
pub struct TaskSections<'a> {
    map: &'a SectionMap,
    tile: Tile,
    sections: Vec<TaskSection<'a>>,
    /// Indices into `sections`, by [`Tile::slot`]. `u16::MAX` means that the task lacks it.
    indices: Vec<u16>,
}

struct TaskSection<'a> {
    pos: SectionPos,
    blocks: &'a MaskedSection,
    shade: &'a ColumnShade,
    /// Whether every cell is a source of level 15 in the channel at hand.
    is_bright: bool,
}

impl<'a> TaskSections<'a> {
    pub fn new(task: &'a LightTask, map: &'a SectionMap) -> Self {
        let mut sections = Vec::new();
        let mut indices = vec![u16::MAX; Tile::SECTIONS];
        for strip in &task.strips {
            for pos in strip.sections() {
                indices[Tile::slot(pos)] = sections.len() as u16;
                sections.push(TaskSection {
                    pos,
                    blocks: map.masked(pos),
                    shade: &strip.shade,
                    is_bright: false,
                });
            }
        }
        Self { map, tile: task.tile, sections, indices }
    }

    /// Works out one channel, into `out`, which has an entry for each section in order.
    pub fn light(&mut self, channel: Channel, flood: &mut Flood, out: &mut [SectionLight]) {
        for (section, light) in self.sections.iter_mut().zip(&mut *out) {
            section.is_bright = section.is_bright_in(self.map.table(), channel);
            if section.is_bright {
                light.set_uniform(channel, 15);
            }
        }
        flood.graph.clear();
        self.map.simd().run(FirstLight { task: self, flood, channel });
        for (node, levels) in flood.graph.changed() {
            out[usize::from(self.indices[Tile::slot(node.pos)])].set(channel, levels);
        }
        // The nodes share the sections' arrays, which would make the next edit copy them.
        flood.graph.clear();
    }

    #[inline]
    fn get(&self, pos: SectionPos) -> Option<&TaskSection<'a>> {
        if Tile::of(pos) != self.tile {
            return None;
        }
        self.sections.get(usize::from(self.indices[Tile::slot(pos)]))
    }
}

impl<'a> TaskSection<'a> {
    #[inline]
    fn is_bright_in(&self, table: &BlockTable, channel: Channel) -> bool {
        let blocks = self.blocks;
        if channel == Channel::Sky {
            return !blocks.classes().meets(BLOCKERS)
                && self.shade.entering(self.pos.y) == Plane::FULL;
        }
        blocks.has(Class::EMITS)
            && !blocks.has(Class::SHAPED)
            && blocks.as_uniform().is_some_and(|block| emission(table, channel, block) == 15)
    }

    #[inline(always)]
    fn lets_light_in(&self) -> bool {
        !self.blocks.is_all(Class::DENSE) || self.blocks.has(Class::DIM)
    }

    /// The section as a flood finds it.
    #[inline(always)]
    fn dark(&self) -> LitSection<'a> {
        LitSection { blocks: self.blocks, levels: LevelsRef::uniform(0) }
    }
}

struct FirstLight<'a> {
    task: &'a TaskSections<'a>,
    flood: &'a mut Flood,
    channel: Channel,
}

impl Kernel for FirstLight<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        let task = self.task;
        let any_bright = task.sections.iter().any(|section| section.is_bright);
        for section in task.sections.iter().filter(|section| !section.is_bright) {
            if self.channel == Channel::Sky {
                self.seed_sky(isa, section);
            } else if section.blocks.has(Class::EMITS) {
                self.seed_emitters(isa, section);
            }
            if any_bright && section.lets_light_in() {
                self.link_bright_neighbours(isa, section);
            }
        }
        let find = |pos| task.get(pos).filter(|section| !section.is_bright).map(TaskSection::dark);
        self.flood.brighten(isa, &find, task.map.table(), self.channel);
    }
}

impl FirstLight<'_> {
    #[inline(always)]
    fn seed_sky<I: Isa>(&mut self, isa: I, section: &TaskSection) {
        let entering = section.shade.entering(section.pos.y);
        if entering.is_empty() || section.blocks.is_all(Class::STOPS_SKY) {
            return;
        }
        let mut sources = Mask::EMPTY;
        descend(isa, self.task.map.table(), section.blocks, &entering, &mut sources);
        let id = self.flood.graph.enter(isa, section.pos, section.dark());
        self.raise_all(isa, id, (&sources).into(), 15);
    }

    #[inline(always)]
    fn seed_emitters<I: Isa>(&mut self, isa: I, section: &TaskSection) {
        /// Up to this many emitters are cheaper to look up than to sort into masks.
        const FEW: usize = 48;
        let map = self.task.map;
        let channel = self.channel;
        let level_of = |block| emission(map.table(), channel, block);
        let blocks = section.blocks;
        // A bit for each level that an emitter has in this channel, which may be 0.
        let mut levels = 0u16;
        let mut emitters = 0;
        for (block, count) in blocks.counts() {
            if map.table().traits(block).emission > 0 {
                levels |= 1 << level_of(block);
                emitters += count;
            }
        }
        let id = self.flood.graph.enter(isa, section.pos, section.dark());
        let all = blocks.emitters();
        if levels.count_ones() == 1 {
            self.raise_all(isa, id, all, levels.ilog2() as u8);
        } else if emitters <= FEW {
            for cell in all.cells() {
                self.flood.raise_cell(id, cell, level_of(blocks.get(cell)));
            }
        } else {
            for level in set_bits(levels).map(|level| level as u8).filter(|&level| level > 0) {
                let cells = blocks.mask_where(map.simd(), |block| level_of(block) == level);
                self.raise_all(isa, id, (&cells).into(), level);
            }
        }
    }

    #[inline(always)]
    fn link_bright_neighbours<I: Isa>(&mut self, isa: I, section: &TaskSection) {
        for face in Face::ALL {
            let neighbour = self.task.get(section.pos.neighbour(face));
            if neighbour.is_some_and(|neighbour| neighbour.is_bright) {
                let id = self.flood.graph.enter(isa, section.pos, section.dark());
                self.flood.graph.link_bright_neighbour(id, face);
            }
        }
    }

    #[inline(always)]
    fn raise_all<I: Isa>(&mut self, isa: I, id: NodeId, cells: SparseMaskRef, level: u8) {
        isa.outlined(
            #[inline(always)]
            || {
                for y in set_bits(cells.layers()) {
                    let cells = isa.load(cells.layer(y));
                    if cells.any() {
                        self.flood.raise(isa, id, y, cells, level);
                    }
                }
            },
        );
    }
}

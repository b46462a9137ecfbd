//! The short way for the commonest edits, whose brightest seeds all lie in one column of cells.
//!
//! Their light is worked out in a [`Window`], and added to the stored light or taken from it in one
//! pass. The general flood does what is left, and all of it where the light would meet a shape.

use std::ops::Range;

use foldhash::HashMap;
use voxrt_core::kernel::{Class, Classes, Isa, Levels, Mask, MaskedSection, Plane, Reach, Rows};
use voxrt_core::{BlockPos, Channel, LightMap, LocalPos, SectionMap, SectionPos};

use super::window::{MARGIN, Place, Window};
use super::{Flood, NodeId, Seed, digits};
use crate::columns::{Columns, Stage};
use crate::stitch::note_relit;

/// Dimmer light is over before a window is filled.
const LEAST_LEVEL: usize = 5;
/// The tallest column of seeds, and the layers of sections that its window can span.
const MAX_HEIGHT: i32 = 64;
const SLABS: usize = (MAX_HEIGHT as usize + 2 * MARGIN) / 16 + 1;
/// The blocks that do not just stop light or take one level from it.
const UNUSUAL: [Class; 2] = [Class::SHAPED, Class::DIM];

/// The world, and the light of it that is to change.
pub struct Stored<'a> {
    pub map: &'a SectionMap,
    pub columns: &'a Columns,
    pub light: &'a mut LightMap,
    pub relit: &'a mut HashMap<SectionPos, Reach>,
    pub channel: Channel,
}

/// Seeds of one level in one column: the lowest, and a bit for each from there up.
struct Column {
    level: usize,
    foot: BlockPos,
    cells: u64,
}

impl Column {
    /// The y of the window's first layer.
    fn base(&self) -> i32 {
        self.foot.y - MARGIN as i32
    }

    /// One of the 3×3 sections around it in a slab, which go by z and then by x.
    fn section(&self, slab: usize, at: usize) -> SectionPos {
        let (own, at) = (self.foot.section(), at as i32);
        SectionPos::new(own.x + at % 3 - 1, (self.base() >> 4) + slab as i32, own.z + at / 3 - 1)
    }

    /// Those of the window's layers in which the light can touch a section.
    #[inline(always)]
    fn layers_in(&self, pos: SectionPos) -> Range<usize> {
        let gap = |own: i32, section: i32| (section * 16 - own).max(own - section * 16 - 15).max(0);
        let reach = self.level as i32 - gap(self.foot.x, pos.x) - gap(self.foot.z, pos.z);
        let (bottom, top) = (pos.y * 16 - self.base(), (MARGIN as u32 + self.cells.ilog2()) as i32);
        let (start, end) = (bottom.max(MARGIN as i32 - reach), (bottom + 16).min(top + reach + 1));
        start as usize..if reach < 0 { 0 } else { end.max(0) as usize }
    }
}

/// The lit sections that the light can touch, by slab and by [`Column::section`].
type Parts<'a> = [[Option<&'a MaskedSection>; 9]; SLABS];

/// What is left to do once a light is gone.
#[derive(Default)]
pub struct Remains {
    /// For layers of sections, the cells that were put out, and those that must offer their light again.
    pub cells: Vec<(SectionPos, u8, [Plane; 2])>,
    /// Whether brighter light is left anywhere within its reach.
    is_mixed: bool,
}

impl Flood {
    /// Does for the brightest seeds what [`Self::brighten`] would, or without `adding` what
    /// [`Self::darken`] would, if they lie in one column. That call must follow.
    #[inline(always)]
    pub fn take_column<I: Isa>(&mut self, isa: I, stored: &mut Stored, adding: bool) {
        let Some(column) = self.find_column() else { return };
        let local = [column.foot.x & 15, column.foot.z & 15];
        let places =
            std::array::from_fn(|at| Place::new([at as i32 % 3 - 1, at as i32 / 3 - 1], local));
        let mut parts = [[None; 9]; SLABS];
        let active = self.fill_window(isa, stored, (&column, &places), &mut parts);

        let (mut touched, mut count) = ([const { (0, 0..0) }; 9 * SLABS], 0);
        for (number, blocks) in parts.as_flattened().iter().enumerate() {
            let Some(blocks) = blocks else { continue };
            let (layers, place) =
                (column.layers_in(column.section(number / 9, number % 9)), places[number % 9]);
            let layers = layers.start.max(active.start)..layers.end.min(active.end);
            let layers = self.window.touching(isa, layers, place);
            if blocks.classes().meets(Classes::of(UNUSUAL)) {
                for layer in layers.clone() {
                    let y = (column.base() as usize).wrapping_add(layer) & 15;
                    let [shaped, dim] = UNUSUAL.map(|class| blocks.mask(class)[y]);
                    if !(self.window.touched(layer, place) & (shaped | dim)).is_empty() {
                        return;
                    }
                }
            }
            touched[count] = (number, layers.clone());
            count += usize::from(!layers.is_empty());
        }

        self.seeds[column.level].clear();
        self.remains.is_mixed = false;
        for (number, layers) in &touched[..count] {
            let (pos, place) = (column.section(number / 9, number % 9), places[number % 9]);
            let (Some(blocks), node) = (parts[number / 9][number % 9], self.graph.find(pos)) else {
                continue;
            };
            let first = (column.base() as usize).wrapping_add(layers.start) & 15;
            let part = (&self.window, place, layers.clone(), first);
            let levels = match node {
                Some(id) => &mut self.graph.levels[id],
                None => stored.light.widen(pos, stored.channel),
            };
            let reach = match adding {
                true => add(isa, part, levels),
                false => remove(isa, part, (pos, blocks), levels, &mut self.remains),
            };
            // A section that the general flood has entered is stored when that is over.
            if let Some(id) = node {
                self.graph.nodes[id].changed = u16::MAX;
            } else {
                if let Some(level) = levels.as_uniform() {
                    stored.light.set_uniform(pos, stored.channel, level);
                }
                note_relit(stored.relit, pos, reach);
            }
        }
        while let Some((pos, y, [darkened, woken])) = self.remains.cells.pop() {
            let (is_mixed, wakes) = (self.remains.is_mixed, isa.load(&woken).any());
            if is_mixed || wakes {
                let id = self.graph.find(pos).unwrap_or_else(|| {
                    let levels = stored.light.get(pos).levels(stored.channel);
                    self.graph.enter(isa, pos, stored.map.masked(pos), levels)
                });
                self.wake(id, y.into(), woken);
                if is_mixed {
                    // A round at level 1 puts nothing out, but wakes the neighbours of its seeds.
                    self.seed(id, y.into(), darkened, 1);
                }
            }
        }
    }

    #[inline(always)]
    fn find_column(&self) -> Option<Column> {
        let level = (LEAST_LEVEL..16).rfind(|&level| !self.seeds[level].is_empty())?;
        let (seeds, nodes) = (&self.seeds[level], &self.graph.nodes);
        let height = |seed: &Seed| nodes[seed.node as NodeId].pos.y * 16 + i32::from(seed.y);
        let lowest = seeds.iter().min_by_key(|seed| height(seed))?;
        let (section, cell) = (nodes[lowest.node as NodeId].pos, lowest.cells.cells().next()?);
        let foot = section.block(LocalPos::from_index(usize::from(lowest.y) * 256 + cell));
        let (single, mut cells) = (Plane::single(cell), 0);
        for seed in seeds {
            let is_above = nodes[seed.node as NodeId].pos.column() == section.column();
            if !is_above || seed.cells != single || height(seed) - foot.y >= MAX_HEIGHT {
                return None;
            }
            cells |= 1 << (height(seed) - foot.y);
        }
        Some(Column { level, foot, cells })
    }

    /// Floods the window, and finds the sections in it as the light comes to them.
    #[inline(always)]
    fn fill_window<'a, I: Isa>(
        &mut self,
        isa: I,
        Stored { map, columns, light, channel, .. }: &Stored<'a>,
        (column, places): (&Column, &[Place; 9]),
        parts: &mut Parts<'a>,
    ) -> Range<usize> {
        let (graph, first) = (&self.graph, column.base() as usize & 15);
        let mut dense = [[Mask::constant(true); 9]; SLABS];
        let (mut sky, mut seen) = ([[Levels::constant(0); 9]; SLABS], 0u8);
        self.window.flood(
            isa,
            (column.cells, column.foot.local().z()),
            column.level as u8,
            #[inline(always)]
            |layer| {
                let (slab, y) = ((first + layer) / 16, (first + layer) % 16);
                for at in (0..9).take_while(|_| seen >> slab & 1 == 0) {
                    let pos = column.section(slab, at);
                    if !column.layers_in(pos).is_empty() && columns.stage(pos) == Some(Stage::Lit) {
                        let blocks = map.masked(pos);
                        (parts[slab][at], dense[slab][at]) =
                            (Some(blocks), blocks.mask(Class::DENSE));
                        if *channel == Channel::Sky {
                            let stored = || light.get(pos).levels(Channel::Sky);
                            sky[slab][at] =
                                graph.find(pos).map_or_else(stored, |id| &graph.levels[id]);
                        }
                    }
                }
                seen |= 1 << slab;
                let mut open = [[0; 16]; 3];
                for at in 0..9 {
                    let mut closed = isa.load(&dense[slab][at][y]);
                    // Direct sky light needs none of this light, and lights all beyond it better.
                    if *channel == Channel::Sky {
                        let [a, b, c, d] = sky[slab][at].load(isa, y);
                        closed = closed | a & b & c & d;
                    }
                    places[at % 3].paste(Plane::of(!closed), &mut open[at / 3]);
                }
                open
            },
        )
    }
}

/// A section's place in a window, the layers of the window in it, and the y in it of the first.
type Part<'a> = (&'a Window, Place, Range<usize>, usize);

/// Gives `change` each layer's y in the section and in the window, and the light of both. It returns
/// the cells to change, and their new light.
#[inline(always)]
fn for_layers<I: Isa>(
    isa: I,
    (window, place, layers, first): Part,
    levels: &mut Levels,
    mut change: impl FnMut([usize; 2], [I::Rows; 4], [I::Rows; 4]) -> (I::Rows, [I::Rows; 4]),
) -> Reach {
    let mut changed = [isa.splat(0); 3];
    for (y, layer) in (first..16).zip(layers) {
        let old = levels.load(isa, y);
        let (cells, new) = change([y, layer], window.levels(isa, layer, place), old);
        for (stored, digit) in levels.0[y].iter_mut().zip(digits::select(cells, new, old)) {
            *stored = Plane::of(digit);
        }
        changed[1] = changed[1] | cells;
        match y {
            0 => changed[0] = cells,
            15 => changed[2] = cells,
            _ => {}
        }
    }
    Reach::of_layers(isa, changed)
}

#[inline(always)]
fn add<I: Isa>(isa: I, part: Part, levels: &mut Levels) -> Reach {
    for_layers(
        isa,
        part,
        levels,
        #[inline(always)]
        |_, own, old| (digits::less(old, own), own),
    )
}

/// Puts out the cells that are no brighter than the window's light, since only they can be lit by it.
#[inline(always)]
fn remove<I: Isa>(
    isa: I,
    part: Part,
    (pos, blocks): (SectionPos, &MaskedSection),
    levels: &mut Levels,
    remains: &mut Remains,
) -> Reach {
    let (window, place, emitters, mut mixed) =
        (part.0, part.1, blocks.mask(Class::EMITS), isa.splat(0));
    let reach = for_layers(
        isa,
        part,
        levels,
        #[inline(always)]
        |[y, layer], own, old| {
            let (within, brighter) = (digits::any(own), digits::less(own, old));
            let (rim, cells) =
                (isa.load(&window.touched(layer, place)) & !within, within & !brighter);
            let woken = rim & brighter | cells & isa.load(&emitters[y]);
            remains.cells.push((pos, y as u8, [Plane::of(cells), Plane::of(woken)]));
            mixed = mixed | within & brighter;
            (cells & digits::any(old), [isa.splat(0); 4])
        },
    );
    remains.is_mixed |= mixed.any();
    reach
}

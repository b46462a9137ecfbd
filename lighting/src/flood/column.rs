//! The short way for the commonest edits, whose brightest seeds all lie in one column of cells.
//!
//! Their light is worked out in a [`Window`], and added to the stored light or taken from it in one
//! pass. The general flood does what is left, and all of it where new light meets an odd shape.

use std::ops::Range;

use foldhash::HashMap;
use voxrt_core::kernel::{Class, Classes, Isa, Levels, Mask, MaskedSection, Plane, Reach, Rows};
use voxrt_core::{BlockPos, Channel, Face, LightMap, LocalPos, SectionMap, SectionPos};

use super::window::{MARGIN, Place, Window};
use super::{Flood, Graph, NodeId, Seed, digits};
use crate::columns::{Columns, Stage};
use crate::stitch::note_relit;

/// Dimmer light is over before a window is filled.
const LEAST_LEVEL: usize = 5;
/// The tallest column of seeds, and the layers of sections that its window can span.
const MAX_HEIGHT: i32 = 64;
const SLABS: usize = (MAX_HEIGHT as usize + 2 * MARGIN) / 16 + 1;
/// The blocks that may stop light which a window lets by. Of shapes it knows only whole undersides,
/// which is all that matters of snow, paths and lower slabs.
const ODD_SHAPES: [Class; 6] = [
    Class::MAY_PAIR,
    Class::seals(Face::Up),
    Class::seals(Face::North),
    Class::seals(Face::South),
    Class::seals(Face::West),
    Class::seals(Face::East),
];
const FLOOR: Class = Class::seals(Face::Down);

/// The world, and the light of it that is to change.
pub struct Stored<'a> {
    pub map: &'a SectionMap,
    pub columns: &'a Columns,
    pub light: &'a mut LightMap,
    pub relit: &'a mut HashMap<SectionPos, Reach>,
    pub channel: Channel,
}

impl Stored<'_> {
    /// Changes the light of a section where it is now kept. `change` says who can see that.
    #[inline(always)]
    pub fn change(
        &mut self,
        graph: &mut Graph,
        pos: SectionPos,
        change: impl FnOnce(&mut Levels) -> Reach,
    ) {
        let node = graph.find(pos);
        let levels = match node {
            Some(id) => &mut graph.levels[id],
            None => self.light.widen(pos, self.channel),
        };
        let reach = change(levels);
        // A section that the general flood has entered is stored when that is over.
        if let Some(id) = node {
            graph.nodes[id].changed = u16::MAX;
        } else {
            if let Some(level) = levels.as_uniform() {
                self.light.set_uniform(pos, self.channel, level);
            }
            note_relit(self.relit, pos, reach);
        }
    }
}

/// Seeds of one level in one column: the lowest, and a bit for each from there up.
pub struct Column {
    pub level: usize,
    foot: BlockPos,
    cells: u64,
}

impl Column {
    /// The y of the window's first layer.
    fn base(&self) -> i32 {
        self.foot.y - MARGIN as i32
    }

    /// The y within its section of a layer of the window.
    pub fn y_in_section(&self, layer: usize) -> usize {
        (self.base() as usize).wrapping_add(layer) & 15
    }

    /// One of the 3×3 sections around it in a slab, which go by z and then by x.
    pub fn section(&self, slab: usize, at: usize) -> SectionPos {
        let (own, at) = (self.foot.section(), at as i32);
        SectionPos::new(own.x + at % 3 - 1, (self.base() >> 4) + slab as i32, own.z + at / 3 - 1)
    }

    /// Those of the window's layers in which the light can touch a section.
    #[inline(always)]
    pub fn layers_in(&self, pos: SectionPos) -> Range<usize> {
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
        let is_single = !adding && stored.channel != Channel::Sky && column.cells == 1;
        if is_single && self.wipe_lone(isa, stored, &column, &places) {
            return self.seeds[column.level].clear();
        }
        let mut parts = [[None; 9]; SLABS];
        let active = self.fill_window(isa, stored, (&column, &places), adding, &mut parts);

        let (mut touched, mut count) = ([const { (0, 0..0) }; 9 * SLABS], 0);
        for (number, blocks) in parts.as_flattened().iter().enumerate() {
            let Some(blocks) = blocks else { continue };
            let (layers, place) =
                (column.layers_in(column.section(number / 9, number % 9)), places[number % 9]);
            let layers = layers.start.max(active.start)..layers.end.min(active.end);
            let layers = self.window.touching(isa, layers, place);
            // Putting out too much does no harm, since what else lit those cells is woken.
            let shapes = if adding { &ODD_SHAPES[..] } else { &[] };
            if blocks.classes().meets(Classes::of(ODD_SHAPES) | Classes::of([Class::DIM])) {
                for &class in shapes.iter().chain(&[Class::DIM]).filter(|&&class| blocks.has(class))
                {
                    for layer in layers.clone() {
                        let cells = blocks.mask(class)[column.y_in_section(layer)];
                        if !(self.window.touched(layer, place) & cells).is_empty() {
                            return;
                        }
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
            let Some(blocks) = parts[number / 9][number % 9] else { continue };
            let part = (&self.window, place, (&column, layers.clone()));
            stored.change(
                &mut self.graph,
                pos,
                #[inline(always)]
                |levels| match adding {
                    true => add(isa, part, levels),
                    false => remove(isa, part, (pos, blocks), levels, &mut self.remains),
                },
            );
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
        heeds_floors: bool,
        parts: &mut Parts<'a>,
    ) -> Range<usize> {
        let (graph, first) = (&self.graph, column.y_in_section(0));
        let mut dense = [[Mask::constant(true); 9]; SLABS];
        let (mut floors, mut floored) = ([[Mask::constant(false); 9]; SLABS], [0u16; SLABS]);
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
                        if heeds_floors && blocks.has(FLOOR) {
                            floors[slab][at] = blocks.mask(FLOOR);
                            floored[slab] |= floors[slab][at].layers(isa);
                        }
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
                if floored[slab] >> y & 1 == 0 {
                    return (open, None);
                }
                let mut closed = [[0; 16]; 3];
                for at in 0..9 {
                    places[at % 3].paste(floors[slab][at][y], &mut closed[at / 3]);
                }
                (open, Some(closed))
            },
        )
    }
}

/// A section's place in a window, and the layers of the window in it.
type Part<'a> = (&'a Window, Place, (&'a Column, Range<usize>));

/// Gives `change` each of a window's layers in a section, and the light there. It returns the cells
/// to change, and their new light.
#[inline(always)]
pub fn for_layers<I: Isa>(
    isa: I,
    (column, layers): (&Column, Range<usize>),
    levels: &mut Levels,
    mut change: impl FnMut(usize, [I::Rows; 4]) -> (I::Rows, [I::Rows; 4]),
) -> Reach {
    let mut changed = [isa.splat(0); 3];
    for layer in layers {
        let y = column.y_in_section(layer);
        let old = levels.load(isa, y);
        let (cells, new) = change(layer, old);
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
fn add<I: Isa>(isa: I, (window, place, layers): Part, levels: &mut Levels) -> Reach {
    for_layers(
        isa,
        layers,
        levels,
        #[inline(always)]
        |layer, old| {
            let own = window.levels(isa, layer, place);
            (digits::less(old, own), own)
        },
    )
}

/// Puts out the cells that are no brighter than the window's light, since only they can be lit by it.
#[inline(always)]
fn remove<I: Isa>(
    isa: I,
    (window, place, (column, layers)): Part,
    (pos, blocks): (SectionPos, &MaskedSection),
    levels: &mut Levels,
    remains: &mut Remains,
) -> Reach {
    let (emitters, mut mixed) = (blocks.mask(Class::EMITS), isa.splat(0));
    let reach = for_layers(
        isa,
        (column, layers),
        levels,
        #[inline(always)]
        |layer, old| {
            let (y, own) = (column.y_in_section(layer), window.levels(isa, layer, place));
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

//! The short way for the commonest edits, whose brightest seeds all lie in one column of cells.
//!
//! Their light is worked out alone, in a [`Window`], and added to the stored light or taken from it
//! in one pass. The general flood does what is left, and all of it where new light meets a shape
//! that a window does not know.
//!
//! ```text
//!   stored, with lamps of 4 and 5    1 2 3 4 3 4 5 4
//!   window, for the lamp of 4        1 2 3 4 3 2 1 0
//!   that lamp taken away             0 0 0 0 0 4 5 4     no brighter than the window: put out
//!   after the general flood          0 0 1 2 3 4 5 4
//! ```

use std::ops::Range;

use voxrt_core::internal::{
    Channel, Class, Classes, Isa, Levels, MaskedSection, NeighbourSet, Plane, Rows,
};
use voxrt_core::{Face, SectionPos};

use super::column::{LayerChange, MAX_SLABS, SLAB_SECTIONS, SeedColumn, WindowPart};
use super::surroundings::{Surroundings, WindowSections};
use super::window::Window;
use super::{Flood, StoredLight, WAKE_ONLY, digits};

/// The blocks that may stop or dim light which a window lets by.
const UNKNOWN_TO_WINDOWS: [Class; 7] = [
    Class::DIM,
    Class::BLOCKS_LAST_CORNER,
    Class::seals(Face::Up),
    Class::seals(Face::North),
    Class::seals(Face::South),
    Class::seals(Face::West),
    Class::seals(Face::East),
];

/// Whether light is being added or taken away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Add,
    Remove,
}

/// What taking a window's light away leaves for the general flood.
#[derive(Default)]
pub struct Removal {
    layers: Vec<RemovedLayer>,
    /// Whether brighter light, from another source, is left anywhere within the window's.
    met_other_light: bool,
}

/// One layer of a section, after a window's light was taken from it.
struct RemovedLayer {
    pos: SectionPos,
    y: u8,
    put_out: Plane,
    /// The cells that must offer their light again.
    woken: Plane,
}

/// A section that a window's light touches.
#[derive(Clone, Copy, Default)]
struct TouchedSection {
    slab: u8,
    index: u8,
    first_layer: u8,
    end_layer: u8,
}

impl Removal {
    pub fn memory_bytes(&self) -> usize {
        self.layers.capacity() * size_of::<RemovedLayer>()
    }
}

impl Flood {
    /// Does for the brightest seeds what [`Self::brighten`] or [`Self::darken`] would, if they lie
    /// in one column. That call must follow in any case.
    #[inline(always)]
    pub fn try_shortcut<I: Isa>(&mut self, isa: I, stored: &mut StoredLight, direction: Direction) {
        // Both directions share this one copy of the code.
        isa.outlined(
            #[inline(always)]
            || {
                let Some(column) = &self.brightest_column() else { return };
                let is_one_lamp = stored.channel != Channel::Sky && column.height() == 1;
                let may_wipe = direction == Direction::Remove && is_one_lamp;
                if may_wipe && self.wipe_lone(isa, stored, column) {
                    self.seeds[column.level].clear();
                } else {
                    self.try_window(isa, stored, column, direction);
                }
            },
        );
    }

    #[inline(always)]
    fn try_window<I: Isa>(
        &mut self,
        isa: I,
        stored: &mut StoredLight,
        column: &SeedColumn,
        direction: Direction,
    ) {
        let mut sections = WindowSections::default();
        let mut surroundings =
            Surroundings::new(stored, &self.graph, column, direction, &mut sections);
        let flooded = self.window.flood(isa, column, &mut surroundings);

        // Nothing is changed until the window is known to be right in every section.
        let mut touched = [TouchedSection::default(); MAX_SLABS * SLAB_SECTIONS];
        let mut count = 0;
        let flooded_slabs = column.slab_of(flooded.start)..column.slab_of(flooded.end - 1) + 1;
        for slab in flooded_slabs {
            for (index, blocks) in sections[slab].iter().enumerate() {
                let Some(blocks) = blocks else { continue };
                let mut part = column.part(slab, index);
                self.window.trim_to_touched(isa, &mut part, &flooded);
                if part.layers.is_empty() {
                    continue;
                }
                if touches_unknown_block(&self.window, column, &part, blocks, direction) {
                    return;
                }
                touched[count] = TouchedSection::new(slab, index, part.layers);
                count += 1;
            }
        }

        self.seeds[column.level].clear();
        self.removal.met_other_light = false;
        for section in &touched[..count] {
            let Some(blocks) = section.blocks(&sections) else { continue };
            let light =
                LightInSection { window: &self.window, column, part: section.part(column), blocks };
            stored.change(
                &mut self.graph,
                light.part.pos,
                #[inline(always)]
                |levels| match direction {
                    Direction::Add => light.add_to(isa, levels),
                    Direction::Remove => light.remove_from(isa, levels, &mut self.removal),
                },
            );
        }
        self.wake_after_removal(isa, stored);
    }

    /// Has other light flow back into the cells that were put out.
    #[inline(always)]
    fn wake_after_removal<I: Isa>(&mut self, isa: I, stored: &StoredLight) {
        let met_other_light = self.removal.met_other_light;
        while let Some(RemovedLayer { pos, y, put_out, woken }) = self.removal.layers.pop() {
            if !met_other_light && !isa.load(&woken).any() {
                continue;
            }
            let id = match self.graph.find(pos) {
                Some(id) => id,
                None => self.graph.enter(isa, pos, stored.section(pos)),
            };
            self.wake(id, y.into(), woken);
            if met_other_light {
                self.seed(id, y.into(), put_out, WAKE_ONLY);
            }
        }
    }
}

impl TouchedSection {
    #[inline(always)]
    fn new(slab: usize, index: usize, layers: Range<usize>) -> Self {
        Self {
            slab: slab as u8,
            index: index as u8,
            first_layer: layers.start as u8,
            end_layer: layers.end as u8,
        }
    }

    #[inline(always)]
    fn blocks<'a>(self, sections: &WindowSections<'a>) -> Option<&'a MaskedSection> {
        sections[usize::from(self.slab)][usize::from(self.index)]
    }

    #[inline(always)]
    fn part(self, column: &SeedColumn) -> WindowPart {
        let layers = self.first_layer.into()..self.end_layer.into();
        WindowPart { layers, ..column.part(self.slab.into(), self.index.into()) }
    }
}

/// Whether the window's light touches a block in this section that would make it wrong.
#[inline(always)]
fn touches_unknown_block(
    window: &Window,
    column: &SeedColumn,
    part: &WindowPart,
    blocks: &MaskedSection,
    direction: Direction,
) -> bool {
    if !blocks.classes().meets(Classes::of(UNKNOWN_TO_WINDOWS)) {
        return false;
    }
    let classes: &[Class] = match direction {
        Direction::Add => &UNKNOWN_TO_WINDOWS,
        // Putting out too much behind a shape does no harm, since what else lit it is woken.
        Direction::Remove => &[Class::DIM],
    };
    for &class in classes.iter().filter(|&&class| blocks.has(class)) {
        for layer in part.layers.clone() {
            let cells = blocks.mask(class)[column.y_in_section(layer)];
            if !(window.touched(layer, part.placement) & cells).is_empty() {
                return true;
            }
        }
    }
    false
}

/// A window's light within one section.
struct LightInSection<'a> {
    window: &'a Window,
    column: &'a SeedColumn,
    part: WindowPart,
    blocks: &'a MaskedSection,
}

impl LightInSection<'_> {
    /// Raises the cells that are darker than the window's light.
    #[inline(always)]
    fn add_to<I: Isa>(&self, isa: I, levels: &mut Levels) -> NeighbourSet {
        self.column.change_layers(
            isa,
            self.part.layers.clone(),
            levels,
            #[inline(always)]
            |layer, old| {
                let light = self.window.levels(isa, layer, self.part.placement);
                LayerChange { cells: digits::less(old, light), light }
            },
        )
    }

    /// Puts out the cells that are no brighter than the window's light, since only they can be lit
    /// by it.
    #[inline(always)]
    fn remove_from<I: Isa>(
        &self,
        isa: I,
        levels: &mut Levels,
        removal: &mut Removal,
    ) -> NeighbourSet {
        let WindowPart { pos, placement, .. } = self.part;
        let emitters = self.blocks.mask(Class::EMITS);
        let mut other_light = isa.splat(0);
        let affected = self.column.change_layers(
            isa,
            self.part.layers.clone(),
            levels,
            #[inline(always)]
            |layer, old| {
                let y = self.column.y_in_section(layer);
                let own = self.window.levels(isa, layer, placement);
                let within = digits::lit(own);
                let rim = isa.load(&self.window.touched(layer, placement)) & !within;
                let brighter = digits::less(own, old);
                let put_out = within & !brighter;
                let woken = (rim & brighter) | (put_out & isa.load(&emitters[y]));
                removal.layers.push(RemovedLayer {
                    pos,
                    y: y as u8,
                    put_out: Plane::of(put_out),
                    woken: Plane::of(woken),
                });
                other_light = other_light | (within & brighter);
                LayerChange { cells: put_out & digits::lit(old), light: [isa.splat(0); 4] }
            },
        );
        removal.met_other_light |= other_light.any();
        affected
    }
}

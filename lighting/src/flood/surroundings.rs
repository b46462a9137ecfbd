//! What stands in the way of a window's light. Sections are looked up a slab at a time, as the
//! light comes to them.

use voxrt_core::internal::{
    Channel, Class, Isa, Levels, LightMapExt, Mask, MaskedSection, Plane, SectionMapExt,
};
use voxrt_core::{Face, LightMap, SectionMap};

use super::column::{MAX_SLABS, SLAB_SECTIONS, SeedColumn};
use super::window::SlabRows;
use super::{Direction, Graph, Layers, StoredLight, digits};
use crate::columns::{Columns, Stage};

/// A *floor* is a block whose underside stops light, as snow, paths and lower slabs do. It is the
/// only shape that a window knows.
const FLOOR: Class = Class::seals(Face::Down);

/// The blocks of each section that a window overlaps, by slab and by index within it. One that is
/// not lit, or that the light does not come near, is `None`.
pub type WindowSections<'a> = [[Option<&'a MaskedSection>; SLAB_SECTIONS]; MAX_SLABS];

/// The masks of nine sections. One that is not lit is closed throughout.
#[derive(Clone, Copy)]
struct Slab<'a> {
    is_gathered: bool,
    dense: [&'a Mask; SLAB_SECTIONS],
    floors: [&'a Mask; SLAB_SECTIONS],
    /// The layers in which any of the nine has a floor.
    floor_layers: Layers,
    /// The present sky light, if that is the channel.
    sky: [&'a Levels; SLAB_SECTIONS],
}

pub struct Surroundings<'a, 'map> {
    map: &'map SectionMap,
    columns: &'a Columns,
    light: &'a LightMap,
    graph: &'a Graph,
    column: &'a SeedColumn,
    is_sky: bool,
    /// Putting out too much does no harm, so only light that is added need stop at floors.
    heeds_floors: bool,
    slabs: [Slab<'a>; MAX_SLABS],
    sections: &'a mut WindowSections<'map>,
}

impl<'a, 'map> Surroundings<'a, 'map> {
    /// The sections that it looks up are written to `sections`.
    #[inline(always)]
    pub fn new(
        stored: &'a StoredLight<'map>,
        graph: &'a Graph,
        column: &'a SeedColumn,
        direction: Direction,
        sections: &'a mut WindowSections<'map>,
    ) -> Self {
        let closed = Slab {
            is_gathered: false,
            dense: [Mask::constant(true); _],
            floors: [Mask::constant(false); _],
            floor_layers: Layers::NONE,
            sky: [Levels::constant(0); _],
        };
        Self {
            map: stored.map,
            columns: stored.columns,
            light: stored.light,
            graph,
            column,
            is_sky: stored.channel == Channel::Sky,
            heeds_floors: direction == Direction::Add,
            slabs: [closed; _],
            sections,
        }
    }

    /// The cells of a layer of the window that light may enter.
    #[inline(always)]
    pub fn open_cells<I: Isa>(&mut self, isa: I, layer: usize) -> SlabRows {
        let slab = self.column.slab_of(layer);
        if !self.slabs[slab].is_gathered {
            self.gather(isa, slab);
        }
        let slab = &self.slabs[slab];
        let y = self.column.y_in_section(layer);
        let mut open = SlabRows::default();
        for index in 0..SLAB_SECTIONS {
            let mut closed = isa.load(&slab.dense[index][y]);
            // Direct sky light needs none of this light, and lights all beyond it better.
            if self.is_sky {
                closed = closed | digits::full(slab.sky[index].load(isa, y));
            }
            open.paste(self.column, index, Plane::of(!closed));
        }
        open
    }

    /// The floors in a layer whose open cells have been read, if it has any.
    #[inline(always)]
    pub fn floors(&self, layer: usize) -> Option<SlabRows> {
        let slab = &self.slabs[self.column.slab_of(layer)];
        let y = self.column.y_in_section(layer);
        if !slab.floor_layers.contains(y) {
            return None;
        }
        let mut floors = SlabRows::default();
        for index in 0..SLAB_SECTIONS {
            floors.paste(self.column, index, slab.floors[index][y]);
        }
        Some(floors)
    }

    #[inline(always)]
    fn gather<I: Isa>(&mut self, isa: I, number: usize) {
        let slab = &mut self.slabs[number];
        slab.is_gathered = true;
        for index in 0..SLAB_SECTIONS {
            let part = self.column.part(number, index);
            if part.layers.is_empty() || self.columns.stage(part.pos) != Some(Stage::Lit) {
                continue;
            }
            let blocks = self.map.masked(part.pos);
            self.sections[number][index] = Some(blocks);
            slab.dense[index] = blocks.mask(Class::DENSE);
            if self.heeds_floors && blocks.has(FLOOR) {
                slab.floors[index] = blocks.mask(FLOOR);
                slab.floor_layers |= Layers(slab.floors[index].layers(isa));
            }
            if self.is_sky {
                slab.sky[index] = match self.graph.find(part.pos) {
                    Some(id) => &self.graph.levels[id],
                    None => self.light.get(part.pos).levels(Channel::Sky),
                };
            }
        }
    }
}

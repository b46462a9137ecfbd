//! Copying the blocks and the light around an edit into a window, each layer when it is first needed.

use voxrt_core::internal::{
    Channel, Class, Isa, Levels, LevelsRef, LightMapExt, Mask, MaskedSection, Plane, Rows,
    SectionMapExt,
};
use voxrt_core::{Face, LightMap, SectionMap};

use super::place::{LAYERS, Place, SLAB_SECTIONS, SLABS, WindowLayers};
use super::sheet::{EMPTY, PaddedSheet};
use super::{Unrepairable, WindowLayer};
use crate::columns::{Columns, LightColumn, Stage};
use crate::flood::{Crossing, Layers};

/// The sides of a cell whose walls its own layer holds. Its neighbours hold those of the others.
pub const WALL_SIDES: [Face; 3] = [Face::West, Face::Down, Face::North];

/// The nine sections at one height.
#[derive(Clone, Copy)]
struct Slab<'a> {
    blocks: [&'a MaskedSection; SLAB_SECTIONS],
    dense: [&'a Mask; SLAB_SECTIONS],
    levels: [LevelsRef<'a>; SLAB_SECTIONS],
    /// The layers in which any may have light.
    lit: Layers,
    /// The layers in which any has a block that may give light in the channel.
    with_emitters: Layers,
    /// The layers of each that hold a block with a light shape.
    shaped: [Layers; SLAB_SECTIONS],
    /// The layers in which any has such a block, or lies on one.
    near_shapes: Layers,
}

pub struct Gatherer<'a> {
    map: &'a SectionMap,
    light: &'a LightMap,
    channel: Channel,
    place: Place,
    columns: [Option<&'a LightColumn>; SLAB_SECTIONS],
    slabs: [Option<Slab<'a>>; SLABS],
    gathered: WindowLayers,
    /// The layers that may have light. In the others, `old` is stale.
    pub lit: WindowLayers,
    /// The same for `walls`.
    pub walled: WindowLayers,
    /// The same for `emitters`.
    pub with_emitters: WindowLayers,
}

impl<'a> Gatherer<'a> {
    #[inline(always)]
    pub fn new(
        map: &'a SectionMap,
        columns: &'a Columns,
        light: &'a LightMap,
        channel: Channel,
        place: Place,
    ) -> Self {
        Self {
            map,
            light,
            channel,
            place,
            columns: std::array::from_fn(|index| columns.get(place.section(0, index).column())),
            slabs: [None; SLABS],
            gathered: WindowLayers::NONE,
            lit: WindowLayers::NONE,
            walled: WindowLayers::NONE,
            with_emitters: WindowLayers::NONE,
        }
    }

    /// Fills in those of some layers that it has not yet.
    #[inline(always)]
    pub fn gather<I: Isa>(
        &mut self,
        isa: I,
        wanted: WindowLayers,
        layers: &mut [WindowLayer; LAYERS],
    ) -> Result<(), Unrepairable> {
        let mut new = wanted.without(self.gathered);
        self.gathered = self.gathered.with(new);
        while let Some(layer) = new.pop() {
            let number = self.place.slab_of(layer);
            if self.slabs[number].is_none() {
                self.slabs[number] = Some(isa.outlined(
                    #[inline(always)]
                    || self.look_up(isa, number),
                )?);
            }
            self.gather_layer(isa, layer, &mut layers[layer]);
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up<I: Isa>(&self, isa: I, number: usize) -> Result<Slab<'a>, Unrepairable> {
        static UNKNOWN: MaskedSection = MaskedSection::UNKNOWN;
        let mut slab = Slab {
            blocks: [&UNKNOWN; _],
            dense: [Mask::constant(true); _],
            levels: [LevelsRef::uniform(0); _],
            lit: Layers::NONE,
            with_emitters: Layers::NONE,
            shaped: [Layers::NONE; _],
            near_shapes: Layers::NONE,
        };
        for (index, column) in self.columns.into_iter().enumerate() {
            let pos = self.place.section(number, index);
            match column.and_then(|column| column.stage(pos.y)) {
                Some(Stage::Lit) => {}
                None if self.map.absent_is_unknown(pos) => continue,
                _ => return Err(Unrepairable),
            }
            let blocks = self.map.masked(pos);
            if blocks.has(Class::DIM) {
                return Err(Unrepairable);
            }
            let levels = self.light.get(pos).levels(self.channel);
            slab.blocks[index] = blocks;
            slab.dense[index] = blocks.mask(Class::DENSE);
            slab.levels[index] = levels;
            slab.lit |= Layers(!levels.layers_of_level(0));
            if self.channel != Channel::Sky {
                slab.with_emitters |= Layers(blocks.emitters().layers());
            }
            if blocks.has(Class::SHAPED) {
                slab.shaped[index] = Layers(blocks.mask(Class::SHAPED).layers(isa));
                slab.near_shapes |= slab.shaped[index].with_those_above();
            }
            let lies_on_shapes = self.map.masked(pos.neighbour(Face::Down)).has(Class::SHAPED);
            slab.near_shapes.insert_if(0, lies_on_shapes);
        }
        Ok(slab)
    }

    #[inline(always)]
    fn gather_layer<I: Isa>(&mut self, isa: I, layer: usize, out: &mut WindowLayer) {
        let number = self.place.slab_of(layer);
        let Some(slab) = &self.slabs[number] else { return };
        let y = self.place.y_in_section(layer);
        self.join(isa, |index| &slab.dense[index][y], &mut out.dense);
        out.flips.digits = [EMPTY; 4];
        if slab.lit.contains(y) {
            let mut light = [Levels::uniform_layer(0); SLAB_SECTIONS];
            for (layer, levels) in light.iter_mut().zip(&slab.levels) {
                *layer = levels.layer(y);
            }
            for (digit, old) in out.old.iter_mut().enumerate() {
                self.join(isa, |index| &light[index][digit], old);
            }
            self.lit.insert_if(layer, true);
        }
        if slab.with_emitters.contains(y) {
            self.join(isa, |index| slab.blocks[index].emitters().layer(y), &mut out.emitters);
            self.with_emitters.insert_if(layer, true);
        }
        if slab.near_shapes.contains(y) {
            let has_walls = isa.outlined(
                #[inline(always)]
                || self.find_walls(isa, slab, layer, &mut out.walls),
            );
            self.walled.insert_if(layer, has_walls);
        }
    }

    /// Finds the sides of a layer's cells that shapes close, and says whether there are any.
    #[inline(always)]
    fn find_walls<I: Isa>(
        &self,
        isa: I,
        slab: &Slab,
        layer: usize,
        walls: &mut [PaddedSheet; 3],
    ) -> bool {
        static AIR: MaskedSection = MaskedSection::AIR;
        let y = self.place.y_in_section(layer);
        let mut has_any = false;
        for (face, sheet) in WALL_SIDES.into_iter().zip(walls) {
            let mut closed = [Plane::EMPTY; SLAB_SECTIONS];
            let mut has_closed = false;
            for (index, closed) in closed.iter_mut().enumerate() {
                let own = slab.blocks[index];
                let mut is_near_shapes = slab.shaped[index].contains(y);
                // The outer sides of a slab lie beyond the window, so what is there does not matter.
                let beside = match face {
                    Face::West if index % 3 > 0 => Some(index - 1),
                    Face::North if index >= 3 => Some(index - 3),
                    _ => None,
                };
                let mut other = &AIR;
                if let Some(beside) = beside {
                    other = slab.blocks[beside];
                    is_near_shapes |= slab.shaped[beside].contains(y);
                } else if face == Face::Down && y == 0 {
                    let pos = self.place.section(self.place.slab_of(layer), index);
                    other = self.map.masked(pos.neighbour(face));
                    is_near_shapes |= other.has(Class::SHAPED);
                } else if face == Face::Down {
                    is_near_shapes |= slab.shaped[index].contains(y - 1);
                }
                if is_near_shapes {
                    let crossing = Crossing { table: self.map.table(), own, face, other };
                    let walls = !crossing.enterable(isa, y, isa.splat(u16::MAX));
                    has_closed |= walls.any();
                    *closed = Plane::of(walls);
                }
            }
            if has_closed {
                self.join(isa, |index| &closed[index], sheet);
            } else {
                sheet.clear();
            }
            has_any |= has_closed;
        }
        has_any
    }

    /// Writes the window's part of one plane from each section of a slab.
    #[inline(always)]
    fn join<'p, I: Isa>(
        &self,
        isa: I,
        plane_of: impl Fn(usize) -> &'p Plane,
        out: &mut PaddedSheet,
    ) {
        let [x, z] = self.place.offset();
        let [toward_west, toward_east] = [x as u32, 16 - x as u32];
        for row in 0..3 {
            let west = isa.load(plane_of(3 * row));
            let middle = isa.load(plane_of(3 * row + 1));
            let east = isa.load(plane_of(3 * row + 2));
            let first_row = 16 * (row + 1) - z;
            out.store_rows(
                0,
                first_row,
                west.shift_right(toward_west) | middle.shift_left(toward_east),
            );
            out.store_rows(
                1,
                first_row,
                middle.shift_right(toward_west) | east.shift_left(toward_east),
            );
        }
    }
}

//! Fluid surfaces, which slope toward lower neighbours and carry the direction of their flow.

use voxrt_core::kernel::{Class, Isa, Mask, Plane, Rows, set_bits};
use voxrt_core::{BlockId, Face, FaceMask, FluidKind, Layer, LocalPos};

use super::around::slot;
use super::merge::Joins;
use super::octants::side_corners;
use super::{Pass, group};
use crate::PackedQuad;

/// Heights are in eighteenths of a block: a full cell, and the surface of a source.
const FULL: u8 = 18;
const BRIM: u8 = 16;

/// What a cell is to a fluid next to it.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// It holds the fluid, to this height.
    Fluid(u8),
    Empty,
    /// It neither lowers the surface nor draws the flow.
    Blocked,
}

impl Pass<'_, '_> {
    #[inline(always)]
    pub(super) fn fluid<I: Isa>(&mut self, isa: I, kind: FluidKind, class: Class) {
        let (around, block) = (self.around, self.around.table.fluid_block(kind));
        if !around.own().has(class) || !around.table.contains(block) {
            return;
        }
        let (own, layer) = (around.own(), around.table.traits(block).layer);
        // For each side, the cells that show it one by one, and those whose side can merge.
        let mut shown = [Mask::EMPTY; 6];
        let (mut plain, mut rough) = ([Mask::EMPTY; 6], Mask::EMPTY);
        for y in set_bits(own.mask(class).layers(isa)) {
            let fluid = isa.load(&own.mask(class)[y]) & !isa.load(&own.mask(Class::SOLID)[y]);
            let deep = around.beside(isa, class, Face::Up, y);
            let logged = isa.load(&around.models[y]) | isa.load(&own.mask(Class::CLEAR_CUBE)[y]);
            let mut any_rough = isa.splat(0);
            for face in Face::ALL {
                let solid = around.beside(isa, Class::SOLID, face, y);
                let mut faces = fluid & !around.beside(isa, class, face, y);
                let mut simple = !logged & !around.beside(isa, Class::COVERS, face, y);
                match face {
                    Face::Up if faces.any() => simple = isa.load(&self.calm(class, y)) & !solid,
                    Face::Up => {}
                    Face::Down => faces = faces & !solid,
                    _ => (faces, simple) = (faces & !solid, simple & deep),
                }
                plain[face as usize][y] = Plane::of(faces & simple);
                shown[face as usize][y] = Plane::of(faces & !simple);
                any_rough = any_rough | faces & !simple;
            }
            rough[y] = Plane::of(any_rough);
        }
        let joins = Joins { same: [Mask::constant(self.shading.options.merge); 3], ..self.joins };
        for face in Face::ALL.into_iter().filter(|&face| plain[face as usize] != Mask::EMPTY) {
            self.merger.merge(isa, (face, &plain[face as usize]), &self.layers, &joins);
            self.shading.sides(isa, face, self.merger);
            let heights = [if face == Face::Up { BRIM } else { FULL }; 4];
            let quads = self
                .merger
                .quads(face, self.blocks)
                .map(|quad| quad.into_fluid(block, heights, [0; 2], false));
            self.groups[group(layer, face as usize)].extend(quads);
        }
        for cell in rough.cells() {
            let faces = Face::ALL.into_iter().filter(|&face| shown[face as usize].get(cell));
            self.fluid_cell(cell, faces, (class, block, layer));
        }
    }

    /// The cells of a layer that are level with all eight around them, unless those are solid.
    fn calm(&self, class: Class, y: usize) -> Plane {
        let sections = &self.around.sections;
        self.around.surrounded(|[x, z]| {
            let (section, above) =
                (sections[slot([x, 0, z])], sections[slot([x, (y as i32 + 1) >> 4, z])]);
            let brim = section.mask(class)[y] & section.mask(Class::BRIMFUL)[y];
            brim & !above.mask(class)[(y + 1) & 15] | section.mask(Class::SOLID)[y]
        })
    }

    fn level(&self, class: Class, [x, y, z]: [i32; 3]) -> Level {
        let (section, cell) = self.around.locate([x, y, z]);
        if section.mask(Class::SOLID).get(cell) {
            return Level::Blocked;
        }
        let table = self.around.table;
        if !section.mask(class).get(cell) {
            return if table.behaviour(section.get(cell)).solid {
                Level::Blocked
            } else {
                Level::Empty
            };
        }
        Level::Fluid(table.traits(section.get(cell)).fluid.map_or(BRIM, |fluid| 2 * fluid.amount))
    }

    /// The height at which a cell is drawn: full, if the same fluid is above it.
    fn drawn_level(&self, class: Class, [x, y, z]: [i32; 3]) -> Level {
        let (above, cell) = self.around.locate([x, y + 1, z]);
        match self.level(class, [x, y, z]) {
            Level::Fluid(_) if above.mask(class).get(cell) => Level::Fluid(FULL),
            level => level,
        }
    }

    fn fluid_cell(
        &mut self,
        cell: LocalPos,
        faces: impl Iterator<Item = Face>,
        (class, block, layer): (Class, BlockId, Layer),
    ) {
        let (around, at) = (self.around, [cell.x() as i32, cell.y() as i32, cell.z() as i32]);
        let level = |x, z| self.drawn_level(class, [at[0] + x, at[1], at[2] + z]);
        // The heights of the cell's four top corners, by x and then z.
        let tops = if level(0, 0) == Level::Fluid(FULL) {
            [[FULL; 2]; 2]
        } else {
            let near = [-1, 0, 1].map(|x| [-1, 0, 1].map(|z| level(x, z)));
            [0, 1].map(|x| {
                [0, 1].map(|z| {
                    corner_height([near[x][z], near[x + 1][z], near[x][z + 1], near[x + 1][z + 1]])
                })
            })
        };
        let own = around.own().get(cell);
        let is_logged = around.table.traits(own).has_quads;
        for face in faces {
            let (section, next) = around.step(cell, face);
            let heights = side_corners(face).map(|[x, _, z]| tops[x as usize][z as usize]);
            if face != Face::Up {
                let top =
                    if face == Face::Down { FULL } else { heights.into_iter().fold(0, u8::max) };
                let rows = (usize::from(top) * 16).div_ceil(usize::from(FULL));
                let part =
                    FaceMask(std::array::from_fn(|row| if row < rows { u16::MAX } else { 0 }));
                if around.hides(section.get(next), block, face, &part)
                    || around.hides(own, block, face.opposite(), &part)
                {
                    continue;
                }
            } else if heights == [FULL; 4] && section.mask(Class::SOLID).get(next) {
                continue;
            }
            let mut quad = PackedQuad::in_cell(cell, face as usize, block, 0);
            quad.corners = self.shading.side_light(cell, face, true);
            let flow = if face == Face::Up { self.flow(class, at) } else { [0; 2] };
            let quad = quad.into_fluid(block, heights, flow, is_logged && face != Face::Up);
            self.groups[group(layer, face as usize)].push(quad);
        }
    }

    /// Where a cell's fluid flows, by the rule that moves bodies, with a length of 31.
    fn flow(&self, class: Class, [x, y, z]: [i32; 3]) -> [i8; 2] {
        let Level::Fluid(own) = self.level(class, [x, y, z]) else { return [0; 2] };
        let drop = |dx, dz| match self.level(class, [x + dx, y, z + dz]) {
            Level::Fluid(other) => i32::from(own) - i32::from(other),
            Level::Empty => match self.level(class, [x + dx, y - 1, z + dz]) {
                Level::Fluid(below) => i32::from(own + BRIM) - i32::from(below),
                _ => 0,
            },
            Level::Blocked => 0,
        };
        let flow = [drop(1, 0) - drop(-1, 0), drop(0, 1) - drop(0, -1)].map(|part| part as f32);
        let length = (flow[0] * flow[0] + flow[1] * flow[1]).sqrt().max(1.0);
        flow.map(|part| (part / length * 31.0).round() as i8)
    }
}

/// The height of the corner that four cells share. All four get the same answer, so surfaces meet.
fn corner_height(cells: [Level; 4]) -> u8 {
    let (mut sum, mut weights) = (0, 0);
    for cell in cells {
        let (height, weight) = match cell {
            Level::Fluid(FULL) => return FULL,
            // A source holds the surface up against the empty cells beside it.
            Level::Fluid(BRIM) => (BRIM, 10),
            Level::Fluid(height) => (height, 1),
            Level::Empty => (0, 1),
            Level::Blocked => (0, 0),
        };
        sum += u32::from(height) * weight;
        weights += weight;
    }
    ((sum + weights / 2) / weights.max(1)) as u8
}

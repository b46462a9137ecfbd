//! The quads of fluids. Level tops and whole sides merge as the sides of cubes do, and the rest go
//! cell by cell.
//!
//! ```text
//!   ═══════════════──..__           ═  level, so merged
//!   ║                    ‾‾│        ║  a whole side, under more fluid: merged
//!   ║                      │        ─ │  sloping, or lower than its cell: one by one
//! ```

use voxrt_core::internal::{
    BlockTableExt, Class, FaceMask, Isa, Mask, Plane, Rows, TraitsExt, set_bits,
};
use voxrt_core::{BlockId, Face, FluidKind, Layer, LocalPos};

use super::fluid_surface::{FULL_HEIGHT, FluidSurface, SOURCE_HEIGHT};
use super::grid::coordinates;
use super::merge::MergeRules;
use super::octants::side_corners;
use super::pass::MeshPass;
use crate::PackedQuad;
use crate::packed::group_of;
use crate::quad::FluidShape;

/// One fluid, and how it is drawn.
#[derive(Clone, Copy)]
struct DrawnFluid<'a> {
    surface: FluidSurface<'a>,
    block: BlockId,
    layer: Layer,
}

/// The sides of a fluid's cells that may be seen.
#[derive(Default)]
struct FluidFaces {
    /// By [`Face`], those that can merge.
    mergeable: [Mask; 6],
    /// By [`Face`], the rest.
    single: [Mask; 6],
    /// The cells that have any of the rest.
    with_single: Mask,
}

impl MeshPass<'_> {
    #[inline(always)]
    pub fn fluid<I: Isa>(&mut self, isa: I, kind: FluidKind) {
        let around = self.around;
        let class = if kind == FluidKind::Water { Class::WATER } else { Class::LAVA };
        let block = around.table.fluid_block(kind);
        if !around.own().has(class) || !around.table.contains(block) {
            return;
        }
        let fluid = DrawnFluid {
            surface: FluidSurface { around, class },
            block,
            layer: around.table.traits(block).layer,
        };
        let mut faces = FluidFaces::default();
        for y in set_bits(around.own().mask(class).layers(isa)) {
            faces.find_in_layer(isa, fluid.surface, y);
        }
        for face in Face::ALL {
            if faces.mergeable[face as usize] != Mask::EMPTY {
                self.merged_fluid_faces(isa, fluid, face, &faces.mergeable[face as usize]);
            }
        }
        for cell in faces.with_single.cells() {
            self.single_fluid_faces(fluid, cell, &faces.single);
        }
    }

    #[inline(always)]
    fn merged_fluid_faces<I: Isa>(&mut self, isa: I, fluid: DrawnFluid, face: Face, faces: &Mask) {
        // The fluid looks the same whichever block holds it.
        let may_merge = [Mask::constant(self.shading.options.merge); 3];
        self.merge_and_shade(isa, face, faces, MergeRules { may_merge, ..self.rules });
        let height = if face == Face::Up { SOURCE_HEIGHT } else { FULL_HEIGHT };
        let shape = FluidShape { heights: [height; 4], flow: [0; 2], is_inset: false };
        let quads =
            self.merger.quads(face, self.blocks).map(|quad| quad.into_fluid(fluid.block, shape));
        self.groups[group_of(fluid.layer, Some(face))].extend(quads);
    }

    /// Adds the sides of a cell that `faces` has, by [`Face`], unless a block hides them.
    fn single_fluid_faces(&mut self, fluid: DrawnFluid, cell: LocalPos, faces: &[Mask; 6]) {
        let corner_heights = fluid.surface.corner_heights(coordinates(cell));
        let holder = self.around.own().get(cell);
        let is_waterlogged = self.around.table.traits(holder).has_quads();
        for face in Face::ALL.into_iter().filter(|&face| faces[face as usize].get(cell)) {
            let heights =
                side_corners(face).map(|[x, _, z]| corner_heights[x as usize][z as usize]);
            let (section, next) = self.around.step(cell, face);
            let is_hidden = if face == Face::Up {
                heights == [FULL_HEIGHT; 4] && section.mask(Class::SOLID).get(next)
            } else {
                let wet = wet_part(face, heights);
                self.around.hides(section.get(next), fluid.block, face, &wet)
                    || self.around.hides(holder, fluid.block, face.opposite(), &wet)
            };
            if is_hidden {
                continue;
            }
            let shape = FluidShape {
                heights,
                flow: if face == Face::Up { fluid.surface.flow(coordinates(cell)) } else { [0; 2] },
                is_inset: is_waterlogged && face != Face::Up,
            };
            let quad = PackedQuad::in_cell(
                cell,
                Some(face),
                fluid.block,
                0,
                self.shading.light_outside(cell, face),
            );
            self.groups[group_of(fluid.layer, Some(face))]
                .push(quad.into_fluid(fluid.block, shape));
        }
    }
}

impl FluidFaces {
    #[inline(always)]
    fn find_in_layer<I: Isa>(&mut self, isa: I, surface: FluidSurface, y: usize) {
        let FluidSurface { around, class } = surface;
        let own = around.own();
        let fluid = isa.load(&own.mask(class)[y]) & !isa.load(&own.mask(Class::SOLID)[y]);
        let submerged = around.beside(isa, class, Face::Up, y);
        let waterlogged = isa.load(&around.models[y]) | isa.load(&own.mask(Class::CLEAR_CUBE)[y]);
        let mut with_single = isa.splat(0);
        for face in Face::ALL {
            let against_solid = around.beside(isa, Class::SOLID, face, y);
            let mut visible = fluid & !around.beside(isa, class, face, y);
            // A top lies below the cell above, so it shows even under a solid block.
            if face != Face::Up {
                visible = visible & !against_solid;
            }
            let uncovered = !waterlogged & !around.beside(isa, Class::COVERS, face, y);
            let can_merge = match face {
                Face::Up if visible.any() => isa.load(&surface.level_cells(y)) & !against_solid,
                Face::Up | Face::Down => uncovered,
                _ => uncovered & submerged,
            };
            let single = visible & !can_merge;
            self.mergeable[face as usize][y] = Plane::of(visible & can_merge);
            self.single[face as usize][y] = Plane::of(single);
            with_single = with_single | single;
        }
        self.with_single[y] = Plane::of(with_single);
    }
}

/// The part of a cell's bottom or side that the fluid touches, in whole sixteenths from below.
fn wet_part(face: Face, heights: [u8; 4]) -> FaceMask {
    let top = if face == Face::Down { FULL_HEIGHT } else { heights.into_iter().fold(0, u8::max) };
    let wet_rows = (usize::from(top) * 16).div_ceil(usize::from(FULL_HEIGHT));
    FaceMask(std::array::from_fn(|row| if row < wet_rows { u16::MAX } else { 0 }))
}

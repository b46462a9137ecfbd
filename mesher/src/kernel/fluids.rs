//! The quads of fluids. Level tops and whole sides merge as the sides of cubes do, and the rest go
//! cell by cell.
//!
//! ```text
//!   ═══════════════──..__           ═  level, so merged
//!   ║                    ‾‾│        ║  a whole side, under more fluid: merged
//!   ║                      │        ─ │  sloping, or lower than its cell: one by one
//! ```

use bytemuck::Zeroable;
use voxrt_core::internal::{
    BlockTableExt, Class, FaceMask, Isa, Mask, Plane, Rows, TraitsExt, set_bits,
};
use voxrt_core::{BlockId, Face, FluidKind, Layer, LocalPos};

use super::class_masks::ClassMasks;
use super::fluid_level::LevelMasks;
use super::fluid_surface::{
    CellLifts, CornerHeights, FULL_HEIGHT, FluidSurface, SOURCE_HEIGHT, class_of,
};
use super::pass::MeshPass;
use super::probes::corners_of;
use super::rules::MergeRules;
use super::words::{sides_of, span_of};
use crate::PackedQuad;
use crate::packed::group_of;
use crate::quad::FluidShape;

/// How a fluid is drawn.
#[derive(Clone, Copy)]
struct DrawnFluid {
    block: BlockId,
    layer: Layer,
}

/// The sides of a fluid's cells that may be seen.
#[derive(Zeroable)]
struct FluidFaces {
    /// By [`Face`], those that can merge.
    mergeable: [Mask; 6],
    /// By [`Face`], a bit for each layer that has any of those.
    mergeable_layers: [u16; 6],
    /// For each layer and by [`Face`], the rest.
    single: [[Plane; 6]; 16],
    /// The cells that have any of the rest.
    with_single: Mask,
    /// A bit for each layer that has any such cell.
    single_layers: u16,
    /// The cells whose top may be seen, and is level.
    level: Mask,
}

impl FluidFaces {
    /// Has every face go cell by cell, as two of them may be of different fluids.
    #[cold]
    fn keep_apart(&mut self) {
        for side in 0..Face::ALL.len() {
            for y in set_bits(std::mem::take(&mut self.mergeable_layers[side])) {
                for (z, row) in self.mergeable[side][y].0.into_iter().enumerate() {
                    self.single[y][side].0[z] |= row;
                    self.with_single[y].0[z] |= row;
                }
                self.single_layers |= 1 << y;
            }
        }
    }
}

impl MeshPass<'_> {
    #[inline(always)]
    pub fn fluid<I: Isa>(&mut self, isa: I, kind: FluidKind) {
        let around = self.around;
        let block = around.table.fluid_block(kind);
        if !around.table.contains(block) {
            return;
        }
        let fluid = DrawnFluid { block, layer: around.table.traits(block).layer };
        let mut faces = FluidFaces::zeroed();
        self.find_fluid_faces(isa, class_of(kind), &mut faces);
        let is_own = |(block, _)| around.table.traits(block).is_own_fluid();
        let has_own_fluid = around.table.has_own_fluids() && around.own().counts().any(is_own);
        if has_own_fluid {
            faces.keep_apart();
        }
        for face in Face::ALL {
            let layers = faces.mergeable_layers[face as usize];
            if layers != 0 {
                self.merged_fluid_faces(isa, fluid, face, &faces.mergeable[face as usize], layers);
            }
        }
        if faces.single_layers != 0 {
            let mut surface = FluidSurface::new(around, kind);
            for y in set_bits(faces.single_layers) {
                surface.move_to_layer(y);
                for cell in faces.with_single[y].cells_in_layer(y) {
                    let drawn = if has_own_fluid { self.drawn_in(cell, fluid) } else { fluid };
                    self.single_fluid_faces(drawn, &mut surface, cell, &faces);
                }
            }
        }
    }

    /// Cells come in order, but those of lava after all of water.
    #[inline(never)]
    fn note_lifts(&mut self, new: CellLifts) {
        let place = self.lifts.partition_point(|known| known.cell < new.cell);
        self.lifts.insert(place, new);
    }

    /// How the fluid in a cell is drawn, if it may be one of a pack's own.
    #[cold]
    fn drawn_in(&self, cell: LocalPos, usual: DrawnFluid) -> DrawnFluid {
        let block = self.around.own().get(cell);
        let traits = self.around.table.traits(block);
        if traits.is_own_fluid() { DrawnFluid { block, layer: traits.layer } } else { usual }
    }

    #[inline(always)]
    fn find_fluid_faces<I: Isa>(&self, isa: I, class: Class, faces: &mut FluidFaces) {
        let around = self.around;
        let own = around.own();
        let wet = ClassMasks::new(around, class);
        let solid = ClassMasks::new(around, Class::SOLID);
        let covers = ClassMasks::new(around, Class::COVERS);
        let level_masks = LevelMasks::new(around, class);
        for y in set_bits(wet.own.layers(isa)) {
            let fluid = isa.load(&wet.own[y]) & !isa.load(&solid.own[y]);
            let wet = wet.beside(isa, y);
            let solid = solid.beside(isa, y);
            let covers = covers.beside(isa, y);
            let submerged = isa.load(&wet[Face::Up as usize]);
            let waterlogged = isa.load(&self.models[y]) | isa.load(&own.mask(Class::CLEAR_CUBE)[y]);
            let mut with_single = isa.splat(0);
            for face in Face::ALL {
                let side = face as usize;
                let against_solid = isa.load(&solid[side]);
                let mut visible = fluid & !isa.load(&wet[side]);
                // A top lies below the cell above, so it shows even under a solid block.
                if face != Face::Up {
                    visible = visible & !against_solid;
                }
                let uncovered = !waterlogged & !isa.load(&covers[side]);
                let can_merge = match face {
                    Face::Up if visible.any() => {
                        let level = level_masks.level_cells(isa, y);
                        faces.level[y] = Plane::of(level);
                        level & !against_solid
                    }
                    Face::Up | Face::Down => uncovered,
                    _ => uncovered & submerged,
                };
                let single = visible & !can_merge;
                faces.mergeable[side][y] = Plane::of(visible & can_merge);
                faces.mergeable_layers[side] |= u16::from((visible & can_merge).any()) << y;
                faces.single[y][side] = Plane::of(single);
                with_single = with_single | single;
            }
            faces.with_single[y] = Plane::of(with_single);
            faces.single_layers |= u16::from(with_single.any()) << y;
        }
    }

    /// `layers` has a bit for each layer that has any of `faces`.
    #[inline(always)]
    fn merged_fluid_faces<I: Isa>(
        &mut self,
        isa: I,
        fluid: DrawnFluid,
        face: Face,
        faces: &Mask,
        layers: u16,
    ) {
        // The fluid looks the same whichever block holds it.
        let may_merge = [Mask::constant(self.shading.options.merge); 3];
        let rules = MergeRules { may_merge, ..self.rules };
        let group = group_of(fluid.layer, Some(face));
        let mut quads = std::mem::take(&mut self.groups[group]);
        let first = quads.len();
        self.cube_sides(isa, face, faces, &span_of(layers), &rules, &mut quads);
        let height = if face == Face::Up { SOURCE_HEIGHT } else { FULL_HEIGHT };
        let shape = FluidShape { heights: [height; 4], flow: [0; 2], is_inset: false };
        for quad in &mut quads[first..] {
            *quad = quad.into_fluid(fluid.block, shape);
        }
        self.groups[group] = quads;
    }

    /// Adds the sides of a cell that cannot merge, unless a block hides them.
    #[inline(always)]
    fn single_fluid_faces(
        &mut self,
        fluid: DrawnFluid,
        surface: &mut FluidSurface,
        cell: LocalPos,
        faces: &FluidFaces,
    ) {
        let around = self.around;
        let is_level = faces.level.get(cell);
        let CornerHeights { heights, lifts } = if is_level {
            CornerHeights::LEVEL
        } else {
            surface.corner_heights(cell.x(), cell.z())
        };
        if lifts != [0; 4] {
            self.note_lifts(CellLifts { cell: cell.index() as u16, lifts });
        }
        let corner_heights = u32::from_le_bytes(heights);
        let holder = self.blocks.block(around.own(), cell);
        for side in set_bits(sides_of(&faces.single[cell.y()], cell)) {
            let face = Face::ALL[side];
            // Shifts keep the heights in a register, where indexing would put them in memory.
            let height =
                |corner: usize| (corner_heights >> (8 * CORNER_COLUMNS[side][corner])) as u8;
            let heights = [height(0), height(1), height(2), height(3)];
            let (section, next) = around.step(cell, face);
            let mut shape = FluidShape { heights, flow: [0; 2], is_inset: false };
            if face == Face::Up {
                if heights == [FULL_HEIGHT; 4] && section.mask(Class::SOLID).get(next) {
                    continue;
                }
                if !is_level {
                    shape.flow = surface.flow(cell.x(), cell.z());
                }
            } else {
                let wet = wet_part(face, heights);
                if around.cover(section.get(next), fluid.block, face).covers(&wet)
                    || around.cover(holder, fluid.block, face.opposite()).covers(&wet)
                {
                    continue;
                }
                shape.is_inset = around.table.traits(holder).has_quads();
            }
            let corners = self.shading.light_outside(cell, face);
            let quad = PackedQuad::in_cell(cell, Some(face), fluid.block, 0, corners);
            self.groups[group_of(fluid.layer, Some(face))]
                .push(quad.into_fluid(fluid.block, shape));
        }
    }
}

/// By [`Face`], the upright edge of its cell on which each corner of a side lies, as `2x + z`.
static CORNER_COLUMNS: [[u8; 4]; 6] = {
    let mut columns = [[0; 4]; 6];
    let mut number = 0;
    while number < 6 * 4 {
        let [x, _, z] = corners_of(Face::ALL[number / 4])[number % 4];
        columns[number / 4][number % 4] = 2 * x as u8 + z as u8;
        number += 1;
    }
    columns
};

/// How far each corner of one side of a cell is lifted, given its [`CornerHeights::lifts`].
pub fn lifts_of(face: Face, lifts: [i8; 4]) -> [i8; 4] {
    let corners = corners_of(face);
    std::array::from_fn(|corner| {
        let is_upper = corners[corner][1] > 0.0;
        if is_upper { lifts[usize::from(CORNER_COLUMNS[face as usize][corner])] } else { 0 }
    })
}

/// The part of a cell's bottom or side that the fluid touches, in whole sixteenths from below.
#[inline(always)]
fn wet_part(face: Face, heights: [u8; 4]) -> FaceMask {
    let top = if face == Face::Down { FULL_HEIGHT } else { heights.into_iter().fold(0, u8::max) };
    let wet_rows = (u16::from(top) * 16).div_ceil(FULL_HEIGHT.into());
    let mut wet = FaceMask::EMPTY;
    for (number, row) in (0..).zip(&mut wet.0) {
        *row = if number < wet_rows { u16::MAX } else { 0 };
    }
    wet
}

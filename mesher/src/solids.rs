//! A section as an engine's own physics and lights want it: a few boxes, and a list of lamps.

use voxrt_core::internal::{Mask, SectionMapExt, sorted_by};
use voxrt_core::{BlockId, BlockPos, Fluid, LocalPos, SectionMap, SectionPos, ShapeBox};

/// A block that gives light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// Its cell.
    pub position: BlockPos,
    /// Its state.
    pub block: BlockId,
    /// Its level, from 1 to 15.
    pub level: u8,
    /// Its level in red, green and blue.
    pub colour: [u8; 3],
}

/// The blocks of a section that give light, with x changing fastest, then z, then y.
pub fn emitters(map: &SectionMap, pos: SectionPos) -> Vec<Emitter> {
    let section = map.masked(pos);
    let emitter = |cell| {
        let block = section.get(cell);
        let position = pos.block(cell);
        let traits = map.table().traits(block);
        Emitter { position, block, level: traits.emission, colour: traits.emission_colour }
    };
    section.emitters().cells().map(emitter).collect()
}

/// A box of a section, for a host's own physics.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionCollider {
    /// Whether it is solid, or a volume of fluid.
    pub kind: SectionColliderKind,
    /// Its least corner, in the world.
    pub min: [f64; 3],
    /// Its greatest corner.
    pub max: [f64; 3],
    /// The state in each of its cells, whose traits have the friction, the bounce and the fluid.
    pub block: BlockId,
}

/// What a [`SectionCollider`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SectionColliderKind {
    /// A collision shape.
    Solid,
    /// Water or lava, up to its surface.
    Fluid,
}

/// The solids and the fluids of a section. Only cells with the same state are merged. A section that
/// is unknown is one solid box of [`BlockId::UNKNOWN`], so that nothing falls into it.
pub fn colliders(map: &SectionMap, pos: SectionPos) -> Vec<SectionCollider> {
    let section = map.masked(pos);
    let table = map.table();
    let origin = pos.to_array().map(|coordinate| f64::from(coordinate) * 16.0);
    let in_world = |corner: [f64; 3]| [0, 1, 2].map(|axis| origin[axis] + corner[axis]);
    let mut colliders = Vec::new();
    let mut add = |kind, block, boxes: Vec<ShapeBox>| {
        for ShapeBox { min, max } in boxes {
            colliders.push(SectionCollider { kind, min: in_world(min), max: in_world(max), block });
        }
    };
    if section.is_unknown() {
        let whole = ShapeBox { min: [0.0; 3], max: [16.0; 3] };
        add(SectionColliderKind::Solid, BlockId::UNKNOWN, vec![whole]);
    }
    let blocks = section.counts().map(|(block, _)| block).filter(|&block| table.contains(block));
    for block in sorted_by(blocks, |block| [block.0 as i32, 0, 0]) {
        let cells = section.mask_where(map.simd(), |other| other == block);
        add(SectionColliderKind::Solid, block, solid_boxes(map, pos, block, cells));
        if let Some(fluid) = table.traits(block).fluid {
            add(SectionColliderKind::Fluid, block, fluid_boxes(map, pos, fluid, cells));
        }
    }
    colliders
}

/// The collision boxes of a loaded section, in blocks from its least corner. Equal boxes in
/// neighbouring cells are merged along every axis on which they span their cell, unless an offset
/// moves them.
pub fn collision_boxes(map: &SectionMap, pos: SectionPos) -> Vec<ShapeBox> {
    let section = map.masked(pos);
    let table = map.table();
    let blocks = section.counts().filter(|&(block, _)| table.contains(block));
    let fixed_shapes = |block: BlockId| match table.traits(block).shape_offset {
        None => table.collision(block),
        Some(_) => &[],
    };
    let shapes = blocks.flat_map(|(block, _)| fixed_shapes(block)).copied();
    let mut shapes = sorted_by(shapes, sort_key);
    shapes.dedup();
    let mut boxes = Vec::new();
    for shape in shapes {
        let cells = section.mask_where(map.simd(), |block| fixed_shapes(block).contains(&shape));
        merge_boxes(shape, cells, &mut boxes);
    }
    for (block, _) in
        section.counts().filter(|&(block, _)| table.traits(block).shape_offset.is_some())
    {
        let cells = section.mask_where(map.simd(), |other| other == block);
        boxes.extend(solid_boxes(map, pos, block, cells));
    }
    boxes
}

/// The collision of one block in some cells. Where an offset moves it, no boxes are merged.
fn solid_boxes(map: &SectionMap, pos: SectionPos, block: BlockId, cells: Mask) -> Vec<ShapeBox> {
    let shapes = map.table().collision(block);
    let mut boxes = Vec::new();
    let Some(offset) = map.table().traits(block).shape_offset else {
        shapes.iter().for_each(|&shape| merge_boxes(shape, cells, &mut boxes));
        return boxes;
    };
    for cell in cells.cells() {
        let shift = offset.at(pos.block(cell));
        let place =
            |corner: [f64; 3]| in_cell(cell, [0, 1, 2].map(|axis| corner[axis] + shift[axis]));
        boxes.extend(
            shapes.iter().map(|shape| ShapeBox { min: place(shape.min), max: place(shape.max) }),
        );
    }
    boxes
}

/// The volume of a fluid in some cells. It fills those that have more of it above.
fn fluid_boxes(map: &SectionMap, pos: SectionPos, fluid: Fluid, cells: Mask) -> Vec<ShapeBox> {
    let mut at_surface = cells;
    let mut submerged = cells;
    for cell in cells.cells() {
        let above = map.table().traits(map.block(pos.block(cell).offset([0, 1, 0])));
        let is_submerged = above.fluid.is_some_and(|above| above.kind == fluid.kind);
        let other = if is_submerged { &mut at_surface } else { &mut submerged };
        other[cell.y()].0[cell.z()] &= !(1 << cell.x());
    }
    let up_to = |height: f32| ShapeBox { min: [0.0; 3], max: [1.0, height.into(), 1.0] };
    let mut boxes = Vec::new();
    merge_boxes(up_to(1.0), submerged, &mut boxes);
    merge_boxes(up_to(f32::from(fluid.amount) / 9.0), at_surface, &mut boxes);
    boxes
}

/// A point of a cell, from the least corner of the section.
fn in_cell(cell: LocalPos, [x, y, z]: [f64; 3]) -> [f64; 3] {
    [cell.x() as f64 + x, cell.y() as f64 + y, cell.z() as f64 + z]
}

/// A shape's coordinates are whole 4096ths from −1 to 2, so both on an axis fit in one number.
fn sort_key(ShapeBox { min, max }: &ShapeBox) -> [i32; 3] {
    const STEPS: f64 = 4096.0;
    const HIGH_HALF: f64 = 65536.0;
    [0, 1, 2].map(|axis| (min[axis] * STEPS * HIGH_HALF + max[axis] * STEPS) as i32)
}

/// Adds a few boxes that together are `shape` in each of `cells`.
fn merge_boxes(shape: ShapeBox, mut cells: Mask, boxes: &mut Vec<ShapeBox>) {
    let spans_cell = [0, 1, 2].map(|axis| shape.min[axis] <= 0.0 && shape.max[axis] >= 1.0);
    for y in 0..16 {
        for z in 0..16 {
            while cells[y][z] != 0 {
                let first = LocalPos::new(cells[y][z].trailing_zeros() as usize, y, z);
                let last = take_box(&mut cells, first, spans_cell);
                boxes.push(ShapeBox {
                    min: in_cell(first, shape.min),
                    max: in_cell(last, shape.max),
                });
            }
        }
    }
}

/// Grows a box from a cell along x, then z, then y, clears it, and returns its last cell.
fn take_box(cells: &mut Mask, first: LocalPos, may_grow: [bool; 3]) -> LocalPos {
    let [grows_in_x, grows_in_y, grows_in_z] = may_grow;
    let [x, y, z] = [first.x(), first.y(), first.z()];
    let width = if grows_in_x { (cells[y][z] >> x).trailing_ones() } else { 1 };
    let xs = (u16::MAX >> (16 - width)) << x;
    let has_row = |y: usize, z: usize| cells[y][z] & xs == xs;
    let mut last_z = z;
    while grows_in_z && last_z < 15 && has_row(y, last_z + 1) {
        last_z += 1;
    }
    let mut last_y = y;
    while grows_in_y && last_y < 15 && (z..=last_z).all(|z| has_row(last_y + 1, z)) {
        last_y += 1;
    }
    for plane in &mut cells[y..=last_y] {
        for row in &mut plane.0[z..=last_z] {
            *row &= !xs;
        }
    }
    LocalPos::new(x + width as usize - 1, last_y, last_z)
}

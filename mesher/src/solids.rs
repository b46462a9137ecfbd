//! A section as an engine's own physics and lights want it: a few boxes, and a list of lamps.

use voxrt_core::internal::{Mask, SectionMapExt, sorted_by};
use voxrt_core::{BlockId, BlockPos, LocalPos, SectionMap, SectionPos, ShapeBox};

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
    add_offset_boxes(map, pos, &mut boxes);
    boxes
}

/// Adds the boxes of the blocks that an offset moves, each where it is in its own cell.
fn add_offset_boxes(map: &SectionMap, pos: SectionPos, boxes: &mut Vec<ShapeBox>) {
    let section = map.masked(pos);
    let table = map.table();
    for (block, _) in section.counts() {
        let Some(offset) = table.traits(block).shape_offset else { continue };
        for cell in section.mask_where(map.simd(), |other| other == block).cells() {
            let shift = offset.at(pos.block(cell));
            let place =
                |corner: [f64; 3]| in_cell(cell, [0, 1, 2].map(|axis| corner[axis] + shift[axis]));
            for shape in table.collision(block) {
                boxes.push(ShapeBox { min: place(shape.min), max: place(shape.max) });
            }
        }
    }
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

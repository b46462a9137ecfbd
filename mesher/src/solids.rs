//! A section as an engine's own physics and lights want it: a few boxes, and a list of lamps.

use voxrt_core::kernel::{Class, Mask, sorted_by};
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
        let (block, position) = (section.get(cell), pos.block(cell));
        let traits = map.table().traits(block);
        Emitter { position, block, level: traits.emission, colour: traits.emission_colour }
    };
    section.mask(Class::EMITS).cells().map(emitter).collect()
}

/// The collision boxes of a loaded section, in blocks from its least corner. Equal boxes in
/// neighbouring cells are merged along every axis on which they span their cell.
pub fn collision_boxes(map: &SectionMap, pos: SectionPos) -> Vec<ShapeBox> {
    let (section, table) = (map.masked(pos), map.table());
    let blocks = section.counts().filter(|&(block, _)| table.contains(block));
    let shapes = blocks.flat_map(|(block, _)| table.collision(block)).copied();
    // A shape's coordinates are whole 4096ths from −1 to 2, so two of them fit in one number.
    let mut shapes = sorted_by(shapes, |ShapeBox { min, max }| {
        [0, 1, 2].map(|axis| (min[axis] * 4096.0 * 65536.0 + max[axis] * 4096.0) as i32)
    });
    shapes.dedup();
    let mut boxes = Vec::new();
    for shape in shapes {
        let mut cells =
            section.mask_where(map.simd(), |block| table.collision(block).contains(&shape));
        let spans = [0, 1, 2].map(|axis| shape.min[axis] <= 0.0 && shape.max[axis] >= 1.0);
        for (y, z) in (0..16).flat_map(|y| (0..16).map(move |z| (y, z))) {
            while cells[y][z] != 0 {
                let first = LocalPos::new(cells[y][z].trailing_zeros() as usize, y, z);
                let last = take_box(&mut cells, first, spans);
                let place = |cell: LocalPos, at: [f64; 3]| {
                    std::array::from_fn(|axis| {
                        [cell.x(), cell.y(), cell.z()][axis] as f64 + at[axis]
                    })
                };
                boxes.push(ShapeBox { min: place(first, shape.min), max: place(last, shape.max) });
            }
        }
    }
    boxes
}

/// Grows a box from a cell along x, then z, then y, clears it, and returns its last cell.
fn take_box(cells: &mut Mask, first: LocalPos, may_grow: [bool; 3]) -> LocalPos {
    let (x, y, z) = (first.x(), first.y(), first.z());
    let width = if may_grow[0] { (cells[y][z] >> x).trailing_ones() } else { 1 };
    let row = (u16::MAX >> (16 - width)) << x;
    let is_whole = |y: usize, z: usize| cells[y][z] & row == row;
    let depth = (z + 1..16).take_while(|&z| may_grow[2] && is_whole(y, z)).count();
    let height =
        (y + 1..16).take_while(|&y| may_grow[1] && (z..=z + depth).all(|z| is_whole(y, z))).count();
    for plane in &mut cells[y..=y + height] {
        plane.0[z..=z + depth].iter_mut().for_each(|bits| *bits &= !row);
    }
    LocalPos::new(x + width as usize - 1, y + height, z + depth)
}

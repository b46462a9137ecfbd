//! Tiles: the boxes of sections that get their first light in one task.

use std::ops::Range;

use voxrt_core::internal::NearestQueue;
use voxrt_core::{BlockBox, ColumnPos, SectionPos};

/// The sections along x and z of a tile.
const WIDTH: i32 = 8;
/// The sections along y.
const HEIGHT: i32 = 64;
/// Tiles start this many sections below y = 0, so that the game's usual heights lie within one.
const DROP: i32 = 16;

/// A box of sections that is lit in one task. Its coordinates count tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    x: i32,
    y: i32,
    z: i32,
}

impl Tile {
    pub const SECTIONS: usize = (WIDTH * HEIGHT * WIDTH) as usize;

    #[inline]
    pub fn of(pos: SectionPos) -> Tile {
        // The sizes are powers of two, so a shift divides and rounds down.
        Tile {
            x: pos.x >> WIDTH.ilog2(),
            y: (pos.y + DROP) >> HEIGHT.ilog2(),
            z: pos.z >> WIDTH.ilog2(),
        }
    }

    /// The tiles that hold these sections of a column.
    pub fn holding(column: ColumnPos, ys: &Range<i32>) -> impl Iterator<Item = Tile> + use<> {
        let lowest = Tile::of(column.section(ys.start));
        let highest = Tile::of(column.section(ys.end - 1));
        (lowest.y..=highest.y).map(move |y| Tile { y, ..lowest })
    }

    /// A number below [`Self::SECTIONS`] that no other section of the same tile has.
    #[inline]
    pub fn slot(pos: SectionPos) -> usize {
        let column = pos.x.rem_euclid(WIDTH) * WIDTH + pos.z.rem_euclid(WIDTH);
        (column * HEIGHT + pos.y.rem_euclid(HEIGHT)) as usize
    }

    /// Its columns, in their own order.
    pub fn columns(self) -> impl Iterator<Item = ColumnPos> {
        (0..WIDTH * WIDTH).map(move |index| {
            ColumnPos::new(self.x * WIDTH + index / WIDTH, self.z * WIDTH + index % WIDTH)
        })
    }

    /// The y of each of its sections.
    pub fn ys(self) -> Range<i32> {
        let lowest = self.y * HEIGHT - DROP;
        lowest..lowest + HEIGHT
    }

    /// Its columns, starting with one of them and then in ever larger squares that hold it.
    pub fn columns_from(self, first: ColumnPos) -> impl Iterator<Item = ColumnPos> {
        let ColumnPos { x, z } = first;
        (0..WIDTH * WIDTH).map(move |index| {
            let [flip_x, flip_z] = morton_coordinates(index);
            let step_x = (x ^ flip_x).rem_euclid(WIDTH);
            let step_z = (z ^ flip_z).rem_euclid(WIDTH);
            ColumnPos::new(self.x * WIDTH + step_x, self.z * WIDTH + step_z)
        })
    }

    /// The least and the greatest of the sections that are its own or touch them.
    pub fn corners_around(self) -> [SectionPos; 2] {
        let least = SectionPos::new(self.x * WIDTH, self.ys().start, self.z * WIDTH);
        [least.offset([-1; 3]), least.offset([WIDTH, HEIGHT, WIDTH])]
    }

    /// Whether a section is one of its own, or touches them.
    pub fn is_next_to(self, pos: SectionPos) -> bool {
        let [least, greatest] = self.corners_around().map(SectionPos::to_array);
        BlockBox::new(least, greatest).contains(pos.to_array().into())
    }

    fn as_point(self) -> SectionPos {
        SectionPos::new(self.x, self.y, self.z)
    }
}

/// The point at an index of the Z-order curve through 8×8: its even bits, and its odd ones.
fn morton_coordinates(index: i32) -> [i32; 2] {
    [index, index >> 1].map(|bits| (0..3).map(|bit| ((bits >> (2 * bit)) & 1) << bit).sum())
}

/// The tiles that wait for a task.
#[derive(Default)]
pub struct TileQueue(NearestQueue);

impl TileQueue {
    pub fn is_empty(&self) -> bool {
        self.0.sections().is_empty()
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.0.sections().contains(tile.as_point())
    }

    pub fn insert(&mut self, tile: Tile) {
        self.0.insert(tile.as_point());
    }

    pub fn remove(&mut self, tile: Tile) {
        self.0.remove(tile.as_point());
    }

    /// The tile that is nearest to a viewer, which stays in the queue.
    pub fn nearest(&mut self) -> Option<Tile> {
        self.0.peek().map(|SectionPos { x, y, z }| Tile { x, y, z })
    }

    pub fn rank_from(&mut self, viewers: usize, section_of: &dyn Fn(usize) -> SectionPos) {
        self.0.rank_from(viewers, &|index| Tile::of(section_of(index)).as_point());
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }
}

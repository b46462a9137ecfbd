//! Tiles: the boxes of sections that get their first light in one task.

use std::ops::Range;

use foldhash::HashSet;
use voxrt_core::internal::sorted_by;
use voxrt_core::{ColumnPos, SectionPos};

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

    /// From a section to the nearest of the tile's.
    fn distance_squared(self, from: SectionPos) -> u64 {
        let gap_squared = |from: i32, least: i32, size: i32| {
            u64::from(from.abs_diff(from.clamp(least, least + size - 1))).pow(2)
        };
        gap_squared(from.x, self.x * WIDTH, WIDTH)
            + gap_squared(from.y, self.ys().start, HEIGHT)
            + gap_squared(from.z, self.z * WIDTH, WIDTH)
    }
}

/// The tiles that wait for a task. They come out in an order that no hash table decides.
#[derive(Default)]
pub struct TileQueue {
    tiles: HashSet<Tile>,
    /// The tiles that waited when this was last sorted, the least last. Some may have left since.
    order: Vec<Tile>,
}

impl TileQueue {
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.tiles.contains(&tile)
    }

    pub fn insert(&mut self, tile: Tile) {
        self.tiles.insert(tile);
    }

    pub fn remove(&mut self, tile: Tile) {
        self.tiles.remove(&tile);
        if self.tiles.is_empty() {
            *self = Self::default();
        }
    }

    /// Takes out the tile that is nearest to `focus`, or without one the next in turn.
    pub fn pop(&mut self, focus: Option<SectionPos>) -> Option<Tile> {
        let tile = match focus {
            Some(focus) => {
                *self.tiles.iter().min_by_key(|&&tile| (tile.distance_squared(focus), tile))?
            }
            None => self.next_in_turn()?,
        };
        self.remove(tile);
        Some(tile)
    }

    fn next_in_turn(&mut self) -> Option<Tile> {
        while let Some(tile) = self.order.pop() {
            if self.contains(tile) {
                return Some(tile);
            }
        }
        self.order = sorted_by(self.tiles.iter().copied(), |tile| [-tile.x, -tile.y, -tile.z]);
        self.order.pop()
    }
}

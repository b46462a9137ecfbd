//! A rectangle of chunks.

#[cfg(feature = "sqlite")]
use {std::collections::BTreeSet, voxrt_core::ColumnPos};

use voxrt_core::{BlockBox, COORDINATE_LIMIT, SectionPos};

/// The chunks from one x and z to another, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChunkRange {
    min: [i32; 2],
    max: [i32; 2],
}

impl ChunkRange {
    pub const ALL: Self = Self { min: [i32::MIN; 2], max: [i32::MAX; 2] };

    /// The chunks that a box passes through. No box stands for the whole world.
    pub fn of_area(area: Option<BlockBox>) -> Self {
        let Some(area) = area else { return Self::ALL };
        let [min, max] = [area.min(), area.max()].map(|cell| [cell.section().x, cell.section().z]);
        Self { min, max }
    }

    pub fn square(least: [i32; 2], side: i32) -> Self {
        Self { min: least, max: least.map(|coordinate| coordinate.saturating_add(side - 1)) }
    }

    pub fn one(chunk: [i32; 2]) -> Self {
        Self::square(chunk, 1)
    }

    pub fn contains(self, [x, z]: [i32; 2]) -> bool {
        (self.min[0]..=self.max[0]).contains(&x) && (self.min[1]..=self.max[1]).contains(&z)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min.map(|coordinate| coordinate.saturating_sub(margin)),
            max: self.max.map(|coordinate| coordinate.saturating_add(margin)),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].min(other.max[axis]));
        (min[0] <= max[0] && min[1] <= max[1]).then_some(Self { min, max })
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Its chunks, by x and then z.
    pub fn chunks(self) -> impl Iterator<Item = [i32; 2]> {
        let Self { min, max } = self;
        (min[0]..=max[0]).flat_map(move |x| (min[1]..=max[1]).map(move |z| [x, z]))
    }

    #[cfg(feature = "sqlite")]
    pub fn least(self) -> [i32; 2] {
        self.min
    }

    /// The squares of a side that it is cut into. Its own sides must be multiples of that.
    pub fn squares(self, side: i32) -> impl Iterator<Item = Self> {
        let corners = self.chunks().filter(move |chunk| chunk.iter().all(|at| at % side == 0));
        corners.map(move |corner| Self::square(corner, side))
    }

    /// Those columns of a set that it has.
    #[cfg(feature = "sqlite")]
    pub fn columns_of(self, all: &BTreeSet<ColumnPos>) -> impl Iterator<Item = ColumnPos> {
        let [min, max] = [self.min, self.max].map(|[x, z]| ColumnPos::new(x, z));
        all.range(min..=max).copied().filter(move |column| self.contains([column.x, column.z]))
    }

    /// Its cells in the lowest section above y = 0, as far as they are within the limits.
    pub fn area(self) -> BlockBox {
        const LIMIT: i32 = COORDINATE_LIMIT / 16;
        let cells = |chunk: [i32; 2]| {
            let [x, z] = chunk.map(|coordinate| coordinate.clamp(-LIMIT, LIMIT - 1));
            SectionPos::new(x, 0, z).blocks()
        };
        cells(self.min).union(cells(self.max))
    }
}

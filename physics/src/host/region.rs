//! A region as the host sends it, and its division among sections.

use std::sync::Arc;

use voxrt_core::{BlockBox, BlockPos};

use super::index::TriangleIndex;
use super::ledger::Ledger;
use super::piece::{Piece, water_in_part};
use super::{CellMask, Triangle};
use crate::aabb::Aabb;
use crate::error::{Result, finite, length, near_space, within};
use crate::limits::EXTENT;
use crate::{PhysicsError, Problem};

/// Each section gets a copy of the triangles that touch it, and a region makes no more copies than this.
const MAX_COPIES: usize = 3 * Region::MAX_TRIANGLES;

/// All host geometry in a box of cells. With nothing in it, it says that the box is known air.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Region<'a> {
    /// The box. Where absent sections are unknown, let it reach two cells below the ground, since
    /// a body reads what is under its feet.
    pub cells: BlockBox,
    /// The epoch in which it was made, or `None` for the present one.
    pub epoch: Option<u32>,
    /// Triangles in world coordinates, solid from both sides. What leaves the box is cut off, and
    /// those with no area are left out.
    pub triangles: &'a [[[f64; 3]; 3]],
    /// Masks of cells in the box. The last one for a cell counts.
    pub masks: &'a [CellMask],
    /// The y of the water's surface in each column, with x changing fastest, or empty for no water.
    /// Still water fills the box up to it, so a column whose surface is below the box is dry.
    pub water: &'a [f64],
}

impl<'a> Region<'a> {
    /// The most sections that a region may touch: 1024×256×1024 cells, wherever they lie.
    pub const MAX_SECTIONS: usize = 65 * 17 * 65;
    /// The most triangles in a region.
    pub const MAX_TRIANGLES: usize = 1 << 20;
    /// The most masks in a region.
    pub const MAX_MASKS: usize = 1 << 18;

    /// An empty region between two opposite cells, both included.
    pub fn new(from: impl Into<BlockPos>, to: impl Into<BlockPos>) -> Self {
        Self { cells: BlockBox::new(from, to), epoch: None, triangles: &[], masks: &[], water: &[] }
    }

    /// Sets the epoch.
    pub fn epoch(self, epoch: u32) -> Self {
        Self { epoch: Some(epoch), ..self }
    }

    /// Sets the triangles.
    pub fn triangles(self, triangles: &'a [[[f64; 3]; 3]]) -> Self {
        Self { triangles, ..self }
    }

    /// Sets the masks.
    pub fn masks(self, masks: &'a [CellMask]) -> Self {
        Self { masks, ..self }
    }

    /// Sets the water heights.
    pub fn water(self, water: &'a [f64]) -> Self {
        Self { water, ..self }
    }

    /// Checks the region and makes one piece for each section that it touches.
    pub(super) fn pieces(&self, ledger: &Ledger) -> Result<Vec<Piece>> {
        self.check_sizes()?;
        let mut triangles = Vec::with_capacity(self.triangles.len());
        for (index, corners) in self.triangles.iter().enumerate() {
            for &corner in corners {
                near_space("triangles", corner).map_err(|error| error.at(index))?;
            }
            triangles.extend(Triangle::new(*corners));
        }
        if let Some(index) = self.masks.iter().position(|mask| !self.cells.contains(mask.cell)) {
            return Err(PhysicsError::new("masks", Problem::OutsideRegion).at(index));
        }
        for (index, &surface) in self.water.iter().enumerate() {
            finite("water", surface).map_err(|error| error.at(index))?;
        }
        let whole = Part {
            cells: self.cells,
            triangles: triangles.iter().collect(),
            masks: self.masks.iter().collect(),
            ledger,
        };
        let mut pieces = Vec::new();
        self.divide(whole.within(self.cells), Triangles::ToCopy(MAX_COPIES), &mut pieces);
        Ok(pieces)
    }

    /// Halves a part down to sections, so that a large triangle costs only where it really is.
    fn divide(&self, part: Part, triangles: Triangles, pieces: &mut Vec<Piece>) {
        let Some(halves) = halves(part.cells) else {
            let index = part.index(triangles);
            let masks = part.masks.iter().map(|mask| (mask.cell, mask.boxes())).collect();
            let water = water_in_part(self.water, self.cells, part.cells);
            return pieces.push(Piece::new(part.cells, index, masks, water, part.ledger));
        };
        let mut halves = halves.map(|cells| part.within(cells));
        let copies = halves[0].triangles.len() + halves[1].triangles.len();
        match triangles {
            Triangles::ToCopy(budget) if copies <= budget => {
                for half in halves {
                    let share = budget as u64 * half.triangles.len() as u64 / copies.max(1) as u64;
                    self.divide(half, Triangles::ToCopy(share as usize), pieces);
                }
            }
            _ => {
                let index = part.index(triangles);
                halves.iter_mut().for_each(|half| half.triangles.clear());
                for half in halves {
                    self.divide(half, Triangles::Shared(index.clone()), pieces);
                }
            }
        }
    }

    fn check_sizes(&self) -> Result {
        for corner in [self.cells.min(), self.cells.max()] {
            for coordinate in corner.to_array() {
                within("cells", coordinate, -EXTENT, EXTENT - 1.0)?;
            }
        }
        let sections = usize::try_from(self.cells.section_count()).unwrap_or(usize::MAX);
        at_most("cells", sections, Self::MAX_SECTIONS, "sections")?;
        at_most("triangles", self.triangles.len(), Self::MAX_TRIANGLES, "triangles")?;
        at_most("masks", self.masks.len(), Self::MAX_MASKS, "masks")?;
        let [width, _, depth] = self.cells.size();
        match self.water.len() {
            0 => Ok(()),
            found => length("water", found, (width * depth) as usize),
        }
    }
}

fn at_most(field: &'static str, count: usize, limit: usize, unit: &'static str) -> Result {
    if count > limit {
        return Err(PhysicsError::new(field, Problem::TooLarge { limit, unit }));
    }
    Ok(())
}

/// A box of a region that is being cut into pieces, with what touches it.
struct Part<'a> {
    cells: BlockBox,
    triangles: Vec<&'a Triangle>,
    masks: Vec<&'a CellMask>,
    ledger: &'a Ledger,
}

/// How the sections of a part get their triangles.
enum Triangles {
    /// Each gets its own, as long as that takes no more than this many copies in all.
    ToCopy(usize),
    /// There are too many large ones for that. The sections share one list, which is slower to search.
    Shared(Arc<TriangleIndex>),
}

impl Part<'_> {
    fn within(&self, cells: BlockBox) -> Self {
        let window = Aabb::of_cells(cells);
        let mut triangles = self.triangles.clone();
        triangles.retain(|triangle| triangle.touches(&window));
        let mut masks = self.masks.clone();
        masks.retain(|mask| cells.contains(mask.cell));
        Self { cells, triangles, masks, ledger: self.ledger }
    }

    fn index(&self, triangles: Triangles) -> Arc<TriangleIndex> {
        match triangles {
            Triangles::ToCopy(budget) => {
                let copies = self.triangles.iter().map(|&&triangle| triangle).collect();
                Arc::new(TriangleIndex::new(self.cells, copies, budget, self.ledger))
            }
            Triangles::Shared(index) => index,
        }
    }
}

/// A box cut across its longest axis, between two sections. `None` if it lies within one.
fn halves(cells: BlockBox) -> Option<[BlockBox; 2]> {
    let first = cells.min().section().to_array();
    let last = cells.max().section().to_array();
    if first == last {
        return None;
    }
    let axis = (0..3).max_by_key(|&axis| last[axis] - first[axis])?;
    let upper_section = first[axis] + (last[axis] - first[axis]) / 2 + 1;
    let mut upper_min = cells.min().to_array();
    upper_min[axis] = upper_section * 16;
    let mut lower_max = cells.max().to_array();
    lower_max[axis] = upper_min[axis] - 1;
    Some([BlockBox::new(cells.min(), lower_max), BlockBox::new(upper_min, cells.max())])
}

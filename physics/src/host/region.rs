//! A region as the host sends it, and its division among sections.

use std::sync::Arc;

use voxrt_core::{BlockBox, BlockPos};

use super::piece::Piece;
use super::{CellMask, Triangle};
use crate::aabb::Aabb;
use crate::error::{Result, finite, length, near_space, within};
use crate::limits::EXTENT;
use crate::{PhysicsError, Problem};

/// All host geometry in a box of cells. With nothing in it, it says that the box is known air.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Region<'a> {
    /// The box. Where absent sections are unknown, let it reach two cells below the ground, since
    /// a body reads what is under its feet.
    pub cells: BlockBox,
    /// The epoch in which it was made, or `None` for the present one.
    pub epoch: Option<u32>,
    /// Triangles in world coordinates, solid from both sides. What leaves the box is cut off.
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
    /// The most triangles in a region. One that touches several sections counts once for each.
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
    pub(super) fn pieces(&self) -> Result<Vec<Piece>> {
        self.check_sizes()?;
        let triangles = self.triangles.iter().enumerate().map(|(index, corners)| {
            let checked = corners.iter().try_for_each(|&corner| near_space("triangles", corner));
            let degenerate = PhysicsError::new("triangles", Problem::Degenerate);
            checked.and(Triangle::new(*corners).ok_or(degenerate)).map_err(|error| error.at(index))
        });
        let triangles = triangles.collect::<Result<Vec<Triangle>>>()?;
        if let Some(index) = self.masks.iter().position(|mask| !self.cells.contains(mask.cell)) {
            return Err(PhysicsError::new("masks", Problem::OutsideRegion).at(index));
        }
        for (index, &surface) in self.water.iter().enumerate() {
            finite("water", surface).map_err(|error| error.at(index))?;
        }
        let mut division = Division { region: self, pieces: Vec::new(), triangles: 0 };
        let masks: Vec<&CellMask> = self.masks.iter().collect();
        division.divide(self.cells, &triangles.iter().collect::<Vec<_>>(), &masks)?;
        Ok(division.pieces)
    }

    fn check_sizes(&self) -> Result {
        let corners = [self.cells.min(), self.cells.max()].map(BlockPos::to_array);
        corners
            .as_flattened()
            .iter()
            .try_for_each(|&c| within("cells", c, -EXTENT, EXTENT - 1.0))?;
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

    /// The water heights of a part of the box.
    fn water_in(&self, cells: BlockBox) -> Vec<f64> {
        let (origin, width) = (self.cells.min(), self.cells.size()[0] as usize);
        let (min, max) = (cells.min(), cells.max());
        let columns = BlockBox::new(min, [max.x, min.y, max.z]).cells();
        let index = |at: BlockPos| (at.x - origin.x) as usize + (at.z - origin.z) as usize * width;
        columns.map_while(|column| self.water.get(index(column)).copied()).collect()
    }
}

fn at_most(field: &'static str, count: usize, limit: usize, unit: &'static str) -> Result {
    if count > limit {
        return Err(PhysicsError::new(field, Problem::TooLarge { limit, unit }));
    }
    Ok(())
}

struct Division<'a> {
    region: &'a Region<'a>,
    pieces: Vec<Piece>,
    triangles: usize,
}

impl Division<'_> {
    /// Halves a box down to sections, so that a large triangle costs only where it really is.
    fn divide(&mut self, cells: BlockBox, triangles: &[&Triangle], masks: &[&CellMask]) -> Result {
        let window = Aabb::of_cells(cells);
        let touches = |t: &&Triangle| window.contains(&t.bounds) || t.part_in(&window).is_some();
        let triangles: Vec<&Triangle> = triangles.iter().copied().filter(touches).collect();
        let masks: Vec<&CellMask> =
            masks.iter().copied().filter(|mask| cells.contains(mask.cell)).collect();
        let (min, max) = (cells.min().to_array(), cells.max().to_array());
        let span = |axis: usize| (max[axis] >> 4) - (min[axis] >> 4);
        if let Some(axis) = (0..3).filter(|&axis| span(axis) > 0).max_by_key(|&axis| span(axis)) {
            let (mut lower_max, mut upper_min) = (max, min);
            upper_min[axis] = ((min[axis] >> 4) + span(axis) / 2 + 1) << 4;
            lower_max[axis] = upper_min[axis] - 1;
            self.divide(BlockBox::new(min, lower_max), &triangles, &masks)?;
            return self.divide(BlockBox::new(upper_min, max), &triangles, &masks);
        }
        self.triangles += triangles.len();
        at_most("triangles", self.triangles, Region::MAX_TRIANGLES, "triangles")?;
        let masks = masks.iter().map(|mask| (mask.cell, Arc::from(mask.boxes()))).collect();
        let triangles = triangles.into_iter().copied().collect();
        self.pieces.push(Piece::new(cells, triangles, masks, self.region.water_in(cells)));
        Ok(())
    }
}

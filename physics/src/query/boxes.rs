//! What a box overlaps, and how far it can move.

use glam::DVec3;
use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockId, BlockPos, SectionPos};

use crate::aabb::{Aabb, cell_at};
use crate::error::{Result, bounded, near_space, within};
use crate::world::{Asker, SKIN, SolidKind, Space, Surroundings, Survey};
use crate::{ColliderId, HitKind, HostGeometry, MAX_QUERY_SIZE, MAX_SPEED, Scene};

/// One thing that a box overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// A block's collision shape, a fluid, host geometry or an unknown cell.
    pub kind: HitKind,
    /// Its cell. For a triangle or a collider, the cell at the middle of the part within the box.
    pub position: BlockPos,
    /// The block, or [`BlockId::UNKNOWN`]. It is air for host geometry.
    pub block: BlockId,
    /// The collider, if it is one.
    pub collider: Option<ColliderId>,
}

/// How far a box can move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxSweep {
    /// The part of the motion that is free.
    pub motion: [f64; 3],
    /// Whether it was cut short along x, y and z.
    pub blocked: [bool; 3],
    /// An unknown section that the box starts in or was stopped by.
    pub unknown: Option<SectionPos>,
}

impl Scene<'_> {
    /// Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping.
    ///
    /// # Errors
    /// If a corner is out of range, or a side is not from 0 to [`MAX_QUERY_SIZE`].
    pub fn is_free(&self, min: [f64; 3], max: [f64; 3]) -> Result<bool> {
        let area = checked_box(min, max)?;
        let survey = Survey::new(self, Asker::BoxQuery);
        Ok(Space::new(&survey).is_free(&area))
    }

    /// All that a box overlaps: solids, triangles, colliders and then fluids. It fails as `is_free` does.
    pub fn overlaps(&self, min: [f64; 3], max: [f64; 3]) -> Result<Vec<Overlap>> {
        let area = checked_box(min, max)?;
        let survey = Survey::new(self, Asker::BoxQuery);
        let space = Space::new(&survey);
        let mut found = Vec::new();
        space.each_solid(&area, |solid| {
            let kind = match solid.kind {
                SolidKind::Mask => HitKind::Geometry,
                SolidKind::Unknown => HitKind::Unknown,
                _ => HitKind::Block,
            };
            let block =
                if kind == HitKind::Geometry { BlockId::AIR } else { survey.block(solid.cell) };
            found.push(Overlap { kind, position: solid.cell, block, collider: None });
        });
        if let Some(geometry) = self.geometry {
            for position in cells_of_triangles(geometry, &area) {
                found.push(Overlap {
                    kind: HitKind::Geometry,
                    position,
                    block: BlockId::AIR,
                    collider: None,
                });
            }
            found.extend(overlaps_of_colliders(geometry, &area));
        }
        for position in area.cells().cells() {
            let Some(fluid) = space.fluid(position) else { continue };
            let mut wet = Aabb::of_cell(position);
            wet.max.y = wet.min.y + f64::from(space.fluid_height(position, fluid));
            if wet.overlaps(&area) {
                let block = if fluid.is_host_water { BlockId::AIR } else { space.block(position) };
                found.push(Overlap { kind: HitKind::Fluid, position, block, collider: None });
            }
        }
        Ok(found)
    }

    /// Moves a box as a body's is moved: up or down first, then along the longer of x and z.
    ///
    /// # Errors
    /// As for `is_free`, or if the motion is past [`MAX_SPEED`] on an axis.
    pub fn sweep(&self, min: [f64; 3], max: [f64; 3], motion: [f64; 3]) -> Result<BoxSweep> {
        let area = checked_box(min, max)?;
        let survey = Survey::new(self, Asker::BoxQuery);
        let space = Space::new(&survey);
        bounded("motion", motion, MAX_SPEED)?;
        // This notes an unknown cell that the box starts in.
        space.is_free(&area);
        let moved = match space.waiting.get() {
            Some(_) => DVec3::ZERO,
            None => space.sweep(&area, motion.into()),
        };
        let blocked = moved.cmpne(motion.into()).into();
        Ok(BoxSweep { motion: moved.into(), blocked, unknown: space.waiting.get() })
    }
}

/// The cell at the middle of each triangle's part within an area, in order and each once.
fn cells_of_triangles(geometry: &HostGeometry, area: &Aabb) -> Vec<BlockPos> {
    let inner = area.shrunk(2.0 * SKIN);
    let mut cells = Vec::new();
    geometry.each_triangle_near(&inner, &mut |triangle, window| {
        if let Some(part) = triangle.part_in(&inner.intersection(window)) {
            cells.push(cell_at((part.min + part.max) / 2.0));
        }
    });
    let mut cells = sorted_by(cells, |cell| cell.to_array());
    cells.dedup();
    cells
}

/// The colliders in an area, in the order of their ids and each once.
fn overlaps_of_colliders(geometry: &HostGeometry, area: &Aabb) -> Vec<Overlap> {
    let inner = area.shrunk(2.0 * SKIN);
    let mut found: Vec<Overlap> = Vec::new();
    geometry.colliders.each_part_near(&inner, None, &mut |id, part| {
        let collider = Some(id);
        if let Err(place) = found.binary_search_by_key(&collider, |other| other.collider)
            && part.overlaps(&inner)
        {
            let position = cell_at(part.surface_in(&inner).unwrap_or(inner).middle());
            let kind = HitKind::Collider;
            found.insert(place, Overlap { kind, position, block: BlockId::AIR, collider });
        }
    });
    found
}

fn checked_box(min: [f64; 3], max: [f64; 3]) -> Result<Aabb> {
    near_space("min", min)?;
    for axis in 0..3 {
        within("max", max[axis], min[axis], min[axis] + MAX_QUERY_SIZE)?;
    }
    Ok(Aabb { min: min.into(), max: max.into() })
}

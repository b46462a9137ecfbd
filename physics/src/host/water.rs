//! Still water that a host sends apart from its regions, for the columns around one body.

use glam::DVec3;
use voxrt_core::{BlockPos, SectionPos};

use crate::aabb::Aabb;

/// The columns along each side of a patch.
const SIDE: usize = 16;

/// The water in 16×16 columns. It reaches all the way down.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WaterPatch {
    /// The x and the z of its first column.
    least_column: [i32; 2],
    /// The y of each column's surface, with x changing fastest. That of a dry one is −∞.
    surfaces: [f64; SIDE * SIDE],
    /// A box around all of its water.
    pub bounds: Aabb,
}

impl WaterPatch {
    /// The patch, unless all of it is dry. A surface that is not a number is dry.
    pub fn new(least_column: [i32; 2], surfaces: &[f64; SIDE * SIDE]) -> Option<Box<Self>> {
        let surfaces = surfaces.map(|surface| surface.max(f64::NEG_INFINITY));
        let highest = surfaces.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let [x, z] = least_column.map(f64::from);
        let bounds = Aabb {
            min: DVec3::new(x, f64::NEG_INFINITY, z),
            max: DVec3::new(x + SIDE as f64, highest, z + SIDE as f64),
        };
        (highest > f64::NEG_INFINITY).then(|| Box::new(Self { least_column, surfaces, bounds }))
    }

    /// Whether any of its water may be in a section.
    pub fn reaches(&self, section: SectionPos) -> bool {
        let min = DVec3::from(section.to_array().map(f64::from)) * 16.0;
        self.bounds.overlaps(&Aabb { min, max: min + 16.0 })
    }

    /// The y of the surface in a cell's column, if that is one of its own.
    pub fn surface(&self, cell: BlockPos) -> Option<f64> {
        let [least_x, least_z] = self.least_column;
        let x = usize::try_from(cell.x.checked_sub(least_x)?).ok()?;
        let z = usize::try_from(cell.z.checked_sub(least_z)?).ok()?;
        (x < SIDE && z < SIDE).then(|| self.surfaces[x + SIDE * z])
    }
}

//! parry3d's shape `Voxels`, which keeps chunks of cells in a tree of bounding boxes.

use parry3d::math::{IVector, Vector};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Voxels;
use voxrt::BlockPos;
use voxrt_benches::rivals::RayCaster;

#[derive(Default)]
pub struct Parry {
    voxels: Option<Voxels>,
    rays: Vec<Ray>,
}

impl RayCaster for Parry {
    fn name(&self) -> &'static str {
        "parry3d 0.31.1"
    }

    fn load(&mut self, cubes: &[BlockPos], origins: &[[f64; 3]], directions: &[[f64; 3]]) {
        // Its floats have 32 bits, so the scene is moved to where they are finest.
        let base = cubes.first().copied().unwrap_or_default().to_array();
        let cell = |cell: &BlockPos| IVector::from(cell.to_array()) - IVector::from(base);
        self.voxels = Some(Voxels::new(Vector::ONE, &Vec::from_iter(cubes.iter().map(cell))));
        let ray = |(origin, direction): (&[f64; 3], &[f64; 3])| {
            let origin = [0, 1, 2].map(|axis| (origin[axis] - f64::from(base[axis])) as f32);
            Ray::new(origin.into(), direction.map(|part| part as f32).into())
        };
        self.rays = origins.iter().zip(directions).map(ray).collect();
    }

    fn cast(&mut self, reach: f64) -> Vec<f64> {
        let voxels = self.voxels.as_ref().expect("it was loaded");
        let distance = |ray| {
            let hit = voxels.cast_local_ray_and_get_normal(ray, reach as f32, true);
            hit.map_or(f64::INFINITY, |hit| hit.time_of_impact.into())
        };
        self.rays.iter().map(distance).collect()
    }
}

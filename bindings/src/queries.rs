//! Rays, boxes, what a camera sees, and the host's geometry.

use voxrt::Ray;
use voxrt::mesh::Camera;
use voxrt::physics::{CellMask, HitKind, RayHit, RayShape, Region};
use wasm_bindgen::prelude::*;

use crate::blocks::boxes;
use crate::bodies::body_id;
use crate::convert::{area, flat, sized};
use crate::error::Result;
use crate::home::RawWorld;

fn kind(kind: HitKind) -> f64 {
    (kind as u8).into()
}

fn vectors<const N: usize>(numbers: &[f64]) -> Result<[[f64; 3]; N]> {
    sized("a list of vectors", numbers.as_chunks().0)
}

pub fn hit(hit: RayHit) -> Vec<f64> {
    let facts = [
        kind(hit.kind),
        hit.block.0.into(),
        (hit.face as u8).into(),
        hit.distance,
        u8::from(hit.inside).into(),
        hit.body.map_or(0.0, |id| id.0 as f64),
    ];
    [&facts[..], &hit.position.to_array().map(f64::from), &hit.point, &hit.normal].concat()
}

#[wasm_bindgen]
impl RawWorld {
    /// With a `caster`, which may be 0, every other body stops the ray too.
    pub fn raycast(
        &self,
        line: &[f64],
        reach: f64,
        by_collision: bool,
        fluids: bool,
        caster: Option<f64>,
    ) -> Result<Option<Vec<f64>>> {
        let [origin, direction] = vectors(line)?;
        let shape = if by_collision { RayShape::Collision } else { RayShape::Outline };
        let ray = Ray::new(origin, direction, reach).shape(shape).fluids(fluids);
        let ray = match caster {
            Some(0.0) => ray.bodies(true),
            Some(caster) => ray.caster(body_id(caster)),
            None => ray,
        };
        Ok(self.get().raycast(&ray)?.map(hit))
    }

    pub fn is_free(&self, corners: &[f64]) -> Result<bool> {
        let [min, max] = vectors(corners)?;
        Ok(self.get().scene().is_free(min, max)?)
    }

    /// The cell, kind and block of each.
    pub fn overlaps(&self, corners: &[f64]) -> Result<Vec<f64>> {
        let [min, max] = vectors(corners)?;
        let found = self.get().scene().overlaps(min, max)?.into_iter().flat_map(|overlap| {
            let [x, y, z] = overlap.position.to_array().map(f64::from);
            [x, y, z, kind(overlap.kind), overlap.block.0.into()]
        });
        Ok(found.collect())
    }

    /// The motion, the axes that were blocked, and perhaps an unknown section.
    pub fn sweep(&self, corners_and_motion: &[f64]) -> Result<Vec<f64>> {
        let [min, max, motion] = vectors(corners_and_motion)?;
        let sweep = self.get().scene().sweep(min, max, motion)?;
        let blocked = sweep.blocked.map(|is_blocked| f64::from(u8::from(is_blocked)));
        let unknown = sweep.unknown.map(|pos| pos.to_array().map(f64::from));
        Ok([sweep.motion, blocked].into_iter().chain(unknown).flatten().collect())
    }

    pub fn collision_boxes(&self, x: i32, y: i32, z: i32) -> Vec<f64> {
        boxes(&self.get().collision_boxes([x, y, z]))
    }

    /// The cell, block, level and colour of each.
    pub fn emitters(&self, x: i32, y: i32, z: i32) -> Vec<i32> {
        let emitters = self.get().emitters([x, y, z]).into_iter().flat_map(|emitter| {
            let ([x, y, z], [r, g, b]) =
                (emitter.position.to_array(), emitter.colour.map(i32::from));
            [x, y, z, emitter.block.0 as i32, emitter.level.into(), r, g, b]
        });
        emitters.collect()
    }

    pub fn visibility(&self, x: i32, y: i32, z: i32) -> u64 {
        self.get().visibility([x, y, z]).to_bits()
    }

    pub fn visible_sections(
        &mut self,
        x: f64,
        y: f64,
        z: f64,
        radius: u32,
        planes: &[f64],
    ) -> Result<Vec<i32>> {
        let mut camera = Camera::new([x, y, z], radius);
        camera.planes = planes.as_chunks().0.into();
        Ok(flat(&self.get_mut().visible_sections(&camera)?))
    }

    /// Each mask has three numbers in `cells`, and eight in `layers`.
    pub fn set_region(
        &mut self,
        corners: &[i32],
        epoch: Option<u32>,
        triangles: &[f64],
        cells: &[i32],
        layers: &[u64],
        water: &[f64],
    ) -> Result {
        let area = area(corners)?;
        let masks = cells.as_chunks::<3>().0.iter().zip(layers.as_chunks().0);
        let masks: Vec<_> =
            masks.map(|(&cell, &layers)| CellMask { cell: cell.into(), layers }).collect();
        let triangles = triangles.as_chunks().0.as_chunks().0;
        let mut region =
            Region::new(area.min(), area.max()).triangles(triangles).masks(&masks).water(water);
        region.epoch = epoch;
        Ok(self.get_mut().geometry_mut().set_region(&region)?)
    }

    pub fn remove_region(&mut self, corners: &[i32]) -> Result {
        self.get_mut().geometry_mut().remove_region(area(corners)?);
        Ok(())
    }

    pub fn set_epoch(&mut self, epoch: u32) {
        self.get_mut().geometry_mut().set_epoch(epoch);
    }
}

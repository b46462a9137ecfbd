//! Taking in the colliders and regions that a server sends.

use foldhash::{HashMap, HashSet};
use voxrt_core::{SectionPos, ShapeBox};
use voxrt_physics::Collider;
use voxrt_physics::internal::CopyingExt;
use voxrt_runtime::World;

use super::colliders::Colliders;
use super::mirror::malformed;
use crate::error::Result;
use crate::protocol::{GeometryUpdate, HostShape, ShapeReader};

#[derive(Debug, Default)]
pub struct ReceivedGeometry {
    pub colliders: Colliders,
    /// The colliders whose first move has yet to come.
    described: HashMap<u64, Collider>,
    /// The sections whose regions are the server's.
    sections: HashSet<SectionPos>,
    shapes: ShapeReader,
}

impl ReceivedGeometry {
    pub fn apply(&mut self, world: &mut World, update: &GeometryUpdate) -> Result {
        for &id in &update.gone {
            self.described.remove(&id);
            self.colliders.remove(world, id);
        }
        for shape in self.shapes.read(&update.shapes)? {
            self.take_shape(world, shape)?;
        }
        for sent in &update.moves {
            match self.described.remove(&sent.id) {
                Some(shape) => self.colliders.add(world, sent.id, shape, sent)?,
                None => self.colliders.hear(sent)?,
            }
        }
        Ok(())
    }

    /// Takes all of it out of the world, since a stream that starts again sends what still holds.
    pub fn clear(&mut self, world: &mut World) {
        self.colliders.clear(world);
        for section in std::mem::take(self).sections {
            world.geometry_mut().remove_region(section.blocks());
        }
    }

    fn take_shape(&mut self, world: &mut World, shape: HostShape) -> Result {
        match shape {
            HostShape::Collider { id, boxes, triangles } => {
                let boxes =
                    Vec::from_iter(boxes.into_iter().map(|[min, max]| ShapeBox { min, max }));
                self.described.insert(id, Collider::new(&boxes, &triangles, [0.0; 3])?);
            }
            HostShape::Regions { section, pieces } => {
                let section = section.checked().map_err(|_| malformed("a region out of range"))?;
                match pieces.is_empty() {
                    true => self.sections.remove(&section),
                    false => self.sections.insert(section),
                };
                world.geometry_mut().set_region_pieces(section, &pieces)?;
            }
        }
        Ok(())
    }
}

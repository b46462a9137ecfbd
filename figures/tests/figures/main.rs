//! Skins, avatars, other figures, cameras and sounds, as hosts use them.

mod avatars;
mod cameras;
mod skins;
mod sounds;
mod things;

use voxrt_figures::*;
use voxrt_physics::{Body, Input, Look, Pose};
use voxrt_runtime::{BodyId, World};

const ID: BodyId = BodyId(1);
const FRAME: f64 = 1.0 / 60.0;

/// Stone up to y = 0.
fn floor() -> World {
    let mut world = World::builder().threads(1).meshing(false).build().unwrap();
    world.fill([-32, -4, -32], [31, -1, 31], "stone").unwrap();
    world
}

/// A player at the origin, who faces +Z.
fn player() -> Actor {
    Actor::new(ID, &Body::new([0.0; 3]).unwrap())
}

fn from_origin() -> CameraView {
    CameraView::new([0.0; 3], Look::default())
}

/// The mesh of an actor that has just come into view.
fn drawn(world: &World, figures: &mut Figures, actor: &Actor) -> FigureMesh {
    figures.advance(world, FRAME, []).unwrap();
    figures.advance(world, FRAME, [actor.clone()]).unwrap();
    figures.draw(world, &from_origin(), None).unwrap().clone()
}

/// The least and the greatest of some points, along an axis.
fn extent(points: &[[f32; 3]], axis: usize) -> (f32, f32) {
    let along = points.iter().map(|point| point[axis]);
    along.fold((f32::MAX, f32::MIN), |(least, most), at| (least.min(at), most.max(at)))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not {expected}");
}

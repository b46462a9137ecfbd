//! The colliders of a scene.

use voxrt::Collider;

use super::box_of;
use crate::calls::prelude::*;

pub(crate) fn quaternion_of([x, y, z, w]: [f64; 4]) -> Quaternion {
    Quaternion { x, y, z, w }
}

fn collider_of(options: ColliderOptions) -> Result<Collider> {
    let ColliderOptions { id, position, rotation, size, boxes, triangles } = options;
    let mut collider = match size {
        None => Collider::new(&boxes, &triangles, position)?,
        Some(size) if boxes.is_empty() && triangles.is_empty() => Collider::of_box(size, position)?,
        Some(_) => {
            return Err(Error::invalid("a collider with a `size` can have no boxes or triangles"));
        }
    };
    if let Some(Quaternion { x, y, z, w }) = rotation {
        collider = collider.with_rotation([x, y, z, w])?;
    }
    Ok(match id {
        Some(id) => collider.with_id(id),
        None => collider,
    })
}

/// Adds a collider, and gives its id. It adds to the blocks, the regions and the other colliders.
/// Colliders are not saved.
pub fn scene_add_collider(
    scene: Changing<SceneHandle>,
    collider: ColliderOptions,
    id: Out<ColliderId>,
) -> Result {
    let collider = collider_of(collider)?;
    let mut added = ColliderId(0);
    scene.shape(&mut |geometry| Ok(added = geometry.add_collider(collider.clone())?))?;
    id.set(added)
}

/// Moves a collider to where it is by the end of this tick. It carries, pushes or crushes a world's
/// own bodies at once, and their next steps report that. So move colliders before bodies.
pub fn scene_move_collider(
    scene: Changing<SceneHandle>,
    id: ColliderId,
    to: ColliderMove,
) -> Result {
    scene.move_collider(id, to)
}

/// Has the last move that was made through this scene carry, push or crush a body that the host
/// keeps. `is_shoved`, which is optional, gets whether it has.
#[cfg(not(target_family = "wasm"))]
pub fn scene_shove(
    scene: &SceneHandle,
    body: InOut<BodyState>,
    is_shoved: Optional<bool>,
) -> Result {
    let mut moved = voxrt::Body::try_from(body.get("body")?)?;
    let shove = scene.last_shove();
    is_shoved
        .set(scene.look(|scene| {
            Ok(shove.as_ref().is_some_and(|shove| scene.shove(&mut moved, shove)))
        })?)?;
    body.set(*moved)
}

/// Removes a collider.
pub fn scene_remove_collider(scene: Changing<SceneHandle>, id: ColliderId) -> Result {
    scene.shape(&mut |geometry| Ok(geometry.remove_collider(id).map(drop)?))
}

/// Reads where a collider is.
pub fn scene_get_collider(
    scene: &SceneHandle,
    id: ColliderId,
    collider: Out<ColliderState>,
) -> Result {
    collider.set(scene.read_geometry(|geometry| {
        let found = geometry.collider(id)?;
        let bounds = box_of(found.bounds());
        Ok(ColliderState {
            position: found.position(),
            rotation: quaternion_of(found.rotation()),
            bounds,
        })
    })?)
}

/// Lists the ids of a scene's colliders.
pub fn scene_colliders(scene: &SceneHandle, out: List<ColliderId>) -> Result {
    out.set(
        scene
            .read_geometry(|geometry| Ok(Vec::from_iter(geometry.colliders().map(|(id, _)| id))))?,
    )
}

/// Lists a collider's boxes, from its origin and not turned.
pub fn scene_collider_boxes(scene: &SceneHandle, id: ColliderId, out: List<ShapeBox>) -> Result {
    out.set(scene.read_geometry(|geometry| Ok(geometry.collider(id)?.boxes().to_vec()))?)
}

/// Lists the corners of its triangles likewise, as nine numbers for each.
pub fn scene_collider_triangles(scene: &SceneHandle, id: ColliderId, out: List<f64>) -> Result {
    let numbers_of =
        |collider: &Collider| collider.triangles().as_flattened().as_flattened().to_vec();
    out.set(scene.read_geometry(|geometry| Ok(numbers_of(geometry.collider(id)?)))?)
}

//! The table of what is around the player.

use glam::DVec3;
use voxrt_bridge::limits::MAX_ENTITIES;
use voxrt_bridge::{Bounds, Crack, Entities, Entity, EntityKind};
use voxrt_core::{BlockPos, ShapeBox};
use voxrt_figures::Actor;
use voxrt_net::{Client, OtherBody};
use voxrt_physics::{BodySize, HitKind, Look};

use super::combat::Arrow;

/// An outline of more boxes than this is cut short.
const MOST_OUTLINE_BOXES: usize = 16;
/// The bytes on the wire of a box, of an entity without its name, and at most of the counts and a crack.
const BOX_BYTES: usize = 48;
const ENTITY_BYTES: usize = 60;
const OTHER_BYTES: usize = 64;

/// The outline, the crack, and the nearest entities that fit in so many bytes.
pub fn entities_around(client: &Client, arrows: &[Arrow], bytes: usize) -> Entities {
    let outline = outline(client);
    let whole_cell = ShapeBox { min: [0.0; 3], max: [1.0; 3] };
    let crack = (client.hands().dig)
        .map(|dig| Crack { bounds: in_cell(&whole_cell, dig.position), progress: dig.progress });

    let mut entities =
        Vec::from_iter(client.others().map(of_body).chain(arrows.iter().map(of_arrow)));
    let feet = DVec3::from(client.body().position);
    let distance = |entity: &Entity| feet.distance_squared(entity.position.into());
    entities.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    entities.truncate(MAX_ENTITIES);
    let mut room = bytes.checked_sub(OTHER_BYTES + outline.len() * BOX_BYTES);
    entities.retain(|entity| {
        let size = ENTITY_BYTES + entity.name.len().next_multiple_of(4);
        room = room.and_then(|room| room.checked_sub(size));
        room.is_some()
    });
    Entities { outline, cracks: crack.into_iter().collect(), entities }
}

fn outline(client: &Client) -> Vec<Bounds> {
    let Some(hit) = client.target().filter(|hit| hit.kind == HitKind::Block) else {
        return Vec::new();
    };
    let world = client.world();
    let shapes = world.blocks().outline(world.get_block(hit.position));
    shapes.iter().take(MOST_OUTLINE_BOXES).map(|shape| in_cell(shape, hit.position)).collect()
}

fn in_cell(shape: &ShapeBox, cell: BlockPos) -> Bounds {
    let corner = DVec3::from(cell.to_array().map(f64::from));
    Bounds {
        min: (corner + DVec3::from(shape.min)).into(),
        max: (corner + DVec3::from(shape.max)).into(),
    }
}

fn of_body(body: &OtherBody) -> Entity {
    let kind = match &*body.kind {
        _ if body.name.is_some() => EntityKind::Player,
        Actor::ITEM => EntityKind::Item,
        Actor::ARROW | "snowball" => EntityKind::Projectile,
        _ => EntityKind::Other,
    };
    let name = body.name.as_ref().unwrap_or(&body.kind).replace('\0', " ");
    let look = Look { yaw: body.yaw, pitch: body.pitch };
    Entity { id: body.id.0, kind, name, ..placed(body.position, look, body.size) }
}

fn of_arrow(Arrow { id, body, .. }: &Arrow) -> Entity {
    Entity {
        id: id.0,
        kind: EntityKind::Projectile,
        name: Actor::ARROW.into(),
        ..placed(body.position, body.look(), body.size())
    }
}

fn placed(position: [f64; 3], look: Look, size: BodySize) -> Entity {
    let direction = look.direction().map(|part| part as f32);
    Entity { position, direction, width: size.width, height: size.height, ..Entity::default() }
}

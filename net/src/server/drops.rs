//! Dropped items. Each is a passive body whose data is its stack, so a world saves it as any other.

use glam::DVec3;
use voxrt_physics::internal::BodyExt;
use voxrt_physics::{Body, BodySize, BodySource};
use voxrt_runtime::internal::{PlacingExt, seal, unseal};
use voxrt_runtime::{BodyId, BodyInfo, NewBody, World};

use crate::Item;
use crate::error::Result;

const KIND: &str = voxrt_figures::Actor::ITEM;
const SIZE: BodySize = BodySize::new(0.25, 0.25);
/// Half a player's, as in the game.
const GRAVITY: f64 = 0.04;

/// The body of some items whose middle is at a point.
pub fn body_of(items: &Item, middle: DVec3, velocity: DVec3) -> Result<NewBody> {
    let body = Body::default().with(|body| {
        body.position = (middle - DVec3::Y * f64::from(SIZE.height / 2.0)).into();
        body.velocity = velocity.into();
        body.size = Some(SIZE);
        body.attributes.gravity = GRAVITY;
    })?;
    Ok(NewBody::from(body).kind(KIND)?.data(&seal(items))?.passive())
}

/// The stack that a body is, if it is a dropped item.
pub fn items_of(info: &BodyInfo) -> Option<Item> {
    if info.kind != KIND {
        return None;
    }
    unseal::<Item>(&info.data, KIND).ok()?.checked().ok().filter(|items| !items.is_empty())
}

/// Gives a dropped item a smaller stack, or with none removes it.
pub fn leave(world: &mut World, id: BodyId, items: &Item) -> Result {
    if items.is_empty() {
        return Ok(world.remove_body(id).map(drop)?);
    }
    let mut info = world.body_info(id)?.clone();
    info.data = seal(items);
    Ok(world.set_body_info(id, info)?)
}

/// The bodies of a world that are in the way of a block. Dropped items are not.
pub struct BulkyBodies<'a>(pub &'a World);

impl BodySource for BulkyBodies<'_> {
    fn for_each_body_in(&self, min: [f64; 3], max: [f64; 3], visit: &mut dyn FnMut(BodyId, &Body)) {
        self.0.body_source().for_each_body_in(min, max, &mut |id, body| {
            if self.0.body_info(id).ok().and_then(items_of).is_none() {
                visit(id, body);
            }
        });
    }
}

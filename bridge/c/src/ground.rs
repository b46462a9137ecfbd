//! What a game tells of its own level: ground, colliders, water and characters.

use std::ffi::c_void;

use voxrt_bridge::{Actor, ColliderMove, Mask, Triangle};

use crate::boundary::{Growing, array, read};
use crate::error::{Result, vxh_result};
use crate::host::{vxh_host, with};
use crate::space::{vxh_box, vxh_vec3};

/// No block can be placed against the triangle.
pub const VXH_TRIANGLE_NO_BUILDING: u32 = 1;
/// Blows and arrows stop at the character, and are not reported.
pub const VXH_ACTOR_PEACEFUL: u32 = 1;

/// A triangle that is solid from both sides. One with no area is left out.
#[repr(C)]
pub struct vxh_triangle {
    /// In any order.
    pub corners: [vxh_vec3; 3],
    /// A sum of VXH_TRIANGLE_ flags.
    pub flags: u32,
    pub reserved: u32,
}

/// Which of the 8 by 8 by 8 parts of a block's cell are solid. This is for a game that can test
/// points against its level, but cannot list its triangles.
#[repr(C)]
pub struct vxh_mask {
    /// Any point in the cell.
    pub point: vxh_vec3,
    /// One for each eighth along your y, from the least. Bit x + 8 * z is set where it is solid.
    pub layers: [u64; 8],
}

/// Where a collider is. It carries and pushes the player on its way there.
#[derive(Default)]
#[repr(C)]
pub struct vxh_collider_move {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// Not 0 if it appears there, and moves no body.
    pub is_teleport: u32,
    /// Its position.
    pub position: vxh_vec3,
    /// In units a second. With it, the guest finds the place at the end of each tick.
    pub velocity: vxh_vec3,
    /// A quaternion as x, y, z and w, which turns it about its position. All zeros turn nothing.
    pub rotation: [f64; 4],
}

// SAFETY: it has only numbers, and the tests check the header for padding.
unsafe impl Growing for vxh_collider_move {}

/// One of your characters. The guest gives it an unseen body that can be hit.
#[repr(C)]
pub struct vxh_actor {
    /// Your own number for it.
    pub id: u64,
    /// The middle of its base.
    pub position: vxh_vec3,
    /// Of its box, and above 0.
    pub width: f32,
    pub height: f32,
    /// From 0 to 1, for the HUD.
    pub health: f32,
    /// A sum of VXH_ACTOR_ flags.
    pub flags: u32,
}

/// Says whether there is water over or under a point. If so, it sets *surface to the coordinate of
/// the water's surface along your vertical axis, and returns a number other than 0.
pub type vxh_water_fn = Option<
    unsafe extern "C" fn(user_data: *mut c_void, point: *const vxh_vec3, surface: *mut f64) -> i32,
>;

/// Sets all the fixed ground in a box, in place of what was there. With none, the box is known air.
/// The player waits at the edge of what is known, so send regions for at least 8 blocks around it,
/// and for 4 below its ground.
///
/// Each side of the box moves to the nearest side of a block, so give the triangles that reach
/// within half a block of it. What leaves the box is cut off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_set_region(
    host: *mut vxh_host,
    bounds: vxh_box,
    triangles: *const vxh_triangle,
    triangle_count: usize,
    masks: *const vxh_mask,
    mask_count: usize,
) -> vxh_result {
    with(host, |state| {
        let triangles = converted("triangles", triangles, triangle_count, |triangle| Triangle {
            corners: triangle.corners.map(Into::into),
            flags: triangle.flags,
        })?;
        let masks = converted("masks", masks, mask_count, |mask| Mask {
            point: mask.point.into(),
            layers: mask.layers,
        })?;
        Ok(state.host.set_region(bounds.into(), &triangles, &masks)?)
    })
}

/// Makes a box unknown again, which frees the guest's memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_forget(host: *mut vxh_host, bounds: vxh_box) -> vxh_result {
    with(host, |state| Ok(state.host.forget(bounds.into())?))
}

/// Adds a solid thing that moves, such as a lift, in place of any with its id. Its boxes and its
/// triangles are measured from its position. Their flags do not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_set_collider(
    host: *mut vxh_host,
    id: u64,
    position: vxh_vec3,
    boxes: *const vxh_box,
    box_count: usize,
    triangles: *const vxh_triangle,
    triangle_count: usize,
) -> vxh_result {
    with(host, |state| {
        let boxes = converted("boxes", boxes, box_count, |&bounds| bounds.into())?;
        let triangles = converted("triangles", triangles, triangle_count, |triangle| {
            triangle.corners.map(Into::into)
        })?;
        Ok(state.host.set_collider(id, position.into(), &boxes, &triangles)?)
    })
}

/// Says where a collider is at the time of the last vxh_host_frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_move_collider(
    host: *mut vxh_host,
    id: u64,
    to: *const vxh_collider_move,
) -> vxh_result {
    with(host, |state| {
        let to = read("to", to)?;
        Ok(state.host.move_collider(ColliderMove {
            id,
            time: 0,
            position: to.position.into(),
            velocity: to.velocity.into(),
            rotation: to.rotation,
            is_teleport: to.is_teleport != 0,
        })?)
    })
}

/// Removes a collider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_remove_collider(host: *mut vxh_host, id: u64) -> vxh_result {
    with(host, |state| Ok(state.host.remove_collider(id)?))
}

/// Sets your still water in the 16 by 16 blocks around the player. `water` is asked about 256
/// points at the height of its feet, and is optional: with NULL, all is dry. Call this a few times
/// a second, and after a teleport. What has not changed is not sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_set_water(
    host: *mut vxh_host,
    water: vxh_water_fn,
    user_data: *mut c_void,
) -> vxh_result {
    with(host, |state| {
        Ok(state.host.set_water(|point| {
            let mut surface = 0.0;
            let is_wet = water?(user_data, &point.into(), &mut surface) != 0;
            is_wet.then_some(surface)
        })?)
    })
}

/// Sets all your characters. Of more than 256, the nearest to the player are kept. What has not
/// changed is not sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_set_actors(
    host: *mut vxh_host,
    actors: *const vxh_actor,
    actor_count: usize,
) -> vxh_result {
    with(host, |state| {
        let actors = converted("actors", actors, actor_count, |actor| Actor {
            id: actor.id,
            position: actor.position.into(),
            width: actor.width,
            height: actor.height,
            health: actor.health,
            flags: actor.flags,
        })?;
        Ok(state.host.set_actors(&actors)?)
    })
}

unsafe fn converted<From, To>(
    name: &str,
    items: *const From,
    count: usize,
    convert: impl Fn(&From) -> To,
) -> Result<Vec<To>> {
    Ok(array(name, items, count)?.iter().map(convert).collect())
}

//! A body as plain data, and the bodies of a world.

use voxrt::physics::{BodySize, BodyState, Pose, Rules};
use voxrt::{Body, BodyId};

use crate::basics::*;
use crate::boundary::*;
use crate::world::*;

/// The movement of Java Edition 26.2, the default in every release.
pub const VXR_RULES_JAVA_26_2: u32 = 0;
/// That of 1.19.3.
pub const VXR_RULES_JAVA_1_19_3: u32 = 1;

/// A player who is 1.8 high.
pub const VXR_POSE_STANDING: u32 = 0;
/// 1.5 high.
pub const VXR_POSE_CROUCHING: u32 = 1;
/// 0.6 high. Out of water this is crawling.
pub const VXR_POSE_SWIMMING: u32 = 2;
/// 0.6 high.
pub const VXR_POSE_GLIDING: u32 = 3;

/// cbindgen:ignore
pub const POSES: [Pose; 4] = [Pose::Standing, Pose::Crouching, Pose::Swimming, Pose::Gliding];

/// All that there is to a player, a mob or an item. A copy goes on exactly as the original does.
/// A value that is out of range is refused, and the message names its field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_body {
    pub struct_size: u32,
    /// A VXR_RULES_ constant.
    pub rules: u32,
    /// The centre of the feet.
    pub position: vxr_vec3,
    /// In blocks per tick, at most 64 along each axis.
    pub velocity: vxr_vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// A VXR_POSE_ constant.
    pub pose: u32,
    /// Along x and z, up to 16. Unless `has_own_size` is set, the three sizes are a player's in its
    /// pose, and are only ever written.
    pub width: f32,
    pub height: f32,
    /// Above the feet.
    pub eye_height: f32,
    /// How far it has fallen, in blocks.
    pub fall_distance: f64,

    /// The game's attributes, whose defaults are a player's: acceleration on the ground, 0.1.
    pub movement_speed: f64,
    /// In blocks per tick squared, 0.08.
    pub gravity: f64,
    /// The share of its speed that any impact returns, 0.
    pub bounciness: f64,
    /// The speed of a jump, 0.42.
    pub jump_strength: f32,
    /// The highest ledge that it walks up, 0.6.
    pub step_height: f32,
    /// The share of its speed that it keeps while crouching, 0.3.
    pub sneaking_speed: f32,
    /// How far slow ground is overcome, from 0 to 1.
    pub movement_efficiency: f32,
    /// How far water is overcome, from 0 to 1.
    pub water_movement_efficiency: f32,
    /// Scales what the ground takes of the speed, 1.
    pub friction_modifier: f32,
    /// Scales what the air takes of the speed, 1.
    pub air_drag_modifier: f32,
    /// Acceleration in flight, 0.05.
    pub fly_speed: f32,
    /// How frozen it is; 140 halves its speed.
    pub frozen_ticks: u32,

    /// The levels of its status effects: 0 is none, and 1 the weakest.
    pub speed: u16,
    pub slowness: u16,
    pub jump_boost: u16,
    pub levitation: u16,
    pub slow_falling: u16,
    pub blindness: u16,
    pub dolphins_grace: u16,

    /// Whether it has the three sizes above in every pose, as a mob or an item does.
    pub has_own_size: vxr_bool,
    pub on_ground: vxr_bool,
    pub sprinting: vxr_bool,
    pub swimming: vxr_bool,
    pub flying: vxr_bool,
    pub gliding: vxr_bool,
    pub in_water: vxr_bool,
    pub in_lava: vxr_bool,
    pub eyes_in_water: vxr_bool,
    /// Whether jump was held on the last tick.
    pub jump_held: vxr_bool,
    /// Whether sneak was held on the last tick.
    pub sneak_held: vxr_bool,
    /// Whether a double tap of jump starts and ends flight.
    pub may_fly: vxr_bool,
    /// Whether it is too hungry to sprint.
    pub hungry: vxr_bool,
    /// Whether it wears leather boots, which walk on powder snow.
    pub snow_boots: vxr_bool,
    /// Whether it wears elytra.
    pub glider: vxr_bool,
    pub reserved: [u8; 7],
    /// The solver's own timers and flags. Leave them alone, and save a body by vxr_body_to_bytes.
    pub memory: [u8; 128],
}

records!(vxr_body);

/// Writes both conversions from one list of the fields that C has as Rust does.
macro_rules! conversions {
    (same: $($same:ident)*; flags: $($flag:ident)*; attributes: $($attribute:ident)*; effects: $($effect:ident)*) => {
        impl From<&Body> for vxr_body {
            fn from(body: &Body) -> Self {
                let (size, mut memory) = (body.size(), [0; 128]);
                postcard::to_slice(&body.memory, &mut memory).expect("it takes at most 75 bytes");
                Self {
                    struct_size: 0,
                    rules: number(body.rules, Rules::ALL),
                    position: body.position.into(),
                    velocity: body.velocity.into(),
                    pose: number(body.pose, &POSES),
                    width: size.width,
                    height: size.height,
                    eye_height: size.eye_height,
                    has_own_size: body.size.is_some().into(),
                    reserved: [0; 7],
                    memory,
                    $($same: body.$same,)*
                    $($flag: body.$flag.into(),)*
                    $($attribute: body.attributes.$attribute,)*
                    $($effect: body.effects.$effect,)*
                }
            }
        }

        impl vxr_body {
            fn copy_plain_fields(&self, state: &mut BodyState) {
                $(state.$same = self.$same;)*
                $(state.$flag = self.$flag != 0;)*
                $(state.attributes.$attribute = self.$attribute;)*
                $(state.effects.$effect = self.$effect;)*
            }
        }
    };
}

conversions! {
    same: yaw pitch fall_distance fly_speed frozen_ticks;
    flags: on_ground sprinting swimming flying gliding in_water in_lava eyes_in_water jump_held
        sneak_held may_fly hungry snow_boots glider;
    attributes: movement_speed gravity bounciness jump_strength step_height sneaking_speed
        movement_efficiency water_movement_efficiency friction_modifier air_drag_modifier;
    effects: speed slowness jump_boost levitation slow_falling blindness dolphins_grace
}

impl Default for vxr_body {
    fn default() -> Self {
        (&Body::default()).into()
    }
}

impl vxr_body {
    pub fn state(&self) -> Result<BodyState> {
        check_reserved(&self.reserved)?;
        let mut state = BodyState::default();
        self.copy_plain_fields(&mut state);
        state.rules = constant("rules", self.rules, Rules::ALL)?;
        state.pose = constant("pose", self.pose, &POSES)?;
        (state.position, state.velocity) = (self.position.into(), self.velocity.into());
        let mut size = BodySize::new(self.width, self.height);
        size.eye_height = self.eye_height;
        state.size = (self.has_own_size != 0).then_some(size);
        state.memory = postcard::from_bytes(&self.memory)
            .map_err(|_| Error::invalid("`memory` is not as the solver left it"))?;
        Ok(state)
    }

    pub fn body(self) -> Result<Body> {
        Ok(self.state()?.try_into()?)
    }
}

/// Makes `body` a player at rest at the origin. `size` is sizeof *body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_body_init(body: *mut vxr_body, size: usize) -> vxr_result {
    call(|| init("body", body, size))
}

/// Teleports a body that the host keeps, which ends its fall and keeps its velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_body_set_position(
    body: *mut vxr_body,
    position: vxr_vec3,
) -> vxr_result {
    call(|| {
        let mut moved = record("body", body)?.body()?;
        moved.set_position(position.into())?;
        Records::one("body", body)?.set(&moved)
    })
}

/// Where a body's eyes are between the tick before the last, at 0, and the last, at 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_body_eye(
    body: *const vxr_body,
    fraction: f64,
    eye: *mut vxr_vec3,
) -> vxr_result {
    call(|| {
        if !(0.0..=1.0).contains(&fraction) {
            return Err(Error::invalid(format_args!(
                "`fraction` must be from 0 to 1, not {fraction}"
            )));
        }
        let body = record("body", body)?.body()?;
        Out::new("eye", eye)?.set(if fraction == 1.0 { body.eye() } else { body.eye_at(fraction) })
    })
}

/// Lists the bytes of a whole body, which every later release reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_body_to_bytes(
    body: *const vxr_body,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        List::new(out, capacity, count)?.set(record("body", body)?.body()?.to_bytes().into_iter())
    })
}

/// Restores the body that vxr_body_to_bytes saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_body_from_bytes(
    bytes: *const u8,
    size: usize,
    body: *mut vxr_body,
) -> vxr_result {
    call(|| Records::one("body", body)?.set(&Body::from_bytes(slice("bytes", bytes, size)?)?))
}

/// Adds a copy of a body to a world, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_add_body(
    world: *mut vxr_world,
    body: *const vxr_body,
    id: *mut u64,
) -> vxr_result {
    writing(world, |world| Out::new("id", id)?.set(world.add_body(record("body", body)?.body()?).0))
}

/// Removes a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_remove_body(world: *mut vxr_world, id: u64) -> vxr_result {
    writing(world, |world| Ok(world.remove_body(BodyId(id)).map(drop)?))
}

/// Reads a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_get_body(
    world: *const vxr_world,
    id: u64,
    body: *mut vxr_body,
) -> vxr_result {
    reading(world, |world| Records::one("body", body)?.set(world.body(BodyId(id))?))
}

/// Replaces a body. To teleport or push one, read it, change its fields and set it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_body(
    world: *mut vxr_world,
    id: u64,
    body: *const vxr_body,
) -> vxr_result {
    writing(world, |world| {
        let state = record("body", body)?.state()?;
        Ok(world.body_mut(BodyId(id))?.edit(|body| *body = state)?)
    })
}

/// Lists the ids of the bodies, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_bodies(
    world: *const vxr_world,
    out: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    reading(world, |world| List::new(out, capacity, count)?.set(world.bodies().map(|(id, _)| id.0)))
}

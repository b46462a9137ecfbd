//! The same walk through a bridge and in a plain world.

use anyhow::{Result, ensure};
use voxrt::bridge::{Bounds, ColliderMove, Control, GuestState, Input as Record};
use voxrt::physics::Region;
use voxrt::{Body, Collider, Input, World};

use crate::Rig;
use crate::level::{ARENA, hills};

const START: [f64; 3] = [0.25, 0.5, 0.25];
const LIFT: u64 = 9;
const LIFT_SIZE: [f64; 3] = [6.0, 0.5, 6.0];
/// The hollows of the hills are ponds up to this height.
const SURFACE: f64 = -1.75;

/// What a walk has come upon, in ticks.
#[derive(Debug, Default)]
pub struct Variety {
    /// In water.
    pub swimming: u32,
    /// On the lift.
    pub riding: u32,
    /// In the air.
    pub airborne: u32,
}

/// Walks at random over hills, through ponds and on a lift, in frames of uneven lengths. It fails unless each
/// tick gives the bits that a plain world gives.
pub fn compare(rig: &mut Rig, seed: u64, ticks: u32) -> Result<Variety> {
    let mut world = plain_world()?;
    let lift = world.add_collider(Collider::of_box(LIFT_SIZE, lift_at(0))?)?;
    let walker = world.add_body(Body::new(START)?);

    rig.link()?;
    rig.set_region(ARENA, &hills())?;
    let [width, height, depth] = LIFT_SIZE;
    let shape =
        Bounds { min: [-width / 2.0, 0.0, -depth / 2.0], max: [width / 2.0, height, depth / 2.0] };
    rig.host.set_collider(LIFT, lift_at(0), &[shape], &[])?;
    rig.teleport(START)?;

    let mut random = fastrand::Rng::with_seed(seed);
    let mut variety = Variety::default();
    for tick in 1..=ticks {
        if tick % 8 == 0 {
            choose_controls(rig, &mut random);
        }
        if tick % 97 == 0 {
            rig.host.send(Record::Impulse([5.0, 10.0, 0.0]))?;
            world.body_mut(walker)?.add_impulse([5.0 * 0.05, 10.0 * 0.05, 0.0])?;
        }
        rig.host.set_water(|_| Some(SURFACE))?;
        let to = ColliderMove { id: LIFT, position: lift_at(tick), ..ColliderMove::default() };
        rig.host.move_collider(to)?;
        let first_part = random.u32(1..50);
        rig.play(f64::from(first_part) / 1000.0)?;
        rig.play(f64::from(50 - first_part) / 1000.0)?;

        world.move_collider(lift, lift_at(tick))?;
        let events = world.step(walker, &input_of(rig))?;
        let body = world.body(walker)?;
        let state = rig.state();
        let through = [state.ticks[2].feet, state.ticks[2].eye].map(|it| it.map(f64::to_bits));
        let plain = [body.position, body.eye()].map(|it| it.map(f64::to_bits));
        ensure!(through == plain, "in tick {tick}, {:?} is not {:?}", rig.feet(), body.position);
        ensure!(
            state.has(GuestState::IN_WATER) == body.in_water,
            "the water differs in tick {tick}"
        );
        variety.swimming += u32::from(body.in_water);
        variety.riding += u32::from(events.standing_on.is_some());
        variety.airborne += u32::from(!body.on_ground && !body.in_water);
    }
    Ok(variety)
}

fn plain_world() -> Result<World> {
    let mut world = World::new();
    let triangles = Vec::from_iter(hills().iter().map(|triangle| triangle.corners));
    let region = Region::new(ARENA.min.map(|it| it as i32), ARENA.max.map(|it| it as i32 - 1));
    world.geometry_mut().set_region(&region.triangles(&triangles).water(&[SURFACE; 64 * 64]))?;
    Ok(world)
}

fn lift_at(tick: u32) -> [f64; 3] {
    let angle = f64::from(tick) / 20.0;
    [2.0 * angle.sin(), -0.5 * angle.cos(), 0.0]
}

fn choose_controls(rig: &mut Rig, random: &mut fastrand::Rng) {
    let [x, _, z] = rig.feet();
    let is_far_out = x.hypot(z) > 16.0;
    rig.frame.look = match is_far_out {
        true => [-x, 0.0, -z],
        false => [random.f64() - 0.5, random.f64() - 0.5, random.f64() - 0.5],
    };
    rig.frame.forward = if is_far_out || random.bool() { 1.0 } else { random.f32() };
    rig.frame.strafe = if random.u8(..4) == 0 { random.f32() - 0.5 } else { 0.0 };
    for (control, one_in) in [(Control::Jump, 3), (Control::Sprint, 2), (Control::Sneak, 8)] {
        match random.u8(..one_in) {
            0 => rig.host.press(control),
            _ => rig.host.release(control),
        }
    }
}

fn input_of(rig: &Rig) -> Input {
    let sent = rig.host.host_state();
    let is_held = |control: Control| sent.held & control.bit() != 0;
    Input::new()
        .yaw(sent.yaw)
        .pitch(sent.pitch)
        .forward(sent.forward)
        .strafe(sent.strafe)
        .jump(is_held(Control::Jump))
        .sneak(is_held(Control::Sneak))
        .sprint(is_held(Control::Sprint))
}

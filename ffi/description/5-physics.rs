//! Bodies, what moves them, and what rays and boxes meet.

use voxrt::physics::{BodySize, BodyState, BoxSweep, CellMask, Clock, HitKind, Overlap, Pose};
use voxrt::physics::{RayHit, Rules, StepEvents};
use voxrt::{BodyId, Input, Ray};

use crate::calls::physics::SceneHandle;

type Axes = [bool; 3];

#[id(u64)]
struct BodyId;

/// Turns the time between frames into whole ticks.
#[owner]
struct Clock;

/// Blocks and the host's geometry, for box queries and for bodies that the host keeps.
#[owner] #[c(vxr_scene)] #[holds(SceneHandle)]
struct SceneHandle;

/// Whose movement a body follows.
enum Rules {
    /// The movement of Java Edition 26.2, the default in every release.
    #[c(JAVA_26_2)] #[js("java-26.2")] Java26_2,
    /// That of 1.19.3.
    #[c(JAVA_1_19_3)] #[js("java-1.19.3")] Java1_19_3,
}

/// How a player holds its body.
enum Pose {
    /// A player who is 1.8 high.
    Standing,
    /// 1.5 high.
    Crouching,
    /// 0.6 high. Out of water this is crawling.
    Swimming,
    /// 0.6 high.
    Gliding,
}

/// The size of a body, in blocks, up to 16.
#[closed] #[input] #[output] #[make(BodySize::new(width, height))]
struct BodySize {
    /// Along x and z.
    width: f32,
    height: f32,
    /// Above the feet. By default it follows from the height.
    #[or_nonzero] #[get(Some(value.eye_height))] #[set(value.eye_height = eye_height)]
    eye_height: Option<f32>,
}

/// All that there is to a player, a mob or an item. A value that is out of range is refused, and
/// the message names its field.
#[input] #[output] #[frozen] #[defaults(BodyState::default())]
#[c(vxr_body)] #[js(BodyChanges)] #[js_output(BodyState)]
struct BodyState {
    rules: Rules,
    /// The centre of the feet.
    position: Vec3,
    /// In blocks per tick, up to 1,024 along each axis. At rest it holds one tick of gravity.
    velocity: Vec3,
    /// Its box, which is only ever written.
    #[c_only] #[read_only] #[get(box_of(value.bounds()))] bounds: ShapeBox,
    yaw: f32,
    pitch: f32,
    pose: Pose,
    /// How frozen it is; 140 halves its speed.
    frozen_ticks: u32,
    /// How far it has fallen, in blocks.
    fall_distance: f64,

    /// The first of the game's attributes, whose defaults are a player's: acceleration on the
    /// ground, 0.1.
    #[within(attributes)] movement_speed: f64,
    /// In blocks per tick squared, 0.08.
    #[within(attributes)] gravity: f64,
    /// The share of its speed that any impact returns, 0.
    #[within(attributes)] bounciness: f64,
    /// The speed of a jump, 0.42.
    #[within(attributes)] jump_strength: f32,
    /// The highest ledge that it walks up, 0.6.
    #[within(attributes)] step_height: f32,
    /// The share of its speed that it keeps while crouching, 0.3.
    #[within(attributes)] sneaking_speed: f32,
    /// How far slow ground is overcome, from 0 to 1.
    #[within(attributes)] movement_efficiency: f32,
    /// How far water is overcome, from 0 to 1.
    #[within(attributes)] water_movement_efficiency: f32,
    /// Scales what the ground takes of the speed, 1.
    #[within(attributes)] friction_modifier: f32,
    /// Scales what the air takes of the speed, 1.
    #[within(attributes)] air_drag_modifier: f32,
    /// Scales its size, from 1/16 to 16. The default is 1.
    #[within(attributes)] scale: f32,
    /// Acceleration in flight, 0.05.
    fly_speed: f32,

    /// The level of the first status effect. For each, 0 is none and 1 the weakest, and it lasts
    /// until it is changed.
    #[within(effects)] speed: u16,
    #[within(effects)] slowness: u16,
    #[within(effects)] jump_boost: u16,
    #[within(effects)] levitation: u16,
    #[within(effects)] slow_falling: u16,
    #[within(effects)] blindness: u16,
    #[within(effects)] dolphins_grace: u16,
    #[within(effects)] weaving: u16,

    /// A size that stays the same in every pose, as a mob's or an item's does. A player has none.
    size: Option<BodySize>,
    on_ground: bool,
    sprinting: bool,
    /// Whether it sprints under water.
    swimming: bool,
    flying: bool,
    gliding: bool,
    in_water: bool,
    in_lava: bool,
    eyes_in_water: bool,
    /// Whether it touched powder snow in the last tick.
    in_powder_snow: bool,
    /// Whether jump was held on the last tick.
    jump_held: bool,
    /// Whether sneak was held on the last tick.
    sneak_held: bool,
    /// Whether a double tap of jump starts and ends flight.
    may_fly: bool,
    /// Whether it is too hungry to sprint.
    hungry: bool,
    /// Whether it wears leather boots, which walk on powder snow.
    snow_boots: bool,
    /// Whether it wears elytra.
    glider: bool,
    /// The solver's own timers and flags, with which a copy goes on exactly as the original does.
    /// Leave them alone, and save a body by vxr_body_to_bytes.
    #[c_only] #[get(solver_memory(value))] #[set(restore_solver_memory(&mut value, &memory)?)]
    memory: [u8; 128],
}

/// What a player holds during one tick. By default that is nothing, and it does not turn.
#[input] #[output]
struct Input {
    /// From -1, back, to 1, ahead.
    forward: f32,
    /// From -1, left, to 1, right.
    strafe: f32,
    /// To turn to before moving. It is never wrapped.
    yaw: Option<f32>,
    /// Jumps, swims up, climbs or flies up.
    jump: bool,
    /// Crouches, dives or flies down.
    sneak: bool,
    /// Starts a sprint, which goes on after this is let go.
    sprint: bool,
    /// To turn to, from -90 to 90.
    pitch: Option<f32>,
}

/// What happened to a body in a tick.
#[output]
struct StepEvents {
    /// The tick needs this section, which is unknown. The body has turned, and nothing else.
    #[c(waiting_for)] #[flag(waiting)] waiting: Option<SectionPos>,
    jumped: bool,
    hit_wall: bool,
    hit_ceiling: bool,
    entered_water: bool,
    entered_lava: bool,
    /// The edge of the coordinate range stopped it.
    at_limit: bool,
    /// It came down on the ground, after a fall of this many blocks.
    #[c(fall)] #[flag(landed)] landed: Option<f64>,
    /// It ended the tick standing on this collider.
    #[js_type("import('../collider.js').Collider | null")] standing_on: Option<ColliderId>,
    /// This collider was the wall or the ceiling that it hit.
    #[js_type("import('../collider.js').Collider | null")] blocked_by: Option<ColliderId>,
    /// This collider has pushed it since its last tick.
    #[js_type("import('../collider.js').Collider | null")] pushed_by: Option<ColliderId>,
    /// This collider has pressed it against something since its last tick, and so overlapped it.
    #[js_type("import('../collider.js').Collider | null")] crushed_by: Option<ColliderId>,
}

/// A ray to cast. By default it stops at outlines, and passes through fluids and bodies.
#[input] #[make(Ray::new(origin, direction, reach))]
struct Ray {
    /// The shape of a block that stops it.
    shape: RayShape,
    #[required] origin: Vec3,
    /// Any length but zero will do.
    #[required] direction: Vec3,
    /// How far it goes, from 0 to 16,384 blocks.
    #[required] reach: f64,
    /// A body that it passes through. Every other body then stops it.
    #[js_type("import('../body.js').Body")] #[set(value = value.caster(caster))] caster: Option<BodyId>,
    /// Whether fluids stop it too.
    fluids: bool,
    /// Whether bodies stop it too.
    #[set(value.bodies |= bodies)] bodies: bool,
    /// Whether the sources of fluids do, as for a bucket, which reaches through flowing water.
    sources: bool,
    /// Whether it passes through colliders, which by default stop it.
    #[set(value.colliders = !through_colliders)] through_colliders: bool,
}

/// Rays that differ only in their origins and directions, such as those of a depth camera.
#[input]
struct Rays {
    /// The shape of a block that stops them.
    shape: RayShape,
    /// The x, y and z of where they start: one point for each ray, or one for all.
    #[required] #[count(origin_count)] origins: Vec<[f64; 3]>,
    /// The x, y and z of where each points. Any length but zero will do.
    #[required] #[count(direction_count)] directions: Vec<[f64; 3]>,
    /// How far they go, from 0 to 16,384 blocks.
    #[required] reach: f64,
    /// A body that they pass through. Every other body then stops them.
    #[js_type("import('../body.js').Body")] caster: Option<BodyId>,
    /// Whether fluids stop them too.
    fluids: bool,
    /// Whether bodies stop them too.
    bodies: bool,
}

/// What a ray or a box has met.
#[prefix(HIT)]
enum HitKind {
    /// The ray met nothing.
    #[nothing] None,
    /// A block's shape.
    Block,
    /// The fluid in a block, or the host's water.
    Fluid,
    /// A triangle or a mask of one of the host's regions.
    Geometry,
    /// A body.
    Body,
    /// A cell that has not been loaded.
    Unknown,
    /// One of the host's colliders.
    Collider,
}

/// The first thing in a ray's way.
#[output] #[js(Hit)]
struct RayHit {
    kind: HitKind,
    /// The block's own cell. For a triangle or a body, the cell just behind `point`.
    position: BlockPos,
    /// The block. It is air for a body and for host geometry.
    block: BlockId,
    /// Exactly where the ray ends.
    point: Vec3,
    /// The surface's unit normal, on the ray's side.
    normal: Vec3,
    /// From the origin to `point`.
    distance: f64,
    /// The id of the body, if it is one.
    body: Option<BodyId>,
    /// The side that was hit. A block placed here goes in the cell on that side.
    face: Face,
    /// Whether the ray began inside. The distance is then 0.
    inside: bool,
    /// The collider, if it is one.
    #[js_type("import('../collider.js').Collider | null")] collider: Option<ColliderId>,
}

/// Which of a cell's 8 by 8 by 8 parts are solid.
#[closed] #[input] #[make(CellMask { cell, layers: [0; 8] })]
struct CellMask {
    /// One for each eighth of the height, from the bottom. Bit x + 8z is set where solid.
    #[c_only] #[set(value.layers = layers)] layers: [u64; 8],
    /// Bit x of `rows[z + 8y]` is set where solid.
    #[js_only] #[set(value.layers = bytemuck::cast(rows))] rows: [u8; 64],
    cell: BlockPos,
}

/// All the ground that is not blocks in a box of cells. With nothing in it, the box is known air.
#[input] #[js(RegionContents)]
struct Region {
    /// Where absent sections are unknown, let it reach two cells below the ground.
    #[required] cells: BlockBox,
    /// The epoch in which it was made. A later one than the present begins that epoch.
    #[js_only] #[js(epoch)] given_epoch: Option<u32>,
    /// The epoch in which it was made. A later one than the present begins that epoch.
    #[c_only] epoch: u32,
    /// The corners of triangles, three each, which are solid from both sides.
    #[c(corners)] #[count(triangle_count)] triangles: Vec<[Vec3; 3]>,
    #[count(mask_count)] masks: Vec<CellMask>,
    /// The y of still water's surface in each column, with x changing fastest.
    water: Vec<f64>,
}

/// One thing that a box overlaps.
#[output]
struct Overlap {
    kind: HitKind,
    position: BlockPos,
    /// The block. It is air for host geometry.
    block: BlockId,
    /// The collider, if it is one.
    #[js_type("import('../collider.js').Collider | null")] collider: Option<ColliderId>,
}

/// A flag for each axis.
#[closed] #[output]
struct Axes {
    #[get(value[0])] x: bool,
    #[get(value[1])] y: bool,
    #[get(value[2])] z: bool,
}

/// How far a box can move.
#[output] #[c(vxr_sweep)]
struct BoxSweep {
    /// Along which axes it was cut short.
    blocked: Axes,
    /// The part of the motion that is free.
    motion: Vec3,
    /// An unknown section that it starts in, or was stopped by.
    #[flag(is_unknown)] unknown: Option<SectionPos>,
}

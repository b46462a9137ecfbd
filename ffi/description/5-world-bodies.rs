//! What a world keeps with its bodies, and what its tick does with them.

use voxrt::{BodyInfo, Projectile, ProjectileHit};

use crate::calls::physics::{body_info_of, is_passive, projectile_of};

type BodyEvents = (BodyId, StepEvents);

/// How a projectile flies. The defaults are an arrow's.
#[input] #[output] #[defaults(Projectile::default())] #[js(ProjectileOptions)] #[js_output(Projectile)]
struct Projectile {
    /// The ticks that it may still fly, after which it is removed, 1,200.
    lifetime: u32,
    /// In blocks per tick squared, 0.05.
    gravity: f64,
    /// The share of its speed that it keeps from tick to tick, 0.99.
    drag: f32,
    /// The same in water, 0.6.
    water_drag: f32,
    /// The body that it never hits.
    #[js_type("import('../body.js').Body | null")] shooter: Option<BodyId>,
    /// Whether it stays stuck in the block or the collider that it hits. By default it is removed.
    sticks: bool,
}

/// What a body is to the host, and how its world treats it.
#[input] #[output] #[make(body_info_of(kind, data, temporary, passive, projectile)?)]
#[js(BodyInfoChanges)] #[js_output(BodyInfo)]
struct BodyInfo {
    /// Whether it is left out of saves, and stays when its column is unloaded.
    temporary: bool,
    /// Whether the world's tick steps it with no key held, as suits a dropped item.
    #[get(is_passive(value))] passive: bool,
    /// A name of the host's for what it is, of up to 64 bytes. A server tells it to clients.
    #[get(Some(value.kind.clone()))] #[js_type("string")] kind: Option<String>,
    /// Up to 65,536 bytes of the host's own, which clients never get.
    #[count(size)] data: Vec<u8>,
    /// If it has this, the world's tick flies it.
    #[get(projectile_of(value))] projectile: Option<Projectile>,
}

/// What has happened to one of many bodies.
#[closed] #[output]
struct BodyEvents {
    #[js_type("import('../body.js').Body")] #[get(value.0)] body: BodyId,
    #[get(value.1)] events: StepEvents,
}

/// A projectile's arrival.
#[closed] #[output]
struct ProjectileHit {
    /// The projectile. It has been removed, unless it is stuck.
    #[js_type("import('../body.js').Body")] projectile: BodyId,
    /// Its kind and its data, and its shooter.
    info: BodyInfo,
    /// The block, region, collider or body that it has hit.
    #[js_type("import('../types/bodies.js').RayHit")] hit: RayHit,
    /// The velocity that it came with.
    velocity: Vec3,
    /// Whether it stays where it has hit.
    is_stuck: bool,
}

//! Movement, rays and box queries.

pub mod bodies;

pub mod body_info;

pub mod colliders;

pub mod many_bodies;

pub mod scene;

pub mod time;

pub(crate) use self::bodies::{box_of, restore_solver_memory, solver_memory};
pub(crate) use self::body_info::{body_info_of, is_passive, projectile_of};
pub(crate) use self::colliders::quaternion_of;
pub(crate) use self::scene::SceneHandle;

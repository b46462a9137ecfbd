//! Movement, rays and box queries.

pub mod bodies;

pub mod scene;

pub mod time;

pub(crate) use self::bodies::{box_of, restore_solver_memory, solver_memory};
pub(crate) use self::scene::SceneHandle;

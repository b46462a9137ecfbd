//! Movement, rays and box queries.

mod body;

mod steps;

mod rays;

mod scene;

mod time;

pub use self::body::{POSES, vxr_body};
pub use self::rays::vxr_ray_hit;
pub use self::steps::{vxr_input, vxr_step_events};

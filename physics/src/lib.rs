//! Movement that equals Minecraft Java Edition to the last bit, with rays and box queries.
//!
//! A [`Body`] is plain data. A [`Scene`] borrows what it moves through: blocks, from a
//! [`SectionMap`](voxrt_core::SectionMap) or from any [`BlockSource`], and perhaps
//! [`HostGeometry`].
//!
//! ```
//! use voxrt_core::{BlockId, BlockPos, BlockTable};
//! use voxrt_physics::{Body, Input, Ray, Scene};
//!
//! let table = BlockTable::builtin();
//! let stone = table.id("stone")?;
//! let ground = |cell: BlockPos| if cell.y < 0 { stone } else { BlockId::AIR };
//! let scene = Scene::from_source(&ground, &table);
//!
//! let mut player = Body::new([0.5, 0.0, 0.5])?;
//! for _ in 0..20 {
//!     scene.step(&mut player, &Input::new().forward(1.0).sprint(true).yaw(0.0))?;
//! }
//! assert!(player.on_ground && player.position[2] > 5.0);
//!
//! let hit = scene.raycast(&Ray::new(player.eye(), [0.0, -1.0, 0.0], 5.0))?;
//! assert_eq!(hit.map(|hit| hit.block), Some(stone));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aabb;
mod angle;
mod batch;
mod body;
mod body_source;
mod clock;
mod collider;
mod error;
mod events;
mod host;
mod input;
#[doc(hidden)]
pub mod internal;
mod limits;
mod places;
mod projectile;
mod query;
mod rest;
mod rules;
mod scene;
mod tick;
mod world;

pub use angle::Look;
pub use batch::Playout;
pub use body::{Attributes, Body, BodySize, BodyState, Effects, Pose, SolverMemory};
pub use body_source::{BodyId, BodySource};
pub use clock::Clock;
pub use collider::{Collider, ColliderId, ColliderMove, Shove};
pub use error::{PhysicsError, Problem};
pub use events::StepEvents;
pub use host::{CellMask, HostGeometry, Region};
pub use input::{Input, Keys};
pub use limits::{MAX_BODY_SIZE, MAX_COLLIDER_REACH, MAX_QUERY_SIZE, MAX_REACH, MAX_SPEED};
pub use projectile::{Flight, Projectile};
pub use query::{BoxSweep, HitKind, Overlap, Ray, RayHit, RayHits, RayShape, Rays};
pub use rules::Rules;
pub use scene::{BlockSource, Scene};

/// Whether the size of the code counts for more than the last of its speed.
const IS_BUILT_FOR_SIZE: bool = cfg!(target_family = "wasm");

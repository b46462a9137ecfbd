//! [`World`]: blocks, their light, their meshes and the bodies among them, kept in step.
//!
//! A change is cheap and only takes note. [`World::update`] then brings the light and the meshes up
//! to date, or a host takes that work as [`Job`]s and runs it where it likes.
//! A world from [`World::open`] also loads what its viewers want, and saves its edits.

mod allocation;
mod body_info;
mod body_store;
mod builder;
mod code;
mod data_store;
mod deadline;
mod dimension;
mod error;
mod feed;
#[doc(hidden)]
pub mod internal;
mod job;
mod meshes;
mod path;
mod pool;
mod process;
mod seed;
mod source;
mod split_error;
pub mod storage;
mod view;
mod world;

pub use body_info::{BodyInfo, Motion, NewBody};
pub use builder::{Batch, WorldBuilder};
pub use dimension::Dimension;
pub use error::{HandedBack, WorldError};
pub use feed::{Cause, Change, ChangeKind, Feed};
pub use job::{Job, JobResult, JobRunner, Ticket};
pub use meshes::SectionMesh;
pub use path::{Goal, Path, PathOptions, PathStatus};
pub use seed::parse_seed;
pub use source::Base;
pub use view::{View, ViewerId};
pub use voxrt_physics::BodyId;
pub use world::{
    BodyArrays, Explosion, IntoBlock, Progress, ProjectileHit, PushedBody, RemovedBlock, SavedName,
    UpdateStatus, World, WorldTick,
};

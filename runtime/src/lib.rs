//! [`World`]: blocks, their light, their meshes and the bodies among them, kept in step.
//!
//! A change is cheap and only takes note. [`World::update`] then brings the light and the meshes up
//! to date, or a host takes that work as [`Job`]s and runs it where it likes.
//! A world from [`World::open`] also loads what its viewers want, and saves its edits.

mod builder;
mod code;
mod error;
mod feed;
mod job;
mod meshes;
mod pool;
mod source;
pub mod storage;
mod view;
mod world;

pub use builder::{Batch, WorldBuilder};
#[doc(hidden)]
pub use code::{Coded, ErrorCode};
pub use error::{HandedBack, WorldError};
pub use feed::{Cause, Change, ChangeKind, Feed};
pub use job::{Job, JobResult, JobRunner, Ticket};
pub use meshes::SectionMesh;
pub use source::Base;
#[doc(hidden)]
pub use source::{Pace, requests};
#[doc(hidden)]
pub use view::{Interest, Window};
pub use view::{View, ViewerId};
pub use world::{BodyId, IntoBlock, Progress, UpdateStatus, World};
#[doc(hidden)]
pub use world::{Dimension, SavePlan};

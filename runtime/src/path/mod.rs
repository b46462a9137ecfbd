//! Finding a way for a body, and the inputs that walk it.
//!
//! ```text
//! cells ──► survey ──► places ──► moves ──► search ──► route ──► follow ──► an input for each tick
//!                                             │                    │
//!                                             └──── rehearsal ─────┘
//! ```
//!
//! A *place* is where the body can stand, float or hang, and a *move* leads from one place to another.
//! Among whole cubes and flat slabs, arithmetic tells whether a move works. Any other is *rehearsed*:
//! a copy of the body is steered through it on the exact solver. Following rehearses too, from where the
//! body really is, and so it notices whatever has changed.

mod cells;
mod follow;
mod goal;
mod island;
mod moves;
mod options;
mod pilot;
mod places;
mod queue;
mod rehearsal;
mod route;
mod search;
mod shapes;
mod stage;
mod survey;
mod walker;

pub use self::follow::{Path, PathStatus};
pub use self::goal::Goal;
pub use self::options::PathOptions;

use crate::error::Result;
use crate::{BodyId, World};

impl World {
    /// Finds a way for a body to a cell or to another body. It is `None` if there is no way.
    ///
    /// If the budget runs out first, or the way leads into what is not loaded, there is a path
    /// all the same, and its [`status`](Path::status) says so.
    ///
    /// ```
    /// # use voxrt_physics::Body;
    /// # use voxrt_runtime::{PathOptions, PathStatus, World};
    /// let mut world = World::new();
    /// world.fill([-16, -1, -16], [15, -1, 15], "stone")?;
    /// let walker = world.add_body(Body::new([-9.5, 0.0, 9.5])?);
    ///
    /// let mut path = world.find_path(walker, [9, 0, 9], &PathOptions::new())?.expect("a way");
    /// while !path.is_done() {
    ///     let input = path.next_input(&mut world)?;
    ///     world.step(walker, &input)?;
    /// }
    /// assert_eq!(path.status(), PathStatus::Arrived);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If a body is not in the world, the cell is out of range, or an option cannot be used.
    pub fn find_path(
        &self,
        body: BodyId,
        goal: impl Into<Goal>,
        options: &PathOptions,
    ) -> Result<Option<Path>> {
        let mut path = Path::new(self, body, goal.into(), options)?;
        Ok((path.search(self)? != PathStatus::NoWay).then_some(path))
    }
}

//! Streaming: what the world's viewers want loaded, and how much of it is ready.

use voxrt_core::SectionPos;

use super::World;
use crate::error::Result;
use crate::view::Window;
use crate::{View, ViewerId};

/// How far loading has got, in sections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Those that viewers want, or if none wants any, those that are loaded.
    pub wanted: usize,
    /// Those of them that are loaded.
    pub loaded: usize,
    /// Those of them whose mesh is up to date. A section with nothing to draw counts.
    pub published: usize,
}

impl World {
    /// Adds a viewer. Sections near it are lit and meshed first, and those in its view are wanted.
    pub fn add_viewer(&mut self, position: [f64; 3], view: View) -> Result<ViewerId> {
        self.viewers.add(position, view)
    }

    /// Moves a viewer. Its view follows only once it is two sections off, so pacing over a border
    /// loads nothing.
    pub fn move_viewer(&mut self, id: ViewerId, position: [f64; 3]) -> Result {
        self.viewers.move_to(id, position).map(drop)
    }

    /// Changes how far a viewer sees.
    pub fn set_view(&mut self, id: ViewerId, view: View) -> Result {
        self.viewers.set_view(id, view)
    }

    /// Removes a viewer. What only it wanted becomes unwanted.
    pub fn remove_viewer(&mut self, id: ViewerId) -> Result {
        self.viewers.remove(id)
    }

    /// Up to `limit` sections that have come into view and are not loaded, for the host to supply.
    /// Each is given once: the nearest columns first, and each from the top down. A world from
    /// [`Self::open`] supplies itself, and gives none.
    pub fn take_wanted(&mut self, limit: usize) -> Vec<SectionPos> {
        if self.source.is_some() {
            return Vec::new();
        }
        self.viewers.take_wanted(limit, |pos| self.map.contains(pos))
    }

    /// The sections that were wanted and are now in no view, for the host to unload.
    pub fn take_unwanted(&mut self) -> Vec<SectionPos> {
        if self.source.is_some() {
            return Vec::new();
        }
        let mut sections = Vec::new();
        for (column, run) in self.viewers.take_unwanted() {
            if !self.viewers.has_announced_in(column) {
                self.note_left_by_views(column);
            }
            sections.extend(run.map(|y| column.section(y)));
        }
        sections
    }

    /// Whether a section is in some view. One that arrives late may no longer be.
    pub fn is_wanted(&self, pos: impl Into<SectionPos>) -> bool {
        self.viewers.wants(pos.into())
    }

    /// Figures for a loading screen. Its cost follows the sections in view.
    pub fn progress(&mut self) -> Progress {
        let queue = self.meshes.as_ref().map(|meshes| &meshes.queue);
        if !self.viewers.has_views() {
            let loaded = self.map.len();
            let pending = queue.map_or(0, |queue| queue.count());
            return Progress { wanted: loaded, loaded, published: loaded.saturating_sub(pending) };
        }
        let mut progress = Progress::default();
        for pos in self.viewers.wanted() {
            let is_loaded = self.map.contains(pos);
            progress.wanted += 1;
            if is_loaded {
                let needs_mesh = queue.is_some_and(|queue| queue.contains(pos));
                progress.loaded += 1;
                progress.published += usize::from(!needs_mesh);
            }
        }
        progress
    }
}

/// Keeping a viewer's window in step with one on the other side of a connection.
#[easy_ext::ext(WindowsExt)]
pub impl World {
    /// The sections that a viewer wants.
    fn window(&self, id: ViewerId) -> Option<&Window> {
        self.viewers.window(id)
    }

    /// Puts a viewer's window just where another's is.
    fn set_window(&mut self, id: ViewerId, window: Window) -> Result {
        self.viewers.set_window(id, window)
    }
}

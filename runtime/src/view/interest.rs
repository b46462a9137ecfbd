//! The viewers of a world, and which sections have come into or gone out of their views.
//!
//! To *announce* a section is to hand it to whoever loads or sends sections: the source, a host that
//! streams by hand, or a server. Each section is announced once while it stays in view.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};

use voxrt_core::internal::{LayerSet, SectionSet, ShardedMap};
use voxrt_core::{BlockPos, ColumnPos, SectionPos};

use super::window::Window;
use crate::error::Result;
use crate::internal::ViewExt;
use crate::{View, ViewerId, WorldError};

/// How many columns one search looks at before it breaks off.
const SEARCH_STEPS: usize = 4096;

/// What a search for sections to announce has come to.
pub enum Search {
    /// The nearest column with sections that have not been announced, and those sections.
    Found(ColumnPos, Range<i32>),
    /// It has broken off to save time, and the next goes on from there.
    Unfinished,
    Nothing,
}

#[derive(Debug)]
struct Viewer {
    id: ViewerId,
    section: SectionPos,
    window: Window,
    /// All of its columns before this one have been announced.
    cursor: usize,
}

/// Announces each section once when a viewer comes to want it, and once when none does any more.
#[derive(Debug)]
pub struct Interest {
    /// The sections of a column that the world has.
    layers: Range<i32>,
    /// In the order of their ids.
    viewers: Vec<Viewer>,
    /// The viewers that may have columns to announce, the nearest column first. Each is there with
    /// the distance of the column at its cursor. An entry with another distance is stale.
    unfinished: BinaryHeap<Reverse<(u32, ViewerId)>>,
    last_id: u64,
    /// The y of the sections that have been announced in each column.
    announced: ShardedMap<ColumnPos, LayerSet>,
    /// The columns that a window has wholly or partly left, each as its section at y = 0.
    left: SectionSet,
}

impl Interest {
    /// No viewers, in a world of this height in blocks.
    pub fn new(height: RangeInclusive<i32>) -> Self {
        Self {
            layers: layers_of(height),
            viewers: Vec::new(),
            unfinished: BinaryHeap::new(),
            last_id: 0,
            announced: ShardedMap::default(),
            left: SectionSet::default(),
        }
    }

    /// Adds a viewer.
    pub fn add(&mut self, position: [f64; 3], view: View) -> Result<ViewerId> {
        let section = section_at(position)?;
        let window = Window::new(view.checked()?, section, self.layers.clone());
        self.last_id += 1;
        let id = ViewerId(self.last_id);
        self.viewers.push(Viewer { id, section, window, cursor: 0 });
        self.rewind(self.viewers.len() - 1);
        Ok(id)
    }

    /// Has all of a viewer's columns looked at again.
    fn rewind(&mut self, index: usize) {
        self.viewers[index].cursor = 0;
        // Stale entries would pile up in a world that never searches.
        if self.unfinished.len() > 2 * self.viewers.len() {
            self.unfinished.clear();
            (0..self.viewers.len()).for_each(|index| self.queue(index));
        } else {
            self.queue(index);
        }
    }

    fn queue(&mut self, index: usize) {
        let viewer = &self.viewers[index];
        if let Some(distance) = viewer.next_distance() {
            self.unfinished.push(Reverse((distance, viewer.id)));
        }
    }

    fn replace_window(&mut self, index: usize, window: Window) {
        let old = std::mem::replace(&mut self.viewers[index].window, window);
        let new = &self.viewers[index].window;
        for column in old.columns() {
            if new.layers_in(column) != old.layers_in(column) && self.announced.contains(column) {
                self.left.insert(column.section(0));
            }
        }
        self.rewind(index);
    }

    fn index_of(&self, id: ViewerId) -> Result<usize> {
        let found = self.viewers.binary_search_by_key(&id, |viewer| viewer.id);
        found.map_err(|_| WorldError::NoSuchViewer(id))
    }

    /// Moves a viewer, and says whether its window has moved.
    pub fn move_to(&mut self, id: ViewerId, position: [f64; 3]) -> Result<bool> {
        let index = self.index_of(id)?;
        let viewer = &mut self.viewers[index];
        let section = section_at(position)?;
        let follows = section != viewer.section && viewer.window.is_left_by(section);
        viewer.section = section;
        if follows {
            let window = viewer.window.centred_on(section);
            self.replace_window(index, window);
        }
        Ok(follows)
    }

    /// Changes how far a viewer sees.
    pub fn set_view(&mut self, id: ViewerId, view: View) -> Result {
        let index = self.index_of(id)?;
        let viewer = &mut self.viewers[index];
        if viewer.window.view != view.checked()? {
            let window = Window::new(view, viewer.section, self.layers.clone());
            self.replace_window(index, window);
        }
        Ok(())
    }

    /// Puts a viewer's window just where another's is.
    pub(crate) fn set_window(&mut self, id: ViewerId, window: Window) -> Result {
        let index = self.index_of(id)?;
        let viewer = &mut self.viewers[index];
        if (viewer.window.centre, viewer.window.view) != (window.centre, window.view) {
            viewer.section = window.centre;
            self.replace_window(index, window);
        }
        Ok(())
    }

    /// Fits the windows to a new height of the world.
    pub(crate) fn set_height(&mut self, height: RangeInclusive<i32>) {
        self.layers = layers_of(height);
        for index in 0..self.viewers.len() {
            let Window { view, centre, .. } = self.viewers[index].window;
            let window = Window::new(view, centre, self.layers.clone());
            self.replace_window(index, window);
        }
    }

    pub(crate) fn remove(&mut self, id: ViewerId) -> Result {
        self.set_view(id, View::NONE)?;
        self.viewers.remove(self.index_of(id)?);
        Ok(())
    }

    /// The sections that a viewer wants.
    pub fn window(&self, id: ViewerId) -> Option<&Window> {
        Some(&self.viewers[self.index_of(id).ok()?].window)
    }

    /// Whether any section of a column has been announced.
    pub fn has_announced_in(&self, column: ColumnPos) -> bool {
        self.announced.contains(column)
    }

    /// The number of viewers.
    pub(crate) fn count(&self) -> usize {
        self.viewers.len()
    }

    /// The section that a viewer is in, by its place among them.
    pub(crate) fn section_of(&self, index: usize) -> SectionPos {
        self.viewers[index].section
    }

    /// About the bytes that it holds on the heap, in constant time.
    pub(crate) fn memory_bytes(&self) -> usize {
        // A list starts with room for four runs, and few columns have more.
        let lists = self.announced.len() * 4 * size_of::<Range<i32>>();
        let viewers = self.viewers.capacity() * size_of::<Viewer>()
            + self.unfinished.capacity() * size_of::<(u32, ViewerId)>();
        self.announced.memory_bytes() + lists + self.left.memory_bytes() + viewers
    }

    /// Whether any viewer wants anything.
    pub(crate) fn has_views(&self) -> bool {
        self.viewers.iter().any(|viewer| viewer.window.view != View::NONE)
    }

    pub(crate) fn wants(&self, pos: SectionPos) -> bool {
        self.viewers.iter().any(|viewer| viewer.window.layers_in(pos.column()).contains(&pos.y))
    }

    /// Announces those of some sections that a viewer wants, and gives them as runs.
    pub(crate) fn announce_wanted(
        &mut self,
        column: ColumnPos,
        layers: &Range<i32>,
    ) -> Vec<Range<i32>> {
        let mut wanted = LayerSet::default();
        for viewer in self.viewers.iter().filter(|viewer| viewer.window.has_column(column)) {
            let run = viewer.window.layers_in(column);
            let run = run.start.max(layers.start)..run.end.min(layers.end);
            let is_all = run == *layers;
            wanted.insert(run);
            if is_all {
                break;
            }
        }
        for run in wanted.runs() {
            self.announce(column, run.clone());
        }
        wanted.runs().to_vec()
    }

    /// Whether a section has been announced as wanted, and not since as unwanted.
    pub fn has_announced(&self, pos: SectionPos) -> bool {
        self.announced.get(pos.column()).is_some_and(|layers| layers.contains(pos.y))
    }

    /// Every section that some viewer wants, once.
    pub(crate) fn wanted(&self) -> impl Iterator<Item = SectionPos> + use<> {
        let mut runs = voxrt_core::internal::SectionRuns::default();
        for Viewer { window, .. } in &self.viewers {
            for column in window.columns() {
                runs.add(column, window.layers_in(column));
            }
        }
        runs.into_runs().flat_map(|(column, run)| run.map(move |y| column.section(y)))
    }

    /// The nearest column with sections that have not been announced, and those sections.
    pub fn peek(&mut self) -> Option<(ColumnPos, Range<i32>)> {
        loop {
            match self.search() {
                Search::Found(column, layers) => return Some((column, layers)),
                Search::Unfinished => {}
                Search::Nothing => return None,
            }
        }
    }

    /// Looks for what [`Self::peek`] gives, for a bounded time.
    pub(crate) fn search(&mut self) -> Search {
        let mut steps = 0;
        while steps < SEARCH_STEPS {
            steps += 1;
            let Some(&Reverse((distance, id))) = self.unfinished.peek() else {
                return Search::Nothing;
            };
            let is_current = |&index: &usize| self.viewers[index].next_distance() == Some(distance);
            let Some(index) = self.index_of(id).ok().filter(is_current) else {
                self.unfinished.pop();
                continue;
            };
            let viewer = &mut self.viewers[index];
            let start = viewer.cursor;
            let found = viewer.skip_announced(&self.announced);
            // Once its cursor has moved further out, another viewer may have a nearer column.
            if let Some((column, layers)) = found
                && viewer.next_distance() == Some(distance)
            {
                return Search::Found(column, layers);
            }
            steps += viewer.cursor - start;
            self.unfinished.pop();
            self.queue(index);
        }
        Search::Unfinished
    }

    /// Records that these sections have been announced. There must be at least one.
    pub fn announce(&mut self, column: ColumnPos, layers: Range<i32>) {
        self.announced.get_or_default(column).insert(layers);
    }

    /// Announces up to `limit` sections: the nearest columns first, and each from the top down.
    /// Those that pass `skip` are announced in silence.
    pub(crate) fn take_wanted(
        &mut self,
        limit: usize,
        skip: impl Fn(SectionPos) -> bool,
    ) -> Vec<SectionPos> {
        let mut wanted = Vec::new();
        while wanted.len() < limit
            && let Some((column, gap)) = self.peek()
        {
            // What there is no memory to list stays unannounced, for a later call.
            if wanted.try_reserve(gap.len()).is_err() {
                break;
            }
            let mut lowest = gap.end;
            while lowest > gap.start && wanted.len() < limit {
                lowest -= 1;
                let pos = column.section(lowest);
                if !skip(pos) {
                    wanted.push(pos);
                }
            }
            self.announce(column, lowest..gap.end);
        }
        wanted
    }

    /// The announced sections that no viewer wants any more, as runs.
    pub fn take_unwanted(&mut self) -> Vec<(ColumnPos, Range<i32>)> {
        let mut unwanted = Vec::new();
        while let Some((column, gone)) = self.take_left_column() {
            unwanted.extend(gone.into_runs().into_iter().map(|run| (column, run)));
        }
        unwanted
    }

    /// Whether [`Self::take_left_column`] has any to give.
    pub(crate) fn has_left_columns(&self) -> bool {
        !self.left.is_empty()
    }

    /// One column that a window has left, with those of its announced sections that no viewer wants
    /// any more. They may be none.
    pub(crate) fn take_left_column(&mut self) -> Option<(ColumnPos, LayerSet)> {
        let column = self.left.first()?.column();
        self.left.remove(column.section(0));
        let Some(announced) = self.announced.get_mut(column) else {
            return Some((column, LayerSet::default()));
        };
        let mut gone = announced.clone();
        for viewer in self.viewers.iter().filter(|viewer| viewer.window.has_column(column)) {
            gone.remove(viewer.window.layers_in(column));
            if gone.is_empty() {
                break;
            }
        }
        for run in gone.runs() {
            announced.remove(run.clone());
        }
        if announced.is_empty() {
            self.announced.remove(column);
        }
        Some((column, gone))
    }

    /// Has a section announced again, if it is still wanted.
    pub fn forget(&mut self, pos: SectionPos) {
        if let Some(announced) = self.announced.get_mut(pos.column())
            && announced.contains(pos.y)
        {
            announced.remove(pos.y..pos.y + 1);
            self.left.insert(pos.column().section(0));
            for index in 0..self.viewers.len() {
                let Viewer { window, cursor, .. } = &self.viewers[index];
                if *cursor > 0 && window.layers_in(pos.column()).contains(&pos.y) {
                    self.rewind(index);
                }
            }
        }
    }
}

impl Viewer {
    /// The distance squared of the column at its cursor, unless it is past the last.
    fn next_distance(&self) -> Option<u32> {
        Some(self.window.column(self.cursor)?.0)
    }

    /// Moves the cursor to its next column with sections that have not been announced, and gives
    /// the highest run of those.
    fn skip_announced(
        &mut self,
        announced: &ShardedMap<ColumnPos, LayerSet>,
    ) -> Option<(ColumnPos, Range<i32>)> {
        loop {
            let (_, column) = self.window.column(self.cursor)?;
            let layers = self.window.layers_in(column);
            let gap = match announced.get(column) {
                Some(announced) => announced.highest_gap(layers),
                None => Some(layers),
            };
            if let Some(gap) = gap.filter(|gap| !gap.is_empty()) {
                return Some((column, gap));
            }
            self.cursor += 1;
        }
    }
}

/// The sections of a column, in a world of this height in blocks.
pub fn layers_of(height: RangeInclusive<i32>) -> Range<i32> {
    let layer_of = |y: i32| BlockPos::new(0, y, 0).section().y;
    layer_of(*height.start())..layer_of(*height.end()) + 1
}

fn section_at(position: [f64; 3]) -> Result<SectionPos> {
    if !position.into_iter().all(f64::is_finite) {
        return Err(WorldError::ViewerPosition);
    }
    let limit = f64::from(voxrt_core::COORDINATE_LIMIT);
    Ok(BlockPos::containing(position.map(|coordinate| coordinate.clamp(-limit, limit))).section())
}

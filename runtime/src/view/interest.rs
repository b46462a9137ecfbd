//! The viewers of a world, and which sections have come into or gone out of their views.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;
use rangemap::RangeSet;
use voxrt_core::{BlockPos, ColumnPos, SectionPos};

use super::window::Window;
use crate::error::Result;
use crate::internal::ViewExt;
use crate::{View, ViewerId, WorldError};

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
    layers: Range<i32>,
    /// In the order of their ids.
    viewers: Vec<Viewer>,
    last_id: u64,
    announced: HashMap<ColumnPos, RangeSet<i32>>,
    /// The columns that a window has wholly or partly left.
    left: BTreeSet<ColumnPos>,
}

impl Interest {
    /// No viewers, in a world of this height in blocks.
    pub fn new(height: RangeInclusive<i32>) -> Self {
        Self {
            layers: layers_of(height),
            viewers: Vec::new(),
            last_id: 0,
            announced: HashMap::default(),
            left: BTreeSet::new(),
        }
    }

    /// Adds a viewer.
    pub fn add(&mut self, position: [f64; 3], view: View) -> Result<ViewerId> {
        let section = section_at(position)?;
        let window = Window::new(view.checked()?, section, self.layers.clone());
        self.last_id += 1;
        let id = ViewerId(self.last_id);
        self.viewers.push(Viewer { id, section, window, cursor: 0 });
        Ok(id)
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
            viewer.set_window(viewer.window.centred_on(section), &mut self.left, &self.announced);
        }
        Ok(follows)
    }

    /// Changes how far a viewer sees.
    pub fn set_view(&mut self, id: ViewerId, view: View) -> Result {
        let index = self.index_of(id)?;
        let viewer = &mut self.viewers[index];
        if viewer.window.view != view.checked()? {
            let window = Window::new(view, viewer.section, self.layers.clone());
            viewer.set_window(window, &mut self.left, &self.announced);
        }
        Ok(())
    }

    /// Puts a viewer's window just where another's is.
    pub(crate) fn set_window(&mut self, id: ViewerId, window: Window) -> Result {
        let index = self.index_of(id)?;
        let viewer = &mut self.viewers[index];
        if (viewer.window.centre, viewer.window.view) != (window.centre, window.view) {
            viewer.section = window.centre;
            viewer.set_window(window, &mut self.left, &self.announced);
        }
        Ok(())
    }

    /// Takes in that the world has another height.
    pub(crate) fn set_height(&mut self, height: RangeInclusive<i32>) {
        self.layers = layers_of(height);
        for viewer in &mut self.viewers {
            let Window { view, centre, .. } = viewer.window;
            let window = Window::new(view, centre, self.layers.clone());
            viewer.set_window(window, &mut self.left, &self.announced);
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
        self.announced.contains_key(&column)
    }

    /// The section that each viewer is in.
    pub(crate) fn foci(&self) -> impl Iterator<Item = SectionPos> + Clone + '_ {
        self.viewers.iter().map(|viewer| viewer.section)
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
        let mut wanted = RangeSet::new();
        for viewer in &self.viewers {
            let run = viewer.window.layers_in(column);
            let run = run.start.max(layers.start)..run.end.min(layers.end);
            wanted.extend((!run.is_empty()).then_some(run));
        }
        wanted.iter().for_each(|run| self.announce(column, run.clone()));
        wanted.into_iter().collect()
    }

    /// Whether a section has been announced as wanted, and not since as unwanted.
    pub fn has_announced(&self, pos: SectionPos) -> bool {
        self.announced.get(&pos.column()).is_some_and(|layers| layers.contains(&pos.y))
    }

    /// Every section that some viewer wants, once.
    pub(crate) fn wanted(&self) -> impl Iterator<Item = SectionPos> + use<> {
        let mut runs = voxrt_core::kernel::Runs::default();
        for Viewer { window, .. } in &self.viewers {
            window.columns().for_each(|column| runs.add(column, window.layers_in(column)));
        }
        runs.into_runs().flat_map(|(column, run)| run.map(move |y| column.section(y)))
    }

    /// The nearest column with sections that have not been announced, and those sections.
    pub fn peek(&mut self) -> Option<(ColumnPos, Range<i32>)> {
        loop {
            let open =
                self.viewers.iter_mut().filter_map(|v| Some((v.window.column(v.cursor)?, v)));
            let ((_, column), viewer) = open.min_by_key(|((distance, _), _)| *distance)?;
            let layers = viewer.window.layers_in(column);
            let gap = match self.announced.get(&column) {
                Some(announced) if !layers.is_empty() => announced.gaps(&layers).last(),
                _ => Some(layers).filter(|layers| !layers.is_empty()),
            };
            match gap {
                Some(gap) => return Some((column, gap)),
                None => viewer.cursor += 1,
            }
        }
    }

    /// Records that these sections, which are not none, have been announced.
    pub fn announce(&mut self, column: ColumnPos, layers: Range<i32>) {
        self.announced.entry(column).or_default().insert(layers);
    }

    /// Announces up to `limit` sections: the nearest columns first, and each from the top down.
    /// Those that pass `skip` are announced in silence.
    pub(crate) fn take_wanted(
        &mut self,
        limit: usize,
        skip: impl Fn(SectionPos) -> bool,
    ) -> Vec<SectionPos> {
        let mut wanted = Vec::new();
        while let Some((column, gap)) = (wanted.len() < limit).then(|| self.peek()).flatten() {
            let mut lowest = gap.end;
            while lowest > gap.start && wanted.len() < limit {
                lowest -= 1;
                wanted.extend(Some(column.section(lowest)).filter(|&pos| !skip(pos)));
            }
            self.announce(column, lowest..gap.end);
        }
        wanted
    }

    /// The announced sections that no viewer wants any more, as runs.
    pub fn take_unwanted(&mut self) -> Vec<(ColumnPos, Range<i32>)> {
        let mut unwanted = Vec::new();
        for column in std::mem::take(&mut self.left) {
            let Some(announced) = self.announced.get_mut(&column) else { continue };
            let mut gone = announced.clone();
            let kept = self.viewers.iter().map(|viewer| viewer.window.layers_in(column));
            kept.filter(|layers| !layers.is_empty()).for_each(|layers| gone.remove(layers));
            for run in gone {
                announced.remove(run.clone());
                unwanted.push((column, run));
            }
            if announced.is_empty() {
                self.announced.remove(&column);
                voxrt_core::give_back_room(&mut self.announced);
            }
        }
        unwanted
    }

    /// Has a section announced again, if it is still wanted.
    pub fn forget(&mut self, pos: SectionPos) {
        if let Some(announced) = self.announced.get_mut(&pos.column())
            && announced.contains(&pos.y)
        {
            announced.remove(pos.y..pos.y + 1);
            self.left.insert(pos.column());
            self.viewers.iter_mut().for_each(|viewer| viewer.cursor = 0);
        }
    }
}

impl Viewer {
    fn set_window(
        &mut self,
        window: Window,
        left: &mut BTreeSet<ColumnPos>,
        announced: &HashMap<ColumnPos, RangeSet<i32>>,
    ) {
        let old = std::mem::replace(&mut self.window, window);
        let is_left = |&column: &ColumnPos| self.window.layers_in(column) != old.layers_in(column);
        left.extend(old.columns().filter(is_left).filter(|column| announced.contains_key(column)));
        self.cursor = 0;
    }
}

/// The sections of a column, in a world of this height in blocks.
pub fn layers_of(height: RangeInclusive<i32>) -> Range<i32> {
    height.start() >> 4..(height.end() >> 4) + 1
}

fn section_at(position: [f64; 3]) -> Result<SectionPos> {
    let limit = f64::from(voxrt_core::COORDINATE_LIMIT);
    match position.iter().all(|at| at.is_finite()) {
        true => Ok(BlockPos::containing(position.map(|at| at.clamp(-limit, limit))).section()),
        false => Err(WorldError::ViewerPosition),
    }
}

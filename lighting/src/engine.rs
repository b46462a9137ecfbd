//! The engine: what it is told, and what can be read from it.

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::HashMap;
use rangemap::RangeSet;
use voxrt_core::kernel::{MaskedSection, Reach, sorted_by};
use voxrt_core::{Absent, BlockId, BlockPos, Channel, ColumnPos, LightMap, SectionMap, SectionPos};

use crate::columns::Columns;
use crate::flood::Flood;
use crate::sky::{Shade, Tops};
use crate::task::Tile;

/// The sky height of a column in which nothing ends direct sky light.
pub const OPEN_SKY: i32 = i32::MIN;

/// Past this many single edits between two updates, their sections are lit afresh instead.
const MAX_EDITS: usize = 2048;

/// Which kinds of light an engine works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightOptions {
    /// Whether the world has a sky. On by default.
    pub sky: bool,
    /// Whether block light is also kept in red, green and blue. Off by default.
    pub coloured: bool,
}

impl Default for LightOptions {
    fn default() -> Self {
        Self { sky: true, coloured: false }
    }
}

impl LightOptions {
    pub(crate) fn channels(self) -> &'static [Channel] {
        &Channel::ALL[usize::from(!self.sky)..if self.coloured { 5 } else { 2 }]
    }
}

/// A cell whose block has changed.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub pos: BlockPos,
    pub old: BlockId,
    pub new: BlockId,
}

/// Keeps the light of a [`SectionMap`] up to date.
///
/// Tell it of each change to the map, and call [`Self::update`]. The light then depends on the
/// loaded blocks and the sky heights alone, never on the order of the changes.
pub struct LightEngine {
    pub(crate) options: LightOptions,
    pub(crate) light: LightMap,
    pub(crate) columns: Columns,
    pub(crate) edits: Vec<Edit>,
    /// The sections that were loaded, unloaded or changed in bulk.
    pub(crate) changed: HashMap<ColumnPos, RangeSet<i32>>,
    /// The spans in which knowledge of unloaded sections has changed.
    pub(crate) supplied: HashMap<ColumnPos, RangeSet<i32>>,
    /// The tiles with sections that need a task.
    pub(crate) waiting: BTreeSet<Tile>,
    /// The tasks that are out, by ticket.
    pub(crate) running: HashMap<u64, Tile>,
    pub(crate) next_ticket: u64,
    /// The sections whose stored light has changed.
    pub(crate) relit: HashMap<SectionPos, Reach>,
    pub(crate) flood: Flood,
    pub(crate) spare_shade: Shade,
    /// The runs of sections in which edits may have moved sources of sky light.
    pub(crate) shafts: Vec<(ColumnPos, Range<i32>)>,
}

impl LightEngine {
    /// An engine for a map. The sections that it already holds are lit by the first update.
    pub fn new(map: &SectionMap, options: LightOptions) -> Self {
        let mut engine = Self {
            options,
            light: LightMap::new(options.coloured),
            columns: Columns::default(),
            edits: Vec::new(),
            changed: HashMap::default(),
            supplied: HashMap::default(),
            waiting: BTreeSet::new(),
            running: HashMap::default(),
            next_ticket: 1,
            relit: HashMap::default(),
            flood: Flood::default(),
            spare_shade: Shade::default(),
            shafts: Vec::new(),
        };
        // Sorting makes runs, and one range for each is far cheaper than one for each section.
        let sections = map.positions().map(|pos| (pos.column(), pos.y));
        let sections = sorted_by(sections, |&(column, y)| [column.x, column.z, y]);
        for run in sections.chunk_by(|a, b| (a.0, a.1 + 1) == *b) {
            let (column, y) = run[0];
            engine.changed.entry(column).or_default().insert(y..y + run.len() as i32);
        }
        engine
    }

    /// The options that it was made with.
    pub fn options(&self) -> LightOptions {
        self.options
    }

    /// Takes in that one cell of the map has changed from the block `old`.
    pub fn block_changed(&mut self, map: &SectionMap, pos: BlockPos, old: BlockId) {
        self.edits.push(Edit { pos, old, new: map.block(pos) });
        if self.edits.len() > MAX_EDITS {
            while let Some(edit) = self.edits.pop() {
                self.note_changed(edit.pos.section());
            }
        }
    }

    /// Takes in that a section of the map has been loaded, replaced or changed in bulk.
    pub fn section_changed(&mut self, map: &SectionMap, pos: SectionPos) {
        self.note_changed(pos);
        if map.absent() == Absent::Unknown
            && map.contains(pos)
            && let Some(column) = self.columns.0.get_mut(&pos.column())
            && column.sky.forget(map, pos.column(), pos.y)
        {
            self.supplied.entry(pos.column()).or_default().insert(pos.y + 1..pos.y + 2);
        }
    }

    /// Takes in that a section is about to be removed from the map. Where absent sections are
    /// unknown, it goes on shading what lies below it.
    pub fn section_unloading(&mut self, map: &SectionMap, pos: SectionPos) {
        self.note_changed(pos);
        if self.options.sky && map.absent_is_unknown(pos) && map.contains(pos) {
            let column = self.columns.0.entry(pos.column()).or_default();
            column.sky.remember(pos.y, Tops::of(map, map.masked(pos)));
        }
    }

    /// Has a section that is unknown shade what lies below it, as these blocks would.
    #[doc(hidden)]
    pub fn shade_with(&mut self, map: &SectionMap, pos: SectionPos, blocks: &MaskedSection) {
        if self.options.sky && map.is_unknown(pos) {
            let column = self.columns.0.entry(pos.column()).or_default();
            column.sky.remember(pos.y, Tops::of(map, blocks));
            self.supplied.entry(pos.column()).or_default().insert(pos.y..pos.y + 1);
        }
    }

    /// The columns in which a section that is not loaded casts shade, in no particular order.
    #[doc(hidden)]
    pub fn columns_with_unloaded_shade(&self) -> impl Iterator<Item = ColumnPos> + '_ {
        let shaded = self.columns.0.iter().filter(|(_, column)| column.sky.has_unloaded_shade());
        shaded.map(|(&pos, _)| pos)
    }

    /// Says where the sky ends in the sections of a column that are unknown, in place of all that
    /// was known of them. Loaded sections speak for themselves.
    ///
    /// Entry `x + 16z` is the y of the lowest cell that direct sky light reaches, or [`OPEN_SKY`].
    pub fn set_sky_heights(&mut self, map: &SectionMap, pos: ColumnPos, heights: &[i32; 256]) {
        if !self.options.sky {
            return;
        }
        let column = self.columns.0.entry(pos).or_default();
        match column.sky.supply(map, pos, heights) {
            Some(span) => self.supplied.entry(pos).or_default().insert(span),
            None => self.columns.tidy(pos),
        }
    }

    /// The sky heights of a column as of the last update, as [`Self::set_sky_heights`] takes them.
    pub fn sky_heights(&self, map: &SectionMap, pos: ColumnPos) -> [i32; 256] {
        self.columns.0.get(&pos).map_or([OPEN_SKY; 256], |column| column.sky.heights(map, pos))
    }

    /// Brings all light up to date, on this thread. To use several, call [`Self::prepare`], run
    /// what [`Self::take_tasks`] gives, and pass the results to [`Self::finish`].
    pub fn update(&mut self, map: &SectionMap) {
        self.prepare(map);
        let mut scratch = None;
        for task in self.take_tasks(map, usize::MAX, None) {
            self.finish(map, [task.run(map, scratch.get_or_insert_default())]);
        }
    }

    /// The stored light, for a mesher.
    pub fn light_map(&self) -> &LightMap {
        &self.light
    }

    /// Whether the light in and next to a section is up to date.
    pub fn is_settled(&self, pos: SectionPos) -> bool {
        let (column, layers) = (pos.column(), pos.y..pos.y + 1);
        let all_lit = self.waiting.is_empty() && self.running.is_empty();
        if !all_lit && self.columns.any_unlit_around(column, &layers) {
            return false;
        }
        // A change can shade all that lies below it.
        let affects = |at: SectionPos| {
            at.x.abs_diff(pos.x) <= 1 && at.z.abs_diff(pos.z) <= 1 && at.y >= pos.y - 1
        };
        let in_bulk = |changes: &HashMap<ColumnPos, RangeSet<i32>>| {
            let top = |at: &ColumnPos| Some(at.section(changes.get(at)?.last()?.end - 1));
            !changes.is_empty() && column.and_neighbours().iter().filter_map(top).any(affects)
        };
        !(in_bulk(&self.changed)
            || in_bulk(&self.supplied)
            || self.edits.iter().any(|edit| affects(edit.pos.section())))
    }

    /// Whether all light is up to date.
    pub fn is_idle(&self) -> bool {
        let told = self.edits.len() + self.changed.len() + self.supplied.len();
        told + self.waiting.len() + self.running.len() == 0
    }

    /// Whether [`Self::take_tasks`] may have a task to give.
    #[doc(hidden)]
    pub fn has_tasks(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The sections that hold or touch a cell whose light has changed since the last call, and so
    /// need new meshes. One may come more than once. Light that is seen for the first time, in a
    /// section that has just been loaded, does not count as a change.
    pub fn take_relit(&mut self) -> impl Iterator<Item = SectionPos> + '_ {
        self.relit.drain().flat_map(|(pos, reach)| reach.around(pos))
    }

    /// The bytes that the engine holds on the heap.
    pub fn memory_bytes(&self) -> usize {
        let lists = self.edits.capacity() * size_of::<Edit>()
            + self.relit.capacity() * size_of::<(SectionPos, Reach)>();
        self.light.memory_bytes() + self.columns.memory_bytes() + self.flood.memory_bytes() + lists
    }

    /// About what [`Self::memory_bytes`] gives, in constant time.
    #[doc(hidden)]
    pub fn rough_bytes(&self) -> usize {
        // A change in a new place will need a record of its column and of the eight around it.
        let columns = self.columns.0.len() + 9 * (self.changed.len() + self.edits.len());
        self.light.memory_bytes() + columns * 640
    }

    pub(crate) fn channels(&self) -> &'static [Channel] {
        self.options.channels()
    }

    pub(crate) fn note_changed(&mut self, pos: SectionPos) {
        self.changed.entry(pos.column()).or_default().insert(pos.y..pos.y + 1);
    }
}

impl std::fmt::Debug for LightEngine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LightEngine").field("options", &self.options).finish_non_exhaustive()
    }
}

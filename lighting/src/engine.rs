//! The engine: what it is told, and what can be read from it.

use voxrt_core::internal::{
    Channel, EditEffects, LightMapExt, MapSettingsExt, MaskedSection, SectionMapExt, ShardedMap,
};
use voxrt_core::{
    Absent, BlockBox, BlockId, BlockPos, ColumnPos, Face, LightMap, SectionMap, SectionPos,
};

use crate::changes::Changes;
use crate::columns::Columns;
use crate::edit_queue::{EditQueue, SectionEdit};
use crate::edits::EditPiece;
use crate::internal::{StepsExt, StitchingExt, TasksExt};
use crate::relit::Relit;
use crate::shared_flood::SharedFlood;
use crate::sky::{ColumnShade, LocalHeights};
use crate::tile::{Tile, TileQueue};

/// The sky height of a column in which nothing ends direct sky light.
pub const OPEN_SKY: i32 = i32::MIN;

/// When the edits of more sections than this wait, those are lit afresh instead.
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
        use Channel::{Block, Blue, Green, Red, Sky};
        match self {
            Self { sky: true, coloured: true } => &[Sky, Block, Red, Green, Blue],
            Self { sky: true, coloured: false } => &[Sky, Block],
            Self { sky: false, coloured: true } => &[Block, Red, Green, Blue],
            Self { sky: false, coloured: false } => &[Block],
        }
    }
}

/// Keeps the light of a [`SectionMap`] up to date.
///
/// Tell it of each change to the map, and call [`Self::update`]. The light then depends on the
/// blocks alone, never on the order of the changes.
pub struct LightEngine {
    pub(crate) options: LightOptions,
    pub(crate) light: LightMap,
    pub(crate) columns: Columns,
    pub(crate) edits: EditQueue,
    pub(crate) changes: Changes,
    /// The tiles with sections that need a task.
    pub(crate) waiting: TileQueue,
    /// The tasks that are out, by ticket.
    pub(crate) running: ShardedMap<u64, Tile>,
    pub(crate) next_ticket: u64,
    /// The sections whose stored light has changed.
    pub(crate) relit: Relit,
    pub(crate) flood: SharedFlood,
    /// Scratch for following the sky down a column.
    pub(crate) spare_shade: ColumnShade,
    /// Scratch for the edits that are being relit.
    pub(crate) edit_piece: EditPiece,
}

impl LightEngine {
    /// An engine for a map. The sections that it already holds are lit by the first update.
    pub fn new(map: &SectionMap, options: LightOptions) -> Self {
        let mut engine = Self {
            options,
            light: LightMap::new(options.coloured),
            columns: Columns::default(),
            edits: EditQueue::default(),
            changes: Changes::default(),
            waiting: TileQueue::default(),
            running: ShardedMap::default(),
            next_ticket: 1,
            relit: Relit::default(),
            flood: SharedFlood::default(),
            spare_shade: ColumnShade::default(),
            edit_piece: EditPiece::default(),
        };
        // One run is far cheaper to note than each of its sections.
        for lowest in map.positions().filter(|pos| !map.contains(pos.neighbour(Face::Down))) {
            let mut end = lowest.y + 1;
            while map.contains(lowest.column().section(end)) {
                end += 1;
            }
            engine.changes.note_blocks(lowest.column(), lowest.y..end);
        }
        engine
    }

    /// Takes in that one cell of the map has changed from the block `old`.
    pub fn block_changed(&mut self, map: &SectionMap, pos: BlockPos, old: BlockId) {
        let effects = EditEffects::of(map.table(), old, map.block(pos));
        self.cells_edited(BlockBox::new(pos, pos), effects);
    }

    /// Takes in that a section of the map has been inserted, removed or changed in bulk.
    pub fn section_changed(&mut self, map: &SectionMap, pos: SectionPos) {
        self.note_changed(pos);
        if map.absent() == Absent::Unknown
            && map.contains(pos)
            && let Some(column) = self.columns.get_mut(pos.column())
            && column.sky.forget(map, pos)
        {
            self.changes.note_shade(pos.column(), pos.y + 1..pos.y + 2);
        }
    }

    /// Brings all light up to date, on this thread.
    pub fn update(&mut self, map: &SectionMap) {
        // A world takes these same steps, and runs the tasks on its threads.
        let mut scratch = None;
        for task in self.take_tasks(map, usize::MAX) {
            self.finish(map, task.run(map, scratch.get_or_insert_default()));
        }
    }

    /// The stored light, for a mesher.
    pub fn light_map(&self) -> &LightMap {
        &self.light
    }

    /// The sections that hold or touch a cell whose light has changed since the last call, and so
    /// need new meshes. One may come more than once. Light that is seen for the first time, in a
    /// section that has just been loaded, does not count as a change.
    pub fn take_relit(&mut self) -> impl Iterator<Item = SectionPos> + '_ {
        self.relit.drain()
    }

    pub(crate) fn channels(&self) -> &'static [Channel] {
        self.options.channels()
    }

    pub(crate) fn has_unlit_sections(&self) -> bool {
        !self.waiting.is_empty() || !self.running.is_empty()
    }

    /// Gives up relighting the edits whose sections pass a test, and has those lit afresh.
    pub(crate) fn treat_edits_as_changes(&mut self, test: &dyn Fn(SectionPos) -> bool) {
        for pos in self.edits.take_where(test) {
            self.changes.note_blocks(pos.column(), pos.y..pos.y + 1);
        }
    }

    fn note_changed(&mut self, pos: SectionPos) {
        self.changes.note_blocks(pos.column(), pos.y..pos.y + 1);
    }
}

/// Telling the engine what a player waits to see.
#[easy_ext::ext(SmallEditsExt)]
pub impl LightEngine {
    /// Takes in that cells of a box have changed, within one section that was known before.
    #[inline]
    fn cells_edited(&mut self, cells: BlockBox, effects: EditEffects) {
        if self.edits.len() == MAX_EDITS {
            self.treat_edits_as_changes(&|_| true);
        }
        self.edits.push(SectionEdit::new(cells, effects));
    }
}

/// The shade of sections that are not loaded, in a map where absent sections are unknown.
#[easy_ext::ext(UnloadedShadeExt)]
pub impl LightEngine {
    /// Takes in that a section is about to be removed from the map. Where absent sections are
    /// unknown, it goes on shading what lies below it.
    fn section_unloading(&mut self, map: &SectionMap, pos: SectionPos) {
        self.note_changed(pos);
        if self.options.sky && map.absent_is_unknown(pos) && map.contains(pos) {
            let column = self.columns.get_or_add(pos.column());
            column.sky.remember(pos.y, LocalHeights::of(map, map.masked(pos)));
        }
    }

    /// Has a section that is unknown shade what lies below it, as these blocks would.
    fn set_unloaded_shade(&mut self, map: &SectionMap, pos: SectionPos, blocks: &MaskedSection) {
        if self.options.sky && map.is_unknown(pos) {
            let column = self.columns.get_or_add(pos.column());
            column.sky.remember(pos.y, LocalHeights::of(map, blocks));
            self.changes.note_shade(pos.column(), pos.y..pos.y + 1);
        }
    }

    /// The columns in which a section that is not loaded casts shade, in no particular order.
    fn columns_with_unloaded_shade(&self) -> impl Iterator<Item = ColumnPos> + '_ {
        let shaded = self.columns.iter().filter(|(_, column)| column.sky.has_unloaded_shade());
        shaded.map(|&(pos, _)| pos)
    }

    /// Says where the sky ends in the sections of a column that are unknown, in place of all that
    /// was known of them. Loaded sections speak for themselves.
    ///
    /// Entry `x + 16z` is the y of the lowest cell that direct sky light reaches, or [`OPEN_SKY`].
    fn set_sky_heights(&mut self, map: &SectionMap, pos: ColumnPos, heights: &[i32; 256]) {
        if !self.options.sky {
            return;
        }
        let column = self.columns.get_or_add(pos);
        match column.sky.set_heights(map, pos, heights) {
            Some(span) => self.changes.note_shade(pos, span),
            None => self.columns.remove_if_empty(pos),
        }
    }

    /// The sky heights of a column as of the last update, as [`Self::set_sky_heights`] takes them.
    fn sky_heights(&self, map: &SectionMap, pos: ColumnPos) -> [i32; 256] {
        self.columns.get(pos).map_or([OPEN_SKY; 256], |column| column.sky.heights(map, pos))
    }
}

/// What an engine has left to do, and the memory that it holds.
#[easy_ext::ext(LightStatusExt)]
pub impl LightEngine {
    /// Whether the light in and next to a section is up to date.
    fn is_settled(&self, pos: SectionPos) -> bool {
        let ys = pos.y..pos.y + 1;
        let is_unlit =
            self.has_unlit_sections() && self.columns.any_unlit_around(pos.column(), &ys);
        !(is_unlit || self.changes.affect(pos) || self.edits.affect(pos))
    }

    /// Whether all light is up to date.
    fn is_idle(&self) -> bool {
        !self.has_steps() && self.running.is_empty()
    }

    /// Whether there may be anything to do besides waiting for the tasks that are out.
    fn has_steps(&self) -> bool {
        self.has_edits() || !self.changes.is_empty() || !self.waiting.is_empty()
    }

    /// The bytes that the engine holds on the heap.
    fn memory_bytes(&self) -> usize {
        let noted = self.edits.memory_bytes()
            + self.edit_piece.memory_bytes()
            + self.changes.memory_bytes()
            + self.relit.memory_bytes();
        let tasks = self.waiting.memory_bytes() + self.running.memory_bytes();
        let stored = self.light.memory_bytes() + self.columns.memory_bytes();
        stored + noted + tasks + self.flood.memory_bytes()
    }

    /// About what [`Self::memory_bytes`] gives, in constant time.
    fn estimated_bytes(&self) -> usize {
        const BYTES_PER_COLUMN: usize = 640;
        // A change in a new place will need a record of its column and of the eight around it.
        let columns = self.columns.count() + 9 * (self.changes.column_count() + self.edits.len());
        self.light.memory_bytes() + columns * BYTES_PER_COLUMN
    }
}

impl std::fmt::Debug for LightEngine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LightEngine").field("options", &self.options).finish_non_exhaustive()
    }
}

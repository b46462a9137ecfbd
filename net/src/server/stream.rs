//! What one client has been sent of its world, and what it is sent next.
//!
//! The stream is a series of batches, each numbered by its *revision*. A client that misses one asks
//! for the stream to start again, as a new *generation* that assumes nothing of the earlier ones.

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::ops::Range;

use foldhash::HashSet;
use voxrt_core::internal::{HistoryExt, MapBiomesExt, sorted_by};
use voxrt_core::{BlockId, BlockPos, ColumnPos, LocalPos, SectionPos};
use voxrt_physics::Body;
use voxrt_runtime::internal::{Interest, SettingsExt, Window, encode_sky_heights};
use voxrt_runtime::{View, ViewerId};

use super::edits::{Changed, EditsByColumn, near_window};
use super::effort::Effort;
use super::hosted_world::HostedWorld;
use super::section_queue::SectionQueue;
use super::sent_data::SentData;
use super::sent_geometry::SentGeometry;
use crate::error::Result;
use crate::limits::TIMEOUT_TICKS;
use crate::protocol::{SectionRun, SentFalling, WorldBatch};
use crate::rules;

/// About the most bytes of sections in one batch, so that a client can spread them over frames.
const PIECE_BYTES: usize = 8 << 10;
/// About what these take in a message: a section's edits, each cell of them, and a column's sky.
const EDITED_SECTION_BYTES: usize = 8;
const EDITED_CELL_BYTES: usize = 4;
const SKY_BYTES: usize = 300;
const FALLING_BLOCK_BYTES: usize = 24;
/// A client is sent the oldest so many of the falling blocks in its view.
const MOST_FALLING_BLOCKS: usize = 1024;

#[derive(Debug)]
pub struct Stream {
    pub generation: u32,
    pub revision: u64,
    /// Whether the client has been sent all of its view.
    pub is_complete: bool,
    /// The client's window. What it has announced, the client has.
    sent: Interest,
    viewer: ViewerId,
    /// Whether the client has yet to hear where its window is.
    has_moved: bool,
    /// The ids whose names the client has been told.
    named: HashSet<BlockId>,
    /// How many of the block table's packs the client has been sent.
    packs_sent: usize,
    /// The hash of the biomes' seed that the client has been sent.
    biome_seed: Option<u64>,
    /// Sections that the client has, but without their latest edits.
    outdated: SectionQueue,
    /// Sections that the player's own edits have changed. They go before all others.
    own_edits: SectionQueue,
    /// Outdated sections and new columns take turns, so that neither can starve the other.
    is_turn_of_new: bool,
    /// Columns whose sky heights the client may need again.
    outdated_skies: HashSet<ColumnPos>,
    data: SentData,
    geometry: SentGeometry,
    /// The falling blocks that the client has, and the version of the world's that they are from.
    falling: Vec<SentFalling>,
    falling_version: u64,
    /// When each of the latest columns was sent.
    recent: VecDeque<(u64, ColumnPos)>,
    /// The last action that the client has been told is answered.
    answered: u64,
    /// What the last tick's batch had over its budget.
    debt: usize,
}

/// What a batch is made from.
pub struct BatchSource<'a> {
    pub hosted: &'a mut HostedWorld,
    pub edits: &'a EditsByColumn,
    pub tick: u64,
    /// The bytes that a tick may send.
    pub budget: usize,
    pub effort: &'a mut Effort,
    /// The last action whose effects are all among what may be shown.
    pub last_action: u64,
    /// Whether the client has its own ground, and so is sent none of the world's.
    pub has_own_ground: bool,
}

impl Stream {
    pub fn new(
        generation: u32,
        hosted: &HostedWorld,
        position: [f64; 3],
        view: View,
    ) -> Result<Self> {
        let mut sent = Interest::new(hosted.world.map().height());
        Ok(Self {
            generation,
            revision: 0,
            is_complete: false,
            viewer: sent.add(position, view)?,
            sent,
            has_moved: true,
            named: HashSet::default(),
            packs_sent: 0,
            biome_seed: None,
            outdated: SectionQueue::default(),
            own_edits: SectionQueue::default(),
            is_turn_of_new: false,
            outdated_skies: HashSet::default(),
            data: SentData::default(),
            geometry: SentGeometry::default(),
            falling: Vec::new(),
            falling_version: 0,
            recent: VecDeque::new(),
            answered: 0,
            debt: 0,
        })
    }

    /// Moves the window after its player, and gives it if the client has yet to hear where it is.
    pub fn follow(&mut self, position: [f64; 3], view: View) -> Result<Option<&Window>> {
        self.has_moved |= self.window().view != view;
        self.has_moved |= self.sent.move_to(self.viewer, position)?;
        self.is_complete &= !self.has_moved;
        self.sent.set_view(self.viewer, view)?;
        Ok(self.has_moved.then(|| self.window()))
    }

    pub fn window(&self) -> &Window {
        self.sent.window(self.viewer).expect("the viewer is never removed")
    }

    /// Whether a client that had seen no tick after `seen` truly lacked the ground around a body.
    pub fn lacked_surroundings(&self, hosted: &HostedWorld, body: &Body, seen: u64) -> bool {
        let sent_later = self.recent.iter().rev().take_while(|(tick, _)| *tick > seen);
        rules::needed_sections(&hosted.world, body).any(|pos| {
            !self.sent.has_announced(pos)
                || hosted.is_withheld(pos)
                || sent_later.clone().any(|&(_, column)| column == pos.column())
        })
    }

    /// Whether the client waits for any section.
    pub fn has_backlog(&self) -> bool {
        !self.is_complete || !self.outdated.is_empty()
    }

    /// Notes that an edit of the player's own is among this tick's, and has changed this section.
    pub fn note_own_edit(&mut self, pos: SectionPos) {
        self.own_edits.push(pos);
    }

    /// Notes edits that the client is too far behind to be sent. However many they are, each costs
    /// at most one section later.
    pub fn miss(&mut self, edits: &EditsByColumn) {
        self.geometry.review_all();
        for (column, sections) in edits {
            if self.sent.has_announced_in(*column) {
                for &(pos, _) in sections {
                    self.outdate(pos);
                }
            }
        }
    }

    /// Has a changed section of a column that the client has sent again, or else the column's sky.
    fn outdate(&mut self, pos: SectionPos) {
        if self.sent.has_announced(pos) {
            self.outdated.push(pos);
        } else {
            self.outdated_skies.insert(pos.column());
        }
    }

    /// This tick's batches, if there is anything to say.
    pub fn next_batches(&mut self, mut from: BatchSource<'_>) -> Vec<WorldBatch> {
        if self.has_nothing_to_say(&from) {
            return Vec::new();
        }
        let blank = WorldBatch { answered: self.answered, ..WorldBatch::default() };
        let mut batch = blank.clone();
        self.tell_of_world(&mut batch, &mut from);
        let mut spent = self.debt + self.add_edits(&mut batch, &from);
        spent += self.add_geometry(&mut batch, &mut from);
        spent += self.add_own_edits(&mut batch, &mut from);
        self.add_data(&mut batch, &from, &mut spent);
        self.add_falling(&mut batch, &from, &mut spent);
        self.add_sections(&mut batch, &mut from, &mut spent);
        self.add_data(&mut batch, &from, &mut spent);
        spent += self.add_skies(&mut batch, from.hosted);
        self.debt = spent.saturating_sub(from.budget);
        // An action is answered only together with all that it did.
        if self.own_edits.is_empty() {
            batch.answered = from.last_action;
        }
        self.answered = batch.answered;
        self.is_complete = self.sent.peek().is_none()
            && self.data.is_up_to_date()
            && self.geometry.is_up_to_date();
        if batch == blank {
            return Vec::new();
        }
        let mut batches = split(batch, blank);
        for batch in &mut batches {
            self.revision += 1;
            batch.generation = self.generation;
            batch.revision = self.revision;
        }
        batches
    }

    /// Whether the client is up to date, as most are in most ticks.
    fn has_nothing_to_say(&self, from: &BatchSource<'_>) -> bool {
        let HostedWorld { world, shown, geometry, .. } = &*from.hosted;
        let is_in_view = |(column, _): &(ColumnPos, _)| self.window().has_column(*column);
        !self.has_backlog()
            && self.debt == 0
            && self.geometry.is_up_to_date()
            && !geometry.has_changes()
            && self.answered == from.last_action
            && self.own_edits.is_empty()
            && self.outdated_skies.is_empty()
            && self.falling_version == shown.falling_version()
            && self.biome_seed == Some(world.map().biome_seed())
            && self.packs_sent == world.blocks().packs().len()
            && (from.edits.is_empty()
                || !near_window(from.edits, self.window()).iter().any(is_in_view))
    }

    /// Adds colliders and regions, in up to half of the budget, and returns about how many bytes they take.
    fn add_geometry(&mut self, batch: &mut WorldBatch, from: &mut BatchSource<'_>) -> usize {
        if from.has_own_ground {
            self.geometry = SentGeometry::default();
            return 0;
        }
        let HostedWorld { world, geometry: shown, .. } = &mut *from.hosted;
        let window = self.sent.window(self.viewer).expect("the viewer is never removed");
        let (update, bytes) =
            self.geometry.next_update(shown, world.geometry(), window, from.budget / 2);
        batch.geometry = update;
        bytes
    }

    /// Adds the outdated sections that the player has edited, unless it is a whole tick in debt.
    fn add_own_edits(&mut self, batch: &mut WorldBatch, from: &mut BatchSource<'_>) -> usize {
        let mut spent = 0;
        let mut waiting = take(&mut self.own_edits);
        while let Some(pos) = waiting.pop() {
            if self.outdated.contains(pos) && self.debt + spent >= from.budget {
                self.own_edits.push(pos);
            } else if self.outdated.remove(pos) {
                spent += self.add_outdated(batch, from, pos);
            }
        }
        spent
    }

    /// Adds outdated sections and new columns in turn, while the budget lasts.
    fn add_sections(
        &mut self,
        batch: &mut WorldBatch,
        from: &mut BatchSource<'_>,
        spent: &mut usize,
    ) {
        let mut has_new = true;
        while *spent < from.budget && from.effort.may_send() {
            if has_new && (self.is_turn_of_new || self.outdated.is_empty()) {
                let bytes = self.add_new_column(batch, from);
                has_new = bytes.is_some();
                *spent += bytes.unwrap_or(0);
                self.is_turn_of_new = false;
            } else if let Some(pos) = self.outdated.pop() {
                *spent += self.add_outdated(batch, from, pos);
                self.is_turn_of_new = true;
            } else {
                break;
            }
        }
    }

    /// Adds a section that the client has an old state of, and returns about how many bytes it takes.
    fn add_outdated(
        &mut self,
        batch: &mut WorldBatch,
        from: &mut BatchSource<'_>,
        pos: SectionPos,
    ) -> usize {
        if !from.hosted.is_known(pos) {
            self.sent.forget(pos);
        } else if self.sent.has_announced(pos) {
            return self.add_run(batch, from, pos.column(), pos.y..pos.y + 1);
        }
        0
    }

    /// Adds the shared data that the client lacks, while the budget lasts.
    fn add_data(&mut self, batch: &mut WorldBatch, from: &BatchSource<'_>, spent: &mut usize) {
        let has_blocks = |pos| self.sent.has_announced(pos) && !self.outdated.contains(pos);
        while *spent < from.budget
            && let Some((pos, data)) = self.data.take_next(&from.hosted.shown, has_blocks)
        {
            let cell_bytes = data.iter().map(|(_, bytes)| EDITED_CELL_BYTES + bytes.len());
            *spent += EDITED_SECTION_BYTES + cell_bytes.sum::<usize>();
            batch.data.push((pos, data));
        }
    }

    /// Adds the falling blocks in view, if they have changed and the budget lasts.
    fn add_falling(&mut self, batch: &mut WorldBatch, from: &BatchSource<'_>, spent: &mut usize) {
        let shown = &from.hosted.shown;
        if self.falling_version == shown.falling_version() || *spent >= from.budget {
            return;
        }
        self.falling_version = shown.falling_version();
        let in_view = shown.falling().iter().filter(|falling| {
            self.sent.has_announced(BlockPos::containing(falling.position).section())
        });
        let falling: Vec<_> = in_view.take(MOST_FALLING_BLOCKS).map(SentFalling::of).collect();
        if falling != self.falling {
            falling.iter().for_each(|falling| self.name(batch, from.hosted, falling.block));
            *spent += falling.len() * FALLING_BLOCK_BYTES;
            batch.falling = Some(falling.clone());
            self.falling = falling;
        }
    }

    /// Adds the nearest column that has come into view, and returns about how many bytes it takes.
    /// It gives `None` if there is none, or the world is still loading it.
    fn add_new_column(
        &mut self,
        batch: &mut WorldBatch,
        from: &mut BatchSource<'_>,
    ) -> Option<usize> {
        let (column, layers) = self.sent.peek().filter(|_| from.effort.may_send_new())?;
        let sections = layers.clone().map(|y| column.section(y));
        let mut bytes = 0;
        if sections.clone().all(|pos| from.hosted.is_known(pos)) {
            bytes = self.add_run(batch, from, column, layers.clone());
            self.outdated_skies.insert(column);
        } else if sections.clone().any(|pos| from.hosted.is_withheld(pos)) {
            // The rest follow as changes, if they ever come.
            for pos in sections.filter(|&pos| from.hosted.is_known(pos)) {
                self.outdated.push(pos);
            }
        } else {
            return None;
        }
        self.sent.announce(column, layers);
        while self.recent.pop_front_if(|(tick, _)| *tick + TIMEOUT_TICKS < from.tick).is_some() {}
        self.recent.push_back((from.tick, column));
        Some(bytes)
    }

    /// Adds what the client lacks of the world's settings, its packs and the window.
    fn tell_of_world(&mut self, batch: &mut WorldBatch, from: &mut BatchSource<'_>) {
        let world = &from.hosted.world;
        if self.revision == 0 {
            batch.world = Some(from.hosted.header.clone());
        }
        let biome_seed = Some(world.map().biome_seed());
        if replace(&mut self.biome_seed, biome_seed) != biome_seed {
            batch.biome_seed = biome_seed;
        }
        let packs = world.blocks().packs();
        batch.packs.extend(packs.iter().skip(self.packs_sent).cloned());
        self.packs_sent = packs.len();
        if take(&mut self.has_moved) {
            self.sent.take_unwanted();
            let window = self.window().clone();
            self.data.keep_within(&window);
            self.geometry.review_all();
            batch.window = Some((window.centre, window.view));
        }
    }

    /// Adds the cells that have changed in this tick, and returns about how many bytes they take. A
    /// section that cannot be brought up to date so is sent whole, later.
    fn add_edits(&mut self, batch: &mut WorldBatch, from: &BatchSource<'_>) -> usize {
        // The other half is for what waits, or a flood of edits would always go before it.
        let budget = from.budget / 2;
        let bytes_of = |cells: &[LocalPos]| EDITED_SECTION_BYTES + EDITED_CELL_BYTES * cells.len();
        let mut spent = 0;
        for (column, sections) in near_window(from.edits, self.window()) {
            if !self.window().has_column(*column) || !self.sent.has_announced_in(*column) {
                continue;
            }
            for (pos, changed) in sections {
                let pos = *pos;
                let client_has_it = self.sent.has_announced(pos) && !self.outdated.contains(pos);
                match changed {
                    Changed::Cells(cells)
                        if client_has_it
                            && spent + bytes_of(cells) <= budget
                            && from.hosted.is_known(pos) =>
                    {
                        let edit = |&cell: &LocalPos| {
                            (cell.index() as u16, from.hosted.shown.block(pos, cell))
                        };
                        let edits: Vec<_> = cells.iter().map(edit).collect();
                        self.data.review(pos, &from.hosted.shown);
                        if edits.is_empty() {
                            continue;
                        }
                        spent += bytes_of(cells);
                        for &(_, block) in &edits {
                            self.name(batch, from.hosted, block);
                        }
                        batch.edits.push((pos, edits));
                    }
                    _ => self.outdate(pos),
                }
            }
        }
        spent
    }

    fn add_run(
        &mut self,
        batch: &mut WorldBatch,
        from: &mut BatchSource<'_>,
        column: ColumnPos,
        layers: Range<i32>,
    ) -> usize {
        let lowest = column.section(layers.start);
        let shown = &from.hosted.shown;
        let mut run = SectionRun { lowest, sections: Vec::new(), biomes: Vec::new() };
        for pos in layers.map(|y| column.section(y)) {
            self.data.review(pos, shown);
            run.push(shown.compressed(pos, &mut from.effort.compressions_left), shown.biomes(pos));
        }
        for &block in run.sections.iter().flat_map(|section| &section.palette) {
            self.name(batch, from.hosted, block);
        }
        let bytes = run.sent_bytes();
        from.effort.spend(run.sections.len(), bytes);
        batch.runs.push(run);
        bytes
    }

    /// Sky heights stand in for the sections of a column that the view leaves out.
    fn add_skies(&mut self, batch: &mut WorldBatch, hosted: &mut HostedWorld) -> usize {
        let columns = take(&mut self.outdated_skies);
        if self.window().spans_whole_height() || !hosted.world.has_sky() {
            return 0;
        }
        for column in sorted_by(columns, |column| [column.x, column.z, 0]) {
            if self.sent.has_announced_in(column) {
                batch.skies.push((column, encode_sky_heights(&hosted.world.sky_heights(column))));
            }
        }
        batch.skies.len() * SKY_BYTES
    }

    fn name(&mut self, batch: &mut WorldBatch, hosted: &HostedWorld, block: BlockId) {
        if self.named.insert(block) {
            batch.names.push((block, hosted.world.blocks().name(block)));
        }
    }
}

/// Pieces that do in turn what the whole does, each of which starts from `blank`.
fn split(mut whole: WorldBatch, blank: WorldBatch) -> Vec<WorldBatch> {
    let runs = take(&mut whole.runs);
    let edits = take(&mut whole.edits);
    let data = take(&mut whole.data);
    let falling = take(&mut whole.falling);
    let skies = take(&mut whole.skies);
    let answered = replace(&mut whole.answered, blank.answered);
    let mut pieces = Vec::new();
    let mut piece = whole;
    let mut bytes = 0;
    for run in runs {
        if bytes >= PIECE_BYTES {
            pieces.push(replace(&mut piece, blank.clone()));
            bytes = 0;
        }
        bytes += run.sent_bytes();
        piece.runs.push(run);
    }
    pieces.push(WorldBatch { edits, data, falling, skies, answered, ..piece });
    pieces
}

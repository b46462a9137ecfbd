//! What one client has been sent of its world, and what it is sent next.

use std::collections::{BTreeSet, VecDeque};
use std::mem::{replace, take};

use foldhash::HashSet;
use voxrt_core::{BlockId, ColumnPos, Growth, LocalPos, SectionPos};
use voxrt_physics::Body;
use voxrt_runtime::internal::{Interest, Window, encode_sky_heights};
use voxrt_runtime::{View, ViewerId};

use super::edits::{Changed, EditsByColumn};
use super::realm::Realm;
use crate::error::Result;
use crate::limits::TIMEOUT_TICKS;
use crate::protocol::{Batch, Run};
use crate::rules;

/// About the most bytes of sections in one batch, so that a client can spread them over frames.
const PIECE_BYTES: usize = 8 << 10;

#[derive(Debug)]
pub struct Stream {
    pub generation: u32,
    pub revision: u64,
    /// Whether the client has been sent all of its view.
    pub is_complete: bool,
    /// The client's window. What it has announced, the client has.
    sent: Interest,
    viewer: ViewerId,
    has_moved: bool,
    named: HashSet<BlockId>,
    /// How much of the block table's history the client has been told.
    growth: usize,
    /// Sections that the client has, but without their latest edits.
    outdated: BTreeSet<SectionPos>,
    outdated_skies: BTreeSet<ColumnPos>,
    /// When each column was sent, until the client has it.
    recent: VecDeque<(u64, ColumnPos)>,
    answered: u64,
    /// What the last tick's batch had over its budget.
    debt: usize,
}

/// What a batch is made from.
pub struct Sending<'a> {
    pub realm: &'a mut Realm,
    pub edits: &'a EditsByColumn,
    pub tick: u64,
    pub budget: usize,
    /// How many more sections the server compresses in this tick.
    pub effort: &'a mut usize,

    /// The last action whose effects are all among what may be shown.
    pub last_action: u64,
}

impl Stream {
    pub fn new(generation: u32, realm: &Realm, position: [f64; 3], view: View) -> Result<Self> {
        let mut sent = Interest::new(realm.world.map().height());
        Ok(Self {
            generation,
            revision: 0,
            is_complete: false,
            viewer: sent.add(position, view)?,
            sent,
            has_moved: true,
            named: HashSet::default(),
            growth: 0,
            outdated: BTreeSet::new(),
            outdated_skies: BTreeSet::new(),
            recent: VecDeque::new(),
            answered: 0,
            debt: 0,
        })
    }

    pub fn follow(&mut self, position: [f64; 3], view: View) -> Result {
        self.has_moved |= self.window().view != view;
        self.has_moved |= self.sent.move_to(self.viewer, position)?;
        self.is_complete &= !self.has_moved;
        Ok(self.sent.set_view(self.viewer, view)?)
    }

    pub fn window(&self) -> &Window {
        self.sent.window(self.viewer).expect("the viewer is never removed")
    }

    /// Whether a client that had seen no tick after `seen` truly lacked the ground around a body.
    pub fn lacked_surroundings(&self, realm: &Realm, body: &Body, seen: u64) -> bool {
        let later = self.recent.iter().rev().take_while(|(tick, _)| *tick > seen);
        rules::needed_sections(&realm.world, body).any(|pos| {
            !self.sent.has_announced(pos)
                || realm.is_withheld(pos)
                || later.clone().any(|&(_, column)| column == pos.column())
        })
    }

    /// Notes edits that the client is too far behind to be sent. However many they are, each costs
    /// at most one section later.
    pub fn miss(&mut self, edits: &EditsByColumn) {
        for (column, sections) in edits {
            if self.sent.has_announced_in(*column) {
                sections.iter().for_each(|&(pos, _)| self.outdate(pos));
            }
        }
    }

    /// Has a changed section of a column that the client has sent again, or else the column's sky.
    fn outdate(&mut self, pos: SectionPos) {
        match self.sent.has_announced(pos) {
            true => self.outdated.insert(pos),
            false => self.outdated_skies.insert(pos.column()),
        };
    }

    /// This tick's batches, if there is anything to say.
    pub fn next_batches(&mut self, mut from: Sending<'_>) -> Vec<Batch> {
        let mut batch = Batch { answered: self.answered, ..Batch::default() };
        let idle = batch.clone();
        self.tell_of_world(&mut batch, &mut from);
        let mut spent = self.debt + self.add_edits(&mut batch, &from);
        while spent < from.budget
            && let Some(pos) = self.outdated.pop_first()
        {
            if !from.realm.is_known(pos) {
                self.sent.forget(pos);
            } else if self.sent.has_announced(pos) {
                spent += self.add_run(&mut batch, &mut from, pos.column(), pos.y..pos.y + 1);
            }
        }
        while spent < from.budget
            && *from.effort > 0
            && let Some((column, layers)) = self.sent.peek()
        {
            let sections = layers.clone().map(|y| column.section(y));
            if sections.clone().all(|pos| from.realm.is_known(pos)) {
                spent += self.add_run(&mut batch, &mut from, column, layers.clone());
                self.outdated_skies.insert(column);
            } else if sections.clone().any(|pos| from.realm.is_withheld(pos)) {
                // The rest follow as changes, if they ever come.
                self.outdated.extend(sections.filter(|&pos| from.realm.is_known(pos)));
            } else {
                break;
            }
            self.sent.announce(column, layers);
            self.recent.push_back((from.tick, column));
        }
        self.debt = (spent + self.add_skies(&mut batch, from.realm)).saturating_sub(from.budget);
        while self.recent.pop_front_if(|(tick, _)| *tick + TIMEOUT_TICKS < from.tick).is_some() {}
        // An action is answered only together with all that it did.
        if self.outdated.is_empty() {
            batch.answered = from.last_action;
        }
        self.answered = batch.answered;
        self.is_complete = self.sent.peek().is_none();
        let mut batches = if batch == idle { Vec::new() } else { split(batch, idle) };
        for batch in &mut batches {
            self.revision += 1;
            (batch.generation, batch.revision) = (self.generation, self.revision);
        }
        batches
    }

    fn tell_of_world(&mut self, batch: &mut Batch, from: &mut Sending<'_>) {
        let world = &from.realm.world;
        batch.world = (self.revision == 0).then(|| from.realm.header.clone());
        let lineage = world.blocks().lineage();
        for step in lineage.iter().skip(replace(&mut self.growth, lineage.len())) {
            if let Growth::Packs(files) = step {
                batch.packs.push(files.clone());
            }
        }
        if take(&mut self.has_moved) {
            self.sent.take_unwanted();
            let window = self.window();
            batch.window = Some((window.centre, (window.view.radius, window.view.vertical_radius)));
        }
    }

    fn add_edits(&mut self, batch: &mut Batch, from: &Sending<'_>) -> usize {
        let mut spent = 0;
        for (column, sections) in from.edits {
            if !self.sent.has_announced_in(*column) {
                continue;
            }
            for (pos, changed) in sections {
                let pos = *pos;
                let client_has_it = self.sent.has_announced(pos) && !self.outdated.contains(&pos);
                match changed {
                    Changed::Cells(cells)
                        if client_has_it && spent < from.budget && from.realm.is_known(pos) =>
                    {
                        let edit = |&cell: &LocalPos| {
                            (cell.index() as u16, from.realm.shown.block(pos, cell))
                        };
                        let edits: Vec<_> = cells.iter().map(edit).collect();
                        spent += 8 + 4 * edits.len();
                        edits.iter().for_each(|&(_, block)| self.name(batch, from.realm, block));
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
        batch: &mut Batch,
        from: &mut Sending<'_>,
        column: ColumnPos,
        layers: std::ops::Range<i32>,
    ) -> usize {
        let lowest = column.section(layers.start);
        let sections = layers.map(|y| from.realm.shown.packed(column.section(y), from.effort));
        let sections: Vec<_> = sections.collect();
        for &block in sections.iter().flat_map(|section| &section.palette) {
            self.name(batch, from.realm, block);
        }
        let weight = sections.iter().map(|section| section.weight()).sum();
        batch.runs.push(Run { lowest, sections });
        weight
    }

    /// Sky heights stand in for the sections of a column that the view leaves out.
    fn add_skies(&mut self, batch: &mut Batch, realm: &mut Realm) -> usize {
        let height = realm.world.map().height();
        let is_whole = self.window().layers() == (height.start() >> 4..(height.end() >> 4) + 1);
        let columns = take(&mut self.outdated_skies).into_iter();
        let needs_them = !is_whole && realm.world.has_sky();
        let columns = columns.filter(|&column| needs_them && self.sent.has_announced_in(column));
        batch
            .skies
            .extend(columns.map(|at| (at, encode_sky_heights(&realm.world.sky_heights(at)))));
        batch.skies.len() * 300
    }

    fn name(&mut self, batch: &mut Batch, realm: &Realm, block: BlockId) {
        if self.named.insert(block) {
            batch.names.push((block, realm.world.blocks().name(block)));
        }
    }
}

/// Pieces that do in turn what the whole does, each of which starts from `blank`.
fn split(mut whole: Batch, blank: Batch) -> Vec<Batch> {
    let (runs, edits, skies) =
        (take(&mut whole.runs), take(&mut whole.edits), take(&mut whole.skies));
    let answered = replace(&mut whole.answered, blank.answered);
    let (mut pieces, mut piece, mut bytes) = (Vec::new(), whole, 0);
    for run in runs {
        if bytes >= PIECE_BYTES {
            pieces.push(replace(&mut piece, blank.clone()));
            bytes = 0;
        }
        bytes += run.sections.iter().map(|section| section.weight()).sum::<usize>();
        piece.runs.push(run);
    }
    pieces.push(Batch { edits, skies, answered, ..piece });
    pieces
}

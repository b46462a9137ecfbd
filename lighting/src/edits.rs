//! Light after small edits, a neighbourhood of them at a time.
//!
//! The sources are set first: the cells of emitters, and those that direct sky light has come to or
//! left. That leaves *damage*, light that no longer follows from its neighbours', for windows to
//! repair.

use std::ops::Range;

use voxrt_core::internal::{Channel, Classes, Isa, Kernel, SectionMapExt, SimdExt};
use voxrt_core::{SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::Stage;
use crate::damage::Damages;
use crate::edit_queue::SectionEdit;
use crate::plan::Plan;
use crate::sources::{BRIGHTEST, move_sky, set_lamp, set_lamps_in};
use crate::window::{Damage, StoredLight, Window};

/// The most sections in which one piece moves direct sky light. More are lit afresh, by tasks.
const MAX_SHAFT_SECTIONS: usize = 64;
/// While more edits than this wait, no player waits for each, and what they leave is not urgent.
const MAX_URGENT_EDITS: usize = 64;

/// The edits that are being relit. It keeps its memory from one piece to the next.
#[derive(Default)]
pub struct EditPiece {
    sections: Vec<SectionEdit>,
    /// The sections in which direct sky light may have moved.
    shafts: Vec<SectionPos>,
    damages: Damages,
}

impl EditPiece {
    pub fn memory_bytes(&self) -> usize {
        self.sections.capacity() * size_of::<SectionEdit>()
            + self.shafts.capacity() * size_of::<SectionPos>()
            + self.damages.memory_bytes()
    }

    fn matters_to(&self, channel: Channel) -> bool {
        let heeds_lamps = channel != Channel::Sky;
        self.sections.iter().any(|it| it.reshaped.is_some() || (heeds_lamps && it.lamps.is_some()))
    }
}

impl LightEngine {
    /// Takes one piece of the edits. It repairs the light around each whose surroundings are lit, and
    /// plans to light the rest afresh.
    pub(crate) fn relight_piece(&mut self, map: &SectionMap) {
        let mut plan = Plan { is_urgent: self.edits.len() <= MAX_URGENT_EDITS, ..Plan::default() };
        let mut piece = std::mem::take(&mut self.edit_piece);
        self.edits.take_piece(&mut piece.sections);
        for section in &piece.sections {
            self.update_filled(map, section.pos, &mut plan);
        }
        piece.sections.retain(|section| self.admit(map, section, &mut piece.shafts, &mut plan));
        for &channel in self.channels() {
            if piece.matters_to(channel) {
                let Self { columns, light, relit, flood, .. } = self;
                let stored = StoredLight { map, columns, light, relit, channel };
                let window = &mut flood.get().window;
                map.simd().run(Relight { stored, window, piece: &mut piece, plan: &mut plan });
            }
        }
        piece.sections.clear();
        piece.shafts.clear();
        self.edit_piece = piece;
        self.carry_out(map, plan);
    }

    /// Notes a section that an edit has loaded, or has given its first block or taken its last.
    fn update_filled(&mut self, map: &SectionMap, pos: SectionPos, plan: &mut Plan) {
        let column = self.columns.get(pos.column());
        let was_filled = column.is_some_and(|column| column.filled.get(pos.y).is_some());
        if was_filled && map.masked(pos).classes() != Classes::NONE {
            return;
        }
        let ys = pos.y..pos.y + 1;
        self.record_filled(map, pos.column(), ys.clone());
        plan.review_around(map, pos.column(), &ys);
    }

    /// Whether a section's edits can be repaired in place. If so, the sections in which they move
    /// the sky are added to `shafts`. If not, their surroundings go into the plan.
    fn admit(
        &mut self,
        map: &SectionMap,
        section: &SectionEdit,
        shafts: &mut Vec<SectionPos>,
        plan: &mut Plan,
    ) -> bool {
        let column = section.pos.column();
        let mut ys = section.pos.y..section.pos.y + 1;
        let moves_sky = self.options.sky && section.reshaped.is_some();
        if moves_sky && plan.is_full() {
            self.changes.note_blocks(column, ys);
            return false;
        }
        if moves_sky {
            let moved = self.rescan_sky(map, column, ys.clone(), plan).moved;
            if !moved.is_empty() {
                ys = moved.start.min(ys.start)..moved.end.max(ys.end);
            }
        }
        let is_admitted = self.columns.stage(section.pos) == Some(Stage::Lit)
            && (!moves_sky || self.try_add_shaft(map, section.pos, &ys, shafts));
        if !is_admitted {
            plan.stale.add_around(column, &ys);
        }
        is_admitted
    }

    /// Adds the sections of a shaft below an edited one, unless any is unlit or they are too many.
    fn try_add_shaft(
        &self,
        map: &SectionMap,
        edited: SectionPos,
        ys: &Range<i32>,
        shafts: &mut Vec<SectionPos>,
    ) -> bool {
        let column = edited.column();
        // Where the sky moves through air whose light is only derived, no window can follow it.
        if ys.len() > 1 && !self.columns.all_stored_around(map, column, ys) {
            return false;
        }
        let runs = || self.columns.stages(column, ys);
        let stored: usize = runs().map(|run| run.ys.len()).sum();
        if shafts.len() + stored > MAX_SHAFT_SECTIONS || runs().any(|run| run.value != Stage::Lit) {
            return false;
        }
        for pos in runs().flat_map(|run| run.ys).map(|y| column.section(y)) {
            if !shafts.contains(&pos) {
                shafts.push(pos);
            }
        }
        true
    }
}

struct Relight<'a> {
    stored: StoredLight<'a>,
    window: &'a mut Window,
    piece: &'a mut EditPiece,
    plan: &'a mut Plan,
}

impl Kernel for Relight<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        let Self { ref mut stored, window, piece, plan } = self;
        let EditPiece { sections, shafts, damages } = piece;
        for cells in sections.iter().filter_map(|section| section.reshaped) {
            damages.add(Damage { cells, levels: 1..=BRIGHTEST - 1 });
        }
        if stored.channel == Channel::Sky {
            for &pos in &*shafts {
                move_sky(isa, stored, pos, damages);
            }
        } else {
            for cells in sections.iter().filter_map(|section| section.lamps) {
                if cells.min() == cells.max() {
                    set_lamp(isa, stored, cells.min(), damages);
                } else {
                    set_lamps_in(isa, stored, cells, damages);
                }
            }
        }
        damages.repair_all(isa, window, stored, plan);
    }
}

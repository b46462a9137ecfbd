//! Light after single edits, a neighbourhood of them at a time.
//!
//! The sources are set first: the cells of emitters, and those that direct sky light has come to or
//! left. That leaves *damage*, light that no longer follows from its neighbours', for windows to
//! repair.

use std::ops::Range;

use voxrt_core::internal::{
    BlockTableExt, Channel, Classes, Isa, Kernel, LightMapExt, Mask, NeighbourSet, Plane, Rows,
    SectionMapExt, SimdExt, TraitsExt,
};
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, LocalPos, SectionMap, SectionPos};

use crate::LightEngine;
use crate::columns::Stage;
use crate::damage::Damages;
use crate::edit_queue::BlockEdit;
use crate::flood::{digits, emission};
use crate::plan::Plan;
use crate::sky::descend;
use crate::window::{Damage, StoredLight, Window};

/// The most sections in which one piece moves direct sky light. More are lit afresh, by tasks.
const MAX_SHAFT_SECTIONS: usize = 64;
/// While more edits than this wait, no player waits for each, and what they leave is not urgent.
const MAX_URGENT_EDITS: usize = 64;
/// The level of direct sky light, and of the brightest emitters.
const BRIGHTEST: u8 = 15;

/// What the edits of a piece have done, without their cells where those do not matter. It keeps its
/// memory from one piece to the next.
#[derive(Default)]
pub struct EditPiece {
    sections: Vec<EditedSection>,
    /// The edits that put a block in or take one out that gives light.
    lamps: Vec<BlockEdit>,
    /// The sections in which direct sky light may have moved.
    shafts: Vec<SectionPos>,
    damages: Damages,
}

struct EditedSection {
    pos: SectionPos,
    /// A box around the cells that light passes differently.
    reshaped: Option<BlockBox>,
    /// Whether its light is repaired in place. If not, it is lit afresh.
    is_admitted: bool,
}

impl EditPiece {
    fn add(&mut self, table: &BlockTable, edit: BlockEdit) {
        let pos = edit.pos.section();
        let index =
            self.sections.iter().rposition(|section| section.pos == pos).unwrap_or_else(|| {
                self.sections.push(EditedSection { pos, reshaped: None, is_admitted: false });
                self.sections.len() - 1
            });
        if changes_passage(table, edit.old, edit.new) {
            let cell = BlockBox::new(edit.pos, edit.pos);
            let reshaped = &mut self.sections[index].reshaped;
            *reshaped = Some(reshaped.map_or(cell, |cells| cells.union(cell)));
        }
        if table.traits(edit.old).emission > 0 || table.traits(edit.new).emission > 0 {
            self.lamps.push(edit);
        }
    }

    fn clear(&mut self) {
        self.sections.clear();
        self.lamps.clear();
        self.shafts.clear();
    }

    fn reshaped(&self) -> impl Iterator<Item = BlockBox> + '_ {
        self.sections.iter().filter(|it| it.is_admitted).filter_map(|section| section.reshaped)
    }

    pub fn memory_bytes(&self) -> usize {
        self.sections.capacity() * size_of::<EditedSection>()
            + self.lamps.capacity() * size_of::<BlockEdit>()
            + self.shafts.capacity() * size_of::<SectionPos>()
            + self.damages.memory_bytes()
    }
}

/// Whether light passes through a cell differently with one block than with another.
fn changes_passage(table: &BlockTable, old: BlockId, new: BlockId) -> bool {
    let has_shape = table.traits(old).has_light_shape() || table.traits(new).has_light_shape();
    table.traits(old).opacity != table.traits(new).opacity
        || (has_shape && table.light_shape(old) != table.light_shape(new))
}

impl LightEngine {
    /// Takes one piece of the edits: the oldest, and those in the sections around it. It repairs the
    /// light around each whose surroundings are lit, and plans to light the rest afresh.
    pub(crate) fn relight_piece(&mut self, map: &SectionMap) {
        let Some(first) = self.edits.first_section() else { return };
        let mut plan = Plan { is_urgent: self.edits.len() <= MAX_URGENT_EDITS, ..Plan::default() };
        let mut piece = std::mem::take(&mut self.edit_piece);
        let is_near_first = |pos: SectionPos| {
            [pos.x - first.x, pos.y - first.y, pos.z - first.z].iter().all(|step| step.abs() <= 1)
        };
        for edit in self.edits.take_where(is_near_first) {
            piece.add(map.table(), edit);
        }
        for section in &piece.sections {
            self.update_filled(map, section.pos, &mut plan);
        }
        for section in &mut piece.sections {
            section.is_admitted = self.admit(map, section, &mut piece.shafts, &mut plan);
        }
        for &channel in self.channels() {
            let has_lamps = channel != Channel::Sky && !piece.lamps.is_empty();
            if has_lamps || piece.reshaped().next().is_some() {
                let Self { columns, light, relit, flood, .. } = self;
                let stored = StoredLight { map, columns, light, relit, channel };
                let window = &mut flood.get().window;
                map.simd().run(Relight { stored, window, piece: &mut piece, plan: &mut plan });
            }
        }
        piece.clear();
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
        // Blocks only decide whether light is stored in sections that are absent, yet known.
        let corners = [pos.offset([-1; 3]), pos.offset([1; 3])];
        if corners.into_iter().any(|corner| !map.absent_is_unknown(corner)) {
            plan.review.add_around(pos.column(), &ys);
        }
    }

    /// Whether a section's edits can be repaired in place. If so, the sections in which they move
    /// the sky are added to `shafts`. If not, their surroundings go into the plan.
    fn admit(
        &mut self,
        map: &SectionMap,
        section: &EditedSection,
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
        let mut damages = std::mem::take(&mut self.piece.damages);
        for cells in self.piece.reshaped() {
            damages.add(Damage { cells, levels: 1..=BRIGHTEST - 1 });
        }
        if self.stored.channel == Channel::Sky {
            for &pos in &self.piece.shafts {
                move_sky(isa, &mut self.stored, pos, &mut damages);
            }
        } else {
            for lamp in &self.piece.lamps {
                if self.stored.columns.stage(lamp.pos.section()) == Some(Stage::Lit) {
                    set_lamp(&mut self.stored, lamp.pos, &mut damages);
                }
            }
        }
        damages.repair_all(isa, self.window, &mut self.stored, self.plan);
        self.piece.damages = damages;
    }
}

/// Gives a cell the light of its block, if that is more than it has. If it has more, that may be of
/// a block that has gone.
fn set_lamp(stored: &mut StoredLight, pos: BlockPos, damages: &mut Damages) {
    let StoredLight { map, channel, .. } = *stored;
    let own = emission(map.table(), channel, map.block(pos));
    let old = stored.light.get(pos.section()).levels(channel).get(pos.local());
    // No neighbour can give the brightest level, so there is no round for it.
    let new = own.max(old.min(BRIGHTEST - 1));
    if new != old {
        stored.change(pos.section(), |levels| {
            levels.set(pos.local(), new);
            NeighbourSet::of_cell(pos.local())
        });
    }
    let doubtful_level = if own > old { own - 1 } else { new };
    if own != old && doubtful_level > 0 {
        let levels = doubtful_level..=doubtful_level;
        damages.add(Damage { cells: BlockBox::new(pos, pos), levels });
    }
}

/// Gives level 15 to the cells of a section that direct sky light has come to, and 14 to those that
/// it has left.
#[inline(always)]
fn move_sky<I: Isa>(isa: I, stored: &mut StoredLight, pos: SectionPos, damages: &mut Damages) {
    let StoredLight { map, columns, .. } = *stored;
    let mut direct = Mask::EMPTY;
    descend(isa, map.table(), map.masked(pos), &columns.sky_entering(map, pos), &mut direct);
    let levels = stored.light.get(pos).levels(Channel::Sky);
    let mut moved = Mask::EMPTY;
    let mut in_any = isa.splat(0);
    for y in 0..16 {
        // Only direct sky light has level 15, so the light tells where it was.
        let cells = digits::full(levels.load(isa, y)) ^ isa.load(&direct[y]);
        moved[y] = Plane::of(cells);
        in_any = in_any | cells;
    }
    if !in_any.any() {
        return;
    }
    stored.change(
        pos,
        #[inline(always)]
        |levels| {
            for y in 0..16 {
                let all = isa.splat(u16::MAX);
                let new = [isa.load(&direct[y]), all, all, all];
                digits::store(
                    levels,
                    y,
                    digits::select(isa.load(&moved[y]), new, levels.load(isa, y)),
                );
            }
            NeighbourSet::of_layers(isa, [isa.load(&moved[0]), in_any, isa.load(&moved[15])])
        },
    );
    let cells = box_around(pos, Plane::of(in_any), moved.layers(isa));
    damages.add(Damage { cells, levels: BRIGHTEST - 1..=BRIGHTEST - 1 });
}

/// The least box in a section that has these columns and these layers. There must be some of each.
fn box_around(pos: SectionPos, columns: Plane, layers: u16) -> BlockBox {
    let xs = columns.iter().fold(0, |all, row| all | row);
    let zs = (0..16).fold(0, |all, z| all | (u16::from(columns[z] != 0) << z));
    let corner = |end: fn(u16) -> u32| {
        let [x, y, z] = [xs, layers, zs].map(|bits| end(bits) as usize);
        pos.block(LocalPos::new(x, y, z))
    };
    BlockBox::new(corner(u16::trailing_zeros), corner(u16::ilog2))
}

//! Giving the sources of light their levels after an edit, which leaves damage next to them.

use voxrt_core::internal::{
    Channel, Isa, LightMapExt, Mask, NeighbourSet, Plane, Rows, SectionMapExt, Slices,
};
use voxrt_core::{BlockBox, BlockPos, SectionPos};

use crate::damage::Damages;
use crate::flood::{Layers, digits, emission};
use crate::sky::descend;
use crate::window::{ChangedCells, Damage, StoredLight, wipe_lone};

/// The level of direct sky light, and of the brightest emitters. No neighbour can give it, so a
/// repair has no round for it, and a cell that loses it is given the level below.
pub const BRIGHTEST: u8 = 15;

/// Gives a cell the light of its block, if that is more than it has. If it has more, that may be of
/// a block that has gone.
#[inline(always)]
pub fn set_lamp<I: Isa>(isa: I, stored: &mut StoredLight, pos: BlockPos, damages: &mut Damages) {
    let StoredLight { map, channel, .. } = *stored;
    let own = emission(map.table(), channel, map.block(pos));
    let old = stored.light.get(pos.section()).levels(channel).get(pos.local());
    if own == old || (own == 0 && wipe_lone(isa, stored, pos, old)) {
        return;
    }
    let new = own.max(old.min(BRIGHTEST - 1));
    if new != old {
        set_level(isa, stored, pos, new);
    }
    let doubtful_level = if own > old { own - 1 } else { new };
    if doubtful_level > 0 {
        let levels = doubtful_level..=doubtful_level;
        damages.add(Damage { cells: BlockBox::new(pos, pos), levels });
    }
}

#[inline(always)]
fn set_level<I: Isa>(isa: I, stored: &mut StoredLight, pos: BlockPos, level: u8) {
    let cell = pos.local();
    stored.change(
        pos.section(),
        #[inline(always)]
        |levels| {
            let only_cell = isa.load(&Plane::single(cell.index()));
            let old = levels.as_ref().load(isa, cell.y());
            levels.store(cell.y(), digits::select(only_cell, digits::splat(isa, level), old));
            NeighbourSet::of_cell(cell)
        },
    );
}

/// Does what [`set_lamp`] does, for a box within one section.
#[inline(always)]
pub fn set_lamps_in<I: Isa>(
    isa: I,
    stored: &mut StoredLight,
    cells: BlockBox,
    damages: &mut Damages,
) {
    let StoredLight { map, channel, .. } = *stored;
    let pos = cells.min().section();
    let blocks = map.masked(pos);
    let columns = columns_of(cells);
    for y in cells.min().local().y()..=cells.max().local().y() {
        let old = stored.light.get(pos).levels(channel).load(isa, y);
        let [ones, twos, fours, eights] = old;
        let was_brightest = digits::full(old) & isa.load(&columns);
        let mut new = [ones & !was_brightest, twos, fours, eights];
        let emitters = *blocks.emitters().layer(y) & columns;
        for cell in emitters.cells_in_layer(y) {
            let own = digits::splat(isa, emission(map.table(), channel, blocks.get(cell)));
            let raised = isa.load(&Plane::single(cell.index())) & digits::less(new, own);
            new = digits::select(raised, own, new);
        }
        let differing = digits::unequal(old, new);
        if differing.any() {
            stored.change(
                pos,
                #[inline(always)]
                |levels| {
                    levels.store(y, new);
                    let mut changed = ChangedCells::none(isa);
                    changed.add(y, differing);
                    changed.seen_from(isa)
                },
            );
        }
    }
    damages.add(Damage { cells, levels: 1..=BRIGHTEST - 1 });
}

/// The columns of a section that a box within it has.
fn columns_of(cells: BlockBox) -> Plane {
    let [min, max] = [cells.min().local(), cells.max().local()];
    let mut columns = Plane::EMPTY;
    columns.0[min.z()..=max.z()].fill((u16::MAX << min.x()) & (u16::MAX >> (15 - max.x())));
    columns
}

/// Gives level 15 to the cells of a section that direct sky light has come to, and takes it from
/// those that it has left.
#[inline(always)]
pub fn move_sky<I: Isa>(isa: I, stored: &mut StoredLight, pos: SectionPos, damages: &mut Damages) {
    let StoredLight { map, columns, .. } = *stored;
    let mut direct = Mask::EMPTY;
    descend(isa, map.table(), map.masked(pos), &columns.sky_entering(map, pos), &mut direct);
    let levels = stored.light.get(pos).levels(Channel::Sky);
    let mut layers = Layers::NONE;
    let mut in_any = isa.splat(0);
    for y in 0..16 {
        // Only direct sky light has level 15, so the light tells where it was.
        let moved = digits::full(levels.load(isa, y)) ^ isa.load(&direct[y]);
        layers.insert_if(y, moved.any());
        in_any = in_any | moved;
    }
    if layers.is_empty() {
        return;
    }
    stored.change(
        pos,
        #[inline(always)]
        |levels| {
            let mut changed = ChangedCells::none(isa);
            for y in layers.iter() {
                let old = levels.as_ref().load(isa, y);
                let is_direct = isa.load(&direct[y]);
                let moved = digits::full(old) ^ is_direct;
                let all = isa.splat(u16::MAX);
                levels.store(y, digits::select(moved, [is_direct, all, all, all], old));
                changed.add(y, moved);
            }
            changed.seen_from(isa)
        },
    );
    let cells = Slices::of_columns(Plane::of(in_any), layers.0).bounds(pos);
    damages.add(Damage { cells, levels: BRIGHTEST - 1..=BRIGHTEST - 1 });
}

//! Taking in finished tasks, and letting light cross the borders at which they stopped.

use voxrt_core::kernel::{
    Class, Isa, Kernel, Levels, MaskedSection, Plane, Reach, Rows, set_bits, sideways,
};
use voxrt_core::{Channel, Face, LightMap, SectionMap, SectionPos};

use crate::columns::{Columns, Stage};
use crate::flood::{Flood, digits};
use crate::{LightEngine, LightResult};

/// The scratch that the engine keeps between updates: enough for the floods of a few edits.
const KEPT_SCRATCH_BYTES: usize = 512 << 10;

impl LightEngine {
    /// Stores the light of finished tasks. Sections that have changed since their task was taken
    /// are left out, and so is a result that has been passed in before.
    #[doc(hidden)]
    pub fn finish(&mut self, map: &SectionMap, results: impl IntoIterator<Item = LightResult>) {
        // Changes made meanwhile must first withdraw the tickets that they outdate.
        self.prepare(map);
        for result in results {
            let seams = self.install(map, result);
            for &channel in self.channels().iter().filter(|_| !seams.is_empty()) {
                let Self { columns, light, flood, .. } = self;
                flood.graph.clear();
                map.simd().run(Stitch { map, columns, light, flood, channel, seams: &seams });
                self.store_flood(map, channel);
            }
        }
    }

    /// Stores a result, and returns the sides at which its task saw no neighbour.
    fn install(&mut self, map: &SectionMap, result: LightResult) -> Vec<(SectionPos, Face)> {
        let Some(tile) = self.running.remove(&result.ticket) else { return Vec::new() };
        let (layers, ticket) = (&tile.spans()[1], Some(result.ticket));
        let mut valid = Vec::new();
        let mut sections = result.sections.into_iter().peekable();
        while let Some(column) = sections.peek().map(|light| light.pos().column()) {
            let runs = self.unlit_runs(column, layers, ticket);
            while let Some(light) = sections.next_if(|light| light.pos().column() == column) {
                let pos = light.pos();
                let Some(&(_, shown)) = runs.iter().find(|(run, _)| run.contains(&pos.y)) else {
                    continue;
                };
                for &channel in self.channels().iter().filter(|_| shown) {
                    let (old, new) = (self.light.get(pos).levels(channel), light.levels(channel));
                    note_relit(
                        &mut self.relit,
                        pos,
                        map.simd().run(Difference(old, new, u16::MAX)),
                    );
                }
                self.light.insert(light);
            }
            valid.extend(runs.into_iter().map(|(run, _)| (column, run)));
        }
        let mut seams = Vec::new();
        for (column, run) in &valid {
            for face in [Face::North, Face::South, Face::West, Face::East] {
                let next = column.section(0).neighbour(face).column();
                let from = valid.partition_point(|(at, _)| *at < next);
                let joined = valid[from..].iter().take_while(|(at, _)| *at == next);
                let open = run.clone().filter(|y| !joined.clone().any(|(_, run)| run.contains(y)));
                seams.extend(open.map(|y| (column.section(y), face)));
            }
            seams.push((column.section(run.start), Face::Down));
            seams.push((column.section(run.end - 1), Face::Up));
            self.set_stage(*column, run.clone(), Stage::Lit);
        }
        seams
    }

    /// Frees the working memory, which the next edit then has to make again.
    #[doc(hidden)]
    pub fn trim(&mut self) {
        self.flood = Flood::default();
    }

    /// Copies what a flood has changed back into the stored light.
    pub(crate) fn store_flood(&mut self, map: &SectionMap, channel: Channel) {
        let graph = &self.flood.graph;
        for id in graph.ids().filter(|&id| graph.nodes[id].changed != 0) {
            let (node, new) = (&graph.nodes[id], &graph.levels[id]);
            let old = self.light.get(node.pos).levels(channel);
            let reach = map.simd().run(Difference(old, new, node.changed));
            if reach != Reach::default() && self.columns.stage(node.pos) == Some(Stage::Lit) {
                self.light.set(node.pos, channel, new);
                note_relit(&mut self.relit, node.pos, reach);
            }
        }
        // The nodes share the sections' arrays, which would make the next edit copy them.
        self.flood.graph.clear();
        if self.flood.memory_bytes() > KEPT_SCRATCH_BYTES {
            self.flood = Flood::default();
        }
    }
}

pub fn note_relit(relit: &mut foldhash::HashMap<SectionPos, Reach>, pos: SectionPos, reach: Reach) {
    if reach != Reach::default() {
        relit.entry(pos).or_default().0 |= reach.0;
    }
}

impl Columns {
    /// The blocks and the light of a section that is lit.
    #[inline]
    pub fn lit<'a>(
        &self,
        map: &'a SectionMap,
        light: &'a LightMap,
        pos: SectionPos,
        channel: Channel,
    ) -> Option<(&'a MaskedSection, &'a Levels)> {
        let is_lit = self.stage(pos) == Some(Stage::Lit);
        is_lit.then(|| (map.masked(pos), light.get(pos).levels(channel)))
    }
}

/// The sections that touch a cell in which two arrays differ, within the given layers.
struct Difference<'a>(&'a Levels, &'a Levels, u16);

impl Kernel for Difference<'_> {
    type Output = Reach;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Reach {
        let Self(old, new, layers) = self;
        if std::ptr::eq(old, new) {
            return Reach::default();
        }
        let mut any = isa.splat(0);
        for y in set_bits(layers) {
            any = any | digits::unequal(old.load(isa, y), new.load(isa, y));
        }
        let lowest = digits::unequal(old.load(isa, 0), new.load(isa, 0));
        let highest = digits::unequal(old.load(isa, 15), new.load(isa, 15));
        Reach::of_layers(isa, [lowest, any, highest])
    }
}

struct Stitch<'a> {
    map: &'a SectionMap,
    columns: &'a Columns,
    light: &'a LightMap,
    flood: &'a mut Flood,
    channel: Channel,
    seams: &'a [(SectionPos, Face)],
}

/// One of the two sections at a seam.
type Side<'a> = (SectionPos, &'a MaskedSection, &'a Levels);

impl Kernel for Stitch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { map, columns, light, flood, channel, seams } = self;
        for &(pos, face) in seams {
            let (next, own) = (pos.neighbour(face), light.get(pos));
            let level = own.as_uniform(channel);
            let derived;
            let (theirs, is_stored) = match columns.stage(next) {
                Some(Stage::Lit) => (light.get(next).levels(channel), true),
                None if channel == Channel::Sky
                    && level != Some(15)
                    && !map.absent_is_unknown(next) =>
                {
                    derived = columns.derived(map, next);
                    (&derived, false)
                }
                _ => continue,
            };
            if std::ptr::eq(theirs, own.levels(channel)) {
                continue;
            }
            let sides =
                [(pos, map.masked(pos), own.levels(channel)), (next, map.masked(next), theirs)];
            for from in usize::from(!is_stored)..2 {
                let toward = if from == 0 { face } else { face.opposite() };
                wake_border(isa, flood, sides[from], sides[1 - from], toward);
            }
        }
        flood.brighten(isa, &|pos| columns.lit(map, light, pos, channel), map.table(), channel);
    }
}

/// Wakes the cells on one side of a section that could brighten the neighbour on that side.
#[inline(always)]
fn wake_border<I: Isa>(isa: I, flood: &mut Flood, from: Side, to: Side, face: Face) {
    let ((pos, blocks, levels), (_, other_blocks, other_levels)) = (from, to);
    if std::ptr::eq(levels, Levels::constant(0)) || std::ptr::eq(other_levels, Levels::constant(15))
    {
        return;
    }
    let (none, dense, dim) =
        (isa.splat(0), other_blocks.mask(Class::DENSE), other_blocks.mask(Class::DIM));
    let (layers, across) = match face {
        Face::Down => (0..1, 15),
        Face::Up => (15..16, 15),
        _ => (0..16, 0),
    };
    for y in layers {
        let other_y = y ^ across;
        let open = sideways(face, none, !isa.load(&dense[other_y]) | isa.load(&dim[other_y]));
        let mut theirs = other_levels.load(isa, other_y);
        for digit in &mut theirs {
            *digit = sideways(face, none, *digit);
        }
        let crossing = open & digits::exceeds_by_two(levels.load(isa, y), theirs);
        if crossing.any() {
            let id = flood.graph.enter(isa, pos, blocks, levels);
            flood.wake(id, y, Plane::of(crossing));
        }
    }
}

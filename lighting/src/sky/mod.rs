//! Direct sky light: which cells of a column are sources of level 15.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use rangemap::RangeSet;
use voxrt_core::kernel::{Class, Classes, Isa, Kernel, Mask, MaskedSection, Plane, Rows};
use voxrt_core::{BlockTable, ColumnPos, Face, SectionMap};

use crate::flood::shapes::enterable;

/// A section y below all others, with room to spare for arithmetic.
pub const BOTTOM: i32 = i32::MIN / 2;

/// The classes that can end direct sky light.
pub const BLOCKERS: Classes = Classes::of([Class::STOPS_SKY, Class::SHAPED]);

/// Follows direct sky light down through a section, given the columns in which it enters the top.
/// Writes the cells that it reaches, and returns the columns in which it leaves the bottom.
#[inline(always)]
pub fn descend<I: Isa>(
    isa: I,
    table: &BlockTable,
    blocks: &MaskedSection,
    entering: &Plane,
    sources: &mut Mask,
) -> Plane {
    let (dense, odd) = (blocks.mask(Class::DENSE), blocks.mask(Class::ODD_TO_SKY));
    let (water, lava) = (blocks.mask(Class::WATER), blocks.mask(Class::LAVA));
    let shaped = blocks.has(Class::SHAPED);
    let mut open = isa.load(entering);
    for y in (0..16).rev() {
        let usual = isa.load(&dense[y]) | isa.load(&water[y]) | isa.load(&lava[y]);
        open = open & !(usual ^ isa.load(&odd[y]));
        if shaped && open.any() {
            open = enterable(isa, table, [blocks, &MaskedSection::AIR], (Face::Up, y), open);
        }
        sources[y] = Plane::of(open);
    }
    Plane::of(open & !isa.load(&blocks.mask(Class::seals(Face::Down))[0]))
}

/// [`descend`], and on through the shapes at the border with the section below.
struct Descent<'a> {
    table: &'a BlockTable,
    blocks: &'a MaskedSection,
    below: &'a MaskedSection,
    entering: Plane,
    sources: &'a mut Mask,
}

impl Kernel for Descent<'_> {
    type Output = Plane;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Plane {
        let leaving = descend(isa, self.table, self.blocks, &self.entering, self.sources);
        if !self.below.has(Class::SHAPED) {
            return leaving;
        }
        let pair = [self.below, self.blocks];
        Plane::of(enterable(isa, self.table, pair, (Face::Up, 15), isa.load(&leaving)))
    }
}

/// For each column of one section, the local y of the lowest cell that the sky would reach if
/// nothing were above the section.
#[derive(Clone, Debug, PartialEq)]
pub enum Tops {
    Flat(u8),
    Uneven(Box<[u8; 256]>),
}

impl Tops {
    /// The sky passes through.
    const OPEN: u8 = u8::MAX;
    /// A supplied height lies on the section's top. Either its top cell ends the sky, or the
    /// underside of the cell above does, as a bottom slab's would.
    const AT_BORDER: u8 = 17;

    pub fn of(map: &SectionMap, blocks: &MaskedSection) -> Self {
        if !blocks.classes().meets(BLOCKERS) {
            return Self::Flat(Self::OPEN);
        }
        let mut sources = Mask::EMPTY;
        let (table, below, entering) = (map.table(), &MaskedSection::AIR, Plane::FULL);
        let leaving =
            map.simd().run(Descent { table, blocks, below, entering, sources: &mut sources });
        let mut tops = [Self::OPEN; 256];
        let mut open = Plane::FULL;
        for (top, &reached) in (0..=16).rev().zip(sources.iter().rev().chain([&leaving])) {
            (open & !reached).cells().for_each(|cell| tops[cell] = top);
            open = reached;
        }
        Self::from_cells(tops)
    }

    fn from_cells(tops: [u8; 256]) -> Self {
        if tops == [tops[0]; 256] { Self::Flat(tops[0]) } else { Self::Uneven(Box::new(tops)) }
    }

    fn cells(&self) -> [u8; 256] {
        match self {
            Self::Flat(top) => [*top; 256],
            Self::Uneven(tops) => **tops,
        }
    }

    fn open(&self) -> Plane {
        let mut open = Plane::EMPTY;
        self.cells().iter().enumerate().for_each(|(at, &top)| open.set(at, top == Self::OPEN));
        open
    }
}

/// Where direct sky light gets to in one column of sections.
#[derive(Clone, Debug, Default)]
pub struct SkyColumn {
    pub shade: Shade,
    /// What is known of the sections that are not loaded, by their y.
    remembered: BTreeMap<i32, Tops>,
}

/// From the top down, each section y at which fewer columns let the sky in than in the section
/// above, with those that still do. Its size follows the blocks, never the height.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Shade(pub Vec<(i32, [u16; 16])>);

impl Shade {
    /// The columns in which direct sky light enters the top of a section.
    #[inline]
    pub fn entering(&self, y: i32) -> Plane {
        let above = self.0.partition_point(|&(from, _)| from >= y);
        above.checked_sub(1).map_or(Plane::FULL, |step| Plane(self.0[step].1))
    }

    /// The sections for which [`Self::entering`] differs between two shades.
    fn difference(&self, other: &Shade) -> Option<Range<i32>> {
        let steps = self.0.iter().chain(&other.0).map(|&(y, _)| y);
        let differing = steps.clone().filter(|&y| self.entering(y) != other.entering(y));
        let (lowest, highest) = (differing.clone().min()?, differing.max()?);
        Some(steps.filter(|&y| y < lowest).max().unwrap_or(BOTTOM) + 1..highest + 1)
    }
}

impl SkyColumn {
    pub fn is_empty(&self) -> bool {
        self.shade.0.is_empty() && self.remembered.is_empty()
    }

    /// Whether a section that is not loaded casts shade.
    pub fn has_unloaded_shade(&self) -> bool {
        !self.remembered.is_empty()
    }

    /// Brings the shade up to date after the sections in `changed` have changed, and returns
    /// those that the sky now enters differently. `spare` is scratch.
    pub fn rescan(
        &mut self,
        map: &SectionMap,
        (column, filled): (ColumnPos, &RangeSet<i32>),
        changed: Range<i32>,
        spare: &mut Shade,
    ) -> Option<Range<i32>> {
        // The section above is scanned too, since shapes can pair up across the border.
        let top = changed.end;
        let mut open = self.shade.entering(top);
        if open.is_empty() {
            return None;
        }
        let old = &self.shade.0;
        spare.0.clear();
        spare.0.extend(old.iter().take_while(|&&(y, _)| y >= top));
        let loaded = filled.overlapping(BOTTOM..top + 1).rev();
        let mut loaded = loaded.flat_map(|run| (run.start..run.end.min(top + 1)).rev()).peekable();
        let mut remembered = self.remembered.range(..=top).rev().peekable();
        let mut sources = Mask::EMPTY;
        while !open.is_empty() {
            let record = remembered.next_if(|&(y, _)| loaded.peek().is_none_or(|next| y > next));
            let Some(y) = record.map(|(&y, _)| y).or_else(|| loaded.next()) else { break };
            if y < changed.start - 1 && open == self.shade.entering(y) {
                spare.0.extend(old.iter().filter(|&&(from, _)| from < y));
                break;
            }
            let (table, blocks) = (map.table(), map.masked(column.section(y)));
            let leaving = match record {
                Some((_, tops)) => open & tops.open(),
                None if !blocks.classes().meets(BLOCKERS) => open,
                None => {
                    let (air, sources) = (MaskedSection::AIR, &mut sources);
                    let shaped = blocks.has(Class::SHAPED);
                    let below = if shaped { map.masked(column.section(y - 1)) } else { &air };
                    map.simd().run(Descent { table, blocks, below, entering: open, sources })
                }
            };
            if leaving != open {
                spare.0.push((y - 1, leaving.0));
                open = leaving;
            }
        }
        let difference = self.shade.difference(spare);
        self.shade.0.clone_from(&spare.0);
        difference
    }

    /// Keeps what a section that is not loaded, or is about not to be, does to the sky.
    pub fn remember(&mut self, y: i32, tops: Tops) {
        if tops != Tops::Flat(Tops::OPEN) {
            self.remembered.insert(y, tops);
        }
    }

    /// Lets a section that is now loaded speak for itself. Returns whether that moved a part of
    /// what was known of it to the section above.
    pub fn forget(&mut self, map: &SectionMap, column: ColumnPos, y: i32) -> bool {
        let Some(known) = self.remembered.remove(&y).map(|tops| tops.cells()) else { return false };
        let above = column.section(y + 1);
        if !known.contains(&Tops::AT_BORDER) || !map.is_unknown(above) {
            return false;
        }
        let actual = Tops::of(map, map.masked(column.section(y))).cells();
        let mut upper = self.remembered.get(&above.y).map_or([Tops::OPEN; 256], Tops::cells);
        for cell in (0..256).filter(|&cell| known[cell] == Tops::AT_BORDER && actual[cell] != 16) {
            upper[cell] = if upper[cell] == Tops::OPEN { 0 } else { upper[cell] };
        }
        self.remember(above.y, Tops::from_cells(upper));
        true
    }

    /// Replaces all that is known of the sections that are not loaded, and returns the span of
    /// the old and the new knowledge.
    pub fn supply(
        &mut self,
        map: &SectionMap,
        column: ColumnPos,
        heights: &[i32; 256],
    ) -> Option<Range<i32>> {
        let mut supplied: HashMap<i32, [u8; 256]> = HashMap::default();
        for (cell, &height) in heights.iter().enumerate().filter(|(_, h)| **h != crate::OPEN_SKY) {
            let top = if height & 15 == 0 { Tops::AT_BORDER } else { height as u8 & 15 };
            supplied.entry((height - 1) >> 4).or_insert([Tops::OPEN; 256])[cell] = top;
        }
        let old = std::mem::take(&mut self.remembered);
        self.remembered.extend(supplied.into_iter().map(|(y, tops)| (y, Tops::from_cells(tops))));
        let layers: Vec<i32> = self.remembered.keys().copied().collect();
        for &y in layers.iter().rev() {
            if !map.is_unknown(column.section(y)) {
                self.forget(map, column, y);
            }
        }
        let all = old.keys().chain(self.remembered.keys());
        Some(*all.clone().min()?..all.max()? + 1)
    }

    /// For each `x + 16z`, the y of the lowest cell that direct sky light reaches.
    pub fn heights(&self, map: &SectionMap, column: ColumnPos) -> [i32; 256] {
        let mut heights = [crate::OPEN_SKY; 256];
        let mut open = Plane::FULL;
        for &(below, still_open) in &self.shade.0 {
            let y = below + 1;
            let loaded = || Tops::of(map, map.masked(column.section(y))).cells();
            let tops = self.remembered.get(&y).map_or_else(loaded, Tops::cells);
            for cell in (open & !Plane(still_open)).cells() {
                // A column that the section alone leaves open is closed at the border below it.
                let top = if tops[cell] == Tops::OPEN { 0 } else { tops[cell].min(16) };
                heights[cell] = y * 16 + i32::from(top);
            }
            open = Plane(still_open);
        }
        heights
    }

    pub fn heap_bytes(&self) -> usize {
        let uneven =
            self.remembered.values().filter(|tops| matches!(tops, Tops::Uneven(_))).count();
        self.shade.0.capacity() * size_of::<(i32, [u16; 16])>()
            + crate::tree_bytes::<(i32, Tops)>(self.remembered.len())
            + uneven * 256
    }
}

/// The sky light of every layer of a section that has nothing but air for 16 cells around, from
/// the open columns of the 3×3 sections around it: 15, less the distance to the nearest.
pub fn light_in_open_air(open: [Plane; 9]) -> [Plane; 4] {
    let mut rows: [u64; 48] = std::array::from_fn(|z| {
        (0..3).map(|x| u64::from(open[z / 16 * 3 + x][z % 16]) << (16 * x)).sum()
    });
    let (mut digits, mut reached) = ([Plane::EMPTY; 4], Plane::EMPTY);
    for level in (1..=15).rev().take_while(|_| open.iter().any(|plane| !plane.is_empty())) {
        let within = Plane(std::array::from_fn(|z| (rows[16 + z] >> 16) as u16));
        for (_, digit) in digits.iter_mut().enumerate().filter(|(at, _)| level >> at & 1 == 1) {
            *digit = *digit | within & !reached;
        }
        reached = within;
        if reached == Plane::FULL {
            break;
        }
        let row = |z: usize| rows.get(z).copied().unwrap_or(0);
        rows = std::array::from_fn(|z| {
            row(z) | row(z) << 1 | row(z) >> 1 | row(z + 1) | row(z.wrapping_sub(1))
        });
    }
    digits
}

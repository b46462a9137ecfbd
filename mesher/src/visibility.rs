//! Which sides of a section see each other, through the cells that are not solid.
//!
//! A flood starts from one whole side, and the sides that it touches are joined to that one.
//!
//! ```text
//!          north
//!         # # . #
//!   west  . . . #  east      west is joined to north, and east to south
//!         # # # .
//!          south
//! ```

use voxrt_core::internal::{
    Class, Isa, Kernel, Mask, Plane, Rows, SectionMapExt, SimdExt, beside, set_bits,
};
use voxrt_core::{Face, SectionMap, SectionPos};

/// Some sides of a section: a bit for each [`Face`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceSet(u8);

impl FaceSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11_1111);

    #[inline]
    pub fn contains(self, face: Face) -> bool {
        self.0 & (1 << face as u8) != 0
    }

    /// Adds a side if `condition` holds, without a branch.
    #[inline]
    pub fn insert_if(&mut self, face: Face, condition: bool) {
        self.0 |= u8::from(condition) << face as u8;
    }
}

/// Which sides of a section are joined by cells that can be seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visibility([FaceSet; 6]);

impl Visibility {
    /// Whether one may see in through one side and out through another.
    pub fn joins(self, from: Face, to: Face) -> bool {
        self.0[from as usize].contains(to)
    }

    /// The sides that are joined to any of these.
    pub(crate) fn exits(self, entries: FaceSet) -> FaceSet {
        FaceSet(set_bits(entries.0.into()).fold(0, |exits, entry| exits | self.0[entry].0))
    }
}

/// Working visibility out, and passing it to other languages.
#[easy_ext::ext(VisibilityExt)]
pub impl Visibility {
    /// Works it out for a section. An unknown one draws nothing, and so is open.
    fn of(map: &SectionMap, pos: SectionPos) -> Self {
        let section = map.masked(pos);
        if !section.has(Class::SOLID) || !map.contains(pos) {
            Self([FaceSet::ALL; 6])
        } else if section.is_all(Class::SOLID) {
            Self([FaceSet::NONE; 6])
        } else {
            map.simd().run(JoinSides { solid: section.mask(Class::SOLID) })
        }
    }

    /// All of it in one number: bit `6 × from + to`.
    fn to_bits(self) -> u64 {
        self.0.into_iter().rev().fold(0, |bits, sides| (bits << 6) | u64::from(sides.0))
    }
}

struct JoinSides<'a> {
    solid: &'a Mask,
}

impl Kernel for JoinSides<'_> {
    type Output = Visibility;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Visibility {
        let mut joined = [FaceSet::NONE; 6];
        for (from, joined) in Face::ALL.into_iter().zip(&mut joined) {
            let mut flood = SideFlood { solid: self.solid, from, reached: [Plane::EMPTY; 18] };
            flood.fill(isa);
            for to in Face::ALL {
                joined.insert_if(to, flood.touches(isa, to));
            }
        }
        Visibility(joined)
    }
}

/// A flood from one whole side of a section.
struct SideFlood<'a> {
    solid: &'a Mask,
    from: Face,
    /// Layer y is at y + 1, with an empty one at each end.
    reached: [Plane; 18],
}

impl SideFlood<'_> {
    /// Sweeps up and down in turn, until nothing grows.
    #[inline(always)]
    fn fill<I: Isa>(&mut self, isa: I) {
        let mut upward = true;
        loop {
            let mut has_grown = false;
            for step in 0..16 {
                let y = if upward { step } else { 15 - step };
                has_grown |= self.fill_layer(isa, y);
            }
            if !has_grown {
                return;
            }
            upward = !upward;
        }
    }

    /// Floods a layer from the side and from the layers next to it, and says whether it grew.
    #[inline(always)]
    fn fill_layer<I: Isa>(&mut self, isa: I, y: usize) -> bool {
        let none = isa.splat(0);
        let open = !isa.load(&self.solid[y]);
        let below = isa.load(&self.reached[y]);
        let above = isa.load(&self.reached[y + 2]);
        let mut reached = isa.load(&self.reached[y + 1]);
        let mut frontier = (below | above | border(isa, self.from, y)) & open & !reached;
        let mut has_grown = false;
        while frontier.any() {
            has_grown = true;
            reached = reached | frontier;
            let along_x = frontier.shift_left(1) | frontier.shift_right(1);
            let along_z = frontier.previous_rows(none) | frontier.next_rows(none);
            frontier = (along_x | along_z) & open & !reached;
        }
        self.reached[y + 1] = Plane::of(reached);
        has_grown
    }

    #[inline(always)]
    fn touches<I: Isa>(&self, isa: I, face: Face) -> bool {
        let mut touching = isa.splat(0);
        for y in 0..16 {
            touching = touching | (isa.load(&self.reached[y + 1]) & border(isa, face, y));
        }
        touching.any()
    }
}

/// The cells of a layer that lie on one side of the section: those whose neighbour is in the next.
#[inline(always)]
fn border<I: Isa>(isa: I, face: Face, y: usize) -> I::Rows {
    beside(isa, face, y, Mask::constant(false), Mask::constant(true))
}

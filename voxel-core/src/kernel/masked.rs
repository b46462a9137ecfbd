//! A section together with a bit mask for each class of block, kept up to date as it is edited.

use std::sync::Arc;

use super::{Class, Classes, Isa, Kernel, Mask, unpack_indices};
use crate::{BlockId, LocalPos, SECTION_VOLUME, Section, Simd};

/// A section as the map stores it. Cloning shares the arrays until one side is edited.
#[derive(Clone, Debug)]
pub struct MaskedSection {
    /// The block, if the section is uniform.
    only: BlockId,
    /// The classes that some cell has.
    classes: Classes,
    mixed: Option<Arc<Mixed>>,
}

#[derive(Clone, Debug)]
struct Mixed {
    section: Section,
    /// The classes that every cell has.
    everywhere: Classes,
    /// For each class, the index of its mask. One that all cells have or lack has none.
    slots: [u8; Class::COUNT],
    /// Classes on which all blocks of the palette agree share a mask: most sections need just one.
    groups: Box<[Classes]>,
    masks: Box<[Mask]>,
}

impl MaskedSection {
    /// A section of air.
    pub const AIR: MaskedSection = Self::uniform(BlockId::AIR, Classes::NONE);

    /// Stands for a section that is not loaded. It hides faces and stops light, but shades nothing.
    pub const UNKNOWN: MaskedSection =
        Self::uniform(BlockId::UNKNOWN, Classes::of([Class::SOLID, Class::DENSE]));

    pub(crate) const fn uniform(only: BlockId, classes: Classes) -> Self {
        Self { only, classes, mixed: None }
    }

    /// Works out the masks of a section, given the classes of each block.
    pub fn new(section: Section, simd: Simd, classes_of: impl Fn(BlockId) -> Classes) -> Self {
        if let Some(block) = section.as_uniform() {
            return Self::uniform(block, classes_of(block));
        }
        let grouping = Grouping::of(&section, &classes_of);
        let slot_classes = |&block| match block {
            BlockId::UNKNOWN => Classes::NONE,
            block => classes_of(block),
        };
        let palette: Vec<Classes> = section.raw().2.iter().map(slot_classes).collect();
        let mut masks = vec![Mask::EMPTY; grouping.groups().len()];
        let test = |slot: usize, mask: usize| palette[slot].meets(grouping.groups[mask]);
        simd.run(Select { section: &section, test: &test, masks: &mut masks });
        grouping.assemble(section, masks.into())
    }

    /// The block in one cell.
    #[inline(always)]
    pub fn get(&self, cell: LocalPos) -> BlockId {
        self.mixed.as_ref().map_or(self.only, |mixed| mixed.section.get(cell))
    }

    /// The block, if the section holds only one.
    #[inline(always)]
    pub fn as_uniform(&self) -> Option<BlockId> {
        self.mixed.is_none().then_some(self.only)
    }

    /// The palette and indices, unless the section is uniform.
    #[inline(always)]
    pub fn as_mixed(&self) -> Option<&Section> {
        self.mixed.as_ref().map(|mixed| &mixed.section)
    }

    /// The blocks without their masks.
    pub fn to_section(&self) -> Section {
        self.as_mixed().cloned().unwrap_or_else(|| Section::uniform(self.only))
    }

    /// Each block that the section holds, with the number of its cells.
    pub fn counts(&self) -> impl Iterator<Item = (BlockId, usize)> + Clone + '_ {
        let uniform = self.as_uniform().map(|block| (block, SECTION_VOLUME));
        self.as_mixed().into_iter().flat_map(Section::counts).chain(uniform)
    }

    /// The classes that some cell has.
    #[inline(always)]
    pub fn classes(&self) -> Classes {
        self.classes
    }

    /// Whether some cell has the class.
    #[inline(always)]
    pub fn has(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    /// Whether every cell has the class.
    #[inline(always)]
    pub fn is_all(&self, class: Class) -> bool {
        self.has(class) && self.mixed.as_ref().is_none_or(|mixed| mixed.everywhere.has(class))
    }

    /// The cells that have the class, which must be one that has a mask.
    #[inline(always)]
    pub fn mask(&self, class: Class) -> &Mask {
        debug_assert!(!Classes::UNMASKED.has(class));
        let stored = self.mixed.as_ref().and_then(
            #[inline(always)]
            |mixed| mixed.masks.get(usize::from(mixed.slots[usize::from(class.0)])),
        );
        stored.unwrap_or(Mask::constant(self.has(class)))
    }

    /// The cells whose block passes a test that has no class.
    pub fn mask_where(&self, simd: Simd, test: impl Fn(BlockId) -> bool) -> Mask {
        let Some(section) = self.as_mixed() else { return *Mask::constant(test(self.only)) };
        let palette = section.raw().2;
        let test = |slot: usize, _| palette[slot] != BlockId::UNKNOWN && test(palette[slot]);
        let mut masks = [Mask::EMPTY];
        simd.run(Select { section, test: &test, masks: &mut masks });
        masks[0]
    }

    /// The bytes that the section holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        self.mixed.as_ref().map_or(0, |mixed| {
            let arrays = size_of_val(&*mixed.groups) + size_of_val(&*mixed.masks);
            size_of::<(Mixed, [usize; 2])>() + arrays + mixed.section.heap_bytes()
        })
    }

    /// Puts a block in one cell, and returns the block that was there.
    #[inline]
    pub(crate) fn set(
        &mut self,
        cell: LocalPos,
        block: BlockId,
        classes_of: impl Fn(BlockId) -> Classes,
    ) -> BlockId {
        let old = self.get(cell);
        if old == block {
            return old;
        }
        let mixed = Arc::make_mut(self.mixed.get_or_insert_with(|| {
            Arc::new(Mixed {
                section: Section::uniform(old),
                everywhere: self.classes,
                slots: [u8::MAX; Class::COUNT],
                groups: Box::default(),
                masks: Box::default(),
            })
        }));
        let classes = classes_of(block);
        if mixed.section.set_within_palette(cell, block).is_some() {
            write(&mut mixed.masks, &mixed.groups, cell, classes);
            return old;
        }
        let mut section = std::mem::take(&mut mixed.section);
        section.set(cell, block);
        *self = if section.as_uniform().is_some() {
            Self::uniform(block, classes)
        } else {
            // The palette changed, so the classes may group differently. The old masks are still
            // right for every cell but this one.
            let grouping = Grouping::of(&section, &classes_of);
            let old_mask = |group: &Classes| *self.mask(Class(group.0.trailing_zeros() as u8));
            let mut masks: Box<[Mask]> = grouping.groups().iter().map(old_mask).collect();
            write(&mut masks, grouping.groups(), cell, classes);
            grouping.assemble(section, masks)
        };
        old
    }
}

#[inline]
fn write(masks: &mut [Mask], groups: &[Classes], cell: LocalPos, classes: Classes) {
    for (mask, &group) in masks.iter_mut().zip(groups) {
        mask.set(cell, classes.meets(group));
    }
}

/// The classes of a palette, sorted into groups on which all of its blocks agree.
struct Grouping {
    somewhere: Classes,
    everywhere: Classes,
    groups: [Classes; Class::COUNT],
    len: usize,
}

impl Grouping {
    fn of(section: &Section, classes_of: impl Fn(BlockId) -> Classes) -> Self {
        let palette = section.counts().map(|(block, _)| classes_of(block).0);
        let (somewhere, everywhere) =
            palette.clone().fold((0, Classes::ALL.0), |(any, all), c| (any | c, all & c));
        let varying = somewhere & !everywhere & !Classes::UNMASKED.0;
        let (mut groups, mut len) = ([Classes(varying); Class::COUNT], usize::from(varying != 0));
        for classes in palette {
            let before = len;
            for at in 0..before {
                let (held, lacked) = (groups[at].0 & classes, groups[at].0 & !classes);
                if held != 0 && lacked != 0 {
                    (groups[at], groups[len]) = (Classes(held), Classes(lacked));
                    len += 1;
                }
            }
        }
        Self { somewhere: Classes(somewhere), everywhere: Classes(everywhere), groups, len }
    }

    fn groups(&self) -> &[Classes] {
        &self.groups[..self.len]
    }

    fn assemble(&self, section: Section, masks: Box<[Mask]>) -> MaskedSection {
        let slots = std::array::from_fn(|class| {
            let slot = self.groups().iter().position(|group| group.has(Class(class as u8)));
            slot.map_or(u8::MAX, |slot| slot as u8)
        });
        let (everywhere, groups) = (self.everywhere, self.groups().into());
        let mixed = Some(Arc::new(Mixed { section, everywhere, slots, groups, masks }));
        MaskedSection { only: BlockId::AIR, classes: self.somewhere, mixed }
    }
}

/// Fills each mask with the cells whose palette slot passes that mask's test.
struct Select<'a> {
    section: &'a Section,
    test: &'a dyn Fn(usize, usize) -> bool,
    masks: &'a mut [Mask],
}

impl Kernel for Select<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (width, words, palette) = self.section.raw();
        let mut indices = [0; SECTION_VOLUME];
        if !self.masks.is_empty() {
            unpack_indices(self.section, false, &mut indices);
        }
        for (number, mask) in self.masks.iter_mut().enumerate() {
            let mut table = [0; SECTION_VOLUME];
            for (slot, entry) in table[..palette.len()].iter_mut().enumerate() {
                *entry = u8::from((self.test)(slot, number)) << 7;
            }
            let bits: &mut [u64] = bytemuck::cast_slice_mut(&mut mask.0);
            for (group, bits) in bits.iter_mut().enumerate() {
                let indices = &indices.as_chunks::<64>().0[group];
                let lookup = |at: usize| match width {
                    8 => table[usize::from(indices[at])],
                    _ => table[usize::from(words[group * 64 + at])],
                };
                *bits = match width {
                    ..=4 => isa.select_bytes(indices, &table.as_chunks().0[0]),
                    _ => isa.equal_bytes(&std::array::from_fn(lookup), &[1 << 7; 64]),
                };
            }
        }
    }
}

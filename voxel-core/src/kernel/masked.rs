//! A section together with a bit mask for each class of block, kept up to date as it is edited.
//!
//! Kernels ask of every cell whether it is solid, holds water, gives light and so on. A mask answers
//! for 256 cells at once, and takes 512 bytes. To keep few, classes on which all the blocks of the
//! palette agree form a *group* with one mask, and a class that all or none have needs no mask:
//!
//! ```text
//!           SOLID  DENSE  WATER  FULL_FLUID  EMITS
//! stone       1      1      0       0       0
//! air         0      0      0       0       0
//! water       0      0      1       1       0
//!           '- mask 0 -'  '-- mask 1 --'   none
//! ```

use triomphe::Arc;

use super::{Class, Classes, Isa, Kernel, Mask, unpack_low_bytes};
use crate::internal::{SectionExt, SimdExt};
use crate::{BlockId, LocalPos, SECTION_VOLUME, Section, Simd};

/// An index that is past the end of any list of masks.
const NO_MASK: u8 = u8::MAX;

/// A section as the map stores it. Cloning shares the arrays until one side is edited.
#[derive(Clone, Debug)]
pub struct MaskedSection {
    /// The block, if the section is uniform.
    only: BlockId,
    /// The classes that some cell has.
    classes: Classes,
    /// The cells and their masks, unless the section is uniform. This `Arc` has no weak count, so
    /// an edit learns by a plain read that they are not shared.
    mixed: Option<Arc<Mixed>>,
}

#[derive(Clone, Debug)]
struct Mixed {
    section: Section,
    /// The classes that every cell has.
    everywhere: Classes,
    /// For each class, the index of its mask, or [`NO_MASK`] if all cells have it or lack it.
    mask_of_class: [u8; Class::COUNT],
    /// The classes that each mask stands for. Most sections need just one.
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
        let palette: Vec<Classes> = section.palette().iter().map(slot_classes).collect();
        let mut masks = vec![Mask::EMPTY; grouping.groups().len()];
        let test = |slot: usize, mask: usize| palette[slot].meets(grouping.groups[mask]);
        simd.run(FillMasks { section: &section, test: &test, masks: &mut masks });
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
            |mixed| mixed.masks.get(usize::from(mixed.mask_of_class[usize::from(class.0)])),
        );
        stored.unwrap_or(Mask::constant(self.has(class)))
    }

    /// The cells whose block passes a test that has no class.
    pub fn mask_where(&self, simd: Simd, test: impl Fn(BlockId) -> bool) -> Mask {
        let Some(section) = self.as_mixed() else { return *Mask::constant(test(self.only)) };
        let palette = section.palette();
        let test = |slot: usize, _| palette[slot] != BlockId::UNKNOWN && test(palette[slot]);
        let mut masks = [Mask::EMPTY];
        simd.run(FillMasks { section, test: &test, masks: &mut masks });
        masks[0]
    }

    /// The bytes that the section holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        self.mixed.as_ref().map_or(0, |mixed| {
            let arrays = size_of_val(&*mixed.groups) + size_of_val(&*mixed.masks);
            let reference_count = size_of::<usize>();
            size_of::<Mixed>() + reference_count + arrays + mixed.section.heap_bytes()
        })
    }

    /// Does what [`Self::set`] does, unless that would change the palette or copy shared arrays.
    #[inline(always)]
    pub(crate) fn set_in_place(
        &mut self,
        cell: LocalPos,
        block: BlockId,
        classes: Classes,
    ) -> Option<BlockId> {
        let mixed = Arc::get_mut(self.mixed.as_mut()?)?;
        let old = mixed.section.set_within_palette(cell, block)?;
        write_cell(&mut mixed.masks, &mixed.groups, cell, classes);
        Some(old)
    }

    /// Puts a block in one cell, and returns the block that was there.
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
                mask_of_class: [NO_MASK; Class::COUNT],
                groups: Box::default(),
                masks: Box::default(),
            })
        }));
        let classes = classes_of(block);
        mixed.section.set(cell, block);
        // Where other blocks stand for the classes of the one that came and of the one that went, as
        // among colours, the groups are as they were.
        let has_others_like = |like: BlockId| {
            let wanted = classes_of(like);
            let cells_before = |(held, cells)| cells - usize::from(held == block);
            let is_like = |&(held, _): &(BlockId, usize)| classes_of(held) == wanted;
            mixed.section.counts().filter(is_like).any(|entry| cells_before(entry) > 0)
        };
        if mixed.section.as_uniform().is_none() && has_others_like(block) && has_others_like(old) {
            write_cell(&mut mixed.masks, &mixed.groups, cell, classes);
            return old;
        }
        let section = std::mem::take(&mut mixed.section);
        *self = if section.as_uniform().is_some() {
            Self::uniform(block, classes)
        } else {
            // The palette changed, so the classes may group differently. The old masks are still
            // right for every cell but this one.
            let grouping = Grouping::of(&section, &classes_of);
            let old_mask = |group: &Classes| *self.mask(group.first());
            let mut masks: Box<[Mask]> = grouping.groups().iter().map(old_mask).collect();
            write_cell(&mut masks, grouping.groups(), cell, classes);
            grouping.assemble(section, masks)
        };
        old
    }
}

#[inline]
fn write_cell(masks: &mut [Mask], groups: &[Classes], cell: LocalPos, classes: Classes) {
    for (mask, &group) in masks.iter_mut().zip(groups) {
        mask.set(cell, classes.meets(group));
    }
}

/// The classes of a palette, sorted into groups on which all of its blocks agree.
struct Grouping {
    /// The classes that some block has.
    somewhere: Classes,
    /// Those that every block has.
    everywhere: Classes,
    /// The first `len` are the groups.
    groups: [Classes; Class::COUNT],
    len: usize,
}

impl Grouping {
    fn of(section: &Section, classes_of: impl Fn(BlockId) -> Classes) -> Self {
        let palette = section.counts().map(|(block, _)| classes_of(block));
        let mut somewhere = Classes::NONE;
        let mut everywhere = Classes::ALL;
        palette.clone().for_each(|classes| {
            somewhere = somewhere | classes;
            everywhere = everywhere.within(classes);
        });
        let varying = somewhere.without(everywhere).without(Classes::UNMASKED);
        let len = usize::from(varying != Classes::NONE);
        let mut grouping = Self { somewhere, everywhere, groups: [varying; Class::COUNT], len };
        palette.for_each(|classes| grouping.split_by(classes));
        grouping
    }

    /// Splits each group of which a block has some classes and lacks others.
    fn split_by(&mut self, block: Classes) {
        for index in 0..self.len {
            let held = self.groups[index].within(block);
            let lacked = self.groups[index].without(block);
            if held != Classes::NONE && lacked != Classes::NONE {
                self.groups[index] = held;
                self.groups[self.len] = lacked;
                self.len += 1;
            }
        }
    }

    fn groups(&self) -> &[Classes] {
        &self.groups[..self.len]
    }

    fn assemble(&self, section: Section, masks: Box<[Mask]>) -> MaskedSection {
        let mask_of_class = std::array::from_fn(|class| {
            let group = self.groups().iter().position(|group| group.has(Class(class as u8)));
            group.map_or(NO_MASK, |group| group as u8)
        });
        let groups = self.groups().into();
        let mixed = Mixed { section, everywhere: self.everywhere, mask_of_class, groups, masks };
        MaskedSection { only: BlockId::AIR, classes: self.somewhere, mixed: Some(Arc::new(mixed)) }
    }
}

/// Fills each mask with the cells whose palette slot passes that mask's test.
struct FillMasks<'a> {
    section: &'a Section,
    /// Takes a slot of the palette and the index of a mask.
    test: &'a dyn Fn(usize, usize) -> bool,
    masks: &'a mut [Mask],
}

impl Kernel for FillMasks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        /// What the table of `select_bytes` holds for a slot that passes.
        const PASSES: u8 = 0x80;
        /// The most slots that `select_bits` can look up.
        const SLOTS_IN_BITS: usize = 128;
        let slot_count = self.section.palette().len();
        if self.masks.is_empty() {
            return;
        }
        let mut unpacked;
        let stored: &[u8] = bytemuck::cast_slice(self.section.words());
        let indices = match stored.as_array() {
            // Indices of eight bits are bytes already.
            Some(bytes) => bytes,
            None => {
                unpacked = [0; SECTION_VOLUME];
                unpack_low_bytes(self.section, &mut unpacked);
                &unpacked
            }
        };
        // Each word of a mask is a run of 64 cells.
        let runs = indices.as_chunks::<64>().0;
        for (number, mask) in self.masks.iter_mut().enumerate() {
            let passes = |slot: usize| (self.test)(slot, number);
            let mask_words: &mut [u64; 64] = bytemuck::cast_mut(mask);
            // A table of 16 bytes fits a register, where one shuffle looks up many cells.
            let mut table = [0; 16];
            if slot_count <= table.len() {
                for (slot, entry) in table[..slot_count].iter_mut().enumerate() {
                    *entry = if passes(slot) { PASSES } else { 0 };
                }
                for (bits, run) in mask_words.iter_mut().zip(runs) {
                    *bits = isa.select_bytes(run, &table);
                }
            } else if slot_count <= SLOTS_IN_BITS {
                for slot in 0..slot_count {
                    table[slot % 16] |= u8::from(passes(slot)) << (slot / 16);
                }
                for (bits, run) in mask_words.iter_mut().zip(runs) {
                    *bits = isa.select_bits(run, &table);
                }
            } else {
                fill_cell_by_cell(isa, self.section, indices, passes, mask_words);
            }
        }
    }
}

/// Fills a mask for a palette of any size. `low_bytes` has the low byte of each cell's slot.
#[inline(always)]
fn fill_cell_by_cell<I: Isa>(
    isa: I,
    section: &Section,
    low_bytes: &[u8; SECTION_VOLUME],
    passes: impl Fn(usize) -> bool,
    mask_words: &mut [u64; 64],
) {
    let mut table = [0; SECTION_VOLUME];
    for (slot, entry) in table[..section.palette().len()].iter_mut().enumerate() {
        *entry = u8::from(passes(slot));
    }
    let width = section.index_width();
    let words = section.words();
    for (run, bits) in mask_words.iter_mut().enumerate() {
        let look_up = |cell: usize| match width {
            8 => table[usize::from(low_bytes[run * 64 + cell])],
            _ => table[usize::from(words[run * 64 + cell])],
        };
        *bits = isa.equal_bytes(&std::array::from_fn(look_up), &[1; 64]);
    }
}

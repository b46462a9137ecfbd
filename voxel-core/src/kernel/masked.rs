//! A section together with a bit mask for each class of block, kept up to date as it is edited.
//!
//! Kernels ask of every cell whether it is solid, holds water, gives light and so on. A mask answers
//! for 256 cells at once, and takes 512 bytes. To keep few, classes on which all the blocks of the
//! palette agree form a *group* with one mask, and a class that all or none have needs no mask:
//!
//! ```text
//!           SOLID  DENSE  WATER  FULL_FLUID  LAVA
//! stone       1      1      0       0       0
//! air         0      0      0       0       0
//! water       0      0      1       1       0
//!           '- mask 0 -'  '-- mask 1 --'   none
//! ```

use triomphe::Arc;

use super::fill_masks::{FillMasks, cells_whose_slot};
use super::grouping::Grouping;
use super::sparse_mask::SparseMask;
use super::{Class, Classes, Mask, SparseMaskRef};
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
    /// The first class of each group, which stands for all of it.
    leaders: Classes,
    /// One for each of those, in their order. Most sections need just one.
    masks: Box<[Mask]>,
    emitters: SparseMask,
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
        let groups = grouping.groups();
        let mut masks = vec![Mask::EMPTY; groups.len()];
        let test = |slot: usize, mask: usize| palette[slot].meets(groups[mask]);
        simd.run(FillMasks { section: &section, test: &test, masks: &mut masks });
        let mut emitters = SparseMask::default();
        if grouping.somewhere.has(Class::EMITS) {
            let emits = |slot: usize| palette[slot].has(Class::EMITS);
            emitters = SparseMask::of(&cells_whose_slot(simd, &section, emits));
        }
        Self::assemble(section, &grouping, masks.into(), emitters)
    }

    fn assemble(
        section: Section,
        grouping: &Grouping,
        masks: Box<[Mask]>,
        emitters: SparseMask,
    ) -> Self {
        let mut mask_of_class = [NO_MASK; Class::COUNT];
        let mut leaders = Classes::NONE;
        for (index, group) in grouping.groups().iter().enumerate() {
            leaders = leaders | Classes::of([group.first()]);
            for class in group.iter() {
                mask_of_class[usize::from(class.0)] = index as u8;
            }
        }
        let everywhere = grouping.everywhere;
        let mixed = Mixed { section, everywhere, mask_of_class, leaders, masks, emitters };
        Self { only: BlockId::AIR, classes: grouping.somewhere, mixed: Some(Arc::new(mixed)) }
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

    /// Whether it stands in for a section that is not loaded.
    #[inline(always)]
    pub fn is_unknown(&self) -> bool {
        self.as_uniform() == Some(BlockId::UNKNOWN)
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

    /// The cells that have [`Class::EMITS`].
    #[inline(always)]
    pub fn emitters(&self) -> SparseMaskRef<'_> {
        match &self.mixed {
            Some(mixed) if self.has(Class::EMITS) => mixed.emitters.as_ref(),
            _ => SparseMaskRef::constant(self.has(Class::EMITS)),
        }
    }

    /// The cells whose block passes a test that has no class.
    pub fn mask_where(&self, simd: Simd, test: impl Fn(BlockId) -> bool) -> Mask {
        let Some(section) = self.as_mixed() else { return *Mask::constant(test(self.only)) };
        let palette = section.palette();
        cells_whose_slot(simd, section, |slot| {
            palette[slot] != BlockId::UNKNOWN && test(palette[slot])
        })
    }

    /// The bytes that the section holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        self.mixed.as_ref().map_or(0, |mixed| {
            let arrays = size_of_val(&*mixed.masks) + mixed.emitters.heap_bytes();
            let reference_count = size_of::<usize>();
            size_of::<Mixed>() + reference_count + arrays + mixed.section.heap_bytes()
        })
    }

    /// Does what [`Self::set`] does, unless that would change the palette or need memory.
    #[inline(always)]
    pub(crate) fn set_in_place(
        &mut self,
        cell: LocalPos,
        block: BlockId,
        classes: Classes,
    ) -> Option<BlockId> {
        let mixed = Arc::get_mut(self.mixed.as_mut()?)?;
        let emitters = mixed.emitters.layer_mut(cell.y());
        if emitters.is_none() && classes.has(Class::EMITS) {
            return None;
        }
        let old = mixed.section.set_within_palette(cell, block)?;
        write_cell(&mut mixed.masks, mixed.leaders, cell, classes);
        if let Some(emitters) = emitters {
            emitters.set(cell.index(), classes.has(Class::EMITS));
        }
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
                leaders: Classes::NONE,
                masks: Box::default(),
                emitters: SparseMask::of(Mask::constant(self.classes.has(Class::EMITS))),
            })
        }));
        let classes = classes_of(block);
        mixed.section.set(cell, block);
        mixed.emitters.set(cell, classes.has(Class::EMITS));
        // Where other blocks stand for the classes of the one that came and of the one that went, as
        // among colours, the groups are as they were.
        let has_others_like = |like: BlockId| {
            let wanted = classes_of(like);
            let cells_before = |(held, cells)| cells - usize::from(held == block);
            let is_like = |&(held, _): &(BlockId, usize)| classes_of(held) == wanted;
            mixed.section.counts().filter(is_like).any(|entry| cells_before(entry) > 0)
        };
        if mixed.section.as_uniform().is_none() && has_others_like(block) && has_others_like(old) {
            write_cell(&mut mixed.masks, mixed.leaders, cell, classes);
            return old;
        }
        let section = std::mem::take(&mut mixed.section);
        if section.as_uniform().is_some() {
            *self = Self::uniform(block, classes);
            return old;
        }
        // The palette changed, so the classes may group differently. The old masks are still right
        // for every cell but this one.
        let grouping = Grouping::of(&section, &classes_of);
        let mut emitters = std::mem::take(&mut mixed.emitters);
        if !grouping.somewhere.has(Class::EMITS) {
            emitters = SparseMask::default();
        }
        let new_mask = |group: &Classes| {
            let mut mask = *self.mask(group.first());
            mask.set(cell, classes.meets(*group));
            mask
        };
        let masks = grouping.groups().iter().map(new_mask).collect();
        *self = Self::assemble(section, &grouping, masks, emitters);
        old
    }
}

#[inline]
fn write_cell(masks: &mut [Mask], leaders: Classes, cell: LocalPos, classes: Classes) {
    for (mask, class) in masks.iter_mut().zip(leaders.iter()) {
        mask.set(cell, classes.has(class));
    }
}

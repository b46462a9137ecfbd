//! A box too large for the memory that is left is an error, and changes nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use voxrt_core::internal::{BoxArraysExt, ClipboardExt, SectionMapExt};
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, EditError, SectionMap};

thread_local! {
    /// The bytes that this thread may still allocate, if there is a limit.
    static BUDGET: Cell<Option<usize>> = const { Cell::new(None) };
}

struct Limited;

// SAFETY: it hands on every call to the system's allocator, or reports failure.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(left) = BUDGET.get() {
            let Some(left) = left.checked_sub(layout.size()) else { return std::ptr::null_mut() };
            BUDGET.set(Some(left));
        }
        // SAFETY: the caller keeps to the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BUDGET.set(BUDGET.get().map(|left| left + layout.size()));
        // SAFETY: the pointer came from `alloc`, and so from the system.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Limited = Limited;

/// Runs an edit with ever more memory until it works. Each failure must leave the map as it was.
#[track_caller]
fn assert_fails_cleanly(
    map: &mut SectionMap,
    edit: impl Fn(&mut SectionMap) -> Result<(), EditError>,
) {
    let contents = |map: &SectionMap| (map.len(), map.memory_bytes());
    let before = contents(map);
    for (failures, budget) in (1 << 18..).step_by(700_000).enumerate() {
        BUDGET.set(Some(budget));
        let result = edit(map);
        BUDGET.set(None);
        if result.is_ok() {
            return assert!(failures >= 5, "the edit is too small to test anything");
        }
        assert_eq!((result, contents(map)), (Err(EditError::OutOfMemory), before));
    }
}

fn empty_map() -> SectionMap {
    SectionMap::new(BlockTable::builtin())
}

/// A sheet that is one cell thick, so that it touches many sections, of 16 kinds of block.
fn sheet() -> (BlockBox, Vec<BlockId>) {
    let area = BlockBox::new([0, 0, 0], [639, 0, 479]);
    (area, area.cells().map(|cell| BlockId(cell.x as u32 % 16)).collect())
}

fn map_with_sheet() -> (SectionMap, BlockBox) {
    let mut map = empty_map();
    let (area, blocks) = sheet();
    map.write_box(area, &blocks).unwrap();
    (map, area)
}

#[test]
fn a_fill_without_enough_memory_is_an_error() {
    let area = BlockBox::new([1; 3], [700; 3]);
    assert_fails_cleanly(&mut empty_map(), |map| map.fill(area, BlockId(1)));

    let (mut map, area) = map_with_sheet();
    let above = BlockBox::new(area.min().offset([0, 1, 0]), area.max().offset([0, 1, 0]));
    assert_fails_cleanly(&mut map, |map| map.fill(above, BlockId(1)));
}

#[test]
fn writing_a_box_without_enough_memory_is_an_error() {
    let (area, blocks) = sheet();
    assert_fails_cleanly(&mut empty_map(), |map| map.write_box(area, &blocks));
}

#[test]
fn a_copy_without_enough_memory_is_an_error() {
    let (mut map, area) = map_with_sheet();
    assert_fails_cleanly(&mut map, |map| map.copy(area).map(drop));
}

#[test]
fn a_paste_without_enough_memory_is_an_error() {
    let (source, area) = map_with_sheet();
    let clip = source.copy(area).unwrap();
    for keep_under_air in [false, true] {
        assert_fails_cleanly(&mut empty_map(), |map| {
            let plan = map.plan_paste(&clip, BlockPos::new(3, 3, 3), keep_under_air)?;
            map.paste(plan).map(drop)
        });
    }
}

#[test]
fn reading_a_box_needs_no_memory() {
    let (map, area) = map_with_sheet();
    let (_, blocks) = sheet();
    let mut read = vec![BlockId::AIR; blocks.len()];
    BUDGET.set(Some(0));
    let result = map.read_box(area, &mut read);
    BUDGET.set(None);
    assert!(result.is_ok() && read == blocks);
}

//! Palette sections and the section map, against flat arrays.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use voxrt_core::internal::{Class, Classes, MapSettingsExt, RawSection, SectionExt, SectionMapExt};
use voxrt_core::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[derive(Clone, Debug)]
enum Op {
    Set(usize, u32),
    Scatter { step: usize, count: usize, first: u32 },
    Fill(usize, usize, u32),
}

fn op() -> impl Strategy<Value = Op> {
    prop_oneof![
        6 => (0..8usize, 0..6u32).prop_map(|(cell, id)| Op::Set(cell * 571, id)),
        2 => (1..99usize, 1..600usize, 0..40u32).prop_map(|(step, count, first)| Op::Scatter { step, count, first }),
        2 => (0..4096usize, 0..4096usize, 0..6u32).prop_map(|(a, b, id)| Op::Fill(a, b, id)),
        1 => (0..6u32).prop_map(|id| Op::Fill(0, 4095, id)),
    ]
}

/// The cells that an operation writes, with their blocks.
fn writes(op: &Op) -> Vec<(LocalPos, BlockId)> {
    let corner = |index| SectionPos::default().block(LocalPos::from_index(index));
    match *op {
        Op::Set(cell, id) => vec![(LocalPos::from_index(cell), BlockId(id))],
        Op::Scatter { step, count, first } => (0..count)
            .map(|at| (LocalPos::from_index(at * step), BlockId(first + at as u32)))
            .collect(),
        Op::Fill(a, b, id) => BlockBox::new(corner(a), corner(b))
            .cells()
            .map(|at| (at.local(), BlockId(id)))
            .collect(),
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_section_behaves_as_a_flat_array(ops in prop::collection::vec(op(), 1..30)) {
        let (mut section, mut flat) = (Section::default(), [BlockId::AIR; 4096]);
        for op in ops {
            if let Op::Fill(a, b, id) = op {
                section.fill(LocalPos::from_index(a), LocalPos::from_index(b), BlockId(id));
            }
            for (cell, block) in writes(&op) {
                let old = std::mem::replace(&mut flat[cell.index()], block);
                if !matches!(op, Op::Fill(..)) {
                    prop_assert_eq!(section.set(cell, block), old);
                }
            }
            prop_assert!(section.to_ids() == flat);
            prop_assert_eq!(section.as_uniform().is_some(), flat == [flat[0]; 4096]);
            prop_assert_eq!(section.counts().map(|(_, count)| count).sum::<usize>(), 4096);
        }
        for (block, count) in section.counts() {
            prop_assert_eq!(count, flat.iter().filter(|&&id| id == block).count());
        }
        prop_assert_eq!(Section::from_ids(&flat), section);
    }

    /// The palette may repeat a block, have entries that no cell uses, or be too short.
    #[test]
    fn packed_indices_give_their_cells_or_an_error(
        width in prop::sample::select(vec![1, 2, 4, 8]),
        used in prop::collection::vec(any::<u8>(), 1..60),
        (entries, kinds) in (1..300u32, 1..600u32),
    ) {
        let index = |cell: usize| usize::from(used[cell / 5 % used.len()]) % (1 << width);
        let mut indices = vec![0; 512 * width];
        (0..4096).for_each(|cell| indices[cell * width / 8] |= (index(cell) << (cell * width % 8)) as u8);
        let palette = Vec::from_iter((0..entries).map(|at| BlockId(at % kinds)));
        let section = RawSection { palette: (&palette).into(), indices: &indices }.to_section();
        let cells: Option<Vec<_>> = (0..4096).map(|cell| palette.get(index(cell)).copied()).collect();
        prop_assert_eq!(section.is_ok(), cells.is_some());
        if let (Ok(mut section), Some(mut cells)) = (section, cells) {
            for at in 0..40 {
                prop_assert!(section.to_ids()[..] == cells);
                cells[at] = BlockId(at as u32 * 31);
                section.set(LocalPos::from_index(at), cells[at]);
            }
            for (block, count) in section.counts() {
                prop_assert_eq!(count, cells.iter().filter(|&&id| id == block).count());
            }
        }
    }

    #[test]
    fn masks_follow_every_edit(ops in prop::collection::vec(op(), 1..12), stride in 1..50u32, simd in 0..3usize) {
        let simd = Simd::available().nth(simd).unwrap_or_default();
        let mut map = SectionMap::new(BlockTable::builtin()).with_simd(simd);
        let pos = SectionPos::new(-1, 2, 3);
        let states = map.table().len() as u32;
        for (cell, block) in ops.iter().flat_map(writes) {
            map.set_block(pos.block(cell), BlockId(block.0 * stride * 37 % states)).unwrap();
        }
        let edited = map.masked(pos).clone();
        map.insert(pos, edited.to_section()).unwrap();
        prop_assert_eq!(edited.classes(), map.masked(pos).classes());
        prop_assert_eq!(edited.is_all(Class::DENSE), map.masked(pos).is_all(Class::DENSE));
        let glowing = Vec::from_iter(LocalPos::all().filter(|&cell| map.table().traits(edited.get(cell)).emission > 0));
        for emitters in [edited.emitters(), map.masked(pos).emitters()] {
            prop_assert_eq!(&Vec::from_iter(emitters.cells()), &glowing);
            prop_assert_eq!(&Vec::from_iter((0..16).flat_map(|y| emitters.layer(y).cells_in_layer(y))), &glowing);
        }
        for cell in LocalPos::all().step_by(7) {
            let classes = Classes::of_block(map.table(), edited.get(cell));
            for class in [Class::SOLID, Class::SKY_EXCEPTION, Class::WATER, Class::SHADES_LIKE_SOLID, Class::seals(Face::Up)] {
                prop_assert_eq!(edited.mask(class).get(cell), classes.has(class));
                prop_assert_eq!(map.masked(pos).mask(class).get(cell), classes.has(class));
            }
        }
    }
}

#[test]
fn a_growing_and_shrinking_palette_keeps_every_cell() {
    let stone = BlockId(1);
    let (mut section, mut flat) = (Section::uniform(stone), [stone; 4096]);
    let mut set = |section: &mut Section, cell: usize, block| {
        section.set(LocalPos::from_index(cell), block);
        flat[cell] = block;
        assert!(section.to_ids() == flat);
        let not_air =
            section.counts().filter(|&(id, _)| id != BlockId::AIR).map(|(_, count)| count);
        assert_eq!(not_air.sum::<usize>(), flat.iter().filter(|&&id| id != BlockId::AIR).count());
    };
    (0..300).for_each(|at| set(&mut section, at * 13, BlockId(at as u32 + 2)));
    let grown = section.heap_bytes();
    (0..5000).for_each(|id| set(&mut section, 1, BlockId(id)));
    assert_eq!(section.heap_bytes(), grown, "entries that fall out of use are reused");
    (0..300).for_each(|at| set(&mut section, at * 13, stone));
    assert!(section.heap_bytes() < 700, "two blocks need one bit a cell");
    set(&mut section, 1, stone);
    assert_eq!((section.as_uniform(), section.heap_bytes()), (Some(stone), 0));
}

#[test]
fn a_section_holds_4096_different_blocks() {
    let mut section = Section::from_ids(&std::array::from_fn(|at| BlockId(at as u32)));
    assert_eq!(section.set(LocalPos::from_index(9), BlockId(5000)), BlockId(9));
    assert_eq!(
        (section.counts().count(), section.get(LocalPos::from_index(9))),
        (4096, BlockId(5000))
    );
}

#[test]
fn negative_coordinates_round_down() {
    for (at, section, local) in [(-1, -1, 15), (-16, -1, 0), (-17, -2, 15)] {
        let pos = BlockPos::new(at, at, at);
        assert_eq!(pos.section(), SectionPos::new(section, section, section));
        assert_eq!(pos.local(), LocalPos::new(local, local, local));
        assert_eq!(pos.section().block(pos.local()), pos);
    }
    assert_eq!(BlockPos::containing([-0.5; 3]), BlockPos::new(-1, -1, -1));
}

#[test]
fn bad_palettes_are_named() {
    let error = |result: Result<Section, SectionError>| result.unwrap_err().to_string();
    let two = [BlockId(0), BlockId(1)];
    assert!(error(Section::from_palette(&[], &[0; 4096])).contains("not 0"));
    assert!(error(Section::from_palette(&two, &[2; 4096])).contains("index 2"));
    assert!(error(Section::from_packed(&two, &[0; 64])).contains("needs 256 packed longs, not 64"));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let map = SectionMap::new(BlockTable::builtin()).with_absent(Absent::Unknown);
    let mut map = map.with_height(-64..=319).unwrap();
    let stone = map.table().id("stone").unwrap();
    let mut refused = |from: [i32; 3], to: [i32; 3], block| {
        let error = map.fill(BlockBox::new(from, to), block).unwrap_err();
        assert!(map.is_empty());
        error.to_string()
    };
    assert!(refused([0, 0, 0], [31, 15, 14], stone).contains("section (0, 0, 0) is not loaded"));
    assert!(refused([0, 0, 0], [15, 335, 15], stone).contains("y = 335"));
    assert!(refused([0, 0, 0], [15, 15, 15], BlockId::UNKNOWN).contains("no block with the id"));
    assert!(refused([0, 0, 0], [i32::MAX, 15, 15], stone).contains("out of range"));
    assert!(refused([0, 0, 0], [99_999, 15, 99_999], stone).contains("the limit for one call"));
    assert_eq!(map.block(BlockPos::new(0, 0, 0)), BlockId::UNKNOWN);
    assert_eq!(map.block(BlockPos::new(0, 320, 0)), BlockId::AIR);
}

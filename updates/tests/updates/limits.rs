//! What would never end, or would take long, is spread over ticks.

use voxrt_core::internal::SectionMapExt;
use voxrt_updates::limits::*;

use crate::*;

#[test]
fn a_still_ocean_has_nothing_booked_and_waking_it_costs_only_its_shores() {
    let mut lab = Lab::new();
    lab.fill([-33, 0, -33], [32, 32, 32], "glass");
    lab.fill([-32, 1, -32], [31, 32, 31], "water");
    assert_eq!(lab.tick(), TickReport::default());
    assert_eq!(lab.engine.memory_bytes(), 0);
    lab.engine.wake(&lab.map, BlockBox::new([-40; 3], [40; 3])).unwrap();
    assert_eq!(lab.tick().block_ticks, 64 * 64 * 32 - 62 * 62 * 30);
    lab.settle();
    lab.tick();
    let too_large = lab.engine.wake(&lab.map, BlockBox::new([0; 3], [256; 3]));
    assert_eq!(too_large, Err(UpdateError::TooManyCells(257 * 257 * 257)));
}

#[test]
fn ticks_past_the_limit_wait_in_their_order() {
    let mut lab = Lab::new();
    let area = BlockBox::new([0, 0, 0], [49, 29, 49]);
    area.cells().for_each(|cell| _ = lab.engine.book_tick(&lab.map, cell, 1).unwrap());
    let [first, second] = [lab.tick(), lab.tick()];
    assert_eq!((first.due.len(), first.booked), (MAX_TICKS_PER_QUEUE, second.due.len()));
    assert!(first.due.iter().chain(&second.due).map(|tick| tick.position).eq(area.cells()));
}

#[test]
fn a_fall_into_nothing_stops_growing() {
    let mut lab = Lab::new();
    lab.put([0, 30_000_000, 0], "glass");
    for side in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
        lab.put([side[0], 30_000_000, side[1]], "glass");
    }
    lab.write([0, 30_000_000, 0], "water");
    lab.settle();
    lab.expect([0, 30_000_000 - MAX_FREE_FALL, 0], "water[level=8]");
    lab.expect([0, 30_000_000 - MAX_FREE_FALL - 32, 0], "air");
    assert!(lab.map.positions().count() < 300);
}

#[test]
fn a_long_chain_of_breaks_goes_on_in_later_ticks() {
    let mut lab = Lab::new();
    lab.fill([0, 0, 0], [0, 4999, 0], "red_carpet");
    assert_eq!(lab.write([0, 0, 0], "air").len(), 2 + MAX_CHAIN as usize);
    lab.settle();
    lab.expect([0, 4999, 0], "air");
}

#[test]
fn a_lake_that_hardens_all_at_once_does_so_within_the_budget() {
    let mut lab = Lab::new();
    lab.fill([-151, 0, -151], [151, 2, 151], "glass");
    lab.fill([-150, 1, -150], [150, 1, 150], "lava");
    lab.fill([-150, 2, -150], [150, 2, 150], "water");
    assert!(lab.write([0, 0, 0], "stone").len() < 2 * MAX_ANSWERS);
    lab.settle();
    for far in [-150, 150] {
        lab.expect([far, 1, -far], "obsidian");
    }
}

#[test]
fn only_so_many_blocks_fall_at_once_and_none_is_lost() {
    let mut lab = Lab::new();
    lab.fill([0, 0, 0], [99, 0, 99], "stone");
    lab.fill([0, 4, 0], [99, 4, 99], "sand");
    lab.engine.wake(&lab.map, BlockBox::new([0, 4, 0], [99, 4, 99])).unwrap();
    lab.run(3);
    assert_eq!(lab.engine.falling_blocks().len(), MAX_FALLING_BLOCKS);
    lab.settle();
    assert!(
        BlockBox::new([0, 1, 0], [99, 1, 99])
            .cells()
            .all(|cell| lab.map.block(cell) == lab.id("sand"))
    );
}

#[test]
fn nothing_goes_wrong_at_the_ends_of_the_coordinates() {
    let mut lab = Lab::new();
    let [low, high] = [-COORDINATE_LIMIT, COORDINATE_LIMIT - 1];
    lab.put([high, low, high], "stone");
    lab.write([high, low + 1, high], "water");
    lab.write([low, low, low], "sand");
    lab.put([0, high - 1, 0], "stone");
    assert!(lab.place("oak_door", Click::new([0, high - 1, 0], Face::Up)).is_empty());
    lab.settle();
    lab.expect([high - 1, low, high], "water");
    assert!(
        blasted_cells(&lab.map, &(), &Blast::new([high, low, high].map(f64::from), 9.0)).is_ok()
    );
    let nan = Click::new([0, 0, 0], Face::Up).looking(f32::NAN, 0.0);
    assert_eq!(placement(&lab.map, &(), BlockId(1), &nan), Err(UpdateError::NotFinite("yaw")));
}

#[test]
fn a_column_of_100_000_sand_comes_down_within_the_budget() {
    let mut lab = Lab::new();
    lab.fill([0, 1, 0], [0, 100_000, 0], "sand");
    lab.engine.wake(&lab.map, BlockBox::new([0, 1, 0], [0, 100_000, 0])).unwrap();
    for _ in 0..50 {
        let report = lab.tick();
        assert!(report.block_ticks <= MAX_TICKS_PER_QUEUE);
        assert!(report.falling <= MAX_FALLING_BLOCKS);
        assert!(lab.engine.memory_bytes() < 32 << 20);
    }
    lab.expect([0, 0, 0], "sand");
}

#[test]
fn a_mass_of_leaves_with_no_log_counts_up_within_the_budget() {
    let mut lab = Lab::new();
    let mass = BlockBox::new([0; 3], [41; 3]);
    lab.fill([0; 3], [41; 3], "oak_leaves[distance=5]");
    lab.engine.wake(&lab.map, mass).unwrap();
    assert_eq!(lab.tick().block_ticks, MAX_TICKS_PER_QUEUE);
    lab.settle();
    let rootless = lab.id("oak_leaves[distance=7]");
    assert!(mass.cells().all(|cell| lab.map.block(cell) == rootless));
}

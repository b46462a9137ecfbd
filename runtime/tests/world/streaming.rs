//! Viewers, and what they want.

use std::collections::BTreeSet;

use super::*;

fn streamed() -> World {
    builder().absent(Absent::Unknown).height(-16..=31).build().unwrap()
}

/// Loads and unloads as the world asks, and checks that the two alternate for each section.
fn supply(world: &mut World, loaded: &mut BTreeSet<SectionPos>) -> [usize; 2] {
    let (unwanted, wanted) = (world.take_unwanted(), world.take_wanted(usize::MAX));
    for &pos in &unwanted {
        assert!(loaded.remove(&pos) && world.unload_section(pos));
    }
    for &pos in &wanted {
        assert!(loaded.insert(pos));
        world.load_section(pos, Section::uniform(BlockId(u32::from(pos.y < 0)))).unwrap();
    }
    [wanted.len(), unwanted.len()]
}

#[test]
fn a_view_covers_its_radius_and_one_ring_nearest_first() {
    let mut world = streamed();
    world.add_viewer([8.0; 3], View::new(4)).unwrap();
    let mut wanted = world.take_wanted(4);
    assert_eq!(wanted[..3], [section(0, 1, 0), section(0, 0, 0), section(0, -1, 0)]);
    wanted.extend(world.take_wanted(usize::MAX));
    assert!(wanted.iter().map(|pos| pos.x * pos.x + pos.z * pos.z).is_sorted());
    assert!(wanted.contains(&section(5, 0, 1)) && !wanted.contains(&section(6, 0, 0)));
    assert_eq!(wanted.len(), world.progress().wanted);
    assert_eq!(world.take_wanted(1), []);

    let mut unbounded = builder().absent(Absent::Unknown).build().unwrap();
    unbounded.add_viewer([0.0, 1e6, 0.0], View::new(2).vertical(3)).unwrap();
    let layers: BTreeSet<_> = unbounded.take_wanted(usize::MAX).iter().map(|pos| pos.y).collect();
    assert_eq!(layers, (62_496..=62_504).collect());
}

#[test]
fn pacing_over_a_border_reloads_nothing() {
    let (mut world, mut loaded) = (streamed(), BTreeSet::new());
    let viewer = world.add_viewer([15.0, 0.0, 0.0], View::new(2)).unwrap();
    supply(&mut world, &mut loaded);
    for x in [17.0, 15.0, 31.0, -15.0] {
        world.move_viewer(viewer, [x, 500.0, 0.0]).unwrap();
        assert_eq!(supply(&mut world, &mut loaded), [0, 0]);
    }
    world.move_viewer(viewer, [33.0, 0.0, 0.0]).unwrap();
    assert_eq!(supply(&mut world, &mut loaded), [42, 42]);
}

#[test]
fn viewers_do_not_unload_each_others_terrain() {
    let (mut world, mut loaded) = (streamed(), BTreeSet::new());
    world.add_viewer([0.0; 3], View::new(3)).unwrap();
    supply(&mut world, &mut loaded);
    let theirs = loaded.clone();
    let other = world.add_viewer([40.0, 0.0, 0.0], View::new(3)).unwrap();
    for x in [40.0, 80.0, -60.0, 300.0, 10.0] {
        world.move_viewer(other, [x, 0.0, 0.0]).unwrap();
        supply(&mut world, &mut loaded);
        assert!(loaded.is_superset(&theirs));
    }
    world.remove_viewer(other).unwrap();
    supply(&mut world, &mut loaded);
    assert_eq!(loaded, theirs);
    assert_eq!(world.remove_viewer(other), Err(WorldError::NoSuchViewer(other)));
}

#[test]
fn a_teleport_drops_the_jobs_left_behind() {
    let (mut world, mut loaded) = (streamed(), BTreeSet::new());
    let viewer = world.add_viewer([0.0; 3], View::new(6)).unwrap();
    supply(&mut world, &mut loaded);
    assert!(world.progress().published < loaded.len());
    world.move_viewer(viewer, [10_000.0, 0.0, 0.0]).unwrap();
    supply(&mut world, &mut loaded);
    let meshed = Screen::default().refresh(&mut world);
    assert_eq!(meshed.len(), loaded.len() / 3);
    assert!(meshed.iter().map(|pos| (pos.x - 625).pow(2) + pos.z.pow(2)).is_sorted());
}

#[test]
fn progress_counts_an_empty_section_as_published() {
    let (mut world, mut loaded) = (streamed(), BTreeSet::new());
    world.add_viewer([0.0; 3], View::new(2)).unwrap();
    let figures = |world: &mut World| {
        let Progress { wanted, loaded, published, .. } = world.progress();
        [wanted, loaded, published]
    };
    assert_eq!(figures(&mut world), [111, 0, 0]);
    supply(&mut world, &mut loaded);
    assert_eq!(figures(&mut world), [111, 111, 74]);
    world.update().unwrap();
    assert_eq!(figures(&mut world), [111, 111, 111]);
}

#[test]
fn a_bad_view_or_position_is_refused() {
    let mut world = streamed();
    assert_eq!(world.add_viewer([0.0; 3], View::new(65)), Err(WorldError::ViewRadius(65)));
    assert_eq!(
        world.add_viewer([0.0; 3], View::new(2).vertical(0)),
        Err(WorldError::ViewRadius(0))
    );
    assert_eq!(world.add_viewer([f64::NAN; 3], View::new(2)), Err(WorldError::ViewerPosition));
    world.add_viewer([1e300, 0.0, 0.0], View::new(2)).unwrap();
    assert!(world.take_wanted(usize::MAX).iter().all(|pos| pos.checked().is_ok()));
}

/// Moves a viewer, and streams by hand as a host that knows nothing of edits does.
fn walk_by_hand(world: &mut World, viewer: ViewerId, x: f64) {
    let terrain = voxrt_worldgen::Terrain::new(7, world.blocks()).unwrap();
    world.move_viewer(viewer, [x, 70.0, 0.0]).unwrap();
    for pos in world.take_unwanted() {
        world.unload_section(pos);
    }
    let wanted = world.take_wanted(usize::MAX);
    world.load_terrain(&terrain, &wanted).unwrap();
    world.update().unwrap();
}

#[test]
fn streaming_by_hand_keeps_a_build_and_nothing_else() {
    let options = builder().absent(Absent::Unknown).height(-64..=319).meshing(false);
    let mut world = options.build().unwrap();
    let viewer = world.add_viewer([0.0; 3], View::new(2)).unwrap();
    walk_by_hand(&mut world, viewer, 0.0);
    world.set_block([0, 200, 0], "glowstone").unwrap();
    let memory = Vec::from_iter((1..=60).map(|hop| {
        walk_by_hand(&mut world, viewer, f64::from(hop) * 128.0);
        world.memory_bytes()
    }));
    assert_eq!(world.get_block([0, 200, 0]), BlockId::UNKNOWN);
    let peak = |hops: &[usize]| *hops.iter().max().unwrap();
    assert!(peak(&memory[40..]) < peak(&memory[..20]) * 5 / 4, "{memory:?}");

    walk_by_hand(&mut world, viewer, 0.0);
    assert_eq!(name_at(&world, [0, 200, 0]), "glowstone");
}

#[test]
fn a_host_that_keeps_its_own_blocks_can_have_edits_dropped() {
    let mut world = builder().absent(Absent::Unknown).keep_edits(false).build().unwrap();
    world.load_section([0, 0, 0], Section::default()).unwrap();
    world.set_block([0, 0, 0], "stone").unwrap();
    world.unload_section([0, 0, 0]);
    world.load_section([0, 0, 0], Section::default()).unwrap();
    assert_eq!(world.get_block([0, 0, 0]), BlockId::AIR);
}

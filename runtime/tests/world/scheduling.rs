//! What is done first, and when an update stops.

use std::time::Duration;

use super::*;

fn floor(builder: WorldBuilder) -> World {
    let mut world = builder.build().unwrap();
    world.fill([-320, 0, -320], [319, 3, 319], "stone").unwrap();
    world
}

#[test]
fn a_section_has_one_pending_job_however_often_it_is_edited() {
    let mut world = builder().light(false).build().unwrap();
    for edit in 0..10_000 {
        world.set_block([8, 8, 8], BlockId(1 + edit % 2)).unwrap();
    }
    let jobs = world.take_jobs(usize::MAX).unwrap();
    assert_eq!(jobs.iter().map(Job::sections).collect::<Vec<_>>(), [[section(0, 0, 0)]]);
}

#[test]
fn a_spent_budget_still_makes_progress_nearest_first() {
    let (mut world, mut screen) = (floor(builder()), Screen::default());
    world.add_viewer([200.0, 8.0, -100.0], View::NONE).unwrap();
    let mut order = Vec::new();
    while world.update_for(Duration::ZERO).unwrap() == UpdateStatus::OutOfTime {
        order.extend(screen.take(&mut world));
        assert_eq!(world.progress().published, order.len());
    }
    order.extend(screen.take(&mut world));
    assert_eq!(order.len(), 1600);
    assert!(order.iter().map(|pos| (pos.x - 12).pow(2) + (pos.z + 7).pow(2)).is_sorted());
    assert_eq!(screen, Screen::fresh(&world, builder()));
}

#[test]
fn a_small_edit_is_meshed_before_all_else() {
    let mut world = floor(builder());
    world.add_viewer([0.0; 3], View::NONE).unwrap();
    while world.take_meshes().count() == 0 {
        world.update_for(Duration::ZERO).unwrap();
    }
    world.set_block([296, 4, 296], "stone").unwrap();
    let first = std::iter::repeat_with(|| {
        world.update_for(Duration::ZERO).unwrap();
        world.take_meshes().next()
    });
    assert_eq!(first.flatten().next().unwrap().section, section(18, 0, 18));

    world.set_block([-296, 4, 296], "stone").unwrap();
    assert!(world.take_jobs(1).unwrap()[0].is_urgent());
}

#[test]
fn meshing_pauses_at_the_limit_of_untaken_meshes() {
    let mut unmerged = voxrt_mesher::MeshOptions::default();
    unmerged.merge = false;
    let builder = || builder().mesh_options(unmerged);
    let options = || builder().threads(2).mesh_limit(8 << 20);
    let (mut world, mut screen) = (options().build().unwrap(), Screen::default());
    world.fill([0, 0, 0], [63, 63, 63], "oak_leaves").unwrap();
    let mut pauses = 0;
    while world.update().unwrap() == UpdateStatus::MeshesFull {
        assert!((1..32).contains(&screen.take(&mut world).len()));
        pauses += 1;
    }
    screen.take(&mut world);
    assert!(pauses >= 2);
    assert_eq!(screen, Screen::fresh(&world, builder()));
}

#[test]
fn light_and_meshing_can_each_be_off() {
    let mut server = builder().meshing(false).build().unwrap();
    server.set_block([0, 0, 0], "torch").unwrap();
    assert_eq!(Screen::default().refresh(&mut server), []);
    assert_eq!(server.get_light([1, 0, 0]).unwrap().block, 13);

    let mut model = builder().light(false).build().unwrap();
    model.set_block([0, 0, 0], "torch").unwrap();
    assert_eq!(Screen::default().refresh(&mut model), [section(0, 0, 0)]);
    assert_eq!(model.get_light([1, 0, 0]), None);
}

#[test]
fn no_mesh_that_waited_is_given_with_other_looks() {
    let mut world = world();
    world.set_block([8, 8, 8], "stone").unwrap();
    world.update().unwrap();
    let looks = BlockTable::clone(world.blocks());
    voxrt_runtime::internal::DressingWorldExt::take_looks(&mut world, looks).unwrap();
    assert_eq!(world.take_meshes().count(), 0);
    world.update().unwrap();
    assert_eq!(world.take_meshes().count(), 1);
}

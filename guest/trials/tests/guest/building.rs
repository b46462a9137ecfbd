//! Blocks against the host's ground, and what the host is sent of them.

use crate::*;

/// Up along +Z, through the origin.
fn slope() -> Vec<Triangle> {
    level::ground([-32.0; 2], [32.0; 2], 8.0, |_, z| 0.3 * z)
}

#[test]
fn a_block_and_a_torch_are_placed_on_a_slope_and_reach_the_host() {
    let mut game = Game::new();
    game.enter(&slope(), [0.5, 0.3, 0.5]).unwrap();
    game.look(0.0, 25.0);
    let planks = game.place(PLANKS).unwrap();
    assert_eq!((&*planks.before, &*planks.after), ("air", "oak_planks"));
    assert!((planks.position[1] - 0.3 * planks.position[2]).abs() < 1.0, "{planks:?}");
    game.look(90.0, 40.0);
    let torch = game.place(TORCH).unwrap();
    assert_eq!(torch.after, "torch");

    game.tick_until("the lamp", |rig| rig.scene.lamps.len() == 1).unwrap();
    game.ticks(5).unwrap();
    assert!(game.scene.is_solid(planks.position) && !game.scene.is_solid(torch.position));
    let batches = game.scene.meshes.values().flatten();
    let mut vertices = batches.flat_map(|batch| &batch.quads).flat_map(|quad| quad.0);
    assert!(vertices.any(|vertex| vertex.light[0] > 100), "nothing is lit");
    assert!(game.told().any(|it| matches!(it, Event::Sound(sound) if sound.name == "wood_place")));

    game.look(0.0, 25.0);
    game.ticks(1).unwrap();
    let outline = game.host.entities().outline;
    assert_eq!(outline[0].min.map(|side| side + 0.5), planks.position);
    game.tap(Control::Attack).unwrap();
    game.tick_until("the break", |rig| !rig.scene.is_solid(planks.position)).unwrap();
    assert_eq!(game.edits().last().unwrap().after, "air");
}

#[test]
fn water_and_sand_stop_on_the_hosts_ground() {
    let mut game = Game::on_floor();
    game.look(0.0, 30.0);
    game.place(WATER).unwrap();
    let server = game.guest().server().unwrap();
    let (world, _) = server.worlds().next().unwrap();
    server.world_mut(world).unwrap().set_block_and_update([-15, 9, 0], "sand").unwrap();
    game.ticks(100).unwrap();
    assert!(game.block([3, 0, 3]).starts_with("water"));
    assert_eq!(game.block([3, -1, 3]), "air");
    assert_eq!(game.block([-15, 0, 0]), "sand");

    game.teleport([20.5, 0.0, 0.5]).unwrap();
    let sand = game.place(SAND).unwrap();
    game.ticks(20).unwrap();
    assert!(game.scene.is_solid(sand.position));
}

#[test]
fn nothing_is_placed_on_ground_that_forbids_it_and_the_host_hears_of_the_use() {
    let mut game = Game::new();
    let mut ground = level::floor();
    ground.iter_mut().for_each(|triangle| triangle.flags = Triangle::NO_BUILDING);
    game.enter(&ground, [0.5, 0.0, 0.5]).unwrap();
    game.look(0.0, 45.0);
    game.ticks(10).unwrap();
    game.tap(Control::Use).unwrap();
    game.ticks(10).unwrap();
    assert_eq!(game.edits().count(), 0);
    let Some(Event::Use(used)) = game.told().last() else { panic!("{:?}", game.events) };
    assert_near(used.point, [0.5, 0.0, 2.12], 0.01);
    assert_eq!((used.actor, &*used.item), (0, "oak_planks"));

    game.set_region(level::ARENA, &level::floor()).unwrap();
    assert_eq!(game.place(PLANKS).unwrap().position, [0.5, 0.5, 2.5]);
}

#[test]
fn a_host_that_has_lost_its_device_gets_everything_again() {
    let mut game = Game::on_floor();
    game.frame.viewport = [640, 360];
    game.look(0.0, 45.0);
    game.place(TORCH).unwrap();
    game.ticks(200).unwrap();
    assert!(game.host.take_overlay().is_some());
    let before = std::mem::take(&mut game.scene);
    game.ticks(5).unwrap();
    assert!(game.scene.meshes.is_empty() && game.host.take_overlay().is_none());

    game.host.send(Input::Resend).unwrap();
    game.ticks(5).unwrap();
    assert_eq!((&game.scene.meshes, &game.scene.lamps), (&before.meshes, &before.lamps));
    assert_eq!(game.scene.textures[&Texture::ATLAS], before.textures[&Texture::ATLAS]);
    assert!(!game.scene.avatar.is_empty() && game.host.take_overlay().is_some());
}

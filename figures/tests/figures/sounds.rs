use std::collections::BTreeSet;

use voxrt_core::{BlockId, BlockTable};

use crate::*;

/// The sounds of a body that holds some keys for some ticks, with three frames to each tick.
fn heard(world: &World, start: [f64; 3], keys: Input, ticks: usize) -> Vec<Sound> {
    let mut body = Body::new(start).unwrap();
    let mut figures = Figures::new();
    let mut sounds = Vec::new();
    for _ in 0..ticks {
        let before = glam::DVec3::from(body.position);
        world.scene().step(&mut body, &keys).unwrap();
        for frame in 1..=3 {
            let mut actor = Actor::new(ID, &body);
            actor.position = before.lerp(body.position.into(), f64::from(frame) / 3.0).into();
            sounds.extend(figures.advance(world, FRAME, [actor]).unwrap());
        }
    }
    sounds
}

fn names(sounds: &[Sound]) -> Vec<&str> {
    sounds.iter().map(|sound| &*sound.name).collect()
}

#[test]
fn steps_sound_as_the_ground_does_and_sneaking_is_silent() {
    let mut world = floor();
    world.fill([0, -1, 3], [0, -1, 4], "oak_planks").unwrap();
    world.fill([0, 0, 5], [0, 0, 6], "snow").unwrap();
    world.fill([0, 0, 7], [0, 0, 8], "red_carpet").unwrap();
    let walk = Input::new().forward(1.0);
    let steps = heard(&world, [0.5, 0.0, 0.5], walk, 38);
    assert_eq!(names(&steps), ["stone_step", "wood_step", "snow_step", "wool_step"]);
    assert!(steps[0].pitch != steps[1].pitch && (steps[0].position[2] - 2.2).abs() < 0.1);
    assert_eq!(heard(&world, [0.5, 0.0, 0.5], walk.sneak(true), 100), []);
    assert_eq!(heard(&world, [0.5, 0.0, 0.5], Input::new(), 100), []);
}

#[test]
fn a_hosts_level_ground_sounds_as_stone() {
    let mut world = World::new();
    let ground = [[[-20.0, 0.25, -9.0], [20.0, 0.25, -9.0], [0.0, 0.25, 30.0]]];
    let region = voxrt_physics::Region::new([-20, -2, -9], [20, 9, 30]).triangles(&ground);
    world.geometry_mut().set_region(&region).unwrap();
    let sounds = heard(&world, [0.5, 4.0, 0.5], Input::new().forward(1.0), 30);
    assert_eq!(names(&sounds), ["stone_land", "stone_step", "stone_step"]);
}

#[test]
fn a_landing_or_a_splash_is_heard_once_and_louder_after_a_longer_fall() {
    let mut world = floor();
    world.fill([4, -3, 4], [6, -1, 6], "water").unwrap();
    let [low, high] = [1.0, 9.0].map(|height| heard(&world, [0.5, height, 0.5], Input::new(), 40));
    assert_eq!([names(&low), names(&high)], [["stone_land"]; 2]);
    assert!(low[0].volume < high[0].volume && high[0].position[1] < 0.11);
    assert_eq!(names(&heard(&world, [5.5, 4.0, 5.5], Input::new(), 60)), ["water_splash"]);
    assert_eq!(heard(&world, [0.5, 0.0, 0.5], Input::new().jump(true), 50).len(), 4);
}

#[test]
fn a_pack_names_the_sounds_of_its_blocks() {
    let mut blocks = BlockTable::builtin();
    let groups = (0..blocks.len() as u32)
        .map(|id| Sound::of(&blocks, BlockId(id), SoundKind::Break, [0.0; 3]));
    let groups = BTreeSet::from_iter(groups.map(|sound| sound.name.replace("_break", "")));
    assert_eq!(
        Vec::from_iter(groups).join(" "),
        "glass grass gravel lava metal sand snow stone water wood wool"
    );

    let pack =
        r#"{ "blocks": { "gong": { "sounds": "Gong" }, "deck": { "like": "spruce_slab" } } }"#;
    blocks.load_pack(pack).unwrap();
    let name =
        |block| Sound::of(&blocks, blocks.id(block).unwrap(), SoundKind::Place, [0.0; 3]).name;
    assert_eq!(
        ["gong", "deck", "stone_slab", "iron_door"].map(name),
        ["gong_place", "wood_place", "stone_place", "metal_place"]
    );
}

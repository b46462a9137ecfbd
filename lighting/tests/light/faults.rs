//! Faults that users of other light engines have met.

use voxrt_core::internal::{SectionExt, SectionMapExt};
use voxrt_core::*;
use voxrt_lighting::internal::{LightStatusExt, UnloadedShadeExt};
use voxrt_lighting::{LightOptions, OPEN_SKY};

use crate::{Scene, empty_map};

fn roof(scene: &mut Scene, y: i32) {
    scene.fill([0, y, 0], [63, y, 63], "stone");
}

/// A section of air with one layer of stone.
fn slab_of_stone(scene: &Scene, y: usize) -> Section {
    let mut section = Section::default();
    let stone = scene.map.table().id("stone").unwrap();
    section.fill(LocalPos::new(0, y, 0), LocalPos::new(15, y, 15), stone);
    section
}

fn layer(y: i32) -> impl Iterator<Item = SectionPos> {
    BlockBox::new([0, y, 0], [63, y, 63]).sections()
}

#[test]
fn a_bulk_edit_lights_past_the_border() {
    let mut scene = Scene::new(Absent::Air);
    scene.fill([0, 8, 8], [15, 8, 8], "lamp_15");
    assert_eq!([16, 29, 30].map(|x| scene.light([x, 8, 8]).block), [14, 1, 0]);
    scene.fill([0, 8, 8], [15, 8, 8], "air");
    assert!((-16..32).all(|x| scene.light([x, 8, 8]).block == 0));
}

#[test]
fn removing_a_source_leaves_the_light_of_another() {
    let mut scene = Scene::new(Absent::Air);
    scene.set([0, 0, 0], "lamp_15");
    scene.set([4, 0, 0], "lamp_7");
    assert_eq!(scene.light([4, 0, 0]).block, 11);
    scene.set([0, 0, 0], "air");
    assert_eq!([4, 0, 11].map(|x| scene.light([x, 0, 0]).block), [7, 3, 0]);
}

#[test]
fn sky_light_does_not_depend_on_load_order() {
    for absent in [Absent::Air, Absent::Unknown] {
        let upward: Vec<_> = BlockBox::new([-16, 0, -16], [79, 47, 79]).sections().collect();
        let downward = upward.iter().rev().copied().collect();
        let shuffled = (0..upward.len()).map(|at| upward[at * 47 % upward.len()]).collect();
        let lights = [upward, downward, shuffled].map(|order: Vec<_>| {
            let mut scene = Scene::new(absent);
            for pos in order {
                let is_roof = pos.y == 2 && (0..4).contains(&pos.x) && (0..4).contains(&pos.z);
                let stone = if is_roof { Some(8) } else { (pos.y == 0).then_some(0) };
                scene.load(pos, stone.map(|y| slab_of_stone(&scene, y)).unwrap_or_default());
                scene.engine.update(&scene.map);
            }
            assert_eq!((scene.light([32, 1, 32]).sky, scene.light([2, 1, 32]).sky), (0, 12));
            BlockBox::new([-8, 0, -8], [20, 47, 20])
                .cells()
                .map(|at| scene.light(at.into()))
                .collect::<Vec<_>>()
        });
        assert!(lights[0] == lights[1] && lights[0] == lights[2]);
    }
}

#[test]
fn an_unloaded_roof_shades_a_reloaded_ground() {
    let mut scene = Scene::new(Absent::Unknown);
    layer(0).for_each(|pos| scene.load(pos, slab_of_stone(&scene, 0)));
    assert_eq!(scene.light([32, 1, 32]).sky, 15);
    layer(0).for_each(|pos| scene.unload(pos));
    layer(200).for_each(|pos| scene.load(pos, Section::default()));
    roof(&mut scene, 200);
    layer(200).for_each(|pos| scene.unload(pos));
    layer(0).for_each(|pos| scene.load(pos, slab_of_stone(&scene, 0)));
    assert_eq!(scene.light([32, 1, 32]).sky, 0);
    assert_eq!(scene.engine.sky_heights(&scene.map, ColumnPos::new(2, 2)), [201; 256]);
    assert_eq!(scene.engine.light(&scene.map, BlockPos::new(32, 100, 32)), None);
}

#[test]
fn empty_sections_under_a_roof_fade_from_its_edge() {
    let mut scene = Scene::new(Absent::Air);
    roof(&mut scene, 100);
    for y in [50, 90, -30_000_000] {
        assert_eq!([-1, 0, 13, 14].map(|x| scene.light([x, y, 32]).sky), [15, 14, 1, 0]);
    }
    assert_eq!(scene.light([32, 101, 32]).sky, 15);
}

#[test]
fn a_shaft_carries_sky_light_to_its_bottom() {
    let mut scene = Scene::new(Absent::Air);
    scene.fill([-1, -60, -1], [1, -1, 1], "stone");
    scene.fill([0, -40, 0], [0, -1, 0], "air");
    assert_eq!(scene.light([0, -40, 0]).sky, 15);
    for (y, block, bottom, sky) in
        [(0, "stone", -40, 0), (0, "air", -40, 15), (-41, "air", -41, 15)]
    {
        scene.set([0, y, 0], block);
        assert_eq!(scene.light([0, bottom, 0]).sky, sky);
    }
    (-3..0).for_each(|y| scene.set([0, y, 0], "water"));
    assert_eq!([-1, -2, -3, -4, -5].map(|y| scene.light([0, y, 0]).sky), [14, 13, 12, 11, 10]);
}

#[test]
fn slabs_hold_light_and_let_none_through() {
    for top in [5, 16] {
        let mut scene = Scene::new(Absent::Air);
        scene.fill([0, 0, 0], [6, top - 1, 6], "stone");
        scene.fill([1, 1, 1], [5, top - 1, 5], "air");
        scene.fill([0, top, 0], [6, top, 6], "oak_slab");
        assert!(
            BlockBox::new([0, top, 0], [6, top, 6])
                .cells()
                .all(|at| scene.light(at.into()).sky == 15)
        );
        assert!(
            BlockBox::new([1, 1, 1], [5, top - 1, 5])
                .cells()
                .all(|at| scene.light(at.into()).sky == 0)
        );
    }
}

#[test]
fn cost_does_not_grow_with_height() {
    let mut scene = Scene::new(Absent::Air);
    scene.set([0, 30_000_000, 0], "stone");
    scene.set([0, -30_000_000, 0], "stone");
    assert_eq!([0, 1].map(|x| scene.light([x, 0, 0]).sky), [14, 15]);
    assert!(scene.map.memory_bytes() + scene.engine.memory_bytes() < 1 << 20);
    scene.set([0, 30_000_000, 0], "air");
    assert_eq!([0, -29_999_999].map(|y| scene.light([0, y, 0]).sky), [15, 15]);
}

#[test]
fn supplied_heights_shade_what_is_loaded() {
    let (mut scene, column) = (Scene::new(Absent::Unknown), ColumnPos::new(0, 0));
    scene.load(column.section(0), Section::default());
    // 16 is the height under a bottom slab that sits right on top of the loaded section.
    for (height, sky) in [(100, 0), (OPEN_SKY, 15), (16, 0), (-20, 15)] {
        scene.engine.set_sky_heights(&scene.map, column, &[height; 256]);
        assert_eq!(scene.light([8, 8, 8]).sky, sky);
        assert_eq!(scene.engine.sky_heights(&scene.map, column), [height; 256]);
    }
}

#[test]
fn a_read_says_when_light_is_not_ready() {
    let mut scene = Scene::new(Absent::Air);
    scene.set([0, 0, 0], "torch");
    assert_eq!(scene.engine.light(&scene.map, BlockPos::new(2, 0, 0)), None);
    assert_eq!(scene.light([2, 0, 0]), Light { block: 12, sky: 15 });
}

#[test]
fn a_world_without_sky_has_block_light_alone() {
    let mut options = LightOptions::default();
    options.sky = false;
    let mut scene = Scene::of(empty_map(), options);
    scene.set([0, 0, 0], "glowstone");
    assert_eq!(
        [scene.light([1, 0, 0]), scene.light([99, 0, 0])],
        [Light { block: 14, sky: 0 }, Light::default()]
    );
}

#[test]
fn unloading_gives_back_the_memory() {
    let mut scene = Scene::new(Absent::Air);
    for step in 0..300 {
        scene.set([step * 16, 0, 0], "glowstone");
        scene.unload(SectionPos::new(step - 2, 0, 0));
        scene.engine.update(&scene.map);
        scene.engine.take_relit().for_each(drop);
    }
    assert!(scene.engine.memory_bytes() < 400 << 10, "{}", scene.engine.memory_bytes());
}

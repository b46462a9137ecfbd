//! Edits, and what follows from them.

use voxrt_lighting::{LightOptions, light_array};
use voxrt_mesher::PackedLayout;
use voxrt_physics::{Body, HitKind, Input, Ray};

use super::*;

#[test]
fn diagonal_neighbour_keeps_no_stale_mesh() {
    for by_loading in [false, true] {
        let (mut world, mut screen) = (world(), Screen::default());
        world.set_block([16, 16, 16], "stone").unwrap();
        screen.refresh(&mut world);
        let stone = world.blocks().id("stone").unwrap();
        if by_loading {
            let mut blocks = Section::default();
            blocks.set(LocalPos::new(15, 15, 15), stone);
            world.load_section([0, 0, 0], blocks).unwrap();
        } else {
            world.set_block([15, 15, 15], stone).unwrap();
        }
        assert!(screen.refresh(&mut world).contains(&section(1, 1, 1)));
        assert_eq!(screen, Screen::fresh(&world, builder()));
    }
}

#[test]
fn a_list_of_edits_does_what_its_edits_do_one_by_one() {
    const NAMES: [&str; 8] =
        ["air", "air", "stone", "water", "torch", "oak_stairs", "oak_fence", "glowstone"];
    let mut random = fastrand::Rng::with_seed(3);
    let [mut listed, mut single] = [world(), world()];
    let [mut listed_feed, mut single_feed] = [listed.watch(), single.watch()];
    let mut screen = Screen::default();
    for _ in 0..60 {
        // Few cells are picked again and again, so that sections also come and go within a list.
        let reach = random.i32(1..12);
        let centre = BlockPos::from([(); 3].map(|()| 16 * random.i32(-2..=2)));
        let count = random.usize(1..40);
        let mut edit = |_| {
            let cell = centre.offset([(); 3].map(|()| random.i32(-reach..reach)));
            (cell, listed.blocks().id(NAMES[random.usize(..NAMES.len())]).unwrap())
        };
        let edits = Vec::from_iter((0..count).map(&mut edit));
        listed.set_blocks(&edits).unwrap();
        edits.iter().for_each(|&(cell, block)| _ = single.set_block(cell, block).unwrap());
        assert_eq!(listed_feed.take(), single_feed.take());
        screen.refresh(&mut listed);
        assert!(screen == Screen::fresh(&single, builder()), "after {edits:?}");
    }
}

#[test]
fn negative_coordinates_mesh_and_light() {
    let (mut world, mut screen) = (world(), Screen::default());
    for at in [-1, -16, -17] {
        world.set_block([at; 3], "glowstone").unwrap();
    }
    screen.refresh(&mut world);
    let quads: Vec<_> = screen.0.iter().map(|(&pos, mesh)| (pos, mesh.quads().len())).collect();
    assert_eq!(quads, [(section(-2, -2, -2), 6), (section(-1, -1, -1), 12)]);
    assert_eq!(world.get_light([0, -1, -1]).unwrap().block, 14);
}

#[test]
fn only_meshes_that_changed_are_given_and_a_removed_one_comes_empty() {
    let (mut world, mut screen) = (world(), Screen::default());
    world.fill([0, 0, 0], [47, 3, 15], "stone").unwrap();
    assert_eq!(screen.refresh(&mut world).len(), 3);
    world.set_block([15, 1, 8], "dirt").unwrap();
    assert_eq!(screen.refresh(&mut world), [], "a buried block changes no face");
    assert!(world.unload_section([2, 0, 0]));
    screen.refresh(&mut world);
    assert_eq!(screen.0.len(), 2);
    world.remesh();
    assert_eq!(screen.refresh(&mut world).len(), 2);
}

#[test]
fn light_is_not_given_before_an_update() {
    let mut world = world();
    world.set_block([0, 0, 0], "torch").unwrap();
    assert_eq!(world.get_light([2, 0, 0]), None);
    world.update().unwrap();
    assert_eq!(world.get_light([2, 0, 0]), Some(Light { block: 12, sky: 15 }));
}

#[test]
fn pasting_a_copy_undoes_an_edit() {
    let (mut world, mut screen) = (world(), Screen::default());
    world.fill([-20, -3, -20], [20, 0, 20], "stone").unwrap();
    world.set_block([3, 1, 3], "torch").unwrap();
    screen.refresh(&mut world);
    let before = Screen::fresh(&world, builder());
    let clip = world.copy([-5, -2, -7], [18, 20, 9]).unwrap();
    world.fill([-5, -2, -7], [18, 20, 9], "glass").unwrap();
    screen.refresh(&mut world);
    assert_ne!(screen, before);
    world.paste(&clip, clip.bounds().min()).unwrap();
    screen.refresh(&mut world);
    assert_eq!(screen, before);

    world.set_block([108, 10, 110], "dirt").unwrap();
    world.overlay(&clip, [100, 0, 100]).unwrap();
    assert_eq!(world.blocks().block_name(world.get_block([108, 3, 110])), "torch");
    assert_eq!(world.blocks().block_name(world.get_block([108, 10, 110])), "dirt");
    let bounds = world.bounds().unwrap();
    assert_eq!((bounds.min(), bounds.max()), ([-32, -16, -32].into(), [127, 15, 127].into()));
}

#[test]
fn a_box_reads_back_as_it_was_written() {
    let mut world = world();
    let area = BlockBox::new([-3, 14, 30], [17, 18, 33]);
    let blocks: Vec<_> = (0..area.volume() as u32).map(|at| BlockId(at * 7 % 300)).collect();
    world.write_blocks(area, &blocks).unwrap();
    assert!(area.cells().zip(&blocks).all(|(pos, &block)| world.get_block(pos) == block));
    let mut read = vec![BlockId::AIR; blocks.len()];
    world.read_blocks(area, &mut read).unwrap();
    assert_eq!(read, blocks);

    let mut light = vec![Light::default(); blocks.len()];
    assert_eq!(world.read_light(area, &mut light), Ok(false));
    world.update().unwrap();
    assert_eq!(world.read_light(area, &mut light), Ok(true));
    assert!(area.cells().zip(&light).all(|(pos, &light)| world.get_light(pos) == Some(light)));
    let mut alone = vec![Light::default(); blocks.len()];
    light_array(world.blocks(), [21, 5, 4], &blocks, LightOptions::default(), &mut alone).unwrap();
    assert_eq!(alone, light, "a host's own array is lit as the world is");
}

#[test]
fn a_redefined_block_relights_and_remeshes_what_holds_it() {
    let (mut world, mut screen) = (world(), Screen::default());
    world.load_pack(r##"{ "blocks": { "lamp": { "colour": "#ffffff" } } }"##).unwrap();
    world.fill([0, 0, 0], [95, 0, 15], "stone").unwrap();
    world.set_block([8, 1, 8], "lamp").unwrap();
    screen.refresh(&mut world);
    world.load_pack(r##"{ "blocks": { "lamp": { "colour": "#ff0000" } } }"##).unwrap();
    assert_eq!(screen.refresh(&mut world), [section(0, 0, 0)], "its quads have a new colour");
    world.load_pack(r##"{ "blocks": { "lamp": { "emission": 15 } } }"##).unwrap();
    assert_eq!(screen.refresh(&mut world).len(), 2);
    assert_eq!(world.get_light([18, 1, 8]).unwrap().block, 5);
    assert_eq!(screen, Screen::fresh(&world, builder()));
}

#[test]
fn light_at_a_point_is_blended_and_does_not_pass_walls() {
    let mut world = world();
    world.fill([-8, -8, -8], [8, 8, 8], "stone").unwrap();
    world.fill([0, 0, 0], [4, 0, 0], "air").unwrap();
    world.set_block([0, 0, 0], "torch").unwrap();
    world.set_block([5, 1, 0], "air").unwrap();
    world.update().unwrap();
    let block = |point| (world.sample_light(point).unwrap().block * 1e3).round() / 1e3;
    assert_eq!(
        [block([1.5, 0.5, 0.5]), block([2.0, 0.9, 0.1]), block([2.25, 0.5, 0.5])],
        [13.0, 12.5, 12.25]
    );
    assert_eq!(block([5.01, 1.01, 0.5]), 0.0);
    assert_eq!(world.sample_light([f64::NAN, 0.0, 0.0]), None);
}

#[test]
fn a_batch_holds_the_quads_of_its_sections() {
    let quads = |batch| {
        let (mut world, mut screen) = (builder().batch(batch).build().unwrap(), Screen::default());
        world.fill([-64, 0, 0], [63, 20, 63], "stone").unwrap();
        screen.refresh(&mut world);
        world.set_block([-1, 21, 40], "torch").unwrap();
        screen.refresh(&mut world);
        let mut all = Vec::new();
        for (pos, mesh) in &screen.0 {
            let words = mesh.to_words(PackedLayout::Plain);
            all.extend(mesh.quads().iter().zip(words.chunks(4)).map(|(quad, words)| {
                let cell = pos.origin().offset(quad.cell().map(|at| at as i32));
                (cell, words[0] >> 18, words[1..].to_vec())
            }));
        }
        all.sort();
        (screen.0.len(), all)
    };
    let [single, two, four] = [Batch::Single, Batch::Two, Batch::Four].map(quads);
    assert_eq!([single.0, two.0, four.0], [64, 8, 2]);
    assert!(single.1 == two.1 && single.1 == four.1);
}

#[test]
fn bodies_step_together_as_they_do_alone_and_stop_rays() {
    let mut world = builder().threads(2).build().unwrap();
    world.fill([-8, -1, -8], [400, -1, 40], "stone").unwrap();
    let start = |at: u32| Body::new([f64::from(at) * 2.0 + 0.5, 0.0, 0.5]).unwrap();
    let input = Input::new().forward(1.0).jump(true);
    let steps: Vec<_> = (0..200).map(|at| (world.add_body(start(at)), input)).collect();
    let alone = world.add_body(start(7));
    for _ in 0..10 {
        world.step_all(&steps).unwrap();
        world.step(alone, &input).unwrap();
    }
    assert_eq!(world.body(steps[7].0), world.body(alone));
    let played = world.play(&start(7), &[[input; 10]; 20]).unwrap();
    assert_eq!(Ok(&played[19].body), world.body(alone));

    let (first, second) = (steps[0].0, steps[1].0);
    let mut ray = Ray::new(world.body(first).unwrap().eye(), [1.0, 0.0, 0.0], 5.0);
    assert_eq!(world.raycast(&ray), Ok(None));
    ray.bodies = true;
    assert_eq!(world.raycast(&ray).unwrap().unwrap().body, Some(first));
    let hit = world.raycast(&ray.caster(first)).unwrap().unwrap();
    assert_eq!((hit.kind, hit.body), (HitKind::Body, Some(second)));

    assert_eq!(world.step_all(&[(first, input); 2]), Err(WorldError::RepeatedBody(first)));
    world.remove_body(first).unwrap();
    world.add_body(start(0));
    assert_eq!(world.step(first, &input), Err(WorldError::NoSuchBody(first)));
    assert_eq!(world.raycast(&ray.caster(first)), Err(WorldError::NoSuchBody(first)));
}

#[test]
fn a_clip_keeps_its_blocks_in_a_world_that_numbers_them_otherwise() {
    let (mut red, mut blue) = (world(), world());
    red.fill([0, 0, 0], [1, 0, 0], "#ff0000").unwrap();
    let ore = red.resolve_block(SavedName("mod:ore[rich=true]")).unwrap();
    red.set_block([1, 0, 0], ore).unwrap();
    blue.set_block([0, 0, 0], "#0000ff").unwrap();
    let (clip, states) = (red.copy([0, 0, 0], [1, 0, 0]).unwrap(), blue.blocks().len());

    assert!(blue.paste(&clip, [i32::MAX, 0, 0]).is_err());
    assert_eq!(blue.blocks().len(), states);
    blue.paste(&clip, [1, 0, 0]).unwrap();
    let names = [0, 1, 2].map(|x| name_at(&blue, [x, 0, 0]));
    assert_eq!(names, ["#0000ff", "#ff0000", "mod:ore[rich=true]"]);
}

#[test]
fn an_edit_after_a_long_run_in_its_section_is_still_lit_saved_and_seen_through() {
    let storage = storage::MemoryStorage::new();
    let mut world = builder().open(storage.clone(), Base::seed(1)).unwrap();
    world.add_viewer([0.0, 300.0, 0.0], View::new(2)).unwrap();
    world.update().unwrap();
    let wall = BlockBox::new([0, 288, 8], [15, 303, 9]);
    let build = |world: &mut World| {
        for block in ["dirt", "stone"] {
            wall.cells().for_each(|cell| _ = world.set_block(cell, block).unwrap());
        }
    };
    let mut feed = world.watch();
    build(&mut world);
    assert_eq!(feed.take().len(), 1024, "a reader hears of every cell");
    world.update().unwrap();
    world.set_block([4, 292, 9], "glowstone").unwrap();
    world.update().unwrap();
    assert_eq!(world.get_light([4, 292, 10]).unwrap().block, 14);

    build(&mut world);
    let camera = voxrt_mesher::Camera::new([8.0, 296.0, 2.0], 2);
    world.visible_sections(&camera).unwrap();
    let closed = world.visibility([0, 18, 0]);
    for z in [8, 9] {
        world.set_block([4, 292, z], "air").unwrap();
    }
    assert_ne!(world.visibility([0, 18, 0]), closed);

    build(&mut world);
    world.flush().unwrap();
    world.set_block([4, 292, 8], "glass").unwrap();
    assert_eq!(world.unsaved(), 1);
}

//! Turning and mirroring clips, and their bytes.

use fastrand::Rng;
use voxrt_updates::shaped;

use crate::*;

/// A box off the grid, in a world that has random states and some data in it and around it.
fn random_clip(random: &mut Rng) -> (World, Clip) {
    let mut world = world();
    let corner = BlockPos::from([(); 3].map(|()| random.i32(-20..20)));
    let area = BlockBox::new(corner, corner.offset([(); 3].map(|()| random.i32(0..36))));
    let around = area.grown(2);
    if random.bool() {
        world.fill(around.min(), around.max(), "oak_log[axis=x]").unwrap();
    }
    let states = world.blocks().len() as u32;
    for _ in 0..200 {
        let [min, max] = [around.min(), around.max()].map(BlockPos::to_array);
        let cell = [0, 1, 2].map(|axis| random.i32(min[axis]..=max[axis]));
        match random.u8(..10) {
            0 => {
                world.set_data(cell, CellData::new([random.u8(..)]).shared(random.bool())).unwrap()
            }
            1 => _ = world.set_block(cell, SavedName("mod:arm[facing=east,side=left]")).unwrap(),
            _ => _ = world.set_block(cell, BlockId(random.u32(..states))).unwrap(),
        }
    }
    let clip = world.copy(area.min(), area.max()).unwrap();
    (world, clip)
}

#[test]
fn four_turns_or_two_mirrors_give_a_clip_back() {
    for seed in 0..12 {
        let (world, clip) = random_clip(&mut Rng::with_seed(seed));
        let bytes = |clip: &Clip| world.clip_to_bytes(clip).unwrap();
        let turn = |clip: &Clip, turns| world.turn_clip(clip, turns).unwrap();
        let mirror = |clip: &Clip, axis| world.mirror_clip(clip, axis).unwrap();
        assert!(bytes(&turn(&clip, 1)) != bytes(&clip), "{seed}");
        assert!(
            bytes(&(0..4).fold(clip.clone(), |clip, _| turn(&clip, 1))) == bytes(&clip),
            "{seed}"
        );
        assert!(bytes(&turn(&turn(&clip, 1), 2)) == bytes(&turn(&clip, -1)), "{seed}");
        for axis in [Axis::X, Axis::Y, Axis::Z] {
            assert!(bytes(&mirror(&mirror(&clip, axis), axis)) == bytes(&clip), "{seed} {axis:?}");
        }
        assert!(
            bytes(&mirror(&mirror(&clip, Axis::X), Axis::Z)) == bytes(&turn(&clip, 2)),
            "{seed}"
        );
    }
}

#[test]
fn bytes_paste_the_same_in_another_world_and_hold_nothing_from_outside_the_box() {
    for seed in 0..6 {
        let (world, clip) = random_clip(&mut Rng::with_seed(seed));
        let (area, bytes) = (clip.bounds(), world.clip_to_bytes(&clip).unwrap());
        // Its table has none of the blocks.
        let mut other = World::builder().blocks(BlockTable::new()).threads(1).build().unwrap();
        let read = other.clip_from_bytes(&bytes).unwrap();
        assert_eq!((read.bounds(), other.blocks().len()), (area, 1));
        other.paste(&read, area.min()).unwrap();
        for cell in area.cells().step_by(3) {
            assert_eq!(name_at(&other, cell), name_at(&world, cell));
        }
        assert!(area.cells().all(|cell| other.get_data(cell) == world.get_data(cell)));
        let copy = other.copy(area.min(), area.max()).unwrap();
        assert!(other.clip_to_bytes(&copy).unwrap() == bytes, "{seed}");
    }
}

#[test]
fn a_turned_build_has_the_shapes_that_its_neighbours_give_it() {
    let area = BlockBox::new([0; 3], [10, 2, 6]);
    let kinds = [
        "oak_stairs",
        "stone_stairs",
        "oak_fence",
        "brick_wall",
        "glass_pane",
        "oak_fence_gate",
        "stone",
    ];
    for seed in 0..8 {
        let (mut random, mut world) = (Rng::with_seed(seed), world());
        for cell in area.cells() {
            let states = world.blocks().states(random.choice(kinds).unwrap()).unwrap();
            world.set_block(cell, random.choice(states).unwrap()).unwrap();
        }
        let shape_at =
            |world: &World, cell| shaped(world.map(), cell, world.get_block(cell)).unwrap();
        // A wall's shape follows that of the wall above it.
        for cell in Vec::from_iter(area.cells()).repeat(2).into_iter().rev() {
            world.set_block(cell, shape_at(&world, cell)).unwrap();
        }
        let clip = world.copy(area.min(), area.max()).unwrap();
        let turned = [0, 1, 2, 3].map(|turns| world.turn_clip(&clip, turns));
        let mirrored = [Axis::X, Axis::Z].map(|axis| world.mirror_clip(&clip, axis));
        for moved in turned.into_iter().chain(mirrored).map(Result::unwrap) {
            let mut other = crate::world();
            other.paste(&moved, area.min()).unwrap();
            for cell in moved.bounds().cells() {
                assert_eq!(
                    other.blocks().name(shape_at(&other, cell)),
                    name_at(&other, cell),
                    "{seed}"
                );
            }
        }
    }
}

#[test]
fn states_move_as_their_shapes_do_and_a_mods_move_alike() {
    let cases = [
        ("turn", "rail[shape=north_east]", "rail[shape=south_east]"),
        ("turn", "rail[shape=east_west]", "rail[shape=north_south]"),
        ("turn", "rail[shape=ascending_west]", "rail[shape=ascending_north]"),
        ("turn", "oak_sign[rotation=13]", "oak_sign[rotation=1]"),
        ("turn", "crafter[orientation=up_west]", "crafter[orientation=up_north]"),
        ("turn", "brick_wall[north=tall,west=low]", "brick_wall[east=tall,north=low]"),
        (
            "x",
            "oak_stairs[facing=north,shape=inner_left]",
            "oak_stairs[facing=north,shape=inner_right]",
        ),
        (
            "x",
            "oak_stairs[facing=east,shape=inner_left]",
            "oak_stairs[facing=west,shape=inner_right]",
        ),
        (
            "z",
            "oak_stairs[facing=north,shape=inner_left]",
            "oak_stairs[facing=south,shape=inner_right]",
        ),
        ("y", "oak_stairs[shape=inner_left]", "oak_stairs[half=top,shape=inner_left]"),
        ("x", "oak_door[facing=north,hinge=left]", "oak_door[facing=north,hinge=right]"),
        ("y", "oak_door[half=lower]", "oak_door[half=upper]"),
        ("z", "chest[facing=south,type=left]", "chest[facing=north,type=right]"),
        ("z", "oak_sign[rotation=1]", "oak_sign[rotation=7]"),
        ("x", "rail[shape=ascending_west]", "rail[shape=ascending_east]"),
        ("y", "rail[shape=ascending_west]", "rail[shape=ascending_east]"),
        ("y", "crafter[orientation=north_up]", "crafter[orientation=north_up]"),
        ("y", "redstone_wire[north=up]", "redstone_wire[north=up]"),
        ("y", "brick_wall[up=true]", "brick_wall[up=true]"),
    ];
    for (motion, before, after) in cases {
        let mut world = world();
        let [before, after] =
            [before, after].map(|it| world.blocks().name(world.blocks().id(it).unwrap()));
        for namespace in ["", "mod:"] {
            world.set_block([0; 3], SavedName(&format!("{namespace}{before}"))).unwrap();
            let clip = world.copy([0; 3], [0; 3]).unwrap();
            let moved = match motion {
                "x" => world.mirror_clip(&clip, Axis::X),
                "y" => world.mirror_clip(&clip, Axis::Y),
                "z" => world.mirror_clip(&clip, Axis::Z),
                _ => world.turn_clip(&clip, 1),
            };
            world.paste(&moved.unwrap(), [0; 3]).unwrap();
            assert_eq!(name_at(&world, [0; 3]), format!("{namespace}{after}"), "{motion}");
        }
    }
}

#[test]
fn data_moves_with_its_cell() {
    let mut world = world();
    world.set_block([11, 1, 20], "chest").unwrap();
    world.set_data([11, 1, 20], CellData::new("gold")).unwrap();
    let clip = world.copy([10, 0, 20], [14, 3, 22]).unwrap();
    let turned = world.turn_clip(&clip, 1).unwrap();
    assert_eq!(turned.bounds(), BlockBox::new([10, 0, 20], [12, 3, 24]));
    let mirrored = world.mirror_clip(&clip, Axis::Y).unwrap();
    for (moved, cell) in [(turned, [12, 1, 21]), (mirrored, [11, 2, 20])] {
        assert_eq!(moved.data(), [(cell.into(), CellData::new("gold"))]);
        assert_eq!(world.blocks().block_name(moved.block(cell.into())), "chest");
    }
}

#[test]
fn damaged_bytes_and_a_turn_out_of_range_are_refused() {
    let mut world = world();
    world.set_block([0; 3], "stone").unwrap();
    let bytes = world.clip_to_bytes(&world.copy([0; 3], [1; 3]).unwrap()).unwrap();
    let refusal = |bytes: &[u8]| world.clip_from_bytes(bytes).unwrap_err().to_string();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert_eq!([refusal(&changed), refusal(&bytes[..at])], ["the saved clip is damaged"; 2]);
    }
    assert_eq!(refusal(&world.section_bytes([0; 3]).unwrap()), "the saved clip is damaged");

    let edge = COORDINATE_LIMIT - 1;
    let at_the_edge = world.copy([0, 0, edge], [5, 0, edge]).unwrap();
    assert!(matches!(world.turn_clip(&at_the_edge, 1), Err(WorldError::Edit(_))));
    let foreign = Clip::new(
        BlockBox::new([0; 3], [1; 3]),
        [(section(0, 0, 0), Section::uniform(BlockId(99_999)))],
    );
    assert!(world.clip_to_bytes(&foreign).is_err());
}

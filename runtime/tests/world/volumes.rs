//! Filling and replacing in balls, cylinders and boxes.

use crate::*;

#[test]
fn a_volume_is_filled_as_if_cell_by_cell() {
    let around = BlockBox::new([-45; 3], [45; 3]);
    let volumes = [
        Volume::ball([1, -2, 3], 0.0),
        Volume::ball([1, -2, 3], 35.5),
        Volume::cylinder([-7, -20, 0], 30.2, 41),
        BlockBox::new([-17, 3, -1], [20, 40, 16]).into(),
    ];
    for volume in volumes {
        let mut world = world();
        world.fill([-40, -9, -40], [40, 4, 40], "dirt").unwrap();
        world.fill([-40, 0, -3], [40, 0, 3], "oak_stairs[facing=east]").unwrap();
        let before = world.copy(around.min(), around.max()).unwrap();
        let stairs = world.blocks().states("oak_stairs").unwrap();
        let [glass, stone] = ["glass", "stone"].map(|name| world.blocks().id(name).unwrap());
        let inside = || around.cells().filter(|&cell| volume.contains(cell));

        let was_stair = |cell: &BlockPos| stairs.contains(&before.block(*cell));
        let replaced = world.replace(volume, &stairs, glass).unwrap();
        assert_eq!(replaced, inside().filter(was_stair).count() as u64);
        assert!(inside().all(|cell| (world.get_block(cell) == glass) == was_stair(&cell)));

        assert_eq!(world.fill_volume(volume, stone).unwrap(), inside().count() as u64);
        let expected = |cell| if volume.contains(cell) { stone } else { before.block(cell) };
        assert!(around.cells().all(|cell| world.get_block(cell) == expected(cell)));
        assert_eq!(world.fill_volume(volume, stone), Ok(0));
    }
}

#[test]
fn light_and_meshes_follow_a_ball() {
    let (mut world, mut screen) = (world(), Screen::default());
    for (radius, name) in [(20.0, "stone"), (17.0, "air"), (2.0, "glowstone")] {
        world.fill_volume(Volume::ball([3, 3, 3], radius), name).unwrap();
        screen.refresh(&mut world);
    }
    assert!(screen == Screen::fresh(&world, builder()));
}

#[test]
fn a_volume_that_is_no_number_or_too_large_is_refused() {
    let mut world = world();
    for radius in [f64::NAN, -1.0, f64::INFINITY, 1e12, 1e6] {
        assert!(world.fill_volume(Volume::ball([0; 3], radius), "stone").is_err(), "{radius}");
    }
    assert!(world.fill_volume(Volume::cylinder([0; 3], 3.0, 0), "stone").is_err());
    assert!(world.fill_volume(Volume::cylinder([0; 3], 3.0, u32::MAX), "stone").is_err());
    assert_eq!(world.sections(), []);
}

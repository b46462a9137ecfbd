//! How much cave culling hides in a real world. `--nocapture` shows the figures.

use voxrt::formats::ImportOptions;
use voxrt::internal::MesherExt;
use voxrt::mesh::{Camera, Mesher};
use voxrt::{Absent, BlockPos, World, WorldFiles};

use crate::fixture;

#[test_with::path(../shared/parity/worlds/forest)]
#[test]
fn cave_culling_hides_much_of_the_forest_from_the_surface_and_from_caves() {
    let forest = fixture("worlds/forest");
    let mut world = World::builder().absent(Absent::Unknown).height(-64..=319).build().unwrap();
    world.import(forest, &ImportOptions::default()).unwrap();
    world.update_light().unwrap();
    let sections = world.sections();
    let drawn = sections.iter().filter(|&&pos| Mesher::has_drawn_blocks(world.map(), pos)).count();

    // In the middle of each chunk: above the highest block, and in the lowest unlit air.
    let (mut surface, mut caves) = (Vec::new(), Vec::new());
    for foot in sections.iter().filter(|pos| pos.y == 0).map(|pos| pos.origin().offset([8, 0, 8])) {
        let mut cells = (-64..320).map(|y| BlockPos { y, ..foot });
        let is_air = |cell| world.blocks().traits(world.get_block(cell)).is_air;
        surface.extend(cells.clone().rfind(|&cell| !is_air(cell)).map(|top| top.offset([0, 2, 0])));
        caves.extend(cells.find(|&cell| is_air(cell) && world.get_light(cell).unwrap().sky == 0));
    }
    for (place, eyes) in [("the surface", surface), ("a cave", caves)] {
        let mut hidden = Vec::from_iter(eyes.iter().map(|eye| {
            let camera = Camera::new(eye.to_array().map(|at| f64::from(at) + 0.5), 24);
            1.0 - world.visible_sections(&camera).unwrap().len() as f64 / drawn as f64
        }));
        hidden.sort_by(f64::total_cmp);
        let [least, median, most] =
            [0, eyes.len() / 2, eyes.len() - 1].map(|at| hidden[at] * 100.0);
        println!(
            "from {place} ({} eyes): {median:.0}% of {drawn} sections hidden, from {least:.0}% to {most:.0}%",
            eyes.len(),
        );
        assert!(median > 20.0);
    }
}

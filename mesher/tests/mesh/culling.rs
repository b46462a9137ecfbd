//! Cave culling never hides a section that a ray reaches.

use proptest::prelude::*;
use voxrt_core::*;
use voxrt_mesher::internal::{VisibilityExt, visible_sections};
use voxrt_mesher::*;

use crate::{ORIGIN, Scene, config};

fn visible(map: &SectionMap, camera: &Camera) -> Vec<SectionPos> {
    visible_sections(map, camera, |pos| Visibility::of(map, pos)).unwrap()
}

/// The cells that a ray passes through, up to the first solid one.
fn trace(map: &SectionMap, origin: [f64; 3], direction: [f64; 3]) -> Vec<BlockPos> {
    let mut cells = vec![BlockPos::containing(origin)];
    while let Some(&cell) =
        cells.last().filter(|&&cell| !map.table().traits(map.block(cell)).is_opaque_cube)
    {
        let exit = |axis: usize| {
            (f64::from(cell.to_array()[axis] + i32::from(direction[axis] > 0.0)) - origin[axis])
                / direction[axis]
        };
        let axis = [Axis::X, Axis::Y, Axis::Z]
            .into_iter()
            .min_by(|&a, &b| exit(a as usize).total_cmp(&exit(b as usize)))
            .unwrap();
        if cells.len() > 300 {
            break;
        }
        cells.push(cell.neighbour(Face::on_axis(axis, direction[axis as usize] > 0.0)));
    }
    cells
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn no_section_that_a_ray_reaches_is_hidden(
        caves in prop::collection::vec(([-50..40, -50..40, -50..40], [0..6, 0..6, 0..6], 0..3usize, 0..60), 20..150),
        outside in any::<bool>(),
        directions in prop::collection::vec([-1.0..1.0, -1.0..1.0, -1.0..1.0], 2000),
    ) {
        let scene = caves.iter().fold(Scene::new().with([-48; 3], [47; 3], "stone"), |scene, &(at, mut size, axis, length)| {
            size[axis] += length;
            scene.with(at, [0, 1, 2].map(|a| at[a] + size[a]), ["air", "glass"][length as usize % 2])
        });
        let eye = caves[0].0.map(|at| f64::from(at) + 0.37 + if outside { 90.0 } else { 0.0 });
        let seen = visible(&scene.0, &Camera::new(eye, 32));
        for cell in directions.into_iter().flat_map(|direction| trace(&scene.0, eye, direction)) {
            prop_assert!(scene.0.block(cell) == BlockId::AIR || seen.contains(&cell.section()), "{}", cell);
        }
    }
}

#[test]
fn a_closed_cave_sees_only_its_own_walls_nearest_first() {
    let scene = Scene::new().with([-48; 3], [47; 3], "stone").with([4, 4, 4], [20, 8, 8], "air");
    let mut camera = Camera::new([14.0, 6.0, 6.0], 8);
    let seen = visible(&scene.0, &camera);
    assert_eq!((seen.len(), seen[0], seen[1]), (7, ORIGIN, SectionPos::new(1, 0, 0)));
    camera.planes.push([1.0, 0.0, 0.0, -4.0]);
    assert_eq!(visible(&scene.0, &camera), [SectionPos::new(1, 0, 0)]);
    camera.position[1] = f64::NAN;
    assert!(visible_sections(&scene.0, &camera, |pos| Visibility::of(&scene.0, pos)).is_err());
}

#[test]
fn a_tunnel_joins_just_its_two_ends() {
    let scene = Scene::new().with([0; 3], [15; 3], "stone").with([0, 4, 4], [9, 4, 4], "air").with(
        [9, 4, 4],
        [9, 15, 4],
        "air",
    );
    let visibility = Visibility::of(&scene.0, ORIGIN);
    assert!(visibility.joins(Face::West, Face::Up) && !visibility.joins(Face::West, Face::East));
    assert_eq!(visibility.to_bits().count_ones(), 4);
}

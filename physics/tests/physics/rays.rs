//! Rays that leap over empty space, and rays in batches.

use std::hash::Hasher;

use twox_hash::XxHash64;
use voxrt_core::internal::MapSettingsExt;
use voxrt_core::{Absent, BlockId, BlockPos, COORDINATE_LIMIT};
use voxrt_physics::{CellMask, Problem, Ray, RayShape, Rays, Region, Scene};

use crate::lab::{Lab, NEW};
use crate::seeded::Rng;

const BLOCKS: [&str; 8] =
    ["stone", "glass", "stone_slab", "poppy", "water", "cave_air", "hopper", "barrier"];
const OVERHANGING: [&str; 2] = ["oak_fence", "piston_head[facing=east]"];

fn cell_near(rng: &mut Rng, centre: i32) -> [i32; 3] {
    [(); 3].map(|()| centre + rng.below(96) - 48)
}

/// Sections of air, of water, of scattered blocks and unknown, with fences and geometry at their sides.
fn scattered(centre: i32) -> Lab {
    let rng = &mut Rng(3);
    let mut lab = Lab::void(NEW).fill("stone", [centre - 64; 3], [centre + 47; 3]);
    lab = lab.fill("air", [centre - 64; 3], [centre + 47; 3]);
    lab = lab.fill("water", [centre - 32; 3], [centre - 10; 3]);
    for block in BLOCKS.into_iter().cycle().take(60) {
        let cell = cell_near(rng, centre);
        lab = lab.fill(block, cell, cell.map(|coordinate| coordinate + rng.below(6)));
    }
    for block in OVERHANGING.into_iter().cycle().take(6) {
        let corner = BlockPos::from(cell_near(rng, centre)).section().origin();
        let [from, to] = if block == "oak_fence" {
            [corner.offset([0, 15, 0]), corner.offset([15; 3])]
        } else {
            [corner, corner.offset([0, 15, 15])]
        };
        lab = lab.fill(block, from.to_array(), to.to_array());
    }
    let at = |offset: [f64; 3]| offset.map(|part| part + f64::from(centre));
    let floor = [[at([16.0, 16.0, 16.0]), at([32.0, 16.0, 16.0]), at([16.0, 16.0, 32.0])]];
    let masks = [CellMask::from_fn([centre + 31; 3], |x, _, _| x > 3)];
    let region = Region::new([centre + 16; 3], [centre + 31; 3]).triangles(&floor).masks(&masks);
    lab.geometry.set_region(&region).unwrap();
    lab.map = lab.map.with_absent(Absent::Unknown);
    lab
}

/// Half of them start on the sides or in the middles of cells, and pass through edges and corners.
fn any_ray(rng: &mut Rng, centre: i32) -> Ray {
    let is_aligned = rng.below(2) == 0;
    let (parts, spread) = if is_aligned { (2, 2) } else { (99_991, 99_991) };
    let cell = cell_near(rng, centre);
    let origin = cell.map(|cell| f64::from(cell) + f64::from(rng.below(parts)) / f64::from(parts));
    let mut direction = [(); 3].map(|()| f64::from(rng.below(2 * spread + 1) - spread));
    if direction == [0.0; 3] || rng.below(20) == 0 {
        direction[rng.below(3) as usize] = [1e-7, -1e-20, 1e-300][rng.below(3) as usize];
    }
    let mut ray = Ray::new(origin, direction, rng.below(100).into());
    ray.shape = if rng.below(2) == 0 { RayShape::Outline } else { RayShape::Collision };
    ray.fluids = rng.below(2) == 0;
    ray
}

/// A host's storage is marched cell by cell, with every neighbour, and so is the reference.
#[test]
fn a_ray_that_leaps_hits_what_one_hits_that_goes_cell_by_cell() {
    let mut hash = XxHash64::with_seed(0);
    for centre in [0, COORDINATE_LIMIT - 64] {
        let lab = scattered(centre);
        let source = |cell: BlockPos| lab.map.block(cell);
        let plain = Scene::from_source(&source, lab.map.table()).with_geometry(&lab.geometry);
        let rng = &mut Rng(4);
        for _ in 0..20_000 {
            let ray = any_ray(rng, centre);
            // As text, 0 differs from −0.
            let hit = format!("{:?}", lab.scene().raycast(&ray).unwrap());
            assert_eq!(hit, format!("{:?}", plain.raycast(&ray).unwrap()), "{ray:?}");
            hash.write(hit.replace(", collider: None", "").as_bytes());
        }
    }
    assert_eq!(format!("{:016x}", hash.finish()), "e054800d57a2175a");
}

#[test]
fn a_ray_that_ends_under_open_sky_misses_nothing_that_reaches_out_of_the_top() {
    for (block, absent) in
        [("stone", Absent::Air), ("oak_fence", Absent::Air), ("oak_fence", Absent::Unknown)]
    {
        let rng = &mut Rng(7);
        let mut lab = Lab::void(NEW).fill("stone", [-48; 3], [47, -20, 47]);
        for _ in 0..4000 {
            let [x, _, z] = cell_near(rng, 0);
            lab = lab.put(block, [x, 15 - rng.below(2), z]);
        }
        lab.map = lab.map.with_absent(absent).with_height(-48..=15).unwrap();
        let source = |cell: BlockPos| lab.map.block(cell);
        let plain = Scene::from_source(&source, lab.map.table());
        for _ in 0..10_000 {
            let mut ray = any_ray(rng, 0);
            ray.origin[1] = 16.0 + ray.origin[1] / [1.0, 16.0][rng.below(2) as usize];
            assert_eq!(lab.scene().raycast(&ray), plain.raycast(&ray), "{ray:?}");
        }
    }
}

#[test]
fn a_batch_equals_single_rays_on_any_number_of_threads() {
    let lab = scattered(0);
    let rng = &mut Rng(5);
    let singles: Vec<Ray> = (0..1000).map(|_| any_ray(rng, 0)).collect();
    let origins: Vec<_> = singles.iter().map(|ray| ray.origin).collect();
    let directions: Vec<_> = singles.iter().map(|ray| ray.direction).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for origins in [&origins[..], &origins[..1]] {
        let mut rays = Rays::new(origins, &directions, 50.0);
        rays.fluids = true;
        let hits = lab.scene().raycast_all(&rays).unwrap();
        assert_eq!(pool.install(|| lab.scene().raycast_all(&rays)).unwrap(), hits);
        for (index, &direction) in directions.iter().enumerate() {
            let mut ray = Ray::new(origins[index % origins.len()], direction, 50.0);
            ray.fluids = true;
            let expected = match lab.scene().raycast(&ray).unwrap() {
                Some(hit) => (hit.distance, hit.block, hit.position, hit.normal),
                None => (f64::INFINITY, BlockId::AIR, BlockPos::default(), [0.0; 3]),
            };
            let found = (
                hits.distances[index],
                hits.blocks[index],
                hits.positions[index],
                hits.normals[index],
            );
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn a_batch_names_its_first_bad_ray() {
    let lab = Lab::floor(NEW);
    let cast = |origins, directions| lab.scene().raycast_all(&Rays::new(origins, directions, 5.0));
    let mut directions = [[1.0; 3]; 1000];
    directions[300] = [0.0; 3];
    directions[900] = [f64::NAN; 3];
    let error = cast(&[[0.0; 3]], &directions).unwrap_err();
    assert_eq!((error.field, error.index, error.problem), ("direction", Some(300), Problem::Zero));
    let error = cast(&[[0.0; 3]; 2], &directions).unwrap_err();
    assert_eq!(error.to_string(), "origins must have 1000 items, not 2");
    assert!(cast(&[], &[]).unwrap().distances.is_empty());
}

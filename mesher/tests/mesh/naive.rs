//! Merged quads cover exactly the faces of a mesher that looks at one face at a time.

use std::collections::BTreeMap;

use proptest::prelude::*;
use voxrt_core::internal::{FaceMask, MapSettingsExt, ModelExt, TraitsExt};
use voxrt_core::*;
use voxrt_lighting::LightEngine;
use voxrt_mesher::*;

use crate::{ORIGIN, Scene, cells, config, triangles_of};

pub const BLOCKS: [&str; 19] = [
    "air",
    "air",
    "air",
    "stone",
    "stone",
    "dirt",
    "glowstone",
    "glass",
    "oak_leaves",
    "torch",
    "water",
    "water[level=3]",
    "lava",
    "oak_slab",
    "oak_stairs[half=top,waterlogged=true]",
    "short_grass",
    "oak_fence[north=true]",
    "snow[layers=3]",
    "piston_head",
];

/// Block light and sky light in quarters, and occlusion, at each corner.
pub type Shading = [[u8; 3]; 4];

pub fn shading(quad: PackedQuad) -> Shading {
    quad.corners().map(|c| [(c.block * 4.0) as u8, (c.sky * 4.0) as u8, c.occlusion])
}

/// Some shading on a quad of a state, which is at least as bright as the light that the state gives.
pub fn glowing(shading: Shading, traits: &Traits, options: MeshOptions) -> Shading {
    let floor = if traits.is_full_bright { 15 } else { 0 };
    let block_floor = traits.emission.max(floor);
    if block_floor == 0 || options.lighting == Lighting::None {
        return shading;
    }
    shading.map(|[block, sky, _]| [block.max(4 * block_floor), sky.max(4 * floor), 0])
}

struct Naive<'a> {
    map: &'a SectionMap,
    light: &'a LightEngine,
    options: MeshOptions,
}

impl Naive<'_> {
    fn traits(&self, pos: BlockPos) -> &Traits {
        self.map.table().traits(self.map.block(pos))
    }

    fn is_visible(&self, pos: BlockPos, face: Face) -> bool {
        let (own, other) = (self.traits(pos), self.traits(pos.neighbour(face)));
        let cover = self.map.table().model(self.map.block(pos.neighbour(face))).cover()
            [face.opposite() as usize];
        let hides = other.layer == Layer::Opaque
            || other.cull_group() != 0 && other.cull_group() == own.cull_group();
        own.is_cube && !(hides && cover == FaceMask::FULL)
    }

    fn corners(&self, pos: BlockPos, face: Face) -> Shading {
        let front = pos.neighbour(face);
        [[false, false], [true, false], [true, true], [false, true]].map(|far| {
            let [a, b] = [0, 1].map(|edge| Face::on_axis(face.edges()[edge], far[edge]));
            let around = [front.neighbour(a), front.neighbour(b), front.neighbour(a).neighbour(b)];
            // The eighth of each cell that touches the corner and the face's plane.
            let shades = [0, 1, 2].map(|at| {
                let toward = [
                    if at == 1 { a } else { a.opposite() },
                    if at == 0 { b } else { b.opposite() },
                    face.opposite(),
                ];
                let bit: u8 = toward
                    .iter()
                    .filter(|f| f.is_positive())
                    .map(|f| [1, 4, 2][f.axis() as usize])
                    .sum();
                let block = self.map.block(around[at]);
                block != BlockId::UNKNOWN && self.map.table().model(block).octants() >> bit & 1 == 1
            });
            let occlusion = if shades[0] && shades[1] {
                3
            } else {
                shades.iter().filter(|&&s| s).count() as u8
            };
            let solid = around.map(|at| self.traits(at).is_opaque_cube);
            let solid = [solid[0], solid[1], solid[2] || solid[0] && solid[1]];
            let smooth = self.options.lighting == Lighting::Smooth;
            let lights = [0, 1, 2, 3].map(|at| match self.options.lighting {
                Lighting::None => Light { block: 0, sky: 15 },
                _ => self
                    .light
                    .light(
                        self.map,
                        if at < 3 && smooth && !solid[at] { around[at] } else { front },
                    )
                    .unwrap(),
            });
            let occlusion = if self.options.ambient_occlusion { occlusion } else { 0 };
            [lights.iter().map(|l| l.block).sum(), lights.iter().map(|l| l.sky).sum(), occlusion]
        })
    }
}

/// The shading of one face within a merged quad, as a rasteriser would interpolate it.
fn interpolated(quad: PackedQuad, cell: [i32; 3]) -> Shading {
    let (corners, [width, height]) = (shading(quad), quad.size().map(|n| n as i32));
    let start = quad
        .facing()
        .unwrap()
        .edges()
        .map(|axis| cell[axis as usize] - quad.cell()[axis as usize] as i32);
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[a, b]| {
        let (a, b) = (start[0] + a, start[1] + b);
        let weights = [(width - a) * (height - b), a * (height - b), a * b, (width - a) * b];
        std::array::from_fn(|value| {
            let sum: i32 = (0..4).map(|at| weights[at] * i32::from(corners[at][value])).sum();
            assert_eq!(sum % (width * height), 0, "merging smeared {quad:?}");
            (sum / (width * height)) as u8
        })
    })
}

/// A box's middle, its size, and the index of its block.
pub type Filled = ([i32; 3], [i32; 3], usize);

/// Boxes and single blocks in and around the section at the origin.
pub fn scene() -> impl Strategy<Value = (bool, Vec<Filled>)> {
    let pos = || [-4..19, -4..19, -4..19];
    let size = prop_oneof![2 => Just([0; 3]), 2 => [0..4, 0..4, 0..4], 2 => [0..24, 0..3, 0..24], 1 => [0..24, 0..24, 0..24]];
    (any::<bool>(), prop::collection::vec((pos(), size, 0..BLOCKS.len()), 1..50))
}

pub fn build((unknown, boxes): (bool, Vec<Filled>)) -> Scene {
    let scene = boxes.iter().fold(Scene::new(), |scene, &(at, size, block)| {
        scene.with(
            [0, 1, 2].map(|a| at[a] - size[a] / 2),
            [0, 1, 2].map(|a| at[a] + size[a] / 2),
            BLOCKS[block],
        )
    });
    Scene(scene.0.with_absent(if unknown { Absent::Unknown } else { Absent::Air }))
}

pub fn options() -> impl Strategy<Value = MeshOptions> {
    let lighting = prop::sample::select(
        &[Lighting::None, Lighting::Flat, Lighting::Smooth, Lighting::Smooth][..],
    );
    (prop::bool::weighted(0.9), prop::bool::weighted(0.7), lighting).prop_map(
        |(merge, occlusion, lighting)| {
            let mut options = MeshOptions::default();
            (options.merge, options.ambient_occlusion, options.lighting) =
                (merge, occlusion, lighting);
            options
        },
    )
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn merged_quads_cover_the_naive_faces_with_the_same_shading(scene in scene(), options in options()) {
        let scene = build(scene);
        let light = scene.light(false);
        let naive = Naive { map: &scene.0, light: &light, options };
        let mut expected = BTreeMap::new();
        for pos in ORIGIN.blocks().cells().filter(|_| scene.0.contains(ORIGIN)) {
            for face in Face::ALL.into_iter().filter(|&face| naive.is_visible(pos, face)) {
                expected.insert((pos.to_array(), face), (scene.0.block(pos), glowing(naive.corners(pos, face), naive.traits(pos), options)));
            }
        }
        let mesh = scene.mesh_with(ORIGIN, options, &light);
        for &quad in mesh.quads().iter().filter(|quad| scene.0.table().traits(quad.block()).is_cube) {
            for cell in cells(quad) {
                let face = (cell, quad.facing().unwrap());
                prop_assert_eq!(expected.remove(&face), Some((quad.block(), interpolated(quad, cell))), "{:?}", face);
            }
        }
        prop_assert_eq!(expected.keys().next(), None);
    }

    #[test]
    fn merging_changes_nothing_about_fluids_and_models(scene in scene(), mut options in options()) {
        let scene = build(scene);
        let light = scene.light(true);
        let mut atlas = TriangleOptions::default();
        atlas.atlas = Some(vec![[0.0; 4]; scene.0.table().texture_names().len()].into());
        let [merged, single] = [true, false].map(|merge| {
            options.merge = merge;
            let mesh = triangles_of(&scene.mesh_with(ORIGIN, options, &light), scene.0.table(), &atlas);
            let mut quads: Vec<String> = Layer::ALL.iter().map(|&layer| mesh.layer(layer)).flat_map(|t| {
                let quads = (0..t.positions.len()).step_by(4).map(|at| at..at + 4);
                quads.map(|at| format!("{:?}", (&t.positions[at.clone()], &t.light[at.clone()], t.light_colours.get(at))))
            }).collect();
            quads.sort();
            quads
        });
        prop_assert!(merged == single);
    }

    #[test]
    fn every_instruction_set_and_a_used_mesher_give_the_same_bits(
        (before, scene) in (scene(), scene()),
        (options_before, options) in (options(), options()),
    ) {
        let (before, scene) = (build(before), build(scene));
        let (light_before, light) = (before.light(true), scene.light(true));
        let expected = scene.mesh_with(ORIGIN, options, &light);
        let (mut mesher, mut mesh) = (Mesher::new(), PackedMesh::default());
        for simd in Simd::available() {
            mesher.mesh(&before.0, Some(light_before.light_map()), ORIGIN, options_before, &mut mesh);
            mesher.mesh(&scene.0.clone().with_simd(simd), Some(light.light_map()), ORIGIN, options, &mut mesh);
            prop_assert!(mesh == expected, "{}", simd.name());
        }
    }

    #[test]
    fn a_hosts_own_array_gives_the_same_mesh((_, boxes) in scene(), options in options()) {
        let scene = build((false, boxes));
        let (light, area) = (scene.light(false), ORIGIN.blocks().grown(1));
        let blocks: Vec<_> = area.cells().map(|pos| scene.0.block(pos)).collect();
        let lights: Vec<_> = area.cells().map(|pos| light.light(&scene.0, pos).unwrap()).collect();
        let mut mesh = PackedMesh::default();
        Mesher::new().mesh_padded(scene.0.table(), blocks.as_array().unwrap(), lights.as_array(), options, &mut mesh).unwrap();
        prop_assert!(mesh == scene.mesh_with(ORIGIN, options, &light));
    }
}

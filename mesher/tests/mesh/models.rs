//! The quads of models are those of a mesher that works out each one from its shape.

use std::collections::BTreeMap;

use proptest::prelude::*;
use voxrt_core::internal::{ModelExt, ModelQuadExt, TraitsExt};
use voxrt_core::*;
use voxrt_lighting::LightEngine;
use voxrt_mesher::*;

use crate::naive::{Shading, build, glowing, options, scene, shading};
use crate::{ORIGIN, Scene, config};

/// For each corner of a side, whether it is at the far end of the first edge, and of the last.
const CORNERS: [[bool; 2]; 4] = [[false, false], [true, false], [true, true], [false, true]];

struct Naive<'a> {
    map: &'a SectionMap,
    light: &'a LightEngine,
    options: MeshOptions,
}

impl Naive<'_> {
    fn traits(&self, pos: BlockPos) -> &Traits {
        self.map.table().traits(self.map.block(pos))
    }

    fn model(&self, pos: BlockPos) -> &Model {
        self.map.table().model(self.map.block(pos))
    }

    fn is_hidden(&self, pos: BlockPos, quad: &ModelQuad) -> bool {
        let Some(side) = quad.cull else { return false };
        let next = pos.neighbour(side);
        let group = self.traits(next).cull_group();
        let hides = self.traits(next).layer == Layer::Opaque
            || (group != 0 && group == self.traits(pos).cull_group());
        hides && self.model(next).cover()[side.opposite() as usize].covers(quad.footprint())
    }

    /// Block light and sky light.
    fn levels(&self, pos: BlockPos) -> [u32; 2] {
        if self.options.lighting == Lighting::None {
            return [0, 15];
        }
        let light = self.light.light(self.map, pos).unwrap();
        [light.block.into(), light.sky.into()]
    }

    /// Both in quarters, at one corner of a whole side that the cell `front` lights.
    fn corner_light(&self, front: BlockPos, face: Face, far: [bool; 2]) -> [u32; 2] {
        let [first, last] = [0, 1].map(|edge| Face::on_axis(face.edges()[edge], far[edge]));
        let is_open =
            |pos| self.options.lighting == Lighting::Smooth && !self.traits(pos).is_opaque_cube;
        let sides = [front.neighbour(first), front.neighbour(last)];
        let diagonal = sides[0].neighbour(last);
        let seen = |pos, is_seen: bool| self.levels(if is_seen { pos } else { front });
        let cells = [
            self.levels(front),
            seen(sides[0], is_open(sides[0])),
            seen(sides[1], is_open(sides[1])),
            seen(diagonal, is_open(diagonal) && sides.into_iter().any(is_open)),
        ];
        [0, 1].map(|channel| cells.iter().map(|levels| levels[channel]).sum())
    }

    /// Whether a block fills the half cell that holds a point, which is given from `pos`.
    fn shades(&self, pos: BlockPos, point: [f32; 3]) -> bool {
        let [x, y, z] = point.map(|coordinate| ((coordinate * 2.0).floor() as i32).clamp(-2, 3));
        let cell = pos.offset([x >> 1, y >> 1, z >> 1]);
        let bit = 1 << ((x & 1) + 2 * (z & 1) + 4 * (y & 1));
        let reaches_in = |from: BlockPos| {
            let mut overhang = self.model(from).overhang().iter();
            overhang.any(|&(reach, octants)| {
                from.offset(reach.map(i32::from)) == cell && octants & bit != 0
            })
        };
        (self.map.block(cell) != BlockId::UNKNOWN && self.model(cell).octants() & bit != 0)
            || BlockBox::new(cell, cell).grown(1).cells().any(reaches_in)
    }

    fn occlusion(&self, pos: BlockPos, face: Face, quad: &ModelQuad, corner: usize) -> u8 {
        let shades = |is_outside: [bool; 2]| {
            let mut point = quad.corners[corner];
            point[face.axis() as usize] += if face.is_positive() { 0.25 } else { -0.25 };
            for (axis, is_outside) in face.edges().into_iter().zip(is_outside) {
                let axis = axis as usize;
                let is_least = quad.corners[(corner + 2) % 4][axis] > point[axis];
                point[axis] += if is_least == is_outside { -0.25 } else { 0.25 };
            }
            self.options.ambient_occlusion && self.shades(pos, point)
        };
        match [shades([true, false]), shades([false, true]), shades([true, true])] {
            [true, true, _] => 3,
            each => each.into_iter().map(u8::from).sum(),
        }
    }

    fn shading(&self, pos: BlockPos, quad: &ModelQuad) -> Shading {
        let Some(face) = quad.facing else {
            let [block, sky] = self.levels(pos);
            return [[4 * block as u8, 4 * sky as u8, 0]; 4];
        };
        let depth = quad.corners[0][face.axis() as usize];
        let is_on_border = if face.is_positive() { depth >= 1.0 } else { depth <= 0.0 };
        let is_lit_from_front = (is_on_border || self.traits(pos).opacity >= 15)
            && !self.traits(pos.neighbour(face)).is_opaque_cube;
        let front = if is_lit_from_front { pos.neighbour(face) } else { pos };
        std::array::from_fn(|corner| {
            let sixteenths = face
                .edges()
                .map(|axis| ((quad.corners[corner][axis as usize] * 16.0) as u32).min(16));
            let weight = |far: [bool; 2], edge: usize| {
                if far[edge] { sixteenths[edge] } else { 16 - sixteenths[edge] }
            };
            let [block, sky] = [0, 1].map(|channel| {
                let weighted = |far| {
                    self.corner_light(front, face, far)[channel] * weight(far, 0) * weight(far, 1)
                };
                ((CORNERS.into_iter().map(weighted).sum::<u32>() + 128) / 256) as u8
            });
            [block, sky, self.occlusion(pos, face, quad, corner)]
        })
    }
}

fn check(scene: &Scene, options: MeshOptions) {
    let light = scene.light(false);
    let naive = Naive { map: &scene.0, light: &light, options };
    let mesh = scene.mesh_with(ORIGIN, options, &light);
    let mut drawn = BTreeMap::new();
    for &quad in mesh.quads() {
        let Some(number) = quad.model_quad() else { continue };
        let pos = BlockPos::from(quad.cell().map(|at| at as i32));
        assert_eq!(quad.block(), scene.0.block(pos));
        if !naive.traits(pos).is_cube {
            drawn.insert((pos.to_array(), number), shading(quad));
        }
    }
    for pos in ORIGIN.blocks().cells().filter(|&pos| !naive.traits(pos).is_cube) {
        for (number, quad) in naive.model(pos).quads.iter().enumerate() {
            let expected = (!naive.is_hidden(pos, quad))
                .then(|| glowing(naive.shading(pos, quad), naive.traits(pos), options));
            assert_eq!(drawn.remove(&(pos.to_array(), number)), expected, "{pos}, quad {number}");
        }
    }
    assert!(drawn.is_empty());
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn models_have_the_naive_quads_and_shading(scene in scene(), options in options()) {
        check(&build(scene), options);
    }
}

/// Palettes of these sizes are each read in a way of their own.
#[test]
fn models_have_them_in_a_palette_of_any_size() {
    for states in [12, 100, 200, 400] {
        let mut scene = Scene::floor();
        let step = scene.0.table().len() / states;
        for (number, cell) in ORIGIN.blocks().cells().skip(256).take(2 * states).enumerate() {
            scene.0.set_block(cell, BlockId((number % states * step) as u32)).unwrap();
        }
        check(&scene, MeshOptions::default());
    }
}

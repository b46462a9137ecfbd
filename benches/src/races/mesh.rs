//! The races of meshers.

use std::hint::black_box;

use anyhow::{Result, ensure};
use voxrt::blocks::SectionMap;
use voxrt::light::LightEngine;
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh, PackedQuad, TriangleMesh, TriangleOptions};
use voxrt::{BlockBox, SectionPos};

use super::{Race, least, mean, time};
use crate::rivals::{self, Output, Padded};
use crate::scenes::{SCENES, Scene};

/// What voxrt does in a race of meshers. The rival always meshes the scene as cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ours {
    /// Merged faces of cubes, as packed quads.
    Geometry,
    /// The same on the checkerboard, whatever the scene.
    Checkerboard,
    /// Cubes with ambient occlusion and smooth light.
    Lit,
    /// The same, as indexed triangles.
    Triangles,
    /// The real blocks, with water, plants and shapes, ambient occlusion and smooth light.
    True,
}

struct Side {
    scene: (SectionMap, LightEngine),
    ours: Ours,
    mesher: Mesher,
    packed: PackedMesh,
    triangles: TriangleMesh,
}

impl Side {
    fn new(scene: &Scene, ours: Ours) -> Self {
        let (mesher, packed, triangles) = Default::default();
        Self { scene: scene.lit(), ours, mesher, packed, triangles }
    }

    fn mesh(&mut self, pos: SectionPos) {
        let (map, light) = &self.scene;
        let is_lit = !matches!(self.ours, Ours::Geometry | Ours::Checkerboard);
        let options = if is_lit { MeshOptions::default() } else { MeshOptions::GEOMETRY };
        self.mesher.mesh(map, Some(light.light_map()), black_box(pos), options, &mut self.packed);
        if self.ours == Ours::Triangles {
            self.packed.write_triangles(
                map.table(),
                &TriangleOptions::default(),
                &mut self.triangles,
            );
        }
    }

    /// The quads of a section of cubes, and the faces of theirs that lie in a box.
    fn output(&mut self, pos: SectionPos, within: BlockBox) -> Output {
        self.mesh(pos);
        let faces = |quad: &PackedQuad| {
            let (least, mut more) = (pos.origin().offset(quad.cell().map(|at| at as i32)), [0; 3]);
            for (axis, cells) in quad.facing()?.edges().into_iter().zip(quad.size()) {
                more[axis as usize] = cells as i32 - 1;
            }
            Some(BlockBox::new(least, least.offset(more)).intersection(within)?.volume() as usize)
        };
        let quads = self.packed.quads();
        Output { quads: quads.len(), faces: quads.iter().filter_map(faces).sum() }
    }
}

pub fn race(
    name: &str,
    ours: Ours,
    rival: &mut dyn rivals::Mesher,
    (real, cubes): (&Scene, &Scene),
) -> Result<Race> {
    let checkerboard = (ours == Ours::Checkerboard).then(|| SCENES[5]().as_cubes());
    let cubes = checkerboard.as_ref().unwrap_or(cubes);
    let mut check = Side::new(cubes, if ours == Ours::True { Ours::Lit } else { ours });
    let mut side = Side::new(if ours == Ours::True { real } else { cubes }, ours);
    let (inner, edge) = (cubes.inner(), rival.side() as i32);
    let (mut times, mut quads) = (Vec::new(), [0; 2]);
    for cube in cubes_in(&inner, edge) {
        let sections: Vec<_> =
            cube.sections().filter(|pos| inner.binary_search(pos).is_ok()).collect();
        rival.load(&Padded::of(&check.scene, cube));
        rival.mesh();
        let expected: Output = sections.iter().map(|&pos| check.output(pos, cube)).sum();
        let (theirs, at) = (rival.output(), cube.min());
        ensure!(
            expected.faces == theirs.faces,
            "at {at}, we cover {expected:?} and they {theirs:?}"
        );
        // A section that two of a rival's larger cubes touch is ours to mesh only once.
        let is_first = |pos: &SectionPos| cube.contains(pos.origin());
        let sections: Vec<_> = sections.into_iter().filter(is_first).collect();
        let made: usize = sections.iter().map(|&pos| side.output(pos, cube).quads).sum();
        if made + theirs.quads > 0 || edge != 16 {
            let mesh_ours = || time(|| sections.iter().for_each(|&pos| side.mesh(pos)));
            // A rival is not charged for a cube that has no faces.
            let mesh_theirs = || if theirs.quads > 0 { time(|| rival.mesh()) } else { 0.0 };
            times.push(least(
                [if ours == Ours::Triangles { 2 } else { 4 }, 5],
                mesh_ours,
                mesh_theirs,
            ));
            quads = [quads[0] + made, quads[1] + theirs.quads];
        }
    }
    let is_like_for_like = ours == Ours::Geometry && edge == 16;
    ensure!(
        !is_like_for_like || quads[0] * 100 <= quads[1] * 102,
        "we make too many quads: {quads:?}"
    );
    let (item, count) = if edge == 16 { ("section", times.len()) } else { ("scene", 1) };
    let times = mean(&times)?.map(|time| time * times.len() as f64 / count as f64);
    let note = format!("{} quads against {}", quads[0] / count, quads[1] / count);
    Ok(Race { note, ..Race::new(name, rival.name(), item, times) })
}

/// The whole cubes of this edge that fit in the sections, counted from their least corner.
fn cubes_in(sections: &[SectionPos], edge: i32) -> Vec<BlockBox> {
    let Some(all) = sections.iter().map(|pos| pos.blocks()).reduce(BlockBox::union) else {
        return Vec::new();
    };
    let places =
        BlockBox::new([0; 3], all.size().map(|cells| (cells as i32 / edge - 1).max(0))).cells();
    let corners = places.map(|place| all.min().offset(place.to_array().map(|at| at * edge)));
    let cubes = corners.map(|corner| BlockBox::new(corner, corner.offset([edge - 1; 3])));
    cubes.filter(|cube| cube.sections().all(|pos| sections.binary_search(&pos).is_ok())).collect()
}

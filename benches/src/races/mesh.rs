//! The races of meshers.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use voxrt::mesh::{
    Convention, MeshOptions, Mesher, PackedMesh, PackedQuad, TriangleMesh, TriangleOptions,
};
use voxrt::{BlockBox, SectionPos};

use super::race::Race;
use super::timing::{Repeats, Times, time};
use super::true_mesh::TrueMeshCheck;
use crate::rivals::{MeshRace, MeshWork, Output, Padded};
use crate::scenes::{LitScene, Scene, checkerboard};

/// voxrt's side of a race.
struct OurMesher {
    scene: LitScene,
    work: MeshWork,
    mesher: Mesher,
    packed: PackedMesh,
    /// The options for triangles, if it makes any.
    triangle_options: Option<TriangleOptions>,
    triangles: TriangleMesh,
}

impl OurMesher {
    fn new(scene: &Scene, work: MeshWork) -> Self {
        Self {
            scene: scene.lit(),
            work,
            mesher: Mesher::new(),
            packed: PackedMesh::default(),
            triangle_options: triangle_options(work),
            triangles: TriangleMesh::default(),
        }
    }

    fn mesh(&mut self, pos: SectionPos) {
        let options = match self.work {
            MeshWork::Geometry | MeshWork::Checkerboard => MeshOptions::GEOMETRY,
            _ => MeshOptions::default(),
        };
        self.scene.mesh(&mut self.mesher, black_box(pos), options, &mut self.packed);
        if let Some(options) = &self.triangle_options {
            self.packed
                .write_triangles(self.scene.map.table(), options, &mut self.triangles)
                .expect("the options suit the table");
        }
    }

    /// The quads of a section of cubes, and the faces of theirs that lie in a box.
    fn output(&mut self, pos: SectionPos, within: BlockBox) -> Output {
        self.mesh(pos);
        let faces = |quad: &PackedQuad| {
            let least = pos.origin().offset(quad.cell().map(|coordinate| coordinate as i32));
            let mut more = [0; 3];
            for (axis, cells) in quad.facing()?.edges().into_iter().zip(quad.size()) {
                more[axis as usize] = cells as i32 - 1;
            }
            Some(BlockBox::new(least, least.offset(more)).intersection(within)?.volume() as usize)
        };
        let quads = self.packed.quads();
        Output { quads: quads.len(), faces: quads.iter().filter_map(faces).sum() }
    }
}

fn triangle_options(work: MeshWork) -> Option<TriangleOptions> {
    let mut options = TriangleOptions::default();
    match work {
        MeshWork::Triangles => {}
        // With no atlas, the host takes each vertex's texture index.
        MeshWork::HostTriangles => {
            options.convention = Convention::ThreeJs;
            options.overlap = 1.0 / 256.0;
        }
        _ => return None,
    }
    Some(options)
}

/// `cubes` is the `real` scene as opaque cubes, which is all that a rival can mesh.
pub fn race(race: &mut MeshRace, real: &Scene, cubes: &Scene) -> Result<Race> {
    let MeshRace { name, work, ref mut rival } = *race;
    let cubes = if work == MeshWork::Checkerboard { &checkerboard().as_cubes() } else { cubes };
    // The reference meshes just what the rival does, to check that they cover the same faces.
    let mut reference = OurMesher::new(cubes, work);
    let mut ours = OurMesher::new(if work == MeshWork::True { real } else { cubes }, work);
    let mut true_check = (work == MeshWork::True).then(|| TrueMeshCheck::new(real));
    let repeats = Repeats { turns: if ours.triangle_options.is_some() { 2 } else { 4 }, runs: 5 };
    let inner = cubes.inner();
    let edge = rival.side() as i32;
    let is_by_section = edge == 16;

    let mut times = Vec::new();
    let mut our_quads = 0;
    let mut their_quads = 0;
    for cube in cubes_in(&inner, edge) {
        let mut sections: Vec<_> = cube.sections().collect();
        rival.load(&Padded::of(&reference.scene, cube));
        rival.mesh();
        let theirs = rival.output();
        let expected: Output = sections.iter().map(|&pos| reference.output(pos, cube)).sum();
        ensure!(
            expected.faces == theirs.faces,
            "at {}, we cover {expected:?} and they {theirs:?}",
            cube.min()
        );
        // A section that two of a rival's larger cubes touch is ours to mesh only once.
        sections.retain(|pos| cube.contains(pos.origin()));
        let quads: usize = sections.iter().map(|&pos| ours.output(pos, cube).quads).sum();
        if let Some(check) = &mut true_check {
            for &pos in &sections {
                ours.mesh(pos);
                check.check(pos, &ours.packed).with_context(|| format!("in the section {pos}"))?;
            }
        }
        if is_by_section && quads + theirs.quads == 0 {
            continue;
        }
        let mesh_ours = || time(|| sections.iter().for_each(|&pos| ours.mesh(pos)));
        // A rival is not charged for a cube that has no faces.
        let mesh_theirs = || if theirs.quads > 0 { time(|| rival.mesh()) } else { 0.0 };
        times.push(repeats.least(mesh_ours, mesh_theirs));
        our_quads += quads;
        their_quads += theirs.quads;
    }
    if work == MeshWork::Geometry && is_by_section {
        ensure!(
            our_quads * 100 <= their_quads * 102,
            "we make too many quads: {our_quads} against {their_quads}"
        );
    }
    let (item, count) = if is_by_section { ("section", times.len()) } else { ("scene", 1) };
    let race = Race::new(name, rival.name(), item, Times::sum(&times)?.per(count as f64));
    Ok(race.with_note(format!("{} quads against {}", our_quads / count, their_quads / count)))
}

/// The whole cubes of this edge that fit in the sections, counted from their least corner.
fn cubes_in(sections: &[SectionPos], edge: i32) -> Vec<BlockBox> {
    let Some(all) = sections.iter().map(|pos| pos.blocks()).reduce(BlockBox::union) else {
        return Vec::new();
    };
    let places =
        BlockBox::new([0; 3], all.size().map(|cells| (cells as i32 / edge - 1).max(0))).cells();
    let corners = places.map(|place| all.min().offset(place.to_array().map(|count| count * edge)));
    let cubes = corners.map(|corner| BlockBox::new(corner, corner.offset([edge - 1; 3])));
    cubes.filter(|cube| cube.sections().all(|pos| sections.binary_search(&pos).is_ok())).collect()
}

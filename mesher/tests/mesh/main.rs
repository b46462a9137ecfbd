//! The mesher, against a naive one and against faults that others have met.

mod culling;
mod faults;
mod finish;
mod memory;
mod models;
mod naive;
mod output;
mod pinholes;
mod stack;
mod vertices;

use voxrt_core::internal::MapSettingsExt;
use voxrt_core::*;
use voxrt_lighting::{LightEngine, LightOptions};
use voxrt_mesher::*;

const ORIGIN: SectionPos = SectionPos::new(0, 0, 0);

/// A small world, lit afresh for each mesh.
struct Scene(SectionMap);

impl Scene {
    fn new() -> Self {
        Self(SectionMap::new(BlockTable::builtin()))
    }

    /// A floor of 16 by 16 at y = 0.
    fn floor() -> Self {
        Self::new().with([0, 0, 0], [15, 0, 15], "stone")
    }

    fn with(mut self, from: [i32; 3], to: [i32; 3], name: &str) -> Self {
        let block = self.0.table_mut().resolve(name).unwrap();
        self.0.fill(BlockBox::new(from, to), block).unwrap();
        self
    }

    fn and(self, at: [i32; 3], name: &str) -> Self {
        self.with(at, at, name)
    }

    fn light(&self, coloured: bool) -> LightEngine {
        let mut options = LightOptions::default();
        options.coloured = coloured;
        let mut engine = LightEngine::new(&self.0, options);
        engine.update(&self.0);
        engine
    }

    fn mesh_with(&self, pos: SectionPos, options: MeshOptions, light: &LightEngine) -> PackedMesh {
        let mut mesh = PackedMesh::default();
        Mesher::new().mesh(&self.0, Some(light.light_map()), pos, options, &mut mesh);
        mesh
    }

    fn mesh(&self) -> PackedMesh {
        self.mesh_with(ORIGIN, MeshOptions::default(), &self.light(false))
    }

    fn triangles(&self) -> TriangleMesh {
        triangles_of(&self.mesh(), self.0.table(), &exact())
    }
}

fn triangles_of(mesh: &PackedMesh, table: &BlockTable, options: &TriangleOptions) -> TriangleMesh {
    let mut triangles = TriangleMesh::default();
    mesh.write_triangles(table, options, &mut triangles).unwrap();
    triangles
}

/// Triangles whose corners lie exactly on those of their blocks.
fn exact() -> TriangleOptions {
    let mut options = TriangleOptions::default();
    options.overlap = 0.0;
    options
}

fn unmerged() -> MeshOptions {
    let mut options = MeshOptions::default();
    options.merge = false;
    options
}

/// The cells that a quad covers.
fn cells(quad: PackedQuad) -> impl Iterator<Item = [i32; 3]> {
    let mut last = quad.cell();
    for (axis, size) in quad.facing().into_iter().flat_map(Face::edges).zip(quad.size()) {
        last[axis as usize] += size - 1;
    }
    BlockBox::new(quad.cell().map(|c| c as i32), last.map(|c| c as i32)).cells().map(Into::into)
}

/// The quads that draw one side of a cell.
fn sides(mesh: &PackedMesh, cell: [i32; 3], face: Face) -> Vec<PackedQuad> {
    let draws =
        |quad: &PackedQuad| quad.facing() == Some(face) && cells(*quad).any(|at| at == cell);
    mesh.quads().iter().copied().filter(draws).collect()
}

fn config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

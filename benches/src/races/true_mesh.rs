//! The check of a mesh of real blocks, which no peer can make.

use anyhow::{Result, ensure};
use voxrt::blocks::SectionMap;
use voxrt::internal::{FaceMask, MapSettingsExt, ModelExt, ModelQuadExt, TraitsExt};
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh};
use voxrt::{BlockPos, Face, Layer, SectionPos, Simd};

use crate::scenes::{LitScene, Scene};

/// Compares meshes with those of the scalar code, and with a count that goes cell by cell.
pub struct TrueMeshCheck {
    scalar: LitScene,
    mesher: Mesher,
    expected: PackedMesh,
}

impl TrueMeshCheck {
    pub fn new(scene: &Scene) -> Self {
        let mut scalar = scene.lit();
        scalar.map = scalar.map.with_simd(Simd::OFF);
        Self { scalar, mesher: Mesher::new(), expected: PackedMesh::default() }
    }

    /// `mesh` is that of the section at `pos`, with the default options.
    pub fn check(&mut self, pos: SectionPos, mesh: &PackedMesh) -> Result<()> {
        self.scalar.mesh(&mut self.mesher, pos, MeshOptions::default(), &mut self.expected);
        ensure!(*mesh == self.expected, "the mesh differs from that of the scalar code");

        let mut block_faces = 0;
        let mut fluid_tops = 0;
        for quad in mesh.quads() {
            let faces = quad.size().into_iter().product::<u32>() as usize;
            if quad.model_quad().is_some() {
                block_faces += faces;
            } else if quad.facing() == Some(Face::Up) {
                fluid_tops += faces;
            }
        }
        let map = &self.scalar.map;
        let cells = || pos.blocks().cells();
        let visible: usize = cells().map(|cell| visible_quads(map, cell)).sum();
        ensure!(block_faces == visible, "we draw {block_faces} faces, and {visible} are visible");
        let surfaces = cells().filter(|&cell| has_fluid_surface(map, cell)).count();
        ensure!(fluid_tops == surfaces, "we draw {fluid_tops} tops of fluid, of {surfaces}");
        Ok(())
    }
}

/// How many quads of a cell's model no neighbour hides.
fn visible_quads(map: &SectionMap, cell: BlockPos) -> usize {
    let table = map.table();
    let block = map.block(cell);
    let is_hidden = |side: Face, footprint: &FaceMask| {
        let neighbour = map.block(cell.neighbour(side));
        let theirs = table.traits(neighbour);
        let group = theirs.cull_group();
        let shares_group = group != 0 && group == table.traits(block).cull_group();
        (theirs.layer == Layer::Opaque || shares_group)
            && table.model(neighbour).cover()[side.opposite() as usize].covers(footprint)
    };
    let quads = table.model(block).quads.iter();
    quads.filter(|quad| !quad.cull.is_some_and(|side| is_hidden(side, quad.footprint()))).count()
}

/// Whether a cell holds a fluid whose top can be seen. Under a solid block it cannot, if the fluid
/// rises to the ceiling at every corner: where it goes on upward in a cell that shares the corner.
fn has_fluid_surface(map: &SectionMap, cell: BlockPos) -> bool {
    let traits = |offset: [i32; 3]| map.table().traits(map.block(cell.offset(offset)));
    let kind = |offset: [i32; 3]| traits(offset).fluid.map(|fluid| fluid.kind);
    let own = kind([0; 3]);
    if own.is_none() || traits([0; 3]).is_opaque_cube || kind([0, 1, 0]) == own {
        return false;
    }
    let is_wet = |x: i32, z: i32| !traits([x, 0, z]).is_opaque_cube && kind([x, 0, z]) == own;
    let rises = |x: i32, z: i32| is_wet(x, z) && kind([x, 1, z]) == own;
    // The cell across a corner counts only if one beside it joins the two.
    let rises_across = |x: i32, z: i32| rises(x, z) && (is_wet(x, 0) || is_wet(0, z));
    let corners = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
    let is_full =
        corners.into_iter().all(|[x, z]| rises(x, 0) || rises(0, z) || rises_across(x, z));
    !(is_full && traits([0, 1, 0]).is_opaque_cube)
}

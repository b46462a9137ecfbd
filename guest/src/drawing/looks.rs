//! How the blocks of a table look: their meshes as quads that wear the atlas.

use std::sync::Arc;

use foldhash::HashMap;
use voxrt_bridge::Batch;
use voxrt_core::internal::{DressingExt, HistoryExt};
use voxrt_core::{BlockId, BlockTable};
use voxrt_mesher::{MeshOptions, Mesher, PADDED_VOLUME, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt_resources::{LoadResources, Resources};

use super::quads::batches_of;

/// The cell of a padded array that is meshed at the origin.
const FIRST_CELL: usize = 1 + 18 + 18 * 18;
/// The lone blocks that are kept. With more, all are forgotten.
const MOST_LONE_BLOCKS: usize = 2048;
/// A vertex's byte for one level of light.
const BYTE_PER_LEVEL: u8 = 17;

/// What has to be made again since the last table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LooksChange {
    /// Nothing, though there may be more blocks.
    None,
    /// Blocks may have other shapes.
    Blocks,
    /// They may, and the atlas is another.
    Textures,
}

/// Follows a world's block table.
#[derive(Default)]
pub struct Looks {
    table: Option<Arc<BlockTable>>,
    options: TriangleOptions,
    /// The quads of blocks that stand alone in the cell at the origin.
    lone_blocks: HashMap<BlockId, Vec<Batch>>,
    mesher: Mesher,
    triangles: TriangleMesh,
}

impl Looks {
    /// Takes on a table, if it is not the last one.
    pub fn follow(&mut self, table: &Arc<BlockTable>) -> LooksChange {
        // While this holds a table, a world that changes it must make another.
        if self.table.as_ref().is_some_and(|known| Arc::ptr_eq(known, table)) {
            return LooksChange::None;
        }
        let change = match self.table.replace(table.clone()) {
            Some(old) if table.has_only_grown_from(&old) => return LooksChange::None,
            Some(old) if has_same_pixels(&old, table) => LooksChange::Blocks,
            _ => LooksChange::Textures,
        };
        self.options.atlas = table.resources().map(|it| it.atlas_rectangles().into());
        self.lone_blocks.clear();
        change
    }

    /// The table's textures, if it has any.
    pub fn resources(&self) -> Option<Resources> {
        self.table.as_ref()?.resources()
    }

    /// The quads of a mesh that was made with the table.
    pub fn batches_of(&mut self, mesh: &PackedMesh) -> Vec<Batch> {
        let Some(table) = &self.table else { return Vec::new() };
        match mesh.write_triangles(table, &self.options, &mut self.triangles) {
            Ok(()) => batches_of(&self.triangles, self.options.atlas.is_some()),
            Err(_) => Vec::new(),
        }
    }

    /// The quads of a block alone, with no light but its own. One that the table lacks has none.
    pub fn lone_block(&mut self, block: BlockId) -> &[Batch] {
        if !self.lone_blocks.contains_key(&block) {
            if self.lone_blocks.len() >= MOST_LONE_BLOCKS {
                self.lone_blocks.clear();
            }
            let batches = self.mesh_alone(block).unwrap_or_default();
            self.lone_blocks.insert(block, batches);
        }
        &self.lone_blocks[&block]
    }

    fn mesh_alone(&mut self, block: BlockId) -> Option<Vec<Batch>> {
        let table = self.table.as_ref()?;
        let mut cells = [BlockId::AIR; PADDED_VOLUME];
        cells[FIRST_CELL] = block;
        let mut mesh = PackedMesh::default();
        self.mesher.mesh_padded(table, &cells, None, MeshOptions::default(), &mut mesh).ok()?;

        let glow = table.traits(block).emission_colour;
        let [red, green, blue] = glow.map(|level| level.saturating_mul(BYTE_PER_LEVEL));
        let mut batches = self.batches_of(&mesh);
        let quads = batches.iter_mut().flat_map(|batch| &mut batch.quads);
        for vertex in quads.flat_map(|quad| &mut quad.0) {
            vertex.light = [red, green, blue, 0];
        }
        Some(batches)
    }
}

fn has_same_pixels(one: &BlockTable, other: &BlockTable) -> bool {
    match (one.pixels(), other.pixels()) {
        (Some(one), Some(other)) => Arc::ptr_eq(one, other),
        (one, other) => one.is_none() && other.is_none(),
    }
}

//! The first half of an export, which needs the world: its meshes as a plain list of quads.

use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockPos, BlockTable, Layer, SectionPos, Tile};
use voxrt_mesher::{Mesher, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt_runtime::World;
use voxrt_runtime::internal::{GrowthCheck, StoredLightExt, UpdateExt, check_allocatable};

use super::outline::Outline;
use super::quad::Quad;
use super::{ExportError, GlbOptions, check_size};

/// Up to here a viewer's 32-bit floats still resolve a thousandth of a block.
const NEAR: u32 = 8192;

/// What a [`GlbWriter`](super::GlbWriter) makes a file of. Its bytes hold within one release.
pub struct GlbParts {
    pub(super) outline: Outline,
    /// The bytes of all quads, section by section.
    pub quads: Vec<u8>,
    /// The tile of each texture that the writer needs as a PNG file.
    pub tiles: Vec<Tile>,
}

impl GlbParts {
    /// Updates a world, and meshes all of it anew.
    pub fn of_world(world: &mut World, options: &GlbOptions) -> Result<Self, ExportError> {
        world.update()?;
        Self::of_sections(world, &world.sections(), options)
    }

    /// The same for some sections of a world that is up to date.
    pub(crate) fn of_sections(
        world: &World,
        sections: &[SectionPos],
        options: &GlbOptions,
    ) -> Result<Self, ExportError> {
        let mut mesher = Mesher::new();
        let mut mesh = PackedMesh::default();
        let mut meshes = Vec::new();
        let mut quads = 0;
        let mut growth = GrowthCheck::default();
        for &pos in sections {
            mesher.mesh(world.map(), world.light_map(), pos, world.mesh_options(), &mut mesh);
            if !mesh.is_empty() {
                quads += mesh.quads().len() as u64;
                meshes.push((pos, mesh.clone()));
                check_size(quads, meshes.len())?;
                growth.check(quads as usize * size_of_val(&mesh.quads()[0]))?;
            }
        }
        let meshes = meshes.iter().map(|(pos, mesh)| (*pos, mesh)).collect();
        Self::of_meshes(meshes, world.blocks(), options)
    }

    pub(super) fn of_meshes(
        mut meshes: Vec<(SectionPos, &PackedMesh)>,
        blocks: &BlockTable,
        options: &GlbOptions,
    ) -> Result<Self, ExportError> {
        if !(0.0..=1.0).contains(&options.ambient) {
            return Err(ExportError::BadAmbient(options.ambient));
        }
        meshes.retain(|(_, mesh)| !mesh.is_empty());
        let meshes = sorted_by(meshes, |(pos, _)| pos.to_array());
        let quads: u64 = meshes.iter().map(|(_, mesh)| mesh.quads().len() as u64).sum();
        check_size(quads, meshes.len())?;
        let quad_bytes = quads as usize * size_of::<Quad>();
        check_allocatable(quad_bytes)?;
        let origin = options
            .origin
            .map_or_else(|| default_origin(meshes.iter().map(|(pos, _)| *pos)), BlockPos::to_array);
        let mut parts = Self {
            outline: Outline { origin, sections: Vec::new(), textures: Vec::new() },
            quads: Vec::with_capacity(quad_bytes),
            tiles: Vec::new(),
        };
        let mut triangle_options = TriangleOptions::default();
        // A ray tracer draws a dark seam where quads overlap, and textured files are often for one.
        if options.exact_corners || !blocks.tiles().is_empty() {
            triangle_options.overlap = 0.0;
        }
        let mut triangles = TriangleMesh::default();
        let mut texture_numbers = vec![0; blocks.tiles().len()];
        for (pos, mesh) in meshes {
            let written = mesh.write_triangles(blocks, &triangle_options, &mut triangles);
            written.expect("options with no atlas suit every table");
            parts.outline.sections.push((pos, mesh.quads().len()));
            for layer in Layer::ALL {
                let triangles = triangles.layer(layer);
                for (number, &[texture, ..]) in
                    triangles.textures.as_chunks::<4>().0.iter().enumerate()
                {
                    let texture =
                        parts.number_texture(texture as usize, blocks, &mut texture_numbers);
                    let quad = Quad::new(triangles, number, layer, texture, options.ambient);
                    parts.quads.extend_from_slice(bytemuck::bytes_of(&quad));
                }
            }
        }
        Ok(parts)
    }

    /// The [`Quad::texture`] for one of the table's textures. `numbers` has those given so far.
    fn number_texture(&mut self, texture: usize, blocks: &BlockTable, numbers: &mut [u32]) -> u32 {
        let Some(number) = numbers.get_mut(texture) else { return 0 };
        let tile = blocks.tiles()[texture];
        if *number == 0 && tile.side() != 0 {
            self.tiles.push(tile);
            self.outline.textures.push(blocks.texture_names()[texture].clone());
            *number = self.tiles.len() as u32;
        }
        *number
    }

    /// What a writer starts from.
    pub fn outline(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.outline).expect("plain data can be encoded")
    }
}

pub(super) fn default_origin(sections: impl Iterator<Item = SectionPos> + Clone) -> [i32; 3] {
    let corners = || sections.clone().map(|pos| pos.origin().to_array());
    if corners().flatten().all(|coordinate| coordinate.unsigned_abs() <= NEAR) {
        return [0; 3];
    }
    [0, 1, 2].map(|axis| corners().map(|corner| corner[axis]).min().unwrap_or(0))
}

//! Meshes in each form, from a world or from a host's own array.

use bytemuck::cast_slice;
use voxrt::mesh::{
    Attribute, Convention, Mesher, PADDED_VOLUME, PackedLayout, PackedMesh, TriangleMesh,
    TriangleOptions, Triangles, VertexAttribute, VertexFormat, VertexLayout,
};
use voxrt::{BlockPos, Face, Layer, Light, SectionMesh, SectionPos};
use wasm_bindgen::prelude::*;

use crate::blocks::RawBlocks;
use crate::convert::{choice, ids, sized};
use crate::error::{Error, Result};
use crate::home::RawWorld;
use crate::parcel::mesh_options;

/// The most bytes that one layer's vertices may take in a host's own layout.
const MAX_VERTEX_BYTES: usize = 1 << 30;

#[wasm_bindgen(raw_module = "../src/wasm.js")]
extern "C" {
    /// Copies bytes out of this module's memory, into an `ArrayBuffer` of their own.
    #[wasm_bindgen(js_name = copyOut)]
    pub fn copy_out(bytes: &[u8]) -> JsValue;
}

/// How meshes are handed over.
#[wasm_bindgen]
pub struct RawForm {
    options: TriangleOptions,
    layout: Option<VertexLayout>,
    triangles: TriangleMesh,
}

#[wasm_bindgen]
impl RawForm {
    /// `attributes` has the attribute, format, components and offset of each.
    #[wasm_bindgen(constructor)]
    pub fn new(
        convention: u32,
        atlas: Option<Box<[f32]>>,
        overlap: f32,
        stride: Option<usize>,
        attributes: &[u32],
    ) -> Result<RawForm> {
        let mut options = TriangleOptions::default();
        (options.convention, options.overlap) = (choice(Convention::ALL, convention)?, overlap);
        options.atlas = atlas.map(|rectangles| rectangles.as_chunks().0.into());
        let attribute = |&[what, format, components, offset]: &[u32; 4]| {
            let (what, format) =
                (choice(Attribute::ALL, what)?, choice(VertexFormat::ALL, format)?);
            Ok(VertexAttribute::new(what, format, components as usize, offset as usize))
        };
        let attributes =
            attributes.as_chunks().0.iter().map(attribute).collect::<Result<Vec<_>>>()?;
        let layout = stride.map(|stride| VertexLayout::new(stride, &attributes)).transpose()?;
        Ok(Self { options, layout, triangles: TriangleMesh::default() })
    }

    /// Eleven buffers for each layer: the arrays of [`Triangles`], and where its facings end.
    pub fn triangles(&mut self, mesh: &RawMesh) -> Vec<JsValue> {
        mesh.packed.write_triangles(&mesh.blocks.0, &self.options, &mut self.triangles);
        let buffers = Layer::ALL.map(|layer| {
            let all = self.triangles.layer(layer);
            let ends = facings().map(|face| all.facing(face).end as u32);
            let arrays: [&[u8]; 11] = [
                cast_slice(&all.positions),
                cast_slice(&all.normals),
                cast_slice(&all.uvs),
                cast_slice(&all.colours),
                cast_slice(&all.light),
                cast_slice(&all.light_colours),
                cast_slice(&all.textures),
                &all.tints,
                cast_slice(&all.flows),
                cast_slice(&all.indices),
                cast_slice(&ends),
            ];
            arrays.map(copy_out)
        });
        buffers.into_iter().flatten().collect()
    }

    /// The vertices and the indices of each layer.
    pub fn vertices(&self, mesh: &RawMesh) -> Result<Vec<JsValue>> {
        let layout = self.layout.as_ref().ok_or_else(|| Error::invalid(&"there is no layout"))?;
        let mut buffers = Vec::new();
        for layer in Layer::ALL {
            let quads = mesh.packed.quad_count(layer, &self.options);
            let bytes = quads.saturating_mul(4 * layout.stride());
            if bytes > MAX_VERTEX_BYTES {
                return Err(Error::new("too_large", &"a mesh's vertices would take over 1 GiB"));
            }
            let (mut vertices, mut indices) = (vec![0; bytes], vec![0; quads * 6]);
            layout.fill(
                &mesh.packed,
                layer,
                &mesh.blocks.0,
                &self.options,
                &mut vertices,
                &mut indices,
            )?;
            buffers.extend([copy_out(&vertices), copy_out(cast_slice(&indices))]);
        }
        Ok(buffers)
    }

    pub fn origin(&self, mesh: &RawMesh) -> Vec<f64> {
        self.options.convention.section_origin(mesh.section).into()
    }
}

#[wasm_bindgen]
pub struct RawMesh {
    section: SectionPos,
    packed: PackedMesh,
    blocks: RawBlocks,
    digest: u64,
}

#[wasm_bindgen]
impl RawMesh {
    pub fn section(&self) -> Vec<i32> {
        self.section.to_array().into()
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn words(&self, coloured: bool) -> Vec<u32> {
        self.packed.to_words(if coloured { PackedLayout::Coloured } else { PackedLayout::Plain })
    }

    /// Where each facing of each layer ends.
    pub fn ends(&self) -> Vec<u32> {
        let ends = |layer| facings().map(|face| self.packed.facing(layer, face).end as u32);
        Layer::ALL.map(ends).concat()
    }
}

fn facings() -> [Option<Face>; 7] {
    std::array::from_fn(|index| Face::ALL.get(index).copied())
}

#[wasm_bindgen]
impl RawWorld {
    pub fn take_mesh(&mut self) -> Option<RawMesh> {
        let mesh = self.get_mut().take_meshes().next()?;
        let digest = mesh.digest();
        let SectionMesh { section, packed, blocks, .. } = mesh;
        Some(RawMesh { section, packed, blocks: RawBlocks(blocks), digest })
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawMesher(Mesher);

#[wasm_bindgen]
impl RawMesher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn mesh(
        &mut self,
        table: &RawBlocks,
        blocks: &[u32],
        light: Option<Box<[u8]>>,
        options: u32,
    ) -> Result<RawMesh> {
        let light = light.map(|bytes| sized::<_, PADDED_VOLUME>("light", &bytes)).transpose()?;
        let light = light.map(|bytes| bytes.map(|byte| Light { block: byte & 15, sky: byte >> 4 }));
        let (blocks, mut packed) = (sized("blocks", &ids(blocks))?, PackedMesh::default());
        self.0.mesh_padded(
            &table.0,
            &blocks,
            light.as_ref(),
            mesh_options(options),
            &mut packed,
        )?;
        Ok(RawMesh { section: SectionPos::default(), packed, blocks: table.share(), digest: 0 })
    }
}

#[wasm_bindgen]
pub fn sort_triangles(positions: &[f32], indices: &mut [u32], x: f32, y: f32, z: f32) {
    let mut triangles = Triangles::default();
    (triangles.positions, triangles.indices) = (positions.as_chunks().0.into(), indices.into());
    triangles.sort_for([x, y, z]);
    indices.copy_from_slice(&triangles.indices);
}

/// Orders quads, all of them translucent, each of which starts a run of `stride` words.
#[wasm_bindgen]
pub fn translucent_order(
    blocks: &RawBlocks,
    words: &[u32],
    stride: usize,
    x: f32,
    y: f32,
    z: f32,
) -> Result<Vec<u32>> {
    let quads: Vec<u32> = words.chunks_exact(stride).flat_map(|quad| &quad[..4]).copied().collect();
    let mut ends = [0; 21];
    ends[20] = quads.len() as u32 / 4;
    let mesh = PackedMesh::from_raw([cast_slice(&quads), &[], cast_slice(&ends)]);
    let mesh = mesh.ok_or_else(|| Error::invalid(&"these words are not packed quads"))?;
    Ok(mesh.translucent_order(&blocks.0, [x, y, z]))
}

#[wasm_bindgen]
pub fn convert_vector(convention: u32, x: f64, y: f64, z: f64) -> Result<Vec<f64>> {
    Ok(choice(Convention::ALL, convention)?.vector([x, y, z]).into())
}

#[wasm_bindgen]
pub fn convert_cell(convention: u32, x: i32, y: i32, z: i32) -> Result<Vec<i32>> {
    let cell = BlockPos::new(x, y, z).checked()?;
    Ok(choice(Convention::ALL, convention)?.cell(cell).to_array().into())
}

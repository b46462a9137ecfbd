//! What a `.glb` holds. The command's tests also give such files to the Khronos validator.

use serde_json::{Value, json};
use voxrt_core::internal::{MapSettingsExt, SectionMapExt};
use voxrt_core::{BlockPos, BlockTable, SectionMap};
use voxrt_formats::{GlbOptions, meshes_to_glb};
use voxrt_mesher::{MeshOptions, Mesher, PackedMesh};

use crate::build::assert_fails;

/// A file's JSON and its buffer.
pub struct Glb(pub Value, Vec<u8>);

impl Glb {
    pub fn parse(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize;
        assert_eq!((&bytes[..4], word(1), word(2)), (&b"glTF"[..], 2, bytes.len()));
        let (text, rest) = bytes[20..].split_at(word(3));
        Self(serde_json::from_slice(text).unwrap(), rest.get(8..).unwrap_or_default().into())
    }

    /// The items of an accessor.
    fn read<T: bytemuck::Pod>(&self, index: &Value) -> Vec<T> {
        let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
        let accessor = &self.0["accessors"][number(index)];
        let view = &self.0["bufferViews"][number(&accessor["bufferView"])];
        let start = number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
        let stride = number(&view["byteStride"]).max(size_of::<T>());
        let items = self.1[start..].chunks(stride).take(number(&accessor["count"]));
        items.map(|item| bytemuck::pod_read_unaligned(&item[..size_of::<T>()])).collect()
    }

    /// The colours of the first primitive.
    pub fn colours(&self) -> Vec<[u16; 4]> {
        self.read(&self.0["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"])
    }
}

fn export(cells: impl IntoIterator<Item = ([i32; 3], &'static str)>) -> Glb {
    let mut map = SectionMap::new(BlockTable::builtin());
    for (cell, name) in cells {
        let block = map.table_mut().resolve(name).unwrap();
        map.set_block(cell.into(), block).unwrap();
    }
    let meshes: Vec<_> = Vec::from_iter(map.positions().map(|pos| {
        let mut mesh = PackedMesh::default();
        Mesher::new().mesh(&map, None, pos, MeshOptions::default(), &mut mesh);
        (pos, mesh)
    }));
    let meshes = meshes.iter().map(|(pos, mesh)| (*pos, mesh));
    Glb::parse(&meshes_to_glb(meshes, map.table(), &GlbOptions::default()).unwrap())
}

#[test]
fn one_block_has_exact_bounds_outward_triangles_and_a_linear_colour() {
    let glb = export([([-1, 2, 3], "#ff8000"), ([100, 0, 0], "cave_air")]);
    assert_eq!(glb.0["meshes"].as_array().unwrap().len(), 1);
    assert_eq!(glb.0["nodes"][0]["translation"], json!([-16, 0, 0]));
    let bounds = [&glb.0["accessors"][0]["min"], &glb.0["accessors"][0]["max"]];
    // Each face overlaps its neighbours a little, which closes pinholes.
    let overlap = voxrt_mesher::TriangleOptions::DEFAULT_OVERLAP;
    let min = [15.0, 2.0, 3.0].map(|side| side - overlap);
    let max = [16.0, 3.0, 4.0].map(|side| side + overlap);
    assert_eq!(bounds, [&json!(min), &json!(max)]);
    assert_eq!(glb.colours(), [[65535, 14146, 0, 65535]; 24]);

    let [positions, normals] = [0, 1].map(|at| glb.read::<[f32; 3]>(&json!(at)));
    let indices = glb.read::<u16>(&json!(3));
    assert_eq!(indices.len(), 36);
    for triangle in indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| positions[usize::from(triangle[corner])]);
        let cross = [(1, 2), (2, 0), (0, 1)]
            .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
        let area = (1.0 + 2.0 * overlap).powi(2);
        assert_eq!(cross, normals[usize::from(triangle[0])].map(|part| part * area));
    }
}

#[test]
fn exact_corners_lie_on_the_edges_of_their_block() {
    let mut world = voxrt_runtime::World::new();
    world.set_block([1, 2, 3], "stone").unwrap();
    let mut options = GlbOptions::default();
    options.exact_corners = true;
    let glb = Glb::parse(&voxrt_formats::WorldFiles::export_glb(&mut world, &options).unwrap());
    assert_eq!(glb.0["accessors"][0]["min"], json!([1.0, 2.0, 3.0]));
    assert_eq!(glb.0["accessors"][0]["max"], json!([2.0, 3.0, 4.0]));
}

#[test]
fn an_empty_world_has_no_empty_list() {
    let Glb(document, buffer) = export([]);
    let keys: Vec<&String> = document.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["asset", "nodes", "scene", "scenes"]);
    assert!(buffer.is_empty() && document["nodes"][0].get("children").is_none());
}

#[test]
fn each_layer_has_its_material_and_clear_glass_is_blended() {
    let modes = ["stone", "poppy", "water", "glass"]
        .map(|name| export([([0; 3], name)]).0["materials"][0]["alphaMode"].clone());
    assert_eq!(modes, ["OPAQUE", "MASK", "BLEND", "BLEND"]);
}

#[test]
fn indices_do_not_wrap_in_a_section_of_many_quads() {
    let cells = BlockPos::default().section().blocks().cells();
    let glb = export(cells.map(|cell| (cell.to_array(), "scaffolding")));
    let vertices = glb.colours().len() as u32;
    assert!(vertices > 1 << 16);
    assert_eq!(glb.read::<u32>(&json!(3)).into_iter().max(), Some(vertices - 1));
}

#[test]
fn a_far_world_is_moved_to_the_origin_and_says_from_where() {
    let glb = export([([30_000_001, 5, -17], "stone")]);
    assert_eq!(glb.0["nodes"][0]["translation"], json!([0, 0, 0]));
    assert_eq!(glb.0["nodes"][1]["extras"]["origin"], json!([30_000_000, 0, -32]));
}

#[test]
fn an_ambient_that_is_no_share_is_refused() {
    let mut options = GlbOptions::default();
    options.ambient = f32::NAN;
    assert_fails(meshes_to_glb([], &BlockTable::new(), &options), "from 0 to 1, not NaN");
}

#[test]
fn no_two_primitives_share_a_buffer_view() {
    let glb = export([([0, 0, 0], "stone"), ([2, 0, 0], "water"), ([40, 0, 0], "stone")]);
    let meshes = glb.0["meshes"].as_array().unwrap();
    let primitives = meshes.iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
    let accessors = primitives.flat_map(|it| [&it["attributes"]["POSITION"], &it["indices"]]);
    let views =
        accessors.map(|at| &glb.0["accessors"][at.as_u64().unwrap() as usize]["bufferView"]);
    assert_eq!(Vec::from_iter(views.map(|view| view.as_u64().unwrap())), [0, 1, 2, 3, 4, 5]);
    let lengths = glb.0["bufferViews"].as_array().unwrap().iter().map(|it| &it["byteLength"]);
    let bytes: u64 = lengths.map(|length| length.as_u64().unwrap()).sum();
    assert_eq!(glb.0["buffers"][0]["byteLength"], bytes);
}

//! Resource packs, from their files to the triangles and texels that a host gets.

mod bad_packs;
mod blockstates;
mod meshes;
mod models;
mod stacks;
mod textures;
mod worlds;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use voxrt_core::*;
use voxrt_mesher::{PackedMesh, PackedQuad, TriangleMesh, TriangleOptions};
use voxrt_resources::*;
use voxrt_runtime::{SavedName, World};

/// The pack that `examples/resource-pack/make.js` writes.
const OUR_PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/resource-pack/pack");

const RED: [u8; 4] = [200, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const CLEAR: [u8; 4] = [0; 4];
const SIDES: [&str; 6] = ["down", "up", "north", "south", "west", "east"];

/// A pack in memory. Names are of the game's folder `block`, unless they have a namespace.
#[derive(Clone, Default)]
struct Pack(BTreeMap<String, Vec<u8>>);

impl Pack {
    /// It has the textures `red` and `blue`, and the model `whole` for a cube that wears `#all`.
    fn basic() -> Self {
        let pack = Self::default().texture("red", plain(16, RED)).texture("blue", plain(16, BLUE));
        pack.model("whole", json!({ "elements": [whole_cell("#all")] }))
    }

    fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    fn asset(self, folder: &str, name: &str, ending: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let (namespace, name) = name.split_once(':').unwrap_or(("minecraft", name));
        self.file(&format!("assets/{namespace}/{folder}/{name}.{ending}"), bytes)
    }

    fn texture(self, name: &str, png: Vec<u8>) -> Self {
        self.asset("textures/block", name, "png", png)
    }

    fn options(self, name: &str, options: Value) -> Self {
        self.asset("textures/block", name, "png.mcmeta", options.to_string())
    }

    fn model(self, name: &str, model: Value) -> Self {
        self.asset("models/block", name, "json", model.to_string())
    }

    /// A cube with one texture.
    fn cube(self, name: &str, texture: &str) -> Self {
        self.model(
            name,
            json!({ "parent": "block/whole", "textures": { "all": format!("block/{texture}") } }),
        )
    }

    fn blockstate(self, block: &str, blockstate: Value) -> Self {
        self.asset("blockstates", block, "json", blockstate.to_string())
    }

    /// Has every state of a block show one variant, or one of a list.
    fn block(self, block: &str, variants: Value) -> Self {
        self.blockstate(block, json!({ "variants": { "": variants } }))
    }

    fn lent(&self) -> ResourcePack<'_> {
        ResourcePack::files(self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())))
    }

    fn zipped(&self, folder: &str) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(format!("{folder}{path}"), zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn load(&self) -> (BlockTable, Vec<String>) {
        load(&[self])
    }

    /// The built-in table in it, which must have no problem.
    fn table(&self) -> BlockTable {
        let (table, problems) = self.load();
        assert_eq!(problems, [""; 0]);
        table
    }

    fn world(&self) -> World {
        World::builder().blocks(self.table()).threads(1).build().unwrap()
    }
}

/// The built-in table in a stack, and each problem as its file's name and its cause.
fn load(stack: &[&Pack]) -> (BlockTable, Vec<String>) {
    let mut table = BlockTable::builtin();
    let report = table.load_resources(stack.iter().map(|pack| pack.lent())).unwrap();
    let describe =
        |it: &ResourceProblem| format!("{}: {}", it.file.rsplit('/').next().unwrap(), it.cause);
    (table, report.problems.iter().map(describe).collect())
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels = (0..width * height).flat_map(|index| pixel(index % width, index / width));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels)).unwrap();
    file
}

fn plain(side: u32, colour: [u8; 4]) -> Vec<u8> {
    png(side, side, |_, _| colour)
}

fn whole_cell(texture: &str) -> Value {
    let faces =
        SIDES.map(|side| (side.to_owned(), json!({ "texture": texture, "cullface": side })));
    json!({ "from": [0, 0, 0], "to": [16, 16, 16], "faces": Value::from_iter(faces) })
}

/// The names of the textures that a state's quads wear in a cell, each once.
fn worn_at(table: &BlockTable, state: &str, cell: [i32; 3]) -> Vec<String> {
    let block = table.id(state).unwrap();
    let model = table.model(block);
    let name = |number: usize| {
        let surface = table.surfaces(block)[usize::from(model.quads[number].surface)];
        table.texture_names()[surface.texture as usize].clone()
    };
    let mut names = Vec::from_iter(model.shown_at(cell.into()).into_iter().map(name));
    names.dedup();
    names
}

fn worn(table: &BlockTable, state: &str) -> Vec<String> {
    worn_at(table, state, [0; 3])
}

/// The texels of a tile at one level of the texture array, row by row.
fn texels(image: &TextureImage, tile: Tile, level: usize) -> Vec<[u8; 4]> {
    let [left, top] = tile.corner().map(|at| at >> level);
    let (side, width) = (tile.side() >> level, image.width >> level);
    let at = |index: u32| {
        ((tile.layer() * width + top + index / side) * width + left + index % side) as usize
    };
    (0..side * side).map(|index| image.levels[level].as_chunks().0[at(index)]).collect()
}

/// The first texel of the texture on a state's side, if the packs have it.
fn side_texel(table: &BlockTable, state: &str) -> Option<[u8; 4]> {
    let block = table.id(state).unwrap();
    let quad = table.model(block).quads.iter().find(|quad| quad.normal[1] == 0.0).unwrap();
    let tile = table.tiles()[table.surfaces(block)[usize::from(quad.surface)].texture as usize];
    texels(&table.resources().unwrap().image(Packing::Array).unwrap(), tile, 0).first().copied()
}

/// The mesh of the section at the origin.
fn mesh_of(world: &mut World) -> PackedMesh {
    world.remesh();
    world.update().unwrap();
    let mut meshes = Vec::from_iter(world.take_meshes());
    meshes.retain(|mesh| mesh.section == SectionPos::default());
    meshes.pop().unwrap().packed
}

fn triangles_of(world: &mut World, atlas: Option<Vec<[f32; 4]>>) -> TriangleMesh {
    let (mut options, mut triangles) = (TriangleOptions::default(), TriangleMesh::default());
    options.overlap = 0.0;
    options.atlas = atlas.map(Into::into);
    mesh_of(world).write_triangles(world.blocks(), &options, &mut triangles).unwrap();
    triangles
}

fn quads_of(mesh: &PackedMesh, layer: Layer, face: Face) -> &[PackedQuad] {
    &mesh.quads()[mesh.facing(layer, Some(face))]
}

/// Cells, each with what `java.util.Random` draws from the game's seed for it: below 4, below 7, and
/// below 7 after it has been seeded again with its own first long.
const DRAWS: [([i32; 3], usize, usize, usize); 10] = [
    ([0, 0, 0], 2, 5, 1),
    ([1, 0, 0], 0, 6, 3),
    ([5, 64, -3], 0, 5, 5),
    ([-17, -60, 250], 2, 5, 0),
    ([1000, 70, 1000], 1, 5, 4),
    ([-29999000, 300, 29999000], 0, 5, 0),
    ([7, 1, 7], 3, 3, 2),
    ([123456, 5, -654321], 3, 1, 3),
    ([2, 3, 4], 2, 2, 1),
    ([9, 9, 9], 1, 0, 0),
];

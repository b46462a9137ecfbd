//! Meshes each state alone, and compares its triangles with the quads that deepslate gives it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use voxrt::blocks::SectionMap;
use voxrt::mesh::{MeshOptions, Mesher, PackedMesh, TriangleMesh, TriangleOptions};
use voxrt::{BlockBox, BlockId, BlockPos, BlockTable, Face, Layer};

/// A thousandth of a texel.
const TOLERANCE: f32 = 1.0 / 16_000.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Expected {
    quads: Vec<Quad>,
    has_uvs: bool,
    /// By side, how many quads a neighbour there hides.
    culled: [usize; 6],
}

#[derive(Deserialize)]
struct Quad {
    corners: [[f32; 3]; 4],
    uvs: [[f32; 2]; 4],
    texture: String,
    #[serde(skip)]
    cull: Option<Face>,
}

/// Prints each state that differs, and returns how many do.
pub fn compare(blocks: BlockTable) -> Result<usize> {
    let ids = Vec::from_iter((0..blocks.len() as u32).map(BlockId));
    let answers = ask_oracle(ids.iter().map(|&id| blocks.name(id) + "\n").collect())?;
    let mut stand = Stand { map: SectionMap::new(blocks.clone()), mesher: Mesher::new() };
    let (mut with_uvs, mut without_uvs, mut faults) = (0, 0, 0);
    for (id, line) in ids.into_iter().zip(answers.lines()) {
        let Some(expected): Option<Expected> = serde_json::from_str(line)? else { continue };
        *(if expected.has_uvs { &mut with_uvs } else { &mut without_uvs }) += 1;
        // The oracle shows the first of a state's variants, which some cells pick too.
        let mut cells = BlockBox::new([0; 3], [15, 0, 15]).cells();
        if !cells.any(|cell| stand.quads(id, cell).is_ok_and(|quads| expected.fits(quads))) {
            println!("differs: {}", blocks.name(id));
            faults += 1;
        }
    }
    println!(
        "oracle: {faults} states differ, of {with_uvs} compared with their UVs and {without_uvs} more \
         by position and texture alone"
    );
    Ok(faults)
}

fn ask_oracle(names: String) -> Result<String> {
    let mut node = Command::new("node");
    node.arg(Path::new(crate::FOLDER).join("oracle.js"));
    let mut oracle = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    oracle.stdin.take().context("no pipe to Node")?.write_all(names.as_bytes())?;
    let output = oracle.wait_with_output()?;
    ensure!(output.status.success(), "the oracle failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Where one block at a time is meshed.
struct Stand {
    map: SectionMap,
    mesher: Mesher,
}

impl Stand {
    /// The quads of a block in a cell as a shader draws them, from its cell and without its offset.
    fn quads(&mut self, block: BlockId, cell: BlockPos) -> Result<Vec<Quad>> {
        let (mut mesh, mut triangles) = (PackedMesh::default(), TriangleMesh::default());
        self.map.set_block(cell, block)?;
        self.mesher.mesh(&self.map, None, cell.section(), MeshOptions::default(), &mut mesh);
        self.map.set_block(cell, BlockId::AIR)?;
        let table = self.map.table();
        let mut options = TriangleOptions::default();
        options.overlap = 0.0;
        mesh.write_triangles(table, &options, &mut triangles)?;

        let offset = table.traits(block).model_offset.map_or([0.0; 3], |offset| offset.at(cell));
        let from_cell = |point: [f32; 3]| {
            [0, 1, 2].map(|axis| point[axis] - cell.to_array()[axis] as f32 - offset[axis] as f32)
        };
        // The game draws a bell's body in code, and voxrt adds its own, in one of the usual five surfaces.
        let is_of_pack = |surface: u8| surface >= 5;
        let mut quads = Vec::new();
        for layer in Layer::ALL {
            let drawn = triangles.layer(layer);
            for (number, packed) in mesh.quads()[mesh.layer(layer)].iter().enumerate() {
                let in_model = packed.model_quad().map(|number| table.model(block).quads[number]);
                let Some(in_model) = in_model.filter(|quad| is_of_pack(quad.surface)) else {
                    continue;
                };
                let texture = drawn.textures[4 * number] as usize;
                quads.push(Quad {
                    corners: drawn.positions.as_chunks().0[number].map(from_cell),
                    uvs: drawn.uvs.as_chunks().0[number]
                        .map(|uv| table.tiles()[texture].turned(cell, uv)),
                    texture: table.texture_names()[texture].clone(),
                    cull: in_model.cull,
                });
            }
        }
        Ok(quads)
    }
}

impl Expected {
    fn fits(&self, mut ours: Vec<Quad>) -> bool {
        let culled =
            Face::ALL.map(|side| ours.iter().filter(|quad| quad.cull == Some(side)).count());
        let all_found = self.quads.iter().all(|theirs| {
            let found = ours.iter().position(|quad| quad.equals(theirs, self.has_uvs));
            found.map(|index| ours.swap_remove(index)).is_some()
        });
        all_found && ours.is_empty() && culled == self.culled
    }
}

impl Quad {
    /// Either may start at any corner, but both must run the same way round.
    fn equals(&self, other: &Quad, with_uvs: bool) -> bool {
        let are_near = |one: &[f32], other: &[f32]| {
            one.iter().zip(other).all(|(one, other)| (one - other).abs() <= TOLERANCE)
        };
        let fits_from = |first: usize| {
            (0..4).all(|corner| {
                let theirs = (first + corner) % 4;
                are_near(&self.corners[corner], &other.corners[theirs])
                    && (!with_uvs || are_near(&self.uvs[corner], &other.uvs[theirs]))
            })
        };
        self.texture == other.texture && (0..4).any(fits_from)
    }
}

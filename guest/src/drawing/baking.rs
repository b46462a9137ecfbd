//! Figures as quads, with their placed blocks baked in.

use glam::{Mat4, Vec3};
use voxrt_bridge::{Batch, Layer, Quad, Vertex};
use voxrt_figures::{FigureMesh, PlacedBlock, SheetId};

use super::Looks;
use super::quads::{normal_bytes, srgb_of};

/// The quads after which no more is added. That is 16 MiB.
const MOST_QUADS: usize = 1 << 17;

/// Gathers figures into one batch for each texture and layer.
#[derive(Default)]
pub struct Baker {
    batches: Vec<Batch>,
    quads: usize,
}

impl Baker {
    /// Adds a mesh, moved by an offset. A sheet for which `texture_of` has no id is left out.
    pub fn add(
        &mut self,
        mesh: &FigureMesh,
        offset: Vec3,
        looks: &mut Looks,
        texture_of: impl FnMut(SheetId) -> Option<u32>,
    ) {
        self.add_sheets(mesh, offset, texture_of);
        for placed in &mesh.blocks {
            self.add_block(placed, offset, looks);
        }
    }

    /// The same without its blocks.
    pub fn add_sheets(
        &mut self,
        mesh: &FigureMesh,
        offset: Vec3,
        mut texture_of: impl FnMut(SheetId) -> Option<u32>,
    ) {
        for batch in &mesh.batches {
            if let Some(texture) = texture_of(batch.sheet) {
                let indices = &mesh.indices[batch.first as usize..][..batch.count as usize];
                self.add_polygons(mesh, indices, offset, texture);
            }
        }
    }

    /// The batches, in the order in which to draw them.
    pub fn finish(mut self) -> Vec<Batch> {
        self.batches.sort_by_key(|batch| (batch.layer as u32, batch.texture));
        self.batches
    }

    /// A figure's polygons are fans of one or two triangles. One alone has its last corner twice.
    fn add_polygons(&mut self, mesh: &FigureMesh, indices: &[u32], offset: Vec3, texture: u32) {
        let most = indices.len() / 6;
        let Some(quads) = self.room_for(most, texture, Layer::Cutout) else { return };
        let mut triangles = indices.as_chunks::<3>().0.iter().peekable();
        while let Some(&[first, second, third]) = triangles.next() {
            let other_half = triangles.next_if(|next| next[0] == first);
            let fourth = other_half.map_or(third, |half| half[2]);
            let [red, green, blue] = mesh.colours[first as usize].map(srgb_of);
            let normal = normal_bytes(mesh.normals[first as usize]);
            quads.push(Quad([first, second, third, fourth].map(|index| Vertex {
                position: snapped(Vec3::from(mesh.positions[index as usize]) + offset),
                uv: mesh.uvs[index as usize],
                normal,
                openness: u8::MAX,
                colour: [red, green, blue, u8::MAX],
                light: mesh.levels[index as usize],
            })));
        }
    }

    pub fn add_block(&mut self, placed: &PlacedBlock, offset: Vec3, looks: &mut Looks) {
        let matrix = Mat4::from_cols_array(&placed.matrix);
        for batch in looks.lone_block(placed.block) {
            let Some(quads) = self.room_for(batch.quads.len(), batch.texture, batch.layer) else {
                return;
            };
            quads.extend(batch.quads.iter().map(|Quad(corners)| {
                let normal = matrix.transform_vector3(corners[0].normal.map(f32::from).into());
                let normal = normal_bytes(normal.normalize_or_zero().into());
                Quad(corners.map(|vertex| Vertex {
                    position: snapped(matrix.transform_point3(vertex.position.into()) + offset),
                    normal,
                    light: std::array::from_fn(|at| vertex.light[at].max(placed.levels[at])),
                    ..vertex
                }))
            }));
        }
    }

    /// The list to which about so many quads are to be added, unless there are too many already.
    fn room_for(&mut self, count: usize, texture: u32, layer: Layer) -> Option<&mut Vec<Quad>> {
        if self.quads >= MOST_QUADS {
            return None;
        }
        self.quads += count;
        let known = self.batches.iter().position(|it| it.texture == texture && it.layer == layer);
        let place = known.unwrap_or_else(|| {
            self.batches.push(Batch { texture, layer, quads: Vec::new() });
            self.batches.len() - 1
        });
        let quads = &mut self.batches[place].quads;
        quads.reserve(count);
        Some(quads)
    }
}

/// Rounds to 1/16,384 of a block. A pose eases toward rest for ever, but so its quads stop changing.
fn snapped(position: Vec3) -> [f32; 3] {
    /// Floats near this lie that far apart, so adding it rounds.
    const ROUNDER: f32 = 768.0;
    (position + ROUNDER - ROUNDER).into()
}

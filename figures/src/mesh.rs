//! The buffers that a host draws, and filling them.

use std::sync::LazyLock;

use glam::{DAffine3, DMat4, DVec3};
use voxrt_core::internal::light_of_srgb_bytes;
use voxrt_core::{BlockId, Face};
use voxrt_runtime::World;

use crate::SheetId;
use crate::limits::MAX_VERTICES;
use crate::skin::{Net, SIDE};

/// The texels that a face keeps from the edges of its rectangle, so that no neighbour shows.
const INSET: f64 = 1.0 / 64.0;

/// All that a frame has besides the terrain. Triangles are counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FigureMesh {
    /// In blocks, from the camera's position.
    pub positions: Vec<[f32; 3]>,
    /// Of unit length.
    pub normals: Vec<[f32; 3]>,
    /// From 0 to 1 in the sheet of the vertex's batch, from its top left.
    pub uvs: Vec<[f32; 2]>,
    /// What to multiply the sheet by, in linear red, green and blue.
    pub colours: Vec<[f32; 3]>,
    /// Block light in red, green and blue, and sky light. Read them as normalised: 255 is level 15.
    pub levels: Vec<[u8; 4]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// The runs of indices that share a sheet.
    pub batches: Vec<FigureBatch>,
    /// The blocks that are held, dropped or falling.
    pub blocks: Vec<PlacedBlock>,
}

/// A run of indices to draw with one sheet. Leave out the pixels where the sheet is clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FigureBatch {
    /// Its picture.
    pub sheet: SheetId,
    /// Its first index.
    pub first: u32,
    /// The number of its indices.
    pub count: u32,
    /// Whether it should cast a shadow. Cracks and the arm in front of the camera should not.
    pub casts_shadow: bool,
}

/// A block to draw away from its cell, with a mesh of that block alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedBlock {
    /// The block.
    pub block: BlockId,
    /// From the cell at the origin to blocks from the camera's position, column by column.
    pub matrix: [f32; 16],
    /// Its light, as for a vertex.
    pub levels: [u8; 4],
    /// Whether it should cast a shadow.
    pub casts_shadow: bool,
}

/// The colour and the light of the next faces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint {
    colour: [f32; 3],
    levels: [u8; 4],
}

impl Paint {
    /// White, in the light at a point. Where there is none yet, it is day.
    pub fn lit_at(world: &World, point: DVec3) -> Self {
        let levels = world.sample_light(point.into()).map_or([0.0, 0.0, 0.0, 15.0], |light| {
            let [red, green, blue] = light.colour;
            [red, green, blue, light.sky]
        });
        Self { colour: [1.0; 3], levels: levels.map(|level| (level * 17.0 + 0.5) as u8) }
    }
}

#[derive(Debug, Default)]
pub struct MeshBuilder {
    pub mesh: FigureMesh,
    /// Where the camera is.
    pub origin: DVec3,
    /// Whether what is added next is in front of the camera, and no part of the world.
    pub is_in_hand: bool,
    paint: Paint,
}

impl MeshBuilder {
    /// Starts a frame, and keeps the capacity of the buffers.
    pub fn clear(&mut self, origin: DVec3) {
        let FigureMesh { positions, normals, uvs, colours, levels, indices, batches, blocks } =
            &mut self.mesh;
        positions.clear();
        normals.clear();
        uvs.clear();
        colours.clear();
        levels.clear();
        indices.clear();
        batches.clear();
        blocks.clear();
        self.origin = origin;
    }

    pub fn is_full(&self) -> bool {
        self.mesh.positions.len() + 4 > MAX_VERTICES
    }

    /// Chooses the sheet and the paint of the next faces.
    pub fn start(&mut self, sheet: SheetId, paint: Paint) {
        self.paint = paint;
        let casts_shadow = !self.is_in_hand && sheet != SheetId::CRACKS;
        let FigureMesh { batches, indices, .. } = &mut self.mesh;
        batches.pop_if(|last| last.count == 0);
        if batches.last().is_none_or(|it| (it.sheet, it.casts_shadow) != (sheet, casts_shadow)) {
            batches.push(FigureBatch {
                sheet,
                first: indices.len() as u32,
                count: 0,
                casts_shadow,
            });
        }
    }

    pub fn finish(&mut self) -> &FigureMesh {
        self.mesh.batches.pop_if(|last| last.count == 0);
        &self.mesh
    }

    /// Gives the next faces a colour, in sRGB.
    pub fn set_colour(&mut self, colour: [u8; 3]) {
        static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(light_of_srgb_bytes);
        self.paint.colour = colour.map(|byte| LIGHT[usize::from(byte)]);
    }

    /// Adds a box that wears a net of a skin.
    pub fn add_net(&mut self, placing: &DAffine3, min: DVec3, max: DVec3, net: Net) {
        let middle = (min + max) / 2.0;
        for face in Face::ALL {
            let rect = net.rect(face);
            let [right, mut down] = face_axes(face);
            // A skin has the bottom of a box as if it were seen from above.
            if face == Face::Down {
                down = -down;
            }
            let edge = |start: usize, length: usize, is_far: bool| {
                if is_far { (start + length) as f64 - INSET } else { start as f64 + INSET }
            };
            self.add_face(placing, min, max, face, &|point| {
                let x = edge(rect.left, rect.width, (point - middle).dot(right) > 0.0);
                let y = edge(rect.top, rect.height, (point - middle).dot(down) > 0.0);
                [x, y]
            });
        }
    }

    /// Adds a box of the plain sheet, which has so many texels to a unit of its lengths.
    pub fn add_plain_box(&mut self, placing: &DAffine3, min: DVec3, max: DVec3, texels: f64) {
        // One that is larger than the sheet has larger texels.
        let texels = texels.min(SIDE as f64 / (max - min).max_element());
        for face in Face::ALL {
            let axes = face_axes(face).map(DVec3::abs);
            self.add_face(placing, min, max, face, &|point| {
                axes.map(|axis| (point - min).dot(axis) * texels)
            });
        }
    }

    /// Adds one face of a box. `texel_at` gives the point of the sheet for each of its corners.
    pub fn add_face(
        &mut self,
        placing: &DAffine3,
        min: DVec3,
        max: DVec3,
        face: Face,
        texel_at: &dyn Fn(DVec3) -> [f64; 2],
    ) {
        let [right, down] = face_axes(face);
        let outward = down.cross(right);
        let corners = [-right - down, -right + down, right + down, right - down]
            .map(|toward| DVec3::select((toward + outward).cmpgt(DVec3::ZERO), max, min));
        let placed = corners.map(|corner| placing.transform_point3(corner));
        self.add_polygon(&placed, &corners.map(texel_at));
    }

    /// Adds a triangle or a quad, with the point of the sheet for each corner.
    pub fn add_polygon(&mut self, corners: &[DVec3], texels: &[[f64; 2]]) {
        let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let Some(normal) = across.try_normalize().filter(|_| !self.is_full()) else { return };
        let mesh = &mut self.mesh;
        let first = mesh.positions.len() as u32;
        for (corner, texel) in corners.iter().zip(texels) {
            mesh.positions.push(narrowed(*corner));
            mesh.normals.push(narrowed(normal));
            mesh.uvs.push(texel.map(|along| (along / SIDE as f64) as f32));
            mesh.colours.push(self.paint.colour);
            mesh.levels.push(self.paint.levels);
        }
        for last in first + 2..first + corners.len() as u32 {
            mesh.indices.extend([first, last - 1, last]);
        }
        if let Some(batch) = mesh.batches.last_mut() {
            batch.count = mesh.indices.len() as u32 - batch.first;
        }
    }

    pub fn add_block(&mut self, block: BlockId, placing: DAffine3, paint: Paint) {
        self.mesh.blocks.push(PlacedBlock {
            block,
            matrix: DMat4::from(placing).to_cols_array().map(|entry| entry as f32),
            levels: paint.levels,
            casts_shadow: !self.is_in_hand,
        });
    }
}

fn narrowed(vector: DVec3) -> [f32; 3] {
    vector.to_array().map(|along| along as f32)
}

/// The ways that are right and down for one who looks at a face from outside.
pub fn face_axes(face: Face) -> [DVec3; 2] {
    match face {
        Face::South => [DVec3::X, DVec3::NEG_Y],
        Face::North => [DVec3::NEG_X, DVec3::NEG_Y],
        Face::West => [DVec3::Z, DVec3::NEG_Y],
        Face::East => [DVec3::NEG_Z, DVec3::NEG_Y],
        Face::Up => [DVec3::X, DVec3::Z],
        Face::Down => [DVec3::X, DVec3::NEG_Z],
    }
}

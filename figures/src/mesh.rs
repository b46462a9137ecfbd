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

/// One side of a box.
struct BoxSide {
    face: Face,
    /// The axis that it faces along, and which way.
    axis: usize,
    sign: f64,
    /// Its top left, bottom left, bottom right and top right, as seen from outside. In the number of a
    /// corner, 1 stands for the greater x, 2 for the greater y and 4 for the greater z.
    corners: [usize; 4],
}

const BOX_SIDES: [BoxSide; 6] = [
    BoxSide { face: Face::Down, axis: 1, sign: -1.0, corners: [4, 0, 1, 5] },
    BoxSide { face: Face::Up, axis: 1, sign: 1.0, corners: [2, 6, 7, 3] },
    BoxSide { face: Face::North, axis: 2, sign: -1.0, corners: [3, 1, 0, 2] },
    BoxSide { face: Face::South, axis: 2, sign: 1.0, corners: [6, 4, 5, 7] },
    BoxSide { face: Face::West, axis: 0, sign: -1.0, corners: [2, 0, 4, 6] },
    BoxSide { face: Face::East, axis: 0, sign: 1.0, corners: [7, 5, 1, 3] },
];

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
        self.add_box(placing, min, max, &|face| {
            let rect = net.rect(face);
            let left = rect.left as f64 + INSET;
            let right = (rect.left + rect.width) as f64 - INSET;
            let top = rect.top as f64 + INSET;
            let bottom = (rect.top + rect.height) as f64 - INSET;
            // A skin has the bottom of a box as if it were seen from above.
            if face == Face::Down { [left, bottom, right, top] } else { [left, top, right, bottom] }
        });
    }

    /// Adds a box of the plain sheet, which has so many texels to a unit of its lengths.
    pub fn add_plain_box(&mut self, placing: &DAffine3, min: DVec3, max: DVec3, texels: f64) {
        // One that is larger than the sheet has larger texels.
        let size = (max - min) * texels.min(SIDE as f64 / (max - min).max_element());
        self.add_box(placing, min, max, &|face| {
            let [width, height] = face_axes(face).map(|axis| size.dot(axis).abs());
            [0.0, 0.0, width, height]
        });
    }

    /// Adds a box. For each face, `edges_of` gives its left, top, right and bottom in the sheet, in texels.
    pub fn add_box(
        &mut self,
        placing: &DAffine3,
        min: DVec3,
        max: DVec3,
        edges_of: &dyn Fn(Face) -> [f64; 4],
    ) {
        let size = max - min;
        let least = placing.transform_point3(min);
        let [x, y, z] = [0, 1, 2].map(|axis| placing.matrix3.col(axis) * size[axis]);
        let corners =
            [DVec3::ZERO, x, y, x + y, z, x + z, y + z, x + y + z].map(|to| narrowed(least + to));
        // For each axis, the normal of the side that lies toward the greatest corner.
        let normals = [y.cross(z), z.cross(x), x.cross(y)].map(DVec3::try_normalize);
        for BoxSide { face, axis, sign, corners: [a, b, c, d] } in BOX_SIDES {
            // A face with no area has no normal.
            let Some(normal) = normals[axis] else { continue };
            let [left, top, right, bottom] = edges_of(face).map(|edge| (edge / SIDE as f64) as f32);
            self.add_polygon(
                [corners[a], corners[b], corners[c], corners[d]],
                [[left, top], [left, bottom], [right, bottom], [right, top]],
                normal * sign,
            );
        }
    }

    /// Adds a triangle in the colour of the plain sheet's first texel.
    pub fn add_plain_triangle(&mut self, [first, second, third]: [DVec3; 3]) {
        if let Some(normal) = (second - first).cross(third - first).try_normalize() {
            self.add_polygon([first, second, third].map(narrowed), [[0.0; 2]; 3], normal);
        }
    }

    fn add_polygon<const CORNERS: usize>(
        &mut self,
        positions: [[f32; 3]; CORNERS],
        uvs: [[f32; 2]; CORNERS],
        normal: DVec3,
    ) {
        if self.is_full() {
            return;
        }
        let mesh = &mut self.mesh;
        let first = mesh.positions.len() as u32;
        mesh.positions.extend_from_slice(&positions);
        mesh.normals.extend_from_slice(&[narrowed(normal); CORNERS]);
        mesh.uvs.extend_from_slice(&uvs);
        mesh.colours.extend_from_slice(&[self.paint.colour; CORNERS]);
        mesh.levels.extend_from_slice(&[self.paint.levels; CORNERS]);
        let fan = [first, first + 1, first + 2, first, first + 2, first + 3];
        mesh.indices.extend_from_slice(&fan[..3 * (CORNERS - 2)]);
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
    [vector.x as f32, vector.y as f32, vector.z as f32]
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

//! The meshes to draw, triangle by triangle.

use anyhow::Result;
use glam::{DVec3, IVec3, Vec3, Vec4};
use voxrt::blocks::Tile;
use voxrt::mesh::{PackedMesh, TriangleMesh, TriangleOptions, Triangles};
use voxrt::{BlockPos, BlockTable, Layer, SectionPos};

use super::textures::{Skin, Textures};

pub struct Scene<'a> {
    meshes: Vec<(SectionPos, &'a PackedMesh)>,
    blocks: &'a BlockTable,
    /// The cell from which all points are measured, so that they are precise in a far world too.
    origin: IVec3,
    pub textures: Textures,
    pub has_sky: bool,
}

/// Three vertices of a mesh.
pub struct Triangle<'a> {
    pub mesh: &'a Triangles,
    pub vertices: [usize; 3],
    pub corners: [Vec3; 3],
    /// The level of the light that its block gives.
    pub emission: u8,
    layer: Layer,
    tile: Tile,
}

impl<'a> Scene<'a> {
    pub fn new(
        meshes: Vec<(SectionPos, &'a PackedMesh)>,
        blocks: &'a BlockTable,
        has_sky: bool,
    ) -> Result<Self> {
        Ok(Self { meshes, blocks, origin: IVec3::ZERO, textures: Textures::of(blocks)?, has_sky })
    }

    /// Puts the sections that are least far by some measure first, so that few hidden pixels are
    /// shaded. Points are then measured from the first.
    pub fn sort_by(&mut self, distance: impl Fn(DVec3) -> f64) {
        let distance = |pos: SectionPos| distance(corner_of(pos).as_dvec3() + 8.0);
        self.meshes.sort_by(|(one, _), (other, _)| {
            distance(*one).total_cmp(&distance(*other)).then(one.cmp(other))
        });
        self.origin = self.meshes.first().map_or(IVec3::ZERO, |&(pos, _)| corner_of(pos));
    }

    /// A point of the world, as the triangles measure it.
    pub fn point(&self, in_world: DVec3) -> Vec3 {
        (in_world - self.origin.as_dvec3()).as_vec3()
    }

    /// The cell of the world that is just behind such a point of a surface.
    pub fn cell_behind(&self, point: Vec3, front: Vec3) -> BlockPos {
        let behind = point - front * 0.01;
        self.origin.wrapping_add(behind.floor().as_ivec3()).to_array().into()
    }

    /// Triangles take ten times the memory of packed quads, so they are made anew for each pass.
    pub fn for_each_triangle(&self, mut each: impl FnMut(&Triangle)) {
        let options = TriangleOptions::default();
        let mut triangles = TriangleMesh::default();
        for &(pos, packed) in &self.meshes {
            packed
                .write_triangles(self.blocks, &options, &mut triangles)
                .expect("options with no atlas suit every table");
            let origin = (corner_of(pos) - self.origin).as_vec3();
            for layer in Layer::ALL {
                let mesh = triangles.layer(layer);
                let quads = &packed.quads()[packed.layer(layer)];
                for indices in mesh.indices.as_chunks::<3>().0 {
                    let vertices = indices.map(|index| index as usize);
                    let tile = self.blocks.tiles().get(mesh.textures[vertices[0]] as usize);
                    each(&Triangle {
                        mesh,
                        vertices,
                        corners: vertices.map(|vertex| origin + Vec3::from(mesh.positions[vertex])),
                        emission: self.blocks.traits(quads[vertices[0] / 4].block()).emission,
                        layer,
                        tile: tile.copied().unwrap_or(Tile::NONE),
                    });
                }
            }
        }
    }
}

impl Triangle<'_> {
    /// The way that it looks. A plant's normal is another, since it is lit as if it looked up.
    pub fn front(&self) -> Vec3 {
        let [first, second, third] = self.corners;
        (second - first).cross(third - first).normalize_or_zero()
    }

    pub fn skin(&self) -> Skin {
        let &Self { mesh, vertices, mut layer, tile, .. } = self;
        let mut colour = Vec4::from(mesh.colours[vertices[0]]);
        if tile != Tile::NONE {
            colour =
                Vec4::from(mesh.tint_colours[vertices[0]].map(f32::from)) / f32::from(u16::MAX);
        } else {
            // With no texture to cut holes in it, glass can only be seen through by blending.
            layer = if colour.w < 1.0 { Layer::Translucent } else { Layer::Opaque };
        }
        Skin { layer, colour, tile, uvs: vertices.map(|vertex| mesh.uvs[vertex].into()) }
    }
}

fn corner_of(pos: SectionPos) -> IVec3 {
    pos.origin().to_array().into()
}

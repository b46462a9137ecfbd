//! What a host has been sent to draw.

use std::collections::HashMap;

use voxrt::bridge::{Batch, Bounds, Lamp, Render, Texture};

/// All that the render ring has said, as a host would keep it.
#[derive(Debug, Default)]
#[allow(missing_docs, reason = "each is named for its record")]
pub struct Scene {
    pub meshes: HashMap<[i32; 3], Vec<Batch>>,
    pub solids: HashMap<[i32; 3], Vec<Bounds>>,
    pub lamps: HashMap<[i32; 3], Vec<Lamp>>,
    /// Each with the texels of its first level.
    pub textures: HashMap<u32, (Texture, Vec<u8>)>,
    pub avatar: Vec<Batch>,
    pub figures: Vec<Batch>,
}

impl Scene {
    /// Takes in a record.
    pub fn apply(&mut self, record: Render) {
        match record {
            Render::Clear => *self = Self::default(),
            Render::Mesh(mesh) => replace(&mut self.meshes, mesh.section, mesh.batches),
            Render::Solids(solids) => replace(&mut self.solids, solids.section, solids.boxes),
            Render::Lamps(lamps) => replace(&mut self.lamps, lamps.section, lamps.lamps),
            Render::Texture(texture) => {
                let texels = vec![0; 4 * texture.size[0] as usize * texture.size[1] as usize];
                self.textures.insert(texture.id, (texture, texels));
            }
            Render::Pixels(pixels) if pixels.level == 0 => {
                let (texture, texels) = self.textures.get_mut(&pixels.texture).expect("a texture");
                let [left, top] = pixels.corner.map(|it| it as usize);
                let rows = pixels.bytes.chunks(4 * pixels.size[0] as usize);
                for (y, row) in (top..).zip(rows) {
                    let start = 4 * (y * texture.size[0] as usize + left);
                    texels[start..][..row.len()].copy_from_slice(row);
                }
            }
            Render::FreeTexture(id) => _ = self.textures.remove(&id),
            Render::Avatar(batches) => self.avatar = batches,
            Render::Figures(figures) => self.figures = figures.batches,
            _ => {}
        }
    }

    /// Whether a placed block is solid at a point.
    pub fn is_solid(&self, point: [f64; 3]) -> bool {
        let holds = |it: &Bounds| (0..3).all(|at| (it.min[at]..it.max[at]).contains(&point[at]));
        self.solids.values().flatten().any(holds)
    }
}

fn replace<Item>(all: &mut HashMap<[i32; 3], Vec<Item>>, section: [i32; 3], items: Vec<Item>) {
    match items.is_empty() {
        true => all.remove(&section),
        false => all.insert(section, items),
    };
}

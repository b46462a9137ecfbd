//! Reading the texture array of some resources, as `vxr_texel` does in a shader.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec4};
use voxrt::blocks::Tile;
use voxrt::resources::{Packing, TextureImage};
use voxrt::{BlockPos, BlockTable, Layer, LoadResources};

use super::raster::Fragment;

/// The alpha from which a texel of the cutout layer is drawn.
const DRAWN_FROM: f32 = 0.5;

/// What a triangle wears.
#[derive(Clone, Copy)]
pub struct Skin {
    /// The layer that it is drawn in.
    pub layer: Layer,
    /// What its texture is multiplied by, or its whole colour if it has none.
    pub colour: Vec4,
    pub tile: Tile,
    pub uvs: [Vec2; 3],
}

pub struct Textures {
    array: Option<TextureImage>,
    /// The linear value of each sRGB byte.
    linear: [f32; 256],
}

impl Skin {
    /// Whether this texel is cut out of it.
    pub fn is_hole(&self, texel: Vec4) -> bool {
        self.layer == Layer::Cutout && texel.w < DRAWN_FROM
    }

    fn uv_at(&self, weights: Vec3) -> Vec2 {
        self.uvs[0] * weights.x + self.uvs[1] * weights.y + self.uvs[2] * weights.z
    }
}

impl Textures {
    pub fn of(blocks: &BlockTable) -> Result<Self> {
        let array = blocks.resources().map(|it| it.image(Packing::Array)).transpose()?;
        let linear = std::array::from_fn(|byte| match byte as f32 / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        });
        Ok(Self { array, linear })
    }

    /// The linear colour of a skin's texture in a pixel that shows the block in `cell`. It is white
    /// if there is no texture.
    pub fn texel(&self, skin: &Skin, fragment: &Fragment, cell: BlockPos) -> Vec4 {
        let Some(array) = self.array.as_ref().filter(|_| skin.tile != Tile::NONE) else {
            return Vec4::ONE;
        };
        let uv = skin.uv_at(fragment.weights);
        let uv = Vec2::from(skin.tile.turned(cell, (uv - uv.floor()).into()));
        let side = skin.tile.side() as f32;
        let [across, down] = fragment.slopes().map(|slope| skin.uv_at(slope).length());
        // A tile has no level at which it is less than one texel.
        let level = (across.max(down) * side).max(1.0).min(side).log2();
        let larger = self.nearest(array, skin.tile, uv, level as usize);
        if level.fract() == 0.0 {
            return larger;
        }
        larger.lerp(self.nearest(array, skin.tile, uv, level as usize + 1), level.fract())
    }

    /// The texel at a point of a tile, in one level of its mipmaps.
    fn nearest(&self, array: &TextureImage, tile: Tile, uv: Vec2, level: usize) -> Vec4 {
        let side = tile.side() >> level;
        let [left, top] = tile.corner().map(|at| at >> level);
        let [x, y] = uv.to_array().map(|part| ((part * side as f32) as u32).min(side - 1));
        let row = (tile.layer() * (array.height >> level) + top + y) as usize;
        let index = row * (array.width >> level) as usize + (left + x) as usize;
        let [red, green, blue, alpha] = array.levels[level].as_chunks().0[index];
        let colour = [red, green, blue].map(|byte| self.linear[usize::from(byte)]);
        Vec3::from(colour).extend(f32::from(alpha) / 255.0)
    }
}

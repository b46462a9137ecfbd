//! Laying sprites out in a texture array or in an atlas.
//!
//! All sprites are squares whose sides are powers of two. Taken largest first along a Z-order curve,
//! they fill a larger square with no gap, and each starts at a multiple of its own side. So no two
//! share a texel at any level, until a sprite is down to one.
//!
//! ```text
//!   ┌───────┬───┬───┐
//!   │       │ 2 │ 3 │
//!   │   1   ├───┼───┤
//!   │       │ 4 │ 5 │
//!   └───────┴───┴───┘
//! ```

use std::borrow::Cow;
use std::cmp::Reverse;

use voxrt_core::Tile;
use voxrt_core::internal::Pixels;
use voxrt_core::internal::wardrobe::TileExt;
use voxrt_runtime::internal::check_allocatable;

use super::picture::Picture;
use super::sprite::{MIN_SIDE, Sprite};
use crate::ResourceError;

/// The layers that WebGL2 guarantees.
const MAX_LAYERS: usize = 256;
/// The side up to which an atlas has its sprites at their own sizes.
const MAX_ATLAS_SIDE: usize = 4096;

/// The two ways that textures are put together for a GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// A texture array of at most 256 square layers, each with several [`Tile`]s. A shader repeats a
    /// tile over a merged quad.
    #[default]
    Array,
    /// One image for a stock material, in which each texture has its edges drawn out around it.
    Atlas,
}

/// An image with its mipmaps, in sRGB with alpha, four bytes to a texel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureImage {
    /// The texels in a row of the first level.
    pub width: u32,
    /// The rows in a layer of the first level.
    pub height: u32,
    /// The number of layers. An atlas has one.
    pub layers: u32,
    /// The texels of each level, layer by layer and row by row from the top. Each level is half as
    /// wide and as high as the one before. They end before the image is down to one texel.
    pub levels: Vec<Vec<u8>>,
}

/// New texels for a square of a [`TextureImage`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureRegion {
    /// The level that it is in.
    pub level: u32,
    /// The layer that it is in.
    pub layer: u32,
    /// Its left, in texels of that level.
    pub x: u32,
    /// Its top.
    pub y: u32,
    /// The texels along each of its sides.
    pub side: u32,
    /// Its texels, row by row from the top.
    pub pixels: Vec<u8>,
}

/// The pixels of a stack's textures.
pub struct Textures {
    /// Largest first.
    sprites: Vec<Sprite>,
    /// The index of the one that stands for textures which the packs lack.
    white: usize,
    array: Layout,
    atlas: Layout,
}

struct Layout {
    width: usize,
    height: usize,
    layers: usize,
    levels: usize,
    is_padded: bool,
    /// One for each sprite.
    squares: Vec<Square>,
}

/// Where a sprite lies, with any padding.
#[derive(Clone, Copy)]
struct Square {
    layer: usize,
    x: usize,
    y: usize,
    side: usize,
}

impl Textures {
    /// Also gives the tile of each sprite.
    pub(super) fn pack(mut sprites: Vec<Sprite>) -> (Self, Vec<Tile>) {
        let count = sprites.len();
        sprites.push(Sprite::white());
        // Animated sprites lie together, so that a host which uploads whole layers has few to upload.
        let mut sorted = Vec::from_iter(sprites.into_iter().enumerate());
        sorted.sort_by_key(|(_, sprite)| (Reverse(sprite.side()), sprite.timeline.is_still()));
        let (numbers, sprites): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
        let sides = Vec::from_iter(sprites.iter().map(Sprite::side));
        let array = Layout::array(&sides);

        let mut tiles = vec![Tile::NONE; count + 1];
        for (&number, square) in numbers.iter().zip(&array.squares) {
            tiles[number] = square.to_tile();
        }
        tiles.truncate(count);
        let white = numbers.iter().position(|&number| number == count).unwrap_or(0);
        (Self { sprites, white, array, atlas: Layout::atlas(&sides) }, tiles)
    }

    /// The bytes of all pixels.
    pub(crate) fn memory_bytes(&self) -> usize {
        self.sprites.iter().map(Sprite::memory_bytes).sum()
    }

    /// See [`Resources::image`](crate::Resources::image).
    pub fn image(&self, packing: Packing) -> Result<TextureImage, ResourceError> {
        /// Four bytes, and a third more for mipmaps, rounded up.
        const BYTES_PER_TEXEL: usize = 6;
        let layout = self.layout(packing);
        check_allocatable(layout.layers * layout.height * layout.width * BYTES_PER_TEXEL)?;
        let level = |level: usize| {
            let [width, height] = [layout.width >> level, layout.height >> level];
            let mut texels = vec![[0; 4]; layout.layers * height * width];
            for (sprite, &square) in self.sprites.iter().zip(&layout.squares) {
                let Some(picture) = layout.draw(sprite, square, level, 0) else { continue };
                for (y, row) in picture.pixels.chunks(picture.width).enumerate() {
                    let line = square.layer * height + (square.y >> level) + y;
                    texels[line * width + (square.x >> level)..][..row.len()].copy_from_slice(row);
                }
            }
            texels.into_flattened()
        };
        Ok(TextureImage {
            width: layout.width as u32,
            height: layout.height as u32,
            layers: layout.layers as u32,
            levels: (0..layout.levels).map(level).collect(),
        })
    }

    /// See [`Resources::animate`](crate::Resources::animate).
    pub fn animate(&self, packing: Packing, shown_tick: u64, tick: u64) -> Vec<TextureRegion> {
        let layout = self.layout(packing);
        let mut regions = Vec::new();
        for (sprite, &square) in self.sprites.iter().zip(&layout.squares) {
            if sprite.timeline.at(shown_tick) == sprite.timeline.at(tick) {
                continue;
            }
            for level in 0..layout.levels {
                regions.extend(layout.draw(sprite, square, level, tick).map(|picture| {
                    TextureRegion {
                        level: level as u32,
                        layer: square.layer as u32,
                        x: (square.x >> level) as u32,
                        y: (square.y >> level) as u32,
                        side: picture.width as u32,
                        pixels: picture.into_owned().pixels.into_flattened(),
                    }
                }));
            }
        }
        regions
    }

    /// See [`Resources::atlas_rectangles`](crate::Resources::atlas_rectangles).
    pub fn atlas_rectangles(&self, tiles: &[Tile]) -> Vec<[f32; 4]> {
        let [width, height] = [self.atlas.width as f32, self.atlas.height as f32];
        let rectangle = |&tile: &Tile| {
            let Square { x, y, side, .. } =
                self.atlas.squares[self.sprite_at(tile).unwrap_or(self.white)];
            let [near, far] = [side / 4, side / 4 * 3];
            let [left, top, right, bottom] =
                [x + near, y + near, x + far, y + far].map(|at| at as f32);
            [left / width, top / height, right / width, bottom / height]
        };
        tiles.iter().map(rectangle).collect()
    }

    fn layout(&self, packing: Packing) -> &Layout {
        match packing {
            Packing::Array => &self.array,
            Packing::Atlas => &self.atlas,
        }
    }

    /// The index of the sprite that lies in a tile.
    fn sprite_at(&self, tile: Tile) -> Option<usize> {
        // Squares lie in the order of their layers, and within one along the curve.
        let place = |tile: Tile| (tile.layer(), z_order_of(tile.corner()));
        let squares = &self.array.squares;
        let found = squares.binary_search_by_key(&place(tile), |square| place(square.to_tile()));
        found.ok().filter(|_| tile.side() != 0)
    }
}

impl Pixels for Textures {
    fn to_png(&self, tile: Tile) -> Option<Vec<u8>> {
        let sprite = &self.sprites[self.sprite_at(tile)?];
        Some(sprite.level(0, sprite.timeline.at(0))?.to_png())
    }
}

impl Layout {
    /// The array with the smallest layers that can hold squares of these sides, largest first.
    fn array(sides: &[usize]) -> Self {
        let area = area_of(sides);
        let mut side = sides[0];
        while area > MAX_LAYERS * side * side {
            side *= 2;
        }
        Self {
            width: side,
            height: side,
            layers: area.div_ceil(side * side),
            levels: sides[0].ilog2() as usize + 1,
            is_padded: false,
            squares: lay_out(sides, side),
        }
    }

    /// Each sprite gets a square of twice its side. The largest are halved if the atlas would be too large.
    fn atlas(sides: &[usize]) -> Self {
        let padded = |limit: usize| Vec::from_iter(sides.iter().map(|&side| 2 * side.min(limit)));
        let mut limit = sides[0];
        while limit > MIN_SIDE && area_of(&padded(limit)) > MAX_ATLAS_SIDE * MAX_ATLAS_SIDE {
            limit /= 2;
        }
        let sides = padded(limit);
        let area = area_of(&sides).next_power_of_two();
        // The curve fills the upper half of a square first.
        let width = 1 << area.ilog2().div_ceil(2);
        Self {
            width,
            height: area / width,
            layers: 1,
            levels: MIN_SIDE.ilog2() as usize + 1,
            is_padded: true,
            squares: lay_out(&sides, width),
        }
    }

    /// What a sprite's square has at a level and a tick, unless it is less than a texel there.
    fn draw<'a>(
        &self,
        sprite: &'a Sprite,
        square: Square,
        level: usize,
        tick: u64,
    ) -> Option<Cow<'a, Picture>> {
        let moment = sprite.timeline.at(tick);
        if !self.is_padded {
            return sprite.level(level, moment);
        }
        let skipped = (2 * sprite.side() / square.side).ilog2() as usize;
        let picture = sprite.level(skipped + level, moment)?;
        let side = picture.width;
        let nearest = |at: usize| at.saturating_sub(side / 2).min(side - 1);
        Some(Cow::Owned(Picture::from_fn(2 * side, 2 * side, |x, y| {
            picture.pixel(nearest(x), nearest(y))
        })))
    }
}

impl Square {
    fn to_tile(self) -> Tile {
        Tile::new([self.x as u16, self.y as u16], self.side as u16, self.layer as u8)
    }
}

fn area_of(sides: &[usize]) -> usize {
    sides.iter().map(|side| side * side).sum()
}

/// Lays squares along the Z-order curve, in layers of one side.
fn lay_out(sides: &[usize], layer_side: usize) -> Vec<Square> {
    let layer_area = layer_side * layer_side;
    let mut filled = 0;
    let place = |&side: &usize| {
        // The even bits of a place on the curve are its x, and the odd ones its y.
        let along = filled % layer_area;
        let every_other =
            |first: usize| (0..15).map(|bit| ((along >> (2 * bit + first)) & 1) << bit).sum();
        let square =
            Square { layer: filled / layer_area, x: every_other(0), y: every_other(1), side };
        filled += side * side;
        square
    };
    sides.iter().map(place).collect()
}

/// How far along the curve a point lies.
fn z_order_of([x, y]: [u32; 2]) -> u32 {
    (0..15).map(|bit| (((x >> bit) & 1) | (((y >> bit) & 1) << 1)) << (2 * bit)).sum()
}

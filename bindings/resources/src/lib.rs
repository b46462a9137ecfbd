//! The npm package's third module, which is loaded on first use. It reads resource packs and keeps
//! their pixels. The main module, `voxrt-ffi`, gets only what it needs to dress its blocks.

use voxrt::blocks::Tile;
use voxrt::internal::{Pixels, Textures, decode_resources};
use voxrt::resources::{Packing, ResourcePack};
use wasm_bindgen::prelude::*;

/// Some packs, lowest first, and once they have been read, their textures.
#[wasm_bindgen]
#[derive(Default)]
pub struct Stack {
    packs: Vec<Pack>,
    textures: Option<Textures>,
}

struct Pack {
    name: String,
    zip: Option<Vec<u8>>,
    files: Vec<(String, Vec<u8>)>,
}

/// Some arrays of texels, and the numbers that say where they belong.
#[wasm_bindgen]
#[derive(Default)]
pub struct Texels {
    numbers: Vec<u32>,
    arrays: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Stack {
    /// A stack of no packs.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a pack on top: a zip, or without one an empty folder.
    pub fn add_pack(&mut self, name: String, zip: Option<Vec<u8>>) {
        self.packs.push(Pack { name, zip, files: Vec::new() });
    }

    /// Puts a file in the folder that is on top.
    pub fn add_file(&mut self, path: String, bytes: Vec<u8>) {
        if let Some(pack) = self.packs.last_mut() {
            pack.files.push((path, bytes));
        }
    }

    /// Reads the packs and forgets their files. Gives the bytes for the main module.
    pub fn read(&mut self) -> Vec<u8> {
        let packs = std::mem::take(&mut self.packs);
        let (decoded, textures) = decode_resources(&Vec::from_iter(packs.iter().map(Pack::lent)));
        self.textures = textures;
        decoded
    }

    /// Each level of an image, and its width, height and layers. It throws the words of a failure.
    pub fn image(&self, is_atlas: bool) -> Result<Texels, String> {
        let Some(textures) = &self.textures else { return Ok(Texels::default()) };
        let image = textures.image(packing(is_atlas)).map_err(|error| error.to_string())?;
        Ok(Texels { numbers: vec![image.width, image.height, image.layers], arrays: image.levels })
    }

    /// The texels of each region that changes, and its level, layer, x, y and side.
    pub fn animate(&self, is_atlas: bool, shown_tick: f64, tick: f64) -> Texels {
        let mut texels = Texels::default();
        let Some(textures) = &self.textures else { return texels };
        for region in textures.animate(packing(is_atlas), shown_tick as u64, tick as u64) {
            texels.numbers.extend([region.level, region.layer, region.x, region.y, region.side]);
            texels.arrays.push(region.pixels);
        }
        texels
    }

    /// Four numbers for each four words of tiles.
    pub fn atlas_rectangles(&self, tiles: &[u32]) -> Vec<f32> {
        let rectangles = self.textures.as_ref().map(|it| it.atlas_rectangles(as_tiles(tiles)));
        rectangles.unwrap_or_default().into_flattened()
    }

    /// The texture in the tile with these four words, as a PNG file.
    pub fn png(&self, tile: &[u32]) -> Option<Vec<u8>> {
        self.textures.as_ref()?.to_png(*as_tiles(tile).first()?)
    }
}

#[wasm_bindgen]
impl Texels {
    /// Its numbers.
    pub fn numbers(&self) -> Vec<u32> {
        self.numbers.clone()
    }

    /// The number of its arrays.
    pub fn count(&self) -> usize {
        self.arrays.len()
    }

    /// Hands one of its arrays over.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.arrays.get_mut(index).map(std::mem::take).unwrap_or_default()
    }
}

/// The pixels of the skin in a PNG file. It throws the words of a failure.
#[wasm_bindgen]
pub fn read_skin(png: &[u8]) -> Result<Vec<u8>, String> {
    let skin = voxrt::resources::read_skin(png).map_err(|error| error.to_string())?;
    Ok(skin.pixels().into())
}

impl Pack {
    fn lent(&self) -> ResourcePack<'_> {
        let files = self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        self.zip.as_ref().map_or_else(|| ResourcePack::files(files), Into::into).named(&self.name)
    }
}

fn packing(is_atlas: bool) -> Packing {
    if is_atlas { Packing::Atlas } else { Packing::Array }
}

fn as_tiles(words: &[u32]) -> &[Tile] {
    bytemuck::try_cast_slice(words).unwrap_or_default()
}

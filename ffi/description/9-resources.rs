//! Resource packs, and their textures.

use voxrt::resources::{Packing, ResourceProblem, ResourceReport};
#[c_only]
use voxrt::resources::{Resources, TextureRegion};

#[c_only]
use crate::calls::resources::Image;

/// A resource pack, the game's jar or a mod's.
#[closed] #[input] #[c(vxr_resource_pack)] #[c_only]
struct ResourcePackDef {
    /// The path of a zip or a folder, or NULL for the bytes of a zip.
    path: Option<String>,
    bytes: *const c_void,
    size: usize,
    /// What reports call it, or NULL for its file's name or its place in the stack.
    name: Option<String>,
}

/// A file that could not be used as it is.
#[closed] #[output]
struct ResourceProblem {
    /// The name of its pack. It is empty if the fault lies with no one pack.
    pack: String,
    /// Its path in that pack. It is empty if the fault lies with no one file.
    file: String,
    /// What is wrong with it.
    cause: String,
}

/// What has been loaded from a stack of resource packs.
#[output]
struct ResourceReport {
    /// The name of each pack, lowest first.
    #[count(pack_count)] packs: Vec<String>,
    /// The number of blocks that the packs have a blockstate file for.
    blocks: u32,
    /// The number of models.
    models: u32,
    /// The number of textures.
    textures: u32,
    /// The bytes that the textures take, with their mipmaps and frames.
    texture_bytes: u32,
    /// Each file that could not be used as it is.
    #[count(problem_count)] problems: Vec<ResourceProblem>,
}

/// The two ways that textures are put together for a GPU.
enum Packing {
    /// A texture array of at most 256 square layers, each with several tiles. A shader repeats a
    /// tile over a merged quad.
    Array,
    /// One image for a stock material, in which each texture has its edges drawn out around it.
    Atlas,
}

/// The textures of a stack of resource packs. Its lists go by the texture indices that its world
/// had, so ask for it again after a block pack.
#[owner] #[c_only]
struct Resources;

/// A texture array or an atlas, with its mipmaps.
#[owner] #[c_only]
struct Image;

/// One level of an image. It holds until the image is freed.
#[output] #[c_only]
struct ImageLevel {
    width: u32,
    height: u32,
    /// An atlas has one.
    layers: u32,
    /// sRGB and alpha, four bytes to a texel, layer by layer and row by row from the top.
    pixels: *const u8,
}

/// A texture's place in the atlas, from 0 to 1. An array of these is the four numbers for each texture
/// that vxr_triangle_def takes.
#[closed] #[output] #[c_only]
struct AtlasRectangle {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

/// New texels for a square of an image.
#[closed] #[output] #[c_only]
struct TextureRegion {
    level: u32,
    layer: u32,
    /// Its left, in texels of that level.
    x: u32,
    /// Its top.
    y: u32,
    /// The texels along each of its sides.
    side: u32,
    /// Row by row from the top.
    #[count(size)] pixels: Vec<u8>,
}

/// What changes in an image from one tick to another.
#[output] #[c_only]
struct TextureChanges {
    #[count(region_count)] regions: Vec<TextureRegion>,
}

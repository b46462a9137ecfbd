//! Resource packs. JavaScript has a third module read them, and keep their pixels.

use voxrt::LoadResources;
use voxrt::resources::{ResourcePack, TextureImage};

use super::prelude::*;

pub(crate) struct Image(TextureImage);

impl ResourcePackDef {
    unsafe fn lent(&self) -> Result<ResourcePack<'_>> {
        let bytes: &[u8] = slice("bytes", self.bytes.cast(), self.size)?;
        let pack = match &self.path {
            Some(path) if bytes.is_empty() => ResourcePack::from(path.as_str()),
            Some(_) => return Err(Error::invalid("give a pack's `path` or `bytes`, not both")),
            None => bytes.into(),
        };
        Ok(match &self.name {
            Some(name) => pack.named(name),
            None => pack,
        })
    }
}

/// Gives a world's blocks the models and textures of a stack of packs, lowest first, in place of any
/// that they had. With no packs they get their own looks back. All meshes are made again, and
/// neither light nor collision changes.
///
/// A file that cannot be used is left out, and listed in the optional `report`. If a pack cannot be
/// opened, the call fails with VXR_ERROR_IO, _UNSUPPORTED or _TOO_LARGE.
pub unsafe fn world_load_resources(
    world: &mut World,
    packs: Vec<ResourcePackDef>,
    report: Optional<ResourceReport>,
) -> Result {
    check_headroom()?;
    let packs: Vec<_> = packs.iter().map(|pack| pack.lent()).collect::<Result<_>>()?;
    report.set(world.load_resources(packs)?)
}

/// The textures that a world has loaded, or NULL if it has none. They outlive the world.
pub fn world_resources(world: &World, resources: OrNull<Resources>) -> Result {
    resources.set_or_zero(world.resources())
}

/// Makes the texture array or the atlas, as it is at tick 0, with so many `levels` of mipmaps. Each
/// is half as wide and as high as the one before, and they end before it is down to one texel.
pub fn resources_image(
    resources: &Resources,
    packing: Packing,
    image: Out<Image>,
    levels: Out<u32>,
) -> Result {
    let made = resources.image(packing)?;
    levels.set(made.levels.len() as u32)?;
    image.set(Image(made))
}

/// A view of one level of an image.
pub fn image_view(image: &Image, level: u32, view: Out<ImageLevel>) -> Result {
    let TextureImage { width, height, layers, levels, .. } = &image.0;
    let pixels =
        levels.get(level as usize).ok_or(Error::invalid("the image has no such `level`"))?;
    let [width, height] = [width >> level, height >> level];
    view.set(ImageLevel { width, height, layers: *layers, pixels: pixels.as_ptr() })
}

/// Lists each texture index's rectangle in the atlas. A texture that the packs lack has a white one.
pub fn resources_atlas_rectangles(resources: &Resources, out: List<AtlasRectangle>) -> Result {
    let named = |[left, top, right, bottom]: [f32; 4]| AtlasRectangle { left, top, right, bottom };
    out.set(resources.atlas_rectangles().into_iter().map(named))
}

/// What to write into an image that shows one tick, so that it shows another. A tick is 50 ms.
pub fn resources_animate(
    resources: &Resources,
    packing: Packing,
    shown_tick: Wide,
    tick: Wide,
    changes: Out<TextureChanges>,
) -> Result {
    changes.set(TextureChanges { regions: resources.animate(packing, shown_tick, tick) })
}

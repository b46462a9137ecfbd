//! The sprites of a stack, each read when it is first asked for.

use foldhash::HashMap;
use voxrt_core::Layer;
use voxrt_core::internal::wardrobe::PackTexture;
use voxrt_runtime::WorldError;
use voxrt_runtime::internal::GrowthCheck;

use super::Textures;
use super::animation::{AnimationOptions, Timeline};
use super::mipmaps::MipmapOptions;
use super::picture::Picture;
use super::sources::{Change, Source, Sources, cut, recolour};
use super::sprite::{MIN_SIDE, Sprite};
use crate::files::{Fault, File, Kind, Name, Stack, json};
use crate::limits::{MAX_ALL_PNG_PIXELS, MAX_TEXELS, MAX_TEXTURE_SIDE, MAX_TEXTURES};

/// Why a name has no sprite.
#[derive(Clone, Copy, PartialEq)]
pub enum NoSprite {
    Missing,
    /// Its file has a fault, which has been reported.
    Broken,
}

/// What is known of a sprite that has been read.
#[derive(Clone, Copy)]
pub struct Found {
    pub index: u32,
    /// That of its pack.
    pub rank: usize,
    /// Whether a model wears it.
    pub is_worn: bool,
}

pub struct Sprites {
    sources: Sources,
    sprites: Vec<(Name, Sprite)>,
    by_name: HashMap<Name, Result<Found, NoSprite>>,
    pixels_left: u64,
    /// The texels of all sprites, and the greatest side that keeps those within their limit.
    texels: usize,
    side_limit: usize,
    growth: GrowthCheck,
    /// Whether there was no memory for a sprite.
    is_out_of_memory: bool,
}

impl Sprites {
    pub fn new(stack: &mut Stack) -> Self {
        Self {
            sources: Sources::read(stack),
            sprites: Vec::new(),
            by_name: HashMap::default(),
            pixels_left: MAX_ALL_PNG_PIXELS,
            texels: 0,
            side_limit: MAX_TEXTURE_SIDE,
            growth: GrowthCheck::default(),
            is_out_of_memory: false,
        }
    }

    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    pub fn exists(&self, stack: &Stack, name: &Name) -> bool {
        self.by_name.get(name).is_some_and(Result::is_ok)
            || self.sources.find(stack, name).is_some()
    }

    /// A sprite that has been read.
    pub fn find(&self, name: &Name) -> Option<Found> {
        self.by_name.get(name)?.ok()
    }

    /// The index of a sprite that a model wears.
    pub fn wear(&mut self, stack: &mut Stack, name: &Name) -> Result<u32, NoSprite> {
        let found = self.get(stack, name).as_mut().map_err(|cause| *cause)?;
        found.is_worn = true;
        Ok(found.index)
    }

    pub fn layer_within(&self, index: u32, uvs: &[[f32; 2]; 4]) -> Layer {
        self.sprites[index as usize].1.layer_within(uvs)
    }

    /// Reads all textures in the folders `block`, which blocks may wear on their own shapes.
    pub fn read_all_of_blocks(&mut self, stack: &mut Stack) {
        // Shader mods keep maps of normals and of shine beside a texture.
        let is_for_shaders = |name: &Name| {
            let plain = name.path().strip_suffix("_n").or(name.path().strip_suffix("_s"));
            plain.is_some_and(|plain| {
                self.sources.find(stack, &Name::new(name.namespace(), plain)).is_some()
            })
        };
        let mut names = stack.names(Kind::Texture);
        names.retain(|name| name.path().starts_with("block/") && !is_for_shaders(name));
        for name in names {
            self.get(stack, &name);
        }
    }

    pub fn check_memory(&self) -> Result<(), WorldError> {
        if self.is_out_of_memory { Err(WorldError::OutOfMemory) } else { Ok(()) }
    }

    /// The name of each sprite, with its index.
    pub fn names(&self) -> Vec<(String, u32)> {
        self.sprites.iter().map(|(name, _)| name.clone().into()).zip(0..).collect()
    }

    /// Packs the sprites, and gives what a wardrobe has of each.
    pub fn into_textures(self, stack: &mut Stack) -> (Textures, Vec<PackTexture>) {
        if self.side_limit < MAX_TEXTURE_SIDE {
            stack.report_of_all(format!(
                "the textures have over {MAX_TEXELS} texels, and so were scaled down to {0}×{0} at most",
                self.side_limit
            ));
        }
        let (names, sprites): (Vec<_>, Vec<_>) = self.sprites.into_iter().unzip();
        let facts = Vec::from_iter(sprites.iter().map(|sprite| (sprite.average(), sprite.layer)));
        let (textures, tiles) = Textures::pack(sprites);
        let describe = |((name, (colour, layer)), tile): ((Name, _), _)| PackTexture {
            name: name.shortened("block/"),
            tile,
            colour,
            layer,
        };
        (textures, names.into_iter().zip(facts).zip(tiles).map(describe).collect())
    }

    fn get(&mut self, stack: &mut Stack, name: &Name) -> &mut Result<Found, NoSprite> {
        if !self.by_name.contains_key(name) {
            let found = self.add(stack, name);
            self.by_name.insert(name.clone(), found);
        }
        self.by_name.get_mut(name).expect("it has just been added")
    }

    fn add(&mut self, stack: &mut Stack, name: &Name) -> Result<Found, NoSprite> {
        let source = self.sources.find(stack, name).ok_or(NoSprite::Missing)?;
        let file = stack.find(&source.file.file(Kind::Texture)).ok_or(NoSprite::Missing)?;
        let sprite = self.read(stack, file, &source);
        let sprite = stack.or_report(file, sprite).ok_or(NoSprite::Broken)?;
        self.texels += sprite.texels();
        self.sprites.push((name.clone(), sprite));
        Ok(Found { index: self.sprites.len() as u32 - 1, rank: file.rank, is_worn: false })
    }

    fn read(&mut self, stack: &mut Stack, file: File, source: &Source) -> Result<Sprite, Fault> {
        if self.sprites.len() == MAX_TEXTURES || self.is_out_of_memory {
            return Err(format!("the packs have more than {MAX_TEXTURES} textures"));
        }
        let picture = self.read_picture(stack, file, source.change.as_ref())?;
        let whole = [picture.width, picture.height];
        let (mut frame_size, mut timeline, mut mipmaps) =
            (whole, Timeline::default(), MipmapOptions::default());
        // A file of options counts only for a texture of its own pack, or of one below.
        let options = stack.find(&(source.file.file(Kind::Texture) + ".mcmeta"));
        if let Some(options) = options.filter(|it| it.rank >= file.rank && source.change.is_none())
        {
            let read = stack.parse(options, |options| {
                mipmaps =
                    json::optional(options, "texture", MipmapOptions::read)?.unwrap_or_default();
                if let Some(animation) =
                    json::optional(options, "animation", AnimationOptions::read)?
                {
                    frame_size = animation.frame_size(whole)?;
                    timeline =
                        animation.timeline(whole[0] / frame_size[0] * (whole[1] / frame_size[1]));
                }
                Ok(())
            });
            // The image is then most likely a strip of frames, of which the first is better than all.
            if read.is_none() {
                frame_size = [whole[0].min(whole[1]); 2];
            }
        }
        let columns = whole[0] / frame_size[0];
        let count = timeline.last_frame() + 1;
        let own_side = frame_size[0].max(frame_size[1]).max(MIN_SIDE).next_power_of_two();
        if own_side > MAX_TEXTURE_SIDE {
            let [width, height] = frame_size;
            let cause = format!("it is too large at {width}×{height}, and was scaled down");
            stack.report(file, format!("{cause}: the limit is {MAX_TEXTURE_SIDE} texels a side"));
        }
        let side = self.make_room(count, own_side)?;
        let frame = |number: usize| {
            let corner = [number % columns * frame_size[0], number / columns * frame_size[1]];
            picture.cropped(corner, frame_size).resized(side)
        };
        Ok(Sprite::new((0..count).map(frame).collect(), timeline, mipmaps))
    }

    fn read_picture(
        &mut self,
        stack: &mut Stack,
        file: File,
        change: Option<&Change>,
    ) -> Result<Picture, Fault> {
        let mut picture = Picture::decode(&stack.read_png(file)?, &mut self.pixels_left)?;
        match change {
            None => {}
            Some(Change::Cut(part)) => picture = cut(&picture, *part)?,
            Some(Change::Recolour(palettes)) => {
                let mut read = |name: &Name| {
                    let file = stack.find(&name.file(Kind::Texture));
                    let file = file.ok_or_else(|| format!("its palette `{name}` is in no pack"))?;
                    self.read_picture(stack, file, None)
                };
                recolour(&mut picture, &read(&palettes[0])?, &read(&palettes[1])?);
            }
        }
        Ok(picture)
    }

    /// The side that a new sprite with so many frames can have. The largest sprites are halved until
    /// it fits.
    fn make_room(&mut self, frames: usize, own_side: usize) -> Result<usize, Fault> {
        let total =
            |known: usize, side: usize| known.saturating_add(frames.saturating_mul(side * side));
        while total(self.texels, own_side.min(self.side_limit)) > MAX_TEXELS {
            if self.side_limit == MIN_SIDE {
                return Err(format!("the textures have more than {MAX_TEXELS} texels"));
            }
            self.side_limit /= 2;
            self.sprites.iter_mut().for_each(|(_, sprite)| sprite.shrink_to(self.side_limit));
            self.texels = self.sprites.iter().map(|(_, sprite)| sprite.texels()).sum();
        }
        let side = own_side.min(self.side_limit);
        /// Four bytes, and a third more for mipmaps, rounded up.
        const BYTES_PER_TEXEL: usize = 6;
        let room = self.growth.check(total(self.texels, side) * BYTES_PER_TEXEL);
        self.is_out_of_memory |= room.is_err();
        room.map(|()| side).map_err(|error| error.to_string())
    }
}

//! The texture that all blocks wear: once in strips, and then its animated rectangles.

use voxrt_bridge::{Pixels, Render, Texture};
use voxrt_resources::{Packing, Resources, TextureRegion};

const BYTES_PER_TEXEL: usize = 4;
/// The most bytes in a strip. A host uploads some strips in each frame, and so never stalls.
const STRIP_BYTES: usize = 256 << 10;

pub struct Atlas {
    /// With none, the atlas is one white texel.
    resources: Option<Resources>,
    upload: Upload,
    /// The tick that the host's atlas shows once it has `regions`.
    shown_tick: u64,
    regions: std::vec::IntoIter<TextureRegion>,
}

enum Upload {
    Unstarted,
    Strips(Strips),
    Done,
}

/// An image, and how far it has been sent.
struct Strips {
    texture: Texture,
    levels: Vec<Vec<u8>>,
    level: u32,
    row: u32,
}

impl Atlas {
    pub fn new(resources: Option<Resources>) -> Self {
        let regions = Default::default();
        Self { resources, upload: Upload::Unstarted, shown_tick: 0, regions }
    }

    /// The texture, and then each of its strips.
    pub fn next_upload(&mut self) -> Option<Render> {
        match &mut self.upload {
            Upload::Unstarted => {
                let strips = self.strips();
                let texture = strips.texture;
                self.upload = Upload::Strips(strips);
                Some(Render::Texture(texture))
            }
            Upload::Strips(strips) => {
                let strip = strips.next();
                if strip.is_none() {
                    self.upload = Upload::Done;
                }
                strip.map(Render::Pixels)
            }
            Upload::Done => None,
        }
    }

    /// A rectangle that is out of date. The ticks that pass while others wait are skipped.
    pub fn next_animated(&mut self, tick: u64) -> Option<Render> {
        let resources = self.resources.as_ref()?;
        if self.regions.len() == 0 && tick != self.shown_tick {
            self.regions = resources.animate(Packing::Atlas, self.shown_tick, tick).into_iter();
            self.shown_tick = tick;
        }
        let region = self.regions.next()?;
        Some(Render::Pixels(Pixels {
            texture: Texture::ATLAS,
            level: region.level,
            corner: [region.x, region.y],
            size: [region.side; 2],
            bytes: region.pixels,
        }))
    }

    fn strips(&mut self) -> Strips {
        match self.resources.as_ref().map(|resources| resources.image(Packing::Atlas)) {
            Some(Ok(image)) => Strips::new([image.width, image.height], image.levels),
            // With no memory for the image, blocks have only their tints.
            Some(Err(_)) | None => {
                self.resources = None;
                Strips::new([1, 1], vec![vec![u8::MAX; BYTES_PER_TEXEL]])
            }
        }
    }
}

impl Strips {
    fn new(size: [u32; 2], levels: Vec<Vec<u8>>) -> Self {
        let texture = Texture { id: Texture::ATLAS, size, levels: levels.len() as u32 };
        Self { texture, levels, level: 0, row: 0 }
    }
}

impl Iterator for Strips {
    type Item = Pixels;

    fn next(&mut self) -> Option<Pixels> {
        let [width, height] = self.texture.size_of(self.level)?;
        let row_bytes = width as usize * BYTES_PER_TEXEL;
        let rows = ((STRIP_BYTES / row_bytes) as u32).clamp(1, height - self.row);
        let rest = &self.levels[self.level as usize][self.row as usize * row_bytes..];
        let strip = Pixels {
            texture: Texture::ATLAS,
            level: self.level,
            corner: [0, self.row],
            size: [width, rows],
            bytes: rest[..rows as usize * row_bytes].to_vec(),
        };
        self.row += rows;
        if self.row == height {
            self.level += 1;
            self.row = 0;
        }
        Some(strip)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strips_of_a_large_image_add_up_to_each_level() {
        let level = |texels: usize| Vec::from_iter((0..4 * texels).map(|at| (at % 251) as u8));
        let levels = vec![level(1024 * 200), level(512 * 100), level(256 * 50)];
        let mut joined = vec![Vec::new(); levels.len()];
        for strip in Strips::new([1024, 200], levels.clone()) {
            let [width, rows] = strip.size.map(|side| side as usize);
            let so_far = &mut joined[strip.level as usize];
            assert_eq!(strip.corner, [0, (so_far.len() / (4 * width)) as u32]);
            assert_eq!(strip.bytes.len(), 4 * width * rows);
            assert!(strip.bytes.len() <= STRIP_BYTES);
            so_far.extend(strip.bytes);
        }
        assert!(joined == levels);
    }
}

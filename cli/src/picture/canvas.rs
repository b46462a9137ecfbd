//! The samples of a picture, and the painting of triangles on them.

use glam::{Mat3, Vec3};
use voxrt::Layer;
use voxrt::blocks::Tile;

use super::scene::{Scene, Triangle};
use super::shading::{CornerColours, Lighting, grain, to_srgb};
use super::shadows::Shadows;
use super::textures::Skin;
use super::view::View;

/// A pixel has this many samples across, and as many down.
pub const SAMPLES: usize = 2;

/// A triangle with all that painting it takes.
pub struct LitTriangle {
    pub corners: [Vec3; 3],
    front: Vec3,
    /// Its front or its back, whichever the sun is on. A plant is lit from either.
    sunward: Vec3,
    pub skin: Skin,
    colours: CornerColours,
}

pub struct Canvas<'a> {
    scene: &'a Scene<'a>,
    view: View,
    shadows: Shadows,
    colours: Vec<Vec3>,
    depths: Vec<f32>,
}

impl LitTriangle {
    pub fn new(triangle: &Triangle, lighting: &Lighting) -> Self {
        let front = triangle.front();
        Self {
            corners: triangle.corners,
            front,
            sunward: front * front.dot(lighting.sun).signum(),
            skin: triangle.skin(),
            colours: lighting.light(triangle),
        }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene, view: View, shadows: Shadows, lighting: &Lighting) -> Self {
        let rows = (0..view.height).map(|y| lighting.backdrop(y as f32 / view.height as f32));
        let colours = rows.flat_map(|colour| std::iter::repeat_n(colour, view.width)).collect();
        let depths = vec![f32::INFINITY; view.width * view.height];
        Self { scene, view, shadows, colours, depths }
    }

    pub fn paint(&mut self, triangle: &LitTriangle) {
        let LitTriangle { corners, front, sunward, skin, colours } = triangle;
        let to_point = Mat3::from_cols(corners[0], corners[1], corners[2]);
        self.view.cover(*corners, |fragment| {
            // An equal depth passes, since a grass block's overlay lies exactly in its side.
            if fragment.depth > self.depths[fragment.pixel] {
                return;
            }
            let point = to_point * fragment.weights;
            let cell = self.scene.cell_behind(point, *front);
            let texel = self.scene.textures.texel(skin, &fragment, cell);
            if skin.is_hole(texel) {
                return;
            }
            let sunlit = colours.sunlit * fragment.weights * self.shadows.sunlight(point, *sunward);
            let colour = (colours.shaded * fragment.weights + sunlit) * texel.truncate();
            let sample = &mut self.colours[fragment.pixel];
            if skin.layer == Layer::Translucent {
                *sample = sample.lerp(colour, skin.colour.w * texel.w);
            } else {
                *sample = if skin.tile == Tile::NONE { colour * grain(cell) } else { colour };
                self.depths[fragment.pixel] = fragment.depth;
            }
        });
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let View { width, height, .. } = self.view;
        let mut rgb = Vec::new();
        for rows in self.colours.chunks(SAMPLES * width) {
            for x in (0..width).step_by(SAMPLES) {
                let sum: Vec3 = rows.chunks(width).flat_map(|row| &row[x..x + SAMPLES]).sum();
                rgb.extend((sum / SAMPLES.pow(2) as f32).to_array().map(to_srgb));
            }
        }
        let mut file = Vec::new();
        let [width, height] = [width, height].map(|samples| (samples / SAMPLES) as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }
}

//! Draws the mesher's triangles as a GPU would, so that a hole or a flipped face shows.

mod raster;
mod shading;

use glam::{IVec3, Vec3};
use voxrt::mesh::{PackedMesh, TriangleMesh, TriangleOptions};
use voxrt::{BlockTable, Layer, SectionPos};

use self::raster::{Framing, View};
use self::shading::{Lamps, Lit, grain, to_srgb};

/// The meshes to draw.
pub struct Scene<'a> {
    pub meshes: Vec<(SectionPos, &'a PackedMesh)>,
    pub blocks: &'a BlockTable,
    pub has_sky: bool,
}

/// The bytes of a PNG whose longer side has `pixels`, looking along the game's `yaw`.
pub fn draw(mut scene: Scene, yaw: f32, pixels: usize) -> Result<Vec<u8>, png::EncodingError> {
    let forward = direction(yaw, 33.0);
    let lamps = Lamps { sun: -direction(yaw + 58.0, 48.0), has_sky: scene.has_sky };
    // Near sections go first, so that few hidden pixels are shaded.
    let depth = |pos: SectionPos| IVec3::from(pos.to_array()).as_vec3().dot(forward);
    scene.meshes.sort_by(|a, b| depth(a.0).total_cmp(&depth(b.0)).then(a.0.cmp(&b.0)));

    let mut framings = [forward, -lamps.sun].map(Framing::new);
    scene.for_each_triangle(&lamps, |lit| {
        for framing in &mut framings {
            lit.corners.into_iter().for_each(|corner| framing.include(corner));
        }
    });
    // Four samples to a pixel.
    let [view, sun_view] = framings.map(|framing| framing.fit(pixels * 2));
    let mut canvas = Canvas::new(view, Shadows::cast(&scene, &lamps, sun_view), &lamps);
    let mut clear = Vec::new();
    scene.for_each_triangle(&lamps, |lit| match lit.alpha < 1.0 {
        true => clear.push(lit),
        false => canvas.paint(&lit),
    });
    let depth = |lit: &Lit| lit.corners.iter().sum::<Vec3>().dot(forward);
    clear.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    clear.iter().for_each(|lit| canvas.paint(lit));
    canvas.to_png()
}

fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let [(sin, cos), (down, level)] = [yaw, pitch].map(|degrees| degrees.to_radians().sin_cos());
    Vec3::new(-sin * level, -down, cos * level)
}

impl Scene<'_> {
    /// Triangles take ten times the memory of packed quads, so they are made anew for each pass.
    fn for_each_triangle(&self, lamps: &Lamps, mut each: impl FnMut(Lit)) {
        let mut options = TriangleOptions::default();
        options.overlap = 1.0 / 512.0;
        let mut triangles = TriangleMesh::default();
        let corner = |pos: SectionPos| IVec3::from(pos.origin().to_array());
        for &(pos, packed) in &self.meshes {
            packed.write_triangles(self.blocks, &options, &mut triangles);
            let origin = (corner(pos) - corner(self.meshes[0].0)).as_vec3();
            for layer in Layer::ALL {
                let (mesh, quads) = (triangles.layer(layer), &packed.quads()[packed.layer(layer)]);
                for indices in mesh.indices.as_chunks::<3>().0 {
                    let at = indices.map(|index| index as usize);
                    let emission = self.blocks.traits(quads[at[0] / 4].block()).emission;
                    each(lamps.light(mesh, at, origin, emission));
                }
            }
        }
    }
}

/// How far the sun's light gets, for each pixel of a view from the sun.
struct Shadows {
    view: View,
    depths: Vec<f32>,
}

impl Shadows {
    fn cast(scene: &Scene, lamps: &Lamps, view: View) -> Self {
        let mut depths = vec![f32::INFINITY; view.width * view.height];
        scene.for_each_triangle(lamps, |lit| {
            if lit.alpha == 1.0 {
                view.cover(lit.corners, |pixel, depth, _| depths[pixel] = depths[pixel].min(depth));
            }
        });
        Self { view, depths }
    }

    fn is_sunlit(&self, point: Vec3, normal: Vec3) -> bool {
        // Stepping off the surface keeps it from shading itself.
        let at = self.view.project(point + normal * (1.5 / self.view.scale + 0.01));
        let nearest = self.depths.get(at.y as usize * self.view.width + at.x as usize);
        nearest.is_none_or(|&nearest| at.z <= nearest)
    }
}

struct Canvas {
    view: View,
    shadows: Shadows,
    colours: Vec<Vec3>,
    depths: Vec<f32>,
}

impl Canvas {
    fn new(view: View, shadows: Shadows, lamps: &Lamps) -> Self {
        let rows = (0..view.height).map(|y| lamps.backdrop(y as f32 / view.height as f32));
        let colours = rows.flat_map(|colour| std::iter::repeat_n(colour, view.width)).collect();
        Self { depths: vec![f32::INFINITY; view.width * view.height], view, shadows, colours }
    }

    fn paint(&mut self, lit: &Lit) {
        let [a, b, c] = lit.corners;
        self.view.cover(lit.corners, |pixel, depth, weights| {
            if depth >= self.depths[pixel] {
                return;
            }
            let point = a * weights.x + b * weights.y + c * weights.z;
            let mut colour = lit.shaded * weights;
            if self.shadows.is_sunlit(point, lit.normal) {
                colour += lit.sunlit * weights;
            }
            if lit.alpha == 1.0 {
                self.depths[pixel] = depth;
                colour *= grain(point - lit.normal * 0.01);
            }
            self.colours[pixel] = self.colours[pixel].lerp(colour, lit.alpha);
        });
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let View { width, height, .. } = self.view;
        let mut rgb = Vec::new();
        for rows in self.colours.chunks(2 * width) {
            for x in (0..width).step_by(2) {
                let sum = rows[x] + rows[x + 1] + rows[width + x] + rows[width + x + 1];
                rgb.extend((sum / 4.0).to_array().map(to_srgb));
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32 / 2, height as u32 / 2);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        Ok(file)
    }
}

//! Draws the mesher's triangles as a GPU would, so that a hole or a flipped face shows.

mod raster;
mod shading;

use glam::{IVec3, Mat3, Vec3};
use voxrt::mesh::{PackedMesh, TriangleMesh, TriangleOptions};
use voxrt::physics::Look;
use voxrt::{BlockTable, Layer, SectionPos};

use self::raster::{Framing, View};
use self::shading::{Lighting, LitTriangle, grain, to_srgb};

/// The meshes to draw.
pub struct Scene<'a> {
    pub meshes: Vec<(SectionPos, &'a PackedMesh)>,
    pub blocks: &'a BlockTable,
    pub has_sky: bool,
}

/// The bytes of a PNG whose longer side has `pixels`, looking along the game's `yaw`.
pub fn draw(mut scene: Scene, yaw: f32, pixels: usize) -> Result<Vec<u8>, png::EncodingError> {
    let forward = direction(yaw, 33.0);
    let lighting = Lighting { sun: -direction(yaw + 58.0, 48.0), has_sky: scene.has_sky };
    // Near sections go first, so that few hidden pixels are shaded.
    let depth = |pos: SectionPos| IVec3::from(pos.to_array()).as_vec3().dot(forward);
    scene
        .meshes
        .sort_by(|(one, _), (other, _)| depth(*one).total_cmp(&depth(*other)).then(one.cmp(other)));

    let mut framings = [forward, -lighting.sun].map(Framing::new);
    scene.for_each_triangle(&lighting, |triangle| {
        for framing in &mut framings {
            triangle.corners.into_iter().for_each(|corner| framing.include(corner));
        }
    });
    // Four samples to a pixel.
    let [view, sun_view] = framings.map(|framing| framing.fit(pixels * 2));
    let mut canvas = Canvas::new(view, Shadows::cast(&scene, &lighting, sun_view), &lighting);
    let mut translucent = Vec::new();
    scene.for_each_triangle(&lighting, |triangle| {
        if triangle.alpha < 1.0 {
            translucent.push(triangle);
        } else {
            canvas.paint(&triangle);
        }
    });
    // What can be seen through is blended last, from far to near.
    let depth = |triangle: &LitTriangle| triangle.corners.iter().sum::<Vec3>().dot(forward);
    translucent.sort_by(|one, other| depth(other).total_cmp(&depth(one)));
    translucent.iter().for_each(|triangle| canvas.paint(triangle));
    canvas.to_png()
}

fn direction(yaw: f32, pitch: f32) -> Vec3 {
    Look { yaw, pitch }.direction().map(|part| part as f32).into()
}

impl Scene<'_> {
    /// Triangles take ten times the memory of packed quads, so they are made anew for each pass.
    fn for_each_triangle(&self, lighting: &Lighting, mut each: impl FnMut(LitTriangle)) {
        let options = TriangleOptions::default();
        let mut triangles = TriangleMesh::default();
        let corner = |pos: SectionPos| IVec3::from(pos.origin().to_array());
        for &(pos, packed) in &self.meshes {
            packed
                .write_triangles(self.blocks, &options, &mut triangles)
                .expect("options with no atlas suit every table");
            let origin = (corner(pos) - corner(self.meshes[0].0)).as_vec3();
            for layer in Layer::ALL {
                let mesh = triangles.layer(layer);
                let quads = &packed.quads()[packed.layer(layer)];
                for indices in mesh.indices.as_chunks::<3>().0 {
                    let vertices = indices.map(|index| index as usize);
                    let quad = &quads[vertices[0] / 4];
                    let emission = self.blocks.traits(quad.block()).emission;
                    each(lighting.light(mesh, vertices, origin, emission));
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
    fn cast(scene: &Scene, lighting: &Lighting, view: View) -> Self {
        let mut depths = vec![f32::INFINITY; view.width * view.height];
        scene.for_each_triangle(lighting, |triangle| {
            if triangle.alpha == 1.0 {
                view.cover(triangle.corners, |pixel, depth, _| {
                    depths[pixel] = depths[pixel].min(depth)
                });
            }
        });
        Self { view, depths }
    }

    fn is_sunlit(&self, point: Vec3, normal: Vec3) -> bool {
        // Stepping off the surface keeps it from shading itself.
        let projected = self.view.project(point + normal * (1.5 / self.view.scale + 0.01));
        let nearest =
            self.depths.get(projected.y as usize * self.view.width + projected.x as usize);
        nearest.is_none_or(|&nearest| projected.z <= nearest)
    }
}

struct Canvas {
    view: View,
    shadows: Shadows,
    colours: Vec<Vec3>,
    depths: Vec<f32>,
}

impl Canvas {
    fn new(view: View, shadows: Shadows, lighting: &Lighting) -> Self {
        let rows = (0..view.height).map(|y| lighting.backdrop(y as f32 / view.height as f32));
        let colours = rows.flat_map(|colour| std::iter::repeat_n(colour, view.width)).collect();
        Self { depths: vec![f32::INFINITY; view.width * view.height], view, shadows, colours }
    }

    fn paint(&mut self, triangle: &LitTriangle) {
        let corners = Mat3::from_cols_array_2d(&triangle.corners.map(Vec3::into));
        self.view.cover(triangle.corners, |pixel, depth, weights| {
            if depth >= self.depths[pixel] {
                return;
            }
            let point = corners * weights;
            let mut colour = triangle.shaded * weights;
            if self.shadows.is_sunlit(point, triangle.normal) {
                colour += triangle.sunlit * weights;
            }
            if triangle.alpha == 1.0 {
                self.depths[pixel] = depth;
                colour *= grain(point - triangle.normal * 0.01);
            }
            self.colours[pixel] = self.colours[pixel].lerp(colour, triangle.alpha);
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

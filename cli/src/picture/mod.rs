//! Draws the mesher's triangles as a GPU would, so that a hole or a flipped face shows.

mod camera;
mod canvas;
mod raster;
mod scene;
mod shading;
mod shadows;
mod textures;
mod view;

use glam::{DVec3, Vec3};
use voxrt::Layer;
use voxrt::physics::Look;

pub use self::camera::Camera;
use self::canvas::{Canvas, LitTriangle, SAMPLES};
pub use self::scene::Scene;
use self::shading::Lighting;
use self::shadows::Shadows;
use self::view::{Framing, View, direction};

/// Up to each of these many blocks ahead of an eye, shadows have a finer map of their own.
const SHADOW_REACHES: [f32; 2] = [16.0, 64.0];
/// The most pixels along a side of such a map.
const MAX_NEAR_SHADOW_PIXELS: usize = 2048;

/// The bytes of a PNG.
pub fn draw(mut scene: Scene, camera: &Camera) -> Result<Vec<u8>, png::EncodingError> {
    let look = camera.look();
    let ahead = direction(look);
    let sun_look = Look { yaw: look.yaw + 58.0, pitch: 48.0 };
    let lighting = Lighting { sun: -direction(sun_look), has_sky: scene.has_sky };
    let eye = camera.eye.map(DVec3::from);
    scene.sort_by(|point| eye.map_or(point.dot(ahead.as_dvec3()), |eye| point.distance(eye)));
    let eye = eye.map(|eye| scene.point(eye));

    let mut framings = [look, sun_look].map(Framing::new);
    scene.for_each_triangle(|triangle| {
        for framing in &mut framings {
            triangle.corners.into_iter().for_each(|corner| framing.include(corner));
        }
    });
    let samples = usize::from(camera.pixels) * SAMPLES;
    let [mut view, whole_sun_view] = framings.map(|framing| framing.fit(samples));
    let mut sun_views = Vec::new();
    if let Some(eye) = eye {
        view = View::from_eye(eye, look, camera.fov.into(), samples);
        let pixels = samples.min(MAX_NEAR_SHADOW_PIXELS);
        sun_views.extend(SHADOW_REACHES.map(|reach| {
            Framing::of_ball(sun_look, eye + ahead * reach / 2.0, reach * 0.75).fit(pixels)
        }));
    }
    sun_views.push(whole_sun_view);

    let mut canvas = Canvas::new(&scene, view, Shadows::cast(&scene, sun_views), &lighting);
    let mut translucent = Vec::new();
    scene.for_each_triangle(|triangle| {
        let triangle = LitTriangle::new(triangle, &lighting);
        if triangle.skin.layer == Layer::Translucent {
            translucent.push(triangle);
        } else {
            canvas.paint(&triangle);
        }
    });
    // What can be seen through is blended last, from far to near.
    let distance = |triangle: &LitTriangle| {
        let middle = triangle.corners.iter().sum::<Vec3>() / 3.0;
        eye.map_or(middle.dot(ahead), |eye| middle.distance(eye))
    };
    translucent.sort_by(|one, other| distance(other).total_cmp(&distance(one)));
    translucent.iter().for_each(|triangle| canvas.paint(triangle));
    canvas.to_png()
}

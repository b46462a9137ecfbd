//! The shadows that the sun casts.

use glam::{Mat3, Vec2, Vec3};
use voxrt::Layer;

use super::scene::Scene;
use super::view::View;

/// Maps of how far the sun's light gets, the finest first.
pub struct Shadows(Vec<ShadowMap>);

/// A depth for each pixel of a view from the sun.
struct ShadowMap {
    view: View,
    depths: Vec<f32>,
    /// How far to step off a surface, so that it does not shade itself.
    step: f32,
}

impl Shadows {
    /// `views` are from the sun, the finest first.
    pub fn cast(scene: &Scene, views: Vec<View>) -> Self {
        let mut maps = Vec::from_iter(views.into_iter().map(|view| ShadowMap {
            depths: vec![f32::INFINITY; view.width * view.height],
            step: 1.5 / view.scale() + 0.01,
            view,
        }));
        scene.for_each_triangle(|triangle| {
            let skin = triangle.skin();
            if skin.layer == Layer::Translucent {
                return;
            }
            let [first, second, third] = triangle.corners;
            for ShadowMap { view, depths, .. } in &mut maps {
                view.cover(triangle.corners, |fragment| {
                    let is_hole = || {
                        let point = Mat3::from_cols(first, second, third) * fragment.weights;
                        let cell = scene.cell_behind(point, triangle.front());
                        skin.is_hole(scene.textures.texel(&skin, &fragment, cell))
                    };
                    let depth = &mut depths[fragment.pixel];
                    if fragment.depth < *depth && !(skin.layer == Layer::Cutout && is_hole()) {
                        *depth = fragment.depth;
                    }
                });
            }
        });
        Self(maps)
    }

    /// The share of the sun's light that reaches a point. `sunward` is the normal of its surface, on
    /// the sun's side.
    pub fn sunlight(&self, point: Vec3, sunward: Vec3) -> f32 {
        self.0.iter().find_map(|map| map.sunlight(point + sunward * map.step)).unwrap_or(1.0)
    }
}

impl ShadowMap {
    /// Blends the four pixels around a point, if the map has them.
    fn sunlight(&self, point: Vec3) -> Option<f32> {
        let View { width, height, .. } = self.view;
        let projected = self.view.project(point);
        let place = Vec2::new(projected.x, projected.y) - 0.5;
        let [x, y] = [place.x as usize, place.y as usize];
        if place.min_element() < 0.0 || x >= width - 1 || y >= height - 1 {
            return None;
        }
        let share = place - Vec2::new(x as f32, y as f32);
        let lit = |x: usize, y: usize| f32::from(projected.z <= self.depths[y * width + x]);
        let row = |y: usize| lit(x, y) * (1.0 - share.x) + lit(x + 1, y) * share.x;
        Some(row(y) * (1.0 - share.y) + row(y + 1) * share.y)
    }
}

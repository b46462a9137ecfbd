//! Where a picture is seen from: in parallel, or in perspective.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use voxrt::physics::Look;

/// Takes a point to a place in a picture.
pub struct View {
    /// Gives pixels across and down, each times w; then blocks ahead of the eye; and w, which is 1
    /// in a parallel view.
    matrix: Mat4,
    pub width: usize,
    pub height: usize,
}

/// What a parallel view along one direction has to take in.
pub struct Framing {
    axes: Mat3,
    min: Vec3,
    max: Vec3,
}

/// The unit vector along which someone looks.
pub fn direction(look: Look) -> Vec3 {
    look.direction().map(|part| part as f32).into()
}

/// Takes a point to how far it is to the right, down and ahead.
fn axes(look: Look) -> Mat3 {
    let ahead = direction(look);
    let down = direction(Look { pitch: look.pitch + 90.0, ..look });
    Mat3::from_cols(down.cross(ahead), down, ahead).transpose()
}

impl Framing {
    pub fn new(look: Look) -> Self {
        Self { axes: axes(look), min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }

    /// One that takes in a ball.
    pub fn of_ball(look: Look, middle: Vec3, radius: f32) -> Self {
        let axes = axes(look);
        Self { axes, min: axes * middle - radius, max: axes * middle + radius }
    }

    pub fn include(&mut self, point: Vec3) {
        let point = self.axes * point;
        self.min = self.min.min(point);
        self.max = self.max.max(point);
    }

    /// A view of everything with a margin, whose longer side has `pixels`. Both sides are even.
    pub fn fit(&self, pixels: usize) -> View {
        let extent = (self.max - self.min).truncate().max(Vec2::ONE);
        let extent = extent + 0.08 * extent.max_element();
        let scale = pixels as f32 / extent.max_element();
        let size = (extent * scale / 2.0).round().max(Vec2::ONE) * 2.0;
        let stretch = Vec3::new(scale, scale, 1.0);
        let shift = (size / 2.0).extend(0.0) - self.min.midpoint(self.max) * stretch;
        View {
            matrix: Mat4::from_translation(shift)
                * Mat4::from_mat3(Mat3::from_diagonal(stretch) * self.axes),
            width: size.x as usize,
            height: size.y as usize,
        }
    }
}

impl View {
    /// A view in perspective, of 16 by 9, which spans `degrees` from side to side. `width` is even,
    /// and so is its height.
    pub fn from_eye(eye: Vec3, look: Look, degrees: f32, width: usize) -> Self {
        let height = (width * 9 / 16).next_multiple_of(2);
        let middle = Vec2::new(width as f32, height as f32) / 2.0;
        let focal_length = middle.x / (degrees / 2.0).to_radians().tan();
        let lens = Mat4::from_cols(
            Vec4::X * focal_length,
            Vec4::Y * focal_length,
            Vec4::new(middle.x, middle.y, 1.0, 1.0),
            Vec4::ZERO,
        );
        let matrix = lens * Mat4::from_mat3(axes(look)) * Mat4::from_translation(-eye);
        Self { matrix, width, height }
    }

    pub fn project(&self, point: Vec3) -> Vec4 {
        self.matrix * point.extend(1.0)
    }

    /// The pixels to a block, in a parallel view.
    pub fn scale(&self) -> f32 {
        self.matrix.row(0).truncate().length()
    }
}

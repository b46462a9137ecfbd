//! A rasteriser for the few quads of a hand or an icon.
//!
//! Each quad is flat and convex, so it has one span in each row. Its nearness, and its texture's
//! coordinates times that of a perspective, change evenly across the screen.

use glam::{Vec2, Vec4};

use super::canvas::{Canvas, Colour, OPAQUE, Rect, faded, over, times};

/// A texture, in sRGB that is not multiplied by alpha.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    pub width: usize,
    pub texels: &'a [Colour],
}

impl Texels<'_> {
    pub const WHITE: Texels<'static> = Texels { width: 1, texels: &[[u8::MAX; 4]] };

    fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, (self.texels.len() / self.width) as f32)
    }
}

/// A corner as the screen has it.
#[derive(Clone, Copy)]
pub struct Projected {
    pub pixel: Vec2,
    /// Above 0, and greater for what is nearer.
    pub nearness: f32,
    /// One over its depth in a perspective, and otherwise 1.
    pub weight: f32,
}

/// A quad that is seen if its corners run counter-clockwise.
pub struct Face<'a> {
    pub corners: [Projected; 4],
    pub uvs: [[f32; 2]; 4],
    pub texels: Texels<'a>,
    /// What the texels are multiplied by.
    pub colour: Colour,
    /// Whether it is blended. Otherwise texels of an alpha under a half are left out.
    pub is_translucent: bool,
}

/// Draws faces, of which the translucent ones come last, on the least canvas within a rectangle.
pub fn rasterise(faces: &[Face], within: Rect) -> Canvas {
    let seen = || faces.iter().filter(|face| face.is_seen());
    let rects = seen().map(|face| face.bounds(within)).filter(|rect| !rect.is_empty());
    rasterise_on(faces, rects.reduce(Rect::union).unwrap_or_default())
}

/// The same on a canvas of a whole rectangle.
pub fn rasterise_on(faces: &[Face], rect: Rect) -> Canvas {
    let mut canvas = Canvas::new(rect);
    // Going row by row, one row of depths is enough, and it stays in the cache.
    let mut nearest = vec![0.0; canvas.rect.width() as usize];
    let planes =
        Vec::from_iter(faces.iter().filter(|face| face.is_seen()).map(|it| Plane::of(it, rect)));
    for y in canvas.rect.top..canvas.rect.bottom {
        nearest.fill(0.0);
        let span = canvas.span(rect, y);
        let row = &mut canvas.pixels[span];
        for plane in planes.iter().filter(|it| (it.bounds.top..it.bounds.bottom).contains(&y)) {
            let (left, right) = plane.span_at(y);
            if left < right {
                let part = (left - rect.left) as usize..(right - rect.left) as usize;
                plane.draw_span([left, y], &mut row[part.clone()], &mut nearest[part]);
            }
        }
    }
    canvas
}

impl Face<'_> {
    /// Twice the area of its first triangle, which is negative from the front since y runs down.
    fn winding(&self) -> f32 {
        let [first, second, third, _] = self.corners.map(|corner| corner.pixel);
        (second - first).perp_dot(third - first)
    }

    fn is_seen(&self) -> bool {
        const LEAST_AREA: f32 = 1e-3;
        self.winding() < -LEAST_AREA
    }

    /// The pixels whose middles may lie in it.
    fn bounds(&self, within: Rect) -> Rect {
        let pixels = self.corners.map(|corner| corner.pixel);
        let min = pixels.into_iter().fold(Vec2::INFINITY, Vec2::min);
        let max = pixels.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max);
        let left = first_pixel(min.x, within.left, within.right);
        let right = first_pixel(max.x, within.left, within.right);
        let top = first_pixel(min.y, within.top, within.bottom);
        let bottom = first_pixel(max.y, within.top, within.bottom);
        Rect { left, top, right, bottom }
    }
}

/// The first pixel whose middle lies past an edge, from `least` to `most`.
fn first_pixel(edge: f32, least: i32, most: i32) -> i32 {
    ((edge + 0.5) as i32).clamp(least, most)
}

/// A face, ready to be drawn.
struct Plane<'a> {
    face: &'a Face<'a>,
    bounds: Rect,
    /// At its first corner: u and v in texels times the weight, the weight, and the nearness.
    start: Vec4,
    /// What those grow by with each pixel to the right, and down.
    rightward: Vec4,
    downward: Vec4,
    /// The least and the greatest texel that it wears. Rounding must not reach a neighbour's.
    texel_range: [Vec2; 2],
}

impl<'a> Plane<'a> {
    fn of(face: &'a Face<'a>, within: Rect) -> Self {
        /// Keeps an edge that lies between two texels on the inner one.
        const MARGIN: f32 = 0.01;
        let texels = face.uvs.map(|uv| Vec2::from(uv) * face.texels.size());
        let [start, second, third] = [0, 1, 2].map(|corner| {
            let Projected { nearness, weight, .. } = face.corners[corner];
            (texels[corner] * weight).extend(weight).extend(nearness)
        });
        let [to_second, to_third] = [1, 2].map(|it| face.corners[it].pixel - face.corners[0].pixel);
        let [by_second, by_third] = [second, third].map(|it| (it - start) / face.winding());
        let least = texels.into_iter().fold(Vec2::INFINITY, Vec2::min) + MARGIN;
        let most = texels.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max) - MARGIN;
        Self {
            face,
            bounds: face.bounds(within),
            start,
            rightward: by_second * to_third.y - by_third * to_second.y,
            downward: by_third * to_second.x - by_second * to_third.x,
            texel_range: [least, most.max(least).min(face.texels.size() - MARGIN)],
        }
    }

    /// Its first pixel in a row, and the one after its last.
    fn span_at(&self, y: i32) -> (i32, i32) {
        let middle = y as f32 + 0.5;
        let mut left = f32::INFINITY;
        let mut right = f32::NEG_INFINITY;
        for corner in 0..4 {
            let [from, to] = [corner, (corner + 1) % 4].map(|it| self.face.corners[it].pixel);
            // Two faces that share an edge must find the same crossing.
            let [upper, lower] = if from.y < to.y { [from, to] } else { [to, from] };
            if upper.y < middle && middle <= lower.y {
                let x = upper.x + (lower.x - upper.x) * (middle - upper.y) / (lower.y - upper.y);
                left = left.min(x);
                right = right.max(x);
            }
        }
        let pixel = |edge| first_pixel(edge, self.bounds.left, self.bounds.right);
        (pixel(left), pixel(right))
    }

    /// Draws a span as runs of one texel each. The texels of a hand are many pixels wide.
    fn draw_span(&self, [left, y]: [i32; 2], pixels: &mut [Colour], nearest: &mut [f32]) {
        let from_corner = Vec2::new(left as f32, y as f32) + 0.5 - self.face.corners[0].pixel;
        let at_left = self.start + self.rightward * from_corner.x + self.downward * from_corner.y;
        let mut first = 0;
        while first < pixels.len() {
            let here = at_left + self.rightward * first as f32;
            let (colour, length) = self.run_from(here);
            let end = first + length.clamp(1, pixels.len() - first);
            self.draw_run(colour, here.w, &mut pixels[first..end], &mut nearest[first..end]);
            first = end;
        }
    }

    /// The colour at a pixel, and for how many pixels from there it stays the same.
    fn run_from(&self, here: Vec4) -> (Colour, usize) {
        let Face { texels, colour, .. } = self.face;
        if texels.texels.len() == 1 {
            return (*colour, usize::MAX);
        }
        let [least, most] = self.texel_range;
        let weighted = Vec2::new(here.x, here.y);
        let [column, row] = (weighted / here.z).max(least).min(most).to_array().map(|it| it as i32);
        let index = row as usize * texels.width + column as usize;
        let found = texels.texels.get(index).copied().unwrap_or_default();

        // The texel ends at a border b, after n pixels, where (u + n du) / (w + n dw) = b.
        let step = Vec2::new(self.rightward.x, self.rightward.y);
        let is_rising = (step * here.z).cmpgt(weighted * self.rightward.z);
        let border =
            Vec2::new(column as f32, row as f32) + Vec2::select(is_rising, Vec2::ONE, Vec2::ZERO);
        let pixels = (border * here.z - weighted) / (step - border * self.rightward.z);
        let length = pixels.x.abs().min(pixels.y.abs()) + 1.0;
        (std::array::from_fn(|channel| times(found[channel], colour[channel])), length as usize)
    }

    fn draw_run(&self, colour: Colour, nearness: f32, pixels: &mut [Colour], nearest: &mut [f32]) {
        let [red, green, blue, alpha] = colour;
        let opaque = [red, green, blue, OPAQUE];
        let nearnesses =
            (0..pixels.len() as i32).map(|step| nearness + self.rightward.w * step as f32);
        let run = pixels.iter_mut().zip(nearest).zip(nearnesses);
        if self.face.is_translucent {
            let colour = faded(opaque, alpha);
            for ((pixel, nearest), nearness) in run {
                *pixel = if nearness >= *nearest { over(colour, *pixel) } else { *pixel };
            }
        } else if alpha > OPAQUE / 2 {
            // A face that lies on an earlier one wins, as the fringe on the side of grass must.
            const TOLERANCE: f32 = 0.9999;
            let opaque = u32::from_ne_bytes(opaque);
            for ((pixel, nearest), nearness) in run {
                let is_seen = nearness >= *nearest * TOLERANCE;
                *pixel = if is_seen { opaque } else { u32::from_ne_bytes(*pixel) }.to_ne_bytes();
                *nearest = if is_seen { nearness } else { *nearest };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::canvas::{CLEAR, rgb};
    use super::*;

    const RED: Colour = rgb(0xff0000);
    const BLUE: Colour = rgb(0x0000ff);
    const SCREEN: Rect = Rect::new(0, 0, 100, 10);

    /// A face that fills the screen, and has these weights at its left and its right.
    fn wall(texels: &[Colour], [left, right]: [f32; 2]) -> Face<'_> {
        let corner = |x, y, weight| Projected { pixel: Vec2::new(x, y), nearness: weight, weight };
        Face {
            corners: [
                corner(0.0, 0.0, left),
                corner(0.0, 10.0, left),
                corner(100.0, 10.0, right),
                corner(100.0, 0.0, right),
            ],
            uvs: [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]],
            texels: Texels { width: texels.len(), texels },
            colour: [u8::MAX; 4],
            is_translucent: false,
        }
    }

    #[test]
    fn the_nearer_half_of_a_texture_is_the_wider() {
        let canvas = rasterise(&[wall(&[RED, BLUE], [3.0, 1.0])], SCREEN);
        for row in canvas.pixels.chunks(100) {
            assert_eq!(row, [[RED; 75].as_slice(), &[BLUE; 25]].concat());
        }
    }

    #[test]
    fn a_near_face_hides_a_later_one_but_where_it_is_clear() {
        let faces = [wall(&[RED, CLEAR], [2.0; 2]), wall(&[BLUE, BLUE], [1.0; 2])];
        assert_eq!(rasterise(&faces, SCREEN).pixels[..100], [[RED; 50], [BLUE; 50]].concat());
    }

    #[test]
    fn a_face_is_not_seen_from_behind() {
        let mut face = wall(&[RED, BLUE], [1.0; 2]);
        face.corners.reverse();
        assert_eq!(rasterise(&[face], SCREEN), Canvas::default());
    }
}

//! From layers that may overlap to patches that do not.

use voxrt_bridge::Patch;
use voxrt_bridge::limits::MAX_PATCHES;

use super::canvas::{Canvas, Rect};

/// A layer of the overlay, which is painted again only when what it shows has changed.
pub struct Cached<Shown> {
    /// What it shows, and in which [style](super::painter::Painter::style).
    shown: Option<(u64, Shown)>,
    pub canvas: Canvas,
}

impl<Shown> Default for Cached<Shown> {
    fn default() -> Self {
        Self { shown: None, canvas: Canvas::default() }
    }
}

impl<Shown: PartialEq> Cached<Shown> {
    /// Shows a thing or nothing, and says whether any pixel has changed.
    pub fn show(
        &mut self,
        style: u64,
        shown: Option<Shown>,
        paint: impl FnOnce(&Shown) -> Canvas,
    ) -> bool {
        let shown = shown.map(|shown| (style, shown));
        if shown == self.shown {
            return false;
        }
        let canvas = shown.as_ref().map(|(_, shown)| paint(shown)).unwrap_or_default();
        let has_changed = canvas != self.canvas;
        self.canvas = canvas;
        self.shown = shown;
        has_changed
    }
}

/// The patches that show some layers, the lowest first.
pub fn patches_of(layers: &[&Canvas]) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let (lower, upper) = (&layers[..index], &layers[index + 1..]);
        // Where a lower layer lies, that one's patch has this one's pixels too.
        let mut pieces = vec![layer.rect];
        for covered in lower {
            pieces = pieces.into_iter().flat_map(|piece| without(piece, covered.rect)).collect();
        }
        for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
            patches.push(patch_of(cut(layer, piece), upper));
        }
    }
    if patches.len() <= MAX_PATCHES {
        return patches;
    }
    let rects = layers.iter().map(|layer| layer.rect).filter(|rect| !rect.is_empty());
    vec![patch_of(Canvas::new(rects.reduce(Rect::union).unwrap_or_default()), layers)]
}

/// The parts of a rectangle that lie outside another.
fn without(whole: Rect, hole: Rect) -> Vec<Rect> {
    let hole = hole.within(whole);
    if hole.is_empty() {
        return vec![whole];
    }
    let above = Rect { bottom: hole.top, ..whole };
    let below = Rect { top: hole.bottom, ..whole };
    let left = Rect { left: whole.left, right: hole.left, ..hole };
    let right = Rect { left: hole.right, right: whole.right, ..hole };
    [above, below, left, right].into_iter().filter(|part| !part.is_empty()).collect()
}

/// A copy of a part of a canvas.
fn cut(canvas: &Canvas, rect: Rect) -> Canvas {
    let mut pixels = Vec::with_capacity(rect.width() as usize * rect.height() as usize);
    for y in rect.top..rect.bottom {
        pixels.extend_from_slice(&canvas.pixels[canvas.span(rect, y)]);
    }
    Canvas { rect, pixels }
}

fn patch_of(mut canvas: Canvas, upper: &[&Canvas]) -> Patch {
    upper.iter().for_each(|layer| canvas.lay(layer, [0, 0]));
    let Canvas { rect, pixels } = canvas;
    Patch {
        corner: [rect.left as u32, rect.top as u32],
        size: [rect.width() as u32, rect.height() as u32],
        bytes: pixels.into_flattened(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::canvas::{faded, rgb};
    use super::*;

    fn check(rects: &[Rect]) -> usize {
        let whole = Rect::new(0, 0, 40, 40);
        let mut expected = Canvas::new(whole);
        let mut layers = Vec::new();
        for (&rect, number) in rects.iter().zip(1..) {
            let colour = faded(rgb(0x0b_0d_11 * number), 150);
            let mut layer = Canvas::new(rect);
            layer.fill(rect, colour);
            expected.fill(rect, colour);
            layers.push(layer);
        }
        let patches = patches_of(&Vec::from_iter(&layers));
        let mut shown = Canvas::new(whole);
        for Patch { corner, size, bytes } in &patches {
            let rect =
                Rect::new(corner[0] as i32, corner[1] as i32, size[0] as i32, size[1] as i32);
            shown.lay(&Canvas { rect, pixels: bytes.as_chunks().0.to_vec() }, [0, 0]);
        }
        assert_eq!(shown, expected);
        patches.len()
    }

    #[test]
    fn layers_that_overlap_are_blended_once() {
        let rects = [Rect::new(5, 5, 10, 10), Rect::new(0, 0, 30, 30), Rect::new(25, 25, 9, 9)];
        assert_eq!(check(&rects), 7);
    }

    #[test]
    fn too_many_pieces_become_one_patch() {
        let columns = (0..6).map(|step| Rect::new(2 + 6 * step, 0, 2, 40));
        let rows = (0..6).map(|step| Rect::new(0, 2 + 6 * step, 40, 2));
        assert_eq!(check(&Vec::from_iter(columns.chain(rows))), 1);
    }
}

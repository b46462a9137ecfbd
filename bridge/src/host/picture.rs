//! The overlay as one image, and what has changed of it.

use crate::Overlay;

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its left and its top.
    pub corner: [u32; 2],
    /// Its width and its height.
    pub size: [u32; 2],
}

/// The hand, the HUD and any screen. Stretch it over the viewport, and blend it as premultiplied.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Picture {
    /// Its width and its height.
    pub size: [u32; 2],
    /// Red, green and blue in sRGB, already multiplied by alpha, and alpha. Row by row from the top.
    pub bytes: Vec<u8>,
    /// The only parts that differ from the last picture. If its size is new, that is all of it.
    pub changed: Vec<Area>,
    /// The parts that are not clear.
    drawn: Vec<Area>,
}

impl Picture {
    pub(super) fn show(&mut self, overlay: &Overlay) {
        let areas = overlay.patches.iter().map(|it| Area { corner: it.corner, size: it.size });
        let stale = std::mem::replace(&mut self.drawn, areas.collect());
        if self.size == overlay.size {
            self.changed = Vec::from_iter(stale.into_iter().filter(|it| !self.drawn.contains(it)));
            for &area in &self.changed {
                rows(&mut self.bytes, self.size, area).for_each(|row| row.fill(0));
            }
            self.changed.extend(&self.drawn);
        } else {
            let [width, height] = overlay.size;
            self.size = overlay.size;
            self.bytes = vec![0; 4 * width as usize * height as usize];
            self.changed = vec![Area { corner: [0; 2], size: self.size }];
        }
        for (&area, patch) in self.drawn.iter().zip(&overlay.patches) {
            for (index, row) in rows(&mut self.bytes, self.size, area).enumerate() {
                row.copy_from_slice(&patch.bytes[index * row.len()..][..row.len()]);
            }
        }
    }
}

/// The rows of an area that lies within an image.
fn rows(image: &mut [u8], size: [u32; 2], area: Area) -> impl Iterator<Item = &mut [u8]> {
    let [left, top] = area.corner.map(|it| it as usize);
    let [width, height] = area.size.map(|it| it as usize);
    let whole_rows = image.chunks_exact_mut((4 * size[0] as usize).max(1));
    whole_rows.skip(top).take(height).map(move |row| &mut row[4 * left..][..4 * width])
}

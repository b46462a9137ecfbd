//! The layers of rock, soil and water in a column, before caves, ores and plants.

use crate::Terrain;
use crate::canvas::{Canvas, Material};
use crate::ground::Plot;

/// The y of the one layer of bedrock. All below it is deepslate.
pub(crate) const BEDROCK: i32 = -64;

/// From the top down, so that each is painted over the last.
pub(crate) struct Strata([Stratum; 4]);

/// All that lies from some height down. It has one value for each `x + 16z`, in arrays that
/// the compiler turns into vector selects.
struct Stratum {
    tops: [i16; 256],
    materials: [u16; 256],
    lowest_top: i32,
    highest_top: i32,
}

impl Stratum {
    fn new(
        plots: &[Plot; 256],
        top: impl Fn(&Plot) -> i32,
        material: impl Fn(&Plot) -> Material,
    ) -> Self {
        let tops = plots.each_ref().map(|plot| top(plot) as i16);
        Self {
            tops,
            materials: plots.each_ref().map(|plot| material(plot) as u16),
            lowest_top: tops.into_iter().fold(i16::MAX, i16::min).into(),
            highest_top: tops.into_iter().fold(i16::MIN, i16::max).into(),
        }
    }

    #[inline]
    fn paint_layer(&self, y: i32, layer: &mut [u16; 256]) {
        for ((cell, &top), &material) in layer.iter_mut().zip(&self.tops).zip(&self.materials) {
            *cell = if y as i16 <= top { material } else { *cell };
        }
    }
}

impl Strata {
    pub fn new(plots: &[Plot; 256]) -> Self {
        let cover_depth = |plot: &Plot| if plot.top == Material::Sand { 2 } else { 1 };
        let soil_top = |plot: &Plot| plot.height - cover_depth(plot);
        Self([
            Stratum::new(plots, |plot| plot.height, |plot| plot.top),
            Stratum::new(plots, soil_top, |plot| plot.soil),
            Stratum::new(plots, |plot| plot.stone_top, |_| Material::Stone),
            Stratum::new(plots, |plot| plot.slate_top, |_| Material::Deepslate),
        ])
    }

    pub fn lowest_ground(&self) -> i32 {
        self.0[0].lowest_top
    }

    pub fn highest_ground(&self) -> i32 {
        self.0[0].highest_top
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        for (y, layer) in canvas.layers() {
            if y == BEDROCK {
                layer.fill(Material::Bedrock as u16);
                continue;
            }
            // A stratum that fills the whole layer hides those before it.
            let mut deeper = &self.0[..];
            if let Some(filling) = self.0.iter().rposition(|stratum| y <= stratum.lowest_top) {
                *layer = self.0[filling].materials;
                deeper = &self.0[filling + 1..];
            } else if y <= Terrain::SEA_LEVEL {
                layer.fill(Material::Water as u16);
            }
            for stratum in deeper.iter().filter(|stratum| y <= stratum.highest_top) {
                stratum.paint_layer(y, layer);
            }
        }
    }
}

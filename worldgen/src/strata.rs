//! The layers of rock, soil and water in a column, before caves, ores and plants.

use crate::Terrain;
use crate::canvas::{Canvas, Kind};
use crate::ground::Plot;

/// The y of the one layer of bedrock. All below it is deepslate.
pub(crate) const BEDROCK: i32 = -64;

/// From the top down, so that each is painted over the last.
pub(crate) struct Strata([Stratum; 4]);

/// One value for each `x + 16z`, in arrays that the compiler turns into vector selects.
struct Stratum {
    tops: [i16; 256],
    kinds: [u16; 256],
    lowest_top: i32,
    highest_top: i32,
}

impl Stratum {
    fn new(plots: &[Plot; 256], top: impl Fn(&Plot) -> i32, kind: impl Fn(&Plot) -> Kind) -> Self {
        let tops = plots.each_ref().map(|plot| top(plot) as i16);
        Self {
            tops,
            kinds: plots.each_ref().map(|plot| kind(plot) as u16),
            lowest_top: tops.into_iter().fold(i16::MAX, i16::min).into(),
            highest_top: tops.into_iter().fold(i16::MIN, i16::max).into(),
        }
    }
}

impl Strata {
    pub fn new(plots: &[Plot; 256]) -> Self {
        let soil_top = |plot: &Plot| plot.height - if plot.top == Kind::Sand { 2 } else { 1 };
        Self([
            Stratum::new(plots, |plot| plot.height, |plot| plot.top),
            Stratum::new(plots, soil_top, |plot| plot.soil),
            Stratum::new(plots, |plot| plot.stone_top, |_| Kind::Stone),
            Stratum::new(plots, |plot| plot.slate_top, |_| Kind::Deepslate),
        ])
    }

    /// The least and the greatest height of the ground.
    pub fn surface(&self) -> (i32, i32) {
        (self.0[0].lowest_top, self.0[0].highest_top)
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        for (y, layer) in canvas.layers() {
            if y == BEDROCK {
                layer.fill(Kind::Bedrock as u16);
                continue;
            }
            let everywhere = self.0.iter().rposition(|stratum| y <= stratum.lowest_top);
            match everywhere {
                Some(at) => *layer = self.0[at].kinds,
                None if y <= Terrain::SEA_LEVEL => layer.fill(Kind::Water as u16),
                None => {}
            }
            let deeper = &self.0[everywhere.map_or(0, |at| at + 1)..];
            for stratum in deeper.iter().filter(|stratum| y <= stratum.highest_top) {
                for ((cell, &top), &kind) in layer.iter_mut().zip(&stratum.tops).zip(&stratum.kinds)
                {
                    *cell = if y as i16 <= top { kind } else { *cell };
                }
            }
        }
    }
}

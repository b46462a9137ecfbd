//! One column of terrain, whose sections share its surface and its trees.

use std::{array, fmt};

use voxrt_core::{BlockId, ColumnPos, Section};

use crate::canvas::{Canvas, Kind};
use crate::ground::{Ground, Plot};
use crate::strata::{BEDROCK, Strata};
use crate::trees::{self, Tree};
use crate::{Terrain, ores};

/// The lowest section that is not all deepslate.
const LOWEST: i32 = BEDROCK >> 4;

/// The surface of a 16×16 column, worked out once for any number of its sections.
pub struct TerrainColumn<'a> {
    terrain: &'a Terrain,
    /// `None` outside the coordinate range, where all is air.
    surface: Option<Box<Surface>>,
}

struct Surface {
    /// The least x and z.
    corner: [i32; 2],
    /// At `x + 16z`.
    plots: [Plot; 256],
    trees: Vec<Tree>,
    strata: Strata,
    /// All above this y is air.
    top: i32,
}

impl<'a> TerrainColumn<'a> {
    pub(crate) fn new(terrain: &'a Terrain, pos: ColumnPos) -> Self {
        let origin = pos.section(0).checked().ok().map(|section| section.origin());
        Self { terrain, surface: origin.map(|at| Surface::new(terrain, [at.x, at.z]).into()) }
    }

    /// The section at a height, which counts sections: 0 holds the blocks from y = 0 to 15.
    pub fn section(&self, y: i32) -> Section {
        let palette = &self.terrain.palette;
        match &self.surface {
            Some(surface) if (LOWEST..=surface.top >> 4).contains(&y) => {
                Section::from_palette(palette, &surface.paint(self.terrain, y).cells)
                    .expect("every kind of block is in the palette")
            }
            Some(_) if y < LOWEST && ColumnPos::new(0, 0).section(y).checked().is_ok() => {
                Section::uniform(palette[Kind::Deepslate as usize])
            }
            _ => Section::uniform(BlockId::AIR),
        }
    }

    /// The height, in sections, above which the column is all air.
    pub fn top_section(&self) -> i32 {
        self.surface.as_ref().map_or(i32::MIN, |surface| surface.top >> 4)
    }

    /// For each `x + 16z`, the y of the lowest cell that direct sky light reaches, as the light
    /// engine takes it. Leaves and water end direct light, and the mouths of caves let it in.
    pub fn sky_heights(&self) -> [i32; 256] {
        const OPEN: i32 = i32::MIN;
        let mut heights = [OPEN; 256];
        let Some(surface) = &self.surface else { return heights };
        for section in (LOWEST..=surface.top >> 4).rev() {
            let canvas = surface.paint(self.terrain, section);
            for (cell, height) in heights.iter_mut().enumerate().filter(|(_, at)| **at == OPEN) {
                let stops = |&y: &i32| {
                    self.terrain.stops_sky >> canvas.cells[cell + 256 * y as usize] & 1 == 1
                };
                *height = (0..16).rev().find(stops).map_or(OPEN, |y| canvas.bottom + y + 1);
            }
            if !heights.contains(&OPEN) {
                break;
            }
        }
        heights
    }

    /// Where a player can stand on level, open turf, if anywhere.
    pub(crate) fn clearing(&self) -> Option<[f64; 3]> {
        let (surface, sky) = (self.surface.as_ref()?, self.sky_heights());
        let is_clearing = |&[x, z]: &[i32; 2]| {
            let height = surface.plots[(x + 16 * z) as usize].height;
            let mut around = (z - 2..=z + 2).flat_map(|z| (x - 2..=x + 2).map(move |x| x + 16 * z));
            around.all(|cell| {
                let plot = &surface.plots[cell as usize];
                let open = sky[cell as usize] <= plot.height + 1;
                plot.is_firm_turf() && open && (plot.height - height).abs() <= 1
            })
        };
        let [x, z] = (2..14).flat_map(|z| (2..14).map(move |x| [x, z])).find(is_clearing)?;
        let y = surface.plots[(x + 16 * z) as usize].height + 1;
        let middle = |at: i32| f64::from(at) + 0.5;
        Some([middle(surface.corner[0] + x), y.into(), middle(surface.corner[1] + z)])
    }
}

impl Surface {
    fn new(terrain: &Terrain, corner: [i32; 2]) -> Self {
        let ground = Ground::new(terrain, corner);
        let plots: [Plot; 256] = array::from_fn(|at| ground.plot(at as i32 & 15, at as i32 >> 4));
        let trees = trees::around(&terrain.trees, &ground, corner);
        let strata = Strata::new(&plots);
        // A plant may stand on the highest ground.
        let top = (strata.surface().1 + 1).max(Terrain::SEA_LEVEL);
        let top = trees.iter().map(Tree::top).fold(top, i32::max);
        Self { corner, plots, trees, strata, top }
    }

    fn paint(&self, terrain: &Terrain, section: i32) -> Canvas {
        let mut canvas = Canvas::new(section * 16);
        self.strata.paint(&mut canvas);
        let [x, z] = self.corner;
        ores::scatter(&mut canvas, terrain.ores.dice([x, section, z]));
        terrain.caves.carve(&mut canvas, self.corner, &self.plots);
        if canvas.bottom + 15 >= self.strata.surface().0 {
            self.trees.iter().for_each(|tree| tree.paint_trunk(&mut canvas));
            self.trees.iter().for_each(|tree| tree.paint_crown(&mut canvas));
            self.sow(terrain, &mut canvas);
        }
        canvas
    }

    fn sow(&self, terrain: &Terrain, canvas: &mut Canvas) {
        for (cell, plot) in (0..).zip(&self.plots) {
            let (x, y, z) = (cell & 15, plot.height + 1, cell >> 4);
            // The turf may lie in the section below, where a cave may have taken it unseen.
            let rooted = plot.is_firm_turf() || canvas.holds([x, y - 1, z], Kind::Turf);
            if rooted && canvas.holds([x, y, z], Kind::Air) {
                let dice = terrain.plants.dice([self.corner[0] + x, 0, self.corner[1] + z]);
                canvas.set([x, y, z], plot.plant(dice).unwrap_or(Kind::Air));
            }
        }
    }
}

impl fmt::Debug for TerrainColumn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corner = self.surface.as_ref().map(|surface| surface.corner);
        f.debug_struct("TerrainColumn").field("corner", &corner).finish_non_exhaustive()
    }
}

//! One column of terrain, whose sections share its surface and its trees.

use std::fmt;

use voxrt_core::{Biomes, BlockId, ColumnPos, Section};

use crate::canvas::{Canvas, Material, plot_index, plot_position};
use crate::ground::{Ground, Plot};
use crate::strata::{BEDROCK, Strata};
use crate::trees::{self, Tree};
use crate::{Terrain, biomes, ores};

/// The lowest section that is not all deepslate.
const LOWEST_SECTION: i32 = BEDROCK.div_euclid(16);
/// The sky height of a plot in which nothing ends direct sky light.
const OPEN_SKY: i32 = i32::MIN;
/// How far the level grass of a spawn point reaches on each side.
const CLEARING_RADIUS: i32 = 2;

/// The surface of a 16×16 column, worked out once for any number of its sections.
pub struct TerrainColumn<'a> {
    terrain: &'a Terrain,
    /// `None` outside the coordinate range, where all is air.
    features: Option<Box<ColumnFeatures>>,
}

/// All that the sections of a column share.
struct ColumnFeatures {
    /// The least x and z.
    corner: [i32; 2],
    /// By [`plot_index`].
    plots: Box<[Plot; 256]>,
    trees: Vec<Tree>,
    strata: Strata,
    biomes: Biomes,
    /// All sections above this one are air.
    top_section: i32,
}

impl<'a> TerrainColumn<'a> {
    pub(crate) fn new(terrain: &'a Terrain, pos: ColumnPos) -> Self {
        let origin = pos.section(0).checked().ok().map(|section| section.origin());
        let features = origin.map(|origin| ColumnFeatures::new(terrain, [origin.x, origin.z]));
        Self { terrain, features }
    }

    /// The section at a height, with its biomes. The height counts sections: 0 holds the blocks
    /// from y = 0 to 15.
    pub fn section(&self, y: i32) -> Section {
        self.blocks(y).with_biomes(self.features.as_ref().map(|features| features.biomes.clone()))
    }

    fn blocks(&self, y: i32) -> Section {
        let palette = &self.terrain.palette;
        let is_in_range = ColumnPos::new(0, 0).section(y).checked().is_ok();
        let Some(features) = &self.features else { return Section::uniform(BlockId::AIR) };
        if !is_in_range || y > features.top_section {
            return Section::uniform(BlockId::AIR);
        }
        if y < LOWEST_SECTION {
            return Section::uniform(palette[Material::Deepslate as usize]);
        }
        let mut canvas = Canvas::new(y * 16);
        features.paint(self.terrain, &mut canvas);
        Section::from_palette(palette, &canvas.cells).expect("every material is in the palette")
    }

    /// The height, in sections, above which the column is all air.
    pub fn top_section(&self) -> i32 {
        self.features.as_ref().map_or(i32::MIN, |features| features.top_section)
    }

    /// For each `x + 16z`, the y of the lowest cell that direct sky light reaches, as the light
    /// engine takes it. Leaves and water end direct light, and the mouths of caves let it in.
    pub fn sky_heights(&self) -> [i32; 256] {
        let mut heights = [OPEN_SKY; 256];
        let Some(features) = &self.features else { return heights };
        for section in (LOWEST_SECTION..=features.top_section).rev() {
            let mut canvas = Canvas::new(section * 16);
            features.paint(self.terrain, &mut canvas);
            for (plot, height) in heights.iter_mut().enumerate() {
                if *height == OPEN_SKY {
                    *height = self.sky_height_within(&canvas, plot);
                }
            }
            if !heights.contains(&OPEN_SKY) {
                break;
            }
        }
        heights
    }

    /// The y above the highest block of a plot on a canvas that ends direct sky light.
    fn sky_height_within(&self, canvas: &Canvas, plot: usize) -> i32 {
        let stops_sky = |layer: &[u16; 256]| self.terrain.stops_sky[usize::from(layer[plot])];
        let highest = canvas.cells.as_chunks().0.iter().rposition(stops_sky);
        highest.map_or(OPEN_SKY, |y| canvas.bottom + y as i32 + 1)
    }

    /// Where a player can stand on level, open grass, if anywhere.
    pub(crate) fn clearing(&self) -> Option<[f64; 3]> {
        let features = self.features.as_ref()?;
        let sky_heights = self.sky_heights();
        let [corner_x, corner_z] = features.corner;
        let middle = |cell: i32| f64::from(cell) + 0.5;
        for z in CLEARING_RADIUS..16 - CLEARING_RADIUS {
            for x in CLEARING_RADIUS..16 - CLEARING_RADIUS {
                if features.is_clearing(x, z, &sky_heights) {
                    let y = features.plots[plot_index(x, z)].height + 1;
                    return Some([middle(corner_x + x), y.into(), middle(corner_z + z)]);
                }
            }
        }
        None
    }
}

impl ColumnFeatures {
    fn new(terrain: &Terrain, corner: [i32; 2]) -> Box<Self> {
        let ground = Ground::new(terrain, corner);
        let plots: Box<[Plot]> =
            (0..256).map(plot_position).map(|[x, z]| ground.plot(x, z)).collect();
        let plots: Box<[Plot; 256]> = plots.try_into().expect("256 plots");
        let trees = trees::around(&terrain.trees, &ground, corner);
        let strata = Strata::new(&plots);
        // A plant may stand on the highest ground.
        let top = (strata.highest_ground() + 1).max(Terrain::SEA_LEVEL);
        let top = trees.iter().map(Tree::top).fold(top, i32::max);
        let biomes = biomes::of_column(&ground);
        Box::new(Self { corner, plots, trees, strata, biomes, top_section: top.div_euclid(16) })
    }

    /// Whether the plots around one are all grass under open sky, within a block of its height.
    fn is_clearing(&self, x: i32, z: i32, sky_heights: &[i32; 256]) -> bool {
        let height = self.plots[plot_index(x, z)].height;
        let is_clear = |index: usize| {
            let plot = &self.plots[index];
            let is_open = sky_heights[index] <= plot.height + 1;
            plot.has_firm_grass() && is_open && (plot.height - height).abs() <= 1
        };
        let around = |middle: i32| middle - CLEARING_RADIUS..=middle + CLEARING_RADIUS;
        around(z).all(|z| around(x).all(|x| is_clear(plot_index(x, z))))
    }

    /// Paints one section on a canvas of air.
    fn paint(&self, terrain: &Terrain, canvas: &mut Canvas) {
        self.strata.paint(canvas);
        let [x, z] = self.corner;
        let section = canvas.bottom.div_euclid(16);
        ores::scatter(canvas, terrain.ores.rng_at([x, section, z]));
        terrain.caves.carve(canvas, self.corner, &self.plots);
        if canvas.bottom + 15 >= self.strata.lowest_ground() {
            self.trees.iter().for_each(|tree| tree.paint_trunk(canvas));
            self.trees.iter().for_each(|tree| tree.paint_crown(canvas));
            self.paint_plants(terrain, canvas);
        }
    }

    fn paint_plants(&self, terrain: &Terrain, canvas: &mut Canvas) {
        for (index, plot) in self.plots.iter().enumerate() {
            let [x, z] = plot_position(index);
            let y = plot.height + 1;
            // The grass may lie in the section below, where a cave may have taken it unseen.
            let is_rooted =
                plot.has_firm_grass() || canvas.holds([x, y - 1, z], Material::GrassBlock);
            if is_rooted && canvas.holds([x, y, z], Material::Air) {
                let rng = terrain.plants.rng_at([self.corner[0] + x, 0, self.corner[1] + z]);
                canvas.set([x, y, z], plot.plant(rng).unwrap_or(Material::Air));
            }
        }
    }
}

impl fmt::Debug for TerrainColumn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corner = self.features.as_ref().map(|features| features.corner);
        f.debug_struct("TerrainColumn").field("corner", &corner).finish_non_exhaustive()
    }
}

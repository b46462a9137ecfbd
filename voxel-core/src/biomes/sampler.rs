//! The blended colours of the blocks of one section.
//!
//! A block's colour is the average over the 5×5 blocks around it, each of which has the colour of
//! the nearest jittered biome cell. So a section depends on a *grid* of 6×6×6 biome cells: its own,
//! and one more on each side.
//!
//! ```text
//! grid       |   0   |   1   |   2   |   3   |   4   |   5   |
//! blocks    -4       0       4       8       12      16      20
//! window        -2 [ 20 blocks, whose colours are averaged ] 17
//! ```
//!
//! The window starts at the centre of the first cell, so each four of its blocks lie between the
//! same two centres. Most sections have one biome all around, and none of this is done for them.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use super::jitter::{CORNERS, Jitter, jitter_of, nearest_corner};
use super::swamp::swamp_grass;
use super::table::{BUILT_IN, GrassModifier, PLAINS};
use super::{BiomeHandle, BiomePalette};
use crate::internal::MapBiomesExt;
use crate::{BiomeTint, BlockPos, SectionMap, SectionPos};

/// The biome cells along a side of the grid.
const GRID: usize = 6;
/// The blocks along a side of the square that is averaged.
const BLEND: usize = 5;
/// The blocks along a side of the window.
const WINDOW: usize = 16 + BLEND - 1;
/// The layers of blocks that can be asked for: the section's own, and the one below.
const LAYERS: usize = 17;
const TINTS: usize = 4;
/// Stands for a layer of the grid that has several biomes.
const MIXED: u8 = u8::MAX;

type Rgb = [u8; 3];
/// The ids of built-in biomes, by y, z and x.
type Grid = [[[u8; GRID]; GRID]; GRID];
/// Something for each block of one layer of the window, by z and x.
type Window<T> = [[T; WINDOW]; WINDOW];
/// The colours of one layer of the section, by z and x.
type Colours = [[Rgb; 16]; 16];

/// Gives the blended biome colours of one section's blocks, as the game does.
///
/// It allocates only if it is asked for a colour in a layer that is not of one colour.
pub struct TintSampler<'a> {
    palette: &'a BiomePalette,
    seed: u64,
    origin: BlockPos,
    /// `None` if all of it has one biome.
    grid: Option<Grid>,
    /// The one biome of each layer of the grid, or [`MIXED`].
    only_biomes: [u8; GRID],
    cache: Option<Box<Cache>>,
}

/// The layers that have been blended.
struct Cache {
    /// For each tint and layer, its index in `colours`.
    places: [[Option<u8>; LAYERS]; TINTS],
    colours: Vec<Colours>,
    /// By y, z and x in the grid.
    jitters: [Option<[[Jitter; GRID]; GRID]>; GRID],
    swamp: Option<Window<Rgb>>,
}

impl<'a> TintSampler<'a> {
    /// A sampler for a section. One that has no biomes is plains.
    pub fn new(map: &'a SectionMap, section: SectionPos) -> Self {
        static BUILT_IN_PALETTE: LazyLock<BiomePalette> = LazyLock::new(BiomePalette::default);
        let mut sampler = Self {
            palette: map.biome_palette().map(Arc::as_ref).unwrap_or_else(|| &BUILT_IN_PALETTE),
            seed: map.biome_seed(),
            origin: section.origin(),
            grid: None,
            only_biomes: [PLAINS; GRID],
            cache: None,
        };
        let own = map.biome_handle(section);
        if own == BiomeHandle::NONE {
            return sampler;
        }
        let around = handles_around(map, section);
        let is_alike = |&handle: &BiomeHandle| handle == own || handle == BiomeHandle::NONE;
        match own.only_built_in() {
            Some(id) if around.as_flattened().as_flattened().iter().all(is_alike) => {
                sampler.only_biomes = [id; GRID];
            }
            _ => {
                let grid = sampler.grid.insert(gather(map, &around));
                sampler.only_biomes = from_fn(|y| only_biome(grid[y].as_flattened()));
            }
        }
        sampler
    }

    /// The colour of every block of the section and of the layer below it, if that is sure to be one.
    #[inline]
    pub fn uniform(&self, tint: BiomeTint) -> Option<[u8; 3]> {
        self.only_colour(tint, 0, GRID - 1)
    }

    /// The same for one layer, with `y` from −1 to 15.
    #[inline]
    pub fn uniform_in_layer(&self, tint: BiomeTint, y: i32) -> Option<[u8; 3]> {
        let lower = past_first_centre(y) / 4;
        self.only_colour(tint, lower, lower + 1)
    }

    /// The colour of a block, with `x` and `z` from 0 to 15 and `y` from −1 to 15.
    #[inline]
    pub fn colour(&mut self, tint: BiomeTint, x: usize, y: i32, z: usize) -> [u8; 3] {
        if let Some(cache) = &self.cache
            && let Some(place) = cache.places[tint as usize][(y + 1) as usize]
        {
            return cache.colours[usize::from(place)][z][x];
        }
        self.uniform_in_layer(tint, y).unwrap_or_else(|| self.blend_layer(tint, y)[z][x])
    }

    /// The colour that all biomes have from one layer of the grid to another, if they agree.
    fn only_colour(&self, tint: BiomeTint, lowest: usize, highest: usize) -> Option<Rgb> {
        let first = self.biome_at(0, lowest, 0);
        let colour = self.even_colour(first, tint)?;
        let agrees = |&id: &u8| id == first || self.even_colour(id, tint) == Some(colour);
        let layer_agrees = |y: usize| match (&self.grid, self.only_biomes[y]) {
            (Some(grid), MIXED) => grid[y].as_flattened().iter().all(agrees),
            (_, only) => agrees(&only),
        };
        (lowest..=highest).all(layer_agrees).then_some(colour)
    }

    /// The colour of a biome, unless it has patches.
    #[inline]
    fn even_colour(&self, id: u8, tint: BiomeTint) -> Option<Rgb> {
        let is_swamp = || BUILT_IN[usize::from(id)].grass_modifier == GrassModifier::Swamp;
        if tint == BiomeTint::Grass && is_swamp() {
            return None;
        }
        Some(self.palette.colour(id, tint))
    }

    #[inline]
    fn biome_at(&self, x: usize, y: usize, z: usize) -> u8 {
        self.grid.as_ref().map_or(self.only_biomes[y], |grid| grid[y][z][x])
    }

    /// Works out the colours of a layer, and keeps them.
    #[inline(never)]
    fn blend_layer(&mut self, tint: BiomeTint, y: i32) -> &Colours {
        let mut cache = self.cache.take().unwrap_or_else(Cache::new);
        let mut window = [[[0; 3]; WINDOW]; WINDOW];
        for z in 0..GRID - 1 {
            for x in 0..GRID - 1 {
                self.colour_square(&mut window, &mut cache, tint, x, y, z);
            }
        }
        let place = cache.colours.len();
        cache.places[tint as usize][(y + 1) as usize] = Some(place as u8);
        cache.colours.push(averaged(&window));
        &self.cache.insert(cache).colours[place]
    }

    /// Gives their unblended colours to the 4×4 blocks of a layer that lie between the centre of
    /// the grid's cell at `x` and `z`, and the next.
    fn colour_square(
        &self,
        window: &mut Window<Rgb>,
        cache: &mut Cache,
        tint: BiomeTint,
        x: usize,
        layer: i32,
        z: usize,
    ) {
        let height = past_first_centre(layer);
        let corners = CORNERS.map(|[dx, dy, dz]| [x + dx, height / 4 + dy, z + dz]);
        let colours = corners.map(|[x, y, z]| self.even_colour(self.biome_at(x, y, z), tint));
        let is_border = colours != [colours[0]; 8];
        let jitters = is_border.then(|| corners.map(|cell| self.jitter(cache, cell)));
        for dz in 0..4 {
            for dx in 0..4 {
                let nearest = match &jitters {
                    Some(jitters) => nearest_corner([dx, height % 4, dz], jitters),
                    None => 0,
                };
                let row = 4 * z + dz;
                let column = 4 * x + dx;
                window[row][column] =
                    colours[nearest].unwrap_or_else(|| self.swamp(cache)[row][column]);
            }
        }
    }

    /// The jitter of a cell of the grid.
    fn jitter(&self, cache: &mut Cache, [x, y, z]: [usize; 3]) -> Jitter {
        let first = self.origin.to_array().map(|block| block / 4 - 1);
        let jitter_at = |x: usize, z: usize| {
            jitter_of(self.seed, [first[0] + x as i32, first[1] + y as i32, first[2] + z as i32])
        };
        cache.jitters[y].get_or_insert_with(|| from_fn(|z| from_fn(|x| jitter_at(x, z))))[z][x]
    }

    /// The colour that a swamp's grass has in each column of the window.
    fn swamp<'c>(&self, cache: &'c mut Cache) -> &'c Window<Rgb> {
        let first = self.origin.offset([-2, 0, -2]);
        let colour_at = |x: usize, z: usize| swamp_grass(first.x + x as i32, first.z + z as i32);
        cache.swamp.get_or_insert_with(|| from_fn(|z| from_fn(|x| colour_at(x, z))))
    }
}

impl Cache {
    fn new() -> Box<Self> {
        Box::new(Self {
            places: [[None; LAYERS]; TINTS],
            colours: Vec::with_capacity(LAYERS),
            jitters: [None; GRID],
            swamp: None,
        })
    }
}

/// How many blocks a layer lies above the centres of the grid's lowest cells.
#[inline]
fn past_first_centre(y: i32) -> usize {
    (y + 2) as usize
}

fn only_biome(ids: &[u8]) -> u8 {
    if ids.iter().all(|&id| id == ids[0]) { ids[0] } else { MIXED }
}

/// The handles of a section and of the 26 around it, by y, z and x.
fn handles_around(map: &SectionMap, section: SectionPos) -> [[[BiomeHandle; 3]; 3]; 3] {
    let mut handles = [[[BiomeHandle::NONE; 3]; 3]; 3];
    for (index, handle) in handles.as_flattened_mut().as_flattened_mut().iter_mut().enumerate() {
        let index = index as i32;
        *handle =
            map.biome_handle(section.offset([index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1]));
    }
    handles
}

/// Reads the grid from the sections around one that has biomes.
///
/// Where a section above or below has none, the nearest cell at the middle section's height stands
/// in, as it does in the game at the ends of a world. Failing that, the middle section's does.
fn gather(map: &SectionMap, around: &[[[BiomeHandle; 3]; 3]; 3]) -> Grid {
    /// For each place along the grid: its section, its cell there, and the middle's nearest cell.
    const SECTION: [usize; GRID] = [0, 1, 1, 1, 1, 2];
    const CELL: [usize; GRID] = [3, 0, 1, 2, 3, 0];
    const NEAREST: [usize; GRID] = [0, 0, 1, 2, 3, 3];
    let mut sections = [[[None; 3]; 3]; 3];
    let handles = around.as_flattened().as_flattened();
    for (biomes, &handle) in sections.as_flattened_mut().as_flattened_mut().iter_mut().zip(handles)
    {
        *biomes = map.biome_store().get(handle);
    }
    let mut grid = [[[PLAINS; GRID]; GRID]; GRID];
    for (y, layer) in grid.iter_mut().enumerate() {
        for (z, row) in layer.iter_mut().enumerate() {
            for (x, id) in row.iter_mut().enumerate() {
                if let Some(biomes) = sections[SECTION[y]][SECTION[z]][SECTION[x]] {
                    *id = biomes.look(CELL[x], CELL[y], CELL[z]);
                } else if let Some(level) = sections[1][SECTION[z]][SECTION[x]] {
                    *id = level.look(CELL[x], NEAREST[y], CELL[z]);
                } else if let Some(middle) = sections[1][1][1] {
                    *id = middle.look(NEAREST[x], NEAREST[y], NEAREST[z]);
                }
            }
        }
    }
    grid
}

/// The average of each 5×5 blocks of a window, rounded down.
fn averaged(window: &Window<Rgb>) -> Colours {
    // With 16 bits for each channel, one addition sums all three.
    let widened =
        |[red, green, blue]: Rgb| u64::from(red) | u64::from(green) << 16 | u64::from(blue) << 32;
    let mut row_sums = [[0_u64; 16]; WINDOW];
    for (sums, row) in row_sums.iter_mut().zip(window) {
        let row = row.map(widened);
        for (sum, blocks) in sums.iter_mut().zip(row.windows(BLEND)) {
            *sum = blocks.iter().sum();
        }
    }
    let mut colours = [[[0; 3]; 16]; 16];
    for (row, sums) in colours.iter_mut().zip(row_sums.windows(BLEND)) {
        for (x, colour) in row.iter_mut().enumerate() {
            let sum: u64 = sums.iter().map(|sums| sums[x]).sum();
            let mean = |shift: u32| ((sum >> shift) as u16 / (BLEND * BLEND) as u16) as u8;
            *colour = [mean(0), mean(16), mean(32)];
        }
    }
    colours
}

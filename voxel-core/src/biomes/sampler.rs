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

use super::BiomePalette;
use super::cells::BiomeSet;
use super::grid::{GRID, Grid, Surroundings};
use super::jitter::{CORNERS, Jitter, jitter_of, nearest_corners};
use super::swamp::swamp_grass;
use super::table::{BUILT_IN, GrassModifier};
use crate::internal::MapBiomesExt;
use crate::{BiomeTint, SectionMap, SectionPos};

/// The blocks along a side of the square that is averaged.
const BLEND: usize = 5;
/// The blocks along a side of the window.
const WINDOW: usize = 16 + BLEND - 1;
/// The layers of blocks that can be asked for: the section's own, and the one below.
const LAYERS: usize = 17;
const TINTS: usize = 4;
/// Red, green and blue, and a fourth channel that makes vectors of them line up.
const CHANNELS: usize = 4;

type Rgb = [u8; 3];
/// A colour with room to add up [`BLEND`]² of them.
type Sum = [u16; CHANNELS];
/// Something for each block of one layer of the window, by z and x.
type Window<T> = [[T; WINDOW]; WINDOW];
/// The colours of one layer of the section, by z and x.
type Colours = [[[u8; CHANNELS]; 16]; 16];

/// Gives the blended biome colours of one section's blocks, as the game does. It reads the map only
/// when it is first asked.
pub struct TintSampler<'a> {
    map: &'a SectionMap,
    palette: &'a BiomePalette,
    section: SectionPos,
    surroundings: Option<Surroundings<'a>>,
    /// The grid, and the biomes in each of its layers.
    grid: Option<(Grid, [BiomeSet; GRID])>,
    /// For each tint and layer, its index in the room's `layers`, once it has been blended.
    places: [[Option<u8>; LAYERS]; TINTS],
    room: TintRoom,
}

/// What a sampler has worked out. The next sampler can use the same memory.
#[derive(Default)]
pub struct TintRoom {
    layers: Vec<Colours>,
    /// Those of the grid, by y, z and x. It is empty until one is needed.
    jitters: Vec<Option<Jitter>>,
    /// The rows of the window as a swamp's grass colours them. Likewise.
    swamp: Vec<[Rgb; WINDOW]>,
}

impl TintRoom {
    /// The bytes that it has taken.
    pub fn memory_bytes(&self) -> usize {
        self.layers.capacity() * size_of::<Colours>()
            + self.jitters.capacity() * size_of::<Option<Jitter>>()
            + self.swamp.capacity() * size_of::<[Rgb; WINDOW]>()
    }
}

impl<'a> TintSampler<'a> {
    /// A sampler for a section. One that has no biomes is plains.
    pub fn new(map: &'a SectionMap, section: SectionPos) -> Self {
        Self::with_room(map, section, TintRoom::default())
    }

    /// The same, with the memory of an earlier one.
    #[inline]
    pub fn with_room(map: &'a SectionMap, section: SectionPos, mut room: TintRoom) -> Self {
        static BUILT_IN_PALETTE: LazyLock<BiomePalette> = LazyLock::new(BiomePalette::default);
        let palette = map.biome_palette().map(Arc::as_ref).unwrap_or_else(|| &BUILT_IN_PALETTE);
        room.layers.clear();
        room.jitters.clear();
        room.swamp.clear();
        let places = [[None; LAYERS]; TINTS];
        Self { map, palette, section, surroundings: None, grid: None, places, room }
    }

    /// Its memory.
    #[inline]
    pub fn into_room(self) -> TintRoom {
        self.room
    }

    /// The colour that a tint has in plains.
    #[inline]
    pub fn in_plains(&self, tint: BiomeTint) -> [u8; 3] {
        self.palette.default_colour(tint)
    }

    /// The colour of every block of the section and of the layer below it, if that is sure to be one.
    pub fn uniform(&mut self, tint: BiomeTint) -> Option<[u8; 3]> {
        // Asking what the sections around have anywhere mostly saves making the grid.
        let anywhere = self.surroundings().present;
        self.only_colour(tint, anywhere).or_else(|| {
            let in_grid = self.grid().1.into_iter().reduce(BiomeSet::union)?;
            self.only_colour(tint, in_grid)
        })
    }

    /// The same for one layer, with `y` from −1 to 15.
    pub fn uniform_in_layer(&mut self, tint: BiomeTint, y: i32) -> Option<[u8; 3]> {
        let lower = past_first_centre(y) / 4;
        let (_, in_layers) = self.grid();
        let near = in_layers[lower].union(in_layers[lower + 1]);
        self.only_colour(tint, near)
    }

    /// The colour of a block, with `x` and `z` from 0 to 15 and `y` from −1 to 15.
    #[inline]
    pub fn colour(&mut self, tint: BiomeTint, x: usize, y: i32, z: usize) -> [u8; 3] {
        let known = self.places[tint as usize][(y + 1) as usize];
        let place = known.unwrap_or_else(|| self.add_layer(tint, y));
        let [red, green, blue, _] = self.room.layers[usize::from(place)][z][x];
        [red, green, blue]
    }

    fn surroundings(&mut self) -> &Surroundings<'a> {
        self.surroundings.get_or_insert_with(|| Surroundings::of(self.map, self.section))
    }

    fn grid(&mut self) -> &(Grid, [BiomeSet; GRID]) {
        let surroundings =
            self.surroundings.get_or_insert_with(|| Surroundings::of(self.map, self.section));
        self.grid.get_or_insert_with(|| {
            let grid = surroundings.grid();
            (grid, from_fn(|y| BiomeSet::of(grid[y].as_flattened())))
        })
    }

    /// The colour of some biomes, if they agree.
    fn only_colour(&self, tint: BiomeTint, biomes: BiomeSet) -> Option<Rgb> {
        let mut colours = biomes.iter().map(|id| self.even_colour(id, tint));
        let first = colours.next()?;
        colours.all(|colour| colour == first).then_some(first)?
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

    /// Works out the colours of a layer, and gives their place in the room.
    #[inline(never)]
    fn add_layer(&mut self, tint: BiomeTint, y: i32) -> u8 {
        let colours = match self.uniform_in_layer(tint, y) {
            Some([red, green, blue]) => [[[red, green, blue, 0]; 16]; 16],
            None => averaged(&self.unblended(tint, y)),
        };
        let place = self.room.layers.len() as u8;
        self.room.layers.push(colours);
        self.places[tint as usize][(y + 1) as usize] = Some(place);
        place
    }

    /// The colour of each block's own biome. Each square of 4×4 lies between the centres of the same
    /// eight cells of the grid.
    fn unblended(&mut self, tint: BiomeTint, layer: i32) -> Window<Sum> {
        let (grid, _) = *self.grid();
        let height = past_first_centre(layer);
        let mut window = [[[0; CHANNELS]; WINDOW]; WINDOW];
        for z in 0..GRID - 1 {
            for x in 0..GRID - 1 {
                let corners = CORNERS.map(|[dx, dy, dz]| [x + dx, height / 4 + dy, z + dz]);
                let ids = corners.map(|[x, y, z]| grid[y][z][x]);
                let rows = &mut window[4 * z..][..4];
                if let Some(colour) = self.even_colour(ids[0], tint).filter(|_| ids == [ids[0]; 8])
                {
                    rows.iter_mut().for_each(|row| row[4 * x..][..4].fill(widened(colour)));
                    continue;
                }
                let colours = ids.map(|id| self.even_colour(id, tint));
                let nearest = nearest_corners(height % 4, &corners.map(|cell| self.jitter(cell)));
                for (dz, row) in rows.iter_mut().enumerate() {
                    for (dx, block) in row[4 * x..][..4].iter_mut().enumerate() {
                        let own = colours[usize::from(nearest[dz][dx])];
                        *block = widened(own.unwrap_or_else(|| self.swamp(4 * x + dx, 4 * z + dz)));
                    }
                }
            }
        }
        window
    }

    /// The jitter of a cell of the grid.
    #[inline]
    fn jitter(&mut self, [x, y, z]: [usize; 3]) -> Jitter {
        if self.room.jitters.is_empty() {
            self.room.jitters.resize(GRID * GRID * GRID, None);
        }
        *self.room.jitters[(y * GRID + z) * GRID + x].get_or_insert_with(|| {
            let first = self.section.origin().to_array().map(|block| block / 4 - 1);
            let cell = [first[0] + x as i32, first[1] + y as i32, first[2] + z as i32];
            jitter_of(self.map.biome_seed(), cell)
        })
    }

    /// The colour that a swamp's grass has in a column of the window.
    #[cold]
    fn swamp(&mut self, x: usize, z: usize) -> Rgb {
        if self.room.swamp.is_empty() {
            let first = self.section.origin().offset([-2, 0, -2]);
            let row = |z: i32| from_fn(|x| swamp_grass(first.x + x as i32, first.z + z));
            self.room.swamp.extend((0..WINDOW as i32).map(row));
        }
        self.room.swamp[z][x]
    }
}

/// How many blocks a layer lies above the centres of the grid's lowest cells.
#[inline]
fn past_first_centre(y: i32) -> usize {
    (y + 2) as usize
}

#[inline]
fn widened([red, green, blue]: Rgb) -> Sum {
    [red, green, blue, 0].map(u16::from)
}

/// The average of each 5×5 blocks of a window, rounded down. Its loops are over flat arrays, so that
/// they compile to vector operations.
fn averaged(window: &Window<Sum>) -> Colours {
    let mut colours = [[[0; CHANNELS]; 16]; 16];
    for (row, rows) in colours.iter_mut().zip(window.windows(BLEND)) {
        let along_z: [u16; WINDOW * CHANNELS] =
            from_fn(|at| (0..BLEND).map(|z| rows[z].as_flattened()[at]).sum());
        for (at, channel) in row.as_flattened_mut().iter_mut().enumerate() {
            let sum: u16 = (0..BLEND).map(|x| along_z[at + x * CHANNELS]).sum();
            *channel = (sum / (BLEND * BLEND) as u16) as u8;
        }
    }
    colours
}

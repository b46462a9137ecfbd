//! Winding tunnels, and caverns deep down with lava in the lowest.
//!
//! A noise is 0 on a winding sheet, and two such sheets cross in a winding line. A tunnel is all
//! that lies near that line. A cavern is where a third noise is high.
//!
//! The noises are sampled on a lattice, every 8 blocks, and blended. A blend lies between its
//! corners, so most squares and rows are known to be solid without a look at their cells:
//!
//! ```text
//!   0.4 ─────── 0.3 ─────── −0.2     one tunnel noise, in one layer of a section
//!    │   solid:  │  crosses 0: │
//!    │  skipped  │  test rows  │
//!   0.5 ─────── 0.2 ─────── −0.1
//! ```

use crate::canvas::{Canvas, CanvasPos, Material, plot_index};
use crate::ground::Plot;
use crate::noise::{Noise, lerp, smoothstep};
use crate::random::Rng;

/// The y of the lava's surface.
const LAVA_LEVEL: i32 = -52;
/// The lowest y of any cave.
const FLOOR: i32 = -61;
/// No cavern reaches this high.
const CAVERN_TOP: i32 = 48;
/// A tunnel runs where its two noises, taken as a point, are within this of 0.
const TUNNEL_RADIUS: f32 = 0.085;
/// The blocks between two points of the lattice.
const STEP: i32 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Caves {
    tunnels: [Noise; 2],
    caverns: Noise,
}

/// The three noises at one point.
#[derive(Clone, Copy, Default)]
struct CaveSample {
    tunnels: [f32; 2],
    /// Above 0 in a cavern.
    cavern: f32,
}

/// The points of the lattice at one height of a section, by z and then x.
type LatticeLayer = [[CaveSample; 3]; 3];

impl Caves {
    pub fn new(rng: &mut Rng) -> Self {
        Self { tunnels: [Noise::new(rng), Noise::new(rng)], caverns: Noise::new(rng) }
    }

    /// Hollows out a section. `corner` is the least x and z of its column.
    pub fn carve(&self, canvas: &mut Canvas, corner: [i32; 2], plots: &[Plot; 256]) {
        let highest = plots.iter().map(|plot| plot.cave_top).fold(i32::MIN, i32::max);
        if canvas.bottom > highest {
            return;
        }
        let mut lower = self.sample_layer(corner, canvas.bottom);
        for y in [canvas.bottom, canvas.bottom + STEP] {
            if y > highest {
                break;
            }
            let upper = self.sample_layer(corner, y + STEP);
            carve_between(canvas, y, &lower, &upper, plots);
            lower = upper;
        }
    }

    fn sample_layer(&self, [corner_x, corner_z]: [i32; 2], y: i32) -> LatticeLayer {
        let mut layer = LatticeLayer::default();
        for (z, row) in (0..).zip(&mut layer) {
            for (x, sample) in (0..).zip(row) {
                *sample = self.sample([corner_x + x * STEP, y, corner_z + z * STEP]);
            }
        }
        layer
    }

    #[inline]
    fn sample(&self, position: [i32; 3]) -> CaveSample {
        let [_, y, _] = position;
        let cavern = if y < CAVERN_TOP {
            // Caverns close toward the surface and toward the floor of the world.
            let near_surface = smoothstep(-30.0, CAVERN_TOP.into(), y.into());
            let near_floor = smoothstep(-54.0, -64.0, y.into());
            let closed = near_surface * 0.5 + near_floor * 0.7;
            self.caverns.sample_3d(position, 52.0, 26.0) - 0.42 - closed as f32
        } else {
            -1.0
        };
        // Flattening one noise more than the other keeps most tunnels level enough to walk.
        let [steep, flat] = &self.tunnels;
        let tunnels = [steep.sample_3d(position, 64.0, 56.0), flat.sample_3d(position, 84.0, 36.0)];
        CaveSample { tunnels, cavern }
    }
}

impl CaveSample {
    /// The blend at some blocks along the way to the next point of the lattice.
    #[inline]
    fn toward(self, next: Self, blocks: i32) -> Self {
        let fraction = blocks as f32 / STEP as f32;
        Self {
            tunnels: [0, 1].map(|noise| lerp(self.tunnels[noise], next.tunnels[noise], fraction)),
            cavern: lerp(self.cavern, next.cavern, fraction),
        }
    }

    #[inline]
    fn is_hollow(self) -> bool {
        let [first, second] = self.tunnels;
        first * first + second * second < TUNNEL_RADIUS * TUNNEL_RADIUS || self.cavern > 0.0
    }
}

/// Whether any blend of these samples can be hollow.
#[inline]
fn may_be_hollow(corners: &[CaveSample]) -> bool {
    let comes_near_zero = |noise: usize| {
        corners.iter().any(|corner| corner.tunnels[noise] < TUNNEL_RADIUS)
            && corners.iter().any(|corner| corner.tunnels[noise] > -TUNNEL_RADIUS)
    };
    (comes_near_zero(0) && comes_near_zero(1)) || corners.iter().any(|corner| corner.cavern > 0.0)
}

/// Carves the four boxes between two layers of the lattice, of which the lower is at `bottom`.
fn carve_between(
    canvas: &mut Canvas,
    bottom: i32,
    lower: &LatticeLayer,
    upper: &LatticeLayer,
    plots: &[Plot; 256],
) {
    for [x, z] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
        for y in bottom.max(FLOOR)..bottom + STEP {
            let blend = |x: usize, z: usize| lower[z][x].toward(upper[z][x], y - bottom);
            let square = [blend(x, z), blend(x + 1, z), blend(x, z + 1), blend(x + 1, z + 1)];
            if may_be_hollow(&square) {
                carve_square(canvas, [STEP * x as i32, y, STEP * z as i32], &square, plots);
            }
        }
    }
}

/// Carves one layer of a box of the lattice, from its least cell.
fn carve_square(
    canvas: &mut Canvas,
    [x, y, z]: CanvasPos,
    corners: &[CaveSample; 4],
    plots: &[Plot; 256],
) {
    let [north_west, north_east, south_west, south_east] = *corners;
    let filling = if y <= LAVA_LEVEL { Material::Lava } else { Material::Air };
    for dz in 0..STEP {
        let west = north_west.toward(south_west, dz);
        let east = north_east.toward(south_east, dz);
        if !may_be_hollow(&[west, east]) {
            continue;
        }
        for dx in 0..STEP {
            if west.toward(east, dx).is_hollow() && y <= plots[plot_index(x + dx, z + dz)].cave_top
            {
                canvas.set([x + dx, y, z + dz], filling);
            }
        }
    }
}

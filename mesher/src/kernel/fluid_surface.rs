//! The shape of a fluid's surface in one cell: the heights of its corners, and where it flows.
//!
//! A corner's height is a weighted average of the four cells that share it, as in the game. The cell
//! across the corner counts only if the fluid reaches it through one of the other two. So all cells
//! that touch get the same answer, and their surfaces meet.
//!
//! ```text
//!   ‾‾‾‾‾‾‾‾‾‾‾‾──..__
//!                      ‾‾──..__          seen from the side
//!   source │ source │  14  │  12  │      each cell's own height, in eighteenths
//! ```

use voxrt_core::internal::Class;
use voxrt_core::{BlockId, BlockTable, FluidKind};

use super::last_answer::LastAnswer;
use super::neighbourhood::Neighbourhood;
use crate::extras::LIFT_STEPS;
use crate::quad::{FULL_FLOW, LEAST_HEIGHT};

/// Heights are in eighteenths of a block. This is that of a full cell.
pub const FULL_HEIGHT: u8 = 18;
/// The height of a source's surface.
pub const SOURCE_HEIGHT: u8 = 16;

/// What a cell is to a fluid next to it.
#[derive(Clone, Copy, PartialEq)]
enum FluidCell {
    /// It holds the fluid, to this height.
    Filled(u8),
    Empty,
    /// It neither lowers the surface nor draws the flow.
    Blocked,
}

/// What a cell adds to the average at each of its corners, as three counts in one word. So the four
/// cells of a corner take three additions.
#[derive(Clone, Copy, Default)]
struct Share(u32);

impl Share {
    /// The sum of weighted heights lies below this, and the sum of weights from here on.
    const WEIGHT_SHIFT: u32 = 16;
    /// Where the count of full cells lies.
    const FULL_SHIFT: u32 = 24;

    /// `is_submerged` says that the same fluid is above the cell.
    #[inline(always)]
    fn of(cell: FluidCell, is_submerged: bool) -> Self {
        /// A source holds the surface up against the empty cells beside it.
        const SOURCE_WEIGHT: u32 = 10;
        let weighted = |height: u8, weight: u32| {
            Self((u32::from(height) * weight) | (weight << Self::WEIGHT_SHIFT))
        };
        match cell {
            FluidCell::Filled(_) if is_submerged => Self(1 << Self::FULL_SHIFT),
            FluidCell::Filled(SOURCE_HEIGHT) => weighted(SOURCE_HEIGHT, SOURCE_WEIGHT),
            FluidCell::Filled(height) => weighted(height, 1),
            FluidCell::Empty => weighted(0, 1),
            FluidCell::Blocked => Self(0),
        }
    }

    #[inline(always)]
    fn is_full(self) -> bool {
        self.0 >> Self::FULL_SHIFT != 0
    }

    #[inline(always)]
    fn is_wet(self) -> bool {
        self.0 as u16 != 0
    }

    /// The height of a cell's corner, and how far the exact one lies above that in [`LIFT_STEPS`].
    #[inline(always)]
    fn corner_height(own: Self, [one, other]: [Self; 2], across: Self) -> (u8, i8) {
        let across = if one.is_wet() || other.is_wet() { across } else { Self(0) };
        let sum = Self(own.0 + one.0 + other.0 + across.0);
        if sum.is_full() {
            return (FULL_HEIGHT, 0);
        }
        let heights = i32::from(sum.0 as u16);
        let weight = i32::from((sum.0 >> Self::WEIGHT_SHIFT) as u8).max(1);
        let exact = (heights * LIFT_STEPS + weight / 2) / weight;
        let height = ((exact + LIFT_STEPS / 2) / LIFT_STEPS).max(LEAST_HEIGHT.into());
        (height as u8, (exact - height * LIFT_STEPS) as i8)
    }
}

/// The four top corners of a cell of fluid, each by `2x + z`.
#[derive(Clone, Copy)]
pub struct CornerHeights {
    pub heights: [u8; 4],
    /// How far each lies above its height, in [`LIFT_STEPS`].
    pub lifts: [i8; 4],
}

impl CornerHeights {
    /// Those of a source among others.
    pub const LEVEL: Self = Self { heights: [SOURCE_HEIGHT; 4], lifts: [0; 4] };
}

/// The [`CornerHeights::lifts`] of the cell with an index.
pub struct CellLifts {
    pub cell: u16,
    pub lifts: [i8; 4],
}

/// The cells along each side of a layer and its border.
const SIDE: usize = 18;

/// One fluid in one layer of a section, and one cell around it. Cells are given by their x and z
/// from the section's least corner, and each is looked at only once.
pub struct FluidSurface<'a> {
    around: &'a Neighbourhood<'a>,
    kind: FluidKind,
    y: i32,
    /// For each z, a bit for each x whose entries of `cells` and `shares` are known.
    known: [u32; SIDE],
    cells: [[FluidCell; SIDE]; SIDE],
    shares: [[Share; SIDE]; SIDE],
    last_block: LastAnswer<BlockId, FluidCell>,
}

impl<'a> FluidSurface<'a> {
    #[inline(always)]
    pub fn new(around: &'a Neighbourhood<'a>, kind: FluidKind) -> Self {
        Self {
            around,
            kind,
            y: 0,
            known: [0; _],
            cells: [[FluidCell::Filled(0); _]; _],
            shares: [[Share::default(); _]; _],
            last_block: LastAnswer::new(BlockId::UNKNOWN, FluidCell::Blocked),
        }
    }

    #[inline(always)]
    pub fn move_to_layer(&mut self, y: usize) {
        self.y = y as i32;
        self.known = [0; _];
    }

    /// The heights of a cell's four top corners.
    #[inline(always)]
    pub fn corner_heights(&mut self, x: usize, z: usize) -> CornerHeights {
        const THREE_CELLS: u32 = 0b111;
        // The arrays start one cell before the section, so the 3×3 cells start at x and z.
        for row in z..z + 3 {
            let mut unknown = (THREE_CELLS << x) & !self.known[row];
            self.known[row] |= unknown;
            while unknown != 0 {
                self.look_at(unknown.trailing_zeros() as usize, row);
                unknown &= unknown - 1;
            }
        }
        let mut corners = CornerHeights::LEVEL;
        let own = self.shares[z + 1][x + 1];
        for corner in 0..4 {
            let [column, row] = [x + corner / 2 * 2, z + corner % 2 * 2];
            let beside = [self.shares[z + 1][column], self.shares[row][x + 1]];
            (corners.heights[corner], corners.lifts[corner]) =
                Share::corner_height(own, beside, self.shares[row][column]);
        }
        corners
    }

    /// Where a cell's fluid flows along x and z, by the rule that moves bodies. Unless it is still,
    /// the length of that is [`FULL_FLOW`]. The cell's [`Self::corner_heights`] come first.
    #[inline(always)]
    pub fn flow(&mut self, x: usize, z: usize) -> [i8; 2] {
        let FluidCell::Filled(own) = self.cells[z + 1][x + 1] else { return [0; 2] };
        let along_x = self.drop_toward(own, x + 2, z + 1) - self.drop_toward(own, x, z + 1);
        let along_z = self.drop_toward(own, x + 1, z + 2) - self.drop_toward(own, x + 1, z);
        if along_x == 0 && along_z == 0 {
            return [0; 2];
        }
        let length = ((along_x * along_x + along_z * along_z) as f32).sqrt();
        let scaled = |part: i32| (part as f32 / length * FULL_FLOW).round() as i8;
        [scaled(along_x), scaled(along_z)]
    }

    /// How far the surface falls from the height `own` to an entry of `cells`.
    #[inline]
    fn drop_toward(&mut self, own: u8, column: usize, row: usize) -> i32 {
        match self.cells[row][column] {
            FluidCell::Filled(other) => i32::from(own) - i32::from(other),
            FluidCell::Empty => match self.cell([column as i32 - 1, self.y - 1, row as i32 - 1]) {
                FluidCell::Filled(below) => i32::from(own + SOURCE_HEIGHT) - i32::from(below),
                _ => 0,
            },
            FluidCell::Blocked => 0,
        }
    }

    /// Works out one entry of `cells` and of `shares`.
    #[inline]
    fn look_at(&mut self, column: usize, row: usize) {
        let x = column as i32 - 1;
        let z = row as i32 - 1;
        let cell = self.cell([x, self.y, z]);
        let is_submerged = matches!(cell, FluidCell::Filled(_)) && {
            let (section, above) = self.around.locate([x, self.y + 1, z]);
            section.mask(class_of(self.kind)).get(above)
        };
        self.cells[row][column] = cell;
        self.shares[row][column] = Share::of(cell, is_submerged);
    }

    #[inline]
    fn cell(&mut self, position: [i32; 3]) -> FluidCell {
        let (section, cell) = self.around.locate(position);
        let block = section.get(cell);
        self.last_block.get(block, || cell_of_block(self.around.table, block, self.kind))
    }
}

fn cell_of_block(table: &BlockTable, block: BlockId, kind: FluidKind) -> FluidCell {
    let traits = table.traits(block);
    match traits.fluid {
        _ if traits.is_opaque_cube => FluidCell::Blocked,
        // An amount counts ninths.
        Some(fluid) if fluid.kind == kind => FluidCell::Filled(2 * fluid.amount),
        _ if table.behaviour(block).solid => FluidCell::Blocked,
        _ => FluidCell::Empty,
    }
}

/// The class of the blocks that hold a fluid.
#[inline(always)]
pub fn class_of(kind: FluidKind) -> Class {
    if kind == FluidKind::Water { Class::WATER } else { Class::LAVA }
}

//! Placing a block as a player does: which cell it goes to, and in which state.

mod attaching;
mod click;
mod ground;
mod rails;
mod steps;

use voxrt_core::internal::{
    BlockTableExt, EditChecksExt, Family, PlacementStep, PropertiesExt, Room,
};
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable, Face, FluidKind, SectionMap};

pub use self::click::{Click, level_direction};
pub use self::ground::cell_on_ground;
use crate::cells::Cells;
use crate::direction::{CommonProperties, Turning};
use crate::state::{State, collision_in};
use crate::{Obstacles, UpdateError, falling, fluid, shapes, support};

/// A shape that overlaps a body by less than this only touches it.
const TOUCH: f64 = 1e-7;
/// How far a block that floats rises from the bed that it is placed on: about a player's reach.
const MAX_RISE: i32 = 5;

/// The writes that place a block. Hand them to [`UpdateEngine::write`](crate::UpdateEngine::write).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The block's own cells come first, and then any rails that turn to meet it.
    pub writes: Vec<(BlockPos, BlockId)>,
    /// How many cells are its own: 1, or 2 for a door, a bed or a tall plant.
    pub own_cells: usize,
}

/// What placing a block would write, or `None` if the game would refuse it. A fluid is placed as from
/// a bucket.
///
/// # Errors
/// If a number of the click is not finite or out of range, or the block is not in the table.
pub fn placement(
    map: &SectionMap,
    obstacles: &dyn Obstacles,
    block: BlockId,
    click: &Click,
) -> Result<Option<Placement>, UpdateError> {
    click.check()?;
    map.check_block(block)?;
    let cells = Cells::new(map, obstacles);
    let state = cells.state_of(block);
    let placement =
        if state.flows { pour(&cells, &state, click) } else { place(&cells, block, click) };
    Ok(cells.known(placement).ok().flatten())
}

/// Whether any other block can be placed into the cell of this one.
pub fn is_replaceable(table: &BlockTable, block: BlockId) -> bool {
    let is_layered = table.update_rules(block).placement.contains(&PlacementStep::Layers);
    State::of(table, block).is_replaceable && (!is_layered || is_first_layer(table, block))
}

fn is_first_layer(table: &BlockTable, block: BlockId) -> bool {
    let Some(count) = &table.update_rules(block).stacks else { return true };
    table.values(block, count).first().map(String::as_str) == table.property(block, count)
}

/// The form of a block that stands, if it is the one for walls.
fn upright_form(table: &BlockTable, block: BlockId) -> BlockId {
    let forms = table.update_rules(block).forms.as_ref();
    let upright = forms.and_then(|forms| table.id(&forms.upright).ok());
    upright.filter(|&upright| !table.is_same_block(upright, block)).unwrap_or(block)
}

/// One try at placing a block in a cell.
pub struct Site<'a, 'map> {
    cells: &'a Cells<'map>,
    click: &'a Click,
    cell: BlockPos,
    /// Whether that is the cell that was clicked, and not the one in front of it.
    is_clicked: bool,
}

/// Whether a cell is within the world, and all of the ground there has arrived.
fn is_in_world(cells: &Cells, cell: BlockPos) -> bool {
    cells.map.check_box(BlockBox::new(cell, cell)).is_ok() && !cells.awaits_ground(cell)
}

fn pour(cells: &Cells, fluid: &State, click: &Click) -> Option<Placement> {
    let table = cells.table;
    let can_log =
        |state: &State| state.room == Room::Loggable && fluid::logs_blocks(table, fluid.fluid);
    let clicked = cells.state(click.cell);
    let is_empty = clicked.flows || table.traits(clicked.id).is_air;
    let takes_it = is_empty || (can_log(&clicked) && !click.sneaking);
    let cell = if let Some(cell) = ground::resting_cell(cells, click) {
        cell
    } else if takes_it && !cells.has_ground(click.cell, click.face) {
        click.cell
    } else {
        click.cell.neighbour(click.face)
    };
    let there = cells.state(cell);
    let block = if can_log(&there) {
        fluid::waterlogged(table, there.id)
    } else if there.room == Room::Open || there.is_replaceable {
        fluid.fluid
    } else {
        return None;
    };
    let changes = block != there.id && is_in_world(cells, cell);
    changes.then(|| Placement { writes: vec![(cell, block)], own_cells: 1 })
}

fn place(cells: &Cells, block: BlockId, click: &Click) -> Option<Placement> {
    let table = cells.table;
    let block = support::first_half(table, upright_form(table, block));
    let site = Site::find(cells, block, click)?;
    let first = site.state_for(block)?;
    let mut writes = vec![(site.cell, site.with_water(site.cell, first)?)];
    if let Some((side, second)) = support::other_half(table, first) {
        let cell = site.cell.neighbour(side);
        if !is_replaceable(table, cells.block(cell)) {
            return None;
        }
        writes.push((cell, site.with_water(cell, second)?));
    }
    let fits = |&(cell, block): &(BlockPos, BlockId)| {
        is_in_world(cells, cell)
            && cells.block(cell) != block
            && !has_body_in_the_way(table, cells.obstacles, cell, block)
    };
    if !writes.iter().all(fits) || !support::is_held(cells, site.cell, first) {
        return None;
    }
    let own_cells = writes.len();
    if cells.rules(first).family == Some(Family::Rail) {
        writes.extend(rails::turned_to_meet(cells, site.cell, first));
    }
    Some(Placement { writes, own_cells })
}

/// Whether a block in a cell would overlap a body.
pub fn has_body_in_the_way(
    table: &BlockTable,
    obstacles: &dyn Obstacles,
    cell: BlockPos,
    block: BlockId,
) -> bool {
    let corner = cell.to_array().map(f64::from);
    collision_in(table, block, cell).any(|shape| {
        let min = std::array::from_fn(|axis| corner[axis] + shape.min[axis] + TOUCH);
        let max = std::array::from_fn(|axis| corner[axis] + shape.max[axis] - TOUCH);
        obstacles.has_body_in(min, max)
    })
}

impl<'a, 'map> Site<'a, 'map> {
    /// The clicked cell if that has room for a block, and otherwise the one in front of it. For a click
    /// on the host's ground, it is the cell that rests on that.
    fn find(cells: &'a Cells<'map>, block: BlockId, click: &'a Click) -> Option<Self> {
        let clicked = Self { cells, click, cell: click.cell, is_clicked: true };
        let on_ground = ground::resting_cell(cells, click);
        let cell = on_ground.unwrap_or(click.cell.neighbour(click.face));
        let in_front = Self { cell, is_clicked: false, ..clicked };
        let is_buried = on_ground.is_some() || cells.has_ground(click.cell, click.face);
        let mut sites = [clicked, in_front].into_iter().skip(is_buried.into());
        let mut site = sites.find(|site| site.has_room_for(block))?;
        if site.has_step(block, PlacementStep::OnWater) {
            let mut upward = (0..=MAX_RISE).map(|rise| site.cell.offset([0, rise, 0]));
            site.cell = upward.find(|&cell| cells.state(cell).kind.is_none())?;
            return site.has_room_for(block).then_some(site);
        }
        Some(site)
    }

    fn table(&self) -> &'map BlockTable {
        self.cells.table
    }

    fn has_step(&self, block: BlockId, step: PlacementStep) -> bool {
        self.cells.rules(block).placement.contains(&step)
    }

    /// Whether the click is in the upper half of the cell.
    fn is_high(&self) -> bool {
        self.click.point[1] - f64::from(self.cell.y) > 0.5
    }

    fn has_room_for(&self, block: BlockId) -> bool {
        let there = self.cells.block(self.cell);
        if self.table().is_same_block(there, block) {
            self.added_to(there).is_some()
        } else {
            is_replaceable(self.table(), there)
        }
    }

    /// What the cell's block becomes with one more of its kind, if it takes another from this click.
    fn added_to(&self, there: BlockId) -> Option<BlockId> {
        let table = self.table();
        let rules = self.cells.rules(there);
        let face = self.click.face;
        if self.has_step(there, PlacementStep::Slab) {
            let is_on_free_half = match table.property(there, "type")? {
                "bottom" => face == Face::Up || (face.is_level() && self.is_high()),
                "top" => face == Face::Down || (face.is_level() && !self.is_high()),
                _ => return None,
            };
            let double = table.with_value(there, "type", "double");
            return (is_on_free_half || !self.is_clicked).then_some(double);
        }
        if matches!(rules.family, Some(Family::Coating | Family::Vine)) {
            return self.with_another_side(there);
        }
        let count = rules.stacks.as_ref()?;
        let stacks = if self.has_step(there, PlacementStep::Layers) {
            face == Face::Up || !self.is_clicked
        } else {
            !self.click.sneaking
        };
        let now = table.property(there, count)?;
        let next = table.values(there, count).iter().skip_while(|value| *value != now).nth(1)?;
        stacks.then(|| table.with_value(there, count, next))
    }

    /// The state that a block takes here, but for its water.
    fn state_for(&self, block: BlockId) -> Option<BlockId> {
        let there = self.cells.block(self.cell);
        if self.table().is_same_block(there, block) {
            return self.added_to(there);
        }
        if let Some(set) = falling::set_in_water(self.cells, self.cell, block) {
            return Some(set);
        }
        let state = match &self.cells.rules(block).forms {
            Some(forms) => self.upright_or_on_wall(block, self.cells.linked(&forms.wall)?)?,
            None => self.after_steps(block)?,
        };
        Some(shapes::fully_shaped(self.cells, self.cell, state))
    }

    /// A state that holds the water of a cell, if it can. It is `None` if it needs water and has none.
    fn with_water(&self, cell: BlockPos, block: BlockId) -> Option<BlockId> {
        let there = self.cells.state(cell);
        let is_under_water = there.kind == Some(FluidKind::Water) && there.level.amount() == 8;
        if self.has_step(block, PlacementStep::InWater) && !is_under_water {
            return None;
        }
        Some(fluid::with_water_of(self.cells, &there, block))
    }
}

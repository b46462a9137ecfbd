//! The facts about a state that a flow reads in every cell, worked out once from the table.

use voxrt_core::internal::{BlockTableExt, FaceMask, PropertiesExt, Room, TraitsExt};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face, FluidKind, ShapeBox};

/// How much of a fluid a cell holds, as the property `level` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const SOURCE: Level = Level(0);
    pub const FALLING: Level = Level(8);

    /// Fluid that flows along the ground, with an amount from 1 to 7.
    pub fn of_amount(amount: u8) -> Self {
        Self(8 - amount)
    }

    /// From 1 to 8.
    pub fn amount(self) -> u8 {
        8 - self.0 % 8
    }

    /// The state that holds this much of a fluid, which is named by its source.
    pub fn of(self, fluid: BlockId) -> BlockId {
        BlockId(fluid.0 + u32::from(self.0))
    }
}

/// A block's collision boxes in a cell, from its least corner, moved by the block's offset.
pub(crate) fn collision_in(
    table: &BlockTable,
    block: BlockId,
    cell: BlockPos,
) -> impl Iterator<Item = ShapeBox> {
    let shift = table.traits(block).shape_offset.map_or([0.0; 3], |offset| offset.at(cell));
    let moved = move |corner: [f64; 3]| [0, 1, 2].map(|axis| corner[axis] + shift[axis]);
    let boxes = table.collision(block).iter();
    boxes.map(move |shape| ShapeBox { min: moved(shape.min), max: moved(shape.max) })
}

/// What a state's collision boxes cover of the sides of its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Nothing,
    Everything,
    /// The boxes must be looked at.
    Parts,
}

#[derive(Clone, Copy)]
pub struct State {
    pub id: BlockId,
    /// The fluid that it holds, named by that fluid's source. Air stands for none.
    pub fluid: BlockId,
    pub level: Level,
    /// Which of the two kinds its fluid is. It has one even if that fluid cannot flow.
    pub kind: Option<FluidKind>,
    /// Whether it is its fluid itself, and no block that only holds it.
    pub flows: bool,
    pub room: Room,
    pub cover: Cover,
    pub is_firm: bool,
    pub is_replaceable: bool,
    /// Whether it falls, needs support, has another half or belongs to a family.
    pub follows_neighbours: bool,
}

impl State {
    /// What fills a place until it has a state. No table has its id.
    pub const BLANK: State = State {
        id: BlockId(u32::MAX - 1),
        fluid: BlockId::AIR,
        level: Level::SOURCE,
        kind: None,
        flows: false,
        room: Room::Open,
        cover: Cover::Nothing,
        is_firm: false,
        is_replaceable: true,
        follows_neighbours: false,
    };

    #[inline(never)]
    pub fn of(table: &BlockTable, id: BlockId) -> Self {
        let traits = table.traits(id);
        let rules = table.update_rules(id);
        let own_fluid = fluid_of(table, id);
        let held = traits.fluid.filter(|fluid| fluid.is_source());
        let held = held.and_then(|fluid| fluid_of(table, table.fluid_block(fluid.kind)));
        let (fluid, level) = match own_fluid {
            Some(own) => own,
            None => (held.map_or(BlockId::AIR, |(fluid, _)| fluid), Level::SOURCE),
        };
        let is_firm = rules.firm.unwrap_or(table.behaviour(id).solid);
        let is_loggable = !table.values(id, "waterlogged").is_empty();
        let usual_room = match (is_loggable, is_firm) {
            (true, _) => Room::Loggable,
            (false, true) => Room::Shut,
            (false, false) => Room::Open,
        };
        let is_only_fluid = traits.fluid.is_some()
            && !is_loggable
            && !traits.collides
            && table.outline(id).is_empty();
        Self {
            id,
            fluid,
            level,
            kind: traits.fluid.map(|fluid| fluid.kind),
            flows: own_fluid.is_some(),
            room: rules.room.unwrap_or(usual_room),
            cover: match (traits.collides, traits.is_full_collision()) {
                (false, _) => Cover::Nothing,
                (true, true) => Cover::Everything,
                (true, false) => Cover::Parts,
            },
            is_firm,
            is_replaceable: rules.replaceable.unwrap_or(traits.is_air || is_only_fluid),
            follows_neighbours: rules.falls.is_some()
                || rules.support.is_some()
                || rules.other_half.is_some()
                || rules.family.is_some(),
        }
    }

    #[inline]
    pub fn holds_fluid(&self) -> bool {
        self.fluid != BlockId::AIR
    }

    /// Whether it holds a source of any fluid.
    #[inline]
    pub fn is_source(&self) -> bool {
        self.holds_fluid() && self.level == Level::SOURCE
    }

    #[inline]
    pub fn is_source_of(&self, fluid: BlockId) -> bool {
        self.fluid == fluid && self.level == Level::SOURCE
    }

    pub fn is_water_source(&self) -> bool {
        self.kind == Some(FluidKind::Water) && self.is_source()
    }

    /// What its collision boxes cover of one side.
    #[inline]
    pub fn face(&self, table: &BlockTable, side: Face) -> FaceMask {
        match self.cover {
            Cover::Nothing => FaceMask::EMPTY,
            Cover::Everything => FaceMask::FULL,
            Cover::Parts => table.collision_face(self.id, side),
        }
    }

    /// What other blocks can rest on or hang from on one side.
    pub fn sturdy_face(&self, table: &BlockTable, side: Face) -> FaceMask {
        match table.update_rules(self.id).sturdy {
            Some(true) => FaceMask::FULL,
            Some(false) => FaceMask::EMPTY,
            None => self.face(table, side),
        }
    }

    pub fn has_full_face(&self, table: &BlockTable, side: Face) -> bool {
        self.sturdy_face(table, side) == FaceMask::FULL
    }
}

/// The fluid and the level of a state, if its block flows.
fn fluid_of(table: &BlockTable, id: BlockId) -> Option<(BlockId, Level)> {
    table.traits(id).fluid?;
    let level = table.fluid_level(id)?;
    let source = table.first_state(id);
    table.update_rules(source).flow.as_ref()?;
    Some((source, Level(level.min(Level::FALLING.0))))
}

/// The squares of a side from one corner up to another, in sixteenths.
pub const fn patch([left, bottom]: [usize; 2], [right, top]: [usize; 2]) -> FaceMask {
    let mut mask = FaceMask::EMPTY;
    let mut row = bottom;
    while row < top {
        mask.0[row] = ((1_u32 << right) - (1 << left)) as u16;
        row += 1;
    }
    mask
}

/// The middle of a side, where a torch or a wall's post stands.
pub const CENTRE: FaceMask = patch([7, 7], [9, 9]);

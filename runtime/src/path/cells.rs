//! What a block means to a path, worked out from what the table says of it.

use voxrt_core::internal::TraitsExt;
use voxrt_core::{Behaviour, BlockId, BlockTable, FluidKind, ShapeBox};

use super::PathOptions;

/// The facts about a cell, or about one level of a footprint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    flags: u16,
    /// The height of its shape, if that is a *slab*: one box over the cell's whole floor, as a
    /// cube, a carpet and a layer of snow are. Otherwise 0.
    pub slab: f32,
    /// The host's weight, times how much it slows a body.
    pub weight: f32,
}

impl Cell {
    /// It has a shape that is no slab, or that a hand changes.
    pub const SHAPED: u16 = 1;
    /// Its shape may reach into the cell above.
    pub const TALL: u16 = 1 << 1;
    pub const WATER: u16 = 1 << 2;
    pub const CLIMBABLE: u16 = 1 << 3;
    /// It is an open trapdoor, or can be made one. That continues a ladder.
    pub const HATCH: u16 = 1 << 4;
    /// It pushes, slows or lifts a body that is in it.
    pub const ACTS_WITHIN: u16 = 1 << 5;
    /// It changes how a body on it walks, jumps or lands.
    pub const ACTS_ON_TOP: u16 = 1 << 6;
    /// It hurts, or the host forbids it.
    pub const HARMFUL: u16 = 1 << 7;
    /// It is harmful, and can be stood on.
    pub const HARMFUL_ON_TOP: u16 = 1 << 8;
    pub const UNKNOWN: u16 = 1 << 9;
    /// A collider or a region may reach into it.
    pub const GEOMETRY: u16 = 1 << 10;

    pub const AIR: Self = Self { flags: 0, slab: 0.0, weight: 1.0 };

    #[cold]
    fn of(block: BlockId, table: &BlockTable, options: &PathOptions) -> Self {
        if block == BlockId::UNKNOWN {
            return Self::AIR.with(Self::UNKNOWN);
        }
        let traits = table.traits(block);
        let behaviour = table.behaviour(block);
        let toggled = toggled(table, block).filter(|_| options.doors);
        let is_fixed = toggled.is_none() && !behaviour.scaffold && traits.shape_offset.is_none();
        let slab = slab_height(table.collision(block)).filter(|_| is_fixed);
        let is_hatch = |state| table.behaviour(state).open_hatch.is_some();
        let is_harmful = is_harmful(table, block, options);
        let flows = traits.fluid.is_some_and(|fluid| !fluid.is_source());
        let facts = [
            (Self::SHAPED, slab.is_none() && (traits.collides || toggled.is_some())),
            (Self::TALL, traits.collision_overhangs()),
            (Self::WATER, traits.fluid.is_some_and(|fluid| fluid.kind == FluidKind::Water)),
            (Self::CLIMBABLE, behaviour.climbable),
            (Self::HATCH, is_hatch(block) || toggled.is_some_and(is_hatch)),
            (Self::ACTS_WITHIN, flows || acts_within(behaviour)),
            (Self::ACTS_ON_TOP, acts_on_top(behaviour)),
            (Self::HARMFUL, is_harmful),
            (Self::HARMFUL_ON_TOP, is_harmful && traits.collides),
        ];
        let pace = f64::from(behaviour.speed_factor) * behaviour.slowdown.map_or(1.0, |it| it[0]);
        Self {
            flags: facts.iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag).sum(),
            slab: slab.unwrap_or(0.0) as f32,
            weight: (options.weight_of(table, block).min(1e9) / pace.clamp(0.05, 1.0)) as f32,
        }
    }

    /// Whether it has any of these flags.
    #[inline]
    pub fn has(self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    pub fn with(self, flags: u16) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    pub fn without(self, flags: u16) -> Self {
        Self { flags: self.flags & !flags, ..self }
    }

    /// Whether it holds nothing that matters to a body, but perhaps still water.
    #[inline]
    pub fn is_open(self) -> bool {
        self.slab == 0.0 && !self.has(!Self::WATER)
    }

    /// What a body meets that is in both cells.
    #[inline]
    pub fn merged(self, other: Self) -> Self {
        // Unlike `f32::max`, this is one instruction.
        let greater = |one: f32, another: f32| if one > another { one } else { another };
        Self {
            flags: self.flags | other.flags,
            slab: greater(self.slab, other.slab),
            weight: greater(self.weight, other.weight),
        }
    }
}

/// The facts about the blocks that a search has met, in a direct-mapped cache.
#[derive(Clone, Debug)]
pub(super) struct CellCache(Vec<(BlockId, Cell)>);

impl CellCache {
    const BITS: u32 = 8;

    pub fn new(table: &BlockTable, options: &PathOptions) -> Self {
        Self(vec![(BlockId::AIR, Cell::of(BlockId::AIR, table, options)); 1 << Self::BITS])
    }

    #[inline]
    pub fn get(&mut self, block: BlockId, table: &BlockTable, options: &PathOptions) -> Cell {
        // Fibonacci hashing spreads ids that lie close together.
        let slot = block.0.wrapping_mul(0x9e37_79b9) >> (u32::BITS - Self::BITS);
        let entry = &mut self.0[slot as usize];
        if entry.0 != block {
            *entry = (block, Cell::of(block, table, options));
        }
        entry.1
    }
}

/// Whether a body must not touch a block.
pub(super) fn is_harmful(table: &BlockTable, block: BlockId, options: &PathOptions) -> bool {
    table.behaviour(block).harmful
        || table.traits(block).fluid.is_some_and(|fluid| fluid.kind == FluidKind::Lava)
        || options.forbids(table, block)
}

/// What a hand makes of a block, if that changes its shape.
pub(super) fn toggled(table: &BlockTable, block: BlockId) -> Option<BlockId> {
    let used = voxrt_updates::used(table, block, None)?;
    (table.collision(used) != table.collision(block)).then_some(used)
}

fn slab_height(boxes: &[ShapeBox]) -> Option<f64> {
    match boxes {
        [ShapeBox { min: [0.0, 0.0, 0.0], max: [1.0, height, 1.0] }] if *height <= 1.0 => {
            Some(*height)
        }
        _ => None,
    }
}

fn acts_within(behaviour: &Behaviour) -> bool {
    behaviour.slowdown.is_some() || behaviour.bubbles.is_some() || behaviour.powder
}

fn acts_on_top(behaviour: &Behaviour) -> bool {
    /// From stone to blue ice.
    const USUAL_FRICTIONS: std::ops::RangeInclusive<f32> = 0.6..=0.99;
    !USUAL_FRICTIONS.contains(&behaviour.friction)
        || behaviour.speed_factor != 1.0
        || behaviour.jump_factor != 1.0
        || behaviour.bounce != 0.0
        || behaviour.slows_steps
}

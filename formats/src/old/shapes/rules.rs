//! What each kind of block takes from its neighbours.

use voxrt_core::internal::{BlockTableExt, FaceExt, FaceMask, PropertiesExt};
use voxrt_core::{BlockId, BlockPos, BlockTable, Face, SectionMap};
use voxrt_updates::{ShapeFamily, shaped};

use super::materials::{burns, instrument_of};
use super::{BESIDE, wiring};
use crate::old::state::as_block;

const TALL_PLANTS: [&str; 6] =
    ["sunflower", "lilac", "tall_grass", "large_fern", "rose_bush", "peony"];

#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// The rule of block updates, for fences, walls, stairs and the like.
    Family(ShapeFamily),
    Door,
    TallPlant,
    Chest,
    Stem,
    Vine,
    Chorus,
    Fire,
    Note,
    Wire,
    Tripwire,
    Repeater,
}

impl Rule {
    /// The rule for a state. Leaves have none, as they are done all at once.
    pub fn of(table: &BlockTable, block: BlockId) -> Option<Self> {
        if let Some(family) = ShapeFamily::of(table, block) {
            return (family != ShapeFamily::Leaves).then_some(Self::Family(family));
        }
        let has = |name, value| table.property(block, name) == Some(value);
        Some(match table.block_name(block) {
            name if name.ends_with("_door") => Self::Door,
            name if TALL_PLANTS.contains(&name) && has("half", "upper") => Self::TallPlant,
            "chest" | "trapped_chest" => Self::Chest,
            "pumpkin_stem" | "melon_stem" if has("age", "7") => Self::Stem,
            "vine" => Self::Vine,
            "chorus_plant" => Self::Chorus,
            "fire" => Self::Fire,
            "note_block" => Self::Note,
            "redstone_wire" => Self::Wire,
            "tripwire" => Self::Tripwire,
            "repeater" => Self::Repeater,
            _ => return None,
        })
    }

    /// Whether it decides which faces of a block are full. Other rules go by those, and so come later.
    pub fn makes_faces(self) -> bool {
        matches!(self, Self::Family(ShapeFamily::Stairs) | Self::Door)
    }

    /// The state that a block has in a cell.
    pub fn apply(self, map: &SectionMap, cell: BlockPos, block: BlockId) -> BlockId {
        let site = Site { map, table: map.table(), cell, block };
        match self {
            Self::Family(_) => shaped(map, cell, block).unwrap_or(block),
            Self::Door => door(site),
            Self::TallPlant => top_of_plant(site),
            Self::Chest => chest(site),
            Self::Stem => stem(site),
            Self::Vine => vine(site),
            Self::Chorus => chorus(site),
            Self::Fire => fire(site),
            Self::Note => site.with("instrument", instrument_of(site.next(Face::Down).name())),
            Self::Wire => wiring::wire(site),
            Self::Tripwire => wiring::tripwire(site),
            Self::Repeater => wiring::repeater(site),
        }
    }
}

/// A block in its cell.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    map: &'a SectionMap,
    pub table: &'a BlockTable,
    cell: BlockPos,
    pub block: BlockId,
}

impl<'a> Site<'a> {
    pub fn next(self, side: Face) -> Self {
        let cell = self.cell.neighbour(side);
        Self { cell, block: self.map.block(cell), ..self }
    }

    pub fn name(self) -> &'a str {
        self.table.block_name(self.block)
    }

    pub fn get(self, property: &str) -> Option<&'a str> {
        self.table.property(self.block, property)
    }

    pub fn faces(self, side: Face) -> bool {
        self.get("facing") == Some(side.name())
    }

    /// The two sides at right angles to where it faces: its left, and then its right.
    pub fn flanks(self) -> Option<[Face; 2]> {
        match self.get("facing")? {
            "north" => Some([Face::West, Face::East]),
            "south" => Some([Face::East, Face::West]),
            "west" => Some([Face::South, Face::North]),
            "east" => Some([Face::North, Face::South]),
            _ => None,
        }
    }

    /// Whether its collision boxes cover all of one side.
    pub fn covers(self, side: Face) -> bool {
        self.table.collision_face(self.block, side) == FaceMask::FULL
    }

    pub fn with(self, property: &str, value: &str) -> BlockId {
        self.table.with_value(self.block, property, value)
    }

    pub fn with_flag(self, property: &str, is_set: bool) -> BlockId {
        self.with(property, if is_set { "true" } else { "false" })
    }

    /// Its state with the flag of each of some sides set or cleared.
    pub fn with_sides(self, sides: &[Face], is_set: impl Fn(Face) -> bool) -> BlockId {
        let with_side =
            |block, &side: &Face| Self { block, ..self }.with_flag(side.name(), is_set(side));
        sides.iter().fold(self.block, with_side)
    }
}

/// The lower half stored where a door faces and whether it is open, and the upper half the rest.
fn door(half: Site) -> BlockId {
    let (side, borrowed) = match half.get("half") {
        Some("lower") => (Face::Up, ["hinge", "powered"]),
        _ => (Face::Down, ["facing", "open"]),
    };
    let other = half.next(side);
    if other.name() != half.name() || other.get("half") == half.get("half") {
        return half.block;
    }
    borrowed.into_iter().fold(half.block, |block, property| {
        half.table.with_value(block, property, other.get(property).unwrap_or_default())
    })
}

/// Only the lower half stored which plant it is.
fn top_of_plant(top: Site) -> BlockId {
    let below = top.next(Face::Down);
    if TALL_PLANTS.contains(&below.name()) && below.get("half") == Some("lower") {
        below.with("half", "upper")
    } else {
        top.block
    }
}

/// Two chests side by side are one. A longer row, which only an editor could make, is cut into pairs
/// that start at even coordinates.
fn chest(chest: Site) -> BlockId {
    let Some([left, right]) = chest.flanks() else { return chest.block };
    let is_alike = |it: Site| it.name() == chest.name() && it.get("facing") == chest.get("facing");
    let pairs_with = |side: Face| {
        let next = chest.next(side);
        let is_long_row = is_alike(next.next(side)) || is_alike(chest.next(side.opposite()));
        let is_even = chest.cell.to_array()[side.axis() as usize] % 2 == 0;
        is_alike(next) && (!is_long_row || is_even == side.is_positive())
    };
    // The halves are named as seen by someone who faces the same way.
    match (pairs_with(left), pairs_with(right)) {
        (true, _) => chest.with("type", "right"),
        (_, true) => chest.with("type", "left"),
        _ => chest.block,
    }
}

/// A grown stem bends toward its fruit.
fn stem(stem: Site) -> BlockId {
    let fruit = stem.name().trim_end_matches("_stem");
    let has_fruit = |&side: &Face| stem.next(side).name().trim_start_matches("carved_") == fruit;
    let Some(side) = BESIDE.into_iter().find(has_fruit) else { return stem.block };
    let attached = as_block(stem.table, stem.block, &format!("attached_{}", stem.name()));
    stem.table.with_value(attached, "facing", side.name())
}

/// A vine covers the block above it. One that covers no side can only be that.
fn vine(vine: Site) -> BlockId {
    let covers_a_side = BESIDE.iter().any(|side| vine.get(side.name()) == Some("true"));
    vine.with_flag("up", !covers_a_side || vine.next(Face::Up).covers(Face::Down))
}

fn chorus(plant: Site) -> BlockId {
    plant.with_sides(&Face::ALL, |side| match plant.next(side).name() {
        "chorus_plant" | "chorus_flower" => true,
        name => name == "end_stone" && side == Face::Down,
    })
}

/// Fire with nothing to stand on clings to what burns around it.
fn fire(fire: Site) -> BlockId {
    let below = fire.next(Face::Down);
    let stands = below.covers(Face::Up) || burns(below.name());
    fire.with_sides(&Face::ALL, |side| !stands && burns(fire.next(side).name()))
}

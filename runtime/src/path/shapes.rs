//! Where a body fits among blocks that are no slabs, and among a host's geometry.

use glam::{DVec2, DVec3};
use voxrt_core::{BlockBox, BlockId, BlockPos, BlockTable};
use voxrt_physics::internal::HostGeometryExt;
use voxrt_physics::{HitKind, Scene};

use super::cells::{Cell, toggled};
use super::places::{Column, floor};
use super::walker::Walker;
use crate::World;

/// Boxes that overlap by less than this only touch.
const TOUCH: f64 = 1e-6;
/// The thickness of the box that feels for a host's ground, and the gap that is left over that.
const SOLE: f64 = 0.002;
/// In the middle of a cell, a body up to this wide is clear of a door or a ladder at its side.
const WIDTH_BETWEEN_PANELS: f64 = 0.625;
/// A wider one is *nudged* this far from the middle, in each of these directions in turn.
const NUDGE: f64 = 0.14;
const NUDGES: [[i8; 2]; 9] =
    [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// A collision box in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    min: DVec3,
    max: DVec3,
}

impl Obstacle {
    pub fn each_of(
        table: &BlockTable,
        block: BlockId,
        cell: BlockPos,
    ) -> impl Iterator<Item = Self> {
        let offset = table.traits(block).shape_offset.map_or([0.0; 3], |offset| offset.at(cell));
        let origin = DVec3::from(cell.to_array().map(f64::from)) + DVec3::from(offset);
        table.collision(block).iter().map(move |shape| Self {
            min: origin + DVec3::from(shape.min),
            max: origin + DVec3::from(shape.max),
        })
    }

    pub fn overlaps(&self, (min, max): (DVec3, DVec3)) -> bool {
        (self.min + TOUCH).cmplt(max).all() && (self.max - TOUCH).cmpgt(min).all()
    }
}

/// When a box is in a body's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Always,
    /// It belongs to a door, as that is now.
    UntilUsed,
    /// It belongs to a door, as a hand would leave it.
    OnceUsed,
    /// It belongs to a scaffold, which only holds a body on top.
    Underfoot,
}

/// The boxes around one point of a column.
#[derive(Clone, Debug, Default)]
pub(super) struct Shapes(Vec<(Obstacle, Presence)>);

impl Shapes {
    /// Where the body can stand with its feet in the cell at a level.
    pub fn standing_point(
        &mut self,
        world: &World,
        walker: &Walker,
        column: Column,
        level: i32,
    ) -> Option<DVec3> {
        let bottom = f64::from(level);
        self.best_point(world, walker, column, bottom, &|shapes, feet, doors| {
            let (min, max) = walker.box_at(feet);
            let shaft = (min.with_y(bottom - 1.0), max.with_y(bottom + 1.0));
            let floors = shapes.0.iter().filter(|(obstacle, presence)| {
                let is_floor = match presence {
                    Presence::OnceUsed => false,
                    // To use the door that it is in might take the one under it away too.
                    Presence::UntilUsed => matches!(doors, Doors::BothWays),
                    _ => true,
                };
                is_floor && obstacle.overlaps(shaft)
            });
            let heights = floors.map(|(obstacle, _)| obstacle.max.y);
            let heights = heights.chain(height_of_geometry(world, min, max));
            let fitting = heights.filter(|&y| {
                floor(y) == level && shapes.fits(world, walker.box_at(feet.with_y(y)), doors)
            });
            fitting.reduce(f64::min)
        })
    }

    /// Where the body fits with its feet at a height.
    pub fn free_point(
        &mut self,
        world: &World,
        walker: &Walker,
        column: Column,
        y: f64,
    ) -> Option<DVec3> {
        self.best_point(world, walker, column, y, &|shapes, feet, doors| {
            shapes.fits(world, walker.box_at(feet), doors).then_some(y)
        })
    }

    /// The first point of a column for which `height_at` has an answer. One that is clear of doors,
    /// however they stand, is preferred.
    fn best_point(
        &mut self,
        world: &World,
        walker: &Walker,
        column: Column,
        y: f64,
        height_at: &dyn Fn(&Self, DVec3, Doors) -> Option<f64>,
    ) -> Option<DVec3> {
        let middle = walker.middle_of(column);
        let middle = DVec3::new(middle.x, y, middle.y);
        let nudges = if walker.width > WIDTH_BETWEEN_PANELS { &NUDGES[..] } else { &NUDGES[..1] };
        self.gather(world, walker, middle);
        let has_door = self.0.iter().any(|(_, presence)| *presence == Presence::UntilUsed);
        let point = |nudge: &[i8; 2], doors| {
            let shift = DVec2::from(nudge.map(f64::from)) * NUDGE;
            let feet = middle + DVec3::new(shift.x, 0.0, shift.y);
            height_at(self, feet, doors).map(|y| feet.with_y(y))
        };
        let clear_of_doors = nudges.iter().find_map(|nudge| point(nudge, Doors::BothWays));
        clear_of_doors.or_else(|| point(&NUDGES[0], Doors::EitherWay).filter(|_| has_door))
    }

    /// Collects the boxes that a body might touch near a point, or up to a block above it.
    fn gather(&mut self, world: &World, walker: &Walker, feet: DVec3) {
        let table = &**world.blocks();
        let (min, max) = walker.box_at(feet);
        let margin = DVec3::new(NUDGE, 1.0, NUDGE);
        let mut reader = world.map().reader();
        self.0.clear();
        for cell in cells_of(min - margin, max + margin).cells() {
            let block = reader.block(cell);
            if block == BlockId::AIR || block == BlockId::UNKNOWN {
                continue;
            }
            let used = toggled(table, block).filter(|_| walker.options.doors);
            let presence = match used {
                Some(_) => Presence::UntilUsed,
                None if table.behaviour(block).scaffold => Presence::Underfoot,
                None => Presence::Always,
            };
            for (state, presence) in [(Some(block), presence), (used, Presence::OnceUsed)] {
                let Some(state) = state else { continue };
                self.0.extend(Obstacle::each_of(table, state, cell).map(|it| (it, presence)));
            }
        }
    }

    fn fits(&self, world: &World, body: (DVec3, DVec3), doors: Doors) -> bool {
        let meets =
            |wanted| self.0.iter().any(|(it, presence)| *presence == wanted && it.overlaps(body));
        let is_stopped_by_door = match doors {
            Doors::BothWays => meets(Presence::UntilUsed) || meets(Presence::OnceUsed),
            Doors::EitherWay => meets(Presence::UntilUsed) && meets(Presence::OnceUsed),
        };
        !is_stopped_by_door && !meets(Presence::Always) && is_free_of_geometry(world, body)
    }
}

/// How doors must stand for a body to fit.
#[derive(Clone, Copy)]
enum Doors {
    /// It must fit whether they are open or closed.
    BothWays,
    /// One of the two is enough.
    EitherWay,
}

/// The cells that a box overlaps.
pub(super) fn cells_of(min: DVec3, max: DVec3) -> BlockBox {
    BlockBox::new(min.to_array().map(floor), (max - TOUCH).to_array().map(floor))
}

pub(super) fn may_have_geometry(world: &World, min: DVec3, size: DVec3) -> bool {
    let geometry = world.geometry();
    !geometry.is_empty() && geometry.has_any_in(min.into(), (min + size).into())
}

/// The facts about a box of cells that a host's geometry may reach into.
pub(super) fn with_geometry(world: &World, blocks: Cell, min: DVec3, size: DVec3) -> Cell {
    let met = world.scene().overlaps((min + SOLE).into(), (min + size - SOLE).into());
    let has = |kind| met.iter().flatten().any(|overlap| overlap.kind == kind);
    let mut cell = blocks.with(Cell::GEOMETRY);
    if has(HitKind::Fluid) {
        cell = cell.with(Cell::WATER);
    }
    if has(HitKind::Unknown) { cell } else { cell.without(Cell::UNKNOWN) }
}

/// A world's colliders and regions, with no blocks.
fn geometry_alone(world: &World) -> Scene<'_> {
    Scene::from_source(&|_| BlockId::AIR, world.blocks()).with_geometry(world.geometry())
}

fn is_free_of_geometry(world: &World, (min, max): (DVec3, DVec3)) -> bool {
    !may_have_geometry(world, min, max - min)
        || geometry_alone(world).is_free((min + SOLE).into(), (max - TOUCH).into()) == Ok(true)
}

/// The height of the host's ground under a box, within the cell whose bottom the box is at.
fn height_of_geometry(world: &World, min: DVec3, max: DVec3) -> Option<f64> {
    if !may_have_geometry(world, min - DVec3::Y * SOLE, (max - min).with_y(1.0)) {
        return None;
    }
    let scene = geometry_alone(world);
    let start = min.y + 1.0 - SOLE;
    let sole = (min.with_y(start).into(), max.with_y(start + SOLE / 2.0).into());
    let sweep = scene.sweep(sole.0, sole.1, [0.0, -1.0, 0.0]).ok()?;
    sweep.blocked[1].then_some((start + sweep.motion[1]).max(min.y))
}

//! The world as a move would find it, once the doors in its way have been used.

use glam::DVec3;
use voxrt_core::internal::BlockTableExt;
use voxrt_core::{Behaviour, BlockId, BlockPos};
use voxrt_physics::{BlockSource, Body, Input, Scene, StepEvents};

use super::cells::{is_harmful, toggled};
use super::places::floor;
use super::shapes::{Obstacle, cells_of};
use super::walker::Walker;
use crate::World;
use crate::dimension::DimensionExt;

/// A body is kept this far from the sides of a harmful cell, and counts as standing on a block
/// that is no farther under its feet.
const HARM_MARGIN: f64 = 0.01;
/// The block that gives friction is this far under the feet.
const FLOOR_DEPTH: f64 = 0.51;

/// A door, a gate or a trapdoor that is to be used.
#[derive(Clone, Copy, Debug)]
pub(super) struct Door {
    pub cell: BlockPos,
    /// What it becomes.
    pub used: BlockId,
}

/// Where moves are rehearsed.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub world: &'a World,
    pub walker: &'a Walker,
    pub doors: &'a [Door],
}

impl BlockSource for Stage<'_> {
    #[inline]
    fn block(&self, cell: BlockPos) -> BlockId {
        let door = self.doors.iter().find(|door| door.cell == cell);
        door.map_or_else(|| self.world.map().block(cell), |door| door.used)
    }
}

impl<'a> Stage<'a> {
    /// The world as it is.
    pub fn new(world: &'a World, walker: &'a Walker) -> Self {
        Self { world, walker, doors: &[] }
    }

    /// Moves a body by one tick.
    pub fn step(&self, body: &mut Body, input: &Input) -> StepEvents {
        let scene = if self.doors.is_empty() {
            Scene::new(self.world.map())
        } else {
            Scene::from_source(self, self.world.blocks())
        };
        let scene = self.world.dimension().configure(scene.with_geometry(self.world.geometry()));
        // The inputs of a pilot are always in range.
        scene.step(body, input).unwrap_or_default()
    }

    pub fn behaviour_at(&self, point: DVec3) -> &'a Behaviour {
        self.world.blocks().behaviour(self.block(point.to_array().map(floor).into()))
    }

    /// Whether a body's feet are on a ladder, or in a hatch over one.
    pub fn is_climbing(&self, feet: DVec3) -> bool {
        let block = self.behaviour_at(feet);
        let continues_ladder = |facing| self.behaviour_at(feet - DVec3::Y).ladder == Some(facing);
        block.climbable || block.open_hatch.is_some_and(continues_ladder)
    }

    /// The friction of the ground under a body.
    pub fn friction_under(&self, feet: DVec3) -> f64 {
        let under = feet - DVec3::Y * FLOOR_DEPTH;
        let block = self.behaviour_at(under);
        if block.solid || block.friction != Behaviour::NONE.friction {
            return block.friction.into();
        }
        // Over an edge, it is held by one of its corners.
        let (min, max) = self.walker.box_at(under);
        let corners = [min, min.with_x(max.x), min.with_z(max.z), max.with_y(min.y)];
        corners
            .map(|corner| self.behaviour_at(corner).friction)
            .into_iter()
            .fold(0.0, f32::max)
            .into()
    }

    /// Whether a body is in the cell of a harmful block, or stands on one.
    pub fn is_hurting(&self, body: &Body) -> bool {
        let table = &**self.world.blocks();
        let (min, max) = body.bounds();
        let mut reader = self.world.map().reader();
        cells_of(DVec3::from(min) - HARM_MARGIN, DVec3::from(max) + HARM_MARGIN).cells().any(
            |cell| {
                let block = reader.block(cell);
                let is_under_feet = f64::from(cell.y + 1) <= min[1];
                block != BlockId::AIR
                    && block != BlockId::UNKNOWN
                    && is_harmful(table, block, &self.walker.options)
                    && (!is_under_feet || table.traits(block).collides)
            },
        )
    }

    /// The doors that reach into the box around a move, with their other halves.
    pub fn doors_between(&self, from: DVec3, to: DVec3) -> Vec<Door> {
        let mut doors: Vec<Door> = Vec::new();
        if !self.walker.options.doors {
            return doors;
        }
        let table = &**self.world.blocks();
        let around = (self.walker.box_at(from.min(to)).0, self.walker.box_at(from.max(to)).1);
        let door_at = |cell| {
            let block = Some(self.block(cell)).filter(|&block| block != BlockId::UNKNOWN)?;
            Some(Door { cell, used: toggled(table, block)? })
        };
        // A gate reaches into the cell above it.
        for cell in cells_of(around.0 - DVec3::Y / 2.0, around.1).cells() {
            let Some(door) = door_at(cell) else { continue };
            let block = self.block(cell);
            let is_in_the_way = Obstacle::each_of(table, block, cell).any(|it| it.overlaps(around));
            if is_in_the_way && doors.iter().all(|listed| listed.cell != cell) {
                doors.push(door);
                let other_half = table.update_rules(block).other_half;
                doors.extend(other_half.and_then(|side| door_at(cell.neighbour(side))));
            }
        }
        doors
    }
}

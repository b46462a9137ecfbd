//! The steps by which a pack has a placed block take its state.

use voxrt_core::internal::{FaceExt, FaceMask, Family, PlacementStep, PropertiesExt};
use voxrt_core::{BlockId, Face};

use super::click::nearest_step;
use super::{Site, rails};
use crate::direction::{CommonProperties, Turning};
use crate::shapes::chests;
use crate::state::Cover;

/// The values of `rotation` in a whole turn.
const ROTATION_STEPS: u8 = 16;

impl Site<'_, '_> {
    /// A block after each of its steps, and after the one that its family has. It is `None` if it
    /// finds nothing to attach to.
    pub fn after_steps(&self, block: BlockId) -> Option<BlockId> {
        let rules = self.cells.rules(block);
        let state =
            rules.placement.iter().try_fold(block, |state, &step| self.after(step, state))?;
        match rules.family {
            Some(Family::Chest) => Some(self.paired_chest(state)),
            Some(Family::Rail) => {
                Some(rails::laid(self.cells, self.cell, state, self.click.ahead()))
            }
            Some(Family::Coating | Family::Vine) => {
                let clear = |state, side: Face| self.table().with_flag(state, side.name(), false);
                self.with_another_side(Face::ALL.into_iter().fold(state, clear))
            }
            _ => Some(state),
        }
    }

    fn after(&self, step: PlacementStep, block: BlockId) -> Option<BlockId> {
        use PlacementStep::*;
        let table = self.table();
        let face = self.click.face;
        let ahead = self.click.ahead();
        let facing = |direction| table.with_facing(block, direction);
        let with = |name, value| table.with_value(block, name, value);
        Some(match step {
            FacingAway => facing(ahead),
            FacingPlayer => facing(ahead.opposite()),
            FacingRight => facing(ahead.clockwise()),
            PointingAway => facing(self.click.by_nearness()[0]),
            PointingAtPlayer => facing(self.click.by_nearness()[0].opposite()),
            OutOfFace => facing(face),
            IntoFace => facing(if face.is_level() { face.opposite() } else { Face::Down }),
            Axis => with("axis", ["x", "y", "z"][face.axis() as usize]),
            Half => with("half", self.clicked_half()),
            Slab => with("type", self.clicked_half()),
            Hatch if face.is_level() && !self.is_clicked => {
                table.with_facing(with("half", self.clicked_half()), face)
            }
            Hatch => {
                let half = if face == Face::Up { "bottom" } else { "top" };
                table.with_facing(with("half", half), ahead.opposite())
            }
            Hinge => with("hinge", self.hinge()),
            RotationToPlayer => self.with_rotation(block, self.click.yaw + 180.0, ROTATION_STEPS),
            RotationAway => self.with_rotation(block, self.click.yaw, ROTATION_STEPS),
            Chains => self.with_chains(block),
            Orientation => with("orientation", &self.orientation()),
            Attached => self.attached(block)?,
            Persistent => with("persistent", "true"),
            Layers | InWater | OnWater => block,
        })
    }

    fn clicked_half(&self) -> &'static str {
        let face = self.click.face;
        if face == Face::Down || (face != Face::Up && self.is_high()) { "top" } else { "bottom" }
    }

    /// A block turned to the nearest of so many directions.
    fn with_rotation(&self, block: BlockId, yaw: f32, directions: u8) -> BlockId {
        let rotation = nearest_step(yaw, directions) * usize::from(ROTATION_STEPS / directions);
        self.table().with_value(block, "rotation", &rotation.to_string())
    }

    fn with_chains(&self, sign: BlockId) -> BlockId {
        let above = self.cells.state(self.cell.neighbour(Face::Up));
        let has_room_for_two = above.face(self.table(), Face::Down) == FaceMask::FULL;
        if self.click.sneaking || !has_room_for_two {
            return self.table().with_flag(sign, "attached", true);
        }
        self.with_rotation(
            self.table().with_flag(sign, "attached", false),
            self.click.yaw + 180.0,
            4,
        )
    }

    /// Where its front is, and then where its top is.
    fn orientation(&self) -> String {
        let front = self.click.by_nearness()[0].opposite();
        let top = match front {
            Face::Up => self.click.ahead(),
            Face::Down => self.click.ahead().opposite(),
            _ => Face::Up,
        };
        format!("{}_{}", front.name(), top.name())
    }

    /// A door hinges away from another door, and else at the fuller wall, and else where it was clicked.
    fn hinge(&self) -> &'static str {
        let ahead = self.click.ahead();
        let sides = [ahead.anticlockwise(), ahead.clockwise()];
        let [wall_on_left, wall_on_right] = sides.map(|side| {
            let lower = self.cell.neighbour(side);
            let is_full = |cell: &_| self.cells.state(*cell).cover == Cover::Everything;
            [lower, lower.neighbour(Face::Up)].into_iter().filter(is_full).count()
        });
        let [door_on_left, door_on_right] = sides.map(|side| {
            let next = self.cells.block(self.cell.neighbour(side));
            self.cells.rules(next).family == Some(Family::Door)
                && self.table().property(next, "half") == Some("lower")
        });
        let is_right = if (door_on_left && !door_on_right) || wall_on_right > wall_on_left {
            true
        } else if (door_on_right && !door_on_left) || wall_on_left > wall_on_right {
            false
        } else {
            let right = ahead.clockwise();
            let axis = right.axis() as usize;
            let from_middle =
                self.click.point[axis] - (f64::from(self.cell.to_array()[axis]) + 0.5);
            from_middle * f64::from(right.normal()[axis]) > 0.0
        };
        if is_right { "right" } else { "left" }
    }

    /// A chest pairs up with a single one beside it. Placed by a player who sneaks, it does so only
    /// with the one that was clicked, and turns to face as that does.
    fn paired_chest(&self, chest: BlockId) -> BlockId {
        let table = self.table();
        let single = table.with_value(chest, "type", "single");
        let facing_at = |side| chests::single_at(self.cells, self.cell, single, side);
        if self.click.sneaking {
            let side = self.click.face.opposite();
            return match facing_at(side) {
                Some(facing) if side.is_level() && facing.axis() != side.axis() => {
                    chests::paired(table, table.with_facing(single, facing), side)
                }
                _ => single,
            };
        }
        let Some(facing) = table.facing(single) else { return single };
        let sides = [facing.clockwise(), facing.anticlockwise()];
        let partner = sides.into_iter().find(|&side| facing_at(side) == Some(facing));
        partner.map_or(single, |side| chests::paired(table, single, side))
    }
}

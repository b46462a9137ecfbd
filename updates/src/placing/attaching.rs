//! Blocks that turn to whatever holds them: torches, ladders, buttons, lanterns and vines.
//!
//! Each tries the side that was clicked, and then the others, from the one that the player looks at
//! most. A pack only says on which side each state has its support.

use voxrt_core::internal::{FaceExt, PropertiesExt};
use voxrt_core::{BlockId, Face};

use super::Site;
use crate::direction::{CommonProperties, Turning};
use crate::shapes::coatings;
use crate::support;

/// The properties besides `facing` that say how a block is mounted. It has at most one of them.
const MOUNTS: [&str; 4] = ["face", "attachment", "hanging", "vertical_direction"];

impl Site<'_, '_> {
    /// The sides of the cell, in the order in which they are tried. The first may come twice.
    fn sides_to_try(&self) -> impl Iterator<Item = Face> + use<> {
        let clicked = Some(self.click.face.opposite()).filter(|_| !self.is_clicked);
        clicked.into_iter().chain(self.click.by_nearness())
    }

    /// The first state of a block that something holds.
    pub fn attached(&self, block: BlockId) -> Option<BlockId> {
        let mountings = self.mountings(block);
        self.sides_to_try().find_map(|side| {
            let is_held =
                |state: &BlockId| support::is_held_from(self.cells, self.cell, *state, side);
            mountings.iter().copied().find(is_held)
        })
    }

    /// Every way to mount a block. Those that face as it does come first, and then those that face
    /// the player most.
    fn mountings(&self, block: BlockId) -> Vec<BlockId> {
        let table = self.table();
        let toward_player = self.click.by_nearness().map(Face::opposite);
        let facings =
            [block].into_iter().chain(toward_player.map(|way| table.with_facing(block, way)));
        let Some(mount) = MOUNTS.into_iter().find(|name| !table.values(block, name).is_empty())
        else {
            return facings.collect();
        };
        let with_each_mount = |state| {
            table
                .values(block, mount)
                .iter()
                .map(move |value| table.with_value(state, mount, value))
        };
        facings.flat_map(with_each_mount).collect()
    }

    /// One of a block's two forms, whichever is first found a hold.
    pub fn upright_or_on_wall(&self, upright: BlockId, wall: BlockId) -> Option<BlockId> {
        let is_held = |state: &BlockId| support::is_held(self.cells, self.cell, *state);
        let upright = self.after_steps(upright)?;
        let on_wall = self.after_steps(wall).filter(is_held);
        let support = self.cells.rules(upright).support.as_ref();
        let base = support.map_or(Face::Down, |support| support.sides[0].0);
        self.sides_to_try().find_map(|side| match side {
            _ if side.is_level() => on_wall,
            _ if side == base => Some(upright).filter(is_held),
            _ => None,
        })
    }

    /// A vine or a lichen that covers one more side of the cell, if there is one that it can.
    pub fn with_another_side(&self, block: BlockId) -> Option<BlockId> {
        self.sides_to_try().find_map(|side| {
            let wider = self.table().with_flag(block, side.name(), true);
            (wider != block && coatings::can_cover(self.cells, self.cell, block, side))
                .then_some(wider)
        })
    }
}

//! The shapes that packs give to kinds of body, such as `sheep`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::BlockTable;

/// One box of an entity's shape. Lengths are sixteenths of a block from its feet, and it faces +Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityBox {
    /// Its least corner.
    pub min: [f32; 3],
    /// Its greatest corner.
    pub max: [f32; 3],
    /// In sRGB.
    pub colour: [u8; 3],
    /// The point that it turns about.
    pub pivot: [f32; 3],
    /// What turns it.
    pub moves: Limb,
}

/// What turns a box of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limb {
    /// Nothing but the body as a whole.
    Still,
    /// It turns to where the body looks, as a head does.
    Look,
    /// It swings to and fro as the body walks.
    Stride,
    /// The same, the other way round.
    CounterStride,
    /// It swings from side to side, as a tail does.
    Wag,
}

/// Each kind of body that has a shape, in the order of their names.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Entities(Vec<(String, Arc<[EntityBox]>)>);

impl Entities {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Gives a kind a shape, in place of any that it had.
    pub fn define(&mut self, kind: String, boxes: Vec<EntityBox>) {
        match self.find(&kind) {
            Ok(place) => self.0[place].1 = boxes.into(),
            Err(place) => self.0.insert(place, (kind, boxes.into())),
        }
    }

    /// A pack's keys are in lower case, so a kind is found in any.
    fn find(&self, kind: &str) -> Result<usize, usize> {
        let lowered = || kind.bytes().map(|byte| byte.to_ascii_lowercase());
        self.0.binary_search_by(|(known, _)| known.bytes().cmp(lowered()))
    }
}

/// What only figures read of a table.
#[easy_ext::ext(EntitiesExt)]
pub impl BlockTable {
    /// The boxes of a kind of body, if a pack has given it any.
    fn entity(&self, kind: &str) -> Option<&[EntityBox]> {
        let entities = &self.compiled.entities;
        Some(&entities.0[entities.find(kind).ok()?].1)
    }
}

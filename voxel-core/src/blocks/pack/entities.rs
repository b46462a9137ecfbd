//! Reads the shapes of entities.

use super::facts::colour;
use super::json::{Node, Result};
use crate::blocks::entities::{Entities, EntityBox, Limb};
use crate::blocks::table::GREY;

/// The most kinds of body that a table has shapes for.
const MAX_ENTITIES: usize = 4096;
/// The most entries in one shape.
const MAX_BOXES: usize = 256;
/// How far a box may lie from the feet, in sixteenths of a block.
const MAX_EXTENT: i32 = 512;

pub(super) const BOX_KEYS: [&str; 5] = ["box", "colour", "pivot", "moves", "mirror"];

const LIMB_NAMES: [&str; 5] = ["still", "look", "stride", "counter_stride", "wag"];
const LIMBS: [Limb; 5] = [Limb::Still, Limb::Look, Limb::Stride, Limb::CounterStride, Limb::Wag];

pub(super) fn define(entities: &mut Entities, kind: String, node: Node) -> Result<()> {
    let entries = node.one_or_more()?;
    if entries.len() > MAX_BOXES {
        return Err(node.error(format_args!("an entity may have at most {MAX_BOXES} boxes")));
    }
    let mut boxes = Vec::new();
    for entry in entries {
        read_entry(entry, &mut boxes)?;
    }
    entities.define(kind, boxes);
    if entities.len() > MAX_ENTITIES {
        return Err(node.error(format_args!("there may be at most {MAX_ENTITIES} entities")));
    }
    Ok(())
}

/// Adds a box, and its mirror image if it asks for one.
fn read_entry(node: Node, boxes: &mut Vec<EntityBox>) -> Result<()> {
    let [corners, paint, pivot, moves, mirror] = node.fields(BOX_KEYS)?;
    let corners = corners.ok_or_else(|| node.error("give its `box`"))?;
    let [x0, y0, z0, x1, y1, z1] = corners.array(length)?;
    if x0 > x1 || y0 > y1 || z0 > z1 {
        return Err(corners.expected("the least corner, and then the greatest"));
    }
    let [red, green, blue, _] = paint.map_or(Ok(GREY), colour)?;
    let middle_of_top = [(x0 + x1) / 2.0, y1, (z0 + z1) / 2.0];
    let given = EntityBox {
        min: [x0, y0, z0],
        max: [x1, y1, z1],
        colour: [red, green, blue],
        pivot: pivot.map_or(Ok(middle_of_top), |pivot| pivot.array(length))?,
        moves: LIMBS[moves.map_or(Ok(0), |moves| moves.choice("motion", &LIMB_NAMES))?],
    };
    boxes.push(given);
    if mirror.map_or(Ok(false), Node::flag)? {
        boxes.push(mirrored(given));
    }
    Ok(())
}

fn length(node: Node) -> Result<f32> {
    Ok(node.number(-MAX_EXTENT, MAX_EXTENT)? as f32)
}

/// The box on the other side of the body, where a leg is out of step with this one.
fn mirrored(given: EntityBox) -> EntityBox {
    let mut image = given;
    image.min[0] = -given.max[0];
    image.max[0] = -given.min[0];
    image.pivot[0] = -given.pivot[0];
    image.moves = match given.moves {
        Limb::Stride => Limb::CounterStride,
        Limb::CounterStride => Limb::Stride,
        other => other,
    };
    image
}

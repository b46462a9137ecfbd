//! What each side of a box wears, and which part of its texture it shows.
//!
//! A side that has more than a surface is taken out of its box, and becomes a quad.

use super::json::{Node, Result};
use super::shapes::{Shapes, read_coordinate, read_turn};
use crate::Face;
use crate::blocks::expand::area_normal;
use crate::blocks::parts::{Cuboid, Part, SLOT_OF_SIDE, SLOTS, Turn, Wear};
use crate::space::FaceExt;

pub(super) const SIDE_KEYS: [&str; 4] = ["surface", "texture", "uv", "rotation"];

/// Texture coordinates, counter-clockwise from the bottom left.
type Uvs = [[i32; 2]; 4];

/// What an object says of one side.
struct Side {
    slot: Option<u8>,
    texture: u16,
    uvs: Option<Uvs>,
    /// Quarter turns of the picture, clockwise.
    rotation: u8,
}

/// Gives some sides of each box a look of their own, or none.
pub(super) fn set_sides(parts: &mut Vec<Part>, sides: Node, shapes: &Shapes) -> Result<()> {
    for (face, node) in Face::ALL.into_iter().zip(sides.fields(Face::ALL.map(Face::name))?) {
        let Some(node) = node else { continue };
        let side = node.is_object().then(|| Side::read(node, shapes)).transpose()?;
        let slot = if side.is_some() { None } else { node.nullable(read_slot)? };
        for index in 0..parts.len() {
            let Part::Box { bounds, slots, grain } = &mut parts[index] else { continue };
            let old_slot = std::mem::replace(&mut slots[face as usize], slot);
            let quad = side.as_ref().and_then(|side| side.on(*bounds, face, *grain, old_slot));
            parts.extend(quad);
        }
    }
    Ok(())
}

/// Gives a texture to all that is drawn and has none of its own yet.
pub(super) fn set_texture(parts: &mut Vec<Part>, texture: u16) {
    let side = Side { slot: None, texture, uvs: None, rotation: 0 };
    let mut quads = Vec::new();
    for part in &mut *parts {
        match part {
            Part::Quad { wear, .. } if wear.texture == 0 => wear.texture = texture,
            Part::Quad { .. } => {}
            Part::Box { bounds, slots, grain } => {
                for (face, slot) in Face::ALL.into_iter().zip(std::mem::take(slots)) {
                    quads.extend(slot.and_then(|_| side.on(*bounds, face, *grain, slot)));
                }
            }
        }
    }
    parts.append(&mut quads);
}

/// Reads the left, top, right and bottom of a rectangle in a texture.
pub(super) fn read_uvs(node: Node) -> Result<Uvs> {
    let [left, top, right, bottom] = node.array(read_coordinate)?;
    Ok([[left, bottom], [right, bottom], [right, top], [left, top]])
}

fn read_slot(node: Node) -> Result<u8> {
    Ok(node.choice("surface", &SLOTS)? as u8)
}

impl Side {
    fn read(node: Node, shapes: &Shapes) -> Result<Self> {
        let [surface, texture, uv, rotation] = node.fields(SIDE_KEYS)?;
        Ok(Self {
            slot: surface.map(read_slot).transpose()?,
            texture: texture.map_or(Ok(0), |texture| shapes.read_texture(texture))?,
            uvs: uv.map(read_uvs).transpose()?,
            rotation: rotation.map_or(Ok(0), read_turn)?,
        })
    }

    /// The quad for one side of a box, which wore `old_slot`, unless that side has no area.
    fn on(&self, bounds: Cuboid, face: Face, grain: Turn, old_slot: Option<u8>) -> Option<Part> {
        let mut corners = bounds.corners(face);
        // Start at the bottom left of the picture, where u is least and v greatest.
        let leftness = |&number: &usize| {
            let [u, v] = grain.uv(face, corners[number]);
            u - v
        };
        let bottom_left = (0..4).min_by_key(leftness)?;
        corners.rotate_left(bottom_left);
        let mut uvs = self.uvs.unwrap_or_else(|| corners.map(|corner| grain.uv(face, corner)));
        uvs.rotate_left(self.rotation.into());
        let slot = self.slot.or(old_slot).unwrap_or(SLOT_OF_SIDE[face as usize]);
        let wear = Wear { slot, texture: self.texture };
        (area_normal(&corners) != [0.0; 3]).then_some(Part::Quad { corners, uvs, wear })
    }
}

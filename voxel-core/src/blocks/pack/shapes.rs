//! Reads the shapes of a pack into flat lists of parts.

use std::cell::RefCell;

use super::index::{Index, Named};
use super::json::{Node, Result};
use super::sides::{read_uvs, set_sides, set_texture};
use crate::Face;
use crate::blocks::expand::area_normal;
use crate::blocks::parts::{CELL, Cuboid, Part, Point, REACH, SIDE, SLOTS, TEXEL, Turn, Wear};

/// The most boxes and quads in one shape.
pub const MAX_PARTS: usize = 128;

pub(super) const ELEMENT_KEYS: [&str; 12] = [
    "box",
    "quad",
    "shape",
    "uv",
    "surface",
    "texture",
    "sides",
    "both_sides",
    "rotate",
    "turn_x",
    "turn_y",
    "move",
];

/// What shapes can refer to.
pub(super) struct Shapes {
    /// The shapes that have names so far.
    named: Named<Vec<Part>>,
    /// The textures that shapes have named, with the index of that list.
    textures: RefCell<(Vec<String>, Index)>,
}

impl Shapes {
    /// Starts with the textures that the shapes of earlier packs have named.
    pub fn new(textures: &[String]) -> Self {
        let mut named = Named::new();
        named.insert("cube".into(), vec![Part::CUBE]);
        named.insert("none".into(), Vec::new());
        Self { named, textures: (textures.to_vec(), Index::of(textures.iter())).into() }
    }

    /// The number that a [`Wear`] has for the texture that a node names.
    pub fn read_texture(&self, node: Node) -> Result<u16> {
        self.texture_number(node.text()?, node)
    }

    pub fn texture_number(&self, name: String, node: Node) -> Result<u16> {
        let (names, index) = &mut *self.textures.borrow_mut();
        let number = index.intern_value(names, &name);
        number.try_into().map_err(|_| node.error("shapes may name at most 65,535 textures"))
    }

    pub fn texture_name(&self, number: u16) -> String {
        self.textures.borrow().0[usize::from(number)].clone()
    }

    pub fn into_texture_names(self) -> Vec<String> {
        self.textures.into_inner().0
    }

    pub fn define(&mut self, name: String, node: Node) -> Result<()> {
        let parts = self.read(node)?;
        if !self.named.insert(name, parts) {
            return Err(node.error("a shape of this name is already defined"));
        }
        Ok(())
    }

    /// Reads a name, a box, an element, or a list of those.
    pub fn read(&self, node: Node) -> Result<Vec<Part>> {
        if node.is_text() {
            let name = node.word()?;
            let known = self.named.get(&name).cloned();
            return known.ok_or_else(|| node.unknown("shape", &name, self.named.names()));
        }
        if node.is_object() {
            return self.read_element(node);
        }
        if !node.is_list() {
            return Err(node.expected("a shape: a name, a box of six numbers, an object or a list"));
        }
        let items = node.items()?;
        let is_shape = |item: &Node| item.is_list() || item.is_text() || item.is_object();
        if items.first().is_some_and(|item| !is_shape(item)) {
            return Ok(vec![Part::plain(read_box(node)?)]);
        }
        let mut parts = Vec::new();
        for item in items {
            parts.extend(self.read(item)?);
            check_count(node, &parts)?;
        }
        Ok(parts)
    }

    fn read_element(&self, node: Node) -> Result<Vec<Part>> {
        let [
            cuboid,
            quad,
            shape,
            uv,
            surface,
            texture,
            sides,
            both_sides,
            rotate,
            turn_x,
            turn_y,
            shift,
        ] = node.fields(ELEMENT_KEYS)?;
        let mut parts = match (cuboid, quad, shape) {
            (Some(cuboid), None, None) => vec![Part::plain(read_box(cuboid)?)],
            (None, Some(quad), None) => vec![read_quad(quad, uv)?],
            (None, None, Some(shape)) => self.read(shape)?,
            _ => return Err(node.error("give exactly one of `box`, `quad` and `shape`")),
        };
        if let (Some(uv), None) = (uv, quad) {
            return Err(
                uv.error("only a `quad` takes `uv`; a box takes one for each of its `sides`")
            );
        }
        if let Some(surface) = surface {
            set_surface(&mut parts, surface)?;
        }
        if let Some(sides) = sides {
            set_sides(&mut parts, sides, self)?;
        }
        if let Some(texture) = texture {
            set_texture(&mut parts, self.read_texture(texture)?);
        }
        if both_sides.map_or(Ok(false), Node::flag)? {
            let backs: Vec<Part> = parts.iter().filter_map(back).collect();
            parts.extend(backs);
        }
        if let Some(rotate) = rotate {
            parts = rotated(&parts, rotate)?;
        }
        let turn =
            Turn { x: turn_x.map_or(Ok(0), read_turn)?, y: turn_y.map_or(Ok(0), read_turn)? };
        let offset = match shift {
            Some(shift) => shift.array(|length| read_length(length, -32, 32))?,
            None => [0; 3],
        };
        for part in &mut parts {
            *part = part.turned(turn);
            move_part(part, offset, node)?;
        }
        check_count(node, &parts)?;
        Ok(parts)
    }
}

/// Makes every side that is drawn wear one surface.
fn set_surface(parts: &mut [Part], surface: Node) -> Result<()> {
    let chosen = surface.choice("surface", &SLOTS)? as u8;
    for part in parts {
        match part {
            Part::Box { slots, .. } => slots.iter_mut().flatten().for_each(|slot| *slot = chosen),
            Part::Quad { wear, .. } => wear.slot = chosen,
        }
    }
    Ok(())
}

fn move_part(part: &mut Part, offset: Point, node: Node) -> Result<()> {
    let move_point = |point: &mut Point| {
        for (coordinate, step) in point.iter_mut().zip(offset) {
            *coordinate += step;
            if !REACH.contains(coordinate) {
                return Err(node.error("a shape must stay within -16 to 32 on every axis"));
            }
        }
        Ok(())
    };
    match part {
        Part::Box { bounds, .. } => {
            move_point(&mut bounds.min)?;
            move_point(&mut bounds.max)
        }
        Part::Quad { corners, .. } => corners.iter_mut().try_for_each(move_point),
    }
}

pub(super) fn check_count(node: Node, parts: &[Part]) -> Result<()> {
    if parts.len() > MAX_PARTS {
        return Err(
            node.error(format_args!("a shape may have at most {MAX_PARTS} boxes and quads"))
        );
    }
    Ok(())
}

/// Reads degrees as a number of quarter turns.
pub(super) fn read_turn(node: Node) -> Result<u8> {
    match node.integer(-360, 360) {
        Ok(degrees) if degrees % 90 == 0 => Ok((degrees / 90).rem_euclid(4) as u8),
        _ => Err(node.expected("0, 90, 180 or 270")),
    }
}

fn read_length(node: Node, min: i32, max: i32) -> Result<i32> {
    Ok((node.number(min, max)? * f64::from(TEXEL)).round() as i32)
}

pub(super) fn read_coordinate(node: Node) -> Result<i32> {
    read_length(node, -16, 32)
}

fn read_box(node: Node) -> Result<Cuboid> {
    let [x0, y0, z0, x1, y1, z1] = node.array(read_coordinate)?;
    if x0 > x1 || y0 > y1 || z0 > z1 {
        return Err(node.expected("a box as [x0, y0, z0, x1, y1, z1], with the least corner first"));
    }
    Ok(Cuboid { min: [x0, y0, z0], max: [x1, y1, z1] })
}

fn read_quad(node: Node, uv: Option<Node>) -> Result<Part> {
    let corners = node.array(|corner| corner.array(read_coordinate))?;
    if area_normal(&corners) == [0.0; 3] {
        return Err(node.error("the quad has no area; list its corners in order around it"));
    }
    let uvs = uv.map_or(Ok([[0, CELL], [CELL, CELL], [CELL, 0], [0, 0]]), read_uvs)?;
    Ok(Part::Quad { corners, uvs, wear: Wear::slot(SIDE) })
}

/// A quad as seen from behind.
fn back(part: &Part) -> Option<Part> {
    let Part::Quad { corners, uvs, wear } = *part else { return None };
    let order = [1, 0, 3, 2];
    Some(Part::Quad {
        corners: order.map(|corner| corners[corner]),
        uvs: order.map(|corner| uvs[corner]),
        wear,
    })
}

/// The parts as quads, rotated by any angle in the sense of `turn_x` and `turn_y`.
fn rotated(parts: &[Part], node: Node) -> Result<Vec<Part>> {
    let [Some(axis), Some(angle), origin] = node.fields(["axis", "angle", "origin"])? else {
        return Err(node.error("give an `axis` and an `angle`"));
    };
    let axis = axis.choice("axis", &["x", "y", "z"])?;
    let (sin, cos) = libm::sincos(-angle.number(-360, 360)?.to_radians());
    let origin = origin.map_or(Ok([CELL / 2; 3]), |origin| origin.array(read_coordinate))?;
    // The two axes of the plane in which it turns.
    let first = (axis + 1) % 3;
    let second = (axis + 2) % 3;
    let rotate = |mut point: Point| {
        let along_first = f64::from(point[first] - origin[first]);
        let along_second = f64::from(point[second] - origin[second]);
        point[first] = origin[first] + (along_first * cos - along_second * sin).round() as i32;
        point[second] = origin[second] + (along_first * sin + along_second * cos).round() as i32;
        point
    };
    let mut quads = Vec::new();
    let mut add = |corners: [Point; 4], uvs, wear| {
        if area_normal(&corners) != [0.0; 3] {
            quads.push(Part::Quad { corners: corners.map(rotate), uvs, wear });
        }
    };
    for part in parts {
        match *part {
            Part::Quad { corners, uvs, wear } => add(corners, uvs, wear),
            Part::Box { bounds, slots, grain } => {
                for (face, slot) in Face::ALL.into_iter().zip(slots) {
                    let corners = bounds.corners(face);
                    if let Some(slot) = slot {
                        add(
                            corners,
                            corners.map(|corner| grain.uv(face, corner)),
                            Wear::slot(slot),
                        );
                    }
                }
            }
        }
    }
    Ok(quads)
}

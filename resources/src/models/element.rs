//! Reads the *elements* of a model: boxes, each with up to six faces.

use voxrt_core::Face;
use voxrt_core::internal::FaceExt;

use crate::files::Fault;
use crate::files::json::{self, Value};
use crate::limits::MAX_MODEL_FACES;

pub struct Element {
    /// Two opposite corners, in sixteenths of a block. Where `from` is the greater, it is inside out.
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub rotation: Option<Rotation>,
    pub faces: Vec<ElementFace>,
    /// The side whose shade all its faces have, if not their own.
    pub lit_as: Option<Face>,
    pub emission: u8,
}

pub struct Rotation {
    pub origin: [f64; 3],
    /// Degrees about x, then y, then z, right-handedly.
    pub angles: [f64; 3],
    /// Whether the box is first stretched, so that it spans as much as it did.
    pub rescales: bool,
}

pub struct ElementFace {
    pub side: Face,
    /// The name of a texture variable, without `#`.
    pub texture: String,
    /// Left, top, right and bottom, in sixteenths.
    pub uv: Option<[f64; 4]>,
    /// Quarter turns of the picture, clockwise.
    pub rotation: u8,
    pub cull: Option<Face>,
    pub tint_index: Option<u8>,
}

pub fn read_elements(value: &Value) -> Result<Vec<Element>, Fault> {
    let mut elements = Vec::new();
    let mut faces = 0;
    for (number, element) in json::list(value)?.iter().enumerate() {
        let element = Element::read(element).map_err(|fault| format!("[{number}]: {fault}"))?;
        faces += element.faces.len();
        if faces > MAX_MODEL_FACES {
            return Err(format!("they have more than {MAX_MODEL_FACES} faces"));
        }
        elements.extend(Some(element).filter(|element| !element.faces.is_empty()));
    }
    Ok(elements)
}

impl Element {
    fn read(value: &Value) -> Result<Self, Fault> {
        let is_shaded = json::optional(value, "shade", json::flag)?.unwrap_or(true);
        let shade_side = json::optional(value, "shade_direction_override", json::word)?;
        let emission = json::optional(value, "light_emission", |level| json::whole(level, 0, 15))?;
        Ok(Self {
            from: json::required(value, "from", read_corner)?,
            to: json::required(value, "to", read_corner)?,
            rotation: json::optional(value, "rotation", Rotation::read)?,
            faces: json::optional(value, "faces", read_faces)?.unwrap_or_default(),
            lit_as: shade_side.as_deref().and_then(side_named).or((!is_shaded).then_some(Face::Up)),
            emission: emission.unwrap_or(0) as u8,
        })
    }
}

fn read_corner(value: &Value) -> Result<[f64; 3], Fault> {
    let corner = json::numbers(value)?;
    match corner.iter().find(|coordinate| !(-16.0..=32.0).contains(*coordinate)) {
        Some(outside) => Err(format!("expected numbers from -16 to 32, but found {outside:e}")),
        None => Ok(corner),
    }
}

fn read_origin(value: &Value) -> Result<[f64; 3], Fault> {
    /// Far beyond any point that a box can be turned about and stay near its cell.
    const MAX_DISTANCE: f64 = 1e6;
    let origin = json::numbers(value)?;
    match origin.iter().find(|coordinate| coordinate.abs() > MAX_DISTANCE) {
        Some(far) => Err(format!("{far:e} is too far from the block")),
        None => Ok(origin),
    }
}

impl Rotation {
    fn read(value: &Value) -> Result<Self, Fault> {
        const AXES: [&str; 3] = ["x", "y", "z"];
        let mut angles = [0.0; 3];
        if let Some(axis) = json::optional(value, "axis", json::word)? {
            let index = AXES.iter().position(|&known| known == axis);
            let index = index.ok_or("axis: expected `x`, `y` or `z`")?;
            angles[index] = json::required(value, "angle", json::number)?;
        } else {
            for (angle, axis) in angles.iter_mut().zip(AXES) {
                *angle = json::optional(value, axis, json::number)?.unwrap_or(0.0);
            }
        }
        Ok(Self {
            origin: json::optional(value, "origin", read_origin)?.unwrap_or([8.0; 3]),
            angles,
            rescales: json::optional(value, "rescale", json::flag)?.unwrap_or(false),
        })
    }
}

fn read_faces(value: &Value) -> Result<Vec<ElementFace>, Fault> {
    let members = json::members(value)?;
    if let Some((key, _)) = members.iter().find(|(key, _)| side_named(key).is_none()) {
        return Err(format!("`{key:.40}` is no side"));
    }
    let read =
        |side: Face| json::optional(value, side.name(), |face| ElementFace::read(side, face));
    Face::ALL.into_iter().filter_map(|side| read(side).transpose()).collect()
}

impl ElementFace {
    fn read(side: Face, value: &Value) -> Result<Self, Fault> {
        /// Far more repeats of a texture than any face has room for.
        const MAX_UV: f64 = 1e6;
        let tint_index =
            json::optional(value, "tintindex", |it| json::whole(it, i32::MIN, i32::MAX))?;
        let uv = json::optional(value, "uv", json::numbers)?;
        Ok(Self {
            side,
            texture: json::required(value, "texture", json::word)?.trim_start_matches('#').into(),
            uv: uv.map(|uv| uv.map(|part| part.clamp(-MAX_UV, MAX_UV))),
            rotation: json::optional(value, "rotation", json::quarter_turns)?.unwrap_or(0),
            cull: json::optional(value, "cullface", json::word)?.as_deref().and_then(side_named),
            tint_index: tint_index.and_then(|index| index.try_into().ok()),
        })
    }
}

fn side_named(name: &str) -> Option<Face> {
    Face::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(name))
}

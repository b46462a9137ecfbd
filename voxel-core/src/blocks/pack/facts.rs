//! What a pack can say about a state, and the key that says it.

use std::rc::Rc;

use super::json::{Node, Result};
use super::rule_keys::{self, FlowEdit};
use super::shapes::{Shapes, read_turn};
use crate::Face;
use crate::blocks::growth::{BAD_COLOUR, parse_colour};
use crate::blocks::parts::{BOTTOM, FRONT, Part, SIDE, SLOTS, TOP, Turn};
use crate::blocks::state::Fitting;
use crate::blocks::table::GREY;
use crate::blocks::{
    Barrier, Behaviour, Bubbles, Fluid, FluidKind, Layer, LightShape, Offset, UpdateRules,
};
use crate::space::FaceExt;

/// One state while its rules are applied. A `None` is worked out from the rest at the end.
#[derive(Clone)]
pub(super) struct Facts {
    pub model: Vec<Part>,
    pub collision: Vec<Part>,
    pub outline: Vec<Part>,
    pub interaction: Vec<Part>,
    pub light_shape: LightShapeSource,
    pub turn: Turn,
    pub turn_textures: bool,
    pub texture: BySlot<Rc<str>>,
    pub tint: BySlot<Rc<str>>,
    pub tint_colour: Option<[u8; 3]>,
    pub colour: BySlot<[u8; 4]>,
    pub resource_model: Rc<str>,
    /// How the model of a resource pack has been turned already, in the block that it is `like`.
    pub resource_turn: Turn,
    pub fitting: Fitting,
    pub offset_shapes: bool,
    pub full_bright: bool,
    pub layer: Layer,
    pub cull_group: Rc<str>,
    pub shades: Option<bool>,
    pub opaque_cube: Option<bool>,
    pub air: bool,
    pub emission: u8,
    pub light_colour: [u8; 4],
    pub opacity: Option<u8>,
    pub fluid: Option<Fluid>,
    pub hardness: f32,
    pub solid: Option<bool>,
    pub suffocating: Option<bool>,
    pub behaviour: Behaviour,
    pub resistance: Option<f32>,
    pub rules: UpdateRules,
    pub custom: Rc<str>,
    /// The keys that the pack has given it, as opposed to what it has from the block that it is `like`.
    pub stated: Vec<&'static str>,
}

/// Where a state's light shape comes from.
#[derive(Clone)]
pub(super) enum LightShapeSource {
    Outline,
    Parts(Vec<Part>),
    Masks(Box<LightShape>),
}

/// A value for the side, and for those other surfaces that have their own.
#[derive(Clone)]
pub(super) struct BySlot<T>(pub [Option<T>; SLOTS.len()]);

impl<T: Clone + Default> BySlot<T> {
    fn all(value: T) -> Self {
        Self(std::array::from_fn(|slot| (slot == SIDE as usize).then(|| value.clone())))
    }

    pub fn get(&self, slot: usize) -> T {
        // The bottom falls back on the top, and every slot on the side.
        let next = if slot == BOTTOM as usize { TOP } else { SIDE };
        let found =
            [slot, next as usize, SIDE as usize].into_iter().find_map(|slot| self.0[slot].clone());
        found.unwrap_or_default()
    }
}

impl Facts {
    /// A grey cube whose texture has its name.
    pub fn plain() -> Self {
        Self {
            model: vec![Part::CUBE],
            collision: vec![Part::CUBE],
            outline: vec![Part::CUBE],
            interaction: Vec::new(),
            light_shape: LightShapeSource::Parts(Vec::new()),
            turn: Turn::NONE,
            turn_textures: false,
            texture: BySlot::all("{name}".into()),
            tint: BySlot::all("".into()),
            tint_colour: None,
            colour: BySlot::all(GREY),
            resource_model: "".into(),
            resource_turn: Turn::NONE,
            fitting: Fitting::default(),
            offset_shapes: false,
            full_bright: false,
            layer: Layer::Opaque,
            cull_group: "".into(),
            shades: None,
            opaque_cube: None,
            air: false,
            emission: 0,
            light_colour: [255; 4],
            opacity: None,
            fluid: None,
            hardness: 1.0,
            solid: None,
            suffocating: None,
            behaviour: Behaviour::NONE,
            resistance: None,
            rules: UpdateRules::default(),
            custom: "".into(),
            stated: Vec::new(),
        }
    }

    /// Whether a slot has a texture, a tint or a colour that is not just that of another.
    pub fn has_own(&self, slot: usize) -> bool {
        self.texture.0[slot].is_some()
            || self.tint.0[slot].is_some()
            || self.colour.0[slot].is_some()
    }

    pub fn apply(&mut self, edit: &Edit) {
        (edit.change)(self);
        if !self.stated.contains(&edit.key) {
            self.stated.push(edit.key);
        }
    }
}

/// The effect of one key.
pub(super) struct Edit {
    key: &'static str,
    change: Box<dyn Fn(&mut Facts)>,
}

/// Makes the list of keys and their reader from one table, whose rows are `key: read => apply`. `read`
/// runs once, on the key's `node`; `apply` runs for each state, with its `facts` and the `value` read.
macro_rules! keys {
    ($node:ident, $shapes:ident, $facts:ident, $value:ident; $($key:literal: $read:expr => $apply:expr,)*) => {
        /// The keys that set facts, in the order in which those of one object take effect.
        pub(super) const FACT_KEYS: &[&str] = &[$($key),*];

        /// Reads the value of a key, if it is one of [`FACT_KEYS`].
        pub(super) fn read_edit(key: &'static str, $node: Node, $shapes: &Shapes) -> Result<Option<Edit>> {
            let change: Box<dyn Fn(&mut Facts)> = match key {
                $($key => {
                    let $value = $read;
                    Box::new(move |$facts: &mut Facts| $apply)
                })*
                _ => return Ok(None),
            };
            Ok(Some(Edit { key, change }))
        }
    };
}

keys! { node, shapes, facts, value;
    "shape": shapes.read(node)? => geometry(facts).into_iter().for_each(|to| to.clone_from(&value)),
    "model": shapes.read(node)? => facts.model.clone_from(&value),
    "collision": shapes.read(node)? => facts.collision.clone_from(&value),
    "outline": shapes.read(node)? => facts.outline.clone_from(&value),
    "+shape": shapes.read(node)? => geometry(facts).into_iter().for_each(|to| to.extend(&value)),
    "+model": shapes.read(node)? => facts.model.extend(&value),
    "+collision": shapes.read(node)? => facts.collision.extend(&value),
    "+outline": shapes.read(node)? => facts.outline.extend(&value),
    "interaction_shape": shapes.read(node)? => facts.interaction.clone_from(&value),
    "light_shape": light_shape_source(node, shapes)? => facts.light_shape = value.clone(),
    "turn_x": read_turn(node)? => facts.turn.x = value,
    "turn_y": read_turn(node)? => facts.turn.y = value,
    "turn_textures": node.flag()? => facts.turn_textures = value,
    "texture": SlotEdit::read(node, name)? => value.apply(&mut facts.texture),
    "tint": SlotEdit::read(node, name)? => value.apply(&mut facts.tint),
    "tint_colour": node.nullable(colour)? => facts.tint_colour = value.map(|[red, green, blue, _]| [red, green, blue]),
    "tint_index": node.integer(0, 255)? => facts.fitting.tint_index = value as u8,
    "resource_model": name(node)? => facts.resource_model = value.clone(),
    "keeps_detail": node.flag()? => facts.fitting.keeps_detail = value,
    "offset": node.nullable(offset)? => facts.fitting.offset = value,
    "offset_shapes": node.flag()? => facts.offset_shapes = value,
    "full_bright": node.flag()? => facts.full_bright = value,
    "colour": SlotEdit::read(node, colour)? => value.apply(&mut facts.colour),
    "layer": node.choice("layer", &["opaque", "cutout", "translucent"])? => facts.layer = Layer::ALL[value],
    "cull_group": name(node)? => facts.cull_group = value.clone(),
    "shades": node.nullable(Node::flag)? => facts.shades = value,
    "opaque_cube": node.nullable(Node::flag)? => facts.opaque_cube = value,
    "air": node.flag()? => facts.air = value,
    "emission": node.integer(0, 15)? => facts.emission = value as u8,
    "light_colour": colour(node)? => facts.light_colour = value,
    "opacity": node.nullable(|node| node.integer(0, 15))? => facts.opacity = value.map(|level| level as u8),
    "fluid": node.nullable(fluid)? => facts.fluid = value,
    "hardness": hardness(node)? => facts.hardness = value,
    "friction": friction(node)? => facts.behaviour.friction = value,
    "speed_factor": node.number(0, 4)? => facts.behaviour.speed_factor = value as f32,
    "jump_factor": node.number(0, 16)? => facts.behaviour.jump_factor = value as f32,
    "bounce": node.number(0, 2)? => set_bounce(&mut facts.behaviour, value as f32),
    "bounce_1_19_3": node.number(0, 2)? => facts.behaviour.bounce_1_19_3 = value as f32,
    "slowdown": node.nullable(slowdown)? => facts.behaviour.slowdown = value,
    "weaving_slowdown": node.nullable(slowdown)? => facts.behaviour.weaving_slowdown = value,
    "solid": node.nullable(Node::flag)? => facts.solid = value,
    "suffocating": node.nullable(Node::flag)? => facts.suffocating = value,
    "sheds_fluid": node.flag()? => facts.behaviour.sheds_fluid = value,
    "climbable": node.flag()? => facts.behaviour.climbable = value,
    "glide_through": node.flag()? => facts.behaviour.glide_through = value,
    "ladder": node.nullable(side)? => facts.behaviour.ladder = value,
    "open_hatch": node.nullable(side)? => facts.behaviour.open_hatch = value,
    "scaffold": node.flag()? => facts.behaviour.scaffold = value,
    "bottom_plate": node.flag()? => facts.behaviour.bottom_plate = value,
    "powder": node.flag()? => facts.behaviour.powder = value,
    "slows_steps": node.flag()? => facts.behaviour.slows_steps = value,
    "wall_slide": node.flag()? => facts.behaviour.wall_slide = value,
    "bubbles": node.nullable(bubbles)? => facts.behaviour.bubbles = value,
    "barrier": node.nullable(barrier)? => facts.behaviour.barrier = value,
    "harmful": node.flag()? => facts.behaviour.harmful = value,
    "resistance": node.nullable(|node| node.number(0, 10_000_000))? => facts.resistance = value.map(|it| it as f32),
    "tags": rule_keys::tags(node)? => facts.rules.tags.clone_from(&value),
    "+tags": rule_keys::tags(node)? => facts.rules.tags.extend_from_slice(&value),
    "replaceable": node.nullable(Node::flag)? => facts.rules.replaceable = value,
    "room": node.nullable(rule_keys::room)? => facts.rules.room = value,
    "firm": node.nullable(Node::flag)? => facts.rules.firm = value,
    "sturdy": node.nullable(Node::flag)? => facts.rules.sturdy = value,
    "joinable": node.flag()? => facts.rules.unjoinable = !value,
    "raises_post": node.flag()? => facts.rules.raises_post = value,
    "feeds_leaves": node.flag()? => facts.rules.feeds_leaves = value,
    "snow_cover": node.flag()? => facts.rules.snow_cover = value,
    "family": node.nullable(rule_keys::family)? => facts.rules.family = value,
    "fence_group": name(node)? => facts.rules.fence_group = value.to_string(),
    "flow": node.nullable(FlowEdit::read)? => facts.rules.flow = value.as_ref().map(|edit| edit.applied_to(facts.rules.flow.take())),
    "falls": rule_keys::falls(node)? => facts.rules.falls.clone_from(&value),
    "support": node.nullable(rule_keys::support)? => facts.rules.support.clone_from(&value),
    "other_half": node.nullable(rule_keys::face)? => facts.rules.other_half = value,
    "placement": rule_keys::placement(node)? => facts.rules.placement.clone_from(&value),
    "stacks": node.nullable(Node::word)? => facts.rules.stacks.clone_from(&value),
    "forms": node.nullable(rule_keys::forms)? => facts.rules.forms.clone_from(&value),
    "toggles": node.nullable(Node::word)? => facts.rules.toggles.clone_from(&value),
    "sounds": node.nullable(Node::word)? => facts.rules.sounds.clone_from(&value),
    "custom": Rc::<str>::from(rule_keys::custom(node)?) => facts.custom = value.clone(),
}

fn set_bounce(behaviour: &mut Behaviour, bounce: f32) {
    behaviour.bounce = bounce;
    behaviour.bounce_1_19_3 = bounce;
}

/// The three shapes that the key `shape` stands for.
fn geometry(facts: &mut Facts) -> [&mut Vec<Part>; 3] {
    [&mut facts.model, &mut facts.collision, &mut facts.outline]
}

fn light_shape_source(node: Node, shapes: &Shapes) -> Result<LightShapeSource> {
    Ok(match node.flag() {
        Ok(true) => LightShapeSource::Outline,
        Ok(false) => LightShapeSource::Parts(Vec::new()),
        Err(_) => LightShapeSource::Parts(shapes.read(node)?),
    })
}

/// The names of the slots, and then those of the sides that the bottom, the top and the front are for.
const SLOT_KEYS: [&str; SLOTS.len() + 3] =
    ["top", "side", "bottom", "front", "detail", "south", "west", "east", "down", "up", "north"];

/// A change to some slots, or to all.
struct SlotEdit<T> {
    values: BySlot<T>,
    /// Whether slots without a value lose the one that they had.
    replaces_all: bool,
}

impl<T: Clone + Default> SlotEdit<T> {
    fn read(node: Node, read_value: fn(Node) -> Result<T>) -> Result<Self> {
        if !node.is_object() {
            return Ok(Self { values: BySlot::all(read_value(node)?), replaces_all: true });
        }
        let mut values = BySlot(Default::default());
        let given = node.fields(SLOT_KEYS)?;
        let slots = (0..SLOTS.len()).chain([BOTTOM, TOP, FRONT].map(usize::from));
        for (slot, given) in slots.zip(given) {
            if let Some(given) = given {
                values.0[slot] = Some(read_value(given)?);
            }
        }
        Ok(Self { values, replaces_all: false })
    }

    fn apply(&self, slots: &mut BySlot<T>) {
        for (old, new) in slots.0.iter_mut().zip(&self.values.0) {
            if self.replaces_all || new.is_some() {
                old.clone_from(new);
            }
        }
    }
}

fn name(node: Node) -> Result<Rc<str>> {
    Ok(node.nullable(Node::text)?.unwrap_or_default().into())
}

pub(super) fn colour(node: Node) -> Result<[u8; 4]> {
    node.text().ok().and_then(|text| parse_colour(&text)).ok_or_else(|| node.error(BAD_COLOUR))
}

fn offset(node: Node) -> Result<Offset> {
    let index = node.choice("offset", &["xz", "xyz", "narrow_xz", "shallow_xyz"])?;
    Ok([Offset::Xz, Offset::Xyz, Offset::NarrowXz, Offset::ShallowXyz][index])
}

fn hardness(node: Node) -> Result<f32> {
    if node.is_text() {
        return node.choice("hardness", &["unbreakable"]).map(|_| f32::INFINITY);
    }
    Ok(node.number(0, 1_000_000)? as f32)
}

/// The movement rules divide by the cube of the friction, so it must stay clear of 0.
fn friction(node: Node) -> Result<f32> {
    let friction = node.number(0, 1).ok().filter(|&friction| friction >= 0.01);
    Ok(friction.ok_or_else(|| node.expected("a number from 0.01 to 1"))? as f32)
}

fn slowdown(node: Node) -> Result<[f64; 3]> {
    node.array(|factor| factor.number(0, 4))
}

fn fluid(node: Node) -> Result<Fluid> {
    let [kind, amount, falling] = if node.is_object() {
        node.fields(["kind", "amount", "falling"])?
    } else {
        [Some(node), None, None]
    };
    let kind = kind.ok_or_else(|| node.error("give the fluid's `kind`"))?;
    Ok(Fluid {
        kind: [FluidKind::Water, FluidKind::Lava][kind.choice("fluid", &["water", "lava"])?],
        amount: amount.map_or(Ok(8), |amount| amount.integer(1, 8))? as u8,
        falling: falling.map_or(Ok(false), Node::flag)?,
    })
}

fn side(node: Node) -> Result<Face> {
    const SIDES: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];
    Ok(SIDES[node.choice("side", &SIDES.map(Face::name))?])
}

fn bubbles(node: Node) -> Result<Bubbles> {
    Ok([Bubbles::Up, Bubbles::Down][node.choice("direction", &["up", "down"])?])
}

fn barrier(node: Node) -> Result<Barrier> {
    let index = node.choice("barrier", &["fence", "wall", "gate"])?;
    Ok([Barrier::Fence, Barrier::Wall, Barrier::Gate][index])
}

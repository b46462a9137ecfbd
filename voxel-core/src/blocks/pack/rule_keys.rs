//! Reads the values of the keys for block updates.

use super::json::{Node, Result};
use crate::Face;
use crate::blocks::FluidKind;
use crate::blocks::rules::{
    Breaking, Fall, Family, Flow, FlowPace, Forms, Hardening, Need, PlacementStep, Room, Support,
};
use crate::space::FaceExt;

/// The most entries in any list of a rule.
pub(super) const MAX_LIST: usize = 32;
/// The longest that a fluid or a falling block may wait: a minute.
const MAX_DELAY: i32 = 1200;
/// The most bytes of a game's own JSON for one state.
const MAX_CUSTOM_BYTES: usize = 64 << 10;

const WATER_PACE: FlowPace = FlowPace { delay: 5, drop: 1, reach: 4 };
const SAND_DELAY: u16 = 2;

/// One value or a list of them. `null` is the empty list.
fn list<T>(node: Node, read: fn(Node) -> Result<T>) -> Result<Vec<T>> {
    let items = node.nullable(Node::one_or_more)?.unwrap_or_default();
    if items.len() > MAX_LIST {
        return Err(node.error(format_args!("this list may have at most {MAX_LIST} entries")));
    }
    items.into_iter().map(read).collect()
}

/// A word that need not be there, and may be `null`.
fn optional_word(node: Option<Node>) -> Result<Option<String>> {
    node.map_or(Ok(None), |node| node.nullable(Node::word))
}

pub(super) fn tags(node: Node) -> Result<Vec<String>> {
    list(node, |item| match need(item)? {
        Need::Tag(tag) => Ok(tag),
        _ => Err(item.error("this word has a meaning of its own in `support`, so it is no tag")),
    })
}

pub(super) fn room(node: Node) -> Result<Room> {
    Ok(Room::ALL[node.choice("room", Room::NAMES)?])
}

pub(super) fn family(node: Node) -> Result<Family> {
    Ok(Family::ALL[node.choice("family", Family::NAMES)?])
}

pub(super) fn placement(node: Node) -> Result<Vec<PlacementStep>> {
    list(node, |step| Ok(PlacementStep::ALL[step.choice("step", PlacementStep::NAMES)?]))
}

pub(super) fn face(node: Node) -> Result<Face> {
    Ok(Face::ALL[node.choice("side", &Face::ALL.map(Face::name))?])
}

fn need(node: Node) -> Result<Need> {
    let word = node.word()?;
    Ok(match &*word {
        "any" => Need::Any,
        "block" => Need::Block,
        "firm" => Need::Firm,
        "full_face" => Need::FullFace,
        "centre" => Need::Centre,
        "rim" => Need::Rim,
        "itself" => Need::Itself,
        "water" => Need::Fluid(FluidKind::Water),
        "lava" => Need::Fluid(FluidKind::Lava),
        "water_source" => Need::WaterSource,
        _ => Need::Tag(word),
    })
}

pub(super) fn support(node: Node) -> Result<Support> {
    const KEYS: [&str; 10] =
        ["down", "up", "north", "south", "west", "east", "except", "near", "clear_of", "breaks"];
    let [by_side @ .., except, near, clear_of, breaks] = node.fields(KEYS)?;
    let needs = |node: Option<Node>| node.map_or(Ok(Vec::new()), |node| list(node, need));
    let mut sides = Vec::new();
    for (side, given) in Face::ALL.into_iter().zip(by_side) {
        let needs = needs(given)?;
        if !needs.is_empty() {
            sides.push((side, needs));
        }
    }
    if sides.is_empty() {
        return Err(node.error("nothing could hold it: give a side, as in `\"down\": \"centre\"`"));
    }
    let breaks = match breaks {
        Some(word) => Breaking::ALL[word.choice("time", Breaking::NAMES)?],
        None => Breaking::AtOnce,
    };
    let [except, near, clear_of] = [needs(except)?, needs(near)?, needs(clear_of)?];
    Ok(Support { sides, except, near, clear_of, breaks })
}

/// Reads `true`, `false`, `null` or an object.
pub(super) fn falls(node: Node) -> Result<Option<Fall>> {
    if !node.is_object() {
        let falls = node.nullable(Node::flag)? == Some(true);
        return Ok(falls.then_some(Fall { delay: SAND_DELAY, shatters: false, in_water: None }));
    }
    let [ticks, shatters, in_water] = node.fields(["delay", "shatters", "in_water"])?;
    Ok(Some(Fall {
        delay: ticks.map_or(Ok(SAND_DELAY), delay)?,
        shatters: shatters.map_or(Ok(false), Node::flag)?,
        in_water: optional_word(in_water)?,
    }))
}

pub(super) fn forms(node: Node) -> Result<Forms> {
    let [Some(upright), Some(wall)] = node.fields(["upright", "wall"])? else {
        return Err(node.error("give both `upright` and `wall`"));
    };
    Ok(Forms { upright: upright.word()?, wall: wall.word()? })
}

pub(super) fn custom(node: Node) -> Result<String> {
    if node.json().len() > MAX_CUSTOM_BYTES {
        let limit = MAX_CUSTOM_BYTES >> 10;
        return Err(node.error(format_args!("a game's own JSON may have at most {limit} KiB")));
    }
    Ok(if node.is_null() { String::new() } else { node.json().into() })
}

fn delay(node: Node) -> Result<u16> {
    Ok(node.integer(1, MAX_DELAY)? as u16)
}

/// A change to some of the figures of a pace.
struct PaceEdit {
    delay: Option<u16>,
    drop: Option<u8>,
    reach: Option<u8>,
}

impl PaceEdit {
    fn read([ticks, drop, reach]: [Option<Node>; 3]) -> Result<Self> {
        let small = |node: Option<Node>, min, max| {
            node.map(|node| node.integer(min, max).map(|number| number as u8)).transpose()
        };
        Ok(Self {
            delay: ticks.map(delay).transpose()?,
            drop: small(drop, 1, 8)?,
            reach: small(reach, 0, FlowPace::MAX_REACH.into())?,
        })
    }

    fn applied_to(&self, pace: FlowPace) -> FlowPace {
        FlowPace {
            delay: self.delay.unwrap_or(pace.delay),
            drop: self.drop.unwrap_or(pace.drop),
            reach: self.reach.unwrap_or(pace.reach),
        }
    }
}

/// A change to some parts of a flow. The others stay as the block has inherited them.
pub(super) struct FlowEdit {
    usual: PaceEdit,
    fast: Option<PaceEdit>,
    makes_sources: Option<bool>,
    quenched: Option<Option<String>>,
    hardens: Option<Vec<Hardening>>,
}

impl FlowEdit {
    pub fn read(node: Node) -> Result<Self> {
        const KEYS: [&str; 7] =
            ["delay", "drop", "reach", "fast", "makes_sources", "quenched", "hardens"];
        let [usual @ .., fast, makes_sources, quenched, hardens] = node.fields(KEYS)?;
        let read_pace = |node: Node| PaceEdit::read(node.fields(["delay", "drop", "reach"])?);
        Ok(Self {
            usual: PaceEdit::read(usual)?,
            fast: fast.map(read_pace).transpose()?,
            makes_sources: makes_sources.map(Node::flag).transpose()?,
            quenched: quenched.map(|name| name.nullable(Node::word)).transpose()?,
            hardens: hardens.map(|node| list(node, hardening)).transpose()?,
        })
    }

    pub fn applied_to(&self, inherited: Option<Flow>) -> Flow {
        let old = inherited.unwrap_or(Flow {
            usual: WATER_PACE,
            fast: None,
            makes_sources: false,
            quenched: None,
            hardens: Vec::new(),
        });
        let usual = self.usual.applied_to(old.usual);
        // A fluid with a pace of its own has it in every dimension, unless it says otherwise.
        let inherited_fast = old.fast.filter(|_| usual == old.usual);
        Flow {
            usual,
            fast: self.fast.as_ref().map(|edit| edit.applied_to(usual)).or(inherited_fast),
            makes_sources: self.makes_sources.unwrap_or(old.makes_sources),
            quenched: self.quenched.clone().unwrap_or(old.quenched),
            hardens: self.hardens.clone().unwrap_or(old.hardens),
        }
    }
}

fn hardening(node: Node) -> Result<Hardening> {
    let [touching, on, into, source] = node.fields(["touching", "on", "into", "source_into"])?;
    let (Some(touching), Some(into)) = (touching, into) else {
        return Err(node.error("give both `touching` and `into`"));
    };
    Ok(Hardening {
        touching: need(touching)?,
        on: on.map_or(Ok(Need::Any), need)?,
        source: source.unwrap_or(into).word()?,
        flowing: into.word()?,
    })
}

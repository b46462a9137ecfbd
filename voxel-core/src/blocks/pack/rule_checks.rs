//! Whether the rules that a pack gives a block make sense for it.
//!
//! Only the keys that the pack states are checked. A block may be `like` a single state of another,
//! and so lack the properties that its inherited rules work on. Those rules then do nothing.

use super::facts::Facts;
use super::index::Index;
use super::json::{Node, Result, member};
use crate::blocks::BlockTable;
use crate::blocks::rules::{Family, PlacementStep, Room, UpdateRules};
use crate::blocks::table::Property;

/// The name of a property, and values that it must have.
type Wanted = (&'static str, &'static [&'static str]);

const FLAG: &[&str] = &["true", "false"];
const LEVEL_SIDES: &[&str] = &["north", "south", "west", "east"];
const WALL_HEIGHTS: &[&str] = &["none", "low", "tall"];
const LEVEL_FACING: Wanted = ("facing", LEVEL_SIDES);
const ANY_FACING: Wanted = ("facing", &["north", "south", "west", "east", "up", "down"]);
const HALF: Wanted = ("half", &["top", "bottom"]);
const ROTATION: Wanted = ("rotation", &["0", "15"]);
const JOINTS: &[Wanted] = &[("north", FLAG), ("south", FLAG), ("west", FLAG), ("east", FLAG)];

fn wanted_by_family(family: Family) -> &'static [Wanted] {
    match family {
        Family::Fence | Family::Pane | Family::Coating | Family::Vine => JOINTS,
        Family::Wall => &[
            ("north", WALL_HEIGHTS),
            ("south", WALL_HEIGHTS),
            ("west", WALL_HEIGHTS),
            ("east", WALL_HEIGHTS),
            ("up", FLAG),
        ],
        Family::Gate => &[LEVEL_FACING, ("in_wall", FLAG)],
        Family::Stairs => &[
            LEVEL_FACING,
            HALF,
            ("shape", &["straight", "inner_left", "inner_right", "outer_left", "outer_right"]),
        ],
        Family::Snowy => &[("snowy", FLAG)],
        Family::Leaves => &[("distance", &["1", "2", "3", "4", "5", "6", "7"])],
        Family::Door => &[LEVEL_FACING, ("half", &["upper", "lower"])],
        Family::Chest => &[LEVEL_FACING, ("type", &["single", "left", "right"])],
        Family::Rail => &[("shape", &["north_south", "east_west"])],
    }
}

fn wanted_by_step(step: PlacementStep) -> &'static [Wanted] {
    use PlacementStep::*;
    match step {
        FacingAway | FacingPlayer | FacingRight => &[LEVEL_FACING],
        Hatch => &[LEVEL_FACING, HALF],
        PointingAway | PointingAtPlayer | OutOfFace => &[ANY_FACING],
        IntoFace => &[LEVEL_FACING, ("facing", &["down"])],
        Axis => &[("axis", &["x", "y", "z"])],
        Half => &[HALF],
        Slab => &[("type", &["top", "bottom", "double"])],
        Hinge => &[LEVEL_FACING, ("hinge", &["left", "right"])],
        RotationToPlayer | RotationAway => &[ROTATION],
        Chains => &[ROTATION, ("attached", FLAG)],
        Orientation => &[("orientation", &["north_up", "up_north", "down_north"])],
        Persistent => &[("persistent", FLAG)],
        Attached | Layers | InWater | OnWater => &[],
    }
}

/// Whether these are the properties of a fluid: `level` alone, from 0 to 15 in order.
pub(in crate::blocks) fn are_of_a_fluid(properties: &[Property]) -> bool {
    let [Property { name, values, .. }] = properties else { return false };
    name == "level" && values.iter().map(|value| value.parse().ok()).eq((0..16_u8).map(Some))
}

/// Checks the stated rules of one state. `block` is the entry that defines it.
pub(super) fn check_stated(facts: &Facts, properties: &[Property], block: Node) -> Result<()> {
    for &key in &facts.stated {
        if let Some(problem) = problem_with(key, facts, properties) {
            return Err(place_of(key, block).error(problem));
        }
    }
    Ok(())
}

fn problem_with(key: &str, facts: &Facts, properties: &[Property]) -> Option<String> {
    let rules = &facts.rules;
    let lack = |name: &str, values: &[&str]| {
        let property = properties.iter().find(|property| property.name == name);
        let Some(property) = property else {
            return Some(format!("for this, the block needs the property `{name}`"));
        };
        let value = values.iter().find(|value| property.position(value).is_none())?;
        Some(format!("for this, the property `{name}` needs the value `{value}`"))
    };
    let lack_of = |wanted: &[Wanted]| wanted.iter().find_map(|(name, values)| lack(name, values));
    let has = |step| rules.placement.contains(&step);
    let problem = match key {
        "family" => return lack_of(wanted_by_family(rules.family?)),
        "toggles" => return lack(rules.toggles.as_ref()?, FLAG),
        "stacks" => return lack(rules.stacks.as_ref()?, &[]),
        "room" if rules.room == Some(Room::Loggable) => return lack("waterlogged", FLAG),
        "other_half" if rules.other_half.is_some() => {
            let is_pair =
                |it: &Property| matches!(&*it.name, "half" | "part") && it.values.len() == 2;
            if properties.iter().any(is_pair) {
                return None;
            }
            "for this, the block needs a property `half` or `part` with two values"
        }
        "placement" if has(PlacementStep::Attached) && rules.support.is_none() => {
            "the step `attached` needs a `support` to attach to"
        }
        "placement" if has(PlacementStep::Layers) && rules.stacks.is_none() => {
            "the step `layers` needs the key `stacks`"
        }
        "placement" => {
            return rules.placement.iter().find_map(|&step| lack_of(wanted_by_step(step)));
        }
        "flow" if rules.flow.is_none() => return None,
        "flow" if !are_of_a_fluid(properties) => {
            "a fluid has just the property `\"level\": \"0..15\"`, which `\"like\": \"water\"` gives"
        }
        "flow" if facts.fluid.is_none() => "only a block with a `fluid` can flow",
        "flow" if !facts.collision.is_empty() => "a block that flows can have no collision boxes",
        "flow" | "falls" if rules.flow.is_some() && rules.falls.is_some() => {
            "a block cannot both flow and fall"
        }
        _ => return None,
    };
    Some(problem.into())
}

/// A key of a block's entry, or the entry itself if the key comes from a kind or a `when`.
fn place_of<'a>(key: &str, block: Node<'a>) -> Node<'a> {
    block.entries().ok().and_then(|entries| member(&entries, key)).unwrap_or(block)
}

/// The blocks and the tags that rules have named. Each is looked up once all files are loaded.
#[derive(Default)]
pub(super) struct Mentions<'a> {
    seen: Index,
    list: Vec<Mention<'a>>,
}

struct Mention<'a> {
    name: String,
    is_tag: bool,
    key: &'static str,
    block: Node<'a>,
}

impl<'a> Mentions<'a> {
    /// Notes the names in the stated ones of some rules.
    pub fn add(&mut self, mut rules: UpdateRules, stated: &[&str], block: Node<'a>) {
        let mut add = |key: &'static str, name: &str, is_tag: bool| {
            if stated.contains(&key) && self.seen.insert(&(name, is_tag)) {
                self.list.push(Mention { name: name.into(), is_tag, key, block });
            }
        };
        for (key, tag) in rules.needed_tags() {
            add(key, tag, true);
        }
        for (key, name) in rules.links_mut() {
            add(key, name, false);
        }
    }

    pub fn check(&self, table: &BlockTable) -> Result<()> {
        let tags = || table.compiled.rules.iter().flat_map(|rules| &rules.tags);
        let known_tags = Index::of(tags());
        for Mention { name, is_tag, key, block } in &self.list {
            if !is_tag {
                table.id(name).map_err(|cause| place_of(key, *block).error(cause))?;
            } else if known_tags.get(name).is_none() {
                return Err(place_of(key, *block).unknown("tag", name, tags().map(String::as_str)));
            }
        }
        Ok(())
    }
}

//! A folder's `blocks.json`, and its translation into a block pack.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use voxrt_physics::Rules;

/// The keys that a pack spells and means the same way.
const SHARED_KEYS: [&str; 19] = [
    "friction",
    "speed_factor",
    "jump_factor",
    "solid",
    "suffocating",
    "climbable",
    "glide_through",
    "ladder",
    "open_hatch",
    "scaffold",
    "bottom_plate",
    "powder",
    "slowdown",
    "weaving_slowdown",
    "slows_steps",
    "wall_slide",
    "bubbles",
    "barrier",
    "sheds_fluid",
];

/// What the game's cobweb multiplies a move by, and the same under the effect `weaving`.
const COBWEB_SLOWDOWN: [f64; 3] = [0.25, 0.05_f32 as f64, 0.25];
const COBWEB_WEAVING_SLOWDOWN: [f64; 3] = [0.5, 0.25, 0.5];
/// The floor of the game's scaffolding with `bottom=true`.
const BOTTOM_PLATE: [f64; 6] = [0.0, 0.0, 0.0, 1.0, 0.125, 1.0];

#[derive(Deserialize)]
pub(crate) struct BlockList {
    blocks: BTreeMap<String, Block>,
}

#[derive(Deserialize)]
struct Block {
    /// Its collision shape. It is in blocks, where a pack counts sixteenths.
    boxes: Vec<[f64; 6]>,
    /// By the name of a rule set.
    #[serde(default)]
    bounce: BTreeMap<String, f64>,
    fluid: Option<Fluid>,
    #[serde(flatten)]
    other_keys: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
struct Fluid {
    kind: String,
    #[serde(rename(deserialize = "level"))]
    amount: u8,
    #[serde(default)]
    falling: bool,
}

fn is_same_name(known: &str, given: &str) -> bool {
    known.trim().eq_ignore_ascii_case(given.trim())
}

impl BlockList {
    /// The name in the pack of a block that a scenario places.
    pub fn name_in_pack(&self, name: &str) -> Option<String> {
        if is_same_name("air", name) {
            return Some("air".into());
        }
        let known = self.blocks.keys().find(|known| is_same_name(known, name))?;
        Some(format!("replay:{known}"))
    }

    pub fn to_pack(&self) -> String {
        let mut definitions = Map::new();
        for (name, block) in &self.blocks {
            if !is_same_name("air", name) {
                definitions.insert(format!("replay:{name}"), block.definition());
            }
        }
        json!({ "format": 1, "blocks": definitions }).to_string()
    }
}

impl Block {
    fn definition(&self) -> Value {
        let mut boxes = self.boxes.clone();
        let has_plate = self.has_flag("scaffold") && boxes.contains(&BOTTOM_PLATE);
        if has_plate {
            boxes.retain(|corners| *corners != BOTTOM_PLATE);
        }
        let shape: Vec<_> =
            boxes.iter().map(|corners| corners.map(|length| length * 16.0)).collect();
        let bounce = |rules: Rules| self.bounce.get(&rules.to_string()).copied().unwrap_or(0.0);
        // A file need not have the last three keys. They then follow from what kind of block it is.
        let mut definition = json!({
            "shape": shape,
            "fluid": self.fluid,
            "bounce": bounce(Rules::Java26_2),
            "bounce_1_19_3": bounce(Rules::Java1_19_3),
            "bottom_plate": has_plate,
            "glide_through": self.is_vine(),
            "weaving_slowdown": self.is_cobweb().then_some(COBWEB_WEAVING_SLOWDOWN),
        });
        for key in SHARED_KEYS {
            if let Some(value) = self.other_keys.get(key) {
                definition[key] = value.clone();
            }
        }
        definition
    }

    fn has_flag(&self, key: &str) -> bool {
        self.other_keys.get(key) == Some(&Value::Bool(true))
    }

    /// All that the game climbs and does not collide with is a vine of some kind.
    fn is_vine(&self) -> bool {
        self.has_flag("climbable") && self.boxes.is_empty()
    }

    fn is_cobweb(&self) -> bool {
        self.other_keys.get("slowdown") == Some(&json!(COBWEB_SLOWDOWN))
    }
}

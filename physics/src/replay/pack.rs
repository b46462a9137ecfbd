//! A folder's `blocks.json`, and its translation into a block pack.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::Rules;

#[derive(Deserialize)]
pub(super) struct Blocks {
    blocks: BTreeMap<String, Block>,
}

#[derive(Deserialize)]
struct Block {
    /// In blocks, where a pack counts sixteenths.
    boxes: Vec<[f64; 6]>,
    #[serde(default)]
    bounce: BTreeMap<String, f64>,
    fluid: Option<Fluid>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
struct Fluid {
    kind: String,
    #[serde(rename(deserialize = "level"))]
    amount: u8,
    #[serde(default)]
    falling: bool,
}

/// The keys that a pack spells and means the same way.
const SHARED_KEYS: [&str; 16] = [
    "friction",
    "speed_factor",
    "jump_factor",
    "solid",
    "suffocating",
    "climbable",
    "ladder",
    "open_hatch",
    "scaffold",
    "powder",
    "slowdown",
    "slows_steps",
    "wall_slide",
    "bubbles",
    "barrier",
    "sheds_fluid",
];

impl Blocks {
    /// The name in the pack of a block that a scenario places.
    pub fn pack_name(&self, name: &str) -> Option<String> {
        let is_meant = |known: &str| known.trim().eq_ignore_ascii_case(name.trim());
        if is_meant("air") {
            return Some("air".into());
        }
        self.blocks.keys().find(|known| is_meant(known)).map(|known| format!("replay:{known}"))
    }

    pub fn to_pack(&self) -> String {
        let named = self.blocks.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("air"));
        let blocks: Map<String, Value> = named
            .filter_map(|(name, block)| Some((self.pack_name(name)?, block.definition())))
            .collect();
        json!({ "format": 1, "blocks": blocks }).to_string()
    }
}

impl Block {
    fn definition(&self) -> Value {
        let shape: Vec<_> = self.boxes.iter().map(|part| part.map(|at| at * 16.0)).collect();
        let bounce = |rules: Rules| self.bounce.get(rules.name()).copied().unwrap_or(0.0);
        let mut definition = json!({
            "shape": shape,
            "fluid": self.fluid,
            "bounce": bounce(Rules::Java26_2),
            "bounce_1_19_3": bounce(Rules::Java1_19_3),
        });
        for (key, value) in self.rest.iter().filter(|(key, _)| SHARED_KEYS.contains(&key.as_str()))
        {
            definition[key] = value.clone();
        }
        definition
    }
}

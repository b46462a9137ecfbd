//! Brings a state of any version since the flattening up to today's.
//!
//! A property that a version lacked is left out. It then takes its default, as it does in the game.

use super::SavedState;
use super::renames::renamed;

const SIDES: [&str; 4] = ["north", "south", "west", "east"];

impl SavedState {
    /// The same state under today's name and properties. From 1.16 on, a state that is already
    /// today's stays as it is.
    pub fn upgraded(mut self, data_version: i32) -> Self {
        if let Some(name) = renamed(&self.block, data_version) {
            self.block = name;
        }
        // Each number is the first data version that has the change.
        match (&*self.block, data_version) {
            (block, ..1496) if block.ends_with("_leaves") => self.upgrade_leaves(),
            (block, ..2503) if block.ends_with("_wall") => self.upgrade_wall(),
            ("jigsaw", ..2518) => self.upgrade_jigsaw(),
            ("redstone_wire", ..2531) => self.upgrade_wire(),
            ("cauldron", ..2679) => self.upgrade_cauldron(),
            ("torchflower_crop", ..3463) => self.upgrade_torchflower(),
            ("creaking_heart", ..4294) => self.upgrade_creaking_heart(),
            ("test_block", ..4305) => self.replace("test_block_mode", "mode", |mode| mode),
            _ => {}
        }
        self
    }

    /// Puts another property in the place of one, if it has that one.
    fn replace(&mut self, old: &str, new: &str, new_value: fn(&str) -> &str) {
        if let Some(value) = self.take(old) {
            self.set(new, new_value(&value));
        }
    }

    fn upgrade_leaves(&mut self) {
        self.take("check_decay");
        self.replace(
            "decayable",
            "persistent",
            |flag| if flag == "true" { "false" } else { "true" },
        );
    }

    fn upgrade_wall(&mut self) {
        for side in SIDES {
            match self.get(side) {
                Some("true") => self.set(side, "low"),
                Some("false") => self.set(side, "none"),
                _ => {}
            }
        }
    }

    fn upgrade_jigsaw(&mut self) {
        self.replace("facing", "orientation", |facing| match facing {
            "down" => "down_south",
            "up" => "up_north",
            "south" => "south_up",
            "west" => "west_up",
            "east" => "east_up",
            _ => "north_up",
        });
    }

    fn upgrade_wire(&mut self) {
        let has_arm = SIDES.map(|side| self.get(side).is_some_and(|arm| arm != "none"));
        for (side, is_implied) in SIDES.into_iter().zip(implied_arms(has_arm)) {
            if is_implied {
                self.set(side, "side");
            }
        }
    }

    fn upgrade_cauldron(&mut self) {
        match self.get("level") {
            None | Some("0") => _ = self.take("level"),
            Some(_) => self.block = "water_cauldron".into(),
        }
    }

    /// In 1.19.4 the grown flower was the crop's last age.
    fn upgrade_torchflower(&mut self) {
        if self.get("age") == Some("2") {
            *self = Self { block: "torchflower".into(), properties: Vec::new() };
        }
    }

    fn upgrade_creaking_heart(&mut self) {
        self.replace("creaking", "creaking_heart_state", |creaking| match creaking {
            "active" => "awake",
            "dormant" => "dormant",
            _ => "uprooted",
        });
        self.replace("active", "creaking_heart_state", |active| match active {
            "true" => "awake",
            _ => "uprooted",
        });
    }
}

/// The arms that redstone wire has besides those that join something, each in the order north, south,
/// west and east. A lone arm runs on through its cell, and wire with none is a cross.
pub(super) fn implied_arms([north, south, west, east]: [bool; 4]) -> [bool; 4] {
    let (runs_along_x, runs_along_z) = (west || east, north || south);
    [
        !north && !runs_along_x,
        !south && !runs_along_x,
        !west && !runs_along_z,
        !east && !runs_along_z,
    ]
}

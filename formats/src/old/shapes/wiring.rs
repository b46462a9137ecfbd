//! The arms of redstone wire and tripwire, and the locks of repeaters.

use voxrt_core::internal::{FaceExt, PropertiesExt};
use voxrt_core::{BlockId, Face};

use super::BESIDE;
use super::rules::Site;
use crate::old::upgrade::implied_arms;

/// Opaque cubes through which no signal passes.
const INSULATORS: [&str; 7] =
    ["glowstone", "observer", "piston", "redstone_block", "sea_lantern", "sticky_piston", "tnt"];

pub(super) fn wire(wire: Site) -> BlockId {
    let arms = BESIDE.map(|side| arm(wire, side));
    let implied = implied_arms(arms.map(|arm| arm != "none"));
    (0..BESIDE.len()).fold(wire.block, |block, index| {
        let arm = if implied[index] { "side" } else { arms[index] };
        wire.table.with_value(block, BESIDE[index].name(), arm)
    })
}

/// How wire joins what is on one side, or a step up or down from there.
fn arm(wire: Site, side: Face) -> &'static str {
    let next = wire.next(side);
    let is_wire = |site: Site| site.name() == "redstone_wire";
    if is_wire(next.next(Face::Up)) && !conducts(wire.next(Face::Up)) {
        if next.covers(side.opposite()) { "up" } else { "side" }
    } else if takes_wire(next, side) || (is_wire(next.next(Face::Down)) && !conducts(next)) {
        "side"
    } else {
        "none"
    }
}

/// Whether a block carries a signal, and so cuts wire that would step past its edge.
fn conducts(site: Site) -> bool {
    site.table.traits(site.block).is_opaque_cube && !INSULATORS.contains(&site.name())
}

/// Whether wire joins a block that is on this side of it.
fn takes_wire(site: Site, side: Face) -> bool {
    match site.name() {
        "repeater" => site.faces(side) || site.faces(side.opposite()),
        "observer" => site.faces(side),
        "comparator" | "daylight_detector" | "detector_rail" | "lever" => true,
        "trapped_chest" | "tripwire_hook" => true,
        "redstone_block" | "redstone_torch" | "redstone_wall_torch" | "redstone_wire" => true,
        name => name.ends_with("_button") || name.ends_with("_pressure_plate"),
    }
}

pub(super) fn tripwire(string: Site) -> BlockId {
    string.with_sides(&BESIDE, |side| {
        let next = string.next(side);
        next.name() == "tripwire" || (next.name() == "tripwire_hook" && next.faces(side.opposite()))
    })
}

/// A repeater is locked by a powered repeater or comparator that feeds its flank. Those face their input.
pub(super) fn repeater(repeater: Site) -> BlockId {
    let locks_from = |side: Face| {
        let next = repeater.next(side);
        matches!(next.name(), "repeater" | "comparator")
            && next.faces(side)
            && next.get("powered") == Some("true")
    };
    repeater.with_flag("locked", repeater.flanks().into_iter().flatten().any(locks_from))
}

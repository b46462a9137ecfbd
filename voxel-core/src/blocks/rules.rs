//! What a state does when its neighbours change, how a player places it, and how that sounds.
//!
//! This is only the data that packs give. The crate `voxrt-updates` acts on it. A block is named here
//! by its name, as a pack may define it after the one that refers to it.

use serde::{Deserialize, Serialize};

use super::FluidKind;
use crate::Face;

/// A state's part in block updates. Each field is a key of a block pack, and a flag that is `None`
/// follows from the rest of the state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UpdateRules {
    /// The names by which a [`Need::Tag`] asks for it.
    pub tags: Vec<String>,
    /// Whether a placed or a falling block takes its cell.
    pub replaceable: Option<bool>,
    /// What a fluid finds in its cell.
    pub room: Option<Room>,
    /// Whether it holds up signs and new sources.
    pub firm: Option<bool>,
    /// Whether all its sides count as full faces, or none, whatever its collision boxes cover.
    pub sturdy: Option<bool>,
    /// Whether fences, panes and walls keep off even its full faces.
    pub unjoinable: bool,
    /// Whether a wall under it has a post.
    pub raises_post: bool,
    /// Whether leaves count their distance from it.
    pub feeds_leaves: bool,
    /// Whether the ground under it is snowy.
    pub snow_cover: bool,
    /// How its properties follow its neighbours.
    pub family: Option<Family>,
    /// A fence joins only the fences of its own group.
    pub fence_group: String,
    /// How it flows, if it is a fluid.
    pub flow: Option<Flow>,
    /// How it falls, if it does.
    pub falls: Option<Fall>,
    /// What holds it in place, if anything must.
    pub support: Option<Support>,
    /// Where its other half is, if it has two cells.
    pub other_half: Option<Face>,
    /// The steps that choose its state when it is placed, in order.
    pub placement: Vec<PlacementStep>,
    /// The property that counts up when it is placed on itself.
    pub stacks: Option<String>,
    /// The two blocks that placing it chooses between.
    pub forms: Option<Forms>,
    /// The flag that using it flips.
    pub toggles: Option<String>,
    /// What the names of its sounds begin with, if not with `stone`.
    pub sounds: Option<String>,
}

/// Declares an enum together with the names that packs give its variants.
macro_rules! named {
    ($(#[$doc:meta])+ $enum:ident { $($(#[$about:meta])+ $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $enum {
            $($(#[$about])+ $variant,)+
        }

        impl $enum {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),+];
            pub(super) const NAMES: &[&str] = &[$($name),+];
        }
    };
}

named! {
    /// What a fluid finds in a cell.
    Room {
        /// It flows in, and washes away what is there.
        Open = "open",
        /// Only a source of water enters, by setting `waterlogged`.
        Loggable = "loggable",
        /// It cannot enter.
        Shut = "shut",
    }
}

named! {
    /// Blocks whose properties follow their neighbours in the same way.
    Family {
        /// Joins full faces, fences of its group and the ends of gates.
        Fence = "fence",
        /// Joins full faces, panes and walls.
        Pane = "pane",
        /// Joins as a pane does, and gates too, and rises to meet what is above it.
        Wall = "wall",
        /// Sinks between walls.
        Gate = "gate",
        /// Forms corners.
        Stairs = "stairs",
        /// Is white under snow.
        Snowy = "snowy",
        /// Counts its distance from a log.
        Leaves = "leaves",
        /// Keeps its two halves alike.
        Door = "door",
        /// Pairs up with a chest beside it.
        Chest = "chest",
        /// Is placed so that it joins the rails around it.
        Rail = "rail",
        /// Covers any of its cell's sides, each while there is a face behind it.
        Coating = "coating",
        /// The same, but each side may also hang from the one above.
        Vine = "vine",
    }
}

named! {
    /// One step in choosing the state of a placed block.
    PlacementStep {
        /// `facing` is where the player looks, of the four level directions.
        FacingAway = "facing_away",
        /// The opposite.
        FacingPlayer = "facing_player",
        /// A quarter turn to the right of the first.
        FacingRight = "facing_right",
        /// `facing` is where the player looks, of all six directions.
        PointingAway = "pointing_away",
        /// The opposite.
        PointingAtPlayer = "pointing_at_player",
        /// `facing` is the side that was clicked.
        OutOfFace = "out_of_face",
        /// `facing` leads into the clicked block, or else down.
        IntoFace = "into_face",
        /// `axis` is that of the side that was clicked.
        Axis = "axis",
        /// `half` is the half of the cell that was clicked.
        Half = "half",
        /// `type` is that half, and a second slab makes it `double`.
        Slab = "slab",
        /// `facing` leads out of a clicked wall, and otherwise to the player.
        Hatch = "hatch",
        /// `hinge` follows the neighbours, or else the point that was clicked.
        Hinge = "hinge",
        /// `rotation` is toward the player, in sixteenths of a turn.
        RotationToPlayer = "rotation_to_player",
        /// The opposite.
        RotationAway = "rotation_away",
        /// Under a full face it hangs square from two chains, and is otherwise `attached` by one.
        Chains = "chains",
        /// `orientation` is toward the player, and upright.
        Orientation = "orientation",
        /// It turns so that its support is on the side that the player looks at most.
        Attached = "attached",
        /// `persistent` is set.
        Persistent = "persistent",
        /// It stacks only from above, and other blocks replace only its first layer.
        Layers = "layers",
        /// It is refused outside water.
        InWater = "in_water",
        /// It goes to the surface of the water that it is placed in.
        OnWater = "on_water",
    }
}

named! {
    /// When a block that has lost its support breaks.
    Breaking {
        /// With the write that took the support away.
        AtOnce = "at_once",
        /// In the next tick.
        NextTick = "next_tick",
        /// It needs support only to be placed.
        Never = "never",
    }
}

/// What a rule asks of a neighbour.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Need {
    /// Nothing.
    Any,
    /// It is not air.
    Block,
    /// It is firm.
    Firm,
    /// It turns a whole face this way.
    FullFace,
    /// Its face covers the middle.
    Centre,
    /// Its face covers the edges, two sixteenths wide.
    Rim,
    /// It is the same block.
    Itself,
    /// It holds a fluid of this kind.
    Fluid(FluidKind),
    /// It holds a source of water.
    WaterSource,
    /// It has this tag.
    Tag(String),
}

/// What holds a block in place. Of each list, one entry is enough.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Support {
    /// The sides that can hold it, each with what it needs there.
    pub sides: Vec<(Face, Vec<Need>)>,
    /// What never holds it.
    pub except: Vec<Need>,
    /// What must lie beside the block that holds it, unless that is the same block.
    pub near: Vec<Need>,
    /// What must not lie beside it.
    pub clear_of: Vec<Need>,
    /// When it breaks without.
    pub breaks: Breaking,
}

/// How a fluid flows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flow {
    /// Its pace in most dimensions.
    pub usual: FlowPace,
    /// Its pace in a dimension with fast lava, if that differs.
    pub fast: Option<FlowPace>,
    /// Whether two sources make a third between them.
    pub makes_sources: bool,
    /// The block that water becomes when this falls into it.
    pub quenched: Option<String>,
    /// How it hardens. The first that fits counts.
    pub hardens: Vec<Hardening>,
}

/// How fast and how far a fluid flows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FlowPace {
    /// The ticks between its steps.
    pub delay: u16,
    /// The amount, out of 8, that it loses with each level step.
    pub drop: u8,
    /// How many cells away it finds a hole to flow toward.
    pub reach: u8,
}

impl FlowPace {
    /// The greatest reach.
    pub const MAX_REACH: u8 = 8;
}

/// One way in which a fluid turns into a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hardening {
    /// What must be above or beside it.
    pub touching: Need,
    /// What must be under it.
    pub on: Need,
    /// What a source becomes.
    pub source: String,
    /// What the rest becomes.
    pub flowing: String,
}

/// How a block falls.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fall {
    /// The ticks before it starts.
    pub delay: u16,
    /// Whether it breaks wherever it lands.
    pub shatters: bool,
    /// The block that water makes of it.
    pub in_water: Option<String>,
}

/// The two blocks of a thing that stands or hangs on a wall, as a torch does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Forms {
    /// The block for a floor or a ceiling.
    pub upright: String,
    /// The block for a wall.
    pub wall: String,
}

impl UpdateRules {
    /// Each name of another block, with the key that holds it.
    pub(super) fn links_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        let mut links = Vec::new();
        if let Some(flow) = &mut self.flow {
            links.extend(flow.quenched.as_mut().map(|name| ("flow", name)));
            for hardening in &mut flow.hardens {
                links.push(("flow", &mut hardening.source));
                links.push(("flow", &mut hardening.flowing));
            }
        }
        if let Some(Fall { in_water: Some(name), .. }) = &mut self.falls {
            links.push(("falls", name));
        }
        if let Some(forms) = &mut self.forms {
            links.push(("forms", &mut forms.upright));
            links.push(("forms", &mut forms.wall));
        }
        links
    }

    /// Each tag that it asks of another block, with the key that holds it.
    pub(super) fn needed_tags(&self) -> Vec<(&'static str, &str)> {
        let mut needs = Vec::new();
        for hardening in self.flow.iter().flat_map(|flow| &flow.hardens) {
            needs.extend([("flow", &hardening.touching), ("flow", &hardening.on)]);
        }
        if let Some(support) = &self.support {
            let of_sides = support.sides.iter().map(|(_, needs)| needs);
            for list in of_sides.chain([&support.except, &support.near, &support.clear_of]) {
                needs.extend(list.iter().map(|need| ("support", need)));
            }
        }
        let tags = needs.into_iter().filter_map(|(key, need)| match need {
            Need::Tag(tag) => Some((key, tag.as_str())),
            _ => None,
        });
        tags.collect()
    }
}

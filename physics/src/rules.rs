//! The rule sets, and every way in which they differ.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{PhysicsError, Problem};

/// The version of the game whose movement a body follows. It prints as its name, and parses from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rules {
    /// `java-26.2`, the default in every release.
    #[default]
    #[serde(rename = "java-26.2")]
    Java26_2,
    /// `java-1.19.3`.
    #[serde(rename = "java-1.19.3")]
    Java1_19_3,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Rules] = &[Rules::Java26_2, Rules::Java1_19_3];

    /// The name that [`str::parse`] takes, such as `"java-26.2"`.
    const fn name(self) -> &'static str {
        match self {
            Rules::Java26_2 => "java-26.2",
            Rules::Java1_19_3 => "java-1.19.3",
        }
    }

    #[inline]
    pub(crate) const fn has(self, change: Change) -> bool {
        let last = match self {
            Rules::Java26_2 => Change::Rebound,
            Rules::Java1_19_3 => return false,
        };
        change as u8 <= last as u8
    }
}

/// What the game has changed since 1.19.3, oldest first. A rule set is the changes up to one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// 1.19.4: acceleration in the air follows this tick's sprint, not the last one's.
    PromptAirControl,
    /// 1.20: the block that holds a body up gives the friction, wherever the body's centre is.
    SupportingBlock,
    /// By 1.20.5: a jump's speed is summed in `f32`, and a jump of no speed does not happen.
    NarrowJumpSum,
    /// 1.20.5: the push of a sprinting jump is worked out in `f64`.
    WideSprintPush,
    /// 1.20.5: taking flight from the ground jumps.
    TakeOffJumps,
    /// 1.20.5: the attribute `scale` scales a body.
    Scale,
    /// 1.21: the effect `weaving` weakens cobwebs.
    Weaving,
    /// 1.21: stepping up tries each height on offer, lowest first.
    LowestStep,
    /// 1.21.2: a jump never slows a rising body.
    JumpKeepsRise,
    /// 1.21.2: blocks act after gravity and drag, all along the path.
    EffectsAlongPath,
    /// 1.21.2: a tiny move happens if nothing was in its way.
    TinyMoves,
    /// 1.21.5: the edge guard looks only under the feet.
    GuardUnderFeet,
    /// 1.21.5: a slow drift is cut on both horizontal axes together.
    JointDriftCut,
    /// 1.21.5: the input is normalised and then stretched toward a square.
    SquareInput,
    /// 1.21.5: crouching prevents a sprint but does not end one.
    CrouchKeepsSprint,
    /// 1.21.5: fall distance is `f64`, and does not grow in water.
    WideFallDistance,
    /// 1.21.5: a glider that meets a ladder stops gliding.
    ClimbingEndsGlide,
    /// By 1.21.9: snow boots climb if the body touched powder snow on the last tick, wherever its feet
    /// are now.
    SnowClimbLags,
    /// 1.21.11: the sine table's index is worked out in `f64`.
    WideSineIndex,
    /// 26.1: fluid surfaces are `f64`, weak currents do not push, and eyes are where they are.
    ExactFluidScan,
    /// By 26.2: a flying body does not climb.
    FlightIgnoresLadders,
    /// By 26.2: shorter vectors still have a direction.
    FinerUnitVector,
    /// By 26.2: a glider does not climb vines, and so passes through them.
    GlideThroughVines,
    /// By 26.2: scaffolding that hangs over nothing has a plate to stand on.
    ScaffoldPlate,
    /// 26.2: attributes scale friction and drag.
    FrictionAttributes,
    /// 26.2: one rule of rebound serves walls, floors and bouncy blocks.
    Rebound,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rules {
    type Err = PhysicsError;

    fn from_str(name: &str) -> Result<Self, PhysicsError> {
        let found = Self::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(name.trim()));
        let unknown = Problem::UnknownName("java-26.2, java-1.19.3");
        found.copied().ok_or(PhysicsError::new("rules", unknown))
    }
}

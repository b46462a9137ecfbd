//! Block updates on a map alone.

mod falling;
mod fluids;
mod lab;
mod limits;
mod packs;
mod placing;
mod plain_fluids;
mod shapes;
mod support;

use lab::Lab;
use voxrt_core::*;
use voxrt_updates::*;

/// The game's counts of states are from 26.2, whose states come first in the built-in pack.
const STATES_OF_26_2: u32 = 32_366;

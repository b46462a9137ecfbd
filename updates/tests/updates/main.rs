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

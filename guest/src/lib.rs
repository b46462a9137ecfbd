//! The guest of a bridge.

mod drawing;
mod overlay;
mod tool;

pub use tool::{Tool, ToolKind};

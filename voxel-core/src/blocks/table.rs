//! The table of block states.

/// Why a block could not be found or added.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BlockError {}

/// Every block state that a world may hold, indexed by [`BlockId`](crate::BlockId).
#[derive(Clone, Debug)]
pub struct BlockTable {}

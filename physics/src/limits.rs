//! The limits within which the solver keeps its promises.

use voxrt_core::COORDINATE_LIMIT;

/// The greatest speed along each axis, in blocks per tick. A step holds a body to it.
pub const MAX_SPEED: f64 = 1024.0;

/// The greatest width and height of a body with a size of its own, in blocks, scaled or not.
pub const MAX_BODY_SIZE: f32 = 16.0;

/// No corner of a collider is farther than this from its origin along any axis, in blocks.
pub const MAX_COLLIDER_REACH: f64 = 1024.0;

/// The greatest reach of a ray, in blocks.
pub const MAX_REACH: f64 = 16_384.0;

/// The longest side of the box in a box query, in blocks.
pub const MAX_QUERY_SIZE: f64 = 64.0;

/// No part of a body is farther than this from its feet: a player of the greatest scale is 28.8 high.
pub(crate) const MAX_BODY_EXTENT: f64 = 32.0;

/// No position lies farther than this from the origin along any axis.
pub(crate) const EXTENT: f64 = COORDINATE_LIMIT as f64;

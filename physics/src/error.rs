//! Why a value was refused, and the checks that say so.

use std::fmt;

use crate::ColliderId;
use crate::limits::{EXTENT, MAX_BODY_EXTENT};

/// A value was refused, and nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsError {
    /// The name of the field or argument, such as `"velocity"`.
    pub field: &'static str,
    /// Which item it was, if the call took a list.
    pub index: Option<usize>,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a value.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// It is NaN or infinite.
    #[error("must be a finite number, not {0}")]
    NotFinite(f64),
    /// It is too small or too large.
    #[error("must be from {min} to {max}, not {value}")]
    OutOfRange {
        /// The value given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The greatest that is allowed.
        max: f64,
    },
    /// A direction has no length.
    #[error("must not be zero")]
    Zero,
    /// A collider has nothing to be met.
    #[error("needs a box, or a triangle that has an area")]
    Empty,
    /// A collider has been removed, or never was.
    #[error("{} is that of no collider", .0.0)]
    NoSuchCollider(ColliderId),
    /// Another collider has the id.
    #[error("{} is that of another collider", .0.0)]
    TakenId(ColliderId),
    /// A list has the wrong number of items.
    #[error("must have {expected} items, not {found}")]
    Length {
        /// The number needed.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// It goes past a limit of size.
    #[error("must not come to more than {limit} {unit}")]
    TooLarge {
        /// The limit.
        limit: usize,
        /// What the limit counts.
        unit: &'static str,
    },
    /// A region or a collider would take its world past its limit on memory.
    #[error(
        "would bring the geometry to {needed} bytes, and the world's memory limit leaves {room}"
    )]
    MemoryLimit {
        /// What the geometry would hold, with all that the region replaces.
        needed: usize,
        /// What the rest of the world leaves for it.
        room: usize,
    },
    /// A mask's cell is not one of its region's.
    #[error("lies outside its region")]
    OutsideRegion,
    /// A region belongs to an epoch that has ended.
    #[error("is {found}, but epoch {current} has begun")]
    StaleEpoch {
        /// The geometry's epoch.
        current: u32,
        /// The region's.
        found: u32,
    },
    /// A name is none of those that are known.
    #[error("must be one of {0}")]
    UnknownName(&'static str),
    /// Saved bytes are in a format that this release does not know.
    #[error("are in format {0}, which this release cannot read")]
    UnknownFormat(u8),
    /// Saved bytes are cut short, too long or otherwise not a body.
    #[error("do not hold one whole body")]
    Damaged,
}

impl PhysicsError {
    pub(crate) const fn new(field: &'static str, problem: Problem) -> Self {
        Self { field, index: None, problem }
    }

    pub(crate) const fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }
}

/// Errors about the lists of a world's calls.
#[easy_ext::ext(PhysicsErrorExt)]
pub impl PhysicsError {
    /// The same error, about one item of a list.
    fn for_item(self, index: usize) -> PhysicsError {
        self.at(index)
    }
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "{} (item {index}) {}", self.field, self.problem),
            None => write!(f, "{} {}", self.field, self.problem),
        }
    }
}

impl std::error::Error for PhysicsError {}

pub(crate) type Result<T = ()> = std::result::Result<T, PhysicsError>;

#[inline]
pub(crate) fn within(field: &'static str, value: impl Into<f64>, min: f64, max: f64) -> Result {
    let value = value.into();
    if (min..=max).contains(&value) {
        Ok(())
    } else if value.is_finite() {
        Err(PhysicsError::new(field, Problem::OutOfRange { value, min, max }))
    } else {
        Err(PhysicsError::new(field, Problem::NotFinite(value)))
    }
}

#[inline]
pub(crate) fn finite(field: &'static str, value: impl Into<f64>) -> Result {
    within(field, value, f64::MIN, f64::MAX)
}

/// Checks that no component is farther than `limit` from zero.
pub(crate) fn bounded(field: &'static str, vector: [f64; 3], limit: f64) -> Result {
    vector.into_iter().try_for_each(|component| within(field, component, -limit, limit))
}

/// Checks a point that may belong to a body at the edge of space, such as its eye.
pub(crate) fn near_space(field: &'static str, point: [f64; 3]) -> Result {
    bounded(field, point, EXTENT + MAX_BODY_EXTENT)
}

pub(crate) fn length(field: &'static str, found: usize, expected: usize) -> Result {
    if found == expected {
        return Ok(());
    }
    Err(PhysicsError::new(field, Problem::Length { expected, found }))
}

/// Checks the corners of a box to search, which may be infinite.
pub fn check_area(min: [f64; 3], max: [f64; 3]) -> std::result::Result<(), PhysicsError> {
    for axis in 0..3 {
        within("min", min[axis], f64::NEG_INFINITY, f64::INFINITY)?;
        within("max", max[axis], min[axis], f64::INFINITY)?;
    }
    Ok(())
}

/// Checks a ball to search.
pub fn check_ball(point: [f64; 3], radius: f64) -> std::result::Result<(), PhysicsError> {
    bounded("point", point, f64::MAX)?;
    within("radius", radius, 0.0, f64::INFINITY)
}

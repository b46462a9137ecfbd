//! Why a skin, an actor or a camera was refused.

use std::ops::RangeInclusive;

use voxrt_core::COORDINATE_LIMIT;
use voxrt_runtime::internal::{Coded, ErrorCode};

pub(crate) type Result<T = ()> = std::result::Result<T, FigureError>;

/// Why a call on figures or a camera failed. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FigureError {
    /// A picture is no skin, for this reason.
    #[error("this is not a skin: {0}")]
    NotASkin(String),
    /// A number cannot be used.
    #[error("{0}")]
    Invalid(String),
}

impl Coded for FigureError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NotASkin(_) => ErrorCode::Unsupported,
            Self::Invalid(_) => ErrorCode::InvalidArgument,
        }
    }
}

pub(crate) fn within(name: &str, value: impl Into<f64>, range: RangeInclusive<f64>) -> Result {
    let value = value.into();
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(FigureError::Invalid(format!("`{name}` must be from {least} to {most}, and is {value}")))
}

pub(crate) fn finite(name: &str, value: impl Into<f64>) -> Result {
    if value.into().is_finite() {
        return Ok(());
    }
    Err(FigureError::Invalid(format!("`{name}` must be a finite number")))
}

pub(crate) fn check_point(name: &str, point: [f64; 3]) -> Result {
    let extent = 2.0 * f64::from(COORDINATE_LIMIT);
    point.into_iter().try_for_each(|along| within(name, along, -extent..=extent))
}

/// The length of a frame. One of over a second counts as a second, by which all has settled.
pub(crate) fn frame_length(seconds: f64) -> Result<f64> {
    within("seconds", seconds, 0.0..=f64::INFINITY)?;
    Ok(seconds.min(1.0))
}

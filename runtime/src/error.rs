//! Why a world refused a call.

use voxrt_core::{BiomeError, BlockError, EditError, OutOfRange, SectionError};
use voxrt_mesher::CameraError;
use voxrt_physics::PhysicsError;
use voxrt_updates::UpdateError;

use crate::storage::StorageError;
use crate::{BodyId, View, ViewerId, World};

pub(crate) type Result<T = ()> = std::result::Result<T, WorldError>;

/// Why a call on a [`World`](crate::World) failed. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// Blocks could not be stored or read there.
    #[error(transparent)]
    Edit(EditError),
    /// A block's name or a pack has a mistake.
    #[error(transparent)]
    Block(#[from] BlockError),
    /// A palette and its indices do not make a section.
    #[error(transparent)]
    Section(#[from] SectionError),
    /// A biome's name has a mistake.
    #[error(transparent)]
    Biome(#[from] BiomeError),
    /// A body, an input, a ray or a box has a value that cannot be used.
    #[error(transparent)]
    Physics(#[from] PhysicsError),
    /// A click, an explosion or a box to wake has a value that cannot be used.
    #[error(transparent)]
    Update(UpdateError),
    /// Data is past a limit of [`CellData`](voxrt_core::CellData) or of [`BodyInfo`](crate::BodyInfo).
    #[error("the data of {of} would have {bytes} bytes, and its limit is {limit}")]
    TooMuchData {
        /// What the limit is for.
        of: &'static str,
        /// What it would have.
        bytes: usize,
        /// The limit.
        limit: usize,
    },
    /// A camera has a value that cannot be used.
    #[error(transparent)]
    Camera(#[from] CameraError),
    /// A save could not be read or written.
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// The world would pass its limit on memory.
    #[error("the world would need {needed} bytes, and its memory limit is {limit}")]
    MemoryLimit {
        /// About what it would hold.
        needed: usize,
        /// The limit that it was built with.
        limit: usize,
    },
    /// The system has too little memory for a call of this size.
    #[error("there is not enough memory for a call of this size")]
    OutOfMemory,
    /// The body has been removed, is unloaded with its column, or never was.
    #[error("the world has no body with the id {}: it has been removed, or unloaded with its column", .0.0)]
    NoSuchBody(BodyId),
    /// A projectile was given an input.
    #[error("the body with the id {} is a projectile, which only the world's tick moves", .0.0)]
    SteppedProjectile(BodyId),
    /// One call was asked to step a body twice.
    #[error("the body with the id {} is listed twice", .0.0)]
    RepeatedBody(BodyId),
    /// The viewer has been removed, or never was.
    #[error("the world has no viewer with the id {}", .0.0)]
    NoSuchViewer(ViewerId),
    /// A radius is past its limits.
    #[error(
        "a view's radius must be from {min} to {max} sections, not {0}",
        min = View::MIN_RADIUS,
        max = View::MAX_RADIUS
    )]
    ViewRadius(u32),
    /// A position is NaN or infinite.
    #[error("a viewer's position must be finite")]
    ViewerPosition,
    /// More threads were asked for than a world may have.
    #[error("a world can use at most {max} threads, not {0}", max = crate::pool::MAX_THREADS)]
    Threads(usize),
    /// The call would load over what the world's source has saved.
    #[error("a world that was opened on a storage loads its own terrain and saves")]
    HasSource,
    /// The table given is not the world's own with more done to it.
    #[error("a world's block table can only be replaced by one that has grown from it")]
    ForeignTable,
    /// An option of a path is out of its range.
    #[error("a path's {name} must be from {min} to {max}, not {value}")]
    PathOption {
        /// Which option it is.
        name: &'static str,
        /// What it was given.
        value: f64,
        /// The least that it may be.
        min: f64,
        /// The most that it may be.
        max: f64,
    },
    /// A text is not a seed.
    #[error("a seed is a whole number of 64 bits, not `{0}`")]
    BadSeed(String),
    /// Bytes are not those of a job or a result of this release.
    #[error("these bytes are not a job or a job's result of this version of voxrt: {0}")]
    BadJob(&'static str),
}

impl From<EditError> for WorldError {
    fn from(error: EditError) -> Self {
        match error {
            EditError::OutOfMemory => Self::OutOfMemory,
            error => Self::Edit(error),
        }
    }
}

impl From<UpdateError> for WorldError {
    fn from(error: UpdateError) -> Self {
        match error {
            UpdateError::Edit(error) => error.into(),
            error => Self::Update(error),
        }
    }
}

impl From<OutOfRange> for WorldError {
    fn from(error: OutOfRange) -> Self {
        Self::Edit(error.into())
    }
}

/// The error of a call that was to take a world over, together with that world, unharmed.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct HandedBack<Cause = WorldError> {
    /// Why the call failed.
    pub error: Cause,
    /// The world that it was given.
    pub world: Box<World>,
}

impl From<HandedBack> for WorldError {
    fn from(refusal: HandedBack) -> Self {
        refusal.error
    }
}

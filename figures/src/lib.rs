//! All that moves in a world, as triangles and sounds, and the camera that follows a player.
//!
//! ```text
//!   actors    what the host knows of each body in this frame
//!     │  advance
//!   gaits     how each has moved: its stride, its lean, its swing ───► sounds
//!     │  draw
//!   mesh      triangles in batches, each with a sheet of 64×64 texels; and placed blocks
//! ```
//!
//! Start at [`Figures`].

mod actor;
mod avatar;
mod camera;
mod cracks;
mod error;
mod figures;
mod footfalls;
mod gait;
mod held;
#[doc(hidden)]
pub mod internal;
pub mod limits;
mod mesh;
mod motion;
mod sheets;
mod skin;
mod sound;
mod things;

pub use actor::{Actor, Crack};
pub use camera::{CameraMode, CameraOptions, CameraView, PlayerCamera};
pub use error::FigureError;
pub use figures::Figures;
pub use mesh::{FigureBatch, FigureMesh, PlacedBlock};
pub use sheets::SheetId;
pub use skin::Skin;
pub use sound::{Sound, SoundKind};

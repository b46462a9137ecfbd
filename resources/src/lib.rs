//! Resource packs, turned into models and pixels.
//!
//! A *stack* is the game's jar and any resource packs above it, each a zip or a folder. Loading one
//! takes three steps, and a file that cannot be used is left out and reported:
//!
//! ```text
//!   files      the stack as one folder, in which the top pack wins file by file
//!   models     blockstates and models, baked into faces        ─┐  a wardrobe, in which
//!   textures   PNG files, as tiles with mipmaps and frames     ─┘  a block table is dressed
//! ```
//!
//! [`LoadResources`] has the call, and [`Resources`] what a GPU needs. voxrt ships none of the game's
//! assets: users bring their own copy.

mod error;
mod files;
#[doc(hidden)]
pub mod internal;
pub mod limits;
mod load;
mod models;
mod report;
mod resources;
mod skins;
mod split;
mod textures;

pub use error::ResourceError;
pub use files::ResourcePack;
pub use report::{ResourceProblem, ResourceReport};
pub use resources::{LoadResources, Resources};
pub use skins::read_skin;
pub use textures::{Packing, TextureImage, TextureRegion};

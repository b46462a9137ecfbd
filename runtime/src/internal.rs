//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::allocation::{GrowthCheck, check_allocatable};
pub use crate::builder::BatchExt;
pub use crate::code::{Coded, ErrorCode};
pub use crate::data_store::{DataEntries, DataEntry};
pub use crate::dimension::DimensionExt;
pub use crate::job::JobResultExt;
pub use crate::meshes::SectionMeshExt;
pub use crate::process::ProcessBound;
pub use crate::source::requests::{Answer, ColumnData, Commit, Load, OPENING_PREFIXES, Request};
pub use crate::source::{BaseExt, JavaFacts, Pace};
pub use crate::split_error::SplitError;
pub use crate::storage::clip::UnsealedClip;
pub use crate::storage::key::column_prefix;
pub use crate::storage::reading::read_record;
pub use crate::storage::section::{CompressedSection, read_section_record, section_record};
pub use crate::storage::settings::JavaIdentity;

pub use crate::body_store::sort_key;
pub use crate::storage::seal::{seal, unseal};
pub use crate::storage::sky::{decode_sky_heights, encode_sky_heights};
pub use crate::view::{Interest, ViewExt, Window};
pub use crate::world::ThreadsExt;
pub use crate::world::biomes::WorldBiomesExt;
pub use crate::world::blocks::{DressingWorldExt, TableExt};
pub use crate::world::bodies::BodiesExt;
pub use crate::world::body_ticks::BodyTicksExt;
pub use crate::world::cell_data::DataExt;
pub use crate::world::clips::ClipsExt;
pub use crate::world::committing::CommitsExt;
pub use crate::world::jobs::JobsExt;
pub use crate::world::loading::{LoadingExt, loaded_bytes};
pub use crate::world::memory::{MemoryExt, MemoryRoom};
pub use crate::world::notes::NotesExt;
pub use crate::world::opening::{BuilderExt, OpeningExt};
pub use crate::world::placing::PlacingExt;
pub use crate::world::reads::StoredLightExt;
pub use crate::world::restoring::RestoringExt;
pub use crate::world::saving::{SavePlan, SavingExt};
pub use crate::world::settings::{ImportOrigin, SettingsExt};
pub use crate::world::streaming::StreamingExt;
pub use crate::world::ticking::{Overwrite, TickingExt};
pub use crate::world::update::UpdateExt;
pub use crate::world::viewers::WindowsExt;
pub use crate::world::writes::FeedExt;

//! What voxrt's other crates need of this one beyond its API. Any release may change all of it.
//!
//! Each trait whose name ends in `Ext` adds methods to one public type.

pub use crate::biomes::{BiomePalette, BiomesExt, TintRoom, TintSampler};
pub use crate::blocks::{
    BlockTableExt, Breaking, Choices, ExcerptReader, FaceMask, Fall, Family, Flow, FlowPace, Forms,
    Hardening, HistoryExt, LightShape, ModelExt, ModelQuadExt, Need, PackTexts, PlacementStep,
    PropertiesExt, ResolvingExt, Room, StateName, Support, SurfaceExt, TableExcerpt, TraitsExt,
    UpdateRules,
};
pub use crate::blocks::{DressingExt, Misfit, Pixels, Wardrobe};
pub use crate::blocks::{EntitiesExt, EntityBox, Limb};
pub use crate::blocks::{Motion, TurningExt};
pub use crate::collections::*;
pub use crate::kernel::*;
pub use crate::simd::SimdExt;
pub use crate::space::{BiomeTint, FaceExt, LocalPosExt};
pub use crate::srgb::light_of_srgb_bytes;
pub use crate::storage::ClipTurningExt;
pub use crate::storage::{
    BlockBoxExt, BoxArraysExt, Channel, ClipExt, ClipboardExt, EditChecksExt, Headroom,
    LightMapExt, MapBiomesExt, MapSettingsExt, MapSummary, MapVersion, PastePlan, RawLight,
    RawSection, SectionExt, SectionLight, SectionMapExt, VolumesExt, shrink_if_sparse, table_bytes,
    try_allocating,
};

/// What a [`Wardrobe`] is made of.
pub mod wardrobe {
    pub use crate::blocks::{
        BlockLooks, Case, Condition, FormerTexture, PackFace, PackShape, PackTexture, Piece,
        PieceSlot, TextureTurn, TileExt,
    };
}

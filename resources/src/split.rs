//! A load in two halves that share only bytes, for two of the npm package's modules.
//!
//! The half that reads the packs keeps the pixels, and has no world. The other dresses a world, and
//! so needs no code for zip or PNG files. The bytes hold within one release only.

use std::sync::Arc;

use voxrt_core::Tile;
use voxrt_core::internal::{DressingExt, Pixels, Wardrobe};
use voxrt_runtime::World;
use voxrt_runtime::internal::{DressingWorldExt, SplitError, check_allocatable};

use crate::load::{Loaded, load};
use crate::textures::Textures;
use crate::{ResourcePack, ResourceReport};

type Decoded = Result<(Wardrobe, ResourceReport), SplitError>;

/// Stands in for the pixels that the other half keeps.
struct KeptElsewhere;

impl Pixels for KeptElsewhere {
    fn to_png(&self, _: Tile) -> Option<Vec<u8>> {
        None
    }
}

/// Reads a stack. The bytes that it gives may tell of a failure, and there are then no textures.
pub fn decode_resources(packs: &[ResourcePack]) -> (Vec<u8>, Option<Textures>) {
    let (decoded, textures): (Decoded, _) = match load(packs) {
        Ok(Loaded { wardrobe, textures, report }) => (Ok((wardrobe, report)), Some(textures)),
        Err(error) => (Err(SplitError::of(error)), None),
    };
    (postcard::to_allocvec(&decoded).expect("plain data can be encoded"), textures)
}

/// Dresses a world in what [`decode_resources`] gave, or with no bytes in its own looks.
pub fn dress_with_decoded(world: &mut World, bytes: &[u8]) -> Result<ResourceReport, SplitError> {
    /// About how much larger a wardrobe and the table that wears it are than its bytes.
    const GROWTH: usize = 8;
    check_allocatable(bytes.len().saturating_mul(GROWTH)).map_err(SplitError::of)?;
    let (table, report) = if bytes.is_empty() {
        (world.blocks().undressed(), ResourceReport::default())
    } else {
        let decoded: Decoded =
            postcard::from_bytes(bytes).map_err(|_| SplitError::of_another_release())?;
        let (wardrobe, report) = decoded?;
        let (table, misfits) = world.blocks().dressed(wardrobe.into(), Arc::new(KeptElsewhere));
        (table, report.with_misfits(misfits))
    };
    world.take_looks(table).map_err(SplitError::of)?;
    Ok(report)
}

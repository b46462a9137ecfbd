//! What bodies move through and rays hit.

use std::fmt;

use voxrt_core::{BlockId, BlockPos, BlockTable, SectionMap};

use crate::error::Result;
use crate::internal::InputExt;
use crate::{Body, BodySource, HostGeometry, Input, StepEvents, tick};

/// A host's own storage of blocks. Any `Fn(BlockPos) -> BlockId` is one.
pub trait BlockSource: Sync {
    /// The block in a cell, or [`BlockId::UNKNOWN`] if it has not been loaded.
    ///
    /// It is only asked for cells within the coordinate range.
    fn block(&self, cell: BlockPos) -> BlockId;
}

impl<F: Fn(BlockPos) -> BlockId + Sync> BlockSource for F {
    fn block(&self, cell: BlockPos) -> BlockId {
        self(cell)
    }
}

/// A borrowed view of a world, for stepping bodies and asking about space. Making one is free.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(crate) blocks: BlockStore<'a>,
    pub(crate) table: &'a BlockTable,
    pub(crate) geometry: Option<&'a HostGeometry>,
    pub(crate) bodies: Option<&'a dyn BodySource>,
    pub(crate) settings: Settings,
}

/// What differs between dimensions, as far as it concerns movement.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub fast_lava: bool,
}

/// Where a scene's blocks are kept.
#[derive(Clone, Copy)]
pub(crate) enum BlockStore<'a> {
    /// Palettes tell at once what a whole section lacks.
    Sections(&'a SectionMap),
    Source(&'a dyn BlockSource),
}

impl<'a> Scene<'a> {
    /// The blocks of a section map.
    #[inline]
    pub fn new(map: &'a SectionMap) -> Self {
        Self::of(BlockStore::Sections(map), map.table())
    }

    /// The blocks of a host's own storage, whose ids are those of `table`.
    pub fn from_source(source: &'a dyn BlockSource, table: &'a BlockTable) -> Self {
        Self::of(BlockStore::Source(source), table)
    }

    #[inline]
    fn of(blocks: BlockStore<'a>, table: &'a BlockTable) -> Self {
        Self { blocks, table, geometry: None, bodies: None, settings: Settings::default() }
    }

    /// Adds ground that is not blocks.
    #[inline]
    pub fn with_geometry(self, geometry: &'a HostGeometry) -> Self {
        let has_effect = !geometry.is_empty() || geometry.awaits_regions;
        Self { geometry: has_effect.then_some(geometry), ..self }
    }

    /// Its geometry, if a cell in none of its regions is unknown ground.
    #[inline]
    pub(crate) fn awaited_geometry(&self) -> Option<&'a HostGeometry> {
        self.geometry.filter(|geometry| geometry.awaits_regions)
    }

    /// Adds bodies, for the rays that ask to be stopped by them. Bodies never stop one another.
    #[inline]
    pub fn with_bodies(self, bodies: &'a dyn BodySource) -> Self {
        Self { bodies: Some(bodies), ..self }
    }

    /// Sets whether lava's current is three times as strong, as in the Nether.
    #[inline]
    pub fn with_fast_lava(mut self, fast_lava: bool) -> Self {
        self.settings.fast_lava = fast_lava;
        self
    }

    /// Moves a body by one tick of 50 ms. It allocates nothing.
    ///
    /// # Errors
    /// If a number of the input is out of range. The body is then unchanged.
    #[inline]
    pub fn step(&self, body: &mut Body, input: &Input) -> Result<StepEvents> {
        input.check()?;
        Ok(tick::run(self, body, input))
    }
}

impl fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("settings", &self.settings).finish_non_exhaustive()
    }
}

//! A world, its blocks and its light.

use std::cell::RefCell;
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use voxrt::SavedName;
use voxrt::internal::BatchExt;
use voxrt::internal::LoadingExt;
use voxrt::internal::SettingsExt;
use voxrt::internal::TableExt;
use voxrt::internal::UpdateExt;
use voxrt::{
    Absent, Batch, BlockId, BlockPos, BlockTable, Clip, ColumnPos, Light, UpdateStatus, World,
    WorldBuilder, WorldError,
};
use wasm_bindgen::prelude::*;

use crate::blocks::{RawBlocks, changes, material};
use crate::convert::{area, cell_count, corners, flat, ids, light_byte, numbers, section, sized};
use crate::error::{Error, Result};
use crate::home::{Home, RawWorld};
use crate::parcel::{self, mesh_bits, mesh_options};

#[wasm_bindgen]
pub struct RawBuilder(pub(crate) WorldBuilder);

#[wasm_bindgen]
impl RawBuilder {
    /// `height` is empty, or the lowest and the highest y. A limit of 0 is the default, and a
    /// setting that is `None` is left to a save or an import.
    #[wasm_bindgen(constructor)]
    pub fn new(
        blocks: Option<RawBlocks>,
        absent_is_unknown: Option<bool>,
        height: &[i32],
        light: bool,
        sky: Option<bool>,
        coloured_light: bool,
        meshing: bool,
        mesh: u32,
        batch: u32,
        mesh_limit: usize,
        memory_limit: usize,
        fast_lava: Option<bool>,
        keep_edits: bool,
    ) -> Result<RawBuilder> {
        let batch = Batch::of_side(batch).ok_or_else(|| Error::invalid(&"batch must be 1, 2 or 4"));
        let mut builder = World::builder()
            .light(light)
            .coloured_light(coloured_light)
            .meshing(meshing)
            .mesh_options(mesh_options(mesh))
            .batch(batch?)
            .keep_edits(keep_edits);
        if let Some(is_unknown) = absent_is_unknown {
            builder = builder.absent(if is_unknown { Absent::Unknown } else { Absent::Air });
        }
        if let Some(sky) = sky {
            builder = builder.sky(sky);
        }
        if let Some(fast_lava) = fast_lava {
            builder = builder.fast_lava(fast_lava);
        }
        if let Some(blocks) = blocks {
            builder = builder.blocks(blocks.0);
        }
        if let &[min, max] = height {
            builder = builder.height(min..=max);
        }
        if mesh_limit > 0 {
            builder = builder.mesh_limit(mesh_limit);
        }
        if memory_limit > 0 {
            builder = builder.memory_limit(memory_limit);
        }
        Ok(Self(builder))
    }
}

#[wasm_bindgen]
pub struct RawClip(Clip);

#[wasm_bindgen]
impl RawClip {
    pub fn bounds(&self) -> Vec<i32> {
        corners(self.0.bounds())
    }
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(constructor)]
    pub fn new(builder: RawBuilder) -> Result<RawWorld> {
        Ok(Self(Home::Own(RefCell::new(builder.0.build()?).into())))
    }

    pub fn blocks(&self) -> RawBlocks {
        RawBlocks(self.get().blocks().clone())
    }

    pub fn resolve_block(&mut self, name: &str, is_saved: bool) -> Result<u32> {
        let world = &mut *self.get_mut();
        Ok(if is_saved { world.resolve_block(SavedName(name)) } else { world.resolve_block(name) }?
            .0)
    }

    pub fn add_colour(&mut self, rgba: u32, kind: i32) -> Result<u32> {
        Ok(self.get_mut().resolve_block((rgba.to_be_bytes(), material(kind)))?.0)
    }

    pub fn load_pack(&mut self, name: &str, json: &str) -> Result<Vec<u32>> {
        Ok(changes(self.get_mut().load_pack(&[(name, json)])?))
    }

    pub fn get_block(&self, x: i32, y: i32, z: i32) -> u32 {
        self.get().get_block([x, y, z]).0
    }

    /// A `name` takes the place of `id`.
    pub fn set_block(
        &mut self,
        x: i32,
        y: i32,
        z: i32,
        id: u32,
        name: Option<String>,
    ) -> Result<u32> {
        let before = match &name {
            Some(name) => self.get_mut().set_block([x, y, z], name),
            None => self.get_mut().set_block([x, y, z], BlockId(id)),
        };
        Ok(before?.0)
    }

    /// x, y, z and the block of each edit. `table` has the blocks, if any was named.
    pub fn set_blocks(&mut self, edits: &[i32], table: Option<RawBlocks>) -> Result {
        let edit = |&[x, y, z, block]: &[i32; 4]| (BlockPos::new(x, y, z), BlockId(block as u32));
        let edits: Vec<_> = edits.as_chunks().0.iter().map(edit).collect();
        self.with_table(table, &mut |world| world.set_blocks(&edits))
    }

    pub fn fill(&mut self, corners: &[i32], id: u32, name: Option<String>) -> Result {
        let (area, world) = (area(corners)?, &mut *self.get_mut());
        Ok(match &name {
            Some(name) => world.fill(area.min(), area.max(), name),
            None => world.fill(area.min(), area.max(), BlockId(id)),
        }?)
    }

    pub fn read_blocks(&self, corners: &[i32]) -> Result<Vec<u32>> {
        let area = area(corners)?;
        let mut blocks = vec![BlockId::AIR; cell_count(area)?];
        self.get().read_blocks(area, &mut blocks)?;
        Ok(numbers(&blocks))
    }

    pub fn write_blocks(&mut self, corners: &[i32], blocks: &[u32]) -> Result {
        Ok(self.get_mut().write_blocks(area(corners)?, &ids(blocks))?)
    }

    pub fn copy(&self, corners: &[i32]) -> Result<RawClip> {
        let area = area(corners)?;
        Ok(RawClip(self.get().copy(area.min(), area.max())?))
    }

    pub fn paste(&mut self, clip: &RawClip, x: i32, y: i32, z: i32, with_air: bool) -> Result {
        let (world, at) = (&mut *self.get_mut(), [x, y, z]);
        Ok(if with_air { world.paste(&clip.0, at) } else { world.overlay(&clip.0, at) }?)
    }

    pub fn load_section(
        &mut self,
        x: i32,
        y: i32,
        z: i32,
        palette: &[u32],
        indices: Option<Box<[u16]>>,
        longs: Option<Box<[u64]>>,
        table: Option<RawBlocks>,
    ) -> Result {
        let mut section = section(palette, indices, longs)?;
        self.with_table(table, &mut |world| world.load_section([x, y, z], take(&mut section)))
    }

    pub fn unload_section(&mut self, x: i32, y: i32, z: i32) -> bool {
        self.get_mut().unload_section([x, y, z])
    }

    pub fn section(&self, x: i32, y: i32, z: i32) -> Option<Vec<u32>> {
        self.get().section([x, y, z]).map(|section| numbers(&section.to_ids()))
    }

    pub fn sections(&self) -> Vec<i32> {
        flat(&self.get().sections())
    }

    pub fn bounds(&self) -> Option<Vec<i32>> {
        self.get().bounds().map(corners)
    }

    pub fn sky_heights(&mut self, x: i32, z: i32) -> Vec<i32> {
        self.get_mut().sky_heights(ColumnPos::new(x, z)).into()
    }

    pub fn set_sky_heights(&mut self, x: i32, z: i32, heights: &[i32]) -> Result {
        Ok(self.get_mut().set_sky_heights(ColumnPos::new(x, z), &sized("heights", heights)?)?)
    }

    pub fn forget_sky_heights(&mut self, x: i32, z: i32) {
        self.get_mut().forget_sky_heights(ColumnPos::new(x, z));
    }

    pub fn get_light(&self, x: i32, y: i32, z: i32) -> Option<u8> {
        self.get().get_light([x, y, z]).map(light_byte)
    }

    pub fn get_light_colour(&self, x: i32, y: i32, z: i32) -> Option<Vec<u8>> {
        self.get().get_light_colour([x, y, z]).map(Vec::from)
    }

    pub fn sample_light(&self, x: f64, y: f64, z: f64) -> Option<Vec<f32>> {
        let light = self.get().sample_light([x, y, z])?;
        Some([&[light.block, light.sky][..], &light.colour].concat())
    }

    /// A byte for each cell, and then one that says whether all of them are lit.
    pub fn read_light(&self, corners: &[i32]) -> Result<Vec<u8>> {
        let area = area(corners)?;
        let mut light = vec![Light::default(); cell_count(area)?];
        let is_lit = self.get().read_light(area, &mut light)?;
        Ok(light.into_iter().map(light_byte).chain([is_lit.into()]).collect())
    }

    pub fn has_light(&self) -> bool {
        self.get().has_light()
    }

    pub fn has_sky(&self) -> bool {
        self.get().has_sky()
    }

    pub fn has_fast_lava(&self) -> bool {
        self.get().dimension().fast_lava
    }

    pub fn memory_bytes(&self) -> usize {
        self.get().memory_bytes()
    }

    /// Updates light and meshes. The budget is in milliseconds, and may be infinite.
    pub fn update(&mut self, budget: f64) -> Result<u32> {
        let budget = Duration::try_from_secs_f64(budget / 1000.0).ok();
        Ok(status_number(self.get_mut().update_light_and_meshes(budget)?))
    }

    pub fn update_light(&mut self) -> Result {
        Ok(self.get_mut().update_light()?)
    }

    pub fn remesh(&mut self) {
        self.get_mut().remesh();
    }

    pub fn mesh_options(&self) -> u32 {
        mesh_bits(self.get().mesh_options())
    }

    pub fn set_mesh_options(&mut self, bits: u32) {
        self.get_mut().set_mesh_options(mesh_options(bits));
    }

    pub fn to_parcel(&self, with_sections: bool) -> Vec<u8> {
        parcel::write(&self.get(), &if with_sections { self.get().sections() } else { Vec::new() })
    }

    /// Loads a parcel's sections, or with `corners`, lays that box of them over the world.
    pub fn add_parcel(&mut self, bytes: &[u8], corners: &[i32]) -> Result {
        let parcel = parcel::read(bytes, BlockTable::clone(self.get_mut().blocks()))?;
        let area = (!corners.is_empty()).then(|| area(corners)).transpose()?;
        Ok(self.get_mut().with_grown_blocks(parcel.table, |world| match area {
            Some(area) => world.overlay(&Clip::new(area, parcel.sections), area.min()),
            None => world.import_sections(parcel.sections, parcel.dimension),
        })?)
    }
}

impl RawWorld {
    /// Makes an edit whose blocks are in a copy of the world's table, which may have grown.
    fn with_table(
        &mut self,
        table: Option<RawBlocks>,
        edit: &mut dyn FnMut(&mut World) -> std::result::Result<(), WorldError>,
    ) -> Result {
        let world = &mut *self.get_mut();
        Ok(match table.filter(|table| table.0.len() > world.blocks().len()) {
            Some(table) => world.with_grown_blocks(Arc::unwrap_or_clone(table.0), edit),
            None => edit(world),
        }?)
    }
}

pub fn status_number(status: UpdateStatus) -> u32 {
    match status {
        UpdateStatus::Done => 0,
        UpdateStatus::MeshesFull => 2,
        UpdateStatus::WaitingForJobs => 3,
        UpdateStatus::WaitingForSource => 4,
        _ => 1,
    }
}

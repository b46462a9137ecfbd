//! Viewers, and the terrain that can supply what they want.

use voxrt::terrain::Terrain;
use voxrt::{ColumnPos, SectionPos, View, ViewerId};
use wasm_bindgen::prelude::*;

use crate::blocks::RawBlocks;
use crate::convert::{flat, numbers};
use crate::error::Result;
use crate::home::RawWorld;

pub fn view(radius: u32, vertical: Option<u32>) -> View {
    vertical.map_or(View::new(radius), |vertical| View::new(radius).vertical(vertical))
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_viewer(
        &mut self,
        x: f64,
        y: f64,
        z: f64,
        radius: u32,
        vertical: Option<u32>,
    ) -> Result<f64> {
        Ok(self.get_mut().add_viewer([x, y, z], view(radius, vertical))?.0 as f64)
    }

    pub fn move_viewer(&mut self, id: f64, x: f64, y: f64, z: f64) -> Result {
        Ok(self.get_mut().move_viewer(ViewerId(id as u64), [x, y, z])?)
    }

    pub fn set_view(&mut self, id: f64, radius: u32, vertical: Option<u32>) -> Result {
        Ok(self.get_mut().set_view(ViewerId(id as u64), view(radius, vertical))?)
    }

    pub fn remove_viewer(&mut self, id: f64) -> Result {
        Ok(self.get_mut().remove_viewer(ViewerId(id as u64))?)
    }

    pub fn take_wanted(&mut self, limit: usize) -> Vec<i32> {
        flat(&self.get_mut().take_wanted(limit))
    }

    pub fn take_unwanted(&mut self) -> Vec<i32> {
        flat(&self.get_mut().take_unwanted())
    }

    pub fn is_wanted(&self, x: i32, y: i32, z: i32) -> bool {
        self.get().is_wanted([x, y, z])
    }

    pub fn progress(&mut self) -> Vec<usize> {
        let progress = self.get_mut().progress();
        vec![progress.wanted, progress.loaded, progress.published]
    }

    pub fn load_terrain(&mut self, terrain: &RawTerrain, sections: &[i32]) -> Result {
        let sections: Vec<_> = sections.as_chunks::<3>().0.iter().map(|&pos| pos.into()).collect();
        Ok(self.get_mut().load_terrain(&terrain.0, &sections)?)
    }
}

#[wasm_bindgen]
pub struct RawTerrain(Terrain);

#[wasm_bindgen]
impl RawTerrain {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, version: u32, blocks: &RawBlocks) -> Result<RawTerrain> {
        Ok(Self(Terrain::with_version(seed, version, &blocks.0)?))
    }

    pub fn spawn(&self) -> Vec<f64> {
        self.0.spawn().into()
    }

    pub fn section(&self, x: i32, y: i32, z: i32) -> Vec<u32> {
        numbers(&self.0.section(SectionPos::new(x, y, z)).to_ids())
    }

    pub fn top_section(&self, x: i32, z: i32) -> i32 {
        self.0.column(ColumnPos::new(x, z)).top_section()
    }

    pub fn sky_heights(&self, x: i32, z: i32) -> Vec<i32> {
        self.0.column(ColumnPos::new(x, z)).sky_heights().into()
    }
}

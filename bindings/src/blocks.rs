//! A block table, and what works on one with no world.

use std::sync::Arc;

use voxrt::blocks::{Material, PackChanges, ShapeBox};
use voxrt::light::{LightOptions, light_array};
use voxrt::mesh::{GLSL, WGSL, shader_table};
use voxrt::{BlockBox, BlockId, BlockTable, Light};
use wasm_bindgen::prelude::*;

use crate::convert::{cell_count, ids, light_byte};
use crate::error::Result;

#[wasm_bindgen]
pub struct RawBlocks(pub(crate) Arc<BlockTable>);

#[wasm_bindgen]
impl RawBlocks {
    #[wasm_bindgen(constructor)]
    pub fn new(builtin: bool) -> Self {
        Self(if builtin { BlockTable::builtin() } else { BlockTable::new() }.into())
    }

    /// Another handle to the same table, which costs nothing until one of them grows.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// A number that changes whenever the table does.
    pub fn revision(&self) -> usize {
        self.0.lineage().len()
    }

    pub fn id(&self, name: &str) -> Result<u32> {
        Ok(self.0.id(name)?.0)
    }

    /// Adds a colour if it is new.
    pub fn resolve(&mut self, name: &str) -> Result<u32> {
        // Growing copies a table that is shared, so it is tried last.
        match self.0.id(name) {
            Ok(id) => Ok(id.0),
            Err(_) => Ok(Arc::make_mut(&mut self.0).resolve(name)?.0),
        }
    }

    pub fn name(&self, id: u32) -> String {
        self.0.name(BlockId(id))
    }

    /// One on each line: of blocks for 0, of textures for 1, and else of tints.
    pub fn names(&self, list: u32) -> String {
        match list {
            0 => self.0.block_names().collect::<Vec<_>>().join("\n"),
            1 => self.0.texture_names().join("\n"),
            _ => self.0.tint_names().join("\n"),
        }
    }

    /// Sixteen facts, and then the texture, tint and four channels of colour of each surface.
    pub fn facts(&self, id: u32) -> Vec<f64> {
        let (table, id) = (&self.0, BlockId(id));
        let (traits, fluid) = (table.traits(id), table.traits(id).fluid);
        let [red, green, blue] = traits.emission_colour;
        let small = [
            traits.emission,
            red,
            green,
            blue,
            traits.opacity,
            traits.layer as u8,
            traits.is_air.into(),
            traits.is_cube.into(),
            traits.is_opaque_cube.into(),
            traits.collides.into(),
            table.is_placeholder(id).into(),
            fluid.map_or(0, |fluid| fluid.kind as u8),
            fluid.map_or(0, |fluid| fluid.amount),
            fluid.is_some_and(|fluid| fluid.falling).into(),
        ];
        let mut facts: Vec<f64> = small.map(f64::from).into();
        facts.extend([table.hardness(id), table.behaviour(id).friction].map(f64::from));
        for surface in table.surfaces(id) {
            facts.extend([f64::from(surface.texture), surface.tint.into()]);
            facts.extend(surface.colour.map(f64::from));
        }
        facts
    }

    pub fn shape(&self, id: u32, outline: bool) -> Vec<f64> {
        boxes(if outline { self.0.outline(BlockId(id)) } else { self.0.collision(BlockId(id)) })
    }

    pub fn shader_table(&self) -> Vec<u32> {
        shader_table(&self.0).into_flattened()
    }

    pub fn load_pack(&mut self, name: &str, json: &str) -> Result<Vec<u32>> {
        Ok(changes(Arc::make_mut(&mut self.0).load_pack(&[(name, json)])?))
    }

    pub fn add_colour(&mut self, rgba: u32, kind: i32) -> Result<u32> {
        Ok(Arc::make_mut(&mut self.0).add_colour(rgba.to_be_bytes(), material(kind))?.0)
    }

    pub fn light_array(
        &self,
        x: u16,
        y: u16,
        z: u16,
        blocks: &[u32],
        sky: bool,
    ) -> Result<Vec<u8>> {
        let last = [x, y, z].map(|cells| i32::from(cells) - 1);
        let mut light = vec![Light::default(); cell_count(BlockBox::new([0; 3], last))?];
        let mut options = LightOptions::default();
        options.sky = sky;
        light_array(&self.0, [x, y, z], &ids(blocks), options, &mut light)?;
        Ok(light.into_iter().map(light_byte).collect())
    }
}

#[wasm_bindgen]
pub fn shader_source(wgsl: bool) -> String {
    if wgsl { WGSL } else { GLSL }.into()
}

pub fn boxes(shape: &[ShapeBox]) -> Vec<f64> {
    shape.iter().flat_map(|part| [part.min, part.max]).flatten().collect()
}

/// The range of ids that were added, and then those that were redefined.
pub fn changes(changes: PackChanges) -> Vec<u32> {
    let added = [changes.added.start, changes.added.end];
    added.into_iter().chain(changes.redefined.iter().map(|id| id.0)).collect()
}

/// Glass for −1, matte for 0, and else emissive at that level.
pub fn material(kind: i32) -> Material {
    match kind {
        ..0 => Material::Glass,
        0 => Material::Matte,
        level => Material::Emissive(level as u8),
    }
}

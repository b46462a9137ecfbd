//! A compiled table as bytes, for the built-in pack. The form holds only within one build.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::expand::LazyModel;
use super::names::state_count;
use super::parts::{Cuboid, Part};
use super::table::{Origin, Property, Row, Shared};
use super::{Behaviour, BlockId, BlockTable, LightShape, Surface, Traits};

const COLUMNS: usize = 8;

/// Like values lie together, and much is stored as differences, so that it compresses well.
#[derive(Default, Serialize, Deserialize)]
struct Blob {
    names: Vec<String>,
    aliases: Vec<(String, u32)>,
    property_lists: Vec<Vec<Property>>,
    /// For each block, an index into `property_lists`.
    properties: Vec<u32>,
    /// Runs of values to add to a block's base, by state. A run that is too short repeats.
    patterns: Vec<Vec<u32>>,
    /// For each field of a row and each block: its base less the last block's, and its pattern.
    columns: [Vec<(i32, u32)>; COLUMNS],
    traits: Vec<Traits>,
    /// Each surface's texture is given less that of the one before. `None` repeats a surface.
    surfaces: Vec<Option<(i32, u8, [u8; 4])>>,
    parts: Vec<Part>,
    models: Vec<(Vec<u32>, bool)>,
    cuboids: Vec<Cuboid>,
    boxes: Vec<Vec<u32>>,
    light_shapes: Vec<LightShape>,
    behaviours: Vec<Behaviour>,
    hardnesses: Vec<f32>,
    /// Each is the name of a block, given by its index less the last one's, and an ending.
    textures: Vec<(Option<i32>, String)>,
    tints: Vec<String>,
    cull_groups: Vec<String>,
    fluid_blocks: [BlockId; 2],
}

/// Writes a table that only packs have filled.
#[cfg(not(builtin_pack))]
pub(crate) fn encode(table: &BlockTable) -> postcard::Result<Vec<u8>> {
    fn index_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
        list.iter().rposition(|known| *known == item).unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        }) as u32
    }
    fn step(last: &mut u32, next: u32) -> i32 {
        next.wrapping_sub(std::mem::replace(last, next)) as i32
    }

    let shared = &table.shared;
    let mut blob = Blob {
        traits: table.traits.clone(),
        light_shapes: shared.light_shapes.clone(),
        behaviours: shared.behaviours.clone(),
        tints: shared.tints.clone(),
        cull_groups: shared.cull_groups.clone(),
        fluid_blocks: table.fluid_blocks,
        ..Blob::default()
    };
    let mut bases = [0; COLUMNS];
    for block in &table.blocks {
        blob.names.push(block.name.to_string());
        blob.properties.push(index_of(&mut blob.property_lists, block.properties.to_vec()));
        let rows = &table.rows[block.first as usize..][..state_count(&block.properties)];
        let fields = |row: &Row| {
            let Row { traits, light_shape, model, surfaces, collision, outline, behaviour, .. } =
                *row;
            let hardness = index_of(&mut blob.hardnesses, row.hardness);
            [traits, light_shape, model, surfaces, collision, outline, behaviour, hardness]
        };
        let rows: Vec<_> = rows.iter().map(fields).collect();
        for (field, column) in blob.columns.iter_mut().enumerate() {
            let base = rows.iter().map(|row| row[field]).min().unwrap_or(0);
            let mut pattern: Vec<u32> = rows.iter().map(|row| row[field] - base).collect();
            let repeats_after = |n: &usize| pattern[*n..] == pattern[..pattern.len() - n];
            pattern.truncate((1..pattern.len()).find(repeats_after).unwrap_or(pattern.len()));
            column.push((step(&mut bases[field], base), index_of(&mut blob.patterns, pattern)));
        }
    }
    let aliases =
        table.by_name.iter().filter(|&(name, &at)| table.blocks[at as usize].name != *name);
    blob.aliases = aliases.map(|(name, &at)| (name.to_string(), at)).collect();
    blob.aliases.sort();
    let mut last = Surface::default();
    for &surface in table.surfaces.as_flattened() {
        let texture = surface.texture.wrapping_sub(last.texture) as i32;
        blob.surfaces.push((surface != last).then_some((texture, surface.tint, surface.colour)));
        last = surface;
    }
    for model in &shared.models {
        let parts = model.parts.iter().map(|&part| index_of(&mut blob.parts, part));
        blob.models.push((parts.collect(), model.shades));
    }
    for boxes in &shared.boxes {
        let boxes =
            boxes.iter().map(|shape| index_of(&mut blob.cuboids, Cuboid::from_blocks(shape)));
        blob.boxes.push(boxes.collect());
    }
    let mut last = 0;
    for texture in &shared.textures {
        let stems = (0..).zip(&blob.names).filter(|(_, name)| texture.starts_with(*name));
        blob.textures.push(match stems.max_by_key(|(_, name)| name.len()) {
            Some((at, name)) => (Some(step(&mut last, at)), texture[name.len()..].into()),
            None => (None, texture.clone()),
        });
    }
    postcard::to_allocvec(&blob)
}

/// Reads what `encode` wrote, and trusts it.
pub(super) fn decode(bytes: &[u8]) -> postcard::Result<BlockTable> {
    let blob: Blob = postcard::from_bytes(bytes)?;
    let mut stem = 0usize;
    let textures = blob.textures.into_iter().map(|(step, ending)| match step {
        Some(step) => {
            stem = stem.wrapping_add_signed(step as isize);
            [&*blob.names[stem], &ending].concat()
        }
        None => ending,
    });
    let models = blob.models.iter().map(|(parts, shades)| {
        Arc::new(LazyModel::new(parts.iter().map(|&at| blob.parts[at as usize]).collect(), *shades))
    });
    let cuboid = |&at: &u32| blob.cuboids[at as usize].to_blocks();
    let mut last = Surface::default();
    let mut surface = |change: Option<(i32, u8, [u8; 4])>| {
        if let Some((step, tint, colour)) = change {
            last = Surface { texture: last.texture.wrapping_add_signed(step), tint, colour };
        }
        last
    };
    let lists: Vec<Arc<[Property]>> = blob.property_lists.into_iter().map(Arc::from).collect();
    let states = blob.properties.iter().map(|&at| state_count(&lists[at as usize])).sum();
    let mut table = BlockTable {
        rows: Vec::with_capacity(states),
        blocks: Vec::with_capacity(blob.names.len()),
        by_name: blob.aliases.into_iter().map(|(name, at)| (name.into(), at)).collect(),
        placeholders: Default::default(),
        traits: blob.traits,
        surfaces: blob.surfaces.as_chunks().0.iter().map(|slots| slots.map(&mut surface)).collect(),
        shared: Arc::new(Shared {
            models: models.collect(),
            boxes: blob.boxes.iter().map(|boxes| boxes.iter().map(cuboid).collect()).collect(),
            light_shapes: blob.light_shapes,
            behaviours: blob.behaviours,
            textures: textures.collect(),
            tints: blob.tints,
            cull_groups: blob.cull_groups,
        }),
        fluid_blocks: blob.fluid_blocks,
        lineage: vec![super::Growth::Builtin],
    };
    table.by_name.reserve(blob.names.len());
    let (mut bases, mut rows) = ([0u32; COLUMNS], Vec::new());
    for (index, name) in blob.names.iter().enumerate() {
        let properties = &lists[blob.properties[index] as usize];
        table.push_block(name.as_str().into(), properties.clone(), Origin::Pack);
        let patterns: [_; COLUMNS] = std::array::from_fn(|field| {
            let (step, pattern) = blob.columns[field][index];
            bases[field] = bases[field].wrapping_add_signed(step);
            &blob.patterns[pattern as usize]
        });
        rows.clear();
        rows.resize(state_count(properties), bases);
        // Most fields are the same in all states of a block.
        for (field, pattern) in patterns.into_iter().enumerate().filter(|(_, p)| p.len() > 1) {
            for run in rows.chunks_mut(pattern.len()) {
                run.iter_mut().zip(pattern).for_each(|(row, more)| row[field] += more);
            }
        }
        table.rows.extend(rows.iter().map(|&row| {
            let [traits, light_shape, model, surfaces, collision, outline, behaviour, at] = row;
            let hardness = blob.hardnesses[at as usize];
            Row { traits, light_shape, model, surfaces, collision, outline, behaviour, hardness }
        }));
    }
    Ok(table)
}

//! A compiled table as bytes, for the built-in pack. The form holds only within one build.
//!
//! It is laid out to compress well: like values lie together, and much is stored as differences. Each
//! field of the rows is a column, in which a block has a base and a pattern that repeats:
//!
//! ```text
//! the model of each state of a slab   7 7 8 8 9 9
//! stored as the base                  7, less the base of the block before
//! and the pattern                     0 0 1 1 2 2, which all slabs share
//! ```

use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entities::Entities;
use super::expand::LazyModel;
use super::names::state_count;
use super::parts::{Cuboid, Part, Turn, Wear};
use super::table::{Compiled, Origin, Property, Row, Start, Surfaces};
use super::{Behaviour, BlockId, BlockTable, LightShape, Surface, Traits, UpdateRules};
use crate::space::BiomeTint;

/// The fields of a [`Row`], but for a game's own JSON and a resource pack's model, of which the
/// built-in pack has none.
const COLUMNS: usize = 11;

#[derive(Default, Serialize, Deserialize)]
struct Blob {
    /// The name of each block.
    names: Vec<String>,
    /// Other names, each with the index of its block.
    aliases: Vec<(String, u32)>,
    property_lists: Vec<Vec<Property>>,
    /// For each block, an index into `property_lists`.
    properties: Vec<u32>,
    /// What to add to a block's base, by state. A pattern that is too short repeats.
    patterns: Vec<Vec<u32>>,
    /// For each field of a row, an entry for each block.
    columns: [Vec<ColumnEntry>; COLUMNS],
    traits: Vec<Traits>,
    /// The texture of each slot of each list of surfaces: its place among those used so far, from 1 for
    /// the latest, or 0 for the next new one.
    texture_places: Vec<u32>,
    /// The colours of the same. `None` repeats those before.
    colours: Vec<Option<Colours>>,
    /// The length of each of those lists.
    surface_counts: Vec<u8>,
    parts: Vec<StoredPart>,
    /// The x, y and z of each new quad, and apart from those its u and v, as [`CornerSteps`].
    corners: Vec<CornerSteps>,
    uvs: Vec<CornerSteps>,
    /// For each model, indices into `parts`, and whether it shades.
    models: Vec<(IndexSteps, bool)>,
    cuboids: Vec<Cuboid>,
    /// For each list of boxes, indices into `cuboids`.
    boxes: Vec<IndexSteps>,
    light_shapes: Vec<LightShape>,
    behaviours: Vec<Behaviour>,
    rules: Vec<UpdateRules>,
    /// Hardnesses and resistances.
    strengths: Vec<f32>,
    textures: Vec<TextureName>,
    shape_textures: Vec<String>,
    tints: Vec<String>,
    cull_groups: Vec<String>,
    fluid_blocks: [BlockId; 2],
    entities: Entities,
}

/// Indices, each less the one before it. For the first, that is the last of the list before.
type IndexSteps = Vec<i32>;

#[derive(Serialize, Deserialize)]
enum StoredPart {
    New(Part),
    /// The next new quad.
    Quad(Wear),
    /// The part that lies so many places back, turned.
    Turned {
        back: u32,
        turn: Turn,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ColumnEntry {
    /// The block's base, less that of the block before.
    base_step: i32,
    /// An index into the patterns.
    pattern: u32,
}

/// One coordinate of a quad's four corners: the first, the steps to the second and the third, and how
/// far the last is from making a parallelogram. Each is doubled, and counts in [`ROUND`]s if even.
type CornerSteps = [i32; 4];

/// A quarter of a texel, of which most lengths are multiples.
const ROUND: i32 = 64;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Colours {
    colour: [u8; 4],
    /// Its tint and the colour of that.
    tint: Option<(u8, [u8; 3])>,
}

/// The name of a texture, which usually begins with that of a block.
#[derive(Serialize, Deserialize)]
struct TextureName {
    /// The index of that block, less the last such index.
    block_step: Option<i32>,
    ending: String,
}

#[cfg(not(builtin_pack))]
pub(crate) use writing::encode;

/// Only the build script writes a blob.
#[cfg(not(builtin_pack))]
mod writing {
    use std::collections::HashMap;

    use super::*;

    /// Writes a table that only packs have filled.
    pub(crate) fn encode(table: &BlockTable) -> postcard::Result<Vec<u8>> {
        let table = &*table.compiled;
        let mut blob = Blob {
            traits: table.traits.clone(),
            light_shapes: table.light_shapes.clone(),
            behaviours: table.behaviours.clone(),
            rules: table.rules.clone(),
            shape_textures: table.shape_textures.clone(),
            tints: table.tints.clone(),
            cull_groups: table.cull_groups.clone(),
            fluid_blocks: table.fluid_blocks,
            entities: table.entities.clone(),
            ..Blob::default()
        };
        blob.add_blocks(table);
        blob.add_aliases(table);
        blob.add_surfaces(&table.surfaces);
        blob.add_shapes(table);
        blob.add_textures(&table.textures);
        postcard::to_allocvec(&blob)
    }

    impl Blob {
        fn add_blocks(&mut self, table: &Compiled) {
            let mut last_bases = [0; COLUMNS];
            for block in &table.blocks {
                self.names.push(block.name.to_string());
                self.properties.push(intern(&mut self.property_lists, block.properties.to_vec()));
                let rows = &table.rows[block.first as usize..][..state_count(&block.properties)];
                let rows: Vec<_> = rows.iter().map(|row| self.fields_of(row)).collect();
                for (field, column) in self.columns.iter_mut().enumerate() {
                    let base = rows.iter().map(|row| row[field]).min().unwrap_or(0);
                    let mut pattern: Vec<u32> = rows.iter().map(|row| row[field] - base).collect();
                    pattern.truncate(period(&pattern));
                    column.push(ColumnEntry {
                        base_step: step_to(&mut last_bases[field], base),
                        pattern: intern(&mut self.patterns, pattern),
                    });
                }
            }
        }

        /// The reverse of [`Blob::row_of`].
        fn fields_of(&mut self, row: &Row) -> [u32; COLUMNS] {
            [
                row.traits,
                row.light_shape,
                row.model,
                row.surfaces,
                row.collision,
                row.outline,
                row.interaction,
                row.behaviour,
                row.rules,
                intern(&mut self.strengths, row.hardness),
                intern(&mut self.strengths, row.resistance),
            ]
        }

        fn add_aliases(&mut self, table: &Compiled) {
            for (name, &block) in &table.by_name {
                if table.blocks[block as usize].name != *name {
                    self.aliases.push((name.to_string(), block));
                }
            }
            self.aliases.sort();
        }

        fn add_surfaces(&mut self, surfaces: &[Surfaces]) {
            self.surface_counts = surfaces.iter().map(|list| list.len() as u8).collect();
            let mut used = vec![0];
            let mut last_colours = None;
            for surface in surfaces.iter().flat_map(|list| &**list) {
                let index = used.iter().rposition(|&texture| texture == surface.texture);
                assert!(index.is_some() || surface.texture as usize == used.len());
                self.texture_places.push(index.map_or(0, |index| used.len() - index) as u32);
                used.retain(|&texture| texture != surface.texture);
                used.push(surface.texture);
                let tint = (surface.tint != 0).then_some((surface.tint, surface.tint_colour));
                let colours = Some(Colours { colour: surface.colour, tint });
                self.colours.push(colours.filter(|_| colours != last_colours));
                last_colours = colours;
            }
        }

        fn add_shapes(&mut self, table: &Compiled) {
            let mut parts = Vec::new();
            let mut last_part = 0;
            for model in &table.models {
                let indices = model.parts.iter().map(|&part| intern(&mut parts, part));
                let steps = indices.map(|index| step_to(&mut last_part, index));
                self.models.push((steps.collect(), model.shades));
            }
            self.add_parts(&parts);

            let mut last_cuboid = 0;
            for boxes in &table.boxes {
                let cuboids = boxes.iter().map(Cuboid::from_blocks);
                let indices = cuboids.map(|cuboid| intern(&mut self.cuboids, cuboid));
                self.boxes.push(indices.map(|index| step_to(&mut last_cuboid, index)).collect());
            }
        }

        fn add_parts(&mut self, parts: &[Part]) {
            // How each turn of the parts so far comes about: from which index, and by which turn.
            let mut origins = HashMap::new();
            for (index, &part) in (0_u32..).zip(parts) {
                let stored = match origins.get(&part) {
                    Some(&(earlier, turn)) => StoredPart::Turned { back: index - earlier, turn },
                    None => self.new_part(part),
                };
                self.parts.push(stored);
                for x in (0..4).rev() {
                    for y in (0..4).rev() {
                        origins.insert(part.turned(Turn { x, y }), (index, Turn { x, y }));
                    }
                }
            }
        }

        fn new_part(&mut self, part: Part) -> StoredPart {
            let Part::Quad { corners, uvs, wear } = part else { return StoredPart::New(part) };
            self.corners.extend((0..3).map(|axis| to_steps(corners.map(|corner| corner[axis]))));
            self.uvs.extend((0..2).map(|axis| to_steps(uvs.map(|uv| uv[axis]))));
            StoredPart::Quad(wear)
        }

        fn add_textures(&mut self, textures: &[String]) {
            let mut last_block = 0;
            for texture in textures {
                let stems = (0..).zip(&self.names).filter(|(_, name)| texture.starts_with(*name));
                self.textures.push(match stems.max_by_key(|(_, name)| name.len()) {
                    Some((block, name)) => TextureName {
                        block_step: Some(step_to(&mut last_block, block)),
                        ending: texture[name.len()..].into(),
                    },
                    None => TextureName { block_step: None, ending: texture.clone() },
                });
            }
        }
    }

    fn to_steps([first, second, third, last]: [i32; 4]) -> CornerSteps {
        let steps = [first, second - first, third - second, last - (first + third - second)];
        steps.map(|step| if step % ROUND == 0 { step / ROUND * 2 } else { step * 2 + 1 })
    }

    /// The index of an item in a list, to which it is added if it is new.
    fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
        if let Some(index) = list.iter().rposition(|known| *known == item) {
            return index as u32;
        }
        list.push(item);
        list.len() as u32 - 1
    }

    /// Moves `last` to `next`, and gives the difference.
    fn step_to(last: &mut u32, next: u32) -> i32 {
        next.wrapping_sub(std::mem::replace(last, next)) as i32
    }

    /// The length after which some values repeat.
    fn period(values: &[u32]) -> usize {
        let repeats_after = |&length: &usize| values[length..] == values[..values.len() - length];
        (1..values.len()).find(repeats_after).unwrap_or(values.len())
    }
}

/// Reads what `encode` wrote, and trusts it.
pub(super) fn decode(bytes: &[u8]) -> postcard::Result<BlockTable> {
    let mut blob: Blob = postcard::from_bytes(bytes)?;
    let mut table = blob.take_lists();
    table.blocks.reserve_exact(blob.names.len());
    table.by_name.reserve(blob.names.len() + blob.aliases.len());
    for (alias, block) in &blob.aliases {
        table.by_name.insert(alias.as_str().into(), *block);
    }
    let property_lists: Vec<Arc<[Property]>> =
        take(&mut blob.property_lists).into_iter().map(Arc::from).collect();
    let states_of = |&list: &u32| state_count(&property_lists[list as usize]);
    table.rows.reserve_exact(blob.properties.iter().map(states_of).sum());

    let mut bases = [0; COLUMNS];
    let mut rows = Vec::new();
    for (block, name) in blob.names.iter().enumerate() {
        let properties = &property_lists[blob.properties[block] as usize];
        table.push_block(name.as_str().into(), properties.clone(), Origin::Pack);
        for (base, column) in bases.iter_mut().zip(&blob.columns) {
            *base = u32::wrapping_add_signed(*base, column[block].base_step);
        }
        rows.clear();
        rows.resize(state_count(properties), bases);
        blob.add_patterns(block, &mut rows);
        table.rows.extend(rows.iter().map(|fields| blob.row_of(fields)));
    }
    Ok(table.into_table())
}

/// Moves an index on by a stored difference, and gives it.
fn take_step(index: &mut usize, step: i32) -> usize {
    *index = index.wrapping_add_signed(step as isize);
    *index
}

/// The corners that some steps stand for, with one of those for each axis.
fn from_steps<const AXES: usize>(steps: &[CornerSteps]) -> [[i32; AXES]; 4] {
    let mut corners = [[0; AXES]; 4];
    for (axis, steps) in steps[..AXES].iter().enumerate() {
        let [first, along, across, skew] =
            steps.map(|step| (step >> 1) * if step & 1 == 0 { ROUND } else { 1 });
        for (corner, step) in corners.iter_mut().zip([0, along, along + across, across + skew]) {
            corner[axis] = first + step;
        }
    }
    corners
}

impl Blob {
    fn add_patterns(&self, block: usize, rows: &mut [[u32; COLUMNS]]) {
        for (field, column) in self.columns.iter().enumerate() {
            let pattern = &self.patterns[column[block].pattern as usize];
            // Most fields are the same in all states of a block.
            if pattern.len() == 1 {
                continue;
            }
            for run in rows.chunks_mut(pattern.len()) {
                for (row, offset) in run.iter_mut().zip(pattern) {
                    row[field] += offset;
                }
            }
        }
    }

    fn row_of(&self, fields: &[u32; COLUMNS]) -> Row {
        let [
            traits,
            light_shape,
            model,
            surfaces,
            collision,
            outline,
            interaction,
            behaviour,
            rules,
            hardness,
            resistance,
        ] = *fields;
        Row {
            traits,
            light_shape,
            model,
            surfaces,
            collision,
            outline,
            interaction,
            behaviour,
            rules,
            custom: 0,
            resource_model: 0,
            hardness: self.strengths[hardness as usize],
            resistance: self.strengths[resistance as usize],
        }
    }

    fn surfaces(&self) -> Vec<Surfaces> {
        let mut all = Vec::with_capacity(self.colours.len());
        let mut last = Surface::default();
        let mut used = vec![0];
        for (&place, colours) in self.texture_places.iter().zip(&self.colours) {
            let count = used.len();
            last.texture =
                if place == 0 { count as u32 } else { used.remove(count - place as usize) };
            used.push(last.texture);
            if let Some(Colours { colour, tint }) = *colours {
                let (tint, tint_colour) = tint.unwrap_or((0, Surface::WHITE));
                let biome_tint = BiomeTint::named(&self.tints[usize::from(tint)]);
                last = Surface { tint, colour, tint_colour, biome_tint, ..last };
            }
            all.push(last);
        }
        let mut left = &all[..];
        let mut lists = Vec::with_capacity(self.surface_counts.len());
        for &count in &self.surface_counts {
            let (list, rest) = left.split_at(count.into());
            lists.push(list.into());
            left = rest;
        }
        lists
    }

    fn texture_names(&self) -> Vec<String> {
        let mut block = 0;
        let mut names = Vec::with_capacity(self.textures.len());
        for TextureName { block_step, ending } in &self.textures {
            let mut stem = "";
            if let Some(step) = *block_step {
                stem = &self.names[take_step(&mut block, step)];
            }
            names.push([stem, ending].concat());
        }
        names
    }

    fn parts(&self) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::with_capacity(self.parts.len());
        let mut quads = 0;
        for stored in &self.parts {
            parts.push(match *stored {
                StoredPart::New(part) => part,
                StoredPart::Quad(wear) => {
                    let corners = from_steps(&self.corners[quads * 3..]);
                    let uvs = from_steps(&self.uvs[quads * 2..]);
                    quads += 1;
                    Part::Quad { corners, uvs, wear }
                }
                StoredPart::Turned { back, turn } => {
                    parts[parts.len() - back as usize].turned(turn)
                }
            });
        }
        parts
    }

    /// A table that has all the lists, and no state yet.
    fn take_lists(&mut self) -> Compiled {
        let parts = self.parts();
        let mut last_part = 0;
        let models = self.models.iter().map(|(steps, shades)| {
            let own = steps.iter().map(|&step| parts[take_step(&mut last_part, step)]);
            Arc::new(LazyModel::new(own.collect(), *shades))
        });
        let mut last_cuboid = 0;
        let boxes = self.boxes.iter().map(|steps| {
            let cuboids = steps.iter().map(|&step| self.cuboids[take_step(&mut last_cuboid, step)]);
            cuboids.map(Cuboid::to_blocks).collect()
        });
        Compiled {
            traits: take(&mut self.traits),
            surfaces: self.surfaces(),
            models: models.collect(),
            boxes: boxes.collect(),
            textures: self.texture_names(),
            light_shapes: take(&mut self.light_shapes),
            behaviours: take(&mut self.behaviours),
            rules: take(&mut self.rules),
            customs: vec![String::new()],
            resource_models: vec![Default::default()],
            shape_textures: take(&mut self.shape_textures),
            tints: take(&mut self.tints),
            cull_groups: take(&mut self.cull_groups),
            fluid_blocks: self.fluid_blocks,
            entities: take(&mut self.entities),
            start: Start::Builtin,
            revision: 1,
            ..Compiled::default()
        }
    }
}

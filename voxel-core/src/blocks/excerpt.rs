//! The few states of a table that one job needs, so that its bytes need not hold whole packs.
//!
//! Every process has the built-in pack. An excerpt has the job's other states, with just what light
//! and meshing read of them, and the reader writes those over the built-in ones at the same ids.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dressing::Outfit;
use super::expand::LazyModel;
use super::pack::{Index, MAX_PARTS};
use super::parts::Part;
use super::table::{Compiled, Memo, Row, Start};
use super::{
    Behaviour, BlockId, BlockTable, BlockTableExt, FaceMask, Layer, LightShape, Model, Surface,
    Traits,
};
use crate::space::BiomeTint;

/// A reader forgets the models of earlier excerpts once it has this many.
const MAX_KEPT_MODELS: usize = 4096;

/// Some states of a table. Its form holds only within one release.
#[derive(Debug, Serialize, Deserialize)]
pub struct TableExcerpt {
    models: Vec<ExcerptModel>,
    looks: Vec<Look>,
    /// Each state, with the index of its look.
    states: Vec<(BlockId, u32)>,
    fluid_blocks: [BlockId; 2],
    is_dressed: bool,
}

#[derive(Debug, Serialize, Deserialize)]
enum ExcerptModel {
    /// The model of the built-in pack that has this index.
    Builtin(u32),
    Parts {
        parts: Vec<Part>,
        shades: bool,
    },
    OfResources(Box<Outfit>),
}

/// What light and meshing read of a state. All matte colours have the same.
#[derive(Debug, Serialize, Deserialize)]
struct Look {
    traits: Traits,
    /// An index into the excerpt's models.
    model: u32,
    /// That of each of its surfaces.
    tints: Vec<Option<BiomeTint>>,
    light_shape: LightShape,
    behaviour: Behaviour,
}

impl TableExcerpt {
    /// The excerpt for cells that hold these blocks, which may repeat.
    pub fn of(table: &BlockTable, blocks: &mut dyn Iterator<Item = BlockId>) -> Self {
        let fluid_blocks = table.compiled.fluid_blocks;
        let mut excerpt = Self {
            models: Vec::new(),
            looks: Vec::new(),
            states: Vec::new(),
            fluid_blocks,
            is_dressed: table.is_dressed(),
        };
        let mut known_states = foldhash::HashSet::default();
        let mut known_looks = Index::default();
        let mut known_models = Index::default();
        for block in blocks.chain(fluid_blocks) {
            if table.is_as_built_in(block) || !table.contains(block) || !known_states.insert(block)
            {
                continue;
            }
            let row = table.row(block);
            let traits = *table.traits(block);
            let address = std::ptr::from_ref(table.lazy_model(block));
            let model =
                known_models.intern(&mut excerpt.models, &address, || table.excerpt_model(block));
            let tints = Vec::from_iter(table.surfaces(block).iter().map(|it| it.biome_tint));
            let make = || Look {
                traits,
                model,
                tints: tints.clone(),
                light_shape: *table.light_shape(block),
                behaviour: *table.behaviour(block),
            };
            let key = (traits, model, &tints, row.light_shape, row.behaviour);
            excerpt.states.push((block, known_looks.intern(&mut excerpt.looks, &key, make)));
        }
        excerpt
    }
}

impl BlockTable {
    fn excerpt_model(&self, block: BlockId) -> ExcerptModel {
        let model = self.lazy_model(block);
        let index = self.row(block).model;
        match &self.compiled.start {
            _ if model.is_of_resources => ExcerptModel::OfResources(Outfit::of(model.get()).into()),
            Start::CopyOf(builtin) if (index as usize) < builtin.models.len() => {
                ExcerptModel::Builtin(index)
            }
            _ => ExcerptModel::Parts { parts: model.parts.clone(), shades: model.shades },
        }
    }

    fn is_as_built_in(&self, block: BlockId) -> bool {
        let Some(row) = self.compiled_row(block) else { return false };
        match &self.compiled.start {
            Start::Air => false,
            Start::Builtin => true,
            // The lists only grow, so equal rows say the same.
            Start::CopyOf(builtin) => builtin.rows.get(block.0 as usize) == Some(row),
        }
    }
}

/// Makes tables from excerpts. It keeps one from each to the next, and changes only a few rows.
#[derive(Default)]
pub struct ExcerptReader {
    builtin: Option<BlockTable>,
    /// The copy that excerpts are written to.
    table: Option<BlockTable>,
    /// The states that the last excerpt had.
    written: Vec<BlockId>,
    /// The models that excerpts have added to the table.
    models: Index,
}

impl ExcerptReader {
    /// A table that lights and meshes an excerpt's blocks as their own would, unless the excerpt is
    /// damaged. It knows nothing else of them, not even their names.
    pub fn read(&mut self, excerpt: &TableExcerpt) -> Option<BlockTable> {
        let builtin = &*self.builtin.get_or_insert_with(BlockTable::builtin);
        let has_builtin_fluids = excerpt.fluid_blocks == builtin.compiled.fluid_blocks;
        if excerpt.states.is_empty() && has_builtin_fluids && !excerpt.is_dressed {
            return Some(builtin.clone());
        }
        let table = self.table.get_or_insert_with(|| builtin.clone());
        let compiled = table.compiled_mut();
        for block in self.written.drain(..) {
            write_row(compiled, block, *builtin.row(block));
        }
        compiled.traits.truncate(builtin.compiled.traits.len());
        compiled.light_shapes.truncate(builtin.compiled.light_shapes.len());
        compiled.behaviours.truncate(builtin.compiled.behaviours.len());
        compiled.surfaces.truncate(builtin.compiled.surfaces.len());
        let builtin_models = builtin.compiled.models.len();
        if compiled.models.len() > builtin_models + MAX_KEPT_MODELS {
            compiled.models.truncate(builtin_models);
            self.models = Index::default();
        }

        let mut models = Vec::new();
        for model in &excerpt.models {
            models.push(model.add_to(compiled, builtin_models, &mut self.models)?);
        }
        let mut rows = Vec::new();
        for look in &excerpt.looks {
            rows.push(look.add_to(compiled, *models.get(look.model as usize)?)?);
        }
        for &(block, look) in &excerpt.states {
            let row = *rows.get(look as usize)?;
            let is_air_changed = block == BlockId::AIR
                && compiled.traits[row.traits as usize] != *builtin.traits(block);
            if block.0 as usize >= BlockTable::MAX_STATES || is_air_changed {
                return None;
            }
            self.written.push(block);
            write_row(compiled, block, row);
        }
        compiled.fluid_blocks = excerpt.fluid_blocks;
        compiled.is_excerpt_of_dressed = excerpt.is_dressed;
        compiled.has_own_fluids = excerpt.looks.iter().any(|look| look.traits.is_own_fluid);
        Some(table.clone())
    }
}

fn write_row(compiled: &mut Compiled, block: BlockId, row: Row) {
    let index = block.0 as usize;
    if compiled.rows.len() <= index {
        compiled.rows.resize(index + 1, Row::PLAIN);
        compiled.memos.resize(index + 1, Memo::default());
    }
    compiled.rows[index] = row;
    compiled.memos[index] = Memo::default();
}

impl ExcerptModel {
    /// Its index in a table that starts with so many built-in models, unless no pack could have
    /// defined it.
    fn add_to(&self, compiled: &mut Compiled, builtin: usize, known: &mut Index) -> Option<u32> {
        let make: &dyn Fn() -> LazyModel = match self {
            Self::Builtin(index) => return ((*index as usize) < builtin).then_some(*index),
            Self::Parts { parts, shades }
                if parts.len() <= MAX_PARTS && parts.iter().all(Part::is_valid) =>
            {
                &|| LazyModel::new(parts.clone(), *shades)
            }
            Self::OfResources(outfit) if outfit.is_valid() => {
                &|| LazyModel::of_resources(outfit.to_model())
            }
            _ => return None,
        };
        // Floats have no hash, so its bytes stand for it.
        let bytes = postcard::to_allocvec(self).ok()?;
        Some(known.intern(&mut compiled.models, &bytes, || Arc::new(make())))
    }
}

impl Look {
    /// Its row, unless no pack could have defined it.
    fn add_to(&self, compiled: &mut Compiled, model: u32) -> Option<Row> {
        if !self.agrees_with(compiled.models[model as usize].get()) {
            return None;
        }
        let traits = compiled.traits.len() as u32;
        compiled.traits.push(self.traits);
        let light_shape = compiled.light_shapes.len() as u32;
        compiled.light_shapes.push(self.light_shape);
        let behaviour = compiled.behaviours.len() as u32;
        compiled.behaviours.push(self.behaviour);
        let surfaces = compiled.surfaces.len() as u32;
        let with_tint = |&biome_tint| Surface { biome_tint, ..Surface::default() };
        compiled.surfaces.push(self.tints.iter().map(with_tint).collect());
        Some(Row { traits, light_shape, model, surfaces, behaviour, ..Row::PLAIN })
    }

    fn agrees_with(&self, model: &Model) -> bool {
        let traits = &self.traits;
        let levels = traits.emission_colour.into_iter().chain([traits.emission, traits.opacity]);
        levels.max() <= Some(15)
            && traits.fluid.is_none_or(|fluid| (1..=8).contains(&fluid.amount))
            && model.quads.len() <= Model::MAX_QUADS
            && traits.with_model(model) == *traits
            && (!traits.is_opaque_cube || traits.layer == Layer::Opaque)
            && traits.has_light_shape == (self.light_shape != [FaceMask::EMPTY; 6])
    }
}

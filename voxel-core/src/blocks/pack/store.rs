//! Turns the facts of a state into a row of the table, sharing whatever the table already has.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::facts::{Blocker, BySlot, Facts};
use super::json::{Node, Result};
use super::shapes::check_count;
use crate::Face;
use crate::blocks::expand::LazyModel;
use crate::blocks::growth::light_levels;
use crate::blocks::parts::{CELL, Cuboid, Part, SIDE, Turn, light_shape};
use crate::blocks::table::{Row, Surfaces};
use crate::blocks::{
    Behaviour, BlockId, BlockTable, FaceMask, Layer, LightShape, Model, Surface, Traits,
};

/// The most quads in the models that one load adds, together.
const MAX_NEW_QUADS: usize = 1 << 20;

/// A table, with indexes of its lists.
pub(super) struct Store {
    pub table: BlockTable,
    traits: Index<Traits>,
    surfaces: Index<Surfaces>,
    models: Index<(Vec<Part>, bool)>,
    boxes: Index<Vec<Cuboid>>,
    light_shapes: Index<LightShape>,
    /// By their bytes, as floats have no hash.
    behaviours: Index<Vec<u8>>,
    textures: Index<String>,
    tints: Index<String>,
    cull_groups: Index<String>,
    new_quads: usize,
}

struct Index<K>(HashMap<K, u32>);

impl<K: Eq + Hash> Index<K> {
    fn of<T>(list: &[T], key: impl Fn(&T) -> K) -> Self {
        Self(list.iter().map(key).zip(0..list.len() as u32).rev().collect())
    }

    fn add<T>(&mut self, list: &mut Vec<T>, key: K, make: impl FnOnce(&K) -> T) -> u32 {
        *self.0.entry(key).or_insert_with_key(|key| {
            list.push(make(key));
            list.len() as u32 - 1
        })
    }
}

/// What `{name}` and `{each}` stand for.
pub(super) struct Names<'a> {
    pub block: &'a str,
    pub member: &'a str,
}

impl Store {
    pub fn new(table: BlockTable) -> Self {
        let shared = &table.shared;
        Self {
            traits: Index::of(&table.traits, Clone::clone),
            surfaces: Index::of(&table.surfaces, Clone::clone),
            models: Index::of(&shared.models, |model| (model.parts.clone(), model.shades)),
            boxes: Index::of(&shared.boxes, |list| list.iter().map(Cuboid::from_blocks).collect()),
            light_shapes: Index::of(&shared.light_shapes, Clone::clone),
            behaviours: Index::of(&shared.behaviours, bytes),
            textures: Index::of(&shared.textures, Clone::clone),
            tints: Index::of(&shared.tints, Clone::clone),
            cull_groups: Index::of(&shared.cull_groups, Clone::clone),
            new_quads: 0,
            table,
        }
    }

    pub fn add(&mut self, facts: &Facts, names: &Names, node: Node) -> Result<Row> {
        for parts in [&facts.model, &facts.collision, &facts.outline, &facts.interaction] {
            check_count(node, parts)?;
        }
        let solids = |parts: &[Part]| -> Vec<Cuboid> {
            parts.iter().filter_map(|part| part.turned(facts.turn).solid()).collect()
        };
        let collision = solids(&facts.collision);
        let outline = solids(&facts.outline);
        let interaction = solids(&facts.interaction);
        let light_shape = match &facts.light_shape {
            Blocker::Outline => light_shape(&outline),
            Blocker::Parts(parts) => light_shape(&solids(parts)),
            Blocker::Masks(masks) => **masks,
        };
        let model = self.add_model(facts, node)?;
        let surfaces = self.add_surfaces(facts, names, node)?;
        let shared = Arc::make_mut(&mut self.table.shared);
        let group = names.fill(&facts.cull_group);
        let traits = Traits {
            has_light_shape: light_shape != [FaceMask::EMPTY; 6],
            collides: !collision.is_empty(),
            is_full_collision: collision == [Cuboid::FULL],
            collision_overhangs: collision.iter().any(Cuboid::leaves_cell),
            outline_overhangs: outline.iter().any(Cuboid::leaves_cell),
            cull_group: self.cull_groups.add(&mut shared.cull_groups, group, Clone::clone),
            ..visible_traits(facts, shared.models[model as usize].get())
        };
        if facts.opaque_cube == Some(true) && !traits.is_opaque_cube {
            return Err(node.error("an `opaque_cube` must be a full cube in the opaque layer"));
        }
        let solid = facts.solid.unwrap_or_else(|| is_bulky(&collision));
        let suffocating = facts.suffocating.unwrap_or(solid && traits.is_full_collision);
        let behaviour = Behaviour { solid, suffocating, ..facts.behaviour };
        let [collision, outline, interaction] = [collision, outline, interaction].map(|boxes| {
            self.boxes
                .add(&mut shared.boxes, boxes, |list| list.iter().map(|b| b.to_blocks()).collect())
        });
        Ok(Row {
            traits: self.traits.add(&mut self.table.traits, traits, Clone::clone),
            light_shape: self.light_shapes.add(&mut shared.light_shapes, light_shape, Clone::clone),
            model,
            surfaces,
            collision,
            outline,
            interaction,
            behaviour: self
                .behaviours
                .add(&mut shared.behaviours, bytes(&behaviour), |_| behaviour),
            hardness: facts.hardness,
        })
    }

    fn add_model(&mut self, facts: &Facts, node: Node) -> Result<u32> {
        let turn = |part: &Part| match part.turned(facts.turn) {
            Part::Box { bounds, slots, grain: Turn::NONE } if facts.turn_textures => {
                Part::Box { bounds, slots, grain: facts.turn }
            }
            turned => turned,
        };
        let parts: Vec<Part> = facts.model.iter().map(turn).collect();
        let shades = facts.shades.unwrap_or(facts.layer == Layer::Opaque) && !parts.is_empty();
        let models = &mut Arc::make_mut(&mut self.table.shared).models;
        let known = models.len();
        let index = self.models.add(models, (parts, shades), |(parts, shades)| {
            Arc::new(LazyModel::new(parts.clone(), *shades))
        });
        if let Some(model) = models.get(known) {
            let quads = model.get().quads.len();
            self.new_quads += quads;
            if quads > Model::MAX_QUADS || self.new_quads > MAX_NEW_QUADS {
                return Err(node.error(format_args!(
                    "a model may have at most {} quads, and all of a pack's models {MAX_NEW_QUADS}",
                    Model::MAX_QUADS
                )));
            }
        }
        Ok(index)
    }

    fn add_surfaces(&mut self, facts: &Facts, names: &Names, node: Node) -> Result<u32> {
        let shared = Arc::make_mut(&mut self.table.shared);
        let mut surfaces = Surfaces::default();
        for (slot, surface) in surfaces.iter_mut().enumerate() {
            let texture = names.fill(&facts.texture.get(slot));
            let tint =
                self.tints.add(&mut shared.tints, names.fill(&facts.tint.get(slot)), Clone::clone);
            *surface = Surface {
                texture: self.textures.add(&mut shared.textures, texture, Clone::clone),
                tint: tint
                    .try_into()
                    .map_err(|_| node.error("a table may have at most 255 tints"))?,
                colour: facts.colour.get(slot),
            };
        }
        Ok(self.surfaces.add(&mut self.table.surfaces, surfaces, Clone::clone))
    }

    /// The facts that give the row of an existing state, for a block that is `like` it.
    pub fn facts(&self, id: BlockId) -> Facts {
        let (table, shared) = (&self.table, &self.table.shared);
        let (traits, behaviour) = (table.traits(id), *table.behaviour(id));
        let model = &shared.models[table.model_index(id) as usize];
        let parts =
            |boxes: &[_]| boxes.iter().map(|b| Part::plain(Cuboid::from_blocks(b))).collect();
        let surfaces = table.surfaces(id);
        let [r, g, b] = traits.emission_colour;
        // What follows from the rest is left open, so that it follows a new shape or layer too.
        let unless = |value: bool, usual: bool| (value != usual).then_some(value);
        let boxes: Vec<Cuboid> = table.collision(id).iter().map(Cuboid::from_blocks).collect();
        let is_opaque = traits.layer == Layer::Opaque;
        Facts {
            model: model.parts.clone(),
            collision: parts(table.collision(id)),
            outline: parts(table.outline(id)),
            interaction: parts(table.interaction_shape(id)),
            light_shape: Blocker::Masks(Box::new(*table.light_shape(id))),
            turn: Turn::NONE,
            turn_textures: false,
            texture: by_slot(surfaces, |s| shared.textures[s.texture as usize].as_str().into()),
            tint: by_slot(surfaces, |s| shared.tints[s.tint as usize].as_str().into()),
            colour: by_slot(surfaces, |surface| surface.colour),
            layer: traits.layer,
            cull_group: shared.cull_groups[traits.cull_group as usize].as_str().into(),
            shades: unless(model.shades, is_opaque).filter(|_| traits.has_quads),
            opaque_cube: unless(traits.is_opaque_cube, traits.is_cube && is_opaque),
            air: traits.is_air,
            emission: traits.emission,
            light_colour: [r, g, b, 255],
            opacity: Some(traits.opacity).filter(|&opacity| opacity != usual_opacity(traits)),
            fluid: traits.fluid,
            hardness: table.hardness(id),
            solid: unless(behaviour.solid, is_bulky(&boxes)),
            suffocating: unless(behaviour.suffocating, behaviour.solid && traits.is_full_collision),
            behaviour,
        }
    }
}

impl Names<'_> {
    fn fill(&self, text: &str) -> String {
        text.replace("{name}", self.block).replace("{each}", self.member)
    }
}

fn by_slot<T: PartialEq>(surfaces: &[Surface], read: impl Fn(&Surface) -> T) -> BySlot<T> {
    let uniform = surfaces.iter().all(|surface| read(surface) == read(&surfaces[0]));
    BySlot(std::array::from_fn(|slot| {
        (!uniform || slot == SIDE as usize).then(|| read(&surfaces[slot]))
    }))
}

fn bytes(behaviour: &Behaviour) -> Vec<u8> {
    postcard::to_allocvec(behaviour).expect("a behaviour is plain data")
}

fn visible_traits(facts: &Facts, model: &Model) -> Traits {
    let is_cube = model.cover == [FaceMask::FULL; 6]
        && model.quads.iter().map(|quad| quad.cull).eq(Face::ALL.map(Some));
    let mut traits = Traits {
        emission: facts.emission,
        emission_colour: light_levels(facts.emission, facts.light_colour),
        layer: facts.layer,
        fluid: facts.fluid,
        is_air: facts.air,
        has_quads: !model.quads.is_empty(),
        is_cube,
        is_opaque_cube: is_cube && facts.layer == Layer::Opaque && facts.opaque_cube != Some(false),
        shades: model.octants != 0,
        overhangs: !model.overhang.is_empty(),
        ..Traits::default()
    };
    traits.opacity = facts.opacity.unwrap_or(usual_opacity(&traits));
    traits
}

fn usual_opacity(traits: &Traits) -> u8 {
    if traits.is_opaque_cube { 15 } else { u8::from(traits.fluid.is_some()) }
}

/// The game's test for a solid block: its bounds are a block high, or average 35/48 of a block.
fn is_bulky(boxes: &[Cuboid]) -> bool {
    let size = [0, 1, 2].map(|i| {
        let (min, max) =
            (boxes.iter().map(|b| b.min[i]).min(), boxes.iter().map(|b| b.max[i]).max());
        max.unwrap_or(0) - min.unwrap_or(0)
    });
    size[1] >= CELL || size.iter().sum::<i32>() * 16 >= 35 * CELL
}

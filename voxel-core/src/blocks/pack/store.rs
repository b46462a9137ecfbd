//! Turns the facts of a state into a row of the table, sharing whatever the table already has.

use std::sync::Arc;

use super::facts::{BySlot, Facts, LightShapeSource};
use super::index::Index;
use super::json::{Node, Result};
use super::rule_keys::MAX_LIST;
use super::shapes::{Shapes, check_count};
use crate::Face;
use crate::blocks::expand::LazyModel;
use crate::blocks::growth::light_levels;
use crate::blocks::parts::{
    CELL, Cuboid, Part, SIDE, SLOT_OF_SIDE, SLOTS, Turn, USUAL_SLOTS, light_shape, named_wears,
};
use crate::blocks::table::{Row, Surfaces};
use crate::blocks::{
    Behaviour, BlockId, BlockTable, BlockTableExt, FaceMask, Layer, Model, ShapeBox, Surface,
    Traits, UpdateRules,
};
use crate::space::BiomeTint;

/// The most quads in the models that one load adds, together.
const MAX_NEW_QUADS: usize = 1 << 20;
/// The resistance of a block that cannot be broken, unless it has its own.
const UNBREAKABLE_RESISTANCE: f32 = 3_600_000.0;

/// A table, with indexes of its lists.
pub(super) struct Store {
    pub table: BlockTable,
    traits: Index,
    surfaces: Index,
    models: Index,
    boxes: Index,
    light_shapes: Index,
    behaviours: Index,
    rules: Index,
    customs: Index,
    resource_models: Index,
    textures: Index,
    tints: Index,
    cull_groups: Index,
    /// The quads in the models that this load has added.
    new_quads: usize,
}

/// What `{name}` and `{each}` stand for.
pub(super) struct NameParts<'a> {
    pub block: &'a str,
    pub member: &'a str,
}

impl Store {
    pub fn new(table: BlockTable) -> Self {
        let lists = &table.compiled;
        Self {
            traits: Index::of(lists.traits.iter()),
            surfaces: Index::of(lists.surfaces.iter()),
            models: Index::of(lists.models.iter().map(|model| (&model.parts, model.shades))),
            boxes: Index::of(lists.boxes.iter().map(|boxes| cuboids(boxes))),
            light_shapes: Index::of(lists.light_shapes.iter()),
            behaviours: Index::of(lists.behaviours.iter().map(behaviour_key)),
            rules: Index::of(lists.rules.iter()),
            customs: Index::of(lists.customs.iter()),
            resource_models: Index::of(lists.resource_models.iter()),
            textures: Index::of(lists.textures.iter()),
            tints: Index::of(lists.tints.iter()),
            cull_groups: Index::of(lists.cull_groups.iter()),
            new_quads: 0,
            table,
        }
    }

    pub fn add(
        &mut self,
        facts: &Facts,
        names: &NameParts,
        shapes: &Shapes,
        node: Node,
    ) -> Result<Row> {
        for parts in [&facts.model, &facts.collision, &facts.outline, &facts.interaction] {
            check_count(node, parts)?;
        }
        let solids = |parts: &[Part]| -> Vec<Cuboid> {
            parts.iter().filter_map(|part| part.turned(facts.turn).solid()).collect()
        };
        let collision = solids(&facts.collision);
        let outline = solids(&facts.outline);
        let interaction = solids(&facts.interaction);
        if facts.offset_shapes && facts.fitting.offset.is_some() {
            let near = -CELL * 3 / 4..=CELL * 7 / 4;
            let is_near = |it: &Cuboid| it.min.iter().chain(&it.max).all(|at| near.contains(at));
            if !collision.iter().chain(&outline).all(is_near) {
                return Err(node.error("with `offset_shapes`, a box must stay within -12 to 28"));
            }
        }
        let light_shape = match &facts.light_shape {
            LightShapeSource::Outline => light_shape(&outline),
            LightShapeSource::Parts(parts) => light_shape(&solids(parts)),
            LightShapeSource::Masks(masks) => **masks,
        };
        let parts = model_of(facts, names, shapes, node)?;
        let model = self.add_model(facts, &parts, node)?;
        let surfaces = self.add_surfaces(facts, &parts, names, shapes, node)?;
        let resource_model = self.add_resource_model(facts, names);
        let rules = self.add_rules(facts, names, node)?;
        let is_own_fluid = self.is_own_fluid(facts, names);
        let lists = self.table.compiled_mut();
        let group = names.fill(&facts.cull_group);
        let offset = facts.fitting.offset.filter(|_| facts.offset_shapes);
        let traits = Traits {
            has_light_shape: light_shape != [FaceMask::EMPTY; 6],
            collides: !collision.is_empty(),
            is_full_collision: collision == [Cuboid::FULL] && offset.is_none(),
            collision_overhangs: may_leave_cell(&collision, offset),
            outline_overhangs: may_leave_cell(&outline, offset),
            is_upper_half: lists.rules[rules as usize].other_half == Some(Face::Down),
            is_own_fluid,
            cull_group: self.cull_groups.intern_value(&mut lists.cull_groups, &group),
            ..visible_traits(facts, lists.models[model as usize].get())
        };
        if facts.opaque_cube == Some(true) && !traits.is_opaque_cube {
            return Err(node.error("an `opaque_cube` must be a full cube in the opaque layer"));
        }
        let solid = facts.solid.unwrap_or_else(|| is_bulky(&collision));
        let suffocating = facts.suffocating.unwrap_or(solid && traits.is_full_collision);
        let behaviour = Behaviour { solid, suffocating, ..facts.behaviour };
        let mut add_boxes = |cuboids: &Vec<Cuboid>| {
            let to_boxes = || cuboids.iter().map(|cuboid| cuboid.to_blocks()).collect();
            self.boxes.intern(&mut lists.boxes, cuboids, to_boxes)
        };
        Ok(Row {
            traits: self.traits.intern_value(&mut lists.traits, &traits),
            light_shape: self.light_shapes.intern_value(&mut lists.light_shapes, &light_shape),
            model,
            surfaces,
            collision: add_boxes(&collision),
            outline: add_boxes(&outline),
            interaction: add_boxes(&interaction),
            behaviour: self.behaviours.intern(
                &mut lists.behaviours,
                &behaviour_key(&behaviour),
                || behaviour,
            ),
            rules,
            custom: self
                .customs
                .intern(&mut lists.customs, &facts.custom, || facts.custom.to_string()),
            resource_model,
            hardness: facts.hardness,
            resistance: facts.resistance.unwrap_or(usual_resistance(facts.hardness)),
        })
    }

    fn add_rules(&mut self, facts: &Facts, names: &NameParts, node: Node) -> Result<u32> {
        let mut rules: UpdateRules = facts.rules.clone();
        if rules.tags.len() > MAX_LIST {
            return Err(node.error(format_args!("a block may have at most {MAX_LIST} tags")));
        }
        for (_, link) in rules.links_mut() {
            *link = names.fill(link);
        }
        rules.fence_group = names.fill(&rules.fence_group);
        // Sides turn with the shapes.
        rules.other_half = rules.other_half.map(|side| facts.turn.face(side));
        for (side, _) in rules.support.iter_mut().flat_map(|support| &mut support.sides) {
            *side = facts.turn.face(*side);
        }
        Ok(self.rules.intern_value(&mut self.table.compiled_mut().rules, &rules))
    }

    /// Whether a state flows, and another block already draws its kind of fluid.
    fn is_own_fluid(&self, facts: &Facts, names: &NameParts) -> bool {
        let (Some(fluid), Some(_)) = (facts.fluid, &facts.rules.flow) else { return false };
        let usual = self.table.fluid_block(fluid.kind);
        self.table.contains(usual) && self.table.block_name(usual) != names.block
    }

    fn add_model(&mut self, facts: &Facts, parts: &[Part], node: Node) -> Result<u32> {
        let turn = |part: &Part| match part.turned(facts.turn) {
            Part::Box { bounds, slots, grain: Turn::NONE } if facts.turn_textures => {
                Part::Box { bounds, slots, grain: facts.turn }
            }
            turned => turned,
        };
        let parts: Vec<Part> = parts.iter().map(turn).collect();
        let shades = facts.shades.unwrap_or(facts.layer == Layer::Opaque) && !parts.is_empty();
        let models = &mut self.table.compiled_mut().models;
        let next_index = models.len();
        let make = || Arc::new(LazyModel::new(parts.clone(), shades));
        let index = self.models.intern(models, &(&parts, shades), make);
        if let Some(new_model) = models.get(next_index) {
            let quads = new_model.get().quads.len();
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

    fn add_resource_model(&mut self, facts: &Facts, names: &NameParts) -> u32 {
        if facts.resource_model.is_empty() {
            return 0;
        }
        let turn = if facts.turn == Turn::NONE { facts.resource_turn } else { facts.turn };
        let named = (names.fill(&facts.resource_model), turn);
        self.resource_models.intern_value(&mut self.table.compiled_mut().resource_models, &named)
    }

    fn add_surfaces(
        &mut self,
        facts: &Facts,
        parts: &[Part],
        names: &NameParts,
        shapes: &Shapes,
        node: Node,
    ) -> Result<u32> {
        let lists = self.table.compiled_mut();
        let mut surfaces = Vec::new();
        for slot in 0..SLOTS.len() {
            let texture = names.fill(&facts.texture.get(slot));
            let tint_name = names.fill(&facts.tint.get(slot));
            let tint = self.tints.intern_value(&mut lists.tints, &tint_name);
            let biome_tint = BiomeTint::named(&tint_name);
            let fixed_colour = facts.tint_colour.filter(|_| tint != 0).unwrap_or(Surface::WHITE);
            surfaces.push(Surface {
                texture: self.textures.intern_value(&mut lists.textures, &texture),
                tint: tint
                    .try_into()
                    .map_err(|_| node.error("a table may have at most 255 tints"))?,
                colour: facts.colour.get(slot),
                tint_colour: biome_tint.map_or(fixed_colour, BiomeTint::default_colour),
                biome_tint,
            });
        }
        for wear in named_wears(parts) {
            let name = shapes.texture_name(wear.texture);
            let texture = self.textures.intern_value(&mut lists.textures, &name);
            surfaces.push(Surface { texture, ..surfaces[usize::from(wear.slot)] });
        }
        let is_needed =
            |slot: usize| facts.has_own(slot) || parts.iter().any(|part| part.wears(slot as u8));
        if surfaces.len() == SLOTS.len() && !(USUAL_SLOTS..SLOTS.len()).any(is_needed) {
            surfaces.truncate(USUAL_SLOTS);
        }
        Ok(self.surfaces.intern_value(&mut lists.surfaces, &Surfaces::from(surfaces)))
    }

    /// The facts that give the row of an existing state, for a block that is `like` it.
    pub fn facts(&self, id: BlockId) -> Facts {
        let table = &self.table;
        let lists = &table.compiled;
        let traits = table.traits(id);
        let behaviour = *table.behaviour(id);
        let model = table.lazy_model(id);
        let parts = |boxes| cuboids(boxes).into_iter().map(Part::plain).collect();
        let surfaces = table.surfaces(id);
        let [red, green, blue] = traits.emission_colour;
        let is_opaque = traits.layer == Layer::Opaque;
        let (resource_model, resource_turn) =
            &lists.resource_models[table.row(id).resource_model as usize];
        Facts {
            model: model.parts.clone(),
            collision: parts(table.collision(id)),
            outline: parts(table.outline(id)),
            interaction: parts(table.interaction_shape(id)),
            light_shape: LightShapeSource::Masks(Box::new(*table.light_shape(id))),
            turn: Turn::NONE,
            turn_textures: false,
            texture: by_slot(surfaces, |surface| {
                lists.textures[surface.texture as usize].as_str().into()
            }),
            tint: by_slot(surfaces, |surface| lists.tints[surface.tint as usize].as_str().into()),
            tint_colour: surfaces.iter().find(|it| it.tint != 0).map(|it| it.tint_colour),
            colour: by_slot(surfaces, |surface| surface.colour),
            resource_model: resource_model.as_str().into(),
            resource_turn: *resource_turn,
            fitting: traits.fitting,
            offset_shapes: traits.shape_offset.is_some(),
            full_bright: traits.is_full_bright,
            layer: traits.layer,
            cull_group: lists.cull_groups[traits.cull_group as usize].as_str().into(),
            shades: if traits.has_quads { unless_usual(model.shades, is_opaque) } else { None },
            opaque_cube: unless_usual(traits.is_opaque_cube, traits.is_cube && is_opaque),
            air: traits.is_air,
            emission: traits.emission,
            light_colour: [red, green, blue, 255],
            opacity: unless_usual(traits.opacity, usual_opacity(traits)),
            fluid: traits.fluid,
            hardness: table.hardness(id),
            solid: unless_usual(behaviour.solid, is_bulky(&cuboids(table.collision(id)))),
            suffocating: unless_usual(
                behaviour.suffocating,
                behaviour.solid && traits.is_full_collision,
            ),
            behaviour,
            resistance: unless_usual(table.resistance(id), usual_resistance(table.hardness(id))),
            rules: table.update_rules(id).clone(),
            custom: table.custom(id).unwrap_or_default().into(),
            stated: Vec::new(),
        }
    }
}

impl NameParts<'_> {
    fn fill(&self, text: &str) -> String {
        text.replace("{name}", self.block).replace("{each}", self.member)
    }
}

fn by_slot<T: PartialEq>(surfaces: &[Surface], read: impl Fn(&Surface) -> T) -> BySlot<T> {
    let uniform = surfaces.iter().all(|surface| read(surface) == read(&surfaces[0]));
    let side = read(&surfaces[usize::from(SIDE)]);
    BySlot(std::array::from_fn(|slot| {
        let value = read(surfaces.get(slot)?);
        let is_own = if slot < USUAL_SLOTS { !uniform } else { value != side };
        (is_own || slot == usize::from(SIDE)).then_some(value)
    }))
}

/// A state's model before it is turned. Its sides wear the slots that are for them alone, where the
/// state has those, and its textures have the names that they stand for.
fn model_of(facts: &Facts, names: &NameParts, shapes: &Shapes, node: Node) -> Result<Vec<Part>> {
    let mut parts = facts.model.clone();
    for (face, own) in Face::ALL.into_iter().zip(SLOT_OF_SIDE) {
        // The model of the block that it is `like` wears the slot already, perhaps turned.
        let is_worn = facts.model.iter().any(|part| part.wears(own));
        if usize::from(own) >= USUAL_SLOTS && facts.has_own(own.into()) && !is_worn {
            let slots = parts.iter_mut().filter_map(|part| part.slot_toward(face));
            slots.filter(|slot| **slot == SIDE).for_each(|slot| *slot = own);
        }
    }
    for part in &mut parts {
        if let Part::Quad { wear, .. } = part
            && wear.texture != 0
        {
            let name = names.fill(&shapes.texture_name(wear.texture));
            wear.texture = shapes.texture_number(name, node)?;
        }
    }
    Ok(parts)
}

/// What follows from the rest of a state is left open, so that it follows a new shape or layer too.
fn unless_usual<T: PartialEq>(value: T, usual: T) -> Option<T> {
    if value == usual { None } else { Some(value) }
}

fn cuboids(boxes: &[ShapeBox]) -> Vec<Cuboid> {
    boxes.iter().map(Cuboid::from_blocks).collect()
}

/// A behaviour's floats have no hash, so its bytes stand for it.
fn behaviour_key(behaviour: &Behaviour) -> Vec<u8> {
    postcard::to_allocvec(behaviour).expect("a behaviour is plain data")
}

fn visible_traits(facts: &Facts, model: &Model) -> Traits {
    let offset = facts.fitting.offset.filter(|_| facts.offset_shapes);
    let mut traits = Traits {
        emission: facts.emission,
        emission_colour: light_levels(facts.emission, facts.light_colour),
        layer: facts.layer,
        fluid: facts.fluid,
        is_air: facts.air,
        model_offset: offset,
        shape_offset: offset,
        is_full_bright: facts.full_bright,
        fitting: facts.fitting,
        ..Traits::default()
    }
    .with_model(model);
    traits.is_opaque_cube = traits.is_cube
        && offset.is_none()
        && facts.layer == Layer::Opaque
        && facts.opaque_cube != Some(false);
    traits.opacity = facts.opacity.unwrap_or(usual_opacity(&traits));
    // Whether its sides merge depends on that.
    traits.with_model(model)
}

/// Whether any of some boxes leaves its cell, anywhere that an offset may put it.
fn may_leave_cell(boxes: &[Cuboid], offset: Option<crate::blocks::Offset>) -> bool {
    // At the origin, every offset is as far west, down and north as it goes. None goes up.
    let least = offset.map_or([0.0; 3], |offset| offset.at(crate::BlockPos::default()));
    let most = [-least[0], 0.0, -least[2]];
    let is_moved_out = |shape: ShapeBox| {
        (0..3).any(|axis| shape.min[axis] + least[axis] < 0.0 || shape.max[axis] + most[axis] > 1.0)
    };
    boxes.iter().any(|cuboid| cuboid.leaves_cell() || is_moved_out(cuboid.to_blocks()))
}

fn usual_resistance(hardness: f32) -> f32 {
    hardness.min(UNBREAKABLE_RESISTANCE)
}

fn usual_opacity(traits: &Traits) -> u8 {
    if traits.is_opaque_cube { 15 } else { u8::from(traits.fluid.is_some()) }
}

/// The game's test for a solid block: its bounds are a block high, or average 35/48 of a block.
fn is_bulky(boxes: &[Cuboid]) -> bool {
    let Some(&first) = boxes.first() else { return false };
    let bounds =
        boxes.iter().fold(first, |bounds, next| bounds.including(next.min).including(next.max));
    let [width, height, depth] = [0, 1, 2].map(|axis| bounds.max[axis] - bounds.min[axis]);
    height >= CELL || (width + height + depth) * 16 >= 35 * CELL
}

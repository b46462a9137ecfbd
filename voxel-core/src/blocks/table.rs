//! The table of block states, and the reads that kernels make of it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::added::{AddedState, AddedStates};
use super::dressing::Dress;
use super::entities::Entities;
use super::expand::LazyModel;
use super::parts::{Cuboid, Part, Turn, USUAL_SLOTS, covered_part};
use super::{
    Behaviour, BlockId, FaceMask, FluidKind, LightShape, Model, ShapeBox, Surface, Traits,
    UpdateRules,
};
use crate::Face;

/// Every block state that a world may hold, indexed by [`BlockId`].
///
/// A table only grows, so an id stays valid for its life. An id that it does not hold, such as
/// [`BlockId::UNKNOWN`], reads as a plain opaque cube. Clones share their states, so making one
/// costs next to nothing.
///
/// ```
/// let blocks = voxrt_core::BlockTable::builtin();
/// let slab = blocks.id("minecraft:oak_slab[type=top]")?;
/// assert_eq!(blocks.name(slab), "oak_slab[type=top,waterlogged=false]");
/// assert_eq!(blocks.collision(slab)[0].min, [0.0, 0.5, 0.0]);
/// # Ok::<(), voxrt_core::BlockError>(())
/// ```
#[derive(Clone)]
pub struct BlockTable {
    pub(super) compiled: Arc<Compiled>,
    /// The states after those.
    pub(super) added: AddedStates,
}

/// Those of one state.
pub(super) type Surfaces = Arc<[Surface]>;

/// The surfaces of a state that is all one colour.
pub(super) fn plain_surfaces(colour: [u8; 4]) -> Surfaces {
    Arc::new([Surface { colour, ..Surface::default() }; USUAL_SLOTS])
}

/// The name and the text of each file of a pack.
pub type PackTexts = Arc<[(String, String)]>;

/// The states that a table had when its last pack was loaded. Only loading another changes this.
#[derive(Clone, Default)]
pub(super) struct Compiled {
    /// One for each state, by id.
    pub rows: Vec<Row>,
    /// Likewise.
    pub memos: Vec<Memo>,
    /// The blocks, in the order of their ids.
    pub blocks: Vec<Block>,
    /// Indices into `blocks`, by name and by alias.
    pub by_name: HashMap<Arc<str>, u32>,
    /// The placeholders, by their whole names.
    pub placeholders: HashMap<Arc<str>, BlockId>,
    /// For each [`FluidKind`], the state that draws it.
    pub fluid_blocks: [BlockId; 2],
    /// Whether any state [is a fluid of a pack's own](super::TraitsExt::is_own_fluid).
    pub has_own_fluids: bool,
    /// Whether it stands in for a table that has a `dress`.
    pub is_excerpt_of_dressed: bool,
    pub entities: Entities,
    pub start: Start,
    /// The packs that have been loaded since, in order.
    pub packs: Vec<PackTexts>,
    /// The looks of resource packs, which its rows then have.
    pub dress: Option<Arc<Dress>>,
    /// How many packs and single states went into it.
    pub revision: usize,
    /// About what it holds on the heap, or 0 if it is the built-in pack, which a process has once.
    pub own_bytes: usize,
    /// The part of that which is the text and the models of `packs`.
    pub pack_bytes: usize,
    // The lists that rows index.
    pub traits: Vec<Traits>,
    pub surfaces: Vec<Surfaces>,
    pub models: Vec<Arc<LazyModel>>,
    pub boxes: Vec<Box<[ShapeBox]>>,
    pub light_shapes: Vec<LightShape>,
    pub behaviours: Vec<Behaviour>,
    pub rules: Vec<UpdateRules>,
    /// A game's own JSON. The first is empty.
    pub customs: Vec<String>,
    /// The models of resource packs that states have named, each with its turn. The first is none.
    pub resource_models: Vec<(String, Turn)>,
    /// The textures that shapes have named. The first is none.
    pub shape_textures: Vec<String>,
    pub textures: Vec<String>,
    pub tints: Vec<String>,
    pub cull_groups: Vec<String>,
}

/// What a table began as.
#[derive(Clone, Default)]
pub(super) enum Start {
    #[default]
    Air,
    /// The built-in pack, which it still is.
    Builtin,
    /// These built-in states, which later packs may have redefined.
    CopyOf(Arc<Compiled>),
}

/// A number that the kernels work out from a state and keep with it. It is 0 until they have.
#[derive(Default)]
pub(crate) struct Memo(AtomicU32);

impl Memo {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, value: u32) {
        self.0.store(value, Relaxed);
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

/// One state, as indices into the table's lists. [`BlockTable::new`] makes the entries that
/// `Row::PLAIN` and `Row::AIR` name.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Row {
    pub traits: u32,
    pub light_shape: u32,
    pub model: u32,
    pub surfaces: u32,
    pub collision: u32,
    pub outline: u32,
    pub interaction: u32,
    pub behaviour: u32,
    pub rules: u32,
    pub custom: u32,
    pub resource_model: u32,
    pub hardness: f32,
    pub resistance: f32,
}

impl Row {
    pub const PLAIN: Row = Row {
        traits: 0,
        light_shape: 0,
        model: 0,
        surfaces: 0,
        collision: 0,
        outline: 0,
        interaction: NO_BOXES,
        behaviour: 0,
        rules: 0,
        custom: 0,
        resource_model: 0,
        hardness: 1.0,
        resistance: 1.0,
    };

    const AIR: Row = Row {
        traits: 1,
        model: 1,
        collision: NO_BOXES,
        outline: NO_BOXES,
        behaviour: 1,
        hardness: 0.0,
        resistance: 0.0,
        ..Row::PLAIN
    };
}

/// The index of the empty list of boxes.
const NO_BOXES: u32 = 1;
/// The index of the cube that does not shade.
pub(super) const CLEAR_CUBE_MODEL: u32 = 2;
/// The cull group of plain glass colours.
pub(super) const COLOURED_GLASS_GROUP: u32 = 1;
/// What a block looks like until it is given a colour.
pub(super) const GREY: [u8; 4] = [160, 160, 160, 255];

/// A name, and the run of states that its properties span.
#[derive(Clone)]
pub(super) struct Block {
    pub name: Arc<str>,
    /// Its properties, sorted by name. The last changes fastest from one id to the next.
    pub properties: Arc<[Property]>,
    /// The id of its first state.
    pub first: u32,
    pub origin: Origin,
}

/// How a block came into the table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Pack,
    Colour,
    Placeholder,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Property {
    pub name: String,
    pub values: Vec<String>,
    /// The index of its default among `values`.
    pub default: u32,
}

impl Compiled {
    /// The built-in states as they were before any pack or resource changed them, if it began as those.
    /// It has every entry of their lists at the same index.
    pub fn built_in(&self) -> Option<&Compiled> {
        match &self.start {
            Start::Air => None,
            Start::Builtin => Some(self),
            Start::CopyOf(builtin) => Some(builtin),
        }
    }

    /// Starts a block at the next id. The caller adds its rows.
    pub fn push_block(&mut self, name: Arc<str>, properties: Arc<[Property]>, origin: Origin) {
        let first = self.rows.len() as u32;
        if origin == Origin::Placeholder {
            self.placeholders.insert(name.clone(), BlockId(first));
        } else {
            self.by_name.insert(name.clone(), self.blocks.len() as u32);
        }
        self.blocks.push(Block { name, properties, first, origin });
    }

    /// A table of just these states, of which the kernels know nothing yet.
    pub fn into_table(mut self) -> BlockTable {
        self.has_own_fluids = self.traits.iter().any(|traits| traits.is_own_fluid);
        self.memos = vec![Memo::default(); self.rows.len()];
        BlockTable { compiled: self.into(), added: AddedStates::default() }
    }
}

impl BlockTable {
    /// The most states that a table can hold.
    pub const MAX_STATES: usize = 1 << 20;

    /// A table that holds only air, with the id 0.
    pub fn new() -> Self {
        let plain = Traits {
            opacity: 15,
            has_quads: true,
            is_cube: true,
            merges: true,
            is_opaque_cube: true,
            shades: true,
            collides: true,
            is_full_collision: true,
            ..Traits::default()
        };
        let cube_model = LazyModel::new(vec![Part::CUBE], true);
        let empty_model = LazyModel::new(Vec::new(), false);
        let clear_cube_model = LazyModel::new(vec![Part::CUBE], false);
        let solid = Behaviour { solid: true, suffocating: true, ..Behaviour::NONE };
        let mut compiled = Compiled {
            traits: vec![plain, Traits { is_air: true, ..Traits::default() }],
            surfaces: vec![plain_surfaces(GREY)],
            models: vec![cube_model.into(), empty_model.into(), clear_cube_model.into()],
            boxes: vec![[Cuboid::FULL.to_blocks()].into(), [].into()],
            light_shapes: vec![[FaceMask::EMPTY; 6]],
            behaviours: vec![solid, Behaviour::NONE],
            rules: vec![UpdateRules::default()],
            customs: vec![String::new()],
            resource_models: vec![Default::default()],
            shape_textures: vec![String::new()],
            textures: vec![String::new()],
            tints: vec![String::new()],
            cull_groups: vec![String::new(), "#glass".into()],
            fluid_blocks: [BlockId::UNKNOWN; 2],
            ..Compiled::default()
        };
        compiled.push_block("air".into(), Arc::default(), Origin::Pack);
        compiled.rows.push(Row::AIR);
        compiled.into_table()
    }

    /// The number of states. Their ids count up from 0.
    #[inline]
    #[allow(clippy::len_without_is_empty, reason = "a table always holds air")]
    pub fn len(&self) -> usize {
        self.compiled.rows.len() + self.added.len()
    }

    /// Whether `id` is one of the table's states.
    #[inline]
    pub fn contains(&self, id: BlockId) -> bool {
        self.compiled_row(id).is_some() || self.added_state(id).is_some()
    }

    /// The part that packs change, which is then this table's alone.
    pub(super) fn compiled_mut(&mut self) -> &mut Compiled {
        Arc::make_mut(&mut self.compiled)
    }

    #[inline]
    pub(super) fn compiled_row(&self, id: BlockId) -> Option<&Row> {
        self.compiled.rows.get(id.0 as usize)
    }

    /// Out of line, so that the reads of compiled states stay small.
    #[inline(never)]
    pub(super) fn added_state(&self, id: BlockId) -> Option<&AddedState> {
        self.added.get((id.0 as usize).checked_sub(self.compiled.rows.len())?)
    }

    #[inline]
    pub(super) fn row(&self, id: BlockId) -> &Row {
        match self.compiled_row(id) {
            Some(row) => row,
            None => self.added_state(id).map_or(&Row::PLAIN, |state| &state.row),
        }
    }

    /// Where the kernels keep what they know of a state, if the table has it.
    #[inline]
    pub(crate) fn memo(&self, id: BlockId) -> Option<&Memo> {
        self.compiled.memos.get(id.0 as usize).or_else(|| Some(&self.added_state(id)?.memo))
    }

    /// The facts that kernels read most.
    #[inline]
    pub fn traits(&self, id: BlockId) -> &Traits {
        let traits_of = |row: &Row| &self.compiled.traits[row.traits as usize];
        match self.compiled_row(id) {
            Some(row) => traits_of(row),
            None => self.added_state(id).map_or_else(|| traits_of(&Row::PLAIN), |it| &it.traits),
        }
    }

    /// The quads to draw.
    #[inline]
    pub fn model(&self, id: BlockId) -> &Model {
        self.lazy_model(id).get()
    }

    #[inline]
    pub(super) fn lazy_model(&self, id: BlockId) -> &LazyModel {
        let model_of = |row: &Row| &*self.compiled.models[row.model as usize];
        match self.compiled_row(id) {
            Some(row) => model_of(row),
            None => match self.added_state(id) {
                Some(state) => state.model.as_deref().unwrap_or_else(|| model_of(&state.row)),
                None => model_of(&Row::PLAIN),
            },
        }
    }

    /// What the state's quads wear, indexed by [`ModelQuad::surface`](crate::ModelQuad): top, side,
    /// bottom, front and detail, and then any more that its model has.
    #[inline]
    pub fn surfaces(&self, id: BlockId) -> &[Surface] {
        let surfaces_of = |row: &Row| &*self.compiled.surfaces[row.surfaces as usize];
        match self.compiled_row(id) {
            Some(row) => surfaces_of(row),
            None => {
                self.added_state(id).map_or_else(|| surfaces_of(&Row::PLAIN), |it| &*it.surfaces)
            }
        }
    }

    /// The boxes that stop bodies. They may overlap.
    #[inline]
    pub fn collision(&self, id: BlockId) -> &[ShapeBox] {
        &self.compiled.boxes[self.row(id).collision as usize]
    }

    /// The boxes that a player points at. They may overlap.
    #[inline]
    pub fn outline(&self, id: BlockId) -> &[ShapeBox] {
        &self.compiled.boxes[self.row(id).outline as usize]
    }

    /// What the state does to a body.
    #[inline]
    pub fn behaviour(&self, id: BlockId) -> &Behaviour {
        &self.compiled.behaviours[self.row(id).behaviour as usize]
    }

    /// How long it takes to break: 0 for a flower, 1.5 for stone, infinite for bedrock.
    #[inline]
    pub fn hardness(&self, id: BlockId) -> f32 {
        self.row(id).hardness
    }

    /// How much of an explosion's strength it takes: 0 for a flower, 6 for stone, 1,200 for obsidian.
    #[inline]
    pub fn resistance(&self, id: BlockId) -> f32 {
        self.row(id).resistance
    }

    /// The JSON that a pack has under the state's key `custom`, for a game's own use.
    pub fn custom(&self, id: BlockId) -> Option<&str> {
        Some(&*self.compiled.customs[self.row(id).custom as usize]).filter(|json| !json.is_empty())
    }

    /// The names that [`Surface::texture`] indexes. The first is empty.
    pub fn texture_names(&self) -> &[String] {
        &self.compiled.textures
    }

    /// The names that [`Surface::tint`] indexes. The first is empty.
    pub fn tint_names(&self) -> &[String] {
        &self.compiled.tints
    }
}

/// What only the kernels read of a table.
#[easy_ext::ext(BlockTableExt)]
pub impl BlockTable {
    /// What the state's shape blocks of each side. Full cubes act through their opacity instead.
    #[inline]
    fn light_shape(&self, id: BlockId) -> &LightShape {
        &self.compiled.light_shapes[self.row(id).light_shape as usize]
    }

    /// The boxes that decide which face a player points at, where a ray meets them before the
    /// outline. A hopper's fill its bowl, so that all of its inside counts as its top. Most states
    /// have none.
    #[inline]
    fn interaction_shape(&self, id: BlockId) -> &[ShapeBox] {
        &self.compiled.boxes[self.row(id).interaction as usize]
    }

    /// What the state does when its neighbours change, and how it is placed.
    #[inline]
    fn update_rules(&self, id: BlockId) -> &UpdateRules {
        &self.compiled.rules[self.row(id).rules as usize]
    }

    /// What the state's collision boxes cover of one side of its cell.
    fn collision_face(&self, id: BlockId, face: Face) -> FaceMask {
        covered_part(self.collision(id).iter().map(Cuboid::from_blocks), face)
    }

    /// Whether it has the looks of resource packs, whose textures may be turned by position.
    #[inline]
    fn is_dressed(&self) -> bool {
        self.compiled.dress.is_some() || self.compiled.is_excerpt_of_dressed
    }

    /// Whether any state is a fluid that is drawn as itself. Most tables have none.
    #[inline]
    fn has_own_fluids(&self) -> bool {
        self.compiled.has_own_fluids
    }

    /// The state whose layer and surfaces (0 still, 1 flowing) draw a fluid, also in waterlogged
    /// blocks. It is [`BlockId::UNKNOWN`] if no block is that fluid alone.
    #[inline]
    fn fluid_block(&self, kind: FluidKind) -> BlockId {
        self.compiled.fluid_blocks[kind as usize]
    }
}

impl Default for BlockTable {
    /// A table that holds only air.
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for BlockTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.compiled.blocks.len() + self.added.len();
        write!(f, "BlockTable({} states of {blocks} blocks)", self.len())
    }
}

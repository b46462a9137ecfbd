//! The block table, and the facts about a block.

use voxrt::blocks::{Fluid, FluidKind, ModelQuad, PackChanges, Surface};
use voxrt::physics::RayShape;
use voxrt::{BlockId, Layer};

use crate::calls::blocks::{BlockFacts, Bytes, Table};

type IdRange = std::ops::Range<u32>;

/// The id of a block state in a table. In the built-in table it is the game's own.
#[id(u32)] #[c(vxr_block)]
struct BlockId;

/// A table of block states. It only grows, so an id stays valid. Whatever is made from a table
/// takes a cheap copy, and does not see later changes to it.
#[owner] #[c(vxr_blocks)] #[holds(TableHandle)]
struct Table;

/// The pass in which to draw a face.
enum Layer {
    /// Faces that are drawn first, with no blending.
    Opaque,
    /// Faces that are drawn with texels of low alpha discarded.
    Cutout,
    /// Faces that are drawn last, blended.
    Translucent,
}

/// One of a block's two shapes.
#[prefix(SHAPE)] #[js(Shape)]
enum RayShape {
    /// The shape that a player points at, which plants and torches have too.
    Outline,
    /// The shape that stops bodies and arrows.
    Collision,
}

#[prefix(FLUID)]
enum FluidKind {
    /// A block that holds no fluid.
    #[nothing] None,
    /// One that holds water.
    Water,
    /// One that holds lava.
    Lava,
}

/// The lists of names that a table has.
#[prefix(NAMES)] #[internal]
enum NameList {
    /// The blocks that packs have defined, without properties.
    Blocks,
    /// What a texture index stands for. The first name is empty.
    Textures,
    /// What a tint index stands for, such as "grass". The first name is empty.
    Tints,
}

/// The text of a JSON block pack.
#[closed] #[input] #[internal]
struct Pack {
    /// What to report its mistakes under, such as its file's name.
    name: String,
    json: String,
}

/// The ids from `start` up to but not including `end`.
#[closed] #[output]
struct IdRange { start: u32, end: u32 }

/// What packs have done to a table.
#[output]
struct PackChanges {
    added: IdRange,
    /// A host with its own storage must light and mesh again whatever holds these.
    redefined: Vec<BlockId>,
}

/// The size of a table.
#[output] #[c(vxr_blocks_stats)] #[internal]
struct TableStats {
    /// The number of states. Their ids count up from 0, which is air.
    count: u32,
    /// A number that changes whenever the table does.
    revision: u32,
}

/// The fluid in a block.
#[closed] #[output]
struct Fluid {
    kind: FluidKind,
    /// From 1 to 8: its surface is that many ninths high.
    amount: u8,
    falling: bool,
}

/// How a block state looks and acts.
#[output] #[c(vxr_block_info)]
struct BlockFacts {
    #[get(value.traits.layer)] layer: Layer,
    /// How long it takes to break: 0 for a flower, 1.5 for stone, infinite for bedrock.
    hardness: f32,
    /// How much speed a body on it keeps: 0.6 for most blocks, 0.98 for ice.
    #[get(value.behaviour.friction)] friction: f32,
    /// Multiplies the speed of a body in or on it.
    #[get(value.behaviour.speed_factor)] speed_factor: f32,
    /// Multiplies the speed of a jump from it.
    #[get(value.behaviour.jump_factor)] jump_factor: f32,
    /// The share of a landing body's speed that it returns.
    #[get(value.behaviour.bounce)] bounce: f32,
    #[get(value.traits.fluid)] fluid: Option<Fluid>,
    /// The light that it gives, from 0 to 15.
    #[get(value.traits.emission)] emission: u8,
    /// The same in red, green and blue.
    #[get(value.traits.emission_colour)] emission_colour: [u8; 3],
    /// The light that is lost on entering it, from 0 to 15. At least 1 always is.
    #[get(value.traits.opacity)] opacity: u8,
    #[get(value.traits.is_air)] is_air: bool,
    /// Whether it is drawn as the six whole sides of its cell.
    #[get(value.traits.is_cube)] is_cube: bool,
    /// Whether it hides every face against it.
    #[get(value.traits.is_opaque_cube)] is_opaque_cube: bool,
    /// Whether it has any collision box.
    #[get(value.traits.collides)] collides: bool,
    #[get(value.behaviour.climbable)] is_climbable: bool,
    /// Whether it stands in for a block that a file named and no pack has defined.
    is_placeholder: bool,
    /// How much of an explosion's strength it takes: 0 for a flower, 6 for stone.
    resistance: f32,
    /// Whether it hurts a body that is in its cell or stands on it.
    #[get(value.behaviour.harmful)] is_harmful: bool,
}

/// One property of a state, such as `facing`, with its value.
#[closed] #[input] #[output] #[internal]
struct Property { name: String, value: String }

/// What a quad wears.
#[output]
struct Surface {
    /// An index into the table's names of textures. 0 is none.
    texture: u32,
    /// An index into its names of tints. 0 is none.
    tint: u32,
    /// Its average colour, tint included, in sRGB with alpha.
    colour: [u8; 4],
    /// The sRGB colour that its texture is multiplied by, in plains. It is white if it has no tint.
    tint_colour: [u8; 3],
}

/// One quad of a block's model, as for drawing an item.
#[output] #[c_only]
struct ModelQuad {
    /// Counter-clockwise from the front, from the cell's least corner.
    corners: [[f32; 3]; 4],
    /// (0, 0) is the top left of the image.
    uvs: [[f32; 2]; 4],
    normal: [f32; 3],
    /// The side whose neighbour can hide it.
    cull: Option<Face>,
    /// An index into the block's surfaces.
    surface: u32,
    /// Its layer, if that is not its block's.
    layer: Option<Layer>,
    /// The least light that it is drawn with, from 0 to 15.
    emission: u8,
}

/// Bytes that the library has made, such as a file.
#[owner] #[holds(Bytes)]
struct Bytes;

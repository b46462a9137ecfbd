//! The block table.

use std::ffi::c_char;
use std::sync::Arc;

use voxrt::blocks::{Behaviour, EditError, Traits};
use voxrt::internal::HistoryExt;
use voxrt::{BlockTable, SavedName};

use super::prelude::*;

/// Air, in every table.
pub const VXR_BLOCK_AIR: vxr_block = 0;
/// What a read gives for a cell that has not been loaded. It cannot be stored.
pub const VXR_BLOCK_UNKNOWN: vxr_block = 0xFFFF_FFFF;

pub(crate) type Table = Arc<BlockTable>;

pub(crate) enum TableHandle {
    Own(Guarded<Table>),
    OfWorld(WorldHandle),
}

impl From<Table> for TableHandle {
    fn from(table: Table) -> Self {
        Self::Own(table.into())
    }
}

impl Lends<Table> for TableHandle {
    fn read(&self, work: &mut dyn FnMut(&Table) -> Result) -> Result {
        match self {
            Self::Own(table) => table.read(work),
            Self::OfWorld(world) => world.read(&mut |world| work(world.blocks())),
        }
    }

    fn write(&self, _: &mut dyn FnMut(&mut Table) -> Result) -> Result {
        unreachable!("a world must know of each change to its table, so calls tell the two apart")
    }
}

/// All that is known of one state.
pub(crate) struct BlockFacts {
    pub traits: Traits,
    pub behaviour: Behaviour,
    pub hardness: f32,
    pub is_placeholder: bool,
    pub resistance: f32,
}

pub(crate) struct Bytes(pub Vec<u8>);

/// C asks only about states that the table has. In JavaScript any other reads as a plain cube.
pub(crate) fn known(blocks: &Table, block: BlockId) -> Result<BlockId> {
    if IS_JAVASCRIPT || blocks.contains(block) {
        Ok(block)
    } else {
        Err(EditError::NoSuchBlock(block).into())
    }
}

/// Makes a table. With `builtin` it has the pack java-26.2, which is every state of that version
/// under the game's names, and without, only air.
pub fn blocks_new(builtin: bool, blocks: Out<Table>) -> Result {
    check_headroom()?;
    blocks.set(Table::new(if builtin { BlockTable::builtin() } else { BlockTable::new() }))
}

/// Makes a live view of a world's table, which keeps the world alive. A call on it counts as a call
/// on the world. After a pack, whatever holds a block that it redefines is lit and meshed again.
pub fn world_blocks(world: &WorldHandle, blocks: Out<Table>) -> Result {
    blocks.set(TableHandle::OfWorld(world.view()))
}

/// Makes a cheap copy of a table as it is now.
pub fn blocks_copy(blocks: &Table, copy: Out<Table>) -> Result {
    copy.set(blocks.clone())
}

/// Adds the blocks of packs, and redefines those that the table has. Each pack may use the shapes
/// and kinds of those before it. A mistake gives VXR_ERROR_BAD_PACK, with its line and key.
/// `changes` is optional.
pub fn blocks_load_pack(
    blocks: Changing<TableHandle>,
    packs: Vec<Pack>,
    changes: Optional<PackChanges>,
) -> Result {
    check_headroom()?;
    let files = Vec::from_iter(packs.iter().map(|pack| (pack.name.as_str(), pack.json.as_str())));
    changes.set(match blocks {
        TableHandle::Own(table) => Arc::make_mut(&mut *table.exclusive()?).load_pack(&files)?,
        TableHandle::OfWorld(world) => world.change(|world| Ok(world.load_pack(&files)?))?,
    })
}

/// The id of a state such as "stone" or "minecraft:oak_slab[type=top]". A property that is left
/// out takes its default. VXR_ERROR_UNKNOWN_BLOCK comes with the nearest name that there is.
pub fn blocks_id(blocks: &Table, name: &str, block: Out<BlockId>) -> Result {
    block.set(blocks.id(name)?)
}

/// The id for any name, which is added to the table if it is new. That may be a colour, such as
/// "#ff8800", "#ff880080[material=glass]" or "#ff8800[emission=9]". Any other state that the table
/// lacks, as from a save, keeps its name and acts as the nearest state of its block, or as a cube.
pub fn blocks_add(blocks: Changing<TableHandle>, name: &str, block: Out<BlockId>) -> Result {
    block.set(match blocks {
        TableHandle::Own(table) => Arc::make_mut(&mut *table.exclusive()?).resolve_saved(name)?,
        TableHandle::OfWorld(world) => {
            world.change(|world| Ok(world.resolve_block(SavedName(name))?))?
        }
    })
}

/// The size of a table, and its revision.
pub fn blocks_get_stats(blocks: &Table, stats: Out<TableStats>) -> Result {
    stats.set(TableStats { count: saturated(blocks.len()), revision: saturated(blocks.revision()) })
}

/// The name of a state with all of its properties, as a list of bytes that includes the NUL.
pub fn blocks_name(blocks: &Table, block: BlockId, out: List<c_char>) -> Result {
    set_text(out, blocks.name(known(blocks, block)?))
}

/// Gives text as a list of bytes, which for C ends with a NUL.
pub(crate) fn set_text(out: List<c_char>, mut text: String) -> Result {
    if !IS_JAVASCRIPT {
        text.push('\0');
    }
    out.set(text.bytes().map(|byte| byte as c_char))
}

/// One of a table's VXR_NAMES_ lists.
pub fn blocks_names(blocks: &Table, list: NameList, out: List<String>) -> Result {
    let names: Vec<&str> = match list {
        NameList::Blocks => blocks.block_names().collect(),
        NameList::Textures => blocks.texture_names().iter().map(AsRef::as_ref).collect(),
        NameList::Tints => blocks.tint_names().iter().map(AsRef::as_ref).collect(),
    };
    out.set(names)
}

/// The facts about a state.
pub fn blocks_info(blocks: &Table, block: BlockId, info: Out<BlockFacts>) -> Result {
    let block = known(blocks, block)?;
    info.set(BlockFacts {
        traits: *blocks.traits(block),
        behaviour: *blocks.behaviour(block),
        hardness: blocks.hardness(block),
        resistance: blocks.resistance(block),
        is_placeholder: blocks.is_placeholder(block),
    })
}

/// Lists the boxes of a state's VXR_SHAPE_, from the least corner of its cell.
pub fn blocks_shape(
    blocks: &Table,
    block: BlockId,
    shape: RayShape,
    out: List<ShapeBox>,
) -> Result {
    let block = known(blocks, block)?;
    out.set(if shape == RayShape::Outline {
        blocks.outline(block)
    } else {
        blocks.collision(block)
    })
}

/// Lists the quads of a state's model. A fluid's surface is no part of it. Where a resource pack gives
/// the state several looks, these are the quads that it shows at the origin.
#[cfg(not(target_family = "wasm"))]
pub fn blocks_model(blocks: &Table, block: BlockId, out: List<ModelQuad>) -> Result {
    let model = blocks.model(known(blocks, block)?);
    out.set(model.shown_at(BlockPos::default()).into_iter().map(|number| &model.quads[number]))
}

/// Lists what a state's quads wear: top, side, bottom, front and detail, and then any more that its
/// model has.
pub fn blocks_surfaces(blocks: &Table, block: BlockId, out: List<Surface>) -> Result {
    out.set(blocks.surfaces(known(blocks, block)?).iter())
}

/// How far a state's collision and outline boxes are moved in one cell, as those of bamboo are.
pub fn blocks_offset(blocks: &Table, block: BlockId, cell: BlockPos, offset: Out<Vec3>) -> Result {
    let moved = blocks.traits(known(blocks, block)?).shape_offset;
    offset.set(moved.map_or([0.0; 3], |moved| moved.at(cell)))
}

/// Lists four words for each texture index: its tile in the texture array of the table's resources,
/// as vxr_texel takes it. There are none if the table has no resources.
pub fn blocks_tiles(blocks: &Table, out: List<u32>) -> Result {
    out.set(bytemuck::cast_slice::<_, u32>(blocks.tiles()))
}

/// Makes the table that the shader snippets read: the texels of an RGBA32UI texture that is 1,024
/// wide, so 16,384 bytes to a row. Make it again when the block table has changed.
pub fn blocks_shader_table(blocks: &Table, texels: Out<Bytes>) -> Result {
    texels.set(Bytes(bytemuck::cast_slice(&voxrt::mesh::shader_table(blocks)).to_vec()))
}

/// Where the bytes lie and how many they are. They hold until `bytes` is freed.
pub fn bytes_view(bytes: &Bytes, data: Out<*const u8>, size: Out<usize>) -> Result {
    data.set(bytes.0.as_ptr())?;
    size.set(bytes.0.len())
}

//! The block table.

use std::ffi::c_char;
use std::sync::Arc;

use voxrt::blocks::{EditError, FluidKind, Material, ModelQuad, Surface};
use voxrt::{BlockId, BlockTable, Face};

use crate::basics::*;
use crate::boundary::*;

/// The id of a block state in a table. In the built-in table it is the game's own.
pub type vxr_block = u32;

/// Air, in every table.
pub const VXR_BLOCK_AIR: vxr_block = 0;
/// What a read gives for a cell that has not been loaded. It cannot be stored.
pub const VXR_BLOCK_UNKNOWN: vxr_block = 0xFFFF_FFFF;

/// Faces that are drawn first, with no blending.
pub const VXR_LAYER_OPAQUE: u32 = 0;
/// Faces that are drawn with texels of low alpha discarded.
pub const VXR_LAYER_CUTOUT: u32 = 1;
/// Faces that are drawn last, blended.
pub const VXR_LAYER_TRANSLUCENT: u32 = 2;

/// A block that holds no fluid.
pub const VXR_FLUID_NONE: u32 = 0;
/// One that holds water.
pub const VXR_FLUID_WATER: u32 = 1;
/// One that holds lava.
pub const VXR_FLUID_LAVA: u32 = 2;

/// An opaque cube of plain colour.
pub const VXR_MATERIAL_MATTE: u32 = 0;
/// One that is blended by its alpha, and lets light through.
pub const VXR_MATERIAL_GLASS: u32 = 1;
/// One that gives light of its own colour.
pub const VXR_MATERIAL_EMISSIVE: u32 = 2;

/// The shape that a player points at, which plants and torches have too.
pub const VXR_SHAPE_OUTLINE: u32 = 0;
/// The shape that stops bodies and arrows.
pub const VXR_SHAPE_COLLISION: u32 = 1;

/// A table of block states. It only grows, so an id stays valid. Whatever is made from a table
/// takes a cheap copy, and does not see later changes to it.
pub struct vxr_blocks(Guarded<Arc<BlockTable>>);

/// The text of a JSON block pack.
#[repr(C)]
pub struct vxr_pack {
    /// What to report its mistakes under, such as its file's name.
    pub name: *const c_char,
    pub json: *const c_char,
}

/// The facts about a block state.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_block_info {
    pub struct_size: u32,
    /// A VXR_LAYER_ constant.
    pub layer: u32,
    /// A VXR_FLUID_ constant.
    pub fluid: u32,
    /// How long it takes to break: 0 for a flower, 1.5 for stone, infinite for bedrock.
    pub hardness: f32,
    /// How much speed a body on it keeps: 0.6 for most blocks, 0.98 for ice.
    pub friction: f32,
    /// Multiplies the speed of a body in or on it.
    pub speed_factor: f32,
    /// Multiplies the speed of a jump from it.
    pub jump_factor: f32,
    /// The share of a landing body's speed that it returns.
    pub bounce: f32,
    /// The light that it gives, from 0 to 15.
    pub emission: u8,
    /// The same in red, green and blue.
    pub emission_colour: [u8; 3],
    /// The light that is lost on entering it, from 0 to 15.
    pub opacity: u8,
    /// From 1 to 8 if it holds a fluid, whose surface is that many ninths high.
    pub fluid_amount: u8,
    pub is_air: vxr_bool,
    /// Whether it hides every face against it.
    pub is_opaque_cube: vxr_bool,
    /// Whether it has any collision box.
    pub collides: vxr_bool,
    pub is_climbable: vxr_bool,
    /// Whether it stands in for a block that a file named and no pack has defined.
    pub is_placeholder: vxr_bool,
    pub is_fluid_falling: vxr_bool,
}

/// What a quad wears.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_surface {
    pub struct_size: u32,
    /// For vxr_blocks_texture_name. 0 is none.
    pub texture: u32,
    /// For vxr_blocks_tint_name. 0 is none.
    pub tint: u32,
    /// Its average colour, tint included, in sRGB with alpha.
    pub colour: [u8; 4],
}

/// One quad of a block's model, as for drawing an item.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_model_quad {
    pub struct_size: u32,
    /// Counter-clockwise from the front, from the cell's least corner.
    pub corners: [[f32; 3]; 4],
    /// (0, 0) is the top left of the image.
    pub uvs: [[f32; 2]; 4],
    pub normal: [f32; 3],
    /// The VXR_FACE_ whose neighbour can hide it.
    pub cull: u32,
    /// An index into the list of vxr_blocks_surfaces.
    pub surface: u32,
}

records!(vxr_block_info, vxr_surface, vxr_model_quad);

impl From<&Surface> for vxr_surface {
    fn from(&Surface { texture, tint, colour, .. }: &Surface) -> Self {
        Self { struct_size: 0, texture, tint: tint.into(), colour }
    }
}

impl From<&ModelQuad> for vxr_model_quad {
    fn from(&ModelQuad { corners, uvs, normal, cull, surface, .. }: &ModelQuad) -> Self {
        let cull = cull.map_or(VXR_FACE_NONE, |face: Face| face as u32);
        Self { struct_size: 0, corners, uvs, normal, cull, surface: surface.into() }
    }
}

impl vxr_blocks {
    pub fn new(table: impl Into<Arc<BlockTable>>) -> Self {
        Self(Guarded::new(table.into()))
    }
}

pub unsafe fn table(blocks: *const vxr_blocks) -> Result<Arc<BlockTable>> {
    Ok(object("blocks", blocks)?.0.read()?.clone())
}

/// A table, and an id that it holds.
unsafe fn state(blocks: *const vxr_blocks, block: vxr_block) -> Result<(Arc<BlockTable>, BlockId)> {
    let (table, block) = (table(blocks)?, BlockId(block));
    if table.contains(block) {
        Ok((table, block))
    } else {
        Err(EditError::NoSuchBlock(block).into())
    }
}

unsafe fn grow<R>(
    blocks: *mut vxr_blocks,
    change: impl FnOnce(&mut BlockTable) -> Result<R>,
) -> Result<R> {
    change(Arc::make_mut(&mut *object("blocks", blocks)?.0.write()?))
}

pub unsafe fn packs<'a>(packs: *const vxr_pack, count: usize) -> Result<Vec<(&'a str, &'a str)>> {
    let convert = |pack: &vxr_pack| Ok((text("name", pack.name)?, text("json", pack.json)?));
    slice("packs", packs, count)?.iter().map(convert).collect()
}

pub fn material_of(material: u32, level: u32) -> Result<Material> {
    let level = constant("level", level, &std::array::from_fn::<u8, 16, _>(|level| level as u8))?;
    constant("material", material, &[Material::Matte, Material::Glass, Material::Emissive(level)])
}

/// Makes a table with the pack java-26.2: every state of that version, under the game's names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_new_builtin(blocks: *mut *mut vxr_blocks) -> vxr_result {
    call(|| Out::new("blocks", blocks)?.own(vxr_blocks::new(BlockTable::builtin())))
}

/// Makes a table that holds only air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_new(blocks: *mut *mut vxr_blocks) -> vxr_result {
    call(|| Out::new("blocks", blocks)?.own(vxr_blocks::new(BlockTable::new())))
}

/// Frees a table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_free(blocks: *mut vxr_blocks) {
    free(blocks);
}

/// Adds the blocks of packs, and redefines those that the table has. Each pack may use the shapes
/// and kinds of those before it. A mistake gives VXR_ERROR_BAD_PACK, with its line and key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_load_packs(
    blocks: *mut vxr_blocks,
    packs: *const vxr_pack,
    count: usize,
) -> vxr_result {
    call(|| grow(blocks, |table| Ok(table.load_pack(&self::packs(packs, count)?).map(drop)?)))
}

/// Makes a cheap copy of a table as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_copy(
    blocks: *const vxr_blocks,
    copy: *mut *mut vxr_blocks,
) -> vxr_result {
    call(|| Out::new("copy", copy)?.own(vxr_blocks::new(table(blocks)?)))
}

/// Lists the states that packs have redefined since `earlier` was copied from this table. A host
/// with its own storage must light and mesh again whatever holds them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_redefined(
    blocks: *const vxr_blocks,
    earlier: *const vxr_blocks,
    out: *mut vxr_block,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (out, earlier) = (List::new(out, capacity, count)?, table(earlier)?);
        let ids = table(blocks)?.redefined_since(&earlier);
        let ids = ids.ok_or_else(|| Error::invalid("`blocks` has not grown from `earlier`"))?;
        out.set(ids.into_iter().map(|id| id.0))
    })
}

/// The id of a cube of one sRGB colour, 0xRRGGBBAA, which is added if it is new. `material` is a
/// VXR_MATERIAL_ constant, and `level`, from 0 to 15, the light that an emissive one gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_add_colour(
    blocks: *mut vxr_blocks,
    rgba: u32,
    material: u32,
    level: u32,
    block: *mut vxr_block,
) -> vxr_result {
    call(|| {
        let (out, material) = (Out::new("block", block)?, material_of(material, level)?);
        grow(blocks, |table| out.set(table.add_colour(rgba.to_be_bytes(), material)?.0))
    })
}

/// The id of a state such as "stone" or "minecraft:oak_slab[type=top]". A property that is left
/// out takes its default. VXR_ERROR_UNKNOWN_BLOCK comes with the nearest name that there is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_id(
    blocks: *const vxr_blocks,
    name: *const c_char,
    block: *mut vxr_block,
) -> vxr_result {
    call(|| Out::new("block", block)?.set(table(blocks)?.id(text("name", name)?)?.0))
}

/// The number of states. Their ids count up from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_count(
    blocks: *const vxr_blocks,
    count: *mut usize,
) -> vxr_result {
    call(|| Out::new("count", count)?.set(table(blocks)?.len()))
}

/// The name of a state with all of its properties, as a list of bytes that includes the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_name(
    blocks: *const vxr_blocks,
    block: vxr_block,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (table, block) = state(blocks, block)?;
        List::new(out, capacity, count)?.set_text(&table.name(block))
    })
}

/// The facts about a state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_info(
    blocks: *const vxr_blocks,
    block: vxr_block,
    info: *mut vxr_block_info,
) -> vxr_result {
    call(|| {
        let (table, block) = state(blocks, block)?;
        let (traits, behaviour) = (table.traits(block), table.behaviour(block));
        let fluids = [None, Some(FluidKind::Water), Some(FluidKind::Lava)];
        Records::one("info", info)?.set(vxr_block_info {
            struct_size: 0,
            layer: traits.layer as u32,
            fluid: number(traits.fluid.map(|fluid| fluid.kind), &fluids),
            hardness: table.hardness(block),
            friction: behaviour.friction,
            speed_factor: behaviour.speed_factor,
            jump_factor: behaviour.jump_factor,
            bounce: behaviour.bounce,
            emission: traits.emission,
            emission_colour: traits.emission_colour,
            opacity: traits.opacity,
            fluid_amount: traits.fluid.map_or(0, |fluid| fluid.amount),
            is_air: traits.is_air.into(),
            is_opaque_cube: traits.is_opaque_cube.into(),
            collides: traits.collides.into(),
            is_climbable: behaviour.climbable.into(),
            is_placeholder: table.is_placeholder(block).into(),
            is_fluid_falling: traits.fluid.is_some_and(|fluid| fluid.falling).into(),
        })
    })
}

/// Lists the boxes of a state's VXR_SHAPE_, from the least corner of its cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_shape(
    blocks: *const vxr_blocks,
    block: vxr_block,
    shape: u32,
    out: *mut vxr_box,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (table, block) = state(blocks, block)?;
        let boxes = constant("shape", shape, &[table.outline(block), table.collision(block)])?;
        List::new(out, capacity, count)?.set(boxes.iter().copied())
    })
}

/// Lists the quads of a state's model. A fluid's surface is no part of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_model(
    blocks: *const vxr_blocks,
    block: vxr_block,
    out: *mut vxr_model_quad,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (table, block) = state(blocks, block)?;
        RecordList::new(out, capacity, stride, count)?.set(table.model(block).quads.iter())
    })
}

/// Lists what a state's quads wear: top, side, bottom, front and detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_surfaces(
    blocks: *const vxr_blocks,
    block: vxr_block,
    out: *mut vxr_surface,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| {
        let (table, block) = state(blocks, block)?;
        RecordList::new(out, capacity, stride, count)?.set(table.surfaces(block).iter())
    })
}

/// The number of texture names and of tint names. Either output is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_name_counts(
    blocks: *const vxr_blocks,
    textures: *mut usize,
    tints: *mut usize,
) -> vxr_result {
    call(|| {
        let (table, tints) = (table(blocks)?, Out::optional("tints", tints)?);
        Out::optional("textures", textures)?.set(table.texture_names().len())?;
        tints.set(table.tint_names().len())
    })
}

/// The name that a texture index stands for, as vxr_blocks_name gives one. The first is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_texture_name(
    blocks: *const vxr_blocks,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| List::new(out, capacity, count)?.set_text(item(table(blocks)?.texture_names(), index)?))
}

/// The name that a tint index stands for, such as "grass". The first is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_tint_name(
    blocks: *const vxr_blocks,
    index: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> vxr_result {
    call(|| List::new(out, capacity, count)?.set_text(item(table(blocks)?.tint_names(), index)?))
}

/// Makes the table that the shader snippets read: the texels of an RGBA32UI texture that is 1,024
/// wide, so 16,384 bytes to a row. Make it again when the block table has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_blocks_shader_table(
    blocks: *const vxr_blocks,
    texels: *mut *mut vxr_bytes,
) -> vxr_result {
    call(|| {
        let (out, table) = (Out::new("texels", texels)?, table(blocks)?);
        out.own(vxr_bytes(bytemuck::cast_slice(&voxrt::mesh::shader_table(&table)).to_vec()))
    })
}

//! Changing blocks.

use voxrt::{BlockId, Clip, Section};

use super::*;

/// The sky height of a column in which nothing ends direct sky light.
pub const VXR_OPEN_SKY: i32 = -2_147_483_648;

/// A box of blocks apart from any world. It knows their names, so it can be pasted into any.
pub struct vxr_clip(Clip);

/// A block for a cell.
#[repr(C)]
pub struct vxr_edit {
    pub pos: vxr_block_pos,
    pub block: vxr_block,
}

/// Puts a block in a cell. `old`, which is optional, gets the block that was there. Like every
/// change it only takes note: light and meshes follow in the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_block(
    world: *mut vxr_world,
    pos: vxr_block_pos,
    block: vxr_block,
    old: *mut vxr_block,
) -> vxr_result {
    writing(world, |world| Out::optional("old", old)?.set(world.set_block(pos, BlockId(block))?.0))
}

/// Makes many edits in order: all of them, or on an error none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_blocks(
    world: *mut vxr_world,
    edits: *const vxr_edit,
    count: usize,
) -> vxr_result {
    writing(world, |world| {
        let edits = slice("edits", edits, count)?.iter();
        Ok(world.set_blocks(&Vec::from_iter(
            edits.map(|edit| (edit.pos.into(), BlockId(edit.block))),
        ))?)
    })
}

/// Puts a block in every cell between two corners, both included. Its cost follows the box's
/// sections and not its cells. A box of over 2048 cubed gives VXR_ERROR_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_fill(
    world: *mut vxr_world,
    from: vxr_block_pos,
    to: vxr_block_pos,
    block: vxr_block,
) -> vxr_result {
    writing(world, |world| Ok(world.fill(from, to, BlockId(block))?))
}

/// Writes a box from an array with one block for each of its cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_write_blocks(
    world: *mut vxr_world,
    area: vxr_block_box,
    blocks: *const vxr_block,
    count: usize,
) -> vxr_result {
    writing(world, |world| {
        Ok(world.write_blocks(area.into(), slice("blocks", blocks.cast(), count)?)?)
    })
}

/// Loads a section of VXR_SECTION_VOLUME blocks, in place of any that is loaded. If an edited one
/// was unloaded there, that comes back instead. In a world from vxr_world_open this is an edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_section(
    world: *mut vxr_world,
    pos: vxr_section_pos,
    blocks: *const vxr_block,
    count: usize,
) -> vxr_result {
    writing(world, |world| {
        Ok(world.load_section(pos, Section::from_ids(array("blocks", blocks.cast(), count)?))?)
    })
}

/// Loads a section from a palette and VXR_SECTION_VOLUME indices into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_palette_section(
    world: *mut vxr_world,
    pos: vxr_section_pos,
    palette: *const vxr_block,
    palette_count: usize,
    indices: *const u16,
    index_count: usize,
) -> vxr_result {
    writing(world, |world| {
        let palette = slice("palette", palette.cast(), palette_count)?;
        let section = Section::from_palette(palette, array("indices", indices, index_count)?)?;
        Ok(world.load_section(pos, section)?)
    })
}

/// Loads a section from a palette and the longs in which Java Edition has packed its indices since
/// 1.16. A palette of one block needs no longs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_packed_section(
    world: *mut vxr_world,
    pos: vxr_section_pos,
    palette: *const vxr_block,
    palette_count: usize,
    longs: *const u64,
    long_count: usize,
) -> vxr_result {
    writing(world, |world| {
        let palette = slice("palette", palette.cast(), palette_count)?;
        Ok(world.load_section(
            pos,
            Section::from_packed(palette, slice("longs", longs, long_count)?)?,
        )?)
    })
}

/// Unloads a section, which is then air or unknown. That deletes no edit: the world keeps an edited
/// section, saves it, and brings it back when it is next loaded, or where absent sections are air,
/// edited. `was_loaded` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_unload_section(
    world: *mut vxr_world,
    pos: vxr_section_pos,
    was_loaded: *mut vxr_bool,
) -> vxr_result {
    writing(world, |world| Out::optional("was_loaded", was_loaded)?.set(world.unload_section(pos)))
}

/// Says where the sky ends in the unknown sections of a column. Each of the 256 heights, at
/// x + 16z, is the y of the lowest cell under open sky, or VXR_OPEN_SKY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_sky_heights(
    world: *mut vxr_world,
    column: vxr_column_pos,
    heights: *const i32,
    count: usize,
) -> vxr_result {
    writing(world, |world| {
        Ok(world.set_sky_heights(column.into(), array("heights", heights, count)?)?)
    })
}

/// Lets go of what is known of the sky in a column's unloaded sections. The world does so by itself
/// for a column that its viewers have left, so this is for a host that has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_forget_sky_heights(
    world: *mut vxr_world,
    column: vxr_column_pos,
) -> vxr_result {
    writing(world, |world| Ok(world.forget_sky_heights(column.into())))
}

/// Copies the blocks between two corners, both included, all of which must be known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_copy(
    world: *const vxr_world,
    from: vxr_block_pos,
    to: vxr_block_pos,
    clip: *mut *mut vxr_clip,
) -> vxr_result {
    reading(world, |world| Out::new("clip", clip)?.own(vxr_clip(world.copy(from, to)?)))
}

/// Pastes a clip with its least corner at `at`, air included. Pasting it where it came from undoes
/// what was done there since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_paste(
    world: *mut vxr_world,
    clip: *const vxr_clip,
    at: vxr_block_pos,
) -> vxr_result {
    writing(world, |world| Ok(world.paste(&object("clip", clip)?.0, at)?))
}

/// As vxr_world_paste, but where the clip has air, the world stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_overlay(
    world: *mut vxr_world,
    clip: *const vxr_clip,
    at: vxr_block_pos,
) -> vxr_result {
    writing(world, |world| Ok(world.overlay(&object("clip", clip)?.0, at)?))
}

/// Where a clip was copied from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_clip_bounds(
    clip: *const vxr_clip,
    bounds: *mut vxr_block_box,
) -> vxr_result {
    call(|| Out::new("bounds", bounds)?.set(object("clip", clip)?.0.bounds()))
}

/// Frees a clip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_clip_free(clip: *mut vxr_clip) {
    free(clip);
}

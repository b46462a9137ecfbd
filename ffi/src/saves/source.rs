//! A world that streams and saves itself.

use std::ops::Range;

use voxrt::{Base, BlockId, ColumnPos, Section, World, WorldBuilder};

use super::*;
use crate::blocks::*;

/// Writes the sections of a column from the height `bottom` up to but not including `top`, both
/// counted in sections. `cells` has VXR_SECTION_VOLUME blocks for each, and starts as air. It must
/// write the same each time, and returns NULL, or why it failed.
pub type vxr_generate_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        column: vxr_column_pos,
        bottom: i32,
        top: i32,
        cells: *mut vxr_block,
    ) -> *const c_char,
>;

/// Hears of a failure to load or to save. It may not call the world.
pub type vxr_error_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, code: vxr_result, message: *const c_char)>;

/// Where a world gets its sections from, and puts its edits. With neither a seed nor `generate`,
/// what lies under the edits is as the save says, and in a new save is air.
///
/// The functions and `userdata` are kept, and must stay valid while the world lives. Unless the
/// world's `threads` is 1, `generate` and the storage's functions run on a thread of the world's.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_source_def {
    pub struct_size: u32,
    /// Says that `seed` is meant although it is 0.
    pub has_seed: vxr_bool,
    pub reserved: [u8; 3],
    /// The seed of the terrain. Unless the world is given a height, that is from -64 to 319.
    pub seed: u64,
    /// Where edits are kept, which the world keeps alive. NULL is memory of its own.
    pub storage: *mut vxr_storage,
    /// A generator of the host's own in place of a seed, in a world of the same default height. It
    /// is also asked for up to 256 sections above a view, for their shade.
    pub generate: vxr_generate_fn,
    /// Without it an update returns such failures, and a _free prints them to standard error.
    pub on_error: vxr_error_fn,
    pub userdata: *mut c_void,
}

records!(vxr_source_def);

impl vxr_source_def {
    /// Opens the world that a builder describes on this source.
    pub unsafe fn open(self, mut builder: WorldBuilder) -> Result<World> {
        check_reserved(&self.reserved)?;
        let userdata = Userdata(self.userdata);
        let base = match (self.has_seed != 0 || self.seed != 0, self.generate) {
            (true, Some(_)) => return Err(Error::invalid("give a seed or `generate`, not both")),
            (true, None) => Base::seed(self.seed),
            (false, None) => Base::saved(),
            (false, generate) => {
                Base::generator(move |column, layers| run(generate, userdata, column, layers))
            }
        };
        if let Some(on_error) = self.on_error {
            builder = builder.on_error(move |error| {
                let (code, message) = (code_of(error), c_text(&error.to_string()));
                // SAFETY: the host keeps its function and its data valid while the world lives.
                unsafe { on_error(userdata.get(), code, message.as_ptr()) }
            });
        }
        let storage = match self.storage.is_null() {
            true => vxr_storage::new(MemoryStorage::new()),
            false => shared(self.storage)?,
        };
        Ok(builder.open(storage, base)?)
    }
}

fn run(
    generate: vxr_generate_fn,
    userdata: Userdata,
    ColumnPos { x, z }: ColumnPos,
    layers: Range<i32>,
) -> std::result::Result<Vec<Section>, String> {
    let mut cells = vec![[BlockId::AIR; voxrt::blocks::SECTION_VOLUME]; layers.len()];
    let (column, out) = (vxr_column_pos { x, z }, cells.as_mut_ptr().cast());
    // SAFETY: the host keeps its function and its data valid, and returns text or null.
    let why = generate.and_then(|generate| unsafe {
        reply(generate(userdata.get(), column, layers.start, layers.end, out))
    });
    why.map_or_else(|| Ok(cells.iter().map(Section::from_ids).collect()), Err)
}

/// Opens the world in a storage, or starts one there. Its updates then load what its viewers want,
/// save what is edited, and unload what is left behind. Absent sections are unknown.
///
/// `blocks` is optional, and by default the built-in table. The save's settings win over those that
/// `def` leaves at their defaults, and any other that contradicts them is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_open(
    def: *const vxr_world_def,
    blocks: *const vxr_blocks,
    source: *const vxr_source_def,
    world: *mut *mut vxr_world,
) -> vxr_result {
    call(|| Out::new("world", world)?.own(vxr_world::new(open(def, blocks, source)?)))
}

/// What vxr_world_open opens.
pub unsafe fn open(
    def: *const vxr_world_def,
    blocks: *const vxr_blocks,
    source: *const vxr_source_def,
) -> Result<World> {
    let mut builder = definition(def)?.builder()?;
    if !blocks.is_null() {
        builder = builder.blocks(table(blocks)?);
    }
    definition(source)?.open(builder)
}

/// Commits every edit to the world's storage, and waits until that is done. If it fails, the edits
/// stay in the world and are tried again. In a world with no source it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_flush(world: *mut vxr_world) -> vxr_result {
    writing(world, |world| Ok(world.flush()?))
}

/// Commits what is left, and frees the world. If that fails the world is not freed: try again, save
/// it elsewhere, or free it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_close(world: *mut vxr_world) -> vxr_result {
    let result = vxr_world_flush(world);
    if result == VXR_OK {
        free(world);
    }
    result
}

/// Where new players stand: as it was set, or else as the terrain has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_spawn(
    world: *const vxr_world,
    spawn: *mut vxr_vec3,
) -> vxr_result {
    reading(world, |world| Out::new("spawn", spawn)?.set(world.spawn()))
}

/// Sets where new players stand, which is saved with the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_spawn(world: *mut vxr_world, spawn: vxr_vec3) -> vxr_result {
    writing(world, |world| Ok(world.set_spawn(spawn.into())?))
}

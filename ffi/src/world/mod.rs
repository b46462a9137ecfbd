//! Making a world, and what its calls share.

mod edits;

mod feed;

mod reads;

mod update;

mod jobs;

mod viewers;

use std::ffi::c_char;
use std::sync::Arc;

use voxrt::internal::BatchExt;
use voxrt::{Absent, Batch, SectionPos, Simd, World, WorldBuilder};

pub use self::reads::vxr_light;
pub use self::viewers::view;
use crate::basics::*;
use crate::blocks::*;
use crate::boundary::*;
use crate::mesh::vxr_mesh_def;

/// A section that is not loaded is air, which suits a model or an editor.
pub const VXR_ABSENT_AIR: u32 = 0;
/// A section that is not loaded is unknown, which suits streaming: a read gives VXR_BLOCK_UNKNOWN,
/// a body waits, light does not enter, and faces against it stay hidden.
pub const VXR_ABSENT_UNKNOWN: u32 = 1;

/// Blocks, their light and their meshes, and the bodies that move among them.
pub struct vxr_world {
    handle: WorldHandle,
    /// What the world has given up and C has not had room for.
    unwanted: Guarded<Vec<SectionPos>>,
}

/// A share in whatever holds a world, and which of its worlds is meant.
#[derive(Clone)]
pub struct WorldHandle(Arc<Guarded<dyn Holder>>, u64);

/// A world itself, or a server or a client.
pub trait Holder: Send + Sync {
    fn world(&self, id: u64) -> Result<&World>;
    fn world_mut(&mut self, id: u64) -> Result<&mut World>;
}

/// The choices that are made when a world is. Where `absent`, the height, `sky` or `fast_lava` is
/// left at its default, a save or an import decides it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_world_def {
    pub struct_size: u32,
    /// A VXR_ABSENT_ constant. The default is air.
    pub absent: u32,
    /// How many threads work in an update. The default, 1, starts none; 0 is one for each core.
    pub threads: u32,
    /// How many sections one mesh covers along each axis: 1, the default, 2 or 4.
    pub batch: u32,
    /// The lowest y that may hold a block, such as -64. All below is known air.
    pub min_y: i32,
    /// The highest, such as 319. If both are 0, the default, the height is unbounded.
    pub max_y: i32,
    /// Meshing pauses while those not yet taken would fill this many bytes as triangles. The
    /// default is 1 GiB.
    pub mesh_limit: u64,
    /// The bytes that blocks and light may fill. The default, 0, is no limit, or 1.5 GiB on 32 bits.
    pub memory_limit: u64,
    /// Whether light is worked out. On by default.
    pub light: vxr_bool,
    /// Whether there is a sky. On by default.
    pub sky: vxr_bool,
    /// Whether block light is also kept in red, green and blue. Off by default.
    pub coloured_light: vxr_bool,
    /// Whether meshes are made. On by default; a server turns it off.
    pub meshing: vxr_bool,
    /// Whether the processor's vector instructions are used. On by default; no result depends on it.
    pub simd: vxr_bool,
    /// Whether lava's current is three times as strong, as in the Nether. Off by default.
    pub fast_lava: vxr_bool,
    /// Whether an edited section outlives vxr_world_unload_section. On by default; turn it off for
    /// a world that mirrors blocks which the host keeps elsewhere.
    pub keep_edits: vxr_bool,
    pub reserved: [u8; 1],
}

/// Figures about a world.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_world_stats {
    pub struct_size: u32,
    /// How many threads work in an update.
    pub threads: u32,
    /// The loaded sections.
    pub sections: u64,
    /// The bytes that it holds on the heap, apart from meshes and the block table.
    pub memory_bytes: u64,
    /// The instructions in use, such as "avx2", "neon" or "off".
    pub simd: [c_char; 16],
    /// The lowest y that may hold a block.
    pub min_y: i32,
    /// The highest.
    pub max_y: i32,
    /// Whether it has sky light. For a client's world, the server decides.
    pub sky: vxr_bool,
    /// Whether its lava flows as in the Nether.
    pub fast_lava: vxr_bool,
    /// Whether its last commit has failed.
    pub save_fails: vxr_bool,
    /// Whether terrain lies under its edits.
    pub has_seed: vxr_bool,
    pub reserved: [u8; 4],
    /// The seed of that terrain.
    pub seed: u64,
    /// The records that wait to be committed to its storage.
    pub unsaved: u64,
}

records!(vxr_world_def, vxr_world_stats);

impl Default for vxr_world_def {
    fn default() -> Self {
        Self {
            struct_size: 0,
            absent: VXR_ABSENT_AIR,
            threads: 1,
            batch: 1,
            min_y: 0,
            max_y: 0,
            mesh_limit: 1 << 30,
            memory_limit: 0,
            light: 1,
            sky: 1,
            coloured_light: 0,
            meshing: 1,
            simd: 1,
            fast_lava: 0,
            keep_edits: 1,
            reserved: [0; 1],
        }
    }
}

impl vxr_world_def {
    pub fn builder(&self) -> Result<WorldBuilder> {
        check_reserved(&self.reserved)?;
        let wrong =
            || Error::invalid(format_args!("`batch` must be 1, 2 or 4, not {}", self.batch));
        let bytes = |limit: u64| usize::try_from(limit).unwrap_or(usize::MAX);
        let mut builder = World::builder()
            .threads(self.threads as usize)
            .batch(Batch::of_side(self.batch).ok_or_else(wrong)?)
            .mesh_limit(bytes(self.mesh_limit))
            .light(self.light != 0)
            .coloured_light(self.coloured_light != 0)
            .meshing(self.meshing != 0)
            .simd(if self.simd != 0 { Simd::detect() } else { Simd::OFF })
            .keep_edits(self.keep_edits != 0);
        if constant("absent", self.absent, &[Absent::Air, Absent::Unknown])? == Absent::Unknown {
            builder = builder.absent(Absent::Unknown);
        }
        if self.sky == 0 {
            builder = builder.sky(false);
        }
        if self.fast_lava != 0 {
            builder = builder.fast_lava(true);
        }
        if (self.min_y, self.max_y) != (0, 0) {
            builder = builder.height(self.min_y..=self.max_y);
        }
        if self.memory_limit != 0 {
            builder = builder.memory_limit(bytes(self.memory_limit));
        }
        Ok(builder)
    }
}

impl Holder for World {
    fn world(&self, _: u64) -> Result<&World> {
        Ok(self)
    }

    fn world_mut(&mut self, _: u64) -> Result<&mut World> {
        Ok(self)
    }
}

impl vxr_world {
    pub fn new(world: World) -> Self {
        Self::within(Arc::new(Guarded::new(world)), 0)
    }

    pub fn within(holder: Arc<Guarded<dyn Holder>>, id: u64) -> Self {
        Self { handle: WorldHandle(holder, id), unwanted: Guarded::new(Vec::new()) }
    }

    pub fn handle(&self) -> WorldHandle {
        self.handle.clone()
    }
}

impl WorldHandle {
    #[inline]
    pub fn read(&self, work: impl FnOnce(&World) -> Result) -> Result {
        work(self.0.read()?.world(self.1)?)
    }

    #[inline]
    pub fn write(&self, work: impl FnOnce(&mut World) -> Result) -> Result {
        work(self.0.write()?.world_mut(self.1)?)
    }
}

/// Runs the body of an export that reads a world.
#[inline]
pub unsafe fn reading(world: *const vxr_world, work: impl FnOnce(&World) -> Result) -> vxr_result {
    call(|| object("world", world)?.handle.read(work))
}

/// Runs the body of an export that changes a world.
#[inline]
pub unsafe fn writing(
    world: *mut vxr_world,
    work: impl FnOnce(&mut World) -> Result,
) -> vxr_result {
    call(|| object("world", world)?.handle.write(work))
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_def_init(def: *mut vxr_world_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Makes an empty world with the built-in blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_new(
    def: *const vxr_world_def,
    world: *mut *mut vxr_world,
) -> vxr_result {
    call(|| build(definition(def)?.builder()?, world))
}

/// Makes an empty world with a copy of a block table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_new_with_blocks(
    def: *const vxr_world_def,
    blocks: *const vxr_blocks,
    world: *mut *mut vxr_world,
) -> vxr_result {
    call(|| build(definition(def)?.builder()?.blocks(table(blocks)?), world))
}

unsafe fn build(builder: WorldBuilder, out: *mut *mut vxr_world) -> Result {
    Out::new("world", out)?.own(vxr_world::new(builder.build()?))
}

/// Frees a world and its bodies, and lets its threads end. Meshes and jobs outlive it. A world with
/// a source first commits what is left; vxr_world_close also returns how that went.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_free(world: *mut vxr_world) {
    // A scene may keep the world alive. A failure is reported when the world itself goes.
    call(|| {
        let own = object("world", world).ok().filter(|world| world.handle.1 == 0);
        _ = own.map(|world| world.handle.write(|world| Ok(world.flush()?)));
        Ok(())
    });
    free(world);
}

/// Figures about a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_get_stats(
    world: *const vxr_world,
    stats: *mut vxr_world_stats,
) -> vxr_result {
    reading(world, |world| {
        let (name, height) = (world.map().simd().name().as_bytes(), world.map().height());
        Records::one("stats", stats)?.set(vxr_world_stats {
            struct_size: 0,
            threads: world.threads() as u32,
            sections: world.map().len() as u64,
            memory_bytes: world.memory_bytes() as u64,
            simd: std::array::from_fn(|at| name.get(at).map_or(0, |&byte| byte as c_char)),
            min_y: *height.start(),
            max_y: *height.end(),
            sky: world.has_sky().into(),
            fast_lava: world.dimension().fast_lava.into(),
            save_fails: world.save_failure().is_some().into(),
            has_seed: world.terrain().is_some().into(),
            reserved: [0; 4],
            seed: world.terrain().map_or(0, |terrain| terrain.seed()),
            unsaved: world.unsaved() as u64,
        })
    })
}

/// Makes a cheap copy of the world's block table as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_blocks(
    world: *const vxr_world,
    blocks: *mut *mut vxr_blocks,
) -> vxr_result {
    reading(world, |world| Out::new("blocks", blocks)?.own(vxr_blocks::new(world.blocks().clone())))
}

/// As vxr_blocks_id, but a colour such as "#ff8800" is added to the world's table if it is new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_resolve_block(
    world: *mut vxr_world,
    name: *const c_char,
    block: *mut vxr_block,
) -> vxr_result {
    writing(world, |world| {
        Out::new("block", block)?.set(world.resolve_block(text("name", name)?)?.0)
    })
}

/// The id for a name from a save or another version of the game. A state that the table lacks gets a
/// placeholder, which keeps the name. It acts as the nearest state of its block, or as a plain cube.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_resolve_saved_block(
    world: *mut vxr_world,
    name: *const c_char,
    block: *mut vxr_block,
) -> vxr_result {
    writing(world, |world| {
        Out::new("block", block)?.set(world.resolve_block(voxrt::SavedName(text("name", name)?))?.0)
    })
}

/// As vxr_blocks_add_colour, for the world's table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_add_colour(
    world: *mut vxr_world,
    rgba: u32,
    material: u32,
    level: u32,
    block: *mut vxr_block,
) -> vxr_result {
    writing(world, |world| {
        let (out, material) = (Out::new("block", block)?, material_of(material, level)?);
        out.set(world.resolve_block((rgba.to_be_bytes(), material))?.0)
    })
}

/// As vxr_blocks_load_packs, for the world's table. Whatever holds a block that is redefined is
/// lit and meshed again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_load_packs(
    world: *mut vxr_world,
    packs: *const vxr_pack,
    count: usize,
) -> vxr_result {
    writing(world, |world| Ok(world.load_pack(&self::packs(packs, count)?).map(drop)?))
}

/// Changes what goes into a mesh, and has every mesh made again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_set_mesh_options(
    world: *mut vxr_world,
    def: *const vxr_mesh_def,
) -> vxr_result {
    writing(world, |world| {
        definition(def)?.options().map(|options| world.set_mesh_options(options))
    })
}

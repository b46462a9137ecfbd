//! Where a world that streams gets its sections from, and puts its edits.

use voxrt::storage::{Source, Supply, Wanted, WorldInfo};
use voxrt::{BlockId, Section};

use super::*;
use crate::blocks::*;

/// A save over generated terrain. It is slow next to a tick, so a server may give it a thread.
pub struct vxr_source(pub Guarded<Source>);

/// The answer to a vxr_wanted.
pub struct vxr_supply(pub Supply);

/// Some sections of a column that a world lacks, at most 256.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_wanted {
    pub column: vxr_column_pos,
    /// The y of the lowest, counted in sections.
    pub bottom: i32,
    /// That of the one above the highest.
    pub top: i32,
}

/// The settings of a saved world. With every field 0 it is all air, with no sky and no bounds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct vxr_source_def {
    pub struct_size: u32,
    /// The version of the terrain that lies wherever nothing is saved, or 0 for air. The default is
    /// VXR_TERRAIN_VERSION.
    pub generator: u32,
    /// The seed of that terrain.
    pub seed: u64,
    /// Where new players stand, if `has_spawn` is set. Otherwise the terrain chooses.
    pub spawn: vxr_vec3,
    /// The lowest y that may hold a block, by default -64.
    pub min_y: i32,
    /// The highest, by default 319. If both are 0, the height is unbounded.
    pub max_y: i32,
    /// Whether there is a sky. On by default.
    pub sky: vxr_bool,
    pub has_spawn: vxr_bool,
    pub reserved: [u8; 6],
}

records!(vxr_source_def);

impl From<vxr_wanted> for Wanted {
    fn from(wanted: vxr_wanted) -> Self {
        Self { column: wanted.column.into(), layers: wanted.bottom..wanted.top }
    }
}

impl From<Wanted> for vxr_wanted {
    fn from(Wanted { column, layers }: Wanted) -> Self {
        Self {
            column: vxr_column_pos { x: column.x, z: column.z },
            bottom: layers.start,
            top: layers.end,
        }
    }
}

impl From<&WorldInfo> for vxr_source_def {
    fn from(info: &WorldInfo) -> Self {
        let (min_y, max_y) = info.height.clone().map_or((0, 0), |height| height.into_inner());
        Self {
            struct_size: 0,
            generator: info.seed.map_or(0, |_| info.generator),
            seed: info.seed.unwrap_or(0),
            spawn: info.spawn.unwrap_or_default().into(),
            min_y,
            max_y,
            sky: info.sky.into(),
            has_spawn: info.spawn.is_some().into(),
            reserved: [0; 6],
        }
    }
}

impl Default for vxr_source_def {
    fn default() -> Self {
        (&WorldInfo::generated(0)).into()
    }
}

impl vxr_source_def {
    fn info(self) -> Result<WorldInfo> {
        check_reserved(&self.reserved)?;
        let mut info = WorldInfo::empty();
        if self.generator != 0 {
            (info.seed, info.generator) = (Some(self.seed), self.generator);
        }
        info.height = ((self.min_y, self.max_y) != (0, 0)).then_some(self.min_y..=self.max_y);
        (info.sky, info.spawn) = (self.sky != 0, (self.has_spawn != 0).then(|| self.spawn.into()));
        Ok(info)
    }
}

unsafe fn using(source: *mut vxr_source, work: impl FnOnce(&mut Source) -> Result) -> vxr_result {
    call(|| work(&mut *object("source", source)?.0.write()?))
}

/// Fills in the defaults. `size` is sizeof *def.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_def_init(def: *mut vxr_source_def, size: usize) -> vxr_result {
    call(|| init("def", def, size))
}

/// Opens the world in a storage, which it keeps alive. If there is none yet, it starts one with the
/// settings `def`. Terrain is made of the ids of `blocks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_open(
    def: *const vxr_source_def,
    storage: *mut vxr_storage,
    blocks: *const vxr_blocks,
    source: *mut *mut vxr_source,
) -> vxr_result {
    call(|| {
        let (out, info, table) =
            (Out::new("source", source)?, definition(def)?.info()?, table(blocks)?);
        out.own(vxr_source(Guarded::new(Source::open(shared(storage)?, info, &table)?)))
    })
}

/// The settings that its world really has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_info(
    source: *mut vxr_source,
    info: *mut vxr_source_def,
) -> vxr_result {
    using(source, |source| Records::one("info", info)?.set(source.info()))
}

/// Generates and reads sections that a world wants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_load(
    source: *mut vxr_source,
    wanted: vxr_wanted,
    supply: *mut *mut vxr_supply,
) -> vxr_result {
    using(source, |source| Out::new("supply", supply)?.own(vxr_supply(source.load(wanted.into())?)))
}

/// Takes in changes. Loads see them at once, and vxr_source_flush writes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_keep(
    source: *mut vxr_source,
    records: *const vxr_records,
) -> vxr_result {
    using(source, |source| Ok(source.keep(object("records", records)?.to_vec()?)))
}

/// Writes what has been kept, all or nothing. What could not be written stays for the next try.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_flush(source: *mut vxr_source) -> vxr_result {
    using(source, |source| Ok(source.flush()?))
}

/// How many records have been kept and not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_unsaved(
    source: *mut vxr_source,
    count: *mut usize,
) -> vxr_result {
    using(source, |source| Out::new("count", count)?.set(source.unsaved()))
}

/// The records of every player who has been in the world, for vxr_server_restore_players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_players(
    source: *mut vxr_source,
    records: *mut *mut vxr_records,
) -> vxr_result {
    using(source, |source| Out::new("records", records)?.own(vxr_records::new(source.players()?)))
}

/// Frees a source, without flushing it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_source_free(source: *mut vxr_source) {
    free(source);
}

/// Makes a supply from the host's own generator. `cells` holds whole sections, from the lowest up;
/// those that it lacks are air. The 256 `sky_heights` matter unless the whole column was wanted,
/// and are optional: pass 0 for `height_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_supply_new(
    wanted: vxr_wanted,
    cells: *const vxr_block,
    cell_count: usize,
    sky_heights: *const i32,
    height_count: usize,
    supply: *mut *mut vxr_supply,
) -> vxr_result {
    call(|| {
        let (sections, []) = slice("cells", cells.cast::<BlockId>(), cell_count)?.as_chunks()
        else {
            return Err(Error::invalid(format_args!("{cell_count} cells are not whole sections")));
        };
        let mut made = Supply::new(wanted.into(), sections.iter().map(Section::from_ids).collect());
        if height_count != 0 {
            made.sky_heights = Some(Box::new(*array("sky_heights", sky_heights, height_count)?));
        }
        Out::new("supply", supply)?.own(vxr_supply(made))
    })
}

/// Frees a supply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_supply_free(supply: *mut vxr_supply) {
    free(supply);
}

/// Loads the sections of a supply, all or none, except those that the world has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_supply(
    world: *mut vxr_world,
    supply: *const vxr_supply,
) -> vxr_result {
    writing(world, |world| Ok(world.supply(object("supply", supply)?.0.clone())?))
}

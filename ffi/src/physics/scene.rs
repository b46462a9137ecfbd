//! What bodies move through: a world or a host's own storage, with the host's geometry.

use std::ffi::c_void;
use std::sync::Arc;

use voxrt::physics::{BlockSource, CellMask, HostGeometry, Overlap, Region, Scene};
use voxrt::{BlockId, BlockPos, BlockTable};

use super::rays::{kind_number, vxr_ray};
use super::steps::optional_events;
use super::{vxr_body, vxr_input, vxr_ray_hit, vxr_step_events};
use crate::basics::*;
use crate::blocks::*;
use crate::boundary::*;
use crate::world::*;

/// Blocks and the host's geometry, for box queries and for bodies that the host keeps.
pub struct vxr_scene(Source);

enum Source {
    World(WorldHandle),
    Host {
        blocks: HostBlocks,
        table: Arc<BlockTable>,
        geometry: Guarded<HostGeometry>,
        fast_lava: bool,
    },
}

/// Gives the block in a cell of the host's own storage, or VXR_BLOCK_UNKNOWN if it is not loaded.
pub type vxr_block_source =
    Option<unsafe extern "C" fn(userdata: *mut c_void, x: i32, y: i32, z: i32) -> vxr_block>;

struct HostBlocks(vxr_block_source, *mut c_void);

// SAFETY: a scene asks for blocks only on the thread that called it, as the header promises.
unsafe impl Sync for HostBlocks {}

impl BlockSource for HostBlocks {
    fn block(&self, BlockPos { x, y, z }: BlockPos) -> BlockId {
        // SAFETY: the host keeps its function and its data valid for as long as the scene lives.
        self.0.map_or(BlockId::AIR, |source| BlockId(unsafe { source(self.1, x, y, z) }))
    }
}

/// Which of a cell's 8 by 8 by 8 parts are solid.
#[repr(C)]
pub struct vxr_cell_mask {
    /// One for each eighth of the height, from the bottom. Bit x + 8z is set where solid.
    pub layers: [u64; 8],
    pub cell: vxr_block_pos,
    pub reserved: u32,
}

/// All the ground that is not blocks in a box of cells. With nothing in it, the box is known air.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_region {
    pub struct_size: u32,
    /// Where absent sections are unknown, let it reach two cells below the ground.
    pub cells: vxr_block_box,
    /// The epoch in which it was made. A later one than the scene's begins that epoch.
    pub epoch: u32,
    /// The corners of triangles, three each, which are solid from both sides.
    pub corners: *const vxr_vec3,
    pub triangle_count: usize,
    pub masks: *const vxr_cell_mask,
    pub mask_count: usize,
    /// The y of still water's surface in each column, with x changing fastest.
    pub water: *const f64,
    /// The number of columns, or 0 for no water.
    pub water_count: usize,
}

/// One thing that a box overlaps.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_overlap {
    pub struct_size: u32,
    /// A VXR_HIT_ constant.
    pub kind: u32,
    pub position: vxr_block_pos,
    /// The block. It is air for host geometry.
    pub block: vxr_block,
}

/// How far a box can move.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct vxr_sweep {
    pub struct_size: u32,
    /// Whether it was cut short along x, y and z.
    pub blocked: [vxr_bool; 3],
    /// Whether it starts in an unknown section, or was stopped by one.
    pub is_unknown: vxr_bool,
    /// The part of the motion that is free.
    pub motion: vxr_vec3,
    /// That section.
    pub unknown: vxr_section_pos,
    pub reserved: u32,
}

records!(vxr_region, vxr_overlap, vxr_sweep);

impl From<Overlap> for vxr_overlap {
    fn from(Overlap { kind, position, block, .. }: Overlap) -> Self {
        Self { struct_size: 0, kind: kind_number(kind), position: position.into(), block: block.0 }
    }
}

unsafe fn looking(scene: *const vxr_scene, work: impl FnOnce(Scene) -> Result) -> vxr_result {
    call(|| match &object("scene", scene)?.0 {
        Source::World(world) => world.read(|world| work(world.scene())),
        Source::Host { blocks, table, geometry, fast_lava } => {
            let scene = Scene::from_source(blocks, table).with_fast_lava(*fast_lava);
            work(scene.with_geometry(&*geometry.read()?))
        }
    })
}

unsafe fn shaping(
    scene: *mut vxr_scene,
    work: impl FnOnce(&mut HostGeometry) -> Result,
) -> vxr_result {
    call(|| match &object("scene", scene)?.0 {
        Source::World(world) => world.write(|world| work(world.geometry_mut())),
        Source::Host { geometry, .. } => work(&mut *geometry.write()?),
    })
}

/// Makes a scene that is a live view of a world, and keeps it alive. A call on it counts as a call
/// on the world, whose own bodies and rays meet the geometry that is set through it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_world_scene(
    world: *mut vxr_world,
    scene: *mut *mut vxr_scene,
) -> vxr_result {
    call(|| {
        Out::new("scene", scene)?.own(vxr_scene(Source::World(object("world", world)?.handle())))
    })
}

/// Makes a scene of the host's own storage, with no world. `source` and `userdata` are kept, and
/// must stay valid while it lives. With no `source`, every cell is air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_new(
    blocks: *const vxr_blocks,
    source: vxr_block_source,
    userdata: *mut c_void,
    fast_lava: vxr_bool,
    scene: *mut *mut vxr_scene,
) -> vxr_result {
    call(|| {
        Out::new("scene", scene)?.own(vxr_scene(Source::Host {
            table: table(blocks)?,
            blocks: HostBlocks(source, userdata),
            geometry: Guarded::new(HostGeometry::new()),
            fast_lava: fast_lava != 0,
        }))
    })
}

/// Frees a scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_free(scene: *mut vxr_scene) {
    free(scene);
}

/// Replaces all host geometry in a region's box. A region of an epoch that has ended is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_set_region(
    scene: *mut vxr_scene,
    region: *const vxr_region,
) -> vxr_result {
    shaping(scene, |geometry| {
        let region = record("region", region)?;
        let masks = slice("masks", region.masks, region.mask_count)?.iter();
        let masks = Vec::from_iter(
            masks.map(|mask| CellMask { cell: mask.cell.into(), layers: mask.layers }),
        );
        let region = Region::new(region.cells.from, region.cells.to)
            .epoch(region.epoch)
            .triangles(slice("corners", region.corners.cast(), region.triangle_count)?)
            .masks(&masks)
            .water(slice("water", region.water, region.water_count)?);
        Ok(geometry.set_region(&region)?)
    })
}

/// Forgets all host geometry in a box, so that only the blocks say what is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_remove_region(
    scene: *mut vxr_scene,
    cells: vxr_block_box,
) -> vxr_result {
    shaping(scene, |geometry| Ok(geometry.remove_region(cells.into())))
}

/// Begins an epoch, as when the host changes its level. The first is 0, and any but the present
/// one clears all host geometry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_set_epoch(scene: *mut vxr_scene, epoch: u32) -> vxr_result {
    shaping(scene, |geometry| Ok(geometry.set_epoch(epoch)))
}

/// Moves a body that the host keeps by one tick. `events` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_step(
    scene: *const vxr_scene,
    body: *mut vxr_body,
    input: *const vxr_input,
    events: *mut vxr_step_events,
) -> vxr_result {
    looking(scene, |scene| {
        let (mut moved, input) = (record("body", body)?.body()?, record("input", input)?.input()?);
        Records::optional("events", events)?.set(scene.step(&mut moved, &input)?)?;
        Records::one("body", body)?.set(&moved)
    })
}

/// Moves `count` bodies that the host keeps, on the calling thread: all of them, or on an error
/// none. Each array has an item for each body; `events` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_step_all(
    scene: *const vxr_scene,
    count: usize,
    bodies: *mut vxr_body,
    body_stride: usize,
    inputs: *const vxr_input,
    input_stride: usize,
    events: *mut vxr_step_events,
    event_stride: usize,
) -> vxr_result {
    looking(scene, |scene| {
        let mut moved = record_array("bodies", (bodies, count, body_stride), vxr_body::body)?;
        let inputs = record_array("inputs", (inputs, count, input_stride), vxr_input::input)?;
        optional_events(events, count, event_stride)?.fill(scene.step_all(&mut moved, &inputs)?)?;
        Records::array("bodies", bodies, count, body_stride)?.fill(&moved).map(drop)
    })
}

/// As vxr_world_raycast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_raycast(
    scene: *const vxr_scene,
    ray: *const vxr_ray,
    hit: *mut vxr_ray_hit,
) -> vxr_result {
    looking(scene, |scene| {
        Records::one("hit", hit)?.set(scene.raycast(&record("ray", ray)?.ray()?)?)
    })
}

/// Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping. No side
/// of a box may be longer than 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_is_free(
    scene: *const vxr_scene,
    bounds: vxr_box,
    is_free: *mut vxr_bool,
) -> vxr_result {
    looking(scene, |scene| {
        Out::new("is_free", is_free)?.set(scene.is_free(bounds.min.into(), bounds.max.into())?)
    })
}

/// Lists all that a box overlaps: solids, then triangles, then fluids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_overlaps(
    scene: *const vxr_scene,
    bounds: vxr_box,
    out: *mut vxr_overlap,
    capacity: usize,
    stride: usize,
    count: *mut usize,
) -> vxr_result {
    looking(scene, |scene| {
        let out = RecordList::new(out, capacity, stride, count)?;
        out.set(scene.overlaps(bounds.min.into(), bounds.max.into())?.into_iter())
    })
}

/// Moves a box as a body's is moved: up or down first, then along the longer of x and z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxr_scene_sweep(
    scene: *const vxr_scene,
    bounds: vxr_box,
    motion: vxr_vec3,
    sweep: *mut vxr_sweep,
) -> vxr_result {
    looking(scene, |scene| {
        let found = scene.sweep(bounds.min.into(), bounds.max.into(), motion.into())?;
        Records::one("sweep", sweep)?.set(vxr_sweep {
            blocked: found.blocked.map(u8::from),
            is_unknown: found.unknown.is_some().into(),
            motion: found.motion.into(),
            unknown: found.unknown.unwrap_or_default().into(),
            ..Default::default()
        })
    })
}

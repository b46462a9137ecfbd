//! What bodies move through: a world or a host's own storage, with the host's geometry.

use std::ffi::c_void;
use std::sync::{Mutex, PoisonError};

use voxrt::Body;
#[cfg(not(target_family = "wasm"))]
use voxrt::internal::DimensionExt;
use voxrt::physics::{BlockSource, HostGeometry, Scene, Shove};

use crate::calls::prelude::*;

/// Gives the block in a cell of the host's own storage, or VXR_BLOCK_UNKNOWN if it is not loaded.
pub type vxr_block_source =
    Option<unsafe extern "C" fn(userdata: *mut c_void, x: i32, y: i32, z: i32) -> vxr_block>;

pub(crate) struct SceneHandle {
    contents: Contents,
    /// The last move of a collider that was made through it.
    last_shove: Mutex<Option<Shove>>,
}

enum Contents {
    OfWorld(WorldHandle),
    #[cfg(not(target_family = "wasm"))]
    OfHost(Box<HostScene>),
}

pub(crate) struct HostScene {
    source: vxr_block_source,
    userdata: *mut c_void,
    table: Table,
    geometry: Guarded<HostGeometry>,
    dimension: Dimension,
}

// SAFETY: a scene asks for blocks only on the thread that called it, as the header promises.
unsafe impl Sync for HostScene {}

impl BlockSource for HostScene {
    fn block(&self, BlockPos { x, y, z }: BlockPos) -> BlockId {
        // SAFETY: the host keeps its function and its data valid for as long as the scene lives.
        self.source
            .map_or(BlockId::AIR, |source| BlockId(unsafe { source(self.userdata, x, y, z) }))
    }
}

impl SceneHandle {
    fn of(contents: Contents) -> Self {
        Self { contents, last_shove: Mutex::default() }
    }

    pub(super) fn move_collider(&self, id: ColliderId, to: ColliderMove) -> Result {
        let mut shove = None;
        match &self.contents {
            Contents::OfWorld(world) => {
                world.write(&mut |world| Ok(shove = Some(world.move_collider(id, to)?)))
            }
            #[cfg(not(target_family = "wasm"))]
            Contents::OfHost(_) => {
                self.shape(&mut |geometry| Ok(shove = Some(geometry.move_collider(id, to)?)))
            }
        }?;
        Ok(*self.last_shove.lock().unwrap_or_else(PoisonError::into_inner) = shove)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn last_shove(&self) -> Option<Shove> {
        self.last_shove.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn read_geometry<R>(
        &self,
        mut read: impl FnMut(&HostGeometry) -> Result<R>,
    ) -> Result<R> {
        match &self.contents {
            Contents::OfWorld(world) => world.look(|world| read(world.geometry())),
            #[cfg(not(target_family = "wasm"))]
            Contents::OfHost(host) => read(&*host.geometry.shared()?),
        }
    }

    pub(super) fn look<R>(&self, mut work: impl FnMut(Scene) -> Result<R>) -> Result<R> {
        match &self.contents {
            Contents::OfWorld(world) => world.look(|world| work(world.scene())),
            #[cfg(not(target_family = "wasm"))]
            Contents::OfHost(host) => {
                let scene = host.dimension.configure(Scene::from_source(&**host, &host.table));
                work(scene.with_geometry(&*host.geometry.shared()?))
            }
        }
    }

    pub(super) fn shape(&self, work: &mut dyn FnMut(&mut HostGeometry) -> Result) -> Result {
        match &self.contents {
            Contents::OfWorld(world) => world.write(&mut |world| work(world.geometry_mut())),
            #[cfg(not(target_family = "wasm"))]
            Contents::OfHost(host) => host.geometry.write(work),
        }
    }
}

/// Makes a scene that is a live view of a world, and keeps it alive. A call on it counts as a call
/// on the world, whose own bodies and rays meet the geometry that is set through it.
pub fn world_scene(world: Changing<WorldHandle>, scene: Out<SceneHandle>) -> Result {
    scene.set(SceneHandle::of(Contents::OfWorld(world.view())))
}

/// Makes a scene of the host's own storage, with no world. `source` and `userdata` are kept, and
/// must stay valid while it lives. With no `source`, every cell is air. With no `dimension`, it is
/// the overworld.
#[cfg(not(target_family = "wasm"))]
pub fn scene_new(
    blocks: &Table,
    source: vxr_block_source,
    userdata: *mut c_void,
    dimension: Option<Dimension>,
    scene: Out<SceneHandle>,
) -> Result {
    let dimension = dimension.unwrap_or_default();
    let geometry = HostGeometry::new().into();
    let host = HostScene { source, userdata, table: blocks.clone(), geometry, dimension };
    scene.set(SceneHandle::of(Contents::OfHost(host.into())))
}

/// Replaces what earlier regions have in this one's box. A region of an epoch that has ended is refused.
pub fn scene_set_region(scene: Changing<SceneHandle>, region: Region) -> Result {
    let mut contents = voxrt::physics::Region::new(region.cells.min(), region.cells.max())
        .triangles(&region.triangles)
        .masks(&region.masks)
        .water(&region.water);
    contents.epoch = if IS_JAVASCRIPT { region.given_epoch } else { Some(region.epoch) };
    scene.shape(&mut |geometry| Ok(geometry.set_region(&contents)?))
}

/// Forgets what regions have in a box, so that only the blocks say what is there.
pub fn scene_remove_region(scene: Changing<SceneHandle>, cells: BlockBox) -> Result {
    scene.shape(&mut |geometry| Ok(geometry.remove_region(cells)))
}

/// Begins an epoch, as when the host changes its level. The first is 0, and any but the present
/// one clears all regions and colliders.
pub fn scene_set_epoch(scene: Changing<SceneHandle>, epoch: u32) -> Result {
    scene.shape(&mut |geometry| Ok(geometry.set_epoch(epoch)))
}

/// Sets whether a cell in no region is unknown ground, even among loaded sections. Bodies, projectiles,
/// fluids and falling blocks then wait short of it, and nothing can be placed there. By default it is
/// not. The setting outlasts epochs.
pub fn scene_await_regions(scene: Changing<SceneHandle>, awaits: bool) -> Result {
    scene.shape(&mut |geometry| Ok(geometry.await_regions(awaits)))
}

/// Moves a body that the host keeps by one tick. `events` is optional.
#[cfg(not(target_family = "wasm"))]
pub fn scene_step(
    scene: &SceneHandle,
    body: InOut<BodyState>,
    input: Input,
    events: Optional<StepEvents>,
) -> Result {
    let mut moved = Body::try_from(body.get("body")?)?;
    events.set(scene.look(|scene| Ok(scene.step(&mut moved, &input)?))?)?;
    body.set(*moved)
}

/// As vxr_world_raycast.
#[cfg(not(target_family = "wasm"))]
pub fn scene_raycast(scene: &SceneHandle, ray: Ray, hit: OrNull<RayHit>) -> Result {
    hit.set_or_zero(scene.look(|scene| Ok(scene.raycast(&ray)?))?)
}

/// Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping. No side
/// of a box may be longer than 64.
pub fn scene_is_free(scene: &SceneHandle, bounds: ShapeBox, is_free: Out<bool>) -> Result {
    is_free.set(scene.look(|scene| Ok(scene.is_free(bounds.min, bounds.max)?))?)
}

/// Lists all that a box overlaps: solids, triangles, colliders and then fluids.
pub fn scene_overlaps(scene: &SceneHandle, bounds: ShapeBox, out: List<Overlap>) -> Result {
    out.set(scene.look(|scene| Ok(scene.overlaps(bounds.min, bounds.max)?))?)
}

/// Moves a box as a body's is moved: up or down first, then along the longer of x and z.
pub fn scene_sweep(
    scene: &SceneHandle,
    bounds: ShapeBox,
    motion: Vec3,
    sweep: Out<BoxSweep>,
) -> Result {
    sweep.set(scene.look(|scene| Ok(scene.sweep(bounds.min, bounds.max, motion)?))?)
}

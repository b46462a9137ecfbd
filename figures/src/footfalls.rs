//! The sounds that a body makes by moving: steps, landings and splashes.
//!
//! They are found from its positions alone, so those of other players need no message.

use glam::DVec3;
use voxrt_core::internal::BlockTableExt;
use voxrt_core::{BlockId, BlockPos, FluidKind};
use voxrt_physics::{HitKind, Pose};
use voxrt_runtime::World;

use crate::{Actor, Sound, SoundKind};

/// The blocks from one step to the next, as in the game.
const STEP_LENGTH: f64 = 5.0 / 3.0;
const STROKE_LENGTH: f64 = 3.0;
const STEP_VOLUME: f32 = 0.5;
const STROKE_VOLUME: f32 = 0.2;
/// A body stands on what is no further than this under its feet.
const STANDING_GAP: f64 = 0.1;
/// A level triangle has no depth, so it is only found by a box that reaches this far above the feet.
const SOLE_HEIGHT: f64 = 1e-4;
/// A body that is drawn smoothly may turn from a fall to the next jump this far above the ground.
const BOUNCING_GAP: f64 = 0.5;
/// A shorter fall, such as down a stair, makes no sound.
const SHORTEST_FALL: f64 = 0.6;
/// A landing or a splash is at its loudest after a fall of this many blocks.
const LOUDEST_FALL: f64 = 5.0;
/// A lower body, such as an item or an arrow, has no feet, and only splashes.
const LOWEST_WALKER: f32 = 0.55;
/// A body is in a fluid that reaches this far above its feet.
const ANKLE_HEIGHT: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Footfalls {
    /// The fluid that its feet are in.
    pub fluid: Option<BlockId>,
    /// The blocks that it has gone since its last sound.
    walked: f64,
    /// The blocks that it has dropped since it last rose or stood.
    fallen: f64,
}

impl Footfalls {
    /// For an actor that has just come into view, or been teleported. It makes no sound.
    pub fn at(world: &World, actor: &Actor) -> Self {
        Self { fluid: fluid_around(world, actor), ..Self::default() }
    }

    /// The sound of an actor that has moved so far since the last frame, if it makes one.
    pub fn hear(&mut self, world: &World, actor: &Actor, moved: DVec3) -> Option<Sound> {
        if moved == DVec3::ZERO && self.fallen == 0.0 {
            return None;
        }
        self.fallen += (-moved.y).max(0.0);
        let was_dry = self.fluid.is_none();
        self.fluid = fluid_around(world, actor);
        let (block, kind, volume) = match self.fluid {
            Some(fluid) => (fluid, SoundKind::Splash, self.splash_volume(was_dry, moved)?),
            None if actor.size.height < LOWEST_WALKER => {
                self.fallen = (-moved.y).max(0.0);
                return None;
            }
            None => self.hear_on_land(world, actor, moved)?,
        };
        self.walked = 0.0;
        Some(Sound { volume, ..Sound::of(world.blocks(), block, kind, actor.position) })
    }

    fn splash_volume(&mut self, was_dry: bool, moved: DVec3) -> Option<f32> {
        let fallen = std::mem::take(&mut self.fallen);
        self.walked += moved.with_y(0.0).length();
        // One who bobs at the surface leaves the water and meets it again, with next to no fall.
        if was_dry && fallen > SHORTEST_FALL {
            return Some(volume_of_fall(fallen));
        }
        (was_dry || self.walked >= STROKE_LENGTH).then_some(STROKE_VOLUME)
    }

    fn hear_on_land(
        &mut self,
        world: &World,
        actor: &Actor,
        moved: DVec3,
    ) -> Option<(BlockId, SoundKind, f32)> {
        let may_have_bounced = moved.y >= 0.0 && self.fallen > SHORTEST_FALL;
        let gap = if may_have_bounced { BOUNCING_GAP } else { STANDING_GAP };
        let Some(ground) = ground_under(world, actor, gap) else {
            if moved.y > 0.0 {
                self.fallen = 0.0;
            }
            return None;
        };
        let fallen = std::mem::take(&mut self.fallen);
        if fallen > SHORTEST_FALL {
            return Some((ground, SoundKind::Land, volume_of_fall(fallen)));
        }
        if actor.pose != Pose::Crouching {
            self.walked += moved.with_y(0.0).length();
        }
        (self.walked >= STEP_LENGTH).then_some((ground, SoundKind::Step, STEP_VOLUME))
    }
}

fn volume_of_fall(blocks: f64) -> f32 {
    (0.4 + 0.6 * blocks / LOUDEST_FALL).min(1.0) as f32
}

/// The block within a gap under an actor's feet. A host's own ground is air, which sounds as stone.
fn ground_under(world: &World, actor: &Actor, gap: f64) -> Option<BlockId> {
    let feet = DVec3::from(actor.position);
    // Narrower than the body, so that a wall which it is drawn a little inside of does not count.
    let half = 0.45 * f64::from(actor.size.width);
    let min = feet - DVec3::new(half, gap, half);
    let max = feet + DVec3::new(half, SOLE_HEIGHT, half);
    let mut solids = world.scene().overlaps(min.into(), max.into()).ok()?;
    solids.retain(|found| !matches!(found.kind, HitKind::Fluid | HitKind::Unknown));
    let own = BlockPos::containing(actor.position);
    let is_centred = |cell: BlockPos| (cell.x, cell.z) == (own.x, own.z);
    let ground =
        solids.iter().max_by_key(|found| (is_centred(found.position), found.position.y))?;
    // A thin layer of snow has no collision, and is still what the feet touch.
    let at_feet = world.get_block(own);
    let is_snowy = world.blocks().update_rules(at_feet).snow_cover;
    Some(if is_snowy { at_feet } else { ground.block })
}

/// The block of the fluid that an actor's feet are in. In a waterlogged block that is water.
fn fluid_around(world: &World, actor: &Actor) -> Option<BlockId> {
    let blocks = world.blocks();
    let ankle = DVec3::from(actor.position) + DVec3::Y * ANKLE_HEIGHT;
    let corner = ankle + DVec3::splat(1e-3);
    let found = world.scene().overlaps(ankle.into(), corner.into()).ok()?;
    let block = found.iter().find(|found| found.kind == HitKind::Fluid)?.block;
    if blocks.update_rules(block).flow.is_some() {
        return Some(block);
    }
    let kind = blocks.traits(block).fluid.map_or(FluidKind::Water, |fluid| fluid.kind);
    Some(blocks.fluid_block(kind))
}

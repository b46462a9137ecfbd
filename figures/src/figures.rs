//! The actors of a world, from frame to frame.

pub mod apart;

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::internal::sorted_by;
use voxrt_physics::Collider;
use voxrt_runtime::{BodyId, World};

use crate::avatar::{self, Posed};
use crate::error::{Result, frame_length};
use crate::gait::Gait;
use crate::limits::{DRAW_DISTANCE, OVERLAY_DISTANCE};
use crate::mesh::{MeshBuilder, Paint};
use crate::sheets::Sheets;
use crate::things::{self, ColliderPose};
use crate::{Actor, CameraView, FigureMesh, SheetId, Skin, Sound, cracks, held};

/// Turns the bodies of a world into triangles and sounds. In each frame, [advance](Self::advance) it
/// and then [draw](Self::draw) it.
#[derive(Debug)]
pub struct Figures {
    performers: Vec<Performer>,
    /// The place of each actor's id in `performers`.
    places: HashMap<u64, u32>,
    sheets: Sheets,
    builder: MeshBuilder,
}

#[derive(Debug)]
struct Performer {
    actor: Actor,
    gait: Gait,
}

impl Figures {
    /// Figures with no actor yet.
    pub fn new() -> Self {
        Self {
            performers: Vec::new(),
            places: HashMap::default(),
            sheets: Sheets::new(),
            builder: MeshBuilder::default(),
        }
    }

    /// Dresses an actor, or with `None` gives it the default skin again. A skin is kept until then,
    /// also while its actor is away.
    pub fn set_skin(&mut self, actor: BodyId, skin: Option<Skin>) {
        self.sheets.set_skin(actor, skin);
    }

    /// Moves on by a frame, at whose end there are these actors. Returns the sounds that they have made.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn advance(
        &mut self,
        world: &World,
        seconds: f64,
        actors: impl IntoIterator<Item = Actor>,
    ) -> Result<Vec<Sound>> {
        let seconds = frame_length(seconds)?;
        let mut sounds = Vec::new();
        let mut performers = Vec::with_capacity(self.performers.len());
        for actor in actors {
            actor.check()?;
            let gait = match self.places.get(&actor.id.0) {
                Some(&place) => {
                    let Performer { actor: before, gait } = &self.performers[place as usize];
                    let mut gait = *gait;
                    sounds.extend(gait.advance(world, seconds, before, &actor));
                    gait
                }
                None => Gait::new(world, &actor),
            };
            performers.push(Performer { actor, gait });
        }
        self.places.clear();
        self.places.extend(performers.iter().map(|it| it.actor.id.0).zip(0..));
        self.performers = performers;
        Ok(sounds)
    }

    /// The triangles of the actors and their cracks, and the world's colliders and falling blocks.
    /// In the first person, `own` is the actor whose eyes the camera is in: only its hands show.
    ///
    /// # Errors
    /// If a number of the view is out of range.
    pub fn draw(
        &mut self,
        world: &World,
        view: &CameraView,
        own: Option<BodyId>,
    ) -> Result<&FigureMesh> {
        let pose_of = |(id, collider): (_, &Collider)| ColliderPose {
            id,
            position: collider.position(),
            rotation: collider.rotation(),
        };
        let colliders = Vec::from_iter(world.geometry().colliders().map(pose_of));
        self.draw_with_colliders(world, view, own, &colliders)
    }

    /// The 64×64 pixels of a sheet, in sRGB and alpha, row by row from the top. There are none once its
    /// skin has been taken off.
    pub fn sheet(&self, sheet: SheetId) -> Option<&[u8]> {
        self.sheets.pixels(sheet)
    }
}

/// What a client needs, whose colliders are drawn between two ticks.
#[easy_ext::ext(FiguresExt)]
pub impl Figures {
    /// As [`Figures::draw`], with these colliders.
    fn draw_with_colliders(
        &mut self,
        world: &World,
        view: &CameraView,
        own: Option<BodyId>,
        colliders: &[ColliderPose],
    ) -> Result<&FigureMesh> {
        view.check()?;
        let Figures { performers, sheets, builder: mesh, .. } = self;
        mesh.clear(view.position.into());
        let camera = mesh.origin;
        let distance_of = |it: &&Performer| DVec3::from(it.actor.position).distance(camera);
        let in_sight = performers.iter().filter(|it| distance_of(it) <= DRAW_DISTANCE);
        for performer in sorted_by(in_sight, |it| [distance_of(it) as i32, 0, 0]) {
            if mesh.is_full() {
                break;
            }
            let is_behind_camera = own == Some(performer.actor.id) && view.is_first_person;
            performer.draw(mesh, world, sheets, is_behind_camera.then_some(view));
        }
        for pose in colliders {
            things::draw_collider(mesh, world, pose);
        }
        things::draw_falling_blocks(mesh, world);
        Ok(mesh.finish())
    }
}

impl Default for Figures {
    fn default() -> Self {
        Self::new()
    }
}

impl Performer {
    /// It has a view if the camera is in its eyes.
    fn draw(
        &self,
        mesh: &mut MeshBuilder,
        world: &World,
        sheets: &Sheets,
        own_view: Option<&CameraView>,
    ) {
        let Self { actor, gait } = self;
        let middle = DVec3::from(actor.position) + DVec3::Y * f64::from(actor.size.height / 2.0);
        let paint = Paint::lit_at(world, middle);
        if actor.kind == Actor::PLAYER {
            let (sheet, skin) = sheets.skin_of(actor.id);
            let posed = Posed { actor, gait, skin };
            mesh.is_in_hand = own_view.is_some();
            mesh.start(sheet, paint);
            match own_view {
                Some(view) => held::draw_own(mesh, world.blocks(), &posed, view, paint),
                None => {
                    let is_near = middle.distance(mesh.origin) <= OVERLAY_DISTANCE;
                    avatar::draw(mesh, world.blocks(), &posed, is_near, paint);
                }
            }
            mesh.is_in_hand = false;
        } else if own_view.is_none() {
            things::draw_actor(mesh, world, actor, gait, paint);
        }
        if let Some(crack) = actor.crack {
            cracks::draw(mesh, world, crack);
        }
    }
}

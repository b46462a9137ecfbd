//! A frame's figures in three parts: a player's avatar, its hands, and all the rest.

use glam::DVec3;
use voxrt_core::internal::sorted_by;
use voxrt_physics::Look;
use voxrt_runtime::{BodyId, World};

use super::{Figures, Performer};
use crate::limits::DRAW_DISTANCE;
use crate::things::{self, ColliderPose};
use crate::{Actor, CameraView, FigureMesh, cracks};

/// One who lies down by less than this counts as upright.
const LEAST_PRONE: f64 = 0.01;

/// What a player sees of itself.
#[derive(Clone, Copy, Debug)]
pub struct FirstPerson<'a> {
    /// Its arm or its blocks, for a camera at the origin that looks along +Z with the default field
    /// of view.
    pub mesh: &'a FigureMesh,
    /// How far walking has swayed its hands, from −1 to 1.
    pub stride: f64,
    /// How far a swing has raised its right hand, from 0 to 1.
    pub swing: f64,
}

/// The three parts, from a client that keeps the figures around its own player.
pub trait StageExt {
    /// Its player as others see it, measured from its feet.
    fn own_figure(&mut self) -> &FigureMesh;

    /// What its player sees of itself, if it has a player.
    fn first_person(&mut self) -> Option<FirstPerson<'_>>;

    /// All but its player, measured from a point near the camera.
    fn other_figures(&mut self, origin: [f64; 3]) -> &FigureMesh;
}

/// Drawing one part at a time. Each call replaces the mesh of the last.
#[easy_ext::ext(ApartExt)]
pub impl Figures {
    /// One actor with no crack, measured from its feet. One that stands still does not breathe, so
    /// its mesh stays the same.
    fn draw_alone(&mut self, world: &World, id: BodyId) -> &FigureMesh {
        self.builder.clear(DVec3::ZERO);
        if let Some(mut performer) = self.without_crack(id) {
            // Its age drives both a swimmer's strokes and the breathing of one who is upright.
            if performer.gait.prone < LEAST_PRONE {
                performer.gait.age = 0.0;
            }
            self.builder.origin = performer.actor.position.into();
            performer.draw(&mut self.builder, world, &self.sheets, None);
        }
        self.builder.finish()
    }

    /// The hands of an actor, if there is one with that id.
    fn draw_first_person(&mut self, world: &World, id: BodyId) -> Option<FirstPerson<'_>> {
        let performer = self.without_crack(id)?;
        let view = CameraView::new([0.0; 3], Look { yaw: 0.0, pitch: 0.0 });
        self.builder.clear(DVec3::ZERO);
        performer.draw(&mut self.builder, world, &self.sheets, Some(&view));
        Some(FirstPerson {
            mesh: self.builder.finish(),
            stride: performer.gait.stride(),
            swing: performer.gait.swing_height(),
        })
    }

    /// All that [`Figures::draw`] gives but the figure of `own`, whose crack does show.
    fn draw_others(
        &mut self,
        world: &World,
        origin: [f64; 3],
        own: BodyId,
        colliders: &[ColliderPose],
    ) -> &FigureMesh {
        let Figures { performers, sheets, builder: mesh, .. } = self;
        let origin = DVec3::from(origin);
        mesh.clear(origin);
        let distance_of = |it: &&Performer| DVec3::from(it.actor.position).distance(origin);
        let in_sight = performers.iter().filter(|it| distance_of(it) <= DRAW_DISTANCE);
        for performer in sorted_by(in_sight, |it| [distance_of(it) as i32, 0, 0]) {
            if mesh.is_full() {
                break;
            }
            if performer.actor.id != own {
                performer.draw(mesh, world, sheets, None);
            } else if let Some(crack) = performer.actor.crack {
                cracks::draw(mesh, world, crack);
            }
        }
        for pose in colliders {
            things::draw_collider(mesh, world, pose);
        }
        things::draw_falling_blocks(mesh, world);
        mesh.finish()
    }
}

impl Figures {
    fn without_crack(&self, id: BodyId) -> Option<Performer> {
        let Performer { actor, gait } = &self.performers[*self.places.get(&id.0)? as usize];
        Some(Performer { actor: Actor { crack: None, ..actor.clone() }, gait: *gait })
    }
}

//! What a client shows and plays besides the terrain: its camera, the figures and their sounds.

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::BlockId;
use voxrt_core::internal::{HistoryExt, ResolvingExt};
use voxrt_figures::internal::{ApartExt, ColliderPose, FiguresExt, FirstPerson, StageExt};
use voxrt_figures::{
    Actor, CameraOptions, CameraView, Crack, FigureMesh, Figures, PlayerCamera, SheetId, Sound,
};
use voxrt_physics::{Input, Look};
use voxrt_runtime::{BodyId, SavedName, World};

use super::mirror::Mirror;
use super::{Client, DrawnCollider};
use crate::error::Result;
use crate::limits::EARSHOT;
use crate::protocol::SentSound;
use crate::{ClientEvent, Hand};

/// What the figures call the client's own player. No world gives a body this id.
pub const OWN: BodyId = BodyId(0);

#[derive(Debug)]
pub struct Stage {
    pub figures: Figures,
    camera: PlayerCamera,
    view: CameraView,
    /// How often the player has swung a hand.
    swings: u8,
    names: BlockNames,
}

impl Stage {
    pub fn new() -> Self {
        Self {
            figures: Figures::new(),
            camera: PlayerCamera::new(),
            view: CameraView::new([0.0; 3], Look::default()),
            swings: 0,
            names: BlockNames::default(),
        }
    }

    pub fn swing(&mut self) {
        self.swings = self.swings.wrapping_add(1);
    }
}

/// The ids of the blocks that are held, so that no frame need parse their names.
#[derive(Debug, Default)]
struct BlockNames {
    ids: HashMap<String, BlockId>,
    /// The generation of the world, and the revision of its table, that they are of.
    of: (u32, usize),
}

impl BlockNames {
    fn id(&mut self, mirror: &mut Mirror, name: &str) -> Option<BlockId> {
        let now = (mirror.generation, mirror.world.blocks().revision());
        if std::mem::replace(&mut self.of, now) != now {
            self.ids.clear();
        }
        if let Some(&known) = self.ids.get(name) {
            return Some(known);
        }
        // Until the first batch, the table may lack the server's packs.
        let id = (mirror.revision > 0).then(|| resolved(&mut mirror.world, name))??;
        self.ids.insert(name.into(), id);
        Some(id)
    }
}

/// A colour is added to the table, as it would be if it were placed.
fn resolved(world: &mut World, name: &str) -> Option<BlockId> {
    world.blocks().find_saved_name(name).or_else(|| world.resolve_block(SavedName(name)).ok())
}

impl Client {
    /// What to draw this frame from. Walls, bobbing and the wider view of a sprint are worked in.
    pub fn camera(&self) -> CameraView {
        self.stage.view
    }

    /// Sets the options of its camera, from the next frame on.
    pub fn set_camera(&mut self, options: CameraOptions) -> Result {
        Ok(self.stage.camera.set_options(options)?)
    }

    /// All that this frame has besides the terrain, from the position of [`Self::camera`]: the other
    /// bodies, its own player or that one's hands, colliders, falling blocks and cracks.
    pub fn figures(&mut self) -> &FigureMesh {
        let colliders = self.collider_poses();
        let Stage { figures, view, .. } = &mut self.stage;
        let mesh = figures.draw_with_colliders(&self.mirror.world, view, Some(OWN), &colliders);
        mesh.expect("the camera has checked its view")
    }

    /// The 64×64 pixels of a sheet that [`Self::figures`] has just named.
    pub fn sheet(&self, sheet: SheetId) -> Option<&[u8]> {
        self.stage.figures.sheet(sheet)
    }

    /// Moves the camera and the figures on by a frame, and tells of the sounds that can be heard.
    pub(super) fn advance_stage(&mut self, seconds: f64, input: &Input) -> Result {
        // The view turns in every frame, and not only in every tick.
        let input = if self.is_active && self.is_ready() { *input } else { Input::new() };
        let look = self.look_after(&input);
        let eye = self.eye();
        let actors = self.actors(look);
        let world = &self.mirror.world;
        self.stage.view =
            self.stage.camera.follow(world, seconds, &self.predictor.body, eye, look)?;
        for sound in self.stage.figures.advance(world, seconds, actors)? {
            if DVec3::from(sound.position).distance(eye.into()) <= EARSHOT {
                self.output.push_event(ClientEvent::Sound { sound });
            }
        }
        Ok(())
    }

    /// Tells of the sounds of edits that the server has confirmed. One that was predicted has sounded.
    pub(super) fn take_sounds(&mut self, sounds: &[SentSound]) {
        for sent in sounds.iter().filter(|sent| !(sent.is_own && self.options.predict_edits)) {
            let blocks = self.mirror.world.blocks();
            let block = blocks.find_saved_name(&sent.block).unwrap_or(BlockId::UNKNOWN);
            let sound = Sound::of(blocks, block, sent.kind.into(), sent.middle().into());
            self.output.push_event(ClientEvent::Sound { sound });
        }
    }

    fn collider_poses(&self) -> Vec<ColliderPose> {
        let pose_of =
            |DrawnCollider { id, position, rotation }| ColliderPose { id, position, rotation };
        Vec::from_iter(self.colliders().into_iter().map(pose_of))
    }

    fn actors(&mut self, look: Look) -> Vec<Actor> {
        let feet = self.predictor.feet(self.clock.fraction());
        let own_blocks = [Hand::Main, Hand::Off].map(|hand| self.held(hand).block.clone());
        let Self { stage, mirror, predictor, others, hands, .. } = self;
        let mut id_of = |name: &Option<String>| stage.names.id(mirror, name.as_ref()?);
        let mut actors = others.actors(&mut id_of);
        if predictor.id != 0 {
            let body = &predictor.body;
            let mut own = Actor::new(OWN, body);
            own.kind = Actor::PLAYER.into();
            own.position = feet;
            own.yaw = look.yaw;
            own.pitch = look.pitch;
            own.scale = Actor::scale_to_fit(own.size);
            [own.held, own.off_held] = own_blocks.each_ref().map(id_of);
            own.swings = stage.swings;
            own.crack =
                hands.dig.map(|dig| Crack { position: dig.position, progress: dig.progress });
            actors.push(own);
        }
        actors
    }
}

impl StageExt for Client {
    fn own_figure(&mut self) -> &FigureMesh {
        self.stage.figures.draw_alone(&self.mirror.world, OWN)
    }

    fn first_person(&mut self) -> Option<FirstPerson<'_>> {
        self.stage.figures.draw_first_person(&self.mirror.world, OWN)
    }

    fn other_figures(&mut self, origin: [f64; 3]) -> &FigureMesh {
        let colliders = self.collider_poses();
        self.stage.figures.draw_others(&self.mirror.world, origin, OWN, &colliders)
    }
}

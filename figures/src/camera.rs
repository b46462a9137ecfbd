//! The camera that follows a player.

use glam::DVec3;
use voxrt_physics::{BodyState, Look, Ray, RayShape};
use voxrt_runtime::World;

use crate::error::{Result, check_point, finite, frame_length, within};
use crate::motion::{easing, mix, wave};

/// How far the camera keeps from walls, along each axis, so that its near plane stays out of them.
const WALL_GAP: f64 = 0.15;
/// From nearer than this, a player's head would fill the view, so it is the first person.
const NEAREST_THIRD_PERSON: f64 = 0.55;
/// What a sprint and flight multiply the field of view by, as in the game.
const SPRINT_WIDENING: f64 = 1.15;
const FLIGHT_WIDENING: f64 = 1.1;
/// The blocks that a player covers while the view sways to the left and back.
const BOB_LENGTH: f64 = 10.0 / 3.0;
/// The blocks by which the view dips, and the degrees by which it rolls, at a walk.
const BOB_DEPTH: f64 = 0.08;
const BOB_ROLL: f64 = 0.3;
/// The blocks a tick that a body keeps after friction, at the speed where bobbing is the strongest.
const FULL_BOB_VELOCITY: f64 = 0.1;
const TICKS_PER_SECOND: f64 = 20.0;
/// The part of its speed that a body on most ground has left at the end of a tick.
const KEPT_BY_FRICTION: f64 = 0.546;
/// How fast the bobbing, the field of view and the distance settle.
const EASING_RATE: f64 = 10.0;

/// Where the camera is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraMode {
    /// In the player's eyes.
    #[default]
    First,
    /// Behind the player.
    Behind,
    /// In front of the player, looking back.
    Front,
}

/// What a player chooses of a camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraOptions {
    /// The default is the first person.
    pub mode: CameraMode,
    /// The field of view from top to bottom, from 10 to 130 degrees. The default is 70.
    pub fov: f32,
    /// Whether the first person's view sways with each step, as by default.
    pub bobbing: bool,
    /// The blocks from the eyes in the third person, up to 64, where no wall is nearer. The default is 4.
    pub distance: f64,
}

impl Default for CameraOptions {
    fn default() -> Self {
        Self { mode: CameraMode::First, fov: 70.0, bobbing: true, distance: 4.0 }
    }
}

/// What to draw a frame from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraView {
    /// Where the camera is.
    pub position: [f64; 3],
    /// Where it looks, in degrees.
    pub yaw: f32,
    /// In degrees.
    pub pitch: f32,
    /// The degrees by which its top leans to the right.
    pub roll: f32,
    /// The field of view from top to bottom, in degrees.
    pub fov: f32,
    /// Whether it is in the player's eyes, by choice or because a wall leaves no room.
    pub is_first_person: bool,
}

impl CameraView {
    /// The view from a point, for a host with a camera of its own.
    pub fn new(position: [f64; 3], Look { yaw, pitch }: Look) -> Self {
        let fov = CameraOptions::default().fov;
        Self { position, yaw, pitch, roll: 0.0, fov, is_first_person: true }
    }

    pub(crate) fn check(&self) -> Result {
        check_point("position", self.position)?;
        finite("yaw", self.yaw)?;
        within("pitch", self.pitch, -90.0..=90.0)?;
        within("fov", self.fov, 1.0..=179.0)
    }
}

/// Follows a player, in the first or the third person.
#[derive(Clone, Debug)]
pub struct PlayerCamera {
    options: CameraOptions,
    /// What the field of view is multiplied by.
    widening: f64,
    /// How strongly the view bobs, from 0 to 1.
    bob: f64,
    /// How often it has swayed to the left and back.
    sways: f64,
    /// How far it was from the eyes in the last frame, unless the options have changed since.
    distance: Option<f64>,
}

impl PlayerCamera {
    /// A camera with the default options.
    pub fn new() -> Self {
        let options = CameraOptions::default();
        Self { options, widening: 1.0, bob: 0.0, sways: 0.0, distance: None }
    }

    /// Changes its options.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn set_options(&mut self, options: CameraOptions) -> Result {
        within("fov", options.fov, 10.0..=130.0)?;
        within("distance", options.distance, 0.0..=64.0)?;
        if options != self.options {
            self.distance = None;
        }
        self.options = options;
        Ok(())
    }

    /// Moves on by a frame, at whose end a body's eyes are at a point and look one way. For smooth
    /// motion, those lie between two ticks, as from `Body::eye_at`.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn follow(
        &mut self,
        world: &World,
        seconds: f64,
        body: &BodyState,
        eye: [f64; 3],
        look: Look,
    ) -> Result<CameraView> {
        let seconds = frame_length(seconds)?;
        let mut view = CameraView::new(eye, look);
        view.check()?;
        let ease = easing(EASING_RATE, seconds);
        self.advance_bobbing(body, seconds, ease);
        self.widening = mix(self.widening, widening_of(body), ease);
        view.fov = (f64::from(self.options.fov) * self.widening) as f32;
        match self.options.mode {
            CameraMode::First if self.options.bobbing => self.sway(&mut view),
            CameraMode::First => {}
            CameraMode::Behind => self.step_back(world, &mut view, ease),
            CameraMode::Front => {
                view.yaw = (look.yaw + 180.0) % 360.0;
                view.pitch = -look.pitch;
                self.step_back(world, &mut view, ease);
            }
        }
        Ok(view)
    }

    /// It goes by the body's velocity, so a lift's rider and one who walks into a wall do not bob.
    fn advance_bobbing(&mut self, body: &BodyState, seconds: f64, ease: f64) {
        let kept = DVec3::from(body.velocity).with_y(0.0).length();
        let walked = if body.on_ground && !body.swimming { kept } else { 0.0 };
        self.bob = mix(self.bob, (walked / FULL_BOB_VELOCITY).min(1.0), ease);
        self.sways += walked / KEPT_BY_FRICTION * TICKS_PER_SECOND * seconds / BOB_LENGTH;
    }

    fn sway(&self, view: &mut CameraView) {
        let sideways = wave(self.sways) * self.bob;
        let dip = wave(self.sways + 0.25).abs() * self.bob;
        let right = DVec3::from(Look { yaw: view.yaw + 90.0, pitch: 0.0 }.direction());
        let offset = (right * sideways / 2.0 - DVec3::Y * dip) * BOB_DEPTH;
        view.position = (DVec3::from(view.position) + offset).into();
        view.roll = (sideways * BOB_ROLL) as f32;
    }

    /// Moves a view backward. A wall pulls it in at once, and lets it out again gently.
    fn step_back(&mut self, world: &World, view: &mut CameraView, ease: f64) {
        let eye = DVec3::from(view.position);
        let back = -DVec3::from(Look { yaw: view.yaw, pitch: view.pitch }.direction());
        let room = room_behind(world, eye, back, self.options.distance);
        let distance = self.distance.map_or(room, |last| mix(last, room, ease).min(room));
        self.distance = Some(distance);
        view.position = (eye + back * distance).into();
        view.is_first_person = distance < NEAREST_THIRD_PERSON;
    }
}

impl Default for PlayerCamera {
    fn default() -> Self {
        Self::new()
    }
}

fn widening_of(body: &BodyState) -> f64 {
    let by_sprint = if body.sprinting { SPRINT_WIDENING } else { 1.0 };
    by_sprint * if body.flying { FLIGHT_WIDENING } else { 1.0 }
}

/// How far a small box around the eyes can go one way, by a ray from each of its corners.
fn room_behind(world: &World, eye: DVec3, back: DVec3, distance: f64) -> f64 {
    let mut room = distance;
    for corner in 0..8 {
        let along = |bit: u8| if corner >> bit & 1 == 0 { -WALL_GAP } else { WALL_GAP };
        let origin = eye + DVec3::new(along(0), along(1), along(2));
        let mut ray = Ray::new(origin.into(), back.into(), distance);
        ray.shape = RayShape::Collision;
        ray.bodies = false;
        // A ray fails only at the edge of the coordinate range, where nothing is.
        if let Ok(Some(hit)) = world.raycast(&ray) {
            room = room.min(hit.distance);
        }
    }
    room
}

//! What each side says once a frame.

use crate::wire::{Flaw, require, wire_enum, wire_struct};

wire_enum! {
    /// What the host is doing. In any mode but `Playing`, every control is let go.
    pub enum Mode {
        /// It shows a menu of its own, and the world goes on.
        Menu = 0,
        /// The guest has the player.
        Playing = 1,
        /// It loads a level. The world goes on, and the player is held.
        Loading = 2,
        /// A private world stands still. A server's goes on.
        Paused = 3,
        /// The host moves the player itself.
        Cutscene = 4,
    }
}

wire_struct! {
    /// Where the host wants the player.
    #[derive(Copy, Default)]
    pub struct Teleport {
        /// A new one has another number. It is 0 until a link's first.
        pub number: u32,
        /// The epoch whose regions it waits for.
        pub epoch: u32,
        /// Of the feet.
        pub position: [f64; 3],
        /// In blocks a second.
        pub velocity: [f64; 3],
    }
}

wire_struct! {
    /// What the host says in each frame.
    #[derive(Copy, Default)]
    pub struct HostState {
        /// Counts the frames.
        pub frame: u32,
        /// What it is doing.
        pub mode: Mode,
        /// Its own clock, in microseconds.
        pub time: u64,
        /// Which of the guest's saves goes with its level.
        pub world: u64,
        /// Rises when all collision is out of date.
        pub epoch: u32,
        /// The input ring's written cursor. The records before it belong to this frame.
        pub input_cursor: u32,
        /// The latest teleport.
        pub teleport: Teleport,
        /// Where the feet are in a cutscene.
        pub position: [f64; 3],
        /// In degrees: 0 looks along +Z, and 90 along −X.
        pub yaw: f32,
        /// In degrees: 90 looks down.
        pub pitch: f32,
        /// From −1 to 1.
        pub forward: f32,
        /// From −1, left, to 1, right.
        pub strafe: f32,
        /// A bit for each [`Control`](crate::Control) that is down.
        pub held: u32,
        /// Its width and height in pixels.
        pub viewport: [u32; 2],
        /// The field of view from top to bottom before a sprint widens it, or 0 for 70 degrees.
        pub fov: f32,
        /// The time of day, from 0 to 24.
        pub hour: f32,
        /// The player's health, from 0 to 1. With less than 0, the HUD shows none.
        pub health: f32,
    }
    where check_host_state
}

fn check_host_state(state: &HostState) -> Result<(), Flaw> {
    require(state.pitch.abs() <= 90.0, "its pitch is not from −90 to 90")?;
    let is_in_range = state.forward.abs() <= 1.0 && state.strafe.abs() <= 1.0;
    require(is_in_range, "its forward or its strafe is not from −1 to 1")
}

wire_enum! {
    /// Where the camera is.
    pub enum CameraMode {
        /// In the player's eyes.
        First = 0,
        /// Behind the player.
        Behind = 1,
        /// In front of the player, looking back.
        Front = 2,
    }
}

wire_enum! {
    /// How the player holds itself.
    pub enum Pose {
        /// Upright.
        Standing = 0,
        /// Sneaking.
        Crouching = 1,
        /// Swimming or crawling.
        Swimming = 2,
        /// Gliding.
        Gliding = 3,
    }
}

wire_enum! {
    /// The guest's screen. While one is open, the host shows a cursor, sends text and keeps the look still.
    pub enum Screen {
        /// None is open.
        None = 0,
        /// The inventory.
        Inventory = 1,
        /// The line of chat.
        Chat = 2,
    }
}

wire_struct! {
    /// The player at the end of one tick.
    #[derive(Copy, Default)]
    pub struct Tick {
        /// The host's time at which the tick began.
        pub time: u64,
        /// Its feet.
        pub feet: [f64; 3],
        /// Its eyes.
        pub eye: [f64; 3],
        /// How far bobbing has moved the first person's camera from the eyes.
        pub bob: [f32; 3],
        /// The degrees by which bobbing leans the top of that camera to the right.
        pub roll: f32,
    }
}

wire_struct! {
    /// The guest's answer to a frame.
    #[derive(Copy, Default)]
    pub struct GuestState {
        /// The frame that it answers.
        pub frame: u32,
        /// The number of the last teleport that has taken effect.
        pub teleport: u32,
        /// Counts the ticks of this link.
        pub tick: u32,
        /// A sum of the constants below.
        pub flags: u32,
        /// The last three, the earliest first.
        pub ticks: [Tick; 3],
        /// In blocks a second.
        pub velocity: [f64; 3],
        /// The look of the last tick.
        pub yaw: f32,
        /// In degrees.
        pub pitch: f32,
        /// The field of view from top to bottom, in degrees.
        pub fov: f32,
        /// Where the camera is.
        pub camera: CameraMode,
        /// How far it is from the eyes, as obstacles allow. It is 0 in the first person.
        pub distance: f32,
        /// How the player holds itself.
        pub pose: Pose,
        /// The screen that is open.
        pub screen: Screen,
        /// A bit for each [`Control`](crate::Control) that the last tick has acted on.
        pub controls: u32,
        /// The selected slot of the hotbar, from 0 to 8.
        pub slot: u32,
    }
}

impl GuestState {
    /// The guest has a player. Without one, as while it joins a server, the other fields say nothing.
    pub const HAS_PLAYER: u32 = 1;
    /// The body stands still until the ground around it has come.
    pub const WAITING: u32 = 2;
    /// It is on the ground.
    pub const ON_GROUND: u32 = 4;
    /// It is in water.
    pub const IN_WATER: u32 = 8;
    /// It flies.
    pub const FLYING: u32 = 16;
    /// It sprints.
    pub const SPRINTING: u32 = 32;

    /// Whether it has one of those flags.
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

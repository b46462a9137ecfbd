//! What a client sends.

use serde::{Deserialize, Serialize};
use voxrt_core::{BlockPos, Face};
use voxrt_physics::{Input, Look, RayHit};
use voxrt_runtime::View;
use voxrt_updates::Click;

use super::{PlayedControl, SentSkin, Upload};
use crate::inventory::ItemChange;
use crate::{Hand, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// Every version starts so, and so a server can say why it refuses one.
    Hello(u32, #[serde(with = "serde_bytes")] Vec<u8>),
    Control(Control),
    /// The latest tick whose state has arrived.
    Ack(u64),
    /// Numbered from 1 on each connection.
    Action(u64, Action),
    Select(Slot),
    Look {
        yaw: f32,
        pitch: f32,
    },
    /// Numbered along with the actions.
    Items(u64, ItemChange),
    SetView(View),
    /// This generation has a gap.
    Resync(u32),
    Respawn,
    ResetInput,
    ChangeWorld(String),
    Chat(String),
    Custom(#[serde(with = "serde_bytes")] Vec<u8>),
    /// An update of the others is missing, of this number or an earlier one.
    ResyncOthers(u64),
    Rename(String),
    Skin(SentSkin),
    /// Asks for the skin of the body with this id.
    WantSkin(u64),
    /// In place of a control, from a client that has its own ground.
    Played(PlayedControl),
    Upload(Upload),
}

impl ToServer {
    /// The control that it carries, if any.
    pub fn control(&self) -> Option<&Control> {
        match self {
            Self::Control(control) | Self::Played(PlayedControl { control, .. }) => Some(control),
            _ => None,
        }
    }
}

/// The bytes in [`ToServer::Hello`]. A server ignores any that follow these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    pub world: Option<String>,
    pub view: View,

    #[serde(with = "serde_bytes")]
    pub token: Vec<u8>,
    /// Whether `world` is where the client last was, so that another will do if that has gone.
    pub is_returning: bool,
    /// Whether it has ground of its own, for the worlds that allow that.
    pub brings_ground: bool,
}

/// The controls of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// Counts from 1 on each connection.
    pub number: u64,
    /// The body's epoch as the client knows it. The server drops a control of another.
    pub epoch: u32,
    /// The latest tick whose state had arrived.
    pub seen: u64,
    /// A sum of the constants below.
    pub flags: u8,
    pub forward: f32,
    pub strafe: f32,
    pub yaw: f32,
    pub pitch: f32,
}

impl Control {
    pub const JUMP: u8 = 1;
    pub const SNEAK: u8 = 2;
    pub const SPRINT: u8 = 4;
    pub const TOGGLE_FLIGHT: u8 = 8;
    /// The client lacks the sections around the body or holds it, and has only turned it.
    pub const WAITS: u8 = 16;

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u8, is_on: bool) {
        if is_on {
            self.flags |= flag;
        } else {
            self.flags &= !flag;
        }
    }

    pub fn input(&self) -> Input {
        Input::new()
            .forward(self.forward)
            .strafe(self.strafe)
            .jump(self.has(Self::JUMP))
            .sneak(self.has(Self::SNEAK))
            .sprint(self.has(Self::SPRINT))
            .yaw(self.yaw)
            .pitch(self.pitch)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    StartDig(BlockPos, Face),
    AbortDig,
    Break(BlockPos),
    /// `block` is the name in the item that the client believes the hand holds.
    Place {
        hand: Hand,
        click: SentClick,
        block: String,
    },
    Use {
        hand: Hand,
        target: Option<(BlockPos, Face)>,
    },
    Release,
    Hit(u64),
    Swing(Hand),
    /// Opens a door or the like.
    UseBlock(SentClick),
    TakeFluid(Hand, BlockPos),
}

/// A click, with its point counted from the least corner of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentClick {
    pub cell: BlockPos,
    pub face: Face,
    pub point: [f32; 3],
    pub yaw: f32,
    pub pitch: f32,
    pub sneaking: bool,
}

impl SentClick {
    pub fn new(hit: &RayHit, look: Look, sneaking: bool) -> Self {
        let corner = hit.position.to_array().map(f64::from);
        let point = std::array::from_fn(|axis| (hit.point[axis] - corner[axis]) as f32);
        Self {
            cell: hit.position,
            face: hit.face,
            point,
            yaw: look.yaw,
            pitch: look.pitch,
            sneaking,
        }
    }

    /// The click, unless one of its numbers cannot be used.
    pub fn to_click(self) -> Option<Click> {
        let corner = self.cell.to_array().map(f64::from);
        let point = std::array::from_fn(|axis| corner[axis] + f64::from(self.point[axis]));
        let click = Click::new(self.cell, self.face).at(point);
        let click = click.looking(self.yaw, self.pitch).sneaking(self.sneaking);
        click.check().is_ok().then_some(click)
    }
}

//! The host's library, whose calls are grouped by subject in the modules below.

mod launch;
mod options;
mod picture;
mod player;
#[cfg(unix)]
mod process_unix;
#[cfg(windows)]
mod process_windows;
mod receiving;
mod sending;
mod space;

use std::collections::{HashMap, VecDeque};
use std::path::Path;

pub use self::launch::GuestCommand;
use self::launch::Launcher;
pub use self::options::{Frame, HostOptions};
pub use self::picture::{Area, Picture};
use self::player::Look;
pub use self::player::Player;
pub use self::space::{Axis, Space};
use crate::channels::Fault;
use crate::error::Result;
use crate::limits::MAX_OVERLAY;
use crate::link::{HostChannels, HostSide, LinkEvent};
use crate::wire::{Wire, Writer};
use crate::{BridgeError, Ending, messages::*};

/// A host that never takes its events is told of no more problems than this.
const MOST_NOTICES: usize = 64;
/// The most bytes of the event ring that one frame takes.
const EVENT_BUDGET: usize = 256 << 10;
/// The longest frame that makes sense.
const MOST_SECONDS: f64 = 1e6;

/// Something that has happened to a host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum HostEvent {
    /// A guest is linked, and knows nothing. Send the ground, the colliders and a teleport.
    Linked,
    /// The guest has gone, and the host has its player again. What it has sent to draw may stay.
    Unlinked(Ending),
    /// Something for the host's log, such as why the guest could not be started.
    Problem(String),
    /// The guest has sent this.
    Guest(Event),
}

/// A game's end of a bridge. No call waits for the guest.
///
/// In each frame: give it the [controls](Self::press), call [`Self::frame`], and take its
/// [events](Self::take_event) and [what there is to draw](Self::take_render). Then draw from
/// [`Self::player`]. Dropping it says goodbye, and the guest saves and quits.
#[derive(Debug)]
pub struct Host {
    side: HostSide,
    launcher: Option<Launcher>,
    space: Space,
    render_budget: usize,
    /// What the last frame has said, and what has been set for the next.
    state: HostState,
    /// The time of the frame before the last.
    earlier_time: u64,
    link: LinkState,
    notices: VecDeque<HostEvent>,
    picture: Picture,
}

/// All that a new link starts without.
#[derive(Debug, Default)]
struct LinkState {
    guest: GuestState,
    entities: Entities,
    textures: HashMap<u32, Texture>,
    water: Option<Box<Water>>,
    actors: Actors,
    /// The bytes of two rings that this frame may still take.
    render_allowance: usize,
    event_allowance: usize,
}

impl Host {
    /// Opens the bridge in a folder, which is made if there is none. A folder in memory is best, such as
    /// one in `XDG_RUNTIME_DIR`.
    ///
    /// # Errors
    /// If an option cannot be used, another host has the bridge, or its files cannot be made.
    pub fn open(path: impl AsRef<Path>, options: HostOptions) -> Result<Self> {
        let space = options.space.checked()?;
        let pixels_of = |size: [u32; 2]| u64::from(size[0]) * u64::from(size[1]);
        if pixels_of(options.overlay) > pixels_of(MAX_OVERLAY) {
            return Err(BridgeError::Invalid("the overlay can be 3840×2160 at most".into()));
        }
        let side = HostSide::open(path.as_ref(), pixels_of(options.overlay) as usize)?;
        Ok(Self {
            launcher: options.guest.map(|command| Launcher::new(command, &side)),
            side,
            space,
            render_budget: options.render_budget.max(1),
            state: HostState { world: options.world, ..HostState::default() },
            earlier_time: 0,
            link: LinkState::default(),
            notices: VecDeque::new(),
            picture: Picture::default(),
        })
    }

    /// Tells the guest of a frame, takes in its latest answer, and keeps the link alive. Call it in
    /// every frame, also in menus. After a second without, the guest lets go of all controls.
    ///
    /// # Errors
    /// If a number is not finite or out of range.
    pub fn frame(&mut self, frame: &Frame) -> Result {
        let state = self.state_after(frame)?;
        self.earlier_time = self.state.time;
        self.state = state;
        self.keep_linked();
        self.link.render_allowance = self.render_budget;
        self.link.event_allowance = EVENT_BUDGET;
        self.exchange_states();
        Ok(())
    }

    /// The player, one frame behind so that it lies between two ticks, and with this frame's look.
    /// It is `None` while the host has the player: with no guest, or until a teleport has taken effect.
    pub fn player(&self) -> Option<Player> {
        let guest = &self.link.guest;
        let is_ready =
            guest.has(GuestState::HAS_PLAYER) && guest.teleport == self.state.teleport.number;
        is_ready.then(|| Player::at(guest, self.earlier_time, self.look(), &self.space))
    }

    /// The guest's latest answer as it has come, in voxrt's own space.
    pub fn guest_state(&self) -> &GuestState {
        &self.link.guest
    }

    /// What the last frame has said, in voxrt's own space.
    pub fn host_state(&self) -> &HostState {
        &self.state
    }

    /// How it measures.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Tells it that the game has moved its own origin, so that voxrt's is now at another point.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn set_origin(&mut self, origin: [f64; 3]) -> Result {
        self.space = Space { origin, ..self.space }.checked()?;
        Ok(())
    }

    /// Starts a new level, with the save that has this id. The guest forgets all ground, colliders and water.
    pub fn enter_level(&mut self, world: u64) {
        self.state.world = world;
        self.state.epoch = self.state.epoch.wrapping_add(1);
    }

    /// Puts the player's feet somewhere, with a velocity in units a second. The host keeps its player
    /// until this level's regions cover that place and the space below it.
    ///
    /// # Errors
    /// If a number is not finite or out of range, or no guest is linked.
    pub fn teleport(&mut self, position: [f64; 3], velocity: [f64; 3]) -> Result {
        self.side.channels().ok_or(BridgeError::Unlinked)?;
        let teleport = Teleport {
            number: self.state.teleport.number.wrapping_add(1).max(1),
            epoch: self.state.epoch,
            position: self.space.point_to_guest(position),
            velocity: self.space.vector_to_guest(velocity),
        };
        self.state.teleport = checked("the teleport", teleport)?;
        Ok(())
    }

    fn look(&self) -> Look {
        Look { yaw: self.state.yaw, pitch: self.state.pitch }
    }

    fn state_after(&self, frame: &Frame) -> Result<HostState> {
        if !(0.0..=MOST_SECONDS).contains(&frame.seconds) {
            let problem = format!("a frame cannot take {} seconds", frame.seconds);
            return Err(BridgeError::Invalid(problem));
        }
        let direction = self.space.direction_to_guest(frame.look);
        let look = if direction == [0.0; 3] { self.look() } else { self.look().along(direction) };
        let is_cutscene = frame.mode == Mode::Cutscene;
        let state = HostState {
            frame: self.state.frame.wrapping_add(1),
            mode: frame.mode,
            time: self.state.time.saturating_add((frame.seconds * 1e6).round() as u64),
            position: if is_cutscene {
                self.space.point_to_guest(frame.position)
            } else {
                [0.0; 3]
            },
            yaw: look.yaw,
            pitch: look.pitch,
            forward: frame.forward,
            strafe: frame.strafe,
            viewport: frame.viewport,
            fov: frame.fov,
            hour: frame.hour,
            health: frame.health,
            ..self.state
        };
        checked("the frame", state)
    }

    fn keep_linked(&mut self) {
        let event = self.side.poll();
        self.note(event);
        if self.side.channels().is_none()
            && let Some(launcher) = &mut self.launcher
            && let Err(problem) = launcher.keep_running(&self.side)
        {
            self.report(problem);
        }
    }

    fn exchange_states(&mut self) {
        let Some(channels) = self.side.channels() else { return };
        let flushed = channels.input.flush().and(channels.collision.flush());
        self.state.input_cursor = channels.input.written();
        let written = flushed.and(channels.host_state.write(&self.state));
        let answer = written.and(channels.guest_state.read());
        if let Some(guest) = self.received("the guest's state", answer) {
            self.link.guest = guest;
        }
    }

    fn note(&mut self, event: Option<LinkEvent>) {
        let notice = match event {
            None => return,
            Some(LinkEvent::Failed(error)) => return self.report(error.to_string()),
            Some(LinkEvent::Linked) => HostEvent::Linked,
            Some(LinkEvent::Unlinked(ending)) => HostEvent::Unlinked(ending),
        };
        self.link = LinkState::default();
        self.state.teleport = Teleport::default();
        if self.notices.len() > MOST_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }

    fn report(&mut self, problem: String) {
        if self.notices.len() < MOST_NOTICES {
            self.notices.push_back(HostEvent::Problem(problem));
        }
    }

    /// What a read has given. A fault is reported, and one that breaks the link ends it.
    fn received<Value>(
        &mut self,
        what: &str,
        outcome: std::result::Result<Option<Value>, Fault>,
    ) -> Option<Value> {
        match outcome {
            Ok(value) => return value,
            Err(Fault::Dropped(flaw)) => self.report(format!("{what} is dropped: {flaw}")),
            Err(Fault::Broken(cause)) => self.break_link(cause),
        }
        None
    }

    fn break_link(&mut self, cause: &str) {
        self.report(format!("the link is replaced: {cause}"));
        let event = self.side.end(Ending::Broken);
        self.note(event);
    }

    /// Writes to a channel, and turns a fault into an error.
    fn write<Value>(
        &mut self,
        what: &str,
        write: impl FnOnce(&mut HostChannels) -> std::result::Result<Value, Fault>,
    ) -> Result<Value> {
        write(self.side.channels().ok_or(BridgeError::Unlinked)?).map_err(|fault| match fault {
            Fault::Dropped(flaw) => invalid(what, flaw),
            Fault::Broken(cause) => {
                self.break_link(cause);
                BridgeError::Unlinked
            }
        })
    }
}

fn invalid(what: &str, flaw: &str) -> BridgeError {
    BridgeError::Invalid(format!("{what} cannot be sent: {flaw}"))
}

/// The value, if the protocol allows it.
fn checked<Value: Wire>(what: &str, value: Value) -> Result<Value> {
    let written = value.put(&mut Writer::over(&mut Vec::with_capacity(64)));
    written.map(|()| value).map_err(|flaw| invalid(what, flaw))
}

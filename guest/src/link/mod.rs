//! All that lasts for one link, and the order of a step.
//!
//! ```text
//! host's state ─┬─ collision, water, actors ─┐
//!               └─ input ────────────────────┴─► ticks ─► state, entities, overlay
//!                                                  └────► events; light and meshes ─► render ring
//! ```

mod answer;
mod combat;
mod controls;
mod entities;
mod ground;
mod happenings;
mod hold;
mod inputs;
mod items;
mod outbox;
mod pace;
mod ticks;
mod trail;

use std::time::{Duration, Instant};

use voxrt_bridge::internal::GuestChannels;
use voxrt_bridge::{BridgeError, Entities, Event, HostState, Mode};
use voxrt_runtime::UpdateStatus;

use self::combat::Combat;
use self::controls::Controls;
use self::ground::Ground;
use self::happenings::Happenings;
use self::hold::Hold;
use self::outbox::Outbox;
use self::pace::Pace;
use self::ticks::TickClock;
use self::trail::Trail;
use crate::drawing::Drawing;
use crate::overlay::Hud;
use crate::session::Session;
use crate::{GuestError, GuestEvent, GuestOptions};

/// The longest that one step lights and meshes, and the longest that it fills the render ring. A frame
/// that comes meanwhile waits for no more than that.
const WORK_SLICE: Duration = Duration::from_millis(2);
/// The most bytes of the collision ring that one step takes.
const COLLISION_BUDGET: usize = 512 << 10;
/// A short record can ask for much work. A step starts on no more of a ring's once it has spent so long on them.
const LONGEST_READING: Duration = Duration::from_millis(100);

/// Why a step has ended early.
pub enum Stop {
    /// The mapping is damaged.
    Broken(&'static str),
    Failed(GuestError),
}

type Step<T = ()> = Result<T, Stop>;

/// All that a step borrows from its guest.
pub struct Turn<'a> {
    pub channels: &'a mut GuestChannels,
    pub session: &'a mut Session,
    pub options: &'a GuestOptions,
    pub events: &'a mut Vec<GuestEvent>,
}

pub struct Link {
    /// The host's latest frame.
    frame: Option<HostState>,
    pace: Pace,
    clock: TickClock,
    controls: Controls,
    ground: Ground,
    hold: Hold,
    combat: Combat,
    happenings: Happenings,
    trail: Trail,
    /// What the host was last told.
    entities: Entities,
    outbox: Outbox,
    drawing: Drawing,
    hud: Hud,
    /// Whether light or meshes are known to be left to do.
    has_meshing_left: bool,
    /// Whether the render ring has taken all that there was to draw.
    has_sent_all: bool,
    /// Whether the last step has left work that it could go on with at once.
    is_busy: bool,
}

impl Link {
    pub fn new(session: &mut Session, options: &GuestOptions) -> Self {
        let mut drawing = Drawing::new();
        drawing.restart(&mut session.client);
        Self {
            frame: None,
            pace: Pace::new(),
            clock: TickClock::of(&session.client),
            controls: Controls::default(),
            ground: Ground::new(&mut session.client),
            hold: Hold::default(),
            combat: Combat::default(),
            happenings: Happenings::default(),
            trail: Trail::default(),
            entities: Entities::default(),
            outbox: Outbox::default(),
            drawing,
            hud: Hud::new(options.tools.clone()),
            has_meshing_left: false,
            has_sent_all: true,
            is_busy: false,
        }
    }

    pub fn step(&mut self, turn: &mut Turn, is_silent: bool) -> Step {
        if is_silent {
            self.controls.let_go(&mut turn.session.client);
        }
        self.is_busy = false;
        let frame = self.outbox.accept("the host's state", turn.channels.host_state.read())?;
        if let Some(frame) = &frame {
            self.enter_level(turn, frame)?;
        }
        if frame.is_some() || self.frame.is_some() {
            self.take_surroundings(turn)?;
        }
        if let Some(frame) = frame {
            self.play(turn, frame)?;
        }
        self.outbox.flush(turn)?;
        // Meshes that were made for a host that takes none would pile up, if only as their removals.
        if self.has_meshing_left && self.has_sent_all {
            self.light_and_mesh(turn);
        }
        // Entering a world starts the drawing afresh, and an atlas can be large.
        let is_in_world = turn.session.client.session().world.is_some();
        if is_in_world && self.frame.is_some() { self.send_drawing(turn) } else { Ok(()) }
    }

    pub fn time_to_next_step(&self) -> Duration {
        if self.is_busy { Duration::ZERO } else { self.pace.poll_interval() }
    }

    pub fn send(&mut self, event: Event) -> Result<(), BridgeError> {
        if self.outbox.is_backed_up() {
            return Err(BridgeError::Full);
        }
        self.outbox.push(event);
        Ok(())
    }

    pub fn end(mut self, session: &mut Session) {
        self.controls.let_go(&mut session.client);
    }

    fn enter_level(&mut self, turn: &mut Turn, frame: &HostState) -> Step {
        if turn.session.enter(frame.world, turn.options).map_err(Stop::Failed)? {
            let client = &mut turn.session.client;
            self.clock = TickClock::of(client);
            self.controls.let_go(client);
            self.combat.follow(client);
            self.happenings = Happenings::default();
            self.trail.restart();
            self.hud.close();
        }
        self.ground.reach_epoch(&mut turn.session.client, frame.epoch);
        Ok(())
    }

    fn take_surroundings(&mut self, turn: &mut Turn) -> Step {
        let client = &mut turn.session.client;
        let mut allowance = COLLISION_BUDGET;
        let start = Instant::now();
        while allowance > 0 && start.elapsed() < LONGEST_READING {
            let before = allowance;
            let outcome = turn.channels.collision.receive(&mut allowance);
            match self.outbox.accept("a record of the collision ring", outcome)? {
                Some(record) => self.outbox.report_failure(self.ground.apply(client, record)),
                None if allowance == before => break,
                None => {}
            }
        }
        self.is_busy |= allowance == 0;

        if let Some(water) = self.outbox.accept("the water", turn.channels.water.read())? {
            self.ground.set_water(client, &water);
        }
        if let Some(table) =
            self.outbox.accept("the table of actors", turn.channels.actors.read())?
        {
            self.outbox.report_failure(self.combat.set_actors(client, table.actors));
        }
        Ok(())
    }

    /// Runs the ticks that fall in a frame, and answers it.
    fn play(&mut self, turn: &mut Turn, frame: HostState) -> Step {
        let earlier = self.frame.replace(frame).unwrap_or(frame);
        let elapsed = frame.time.saturating_sub(earlier.time);
        let is_paused = frame.mode == Mode::Paused && turn.session.is_private();
        self.pace.note_frame();
        self.take_inputs(turn, &frame)?;
        let seconds = self.run_ticks(turn, &frame, if is_paused { 0 } else { elapsed });
        self.answer(turn, &frame, seconds)
    }

    fn light_and_mesh(&mut self, turn: &mut Turn) {
        let status = turn.session.client.world_mut().update_for(WORK_SLICE);
        self.is_busy |= matches!(status, Ok(UpdateStatus::OutOfTime));
        self.has_meshing_left =
            matches!(status, Ok(UpdateStatus::OutOfTime | UpdateStatus::MeshesFull));
        self.outbox.report_failure(status.map(drop));
    }

    /// What the ring has no room for stays where it is made, so only the newest of each thing waits.
    fn send_drawing(&mut self, turn: &mut Turn) -> Step {
        const WHAT: &str = "something to draw";
        let start = Instant::now();
        let ring = &mut turn.channels.render;
        let has_put_off_meshing = !std::mem::take(&mut self.has_sent_all) && self.has_meshing_left;
        while self.outbox.accept(WHAT, ring.flush().map(Some))? == Some(true) {
            if start.elapsed() >= WORK_SLICE {
                self.is_busy = true;
                break;
            }
            let Some(record) = self.drawing.next_record(&mut turn.session.client) else {
                self.has_sent_all = true;
                self.is_busy |= has_put_off_meshing;
                break;
            };
            self.outbox.accept(WHAT, ring.send(&record).map(Some))?;
        }
        Ok(())
    }
}

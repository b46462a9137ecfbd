//! A host that waits for the answer to each of its frames, so that nothing depends on real time.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use voxrt::bridge::*;
use voxrt::physics::Look;

use crate::Scene;
use crate::level::ARENA;

/// No step of a trial takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(20);

/// Where a rig's guest is.
pub enum Peer {
    /// In this process, where the rig steps it and keeps its events.
    Inside(Box<Guest>, Vec<GuestEvent>),
    /// In another.
    Outside,
}

/// A host, and all that it has been told.
pub struct Rig {
    /// The library's host.
    pub host: Host,
    /// Its guest.
    pub peer: Peer,
    /// What each frame says, but for its length.
    pub frame: Frame,
    /// All that has happened.
    pub events: Vec<HostEvent>,
    /// What there is to draw.
    pub scene: Scene,
    /// Whether it empties the render ring, as it does at first.
    pub draws: bool,
    /// Whether it empties the event ring, as it does at first.
    pub listens: bool,
    /// Whether a guest is linked.
    pub is_linked: bool,
}

impl Rig {
    /// Opens a bridge as its host.
    pub fn open(bridge: &Path, options: HostOptions, peer: Peer) -> Result<Self> {
        Ok(Self {
            host: Host::open(bridge, options)?,
            peer,
            frame: Frame::default(),
            events: Vec::new(),
            scene: Scene::default(),
            draws: true,
            listens: true,
            is_linked: false,
        })
    }

    /// Waits for a link, sends the arena's ground, and stands the player at a point.
    pub fn enter(&mut self, ground: &[Triangle], feet: [f64; 3]) -> Result<()> {
        self.link()?;
        self.set_region(ARENA, ground)?;
        self.teleport(feet)?;
        self.ticks(3)
    }

    /// Waits until a guest is linked.
    pub fn link(&mut self) -> Result<()> {
        self.until("a link", 0.0, |rig| rig.is_linked)
    }

    /// Sends a region, as soon as the ring takes it.
    pub fn set_region(&mut self, bounds: Bounds, triangles: &[Triangle]) -> Result<()> {
        let mut outcome = Ok(());
        self.until("room for a region", 0.0, |rig| {
            outcome = rig.host.set_region(bounds, triangles, &[]);
            !matches!(outcome, Err(BridgeError::Full))
        })?;
        Ok(outcome?)
    }

    /// Teleports, and ticks until that has taken effect.
    pub fn teleport(&mut self, feet: [f64; 3]) -> Result<()> {
        self.host.teleport(feet, [0.0; 3])?;
        self.tick_until("the teleport", |rig| rig.host.player().is_some())
    }

    /// Runs a frame, and does not wait.
    pub fn pass(&mut self, seconds: f64) -> Result<()> {
        self.host.frame(&Frame { seconds, ..self.frame })?;
        while let Some(event) = self.listens.then(|| self.host.take_event()).flatten() {
            match event {
                HostEvent::Linked => self.is_linked = true,
                HostEvent::Unlinked(_) => self.is_linked = false,
                _ => {}
            }
            self.events.push(event);
        }
        while let Some(record) = self.draws.then(|| self.host.take_render()).flatten() {
            self.scene.apply(record);
        }
        match &mut self.peer {
            Peer::Inside(guest, events) => events.extend(guest.step()?),
            Peer::Outside => sleep(Duration::from_micros(500)),
        }
        Ok(())
    }

    /// Runs a frame, and waits for its answer.
    pub fn play(&mut self, seconds: f64) -> Result<()> {
        self.pass(seconds)?;
        let frame = self.host.host_state().frame;
        self.until("an answer", 0.0, |rig| {
            rig.host.guest_state().frame >= frame || !rig.is_linked
        })?;
        ensure!(self.is_linked, "the link has ended: {:?}", self.problems());
        Ok(())
    }

    /// Plays so many frames of one tick each.
    pub fn ticks(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.play(0.05))
    }

    /// Plays ticks until something holds.
    pub fn tick_until(
        &mut self,
        what: &str,
        mut holds: impl FnMut(&mut Self) -> bool,
    ) -> Result<()> {
        let start = Instant::now();
        while !holds(self) {
            ensure!(start.elapsed() < PATIENCE, "waited in vain for {what}: {:?}", self.problems());
            self.play(0.05)?;
            // A world loads and saves on a thread of its own.
            sleep(Duration::from_micros(200));
        }
        Ok(())
    }

    /// Runs frames of a length until something holds.
    pub fn until(
        &mut self,
        what: &str,
        seconds: f64,
        mut holds: impl FnMut(&mut Self) -> bool,
    ) -> Result<()> {
        let start = Instant::now();
        while !holds(self) {
            ensure!(start.elapsed() < PATIENCE, "waited in vain for {what}: {:?}", self.problems());
            self.pass(seconds)?;
        }
        Ok(())
    }

    /// Turns the player, in voxrt's degrees.
    pub fn look(&mut self, yaw: f32, pitch: f32) {
        self.frame.look = Look { yaw, pitch }.direction();
    }

    /// Presses a control and lets it go, and plays a tick.
    pub fn tap(&mut self, control: Control) -> Result<()> {
        self.host.press(control);
        self.host.release(control);
        self.ticks(1)
    }

    /// Uses a slot of the hotbar on what the player looks at, and gives the edit.
    pub fn place(&mut self, slot: Control) -> Result<Edit> {
        let earlier = self.edits().count();
        // The ground must reach the server first.
        self.tick_until("the view to load", |rig| !rig.state().has(GuestState::WAITING))?;
        self.ticks(5)?;
        self.tap(slot)?;
        self.tap(Control::Use)?;
        self.tick_until("an edit", |rig| rig.edits().count() > earlier)?;
        self.edits().last().cloned().context("no edit")
    }

    /// Checks that forward moves the player, and leaves it at rest.
    pub fn check_walking(&mut self) -> Result<()> {
        let before = self.feet();
        self.frame.forward = 1.0;
        self.ticks(10)?;
        self.frame.forward = 0.0;
        self.ticks(20)?;
        let after = self.feet();
        let way = (after[0] - before[0]).hypot(after[2] - before[2]);
        ensure!(way > 1.5, "the player has walked only from {before:?} to {after:?}");
        Ok(())
    }

    /// The guest's latest answer.
    pub fn state(&self) -> GuestState {
        *self.host.guest_state()
    }

    /// Where the last tick has left the player.
    pub fn feet(&self) -> [f64; 3] {
        self.state().ticks[2].feet
    }

    /// All that the guest has sent in the event ring.
    pub fn told(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter_map(|event| match event {
            HostEvent::Guest(event) => Some(event),
            _ => None,
        })
    }

    /// The edits among that.
    pub fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.told().filter_map(|event| match event {
            Event::Edit(edit) => Some(edit),
            _ => None,
        })
    }

    /// What either side has had to say for the log.
    pub fn problems(&self) -> Vec<&str> {
        let texts = self.events.iter().filter_map(|event| match event {
            HostEvent::Problem(text) | HostEvent::Guest(Event::Report(text)) => Some(&**text),
            _ => None,
        });
        texts.collect()
    }

    /// Why each link has ended.
    pub fn endings(&self) -> Vec<Ending> {
        let endings = self.events.iter().filter_map(|event| match event {
            HostEvent::Unlinked(ending) => Some(*ending),
            _ => None,
        });
        endings.collect()
    }

    /// The guest in this process.
    pub fn guest(&mut self) -> &mut Guest {
        match &mut self.peer {
            Peer::Inside(guest, _) => guest,
            Peer::Outside => panic!("the guest is in another process"),
        }
    }
}

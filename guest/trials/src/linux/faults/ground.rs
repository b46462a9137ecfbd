//! Ground that comes late, or that cannot be used.

use anyhow::{Context, Result, anyhow, ensure};
use voxrt::bridge::{Control, Event, GuestState, HostState, Mode, Teleport};
use voxrt_bridge::internal::{HostChannels, HostSide};
use voxrt_bridge::{Cells, Collision, Region};
use voxrt_trials::{level, walk};

use crate::linux::process::wait_until;
use crate::linux::stage::Stage;

const REGION_KIND: u32 = 3;

pub fn walk(stage: &Stage, rounds: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let _guest = stage.start_guest(&["--radius", "3"])?;
    let variety = walk::compare(&mut rig, 5, 100 * rounds)?;
    ensure!(variety.airborne > 0 && variety.riding > 0, "the walk was dull: {variety:?}");
    Ok(())
}

pub fn teleport_precedes_its_regions(stage: &Stage, _: u32) -> Result<()> {
    let mut rig = stage.rig()?;
    let _guest = stage.start_guest(&["--radius", "3"])?;
    rig.enter(&level::floor(), [0.5, 0.0, 0.5])?;
    rig.look(0.0, 45.0);
    let block = rig.place(Control::Slot1)?.position;

    let beside_it = [block[0] + 1.0, 0.5, block[2]];
    rig.host.enter_level(0);
    rig.host.teleport(beside_it, [0.0; 3])?;
    rig.frame.forward = 1.0;
    rig.ticks(60)?;
    ensure!(rig.scene.is_solid(block), "the block is not loaded");
    ensure!(rig.host.player().is_none(), "the teleport is acknowledged with no ground");
    ensure!(rig.feet() == beside_it && rig.state().has(GuestState::WAITING), "{:?}", rig.state());

    rig.frame.forward = 0.0;
    rig.set_region(level::ARENA, &level::floor())?;
    rig.ticks(20)?;
    let feet = rig.host.player().context("the teleport is not acknowledged")?.feet;
    ensure!(feet[1].abs() < 1e-3, "the player is at {feet:?}");
    Ok(())
}

/// A host on the bare channels, since the library sends no such records.
struct BareHost {
    side: HostSide,
    state: HostState,
    answer: GuestState,
    reports: Vec<String>,
}

impl BareHost {
    fn channels(&mut self) -> Result<&mut HostChannels> {
        self.side.channels().context("the link has ended")
    }

    fn tick(&mut self) -> Result<()> {
        self.side.poll();
        self.state.frame += 1;
        self.state.time += 50_000;
        let Self { side, state, answer, reports } = self;
        let channels = side.channels().context("the link has ended")?;
        channels.host_state.write(state).map_err(|fault| anyhow!("{fault:?}"))?;
        wait_until("an answer", || {
            *answer = channels.guest_state.read().ok().flatten().unwrap_or(*answer);
            answer.frame == state.frame
        })?;
        while let Ok(Some(event)) = channels.events.receive(&mut 4096) {
            if let Event::Report(text) = event {
                reports.push(text);
            }
        }
        Ok(())
    }
}

pub fn bad_regions(stage: &Stage, _: u32) -> Result<()> {
    let teleport = Teleport { number: 1, epoch: 5, position: [0.5, 0.0, 0.5], velocity: [0.0; 3] };
    let mut host = BareHost {
        side: HostSide::open(stage.bridge(), 0)?,
        state: HostState { mode: Mode::Playing, epoch: 5, teleport, ..HostState::default() },
        answer: GuestState::default(),
        reports: Vec::new(),
    };
    let _guest = stage.start_guest(&["--radius", "3"])?;
    wait_until("a link", || host.side.poll().is_some())?;
    let cells = Cells { min: [-32; 3], max: [31; 3] };
    let floor = Region { epoch: 5, cells, triangles: level::floor(), masks: Vec::new() };

    // Either of the last two would take the floor away.
    let old_air = Region { epoch: 4, cells, ..Region::default() };
    let with_nan =
        [5].into_iter().chain([cells.min, cells.max].concat().into_iter().map(i32::cast_unsigned));
    let with_nan = Vec::from_iter(with_nan.chain([1]).chain([u32::MAX; 18]).chain([0, 0]));
    let ring = &mut host.channels()?.collision;
    let sent = [
        ring.send(&Collision::Region(floor)),
        ring.send(&Collision::Region(old_air)),
        ring.send_unchecked(REGION_KIND, &with_nan),
    ];
    ensure!(sent == [Ok(true); 3], "{sent:?}");
    while host.answer.teleport != 1 {
        host.tick()?;
        ensure!(host.state.frame < 5000, "the teleport is not acknowledged");
    }
    (0..20).try_for_each(|_| host.tick())?;

    ensure!(host.answer.has(GuestState::ON_GROUND), "the floor has gone: {:?}", host.answer);
    let [epoch, nan] = &host.reports[..] else { return Err(anyhow!("{:?}", host.reports)) };
    ensure!(epoch.contains("of epoch 4") && nan.contains("NaN"), "{:?}", host.reports);
    Ok(())
}

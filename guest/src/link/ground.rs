//! The host's regions, colliders and water, as the client's own ground.

use foldhash::{HashMap, HashSet};
use glam::DVec3;
use voxrt_bridge::limits::TICK_MICROS;
use voxrt_bridge::{Cells, ColliderMove, Collision, Triangle, Water};
use voxrt_core::{BlockBox, BlockPos, ShapeBox};
use voxrt_net::internal::HostedExt;
use voxrt_net::{Client, NetError};
use voxrt_physics::internal::HostGeometryExt;
use voxrt_physics::{CellMask, Collider, ColliderId, PhysicsError, Region};

/// The most memory that a host's ground may take. Past it, the host must forget some.
const MOST_BYTES: usize = 1 << 30;
const MOST_COLLIDERS: usize = 4096;
/// A collider goes on at its speed for so many microseconds after the host has last said where it is.
const LONGEST_GUESS: u64 = 5 * TICK_MICROS;

/// Why a record is dropped.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a {what} is dropped: it is of epoch {found}, and the present one is {present}")]
    OldEpoch { what: &'static str, found: u32, present: u32 },
    #[error("a {0} is dropped: {1}")]
    Unusable(&'static str, PhysicsError),
    #[error("a collider is dropped: there are {MOST_COLLIDERS} already")]
    TooManyColliders,
    #[error("a collider's move is dropped: {0}")]
    Move(NetError),
}

pub struct Ground {
    /// The host's. The geometry has a count of its own, since a new host may use the same numbers again.
    pub epoch: u32,
    /// The latest move of each collider that may not have come to rest.
    moves: HashMap<u64, ColliderMove>,
    /// Those that have teleported since the last tick. A later move must not sweep one over the gap.
    teleported: HashSet<u64>,
}

impl Ground {
    /// Starts with no ground at all.
    pub fn new(client: &mut Client) -> Self {
        let mut ground =
            Self { epoch: 0, moves: HashMap::default(), teleported: HashSet::default() };
        ground.clear(client);
        ground
    }

    /// Begins an epoch, if it is a later one.
    pub fn reach_epoch(&mut self, client: &mut Client, epoch: u32) {
        if epoch > self.epoch {
            self.epoch = epoch;
            self.clear(client);
        }
    }

    pub fn apply(&mut self, client: &mut Client, record: Collision) -> Result<(), Refusal> {
        client.ground_mut().limit_bytes(Some(MOST_BYTES));
        match record {
            Collision::Clear => self.clear(client),
            Collision::Forget(cells) => {
                client.ground_mut().remove_region(box_of(cells));
                client.protected_ground_mut().remove_region(box_of(cells));
            }
            Collision::Region(region) => {
                self.check_epoch(client, "region", region.epoch)?;
                set_region(client, &region).map_err(|error| Refusal::Unusable("region", error))?;
            }
            Collision::Collider(collider) => {
                self.check_epoch(client, "collider", collider.epoch)?;
                self.set_collider(client, &collider)?;
            }
            Collision::Move(to) => {
                let known = client.ground().collider(ColliderId(to.id));
                known.map_err(|error| Refusal::Unusable("collider's move", error))?;
                self.teleported.extend(to.is_teleport.then_some(to.id));
                self.moves.insert(to.id, to);
            }
            Collision::Remove(id) => {
                self.moves.remove(&id);
                self.teleported.remove(&id);
                let removed = client.ground_mut().remove_collider(ColliderId(id));
                removed.map_err(|error| Refusal::Unusable("collider's removal", error))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Water of an earlier epoch is passed over in silence: its slot may simply not have been written since.
    pub fn set_water(&mut self, client: &mut Client, water: &Water) {
        self.reach_epoch(client, water.epoch);
        if water.epoch == self.epoch {
            let surface = |y: f64| if y == Water::DRY { f64::NEG_INFINITY } else { y };
            client.ground_mut().set_water(water.corner, &water.surfaces.map(surface));
        }
    }

    /// Moves each collider to where it is at the end of the tick that begins at a time.
    pub fn move_colliders(&mut self, client: &mut Client, time: u64) -> Result<(), Refusal> {
        let mut moves = Vec::from_iter(self.moves.drain().map(|(_, to)| to));
        // Their order decides where a body ends that two of them push.
        moves.sort_unstable_by_key(|to| to.id);
        let teleported = std::mem::take(&mut self.teleported);
        let mut outcome = Ok(());
        for to in moves {
            let ahead = time.saturating_add(TICK_MICROS).saturating_sub(to.time).min(LONGEST_GUESS);
            let way = DVec3::from(to.velocity) * (ahead as f64 / 1e6);
            let mut step = voxrt_physics::ColliderMove::to((DVec3::from(to.position) + way).into());
            step.rotation = Some(to.rotation).filter(|&rotation| rotation != [0.0; 4]);
            step.teleport = to.is_teleport || teleported.contains(&to.id);
            match client.move_own_collider(ColliderId(to.id), step) {
                Err(error) => outcome = Err(Refusal::Move(error)),
                Ok(()) if way != DVec3::ZERO && ahead < LONGEST_GUESS => {
                    self.moves.insert(to.id, to);
                }
                Ok(()) => {}
            }
        }
        outcome
    }

    fn clear(&mut self, client: &mut Client) {
        self.moves.clear();
        self.teleported.clear();
        let next = client.ground().epoch().wrapping_add(1);
        client.ground_mut().set_epoch(next);
        client.protected_ground_mut().set_epoch(next);
    }

    fn check_epoch(
        &mut self,
        client: &mut Client,
        what: &'static str,
        found: u32,
    ) -> Result<(), Refusal> {
        self.reach_epoch(client, found);
        let present = self.epoch;
        if found == present { Ok(()) } else { Err(Refusal::OldEpoch { what, found, present }) }
    }

    fn set_collider(
        &mut self,
        client: &mut Client,
        sent: &voxrt_bridge::Collider,
    ) -> Result<(), Refusal> {
        let unusable = |error| Refusal::Unusable("collider", error);
        let id = ColliderId(sent.id);
        let boxes =
            Vec::from_iter(sent.boxes.iter().map(|it| ShapeBox { min: it.min, max: it.max }));
        let collider = Collider::new(&boxes, &sent.triangles, sent.position).map_err(unusable)?;
        let ground = client.ground_mut();
        if ground.remove_collider(id).is_err() && ground.colliders().len() >= MOST_COLLIDERS {
            return Err(Refusal::TooManyColliders);
        }
        self.moves.remove(&sent.id);
        ground.add_collider(collider.with_id(id)).map(drop).map_err(unusable)
    }
}

fn box_of(cells: Cells) -> BlockBox {
    BlockBox::new(cells.min, cells.max)
}

fn set_region(client: &mut Client, sent: &voxrt_bridge::Region) -> Result<(), PhysicsError> {
    let corners_with = |flags: u32| {
        let chosen = sent.triangles.iter().filter(|triangle| triangle.flags & flags == flags);
        Vec::from_iter(chosen.map(|triangle| triangle.corners))
    };
    let masks = Vec::from_iter(
        (sent.masks.iter())
            .map(|mask| CellMask { cell: BlockPos::containing(mask.point), layers: mask.layers }),
    );
    let region = Region::new(sent.cells.min, sent.cells.max);
    client.ground_mut().set_region(&region.triangles(&corners_with(0)).masks(&masks))?;

    let protected = corners_with(Triangle::NO_BUILDING);
    if protected.is_empty() {
        client.protected_ground_mut().remove_region(region.cells);
        return Ok(());
    }
    client.protected_ground_mut().limit_bytes(Some(MOST_BYTES));
    client.protected_ground_mut().set_region(&region.triangles(&protected))
}

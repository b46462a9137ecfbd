//! A world's bodies as they are sent. Each is encoded when it changes, once for all players.
//!
//! A body that keeps moving is watched by the players who see it, each at its own pace. So they need
//! a *notice* only when a body comes, goes, crosses into another column, or wakes from rest.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use glam::DVec3;
use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockPos, ColumnPos};
use voxrt_physics::Body;
use voxrt_runtime::BodyInfo;
use voxrt_runtime::internal::BodiesExt;
use voxrt_runtime::{BodyId, World};

use super::appearance::NumberedSkin;
use super::drops;
use crate::protocol::{Description, Handle, Move, SentCrack, Shape, Steps, encode};

/// A body that has not changed for this many ticks is at rest.
const REST_TICKS: u64 = 20;
/// A handle stays unused for this many ticks, by when players have stopped watching its last body.
/// A new body would otherwise be sent no sooner than the old one was due.
const HANDLE_PAUSE_TICKS: u64 = 64;

#[derive(Debug, Default)]
pub struct ShownBodies {
    /// The tick that they are of.
    pub tick: u64,
    /// By handle.
    bodies: Vec<ShownBody>,
    /// By the id of the body.
    handles: HashMap<u64, Handle>,
    /// Each with the tick in which it fell free, the earliest first.
    free_handles: VecDeque<(u64, Handle)>,
    columns: HashMap<ColumnPos, Vec<Handle>>,
    /// The same for the dropped items alone.
    drops: HashMap<ColumnPos, Vec<Handle>>,
    /// Those of this tick, sorted by x.
    notices: Vec<Notice>,
    /// The players' bodies that have come or have another description since the last tick.
    touched: Vec<BodyId>,
    /// How often a body has been looked at.
    pub work: u64,
}

/// Asks the players who see a column to look at a body again.
#[derive(Clone, Copy, Debug)]
pub struct Notice {
    pub column: ColumnPos,
    pub handle: Handle,
}

#[derive(Debug, Default)]
pub struct ShownBody {
    /// `None` once the body has gone.
    pub column: Option<ColumnPos>,
    pub position: DVec3,
    /// The last tick in which anything of it changed.
    pub changed_at: u64,
    /// The last tick in which its description did.
    pub described_at: u64,
    latest: Move,
    move_bytes: [u8; Move::MOST_BYTES],
    move_length: u8,
    /// Its place in its column's list.
    place: u32,
    description: Description,
    is_drop: bool,
    skin: Option<NumberedSkin>,
    /// Empty while it has yet to be encoded.
    pub description_bytes: Vec<u8>,
}

/// What others see of a player, besides its body.
pub struct Appearance<'a> {
    pub held: [Option<&'a str>; 2],
    pub crack: Option<SentCrack>,
    pub skin: Option<&'a NumberedSkin>,
}

impl ShownBody {
    pub fn id(&self) -> u64 {
        self.description.id
    }

    /// Adds its latest move to some bytes, and gives the length of that.
    pub fn append_move(&self, bytes: &mut Vec<u8>) -> usize {
        let length = usize::from(self.move_length);
        let end = bytes.len() + length;
        // A copy of a fixed length is two instructions, where one of any other is a call.
        bytes.extend_from_slice(&self.move_bytes);
        bytes.truncate(end);
        length
    }

    /// Whether its next change will come with a notice.
    pub fn is_at_rest(&self, tick: u64) -> bool {
        tick >= self.changed_at + REST_TICKS
    }

    /// Encodes what has changed, and says whether anything has.
    fn follow(&mut self, body: &Body, info: &BodyInfo, tick: u64) -> bool {
        let kind = info.kind.as_str();
        let description = &mut self.description;
        let mut shape = Shape::of(body, info);
        shape.takes_no_room |= self.is_drop;
        // Most kinds are empty, and `memcmp` is slow on the dangling pointer of an empty string.
        let is_described = !self.description_bytes.is_empty()
            && description.shape == shape
            && description.kind.bytes().eq(kind.bytes());
        let latest = match Move::of(description.handle, body, description.anchor) {
            Some(latest) if is_described && latest == self.latest => return false,
            Some(latest) if is_described => latest,
            _ => {
                description.anchor = Steps::nearest(body.position);
                description.shape = shape;
                kind.clone_into(&mut description.kind);
                self.description_bytes = encode(description);
                self.described_at = tick;
                Move::of(description.handle, body, description.anchor).expect("it is at its anchor")
            }
        };
        let bytes = postcard::to_slice(&latest, &mut self.move_bytes).expect("it has room");
        self.move_length = bytes.len() as u8;
        self.latest = latest;
        self.changed_at = tick;
        true
    }
}

impl ShownBodies {
    pub fn get(&self, handle: Handle) -> &ShownBody {
        &self.bodies[handle as usize]
    }

    pub fn in_column(&self, column: ColumnPos) -> &[Handle] {
        self.columns.get(&column).map_or(&[], Vec::as_slice)
    }

    /// This tick's notices for the columns with such an x.
    pub fn notices(&self, x: RangeInclusive<i32>) -> &[Notice] {
        let start = self.notices.partition_point(|notice| notice.column.x < *x.start());
        let end = self.notices.partition_point(|notice| notice.column.x <= *x.end());
        &self.notices[start..end]
    }

    /// Gives a new player's body its name and its handle.
    pub fn add_player(&mut self, id: BodyId, name: &str) -> Handle {
        let handle = self.add(id);
        self.description_mut(handle).name = Some(name.into());
        handle
    }

    pub fn rename(&mut self, id: BodyId, name: &str) {
        if let Some(&handle) = self.handles.get(&id.0) {
            self.description_mut(handle).name = Some(name.into());
        }
    }

    pub fn swing(&mut self, id: BodyId) {
        if let Some(&handle) = self.handles.get(&id.0) {
            let swings = &mut self.description_mut(handle).swings;
            *swings = swings.wrapping_add(1);
        }
    }

    pub fn set_appearance(&mut self, id: BodyId, Appearance { held, crack, skin }: Appearance) {
        let Some(&handle) = self.handles.get(&id.0) else { return };
        let number = skin.map_or(0, |skin| skin.number);
        let old = &self.get(handle).description;
        if (old.held.each_ref().map(Option::as_deref), old.crack, old.skin) != (held, crack, number)
        {
            self.bodies[handle as usize].skin = skin.cloned();
            let description = self.description_mut(handle);
            description.held = held.map(|name| name.map(String::from));
            description.crack = crack;
            description.skin = number;
        }
    }

    pub fn skin_of(&self, id: BodyId) -> Option<&NumberedSkin> {
        self.get(*self.handles.get(&id.0)?).skin.as_ref()
    }

    /// How many dropped items a column had in the last tick.
    pub fn drop_count(&self, column: ColumnPos) -> usize {
        self.drops.get(&column).map_or(0, Vec::len)
    }

    /// The dropped items that were within a small box then.
    pub fn drops_in(&self, min: DVec3, max: DVec3) -> Vec<BodyId> {
        let mut found = Vec::new();
        if self.drops.is_empty() {
            return found;
        }
        let [least, most] = [min, max].map(column_at);
        for x in least.x..=most.x {
            for z in least.z..=most.z {
                let handles = self.drops.get(&ColumnPos::new(x, z)).into_iter().flatten();
                let drops = handles.map(|&handle| self.get(handle));
                let inside = drops.filter(|it| it.position.clamp(min, max) == it.position);
                found.extend(inside.map(|it| BodyId(it.id())));
            }
        }
        found
    }

    /// Those that were below a height, in no particular order.
    pub fn drops_below(&self, height: f64) -> Vec<BodyId> {
        let drops = self.drops.values().flatten().map(|&handle| self.get(handle));
        drops.filter(|it| it.position.y < height).map(|it| BodyId(it.id())).collect()
    }

    /// Takes in the bodies that have changed since the last tick.
    pub fn refresh(&mut self, world: &mut World, tick: u64) {
        self.tick = tick;
        self.notices = Vec::new();
        for id in world.take_changed_bodies().into_iter().chain(take(&mut self.touched)) {
            self.work += 1;
            match (world.body(id), world.body_info(id)) {
                (Ok(body), Ok(info)) => self.follow(id, body, info),
                _ => self.remove(id),
            }
        }
        self.notices = sorted_by(take(&mut self.notices), |notice| [notice.column.x, 0, 0]);
    }

    /// A description to change, which is encoded again in the next tick.
    fn description_mut(&mut self, handle: Handle) -> &mut Description {
        let shown = &mut self.bodies[handle as usize];
        shown.description_bytes.clear();
        self.touched.push(BodyId(shown.id()));
        &mut shown.description
    }

    fn add(&mut self, id: BodyId) -> Handle {
        let has_paused = |(since, _): &mut (u64, _)| *since + HANDLE_PAUSE_TICKS <= self.tick;
        let handle = match self.free_handles.pop_front_if(has_paused) {
            Some((_, handle)) => handle,
            None => {
                self.bodies.push(ShownBody::default());
                (self.bodies.len() - 1) as Handle
            }
        };
        self.bodies[handle as usize].description =
            Description { handle, id: id.0, ..Description::default() };
        self.handles.insert(id.0, handle);
        handle
    }

    fn follow(&mut self, id: BodyId, body: &Body, info: &BodyInfo) {
        let handle = self.handles.get(&id.0).copied().unwrap_or_else(|| self.add(id));
        if self.get(handle).column.is_none()
            && let Some(items) = drops::items_of(info)
        {
            let shown = &mut self.bodies[handle as usize];
            shown.is_drop = true;
            shown.description.held[0] = items.block;
        }
        let shown = &mut self.bodies[handle as usize];
        let was_at_rest = shown.is_at_rest(self.tick);
        let has_changed = shown.follow(body, info, self.tick);
        shown.position = body.position.into();
        let column = column_at(shown.position);
        if shown.column != Some(column) {
            self.leave_column(handle);
            self.enter_column(handle, column);
        } else if has_changed && was_at_rest {
            self.notices.push(Notice { column, handle });
        }
    }

    fn remove(&mut self, id: BodyId) {
        let Some(handle) = self.handles.remove(&id.0) else { return };
        self.leave_column(handle);
        self.bodies[handle as usize] = ShownBody::default();
        self.free_handles.push_back((self.tick, handle));
    }

    fn enter_column(&mut self, handle: Handle, column: ColumnPos) {
        let list = self.columns.entry(column).or_default();
        let shown = &mut self.bodies[handle as usize];
        shown.column = Some(column);
        shown.place = list.len() as u32;
        list.push(handle);
        if shown.is_drop {
            self.drops.entry(column).or_default().push(handle);
        }
        self.notices.push(Notice { column, handle });
    }

    fn leave_column(&mut self, handle: Handle) {
        let ShownBody { column: Some(column), place, is_drop, .. } = *self.get(handle) else {
            return;
        };
        if let Some(drops) = self.drops.get_mut(&column).filter(|_| is_drop) {
            drops.retain(|&other| other != handle);
            if drops.is_empty() {
                self.drops.remove(&column);
            }
        }
        let Some(list) = self.columns.get_mut(&column) else { return };
        list.swap_remove(place as usize);
        if let Some(&moved) = list.get(place as usize) {
            self.bodies[moved as usize].place = place;
        } else if list.is_empty() {
            self.columns.remove(&column);
        }
        self.notices.push(Notice { column, handle });
    }
}

fn column_at(point: DVec3) -> ColumnPos {
    BlockPos::containing(point.into()).section().column()
}

//! One world of a server: what it has loaded, what it wants, and what has yet to be saved.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use voxrt_core::{Absent, BlockId, ColumnPos, SectionPos};
use voxrt_physics::Body;
use voxrt_runtime::storage::{Cells, Key, MemoryStorage, Record, Supply, Wanted, open, seal};
use voxrt_runtime::{BodyId, Interest, Journal, World};

use crate::error::Result;

#[derive(Debug)]
pub struct Realm {
    pub name: String,
    pub world: World,
    pub spawn: [f64; 3],
    /// The views of all its players together.
    pub interest: Interest,
    /// Rises when a player comes or goes.
    pub roster: u64,
    /// How often each player has swung.
    pub swings: HashMap<BodyId, u8>,
    /// Sections as they are sent, so that each is compressed once for all clients.
    packed: HashMap<SectionPos, Arc<Cells<BlockId>>>,
    /// Edits that the players have yet to be sent.
    unsent: Journal,
    /// What has been asked of the host. It is not asked twice, so no answer is older than an edit.
    requested: HashSet<SectionPos>,
    /// What the host could not supply. It stays unknown while it is in view.
    withheld: HashSet<SectionPos>,
    dirty: BTreeSet<SectionPos>,
    dirty_skies: BTreeSet<ColumnPos>,
    /// The records of edits that were unloaded before the host took them.
    untaken: MemoryStorage,
    /// Each player's body as it was last saved, or will be.
    homes: HashMap<String, Body>,
}

impl Realm {
    pub fn new(name: String, mut world: World, spawn: [f64; 3]) -> Self {
        world.take_journal();
        Self {
            name,
            interest: Interest::new(world.map().height()),
            world,
            spawn,
            roster: 1,
            swings: HashMap::default(),
            packed: HashMap::default(),
            unsent: Journal::default(),
            requested: HashSet::default(),
            withheld: HashSet::default(),
            dirty: BTreeSet::new(),
            dirty_skies: BTreeSet::new(),
            untaken: MemoryStorage::new(),
            homes: HashMap::default(),
        }
    }

    fn streams(&self) -> bool {
        self.world.map().absent() == Absent::Unknown
    }

    pub fn is_known(&self, pos: SectionPos) -> bool {
        !self.streams() || self.world.map().contains(pos)
    }

    pub fn is_withheld(&self, pos: SectionPos) -> bool {
        self.withheld.contains(&pos)
    }

    /// A known section as it is sent. Compressing one takes 1 from `effort`.
    pub fn packed(&mut self, pos: SectionPos, effort: &mut usize) -> Arc<Cells<BlockId>> {
        let section = self.world.map().masked(pos);
        if section.as_uniform().is_some() {
            return Cells::of(section, |block| block).into();
        }
        let pack = || {
            *effort = effort.saturating_sub(1);
            Cells::of(section, |block| block).into()
        };
        self.packed.entry(pos).or_insert_with(pack).clone()
    }

    /// The edits since the last call.
    pub fn take_edits(&mut self) -> Journal {
        self.file_edits();
        take(&mut self.unsent)
    }

    fn file_edits(&mut self) {
        for (pos, cells) in self.world.take_journal().0 {
            self.packed.remove(&pos);
            if !self.is_known(pos) {
                self.dirty.remove(&pos);
                self.interest.forget(pos);
                continue;
            }
            self.dirty.insert(pos);
            self.dirty_skies.insert(pos.column());
            let earlier = self.unsent.0.remove(&pos).unwrap_or(Some(Vec::new()));
            self.unsent.0.insert(pos, earlier.zip(cells).map(|(a, b)| [a, b].concat()));
        }
    }

    /// Lets go of what no player sees any more, and keeps the records of what was edited there.
    pub fn unload_unseen(&mut self) {
        self.file_edits();
        for (column, layers) in self.interest.take_unwanted() {
            let is_last = !self.interest.has_announced_in(column);
            if is_last && self.streams() && self.dirty_skies.remove(&column) {
                self.untaken.extend(self.world.sky_record(column));
            }
            for pos in layers.map(|y| column.section(y)) {
                self.packed.remove(&pos);
                self.withheld.remove(&pos);
                if self.streams() {
                    if self.dirty.remove(&pos) {
                        self.untaken.extend([self.world.section_record(pos)]);
                    }
                    self.world.unload_section(pos);
                }
            }
            if is_last {
                self.world.forget_sky_heights(column);
            }
        }
        // Unloading is no edit.
        self.world.take_journal();
        if !self.streams() {
            while let Some((column, layers)) = self.interest.peek() {
                self.interest.announce(column, layers);
            }
        }
    }

    pub fn take_wanted(&mut self, limit: usize) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        while wanted.len() < limit
            && self.streams()
            && let Some((column, layers)) = self.interest.peek()
        {
            self.interest.announce(column, layers.clone());
            let missing = layers.map(|y| column.section(y));
            let missing = missing.filter(|&pos| !self.world.map().contains(pos));
            let missing: Vec<_> = missing.filter(|&pos| self.requested.insert(pos)).collect();
            for run in missing.chunk_by(|below, above| below.y + 1 == above.y) {
                wanted.push(Wanted { column, layers: run[0].y..run[0].y + run.len() as i32 });
            }
        }
        wanted
    }

    pub fn supply(&mut self, mut supply: Supply) -> Result {
        let wanted = supply.wanted.clone();
        supply.saved.extend(self.untaken.records(&Key::column(wanted.column)));
        if let Err(error) = self.world.supply(supply) {
            self.withhold(&wanted);
            return Err(error.into());
        }
        for pos in sections_of(&wanted) {
            self.requested.remove(&pos);
            if !self.interest.has_announced(pos) {
                // Its players have moved on, or it was never asked for.
                self.interest.announce(pos.column(), pos.y..pos.y + 1);
                self.interest.review(pos.column());
            }
        }
        Ok(())
    }

    pub fn withhold(&mut self, wanted: &Wanted) {
        for pos in sections_of(wanted) {
            if self.requested.remove(&pos) && self.interest.has_announced(pos) {
                self.withheld.insert(pos);
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<Record> {
        self.file_edits();
        let mut fresh: Vec<_> =
            take(&mut self.dirty).into_iter().map(|pos| self.world.section_record(pos)).collect();
        fresh.extend(
            take(&mut self.dirty_skies).into_iter().filter_map(|at| self.world.sky_record(at)),
        );
        self.untaken.extend(fresh);
        let records = self.untaken.records("");
        // A host may be reading these columns as they were, and their records must outlast that.
        let being_read: HashSet<_> = self.requested.iter().map(|pos| pos.column()).collect();
        self.untaken = MemoryStorage::new();
        self.untaken.extend(
            records
                .iter()
                .filter(|record| match Key::parse(&record.key) {
                    Some(Key::Section(pos)) => self.requested.contains(&pos),
                    Some(Key::Sky(column)) => being_read.contains(&column),
                    _ => false,
                })
                .cloned(),
        );
        records
    }

    /// The body that a player left the world with.
    pub fn home(&self, name: &str) -> Option<Body> {
        self.homes.get(&name.to_lowercase()).copied()
    }

    /// Notes a player's body, to be saved if it has changed.
    pub fn set_home(&mut self, name: &str, body: Body) {
        let name = name.to_lowercase();
        if self.homes.insert(name.clone(), body) != Some(body) {
            let key = Key::Player(name).to_string();
            self.untaken.extend([Record { key, value: seal(&body.to_bytes()) }]);
        }
    }

    pub fn restore_players(&mut self, records: &[Record]) -> Result {
        let mut homes = Vec::new();
        for Record { key, value } in records {
            if let Some(Key::Player(name)) = Key::parse(key) {
                let bytes: Vec<u8> = open(value, &format!("record `{key}`"))?;
                homes.push((name, Body::from_bytes(&bytes)?));
            }
        }
        self.homes.extend(homes);
        Ok(())
    }
}

fn sections_of(wanted: &Wanted) -> impl Iterator<Item = SectionPos> + '_ {
    wanted.layers.clone().take(Wanted::MAX_LAYERS as usize).map(|y| wanted.column.section(y))
}

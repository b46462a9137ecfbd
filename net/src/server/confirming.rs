//! Confirming edits: players see one, and hear that it was made, only once it is in the storage.
//!
//! An edit changes the server's world at once, and joins the open group. At the end of a tick that
//! group is sealed with a snapshot of its sections, unless an earlier one still waits. When the
//! world has committed all that was edited by then, the snapshots are shown. If a commit fails,
//! the players' edits that wait are undone. A world with no storage confirms in the same tick.

use std::mem::take;

use foldhash::HashMap;
use voxrt_core::SectionPos;
use voxrt_core::internal::SectionMapExt;
use voxrt_runtime::internal::{CommitsExt, Overwrite};
use voxrt_runtime::{Cause, ChangeKind, Feed, World};
use voxrt_updates::FallingBlock;

use super::edits::{Changed, Edits};
use super::shown::{Shown, Snapshot};
use crate::editing::Editing;
use crate::protocol::SentSound;
use crate::{ClientId, Deed};

/// The ticks that a commit may take before the storage counts as failing.
const PATIENCE_TICKS: u32 = 200;

#[derive(Debug)]
pub struct Confirming {
    feed: Feed,
    open: Group,
    sealed: Option<Sealed>,
    is_paused: bool,
}

/// Edits that are confirmed together.
#[derive(Debug, Default)]
struct Group {
    edits: Edits,
    /// Those of them that players have made, in order.
    by_players: Vec<PlayerEdit>,
}

/// A group that takes no more edits, and waits for its commit.
#[derive(Debug)]
struct Sealed {
    group: Group,
    /// The world's mark of its edits when the group was sealed.
    mark: u64,
    /// The group's sections at that time.
    snapshots: HashMap<SectionPos, Snapshot>,
    /// The blocks that were falling then.
    falling: Vec<FallingBlock>,
    age_in_ticks: u32,
}

#[derive(Debug)]
pub struct PlayerEdit {
    pub client: ClientId,
    /// The number of the player's action before this one.
    pub earlier_action: u64,
    pub deed: Deed,
    pub editing: Editing,
    /// All that it has changed.
    pub overwrites: Vec<Overwrite>,
    pub sound: SentSound,
    /// Whether it has spent or yielded items. Those may have gone on since, so it is never undone.
    pub has_traded: bool,
}

/// What a tick has come to.
#[derive(Default)]
pub struct Outcome {
    /// What is now shown and was not before.
    pub edits: Edits,
    /// Those of them that players have made.
    pub confirmed: Vec<PlayerEdit>,
    pub undone: Vec<PlayerEdit>,
}

impl Confirming {
    /// For a world whose other sections are those of [`Shown::of`].
    pub fn new(world: &World) -> Self {
        let mut open = Group::default();
        for pos in world.map().positions().filter(|&pos| world.is_unsaved(pos)) {
            open.edits.add(pos, Changed::Whole);
        }
        Self { feed: world.watch(), open, sealed: None, is_paused: false }
    }

    /// Whether players' edits are refused, because the storage fails.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether a section has edits that wait for a storage that fails.
    pub fn is_stuck(&self, pos: SectionPos) -> bool {
        self.is_paused && self.groups().any(|group| group.edits.has(pos))
    }

    /// Whether players have made edits in this tick that wait for no earlier commit.
    pub fn has_fresh_player_edits(&self) -> bool {
        self.sealed.is_none() && !self.open.by_players.is_empty()
    }

    pub fn add_player_edit(&mut self, edit: PlayerEdit) {
        self.open.by_players.push(edit);
    }

    /// The players' edits that wait, the earliest first.
    pub fn player_edits(&self) -> impl Iterator<Item = &PlayerEdit> {
        self.groups().flat_map(|group| &group.by_players)
    }

    /// Ends a tick, after the world's source has had its turn.
    pub fn advance(&mut self, world: &mut World, shown: &mut Shown) -> Outcome {
        let mut outcome = Outcome::default();
        self.read_feed(world, shown, &mut outcome.edits);
        self.confirm(world, shown, &mut outcome);
        if world.save_failure().is_some() && self.player_edits().any(|edit| !edit.has_traded) {
            outcome.undone = self.undo(world);
            self.read_feed(world, shown, &mut outcome.edits);
        }
        self.seal(world, shown);
        self.confirm(world, shown, &mut outcome);
        let mut is_late = false;
        if let Some(sealed) = &mut self.sealed {
            sealed.age_in_ticks += 1;
            is_late = sealed.age_in_ticks > PATIENCE_TICKS;
        }
        self.is_paused = is_late || world.save_failure().is_some();
        outcome
    }

    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.sealed.iter().map(|sealed| &sealed.group).chain([&self.open])
    }

    /// Puts the world's edits in the open group. What its source has loaded or unloaded is in the
    /// storage already, and is shown at once.
    fn read_feed(&mut self, world: &World, shown: &mut Shown, newly_shown: &mut Edits) {
        let mut by_source = Vec::new();
        for change in self.feed.take() {
            let Some(pos) = change.section() else { continue };
            match (change.kind, change.cause) {
                (ChangeKind::Block { position, .. }, _) => {
                    self.open.edits.add(pos, Changed::Cells(vec![position.local()]));
                }
                (ChangeKind::Data(_), _) => self.open.edits.add(pos, Changed::Cells(Vec::new())),
                (_, Cause::Edit) => self.open.edits.add(pos, Changed::Whole),
                (_, Cause::Source) => by_source.push(pos),
                _ => {}
            }
        }
        for pos in by_source {
            if self.open.edits.has(pos) {
                self.open.edits.add(pos, Changed::Whole);
            } else {
                if let Some(sealed) = &mut self.sealed {
                    sealed.snapshots.remove(&pos);
                }
                shown.set(pos, Snapshot::of(world, pos));
                newly_shown.add(pos, Changed::Whole);
            }
        }
    }

    fn seal(&mut self, world: &World, shown: &Shown) {
        let is_open_empty = self.open.edits.is_empty() && self.open.by_players.is_empty();
        if self.sealed.is_none() && !(is_open_empty && world.falling_blocks() == shown.falling()) {
            let group = take(&mut self.open);
            let snapshots =
                group.edits.sections().map(|pos| (pos, Snapshot::of(world, pos))).collect();
            let falling = world.falling_blocks().to_vec();
            self.sealed = Some(Sealed {
                group,
                mark: world.edit_mark(),
                snapshots,
                falling,
                age_in_ticks: 0,
            });
        }
    }

    /// Shows the sealed group, if the world has committed it.
    fn confirm(&mut self, world: &World, shown: &mut Shown, outcome: &mut Outcome) {
        if let Some(sealed) = self.sealed.take_if(|sealed| world.has_committed(sealed.mark)) {
            for (pos, snapshot) in sealed.snapshots {
                shown.set(pos, snapshot);
            }
            shown.set_falling(sealed.falling);
            outcome.edits.merge(sealed.group.edits);
            outcome.confirmed.extend(sealed.group.by_players);
        }
    }

    /// Undoes the players' edits that wait, and gives them. The host's own wait on, as do those that have traded.
    fn undo(&mut self, world: &mut World) -> Vec<PlayerEdit> {
        let Group { edits, mut by_players } =
            self.sealed.take().map(|sealed| sealed.group).unwrap_or_default();
        self.open.edits.merge(edits);
        by_players.append(&mut self.open.by_players);
        self.open.by_players = by_players.extract_if(.., |edit| edit.has_traded).collect();
        for edit in by_players.iter().rev() {
            edit.editing.undo(world, &edit.overwrites);
        }
        by_players
    }
}

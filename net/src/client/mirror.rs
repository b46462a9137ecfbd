//! A client's copy of the part of a world that it sees.

use foldhash::HashMap;
use rangemap::RangeSet;
use voxrt_core::kernel::sorted_by;
use voxrt_core::{Absent, BlockId, BlockPos, ColumnPos, LocalPos, SectionPos};
use voxrt_physics::Body;
use voxrt_runtime::SavedName;
use voxrt_runtime::internal::FeedExt;
use voxrt_runtime::internal::Window;
use voxrt_runtime::internal::WindowsExt;
use voxrt_runtime::internal::decode_sky_heights;
use voxrt_runtime::{View, ViewerId, World, WorldBuilder};

use super::events::Out;
use crate::error::Result;
use crate::protocol::{Batch, Radii, Run, WorldHeader};
use crate::{ClientEvent, NetError, rules};

/// Past this many unanswered edits, more are not shown before the server confirms them.
const MOST_GUESSES: usize = 1024;

#[derive(Debug)]
pub struct Mirror {
    pub world: World,
    builder: WorldBuilder,

    pub header: Option<WorldHeader>,
    pub generation: u32,
    pub revision: u64,
    window: Option<(Window, ViewerId)>,
    /// Has the sections at the player meshed first.
    focus: ViewerId,
    held: HashMap<ColumnPos, Held>,
    /// The client's id for each of the server's.
    ids: HashMap<BlockId, BlockId>,

    /// The hashes of the packs that the server has sent for this world, in order.
    packs: Vec<u64>,
    /// How many it has sent in this generation, which starts with those that are loaded already.
    packs_sent: usize,
    guesses: HashMap<BlockPos, Guess>,
}

#[derive(Debug, Default)]
struct Held {
    loaded: RangeSet<i32>,
    /// Those sent in this generation. The rest stay on screen, and are not walked on.
    fresh: RangeSet<i32>,
}

/// An edit that shows before the server has answered it.
#[derive(Clone, Copy, Debug)]
struct Guess {
    action: u64,
    shown: BlockId,
    confirmed: BlockId,
}

impl Mirror {
    pub fn new(builder: WorldBuilder) -> Result<Self> {
        // The server has the edits, and what it sends of a section must be what the client has.
        let builder = builder.absent(Absent::Unknown).keep_edits(false);
        let mut world = builder.clone().build()?;
        // Each later world starts from the same table, which need not be made again.
        let builder = builder.blocks(world.blocks().clone());
        Ok(Self {
            focus: world.add_viewer([0.0; 3], View::NONE)?,
            world,
            builder,
            header: None,
            generation: 0,
            revision: 0,
            window: None,
            held: HashMap::default(),
            ids: HashMap::default(),

            packs: Vec::new(),
            packs_sent: 0,
            guesses: HashMap::default(),
        })
    }

    /// Starts on a new connection or generation, with all that it has still on screen.
    pub fn restart(&mut self, generation: u32) {
        (self.generation, self.revision, self.packs_sent) = (generation, 0, 0);
        self.ids.clear();
        self.held.values_mut().for_each(|held| held.fresh.clear());
    }

    pub fn look_from(&mut self, position: [f64; 3]) {
        _ = self.world.move_viewer(self.focus, position);
    }

    /// Whether the server has sent all the sections that a body's next tick may read.
    pub fn has_surroundings(&self, body: &Body) -> bool {
        let is_fresh = |pos: SectionPos| {
            self.held.get(&pos.column()).is_some_and(|held| held.fresh.contains(&pos.y))
        };
        self.revision > 0 && rules::needed_sections(&self.world, body).all(is_fresh)
    }

    /// The name of the world that it is of, or last was.
    pub fn world_name(&self) -> Option<&str> {
        self.header.as_ref().map(|header| &*header.name)
    }

    /// Shows an edit until the server has answered its action.
    pub fn guess(&mut self, action: u64, cell: BlockPos, shown: BlockId) {
        if self.guesses.len() < MOST_GUESSES
            && let Ok(old) = self.world.set_block(cell, shown)
        {
            let confirmed = self.guesses.get(&cell).map_or(old, |guess| guess.confirmed);
            self.guesses.insert(cell, Guess { action, shown, confirmed });
        }
    }

    /// Puts what the server has in place of the guesses of actions up to this one.
    pub fn settle(&mut self, answered: u64) {
        let settled = self.guesses.extract_if(|_, guess| guess.action <= answered);
        for (cell, guess) in sorted_by(settled, |(cell, _)| cell.to_array()) {
            // Its section may have left the view.
            _ = self.world.set_block(cell, guess.confirmed);
        }
    }

    /// Applies the next batch.
    pub fn apply(&mut self, batch: Batch, out: &mut Out) -> Result {
        match batch.world {
            Some(header) if self.header.as_ref() != Some(&header) => self.enter(header, out)?,
            None if self.header.is_none() => return Err(malformed("sections before their world")),
            _ => {}
        }
        self.revision = batch.revision;
        let growth = self.world.blocks().lineage().len();
        batch.packs.iter().try_for_each(|files| self.load_pack(files))?;
        for (theirs, name) in batch.names {
            let ours = self.world.resolve_block(SavedName(&name))?;
            self.ids.insert(theirs, ours);
        }
        if self.world.blocks().lineage().len() != growth {
            out.tell(ClientEvent::BlocksChanged);
        }
        batch.window.map_or(Ok(()), |(centre, radii)| self.move_window(centre, radii))?;
        batch.runs.iter().try_for_each(|run| self.load(run))?;
        for (pos, edits) in batch.edits {
            let pos = pos.checked().map_err(|_| malformed("an edit out of range"))?;
            for (cell, block) in edits {
                let (cell, block) = (pos.block(LocalPos::from_index(cell.into())), self.id(block)?);
                match self.guesses.get_mut(&cell) {
                    Some(guess) => guess.confirmed = block,
                    None => _ = self.world.set_block(cell, block)?,
                }
            }
        }
        for (column, steps) in batch.skies.iter().filter(|(at, _)| self.held.contains_key(at)) {
            let heights =
                decode_sky_heights(steps).ok_or_else(|| malformed("too few sky heights"))?;
            self.world.set_sky_heights(*column, &heights)?;
        }
        self.settle(batch.answered);
        Ok(())
    }

    fn enter(&mut self, header: WorldHeader, out: &mut Out) -> Result {
        let (lowest, highest) = header.height;
        let builder = self
            .builder
            .clone()
            .height(lowest..=highest)
            .dimension(header.dimension)
            .mesh_options(self.world.mesh_options());
        out.tell(ClientEvent::Entered { world: header.name.clone() });
        let mut new = Self::new(builder)?;
        new.world.take_readers_of(&mut self.world);
        *self = Self { header: Some(header), generation: self.generation, ..new };
        Ok(())
    }

    fn load_pack(&mut self, files: &[(String, String)]) -> Result {
        let hash = pack_hash(files);
        if self.packs.get(self.packs_sent) != Some(&hash) {
            self.world.load_pack(files)?;
            self.packs.splice(self.packs_sent.., [hash]);
        }
        self.packs_sent += 1;
        Ok(())
    }

    fn move_window(&mut self, centre: SectionPos, (radius, vertical): Radii) -> Result {
        let centre = BlockPos::containing(centre.to_array().map(|at| f64::from(at) * 16.0));
        let view = vertical.map_or(View::new(radius), |up| View::new(radius).vertical(up));
        let viewer = self.world.add_viewer(centre.to_array().map(f64::from), view)?;
        let window = self.world.window(viewer).expect("it was just added").clone();
        self.held.retain(|&column, held| {
            let kept = window.layers_in(column);
            let runs = held.loaded.iter().flat_map(|run| {
                [run.start..run.end.min(kept.start), run.start.max(kept.end)..run.end]
            });
            for run in runs.filter(|run| !run.is_empty()).collect::<Vec<_>>() {
                run.clone().for_each(|y| _ = self.world.unload_section(column.section(y)));
                held.loaded.remove(run.clone());
                held.fresh.remove(run);
            }
            if held.loaded.is_empty() {
                self.world.forget_sky_heights(column);
            }
            !held.loaded.is_empty()
        });
        let old = self.window.replace((window, viewer));
        Ok(old.map_or(Ok(()), |(_, viewer)| self.world.remove_viewer(viewer))?)
    }

    fn load(&mut self, run: &Run) -> Result {
        let column = run.lowest.column();
        let wanted = self.window.as_ref().map_or(0..0, |(window, _)| window.layers_in(column));
        let layers = run.lowest.y..run.lowest.y.saturating_add(run.sections.len() as i32);
        if layers.is_empty() || layers.start < wanted.start || layers.end > wanted.end {
            return Err(malformed("sections outside the view"));
        }
        for (pos, cells) in layers.clone().map(|y| column.section(y)).zip(&run.sections) {
            let palette = cells.palette.iter().map(|&block| self.id(block));
            let section = cells.to_section(&palette.collect::<Result<Vec<_>>>()?);
            let mut section = section.ok_or_else(|| malformed("a damaged section"))?;
            for (cell, guess) in self.guesses.iter_mut().filter(|(cell, _)| cell.section() == pos) {
                guess.confirmed = section.set(cell.local(), guess.shown);
            }
            if self.world.section(pos).as_ref() != Some(&section) {
                self.world.load_section(pos, section)?;
            }
            let held = self.held.entry(column).or_default();
            held.loaded.insert(pos.y..pos.y + 1);
            held.fresh.insert(pos.y..pos.y + 1);
        }
        Ok(())
    }

    fn id(&self, theirs: BlockId) -> Result<BlockId> {
        self.ids.get(&theirs).copied().ok_or_else(|| malformed("a block that it has not named"))
    }
}

fn malformed(what: &str) -> NetError {
    NetError::Protocol(format!("the server sent {what}"))
}

/// A hash of the texts of a pack's files.
fn pack_hash(files: &[(String, String)]) -> u64 {
    files.iter().fold(0, |hash, (_, text)| twox_hash::XxHash64::oneshot(hash, text.as_bytes()))
}

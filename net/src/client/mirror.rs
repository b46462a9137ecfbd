//! A client's copy of the part of a world that it sees.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use voxrt_core::internal::{HistoryExt, LayerSet};
use voxrt_core::{Absent, BlockId, BlockPos, ColumnPos, LocalPos, SectionPos};
use voxrt_physics::Body;
use voxrt_runtime::internal::{
    DressingWorldExt, FeedExt, UpdateExt, Window, WindowsExt, WorldBiomesExt, decode_sky_heights,
};
use voxrt_runtime::{SavedName, View, ViewerId, World, WorldBuilder};

use super::events::Output;
use super::extras::{ReceivedData, ReceivedFalling};
use super::geometry::ReceivedGeometry;
use super::own_ground::OwnGround;
use super::predicted_edits::PredictedEdits;
use crate::editing::{Edit, Editing};
use crate::error::Result;
use crate::protocol::{
    SectionRun, SentFalling, SharedData, Upload, WorldBatch, WorldHeader, least_corner,
};
use crate::{ClientEvent, NetError, rules};

#[derive(Debug)]
pub struct Mirror {
    pub world: World,
    pub geometry: ReceivedGeometry,
    pub ground: OwnGround,
    builder: WorldBuilder,

    pub header: Option<WorldHeader>,
    /// The generation and the revision of the last batch that was applied.
    pub generation: u32,
    pub revision: u64,
    /// The sections that the server sends, and the world's viewer that has the same view.
    window: Option<(Window, ViewerId)>,
    /// A viewer that wants nothing, and has the sections at the player meshed first.
    camera: ViewerId,
    /// The sections that it has of each column.
    held: HashMap<ColumnPos, HeldLayers>,
    /// The client's id for each of the server's.
    ids: HashMap<BlockId, BlockId>,

    /// The hashes of the packs that the server has sent for this world, in order.
    packs: Vec<u64>,
    /// How many packs it has sent in this generation, which starts with those that are loaded already.
    packs_sent: usize,
    predicted_edits: PredictedEdits,
    data: ReceivedData,
    falling: ReceivedFalling,
}

#[derive(Debug, Default)]
struct HeldLayers {
    loaded: LayerSet,
    /// Those sent in this generation. The rest stay on screen, and are not walked on.
    fresh: LayerSet,
}

impl Mirror {
    pub fn new(builder: WorldBuilder) -> Result<Self> {
        // The server has the edits, and what it sends of a section must be what the client has.
        let builder = builder.absent(Absent::Unknown).keep_edits(false);
        let mut world = builder.clone().build()?;
        // Each later world starts from the same table, which need not be made again.
        let builder = builder.blocks(world.blocks().clone());
        Ok(Self {
            camera: world.add_viewer([0.0; 3], View::NONE)?,
            world,
            geometry: ReceivedGeometry::default(),
            ground: OwnGround::default(),
            builder,
            header: None,
            generation: 0,
            revision: 0,
            window: None,
            held: HashMap::default(),
            ids: HashMap::default(),

            packs: Vec::new(),
            packs_sent: 0,
            predicted_edits: PredictedEdits::default(),
            data: ReceivedData::default(),
            falling: ReceivedFalling::default(),
        })
    }

    /// Starts on a new connection or generation, with all that it has still on screen.
    pub fn restart(&mut self, generation: u32) {
        self.generation = generation;
        self.revision = 0;
        self.packs_sent = 0;
        self.ids.clear();
        self.geometry.clear(&mut self.world);
        self.ground.end_generation();
        self.falling.replace(&mut self.world, Vec::new());
        for held in self.held.values_mut() {
            held.fresh = LayerSet::default();
        }
    }

    pub fn look_from(&mut self, position: [f64; 3]) {
        _ = self.world.move_viewer(self.camera, position);
    }

    /// Whether the server has sent all the sections that a body's next tick may read.
    pub fn has_surroundings(&self, body: &Body) -> bool {
        let is_fresh = |pos: SectionPos| {
            self.held.get(&pos.column()).is_some_and(|held| held.fresh.contains(pos.y))
        };
        self.revision > 0 && rules::needed_sections(&self.world, body).all(is_fresh)
    }

    /// The name of the world that it is of, or last was.
    pub fn world_name(&self) -> Option<&str> {
        self.header.as_ref().map(|header| &*header.name)
    }

    /// Shows an edit until the server has answered its action.
    pub fn predict_edit(&mut self, action: u64, editing: Editing, edit: &Edit) {
        self.predicted_edits.predict(&mut self.world, action, editing, edit);
    }

    /// Puts what the server has in place of the predicted edits of actions up to this one.
    pub fn settle_edits(&mut self, answered: u64) {
        for cell in self.predicted_edits.settle(&mut self.world, answered) {
            self.data.restore(&mut self.world, cell);
        }
    }

    /// Moves the falling blocks on by a frame.
    pub fn advance_falling(&mut self, seconds: f64) {
        self.falling.advance(&mut self.world, seconds);
    }

    /// What to send of the client's own ground before the control of this number, if anything.
    pub fn next_upload(&mut self, control: u64) -> Option<Upload> {
        let (window, _) = self.window.as_ref()?;
        self.ground.uploader()?.next(self.world.geometry(), window, control)
    }

    /// Applies the next batch.
    pub fn apply(&mut self, batch: WorldBatch, output: &mut Output) -> Result {
        if let Some(header) = &batch.world {
            if !self.can_become(header, &batch.packs) {
                self.enter(header.clone(), output)?;
            }
            self.ground.start_generation(&mut self.world, header, self.generation);
        } else if self.header.is_none() {
            return Err(malformed("sections before their world"));
        }
        self.revision = batch.revision;
        if let Some(hash) = batch.biome_seed {
            self.world.set_hashed_biome_seed(hash);
        }
        let table_revision = self.world.blocks().revision();
        for files in &batch.packs {
            self.load_pack(files)?;
        }
        for (theirs, name) in batch.names {
            let ours = self.world.resolve_block(SavedName(&name))?;
            self.ids.insert(theirs, ours);
        }
        if self.world.blocks().revision() != table_revision {
            output.push_event(ClientEvent::BlocksChanged);
        }
        if let Some((centre, view)) = batch.window {
            self.move_window(centre, view)?;
        }
        if !self.ground.is_in_world() {
            self.geometry.apply(&mut self.world, &batch.geometry)?;
        }
        for run in &batch.runs {
            self.load(run)?;
        }
        for (pos, cells) in &batch.edits {
            self.edit_cells(*pos, cells)?;
        }
        for (pos, data) in &batch.data {
            let pos = pos.checked().map_err(|_| malformed("data out of range"))?;
            self.data.replace(&mut self.world, pos, data)?;
        }
        if let Some(falling) = &batch.falling {
            self.show_falling(falling)?;
        }
        for (column, steps) in &batch.skies {
            if self.held.contains_key(column) {
                let heights =
                    decode_sky_heights(steps).ok_or_else(|| malformed("too few sky heights"))?;
                self.world.set_sky_heights(*column, &heights)?;
            }
        }
        self.settle_edits(batch.answered);
        Ok(())
    }

    fn edit_cells(&mut self, pos: SectionPos, cells: &[(u16, BlockId)]) -> Result {
        let pos = pos.checked().map_err(|_| malformed("an edit out of range"))?;
        for &(index, theirs) in cells {
            let cell = pos.block(LocalPos::from_index(index.into()));
            let block = self.own_id(theirs)?;
            if !self.predicted_edits.hides(cell, block) {
                self.world.set_block(cell, block)?;
            }
        }
        Ok(())
    }

    fn show_falling(&mut self, sent: &[SentFalling]) -> Result {
        let mut blocks = Vec::new();
        for falling in sent {
            let block = falling.to_falling(self.own_id(falling.block)?);
            blocks.push(block.ok_or_else(|| malformed("a falling block out of range"))?);
        }
        self.falling.replace(&mut self.world, blocks);
        Ok(())
    }

    /// Whether its world can be brought up to date with a generation that starts so. A table only
    /// grows, so it cannot if a pack that it has loaded has changed or gone.
    fn can_become(&self, header: &WorldHeader, packs: &[Arc<[(String, String)]>]) -> bool {
        let hashes = packs.iter().take(self.packs.len()).map(|files| pack_hash(files));
        self.header.as_ref() == Some(header) && hashes.eq(self.packs.iter().copied())
    }

    /// Starts on an empty world, in place of the one that it has.
    fn enter(&mut self, header: WorldHeader, output: &mut Output) -> Result {
        let (lowest, highest) = header.height;
        let builder = self
            .builder
            .clone()
            .height(lowest..=highest)
            .dimension(header.dimension)
            .mesh_options(self.world.mesh_options());
        output.push_event(ClientEvent::Entered { world: header.name.clone() });
        let mut new = Self::new(builder)?;
        new.world.take_resources_of(&self.world)?;
        new.world.take_readers_of(&mut self.world);
        self.ground.set_aside(&mut self.world);
        std::mem::swap(&mut new.ground, &mut self.ground);
        *self = Self { header: Some(header), generation: self.generation, ..new };
        Ok(())
    }

    /// Loads a pack, unless an earlier generation has brought it.
    fn load_pack(&mut self, files: &[(String, String)]) -> Result {
        if self.packs_sent >= self.packs.len() {
            self.world.load_pack(files)?;
            self.packs.push(pack_hash(files));
        }
        self.packs_sent += 1;
        Ok(())
    }

    /// Takes on the server's window, and unloads all that lies outside it.
    fn move_window(&mut self, centre: SectionPos, view: View) -> Result {
        let position = BlockPos::containing(least_corner(centre).into()).to_array().map(f64::from);
        let viewer = self.world.add_viewer(position, view)?;
        let window = self.world.window(viewer).expect("it was just added").clone();
        self.held.retain(|&column, held| {
            let kept = window.layers_in(column);
            let loaded = held.loaded.runs().to_vec();
            for run in loaded {
                let below = run.start..run.end.min(kept.start);
                let above = run.start.max(kept.end)..run.end;
                held.unload(&mut self.world, column, below);
                held.unload(&mut self.world, column, above);
            }
            if held.loaded.is_empty() {
                self.world.forget_sky_heights(column);
            }
            !held.loaded.is_empty()
        });
        self.data.forget_unloaded(&self.world);
        if let Some(uploader) = self.ground.uploader() {
            uploader.follow(&window);
        }
        if let Some((_, old_viewer)) = self.window.replace((window, viewer)) {
            self.world.remove_viewer(old_viewer)?;
        }
        Ok(())
    }

    fn load(&mut self, run: &SectionRun) -> Result {
        let column = run.lowest.column();
        let wanted = self.window.as_ref().map_or(0..0, |(window, _)| window.layers_in(column));
        let layers = run.lowest.y..run.lowest.y.saturating_add(run.sections.len() as i32);
        if layers.is_empty() || layers.start < wanted.start || layers.end > wanted.end {
            return Err(malformed("sections outside the view"));
        }
        let biomes = run.each_biomes().ok_or_else(|| malformed("biomes for other sections"))?;
        for ((y, compressed), biomes) in layers.zip(&run.sections).zip(biomes) {
            let pos = column.section(y);
            let palette = compressed.palette.iter().map(|&block| self.own_id(block));
            let section = compressed.to_section(&palette.collect::<Result<Vec<_>>>()?);
            let mut section = section.ok_or_else(|| malformed("a damaged section"))?;
            self.predicted_edits.cover(pos, &mut section);
            if self.world.section(pos).as_ref() != Some(&section) {
                self.world.load_section(pos, section.with_biomes(biomes.cloned()))?;
            }
            self.world.load_biomes(pos, biomes);
            let held = self.held.entry(column).or_default();
            if held.loaded.contains(pos.y) && !held.fresh.contains(pos.y) {
                // Its data is from an earlier generation. What still holds is sent again.
                self.data.replace(&mut self.world, pos, &SharedData::new())?;
            }
            held.loaded.insert(pos.y..pos.y + 1);
            held.fresh.insert(pos.y..pos.y + 1);
        }
        Ok(())
    }

    fn own_id(&self, theirs: BlockId) -> Result<BlockId> {
        self.ids.get(&theirs).copied().ok_or_else(|| malformed("a block that it has not named"))
    }
}

impl HeldLayers {
    fn unload(&mut self, world: &mut World, column: ColumnPos, layers: Range<i32>) {
        for y in layers.clone() {
            world.unload_section(column.section(y));
        }
        self.loaded.remove(layers.clone());
        self.fresh.remove(layers);
    }
}

pub(super) fn malformed(what: &str) -> NetError {
    NetError::Protocol(format!("the server sent {what}"))
}

/// A hash of the texts of a pack's files.
fn pack_hash(files: &[(String, String)]) -> u64 {
    files.iter().fold(0, |hash, (_, text)| twox_hash::XxHash64::oneshot(hash, text.as_bytes()))
}

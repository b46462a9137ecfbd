//! Turning and mirroring clips, and making bytes of them. The world only lends its block table.

use foldhash::HashMap;
use voxrt_core::internal::{
    BiomesExt, ClipExt, ClipTurningExt, EditChecksExt, Motion, RawSection, SectionMapExt,
    TurningExt, sorted_by, sorted_sections,
};
use voxrt_core::{Axis, Biomes, BlockBox, BlockPos, BlockTable, Clip, SectionPos};

use super::World;
use crate::data_store::DataSize;
use crate::error::Result;
use crate::storage::Extras;
use crate::storage::clip::{UnsealedClip, seal_clip};
use crate::storage::section::seal_raw_section;

impl World {
    /// A clip turned about the upright axis, clockwise as seen from above. Its least corner stays
    /// where it is. Each block turns too, and keeps its cell data.
    ///
    /// ```
    /// # use voxrt_runtime::World;
    /// let mut world = World::new();
    /// world.set_block([2, 0, 0], "oak_stairs[facing=north]")?;
    /// let turned = world.turn_clip(&world.copy([0, 0, 0], [2, 0, 0])?, 1)?;
    /// world.paste(&turned, [10, 0, 0])?;
    /// assert_eq!(world.get_block([10, 0, 2]), world.blocks().id("oak_stairs[facing=east]")?);
    /// # Ok::<(), voxrt_runtime::WorldError>(())
    /// ```
    pub fn turn_clip(&self, clip: &Clip, quarter_turns: i32) -> Result<Clip> {
        Ok(self.move_clip(clip, Motion::Turn(quarter_turns))?.0)
    }

    /// A clip's mirror image in the same box, in which the two ends of an axis have changed places.
    pub fn mirror_clip(&self, clip: &Clip, axis: Axis) -> Result<Clip> {
        Ok(self.move_clip(clip, Motion::Mirror(axis))?.0)
    }

    /// A clip as bytes that name its blocks, and that every later release reads. Clips with the same
    /// box, blocks and cell data have the same bytes.
    pub fn clip_to_bytes(&self, clip: &Clip) -> Result<Vec<u8>> {
        // Moving it drops the cells that its sections have outside its box.
        let (clip, table) = self.move_clip(clip, Motion::Turn(0))?;
        let data = sorted_by(clip.data(), |(cell, _)| [cell.y, cell.z, cell.x]);
        let data = sorted_by(data, |(cell, _)| cell.section().to_array());
        let mut positions: Vec<_> = clip.sections().map(|(pos, _)| pos).collect();
        positions.extend(data.iter().map(|(cell, _)| cell.section()));
        let mut data = data.into_iter().peekable();
        seal_clip(clip.bounds(), sorted_sections(positions), &mut |pos| {
            let mut extras = Extras::default();
            while let Some(entry) = data.next_if(|(cell, _)| cell.section() == pos) {
                extras.data.push(entry.clone());
            }
            DataSize::of(extras.data.iter().map(|(_, data)| data)).check()?;
            let blocks = clip.section(pos).cloned().unwrap_or_default();
            Ok(seal_raw_section(RawSection::of_plain(&blocks), None, &extras, &table))
        })
    }

    /// The clip in what [`Self::clip_to_bytes`] gave, in this world or any other.
    ///
    /// # Errors
    /// If the bytes are damaged, or are of a later release's format.
    pub fn clip_from_bytes(&self, bytes: &[u8]) -> Result<Clip> {
        let UnsealedClip { bounds, sections, data, table, .. } =
            UnsealedClip::read(bytes, self.blocks())?;
        Ok(Clip::new(bounds, sections).with_data(data).named_by(&table)?)
    }

    /// Also gives the table that the new clip's ids are of, which is a grown copy of the world's.
    fn move_clip(&self, clip: &Clip, motion: Motion) -> Result<(Clip, BlockTable)> {
        let mut table = BlockTable::clone(self.blocks());
        let mut ids = HashMap::default();
        for (block, name) in clip.names() {
            let own = table.resolve_saved(name)?;
            ids.insert(*block, table.resolve_moved(own, motion)?);
        }
        // A clip with no names has the world's own ids.
        for (block, _) in clip.sections().flat_map(|(_, section)| section.counts()) {
            if ids.contains_key(&block) {
                continue;
            }
            self.map.check_block(block)?;
            ids.insert(block, table.resolve_moved(block, motion)?);
        }
        Ok((clip.moved(motion, &ids)?.named_by(&table)?, table))
    }
}

/// What the import and the export of models need of a world.
#[easy_ext::ext(ClipsExt)]
pub impl World {
    /// Like [`World::overlay`], but the box that the clip lands on also gets biomes. They are given
    /// for the world's own sections, sorted.
    fn overlay_with_biomes(
        &mut self,
        clip: &Clip,
        at: BlockPos,
        biomes: &[(SectionPos, Biomes)],
    ) -> Result {
        if biomes.is_empty() {
            return self.overlay(clip, at);
        }
        let [width, height, length] = clip.bounds().checked()?.size().map(|side| side as i32 - 1);
        let area = BlockBox::new(at.checked()?, at.offset([width, height, length]));
        self.check_biome_fill(area, Biomes::plains())?;
        self.overlay(clip, at)?;
        self.write_biomes(area, &|pos| {
            let index = biomes.partition_point(|(held, _)| *held < pos);
            biomes.get(index).filter(|(held, _)| *held == pos).map(|(_, biomes)| biomes)
        })
    }

    /// The bytes of a clip of a box, whose sections are whole, and have their biomes and their ticks.
    /// Those that are unknown are left out, as if they were air.
    fn whole_clip_bytes(&self, area: BlockBox) -> Result<Vec<u8>> {
        let mut sections = self.absent_sections_with_extras();
        sections.extend(self.map.positions());
        sections.retain(|pos| area.intersection(pos.blocks()).is_some());
        seal_clip(area, sorted_sections(sections), &mut |pos| Ok(self.sealed_section(pos)))
    }

    /// How many sections of a box are unknown.
    fn unknown_section_count(&self, area: BlockBox) -> usize {
        area.sections().filter(|&pos| self.map.is_unknown(pos)).count()
    }

    /// The least box around every block but air, if there is any. `within` limits x and z.
    fn least_box(&self, within: Option<BlockBox>) -> Option<BlockBox> {
        let mut found: Option<BlockBox> = None;
        for pos in self.map.positions() {
            let section = self.map.masked(pos);
            let is_block = |block| !self.blocks().traits(block).is_air;
            let is_inside = found.is_some_and(|found| found.union(pos.blocks()) == found);
            if is_inside || !section.counts().any(|(block, _)| is_block(block)) {
                continue;
            }
            let is_within = |&cell: &BlockPos| {
                within.is_none_or(|area| area.contains(BlockPos { y: area.min().y, ..cell }))
            };
            let cells = pos.blocks().cells().filter(is_within);
            for cell in cells.filter(|&cell| is_block(section.get(cell.local()))) {
                let own = BlockBox::new(cell, cell);
                found = Some(found.map_or(own, |found| found.union(own)));
            }
        }
        found
    }
}

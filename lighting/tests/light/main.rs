//! The light engine, against a plain flood fill and against faults that others have met.

mod faults;
mod pieces;
mod random;
mod reference;

use voxrt_core::internal::{MapSettingsExt, SectionMapExt};
use voxrt_core::*;
use voxrt_lighting::internal::{SmallEditsExt, UnloadedShadeExt};
use voxrt_lighting::{LightEngine, LightOptions};

/// Blocks that the game lacks: light of any level and colour, and opacity between 1 and 15.
const EXTRA: &str = r##"{ "blocks": {
    "lamp_15": { "emission": 15, "opacity": 0 },
    "lamp_7": { "emission": 7, "opacity": 0 },
    "drift": { "shape": [[0, 0, 0, 16, 6, 16]], "light_shape": true },
    "ember": { "emission": 3 },
    "red_lamp": { "emission": 13, "light_colour": "#ff4000" },
    "smoke": { "opacity": 3, "layer": "translucent" },
    "soot": { "opacity": 9, "emission": 2, "layer": "translucent" }
} }"##;

/// A map and its engine, kept in step.
struct Scene {
    map: SectionMap,
    engine: LightEngine,
}

fn empty_map() -> SectionMap {
    let mut table = BlockTable::builtin();
    table.load_pack(EXTRA).unwrap();
    SectionMap::new(table)
}

impl Scene {
    fn new(absent: Absent) -> Self {
        Self::of(empty_map().with_absent(absent), LightOptions::default())
    }

    fn of(map: SectionMap, options: LightOptions) -> Self {
        Self { engine: LightEngine::new(&map, options), map }
    }

    fn set(&mut self, pos: impl Into<BlockPos>, name: &str) {
        let (pos, block) = (pos.into(), self.map.table().id(name).unwrap());
        if let Ok(old) = self.map.set_block(pos, block) {
            self.engine.block_changed(&self.map, pos, old);
        }
    }

    fn fill(&mut self, from: impl Into<BlockPos>, to: impl Into<BlockPos>, name: &str) {
        let (area, block) = (BlockBox::new(from, to), self.map.table().id(name).unwrap());
        if self.map.fill(area, block).is_ok() {
            area.sections().for_each(|pos| self.engine.section_changed(&self.map, pos));
        }
    }

    /// Fills a box as a small edit, where its sections are known.
    fn edit_box(&mut self, from: [i32; 3], to: [i32; 3], name: &str) {
        let (area, block) = (BlockBox::new(from, to), self.map.table().id(name).unwrap());
        if !area.sections().any(|pos| self.map.is_unknown(pos))
            && self.map.fill(area, block).is_ok()
        {
            let parts = area.sections().filter_map(|pos| area.intersection(pos.blocks()));
            parts.for_each(|cells| {
                self.engine.cells_edited(cells, voxrt_core::internal::EditEffects::ANY)
            });
        }
    }

    fn load(&mut self, pos: SectionPos, section: Section) {
        if self.map.insert(pos, section).is_ok() {
            self.engine.section_changed(&self.map, pos);
        }
    }

    fn unload(&mut self, pos: SectionPos) {
        self.engine.section_unloading(&self.map, pos);
        self.map.remove(pos);
    }

    fn light(&mut self, pos: [i32; 3]) -> Light {
        self.engine.update(&self.map);
        self.engine.light(&self.map, pos.into()).unwrap()
    }
}

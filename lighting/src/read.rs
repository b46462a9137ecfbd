//! Reading light: in a cell, in a box, and smoothly at any point.

use std::borrow::Cow;
use std::sync::Arc;

use voxrt_core::kernel::{Class, Levels};
use voxrt_core::{
    BlockBox, BlockId, BlockPos, BlockTable, Channel, EditError, Light, SectionMap, SectionPos,
};

use crate::{LightEngine, LightOptions};

/// The light at a point, each value from 0 to 15.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LightSample {
    /// From blocks that glow.
    pub block: f32,
    /// From the sky, whatever the time of day.
    pub sky: f32,
    /// The block light in red, green and blue, which are equal unless light is coloured.
    pub colour: [f32; 3],
}

/// Lights a host's own array of blocks, with air all around it. Both arrays cover `size` cells
/// along x, y and z, with x changing fastest, then z, then y.
pub fn light_array(
    table: &Arc<BlockTable>,
    size: [u16; 3],
    blocks: &[BlockId],
    options: LightOptions,
    out: &mut [Light],
) -> Result<(), EditError> {
    let cells = size.into_iter().map(u128::from).product();
    if let Some(len) = [blocks.len(), out.len()].into_iter().find(|&len| len as u128 != cells) {
        return Err(EditError::ArrayLength { cells, len });
    } else if cells == 0 {
        return Ok(());
    }
    let area = BlockBox::new([0; 3], size.map(|cells| i32::from(cells) - 1));
    let mut map = SectionMap::new(table.clone());
    map.write_box(area, blocks)?;
    let mut engine = LightEngine::new(&map, options);
    engine.update(&map);
    engine.read_box(&map, area, out).map(drop)
}

impl LightEngine {
    /// The light in a cell, or `None` if the cell is unknown or an update has yet to light it.
    pub fn light(&self, map: &SectionMap, pos: BlockPos) -> Option<Light> {
        self.read(map, pos, [Channel::Block, Channel::Sky]).map(|[block, sky]| Light { block, sky })
    }

    /// The block light in a cell in red, green and blue, which are equal unless light is coloured.
    pub fn light_colour(&self, map: &SectionMap, pos: BlockPos) -> Option<[u8; 3]> {
        self.read(map, pos, self.colour_channels())
    }

    /// Reads the light of a box, with x changing fastest, then z, then y. Returns whether all of
    /// it is known and lit; the cells that are not read as dark.
    pub fn read_box(
        &self,
        map: &SectionMap,
        area: BlockBox,
        out: &mut [Light],
    ) -> Result<bool, EditError> {
        area.checked()?.check_length(out.len())?;
        let mut is_whole = true;
        for pos in area.sections() {
            let levels = self.levels(map, pos, [Channel::Block, Channel::Sky]);
            is_whole &= levels.is_some();
            for (at, cell) in area.cells_within(pos) {
                out[at] = levels.as_ref().map_or(Light::default(), |[block, sky]| Light {
                    block: block.get(cell),
                    sky: sky.get(cell),
                });
            }
        }
        Ok(is_whole)
    }

    /// The light at a point, blended from the eight cells around it, to light an actor by. It is
    /// `None` if the point's own cell is unknown or not yet lit.
    ///
    /// Solid cells do not count, nor do those that are walled off from the point's own.
    pub fn sample(&self, map: &SectionMap, point: [f64; 3]) -> Option<LightSample> {
        let own = BlockPos::containing(point).checked().ok();
        let own = own.filter(|_| point.iter().all(|at| at.is_finite()))?;
        let [red, green, blue] = self.colour_channels();
        let read = |cell| self.read(map, cell, [Channel::Block, Channel::Sky, red, green, blue]);
        // From the middle of the point's cell, so from −½ to ½.
        let off =
            [0, 1, 2].map(|axis| (point[axis] - f64::from(own.to_array()[axis]) - 0.5) as f32);
        let (mut sums, mut weights) = ([0.0; 5], 0.0);
        let mut is_open = [false; 8];
        // Each bit of `corner` is a step along one axis, toward the side that the point is on.
        for corner in 0..8 {
            let steps = [0, 1, 2].map(|axis| corner >> axis & 1 == 1);
            let by = [0, 1, 2].map(|axis| i32::from(steps[axis]) * off[axis].signum() as i32);
            let cell = own.offset(by);
            let is_solid = map.masked(cell.section()).mask(Class::SOLID).get(cell.local());
            let is_joined = (0..3).any(|axis| steps[axis] && is_open[corner ^ 1 << axis]);
            let levels = match corner {
                0 => Some(read(cell)?),
                _ => (is_joined && !is_solid).then(|| read(cell)).flatten(),
            };
            let Some(levels) = levels else { continue };
            is_open[corner] = true;
            let share = |axis: usize| (f32::from(u8::from(!steps[axis])) - off[axis].abs()).abs();
            let weight = share(0) * share(1) * share(2);
            sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += weight * f32::from(level));
            weights += weight;
        }
        let [block, sky, colour @ ..] = sums.map(|sum| (sum / weights).min(15.0));
        Some(LightSample { block, sky, colour })
    }

    fn colour_channels(&self) -> [Channel; 3] {
        let coloured = [Channel::Red, Channel::Green, Channel::Blue];
        if self.options.coloured { coloured } else { [Channel::Block; 3] }
    }

    fn read<const N: usize>(
        &self,
        map: &SectionMap,
        pos: BlockPos,
        channels: [Channel; N],
    ) -> Option<[u8; N]> {
        let section = pos.section();
        if self.columns.stage(section).is_some() && self.is_settled(section) {
            // The usual case, in which no array need be derived or moved.
            let light = self.light.get(section);
            return Some(channels.map(|channel| light.levels(channel).get(pos.local())));
        }
        Some(self.levels(map, section, channels)?.each_ref().map(|levels| levels.get(pos.local())))
    }

    fn levels<const N: usize>(
        &self,
        map: &SectionMap,
        pos: SectionPos,
        channels: [Channel; N],
    ) -> Option<[Cow<'_, Levels>; N]> {
        let is_stored = self.columns.stage(pos).is_some();
        let levels = |channel| match channel == Channel::Sky && self.options.sky && !is_stored {
            true => Cow::Owned(self.columns.derived(map, pos)),
            false => Cow::Borrowed(self.light.get(pos).levels(channel)),
        };
        let is_known = is_stored || !map.absent_is_unknown(pos);
        (is_known && self.is_settled(pos)).then(|| channels.map(levels))
    }
}

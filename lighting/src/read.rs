//! Reading light: in a cell, in a box, and smoothly at any point.

use voxrt_core::internal::{
    BlockBoxExt, Channel, Class, Levels, LevelsRef, LightMapExt, SectionMapExt, TraitsExt,
};
use voxrt_core::{BlockBox, BlockPos, EditError, Light, SectionMap, SectionPos};

use crate::LightEngine;
use crate::internal::LightStatusExt;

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
            let mut derived_sky = None;
            let levels = self.levels(map, pos, [Channel::Block, Channel::Sky], &mut derived_sky);
            is_whole &= levels.is_some();
            for (index, cell) in area.cells_within(pos) {
                out[index] = levels.map_or(Light::default(), |[block, sky]| Light {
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
        if !point.iter().all(|coordinate| coordinate.is_finite()) {
            return None;
        }
        let own = BlockPos::containing(point).checked().ok()?;
        let [red, green, blue] = self.colour_channels();
        let channels = [Channel::Block, Channel::Sky, red, green, blue];
        // From the middle of the point's cell, so from −½ to ½.
        let from_middle =
            [0, 1, 2].map(|axis| (point[axis] - f64::from(own.to_array()[axis]) - 0.5) as f32);
        let mut sums = [0.0; 5];
        let mut total_weight = 0.0;
        let mut is_counted = [false; 8];
        for corner in (0..8).map(BlendCorner) {
            let cell = own.offset(corner.offset(from_middle));
            let levels = if corner == BlendCorner::OWN {
                self.read(map, cell, channels)?
            } else if corner.touches_any(&is_counted)
                && !is_solid(map, cell)
                && let Some(levels) = self.read(map, cell, channels)
            {
                levels
            } else {
                continue;
            };
            is_counted[corner.0] = true;
            let weight = corner.weight(from_middle);
            for (sum, level) in sums.iter_mut().zip(levels) {
                *sum += weight * f32::from(level);
            }
            total_weight += weight;
        }
        let [block, sky, colour @ ..] = sums.map(|sum| (sum / total_weight).min(15.0));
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
        let mut derived_sky = None;
        let levels = self.levels(map, pos.section(), channels, &mut derived_sky)?;
        Some(levels.map(|levels| levels.get(pos.local())))
    }

    /// `derived_sky` is room for the sky light of a section that stores none.
    fn levels<'a, const N: usize>(
        &'a self,
        map: &SectionMap,
        pos: SectionPos,
        channels: [Channel; N],
        derived_sky: &'a mut Option<Levels>,
    ) -> Option<[LevelsRef<'a>; N]> {
        let is_stored = self.columns.stage(pos).is_some();
        let is_known = is_stored || !map.absent_is_unknown(pos);
        if !is_known || !self.is_settled(pos) {
            return None;
        }
        if self.options.sky && !is_stored && channels.contains(&Channel::Sky) {
            *derived_sky = Some(self.columns.derived_sky(map, pos));
        }
        let derived_sky = derived_sky.as_ref();
        let light = self.light.get(pos);
        Some(channels.map(|channel| match derived_sky {
            Some(sky) if channel == Channel::Sky => sky.into(),
            _ => light.levels(channel),
        }))
    }
}

/// One of the eight cells that a sample blends. Each bit is a step from the point's own cell along
/// one axis, toward the side of it that the point is on.
#[derive(Clone, Copy, PartialEq)]
struct BlendCorner(usize);

impl BlendCorner {
    const OWN: Self = Self(0);

    fn steps_along(self, axis: usize) -> bool {
        self.0 & (1 << axis) != 0
    }

    fn offset(self, from_middle: [f32; 3]) -> [i32; 3] {
        [0, 1, 2]
            .map(|axis| if self.steps_along(axis) { from_middle[axis].signum() as i32 } else { 0 })
    }

    /// Its weight in a trilinear blend.
    fn weight(self, from_middle: [f32; 3]) -> f32 {
        let along = |axis: usize| {
            let distance = from_middle[axis].abs();
            if self.steps_along(axis) { distance } else { 1.0 - distance }
        };
        along(0) * along(1) * along(2)
    }

    /// Whether one step back toward the point's own cell leads to any of these corners.
    fn touches_any(self, corners: &[bool; 8]) -> bool {
        (0..3).any(|axis| self.steps_along(axis) && corners[self.0 - (1 << axis)])
    }
}

/// Whether a cell holds an opaque cube, or a block that is one but for its resource pack's model.
fn is_solid(map: &SectionMap, cell: BlockPos) -> bool {
    let section = map.masked(cell.section());
    section.mask(Class::SOLID).get(cell.local())
        || (section.has(Class::BORROWS_LIGHT)
            && map.table().traits(section.get(cell.local())).borrows_light())
}

//! The regions that players bring to a world.
//!
//! Each player's are kept apart. What the world has in a section is all of theirs, one laid over another,
//! so it stays for as long as any player holds it.

use voxrt_core::SectionPos;
use voxrt_physics::HostGeometry;
use voxrt_physics::internal::{CopyingExt, HostGeometryExt};
use voxrt_runtime::internal::Window;
use voxrt_runtime::{BodyId, World};

use super::player::Presence;
use super::sent_geometry::is_in_view;
use crate::NetError;
use crate::error::Result;
use crate::limits::MAX_UPLOADED_BYTES;
use crate::protocol::{HostShape, ShapeReader, Upload, least_corner};

/// A section may be this many blocks outside a player's view, which its client hears of late.
const VIEW_SLACK: f64 = 32.0;
/// The pieces of a section share no cell, so it has no more than this.
const MOST_PIECES: usize = 16 * 16 * 16;

/// Those of each player, the one who has last uploaded at the end.
#[derive(Debug, Default)]
pub struct Uploads(Vec<PlayerGround>);

#[derive(Debug)]
struct PlayerGround {
    body: BodyId,
    generation: u32,
    /// The number of the last upload that was taken.
    last_number: u64,
    shapes: ShapeReader,
    geometry: HostGeometry,
}

impl Uploads {
    /// The number of the last upload that was taken from a player in its present generation.
    pub fn last_number(&self, presence: &Presence) -> u64 {
        let is_current = |ground: &&PlayerGround| {
            ground.body == presence.body && ground.generation == presence.stream.generation
        };
        self.0.iter().find(is_current).map_or(0, |ground| ground.last_number)
    }

    /// Takes in an upload, if it is the next. The client sees in its states if one is missing.
    pub fn take(&mut self, world: &mut World, presence: &Presence, upload: &Upload) -> Result {
        self.remove_outdated(world, presence);
        let is_next = upload.generation == presence.stream.generation
            && upload.number == self.last_number(presence) + 1;
        if !is_next {
            return Ok(());
        }
        let ground = self.take_out(presence.body).unwrap_or_else(|| PlayerGround::new(presence));
        let last = self.0.len();
        self.0.push(ground);
        self.0[last].last_number = upload.number;
        for shape in self.0[last].shapes.read(&upload.shapes)? {
            if let Some(section) = self.0[last].take_shape(shape, presence.stream.window())? {
                self.compose(world, section);
            }
        }
        Ok(())
    }

    /// Drops a player's regions if they are of an earlier generation. Its client sends them again.
    pub fn remove_outdated(&mut self, world: &mut World, presence: &Presence) {
        if self.last_number(presence) == 0 {
            self.remove(world, presence.body);
        }
    }

    /// Drops all that a player has brought.
    pub fn remove(&mut self, world: &mut World, body: BodyId) {
        let Some(ground) = self.take_out(body) else { return };
        for (section, _) in ground.geometry.region_sections() {
            self.compose(world, section);
        }
    }

    fn take_out(&mut self, body: BodyId) -> Option<PlayerGround> {
        let place = self.0.iter().position(|ground| ground.body == body)?;
        Some(self.0.remove(place))
    }

    /// Gives the world what the players have in a section, in place of what it had.
    fn compose(&self, world: &mut World, section: SectionPos) {
        let geometry = world.geometry_mut();
        geometry.remove_region(section.blocks());
        for ground in &self.0 {
            geometry.overlay_section(section, &ground.geometry);
        }
    }
}

impl PlayerGround {
    fn new(presence: &Presence) -> Self {
        let mut geometry = HostGeometry::new();
        geometry.limit_bytes(Some(MAX_UPLOADED_BYTES));
        Self {
            body: presence.body,
            generation: presence.stream.generation,
            last_number: 0,
            shapes: ShapeReader::default(),
            geometry,
        }
    }

    /// Takes in the regions of a section, and gives that section if it held or now holds any.
    fn take_shape(&mut self, shape: HostShape, window: &Window) -> Result<Option<SectionPos>> {
        let refusal = || NetError::Protocol("an upload has a shape that cannot be used".into());
        let HostShape::Regions { section, mut pieces } = shape else { return Err(refusal()) };
        if section.checked().is_err() || pieces.len() > MOST_PIECES {
            return Err(refusal());
        }
        let corner = least_corner(section);
        let with_slack = ((corner - VIEW_SLACK).into(), (corner + 16.0 + VIEW_SLACK).into());
        if !is_in_view(with_slack, window) {
            pieces.clear();
        }
        let was_held = self.geometry.has_regions_in(section);
        // A section that is damaged, or past the player's share of memory, is left out.
        if self.geometry.set_region_pieces(section, &pieces).is_err() {
            self.geometry.remove_region(section.blocks());
        }
        Ok((was_held || self.geometry.has_regions_in(section)).then_some(section))
    }
}

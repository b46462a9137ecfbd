//! One world of a server, with what the server adds to it.

use voxrt_core::SectionPos;
use voxrt_core::internal::SectionMapExt;
use voxrt_physics::internal::HostGeometryExt;
use voxrt_runtime::World;
use voxrt_runtime::internal::StreamingExt;

use super::confirming::Confirming;
use super::roster::Roster;
use super::shown::Shown;
use super::shown_bodies::ShownBodies;
use super::shown_geometry::ShownGeometry;
use super::uploads::Uploads;
use crate::protocol::{SentSound, WorldHeader};
use crate::{ClientId, WorldRules};

#[derive(Debug)]
pub struct HostedWorld {
    /// The world's name and settings, as its players have been told them.
    pub header: WorldHeader,
    pub world: World,
    /// The world as players may see it, and the edits that they may not see yet.
    pub shown: Shown,
    pub confirming: Confirming,
    pub bodies: ShownBodies,
    pub geometry: ShownGeometry,
    pub uploads: Uploads,
    pub roster: Roster,
    pub rules: WorldRules,
    /// The sounds of the edits that were confirmed in this tick, each with its maker.
    pub sounds: Vec<(ClientId, SentSound)>,
}

impl HostedWorld {
    pub fn new(name: String, world: World) -> Self {
        Self {
            header: header_of(name, &world, WorldRules::default()),
            shown: Shown::of(&world),
            confirming: Confirming::new(&world),
            world,
            bodies: ShownBodies::default(),
            geometry: ShownGeometry::default(),
            uploads: Uploads::default(),
            roster: Roster::default(),
            rules: WorldRules::default(),
            sounds: Vec::new(),
        }
    }

    /// The height below which a player or an item has fallen out of the world, and returns to its spawn.
    pub fn void_height(&self) -> f64 {
        /// The blocks from there up to the world's lowest cell.
        const VOID_DEPTH: f64 = 64.0;
        f64::from(*self.world.map().height().start()) - VOID_DEPTH
    }

    /// Whether players can be sent a section.
    pub fn is_known(&self, pos: SectionPos) -> bool {
        self.shown.has(pos) || !self.world.map().absent_is_unknown(pos)
    }

    /// Whether a section is unknown, and may stay so for long.
    pub fn is_withheld(&self, pos: SectionPos) -> bool {
        !self.is_known(pos)
            && (self.world.has_failed_to_load(pos.column()) || self.confirming.is_stuck(pos))
    }

    /// Takes in the settings that a save, an import or the game has given the world, and says whether they
    /// are new.
    pub fn refresh_header(&mut self) -> bool {
        let header = header_of(self.header.name.clone(), &self.world, self.rules);
        let is_new = header != self.header;
        self.header = header;
        is_new
    }
}

fn header_of(name: String, world: &World, rules: WorldRules) -> WorldHeader {
    let height = world.map().height().into_inner();
    WorldHeader {
        name,
        height,
        dimension: world.dimension(),
        awaits_regions: world.geometry().awaits_regions(),
        host_ground: rules.host_ground,
    }
}

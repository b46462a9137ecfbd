//! What has changed of a world's colliders and regions in this tick, found once for all its players.

use std::sync::Arc;

use foldhash::HashMap;
use twox_hash::XxHash64;
use voxrt_core::{ColumnPos, SectionPos};
use voxrt_physics::HostGeometry;
use voxrt_physics::internal::{ColliderExt, CopyingExt, SectionStamp, Stamp};
use voxrt_runtime::internal::Window;

use crate::protocol::{HostShape, SentPose};

#[derive(Debug, Default)]
pub struct ShownGeometry {
    colliders_stamp: Stamp,
    regions_stamp: Stamp,
    /// How often the colliders have been looked through. Each remembers the last time that found it.
    scans: u64,
    colliders: HashMap<u64, ShownCollider>,
    columns: HashMap<ColumnPos, Vec<ShownSection>>,
    /// What has come, changed or gone in this tick.
    pub changed_colliders: Vec<u64>,
    pub changed_sections: Vec<SectionPos>,
}

#[derive(Debug)]
pub struct ShownCollider {
    pub shape: Stamp,
    pub pose: SentPose,
    pub bounds: ([f64; 3], [f64; 3]),
    /// Where it was a tick before its last move, unless that was a teleport.
    pub came_from: Option<SentPose>,
    arrival: Stamp,
    scan: u64,
    /// Made when it is first sent.
    encoded: Option<Encoded>,
}

#[derive(Debug)]
struct ShownSection {
    y: i32,
    stamp: SectionStamp,
    encoded: Option<Encoded>,
}

/// A [`HostShape`] as it is sent.
#[derive(Clone, Debug)]
pub struct Encoded {
    pub bytes: Arc<[u8]>,
    /// It spares a client a region that its host sets again as it was.
    pub hash: u64,
}

impl Encoded {
    /// One that is too large is sent as nothing.
    pub fn of(shape: &HostShape) -> Self {
        let bytes = shape.framed().unwrap_or_default();
        Self { hash: XxHash64::oneshot(0, &bytes), bytes: bytes.into() }
    }
}

impl ShownGeometry {
    /// Takes in what the host has done since the last tick. If that is nothing, it costs nothing.
    pub fn refresh(&mut self, geometry: &HostGeometry) {
        self.changed_colliders.clear();
        if self.colliders_stamp != geometry.colliders_stamp() {
            self.colliders_stamp = geometry.colliders_stamp();
            self.scan_colliders(geometry);
        }
        self.refresh_regions(geometry);
    }

    /// The same for the regions alone, for a client that uploads its own.
    pub fn refresh_regions(&mut self, geometry: &HostGeometry) {
        self.changed_sections.clear();
        if self.regions_stamp != geometry.regions_stamp() {
            self.regions_stamp = geometry.regions_stamp();
            self.scan_regions(geometry);
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.changed_colliders.is_empty() || !self.changed_sections.is_empty()
    }

    pub fn collider(&self, id: u64) -> Option<&ShownCollider> {
        self.colliders.get(&id)
    }

    pub fn encoded_collider(&mut self, id: u64, geometry: &HostGeometry) -> Option<Encoded> {
        let collider = geometry.collider(voxrt_physics::ColliderId(id)).ok()?;
        let encoded = &mut self.colliders.get_mut(&id)?.encoded;
        Some(
            encoded
                .get_or_insert_with(|| Encoded::of(&HostShape::of_collider(id, collider)))
                .clone(),
        )
    }

    /// What regions have in a section, unless that is nothing.
    pub fn encoded_section(
        &mut self,
        section: SectionPos,
        geometry: &HostGeometry,
    ) -> Option<Encoded> {
        let shown =
            self.columns.get_mut(&section.column())?.iter_mut().find(|it| it.y == section.y)?;
        let encode = || {
            Encoded::of(&HostShape::Regions { section, pieces: geometry.region_pieces(section) })
        };
        Some(shown.encoded.get_or_insert_with(encode).clone())
    }

    /// At least the sections of a window that regions touch, in no particular order.
    pub fn sections_near(&self, window: &Window) -> Vec<SectionPos> {
        let mut sections = Vec::new();
        let mut add = |column: ColumnPos, shown: &Vec<ShownSection>| {
            sections.extend(shown.iter().map(|shown| column.section(shown.y)));
        };
        let extent = window.view.radius as i32 + 1;
        if self.columns.len() <= (2 * extent as usize + 1).pow(2) {
            self.columns.iter().for_each(|(&column, shown)| add(column, shown));
            return sections;
        }
        for x in -extent..=extent {
            for z in -extent..=extent {
                let column = ColumnPos::new(window.centre.x + x, window.centre.z + z);
                self.columns.get(&column).inspect(|shown| add(column, shown));
            }
        }
        sections
    }

    fn scan_colliders(&mut self, geometry: &HostGeometry) {
        self.scans += 1;
        for (id, collider) in geometry.colliders() {
            let (shape, arrival) = (collider.shape_stamp(), collider.arrival_stamp());
            let pose = SentPose::of(collider);
            let earlier = self.colliders.get_mut(&id.0).filter(|earlier| earlier.shape == shape);
            let (came_from, encoded) = match earlier {
                Some(earlier) if earlier.pose == pose => {
                    earlier.scan = self.scans;
                    earlier.arrival = arrival;
                    continue;
                }
                Some(earlier) => {
                    ((earlier.arrival == arrival).then_some(earlier.pose), earlier.encoded.take())
                }
                None => (None, None),
            };
            let (bounds, scan) = (collider.bounds(), self.scans);
            self.colliders.insert(
                id.0,
                ShownCollider { shape, pose, bounds, came_from, arrival, scan, encoded },
            );
            self.changed_colliders.push(id.0);
        }
        let gone = self.colliders.extract_if(|_, shown| shown.scan != self.scans);
        self.changed_colliders.extend(gone.map(|(id, _)| id));
    }

    fn scan_regions(&mut self, geometry: &HostGeometry) {
        let mut earlier = std::mem::take(&mut self.columns);
        for (section, stamp) in geometry.region_sections() {
            let same_place = earlier.get_mut(&section.column()).and_then(|column| {
                let place = column.iter().position(|shown| shown.y == section.y)?;
                Some(column.swap_remove(place))
            });
            let shown = same_place.filter(|shown| shown.stamp == stamp).unwrap_or_else(|| {
                self.changed_sections.push(section);
                ShownSection { y: section.y, stamp, encoded: None }
            });
            self.columns.entry(section.column()).or_default().push(shown);
        }
        for (column, gone) in earlier {
            self.changed_sections.extend(gone.iter().map(|shown| column.section(shown.y)));
        }
    }
}

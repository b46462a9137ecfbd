//! A section's quads, sorted by layer and by facing.

use std::ops::Range;

use voxrt_core::{Face, Layer};

use crate::corners::block_light;
use crate::quad::{ANGLED, facing_number};
use crate::{PackedQuad, QuadExtras};

/// The groups of quads within a layer: the six faces, then those at an angle.
pub const FACINGS: usize = ANGLED + 1;
/// The groups of quads within a mesh.
pub const GROUPS: usize = Layer::ALL.len() * FACINGS;

/// The arrays that [`PackedMeshExt::to_raw`] gives.
pub const RAW_PARTS: usize = 5;

/// The group that has the quads of one layer and facing.
#[inline(always)]
pub fn group_of(layer: Layer, facing: Option<Face>) -> usize {
    layer as usize * FACINGS + facing_number(facing)
}

/// Where a group lies, given where each ends.
#[inline]
pub fn group_range(ends: &[u32], group: usize) -> Range<usize> {
    let start = if group == 0 { 0 } else { ends[group - 1] };
    start as usize..ends[group] as usize
}

/// How packed quads are laid out as words. A layout never changes once it has a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackedLayout {
    /// Four words: a [`PackedQuad`].
    #[default]
    Plain = 1,
    /// Eight words: a [`PackedQuad`], then one for each corner with its block light × 4 in red,
    /// green and blue, a byte each from the lowest.
    Coloured = 2,
}

/// The quads of a section, or of a batch of sections, local to its least corner.
///
/// They are sorted by [`Layer`], and within each by facing, so a renderer can skip whole groups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackedMesh {
    pub(crate) quads: Vec<PackedQuad>,
    /// For each quad, the coloured block light of its corners. Empty if all of it is white.
    pub(crate) colours: Vec<[[u8; 4]; 4]>,
    /// One for each quad. Empty if none has any.
    pub(crate) extras: Vec<QuadExtras>,
    /// Its least section, if its textures may be turned by their place in the world.
    pub(crate) origin: Option<[i32; 3]>,
    /// Where each group ends.
    pub(crate) ends: [u32; GROUPS],
}

impl PackedMesh {
    /// All quads.
    #[inline]
    pub fn quads(&self) -> &[PackedQuad] {
        &self.quads
    }

    /// For each quad, its biome's colour and its offset. It is empty if no quad has either.
    #[inline]
    pub fn extras(&self) -> &[QuadExtras] {
        &self.extras
    }

    pub(crate) fn extras_of(&self, quad: usize) -> QuadExtras {
        self.extras.get(quad).copied().unwrap_or_default()
    }

    /// Whether there is nothing to draw.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.quads.is_empty()
    }

    /// Where the quads of a layer lie within [`Self::quads`].
    #[inline]
    pub fn layer(&self, layer: Layer) -> Range<usize> {
        self.facing(layer, Some(Face::Down)).start..self.facing(layer, None).end
    }

    /// Where the quads of a layer that look one way lie. `None` gives those at an angle.
    #[inline]
    pub fn facing(&self, layer: Layer, face: Option<Face>) -> Range<usize> {
        group_range(&self.ends, group_of(layer, face))
    }

    /// The block light × 4 at each corner of a quad, as red, green, blue and a zero.
    ///
    /// # Panics
    /// If there is no quad with this index.
    #[inline]
    pub fn light_colours(&self, quad: usize) -> [[u8; 4]; 4] {
        self.colours.get(quad).copied().unwrap_or_else(|| white(self.quads[quad]))
    }

    /// All quads as words, ready to upload.
    pub fn to_words(&self, layout: PackedLayout) -> Vec<u32> {
        let colours = |quad| self.light_colours(quad).map(u32::from_le_bytes);
        let quads = self.quads.iter().enumerate();
        match layout {
            PackedLayout::Plain => bytemuck::cast_slice(&self.quads).to_vec(),
            PackedLayout::Coloured => quads
                .flat_map(|(index, quad)| [quad.to_words(), colours(index)])
                .flatten()
                .collect(),
        }
    }

    /// Empties the mesh, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.quads.clear();
        self.colours.clear();
        self.extras.clear();
        self.origin = None;
        self.ends = [0; GROUPS];
    }
}

/// Measuring meshes, joining them and sending them between workers.
#[easy_ext::ext(PackedMeshExt)]
pub impl PackedMesh {
    /// The bytes that its quads take.
    fn memory_bytes(&self) -> usize {
        size_of_val(&*self.quads) + size_of_val(&*self.colours) + size_of_val(&*self.extras)
    }

    /// Makes one mesh of the meshes of single sections, each at its offset in sections, which is
    /// taken modulo 4.
    fn batch(parts: &[([u32; 3], &PackedMesh)]) -> PackedMesh {
        let coloured = parts.iter().any(|(_, part)| !part.colours.is_empty());
        let has_extras = parts.iter().any(|(_, part)| !part.extras.is_empty());
        let origin = parts.iter().find_map(|(offset, part)| {
            let section = part.origin?;
            Some([0, 1, 2].map(|axis| section[axis].wrapping_sub((offset[axis] % 4) as i32)))
        });
        let mut mesh = PackedMesh { origin, ..PackedMesh::default() };
        mesh.quads.reserve_exact(parts.iter().map(|(_, part)| part.quads.len()).sum());
        for group in 0..GROUPS {
            for (offset, part) in parts {
                let range = group_range(&part.ends, group);
                let cells = offset.map(|sections| sections % 4 * 16);
                mesh.quads.extend(part.quads[range.clone()].iter().map(|quad| quad.moved(cells)));
                if has_extras {
                    mesh.extras.extend(range.clone().map(|quad| part.extras_of(quad)));
                }
                if coloured {
                    mesh.colours.extend(range.map(|quad| part.light_colours(quad)));
                }
            }
            mesh.ends[group] = mesh.quads.len() as u32;
        }
        mesh
    }

    /// Its arrays, as bytes that hold within one release.
    fn to_raw(&self) -> [&[u8]; RAW_PARTS] {
        use bytemuck::cast_slice;
        [
            cast_slice(&self.quads),
            cast_slice(&self.ends),
            cast_slice(&self.colours),
            cast_slice(&self.extras),
            cast_slice(self.origin.as_slice()),
        ]
    }

    /// The mesh that [`Self::to_raw`] gave, if the parts fit together.
    fn from_raw([quads, ends, colours, extras, origin]: [&[u8]; RAW_PARTS]) -> Option<PackedMesh> {
        use bytemuck::{pod_collect_to_vec as collect, try_pod_read_unaligned as read};
        let ends: [u32; GROUPS] = read(ends).ok()?;
        let count = u64::from(ends[GROUPS - 1]);
        let has_all = |bytes: &[u8], each: usize| bytes.len() as u64 == count * each as u64;
        let fits = ends.is_sorted()
            && has_all(quads, size_of::<PackedQuad>())
            && (colours.is_empty() || colours.len() == quads.len())
            && (extras.is_empty() || has_all(extras, size_of::<QuadExtras>()));
        fits.then(|| Self {
            quads: collect(quads),
            colours: collect(colours),
            extras: collect(extras),
            origin: read(origin).ok(),
            ends,
        })
    }
}

/// The corners of a quad whose block light has no colour.
#[inline]
pub fn white(quad: PackedQuad) -> [[u8; 4]; 4] {
    // Multiplying copies the level into each of the three bytes.
    const RED_GREEN_BLUE: u32 = u32::from_le_bytes([1, 1, 1, 0]);
    quad.corner_bits().map(|corner| (u32::from(block_light(corner)) * RED_GREEN_BLUE).to_le_bytes())
}

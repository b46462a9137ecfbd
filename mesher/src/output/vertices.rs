//! The options for triangles, and the quads that they are made from.

use std::ops::Range;
use std::sync::Arc;

use voxrt_core::internal::sorted_by;
use voxrt_core::{BlockTable, Layer};

use super::host::Host;
use super::template::TemplateCache;
use super::{Convention, LayoutError};
use crate::{PackedMesh, PackedQuad, QuadExtras};

/// How packed quads become triangles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriangleOptions {
    /// The host's axes and winding.
    pub convention: Convention,
    /// For each texture index, its rectangle in an atlas: the u and v of its top left corner, then
    /// of its bottom right, where (0, 0) is the top left of the image in every convention. A
    /// texture cannot repeat in an atlas, so merged quads are split again.
    pub atlas: Option<Arc<[[f32; 4]]>>,
    /// How far opaque and cutout quads grow at each edge, in blocks, up to ¼. That closes the
    /// pinholes that rounding opens where one quad's corner lies on another's edge. The default is
    /// [`Self::DEFAULT_OVERLAP`], and 0 gives exact positions, as for collision or welding.
    ///
    /// Translucent quads never grow, since what they shared would be blended twice.
    pub overlap: f32,
}

impl TriangleOptions {
    /// 1/512 of a block. On a GPU that rounds to 1/256 of a pixel, it covers the rounding wherever
    /// a block is a pixel or two across, or more.
    pub const DEFAULT_OVERLAP: f32 = 1.0 / 512.0;
    const MAX_OVERLAP: f32 = 0.25;

    /// Whether they can be used for the meshes of a table.
    ///
    /// # Errors
    /// If the atlas lacks a rectangle for one of the table's textures.
    pub fn check(&self, table: &BlockTable) -> Result<(), LayoutError> {
        let textures = table.texture_names().len();
        match &self.atlas {
            Some(atlas) if atlas.len() < textures => {
                Err(LayoutError::Atlas { rectangles: atlas.len(), textures })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn overlap_in(&self, layer: Layer) -> f32 {
        // NaN fails this test too.
        let grows = layer != Layer::Translucent && self.overlap > 0.0;
        if grows { self.overlap.min(Self::MAX_OVERLAP) } else { 0.0 }
    }
}

impl Default for TriangleOptions {
    fn default() -> Self {
        Self { convention: Convention::default(), atlas: None, overlap: Self::DEFAULT_OVERLAP }
    }
}

/// How bright a corner is in daylight, as a factor on its linear colour. It is what the
/// [`Attribute::ShadedColour`](crate::Attribute) has, for hosts that light nothing themselves.
///
/// `level` is from 0 to 15, and `occlusion` from 0 to 3.
pub fn brightness(level: f32, occlusion: f32, normal_y: f32) -> f32 {
    const DARKEST: f32 = 0.015;
    const LIT_SHARE: f32 = 0.985;
    const LOSS_PER_SHADING_CELL: f32 = 0.22;
    let level = level / 15.0;
    let lit = DARKEST + LIT_SHARE * level * level * level;
    let open = 1.0 - LOSS_PER_SHADING_CELL * occlusion;
    // From 1 for a top, through 0.68 for a side, to 0.36 for an underside.
    let turned_up = 0.68 + 0.32 * normal_y;
    lit * open * turned_up
}

impl PackedMesh {
    /// The number of quads that a layer has as triangles. Each has 4 vertices and 6 indices.
    pub fn quad_count(&self, layer: Layer, options: &TriangleOptions) -> usize {
        self.count_pieces(self.layer(layer), options)
    }

    /// How many quads these become, once an atlas has split them.
    pub(crate) fn count_pieces(&self, quads: Range<usize>, options: &TriangleOptions) -> usize {
        if options.atlas.is_none() {
            return quads.len();
        }
        let cells = |quad: &PackedQuad| quad.size().into_iter().product::<u32>() as usize;
        self.quads[quads].iter().map(cells).sum()
    }

    /// For each quad that a layer has as triangles, its index in the mesh.
    pub(crate) fn index_of_each_piece(
        &self,
        layer: Layer,
        options: &TriangleOptions,
    ) -> impl Iterator<Item = usize> {
        let pieces = move |index| self.count_pieces(index..index + 1, options);
        self.layer(layer).flat_map(move |index| std::iter::repeat_n(index, pieces(index)))
    }

    /// The indices into [`Self::quads`] of the translucent ones, farthest from `eye` first, which
    /// is the order to draw them in. `eye` is in voxrt's axes, from the mesh's least corner.
    pub fn translucent_order(&self, table: &BlockTable, eye: [f32; 3]) -> Vec<u32> {
        let options = TriangleOptions::default();
        let host = Host::new(self, table, &options, Layer::Translucent);
        let mut templates = TemplateCache::new();
        let range = self.layer(Layer::Translucent);
        let distances: Vec<i32> = range
            .clone()
            .map(|index| {
                let (quad, extras) = (&self.quads[index], self.extras_of(index));
                let mut positions = [[0.0; 3]; 4];
                let template = templates.get(&host, quad);
                template.place(&host, quad, extras, &mut positions, &mut [[0.0; 2]; 4]);
                farthest_first(&positions, eye)
            })
            .collect();
        let indices = range.clone().map(|index| index as u32);
        sorted_by(indices, |&index| [distances[index as usize - range.start], 0, 0])
    }
}

/// The most pieces that one quad can be split into.
const MAX_PIECES: usize = 16 * 16;

/// The quads of a layer as they are drawn, handed out in runs. An atlas splits each into its faces.
pub struct Pieces<'a> {
    mesh: &'a PackedMesh,
    /// The quads that have not been handed out.
    left: Range<usize>,
    /// Room for a run of split quads, if there is an atlas.
    split: &'a mut Option<SplitQuads>,
}

pub type SplitQuads = ([PackedQuad; MAX_PIECES], [QuadExtras; MAX_PIECES]);

/// Some quads that follow one another.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub quads: &'a [PackedQuad],
    /// Theirs, or none.
    extras: &'a [QuadExtras],
}

impl Run<'_> {
    #[inline(always)]
    pub fn extras(&self, number: usize) -> QuadExtras {
        self.extras.get(number).copied().unwrap_or_default()
    }
}

impl<'a> Pieces<'a> {
    /// `room` must be `None`.
    #[inline(always)]
    pub fn new(
        mesh: &'a PackedMesh,
        layer: Layer,
        options: &TriangleOptions,
        room: &'a mut Option<SplitQuads>,
    ) -> Self {
        if options.atlas.is_some() {
            *room = Some(([PackedQuad::ZERO; _], [QuadExtras::NONE; _]));
        }
        Self { mesh, left: mesh.layer(layer), split: room }
    }

    #[inline(never)]
    pub fn next_run(&mut self) -> Option<Run<'_>> {
        if self.left.is_empty() {
            return None;
        }
        let mesh = self.mesh;
        let Some((quads, extras)) = self.split else {
            let all = std::mem::take(&mut self.left);
            let extras = mesh.extras.get(all.clone()).unwrap_or_default();
            return Some(Run { quads: &mesh.quads[all], extras });
        };
        let mut len = 0;
        for index in self.left.clone() {
            let quad = mesh.quads[index];
            let [width, height] = quad.size();
            let cells = (width * height) as usize;
            if len + cells > MAX_PIECES {
                break;
            }
            extras[len..][..cells].fill(mesh.extras_of(index));
            if cells == 1 {
                quads[len] = quad;
                len += 1;
            } else {
                for row in 0..height {
                    for column in 0..width {
                        quads[len] = quad.part([column, row], [1, 1]);
                        len += 1;
                    }
                }
            }
            self.left.start += 1;
        }
        Some(Run { quads: &quads[..len], extras: &extras[..len] })
    }
}

/// The corners of a quad's two triangles: if it is cut from corner 0 to 2, and if it
/// [is flipped](crate::corners::is_flipped).
pub fn triangle_corners(convention: Convention) -> &'static [[u32; 6]; 2] {
    static COUNTER_CLOCKWISE: [[u32; 6]; 2] = [[0, 1, 2, 0, 2, 3], [1, 2, 3, 1, 3, 0]];
    static CLOCKWISE: [[u32; 6]; 2] = [[3, 2, 0, 2, 1, 0], [0, 3, 1, 3, 2, 1]];
    if convention.is_clockwise() { &CLOCKWISE } else { &COUNTER_CLOCKWISE }
}

/// A key that sorts quads by the distance of their middles from the eye, falling.
pub fn farthest_first(corners: &[[f32; 3]; 4], eye: [f32; 3]) -> i32 {
    let gaps = (0..3).map(|axis| (corners[0][axis] + corners[2][axis]) * 0.5 - eye[axis]);
    let distance_squared: f32 = gaps.map(|gap| gap * gap).sum();
    // Floats that are not negative sort as their bits do, and inverting those turns the order round.
    !distance_squared.to_bits() as i32
}

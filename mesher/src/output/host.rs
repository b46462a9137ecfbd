//! A host's options, as the numbers that vertices are worked out with.

use voxrt_core::{BlockTable, Layer};

use crate::quad::CELL;
use crate::{Convention, PackedQuad, TriangleOptions};

/// What the templates of one layer are made from.
pub struct Host<'a> {
    pub table: &'a BlockTable,
    pub options: &'a TriangleOptions,
    pub overlap: f32,
    pub axes: HostAxes,
}

impl<'a> Host<'a> {
    pub fn new(table: &'a BlockTable, options: &'a TriangleOptions, layer: Layer) -> Self {
        Self {
            table,
            options,
            overlap: options.overlap_in(layer),
            axes: HostAxes::new(options.convention),
        }
    }
}

/// The x, y and z of a quad's four corners. Loops over one flat array compile to a few vector
/// operations.
pub type Coordinates = [f32; 12];

/// The host's axes. Each array has an entry for each of a quad's [`Coordinates`].
#[repr(C, align(32))]
pub struct HostAxes {
    /// The bits of a quad's first word that have that coordinate of its cell.
    cell_bits: [u32; 12],
    /// What makes blocks of `cell_bits` as they lie, since vectors mask more quickly than they shift.
    cell_scale: Coordinates,
    /// The sign bit, where the coordinate is negated.
    negated: [u32; 12],
    /// Which of the host's axes each of ours becomes, and the other way round.
    pub order: [usize; 3],
}

impl HostAxes {
    fn new(convention: Convention) -> Self {
        // Each of the host's axes gets the number of one of ours, counted from 1 to have a sign.
        let sources = convention.vector([1i32, 2, 3]);
        let order = sources.map(|source| source.unsigned_abs() as usize - 1);
        let mut axes = Self { cell_bits: [0; _], cell_scale: [0.0; _], negated: [0; _], order };
        for index in 0..12 {
            let field = CELL[order[index % 3]];
            axes.cell_bits[index] = field.mask();
            axes.cell_scale[index] = 1.0 / (1 << field.shift) as f32;
            axes.negated[index] = u32::from(sources[index % 3] < 0) << 31;
        }
        axes
    }

    /// Corners with their coordinates in the host's order. No host moves x.
    #[inline(always)]
    pub fn reordered(&self, corners: &[[f32; 3]; 4]) -> [[f32; 3]; 4] {
        let mut corners = *corners;
        if self.order[1] != 1 {
            for [_, y, z] in &mut corners {
                std::mem::swap(y, z);
            }
        }
        corners
    }

    /// Moves corners to a quad's cell.
    #[inline(always)]
    pub fn move_to_cell(&self, corners: &mut Coordinates, quad: &PackedQuad) {
        let geometry = quad.to_words()[0];
        for (index, coordinate) in corners.iter_mut().enumerate() {
            *coordinate +=
                (geometry & self.cell_bits[index]) as i32 as f32 * self.cell_scale[index];
        }
    }

    /// Negates what the host has the other way. It comes last, as only then has each zero its sign.
    #[inline(always)]
    pub fn with_signs(&self, mut corners: Coordinates) -> [[f32; 3]; 4] {
        for (coordinate, negated) in corners.iter_mut().zip(self.negated) {
            *coordinate = f32::from_bits(coordinate.to_bits() ^ negated);
        }
        bytemuck::cast(corners)
    }
}

/// How the coordinates in one texture become the host's.
#[derive(Clone, Copy)]
pub enum UvMap {
    Same,
    Upward,
    /// Into a rectangle of an atlas.
    Within([f32; 4]),
}

impl UvMap {
    #[inline]
    pub fn new(options: &TriangleOptions, texture: u32) -> Self {
        match options.atlas.as_ref().and_then(|atlas| atlas.get(texture as usize)) {
            Some(&rectangle) => Self::Within(rectangle),
            None if options.convention.v_runs_upward() => Self::Upward,
            None => Self::Same,
        }
    }

    #[inline]
    pub fn apply(self, uvs: &mut [[f32; 2]; 4]) {
        match self {
            Self::Same => {}
            Self::Upward => uvs.iter_mut().for_each(|[_, v]| *v = 1.0 - *v),
            Self::Within([left, top, right, bottom]) => {
                for [u, v] in uvs {
                    *u = left + (right - left) * u.clamp(0.0, 1.0);
                    *v = top + (bottom - top) * v.clamp(0.0, 1.0);
                }
            }
        }
    }
}

//! A host's options, as the numbers that vertices are worked out with.

use voxrt_core::{BlockPos, BlockTable, Layer};

use crate::quad::CELL;
use crate::{Convention, PackedMesh, PackedQuad, TriangleOptions};

/// What the templates of one layer are made from.
pub struct Host<'a> {
    pub table: &'a BlockTable,
    pub options: &'a TriangleOptions,
    pub overlap: f32,
    pub axes: HostAxes,
    /// The mesh's least section, if its textures may be turned by their place in the world.
    origin: Option<[i32; 3]>,
}

impl<'a> Host<'a> {
    pub fn new(
        mesh: &PackedMesh,
        table: &'a BlockTable,
        options: &'a TriangleOptions,
        layer: Layer,
    ) -> Self {
        Self {
            table,
            options,
            overlap: options.overlap_in(layer),
            axes: HostAxes::new(options.convention),
            origin: mesh.origin,
        }
    }

    /// Where a quad's least cell lies in the world, if the mesh knows.
    pub fn cell_of(&self, quad: &PackedQuad) -> Option<BlockPos> {
        let (origin, cell) = (self.origin?, quad.cell());
        let at = |axis: usize| origin[axis].wrapping_mul(16).wrapping_add(cell[axis] as i32);
        Some([0, 1, 2].map(at).into())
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
pub struct UvMap {
    /// The texture's place in an atlas.
    rectangle: Option<[f32; 4]>,
    runs_upward: bool,
}

impl UvMap {
    #[inline]
    pub fn new(options: &TriangleOptions, texture: u32) -> Self {
        let rectangle = options.atlas.as_ref().and_then(|atlas| atlas.get(texture as usize));
        Self { rectangle: rectangle.copied(), runs_upward: options.convention.v_runs_upward() }
    }

    #[inline]
    pub fn apply(self, uvs: &mut [[f32; 2]; 4]) {
        if let Some([left, top, right, bottom]) = self.rectangle {
            fit_in_one_repeat(uvs);
            for [u, v] in &mut *uvs {
                *u = left + (right - left) * *u;
                *v = top + (bottom - top) * *v;
            }
        }
        if self.runs_upward {
            uvs.iter_mut().for_each(|[_, v]| *v = 1.0 - *v);
        }
    }
}

/// Brings texture coordinates to between 0 and 1, as those of a shape that leaves its cell are not.
/// They move by whole repeats if that is enough, then slide, and are squeezed only if they must be.
fn fit_in_one_repeat(uvs: &mut [[f32; 2]; 4]) {
    for part in 0..2 {
        let least = uvs.iter().map(|uv| uv[part]).fold(f32::INFINITY, f32::min);
        let greatest = uvs.iter().map(|uv| uv[part]).fold(f32::NEG_INFINITY, f32::max);
        if least >= 0.0 && greatest <= 1.0 {
            continue;
        }
        let span = greatest - least;
        let start = (least - least.floor()).min(1.0 - span).max(0.0);
        for uv in &mut *uvs {
            uv[part] = start + (uv[part] - least) / span.max(1.0);
        }
    }
}

//! A quad's vertices from a template, which has all that follows from its block and its model.
//!
//! The host's axes, atlas and overlap are built into the template, so the options cost nothing for
//! each quad. Most quads are one face, and placing those only moves the template to their cell. The
//! rest are stretched first:
//!
//! ```text
//!   3 ─── 2          3 ─────────── 2     corners 1 and 2 move along the first edge,
//!   │     │    ──►   │             │     and 2 and 3 along the last, once for each
//!   0 ─── 1          0 ─────────── 1     cell that was merged
//! ```

use voxrt_core::{Axis, BlockId, Face, ModelQuad, Surface, Tile};

use super::colours::Colours;
use super::host::{Coordinates, Host, UvMap};
use crate::extras::TintWord;
use crate::{PackedQuad, QuadExtras};

/// How far behind its plane a fluid's side is drawn in a waterlogged block.
const INSET: f32 = 1.0 / 1024.0;

/// All that the quads of one [`PackedQuad::kind`] share, as the host wants it.
#[repr(C, align(32))]
pub struct QuadTemplate<'a> {
    /// Those of one face.
    uvs: [[f32; 2]; 4],
    /// Of one face in the first cell, in the order of the host's axes but not yet negated.
    corners: Coordinates,
    /// Those of the surface under `tint`.
    colours: Colours,
    /// That of the last quad. Most quads of a kind have the same.
    tint: TintWord,
    /// One for each corner.
    pub normals: [[f32; 3]; 4],
    kind: u64,
    pub model: &'a ModelQuad,
    pub surface: Surface,
    /// Where the table's resources have its texture, if the table has any.
    tile: Option<Tile>,
    /// Whether each cell must turn its texture here, since an atlas has no shader to do so.
    turns_by_cell: bool,
}

impl<'a> QuadTemplate<'a> {
    #[inline(always)]
    fn new(host: &Host<'a>, quad: PackedQuad) -> Self {
        let table = host.table;
        // A fluid is a plain cube with its top pulled down. So is a quad that the table lacks.
        let side = quad.facing().unwrap_or(Face::Up);
        let own = quad.model_quad().and_then(|number| table.model(quad.block()).quads.get(number));
        let model = own.unwrap_or_else(|| &table.model(BlockId::UNKNOWN).quads[side as usize]);
        let number = if quad.is_fluid() { quad.fluid_surface() } else { model.surface };
        let surfaces = table.surfaces(quad.block());
        let surface = surfaces.get(usize::from(number)).copied().unwrap_or_default();
        let tile = table.tiles().get(surface.texture as usize).copied();
        let in_model = host.axes.reordered(&model.corners);
        let corners = bytemuck::cast(grown(in_model, edges(&in_model, [host.overlap; 2])));
        let mut uvs = model.uvs;
        UvMap::new(host.options, surface.texture).apply(&mut uvs);
        Self {
            uvs,
            corners,
            colours: Colours::of(&surface, tile, None),
            tint: TintWord::AS_IN_PLAINS,
            normals: [host.options.convention.vector(model.normal); 4],
            kind: quad.kind(),
            model,
            surface,
            tile,
            turns_by_cell: host.options.atlas.is_some() && tile.is_some_and(Tile::is_turned),
        }
    }

    /// Whether the table's resources have its texture.
    pub fn has_pixels(&self) -> bool {
        self.tile.is_some_and(|tile| tile != Tile::NONE)
    }

    /// The colours of a quad in its biome.
    #[inline(always)]
    pub fn colours(&mut self, extras: QuadExtras) -> Colours {
        if extras.tint_word() != self.tint {
            self.recolour(extras);
        }
        self.colours
    }

    #[inline(never)]
    fn recolour(&mut self, extras: QuadExtras) {
        self.colours = Colours::of(&self.surface, self.tile, extras.tint());
        self.tint = extras.tint_word();
    }

    /// Writes where a quad's corners lie, and where its texture does.
    #[inline(always)]
    pub fn place(
        &self,
        host: &Host,
        quad: &PackedQuad,
        extras: QuadExtras,
        positions: &mut [[f32; 3]; 4],
        uvs: &mut [[f32; 2]; 4],
    ) {
        if !quad.is_as_in_model() || !extras.is_in_place() || self.turns_by_cell {
            return self.reshape(host, quad, extras, positions, uvs);
        }
        let mut corners = self.corners;
        host.axes.move_to_cell(&mut corners, quad);
        *positions = host.axes.with_signs(corners);
        *uvs = self.uvs;
    }

    /// The same for a quad that has merged, is a fluid's, or depends on its place in the world.
    #[inline(never)]
    fn reshape(
        &self,
        host: &Host,
        quad: &PackedQuad,
        extras: QuadExtras,
        positions: &mut [[f32; 3]; 4],
        uvs: &mut [[f32; 2]; 4],
    ) {
        let model = self.model;
        let [width, height] = quad.size();
        let extra_cells = [(width - 1) as f32, (height - 1) as f32];
        let in_model = host.axes.reordered(&model.corners);
        let mut corners =
            bytemuck::cast(stretched(bytemuck::cast(self.corners), edges(&in_model, extra_cells)));
        *uvs = stretched(model.uvs, edges(&model.uvs, extra_cells));
        host.axes.move_to_cell(&mut corners, quad);
        if quad.is_fluid() {
            corners =
                bytemuck::cast(self.shape_fluid(host, quad, extras, bytemuck::cast(corners), uvs));
        } else if !extras.is_in_place() {
            let offset = host.axes.reordered(&[extras.offset(); 4]);
            corners.iter_mut().zip(offset.as_flattened()).for_each(|(at, step)| *at += step);
        }
        if let (true, Some(tile), Some(cell)) = (self.turns_by_cell, self.tile, host.cell_of(quad))
        {
            *uvs = uvs.map(|uv| tile.turned(cell, uv));
        }
        *positions = host.axes.with_signs(corners);
        UvMap::new(host.options, self.surface.texture).apply(uvs);
    }

    /// Pulls the upper corners of a fluid's quad down to its surface.
    #[inline(never)]
    fn shape_fluid(
        &self,
        host: &Host,
        quad: &PackedQuad,
        extras: QuadExtras,
        mut corners: [[f32; 3]; 4],
        uvs: &mut [[f32; 2]; 4],
    ) -> [[f32; 3]; 4] {
        let axis = quad.facing().unwrap_or(Face::Up).axis();
        let up = host.axes.order[Axis::Y as usize];
        let outward = host.axes.order[axis as usize];
        let inset = if quad.is_inset() { INSET } else { 0.0 };
        let lifts = extras.lifts();
        for (corner, height) in quad.fluid_heights().into_iter().enumerate() {
            let is_upper = self.corners[3 * corner + up] > 0.5;
            let drop = if is_upper { 1.0 - height - lifts[corner] } else { 0.0 };
            corners[corner][up] -= drop;
            // On a side the texture is cut off, and not squashed.
            if axis != Axis::Y {
                uvs[corner][1] += drop;
            }
            corners[corner][outward] -= self.model.normal[axis as usize] * inset;
        }
        if self.has_pixels() && quad.fluid_surface() != 0 {
            *uvs = uvs.map(|uv| along_flow(uv, quad.flow()));
        }
        corners
    }
}

/// Where the game's texture of a flowing fluid, which is two blocks wide, is read for a point of a
/// face. On a top, whose u and v are its x and z, the texture's v runs along the flow.
fn along_flow([u, v]: [f32; 2], [flow_x, flow_z]: [f32; 2]) -> [f32; 2] {
    if flow_x == 0.0 && flow_z == 0.0 {
        return [u / 2.0, v / 2.0];
    }
    let [x, z] = [u - 0.5, v - 0.5];
    [0.5 + (x * flow_z - z * flow_x) / 2.0, 0.5 + (x * flow_x + z * flow_z) / 2.0]
}

/// The two edges of an attribute from corner 0, each so many times.
#[inline(always)]
fn edges<const N: usize>(corners: &[[f32; N]; 4], times: [f32; 2]) -> [[f32; N]; 2] {
    let mut edges = [[0.0; N]; 2];
    for part in 0..N {
        edges[0][part] = (corners[1][part] - corners[0][part]) * times[0];
        edges[1][part] = (corners[3][part] - corners[0][part]) * times[1];
    }
    edges
}

/// Moves each corner away from the middle, by both of two edges.
#[inline(always)]
fn grown(mut corners: [[f32; 3]; 4], [first, last]: [[f32; 3]; 2]) -> [[f32; 3]; 4] {
    for axis in 0..3 {
        corners[0][axis] -= first[axis] + last[axis];
        corners[1][axis] += first[axis] - last[axis];
        corners[2][axis] += first[axis] + last[axis];
        corners[3][axis] -= first[axis] - last[axis];
    }
    corners
}

/// Makes an attribute longer by two edges, and leaves corner 0 where it is.
#[inline(always)]
fn stretched<const N: usize>(
    mut corners: [[f32; N]; 4],
    [first, last]: [[f32; N]; 2],
) -> [[f32; N]; 4] {
    for part in 0..N {
        corners[1][part] += first[part];
        corners[2][part] += first[part] + last[part];
        corners[3][part] += last[part];
    }
    corners
}

/// The templates that were last used, all for one [`Host`]. A mesh has few kinds of quad.
pub struct TemplateCache<'a>([Option<QuadTemplate<'a>>; SLOTS]);

const SLOTS: usize = 64;

impl<'a> TemplateCache<'a> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([const { None }; _])
    }

    #[inline(always)]
    pub fn get(&mut self, host: &Host<'a>, quad: &PackedQuad) -> &mut QuadTemplate<'a> {
        let kind = quad.kind();
        let slot = &mut self.0[quad.kind_slot::<SLOTS>()];
        if slot.as_ref().is_none_or(|template| template.kind != kind) {
            return Self::refill(slot, host, quad);
        }
        slot.as_mut().expect("just checked")
    }

    #[inline(never)]
    fn refill<'s>(
        slot: &'s mut Option<QuadTemplate<'a>>,
        host: &Host<'a>,
        quad: &PackedQuad,
    ) -> &'s mut QuadTemplate<'a> {
        slot.insert(QuadTemplate::new(host, *quad))
    }
}

//! The mesh kernel: from a section's masks to packed quads.
//!
//! A side of a cube is visible where the cell is solid and its neighbour is not. With one bit for
//! each cell, that is a shift and an and-not for a whole layer:
//!
//! ```text
//!   solid                    0 1 1 1 0 0 1 0
//!   solid, from the west     0 0 1 1 1 0 0 1
//!   visible west faces       0 1 0 0 0 0 1 0
//! ```
//!
//! The steps after that are: gather the light around the faces into a [`LightField`], find where it
//! changes ([`Breaks`]), merge the faces that no change parts ([`MergedFaces`]), write their quads
//! ([`emit`]), and shade the corners of those ([`Shading`]). Sloping fluids go cell by cell, and so
//! do models, of which all that can be is worked out beforehand ([`baked`]). Last come
//! glows, tints and offsets ([`finish`]).
//!
//! Each step is written once for all instruction sets. Only one, reading the light in front of sides,
//! has a second form, in `avx2_lines`.

#![allow(
    clippy::needless_range_loop,
    reason = "the build for WebAssembly does not inline iterators into large functions"
)]

/// Compiles `$body` once for each axis, as a function of its own that knows the axis of `$face`.
macro_rules! specialised_for_axis {
    ($isa:ident, $face:ident, $body:block) => {
        specialised_for_axis!($isa, $face, $body, Down Up, North South, West East)
    };
    ($isa:ident, $face:ident, $body:block, $($negative:ident $positive:ident),*) => {
        match $face {$(
            Face::$negative | Face::$positive => $isa.outlined(#[inline(always)] || {
                let $face = crate::kernel::facing::Facing {
                    axis: const { Face::$positive.axis() },
                    face: $face,
                };
                $body
            }),
        )*}
    };
}

/// Does `$body` for each face in turn. A loop would not be unrolled, and each face shifts its own way.
macro_rules! for_each_face {
    (|$face:ident| $body:expr) => {
        for_each_face!($face, $body, Down Up North South West East)
    };
    ($face:ident, $body:expr, $($variant:ident)*) => {$({
        let $face = Face::$variant;
        $body;
    })*};
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2_lines;
mod baked;
mod batch;
mod borrowed_light;
mod breaks;
mod cell_blocks;
mod class_masks;
mod clear_cubes;
mod emit;
mod faces;
mod facing;
mod field;
mod finish;
mod fluid_level;
mod fluid_surface;
mod fluids;
mod gather;
mod grid;
mod last_answer;
mod looks;
mod merge;
mod models;
mod neighbourhood;
mod nibbles;
mod octants;
mod pass;
mod probes;
mod rules;
mod shading;
mod side_corners;
mod staging;
mod steps;
mod words;

use std::ops::Range;

use bytemuck::Zeroable;
use voxrt_core::internal::{
    BlockTableExt, Channel, Class, Classes, Isa, Kernel, Mask, MaskedSection, Plane, beside,
};
use voxrt_core::{Face, LightMap, SectionMap, SectionPos};

use self::batch::BatchArrays;
use self::breaks::Breaks;
use self::cell_blocks::CellBlocks;
use self::faces::{find_faces, part_solid_models};
use self::field::LightField;
use self::finish::{FinishScratch, Finisher};
use self::fluid_surface::CellLifts;
use self::merge::MergedFaces;
use self::neighbourhood::Neighbourhood;
use self::octants::Octants;
use self::pass::MeshPass;
use self::rules::MergeRules;
use self::shading::Shading;
use self::staging::Staging;
use crate::corners::{block_light, sky_light};
use crate::packed::{GROUPS, white};
use crate::{Lighting, MeshOptions, PackedMesh, PackedQuad};

const FLUIDS: Classes = Classes::of([Class::WATER, Class::LAVA]);
/// The classes that are drawn, other than solid cubes.
const DRAWN_BESIDES_SOLID: Classes =
    Classes::of([Class::CLEAR_CUBE, Class::MODEL, Class::WATER, Class::LAVA]);

/// The two channels of each field. Coloured light takes two more passes over the same quads.
const CHANNELS: [[Channel; 2]; 3] = [
    [Channel::Block, Channel::Sky],
    [Channel::Red, Channel::Green],
    [Channel::Blue, Channel::Blue],
];

/// Everything that meshing writes between its input and its output.
pub struct MeshScratch {
    arrays: Box<ScratchArrays>,
    groups: [Vec<PackedQuad>; GROUPS],
    unsorted: Vec<PackedQuad>,
    picked: Vec<Range<usize>>,
    lifts: Vec<CellLifts>,
    finishing: FinishScratch,
    /// The meshes of the second and the third pass.
    coloured: [PackedMesh; 2],
}

/// The part of the scratch that is too large ever to lie on the stack.
#[derive(Zeroable)]
struct ScratchArrays {
    /// The visible sides of solid cubes, by [`Face`].
    faces: [Mask; 6],
    blocks: CellBlocks,
    /// [`CellBlocks::same_as_before`], less the cells near partial blocks.
    may_merge: [Mask; 3],
    staging: Staging,
    fields: [LightField; CHANNELS.len()],
    smooth_breaks: Breaks,
    flat_breaks: Breaks,
    octants: Octants,
    merged: MergedFaces,
    may_join: [Mask; 2],
    /// The cells that have [`Class::MODEL`], if any does.
    models: Mask,
    batches: [BatchArrays; 6],
}

impl MeshScratch {
    /// All the bytes that it takes.
    pub fn memory_bytes(&self) -> usize {
        let lists = self.groups.iter().chain([&self.unsorted]);
        let meshes = self.coloured.iter().map(|mesh| &mesh.quads);
        let quads: usize = lists.chain(meshes).map(Vec::capacity).sum();
        size_of::<Self>()
            + size_of::<ScratchArrays>()
            + quads * size_of::<PackedQuad>()
            + self.lifts.capacity() * size_of::<CellLifts>()
            + self.finishing.memory_bytes()
    }
}

impl Default for MeshScratch {
    fn default() -> Self {
        Self {
            arrays: bytemuck::zeroed_box(),
            groups: Default::default(),
            unsorted: Vec::new(),
            picked: Vec::new(),
            lifts: Vec::new(),
            finishing: FinishScratch::default(),
            coloured: Default::default(),
        }
    }
}

pub struct MeshSection<'a> {
    pub map: &'a SectionMap,
    pub light: Option<&'a LightMap>,
    pub pos: SectionPos,
    pub options: MeshOptions,
    pub scratch: &'a mut MeshScratch,
    pub out: &'a mut PackedMesh,
}

/// Whether a section holds anything that can be drawn.
#[inline]
pub fn is_drawable(own: &MaskedSection) -> bool {
    let drawn = DRAWN_BESIDES_SOLID | Classes::of([Class::SOLID]);
    own.classes().meets(drawn) && !own.is_unknown()
}

impl Kernel for MeshSection<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { map, light, pos, options, scratch, out } = self;
        let MeshScratch { arrays, groups, unsorted, picked, lifts, finishing, coloured } = scratch;
        let arrays = &mut **arrays;
        let mut around = Neighbourhood::new(map, pos);
        if around.is_buried() {
            return;
        }
        let has_models = around.own().has(Class::MODEL);
        if has_models {
            let is_model = |block| Class::is_model(around.table.traits(block));
            arrays.models = around.own().mask_where(map.simd(), is_model);
        }
        let models = if has_models { &arrays.models } else { Mask::constant(false) };
        let Some(extent) = find_faces(isa, &around, models, &mut arrays.faces) else { return };
        if has_models && around.own().has(Class::SOLID) {
            let solid = around.own().mask(Class::SOLID);
            part_solid_models(isa, solid, &mut arrays.models, &mut arrays.faces);
        }
        if options.is_shaded() || around.own().classes().meets(FLUIDS) {
            around.look_up_diagonals(&extent.layers);
        }
        arrays.blocks.read(isa, around.own(), &extent.layers);
        let mut passes = 1;
        if options.is_shaded() {
            let light = if options.lighting == Lighting::None { None } else { light };
            passes = isa.outlined(
                #[inline(always)]
                || arrays.gather_fields(isa, &around, light, options, &extent),
            );
        }
        arrays.octants.has_partial = false;
        if options.ambient_occlusion && (has_models || around.classes.has(Class::SHADES_PARTLY)) {
            isa.outlined(
                #[inline(always)]
                || arrays.octants.gather(isa, &around, &arrays.fields[0], &extent.layers),
            );
        }

        let ScratchArrays {
            faces,
            blocks,
            may_merge,
            fields,
            smooth_breaks,
            flat_breaks,
            octants,
            merged,
            may_join,
            models,
            ..
        } = arrays;
        let models = if has_models { &*models } else { Mask::constant(false) };
        let rules = if options.merge {
            MergeRules {
                may_merge: mergeable_cells(isa, blocks, octants, may_merge),
                smooth: options.averages_corners().then_some(smooth_breaks),
                flat: (options.lighting == Lighting::Flat).then_some(flat_breaks),
            }
        } else {
            MergeRules { may_merge: [Mask::constant(false); 3], smooth: None, flat: None }
        };
        let [red_green, blue] = coloured;
        for (field, mesh) in fields.iter().zip([&mut *out, red_green, blue]).take(passes) {
            let shading = Shading { options, field, octants };
            let layers = extent.layers.clone();
            lifts.clear();
            MeshPass {
                around: &around,
                layers,
                blocks,
                rules,
                shading,
                merged,
                may_join,
                models,
                batches: &mut arrays.batches,
                groups,
                unsorted,
                picked,
                lifts,
            }
            .run(isa, faces, mesh);
        }
        if passes > 1 {
            add_colours(out, coloured);
        }
        if out.is_empty() {
            return;
        }
        if around.table.is_dressed() {
            out.origin = Some(pos.to_array());
        }
        let is_lit = options.lighting != Lighting::None;
        let finisher = Finisher { map, own: around.own(), pos, is_lit, lifts };
        if finisher.is_needed() {
            finisher.finish(out, finishing);
        }
    }
}

/// For each axis, the cells that hold the same block as the one before them, with neither of the two
/// near a partial block: [`Breaks`] know nothing of its shade. `scratch` may hold the result.
#[inline(always)]
fn mergeable_cells<'a, I: Isa>(
    isa: I,
    blocks: &'a CellBlocks,
    octants: &Octants,
    scratch: &'a mut [Mask; 3],
) -> [&'a Mask; 3] {
    if !octants.has_partial {
        return blocks.same_as_before.each_ref();
    }
    let near = &octants.near;
    for (axis, before) in [Face::West, Face::Down, Face::North].into_iter().enumerate() {
        for y in 0..16 {
            let either_is_near = isa.load(&near[y]) | beside(isa, before, y, near, near);
            scratch[axis][y] =
                Plane::of(isa.load(&blocks.same_as_before[axis][y]) & !either_is_near);
        }
    }
    scratch.each_ref()
}

/// Takes the colour of each corner from the same quads, lit by the other [`CHANNELS`].
fn add_colours(mesh: &mut PackedMesh, [red_green, blue]: &[PackedMesh; 2]) {
    mesh.colours.extend(red_green.quads.iter().zip(&blue.quads).map(|(red_green, blue)| {
        let red_green = red_green.corner_bits();
        let blue = blue.corner_bits();
        std::array::from_fn(|corner| {
            [
                block_light(red_green[corner]),
                sky_light(red_green[corner]),
                block_light(blue[corner]),
                0,
            ]
        })
    }));
    if mesh.quads.iter().zip(&mesh.colours).all(|(&quad, &colours)| colours == white(quad)) {
        mesh.colours.clear();
    }
}

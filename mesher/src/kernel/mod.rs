//! The mesh kernel: from a section's masks to packed quads.

mod around;
mod breaks;
mod field;
mod fluids;
mod gather;
mod listing;
mod merge;
mod models;
mod octants;
mod shading;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod wide;

use std::ops::Range;

use voxrt_core::kernel::{Class, Classes, Isa, Kernel, Mask, MaskedSection, Plane, Rows};
use voxrt_core::{Channel, Face, FluidKind, Layer, LightMap, SectionMap, SectionPos};

use self::around::Around;
use self::breaks::Breaks;
use self::field::{Field, Staging};
use self::merge::{Blocks, Joins, Merger};
use self::octants::Octants;
use self::shading::Shading;
use crate::packed::{FACINGS, GROUPS, white};
use crate::quad::SKY_SHIFT;
use crate::{Lighting, MeshOptions, PackedMesh, PackedQuad};

const FLUIDS: Classes = Classes::of([Class::WATER, Class::LAVA]);
/// The classes that are drawn, other than solid cubes.
const OTHERS: [Class; 4] = [Class::CLEAR_CUBE, Class::MODEL, Class::WATER, Class::LAVA];

/// The two channels of each field. Coloured light takes two more passes over the same quads.
const CHANNELS: [[Channel; 2]; 3] = [
    [Channel::Block, Channel::Sky],
    [Channel::Red, Channel::Green],
    [Channel::Blue, Channel::Blue],
];

/// Everything that meshing writes between its input and its output.
#[derive(Default)]
pub struct Scratch {
    /// The visible sides of solid cubes.
    faces: [Mask; 6],
    blocks: Blocks,
    /// Those of `blocks`, less the cells near partial blocks.
    same: [Mask; 3],
    staging: Staging,
    fields: [Field; CHANNELS.len()],
    smooth: Breaks,
    flat: Breaks,
    octants: Octants,
    merger: Merger,
    groups: [Vec<PackedQuad>; GROUPS],
    coloured: [PackedMesh; 2],
}

pub struct MeshSection<'a> {
    pub map: &'a SectionMap,
    pub light: Option<&'a LightMap>,
    pub pos: SectionPos,
    pub options: MeshOptions,
    pub scratch: &'a mut Scratch,
    pub out: &'a mut PackedMesh,
}

/// Whether a section holds anything that can be drawn.
#[inline]
pub fn is_drawable(own: &MaskedSection) -> bool {
    let drawn = Classes::of(OTHERS) | Classes::of([Class::SOLID]);
    own.classes().meets(drawn) && own.as_uniform() != Some(voxrt_core::BlockId::UNKNOWN)
}

impl Kernel for MeshSection<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Self { map, light, pos, options, scratch, out } = self;
        let mut around = Around::new(map, pos, map.masked(pos));
        if around.is_buried() {
            return;
        }
        let Some((layers, busy)) = find_faces(isa, &around, &mut scratch.faces) else { return };
        let is_shaded = options.ambient_occlusion || options.lighting != Lighting::None;
        if is_shaded || around.own().classes().meets(FLUIDS) {
            around.complete(map, pos, &layers);
        }
        scratch.blocks.read(isa, around.own(), &layers);
        scratch.octants.clear();
        let mut passes = 1;
        if is_shaded {
            let light = light.filter(|_| options.lighting != Lighting::None);
            passes = isa.outlined(
                #[inline(always)]
                || scratch.gather(isa, (&around, light, pos), options, (&layers, busy)),
            );
        }

        let Scratch {
            faces,
            blocks,
            same,
            fields,
            smooth,
            flat,
            octants,
            merger,
            groups,
            coloured,
            ..
        } = scratch;
        let same = match (options.merge, octants.is_empty()) {
            (false, _) => [Mask::constant(false); 3],
            (true, true) => blocks.same.each_ref(),
            (true, false) => keep_apart(isa, &blocks.same, &octants.near, same),
        };
        let is_smooth = options.ambient_occlusion || options.lighting == Lighting::Smooth;
        let joins = Joins {
            same,
            smooth: (options.merge && is_smooth).then_some(smooth),
            flat: (options.merge && options.lighting == Lighting::Flat).then_some(flat),
        };
        let [second, third] = coloured;
        for (field, out) in fields.iter().zip([&mut *out, second, third]).take(passes) {
            let shading = Shading { options, field, octants };
            let layers = layers.clone();
            Pass { around: &around, layers, blocks, joins, shading, merger, groups }
                .run(isa, faces, out);
        }
        if passes > 1 {
            add_colours(out, coloured);
        }
    }
}

/// Finds the visible sides of solid cubes. Returns the layers that may have quads of any kind, and
/// those among them for each corner column of the section.
#[inline(always)]
fn find_faces<I: Isa>(
    isa: I,
    around: &Around,
    faces: &mut [Mask; 6],
) -> Option<(Range<usize>, [u16; 4])> {
    let (own, mut drawn) = (around.own(), around.models);
    for class in OTHERS.into_iter().filter(|&class| class != Class::MODEL && own.has(class)) {
        for (drawn, plane) in drawn.iter_mut().zip(own.mask(class).iter()) {
            *drawn = Plane::of(isa.load(drawn) | isa.load(plane));
        }
    }
    let solid = own.mask(Class::SOLID);
    let mut sides = [solid; 6];
    for (side, face) in sides.iter_mut().zip(Face::ALL) {
        *side = around.side(face).mask(Class::SOLID);
    }
    let (mut layers, mut busy) = (0u16, [0; 4]);
    for y in 0..16 {
        let (here, mut any) = (isa.load(&solid[y]), isa.load(&drawn[y]));
        macro_rules! for_each_face {
            ($($face:ident)*) => {$(
                let side = Face::$face as usize;
                let visible = here & !voxrt_core::kernel::beside(isa, Face::$face, y, solid, sides[side]);
                faces[side][y] = Plane::of(visible);
                any = any | visible;
            )*};
        }
        for_each_face!(Down Up North South West East);
        layers |= u16::from(any.any()) << y;
        let any = Plane::of(any);
        for (busy, bit) in
            busy.iter_mut().zip([any[0] & 1, any[0] >> 15, any[15] & 1, any[15] >> 15])
        {
            *busy |= bit << y;
        }
    }
    (layers != 0).then(|| (layers.trailing_zeros() as usize..layers.ilog2() as usize + 1, busy))
}

/// Keeps the cells in `apart` from merging with any other.
#[inline(always)]
fn keep_apart<'a, I: Isa>(
    isa: I,
    same: &[Mask; 3],
    apart: &Mask,
    out: &'a mut [Mask; 3],
) -> [&'a Mask; 3] {
    for (axis, before) in [Face::West, Face::Down, Face::North].into_iter().enumerate() {
        for y in 0..16 {
            let either =
                isa.load(&apart[y]) | voxrt_core::kernel::beside(isa, before, y, apart, apart);
            out[axis][y] = Plane::of(isa.load(&same[axis][y]) & !either);
        }
    }
    out.each_ref()
}

/// Takes the colour of each corner from the same quads, lit by the other channels.
fn add_colours(mesh: &mut PackedMesh, [red_green, blue]: &[PackedMesh; 2]) {
    mesh.colours.extend(red_green.quads.iter().zip(&blue.quads).map(|(first, second)| {
        let (first, second) = (first.corner_bits(), second.corner_bits());
        std::array::from_fn(|at| {
            [first[at], first[at] >> SKY_SHIFT, second[at], 0].map(|c| c as u8 & 63)
        })
    }));
    if mesh.quads.iter().zip(&mesh.colours).all(|(&quad, &colours)| colours == white(quad)) {
        mesh.colours.clear();
    }
}

/// The index of the quads of one layer and facing.
#[inline(always)]
fn group(layer: Layer, facing: usize) -> usize {
    layer as usize * FACINGS + facing
}

/// Makes a section's quads with the light of one field.
struct Pass<'a, 'b> {
    around: &'b Around<'a>,
    layers: Range<usize>,
    blocks: &'b Blocks,
    joins: Joins<'b>,
    shading: Shading<'b>,
    merger: &'b mut Merger,
    /// All quads but those of solid cubes, which go straight to the mesh. Empty between passes.
    groups: &'b mut [Vec<PackedQuad>; GROUPS],
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn run<I: Isa>(&mut self, isa: I, faces: &mut [Mask; 6], out: &mut PackedMesh) {
        let own = self.around.own();
        if own.classes().meets(Classes::of(OTHERS)) {
            isa.outlined(
                #[inline(always)]
                || {
                    if own.has(Class::CLEAR_CUBE) {
                        self.clear_cubes(isa);
                    }
                    if own.has(Class::MODEL) {
                        self.models();
                    }
                    for (kind, class) in
                        [(FluidKind::Water, Class::WATER), (FluidKind::Lava, Class::LAVA)]
                    {
                        self.fluid(isa, kind, class);
                    }
                },
            );
        }
        out.clear();
        for group in 0..GROUPS {
            if let Some(faces) = faces.get_mut(group).filter(|_| own.has(Class::SOLID)) {
                self.cull_covered(isa, Face::ALL[group], faces);
                self.cubes(isa, Face::ALL[group], faces);
                let first = out.quads.len();
                out.quads.extend(self.merger.quads(Face::ALL[group], self.blocks));
                for quad in out.quads[first..].iter_mut().take_while(|_| self.blocks.is_wide) {
                    *quad = quad.with_block(own.get(quad.local()));
                }
            }
            if !self.groups[group].is_empty() {
                out.quads.append(&mut self.groups[group]);
            }
            out.ends[group] = out.quads.len() as u32;
        }
    }

    /// Merges and shades the sides of cubes, whose quads the merger then holds.
    #[inline(always)]
    fn cubes<I: Isa>(&mut self, isa: I, face: Face, faces: &Mask) {
        self.merger.merge(isa, (face, faces), &self.layers, &self.joins);
        self.shading.sides(isa, face, self.merger);
    }
}

//! The last step: what a quad gets from its block's glow, and from its place in the world.
//!
//! Few quads get anything, and sections with none of their blocks skip this step. Faces have merged
//! with no regard to biomes, so a quad that spans several colours is cut up here:
//!
//! ```text
//!   a a a b        ┌─────┬─┐     rows with the same colours stay together,
//!   a a a b   ──►  ├───┬─┴─┤     and so do the runs of one colour in them
//!   a a b b        └───┴───┘
//! ```

use voxrt_core::internal::{
    BiomeTint, Class, Classes, MapBiomesExt, MaskedSection, SurfaceExt, TintSampler, TraitsExt,
};
use voxrt_core::{BlockTable, Face, Offset, SectionMap, SectionPos};

use super::fluid_surface::CellLifts;
use super::fluids::lifts_of;
use crate::corners::{FULL_LEVEL, LEVEL_MASK, SKY_SHIFT, from_corners};
use crate::{Lighting, PackedMesh, PackedQuad, QuadExtras};

/// What all quads of one [`PackedQuad::kind`] get.
#[derive(Clone, Copy, Default)]
struct Finish {
    /// Whether they get anything.
    is_needed: bool,
    /// The tint at whose changes they are cut.
    tint: Option<BiomeTint>,
    /// Whether they wear that tint. If not, their overlay does, which must keep their shape.
    is_tinted: bool,
    is_upper_half: bool,
    offset: Option<Offset>,
    glow: Option<Glow>,
}

/// The least light of a quad, in quarters.
#[derive(Clone, Copy)]
struct Glow {
    /// In red, green and blue.
    block: [u8; 3],
    sky: u8,
}

pub struct Finisher<'a> {
    table: &'a BlockTable,
    map: &'a SectionMap,
    pos: SectionPos,
    /// `None` if nothing in the section has another colour than in plains.
    tints: Option<TintSampler<'a>>,
    is_lit: bool,
    /// Sorted by cell.
    lifts: &'a [CellLifts],
}

const TINTS: [BiomeTint; 4] =
    [BiomeTint::Grass, BiomeTint::Foliage, BiomeTint::DryFoliage, BiomeTint::Water];

impl<'a> Finisher<'a> {
    /// `None` if no quad of the section can get anything.
    #[inline]
    pub fn new(
        map: &'a SectionMap,
        own: &MaskedSection,
        pos: SectionPos,
        lighting: Lighting,
        lifts: &'a [CellLifts],
    ) -> Option<Self> {
        let mut tints = None;
        if own.classes().meets(Classes::of([Class::TINTED, Class::WATER])) {
            let sampler = TintSampler::new(map, pos);
            let is_plains = |tint| sampler.uniform(tint) == Some(plains_colour(map, tint));
            tints = (!TINTS.into_iter().all(is_plains)).then_some(sampler);
        }
        let is_needed = tints.is_some() || own.has(Class::GLOWS_OR_MOVES) || !lifts.is_empty();
        let is_lit = lighting != Lighting::None;
        is_needed.then(|| Self { table: map.table(), map, pos, tints, is_lit, lifts })
    }

    #[inline(never)]
    pub fn finish(&mut self, mesh: &mut PackedMesh) {
        let mut finishes = Finishes::new();
        let mut first_to_cut = None;
        for index in 0..mesh.quads.len() {
            let quad = mesh.quads[index];
            let finish = finishes.get(quad, self);
            if !finish.is_needed {
                continue;
            }
            if let Some(glow) = finish.glow {
                glow.apply(&mut mesh.quads[index], mesh.colours.get_mut(index));
            }
            let mut extras = self.shift_of(quad, &finish);
            match self.only_colour(quad, &finish) {
                Some(colour) => extras = extras.with_tint(colour.filter(|_| finish.is_tinted)),
                None => first_to_cut = first_to_cut.or(Some(index)),
            }
            if extras != QuadExtras::NONE {
                mesh.extras.resize(mesh.quads.len(), QuadExtras::NONE);
                mesh.extras[index] = extras;
            }
        }
        if let Some(first) = first_to_cut {
            self.cut_by_colour(mesh, first, &mut finishes);
        }
    }

    fn shift_of(&self, quad: PackedQuad, finish: &Finish) -> QuadExtras {
        if let Some(offset) = finish.offset {
            return QuadExtras::of_offset(offset.at(self.pos.block(quad.local())));
        }
        let cell = quad.local().index() as u16;
        match (quad.facing(), quad.is_fluid()) {
            (Some(face), true) => match self.lifts.binary_search_by_key(&cell, |it| it.cell) {
                Ok(found) => QuadExtras::of_lifts(lifts_of(face, self.lifts[found].lifts)),
                Err(_) => QuadExtras::NONE,
            },
            _ => QuadExtras::NONE,
        }
    }

    /// The colour of all of a quad's cells, as [`Self::colour`] gives it, if they have one.
    fn only_colour(&mut self, quad: PackedQuad, finish: &Finish) -> Option<Option<[u8; 3]>> {
        let (Some(tint), Some(tints)) = (finish.tint, &self.tints) else { return Some(None) };
        let is_level = matches!(quad.facing(), Some(Face::Up | Face::Down));
        let y = quad.cell()[1] as i32 - i32::from(finish.is_upper_half);
        let is_uniform = tints.uniform(tint).is_some()
            || (is_level && tints.uniform_in_layer(tint, y).is_some());
        let first = self.colour(quad, finish, [0, 0]);
        let [width, height] = if is_uniform { [1, 1] } else { quad.size() };
        let mut others = (1..width * height).map(|cell| [cell % width, cell / width]);
        others.all(|along| self.colour(quad, finish, along) == first).then_some(first)
    }

    /// The colour of the cell that lies so far along a quad's edges, or `None` for that of plains.
    fn colour(&mut self, quad: PackedQuad, finish: &Finish, along: [u32; 2]) -> Option<[u8; 3]> {
        let tint = finish.tint?;
        let [x, y, z] = quad.part(along, [1, 1]).cell();
        let y = y as i32 - i32::from(finish.is_upper_half);
        let colour = self.tints.as_mut()?.colour(tint, x as usize, y, z as usize);
        (colour != plains_colour(self.map, tint)).then_some(colour)
    }

    /// Replaces each quad that spans several colours, from one index on, by its parts.
    #[cold]
    fn cut_by_colour(&mut self, mesh: &mut PackedMesh, first: usize, finishes: &mut Finishes) {
        mesh.extras.resize(mesh.quads.len(), QuadExtras::NONE);
        let quads = mesh.quads.split_off(first);
        let extras = mesh.extras.split_off(first);
        let colours = mesh.colours.split_off(first.min(mesh.colours.len()));
        let old_ends = mesh.ends;
        for (number, (quad, extras)) in quads.into_iter().zip(extras).enumerate() {
            let finish = finishes.get(quad, self);
            let mut add = |quad, extras| {
                mesh.quads.push(quad);
                mesh.extras.push(extras);
                mesh.colours.extend(colours.get(number));
            };
            if self.only_colour(quad, &finish).is_some() {
                add(quad, extras);
            } else {
                self.for_each_part(quad, &finish, &mut |part, colour| {
                    add(part, extras.with_tint(colour.filter(|_| finish.is_tinted)));
                });
            }
            for (end, old_end) in mesh.ends.iter_mut().zip(old_ends) {
                if old_end as usize == first + number + 1 {
                    *end = mesh.quads.len() as u32;
                }
            }
        }
    }

    /// Cuts a quad as the module's picture shows.
    fn for_each_part(
        &mut self,
        quad: PackedQuad,
        finish: &Finish,
        add: &mut dyn FnMut(PackedQuad, Option<[u8; 3]>),
    ) {
        let [width, height] = quad.size();
        let mut rows = [[None; 16]; 16];
        for cell in 0..width * height {
            let [column, row] = [cell % width, cell / width];
            rows[row as usize][column as usize] = self.colour(quad, finish, [column, row]);
        }
        let mut row = 0;
        for band in rows[..height as usize].chunk_by(|one, next| one == next) {
            let mut column = 0;
            for run in band[0][..width as usize].chunk_by(|one, next| one == next) {
                add(quad.part([column, row], [run.len() as u32, band.len() as u32]), run[0]);
                column += run.len() as u32;
            }
            row += band.len() as u32;
        }
    }

    #[inline(never)]
    fn work_out(&self, quad: PackedQuad) -> Finish {
        let block = quad.block();
        let traits = self.table.traits(block);
        let quads = &self.table.model(block).quads;
        let model_quad = quad.model_quad().and_then(|number| quads.get(number));
        let tint_of = |surface: u8| {
            let surface = self.table.surfaces(block).get(usize::from(surface))?;
            surface.biome_tint().filter(|_| self.tints.is_some())
        };
        let own_tint = tint_of(model_quad.map_or(quad.fluid_surface(), |it| it.surface));
        let mut on_same_side =
            quads.iter().filter(|it| traits.merges() && it.cull == quad.facing());
        let shared_tint = on_same_side.find_map(|it| tint_of(it.surface));

        let floor = if traits.is_full_bright { 15 } else { model_quad.map_or(0, |it| it.emission) };
        let block_floor = traits.emission_colour.map(|level| 4 * level.max(floor));
        let glows = self.is_lit && block_floor != [0; 3];
        let mut finish = Finish {
            is_needed: false,
            tint: own_tint.or(shared_tint),
            is_tinted: own_tint.is_some(),
            is_upper_half: traits.is_upper_half(),
            offset: traits.model_offset.filter(|_| !quad.is_fluid()),
            glow: glows.then_some(Glow { block: block_floor, sky: 4 * floor }),
        };
        let may_be_lifted = quad.is_fluid() && !self.lifts.is_empty();
        finish.is_needed =
            finish.tint.is_some() || finish.offset.is_some() || glows || may_be_lifted;
        finish
    }
}

fn plains_colour(map: &SectionMap, tint: BiomeTint) -> [u8; 3] {
    map.biome_palette().map_or(tint.default_colour(), |palette| palette.default_colour(tint))
}

impl Glow {
    /// Raises the light at a quad's corners to this. Nothing shades a quad that glows.
    fn apply(self, quad: &mut PackedQuad, colours: Option<&mut [[u8; 4]; 4]>) {
        let brightest = self.block.into_iter().fold(0, u8::max);
        let raised = |corner: u16, shift: u32, floor: u8| {
            ((corner >> shift) & LEVEL_MASK).max(u16::from(floor).min(FULL_LEVEL)) << shift
        };
        let corners = quad
            .corner_bits()
            .map(|corner| raised(corner, 0, brightest) | raised(corner, SKY_SHIFT, self.sky));
        let heights = quad.corners_word() ^ quad.shading();
        quad.set_shading(from_corners(corners) | heights);
        for corner in colours.into_iter().flatten() {
            for (level, floor) in corner.iter_mut().zip(self.block) {
                *level = floor.max(*level);
            }
        }
    }
}

/// The finishes that were last asked for, each with its kind of quad. A mesh has few kinds.
struct Finishes([Option<(u64, Finish)>; SLOTS]);

const SLOTS: usize = 64;

impl Finishes {
    fn new() -> Self {
        Self([None; _])
    }

    #[inline(always)]
    fn get(&mut self, quad: PackedQuad, finisher: &Finisher) -> Finish {
        let kind = quad.kind();
        let slot = &mut self.0[quad.kind_slot::<SLOTS>()];
        match slot {
            Some((known, finish)) if *known == kind => *finish,
            _ => slot.insert((kind, finisher.work_out(quad))).1,
        }
    }
}

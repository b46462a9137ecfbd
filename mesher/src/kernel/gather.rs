//! Finding the light and the shade that a section's faces can see, and where they change.

use voxrt_core::internal::{Channel, Class, Isa, LevelsRef, LightMapExt, Mask, SectionLight};
use voxrt_core::{LightMap, SectionPos};

use super::borrowed_light::lend_light;
use super::breaks::{Earlier, Search, Span};
use super::faces::DrawnExtent;
use super::neighbourhood::{Neighbourhood, OFFSETS, Slots};
use super::staging::{FieldSources, Inputs, Shades, Union};
use super::{CHANNELS, ScratchArrays};
use crate::{Lighting, MeshOptions};

static DARK: SectionLight = SectionLight::dark(SectionPos::new(0, 0, 0));

impl ScratchArrays {
    /// Fills the fields and their breaks, and returns how many fields there are.
    #[inline(always)]
    pub(super) fn gather_fields<I: Isa>(
        &mut self,
        isa: I,
        around: &Neighbourhood,
        light: Option<&LightMap>,
        options: MeshOptions,
        extent: &DrawnExtent,
    ) -> usize {
        let touched = Slots::touched_by(extent);
        let mut solid = [&Mask::EMPTY; 27];
        let mut just_solid_shades = true;
        let mut lights = [&DARK; 27];
        for slot in touched.iter() {
            let section = around.sections[slot];
            solid[slot] = section.mask(Class::SOLID);
            // A section that is not loaded is solid, so that it hides faces, but it shades nothing.
            just_solid_shades &= !section.has(Class::SHADES_LIKE_SOLID) && !section.is_unknown();
            if let Some(light) = light {
                lights[slot] = light.get(around.pos.offset(OFFSETS[slot]));
            }
        }
        let mut shading;
        let shades = if !options.ambient_occlusion {
            Shades::Nothing
        } else if just_solid_shades {
            Shades::Solid
        } else {
            shading = [Union([&Mask::EMPTY; 2]); 27];
            for slot in touched.iter().filter(|&slot| !around.sections[slot].is_unknown()) {
                shading[slot].0 =
                    [solid[slot], around.sections[slot].mask(Class::SHADES_LIKE_SOLID)];
            }
            Shades::These(&shading)
        };

        for (pass, channels) in CHANNELS.into_iter().enumerate() {
            let mut planes = [[LevelsRef::uniform(0); 27]; 2];
            let is_lit = find_channels(&lights, touched, channels, &mut planes);
            let sources = FieldSources {
                channels: [is_lit[0].then_some(&planes[0]), is_lit[1].then_some(&planes[1])],
                has_light: light.is_some(),
                solid: &solid,
                shades,
            };
            self.staging.fill(isa, &mut self.fields[pass], &sources, extent);
            if around.classes.has(Class::BORROWS_LIGHT) {
                lend_light(around, &planes, extent, &mut self.staging, &mut self.fields[pass]);
            }
            if options.merge {
                self.find_breaks(isa, pass, options, extent);
            }
            // Where the first pass finds no block light, there is none to colour.
            let needs_colour = is_lit[0] && light.is_some_and(LightMap::is_coloured);
            if pass == 0 && !needs_colour {
                return 1;
            }
        }
        CHANNELS.len()
    }

    #[inline(always)]
    fn find_breaks<I: Isa>(
        &mut self,
        isa: I,
        pass: usize,
        options: MeshOptions,
        extent: &DrawnExtent,
    ) {
        let Self { staging, fields, smooth_breaks, flat_breaks, .. } = self;
        let field = &fields[pass];
        // Every pass must make the same quads, so a change in any field parts faces in all.
        let earlier = if pass == 0 { Earlier::Replace } else { Earlier::Keep };
        if options.lighting == Lighting::Flat {
            smooth_breaks.find(
                isa,
                field,
                staging,
                &extent.layers,
                Search { inputs: Inputs::SHADES, span: Span::Three, earlier },
            );
            flat_breaks.find(
                isa,
                field,
                staging,
                &extent.layers,
                Search { inputs: Inputs::LIGHT, span: Span::One, earlier },
            );
        } else {
            smooth_breaks.find(
                isa,
                field,
                staging,
                &extent.layers,
                Search { inputs: Inputs::ALL, span: Span::Three, earlier },
            );
        }
    }
}

/// Finds the planes of two channels in the given sections, and says of each whether it has any light.
#[inline(always)]
fn find_channels<'a>(
    lights: &[&'a SectionLight; 27],
    slots: Slots,
    channels: [Channel; 2],
    planes: &mut [[LevelsRef<'a>; 27]; 2],
) -> [bool; 2] {
    let mut is_lit = [false; 2];
    for slot in slots.iter() {
        for (which, channel) in channels.into_iter().enumerate() {
            let levels = lights[slot].levels(channel);
            planes[which][slot] = levels;
            is_lit[which] |= levels.as_uniform() != Some(0);
        }
    }
    is_lit
}

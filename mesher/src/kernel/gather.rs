//! Finding the light and the shade that a section's faces can see, and where they change.

use std::ops::Range;

use voxrt_core::kernel::{Class, Isa, Levels, Mask};
use voxrt_core::{LightMap, SectionLight, SectionPos};

use super::around::{Around, OFFSETS, in_slabs, slots};
use super::field::{LIGHT, SHADE, SOLID, Source, Sources};
use super::{CHANNELS, Scratch};
use crate::{Lighting, MeshOptions};

impl Scratch {
    /// Fills the fields and their breaks, and returns how many fields there are.
    #[inline(always)]
    pub(super) fn gather<I: Isa>(
        &mut self,
        isa: I,
        (around, light, pos): (&Around, Option<&LightMap>, SectionPos),
        options: MeshOptions,
        (layers, busy): (&Range<usize>, [u16; 4]),
    ) -> usize {
        static DARK: SectionLight = SectionLight::dark(SectionPos::new(0, 0, 0));
        // Only the sections that a face touches are looked at.
        let mut seen = in_slabs(0b010_111_010, [layers.start == 0, true, layers.end == 16]);
        for (busy, corner) in busy.into_iter().zip([0, 2, 6, 8]) {
            seen |= in_slabs(1 << corner, [busy & 1 != 0, busy != 0, busy >> 15 != 0]);
        }
        let [mut solid, mut shade]: [Source<1>; 2] = [[bytemuck::cast_ref(&Mask::EMPTY); 27]; 2];
        let (mut lights, mut are_alike) = ([&DARK; 27], true);
        for slot in slots(seen) {
            solid[slot] = bytemuck::cast_ref(around.sections[slot].mask(Class::SOLID));
            shade[slot] = bytemuck::cast_ref(around.sections[slot].mask(Class::SHADES));
            are_alike &= std::ptr::eq(solid[slot], shade[slot]);
            if let Some(light) = light {
                lights[slot] = light.get(pos.offset(OFFSETS[slot]));
            }
        }
        if options.ambient_occlusion && around.classes.has(Class::SHADES_PARTLY) {
            self.octants.gather(around);
        }
        let mut passes = 1;
        for (pass, field) in self.fields.iter_mut().enumerate() {
            let (mut levels, mut is_lit) = ([[&Levels::constant(0).0; 27]; 2], [false; 2]);
            for slot in slots(seen) {
                for (at, channel) in CHANNELS[pass].into_iter().enumerate() {
                    levels[at][slot] = &lights[slot].levels(channel).0;
                    is_lit[at] |= !std::ptr::eq(levels[at][slot], &Levels::constant(0).0);
                }
            }
            let sources = Sources {
                light: [is_lit[0].then_some(&levels[0]), is_lit[1].then_some(&levels[1])],
                solid: light.map(|_| &solid),
                shade: options.ambient_occlusion.then_some(if are_alike { &solid } else { &shade }),
            };
            field.gather(isa, &mut self.staging, &sources, layers, busy);
            let levels = (1 << LIGHT.end) - 1;
            let is_flat = options.lighting == Lighting::Flat;
            let averaged = if is_flat { 1 << SHADE } else { levels | 1 << SOLID | 1 << SHADE };
            let both = [(&mut self.smooth, averaged), (&mut self.flat, levels)];
            let count = usize::from(options.merge) << u8::from(is_flat);
            for (breaks, sources) in both.into_iter().take(count) {
                breaks.find(isa, (field, &self.staging), sources, layers, pass > 0);
            }
            if pass == 0 && !(is_lit[0] && light.is_some_and(LightMap::is_coloured)) {
                break;
            }
            passes = pass + 1;
        }
        passes
    }
}

//! Chooses the colours and materials of a `.vox` file that is written.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::replace;

use color_quant::NeuQuant;

use crate::export::{Look, Loss, Losses, Model};

/// A voxel's entry is a byte, of which 0 is no voxel.
const MAX_ENTRIES: usize = 255;
const OPAQUE: u8 = u8::MAX;
/// Glass that is any clearer is read back with this alpha.
const MIN_GLASS_ALPHA: u8 = 32;
/// About how many colours the quantiser is shown. It learns too little from a few hundred.
const SAMPLES: usize = 1 << 15;

pub(super) struct Palette {
    pub entries: Vec<Look>,
    /// For each of the model's ids, its entry as voxels count them: from 1, and 0 for no voxel.
    pub entry_of_id: Vec<u8>,
}

impl Palette {
    pub fn of(model: &Model, losses: &mut Losses) -> Self {
        let mut cells = BTreeMap::<Look, u64>::new();
        for (_, block) in model.used_blocks() {
            *cells.entry(as_material(block.look)).or_default() += block.cells;
        }
        let mut entries = Vec::from_iter(cells.keys().copied());
        entries.sort_by_key(|look| Reverse(cells[look]));
        if entries.len() > MAX_ENTRIES {
            entries = quantised(&entries);
        }

        let mut entry_of_id = vec![0; model.blocks.len()];
        let (mut reduced, mut changed) = (0, 0);
        for (id, block) in model.used_blocks() {
            let wanted = as_material(block.look);
            let unlikeness =
                |look: &Look| (look.distance(wanted), look.emission.abs_diff(wanted.emission));
            let nearest = (1..=u8::MAX).zip(&entries).min_by_key(|(_, look)| unlikeness(look));
            let (entry, &look) = nearest.expect("a block that is used has an entry");
            entry_of_id[id] = entry;
            if !block.is_colour() {
                reduced += block.cells;
            }
            if look != wanted || (block.is_colour() && look != block.look) {
                changed += block.cells;
            }
        }
        losses.add(Loss::BlocksAsColours, reduced);
        losses.add(Loss::ChangedColours, changed);
        Self { entries, entry_of_id }
    }
}

/// The look that a material can give: it is matte, glass or gives light, and only glass has alpha.
fn as_material(look: Look) -> Look {
    let [red, green, blue, alpha] = look.colour;
    let is_glass = look.is_glass && look.emission == 0;
    let alpha = if is_glass { alpha.max(MIN_GLASS_ALPHA) } else { OPAQUE };
    Look { colour: [red, green, blue, alpha], is_glass, ..look }
}

/// As many of some looks as a palette has room for, which stand for all. The commonest come first.
///
/// The quantiser groups them. The commonest of each group and of each material is kept as it is.
fn quantised(looks: &[Look]) -> Vec<Look> {
    const MATERIALS: usize = 3;
    const GROUPS: usize = MAX_ENTRIES - MATERIALS;
    let material = |look: &Look| if look.is_glass { 0 } else { 1 + u8::from(look.emission == 0) };
    // The material takes the place of alpha, which tends to give lamps and glass groups of their own.
    let sample = |look: &Look| {
        let [red, green, blue, _] = look.colour;
        [red, green, blue, material(look) * (u8::MAX / 2)]
    };
    let samples = Vec::from_iter(looks.iter().map(sample).cycle().take(SAMPLES.max(looks.len())));
    let quantiser = NeuQuant::new(1, GROUPS, samples.as_flattened());

    let (mut has_group, mut has_material) = ([false; GROUPS], [false; MATERIALS]);
    let is_first = |look: &&Look| {
        let had_group = replace(&mut has_group[quantiser.index_of(&sample(look))], true);
        let had_material = replace(&mut has_material[usize::from(material(look))], true);
        !had_group || !had_material
    };
    let (firsts, others): (Vec<Look>, Vec<Look>) = looks.iter().partition(is_first);
    // Groups that stayed empty leave room for more.
    firsts.into_iter().chain(others).take(MAX_ENTRIES).collect()
}

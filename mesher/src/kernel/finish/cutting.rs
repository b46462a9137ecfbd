//! Faces have merged with no regard to biomes, so a quad that spans several colours is cut up:
//!
//! ```text
//!   a a a b        ┌─────┬─┐     rows with the same colours stay together,
//!   a a a b   ──►  ├───┬─┴─┤     and so do the runs of one colour in them
//!   a a b b        └───┴───┘
//! ```

use std::ops::Range;

use super::block::TintedQuad;
use super::tints::SectionTints;
use crate::extras::TintWord;
use crate::{PackedMesh, PackedQuad, QuadExtras};

/// Replaces the quads at some indices, which are in order, by their parts. `uncut` is room for a copy.
pub fn cut_by_colour(
    mesh: &mut PackedMesh,
    to_cut: &[(usize, TintedQuad)],
    tints: &mut SectionTints,
    uncut: &mut PackedMesh,
) {
    let count = mesh.quads.len();
    mesh.extras.resize(count, QuadExtras::NONE);
    uncut.clear();
    uncut.quads.append(&mut mesh.quads);
    uncut.extras.append(&mut mesh.extras);
    uncut.colours.append(&mut mesh.colours);
    let uncut_ends = mesh.ends;

    let mut next = 0;
    for &(index, tinted) in to_cut {
        copy_quads(uncut, next..index, mesh);
        next = index + 1;
        let before = mesh.quads.len();
        // It may have been given a glow since.
        let tinted = TintedQuad { quad: uncut.quads[index], ..tinted };
        for_each_part(tinted, tints, |part, colour| {
            mesh.quads.push(part);
            let extras = uncut.extras[index];
            mesh.extras.push(if tinted.wears_tint { extras.with_tint(colour) } else { extras });
            mesh.colours.extend(uncut.colours.get(index));
        });
        let added = (mesh.quads.len() - before - 1) as u32;
        for (end, uncut_end) in mesh.ends.iter_mut().zip(uncut_ends) {
            *end += if index < uncut_end as usize { added } else { 0 };
        }
    }
    copy_quads(uncut, next..count, mesh);
}

fn copy_quads(from: &PackedMesh, indices: Range<usize>, to: &mut PackedMesh) {
    to.quads.extend_from_slice(&from.quads[indices.clone()]);
    to.extras.extend_from_slice(&from.extras[indices.clone()]);
    to.colours.extend_from_slice(from.colours.get(indices).unwrap_or_default());
}

/// Cuts a quad as the module's picture shows.
fn for_each_part(
    tinted: TintedQuad,
    tints: &mut SectionTints,
    mut add: impl FnMut(PackedQuad, TintWord),
) {
    let [width, height] = tinted.quad.size().map(|cells| cells as usize);
    let mut rows = [[TintWord::AS_IN_PLAINS; 16]; 16];
    for (row, colours) in (0..).zip(&mut rows[..height]) {
        for (column, colour) in (0..).zip(&mut colours[..width]) {
            *colour = tints.colour_along(tinted, [column, row]);
        }
    }
    let mut row = 0;
    for band in rows[..height].chunk_by(|one, next| one[..width] == next[..width]) {
        let mut column = 0;
        for run in band[0][..width].chunk_by(|one, next| one == next) {
            add(tinted.quad.part([column, row], [run.len() as u32, band.len() as u32]), run[0]);
            column += run.len() as u32;
        }
        row += band.len() as u32;
    }
}

//! Parting the quads that lie in one another.
//!
//! The game tells those apart by the order of drawing, and by culling back faces. A ray tracer has
//! neither: it shows one of them at random, in the other's shadow. So in a textured file:
//!
//! - Of two *twins*, which show one picture back to back as a plant's faces do, one is left out. The
//!   other is seen from both sides.
//! - Any other cutout or translucent quad that lies in an earlier one, as a grass block's overlay
//!   does, is lifted off it.

use foldhash::HashMap;
use glam::{Vec2, Vec3};
use voxrt_core::Layer;

use super::quad::Quad;

/// How far a quad is lifted, in blocks. It is a sixteenth of one of the game's texels.
const LIFT: f32 = 1.0 / 256.0;
const SECTION_SIDE: f32 = 16.0;

/// Parts the quads of a section, which are in the order of their layers. Gives those that are left,
/// each with whether it also stands for a twin.
pub fn parted(quads: impl Iterator<Item = Quad>) -> Vec<(Quad, bool)> {
    let mut kept: Vec<(Quad, bool)> = Vec::new();
    let mut by_place = HashMap::<_, Vec<usize>>::default();
    for mut quad in quads {
        let is_solid = quad.drawn_in() == Layer::Opaque;
        let earlier = by_place.entry(place_of(&quad)).or_default();
        let twin = earlier.iter().find(|&&other| !is_solid && are_twins(&kept[other].0, &quad));
        if let Some(&twin) = twin {
            kept[twin].1 = true;
            continue;
        }
        let front = front_of(&quad);
        let lifts =
            if is_solid { 0 } else { earlier.len().max(may_meet_next_section(&quad).into()) };
        for vertex in &mut quad.vertices {
            vertex.position = (Vec3::from(vertex.position) + front * LIFT * lifts as f32).into();
            // The game lights a plant as if it faced up, which would leave its back in the dark.
            if front != Vec3::ZERO && front.dot(vertex.normal.into()) < 0.5 {
                vertex.normal = front.into();
            }
        }
        earlier.push(kept.len());
        kept.push((quad, false));
    }
    kept
}

/// Where a quad lies, whichever way it looks.
fn place_of(quad: &Quad) -> [[i32; 3]; 4] {
    /// Enough to tell a waterlogged block's side from the water just behind it.
    const STEPS_PER_BLOCK: f32 = 4096.0;
    let in_steps = |at: f32| (at * STEPS_PER_BLOCK).round() as i32;
    let mut corners = quad.vertices.map(|vertex| vertex.position.map(in_steps));
    corners.sort_unstable();
    corners
}

/// Whether two quads in one place show the same part of one texture, to opposite sides.
fn are_twins(one: &Quad, other: &Quad) -> bool {
    let is_in_other = |uv: [f32; 2]| {
        other.vertices.iter().any(|vertex| Vec2::from(uv).abs_diff_eq(vertex.uv.into(), 1e-4))
    };
    (one.texture, one.layer) == (other.texture, other.layer)
        && one.texture != 0
        && front_of(one).dot(front_of(other)) < 0.0
        && one.vertices.iter().all(|vertex| is_in_other(vertex.uv))
}

/// Whether it is a cutout in a side of its section, where the next one's leaves may have a twin.
fn may_meet_next_section(quad: &Quad) -> bool {
    let lies_at = |axis: usize, at| quad.vertices.iter().all(|vertex| vertex.position[axis] == at);
    quad.drawn_in() == Layer::Cutout
        && (0..3).any(|axis| lies_at(axis, 0.0) || lies_at(axis, SECTION_SIDE))
}

/// The way that a quad looks, by its winding. It is zero if the quad has no area.
fn front_of(quad: &Quad) -> Vec3 {
    let [first, second, third, fourth] = quad.vertices.map(|vertex| Vec3::from(vertex.position));
    (third - first).cross(fourth - second).normalize_or_zero()
}

//! The cracks on a block that is being broken. Their sheet has a tile of 16×16 for each of ten stages.

use glam::{DAffine3, DVec3};
use voxrt_runtime::World;

use crate::Crack;
use crate::mesh::{MeshBuilder, Paint, face_axes};
use crate::sheets::{SheetId, grain};
use crate::skin::{CLEAR, Rect, SIDE, Sheet, Texel};

const STAGES: usize = 10;
const TILE_SIDE: usize = 16;
const DARK: Texel = [28, 26, 24, u8::MAX];
/// The blocks by which cracks stand off from what they cover.
const GAP: f64 = 0.004;
/// The ways that cracks run from the middle of a face, each with the stage at which it starts.
const RAYS: [([f64; 2], usize); 7] = [
    ([0.9, -0.4], 0),
    ([-0.7, -0.7], 0),
    ([-0.2, 1.0], 1),
    ([-1.0, 0.3], 3),
    ([0.7, 0.7], 4),
    ([0.2, -1.0], 5),
    ([1.0, 0.2], 6),
];

fn tile(stage: usize) -> Rect {
    let to_a_row = SIDE / TILE_SIDE;
    Rect::new(stage % to_a_row * TILE_SIDE, stage / to_a_row * TILE_SIDE, TILE_SIDE, TILE_SIDE)
}

pub fn paint() -> Sheet {
    let mut texels = [CLEAR; SIDE * SIDE];
    for stage in 0..STAGES {
        for (ray, (way, first_stage)) in RAYS.into_iter().enumerate() {
            let length = (2 * (stage + 1)).saturating_sub(2 * first_stage);
            for [x, y] in jagged_line(ray, way).take(length) {
                texels[tile(stage).index(x, y)] = DARK;
            }
        }
    }
    texels
}

/// The texels from the middle of a tile to its edge, straying to either side on the way.
fn jagged_line(ray: usize, [right, down]: [f64; 2]) -> impl Iterator<Item = [usize; 2]> {
    let mut point = [TILE_SIDE as f64 / 2.0; 2];
    (0..).map_while(move |step: usize| {
        let stray = (f64::from(grain(ray * SIDE + step / 2)) - 3.5) / 4.0;
        point[0] += 0.7 * (right - down * stray);
        point[1] += 0.7 * (down + right * stray);
        let is_inside = point.iter().all(|along| (0.0..TILE_SIDE as f64).contains(along));
        is_inside.then(|| point.map(|along| along as usize))
    })
}

/// Covers the outline of a block.
pub fn draw(mesh: &mut MeshBuilder, world: &World, crack: Crack) {
    let stage = ((crack.progress * STAGES as f32) as usize).min(STAGES - 1);
    let tile = tile(stage);
    let cell = crack.position;
    let corner = DVec3::new(cell.x.into(), cell.y.into(), cell.z.into());
    let placing = DAffine3::from_translation(corner - mesh.origin);
    mesh.start(SheetId::CRACKS, Paint::lit_at(world, corner + DVec3::new(0.5, 1.0, 0.5)));
    for shape in world.blocks().outline(world.get_block(cell)) {
        let min = DVec3::from(shape.min) - GAP;
        let max = DVec3::from(shape.max) + GAP;
        mesh.add_box(&placing, min, max, &|face| {
            // A face shows the part of the tile that it would have if it were part of a whole cube's.
            let span = |axis: DVec3, start: usize| {
                let texel = |point: DVec3| ((point - 0.5).dot(axis) + 0.5).clamp(0.0, 1.0);
                let [from, to] =
                    [min, max].map(|point| start as f64 + TILE_SIDE as f64 * texel(point));
                [from.min(to), from.max(to)]
            };
            let [rightward, downward] = face_axes(face);
            let [left, right] = span(rightward, tile.left);
            let [top, bottom] = span(downward, tile.top);
            [left, top, right, bottom]
        });
    }
}

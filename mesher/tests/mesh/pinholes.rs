//! Where one quad's corner lies on another's edge, rounding must leave no pixel uncovered.

use voxrt_core::*;
use voxrt_mesher::*;

use crate::{Scene, exact, triangles_of};

/// The pixels along each side of a picture.
const SIZE: i64 = 384;
/// Vertices are snapped to a sixteenth of a pixel, the coarsest that OpenGL allows.
const SUBPIXELS: i64 = 16;

/// A floor whose top merges into quads of many sizes, around the shade of a few blocks.
fn floor_of(block: &str) -> Scene {
    let floor = Scene::new().with([0, 0, 0], [15, 0, 15], block);
    floor.and([8, 1, 8], "stone").and([5, 1, 10], "stone").and([10, 1, 4], "stone")
}

/// Projects a point in perspective. The camera looks down at a slant, and sees only the floor.
fn project([x, y, z]: [f32; 3], turn: f32) -> [i64; 2] {
    const DISTANCE: f32 = 30.0;
    const PIXELS_PER_BLOCK: f32 = 47.3;
    let (sin, cos) = turn.sin_cos();
    let (tilt_sin, tilt_cos) = (0.1 * turn).sin_cos();
    let right = (x - 8.0) * cos - (z - 8.0) * sin;
    let ahead = (x - 8.0) * sin + (z - 8.0) * cos;
    let down = ahead * tilt_cos - (y - 1.0) * tilt_sin;
    let depth = DISTANCE - ahead * tilt_sin - (y - 1.0) * tilt_cos;
    [right, down].map(|blocks| {
        let pixels = blocks * PIXELS_PER_BLOCK * DISTANCE / depth + SIZE as f32 / 2.0;
        (pixels * SUBPIXELS as f32).round() as i64
    })
}

/// Marks the pixels whose middles lie in a triangle that faces the camera, or on its edge.
fn rasterise(corners: [[i64; 2]; 3], covered: &mut [bool]) {
    let span = |axis: usize| {
        let pixels = corners.map(|corner| corner[axis] / SUBPIXELS);
        pixels.into_iter().min().unwrap().max(0)..(pixels.into_iter().max().unwrap() + 1).min(SIZE)
    };
    for y in span(1) {
        for x in span(0) {
            let [middle_x, middle_y] = [x, y].map(|pixel| pixel * SUBPIXELS + SUBPIXELS / 2);
            covered[(y * SIZE + x) as usize] |= (0..3).all(|edge| {
                let [from_x, from_y] = corners[edge];
                let [to_x, to_y] = corners[(edge + 1) % 3];
                (to_x - from_x) * (middle_y - from_y) <= (to_y - from_y) * (middle_x - from_x)
            });
        }
    }
}

/// The pixels that no triangle of any layer covers, from eight cameras.
fn pinholes(scene: &Scene, options: &TriangleOptions) -> usize {
    let mesh = triangles_of(&scene.mesh(), scene.0.table(), options);
    let mut holes = 0;
    for camera in 1..=8 {
        let mut covered = vec![false; (SIZE * SIZE) as usize];
        for layer in Layer::ALL.map(|layer| mesh.layer(layer)) {
            for triangle in layer.indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| layer.positions[index as usize]);
                // A hole in the floor's top would show the inside of the world.
                if corners.iter().all(|[_, y, _]| *y > 0.5) {
                    rasterise(
                        corners.map(|corner| project(corner, camera as f32 * 0.37)),
                        &mut covered,
                    );
                }
            }
        }
        holes += covered.iter().filter(|&&covered| !covered).count();
    }
    holes
}

#[test]
fn default_triangles_have_no_pinholes_where_exact_ones_do() {
    for block in ["stone", "oak_leaves", "lava"] {
        let scene = floor_of(block);
        assert_ne!(pinholes(&scene, &exact()), 0, "{block}");
        assert_eq!(pinholes(&scene, &TriangleOptions::default()), 0, "{block}");
    }
}

#[test]
fn translucent_quads_do_not_overlap_and_so_blend_once() {
    let scene = floor_of("water");
    let grown = triangles_of(&scene.mesh(), scene.0.table(), &TriangleOptions::default());
    assert!(!grown.translucent.indices.is_empty());
    assert_eq!(grown.translucent, scene.triangles().translucent);
}

#[test]
fn a_hosts_layout_grows_as_the_triangles_do_in_every_convention() {
    let scene = floor_of("oak_leaves");
    let mesh = scene.mesh();
    let position = VertexAttribute::new(Attribute::Position, VertexFormat::Float32, 3, 0);
    let layout = VertexLayout::new(12, &[position]).unwrap();
    let grown = triangles_of(&mesh, scene.0.table(), &TriangleOptions::default());
    for &convention in Convention::ALL {
        let mut options = TriangleOptions::default();
        options.convention = convention;
        for layer in Layer::ALL {
            let expected: Vec<_> = grown
                .layer(layer)
                .positions
                .iter()
                .map(|&position| convention.vector(position))
                .collect();
            let mut positions = vec![[0f32; 3]; expected.len()];
            let mut indices = vec![0; expected.len() / 4 * 6];
            let bytes = bytemuck::cast_slice_mut(&mut positions);
            layout.fill(&mesh, layer, scene.0.table(), &options, bytes, &mut indices).unwrap();
            assert_eq!(positions, expected, "{convention:?}");
        }
    }
}

#[test]
fn the_shaders_offer_the_same_overlap() {
    let value = format!("= 1.0 / {:.1};", 1.0 / TriangleOptions::DEFAULT_OVERLAP);
    for shader in [GLSL, WGSL] {
        let constant =
            shader.lines().find(|line| line.starts_with("const") && line.contains("VXR_OVERLAP"));
        assert!(constant.unwrap().ends_with(&value));
    }
}

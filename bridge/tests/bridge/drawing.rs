//! What a host is given to draw is safe to hand to a GPU, and comes a little in each frame.

use crate::*;

fn mesh(texture: u32, quads: usize) -> Render {
    let batch = Batch { texture, layer: Layer::Opaque, quads: vec![Quad::default(); quads] };
    Render::Mesh(SectionMesh { section: [0; 3], batches: vec![batch] })
}

#[test]
fn a_record_that_leaves_its_texture_or_names_none_is_dropped() {
    let pixels = |level, corner| {
        Render::Pixels(Pixels { texture: 0, level, corner, size: [2, 1], bytes: vec![0; 8] })
    };
    let good = [ATLAS, pixels(0, [2, 1]), pixels(1, [0, 0]), mesh(0, 1)];
    let bad = [
        pixels(0, [3, 1]),
        pixels(1, [0, 1]),
        pixels(2, [0, 0]),
        pixels(0, [u32::MAX; 2]),
        mesh(1, 1),
    ];
    let (taken, problems) = Pair::new().render(&[&good[..1], &bad, &good[1..]].concat());
    assert_eq!((&taken[..], problems.len()), (&good[..], bad.len()));
}

#[test]
fn a_mesh_that_is_larger_than_the_ring_comes_whole_over_several_frames() {
    let mut pair = Pair::new();
    let large = mesh(0, 100_000);
    assert_eq!(pair.render(&[ATLAS, large.clone()]).0, [ATLAS]);
    let frames = (1..20).find(|_| {
        pair.guest().render.flush().unwrap();
        pair.render(&[]).0 == [large.clone()]
    });
    assert!(matches!(frames, Some(2..=4)), "{frames:?}");
}

#[test]
fn the_overlay_is_one_picture_with_the_parts_that_have_changed() {
    let mut pair = Pair::new();
    let mut show = |left: u32| {
        let patches = vec![Patch { corner: [left, 1], size: [1, 1], bytes: vec![9; 4] }];
        pair.guest().overlay.write(&Overlay { size: [3, 2], patches }).unwrap();
        let picture = pair.host.take_overlay().unwrap();
        let alphas = Vec::from_iter(picture.bytes.iter().copied().skip(3).step_by(4));
        (alphas, Vec::from_iter(picture.changed.iter().map(|area| (area.corner, area.size))))
    };
    assert_eq!(show(0), (vec![0, 0, 0, 9, 0, 0], vec![([0, 0], [3, 2])]));
    assert_eq!(show(2), (vec![0, 0, 0, 0, 0, 9], vec![([0, 1], [1, 1]), ([2, 1], [1, 1])]));
    assert!(pair.host.take_overlay().is_none());
}

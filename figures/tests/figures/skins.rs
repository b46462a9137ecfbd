use crate::*;

/// A picture whose every pixel tells where it lies.
pub fn chart(rows: usize) -> Vec<u8> {
    (0..rows * 64).flat_map(|at| [(at % 64) as u8, (at / 64) as u8, 99, 255]).collect()
}

pub fn paint(pixels: &mut [u8], [left, top, width, height]: [usize; 4], colour: [u8; 4]) {
    for y in top..top + height {
        for x in left..left + width {
            pixels[4 * (64 * y + x)..][..4].copy_from_slice(&colour);
        }
    }
}

fn pixel(skin: &Skin, x: usize, y: usize) -> [u8; 4] {
    skin.pixels()[4 * (64 * y + x)..][..4].try_into().unwrap()
}

/// What slim arms leave unused, as the game's templates have it.
const UNUSED_BY_SLIM_ARMS: [[usize; 4]; 4] =
    [[50, 16, 2, 4], [54, 20, 2, 12], [42, 48, 2, 4], [46, 52, 2, 12]];

pub fn slim_chart(background: [u8; 4]) -> Vec<u8> {
    let mut pixels = chart(64);
    paint(&mut pixels, [0, 0, 8, 8], background);
    UNUSED_BY_SLIM_ARMS.into_iter().for_each(|area| paint(&mut pixels, area, background));
    pixels
}

#[test]
fn slim_arms_are_found_on_a_clear_or_a_solid_background() {
    for background in [[0; 4], [0, 0, 0, 255], [255; 4]] {
        let skin = Skin::from_pixels(&slim_chart(background)).unwrap();
        assert!(skin.is_slim());
        assert_eq!(Skin::from_pixels(skin.pixels()).unwrap(), skin);
    }
    let mut with_a_hole = chart(64);
    paint(&mut with_a_hole, [54, 25, 1, 1], [0; 4]);
    for wide in [with_a_hole, [0, 0, 0, 255].repeat(64 * 64), Skin::default().pixels().into()] {
        let skin = Skin::from_pixels(&wide).unwrap();
        assert!(!skin.is_slim());
        assert_eq!(Skin::from_pixels(skin.pixels()).unwrap(), skin);
    }
}

#[test]
fn the_inner_layer_is_opaque_and_the_overlay_is_cut_out() {
    let mut pixels = chart(64);
    paint(&mut pixels, [8, 8, 1, 1], [1, 2, 3, 0]);
    paint(&mut pixels, [40, 8, 1, 1], [1, 2, 3, 127]);
    paint(&mut pixels, [41, 8, 1, 1], [1, 2, 3, 128]);
    let skin = Skin::from_pixels(&pixels).unwrap();
    let found = [(8, 8), (40, 8), (41, 8), (0, 0)].map(|(x, y)| pixel(&skin, x, y));
    assert_eq!(found, [[1, 2, 3, 255], [0; 4], [1, 2, 3, 255], [0; 4]]);
}

#[test]
fn the_older_layout_mirrors_its_limbs_and_has_a_hat_only_if_it_has_alpha() {
    let skin = Skin::from_pixels(&chart(32)).unwrap();
    let source = |x, y| pixel(&skin, x, y)[..2].to_vec();
    // The fronts of the left leg and arm, then the outer side and the top of that leg.
    assert_eq!([source(20, 52), source(36, 52)], [[7, 20], [47, 20]]);
    assert_eq!([source(24, 52), source(20, 48)], [[3, 20], [7, 16]]);
    assert!(!skin.is_slim() && pixel(&skin, 40, 8) == [0; 4] && pixel(&skin, 20, 36) == [0; 4]);

    let mut with_alpha = chart(32);
    paint(&mut with_alpha, [32, 0, 8, 8], [0; 4]);
    assert_eq!(pixel(&Skin::from_pixels(&with_alpha).unwrap(), 40, 8), [40, 8, 99, 255]);
}

#[test]
fn any_other_size_is_refused() {
    for bytes in [0, 4, Skin::BYTES - 1, 4 * Skin::BYTES] {
        let refusal = Skin::from_pixels(&vec![0; bytes]).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{bytes} bytes")) && refusal.contains("64×32"));
    }
}

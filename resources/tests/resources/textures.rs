//! The texture array, the atlas, mipmaps and animation.

use crate::*;

fn tile_of(table: &BlockTable, name: &str) -> Tile {
    table.tiles()[table.texture_names().iter().position(|known| known == name).unwrap()]
}

/// Each level of the one texture `stone`.
fn levels_of(pack: Pack) -> Vec<Vec<[u8; 4]>> {
    let table = pack.table();
    let (image, tile) =
        (table.resources().unwrap().image(Packing::Array).unwrap(), tile_of(&table, "stone"));
    (0..=tile.side().ilog2() as usize).map(|level| texels(&image, tile, level)).collect()
}

fn stone(png: Vec<u8>) -> Pack {
    Pack::default().texture("stone", png)
}

fn share_drawn(level: &[[u8; 4]]) -> f64 {
    level.iter().filter(|texel| texel[3] >= 128).count() as f64 / level.len() as f64
}

/// Leaves, of which so many texels in a hundred are drawn.
fn leaves(percent: u32) -> Vec<u8> {
    let scatter =
        |x: u32, y: u32| ((x * 31 + y * 57 + x * y * 13).wrapping_mul(2_654_435_761) >> 8) % 100;
    png(32, 32, |x, y| if scatter(x, y) < percent { [40, 160, 40, 255] } else { CLEAR })
}

#[test]
fn thousands_of_textures_of_mixed_sizes_fit_in_256_layers_and_keep_apart_at_every_level() {
    let colour = |number: u32| [number as u8, (number >> 8) as u8, 7, 255];
    let side = |number: u32| [64, 32, 24, 4].get(number as usize % 100).copied().unwrap_or(16);
    let add = |pack: Pack, number| {
        pack.texture(&format!("t{number}"), plain(side(number), colour(number)))
    };
    let table = (0..4500).fold(Pack::default(), add).table();
    let resources = table.resources().unwrap();
    let [array, atlas] =
        [Packing::Array, Packing::Atlas].map(|packing| resources.image(packing).unwrap());
    assert_eq!((array.width, array.height, array.levels.len()), (128, 128, 7));
    assert!(array.layers <= 256 && atlas.layers == 1);
    let rectangles = resources.atlas_rectangles();
    for (index, name) in table.texture_names().iter().enumerate() {
        let tile = table.tiles()[index];
        let number = name.strip_prefix('t').and_then(|digits| digits.parse().ok());
        let expected = number.map_or([255; 4], colour);
        if let Some(number) = number {
            assert_eq!(tile.side(), side(number).next_power_of_two().max(16));
            let mut levels =
                (0..=tile.side().ilog2() as usize).map(|level| texels(&array, tile, level));
            assert!(levels.all(|level| level.iter().all(|&texel| texel == expected)), "{name}");
        }
        // What lies a texel outside a rectangle is its padding.
        let [left, top, right, bottom] = rectangles[index];
        for level in 0..4 {
            let [width, height] =
                [atlas.width, atlas.height].map(|length| (length >> level) as f32);
            let at = |x: f32, y: f32| {
                atlas.levels[level].as_chunks::<4>().0[(y * width) as usize + x as usize]
            };
            assert_eq!(
                [at(left * width - 1.0, top * height - 1.0), at(right * width, bottom * height)],
                [expected; 2]
            );
        }
    }
}

#[test]
fn every_kind_of_png_is_read() {
    use png::{BitDepth::*, ColorType::*};
    let read = |colour, depth, clear: &[u8], row: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == Indexed {
            encoder.set_palette(vec![200, 0, 0, 0, 0, 200]);
        }
        if !clear.is_empty() {
            encoder.set_trns(clear.to_vec());
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        let first = &levels_of(stone(file))[0];
        (first[0], first[15][3])
    };
    assert_eq!(read(Indexed, One, &[255, 0], &[0b0100_0000]), (RED, 0));
    assert_eq!(read(Indexed, Four, &[], &[0x10]), (BLUE, 255));
    assert_eq!(read(Grayscale, Two, &[0, 3], &[0b0111_0000]), ([85, 85, 85, 255], 0));
    assert_eq!(read(Grayscale, Eight, &[], &[90, 0]), ([90, 90, 90, 255], 255));
    assert_eq!(read(GrayscaleAlpha, Eight, &[], &[90, 200, 0, 7]), ([90, 90, 90, 200], 7));
    assert_eq!(read(Rgb, Eight, &[0, 1, 0, 2, 0, 3], &[200, 0, 0, 1, 2, 3]), (RED, 0));
    assert_eq!(read(Rgb, Sixteen, &[], &[0, 0, 0, 0, 200, 9, 0, 0, 0, 0, 0, 0]), (BLUE, 255));
}

#[test]
fn mipmaps_average_light() {
    let stripes = png(16, 16, |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    // Half as much light as white is 188 in sRGB.
    assert!(
        levels_of(stone(stripes))[1..].concat().iter().all(|&texel| texel == [188, 188, 188, 255])
    );
}

#[test]
fn leaves_keep_their_share_of_each_level_and_get_no_dark_fringe() {
    for percent in [25, 40, 65] {
        let levels = levels_of(stone(leaves(percent)));
        for level in &levels[1..3] {
            assert!((share_drawn(level) - share_drawn(&levels[0])).abs() < 0.2, "{percent}%");
        }
        assert!(levels.concat().iter().all(|texel| texel[..3] == [40, 160, 40]));
    }
    let averaged = levels_of(
        stone(leaves(25)).options("stone", json!({ "texture": { "mipmap_strategy": "mean" } })),
    );
    assert!(share_drawn(&averaged[2]) < 0.05, "which is the fading that this prevents");

    let dark = levels_of(
        stone(leaves(40))
            .options("stone", json!({ "texture": { "mipmap_strategy": "dark_cutout" } })),
    );
    assert!(dark.iter().all(|level| share_drawn(level) >= share_drawn(&dark[0])));
    assert!(dark[5][0][1] < 150);
}

/// The first texel of `stone` at each of some ticks, as a host sees it that writes the regions.
fn shown(animation: Value, ticks: &[u64]) -> Vec<[u8; 4]> {
    let frames = png(32, 32, |x, y| [100 * (x / 16) as u8, 100 * (y / 16) as u8, 0, 255]);
    let table = stone(frames)
        .texture("dirt", plain(64, RED))
        .options("stone", json!({ "animation": animation }))
        .table();
    let (resources, tile) = (table.resources().unwrap(), tile_of(&table, "stone"));
    let mut image = resources.image(Packing::Array).unwrap();
    let mut shown_tick = 0;
    let show = |&tick: &u64| {
        for region in
            resources.animate(Packing::Array, std::mem::replace(&mut shown_tick, tick), tick)
        {
            assert_eq!(region.side, tile.side() >> region.level);
            let width = image.width >> region.level;
            for (row, line) in (0..).zip(region.pixels.chunks(4 * region.side as usize)) {
                let start =
                    4 * ((region.layer * width + region.y + row) * width + region.x) as usize;
                image.levels[region.level as usize][start..][..line.len()].copy_from_slice(line);
            }
        }
        assert_eq!(texels(&image, tile, 4)[0], texels(&image, tile, 0)[0]);
        texels(&image, tile, 0)[0]
    };
    ticks.iter().map(show).collect()
}

#[test]
fn frames_follow_their_list_their_times_and_their_blend() {
    let [first, second, third, last] =
        [[0, 0, 0, 255], [100, 0, 0, 255], [0, 100, 0, 255], [100, 100, 0, 255]];
    assert_eq!(
        shown(json!({ "width": 16, "height": 16 }), &[0, 1, 2, 3, 4, u64::MAX]),
        [first, second, third, last, first, last]
    );
    let listed = json!({ "width": 16, "height": 16, "frametime": 2, "frames": [3, { "index": 1, "time": 5 }, 9] });
    assert_eq!(shown(listed, &[0, 1, 2, 6, 7, 3]), [last, last, second, second, last, second]);
    let blended =
        json!({ "width": 16, "height": 16, "frametime": 4, "frames": [0, 1], "interpolate": true });
    assert_eq!(
        Vec::from_iter(shown(blended, &[0, 1, 2, 4, 7]).iter().map(|texel| texel[0])),
        [0, 25, 50, 100, 25]
    );
}

#[test]
fn only_what_changes_is_sent_again() {
    let mut table = BlockTable::builtin();
    table.load_resources([OUR_PACK]).unwrap();
    let resources = table.resources().unwrap();
    for packing in [Packing::Array, Packing::Atlas] {
        // Its water and its lava loop in 32 ticks.
        assert_eq!(resources.animate(packing, 5, 37), []);
        let changed =
            resources.animate(packing, 5, 6).into_iter().filter(|region| region.level == 0);
        assert_eq!(changed.count(), 4);
    }
}

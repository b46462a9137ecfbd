//! Draws the terrain around a seed's spawn point, from above and in a cut along x, and times it.
//!
//! `cargo run --release -p voxrt-worldgen --example map -- SEED COLUMNS map.png`

use std::error::Error;
use std::fs::File;
use std::time::{Duration, Instant};

use voxrt_core::{BlockId, BlockPos, BlockTable, ColumnPos, LocalPos, Section};
use voxrt_worldgen::Terrain;

const HEIGHT: usize = 384;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, columns, path] = &arguments[..] else { return Err("give SEED COLUMNS FILE".into()) };
    let columns = usize::from(columns.parse::<std::num::NonZeroU8>()?.get());
    let table = BlockTable::builtin();
    let terrain = Terrain::new(seed.parse()?, &table)?;
    let centre = BlockPos::containing(terrain.spawn()).section();
    let side = columns * 16;
    let mut pixels = vec![[0; 3]; side * (side + HEIGHT)];
    let mut heights = vec![0.0; side * side];
    let mut times = Vec::new();
    for (i, k) in (0..columns).flat_map(|k| (0..columns).map(move |i| (i, k))) {
        let from_centre = |at: usize| at as i32 - columns as i32 / 2;
        let pos = ColumnPos::new(centre.x + from_centre(i), centre.z + from_centre(k));
        let generate = || {
            let (start, column) = (Instant::now(), terrain.column(pos));
            let sections: Vec<Section> = (-4..20).map(|y| column.section(y)).collect();
            (sections, start.elapsed())
        };
        // The best of three leaves out what other programs took.
        let (sections, time) = generate();
        times.push(time.min(generate().1).min(generate().1));

        let block = |x, y: usize, z| sections[y / 16].get(LocalPos::new(x, y % 16, z));
        for (x, z) in (0..256).map(|cell| (cell % 16, cell / 16)) {
            let highest = |test: &dyn Fn(BlockId) -> bool| {
                (0..HEIGHT).rev().find(|&y| test(block(x, y, z))).unwrap_or(0)
            };
            let at = i * 16 + x + (k * 16 + z) * side;
            pixels[at] = colour(&table, block(x, highest(&|block| block != BlockId::AIR), z));
            heights[at] = highest(&|block| table.traits(block).collides) as f32;
        }
        if k == columns / 2 {
            for (x, y) in (0..16 * HEIGHT).map(|cell| (cell % 16, cell / 16)) {
                let row = side + HEIGHT - 1 - y;
                pixels[i * 16 + x + row * side] = colour(&table, block(x, y, 8));
            }
        }
    }
    for at in side + 1..side * side {
        let slope = (heights[at] - heights[at - side - 1]).clamp(-4.0, 4.0);
        let light = 0.85 + 0.07 * slope + (heights[at].min(150.0) - 134.0) / 160.0;
        pixels[at] = pixels[at].map(|channel| (f32::from(channel) * light) as u8);
    }
    let mut encoder = png::Encoder::new(File::create(path)?, side as u32, (side + HEIGHT) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;

    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [median, slow] = [50, 90].map(|percent| times[times.len() * percent / 100]);
    println!("spawn {:?}", terrain.spawn());
    println!(
        "a column of {HEIGHT}: median {median:.0?}, 90th percentile {slow:.0?}, mean {mean:.0?}"
    );
    Ok(())
}

fn colour(table: &BlockTable, block: BlockId) -> [u8; 3] {
    if block == BlockId::AIR {
        return [200, 225, 250];
    }
    // The first surface is the top.
    let [red, green, blue, _] = table.surfaces(block)[0].colour;
    [red, green, blue]
}

//! Calls that add to what a world already has much of, and must cost only what they add.

use anyhow::Result;
use voxrt::blocks::Material;
use voxrt::physics::Region;
use voxrt::{BlockBox, BlockId, Section, World};

use crate::calls::{Calls, builder};
use crate::report::Outcome;

/// Adds the colour with this number to a world's table.
pub fn colour(world: &mut World, number: usize) -> Result<BlockId> {
    let [_, red, green, blue] = (number as u32).to_be_bytes();
    Ok(world.resolve_block(([red, green, blue, 255], Material::default()))?)
}

/// 1,000 saved sections are loaded, each with 16 colours that the world lacks. A call loads one.
pub fn load_new_colours(scale: usize) -> Result<Outcome> {
    let mut painted = builder().light(false).meshing(false).build()?;
    let mut saved = Vec::new();
    for index in 0..1000 * scale {
        let mut colours = Vec::new();
        for number in 16 * index..16 * (index + 1) {
            colours.push(colour(&mut painted, number)?);
        }
        painted
            .load_section([0; 3], Section::from_ids(&std::array::from_fn(|at| colours[at % 16])))?;
        saved.extend(painted.section_bytes([0; 3]));
    }
    let load_all = |world: &mut World| -> Result<Calls> {
        let mut calls = Calls::default();
        for (index, bytes) in (0..).zip(&saved) {
            calls.time(|| world.load_section_bytes([index % 100, 0, index / 100], bytes))?;
        }
        Ok(calls)
    };
    let calls = load_all(&mut builder().build()?)?;
    let known = load_all(&mut builder().blocks(painted.blocks().clone()).build()?)?;
    Ok(Outcome::of(calls, format!("{:.1} ms where the table has them", known.sum())))
}

/// 64³ cells are painted one by one with 25,600 colours. A call paints 4,096 of them.
pub fn paint_many_colours(scale: usize) -> Result<Outcome> {
    let paint = |count: usize| -> Result<Calls> {
        let mut world = builder().build()?;
        let mut colours = Vec::new();
        for number in 0..count {
            colours.push(colour(&mut world, number)?);
        }
        let mut random = fastrand::Rng::with_seed(1);
        let cells = BlockBox::new([0; 3], [63, 64 * scale as i32 - 1, 63]).cells();
        let edits: Vec<_> = cells.map(|cell| (cell, colours[random.usize(..count)])).collect();
        let mut calls = Calls::default();
        for layer in edits.chunks(4096) {
            calls.time(|| {
                layer.iter().try_for_each(|&(cell, block)| world.set_block(cell, block).map(drop))
            })?;
        }
        Ok(calls)
    };
    let few = paint(256)?;
    Ok(Outcome::of(paint(25_600 * scale)?, format!("{:.1} ms with 256 colours", few.sum())))
}

/// A flat square of triangles, two to each of its so many steps along a side.
fn triangle_grid(steps: u32, step: f64) -> Vec<[[f64; 3]; 3]> {
    let corner = |x: u32, z: u32| [f64::from(x) * step, 2.5, f64::from(z) * step];
    let mut triangles = Vec::new();
    for x in 0..steps {
        for z in 0..steps {
            triangles.push([corner(x, z), corner(x + 1, z), corner(x + 1, z + 1)]);
            triangles.push([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)]);
        }
    }
    triangles
}

/// A host sends a region of 845,000 triangles, and then one of 500,000 in a single section, each at
/// so many heights. A call replaces one cell of the second.
pub fn replace_cells_of_regions(scale: usize) -> Result<Outcome> {
    let mut world = builder().build()?;
    let mut sending = Calls::default();
    let mut calls = Calls::default();
    for level in 0..scale as i32 {
        let lifted = |y: i32, mut triangles: Vec<[[f64; 3]; 3]>| {
            triangles.as_flattened_mut().iter_mut().for_each(|corner| corner[1] += f64::from(y));
            triangles
        };
        let [low, high] = [32 * level, 32 * level + 16];
        let wide = lifted(low, triangle_grid(650, 1.0));
        let region = Region::new([0, low, 0], [649, low + 15, 649]).triangles(&wide);
        sending.time(|| world.geometry_mut().set_region(&region))?;
        let dense = lifted(high, triangle_grid(500, 0.032));
        let region = Region::new([0, high, 0], [15, high + 15, 15]).triangles(&dense);
        world.geometry_mut().set_region(&region)?;
        for cell in BlockBox::new([0, high + 2, 0], [15, high + 2, 15]).cells() {
            let [x, y, z] = cell.to_array().map(f64::from);
            let patch = [[[x, y + 0.25, z], [x + 1.0, y + 0.25, z], [x, y + 0.25, z + 1.0]]];
            let region = Region::new(cell, cell).triangles(&patch);
            calls.time(|| world.geometry_mut().set_region(&region))?;
        }
    }
    Ok(Outcome::of(calls, format!("sending 845,000 takes {:.0} ms", sending.percentile(0.5))))
}

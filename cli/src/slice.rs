//! `voxrt slice`: one layer of a world as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use console::Style;
use serde_json::json;
use voxrt::{BlockBox, BlockId, BlockPos, BlockTable, Light, World};

use crate::Outcome;
use crate::input::{Kind, Loaded, Source};
use crate::progress::note;

/// The cells along each side of a slice, unless an area is given.
const SIDE: i32 = 64;
const MAX_CELLS: u128 = 1 << 22;
/// For blocks whose own letters are taken. Once these are too, the rarest blocks share `?`.
const SYMBOLS: &str = "#%&*+=@$0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The height of the layer
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    y: i32,
    /// Prints light from 0 to f in place of blocks: the brighter of both kinds, or one of them
    #[arg(long, value_enum, value_name = "KIND", num_args = 0..=1, default_missing_value = "both")]
    light: Option<Channel>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Channel {
    Both,
    Sky,
    Block,
}

/// A cell as it is printed, and its colour on a terminal.
#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    colour: [u8; 3],
}

const AIR: Glyph = Glyph { symbol: '.', colour: [90; 3] };

pub fn run(options: &Options) -> Result<Outcome> {
    let (mut loaded, ground) = load(options)?;
    let [min, max] = [ground.min(), ground.max()].map(|corner| BlockPos { y: options.y, ..corner });
    let area = BlockBox::new(min, max).checked()?;
    let cells = area.volume();
    ensure!(cells <= MAX_CELLS, "the area has {cells} cells, and a slice at most {MAX_CELLS}");

    let mut legend = Vec::new();
    let glyphs: Vec<Glyph> = if let Some(channel) = options.light {
        loaded.light()?;
        let light = |cell| loaded.world.get_light(cell).unwrap_or_default();
        area.cells().map(|cell| light_glyph(light(cell), channel)).collect()
    } else {
        let blocks: Vec<_> = area.cells().map(|cell| loaded.world.get_block(cell)).collect();
        let table = loaded.world.blocks();
        legend = choose_glyphs(table, &blocks);
        let by_name: BTreeMap<_, _> = legend.iter().copied().collect();
        let glyph = |&block: &BlockId| by_name.get(table.block_name(block)).copied();
        blocks.iter().map(|block| glyph(block).unwrap_or(AIR)).collect()
    };

    let mut text = format!("y = {}; x from {} to {} across, ", options.y, min.x, max.x);
    writeln!(text, "z from {} to {} down", min.z, max.z)?;
    let rows = || glyphs.chunks(area.size()[0] as usize);
    for row in rows() {
        writeln!(text, "{}", Vec::from_iter(row.iter().copied().map(painted)).join(" "))?;
    }
    for &(name, glyph) in &legend {
        writeln!(text, "{} {name}", painted(glyph))?;
    }
    let json = json!({
        "min": min.to_array(), "max": max.to_array(),
        "rows": Vec::from_iter(rows().map(|row| String::from_iter(row.iter().map(|glyph| glyph.symbol)))),
        "legend": BTreeMap::from_iter(legend.iter().map(|&(name, glyph)| (name, glyph.symbol))),
    });
    Ok(Outcome { text, json, is_success: true })
}

/// The input, and the ground to show of it. For light, all that shines on that ground is loaded.
fn load(options: &Options) -> Result<(Loaded, BlockBox)> {
    let source = &options.source;
    let builder = World::builder().meshing(false);
    let needs_margin = options.light.is_some();
    if let Some(area) = source.area {
        let source = if needs_margin { &source.around(area) } else { source };
        return Ok((source.load(builder)?, area));
    }
    let loaded = source.load(builder.clone())?;
    let area = middle(&loaded.world).context("it has no blocks")?;
    // Without an area, a save has terrain only where it was edited and around its spawn.
    if needs_margin && matches!(source.kind()?, Kind::Save) {
        return Ok((source.around(area).load(builder)?, area));
    }
    Ok((loaded, area))
}

/// The world's bounds, or in a wide world a square around the section nearest to their middle.
fn middle(world: &World) -> Option<BlockBox> {
    let bounds = world.bounds()?;
    let min = bounds.min();
    let max = bounds.max();
    if max.x - min.x < SIDE && max.z - min.z < SIDE {
        return Some(bounds);
    }
    note("note: this is the middle of the world; --area chooses another part");
    let x = min.x.midpoint(max.x + 1);
    let z = min.z.midpoint(max.z + 1);
    let corners = world.sections().into_iter().map(|pos| pos.origin());
    let centre = corners.min_by_key(|corner| corner.x.abs_diff(x) + corner.z.abs_diff(z))?;
    let corner = |by: i32, y| BlockPos { y, ..centre.offset([by, 0, by]) };
    BlockBox::new(corner(-SIDE / 2, min.y), corner(SIDE / 2 - 1, min.y)).intersection(bounds)
}

/// A letter for each block but air, the commonest first.
fn choose_glyphs<'a>(table: &'a BlockTable, blocks: &[BlockId]) -> Vec<(&'a str, Glyph)> {
    let mut kinds = BTreeMap::new();
    for &block in blocks.iter().filter(|&&block| !table.traits(block).is_air) {
        let (count, _first_state) = kinds.entry(table.block_name(block)).or_insert((0, block));
        *count += 1;
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|&(_, (count, _))| Reverse(count));
    let mut legend: Vec<(&str, Glyph)> = Vec::new();
    for (name, (_, block)) in kinds {
        let initial = name.chars().next().filter(char::is_ascii_alphabetic);
        let own = initial.into_iter().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let is_free = |symbol: &char| legend.iter().all(|(_, glyph)| glyph.symbol != *symbol);
        let symbol = own.chain(SYMBOLS.chars()).find(is_free).unwrap_or('?');
        let [red, green, blue, _] =
            table.surfaces(block).first().map_or([160; 4], |top| top.colour);
        legend.push((name, Glyph { symbol, colour: [red, green, blue] }));
    }
    legend
}

fn light_glyph(light: Light, channel: Channel) -> Glyph {
    let level = match channel {
        Channel::Both => light.sky.max(light.block),
        Channel::Sky => light.sky,
        Channel::Block => light.block,
    };
    let symbol = match char::from_digit(level.into(), 16) {
        None | Some('0') => '.',
        Some(digit) => digit,
    };
    // From grey to a warm yellow.
    Glyph { symbol, colour: [75 + level * 12, 75 + level * 11, 75 + level * 4] }
}

/// Plain unless standard output is a terminal that takes colours.
fn painted(glyph: Glyph) -> String {
    let [red, green, blue] = glyph.colour;
    Style::new().true_color(red, green, blue).apply_to(glyph.symbol).to_string()
}

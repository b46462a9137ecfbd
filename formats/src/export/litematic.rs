//! Writes a `.litematic` file with one region.

use voxrt_runtime::internal::check_allocatable;

use super::ExportError;
use super::game_model::{GameModel, write_state};
use crate::nbt::{self, Compound};
use crate::schematics::index_bits;

/// What Litematica calls a schematic or a region that has not been named.
const NAME: &str = "Unnamed";

/// The version of the format that Litematica wrote for a version of the game. It refuses a later one
/// than its own.
fn format_version(data_version: i32) -> i32 {
    match data_version {
        // Before 1.18.
        ..2860 => 5,
        // Before 1.20.5.
        2860..3837 => 6,
        _ => 7,
    }
}

pub(super) fn nbt(game: &GameModel) -> Result<Vec<u8>, ExportError> {
    let size = game.model.size().map(|side| side as i32);
    let longs = packed_indices(game)?;
    Ok(nbt::write("", |root| {
        root.int("MinecraftDataVersion", game.data_version);
        root.int("Version", format_version(game.data_version));
        root.int("SubVersion", 1);
        root.compound("Metadata", |metadata| {
            metadata.text("Name", NAME);
            metadata.text("Author", "");
            metadata.text("Description", "");
            metadata.int("RegionCount", 1);
            metadata.int("TotalVolume", size.iter().product());
            metadata.int("TotalBlocks", game.model.block_count() as i32);
            // The true time would make each file differ.
            metadata.long("TimeCreated", 0);
            metadata.long("TimeModified", 0);
            metadata.compound("EnclosingSize", |tags| write_xyz(size, tags));
        });
        root.compound("Regions", |regions| {
            regions.compound(NAME, |region| write_region(game, size, &longs, region));
        });
    }))
}

fn write_region(game: &GameModel, size: [i32; 3], longs: &[u64], region: &mut Compound<'_>) {
    region.compound("Position", |tags| write_xyz([0; 3], tags));
    region.compound("Size", |tags| write_xyz(size, tags));
    region.list("BlockStatePalette", |list| {
        for state in &game.palette {
            list.compound(|entry| write_state(state, ["Name", "Properties"], entry));
        }
    });
    region.long_array("BlockStates", longs);
    region.list("TileEntities", |list| {
        for placed in &game.block_entities {
            list.compound(|tags| {
                write_xyz(placed.offset, tags);
                // Litematica goes by the block, and so needs no id.
                if placed.entity.id.is_some() {
                    placed.write_id("id", tags);
                }
                placed.entity.write_tags(tags);
            });
        }
    });
    for name in ["Entities", "PendingBlockTicks", "PendingFluidTicks"] {
        region.list(name, |_| {});
    }
}

fn write_xyz(numbers: [i32; 3], into: &mut Compound<'_>) {
    ["x", "y", "z"].into_iter().zip(numbers).for_each(|(name, number)| into.int(name, number));
}

/// Indices follow one another from the lowest bit up, so one may be split between two longs.
fn packed_indices(game: &GameModel) -> Result<Vec<u64>, ExportError> {
    let bits = index_bits(game.palette.len());
    let count = (game.model.bounds.volume() * bits as u128).div_ceil(64) as usize;
    // They are copied into bytes that double as they grow.
    check_allocatable(3 * count * size_of::<u64>() + 2 * game.bytes_besides_cells())?;
    let mut longs = Vec::with_capacity(count);
    let (mut waiting, mut waiting_bits) = (0_u128, 0);
    game.for_each_index(|_, index| {
        waiting |= u128::from(index) << waiting_bits;
        waiting_bits += bits;
        if waiting_bits >= 64 {
            longs.push(waiting as u64);
            waiting >>= 64;
            waiting_bits -= 64;
        }
    });
    longs.extend((waiting_bits > 0).then_some(waiting as u64));
    Ok(longs)
}

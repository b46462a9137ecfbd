//! Writes the `.nbt` file of a structure block. As in the game, it lists air, and leaves out the cells
//! of `structure_void`.

use voxrt_runtime::internal::check_allocatable;

use super::ExportError;
use super::game_model::{GameModel, write_state};
use crate::nbt::{self, Compound, List};
use crate::versions::V26_2;

/// The bytes of a cell with no block entity.
const CELL_BYTES: usize = 36;

pub(super) fn nbt(game: &GameModel) -> Result<Vec<u8>, ExportError> {
    let size = game.model.size();
    // The bytes double as they grow.
    let bytes = size.iter().product::<usize>() * CELL_BYTES + game.bytes_besides_cells();
    check_allocatable(2 * bytes)?;
    Ok(nbt::write("", |root| {
        root.int("DataVersion", game.data_version);
        write_numbers("size", size.map(|side| side as i32), root);
        root.list("palette", |list| {
            for state in &game.palette {
                list.compound(|entry| write_palette_entry(state, game.data_version, entry));
            }
        });
        root.list("blocks", |list| write_cells(game, list));
        root.list("entities", |_| {});
    }))
}

fn write_palette_entry(state: &str, data_version: i32, entry: &mut Compound<'_>) {
    write_state(state, ["Name", "Properties"], entry);
    // From 26.3 the game has other keys. Most other programs know only the old ones.
    if data_version > V26_2 {
        write_state(state, ["id", "properties"], entry);
    }
}

fn write_cells(game: &GameModel, list: &mut List<'_>) {
    let void = game.palette.iter().position(|&state| state == "structure_void");
    let mut block_entities = game.block_entities.iter().peekable();
    game.for_each_index(|cell, index| {
        if void == Some(index as usize) {
            return;
        }
        let offset = game.model.offset_of(cell);
        list.compound(|entry| {
            write_numbers("pos", offset, entry);
            entry.int("state", index as i32);
            if let Some(placed) = block_entities.next_if(|placed| placed.offset == offset) {
                entry.compound("nbt", |tags| {
                    placed.write_id("id", tags);
                    placed.entity.write_tags(tags);
                });
            }
        });
    });
}

fn write_numbers(name: &str, numbers: [i32; 3], into: &mut Compound<'_>) {
    into.list(name, |list| numbers.into_iter().for_each(|number| list.int(number)));
}

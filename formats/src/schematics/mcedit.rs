//! The `.schematic` files that MCEdit, WorldEdit and Schematica wrote until 1.12. Each cell has a
//! numeric id and a data value.

use foldhash::HashMap;
use voxrt_core::{BlockBox, BlockId};

use super::old_names::numeric_id;
use super::{Reading, items_of, three_numbers};
use crate::error::ImportError;
use crate::nbt::{self, Tag};
use crate::old::SavedState;
use crate::structure::Structure;
use crate::versions::{UNVERSIONED, V1_12};

/// Ids have 12 bits, and data values 4.
const ID_COUNT: usize = 1 << 12;
const DATA_COUNT: usize = 1 << 4;

/// The four bits of each id that do not fit in its byte of `Blocks`.
enum HighBits<'a> {
    /// Two cells in each byte. WorldEdit has the first in the low half, and the others in the high.
    Halves { bytes: &'a [u8], is_low_first: bool },
    /// A byte for each cell, as early versions of Schematica wrote.
    Bytes(&'a [u8]),
}

impl<'a> HighBits<'a> {
    fn of(root: Tag<'a>) -> Self {
        let [halves, bytes, origin, offset] =
            root.fields(["AddBlocks", "Add", "WEOriginX", "WEOffsetX"]);
        match halves.and_then(Tag::bytes) {
            Some(bytes) => Self::Halves { bytes, is_low_first: origin.or(offset).is_some() },
            None => Self::Bytes(bytes.and_then(Tag::bytes).unwrap_or_default()),
        }
    }

    /// WorldEdit leaves out the end of the array if it is 0.
    fn get(&self, cell: usize) -> usize {
        let (bytes, index, shift) = match *self {
            Self::Halves { bytes, is_low_first } => {
                (bytes, cell / 2, if cell.is_multiple_of(2) == is_low_first { 0 } else { 4 })
            }
            Self::Bytes(bytes) => (bytes, cell, 0),
        };
        bytes.get(index).map_or(0, |byte| usize::from(byte >> shift & 0xf))
    }
}

pub(super) fn read<'nbt>(
    root: Tag<'nbt>,
    mut reading: Reading<'_, 'nbt>,
) -> Result<Structure, ImportError> {
    let [materials, ids, data, block_entities, entities] =
        root.fields(["Materials", "Blocks", "Data", "TileEntities", "Entities"]);
    check_materials(materials)?;
    // The file has no data version, but block entities got their namespace in 1.11.
    let has_namespace = |entity: Tag| Some(entity.field("id")?.text()?.starts_with("minecraft:"));
    let is_late = items_of(block_entities).any(|entity| has_namespace(entity) == Some(true));
    reading.data_version = if is_late { V1_12 } else { UNVERSIONED };

    let size = reading.size_of(root)?;
    let [ids, data] = [ids, data].map(|array| array.and_then(Tag::bytes).unwrap_or_default());
    reading.check_cell_count(size, ids.len())?;
    if data.len() != ids.len() {
        let (values, cells) = (data.len(), ids.len());
        return Err(reading.damaged(format_args!("its Data has {values} values for {cells} cells")));
    }
    let high_bits = HighBits::of(root);
    let key_at = |cell: usize| {
        let id = high_bits.get(cell) << 8 | usize::from(ids[cell]);
        id * DATA_COUNT + usize::from(data[cell]) % DATA_COUNT
    };
    let names = mapped_names(root);
    let mut blocks = vec![BlockId::UNKNOWN; ID_COUNT * DATA_COUNT];
    for key in (0..ids.len()).map(key_at) {
        if blocks[key] == BlockId::UNKNOWN {
            let state = state_of((key / DATA_COUNT) as u16, (key % DATA_COUNT) as u8, &names);
            blocks[key] = reading.block_of_today(&state)?;
        }
    }
    let bounds = BlockBox::new([0; 3], size.map(|side| side as i32 - 1));
    reading.canvas.paint(bounds, |cell| Ok(blocks[key_at(cell)]))?;

    for entity in items_of(block_entities) {
        reading.add_block_entity(bounds, three_numbers(entity), entity, entity.field("id"))?;
    }
    reading.leave_out_entities(entities);
    reading.finish(bounds)
}

/// `Materials` says which game the ids are of. `Alpha` is Java Edition.
fn check_materials(tag: Option<Tag<'_>>) -> Result<(), ImportError> {
    let game = match tag.and_then(Tag::text).as_deref() {
        None | Some("Alpha") => return Ok(()),
        Some("Pocket") => "Bedrock Edition".into(),
        Some(other) => format!("`{other:.40}`"),
    };
    Err(ImportError::Unsupported(format!(
        "this .schematic file has the block ids of {game}, and only those of Java Edition can be read"
    )))
}

/// The name of each id that the file lists. Mods' ids differed from one world to the next.
fn mapped_names(root: Tag<'_>) -> HashMap<u16, String> {
    let mappings = root.fields(["SchematicaMapping", "BlockMapping"]).into_iter().flatten();
    let entry = |(name, id): (&[u8], Tag)| {
        // Mods had names such as `BuildCraft|Core:engineBlock`.
        let is_stray = |letter: char| letter.is_control() || " []=,|<>#".contains(letter);
        Some((u16::try_from(id.int()?).ok()?, nbt::decode(name)?.replace(is_stray, "_")))
    };
    mappings.flat_map(Tag::entries).filter_map(entry).collect()
}

/// A mod's block keeps its name, with its data value as a property.
fn state_of(id: u16, data: u8, names: &HashMap<u16, String>) -> SavedState {
    let Some(name) = names.get(&id) else { return SavedState::of_numeric(id, data) };
    match numeric_id(name.strip_prefix("minecraft:").unwrap_or(name)) {
        Some(own_id) => SavedState::of_numeric(own_id, data),
        None => {
            SavedState { block: name.clone(), properties: vec![("data".into(), data.to_string())] }
        }
    }
}

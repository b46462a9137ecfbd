//! Writes the blocks and the biomes of a section.

use foldhash::HashMap;
use voxrt_core::{Biomes, BlockId, BlockTable, SECTION_VOLUME, Section};

use super::packing::{bits_for, longs_for, pack, unpack};
use crate::export::with_namespace;
use crate::nbt::{Compound, List, Tag};
use crate::old::former_name;

/// The fewest bits in the index of a block.
const LEAST_BLOCK_BITS: u32 = 4;

/// How a chunk spells its states.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub table: &'a BlockTable,
    pub data_version: i32,
    /// Whether its palettes have the keys of 26.3 on.
    pub has_new_keys: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PaletteEntry {
    /// With this index in the stored palette.
    Stored(u16),
    New(BlockId),
}

impl Spelling<'_> {
    /// Writes the entries of `block_states`. A cell that has not changed keeps its entry of the stored
    /// palette byte for byte, with any property that our table does not know.
    pub fn write_blocks(
        &self,
        stored: Option<Tag<'_>>,
        [before, after]: [&Section; 2],
        states: &mut Compound<'_>,
    ) {
        let [palette, data] = stored.map_or([None; 2], |tag| tag.fields(["palette", "data"]));
        let stored_entries = Vec::from_iter(palette.into_iter().flat_map(Tag::items));
        let stored_indices = indices_in(data, stored_entries.len());
        let [before, after] = [before.to_ids(), after.to_ids()];
        let is_kept = |&cell: &usize| before[cell] == after[cell] && !stored_indices.is_empty();
        let stored_entry = |cell: usize| PaletteEntry::Stored(stored_indices[cell]);
        // A state that stays in one cell lends its entry to the cells that are given it.
        let kept = (0..SECTION_VOLUME).filter(is_kept);
        let lent = HashMap::from_iter(kept.map(|cell| (after[cell], stored_entry(cell))));

        let mut entries = Vec::new();
        let mut places = HashMap::default();
        let mut indices = Vec::with_capacity(SECTION_VOLUME);
        for (cell, &block) in after.iter().enumerate() {
            let entry = if is_kept(&cell) {
                stored_entry(cell)
            } else {
                lent.get(&block).copied().unwrap_or(PaletteEntry::New(block))
            };
            indices.push(*places.entry(entry).or_insert_with(|| {
                entries.push(entry);
                entries.len() as u16 - 1
            }));
        }

        states.list("palette", |list| {
            for &entry in &entries {
                match entry {
                    PaletteEntry::Stored(index) => {
                        copy_entry(stored_entries[usize::from(index)], list)
                    }
                    PaletteEntry::New(block) => {
                        list.compound(|entry| self.write_state(block, entry))
                    }
                }
            }
        });
        if entries.len() > 1 {
            states
                .long_array("data", &pack(&indices, bits_for(entries.len()).max(LEAST_BLOCK_BITS)));
        }
        stored.inspect(|&stored| states.copy_except(stored, &["palette", "data"]));
    }

    fn write_state(&self, block: BlockId, entry: &mut Compound<'_>) {
        let [name_key, properties_key] =
            if self.has_new_keys { ["id", "properties"] } else { ["Name", "Properties"] };
        let name = self.table.block_name(block);
        entry.text(name_key, &with_namespace(former_name(name, self.data_version)));
        let properties = self.table.properties(block);
        if !properties.is_empty() {
            entry.compound(properties_key, |list| {
                properties.iter().for_each(|(key, value)| list.text(key, value));
            });
        }
    }
}

/// Writes the entries of `biomes`.
pub(super) fn write_biomes(biomes: &Biomes, tag: &mut Compound<'_>) {
    let (names, indices) = biomes.to_palette();
    tag.list("palette", |list| names.iter().for_each(|name| list.text(&with_namespace(name))));
    if names.len() > 1 {
        tag.long_array("data", &pack(&indices.map(u16::from), bits_for(names.len())));
    }
}

/// The index of each cell into a stored palette. There are none if the two do not fit together.
fn indices_in(data: Option<Tag<'_>>, entries: usize) -> Vec<u16> {
    let bits = bits_for(entries).max(LEAST_BLOCK_BITS);
    let mut indices = match data.and_then(Tag::longs) {
        _ if entries == 1 => vec![0; SECTION_VOLUME],
        Some(longs) if longs.len() == longs_for(SECTION_VOLUME, bits) => unpack(longs, bits),
        _ => Vec::new(),
    };
    indices.truncate(SECTION_VOLUME);
    if indices.iter().any(|&index| usize::from(index) >= entries) { Vec::new() } else { indices }
}

/// A list has one kind of item, so NBT wraps a bare name among compounds under the empty key.
fn copy_entry(entry: Tag<'_>, list: &mut List<'_>) {
    match entry.compound_bytes() {
        Some(_) => list.copy(entry),
        None => list.compound(|wrapper| wrapper.copy(b"", entry)),
    }
}

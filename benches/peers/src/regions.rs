//! Region files through mca, libdeflater and na_nbt.
//!
//! It keeps what a program needs to have a world in memory: each state once, and for each section a
//! palette of their numbers and a byte for each cell. It knows nothing of what the states mean.

use foldhash::HashMap;
use libdeflater::Decompressor;
use mca::{Compression, RegionReader as Mca};
use na_nbt::{BE, CompoundRef, ListBase, ListRef, ValueRef, read_borrowed, tag};
use voxrt::SectionPos;
use voxrt_benches::rivals::{ReadSection, RegionReader};

const MAX_CHUNK_BYTES: usize = 32 << 20;
const CELLS: usize = 4096;

pub struct Regions {
    inflater: Decompressor,
    nbt: Vec<u8>,
    world: World,
}

#[derive(Default)]
struct World {
    /// The number of each state, by its block's name and then a NUL before each property and value.
    states: HashMap<Box<[u8]>, u32>,
    chunks: HashMap<[i32; 2], Vec<(i8, Section)>>,
    /// The state that is being spelled.
    spelling: Vec<u8>,
}

enum Section {
    Uniform(u32),
    Narrow(Vec<u32>, Vec<u8>),
    /// With more than 256 states.
    Wide(Vec<u32>, Vec<u16>),
}

impl Default for Regions {
    fn default() -> Self {
        let nbt = vec![0; MAX_CHUNK_BYTES];
        Self { inflater: Decompressor::new(), nbt, world: World::default() }
    }
}

impl RegionReader for Regions {
    fn name(&self) -> &'static str {
        "mca 2.1.2, libdeflater 1.27.1, na_nbt 0.2.1"
    }

    fn read(&mut self, region: &[u8]) {
        let mut region = Mca::new(region).expect("a region");
        for (x, z) in region.generated_chunks().expect("a header") {
            let Ok(Some(chunk)) = region.chunk_data(x, z) else { continue };
            let nbt = if chunk.compression == Compression::ZLib {
                let length = self.inflater.zlib_decompress(chunk.data.as_ref(), &mut self.nbt);
                length.ok().map(|length| &self.nbt[..length])
            } else {
                region.chunk(x, z).ok().flatten()
            };
            if let Some(nbt) = nbt {
                self.world.read_chunk(nbt);
            }
        }
    }

    fn for_each_section(&self, visit: &mut dyn FnMut(ReadSection)) {
        let mut names = vec![&[][..]; self.world.states.len()];
        for (spelling, &state) in &self.world.states {
            names[state as usize] = spelling.split(|&byte| byte == 0).next().expect("a name");
        }
        for (&[x, z], sections) in &self.world.chunks {
            for (y, section) in sections {
                let (states, indices) = match section {
                    Section::Uniform(state) => (vec![*state], Vec::new()),
                    Section::Narrow(states, indices) => {
                        (states.clone(), indices.iter().map(|&index| index.into()).collect())
                    }
                    Section::Wide(states, indices) => (states.clone(), indices.clone()),
                };
                let palette: Vec<_> = states.iter().map(|&state| names[state as usize]).collect();
                let pos = SectionPos::new(x, (*y).into(), z);
                visit(ReadSection { pos, palette: &palette, indices: &indices });
            }
        }
    }

    fn clear(&mut self) {
        self.world = World::default();
    }
}

impl World {
    /// It stops at whatever is missing.
    fn read_chunk(&mut self, nbt: &[u8]) -> Option<()> {
        let document = read_borrowed::<BE>(nbt).ok()?;
        let chunk = document.root();
        if !chunk.get_::<tag::String>("Status")?.decode().ok()?.ends_with("full") {
            return None;
        }
        let x = chunk.get_::<tag::Int>("xPos")?;
        let z = chunk.get_::<tag::Int>("zPos")?;
        let stored = chunk.get_::<tag::List>("sections")?;
        let mut sections = Vec::with_capacity(stored.len());
        let mut palette = Vec::new();
        for section in stored.iter() {
            let Some(states) = section.get("block_states") else { continue };
            let y = section.get_::<tag::Byte>("Y")?;
            palette.clear();
            for entry in states.get_::<tag::List>("palette")?.iter() {
                self.spelling.clear();
                self.spelling.extend(entry.get_::<tag::String>("Name")?.as_bytes());
                if let Some(properties) = entry.get_::<tag::Compound>("Properties") {
                    for (key, value) in properties.iter() {
                        self.spell(key.as_bytes());
                        self.spell(value.into_::<tag::String>()?.as_bytes());
                    }
                }
                palette.push(self.spelled_state());
            }
            if let [state] = *palette {
                sections.push((y, Section::Uniform(state)));
                continue;
            }
            let longs = states.get_::<tag::LongArray>("data")?;
            let longs = longs.iter().map(|long| long.get() as u64);
            let states = palette.clone();
            let narrow = |index| index as u8;
            let section = match palette.len().next_power_of_two().ilog2().max(4) {
                4 => Section::Narrow(states, unpack(4, longs, narrow)),
                5 => Section::Narrow(states, unpack(5, longs, narrow)),
                6 => Section::Narrow(states, unpack(6, longs, narrow)),
                bits @ (7 | 8) => Section::Narrow(states, unpack(bits, longs, narrow)),
                bits => Section::Wide(states, unpack(bits, longs, |index| index)),
            };
            sections.push((y, section));
        }
        self.chunks.insert([x, z], sections);
        Some(())
    }

    fn spell(&mut self, word: &[u8]) {
        self.spelling.push(0);
        self.spelling.extend(word);
    }

    fn spelled_state(&mut self) -> u32 {
        if let Some(&state) = self.states.get(&self.spelling[..]) {
            return state;
        }
        let state = self.states.len() as u32;
        self.states.insert(self.spelling[..].into(), state);
        state
    }
}

/// It is inlined, so that the usual widths are constants and their loops unroll.
#[inline(always)]
fn unpack<Index: Copy + Default>(
    bits: u32,
    mut longs: impl Iterator<Item = u64>,
    convert: impl Fn(u16) -> Index,
) -> Vec<Index> {
    let unpack_long = |indices: &mut [Index], long: u64| {
        for (place, index) in (0..).zip(indices) {
            *index = convert((long >> (place * bits)) as u16 & ((1 << bits) - 1));
        }
    };
    let mut indices = vec![Index::default(); CELLS];
    let mut groups = indices.chunks_exact_mut((64 / bits) as usize);
    for (group, long) in groups.by_ref().zip(longs.by_ref()) {
        unpack_long(group, long);
    }
    unpack_long(groups.into_remainder(), longs.next().unwrap_or(0));
    indices
}

//! Region files through mca, libdeflater and na_nbt.
//!
//! A palette is only the names of its blocks, left in place. It looks none up, and reads no properties.

use libdeflater::Decompressor;
use mca::{Compression, RegionReader as Mca};
use na_nbt::{BE, ListRef, ValueRef, read_borrowed, tag};
use voxrt::SectionPos;
use voxrt_benches::rivals::{ReadSection, RegionReader};

const MAX_CHUNK_BYTES: usize = 32 << 20;

pub struct Regions {
    inflater: Decompressor,
    nbt: Vec<u8>,
    indices: [u16; 4096],
}

impl Default for Regions {
    fn default() -> Self {
        Self { inflater: Decompressor::new(), nbt: vec![0; MAX_CHUNK_BYTES], indices: [0; 4096] }
    }
}

impl RegionReader for Regions {
    fn name(&self) -> &'static str {
        "mca 2.1.2, libdeflater 1.27.1, na_nbt 0.2.1"
    }

    fn read(&mut self, region: &[u8], visit: &mut dyn FnMut(ReadSection)) {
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
                read_chunk(nbt, &mut self.indices, visit);
            }
        }
    }
}

/// It stops at whatever is missing.
fn read_chunk(
    nbt: &[u8],
    buffer: &mut [u16; 4096],
    visit: &mut dyn FnMut(ReadSection),
) -> Option<()> {
    let document = read_borrowed::<BE>(nbt).ok()?;
    let chunk = document.root();
    if !chunk.get_::<tag::String>("Status")?.decode().ok()?.ends_with("full") {
        return None;
    }
    let x = chunk.get_::<tag::Int>("xPos")?;
    let z = chunk.get_::<tag::Int>("zPos")?;
    for section in chunk.get_::<tag::List>("sections")?.iter() {
        let Some(states) = section.get("block_states") else { continue };
        let y = section.get_::<tag::Byte>("Y")?;
        let entries = states.get_::<tag::List>("palette")?;
        let names: Vec<_> =
            entries.iter().filter_map(|entry| entry.get_::<tag::String>("Name")).collect();
        let palette: Vec<_> = names.iter().map(|name| name.as_bytes()).collect();
        let mut indices: &[u16] = &[];
        if let Some(longs) = states.get_::<tag::LongArray>("data") {
            let longs = longs.iter().map(|long| long.get() as u64);
            match palette.len().next_power_of_two().ilog2().max(4) {
                4 => unpack(4, longs, buffer),
                5 => unpack(5, longs, buffer),
                6 => unpack(6, longs, buffer),
                bits => unpack(bits, longs, buffer),
            }
            indices = buffer;
        }
        visit(ReadSection { pos: SectionPos::new(x, y.into(), z), palette: &palette, indices });
    }
    Some(())
}

/// It is inlined, so that the usual widths are constants and their loops unroll.
#[inline(always)]
fn unpack(bits: u32, mut longs: impl Iterator<Item = u64>, indices: &mut [u16; 4096]) {
    let unpack_long = |indices: &mut [u16], long: u64| {
        for (place, index) in (0..).zip(indices) {
            *index = (long >> (place * bits)) as u16 & ((1 << bits) - 1);
        }
    };
    let mut groups = indices.chunks_exact_mut((64 / bits) as usize);
    for (group, long) in groups.by_ref().zip(longs.by_ref()) {
        unpack_long(group, long);
    }
    unpack_long(groups.into_remainder(), longs.next().unwrap_or(0));
}

//! Java Edition's packed indices, worked on a long at a time.

/// A count from 0 to 255 for each of 16 indices, in a byte each.
type SmallCounts = [u64; 2];

/// The bytes whose indices cannot overflow such a count.
const BYTES_PER_SUM: usize = 64;

/// The counts of the two nibbles in each byte.
static COUNTS_IN_BYTE: [SmallCounts; 256] = {
    let mut table = [[0; 2]; 256];
    let mut byte = 0;
    while byte < 256 {
        let low = byte % 16;
        let high = byte / 16;
        table[byte][low / 8] += 1 << (low % 8 * 8);
        table[byte][high / 8] += 1 << (high % 8 * 8);
        byte += 1;
    }
    table
};

/// Adds up how often each index of 4 bits occurs, with no branch and no wait for a counter in memory.
pub(super) fn count_nibbles(packed: &[u8], counts: &mut [u16]) {
    for group in packed.as_chunks::<BYTES_PER_SUM>().0 {
        let mut sums: SmallCounts = [0; 2];
        for &byte in group {
            let [low, high] = COUNTS_IN_BYTE[usize::from(byte)];
            sums = [sums[0] + low, sums[1] + high];
        }
        for (count, sum) in counts.iter_mut().zip(bytemuck::cast::<_, [u8; 16]>(sums)) {
            *count += u16::from(sum);
        }
    }
}

/// Keeps the lowest 1 or 2 bits of each nibble. Each step joins neighbouring fields into one.
pub(super) fn narrow_nibbles<const WIDTH: usize>(longs: &[u64], out: &mut [u8]) {
    // The lowest bit of each field of 4, 8, 16, 32 and 64 bits.
    const FIELD_ONES: [u64; 5] =
        [0x1111_1111_1111_1111, 0x0101_0101_0101_0101, 0x0001_0001_0001_0001, 0x1_0000_0001, 1];
    let used_bits = |step: usize| FIELD_ONES[step] * ((1 << (WIDTH << step)) - 1);
    for (bytes, &long) in out.chunks_exact_mut(2 * WIDTH).zip(longs) {
        let mut fields = long & used_bits(0);
        for step in 0..4 {
            let gap = (4 - WIDTH) << step;
            fields = (fields | fields >> gap) & used_bits(step + 1);
        }
        bytes.copy_from_slice(&fields.to_le_bytes()[..2 * WIDTH]);
    }
}

/// Gives each index of 5 to 7 bits a byte. It is inlined, so that a constant width unrolls its loop.
#[inline(always)]
pub(super) fn widen_to_bytes(longs: &[u64], bits: usize, out: &mut [u8]) {
    let widen = |bytes: &mut [u8], long: u64| {
        for (place, byte) in bytes.iter_mut().enumerate() {
            *byte = (long >> (place * bits)) as u8 & ((1 << bits) - 1);
        }
    };
    let mut groups = out.chunks_exact_mut(64 / bits);
    for (bytes, &long) in groups.by_ref().zip(longs) {
        widen(bytes, long);
    }
    widen(groups.into_remainder(), longs[longs.len() - 1]);
}

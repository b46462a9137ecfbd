//! Numbers of a few bits each in an array of longs, as the game has stored them since 1.16: lowest
//! first, and none split between two longs.

/// The bits that tell so many values apart.
pub(super) fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}

/// How many longs hold so many numbers.
pub(super) fn longs_for(count: usize, bits: u32) -> usize {
    count.div_ceil((u64::BITS / bits) as usize)
}

pub(super) fn pack(numbers: &[u16], bits: u32) -> Vec<u64> {
    let long = |numbers: &[u16]| {
        numbers.iter().rev().fold(0, |long, &number| long << bits | u64::from(number))
    };
    numbers.chunks((u64::BITS / bits) as usize).map(long).collect()
}

/// All the numbers that the longs have room for.
pub(super) fn unpack(longs: &[[u8; 8]], bits: u32) -> Vec<u16> {
    let numbers = |&long: &[u8; 8]| {
        let long = u64::from_be_bytes(long);
        (0..u64::BITS / bits).map(move |place| (long >> (place * bits) & ((1 << bits) - 1)) as u16)
    };
    longs.iter().flat_map(numbers).collect()
}

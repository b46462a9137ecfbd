//! The varints in which a Sponge schematic has an index for each cell.

/// A varint holds seven bits in each byte, lowest first. This bit is set in all bytes but its last.
const VARINT_CONTINUES: u8 = 0x80;

/// How many there are in some bytes.
pub(super) fn count(data: &[u8]) -> usize {
    data.iter().filter(|&&byte| ends_varint(byte)).count()
}

#[inline]
fn ends_varint(byte: u8) -> bool {
    byte & VARINT_CONTINUES == 0
}

/// Takes `count` varints, at least one, off the front.
pub(super) fn split<'a>(data: &mut &'a [u8], count: usize) -> &'a [u8] {
    let mut ends = (1..).zip(*data).filter(|(_, byte)| ends_varint(**byte));
    let (front, rest) = data.split_at(ends.nth(count - 1).map_or(data.len(), |(end, _)| end));
    *data = rest;
    front
}

/// Takes one varint off the front. One that no palette could hold reads as the greatest `u32`.
pub(super) fn take(data: &mut &[u8]) -> usize {
    let mut value = 0u64;
    for shift in (0..u32::BITS).step_by(7) {
        let Some(&byte) = data.split_off_first() else { break };
        value |= u64::from(byte & !VARINT_CONTINUES) << shift;
        if ends_varint(byte) {
            return value.min(u32::MAX.into()) as usize;
        }
    }
    u32::MAX as usize
}

/// Adds one varint at the end.
#[inline]
pub(crate) fn put(data: &mut Vec<u8>, mut value: u32) {
    while value >= VARINT_CONTINUES.into() {
        data.push(value as u8 | VARINT_CONTINUES);
        value >>= 7;
    }
    data.push(value as u8);
}

//! One sort for every type. Each copy of the standard library's adds kilobytes to the WebAssembly.

use crate::SectionPos;

/// The items in the order of their keys. Those with equal keys keep their order.
pub fn sorted_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> [i32; 3]) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    let places = order(&mut items.iter().flatten().map(key), items.len());
    places.into_iter().filter_map(|place| items[place as u32 as usize].take()).collect()
}

/// The sections in order, each once.
pub fn sorted_sections(sections: Vec<SectionPos>) -> Vec<SectionPos> {
    let mut sections = sorted_by(sections, |pos| pos.to_array());
    sections.dedup();
    sections
}

/// Each key with its place in the low 32 bits, sorted.
#[inline(never)]
fn order(keys: &mut dyn Iterator<Item = [i32; 3]>, count: usize) -> Vec<u128> {
    let mut packed = Vec::with_capacity(count);
    for (place, key) in keys.enumerate() {
        // Flipping the sign bit makes signed numbers sort as unsigned ones.
        let [high, middle, low] = key.map(|part| u128::from(part as u32 ^ 1 << 31));
        packed.push(high << 96 | middle << 64 | low << 32 | place as u128);
    }
    packed.sort_unstable();
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let parts = [3, i32::MIN, 0, i32::MAX, -1];
        let key = |&n: &usize| [n % 5, n / 7 % 5, n / 3 % 5].map(|at| parts[at]);
        let mut expected = Vec::from_iter(0..500);
        expected.sort_by_key(key);
        assert_eq!(sorted_by(0..500, key), expected);
    }
}

//! One sort for every type. Each copy of the standard library's adds kilobytes to the WebAssembly.

use crate::SectionPos;

/// The items in the order of their keys. Those with equal keys keep their order.
pub fn sorted_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> [i32; 3]) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    let entries = sorted_entries(&|index| key(&items[index]), items.len());
    swap_into_order(entries, &mut |first, second| items.swap(first, second));
    items
}

/// Brings each entry's item to the entry's place, one cycle of the permutation at a time.
#[inline(never)]
fn swap_into_order(mut entries: Vec<Entry>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..entries.len() {
        let mut place = start;
        loop {
            let source = entries[place].index();
            entries[place] = Entry::new([0; 3], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

/// The sections in order, each once.
pub fn sorted_sections(sections: Vec<SectionPos>) -> Vec<SectionPos> {
    let mut sections = sorted_by(sections, |pos| pos.to_array());
    sections.dedup();
    sections
}

/// A key and then an item's index, in 32 bits each, as one number that sorts as those four do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn new(key: [i32; 3], index: usize) -> Self {
        // Counting from the least `i32` makes signed numbers sort as unsigned ones.
        let [first, second, third] = key.map(|part| u128::from(part.abs_diff(i32::MIN)));
        Self((first << 96) | (second << 64) | (third << 32) | index as u128)
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

#[inline(never)]
fn sorted_entries(key_of: &dyn Fn(usize) -> [i32; 3], count: usize) -> Vec<Entry> {
    let mut entries = Vec::with_capacity(count);
    for index in 0..count {
        entries.push(Entry::new(key_of(index), index));
    }
    entries.sort_unstable();
    entries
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

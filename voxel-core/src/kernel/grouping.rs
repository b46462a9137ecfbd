//! The classes of a palette, sorted into groups on which all of its blocks agree.

use super::{Class, Classes};
use crate::{BlockId, Section};

pub struct Grouping {
    /// The classes that some block has.
    pub somewhere: Classes,
    /// Those that every block has.
    pub everywhere: Classes,
    /// The first `len` are the groups.
    groups: [Classes; Class::COUNT],
    len: usize,
}

impl Grouping {
    pub fn of(section: &Section, classes_of: impl Fn(BlockId) -> Classes) -> Self {
        let palette = section.counts().map(|(block, _)| classes_of(block));
        let mut somewhere = Classes::NONE;
        let mut everywhere = Classes::ALL;
        palette.clone().for_each(|classes| {
            somewhere = somewhere | classes;
            everywhere = everywhere.within(classes);
        });
        let varying = somewhere.without(everywhere).without(Classes::UNMASKED);
        let len = usize::from(varying != Classes::NONE);
        let mut grouping = Self { somewhere, everywhere, groups: [varying; Class::COUNT], len };
        palette.for_each(|classes| grouping.split_by(classes));
        grouping.put_in_order();
        grouping
    }

    /// The groups of the classes that vary and have masks, in the order of their first classes.
    pub fn groups(&self) -> &[Classes] {
        &self.groups[..self.len]
    }

    /// Splits each group of which a block has some classes and lacks others.
    fn split_by(&mut self, block: Classes) {
        for index in 0..self.len {
            let held = self.groups[index].within(block);
            let lacked = self.groups[index].without(block);
            if held != Classes::NONE && lacked != Classes::NONE {
                self.groups[index] = held;
                self.groups[self.len] = lacked;
                self.len += 1;
            }
        }
    }

    /// No two groups share a class, so each one's place is the number of those that start before it.
    fn put_in_order(&mut self) {
        let unordered = self.groups;
        let unordered = &unordered[..self.len];
        for group in unordered {
            let place = unordered.iter().filter(|other| other.first().0 < group.first().0).count();
            self.groups[place] = *group;
        }
    }
}

//! The three mechanisms, each with one writer and one reader that never wait for each other.
//!
//! The peer may write anything anywhere at any time. So memory is only touched as whole atomic words,
//! each side keeps its own counters in private, and all is copied before it is looked at. Only loads and
//! stores are used, which any language has.

#[cfg(test)]
mod model_check;
mod ring;
mod slot;
mod triple;

use std::ops::Deref;
use std::sync::atomic::{self, AtomicU32, Ordering};

pub use ring::{RingReader, RingWriter};
pub use slot::{SlotReader, SlotWriter};
pub use triple::{TripleReader, TripleWriter};

use crate::wire::Flaw;

/// The words of a cache line. What the two sides write lies that far apart.
const LINE: usize = 16;

/// What keeps a message from passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The message is dropped, and the channel goes on.
    Dropped(Flaw),
    /// The channel's own words make no sense, so the link must be replaced.
    Broken(&'static str),
}

/// An atomic word: the processor's, or that of the model checker.
pub trait Word {
    /// Reads it.
    fn get(&self, ordering: Ordering) -> u32;
    /// Writes it.
    fn set(&self, value: u32, ordering: Ordering);
    /// A fence that orders such words.
    fn fence(ordering: Ordering);
}

impl Word for AtomicU32 {
    #[inline]
    fn get(&self, ordering: Ordering) -> u32 {
        self.load(ordering)
    }

    #[inline]
    fn set(&self, value: u32, ordering: Ordering) {
        self.store(value, ordering);
    }

    #[inline]
    fn fence(ordering: Ordering) {
        atomic::fence(ordering);
    }
}

/// The words of one channel.
pub trait Memory: Deref<Target = [Self::Word]> {
    /// Their type.
    type Word: Word;
}

fn copy_in(from: &[u32], to: &[impl Word]) {
    for (word, &value) in to.iter().zip(from) {
        word.set(value, Ordering::Relaxed);
    }
}

fn copy_out(from: &[impl Word], to: &mut Vec<u32>) {
    to.extend(from.iter().map(|word| word.get(Ordering::Relaxed)));
}

/// The CRC-32 of some runs of words. It tells a stray write from a message.
fn checksum(runs: &[&[u32]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for run in runs {
        hasher.update(bytemuck::cast_slice(run));
    }
    hasher.finalize()
}

//! A *triple buffer* is three slots, for a value so large that a writer would keep tearing a reader's copy.
//!
//! ```text
//! newest │ reading │ slot 1 │ slot 2 │ slot 3
//! ```
//!
//! The reader says which slot it reads, and the writer takes the one that is neither that nor the
//! newest. If they still meet, the slot's own seqlock catches it. So no atomic swap is needed.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use super::slot::{MESSAGE, fetch, publish};
use super::{Fault, LINE, Memory, Word};
use crate::wire::{Wire, Writer};

const NEWEST: usize = 0;
const READING: usize = LINE;
const SLOTS: usize = 2 * LINE;

/// The slot with a number from 1 to 3.
fn slot<W>(words: &[W], number: u32) -> &[W] {
    let length = (words.len() - SLOTS) / 3;
    &words[SLOTS + (number as usize - 1) * length..][..length]
}

/// The writing end of a triple buffer.
#[derive(Debug)]
pub struct TripleWriter<M, Value> {
    memory: M,
    newest: u32,
    sequences: [u32; 3],
    buffer: Vec<u32>,
    _value: PhantomData<fn(Value)>,
}

impl<M: Memory, Value: Wire> TripleWriter<M, Value> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, newest: 0, sequences: [0; 3], buffer: Vec::new(), _value: PhantomData }
    }

    /// Replaces the value.
    pub fn write(&mut self, value: &Value) -> Result<(), Fault> {
        value.put(&mut Writer::over(&mut self.buffer)).map_err(Fault::Dropped)?;
        self.publish()
    }

    /// The same with any words, as a peer with a fault might write them.
    pub fn write_unchecked(&mut self, message: &[u32]) -> Result<(), Fault> {
        self.buffer = message.into();
        self.publish()
    }

    fn publish(&mut self) -> Result<(), Fault> {
        M::Word::fence(SeqCst);
        let taken = [self.newest, self.memory[READING].get(Relaxed)];
        let free = (1..3).find(|number| !taken.contains(number)).unwrap_or(3);
        let sequence = &mut self.sequences[free as usize - 1];
        publish(slot(&self.memory, free), sequence, &self.buffer)?;
        self.newest = free;
        self.memory[NEWEST].set(free, Release);
        Ok(())
    }

    /// The bytes that a message may have.
    pub fn capacity(&self) -> usize {
        (slot(&self.memory, 1).len() - MESSAGE) * 4
    }
}

/// The reading end of a triple buffer.
#[derive(Debug)]
pub struct TripleReader<M, Value> {
    memory: M,
    /// For each slot, the sequence of the last value that was read from it.
    seen: [u32; 3],
    buffer: Vec<u32>,
    _value: PhantomData<fn() -> Value>,
}

impl<M: Memory, Value: Wire> TripleReader<M, Value> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, seen: [0; 3], buffer: Vec::new(), _value: PhantomData }
    }

    /// The value, if it is new since the last call.
    pub fn read(&mut self) -> Result<Option<Value>, Fault> {
        let newest = match self.memory[NEWEST].get(Acquire) {
            0 => return Ok(None),
            4.. => return Err(Fault::Broken("the overlay names a slot that it does not have")),
            newest => newest,
        };
        self.memory[READING].set(newest, Relaxed);
        M::Word::fence(SeqCst);
        // Once the writer has moved on, this slot may hold a value that is not yet the newest.
        if self.memory[NEWEST].get(Acquire) != newest {
            return Ok(None);
        }
        fetch(slot(&self.memory, newest), &mut self.seen[newest as usize - 1], &mut self.buffer)
    }
}

//! A *slot* holds the latest of some value, under a seqlock (Boehm, 2012).
//!
//! ```text
//! sequence │ length │ checksum │ unused │ the message
//! ```
//!
//! The sequence is odd while the writer is at work. A reader copies the message, and keeps the copy if
//! the sequence was even before and is the same after.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Fault, Memory, Word, checksum, copy_in, copy_out};
use crate::wire::{Reader, Wire, Writer};

const SEQUENCE: usize = 0;
const LENGTH: usize = 1;
const CHECKSUM: usize = 2;
pub(super) const MESSAGE: usize = 4;

/// After so many torn copies, a reader goes on with its last good value.
const TRIES: usize = 3;

/// The writing end of a slot.
#[derive(Debug)]
pub struct SlotWriter<M, Value> {
    memory: M,
    sequence: u32,
    buffer: Vec<u32>,
    _value: PhantomData<fn(Value)>,
}

impl<M: Memory, Value: Wire> SlotWriter<M, Value> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, sequence: 0, buffer: Vec::new(), _value: PhantomData }
    }

    /// Replaces the value.
    pub fn write(&mut self, value: &Value) -> Result<(), Fault> {
        value.put(&mut Writer::over(&mut self.buffer)).map_err(Fault::Dropped)?;
        publish(&self.memory, &mut self.sequence, &self.buffer)
    }

    /// The same with any words, as a peer with a fault might write them.
    pub fn write_unchecked(&mut self, message: &[u32]) -> Result<(), Fault> {
        publish(&self.memory, &mut self.sequence, message)
    }

    /// The bytes that a message may have.
    pub fn capacity(&self) -> usize {
        (self.memory.len() - MESSAGE) * 4
    }
}

/// The reading end of a slot.
#[derive(Debug)]
pub struct SlotReader<M, Value> {
    memory: M,
    /// The sequence of the last value that was read.
    seen: u32,
    buffer: Vec<u32>,
    _value: PhantomData<fn() -> Value>,
}

impl<M: Memory, Value: Wire> SlotReader<M, Value> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, seen: 0, buffer: Vec::new(), _value: PhantomData }
    }

    /// The value, if it is new since the last call.
    pub fn read(&mut self) -> Result<Option<Value>, Fault> {
        fetch(&self.memory, &mut self.seen, &mut self.buffer)
    }
}

pub(super) fn publish<W: Word>(
    slot: &[W],
    sequence: &mut u32,
    message: &[u32],
) -> Result<(), Fault> {
    let room = slot[MESSAGE..].get(..message.len());
    let room = room.ok_or(Fault::Dropped("it is larger than its slot"))?;
    if slot[SEQUENCE].get(Relaxed) != *sequence {
        return Err(Fault::Broken("a slot's sequence was overwritten"));
    }
    let sum = checksum(&[message]);

    slot[SEQUENCE].set(sequence.wrapping_add(1), Relaxed);
    W::fence(Release);
    slot[LENGTH].set(size_of_val(message) as u32, Relaxed);
    slot[CHECKSUM].set(sum, Relaxed);
    copy_in(message, room);
    *sequence = sequence.wrapping_add(2);
    slot[SEQUENCE].set(*sequence, Release);
    Ok(())
}

pub(super) fn fetch<W: Word, Value: Wire>(
    slot: &[W],
    seen: &mut u32,
    buffer: &mut Vec<u32>,
) -> Result<Option<Value>, Fault> {
    for _ in 0..TRIES {
        let sequence = slot[SEQUENCE].get(Acquire);
        let is_being_written = sequence % 2 == 1;
        if sequence == *seen || is_being_written {
            return Ok(None);
        }
        let length = slot[LENGTH].get(Relaxed) as usize;
        let sum = slot[CHECKSUM].get(Relaxed);
        let message = slot[MESSAGE..].get(..length / 4).filter(|_| length.is_multiple_of(4));
        buffer.clear();
        copy_out(message.unwrap_or_default(), buffer);
        W::fence(Acquire);
        if slot[SEQUENCE].get(Relaxed) != sequence {
            continue;
        }

        *seen = sequence;
        if message.is_none() || checksum(&[buffer]) != sum {
            return Err(Fault::Broken("a slot's length or checksum is wrong"));
        }
        return Value::get(&mut Reader::new(buffer)).map(Some).map_err(Fault::Dropped);
    }
    Ok(None)
}

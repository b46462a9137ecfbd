//! A *ring* is a queue of records (Lamport, 1983).
//!
//! ```text
//! written │ read │ ··· kind, length, remaining, checksum, a part of a record ···
//! ```
//!
//! The two cursors count bytes and wrap at 2³². The writer moves its own past whole parts only, so a
//! writer that dies leaves nothing half done. A record that is larger than the free room goes in several
//! parts, each of which says how much is still to come.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Fault, LINE, Memory, Word, checksum, copy_in, copy_out};
use crate::limits::MAX_RECORD_BYTES;
use crate::wire::{Reader, Record, Writer};

const WRITTEN: usize = 0;
const READ: usize = LINE;
const DATA: usize = 2 * LINE;

const HEAD_WORDS: usize = 4;
/// A reader's step is short, since no part is longer than this.
const MOST_PART_WORDS: usize = 1 << 14;
/// A buffer that one large record has grown past this many words is freed.
const KEPT_WORDS: usize = 1 << 20;

/// The two stretches that `count` words from a cursor take. The second is from the ring's start.
fn stretches<W>(ring: &[W], cursor: u32, count: usize) -> [&[W]; 2] {
    let data = &ring[DATA..];
    let (before, after) = data.split_at(cursor as usize / 4 % data.len());
    let first = count.min(after.len());
    [&after[..first], &before[..count - first]]
}

/// The words between the two cursors.
fn waiting_words<W>(ring: &[W], written: u32, read: u32) -> Result<usize, Fault> {
    let bytes = written.wrapping_sub(read) as usize;
    if !bytes.is_multiple_of(4) || bytes / 4 > ring.len() - DATA {
        return Err(Fault::Broken("a ring's cursors are too far apart"));
    }
    Ok(bytes / 4)
}

fn check_own_cursor(word: &impl Word, cursor: u32) -> Result<(), Fault> {
    let is_intact = word.get(Relaxed) == cursor;
    if is_intact { Ok(()) } else { Err(Fault::Broken("a ring's cursor was overwritten")) }
}

fn advanced(cursor: u32, words: usize) -> u32 {
    cursor.wrapping_add(4 * words as u32)
}

fn recycle(buffer: &mut Vec<u32>) {
    buffer.clear();
    if buffer.capacity() > KEPT_WORDS {
        *buffer = Vec::new();
    }
}

/// The writing end of a ring. It holds at most one record for which the ring has had no room yet.
#[derive(Debug)]
pub struct RingWriter<M, R> {
    memory: M,
    written: u32,
    record: Vec<u32>,
    unfinished: Option<Unfinished>,
    _record: PhantomData<fn(R)>,
}

#[derive(Clone, Copy, Debug)]
struct Unfinished {
    kind: u32,
    sent_words: usize,
}

impl<M: Memory, R: Record> RingWriter<M, R> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, written: 0, record: Vec::new(), unfinished: None, _record: PhantomData }
    }

    /// Takes a record, and says whether it has. It does not while an earlier one is still going out.
    pub fn send(&mut self, record: &R) -> Result<bool, Fault> {
        self.send_with(|words| record.put(&mut Writer::over(words)).map_err(Fault::Dropped))
    }

    /// The same for any words, as a peer with a fault might send them.
    pub fn send_unchecked(&mut self, kind: u32, record: &[u32]) -> Result<bool, Fault> {
        self.send_with(|words| {
            *words = record.into();
            Ok(kind)
        })
    }

    fn send_with(
        &mut self,
        write: impl FnOnce(&mut Vec<u32>) -> Result<u32, Fault>,
    ) -> Result<bool, Fault> {
        if !self.flush()? {
            return Ok(false);
        }
        let kind = write(&mut self.record)?;
        if size_of_val(&*self.record) > MAX_RECORD_BYTES {
            recycle(&mut self.record);
            return Err(Fault::Dropped("it has over 96 MiB"));
        }
        self.unfinished = Some(Unfinished { kind, sent_words: 0 });
        self.flush().map(|_| true)
    }

    /// Writes what there is room for of the record that is going out, and says whether that was all.
    pub fn flush(&mut self) -> Result<bool, Fault> {
        check_own_cursor(&self.memory[WRITTEN], self.written)?;
        while let Some(Unfinished { kind, sent_words }) = self.unfinished {
            let read = self.memory[READ].get(Acquire);
            let waiting = waiting_words(&self.memory, self.written, read)?;
            let free = self.memory.len() - DATA - waiting;
            let rest = self.record.len() - sent_words;
            if free < HEAD_WORDS + rest.min(1) {
                return Ok(false);
            }
            let length = rest.min(free - HEAD_WORDS).min(MOST_PART_WORDS);
            self.write_part(kind, sent_words, length);
            let sent_words = sent_words + length;
            self.unfinished = (length < rest).then_some(Unfinished { kind, sent_words });
        }
        recycle(&mut self.record);
        Ok(true)
    }

    /// Its cursor.
    pub fn written(&self) -> u32 {
        self.written
    }

    fn write_part(&mut self, kind: u32, start: usize, length: usize) {
        let (part, remaining) = self.record[start..].split_at(length);
        let head = [kind, size_of_val(part) as u32, size_of_val(remaining) as u32];
        for run in [&head[..], &[checksum(&[&head, part])], part] {
            let [first, second] = stretches(&self.memory, self.written, run.len());
            copy_in(run, first);
            copy_in(&run[first.len()..], second);
            self.written = advanced(self.written, run.len());
        }
        self.memory[WRITTEN].set(self.written, Release);
    }
}

/// The reading end of a ring.
#[derive(Debug)]
pub struct RingReader<M, R> {
    memory: M,
    read: u32,
    /// The parts of a record that have come so far.
    record: Vec<u32>,
    /// The kind of that record, and the bytes of it that are still to come.
    expected: Option<(u32, usize)>,
    _record: PhantomData<fn() -> R>,
}

impl<M: Memory, R: Record> RingReader<M, R> {
    pub(crate) fn new(memory: M) -> Self {
        Self { memory, read: 0, record: Vec::new(), expected: None, _record: PhantomData }
    }

    /// The next record, if all of it has come. It takes the bytes that it reads from `allowance`, and
    /// starts on no part once that is spent, so a peer cannot keep it busy.
    pub fn receive(&mut self, allowance: &mut usize) -> Result<Option<R>, Fault> {
        check_own_cursor(&self.memory[READ], self.read)?;
        while *allowance > 0 {
            let written = self.memory[WRITTEN].get(Acquire);
            let waiting = waiting_words(&self.memory, written, self.read)?;
            if waiting == 0 {
                break;
            }
            let before = self.read;
            let kind = self.read_part(waiting)?;
            *allowance = allowance.saturating_sub(self.read.wrapping_sub(before) as usize);
            if self.expected.is_some() {
                continue;
            }
            let record = R::get(kind, &mut Reader::new(&self.record));
            recycle(&mut self.record);
            if let Some(record) = record.map_err(Fault::Dropped)? {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// The bytes from its own cursor up to one of the writer's, or none if it has passed that.
    pub fn bytes_before(&self, cursor: u32) -> usize {
        waiting_words(&self.memory, cursor, self.read).map_or(0, |words| 4 * words)
    }

    /// Adds the next part to the record, and gives its kind.
    fn read_part(&mut self, waiting: usize) -> Result<u32, Fault> {
        const TOO_LONG: Fault = Fault::Broken("a part of a record is longer than what was written");
        let room = waiting.checked_sub(HEAD_WORDS).ok_or(TOO_LONG)?;
        let mut words = stretches(&self.memory, self.read, HEAD_WORDS).into_iter().flatten();
        let head: [u32; HEAD_WORDS] =
            std::array::from_fn(|_| words.next().map_or(0, |word| word.get(Relaxed)));
        let [kind, length, remaining, sum] = head;
        let length = length as usize;
        let remaining = remaining as usize;
        if !length.is_multiple_of(4) || length / 4 > room {
            return Err(TOO_LONG);
        }
        let total = length.saturating_add(remaining);
        if total > MAX_RECORD_BYTES || self.expected.is_some_and(|it| it != (kind, total)) {
            return Err(Fault::Broken("the parts of a record do not fit together"));
        }

        let start = self.record.len();
        let after_head = advanced(self.read, HEAD_WORDS);
        for stretch in stretches(&self.memory, after_head, length / 4) {
            copy_out(stretch, &mut self.record);
        }
        self.read = advanced(after_head, length / 4);
        self.memory[READ].set(self.read, Release);
        if checksum(&[&head[..3], &self.record[start..]]) != sum {
            return Err(Fault::Broken("a record's checksum is wrong"));
        }
        self.expected = (remaining > 0).then_some((kind, remaining));
        Ok(kind)
    }
}

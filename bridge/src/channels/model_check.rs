//! The channels under loom, which tries the orders in which a processor may let words be seen.
//!
//! A torn copy that a reader accepted would fail its checksum, so any [`Fault`] fails a test. loom runs
//! the first thread first, and lets a later one see stale words. So where the orderings matter, that is the writer.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use loom::sync::atomic::AtomicU32;
use loom::thread;

use super::*;
use crate::Input;

impl Word for AtomicU32 {
    fn get(&self, ordering: Ordering) -> u32 {
        self.load(ordering)
    }

    fn set(&self, value: u32, ordering: Ordering) {
        self.store(value, ordering);
    }

    fn fence(ordering: Ordering) {
        loom::sync::atomic::fence(ordering);
    }
}

#[derive(Clone)]
struct Model(Arc<[AtomicU32]>);

impl Model {
    fn of(words: usize) -> Self {
        Self((0..words).map(|_| AtomicU32::new(0)).collect())
    }
}

impl Deref for Model {
    type Target = [AtomicU32];

    fn deref(&self) -> &[AtomicU32] {
        &self.0
    }
}

impl Memory for Model {
    type Word = AtomicU32;
}

fn check(preemptions: usize, model: fn()) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.check(model);
}

/// Values that are read must be whole, and never older than one that was read before.
fn assert_whole_and_rising(values: &[Option<[u32; 2]>], last: u32) {
    let values = Vec::from_iter(values.iter().flatten());
    assert!(values.iter().all(|[first, second]| first == second), "{values:?}");
    assert!(values.is_sorted_by(|earlier, later| earlier[0] < later[0]), "{values:?}");
    assert_eq!(values.last(), Some(&&[last; 2]));
}

#[test]
fn a_slot_never_gives_a_torn_value() {
    check(3, || {
        let memory = Model::of(6);
        let mut writer = SlotWriter::new(memory.clone());
        let mut reader = SlotReader::new(memory);
        let reading = thread::spawn(move || (reader.read().unwrap(), reader));
        (1..=2).for_each(|value| writer.write(&[value; 2]).unwrap());
        let (during, mut reader) = reading.join().unwrap();
        assert_whole_and_rising(&[during, reader.read().unwrap()], 2);
    });
}

#[test]
fn a_triple_buffer_gives_whole_values_and_ends_on_the_newest() {
    check(2, || {
        let memory = Model::of(2 * LINE + 3 * 6);
        let mut writer = TripleWriter::new(memory.clone());
        let mut reader = TripleReader::new(memory);
        writer.write(&[1u32; 2]).unwrap();
        let writing = thread::spawn(move || (2..=4).for_each(|it| writer.write(&[it; 2]).unwrap()));
        let during = [reader.read().unwrap(), reader.read().unwrap()];
        writing.join().unwrap();
        assert_whole_and_rising(&[during[0], during[1], reader.read().unwrap()], 4);
    });
}

#[test]
fn a_ring_gives_each_record_once_and_whole_while_it_wraps() {
    check(3, || {
        // The second record is larger than the ring, so it goes in parts, over the first.
        let sent = [Input::Wheel(7), Input::Impulse([1.1, 2.2, 3.3])];
        let memory = Model::of(2 * LINE + 8);
        let mut writer = RingWriter::new(memory.clone());
        let mut reader = RingReader::<_, Input>::new(memory);
        let reading = thread::spawn(move || {
            let received = Vec::from_iter((0..2).filter_map(|_| reader.receive(&mut 1).unwrap()));
            (received, reader)
        });
        assert!(writer.send(&sent[0]).unwrap());
        thread::yield_now();
        assert!(writer.send(&sent[1]).unwrap());

        let (mut received, mut reader) = reading.join().unwrap();
        for _ in 0..3 {
            writer.flush().unwrap();
            received.extend(reader.receive(&mut 1).unwrap());
        }
        assert_eq!(received, sent);
    });
}

//! Writes NBT. A value that was read can be written again as its very bytes.

use super::{
    BYTE, BYTE_ARRAY, COMPOUND, END, INT, INT_ARRAY, LIST, LONG, LONG_ARRAY, SHORT, STRING, Tag,
};

/// The NBT of a file whose root compound has this name, and the entries that `fill` writes.
pub(crate) fn write(root_name: &str, fill: impl FnOnce(&mut Compound<'_>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    Compound { bytes: &mut bytes }.compound(root_name, fill);
    bytes
}

/// A compound that is being written. Each method adds one entry.
pub(crate) struct Compound<'a> {
    bytes: &'a mut Vec<u8>,
}

impl Compound<'_> {
    pub fn byte(&mut self, name: &str, value: i8) {
        self.begin(BYTE, name).extend(value.to_be_bytes());
    }

    pub fn short(&mut self, name: &str, value: i16) {
        self.begin(SHORT, name).extend(value.to_be_bytes());
    }

    pub fn int(&mut self, name: &str, value: i32) {
        self.begin(INT, name).extend(value.to_be_bytes());
    }

    pub fn long(&mut self, name: &str, value: i64) {
        self.begin(LONG, name).extend(value.to_be_bytes());
    }

    pub fn text(&mut self, name: &str, value: &str) {
        put_text(self.begin(STRING, name), value);
    }

    pub fn byte_array(&mut self, name: &str, values: &[u8]) {
        let bytes = self.begin(BYTE_ARRAY, name);
        put_count(bytes, values.len());
        bytes.extend(values);
    }

    pub fn int_array(&mut self, name: &str, values: &[i32]) {
        let bytes = self.begin(INT_ARRAY, name);
        put_count(bytes, values.len());
        bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
    }

    pub fn long_array(&mut self, name: &str, values: &[u64]) {
        let bytes = self.begin(LONG_ARRAY, name);
        put_count(bytes, values.len());
        bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
    }

    pub fn compound(&mut self, name: &str, fill: impl FnOnce(&mut Compound<'_>)) {
        put_compound(self.begin(COMPOUND, name), fill);
    }

    /// A list of the items that `fill` adds, which must all be of one kind.
    pub fn list(&mut self, name: &str, fill: impl FnOnce(&mut List<'_>)) {
        let bytes = self.begin(LIST, name);
        let header = bytes.len();
        // The kind and the count are known only afterwards.
        bytes.extend([END, 0, 0, 0, 0]);
        let mut list = List { bytes, kind: END, count: 0 };
        fill(&mut list);
        let List { bytes, kind, count } = list;
        bytes[header] = kind;
        bytes[header + 1..][..size_of::<i32>()].copy_from_slice(&count.to_be_bytes());
    }

    /// An entry as [`Tag::entries`] gave it.
    pub fn copy(&mut self, name: &[u8], value: Tag<'_>) {
        self.bytes.push(value.kind);
        put_string(self.bytes, name);
        self.bytes.extend(value.payload);
    }

    /// The entries of a compound that was read, but for those with these names.
    pub fn copy_except(&mut self, compound: Tag<'_>, left_out: &[&str]) {
        for (name, value) in compound.entries() {
            if !left_out.iter().any(|known| known.as_bytes() == name) {
                self.copy(name, value);
            }
        }
    }

    fn begin(&mut self, kind: u8, name: &str) -> &mut Vec<u8> {
        self.bytes.push(kind);
        put_text(self.bytes, name);
        self.bytes
    }
}

/// A list that is being written. Each method adds one item.
pub(crate) struct List<'a> {
    bytes: &'a mut Vec<u8>,
    kind: u8,
    count: i32,
}

impl List<'_> {
    pub fn int(&mut self, value: i32) {
        self.begin(INT).extend(value.to_be_bytes());
    }

    pub fn text(&mut self, value: &str) {
        put_text(self.begin(STRING), value);
    }

    pub fn compound(&mut self, fill: impl FnOnce(&mut Compound<'_>)) {
        put_compound(self.begin(COMPOUND), fill);
    }

    /// An item as [`Tag::items`] gave it.
    pub fn copy(&mut self, value: Tag<'_>) {
        self.begin(value.kind).extend(value.payload);
    }

    fn begin(&mut self, kind: u8) -> &mut Vec<u8> {
        debug_assert!(self.count == 0 || self.kind == kind, "a list has one kind of item");
        self.kind = kind;
        self.count += 1;
        self.bytes
    }
}

fn put_compound(bytes: &mut Vec<u8>, fill: impl FnOnce(&mut Compound<'_>)) {
    fill(&mut Compound { bytes });
    bytes.push(END);
}

fn put_count(bytes: &mut Vec<u8>, count: usize) {
    bytes.extend(i32::try_from(count).expect("callers limit their arrays").to_be_bytes());
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_string(bytes, &simd_cesu8::mutf8::encode(text));
}

fn put_string(bytes: &mut Vec<u8>, encoded: &[u8]) {
    let length = u16::try_from(encoded.len()).expect("callers limit their names");
    bytes.extend(length.to_be_bytes());
    bytes.extend(encoded);
}

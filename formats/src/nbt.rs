//! Reads the game's NBT in place, allocating nothing.
//!
//! fastnbt would do, but skipping a value it recurses without limit, and panics on a list of end
//! tags. Ruling those out first takes a walk over every tag, which is all that this module is.

use std::fmt;

/// The game's own limit on lists and compounds inside one another.
const MAX_DEPTH: u32 = 512;

const END: u8 = 0;
const BYTE: u8 = 1;
const SHORT: u8 = 2;
const INT: u8 = 3;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

#[derive(Debug)]
pub(crate) enum NbtError {
    CutShort,
    TooDeep,
    BadTag(u8),
    BadLength(i32),
}

impl fmt::Display for NbtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutShort => f.write_str("its NBT is cut short"),
            Self::TooDeep => write!(f, "its NBT is nested more than {MAX_DEPTH} deep"),
            Self::BadTag(tag) => write!(f, "its NBT has a tag of type {tag} where none can be"),
            Self::BadLength(length) => {
                write!(f, "its NBT is cut short, or wrongly claims a list of {length} items")
            }
        }
    }
}

/// A value whose bytes are known to be well formed.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    kind: u8,
    payload: &'a [u8],
}

impl<'a> Tag<'a> {
    /// The compound that a file consists of.
    pub fn root(mut bytes: &'a [u8]) -> Result<Self, NbtError> {
        match take::<1>(&mut bytes)? {
            [COMPOUND] => string(&mut bytes).and_then(|_| Self::read(COMPOUND, &mut bytes)),
            [kind] => Err(NbtError::BadTag(kind)),
        }
    }

    fn read(kind: u8, bytes: &mut &'a [u8]) -> Result<Self, NbtError> {
        let start = *bytes;
        skip(kind, bytes, 0)?;
        Ok(Self { kind, payload: &start[..start.len() - bytes.len()] })
    }

    /// The names and values in a compound. Any other tag has none.
    pub fn entries(self) -> impl Iterator<Item = (&'a [u8], Tag<'a>)> {
        let mut rest = if self.kind == COMPOUND { self.payload } else { &[] };
        std::iter::from_fn(move || {
            let [kind] = take(&mut rest).ok().filter(|&[kind]| kind != END)?;
            Some((string(&mut rest).ok()?, Self::read(kind, &mut rest).ok()?))
        })
    }

    /// The values of some names in a compound, found in one pass.
    pub fn fields<const N: usize>(self, names: [&str; N]) -> [Option<Tag<'a>>; N] {
        let mut fields = [None; N];
        for (name, value) in self.entries() {
            if let Some(at) = names.iter().position(|wanted| wanted.as_bytes() == name) {
                fields[at] = Some(value);
            }
        }
        fields
    }

    /// The items of a list. Any other tag has none.
    pub fn items(self) -> impl Iterator<Item = Tag<'a>> {
        let (kind, mut rest) = match (self.kind, self.payload) {
            (LIST, [kind, _, _, _, _, rest @ ..]) => (*kind, rest),
            _ => (END, &[][..]),
        };
        std::iter::from_fn(move || Self::read(kind, &mut rest).ok())
    }

    /// The value of a byte, a short or an int.
    pub fn int(self) -> Option<i32> {
        match (self.kind, self.payload) {
            (BYTE, &[a]) => Some((a as i8).into()),
            (SHORT, &[a, b]) => Some(i16::from_be_bytes([a, b]).into()),
            (INT, &[a, b, c, d]) => Some(i32::from_be_bytes([a, b, c, d])),
            _ => None,
        }
    }

    /// A string, if it is UTF-8, as names are. Java's own encoding differs for other characters.
    pub fn text(self) -> Option<&'a str> {
        str::from_utf8((self.kind == STRING).then(|| &self.payload[2..])?).ok()
    }

    pub fn bytes(self) -> Option<&'a [u8]> {
        (self.kind == BYTE_ARRAY).then(|| &self.payload[4..])
    }

    /// The big-endian items of a long array.
    pub fn longs(self) -> Option<&'a [[u8; 8]]> {
        (self.kind == LONG_ARRAY).then(|| self.payload[4..].as_chunks().0)
    }
}

fn skip(kind: u8, bytes: &mut &[u8], depth: u32) -> Result<(), NbtError> {
    match kind {
        BYTE..BYTE_ARRAY => {
            let size = [1, 2, 4, 8, 4, 8][usize::from(kind - BYTE)];
            *bytes = bytes.get(size..).ok_or(NbtError::CutShort)?;
        }
        BYTE_ARRAY | INT_ARRAY | LONG_ARRAY => {
            let size = if kind == BYTE_ARRAY { 1 } else { 4 << (kind - INT_ARRAY) };
            let count = count(bytes, size)?;
            *bytes = &bytes[count * size..];
        }
        STRING => _ = string(bytes)?,
        LIST | COMPOUND if depth == MAX_DEPTH => return Err(NbtError::TooDeep),
        LIST => {
            let [item] = take(bytes)?;
            for _ in 0..count(bytes, 1)? {
                skip(item, bytes, depth + 1)?;
            }
        }
        COMPOUND => {
            while let [kind @ 1..=u8::MAX] = take(bytes)? {
                string(bytes)?;
                skip(kind, bytes, depth + 1)?;
            }
        }
        _ => return Err(NbtError::BadTag(kind)),
    }
    Ok(())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], NbtError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(NbtError::CutShort)?;
    *bytes = rest;
    Ok(*first)
}

/// A number of items that the bytes left have room for.
fn count(bytes: &mut &[u8], item_size: usize) -> Result<usize, NbtError> {
    let claimed = i32::from_be_bytes(take(bytes)?);
    let count = usize::try_from(claimed).ok().filter(|&count| count <= bytes.len() / item_size);
    count.ok_or(NbtError::BadLength(claimed))
}

fn string<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], NbtError> {
    let length = usize::from(u16::from_be_bytes(take(bytes)?));
    bytes.split_off(..length).ok_or(NbtError::CutShort)
}

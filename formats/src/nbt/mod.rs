//! Reads the game's NBT in place, allocating nothing.
//!
//! fastnbt would do, but skipping a value it recurses without limit, and panics on a list of end
//! tags. Ruling those out first takes a walk over every tag, which is all that this module is.

mod outline;
mod writer;

use std::borrow::Cow;
use std::fmt;

pub(crate) use self::outline::{Form, outline};
pub(crate) use self::writer::{Compound, List, write};

/// The game's own limit on lists and compounds inside one another.
const MAX_DEPTH: u32 = 512;

const END: u8 = 0;
const BYTE: u8 = 1;
const SHORT: u8 = 2;
const INT: u8 = 3;
const LONG: u8 = 4;
const FLOAT: u8 = 5;
const DOUBLE: u8 = 6;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
pub(crate) const COMPOUND: u8 = 10;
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
    pub fn root(bytes: &'a [u8]) -> Result<Self, NbtError> {
        Reader::new(bytes)?.tag()
    }

    #[inline]
    fn read(kind: u8, bytes: &mut &'a [u8], depth: u32) -> Result<Self, NbtError> {
        let start = *bytes;
        skip(kind, bytes, depth)?;
        Ok(Self { kind, payload: &start[..start.len() - bytes.len()] })
    }

    /// The bytes of a compound, which are the same wherever it stands.
    pub fn compound_bytes(self) -> Option<&'a [u8]> {
        if self.kind == COMPOUND { Some(self.payload) } else { None }
    }

    /// The names and values in a compound. [`decode`] makes text of a name.
    /// Any other tag has none.
    pub fn entries(self) -> impl Iterator<Item = (&'a [u8], Tag<'a>)> {
        let mut rest = if self.kind == COMPOUND { self.payload } else { &[] };
        std::iter::from_fn(move || {
            let [kind] = take(&mut rest).ok()?;
            if kind == END {
                return None;
            }
            Some((string(&mut rest).ok()?, Self::read(kind, &mut rest, 0).ok()?))
        })
    }

    /// The items of a list, or none for any other value.
    pub fn items(self) -> impl Iterator<Item = Tag<'a>> {
        let (kind, length, mut rest) = match (self.kind, self.payload) {
            (LIST, &[kind, a, b, c, d, ref rest @ ..]) => {
                (kind, i32::from_be_bytes([a, b, c, d]), rest)
            }
            _ => (END, 0, &[][..]),
        };
        (0..length).map_while(move |_| Self::read(kind, &mut rest, 0).ok())
    }

    /// The values of some names in a compound, found in one pass.
    pub fn fields<const N: usize>(self, names: [&str; N]) -> [Option<Tag<'a>>; N] {
        let mut fields = [None; N];
        for (name, value) in self.entries() {
            if let Some(index) = names.iter().position(|wanted| wanted.as_bytes() == name) {
                fields[index] = Some(value);
            }
        }
        fields
    }

    /// The value of one name in a compound.
    pub fn field(self, name: &str) -> Option<Tag<'a>> {
        let [field] = self.fields([name]);
        field
    }

    /// The value of a byte, a short or an int.
    pub fn int(self) -> Option<i32> {
        match (self.kind, self.payload) {
            (BYTE, bytes) => Some(i8::from_be_bytes(bytes.try_into().ok()?).into()),
            (SHORT, bytes) => Some(i16::from_be_bytes(bytes.try_into().ok()?).into()),
            (INT, bytes) => Some(i32::from_be_bytes(bytes.try_into().ok()?)),
            _ => None,
        }
    }

    /// The value of a long.
    pub fn long(self) -> Option<i64> {
        self.payload.try_into().ok().filter(|_| self.kind == LONG).map(i64::from_be_bytes)
    }

    /// The text of a string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        decode(self.contents::<u16>(STRING)?)
    }

    pub fn bytes(self) -> Option<&'a [u8]> {
        self.contents::<i32>(BYTE_ARRAY)
    }

    /// The big-endian items of an int array.
    pub fn ints(self) -> Option<&'a [[u8; 4]]> {
        Some(self.contents::<i32>(INT_ARRAY)?.as_chunks().0)
    }

    /// The big-endian items of a long array.
    pub fn longs(self) -> Option<&'a [[u8; 8]]> {
        Some(self.contents::<i32>(LONG_ARRAY)?.as_chunks().0)
    }

    /// What follows the length in a string or an array, if the tag is of this kind.
    fn contents<Length>(self, kind: u8) -> Option<&'a [u8]> {
        if self.kind == kind { Some(&self.payload[size_of::<Length>()..]) } else { None }
    }
}

/// Goes once through a file, checking it on the way. A [`Tag`] is walked again for each level that is
/// looked into, which is too slow for the deep and many tags of a world.
pub(crate) struct Reader<'a> {
    /// The bytes from the next value on, and that value's kind and depth.
    bytes: &'a [u8],
    kind: u8,
    depth: u32,
}

impl<'a> Reader<'a> {
    /// A reader at the compound that a file consists of.
    pub fn new(mut bytes: &'a [u8]) -> Result<Self, NbtError> {
        match take::<1>(&mut bytes)? {
            [COMPOUND] => string(&mut bytes).map(|_| Self { bytes, kind: COMPOUND, depth: 0 }),
            [kind] => Err(NbtError::BadTag(kind)),
        }
    }

    /// Reads the next value whole.
    #[inline]
    pub fn tag(&mut self) -> Result<Tag<'a>, NbtError> {
        Tag::read(self.kind, &mut self.bytes, self.depth)
    }

    /// Gives `read` the name of each entry of a compound, whose value it must read. Any other value
    /// has none.
    #[inline]
    pub fn entries(
        &mut self,
        mut read: impl FnMut(&'a [u8], &mut Self) -> Result<(), NbtError>,
    ) -> Result<(), NbtError> {
        if self.kind != COMPOUND {
            return self.tag().map(drop);
        }
        self.depth += 1;
        while let [kind] = take(&mut self.bytes)?
            && kind != END
        {
            self.kind = kind;
            read(string(&mut self.bytes)?, self)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Has `read` read each of the first items of a list, up to a limit. Any other value has none.
    #[inline]
    pub fn items(
        &mut self,
        limit: usize,
        mut read: impl FnMut(&mut Self) -> Result<(), NbtError>,
    ) -> Result<(), NbtError> {
        if self.kind != LIST {
            return self.tag().map(drop);
        }
        self.depth += 1;
        let [kind] = take(&mut self.bytes)?;
        for index in 0..count(&mut self.bytes, 1)? {
            self.kind = kind;
            if index < limit { read(self)? } else { _ = self.tag()? }
        }
        self.depth -= 1;
        Ok(())
    }
}

/// The text of a name or a string, which NBT stores in Java's modified UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    simd_cesu8::mutf8::decode(bytes).ok()
}

/// Moves past one value, and checks that it is well formed.
#[inline(always)]
fn skip(kind: u8, bytes: &mut &[u8], depth: u32) -> Result<(), NbtError> {
    // Most values are strings, which one well-predicted branch spares the call and the jump table.
    if kind == STRING { string(bytes).map(drop) } else { skip_any(kind, bytes, depth) }
}

fn skip_any(kind: u8, bytes: &mut &[u8], depth: u32) -> Result<(), NbtError> {
    match kind {
        BYTE => _ = take::<1>(bytes)?,
        SHORT => _ = take::<2>(bytes)?,
        INT | FLOAT => _ = take::<4>(bytes)?,
        LONG | DOUBLE => _ = take::<8>(bytes)?,
        BYTE_ARRAY => skip_array(bytes, 1)?,
        INT_ARRAY => skip_array(bytes, 4)?,
        LONG_ARRAY => skip_array(bytes, 8)?,
        STRING => _ = string(bytes)?,
        LIST | COMPOUND if depth == MAX_DEPTH => return Err(NbtError::TooDeep),
        LIST => {
            let [item] = take(bytes)?;
            for _ in 0..count(bytes, 1)? {
                skip(item, bytes, depth + 1)?;
            }
        }
        COMPOUND => {
            while let [kind] = take(bytes)?
                && kind != END
            {
                string(bytes)?;
                skip(kind, bytes, depth + 1)?;
            }
        }
        _ => return Err(NbtError::BadTag(kind)),
    }
    Ok(())
}

fn skip_array(bytes: &mut &[u8], item_size: usize) -> Result<(), NbtError> {
    let count = count(bytes, item_size)?;
    *bytes = &bytes[count * item_size..];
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

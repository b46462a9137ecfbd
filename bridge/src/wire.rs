//! A message as little-endian 32-bit words.
//!
//! Its fields follow one another with no padding. A list is a count and then its items. Bytes are a
//! length and then themselves, filled up to a whole word. A message only ever grows at its end: a reader
//! ignores what follows the fields that it knows, and takes those that are missing as zero.

use crate::limits::{MAX_FLOAT, MAX_TEXT_BYTES};

/// What is wrong with a message.
pub type Flaw = &'static str;

const CUT_SHORT: Flaw = "it ends in the middle of a list";
pub const BAD_FLOAT: Flaw = "a number in it is NaN, infinite or past a billion";

/// A value with a form in words.
pub trait Wire: Sized {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw>;
    fn get(reader: &mut Reader) -> Result<Self, Flaw>;

    /// A type with long lists has a faster way.
    fn put_all(items: &[Self], writer: &mut Writer) -> Result<(), Flaw> {
        items.iter().try_for_each(|item| item.put(writer))
    }

    fn get_all(count: usize, reader: &mut Reader) -> Result<Vec<Self>, Flaw> {
        (0..count).map(|_| Self::get(reader)).collect()
    }
}

/// One of the kinds of message in a ring.
pub trait Record: Sized {
    /// Writes it, and gives the number of its kind.
    fn put(&self, writer: &mut Writer) -> Result<u32, Flaw>;
    /// It is `None` for a kind that a later version has added.
    fn get(kind: u32, reader: &mut Reader) -> Result<Option<Self>, Flaw>;
}

pub struct Writer<'a>(&'a mut Vec<u32>);

impl<'a> Writer<'a> {
    /// Starts a message in place of what a buffer has.
    pub fn over(words: &'a mut Vec<u32>) -> Self {
        words.clear();
        Self(words)
    }

    pub fn words(&mut self, words: &[u32]) {
        self.0.extend_from_slice(words);
    }

    fn length(&mut self, length: usize) -> Result<(), Flaw> {
        u32::try_from(length).map_err(|_| "a list in it is too long")?.put(self)
    }
}

pub struct Reader<'a> {
    rest: &'a [u32],
    /// Only a message's own fields may be missing, and never the items of a list.
    is_in_list: bool,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [u32]) -> Self {
        Self { rest: words, is_in_list: false }
    }

    pub fn words(&mut self, count: usize) -> Result<&'a [u32], Flaw> {
        self.rest.split_off(..count).ok_or(CUT_SHORT)
    }
}

impl Wire for u32 {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        writer.0.push(*self);
        Ok(())
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        match reader.rest.split_off_first() {
            Some(&word) => Ok(word),
            None if reader.is_in_list => Err(CUT_SHORT),
            None => Ok(0),
        }
    }
}

impl Wire for i32 {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        self.cast_unsigned().put(writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        u32::get(reader).map(u32::cast_signed)
    }
}

impl Wire for u64 {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        [*self as u32, (*self >> 32) as u32].put(writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        let [low, high] = <[u32; 2]>::get(reader)?.map(u64::from);
        Ok(low | high << 32)
    }
}

impl Wire for bool {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        u32::from(*self).put(writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        Ok(u32::get(reader)? != 0)
    }
}

/// The float, if the protocol allows it.
pub fn checked<Float: Into<f64> + Copy>(float: Float) -> Result<Float, Flaw> {
    if float.into().abs() <= MAX_FLOAT { Ok(float) } else { Err(BAD_FLOAT) }
}

impl Wire for f32 {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        checked(*self)?.to_bits().put(writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        checked(Self::from_bits(u32::get(reader)?))
    }
}

impl Wire for f64 {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        checked(*self)?.to_bits().put(writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        checked(Self::from_bits(u64::get(reader)?))
    }
}

impl<Item: Wire + Copy + Default, const LENGTH: usize> Wire for [Item; LENGTH] {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        Item::put_all(self, writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        let mut items = [Item::default(); LENGTH];
        for item in &mut items {
            *item = Item::get(reader)?;
        }
        Ok(items)
    }
}

impl<Item: Wire> Wire for Vec<Item> {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        writer.length(self.len())?;
        Item::put_all(self, writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        let count = u32::get(reader)? as usize;
        let was_in_list = std::mem::replace(&mut reader.is_in_list, true);
        let items = Item::get_all(count, reader);
        reader.is_in_list = was_in_list;
        items
    }
}

fn put_bytes(bytes: &[u8], writer: &mut Writer) -> Result<(), Flaw> {
    writer.length(bytes.len())?;
    let start = writer.0.len();
    writer.0.resize(start + bytes.len().div_ceil(4), 0);
    bytemuck::cast_slice_mut(&mut writer.0[start..])[..bytes.len()].copy_from_slice(bytes);
    Ok(())
}

fn get_bytes<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], Flaw> {
    let length = u32::get(reader)? as usize;
    Ok(&bytemuck::cast_slice(reader.words(length.div_ceil(4))?)[..length])
}

impl Wire for Vec<u8> {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        put_bytes(self, writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        get_bytes(reader).map(Vec::from)
    }
}

/// The text, if C can take it too.
fn checked_text(text: &str) -> Result<&str, Flaw> {
    if text.len() > MAX_TEXT_BYTES {
        return Err("a text in it has over 4,096 bytes");
    }
    if text.contains('\0') { Err("a text in it has a NUL") } else { Ok(text) }
}

impl Wire for String {
    fn put(&self, writer: &mut Writer) -> Result<(), Flaw> {
        put_bytes(checked_text(self)?.as_bytes(), writer)
    }

    fn get(reader: &mut Reader) -> Result<Self, Flaw> {
        let text = str::from_utf8(get_bytes(reader)?).map_err(|_| "a text in it is not UTF-8")?;
        checked_text(text).map(Self::from)
    }
}

/// Declares a struct whose fields, in their order, are its form in words. `where` names a further check.
macro_rules! wire_struct {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }
        $(where $check:path)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        impl $crate::wire::Wire for $name {
            fn put(&self, writer: &mut $crate::wire::Writer) -> Result<(), $crate::wire::Flaw> {
                $($check(self)?;)?
                $($crate::wire::Wire::put(&self.$field, writer)?;)*
                Ok(())
            }

            fn get(reader: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Flaw> {
                let value = Self { $($field: $crate::wire::Wire::get(reader)?,)* };
                $($check(&value)?;)?
                Ok(value)
            }
        }
    };
}
pub(crate) use wire_struct;

/// Declares an enum that is one word. A number that a later version has added reads as the first.
macro_rules! wire_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $number:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* $variant = $number,)* }

        impl $name {
            /// All of them, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The one that has a number on the wire, if any does.
            pub fn from_number(number: u32) -> Option<Self> {
                Self::ALL.iter().copied().find(|&one| one as u32 == number)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, writer: &mut $crate::wire::Writer) -> Result<(), $crate::wire::Flaw> {
                $crate::wire::Wire::put(&(*self as u32), writer)
            }

            fn get(reader: &mut $crate::wire::Reader) -> Result<Self, $crate::wire::Flaw> {
                Ok(Self::from_number($crate::wire::Wire::get(reader)?).unwrap_or_default())
            }
        }
    };
}
pub(crate) use wire_enum;

/// Declares the records of a ring, each after the number of its kind. Each holds one value, or none.
macro_rules! wire_records {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[$variant_meta:meta])* $kind:literal => $variant:ident $(($value:ident: $type:ty))?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* $variant $(($type))?,)* }

        impl $crate::wire::Record for $name {
            fn put(&self, writer: &mut $crate::wire::Writer) -> Result<u32, $crate::wire::Flaw> {
                match self {
                    $(Self::$variant $(($value))? => {
                        $($crate::wire::Wire::put($value, writer)?;)?
                        Ok($kind)
                    })*
                }
            }

            fn get(
                kind: u32,
                reader: &mut $crate::wire::Reader,
            ) -> Result<Option<Self>, $crate::wire::Flaw> {
                Ok(Some(match kind {
                    $($kind => Self::$variant $((<$type as $crate::wire::Wire>::get(reader)?))?,)*
                    _ => return Ok(None),
                }))
            }
        }
    };
}
pub(crate) use wire_records;

/// Passes if a condition holds, for the checks of messages.
pub fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

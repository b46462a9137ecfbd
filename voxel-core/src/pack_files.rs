//! The forms in which a block pack can be given: one file or several, as text or as bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use self::sealed::{Contents, Files, NamedText};
use crate::{BlockError, BlockTable, PackChanges};

/// What mistakes are reported under in a file that was given no name.
const DEFAULT_NAME: &str = "pack";

/// The JSON of a block pack, as [`BlockTable::load_pack`] takes it.
///
/// One file is its text or its bytes. Several are a list of `(name, contents)`: a mistake is reported
/// under its file's name, and each file may use the shapes and kinds of those before it. Bytes are
/// UTF-8, or UTF-16 with a byte-order mark.
pub trait PackFiles: Files {}

impl<T: Files + ?Sized> PackFiles for T {}

impl BlockTable {
    /// Adds the blocks of a pack, and redefines those that the table has, which keep their ids.
    ///
    /// On an error the table is unchanged.
    ///
    /// ```
    /// let mut blocks = voxrt_core::BlockTable::new();
    /// blocks.load_pack(r##"{ "blocks": { "lamp": { "colour": "#ffd080", "emission": 12 } } }"##)?;
    /// assert_eq!(blocks.traits(blocks.id("lamp")?).emission, 12);
    ///
    /// blocks.load_pack(&[("ores.json", br#"{ "blocks": { "zinc": {} } }"#)])?;
    /// # Ok::<(), voxrt_core::BlockError>(())
    /// ```
    pub fn load_pack(
        &mut self,
        files: &(impl PackFiles + ?Sized),
    ) -> Result<PackChanges, BlockError> {
        let files = files.named_texts()?;
        let texts: Vec<_> = files.iter().map(|(name, text)| (*name, &**text)).collect();
        self.load_pack_texts(&texts)
    }
}

mod sealed {
    use std::borrow::Cow;

    pub type NamedText<'a> = (&'a str, Cow<'a, str>);

    pub trait Files {
        fn named_texts(&self) -> Result<Vec<NamedText<'_>>, crate::BlockError>;
    }

    /// The contents of one file.
    pub trait Contents {
        /// Its text without a byte-order mark, or `None` if it is not text.
        fn text(&self) -> Option<Cow<'_, str>>;
    }
}

impl Contents for str {
    fn text(&self) -> Option<Cow<'_, str>> {
        let mark_length = Encoding::for_bom(self.as_bytes()).map_or(0, |(_, length)| length);
        Some(self[mark_length..].into())
    }
}

impl Contents for [u8] {
    /// The decoder comes with the tables of every legacy encoding. A program that gives only text,
    /// as the WebAssembly module does, links none of them.
    fn text(&self) -> Option<Cow<'_, str>> {
        let (text, _, is_malformed) = UTF_8.decode(self);
        if is_malformed { None } else { Some(text) }
    }
}

impl Contents for String {
    fn text(&self) -> Option<Cow<'_, str>> {
        self.as_str().text()
    }
}

impl Contents for Vec<u8> {
    fn text(&self) -> Option<Cow<'_, str>> {
        self.as_slice().text()
    }
}

impl<const LENGTH: usize> Contents for [u8; LENGTH] {
    fn text(&self) -> Option<Cow<'_, str>> {
        self.as_slice().text()
    }
}

impl<T: Contents + ?Sized> Contents for &T {
    fn text(&self) -> Option<Cow<'_, str>> {
        T::text(self)
    }
}

impl<T: Contents + ?Sized> Files for T {
    fn named_texts(&self) -> Result<Vec<NamedText<'_>>, BlockError> {
        Ok(vec![named_text(DEFAULT_NAME, self)?])
    }
}

impl<Name: AsRef<str>, T: Contents> Files for [(Name, T)] {
    fn named_texts(&self) -> Result<Vec<NamedText<'_>>, BlockError> {
        self.iter().map(|(name, contents)| named_text(name.as_ref(), contents)).collect()
    }
}

impl<Name: AsRef<str>, T: Contents> Files for Vec<(Name, T)> {
    fn named_texts(&self) -> Result<Vec<NamedText<'_>>, BlockError> {
        self.as_slice().named_texts()
    }
}

impl<Name: AsRef<str>, T: Contents, const COUNT: usize> Files for [(Name, T); COUNT] {
    fn named_texts(&self) -> Result<Vec<NamedText<'_>>, BlockError> {
        self.as_slice().named_texts()
    }
}

fn named_text<'a>(
    name: &'a str,
    contents: &'a (impl Contents + ?Sized),
) -> Result<NamedText<'a>, BlockError> {
    let text = contents.text().ok_or_else(|| BlockError::Pack {
        file: name.into(),
        line: 1,
        key: String::new(),
        message: "the file is neither UTF-8, nor UTF-16 with a byte-order mark".into(),
    })?;
    Ok((name, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKED: &str = "\u{feff}{ \"blocks\": { \"lamp\": { \"emission\": 12 } } }";

    fn emission(files: &(impl PackFiles + ?Sized)) -> Result<u8, BlockError> {
        let mut table = BlockTable::new();
        table.load_pack(files)?;
        Ok(table.traits(table.id("lamp")?).emission)
    }

    #[test]
    fn a_pack_loads_with_a_byte_order_mark_and_as_utf_16() {
        let little_endian: Vec<u8> = MARKED.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = MARKED.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(emission(MARKED), Ok(12));
        assert_eq!(emission(MARKED.as_bytes()), Ok(12));
        assert_eq!(emission(&little_endian), Ok(12));
        assert_eq!(emission(&[("lamps.json", big_endian)]), Ok(12));
    }

    #[test]
    fn bytes_that_are_not_text_are_refused_under_the_name_of_their_file() {
        let error = emission(&[("lamps.json", b"{ \xe9 }")]).unwrap_err().to_string();
        assert!(error.starts_with("lamps.json:1: the file is neither UTF-8"), "{error}");
    }
}

//! Makes the texts in a chunk UTF-8, which dot_vox insists on.
//!
//! Editors write a name in the encoding of their system. We never read one, so it may be garbled.

/// Puts `?` in place of each byte beyond ASCII in the texts of a chunk that are not UTF-8. It stops
/// where the chunk is malformed, which the parser then finds.
pub(super) fn mend_texts(id: [u8; 4], content: &mut [u8]) {
    if matches!(&id, b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" | b"MATL") {
        Cursor(content).mend_chunk(id);
    }
}

struct Cursor<'a>(&'a mut [u8]);

impl Cursor<'_> {
    fn word(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.0.split_off_mut(..4)?.first_chunk()?) as usize)
    }

    fn skip_words(&mut self, count: usize) -> Option<()> {
        self.0.split_off_mut(..count * 4).map(drop)
    }

    /// Each chunk starts with its own number and a dictionary.
    fn mend_chunk(&mut self, id: [u8; 4]) -> Option<()> {
        self.skip_words(1)?;
        self.mend_dictionary()?;
        // A transform goes on with its frames, and a shape with its models. Each has a dictionary.
        let (words_before_list, words_before_each) = match &id {
            b"nTRN" => (3, 0),
            b"nSHP" => (0, 1),
            _ => return Some(()),
        };
        self.skip_words(words_before_list)?;
        for _ in 0..self.word()? {
            self.skip_words(words_before_each)?;
            self.mend_dictionary()?;
        }
        Some(())
    }

    fn mend_dictionary(&mut self) -> Option<()> {
        for _ in 0..self.word()? {
            self.mend_text()?;
            self.mend_text()?;
        }
        Some(())
    }

    fn mend_text(&mut self) -> Option<()> {
        let length = self.word()?;
        let text = self.0.split_off_mut(..length)?;
        if str::from_utf8(text).is_err() {
            text.iter_mut().filter(|byte| !byte.is_ascii()).for_each(|byte| *byte = b'?');
        }
        Some(())
    }
}

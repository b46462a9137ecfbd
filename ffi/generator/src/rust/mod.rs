//! Writes the Rust side: the structs as the other language sees them, their conversions to and from
//! the library's types, and an export for each call.

mod conversions;
mod exports;
mod types;

use crate::model::{Boundary, Language};

impl Boundary {
    /// The module `generated` of the crate `voxrt-ffi`.
    pub fn rust(&self) -> String {
        self.imports.join("\n") + "\n" + &self.types_and_exports()
    }

    fn types_and_exports(&self) -> String {
        let types = self.definitions.iter().map(|definition| self.rust_type(definition));
        let exports = self.calls.iter().filter_map(|call| self.export(call));
        Vec::from_iter(types.chain(exports)).join("\n")
    }

    /// The same with what was written for C by hand: all that a header is made from.
    pub fn rust_for_header(&self) -> String {
        self.written_for_c.join("\n") + "\n" + &self.types_and_exports()
    }

    /// What an error calls an argument. JavaScript has checked its own, and saves the bytes.
    fn label(&self, name: &str) -> String {
        format!("{:?}", if self.language == Language::C { name } else { "" })
    }
}

fn doc_comment(lines: &[String]) -> String {
    lines.iter().map(|line| format!("/// {line}\n")).collect()
}

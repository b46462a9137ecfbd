//! Sorts a WebAssembly module's functions by name, and drops the names.
//!
//! The copies of a generic function then lie within gzip's window of each other, which makes the
//! download 4% smaller than in the order of size that wasm-bindgen leaves.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut names, mut sizes) = (0, Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(own) => names = vec![""; imported + own.count() as usize],
            Payload::CodeSectionEntry(body) => sizes.push(body.as_bytes().len()),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(lists) = section.as_known() else { continue };
                for list in lists {
                    let Name::Function(functions) = list? else { continue };
                    for function in functions {
                        let function = function?;
                        names[function.index as usize] = function.name;
                    }
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..names.len() - imported);
    // Of the copies of one function, those of like size have the most in common.
    order.sort_by_key(|&own| (without_hash(names[imported + own]), sizes[own]));
    let mut indices = Vec::from_iter(0..names.len() as u32);
    for (place, own) in order.iter().enumerate() {
        indices[imported + own] = (imported + place) as u32;
    }
    let mut module = Module::new();
    Sorter { order, indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// A function's name without the hash that tells the copies of a generic one apart.
fn without_hash(name: &str) -> &str {
    name.rsplit_once("::h").map_or(name, |(path, _)| path)
}

struct Sorter {
    /// The module's own functions, by their old places.
    order: Vec<usize>,
    /// The new index of each function, imported ones included.
    indices: Vec<u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&own| _ = out.function(types[own]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut sorted = self.order.clone().into_iter().map(|own| bodies[own].clone());
        sorted.try_for_each(|body| self.parse_function_body(out, body))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

//! Numbers the locals of all a WebAssembly module's functions alike, so that gzip finds more repeats.
//!
//! The compiler numbers locals from the last parameter on. So the same few instructions, such as a
//! store to the stack, have other bytes in each function. Here all functions have one layout, with the
//! most used locals of each type first. The download is some 20 KB smaller for it.
//!
//! ```text
//!   0            6       7     16    20     24    28    32
//!   | parameters | frame | i32 | i64 | v128 | f64 | f32 | all that are left
//! ```
//!
//! A place that no local takes costs nothing once a function is optimised.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, MemArg, Module, ValType};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

/// Few functions have more parameters than this.
const FIRST_LOCAL: usize = 6;
/// Each type, and the index at which its places end.
const LAYOUT: [(ValType, usize); 5] = [
    (ValType::I32, 16),
    (ValType::I64, 20),
    (ValType::V128, 24),
    (ValType::F64, 28),
    (ValType::F32, 32),
];

pub fn renumber(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut renumberer = Renumberer { parameter_counts: parameter_counts(wasm)? };
    let mut module = Module::new();
    renumberer.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// How many parameters each of a module's own functions has.
fn parameter_counts(wasm: &[u8]) -> Result<VecDeque<usize>> {
    let mut by_type = Vec::new();
    let mut by_function = VecDeque::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(types) => {
                for signature in types.into_iter_err_on_gc_types() {
                    by_type.push(signature?.params().len());
                }
            }
            Payload::FunctionSection(functions) => {
                for type_index in functions {
                    by_function.push_back(by_type[type_index? as usize]);
                }
            }
            _ => {}
        }
    }
    Ok(by_function)
}

struct Renumberer {
    /// Those of the functions that are still to come.
    parameter_counts: VecDeque<usize>,
}

impl Reencode for Renumberer {
    type Error = Infallible;

    fn parse_function_body(
        &mut self,
        out: &mut CodeSection,
        body: FunctionBody,
    ) -> Result<(), Error> {
        let parameters = self.parameter_counts.pop_front().expect("each body has a type");
        let mut code = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut locals = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            let kind = self.val_type(kind)?;
            for _ in 0..count {
                locals.push(Local { index: parameters + locals.len(), kind });
            }
        }
        sort_by_use(&mut locals, parameters, &mut code);
        let layout = Layout::of(locals, parameters);
        for index in code.iter_mut().filter_map(local_index) {
            *index = layout.new_indices[*index as usize];
        }

        let mut function = Function::new_with_locals_types(layout.declared);
        for (place, operator) in code.iter().enumerate() {
            // walrus gives every `if` an `else`.
            let is_empty_else = matches!(code[place..], [Operator::Else, Operator::End, ..]);
            if !is_empty_else {
                function.instruction(&self.instruction(operator.clone())?);
            }
        }
        out.function(&function);
        Ok(())
    }

    /// The alignment is only a hint, and one less thing that can differ.
    fn mem_arg(&mut self, access: wasmparser::MemArg) -> Result<MemArg, Error> {
        Ok(MemArg { offset: access.offset, align: 0, memory_index: access.memory })
    }
}

struct Local {
    index: usize,
    kind: ValType,
}

/// Puts the pointer to the function's stack frame first, and then the most used.
fn sort_by_use(locals: &mut [Local], parameters: usize, code: &mut [Operator]) {
    let mut uses = vec![0; parameters + locals.len()];
    let mut first_uses = vec![usize::MAX; uses.len()];
    for (place, &mut index) in code.iter_mut().filter_map(local_index).enumerate() {
        uses[index as usize] += 1;
        first_uses[index as usize] = first_uses[index as usize].min(place);
    }
    if let [Operator::GlobalGet { .. }, _, _, Operator::LocalTee { local_index: frame }, ..] = *code
    {
        uses[frame as usize] = usize::MAX;
    }
    locals.sort_by_key(|local| (Reverse(uses[local.index]), first_uses[local.index]));
}

fn local_index<'a>(operator: &'a mut Operator) -> Option<&'a mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
    }
}

/// The places of one function's locals.
struct Layout {
    parameters: usize,
    /// The type of each place after the parameters.
    declared: Vec<ValType>,
    /// By the old index.
    new_indices: Vec<u32>,
}

impl Layout {
    fn of(mut waiting: Vec<Local>, parameters: usize) -> Self {
        let new_indices = Vec::from_iter(0..(parameters + waiting.len()) as u32);
        let mut layout = Self { parameters, declared: Vec::new(), new_indices };
        for (kind, end) in LAYOUT {
            if waiting.is_empty() {
                break;
            }
            while layout.len() < end {
                match waiting.iter().position(|local| local.kind == kind) {
                    Some(best) if layout.len() >= FIRST_LOCAL => layout.push(waiting.remove(best)),
                    _ => layout.declared.push(kind),
                }
            }
        }
        // A run of one type is declared in two bytes.
        waiting.sort_by_key(|local| local.kind);
        for local in waiting {
            layout.push(local);
        }
        layout
    }

    fn len(&self) -> usize {
        self.parameters + self.declared.len()
    }

    fn push(&mut self, local: Local) {
        self.new_indices[local.index] = self.len() as u32;
        self.declared.push(local.kind);
    }
}

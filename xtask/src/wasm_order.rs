//! Puts a WebAssembly module's functions in the order that gzip does best with, and drops their names.
//!
//! gzip shortens only what repeats within its last 32 KB. So the next function is always the one that
//! has the most in common with those just before it. The functions that are called most come first,
//! where an index takes one byte. The download is some 12 KB smaller for it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, Operator, Parser, Payload,
    TypeRef,
};

/// The indices that fit in one byte.
const SHORT_INDICES: usize = 128;
/// Functions are compared by their *shingles*: every run of this many bytes.
const SHINGLE_BYTES: usize = 6;
/// A shingle that more functions have is always in the window, and so tells nothing.
const COMMON: usize = 1000;
/// Less than gzip's window, so that the start of what is counted is still in it a function later.
const WINDOW_BYTES: usize = 26_000;

pub fn for_gzip(wasm: &[u8]) -> Result<Vec<u8>> {
    let wasm = without_twins(wasm.to_vec())?;
    let Functions { imported, bodies, calls, .. } = Functions::of(&wasm)?;
    let mut most_called = Vec::from_iter(0..bodies.len());
    most_called.sort_by_key(|own| Reverse(calls.get(&(imported + own))));
    most_called.truncate(SHORT_INDICES.saturating_sub(imported));

    let order = Window::new(&bodies).order(most_called);
    let mut indices = Vec::from_iter(0..(imported + bodies.len()) as u32);
    for (place, own) in order.iter().enumerate() {
        indices[imported + own] = (imported + place) as u32;
    }
    Sorter { order, indices }.apply(&wasm)
}

/// Keeps one of each set of equal functions. That can make their callers equal in turn.
fn without_twins(mut wasm: Vec<u8>) -> Result<Vec<u8>> {
    loop {
        let Functions { imported, types, bodies, .. } = Functions::of(&wasm)?;
        let mut order = Vec::new();
        let mut indices = Vec::from_iter(0..imported as u32);
        let mut places = BTreeMap::new();
        for (own, function) in types.iter().zip(&bodies).enumerate() {
            let place = *places.entry(function).or_insert(order.len());
            if place == order.len() {
                order.push(own);
            }
            indices.push((imported + place) as u32);
        }
        if order.len() == bodies.len() {
            return Ok(wasm);
        }
        wasm = Sorter { order, indices }.apply(&wasm)?;
    }
}

#[derive(Default)]
struct Functions<'a> {
    imported: usize,
    /// The types and the bodies of the module's own.
    types: Vec<u32>,
    bodies: Vec<&'a [u8]>,
    /// How many calls there are to each index.
    calls: BTreeMap<usize, usize>,
}

impl<'a> Functions<'a> {
    fn of(wasm: &'a [u8]) -> Result<Self> {
        let mut functions = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        functions.imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(types) => {
                    functions.types = types.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::CodeSectionEntry(body) => {
                    functions.bodies.push(body.as_bytes());
                    for operator in body.get_operators_reader()? {
                        if let Operator::Call { function_index } = operator? {
                            *functions.calls.entry(function_index as usize).or_default() += 1;
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(functions)
    }
}

/// The functions that were placed last, and how much each other one has in common with them.
struct Window<'a> {
    bodies: &'a [&'a [u8]],
    /// For each function, the numbers of those of its shingles that tell something.
    shingles: Vec<Vec<usize>>,
    /// For each shingle, the functions that have it.
    holders: Vec<Vec<usize>>,
    /// For each shingle, how many functions in the window have it.
    present: Vec<u32>,
    /// For each function, its shingles that are in the window. A rare one counts for more.
    shared: Vec<f64>,
    members: VecDeque<usize>,
    bytes: usize,
}

impl<'a> Window<'a> {
    fn new(bodies: &'a [&'a [u8]]) -> Self {
        let mut by_shingle = BTreeMap::<&[u8], BTreeSet<usize>>::new();
        for (function, body) in bodies.iter().enumerate() {
            for shingle in body.windows(SHINGLE_BYTES) {
                by_shingle.entry(shingle).or_default().insert(function);
            }
        }
        let telling =
            by_shingle.into_values().filter(|holders| (2..=COMMON).contains(&holders.len()));
        let holders = Vec::from_iter(telling.map(Vec::from_iter));
        let mut shingles = vec![Vec::new(); bodies.len()];
        for (shingle, functions) in holders.iter().enumerate() {
            functions.iter().for_each(|&function| shingles[function].push(shingle));
        }
        let (present, shared) = (vec![0; holders.len()], vec![0.0; bodies.len()]);
        Self { bodies, shingles, holders, present, shared, members: VecDeque::new(), bytes: 0 }
    }

    /// Every function: those that must come first, and then the others.
    fn order(mut self, first: Vec<usize>) -> Vec<usize> {
        let others =
            Vec::from_iter((0..self.bodies.len()).filter(|function| !first.contains(function)));
        let mut order = Vec::new();
        for mut waiting in [first, others] {
            while let Some(best) = self.best_of(&waiting) {
                let function = waiting.swap_remove(best);
                self.push(function);
                order.push(function);
            }
        }
        order
    }

    /// The place among `functions` of the one that has the greatest share of itself in the window.
    fn best_of(&self, functions: &[usize]) -> Option<usize> {
        // Without this the shortest functions would all be used up first.
        const HANDICAP_BYTES: usize = 20;
        let share = |function: usize| {
            self.shared[function] / (self.bodies[function].len() + HANDICAP_BYTES) as f64
        };
        (0..functions.len()).max_by(|&a, &b| share(functions[a]).total_cmp(&share(functions[b])))
    }

    fn push(&mut self, function: usize) {
        self.count(function, 1);
        self.members.push_back(function);
        self.bytes += self.bodies[function].len();
        while self.bytes > WINDOW_BYTES && self.members.len() > 1 {
            let oldest = self.members.pop_front().expect("there are two");
            self.bytes -= self.bodies[oldest].len();
            self.count(oldest, -1);
        }
    }

    /// Notes that a function's shingles have entered the window, or with -1, left it.
    fn count(&mut self, function: usize, change: i32) {
        for &shingle in &self.shingles[function] {
            let was_present = self.present[shingle] > 0;
            self.present[shingle] = self.present[shingle].wrapping_add_signed(change);
            if was_present != (self.present[shingle] > 0) {
                let holders = &self.holders[shingle];
                let weight = f64::from(change) / (holders.len() as f64).sqrt();
                holders.iter().for_each(|&holder| self.shared[holder] += weight);
            }
        }
    }
}

struct Sorter {
    /// Those of the module's own functions that stay, by their old places.
    order: Vec<usize>,
    /// The new index of each function, imported ones included.
    indices: Vec<u32>,
}

impl Sorter {
    fn apply(mut self, wasm: &[u8]) -> Result<Vec<u8>> {
        let mut module = Module::new();
        self.parse_core_module(&mut module, Parser::new(0), wasm)?;
        Ok(module.finish())
    }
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

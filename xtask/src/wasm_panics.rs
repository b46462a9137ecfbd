//! Takes the reporting of panics out of a WebAssembly module.
//!
//! There a panic is a trap, and nothing ever shows its message or its place in the source. Yet the
//! code that gathers them is some 10 KB of the download. Rust can leave it out only on nightly.

use anyhow::Result;
use walrus::ir::{Instr, InstrSeq, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, Module};

pub fn strip(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::from_buffer(wasm)?;
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut TrapAtOnce, function, entry);
        crate::wasm_traps::trap_in_place(function);
    }
    let segments = Vec::from_iter(module.data.iter().map(|segment| segment.id()));
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active {
            offset: ConstExpr::Value(walrus::ir::Value::I32(start)), ..
        } = segment.kind
        {
            erase_locations(&mut segment.value, start as usize);
        }
    }
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}

/// Deletes the instructions that lead straight to a trap: those that make a message and call `panic`.
struct TrapAtOnce;

impl VisitorMut for TrapAtOnce {
    fn end_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let instructions = &mut sequence.instrs;
        let Some(trap) = instructions.iter().position(|(it, _)| it.is_unreachable()) else {
            return;
        };
        let last_branch = instructions[..trap].iter().rposition(|(it, _)| may_branch(it));
        instructions.drain(last_branch.map_or(0, |index| index + 1)..trap);
    }
}

fn may_branch(instruction: &Instr) -> bool {
    matches!(
        instruction,
        Instr::Block(_)
            | Instr::Loop(_)
            | Instr::IfElse(_)
            | Instr::Br(_)
            | Instr::BrIf(_)
            | Instr::BrTable(_)
            | Instr::Return(_)
    )
}

/// Zeroes each `core::panic::Location`: four words, the first two of which are the name of a source
/// file. `start` is the address of the data.
fn erase_locations(data: &mut [u8], start: usize) {
    const LOCATION_BYTES: usize = 16;
    let mut names = Vec::new();
    for at in (0..data.len().saturating_sub(LOCATION_BYTES - 1)).step_by(4) {
        let word = |index: usize| {
            u32::from_le_bytes(data[at + 4 * index..][..4].try_into().expect("4 bytes")) as usize
        };
        let Some(first) = word(0).checked_sub(start) else { continue };
        let name = first..first + word(1);
        // A location's name is followed by a NUL, which no other text of ours is.
        if data
            .get(name.start..=name.end)
            .is_some_and(|name| name.ends_with(b".rs\0") && name.is_ascii())
        {
            names.push(name);
            data[at..at + LOCATION_BYTES].fill(0);
        }
    }
    for name in names {
        data[name].fill(0);
    }
}

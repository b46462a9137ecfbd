//! Has each failed check in a WebAssembly module trap where it is.
//!
//! The compiler wraps a block around all that follows a check, and leaves the block to panic. Once a
//! panic is a bare trap, `if unreachable end` does the same, and has the same bytes everywhere.

use std::collections::HashSet;
use std::mem::take;

use walrus::LocalFunction;
use walrus::ir::{
    Block, Br, BrIf, IfElse, Instr, InstrLocId, InstrSeqId, Loop, Unreachable, Visitor,
    dfs_in_order,
};

pub fn trap_in_place(function: &mut LocalFunction) {
    let entry = function.entry_block();
    replace_branches(function, entry, false, &mut HashSet::new());
    let mut targets = BranchTargets::default();
    dfs_in_order(&mut targets, function, entry);
    unwrap_blocks(function, entry, &targets);
}

/// Replaces each branch out of a block that a trap follows. Those blocks are kept in `trapping`.
fn replace_branches(
    function: &mut LocalFunction,
    sequence: InstrSeqId,
    mut next_traps: bool,
    trapping: &mut HashSet<InstrSeqId>,
) {
    let mut instructions = take(&mut function.block_mut(sequence).instrs);
    for (instruction, _) in instructions.iter_mut().rev() {
        match *instruction {
            Instr::Block(Block { seq }) => {
                if next_traps {
                    trapping.insert(seq);
                }
                replace_branches(function, seq, next_traps, trapping);
            }
            Instr::Loop(Loop { seq }) => replace_branches(function, seq, next_traps, trapping),
            Instr::Br(Br { block }) if trapping.contains(&block) => {
                *instruction = Unreachable {}.into();
            }
            Instr::BrIf(BrIf { block }) if trapping.contains(&block) => {
                let builder = function.builder_mut();
                let consequent = builder.dangling_instr_seq(None).unreachable().id();
                let alternative = builder.dangling_instr_seq(None).id();
                *instruction = IfElse { consequent, alternative }.into();
            }
            _ => {}
        }
        next_traps = instruction.is_unreachable();
    }
    function.block_mut(sequence).instrs = instructions;
}

/// The blocks and loops that some branch names.
#[derive(Default)]
struct BranchTargets(HashSet<InstrSeqId>);

impl Visitor<'_> for BranchTargets {
    fn visit_instr(&mut self, instruction: &Instr, _: &InstrLocId) {
        match instruction {
            Instr::Br(Br { block }) | Instr::BrIf(BrIf { block }) => self.0.extend([block]),
            Instr::BrTable(table) => self.0.extend(table.blocks.iter().chain([&table.default])),
            _ => {}
        }
    }
}

/// Puts the contents of each block that no branch leaves in its place, and drops dead code.
fn unwrap_blocks(function: &mut LocalFunction, sequence: InstrSeqId, targets: &BranchTargets) {
    let mut kept = Vec::new();
    for (instruction, place) in take(&mut function.block_mut(sequence).instrs) {
        if let Instr::Block(Block { seq }) | Instr::Loop(Loop { seq }) = instruction {
            unwrap_blocks(function, seq, targets);
        }
        match instruction {
            Instr::Block(Block { seq }) if !targets.0.contains(&seq) => {
                kept.append(&mut function.block_mut(seq).instrs);
            }
            _ => kept.push((instruction, place)),
        }
        if kept.last().is_some_and(|(last, _)| last.following_instructions_are_unreachable()) {
            break;
        }
    }
    function.block_mut(sequence).instrs = kept;
}

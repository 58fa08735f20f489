//! Stack bytecode → register code. It never loads a class, and it relies on the verifier.
//!
//! The translator goes through the bytecode with a make-believe operand stack, which says where each value *is*. A load
//! only notes that, and an operation names those places:
//!
//! ```text
//! bytecode     the make-believe stack     emitted
//! iload_1      r1
//! iconst_5     r1, the constant 5
//! iadd         r3, as a store follows     IAddImm { dst: r3, lhs: r1, imm: 5 }
//! istore_3
//! ```
//!
//! That is the *baseline* style. The *plain* style really moves each value, so that the page can show it.
//!
//! `flow` finds the basic blocks and what each holds on entry, and `emit` walks them. It makes *lines*, as in an
//! assembler's listing: instructions and labels. `assemble` lays those out.

mod arithmetic;
mod assemble;
mod call;
mod check;
mod effects;
mod emit;
mod flow;
mod input;
mod observed;
mod operands;
mod quicken;
mod references;

use crate::runtime::{FrameMaps, FrameView, Op, Origin, Reg, Scope, SwitchTable};
pub use assemble::Draft;
pub use effects::{Effect, Shuffle, effect};
pub use flow::TooComplex;
pub use input::{Input, Setting};
use operands::Operand;
pub use quicken::quicken;
use references::References;

/// The number of a basic block. Until the lines are assembled, each `jump` is a label.
type Label = i32;

enum Line {
    Label(Label),
    Op(Op, Origin),
}

struct Translator<'a> {
    input: &'a Input<'a>,
    lines: Vec<Line>,
    labels: usize,
    /// The table of each `Switch`. Until it is assembled, the instruction has an index for a pointer.
    switches: Vec<SwitchTable>,
    scopes: Vec<Scope>,
    maps: FrameMaps,
    steps: Vec<FrameView>,
    registers: usize,
    /// Holds the monitor of a `synchronized` method.
    lock: Option<Reg>,

    // Where the translation stands.
    pc: u16,
    references: References,
    /// The operand stack, and the register of its bottom.
    stack: Vec<Operand>,
    stack_base: Reg,
}

pub fn translate(input: &Input) -> Result<Draft, TooComplex> {
    let mut translator = Translator {
        input,
        lines: Vec::new(),
        labels: 0,
        switches: Vec::new(),
        scopes: Vec::with_capacity(1),
        maps: FrameMaps::default(),
        steps: Vec::new(),
        registers: 0,
        lock: None,
        pc: 0,
        references: References::default(),
        stack: Vec::with_capacity(8),
        stack_base: Reg(0),
    };
    translator.method()?;
    Ok(translator.assemble())
}

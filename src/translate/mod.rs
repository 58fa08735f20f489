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
//! That is the *baseline* style, in which a method starts. The *optimized* style, for a hot method, also inlines. The
//! *plain* style really moves each value, so that the page can show it.
//!
//! `flow` finds the basic blocks and what each holds on entry, `emit` walks them, and `call` inlines. What they make
//! are *lines*, as in an assembler's listing: instructions and labels. `jumps` tidies those, and `assemble` lays them out.
//! Last, `escape` does away with objects that nothing else can see.

mod arithmetic;
mod assemble;
mod call;
mod check;
mod emit;
mod escape;
mod flow;
mod intrinsics;
mod jumps;
mod operands;
mod quicken;

use std::rc::Rc;

pub use flow::{Shuffle, TooComplex, effect};
#[cfg(test)]
pub use intrinsics::intrinsic;
pub use quicken::{pointer_to, quicken};

use crate::code::{Code, FrameMaps, FrameView, Op, Origin, Reg, Scope, Style, SwitchTable};
use crate::runtime::{Method, Vm};
use operands::{Operand, References};

/// A position in the lines. Until they are assembled, each `jump` is a label.
type Label = i32;

#[derive(Clone)]
enum Line {
    Label(Label),
    Op(Emitted),
}

#[derive(Clone, Copy)]
struct Emitted {
    op: Op,
    origin: Origin,
    /// The registers from here on are dead after the instruction, apart from its result.
    free: Reg,
}

/// The lines of a method, with the tables that they refer to.
#[derive(Default)]
struct Listing {
    lines: Vec<Line>,
    /// The table of each `Switch`. Until it is assembled, the instruction has an index for a pointer.
    switches: Vec<SwitchTable>,
    labels: usize,
    /// Labels that must stay although nothing jumps there: handlers, and loops that a running frame may enter.
    pinned: Vec<Label>,
}

struct Translator<'vm> {
    vm: &'vm Vm,
    style: Style,
    listing: Listing,
    /// Lines that seldom run, which go to the end.
    cold: Vec<Line>,
    scopes: Vec<Scope<Rc<Method>>>,
    maps: FrameMaps,
    steps: Vec<FrameView>,
    registers: usize,
    /// How many more bytes of bytecode may be inlined.
    budget: usize,

    // Where the translation stands.
    scope: u32,
    pc: u16,
    references: References,
    /// The operand stack of the method being emitted, and the register of its bottom.
    stack: Vec<Operand>,
    stack_base: Reg,
}

pub fn translate(vm: &Vm, method: &Rc<Method>, style: Style) -> Result<Code<Rc<Method>>, TooComplex> {
    let mut translator = Translator {
        vm,
        style,
        listing: Listing { lines: Vec::with_capacity(32), ..Listing::default() },
        cold: Vec::new(),
        scopes: Vec::with_capacity(1),
        maps: FrameMaps::new(),
        steps: Vec::new(),
        registers: 0,
        budget: call::INLINING_BUDGET,
        scope: 0,
        pc: 0,
        references: References::default(),
        stack: Vec::with_capacity(8),
        stack_base: Reg(0),
    };
    let blocks = translator.root(method)?;
    translator.listing.lines.append(&mut translator.cold);
    if style == Style::Optimized {
        jumps::straighten(&mut translator.listing);
    }
    let mut code = translator.assemble(blocks);
    if style == Style::Optimized {
        escape::replace_scalars(&mut code);
        code.choose_superinstructions(0..code.instructions.len());
    }
    if cfg!(debug_assertions) {
        check::check(&code);
    }
    Ok(code)
}

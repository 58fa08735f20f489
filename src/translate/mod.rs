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
//! That is the *baseline* style, in which a method starts. The *plain* style really moves each value, so that the page
//! can show it. In the *optimized* style, for a hot method, the add-on `optimize` has a hand.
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
mod observed;
mod operands;
mod quicken;
mod references;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::optimize;
use crate::runtime::{FrameMaps, FrameView, Method, Op, Origin, Reg, Scope, Style, SwitchTable, Translation, Vm};
pub use effects::{Effect, Shuffle, effect};
pub use emit::{Body, Cursor, Inlined};
pub use flow::{Flow, TooComplex};
pub use operands::{Operand, Place};
pub use quicken::quicken;
use references::References;

/// A position in the lines. Until they are assembled, each `jump` is a label.
pub type Label = i32;

#[derive(Clone)]
pub enum Line {
    Label(Label),
    Op(Emitted),
}

#[derive(Clone, Copy)]
pub struct Emitted {
    pub op: Op,
    pub origin: Origin,
    /// The registers from here on are dead after the instruction, apart from its result.
    pub free: Reg,
}

/// The lines of a method, with the tables that they refer to.
#[derive(Default)]
pub struct Listing {
    pub lines: Vec<Line>,
    /// The table of each `Switch`. Until it is assembled, the instruction has an index for a pointer.
    pub switches: Vec<SwitchTable>,
    pub labels: usize,
    /// Labels that must stay although nothing jumps there: handlers, and loops that a running frame may enter.
    pub pinned: Vec<Label>,
}

pub struct Translator<'vm> {
    pub vm: &'vm Vm,
    pub style: Style,
    pub listing: Listing,
    /// Lines that seldom run, which go to the end.
    pub cold: Vec<Line>,
    pub scopes: Vec<Scope>,
    pub maps: FrameMaps,
    pub steps: Vec<FrameView>,
    pub registers: usize,
    /// How many bytes of bytecode have been inlined.
    pub inlined_bytes: usize,
    pub could_inline_more: bool,
    pub inlined_flows: FxHashMap<*const Method, Rc<Flow>>,

    // Where the translation stands.
    pub scope: u32,
    pub pc: u16,
    pub references: References,
    /// The operand stack of the method being emitted, and the register of its bottom.
    pub stack: Vec<Operand>,
    pub stack_base: Reg,
}

pub fn translate(vm: &Vm, method: &Rc<Method>, style: Style) -> Result<Translation, TooComplex> {
    let mut translator = Translator {
        vm,
        style,
        listing: Listing::default(),
        cold: Vec::new(),
        scopes: Vec::with_capacity(1),
        maps: FrameMaps::default(),
        steps: Vec::new(),
        registers: 0,
        inlined_bytes: 0,
        could_inline_more: false,
        inlined_flows: FxHashMap::default(),
        scope: 0,
        pc: 0,
        references: References::default(),
        stack: Vec::with_capacity(8),
        stack_base: Reg(0),
    };
    let blocks = translator.root(method)?;
    translator.listing.lines.append(&mut translator.cold);
    if style == Style::Optimized {
        optimize::improve_listing(&mut translator.listing);
    }
    let mut code = translator.assemble(blocks);
    if style == Style::Optimized {
        optimize::improve_code(&mut code);
    }
    if cfg!(debug_assertions) {
        check::check(&code);
    }
    Ok(code)
}

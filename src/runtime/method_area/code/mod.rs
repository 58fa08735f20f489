//! Register code: what `translate` makes of a method, and what `interp` runs.
//!
//! A frame is a row of registers, one for each value (a `long` too):
//!
//! ```text
//! | parameters | other locals | lock | operand stack ...
//! ```
//!
//! `op.rs` lists the instructions, and `interp/frame.rs` shows how frames lie on the stack.

mod op;
mod operands;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use crate::classfile::Kind;
use crate::runtime::{Class, Method};
pub use op::{Announced, Op, Opcode, Pointer, Role};
pub use operands::Operands;

/// A register: the index of a slot in the frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Reg(pub u16);

impl fmt::Debug for Reg {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "r{}", self.0)
    }
}

impl Reg {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn plus(self, count: usize) -> Reg {
        Reg(self.0 + count as u16)
    }
}

/// How much care a translation takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Style {
    /// One instruction for each bytecode, with the operand stack really in its registers.
    Plain,
    /// Loads cost nothing, and results go straight to their target. This is how a method starts.
    Baseline,
    /// Also inlines, with what the method's first runs have resolved.
    Optimized,
}

/// In cells, because an `Unresolved` instruction rewrites itself.
pub struct Instruction {
    pub op: Cell<Op>,
    // These two are for the add-ons `optimize` and `compile`.
    /// What the faster loop dispatches on: the opcode, a superinstruction that starts here, or `TO_MACHINE_CODE`.
    pub dispatch: Cell<u16>,
    /// For the last of those, the index of the entry in the code cache.
    pub entry: Cell<u32>,
}

impl Instruction {
    pub fn new(op: Op) -> Instruction {
        Instruction { op: Cell::new(op), dispatch: Cell::new(Opcode::from(op) as u16), entry: Cell::new(0) }
    }
}

/// One translation of a method.
pub struct Translation {
    pub style: Style,
    pub instructions: Box<[Instruction]>,
    /// For each instruction, where it came from.
    pub origins: Box<[Origin]>,
    pub scopes: Vec<Scope>,
    pub maps: FrameMaps,
    /// The size of the frame.
    pub registers: usize,
    /// The tables that `Switch` instructions point to.
    pub switches: Box<[SwitchTable]>,
    /// Pairs of a basic block of the method and its first instruction. All translations lay the frame out alike
    /// there, so a running frame can move to a better one (on-stack replacement).
    pub blocks: Vec<(u32, u32)>,
    /// What `ShowFrame` instructions refer to.
    pub steps: Vec<FrameView>,

    // The rest is for the add-ons `optimize` and `compile`.
    /// Whether something was resolved since this was made, so that translating again would give better code.
    pub outdated: Cell<bool>,
    /// Whether a small budget has kept a callee out.
    pub could_inline_more: bool,
    /// How much time has been spent on it since it was last looked at for improving.
    pub heat: Cell<u32>,
    /// What the compiler made of it, and whether an instruction has been rewritten since.
    pub machine_code: RefCell<Option<crate::compile::MachineCode>>,
    pub was_rewritten: Cell<bool>,
}

impl Translation {
    pub fn op(&self, index: usize) -> Op {
        self.instructions[index].op.get()
    }

    /// The index of an instruction, if it is one of this translation's.
    pub fn index_of(&self, ip: *const Instruction) -> Option<usize> {
        let index = ip.addr().wrapping_sub(self.instructions.as_ptr().addr()) / size_of::<Instruction>();
        (index < self.instructions.len()).then_some(index)
    }

    /// The table of one of its `Switch` instructions.
    pub fn switch_table(&self, table: *const SwitchTable) -> &SwitchTable {
        &self.switches[(table.addr() - self.switches.as_ptr().addr()) / size_of::<SwitchTable>()]
    }

    /// Where the instruction at `index` may jump.
    pub fn targets(&self, index: usize) -> impl Iterator<Item = usize> {
        let op = self.op(index);
        let table = if let Op::Switch { table, .. } = op { &self.switch_table(table).jumps[..] } else { &[] };
        let jumps = op.jump().into_iter().chain(table.iter().copied());
        jumps.map(move |jump| (index + 1).wrapping_add_signed(jump as isize / size_of::<Instruction>() as isize))
    }

    /// The registers with the objects of the `synchronized` blocks around a scope. javac gives each such block a handler
    /// that starts by releasing the monitor.
    pub fn block_locks(&self, scope: &Scope) -> impl Iterator<Item = Reg> {
        scope.catches.iter().filter(|catch| catch.class.is_none()).filter_map(|catch| {
            let mut source = None;
            for instruction in self.instructions[catch.target as usize..].iter().take(10) {
                match instruction.op.get() {
                    Op::Move { dst, src } if dst != src => source = Some((dst, src)),
                    Op::MonitorExit { object } => {
                        return Some(source.filter(|it| it.0 == object).map_or(object, |it| it.1));
                    }
                    Op::ShowFrame { .. } | Op::Announce { .. } | Op::Move { .. } => {}
                    _ => break,
                }
            }
            None
        })
    }

    /// The scope of an instruction, then those of the calls that it was inlined into, each with its position.
    pub fn scopes_at(&self, origin: Origin) -> impl Iterator<Item = (&Scope, u16)> {
        let at = |(scope, pc): (u32, u16)| (&self.scopes[scope as usize], pc);
        std::iter::successors(Some(at((origin.scope, origin.pc))), move |(scope, _)| scope.caller.map(at))
    }
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Origin {
    /// An index into `Translation::scopes`.
    pub scope: u32,
    /// The frame map that holds before the instruction.
    pub map: u32,
    /// The bytecode's position in the scope's method.
    pub pc: u16,
}

/// A stretch of one method's bytecode, within which the same exception handlers apply.
pub struct Scope {
    pub method: Rc<Method>,
    /// For an inlined method, the scope and the position of the call.
    pub caller: Option<(u32, u16)>,
    /// Holds the monitor that a `synchronized` method must release when an exception ends it.
    pub lock: Option<Reg>,
    pub catches: Vec<Catch>,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Catch {
    /// The index of a `Class` constant, or none to catch everything.
    pub class: Option<u16>,
    /// That class, once it has been resolved.
    pub resolved: Cell<Option<Pointer<Class>>>,
    /// The handler's first instruction, and where it expects the exception.
    pub target: u32,
    pub exception: Reg,
}

/// Sets of the registers that hold references. Registers have no tags, so the collector depends on these.
///
/// Most maps have only registers below 31, and are their own number, with a bit for each. The others are kept here.
#[derive(Default)]
pub struct FrameMaps {
    /// Each large map is its length, then that many words of bits.
    words: Vec<u64>,
    last: usize,
}

impl FrameMaps {
    /// The number of a large map is this plus its position.
    const LARGE: u32 = 1 << 31;

    /// Returns the number of the map with these words.
    #[inline(always)]
    pub fn add(&mut self, first: u64, others: &[u64]) -> u32 {
        if first < u64::from(FrameMaps::LARGE) && others.is_empty() {
            return first as u32;
        }
        self.add_large(first, others)
    }

    fn add_large(&mut self, first: u64, others: &[u64]) -> u32 {
        let last = self.words.get(self.last + 1..).and_then(<[u64]>::split_first);
        if last != Some((&first, others)) {
            self.last = self.words.len();
            self.words.extend([1 + others.len() as u64, first]);
            self.words.extend(others);
        }
        FrameMaps::LARGE + self.last as u32
    }

    /// The first word of a map, and its others.
    #[inline]
    pub fn words(&self, map: u32) -> (u64, &[u64]) {
        let Some(position) = map.checked_sub(FrameMaps::LARGE) else { return (map.into(), &[]) };
        let start = position as usize + 1;
        let end = start + self.words[start - 1] as usize;
        (self.words[start], &self.words[start + 1..end])
    }

    pub fn references(&self, map: u32) -> impl Iterator<Item = Reg> {
        let (first, others) = self.words(map);
        std::iter::once(first).chain(others.iter().copied()).enumerate().flat_map(|(index, word)| {
            let rest = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0).map(move |rest| Reg(index as u16 * 64 + rest.trailing_zeros() as u16))
        })
    }
}

/// Where a switch jumps to, in bytes from the instruction after it.
#[derive(Clone, Debug)]
pub struct SwitchTable {
    pub keys: Keys,
    /// One for each key, and last the default.
    pub jumps: Box<[i32]>,
}

#[derive(Clone, Debug)]
pub enum Keys {
    ConsecutiveFrom(i32),
    Sorted(Box<[i32]>),
}

impl SwitchTable {
    #[inline(always)]
    pub fn jump(&self, key: i32) -> i32 {
        let default = self.jumps.len() - 1;
        self.jumps[match &self.keys {
            Keys::ConsecutiveFrom(low) => (key.wrapping_sub(*low) as u32 as usize).min(default),
            Keys::Sorted(keys) => keys.binary_search(&key).unwrap_or(default),
        }]
    }
}

/// The frame as the bytecode sees it before one instruction, for the page's stepper.
pub struct FrameView {
    /// Each local variable that has a value: its number in the bytecode, its register and its kind.
    pub locals: Vec<(u16, Reg, Kind)>,
    /// The operand stack, from the bottom.
    pub stack: Vec<(Reg, Kind)>,
}

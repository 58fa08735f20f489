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

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use crate::classfile::Kind;
use crate::runtime::{Class, Method, Observed};
pub use op::{Announced, Op, Opcode, Pointer, Role};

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

    /// The registers whose bits are set.
    pub fn all_in(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Reg> {
        words.into_iter().enumerate().flat_map(|(index, word)| {
            let rest = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0).map(move |rest| Reg(index as u16 * 64 + rest.trailing_zeros() as u16))
        })
    }
}

/// How much care a translation takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Style {
    /// One instruction for each bytecode, with the operand stack really in its registers.
    Plain,
    /// Loads cost nothing, and results go straight to their target.
    Baseline,
}

/// In cells, because an `Unresolved` instruction rewrites itself.
pub struct Instruction {
    pub op: Cell<Op>,
    // These two are for the add-ons `optimize` and `compile`.
    /// What the faster loop dispatches on: the opcode, a superinstruction that starts here, or `TO_MACHINE_CODE`.
    pub dispatch: Cell<u16>,
    pub observed: Observed,
}

impl Instruction {
    pub fn new(op: Op) -> Instruction {
        Instruction { op: Cell::new(op), dispatch: Cell::new(Opcode::from(op) as u16), observed: Observed::default() }
    }
}

/// A method as register code.
pub struct Translation {
    pub method: Rc<Method>,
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
    /// What `ShowFrame` instructions refer to.
    pub steps: Vec<FrameView>,

    // These two are for the add-ons `optimize` and `compile`.
    pub has_superinstructions: Cell<bool>,
    pub tier: crate::compile::Tier,
}

impl Translation {
    pub fn op(&self, index: usize) -> Op {
        self.instructions[index].op.get()
    }

    /// The index of one of its instructions.
    pub fn index_of(&self, ip: *const Instruction) -> usize {
        (ip.addr() - self.instructions.as_ptr().addr()) / size_of::<Instruction>()
    }

    pub fn scope_at(&self, index: usize) -> &Scope {
        &self.scopes[self.origins[index].scope as usize]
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

    /// The registers with the objects that the frame has locked at an instruction, the latest first. javac gives each
    /// `synchronized` block a handler that starts by releasing the monitor.
    pub fn locks_at(&self, index: usize) -> impl Iterator<Item = Reg> {
        let scope = self.scope_at(index);
        let of_blocks = scope.catches.iter().filter(|catch| catch.class.is_none()).filter_map(|catch| {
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
        });
        of_blocks.chain(scope.lock)
    }
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Origin {
    /// An index into `Translation::scopes`.
    pub scope: u32,
    /// The frame map that holds before the instruction.
    pub map: u32,
    /// The bytecode's position.
    pub pc: u16,
}

/// A stretch of the bytecode, within which the same exception handlers apply.
pub struct Scope {
    /// Holds the monitor that a `synchronized` method must release when an exception ends it.
    pub lock: Option<Reg>,
    pub catches: Vec<Catch>,
    /// Whether an exception has come by. This is part of the profile.
    pub has_thrown: Cell<bool>,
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
        Reg::all_in(std::iter::once(first).chain(others.iter().copied()))
    }

    pub fn has(&self, map: u32, reg: Reg) -> bool {
        self.references(map).any(|listed| listed == reg)
    }
}

/// Where a switch jumps to, in bytes from the instruction after it.
#[derive(Clone, Debug)]
pub struct SwitchTable {
    pub keys: Keys,
    /// One for each key, and last the default.
    pub jumps: Box<[i32]>,
    /// How often each has been taken.
    pub counts: Box<[Cell<u32>]>,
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
        let case = match &self.keys {
            Keys::ConsecutiveFrom(low) => (key.wrapping_sub(*low) as u32 as usize).min(default),
            Keys::Sorted(keys) => keys.binary_search(&key).unwrap_or(default),
        };
        self.counts[case].update(|count| count.saturating_add(1));
        self.jumps[case]
    }
}

/// The frame as the bytecode sees it before one instruction, for the page's stepper.
pub struct FrameView {
    /// Each local variable that has a value: its number in the bytecode, its register and its kind.
    pub locals: Vec<(u16, Reg, Kind)>,
    /// The operand stack, from the bottom.
    pub stack: Vec<(Reg, Kind)>,
}

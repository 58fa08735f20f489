//! Register allocation. The hardware registers are a cache for the frame's:
//!
//! ```text
//! frame      | 0: this | 1: n | 2: sum | 3: i | 4 ...
//!                 ↑               ↑        ↑
//! hardware       rdi             rbx      rsi          n is only in the frame
//!               clean           dirty    dirty         the frame has old values of sum and i
//! ```
//!
//! A value is loaded when it is first read, and stored only when its register is wanted for another, or at a call.
//! Where paths meet, all but one are made to conform to the same arrangement.

use smallvec::SmallVec;

use super::Compiler;
use super::assembler::{ALLOCATABLE, Assembler, Bank, FRAME, Hard, Place, TEMP, Width};
use super::set::Set;
use crate::runtime::Reg;

/// How many instructions ahead the search goes for the value that is wanted last.
const LOOK_AHEAD: usize = 24;

/// Which of the frame's values are in hardware registers.
#[derive(Clone, Copy)]
pub struct Held {
    regs: [u8; Hard::COUNT],
    pub used: u64,
    /// Those that are newer than the frame.
    pub dirty: u64,
}

impl Held {
    pub const NOTHING: Held = Held { regs: [0; Hard::COUNT], used: 0, dirty: 0 };

    pub fn reg_in(&self, hard: Hard) -> Reg {
        Reg(self.regs[usize::from(hard.0)].into())
    }

    pub fn find(&self, reg: Reg) -> Option<Hard> {
        Hard::all_in(self.used).find(|&hard| self.reg_in(hard) == reg)
    }

    pub fn is_dirty(&self, reg: Reg) -> bool {
        self.find(reg).is_some_and(|hard| self.dirty & hard.bit() != 0)
    }

    pub fn hold(&mut self, hard: Hard, reg: Reg, is_dirty: bool) {
        self.regs[usize::from(hard.0)] = reg.0 as u8;
        self.used |= hard.bit();
        self.dirty = self.dirty & !hard.bit() | if is_dirty { hard.bit() } else { 0 };
    }

    pub fn release(&mut self, mask: u64) {
        self.used &= !mask;
        self.dirty &= !mask;
    }

    /// The registers that hold one of `set`.
    pub fn holding(&self, set: Set) -> u64 {
        Hard::all_in(self.used).filter(|&hard| set.has(self.reg_in(hard))).map(Hard::bit).sum()
    }

    /// Forgets the values that nothing needs any more.
    pub fn only(mut self, needed: Set) -> Held {
        self.release(!self.holding(needed));
        self
    }

    /// What turns this arrangement into `goal`.
    pub fn shuffle_to(&self, goal: &Held) -> Shuffle {
        let mut shuffle = Shuffle::default();
        for hard in Hard::all_in(self.dirty).filter(|&hard| !goal.is_dirty(self.reg_in(hard))) {
            shuffle.stores.push((hard, self.reg_in(hard)));
        }
        for to in Hard::all_in(goal.used) {
            match self.find(goal.reg_in(to)) {
                Some(from) if from == to => {}
                Some(from) => shuffle.copies.push((to, from)),
                None => shuffle.loads.push((to, goal.reg_in(to))),
            }
        }
        shuffle
    }
}

/// Stores first, then copies as if all at once, then loads.
#[derive(Default)]
pub struct Shuffle {
    stores: SmallVec<[(Hard, Reg); 4]>,
    copies: SmallVec<[(Hard, Hard); 4]>,
    loads: SmallVec<[(Hard, Reg); 4]>,
}

impl Shuffle {
    pub fn is_empty(&self) -> bool {
        self.stores.is_empty() && self.copies.is_empty() && self.loads.is_empty()
    }
}

pub fn registers_of(bank: Bank) -> u64 {
    ALLOCATABLE & if bank == Bank::General { 0xFFFF_FFFF } else { !0xFFFF_FFFF }
}

pub fn slot(reg: Reg) -> Place {
    Place::at(FRAME, reg.index() as i32 * 8)
}

impl Compiler<'_> {
    /// Brings an operand of the current instruction into a register of `bank`.
    pub fn read_in(&mut self, bank: Bank, reg: Reg) -> Hard {
        let found = self.held.find(reg);
        let hard = found.filter(|hard| hard.bank() == bank).unwrap_or_else(|| {
            let hard = self.take(bank, reg, 0);
            match found {
                Some(other) => self.asm.copy(hard, other),
                None => self.load_slot(hard, reg, self.index),
            }
            let is_dirty = self.held.is_dirty(reg);
            self.held.release(found.map_or(0, Hard::bit));
            self.held.hold(hard, reg, is_dirty);
            hard
        });
        self.operands |= hard.bit();
        hard
    }

    pub fn read(&mut self, reg: Reg) -> Hard {
        self.read_in(Bank::General, reg)
    }

    /// For an operand that is only moved.
    pub fn read_any(&mut self, reg: Reg) -> Hard {
        let bank = self.held.find(reg).map_or_else(|| self.bank_for(reg, self.index), Hard::bank);
        self.read_in(bank, reg)
    }

    /// The bank in which `reg` is used next, from the instruction at `index` on.
    pub fn bank_for(&self, reg: Reg, index: usize) -> Bank {
        if self.liveness[index].floating.has(reg) { Bank::Float } else { Bank::General }
    }

    /// The register for the current instruction's result. It may be an operand's, so a template writes it last.
    pub fn write_in(&mut self, bank: Bank, reg: Reg) -> Hard {
        self.held = self.held.only(self.liveness[self.index + 1].needed.without(Some(reg)));
        let hard = self.take(bank, reg, self.operands & !self.held.used);
        self.held.hold(hard, reg, true);
        hard
    }

    pub fn write(&mut self, reg: Reg) -> Hard {
        self.write_in(Bank::General, reg)
    }

    /// For a result that is only moved.
    pub fn write_any(&mut self, reg: Reg) -> Hard {
        self.write_in(self.bank_for(reg, self.index + 1), reg)
    }

    /// A third register for a template to work in. It must be asked for after the operands have been read.
    pub fn borrow_register(&mut self) -> Hard {
        Hard::all_in(registers_of(Bank::General) & !self.held.used & !self.reserved)
            .next()
            .unwrap_or_else(|| self.evict(Bank::General))
    }

    /// A free register for `reg`. The best is one that saves a copy: now, as one of `vacated` does, or at a later jump.
    fn take(&mut self, bank: Bank, reg: Reg, vacated: u64) -> Hard {
        let mut free = registers_of(bank) & !self.held.used & !self.reserved;
        if free == 0 {
            free = self.evict(bank).bit();
        }
        let in_loop = self.loop_held.find(reg).map_or(0, Hard::bit);
        let last_time = self.last_home[reg.index()].bit();
        let is_path_ending = self.graph.nodes.get(self.index + 1).is_some_and(|next| next.is_join);
        let wishes = [in_loop, if is_path_ending { last_time } else { 0 }, vacated, last_time & !self.loop_held.used];
        let choices = wishes.into_iter().chain([!self.loop_held.used, free]).map(|wish| wish & free);
        let hard = choices.flat_map(Hard::all_in).next().expect("one is free");
        self.last_home[reg.index()] = hard;
        hard
    }

    /// Frees the register whose value is wanted last.
    fn evict(&mut self, bank: Bank) -> Hard {
        let mut candidates = registers_of(bank) & self.held.used & !self.operands;
        let mut spare = |mask: u64| {
            if candidates & !mask != 0 {
                candidates &= !mask;
            }
        };
        spare(self.held.holding(self.liveness[self.index].live));
        for node in self.graph.nodes[self.index..].iter().take(LOOK_AHEAD) {
            for reg in node.operands.reads() {
                spare(self.held.find(reg).map_or(0, Hard::bit));
            }
        }
        spare(self.loop_held.used);
        spare(self.held.dirty);
        let victim = Hard::all_in(candidates).next().expect("an instruction has few operands");
        self.store_dirty(victim.bit());
        self.held.release(victim.bit());
        victim
    }

    /// Brings the frame up to date with these registers.
    pub fn store_dirty(&mut self, mask: u64) {
        for hard in Hard::all_in(self.held.dirty & mask) {
            self.asm.store(Width::U64, slot(self.held.reg_in(hard)), hard);
        }
        self.held.dirty &= !mask;
    }

    /// The interpreter leaves anything in the upper half of an int.
    fn load_slot(&mut self, hard: Hard, reg: Reg, index: usize) {
        self.asm.load(if self.facts[index].narrow.has(reg) { Width::U32 } else { Width::U64 }, hard, slot(reg));
    }

    /// Emits a shuffle on the way to the instruction at `index`.
    pub fn shuffle(&mut self, Shuffle { stores, mut copies, loads }: Shuffle, index: usize) {
        for (hard, reg) in stores {
            self.asm.store(Width::U64, slot(reg), hard);
        }
        while let Some(&(_, first_source)) = copies.first() {
            // A copy is safe once no other still has to read its target. If none is, they form a cycle.
            if let Some(safe) = copies.iter().position(|&(to, _)| copies.iter().all(|&(_, from)| from != to)) {
                let (to, from) = copies.swap_remove(safe);
                self.asm.copy(to, from);
            } else {
                self.asm.copy(TEMP, first_source);
                copies[0].1 = TEMP;
            }
        }
        for (hard, reg) in loads {
            self.load_slot(hard, reg, index);
        }
    }
}

//! Emits a method's blocks, instruction by instruction.

use std::cell::Cell;

use super::effects::Effect;
use super::flow::{Block, Flow, Located, TooComplex, Type};
use super::operands::{Operand, Place};
use super::{Label, Line, Translator};
use crate::classfile::{Constant, Instruction, Kind, Operator, Switch};
use crate::heap::Ref;
use crate::runtime::{Announced, Catch, Keys, Op, Reg, Role, Scope, SwitchTable, primitive_array_id, size_of_kind};

const SPARE_REGISTERS: usize = 3;

/// The instruction being emitted, and the next one if that is in the same block.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub flow: &'a Flow,
    pub block: &'a Block,
    pub instruction: Instruction,
    pub effect: Effect,
    pub next: Option<Instruction>,
}

impl Cursor<'_> {
    pub fn successor(&self, index: usize) -> Label {
        self.block.successors[index] as Label
    }

    fn local_register(&self, local: u16) -> Reg {
        Reg(self.flow.position(local) as u16)
    }
}

/// What `Cursor::next` is, given the rest of the block.
#[inline(always)]
fn next_of(rest: &[Located]) -> Option<Instruction> {
    let next = rest.first()?.instruction;
    // `(x = …)` within an expression: the local serves as the copy.
    if let Instruction::Dup = next
        && let Some(after) = rest.get(1)
        && let Instruction::Store(..) = after.instruction
    {
        return Some(after.instruction);
    }
    Some(next)
}

impl Translator<'_> {
    pub fn method(&mut self) -> Result<(), TooComplex> {
        let input = self.input;
        for (index, kind) in input.argument_kinds().enumerate() {
            self.references.set(Reg(index as u16), kind.computational());
        }
        self.enter_scope(None, Vec::new());
        let Some(code) = &input.code else {
            self.native_body();
            return Ok(());
        };
        // The plain translation runs bytecode wherever there is some.
        if input.setting.has_leaf && !self.input.is_plain() {
            self.emit(Op::TryLeaf);
        }
        let flow = Flow::of(input, code)?;
        // No instruction adds more than two values to the stack.
        let max_depth = usize::from(code.max_stack).min(2 * flow.instructions.len());
        if flow.is_written.len() + max_depth + SPARE_REGISTERS >= usize::from(u16::MAX) {
            return Err(TooComplex);
        }
        self.lines.reserve(flow.instructions.len() + flow.blocks.len());
        self.labels = flow.blocks.len();
        self.body(&flow);
        Ok(())
    }

    /// A native method has a frame like any other, which keeps its arguments alive and shows in stack traces.
    fn native_body(&mut self) {
        let arguments = self.input.argument_kinds().count();
        self.announce(Announced::Native, Reg(0), arguments);
        if self.input.setting.has_leaf {
            self.emit(Op::TryLeaf);
        }
        let spare = Reg(arguments.max(1) as u16);
        self.registers = spare.index() + 1;
        self.acquire(spare, false);
        self.enter_scope(self.lock, Vec::new());
        self.emit(Op::Native);
        self.references.set(Reg(0), self.input.return_kind());
        self.release();
        self.emit(Op::Return { src: Reg(0) });
    }

    /// Enters the monitor of a `synchronized` method (JVMS 2.11.10). Its object goes to `spare`, unless it is `this` and
    /// that stays where it is.
    fn acquire(&mut self, spare: Reg, this_stays: bool) {
        if !self.input.is_synchronized() {
            return;
        }
        let (owner, object) = match self.input.setting.class_lock {
            Some(mirror) => (Operand::constant(mirror, Kind::Reference), spare),
            None => (Operand::at(Reg(0), Kind::Reference), if this_stays { Reg(0) } else { spare }),
        };
        self.copy(object, owner);
        self.announce(Announced::MonitorEnter, object, 1);
        self.emit(Op::MonitorEnter { object });
        self.lock = Some(object);
    }

    fn release(&mut self) {
        if let Some(object) = self.lock {
            self.enter_scope(None, Vec::new());
            self.announce(Announced::MonitorExit, object, 1);
            self.emit(Op::MonitorExit { object });
        }
    }

    fn enter_scope(&mut self, lock: Option<Reg>, catches: Vec<Catch>) {
        if self.scopes.last().is_none_or(|scope| scope.lock != lock || scope.catches != catches) {
            self.scopes.push(Scope { lock, catches, has_thrown: Cell::new(false) });
        }
    }

    fn body(&mut self, flow: &Flow) {
        let spare = Reg(flow.is_written.len() as u16);
        self.stack_base = spare.plus(self.input.is_synchronized().into());
        self.acquire(spare, flow.is_written.first() == Some(&false));
        let on_entry = self.references.clone();
        for (place, &index) in flow.order.iter().enumerate() {
            let block = &flow.blocks[index];
            self.references = on_entry.clone();
            self.start_block(flow, index);
            self.block(flow, block);
            debug_assert!(block.successors.iter().all(|&next| self.has_shape_of(flow.blocks[next].entry.stack())));
            let last = flow.instructions[block.instructions.end - 1].instruction;
            if let Instruction::Store(..) = last {
                // The handlers count on that local as it was before. What is left to do cannot throw.
                self.enter_scope(self.lock, Vec::new());
            }
            if last.falls_through() {
                self.move_all_home(0);
                let next = block.successors[block.successors.len() - 1];
                if flow.order.get(place + 1) != Some(&next) {
                    self.emit(Op::Goto { jump: next as Label });
                }
            }
        }
    }

    /// Whether the operand stack is what a block expects: as deep, and with its references in their places.
    fn has_shape_of(&self, expected: &[Type]) -> bool {
        let fits =
            |(operand, entry): (&Operand, &Type)| entry.kind() != Kind::Reference || operand.kind == Kind::Reference;
        self.stack.len() == expected.len() && self.stack.iter().zip(expected).all(fits)
    }

    fn start_block(&mut self, flow: &Flow, index: usize) {
        let block = &flow.blocks[index];
        for (position, local) in block.entry.locals().iter().enumerate() {
            if flow.is_written[position] {
                self.references.set(Reg(position as u16), local.kind());
            }
        }
        self.stack.clear();
        for entry in block.entry.stack() {
            self.push_result(self.top(), entry.kind());
        }
        let catch = |&(class, block): &(Option<u16>, usize)| Catch {
            class,
            resolved: Cell::new(None),
            target: block as u32,
            exception: self.stack_base,
        };
        self.enter_scope(self.lock, block.handlers.iter().map(catch).collect());
        self.lines.push(Line::Label(index as Label));
    }

    fn block(&mut self, flow: &Flow, block: &Block) {
        let instructions = &flow.instructions[..block.instructions.end];
        let mut state = self.input.setting.is_stepped.then(|| block.entry.clone());
        for position in block.instructions.clone() {
            let Located { pc, instruction, .. } = instructions[position];
            let effect = instructions[position].effect();
            self.pc = pc;
            // Beside its result, a shuffle or a call's appendix may need registers above the operands.
            self.registers = self.registers.max(self.top().index() + SPARE_REGISTERS);
            // Before the step, so that the page shows a store when it happens.
            if self.input.is_plain() {
                self.announce_instruction(instruction, effect.pops);
            }
            if let Some(state) = &mut state {
                self.step(flow, state);
                flow.apply(state, position);
            }
            // The plain style translates each instruction on its own.
            let next = if self.input.is_plain() { None } else { next_of(&instructions[position + 1..]) };
            let cursor = &Cursor { flow, block, instruction, effect, next };
            match (instruction, next) {
                (Instruction::Return(kind), _) => return self.return_from(cursor, kind),
                (Instruction::Compare { kind, nan }, Some(Instruction::If(condition, _)))
                    if self.compare_and_branch(cursor, kind, nan, condition) =>
                {
                    break;
                }
                _ => self.instruction(cursor),
            }
            if self.input.is_plain() {
                self.move_all_home(0);
            }
            self.references.clear_from(self.top());
        }
    }

    /// Where the result of an instruction that pops `operands` should go: into the local that is stored next, or else
    /// onto the stack.
    pub fn destination(&mut self, cursor: &Cursor, operands: usize) -> Reg {
        let Some(Instruction::Store(_, local)) = cursor.next else {
            return self.stack_base.plus(self.stack.len() - operands);
        };
        let local = cursor.local_register(local);
        self.before_writing(local, operands);
        local
    }

    /// Emits an instruction that pops `COUNT` operands and pushes a `kind`.
    pub fn compute<const COUNT: usize>(
        &mut self,
        cursor: &Cursor,
        kind: Kind,
        make: impl FnOnce(Reg, [Reg; COUNT]) -> Op,
    ) {
        let dst = self.destination(cursor, COUNT);
        let operands = self.pop_registers();
        self.emit(make(dst, operands));
        self.push_result(dst, kind);
    }

    /// Emits an instruction that pops `COUNT` operands and has no result.
    pub fn perform<const COUNT: usize>(&mut self, make: impl FnOnce([Reg; COUNT]) -> Op) {
        let operands = self.pop_registers();
        self.emit(make(operands));
    }

    fn instruction(&mut self, cursor: &Cursor) {
        use Instruction as I;
        let pool = &self.input.file.pool;
        match cursor.instruction {
            I::Nop => {}
            I::Null => self.stack.push(Operand::constant(Ref::NULL, Kind::Reference)),
            I::Int(value) => self.stack.push(Operand::constant(value, cursor.effect.pushes)),
            I::Long(value) => self.stack.push(Operand::constant(value, Kind::Long)),
            I::Float(value) => self.stack.push(Operand::constant(value, Kind::Float)),
            I::Double(value) => self.stack.push(Operand::constant(value, Kind::Double)),
            I::Ldc(index) | I::Ldc2(index) => match pool.get(index) {
                Constant::Integer(value) => self.stack.push(Operand::constant(value, Kind::Int)),
                Constant::Long(value) => self.stack.push(Operand::constant(value, Kind::Long)),
                Constant::Float(value) => self.stack.push(Operand::constant(value, Kind::Float)),
                Constant::Double(value) => self.stack.push(Operand::constant(value, Kind::Double)),
                _ => self.symbolic(cursor),
            },
            I::Load(kind, local) => self.stack.push(Operand::at(cursor.local_register(local), kind)),
            I::Store(_, local) => {
                let local = cursor.local_register(local);
                if self.peek(0).place != Place::Reg(local) {
                    self.before_writing(local, 1);
                }
                let value = self.pop();
                self.copy(local, value);
            }
            I::Increment { local, by } => {
                let local = cursor.local_register(local);
                self.before_writing(local, 0);
                self.emit(Op::IAddImm { dst: local, lhs: local, imm: by.into() });
            }
            I::ArrayLoad(kind) => self.compute(cursor, kind, |dst, [array, index]| match kind {
                Kind::Byte => Op::LoadByte { dst, array, index },
                Kind::Char => Op::LoadChar { dst, array, index },
                Kind::Short => Op::LoadShort { dst, array, index },
                Kind::Long | Kind::Double => Op::Load64 { dst, array, index },
                _ => Op::Load32 { dst, array, index },
            }),
            I::ArrayStore(kind) => {
                self.perform(|[array, index, src]| match kind {
                    Kind::Byte => Op::Store8 { array, index, src },
                    Kind::Char | Kind::Short => Op::Store16 { array, index, src },
                    Kind::Long | Kind::Double => Op::Store64 { array, index, src },
                    Kind::Reference => Op::StoreRef { array, index, src },
                    _ => Op::Store32 { array, index, src },
                });
            }
            I::Pop | I::Pop2 | I::Dup | I::DupX1 | I::DupX2 | I::Dup2 | I::Dup2X1 | I::Dup2X2 | I::Swap => {
                self.shuffle(cursor.instruction);
            }
            I::Arithmetic(operator, kind) => self.arithmetic(cursor, operator, kind),
            I::Negate(kind) => self.negate(cursor, kind),
            I::Convert { from, to } => self.convert(cursor, from, to),
            I::Compare { kind, nan } => self.compute(cursor, Kind::Int, |dst, [lhs, rhs]| match kind {
                Kind::Long => Op::LCmp { dst, lhs, rhs },
                Kind::Float => Op::FCmp { nan, dst, lhs, rhs },
                _ => Op::DCmp { nan, dst, lhs, rhs },
            }),
            I::If(condition, _) | I::IfNull(condition, _) => {
                self.stack.push(Operand::constant(0, Kind::Int));
                self.branch(cursor, condition, Kind::Int);
            }
            I::IfInts(condition, _) | I::IfReferences(condition, _) => self.branch(cursor, condition, Kind::Int),
            I::Goto(_) | I::Jsr(_) | I::Ret(_) => {
                if matches!(cursor.instruction, I::Jsr(_)) {
                    // The flow knows where the subroutine returns to, so the address needs no value.
                    self.stack.push(Operand::constant(0, Kind::Int));
                }
                self.move_all_home(0);
                self.emit(Op::Goto { jump: cursor.successor(0) });
            }
            I::Switch(pc) => self.switch(cursor, pc),
            I::Return(_) => unreachable!("a return ends its block"),
            I::PutField(index) | I::PutStatic(index) => {
                let kind = Kind::of(pool.descriptor(index));
                // `PutField8` and `PutField16` narrow as they store.
                if kind == Kind::Boolean || matches!(cursor.instruction, I::PutStatic(_)) {
                    self.narrow(cursor, kind);
                }
                self.symbolic(cursor);
            }
            I::GetStatic(_) | I::GetField(_) | I::New(_) | I::NewReferenceArray(_) => self.symbolic(cursor),
            I::CheckCast(_) | I::InstanceOf(_) => self.symbolic(cursor),
            I::Invoke(..) | I::InvokeDynamic(_) | I::NewMultiArray { .. } => self.call(cursor),
            I::NewArray(element) => self.compute(cursor, Kind::Reference, |dst, [length]| Op::NewArray {
                shift: size_of_kind(element).ilog2() as u8,
                dst,
                length,
                class: primitive_array_id(element).0,
            }),
            I::ArrayLength => self.compute(cursor, Kind::Int, |dst, [array]| Op::ArrayLength { dst, array }),
            I::Throw => self.perform(|[exception]| Op::Throw { exception }),
            I::MonitorEnter => self.perform(|[object]| Op::MonitorEnter { object }),
            I::MonitorExit => self.perform(|[object]| Op::MonitorExit { object }),
        }
    }

    /// An instruction with a symbolic reference and at most two operands.
    fn symbolic(&mut self, cursor: &Cursor) {
        let Effect { pops, pushes: kind } = cursor.effect;
        let role = match cursor.instruction {
            Instruction::CheckCast(_) | Instruction::InstanceOf(_) => Role::TypeTest,
            Instruction::PutField(_) | Instruction::PutStatic(_) => Role::Store,
            _ => Role::Load,
        };
        let make = |dst, first, second| Op::Unresolved { count: pops as u8, role, dst, first, second };
        match cursor.instruction {
            // The object stays where it is, unless it is about to be stored.
            Instruction::CheckCast(_) if !matches!(cursor.next, Some(Instruction::Store(..))) => {
                let object = self.register_of(self.stack.len() - 1);
                self.emit(make(object, object, object));
            }
            Instruction::PutField(_) => self.perform(|[object, src]| make(src, object, src)),
            Instruction::PutStatic(_) => self.perform(|[src]| make(src, src, src)),
            // `Unsafe` may have written only the low bytes of the cell.
            Instruction::GetStatic(_) if matches!(kind, Kind::Byte | Kind::Short) => {
                self.compute(&Cursor { next: None, ..*cursor }, Kind::Int, |dst, []| make(dst, dst, dst));
                self.convert(cursor, Kind::Int, kind);
            }
            _ if pops == 0 => self.compute(cursor, kind, |dst, []| make(dst, dst, dst)),
            _ => self.compute(cursor, kind, |dst, [operand]| make(dst, operand, operand)),
        }
    }

    /// Cuts the top operand down to `kind`, as storing and returning do (JVMS 6.5). javac never relies on that.
    fn narrow(&mut self, cursor: &Cursor, kind: Kind) {
        let fits = [kind, Kind::Boolean].contains(&self.peek(0).kind);
        if kind.computational() == kind || fits || self.input.setting.has_javac_habits {
            return;
        }
        let cursor = &Cursor { next: None, ..*cursor };
        if kind == Kind::Boolean {
            self.stack.push(Operand::constant(1, Kind::Int));
            self.arithmetic(cursor, Operator::And, Kind::Int);
        } else {
            self.convert(cursor, Kind::Int, kind);
        }
    }

    fn switch(&mut self, cursor: &Cursor, pc: usize) {
        let switch = Switch::at(self.input.bytecode(), pc);
        let keys = match switch.low {
            Some(low) => Keys::ConsecutiveFrom(low),
            None => Keys::Sorted(switch.cases().map(|(key, _)| key).collect()),
        };
        // The default is the first successor, and the last jump.
        let jumps: Box<[Label]> =
            (1..cursor.block.successors.len()).chain([0]).map(|index| cursor.successor(index)).collect();
        let table = std::ptr::without_provenance(self.switches.len());
        let counts = vec![Cell::new(0); jumps.len()].into();
        self.switches.push(SwitchTable { keys, jumps, counts });
        self.move_all_home(1);
        self.perform(|[key]| Op::Switch { key, table });
    }

    fn return_from(&mut self, cursor: &Cursor, kind: Kind) {
        if kind == Kind::Int {
            self.narrow(cursor, self.input.return_kind());
        }
        self.release();
        if kind == Kind::Void { self.emit(Op::ReturnVoid) } else { self.perform(|[src]| Op::Return { src }) }
    }
}

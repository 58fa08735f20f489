//! Emits a method's blocks, instruction by instruction.

use std::cell::Cell;
use std::rc::Rc;

use super::effects::Effect;
use super::flow::{Block, Flow, Located, TooComplex, Type};
use super::operands::{Operand, Place};
use super::{Label, Translator, quicken};
use crate::classfile::{Constant, Instruction, Kind, Operator, Switch};
use crate::heap::Ref;
use crate::runtime::method_area::member;
use crate::runtime::{
    Announced, Catch, Keys, Method, Op, Pointer, Reg, Resolution, Role, Scope, Style, SwitchTable, primitive_array_id,
    size_of_kind,
};

const SPARE_REGISTERS: usize = 3;

/// A method that is being emitted: the one to translate, or one that is inlined into it.
pub struct Body<'a> {
    pub method: &'a Rc<Method>,
    pub flow: &'a Flow,
    /// Where each local lies. A parameter that is never written stays wherever the caller had it.
    pub locals: Vec<Operand>,
    pub inlined: Option<Inlined<'a>>,
    pub lock: Option<Reg>,
    /// The label of block 0; the others follow.
    pub labels: Label,
}

pub struct Inlined<'a> {
    pub caller: &'a Body<'a>,
    /// The scope and position of the call.
    pub call: (u32, u16),
    /// The first register of the inlined frame.
    pub base: Reg,
    /// Where to put the result, and where to go on.
    pub result: Reg,
    pub end: Label,
    /// Whether there is only one way to `end`, so that a constant or a caller's local can be the result as it is.
    pub is_straight: bool,
}

/// The instruction being emitted, and the next one if that is in the same block.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub body: &'a Body<'a>,
    pub block: &'a Block,
    pub instruction: Instruction,
    pub effect: Effect,
    pub next: Option<Instruction>,
}

impl Cursor<'_> {
    pub fn successor(&self, index: usize) -> Label {
        self.body.labels + self.block.successors[index] as Label
    }

    fn local(&self, local: u16) -> Operand {
        self.body.locals[self.body.flow.position(local)]
    }

    fn local_register(&self, local: u16) -> Reg {
        let Place::Reg(reg) = self.local(local).place else { unreachable!("a local that is written has a register") };
        reg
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
    /// Emits the method to translate. Returns the number of its blocks, whose labels are the first.
    pub fn root(&mut self, method: &Rc<Method>) -> Result<usize, TooComplex> {
        let mut arguments = Vec::with_capacity(method.argument_count.into());
        for (index, kind) in method.argument_kinds().enumerate() {
            let register = Reg(index as u16);
            arguments.push(Operand::at(register, kind.computational()));
            self.references.set(register, kind.computational());
        }
        if !method.access.is_static() {
            arguments[0].non_null = true;
        }
        self.enter_scope(method, None, None, Vec::new());
        if !method.runs_bytecode(self.vm) {
            self.announce(method, Announced::Native, Reg(0), arguments.len());
        }
        // The plain translation runs bytecode wherever there is some.
        if member::binding(self.vm, method).leaf.is_some()
            && (self.style != Style::Plain || !method.runs_bytecode(self.vm))
        {
            self.emit(Op::TryLeaf);
        }
        if !method.runs_bytecode(self.vm) {
            self.native_body(method, &arguments);
            return Ok(0);
        }
        let flow = Flow::of(method, self.style)?;
        // No instruction adds more than two values to the stack.
        let max_depth = method.code.map_or(0, |code| usize::from(code.max_stack)).min(2 * flow.instructions.len());
        if flow.is_written.len() + max_depth + SPARE_REGISTERS >= usize::from(u16::MAX) {
            return Err(TooComplex);
        }
        self.listing.lines.reserve(flow.instructions.len() + flow.blocks.len());
        self.body(method, &flow, &arguments, None);
        Ok(flow.blocks.len())
    }

    /// A native method has a frame like any other, which keeps its arguments alive and shows in stack traces.
    fn native_body(&mut self, method: &Rc<Method>, arguments: &[Operand]) {
        let spare = Reg(arguments.len().max(1) as u16);
        self.registers = spare.index() + 1;
        let lock = self.acquire(method, spare, arguments.first().copied(), false);
        self.enter_scope(method, None, lock, Vec::new());
        self.emit(Op::Native);
        self.references.set(Reg(0), method.return_kind());
        self.enter_scope(method, None, None, Vec::new());
        if let Some(object) = lock {
            self.release(method, object);
        }
        self.emit(Op::Return { src: Reg(0) });
    }

    /// Enters the monitor of a `synchronized` method (JVMS 2.11.10), and says which register holds it.
    fn acquire(&mut self, method: &Method, spare: Reg, this: Option<Operand>, this_stays: bool) -> Option<Reg> {
        if !method.is_synchronized() {
            return None;
        }
        let owner = match method.access.is_static() {
            true => Operand::constant(method.class().prepared_mirror(), Kind::Reference),
            false => this.expect("an instance method has a receiver"),
        };
        let object = match owner.place {
            Place::Reg(reg) if this_stays => reg,
            _ => spare,
        };
        self.copy(object, owner);
        self.announce(method, Announced::MonitorEnter, object, 1);
        self.emit(Op::MonitorEnter { object });
        Some(object)
    }

    fn release(&mut self, method: &Method, object: Reg) {
        self.announce(method, Announced::MonitorExit, object, 1);
        self.emit(Op::MonitorExit { object });
    }

    fn enter_scope(&mut self, method: &Rc<Method>, caller: Option<(u32, u16)>, lock: Option<Reg>, catches: Vec<Catch>) {
        let is_same = |scope: &Scope| {
            Rc::ptr_eq(&scope.method, method)
                && scope.caller == caller
                && scope.lock == lock
                && scope.catches == catches
        };
        if !self.scopes.get(self.scope as usize).is_some_and(is_same) {
            self.scope = self.scopes.len() as u32;
            self.scopes.push(Scope { method: method.clone(), caller, lock, catches });
        }
    }

    /// Emits a whole method. An inlined one that runs straight through returns its result.
    pub fn body(
        &mut self,
        method: &Rc<Method>,
        flow: &Flow,
        arguments: &[Operand],
        inlined: Option<Inlined>,
    ) -> Option<Operand> {
        let base = inlined.as_ref().map_or(Reg(0), |it| it.base);
        let call = inlined.as_ref().map(|it| it.call);
        let spare = base.plus(flow.is_written.len());
        self.stack.clear();
        self.stack_base = spare.plus(method.is_synchronized().into());
        self.pc = 0;
        self.enter_scope(method, call, None, Vec::new());

        let mut locals: Vec<Operand> =
            (0..flow.is_written.len()).map(|it| Operand::at(base.plus(it), Kind::Int)).collect();
        for (position, &argument) in arguments.iter().enumerate() {
            // An argument may be a mere copy of an earlier one, which the callee is free to overwrite.
            let is_borrowed = matches!(argument.place, Place::Reg(reg) if reg >= base);
            if flow.is_written[position] || is_borrowed {
                self.copy(base.plus(position), argument);
            }
            if !flow.is_written[position] {
                locals[position] =
                    if is_borrowed { Operand { place: locals[position].place, ..argument } } else { argument };
            }
        }
        let this = locals.first().map(|&this| Operand { kind: Kind::Reference, ..this });
        let lock = self.acquire(method, spare, this, flow.is_written.first() == Some(&false));
        let body = Body { method, flow, locals, inlined, lock, labels: self.labels(flow.blocks.len()) };

        let on_entry = self.references.clone();
        let mut result = None;
        for (place, &index) in flow.order.iter().enumerate() {
            let block = &flow.blocks[index];
            self.references = on_entry.clone();
            self.start_block(&body, index, base);
            result = self.block(&body, block);
            debug_assert!(block.successors.iter().all(|&next| self.has_shape_of(flow.blocks[next].entry.stack())));
            let last = flow.instructions[block.instructions.end - 1].instruction;
            if last.falls_through() {
                self.move_all_home(0);
                let next = block.successors[block.successors.len() - 1];
                if flow.order.get(place + 1) != Some(&next) {
                    self.emit(Op::Goto { jump: body.labels + next as Label });
                }
            }
        }
        result
    }

    /// Whether the operand stack is what a block expects: as deep, and with its references in their places.
    fn has_shape_of(&self, expected: &[Type]) -> bool {
        let fits =
            |(operand, entry): (&Operand, &Type)| entry.kind() != Kind::Reference || operand.kind == Kind::Reference;
        self.stack.len() == expected.len() && self.stack.iter().zip(expected).all(fits)
    }

    fn start_block(&mut self, body: &Body, index: usize, base: Reg) {
        let block = &body.flow.blocks[index];
        for (position, local) in block.entry.locals().iter().enumerate() {
            if body.flow.is_written[position] {
                self.references.set(base.plus(position), local.kind());
            }
        }
        self.stack.clear();
        for entry in block.entry.stack() {
            self.push_result(self.top(), entry.kind());
        }

        let catch = |&(class, block): &(Option<u16>, usize)| Catch {
            class,
            resolved: Cell::new(
                class.and_then(|index| body.method.class().resolved_class(index)).map(|it| Pointer::to(&it)),
            ),
            target: body.labels as u32 + block as u32,
            exception: self.stack_base,
        };
        let catches: Vec<Catch> = block.handlers.iter().map(catch).collect();
        self.listing.pinned.extend(catches.iter().map(|catch| catch.target as Label));
        self.enter_scope(body.method, body.inlined.as_ref().map(|it| it.call), body.lock, catches);

        let label = body.labels + index as Label;
        if block.is_loop_header && body.inlined.is_none() {
            self.listing.pinned.push(label);
        }
        self.bind(label);
    }

    fn block(&mut self, body: &Body, block: &Block) -> Option<Operand> {
        let instructions = &body.flow.instructions[..block.instructions.end];
        let is_stepped = self.style == Style::Plain && self.vm.steps_through(&body.method.class());
        let mut state = is_stepped.then(|| block.entry.clone());
        for position in block.instructions.clone() {
            let Located { pc, instruction, .. } = instructions[position];
            let effect = instructions[position].effect();
            self.pc = pc;
            // Beside its result, a shuffle, an intrinsic or a call's appendix may need registers above the operands.
            self.registers = self.registers.max(self.top().index() + SPARE_REGISTERS);
            // Before the step, so that the page shows a store when it happens.
            if self.style == Style::Plain {
                self.announce_instruction(body.method, instruction, effect.pops);
            }
            if let Some(state) = &mut state {
                self.step(body, state);
                body.flow.apply(state, position);
            }
            // The plain style translates each instruction on its own.
            let next = if self.style == Style::Plain { None } else { next_of(&instructions[position + 1..]) };
            let cursor = &Cursor { body, block, instruction, effect, next };
            match (instruction, next) {
                (Instruction::Return(kind), _) => return self.return_from(cursor, kind),
                (Instruction::Compare { kind, nan }, Some(Instruction::If(condition, _)))
                    if self.compare_and_branch(cursor, kind, nan, condition) =>
                {
                    break;
                }
                _ => self.instruction(cursor),
            }
            if self.style == Style::Plain {
                self.move_all_home(0);
            }
            self.references.clear_from(self.top());
        }
        None
    }

    /// Where the result of an instruction that pops `operands` should go: into the local that is stored next, into the
    /// caller's register if it is returned next, or else onto the stack.
    pub fn destination(&mut self, cursor: &Cursor, operands: usize) -> Reg {
        match (cursor.next, &cursor.body.inlined) {
            (Some(Instruction::Store(_, local)), _) => {
                let local = cursor.local_register(local);
                self.before_writing(local, operands);
                local
            }
            (Some(Instruction::Return(_)), Some(inlined)) if cursor.body.lock.is_none() => inlined.result,
            _ => self.stack_base.plus(self.stack.len() - operands),
        }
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
        let pool = &cursor.body.method.file.pool;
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
            I::Load(kind, local) => self.stack.push(Operand { kind, ..cursor.local(local) }),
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

    /// What an earlier run resolved this instruction to.
    pub fn resolution(&self, cursor: &Cursor) -> Option<Resolution> {
        if self.style == Style::Optimized { cursor.body.method.resolution_at(self.pc) } else { None }
    }

    /// An instruction with a symbolic reference and at most two operands.
    fn symbolic(&mut self, cursor: &Cursor) {
        let Effect { pops, pushes: kind } = cursor.effect;
        let resolution = self.resolution(cursor);
        if let Some(Resolution::Constant(value)) = resolution {
            return self.stack.push(Operand::constant(value, kind));
        }
        if let Some(Resolution::CheckCast(target)) = &resolution
            && self.exact_class(self.peek(0)).is_some_and(|class| self.vm.classes.is_subtype(class, target.id))
        {
            return;
        }
        let vm = self.vm;
        let style = self.style;
        let role = match cursor.instruction {
            Instruction::CheckCast(_) | Instruction::InstanceOf(_) => Role::TypeTest,
            Instruction::PutField(_) | Instruction::PutStatic(_) => Role::Store,
            _ => Role::Load,
        };
        let make = |dst, first, second| {
            let unresolved = Op::Unresolved { count: pops as u8, role, dst, first, second };
            resolution.as_ref().map_or(unresolved, |resolution| quicken(vm, resolution, style, unresolved))
        };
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
        if let Some(object) = self.stack.last_mut() {
            object.non_null |= matches!(cursor.instruction, Instruction::New(_));
            match resolution {
                Some(Resolution::New(class)) => object.class = Some(class.id),
                Some(Resolution::CheckCast(class)) if class.has_no_subtypes() => object.class = Some(class.id),
                _ => {}
            }
        }
    }

    /// Cuts the top operand down to `kind`, as storing and returning do (JVMS 6.5). javac never relies on that.
    fn narrow(&mut self, cursor: &Cursor, kind: Kind) {
        let fits = [kind, Kind::Boolean].contains(&self.peek(0).kind);
        if kind.computational() == kind || fits || cursor.body.method.class().has_javac_habits() {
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
        let switch = Switch::at(cursor.body.method.bytecode(), pc);
        let keys = match switch.low {
            Some(low) => Keys::ConsecutiveFrom(low),
            None => Keys::Sorted(switch.cases().map(|(key, _)| key).collect()),
        };
        // The default is the first successor, and the last jump.
        let jumps = (1..cursor.block.successors.len()).chain([0]).map(|index| cursor.successor(index)).collect();
        let table = std::ptr::without_provenance(self.listing.switches.len());
        self.listing.switches.push(SwitchTable { keys, jumps });
        self.move_all_home(1);
        self.perform(|[key]| Op::Switch { key, table });
    }

    fn return_from(&mut self, cursor: &Cursor, kind: Kind) -> Option<Operand> {
        let body = cursor.body;
        if kind == Kind::Int {
            self.narrow(cursor, body.method.return_kind());
        }
        if let Some(object) = body.lock {
            self.enter_scope(body.method, body.inlined.as_ref().map(|it| it.call), None, Vec::new());
            self.release(body.method, object);
        }
        match (&body.inlined, kind) {
            (None, Kind::Void) => self.emit(Op::ReturnVoid),
            (None, _) => self.perform(|[src]| Op::Return { src }),
            (Some(inlined), _) => {
                if kind != Kind::Void {
                    let result = self.pop();
                    if inlined.is_straight && !matches!(result.place, Place::Reg(reg) if reg >= inlined.base) {
                        return Some(result);
                    }
                    self.copy(inlined.result, result);
                    if inlined.is_straight {
                        return Some(Operand { place: Place::Reg(inlined.result), ..result });
                    }
                }
                if !inlined.is_straight {
                    self.emit(Op::Goto { jump: inlined.end });
                }
            }
        }
        None
    }
}

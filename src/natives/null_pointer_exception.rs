//! `java.lang.NullPointerException`: says what could not be done and what was null (JEP 358), in HotSpot's words.

use std::collections::{BTreeMap, BTreeSet};

use super::table::{Table, native, ok};
use crate::classfile::{Instruction, Invoke, Kind, MemberRef, decode, descriptor};
use crate::heap::Ref;
use crate::runtime::memory::strings;
use crate::runtime::{Location, Method, Vm, backtrace};
use crate::translate::{Effect, Shuffle, effect};

pub const TABLE: Table = &[(
    "java/lang/NullPointerException",
    &[native("getExtendedNPEMessage", |thread, args| {
        let text = helpful_message(thread.vm, args.object(0));
        ok(text.map_or(Ok(Ref::NULL), |text| strings::new_string(thread, &text))?)
    })],
)];

/// How deeply an expression is spelled out.
const MAX_DETAIL: usize = 5;
/// The analysis gives up after copying this many stack entries.
const MAX_WORK: usize = 1_000_000;

pub fn helpful_message(vm: &Vm, exception: Ref) -> Option<String> {
    let is_null_pointer = vm.class_of(exception).ancestors().any(|it| &*it.name == "java/lang/NullPointerException");
    if !is_null_pointer || !vm.options.helpful_null_messages {
        return None;
    }
    message(&backtrace::birthplace(vm, exception)?)
}

fn message(at: &Location) -> Option<String> {
    let method = &*at.method;
    let pool = &at.method.file.pool;
    let instruction = method.instruction_at(at.pc)?;
    let element = |kind: Kind| if kind == Kind::Byte { "byte/boolean" } else { kind.name() };
    let action = match instruction {
        Instruction::ArrayLoad(kind) => format!("load from {} array", element(kind)),
        Instruction::ArrayStore(kind) => format!("store to {} array", element(kind)),
        Instruction::ArrayLength => "read the array length".into(),
        Instruction::Throw => "throw exception".into(),
        Instruction::MonitorEnter => "enter synchronized block".into(),
        Instruction::MonitorExit => "exit synchronized block".into(),
        Instruction::GetField(index) => format!("read field \"{}\"", pool.member(index).name),
        Instruction::PutField(index) => format!("assign field \"{}\"", pool.member(index).name),
        // A call of a constructor means that the program made the exception itself.
        Instruction::Invoke(how, index) if how != Invoke::Static && pool.member(index).name != "<init>" => {
            format!("invoke \"{}\"", method_name(pool.member(index)))
        }
        _ => return None,
    };
    let sources = Sources::of(method);
    let pc = at.pc.into();
    let depth = effect(instruction, pool).pops - 1;
    Some(match (sources.expression(pc, depth, MAX_DETAIL), sources.producer(pc, depth)) {
        (Some(call), Some((_, Instruction::Invoke(..)))) => {
            format!("Cannot {action} because the return value of \"{call}\" is null")
        }
        (Some(expression), _) => format!("Cannot {action} because \"{expression}\" is null"),
        (None, _) => format!("Cannot {action}"),
    })
}

fn abbreviated(name: String) -> String {
    match name.strip_prefix("java.lang.") {
        Some(rest) if matches!(rest.trim_end_matches("[]"), "Object" | "String") => rest.into(),
        _ => name,
    }
}

fn class_name(member: MemberRef) -> String {
    abbreviated(member.class.replace('/', "."))
}

fn method_name(member: MemberRef) -> String {
    // HotSpot shortens every parameter whose name merely starts like those two, `StringBuilder` too.
    let parameters = descriptor::source_parameters(member.descriptor)
        .replace("java.lang.Object", "Object")
        .replace("java.lang.String", "String");
    format!("{}.{}({parameters})", class_name(member), member.name)
}

/// What is known before one instruction.
#[derive(Clone, Default, PartialEq)]
struct State {
    stack: Vec<Operand>,
    /// Which of the first 64 locals have been stored to.
    written: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Operand {
    /// The position of the instruction that pushed it, unless several may have.
    source: Option<usize>,
    kind: Kind,
}

struct Sources<'a> {
    method: &'a Method,
    states: BTreeMap<usize, State>,
}

impl<'a> Sources<'a> {
    fn of(method: &'a Method) -> Sources<'a> {
        let mut sources = Sources { method, states: BTreeMap::from([(0, State::default())]) };
        let mut work = 0;
        let Some(code) = &method.code else { return sources };
        let caught = |pc| (pc, State { stack: vec![Operand { source: None, kind: Kind::Reference }], written: 0 });
        sources.states.extend(method.file.handlers(code).map(|handler| caught(handler.handler)));
        let mut pending: BTreeSet<usize> = sources.states.keys().copied().collect();
        while work < MAX_WORK
            && let Some(pc) = pending.pop_first()
        {
            let Ok((instruction, next)) = decode(method.file.bytecode(code), pc) else { break };
            let Some(after) = sources.after(pc, instruction) else { continue };
            for target in
                instruction.targets(method.file.bytecode(code)).chain(instruction.falls_through().then_some(next))
            {
                work += 1 + after.stack.len();
                if sources.merge(target, &after) {
                    pending.insert(target);
                }
            }
        }
        sources
    }

    fn after(&self, pc: usize, instruction: Instruction) -> Option<State> {
        use Instruction::*;
        let State { mut stack, mut written } = self.states[&pc].clone();
        match instruction {
            Pop | Pop2 | Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 | Swap => {
                let Shuffle { copied, under, dropped } =
                    Shuffle::of(instruction, stack.iter().map(|operand| operand.kind));
                let bottom = stack.len().checked_sub(copied + under)?;
                stack.splice(bottom..bottom, stack[bottom + under..].to_vec());
                stack.truncate(stack.len().checked_sub(dropped)?);
            }
            CheckCast(_) => {}
            _ => {
                let Effect { pops, pushes } = effect(instruction, &self.method.file.pool);
                stack.truncate(stack.len().checked_sub(pops)?);
                if pushes != Kind::Void {
                    stack.push(Operand { source: Some(pc), kind: pushes });
                }
            }
        }
        if let Store(_, local @ 0..64) = instruction {
            written |= 1 << local;
        }
        Some(State { stack, written })
    }

    /// Returns whether the state at `pc` has changed.
    fn merge(&mut self, pc: usize, arriving: &State) -> bool {
        let mut merged = arriving.clone();
        if let Some(known) = self.states.get(&pc) {
            merged.written |= known.written;
            for (operand, before) in merged.stack.iter_mut().zip(&known.stack) {
                if operand.source != before.source {
                    operand.source = None;
                }
            }
            if merged == *known {
                return false;
            }
        }
        self.states.insert(pc, merged);
        true
    }

    /// The instruction that pushed the operand which has `depth` others above it at `pc`.
    fn producer(&self, pc: usize, depth: usize) -> Option<(usize, Instruction)> {
        let source = self.states.get(&pc)?.stack.iter().nth_back(depth)?.source?;
        Some((source, self.method.instruction_at(source as u16)?))
    }

    fn expression(&self, pc: usize, depth: usize, detail: usize) -> Option<String> {
        if detail == 0 {
            return None;
        }
        let (source, instruction) = self.producer(pc, depth)?;
        let pool = &self.method.file.pool;
        Some(match instruction {
            Instruction::Null => "null".into(),
            Instruction::Int(value) => value.to_string(),
            Instruction::Load(Kind::Int | Kind::Reference, local) => {
                let is_untouched = local < 64 && self.states[&pc].written >> local & 1 == 0;
                self.local_name(source, local, is_untouched)
            }
            Instruction::ArrayLoad(Kind::Int | Kind::Reference) => {
                let parts = [self.expression(source, 1, detail - 1), self.expression(source, 0, detail)];
                let [array, index] = parts.map(|part| part.unwrap_or_else(|| "...".into()));
                format!("{array}[{index}]")
            }
            Instruction::GetStatic(index) => format!("{}.{}", class_name(pool.member(index)), pool.member(index).name),
            Instruction::GetField(index) => {
                self.expression(source, 0, detail - 1).map_or(String::new(), |object| object + ".")
                    + pool.member(index).name
            }
            Instruction::Invoke(_, index) => method_name(pool.member(index)),
            _ => return None,
        })
    }

    fn local_name(&self, pc: usize, local: u16, is_untouched: bool) -> String {
        let method = self.method;
        let is_static = self.method.access.is_static();
        let mut variables = method.code.iter().flat_map(|code| method.file.local_variables(code));
        if let Some(variable) = variables.find(|it| it.slot == local && (it.start..=it.end).contains(&pc)) {
            return variable.name.into();
        }
        let mut slot = 0;
        for (position, kind) in method.argument_kinds().enumerate() {
            if slot == usize::from(local) && is_untouched {
                // Parameters count from 1, and `this` is none.
                let number = if is_static { position + 1 } else { position };
                return if number == 0 { "this".into() } else { format!("<parameter{number}>") };
            }
            slot += kind.slots();
        }
        format!("<local{local}>")
    }
}

//! Verification by type checking (JVMS 4.10.1): one pass, in which the compiler's stack maps say what holds at each
//! branch target, and every way of getting there must agree.

use std::rc::Rc;

use super::frame::Frame;
use super::method::MethodVerifier;
use super::types::Type;
use super::{Hierarchy, Outcome};
use crate::classfile::stack_map::{self, FrameType, Locals};
use crate::classfile::{Instruction, Invoke, opcode};

/// A method's stack map frames. Most repeat the locals of the frame before, so the locals are lists that share
/// their beginnings: memory stays in step with the size of the attribute.
#[derive(Default)]
struct StackMap {
    frames: Vec<Declared>,
    locals: Vec<Local>,
}

struct Declared {
    pc: usize,
    /// An index into `locals`.
    last_local: Option<usize>,
    stack: Vec<Type>,
}

#[derive(Clone, Copy)]
struct Local {
    value: Type,
    slot: usize,
    previous: Option<usize>,
    /// Whether this or an earlier local is `UninitializedThis`.
    is_this_uninitialized: bool,
}

impl StackMap {
    fn read<H: Hierarchy>(method: &mut MethodVerifier<H>) -> Outcome<StackMap, H> {
        let mut map = StackMap::default();
        let frames = method.class.stack_map(method.code).map_err(|error| method.malformed(error))?;
        if frames.is_empty() {
            return Ok(map);
        }
        // The first frame is told as a change to the parameters.
        let mut last = None;
        for &parameter in method.frame.locals.iter() {
            if parameter != Type::Half {
                last = map.append(last, parameter);
            }
        }
        for frame in frames {
            let added = match frame.locals {
                Locals::Chop(count) => {
                    for _ in 0..count {
                        let chopped = last.ok_or_else(|| malformed(method, "bad chop"))?;
                        last = map.locals[chopped].previous;
                    }
                    Vec::new()
                }
                Locals::Append(added) => added,
                Locals::Full(all) => {
                    last = None;
                    all
                }
            };
            for value in added {
                last = map.append(last, declared_type(method, value)?);
            }
            let mut stack = Vec::new();
            for value in frame.stack {
                stack.extend(declared_type(method, value)?.slots());
            }
            if map.length(last) > method.code.max_locals.into() || stack.len() > method.code.max_stack.into() {
                return Err(malformed(method, "bad type array size"));
            }
            method.require(method.is_start(frame.pc), "StackMapTable error: bad offset")?;
            map.frames.push(Declared { pc: frame.pc, last_local: last, stack });
        }
        Ok(map)
    }

    fn length(&self, last: Option<usize>) -> usize {
        last.map_or(0, |last| self.locals[last].slot + self.locals[last].value.slots().count())
    }

    fn is_this_uninitialized(&self, last: Option<usize>) -> bool {
        last.is_some_and(|last| self.locals[last].is_this_uninitialized)
    }

    fn append(&mut self, previous: Option<usize>, value: Type) -> Option<usize> {
        let is_this_uninitialized = value == Type::UninitializedThis || self.is_this_uninitialized(previous);
        self.locals.push(Local { value, slot: self.length(previous), previous, is_this_uninitialized });
        Some(self.locals.len() - 1)
    }

    /// Spells out a frame's locals, slot by slot.
    fn expand(&self, declared: &Declared, slots: &mut Vec<Type>) {
        slots.clear();
        slots.resize(self.length(declared.last_local), Type::Half);
        let mut next = declared.last_local;
        while let Some(local) = next.map(|index| self.locals[index]) {
            slots[local.slot] = local.value;
            next = local.previous;
        }
    }

    fn at(&self, pc: usize) -> Option<&Declared> {
        self.frames.binary_search_by_key(&pc, |frame| frame.pc).ok().map(|index| &self.frames[index])
    }
}

fn malformed<H: Hierarchy>(method: &MethodVerifier<H>, problem: &str) -> super::Failure<H::Error> {
    method.malformed(stack_map::malformed(problem))
}

fn declared_type<H: Hierarchy>(method: &mut MethodVerifier<H>, declared: FrameType) -> Outcome<Type, H> {
    Ok(match declared {
        FrameType::Top => Type::Top,
        FrameType::Int => Type::Int,
        FrameType::Float => Type::Float,
        FrameType::Double => Type::Double,
        FrameType::Long => Type::Long,
        FrameType::Null => Type::Null,
        FrameType::UninitializedThis => Type::UninitializedThis,
        FrameType::Object(index) => method.class_type(index),
        FrameType::Uninitialized(pc)
            if method.is_start(pc.into()) && method.bytecode[usize::from(pc)] == opcode::NEW =>
        {
            Type::Uninitialized(pc)
        }
        FrameType::Uninitialized(_) => return Err(malformed(method, "bad offset for Uninitialized")),
    })
}

pub fn check<H: Hierarchy>(method: &mut MethodVerifier<H>) -> Outcome<(), H> {
    if !method.class.local_variables(method.code).all(|local| method.is_range(local.start, local.end)) {
        return Err(method.malformed("Illegal local variable table range"));
    }
    let map = StackMap::read(method)?;
    let is_handler_checked = vec![false; method.handlers.len()];
    Checker { method, map: &map, declared_locals: Vec::new(), is_handler_checked }.run()
}

struct Checker<'c, 'v, 'a, H: Hierarchy> {
    method: &'c mut MethodVerifier<'v, 'a, H>,
    map: &'c StackMap,
    /// Those of the frame that was last compared with.
    declared_locals: Vec<Type>,
    /// For each handler, whether it has been compared with the locals as they are now.
    is_handler_checked: Vec<bool>,
}

impl<H: Hierarchy> Checker<'_, '_, '_, H> {
    fn run(&mut self) -> Outcome<(), H> {
        let mut is_reached = true;
        let mut frames = self.map.frames.iter().peekable();
        while self.method.pc < self.method.bytecode.len() {
            match frames.next_if(|declared| declared.pc == self.method.pc) {
                Some(declared) => self.adopt(declared, is_reached)?,
                None => self.method.require(is_reached, "Expecting a stack map frame")?,
            }
            let (instruction, next) = self.method.decode()?;
            self.instruction(instruction)?;
            is_reached = instruction.falls_through();
            self.method.pc = next;
        }
        self.method.require(!is_reached, "Control flow falls through code end")
    }

    fn adopt(&mut self, declared: &Declared, is_reached: bool) -> Outcome<(), H> {
        if is_reached {
            self.compare(declared, None, || "Instruction type does not match stack map".into())?;
        }
        let frame: &mut Frame = &mut self.method.frame;
        self.map.expand(declared, Rc::make_mut(&mut frame.locals));
        frame.stack.clone_from(&declared.stack);
        frame.is_this_uninitialized = self.map.is_this_uninitialized(declared.last_local);
        self.is_handler_checked.fill(false);
        self.method.spend(self.method.frame.size())
    }

    fn instruction(&mut self, instruction: Instruction) -> Outcome<(), H> {
        let is_subroutine = matches!(instruction, Instruction::Jsr(_) | Instruction::Ret(_));
        self.method.require(!is_subroutine, "Bad instruction: jsr and ret end with class file version 50")?;
        self.method.check_operands(instruction)?;
        self.check_handlers()?;
        self.method.apply(instruction)?;
        match instruction {
            Instruction::Store(..) => self.is_handler_checked.fill(false),
            // A constructor that throws leaves its object neither initialized nor fit for another try.
            Instruction::Invoke(Invoke::Special, _) => {
                self.is_handler_checked.fill(false);
                self.check_handlers()?;
            }
            _ => {}
        }
        instruction.targets(self.method.bytecode).try_for_each(|target| self.jump(target, None))
    }

    fn check_handlers(&mut self) -> Outcome<(), H> {
        for index in 0..self.method.handlers.len() {
            let (handler, caught) = self.method.handlers[index];
            if (handler.start..handler.end).contains(&self.method.pc) && !self.is_handler_checked[index] {
                self.jump(handler.handler, Some(caught))?;
                self.is_handler_checked[index] = true;
            }
        }
        self.method.spend(self.method.handlers.len())
    }

    /// Checks a branch, or the way to a handler that receives `caught`.
    fn jump(&mut self, target: usize, caught: Option<Type>) -> Outcome<(), H> {
        let place = if caught.is_some() { "exception handler" } else { "branch target" };
        let Some(declared) = self.map.at(target) else {
            return Err(self.method.refusal(&format!("Expecting a stackmap frame at {place} {target}")));
        };
        self.compare(declared, caught, || format!("Inconsistent stackmap frames at {place} {target}"))
    }

    /// Checks that the current frame is assignable to a declared one (JVMS 4.10.1.4).
    fn compare(&mut self, declared: &Declared, caught: Option<Type>, problem: impl Fn() -> String) -> Outcome<(), H> {
        let method = &mut *self.method;
        let depth = if caught.is_some() { 1 } else { method.frame.stack.len() };
        if depth != declared.stack.len() {
            let reason = format!("expected {} slots on the stack, found {depth}", declared.stack.len());
            return Err(method.explained(&problem(), reason));
        }
        self.map.expand(declared, &mut self.declared_locals);
        method.spend(1 + self.declared_locals.len() + depth)?;
        let check = |method: &mut MethodVerifier<H>, found, expected, place: &str, slot: usize| {
            if method.types.is_assignable(found, expected)? {
                return Ok(());
            }
            Err(method.mismatch(
                &problem(),
                format_args!("{} in {place} {slot}", method.types.describe(expected)),
                found,
            ))
        };
        for (slot, &expected) in self.declared_locals.iter().enumerate() {
            check(method, method.frame.local(slot), expected, "local", slot)?;
        }
        for (slot, &expected) in declared.stack.iter().enumerate() {
            check(method, caught.unwrap_or_else(|| method.frame.stack[slot]), expected, "stack slot", slot)?;
        }
        if method.frame.is_this_uninitialized && !self.map.is_this_uninitialized(declared.last_local) {
            return Err(method.mismatch(&problem(), "a constructed 'this'", Type::UninitializedThis));
        }
        Ok(())
    }
}

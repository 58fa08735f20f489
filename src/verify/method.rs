//! The state of one method's verification, and the wording of its failures.

use std::fmt::Display;

use super::frame::Frame;
use super::types::{THROWABLE, Type, Types};
use super::{Failure, Hierarchy, Outcome};
use crate::classfile::{ClassFile, Code, Handler, Instruction, Method, decode, descriptor, opcode};

pub const BAD_OPERAND: &str = "Bad type on operand stack";
pub const BAD_LOCAL: &str = "Bad local variable type";

/// How many slots the verifier may look at for one class: some seconds' worth, and far beyond any compiler's output.
const WORK_LIMIT: u64 = 1 << 30;

pub struct MethodVerifier<'v, 'a, H: Hierarchy> {
    pub class: &'a ClassFile,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub code: &'a Code,
    pub bytecode: &'a [u8],
    pub types: &'v mut Types<'a, H>,
    /// The exception table, with the type that each handler finds on its stack.
    pub handlers: Vec<(Handler, Type)>,
    /// The instruction that is being verified.
    pub pc: usize,
    /// The types before that instruction; its effect turns them into the types after it.
    pub frame: Frame,
    /// For each position, whether an instruction starts there.
    starts: Vec<bool>,
}

impl<'v, 'a, H: Hierarchy> MethodVerifier<'v, 'a, H> {
    /// Finds the instructions, checks the exception table, and sets up the frame on entry (JVMS 4.10.1.6).
    pub fn new(class: &'a ClassFile, method: &Method, code: &'a Code, types: &'v mut Types<'a, H>) -> Outcome<Self, H> {
        let name = class.pool.utf8(method.name);
        let descriptor = class.pool.utf8(method.descriptor);
        let is_constructor = name == "<init>" && class.super_class.is_some();
        let mut locals = Vec::new();
        if !method.access.is_static() {
            locals.push(if is_constructor { Type::UninitializedThis } else { types.current });
        }
        for parameter in descriptor::parameters(descriptor) {
            locals.extend(types.of_descriptor(parameter).slots());
        }
        let frame = Frame::new(locals, Vec::new());
        let bytecode = class.bytecode(code);
        let starts = vec![false; bytecode.len()];
        let handlers = Vec::new();
        let mut verifier =
            MethodVerifier { class, name, descriptor, code, bytecode, types, handlers, pc: 0, frame, starts };
        while verifier.pc < bytecode.len() {
            verifier.starts[verifier.pc] = true;
            let (_, next) = verifier.decode()?;
            verifier.pc = next;
        }
        for handler in class.handlers(code) {
            verifier.add_handler(handler)?;
        }
        verifier.pc = 0;
        Ok(verifier)
    }

    fn add_handler(&mut self, handler: Handler) -> Outcome<(), H> {
        if !self.is_range(handler.start, handler.end) || !self.is_start(handler.handler) {
            return Err(self.malformed("Illegal exception table range or handler"));
        }
        self.pc = handler.handler;
        let caught = handler.catch_type.map_or(THROWABLE, |index| self.class_type(index));
        self.expect(caught, THROWABLE, "Catch type is not a subclass of Throwable")?;
        self.handlers.push((handler, caught));
        Ok(())
    }

    #[inline(always)]
    pub fn decode(&self) -> Outcome<(Instruction, usize), H> {
        decode(self.bytecode, self.pc).map_err(|error| self.refusal(error.0))
    }

    pub fn is_start(&self, pc: usize) -> bool {
        self.starts.get(pc) == Some(&true)
    }

    /// Whether `start..end` is a run of whole instructions.
    pub fn is_range(&self, start: usize, end: usize) -> bool {
        self.is_start(start) && (self.is_start(end) || end == self.bytecode.len())
    }

    pub fn class_type(&mut self, index: u16) -> Type {
        self.types.named(self.class.pool.class_name(index))
    }

    /// Accounts for work that is not bounded by the size of the class file, so that no file can hang the VM.
    pub fn spend(&mut self, slots: usize) -> Outcome<(), H> {
        self.types.work += slots as u64;
        self.require(self.types.work <= WORK_LIMIT, "The class is too complex to verify")
    }

    #[inline]
    pub fn require(&self, condition: bool, problem: &str) -> Outcome<(), H> {
        if condition { Ok(()) } else { Err(self.refusal(problem)) }
    }

    #[inline]
    pub fn expect(&mut self, found: Type, expected: Type, problem: &str) -> Outcome<(), H> {
        if self.types.is_assignable(found, expected)? {
            return Ok(());
        }
        Err(self.mismatch(problem, self.types.describe(expected), found))
    }

    /// The message has HotSpot's first line and layout, since that is what people search for.
    #[cold]
    pub fn refusal(&self, problem: &str) -> Failure<H::Error> {
        Failure::Verify(format!("{problem}\nException Details:\n  Location:\n    {}", self.location()))
    }

    #[cold]
    pub fn explained(&self, problem: &str, reason: impl Display) -> Failure<H::Error> {
        let location = self.location();
        Failure::Verify(format!("{problem}\nException Details:\n  Location:\n    {location}\n  Reason:\n    {reason}"))
    }

    #[cold]
    pub fn mismatch(&self, problem: &str, expected: impl Display, found: Type) -> Failure<H::Error> {
        self.explained(problem, format_args!("expected {expected}, found {}", self.types.describe(found)))
    }

    #[cold]
    pub fn malformed(&self, problem: impl Display) -> Failure<H::Error> {
        Failure::Format(format!("{problem} in method {}.{}{}", self.class.name(), self.name, self.descriptor))
    }

    fn location(&self) -> String {
        let mnemonic = self.bytecode.get(self.pc).map_or_else(|| "the end".into(), |&byte| opcode::mnemonic(byte));
        format!("{}.{}{} @{}: {mnemonic}", self.class.name(), self.name, self.descriptor, self.pc)
    }
}

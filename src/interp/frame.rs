//! A thread's stack (JVMS 2.5.2) and its frames (JVMS 2.6).
//!
//! A frame is a row of registers and a small record. Rows overlap: a callee's starts where the caller has put the
//! arguments, so they become its parameters without being copied. Here `main` has called `add(x, y)`:
//!
//! ```text
//!  main's registers  | args | x | y | x | y |
//!  add's registers                  | a | b | sum |  →   free   ←  | add's record | main's record |
//!                    ↑ the start of the stack                                            its end ↑
//! ```
//!
//! Registers grow up and records grow down, so a single comparison tells whether a call fits.

use std::cell::Cell;
use std::rc::Rc;

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::os::memory::Warrant;
use crate::runtime::{Arguments, FrameValues, Method, Result, Thread, Translation};
use crate::runtime::{Instruction, Op, Reg};

/// Room that every call leaves free, for making a `StackOverflowError`.
pub const RESERVE_BYTES: usize = 32 << 10;

pub struct Frame {
    /// Null in an entry frame, which stands for the Rust code or the machine code that called Java.
    pub method: *const Method,
    /// The current instruction. While the loop runs, it keeps that of the top frame to itself.
    pub ip: Cell<*const Instruction>,
    pub registers: *mut Slot,
    /// The caller's register that gets the result.
    pub result: Reg,
}

impl Frame {
    pub fn instruction(&self) -> &Instruction {
        // SAFETY: a method keeps its translation, and a frame keeps its method.
        unsafe { &*self.ip.get() }
    }

    pub fn op(&self) -> Op {
        self.instruction().op.get()
    }

    pub fn advance(&self) {
        self.ip.update(|ip| ip.wrapping_add(1));
    }

    /// # Safety
    /// `reg` must be one that the frame's code names. The frame was pushed with room for those.
    pub unsafe fn get(&self, reg: Reg) -> Slot {
        // SAFETY: the caller's promise.
        unsafe { *self.registers.add(reg.index()) }
    }

    /// # Safety
    /// As for `get`, and the value must be of the kind that the code expects there.
    pub unsafe fn set(&self, reg: Reg, value: impl Into<Slot>) {
        // SAFETY: the caller's promise.
        unsafe { *self.registers.add(reg.index()) = value.into() }
    }

    /// The registers that the frame map lists, each with its reference, without those that are lent to `callee`.
    pub fn references(&self, callee: Option<&Frame>) -> impl Iterator<Item = (Reg, Ref)> {
        let listed = self.code().into_iter().flat_map(|(code, index)| code.maps.references(code.origins[index].map));
        // SAFETY: a frame map is part of the code.
        listed.take_while(move |&reg| !self.has_lent(reg, callee)).map(|reg| (reg, unsafe { self.get(reg) }.get()))
    }

    pub fn method(&self) -> Option<&Method> {
        // SAFETY: a frame keeps its method's class loaded.
        unsafe { self.method.as_ref() }
    }

    /// The translation that the frame is running, and the index of its current instruction.
    #[inline]
    pub fn code(&self) -> Option<(&Translation, usize)> {
        let code = Rc::as_ptr(self.method()?.translation.borrow().as_ref()?);
        // SAFETY: a method keeps its translation until it is unloaded.
        let code = unsafe { &*code };
        Some((code, code.index_of(self.ip.get())))
    }

    /// Whether `reg` has become part of the callee's frame, as the arguments do.
    pub fn has_lent(&self, reg: Reg, callee: Option<&Frame>) -> bool {
        callee.is_some_and(|callee| self.registers.wrapping_add(reg.index()) >= callee.registers)
    }

    /// The frame as the bytecode sees it, if the stepper follows its method.
    pub fn values(&self, callee: Option<&Frame>, depth: usize) -> Option<FrameValues> {
        let (code, index) = self.code().filter(|(code, _)| !code.steps.is_empty())?;
        // An announcement comes just before the step of its instruction.
        let is_announcing = matches!(code.op(index), Op::Announce { .. });
        let latest = code.instructions[..=index + usize::from(is_announcing)].iter().rev().find_map(|instruction| {
            match instruction.op.get() {
                Op::ShowFrame { step } => Some(&code.steps[step as usize]),
                _ => None,
            }
        });
        // A synchronized method may wait for its monitor before its first step.
        let is_entering = is_announcing || matches!(code.op(index), Op::MonitorEnter { .. });
        let step = latest.or(code.steps.first().filter(|_| is_entering))?;
        // The instruction may be half done, and then only the frame map knows which references are still there.
        let references: Vec<Reg> = code.maps.references(code.origins[index].map).collect();
        let is_valid =
            |reg, kind| !self.has_lent(reg, callee) && (kind != Kind::Reference || references.contains(&reg));
        let locals = step.locals.iter().filter(|&&(_, reg, kind)| is_valid(reg, kind));
        let stack = step.stack.iter().take_while(|&&(reg, kind)| is_valid(reg, kind));
        // SAFETY: a step is part of the code.
        let value = |reg| unsafe { self.get(reg) };
        Some(FrameValues {
            depth,
            method: code.method.clone(),
            pc: code.origins[index].pc,
            locals: locals.map(|&(local, reg, kind)| (local, kind, value(reg))).collect(),
            stack: stack.map(|&(reg, kind)| (kind, value(reg))).collect(),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Stack<'a>(pub &'a Thread);

impl<'a> Stack<'a> {
    /// Just past the oldest frame.
    pub fn end(self) -> *mut Frame {
        self.0.stack.start().wrapping_add(self.0.stack.size()).cast()
    }

    pub fn top_pointer(self) -> *mut Frame {
        self.end().wrapping_sub(self.0.depth.get())
    }

    /// The newest first.
    pub fn frames(self) -> impl Iterator<Item = &'a Frame> {
        // SAFETY: that many frames have been written, and a frame is not used after it is popped.
        unsafe { std::slice::from_raw_parts(self.top_pointer(), self.0.depth.get()) }.iter()
    }

    /// The same, each with its depth.
    pub fn numbered_frames(self) -> impl Iterator<Item = (&'a Frame, usize)> {
        self.frames().zip((1..=self.0.depth.get()).rev())
    }

    pub fn top(self) -> &'a Frame {
        self.frames().next().expect("the interpreter runs only with a frame")
    }

    /// Whether `bytes`, counting the reserve, fit between `registers` and the frames.
    pub fn has_room(self, registers: *mut Slot, bytes: usize) -> bool {
        let reserve = if self.0.is_overflowing.get() { RESERVE_BYTES } else { 0 };
        registers.addr() + bytes - reserve <= self.top_pointer().addr()
    }

    fn push_frame(self, frame: Frame, bytes: usize) -> Result<&'a Frame> {
        if !self.has_room(frame.registers, bytes) {
            return Err(self.0.stack_overflow());
        }
        self.0.depth.update(|depth| depth + 1);
        // SAFETY: `bytes` includes the record itself.
        unsafe { self.top_pointer().write(frame) };
        Ok(self.top())
    }

    /// Pushes an entry frame that holds `arguments`, above all the registers in use.
    pub fn push_entry(self, arguments: &[Slot], code: &[Instruction]) -> Result<&'a Frame> {
        let registers = match self.frames().next() {
            Some(top) => top.registers.wrapping_add(top.code().map_or(0, |(code, _)| code.registers)),
            None => self.0.stack.start().cast(),
        };
        let frame = Frame { method: std::ptr::null(), ip: Cell::new(code.as_ptr()), registers, result: Reg(0) };
        let frame = self.push_frame(frame, bytes_for(arguments.len() + 1))?;
        for (&argument, index) in arguments.iter().zip(0..) {
            // SAFETY: the frame has just got room for them.
            unsafe { frame.set(Reg(index), argument) };
        }
        Ok(frame)
    }

    /// Calls `method` with the arguments that lie from `base` on.
    pub fn push(self, method: &Method, base: Reg, result: Reg) -> Result<()> {
        super::entry::ensure_translated(self, method)?;
        method.calls.update(|calls| calls.wrapping_add(1));
        let registers = self.top().registers.wrapping_add(base.index());
        self.push_frame(Frame { method, ip: method.entry.clone(), registers, result }, method.stack_needed.get())
            .map(drop)
    }

    pub fn pop(self) {
        self.0.depth.update(|depth| depth - 1);
    }
}

/// How much stack a frame with this many registers must find.
pub fn bytes_for(registers: usize) -> usize {
    registers * size_of::<Slot>() + size_of::<Frame>() + RESERVE_BYTES
}

/// The arguments for the Rust function behind `method`.
///
/// # Safety
/// They must lie from `first` on, and stay there unchanged while the result is in use.
#[inline(always)]
pub unsafe fn native_arguments<'a>(method: &Method, first: *const Slot) -> Arguments<'a> {
    // SAFETY: the caller's promise; and only a method of the class library has a Rust function.
    unsafe {
        Arguments { slots: std::slice::from_raw_parts(first, method.argument_count.into()), warrant: Warrant::new() }
    }
}

//! Walks the frames of machine code. A return address says all about the frame that it returns to:
//!
//! ```text
//! | saved registers | return address | slots of g | return address | slots of f | return address, into the enter routine |
//!                   ↑ g's frame                   ↑ f's frame
//! ```

use std::cell::Cell;
use std::rc::Rc;

use super::routines::Saved;
use super::{CodeCache, MachineCode, Point, Spot};
use crate::compile::emit::assembler::STACK_STEP;
use crate::heap::{Ref, Slot};
use crate::runtime::{Method, Thread};

/// One call from the interpreter into machine code. It lies in the Rust frame that has made that call.
pub struct Activation {
    pub outer: *const Activation,
    /// The depth of the entry frame that stands for it.
    pub depth: usize,
    /// Where its innermost frame is, while Rust code runs on top of that.
    pub top: Cell<*mut usize>,
}

/// A thread's newest activation.
pub struct Activations(pub(super) Cell<*const Activation>);

impl Default for Activations {
    fn default() -> Activations {
        Activations(Cell::new(std::ptr::null()))
    }
}

#[derive(Clone, Copy)]
pub struct MachineFrame<'a> {
    /// Where its return address lies.
    pub at: *mut usize,
    pub code: &'a MachineCode,
    pub point: &'a Point,
}

impl<'a> MachineFrame<'a> {
    /// None if it is the enter routine's.
    ///
    /// # Safety
    /// A return address of machine code must lie at `at`, and stay there while the result is in use.
    #[inline]
    pub unsafe fn at(cache: &CodeCache, at: *mut usize) -> Option<MachineFrame<'a>> {
        // SAFETY: the caller's promise.
        let (code, point) = unsafe { cache.point_at(*at) }?;
        Some(MachineFrame { at, code, point })
    }

    /// Where the return address of its caller lies.
    pub fn end(self) -> *mut usize {
        self.at.wrapping_byte_add(STACK_STEP + self.code.frame_bytes)
    }

    pub fn caller(self, cache: &CodeCache) -> Option<MachineFrame<'a>> {
        // SAFETY: its caller is on the stack as long as it is.
        unsafe { MachineFrame::at(cache, self.end()) }
    }

    /// `spot` must be one of its point's.
    pub fn read(self, spot: Spot) -> Slot {
        Slot(match spot {
            // SAFETY: only a point that calls the exit routine has values in registers, and that has saved them.
            Spot::Hard(hard) => unsafe { (&*self.at.cast::<Saved>().sub(1))[hard] },
            // SAFETY: the slot is inside the frame.
            Spot::Slot(slot) => unsafe { *self.at.byte_add(STACK_STEP).cast::<u64>().add(slot.into()) },
            Spot::Constant(index) => self.code.tables.bits(index),
            Spot::Object(_) => 0,
        })
    }

    /// What each of the methods that it stands for has locked, the innermost first.
    pub fn locks(self) -> impl Iterator<Item = Vec<Ref>> {
        let registers = self.code.tables.registers_at(self.point);
        self.point.position.with_callers(&self.code.levels).map(move |(level, index)| {
            let spots = level.code.locks_at(index).filter_map(|lock| {
                registers.iter().find(|&&(reg, _)| reg == level.base.plus(lock.index())).map(|&(_, spot)| spot)
            });
            spots.map(|spot| self.read(spot).get()).collect()
        })
    }
}

/// A thread's frames of machine code. Each method is as `Engine`'s, for those that an entry frame stands for.
/// They must be asked for from the newest down.
pub struct Frames<'a> {
    activation: Option<&'a Activation>,
}

impl<'a> Frames<'a> {
    pub fn of(thread: &'a Thread) -> Frames<'a> {
        // SAFETY: an activation is listed only while its Rust frame is on the thread's stack.
        Frames { activation: unsafe { thread.activations.0.get().as_ref() } }
    }

    fn at(&mut self, depth: usize) -> impl Iterator<Item = MachineFrame<'a>> + use<'a> {
        while let Some(newer) = self.activation.filter(|activation| activation.depth > depth) {
            // SAFETY: as above.
            self.activation = unsafe { newer.outer.as_ref() };
        }
        let found = self.activation.filter(|activation| activation.depth == depth);
        let mut at = found.map(|activation| activation.top.get()).zip(CodeCache::existing());
        std::iter::from_fn(move || {
            let (place, cache) = at.as_mut()?;
            // SAFETY: Rust code is running, so the activation has left through a routine, which has noted where.
            unsafe { MachineFrame::at(cache, *place) }.inspect(|frame| *place = frame.end())
        })
    }

    pub fn walk(&mut self, depth: usize, visit: &mut dyn FnMut(&Rc<Method>, u16) -> bool) -> bool {
        for frame in self.at(depth) {
            for (level, index) in frame.point.position.with_callers(&frame.code.levels) {
                if !visit(&level.code.method, level.code.origins[index].pc) {
                    return false;
                }
            }
        }
        true
    }

    pub fn locks(&mut self, depth: usize) -> Vec<Vec<Ref>> {
        self.at(depth).flat_map(MachineFrame::locks).collect()
    }

    pub fn roots(&mut self, depth: usize, visit: &mut dyn FnMut(&Method, Ref)) {
        let mut callee = std::ptr::null();
        for frame in self.at(depth) {
            let method = &frame.code.translation().method;
            for &spot in frame.code.tables.references_at(frame.point) {
                visit(method, frame.read(spot).get());
            }
            // A frame takes time to search even if it holds nothing, so the collector's budget must hear of it.
            visit(method, Ref::NULL);
            // Once is enough for a recursion.
            if !std::ptr::eq(std::mem::replace(&mut callee, frame.code), frame.code) {
                frame.code.was_seen_running.set(true);
                frame.code.dependencies.iter().for_each(|&object| visit(method, object));
            }
        }
    }
}

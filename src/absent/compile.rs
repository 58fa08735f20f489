//! Stands in for `compile/` without the feature `jit`, and on processors that the compiler does not know.

use std::rc::Rc;

use crate::heap::{Pause, Ref};
use crate::interp::{Stack, Stop};
use crate::runtime::{Method, Thread, Translation, Vm};

pub const IS_PRESENT: bool = false;

/// What it keeps about a method, and about a thread.
#[derive(Default)]
pub struct Tier;
#[derive(Default)]
pub struct Activations;

/// A method has been translated.
pub fn after_translation(_: &Thread, _: &Rc<Translation>) {}

/// The top frame has used up a portion of fuel.
pub fn at_safepoint(_: Stack) {}

/// The top frame was entered by way of the slow path.
pub fn after_slow_call(_: Stack) {}

/// Runs machine code, if the top frame has some.
pub fn run(_: Stack) -> Option<Stop> {
    None
}

/// `method` is about to be the target of a call that machine code may make.
pub fn make_callable(_: &Vm, _: &Method) {}

/// The collector has finished marking.
pub fn forget_unmarked(_: &Vm, _: Pause) {}

/// A thread's frames of machine code. Each method is as `Engine`'s, for those that an entry frame stands for.
pub struct Frames;

impl Frames {
    pub fn of(_: &Thread) -> Frames {
        Frames
    }

    pub fn walk(&mut self, _depth: usize, _: &mut dyn FnMut(&Rc<Method>, u16) -> bool) -> bool {
        true
    }

    pub fn locks(&mut self, _depth: usize) -> Vec<Vec<Ref>> {
        Vec::new()
    }

    pub fn roots(&mut self, _depth: usize, _: &mut dyn FnMut(&Method, Ref)) {}
}

#[cfg(test)]
pub const CLASSES_WITH_INTRINSICS: &[&str] = &[];

#[cfg(test)]
pub fn is_intrinsic(_: &Method) -> bool {
    false
}

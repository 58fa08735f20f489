//! Finds the handler of an exception (JVMS 2.10).

use super::frame::Stack;
use super::machine::is_subtype;
use crate::heap::Ref;
use crate::runtime::lifecycle::resolution;
use crate::runtime::threads::monitor;
use crate::runtime::{Catch, Event, Method, Pointer, Result, Throw};

const CATCHING_FUEL: u32 = 16;

impl Stack<'_> {
    /// Goes on at the handler, or gives the exception back if an entry frame comes first.
    pub fn unwind(self, mut throw: Throw) -> Result<()> {
        self.0.root(throw.0);
        loop {
            let frame = self.top();
            let Some((code, index)) = frame.code() else { return Err(throw) };
            let is_stepped = !code.steps.is_empty();
            if is_stepped {
                self.0.tell(Event::Thrown(throw.0));
            }
            let scope = code.scope_at(index);
            scope.has_thrown.set(true);
            // The frame map still lists the arguments, which the callee may have overwritten.
            if let Some(base) = frame.op().operands().base {
                for lent in code.maps.references(code.origins[index].map).filter(|&reg| reg >= base) {
                    // SAFETY: the map says that the register is for a reference.
                    unsafe { frame.set(lent, Ref::NULL) };
                }
            }
            if let Some(catch) = scope.catches.iter().find(|catch| self.catches(&code.method, catch, &mut throw)) {
                self.0.tell(Event::Caught(throw.0));
                // SAFETY: that is where the handler expects it.
                unsafe { frame.set(catch.exception, throw.0) };
                frame.ip.set(&code.instructions[catch.target as usize]);
                // Going to a handler is a jump, and may be the only one in a loop.
                self.0.fuel.update(|fuel| fuel.saturating_sub(CATCHING_FUEL));
                return if self.0.fuel.get() == 0 { self.safepoint() } else { Ok(()) };
            }
            // SAFETY: a scope is part of the code.
            let lock = scope.lock.map(|lock| unsafe { frame.get(lock) }.get());
            if let Some(Err(other)) = lock.map(|lock| monitor::exit(self.0, lock)) {
                throw = other;
            }
            if is_stepped {
                self.0.tell(Event::FrameUnwinds);
            }
            self.pop();
        }
    }

    /// If the handler's class cannot be resolved, the search goes on with that error instead.
    fn catches(self, method: &Method, catch: &Catch, throw: &mut Throw) -> bool {
        let Some(index) = catch.class else { return true };
        let vm = self.0.vm;
        if catch.resolved.get().is_none() {
            match resolution::resolve_class(self.0, &method.class(), index) {
                Ok(class) => catch.resolved.set(Some(Pointer::to(&class))),
                Err(error) => *throw = error,
            }
        }
        // SAFETY: the exception is rooted, and the constant pool keeps the class that it has resolved.
        catch.resolved.get().is_some_and(|class| unsafe { is_subtype(vm, vm.heap.class_id(throw.0), class.get()) })
    }
}

//! Finds the handler of an exception (JVMS 2.10).

use super::frame::Stack;
use crate::code::Catch;
use crate::heap::{ClassId, Ref};
use crate::runtime::{Method, Result, Throw};

const CATCHING_FUEL: u32 = 16;

impl Stack<'_> {
    /// Goes on at the handler, or gives the exception back if an entry frame comes first.
    pub fn unwind(self, mut throw: Throw) -> Result<()> {
        self.0.root(throw.0);
        let mut callee = None;
        loop {
            let frame = self.top();
            let Some((code, origin)) = frame.position() else { return Err(throw) };
            let is_stepped = !code.steps.is_empty();
            if is_stepped {
                self.0.report_throw(throw.0);
            }
            for (scope, _) in code.scopes_at(origin).filter(|(it, _)| !it.catches.is_empty() || it.lock.is_some()) {
                // The frame map still lists the arguments, which the callee may have overwritten.
                for lent in code.maps.references(origin.map).filter(|&reg| frame.has_lent(reg, callee)) {
                    // SAFETY: the map says that the register is for a reference.
                    unsafe { frame.set(lent, Ref::NULL) };
                }
                if let Some(catch) = scope.catches.iter().find(|catch| self.catches(&scope.method, catch, &mut throw)) {
                    self.0.report_catch(throw.0);
                    // SAFETY: that is where the handler expects it.
                    unsafe { frame.set(catch.exception, throw.0) };
                    frame.ip.set(&code.instructions[catch.target as usize]);
                    // Going to a handler is a jump, and may be the only one in a loop.
                    self.0.fuel.update(|fuel| fuel.saturating_sub(CATCHING_FUEL));
                    return if self.0.fuel.get() == 0 { self.safepoint() } else { Ok(()) };
                }
                // SAFETY: a scope is part of the code.
                let lock = scope.lock.map(|lock| unsafe { frame.get(lock) }.get());
                if let Some(Err(other)) = lock.map(|lock| self.0.exit_monitor(lock)) {
                    throw = other;
                }
            }
            if is_stepped {
                self.0.report_leave();
            }
            callee = Some(frame);
            self.pop();
        }
    }

    /// If the handler's class cannot be resolved, the search goes on with that error instead.
    fn catches(self, method: &Method, catch: &Catch, throw: &mut Throw) -> bool {
        let (Some(index), vm) = (catch.class, self.0.vm) else { return true };
        if catch.class_id.get().is_none() {
            match self.0.resolve_class(&method.class(), index) {
                Ok(class) => catch.class_id.set(Some(class.id.0)),
                Err(error) => *throw = error,
            }
        }
        catch.class_id.get().is_some_and(|id| vm.classes.is_subtype(vm.heap.class_id(throw.0), ClassId(id)))
    }
}

//! Throwing and catching (JVMS 2.10). The search for a handler becomes a chain of tests:
//!
//! ```text
//! Call ── Catch ── returns ──→ …
//!           │ throws
//!         Caught ── is it an IOException? ── yes ──→ the handler
//!                          │ no
//!                   release the method's monitor, and go on in the caller
//! ```
//!
//! Where no exception has ever come by, the chain is a trap, and `interp/unwind.rs` does the search.

use super::Builder;
use crate::compile::ir::{Operation, Reason, Test, Value};

impl Builder<'_> {
    /// Whether an exception at the current instruction would do more than end the compiled method.
    pub fn has_handlers(&self) -> bool {
        let scope = self.frame.code.scope_at(self.frame.index);
        self.frame.callers.have_handlers || !scope.catches.is_empty() || scope.lock.is_some()
    }

    /// Follows a call.
    pub fn catch(&mut self) {
        if !self.has_handlers() {
            return;
        }
        self.append(Operation::Catch, &[], None);
        let returned = self.graph.add_block(&[self.block], self.frequency());
        let thrown = self.graph.add_block(&[self.block], self.frequency() * super::control::RARELY);
        self.open(thrown);
        let exception = self.add(Operation::Caught, &[]);
        self.throw(exception);
        self.open(returned);
    }

    /// The current instruction throws. The frame stays as it is.
    pub fn throw(&mut self, exception: Value) {
        let code = self.frame.code.clone();
        let scope = code.scope_at(self.frame.index);
        // A view is told of each catch.
        let is_expected = (scope.has_thrown.get() || !self.trusts_profile()) && !self.vm.is_observed();
        if !is_expected && (!scope.catches.is_empty() || scope.lock.is_some()) {
            return self.trap_with(exception);
        }
        for catch in &scope.catches {
            let [caught, passed] = match catch.resolved.get() {
                // SAFETY: the constant pool that has resolved the class keeps it alive.
                Some(class) => self.fork(Test::IsInstance(unsafe { class.get() }.id), &[exception], 0.9),
                None if catch.class.is_none() => [Some(self.block), None],
                None => return self.trap_with(exception),
            };
            if let Some(caught) = caught {
                let before = self.get(catch.exception);
                self.open(caught);
                self.set(catch.exception, exception);
                self.go_to(catch.target as usize);
                self.set(catch.exception, before);
            }
            let Some(passed) = passed else { return };
            self.open(passed);
        }
        if let Some(lock) = scope.lock {
            // With the exception as a second input, the interpreter would throw that and release the monitor itself.
            self.append_thrown(Operation::MonitorExit, &[self.get(lock), exception]);
        }
        if self.frame.level == 0 {
            self.add(Operation::Throw, &[exception]);
        } else {
            self.frame.throws.push(self.outcome(exception));
        }
    }

    fn trap_with(&mut self, exception: Value) {
        self.append_thrown(Operation::Trap(Reason::Unseen), &[exception]);
    }

    /// Adds a node whose frame state is that of the current instruction once it has thrown.
    fn append_thrown(&mut self, operation: Operation, inputs: &[Value]) {
        let live = self.frame.outline.live_after_throw(&self.frame.code, self.frame.index);
        let state = self.state_with(self.with_registers(&self.frame.callers.registers, live));
        self.append(operation, inputs, Some(state));
    }
}

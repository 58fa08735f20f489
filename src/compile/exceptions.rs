//! Throwing and catching (JVMS 2.10).
//!
//! A compiled method throws by returning. It leaves the exception in `EXCEPTION` and sets the sign bit of `FRAME`, which
//! each call tests. So an ordinary return has nothing to say. A caller without a handler returns in turn. If the search
//! needs more, such as resolving a class or releasing a monitor, `interp/unwind.rs` takes over.

use super::Compiler;
use super::assembler::Condition::*;
use super::assembler::Integer::Xor;
use super::assembler::Size::Wide;
use super::assembler::{ARGUMENTS, Assembler, FRAME, Hard, Label};
use super::cache::PointKind;
use super::registers::Held;
use crate::runtime::Reg;

pub const EXCEPTION: Hard = ARGUMENTS[0];

/// Going to a handler is a jump, and may be the only one in a loop.
const CATCHING_FUEL: i32 = 32;

impl Compiler<'_> {
    pub fn throw(&mut self, exception: Reg) {
        let exception = self.non_null(exception);
        self.store_dirty(u64::MAX);
        self.asm.copy(EXCEPTION, exception);
        self.flip_sign_of_frame();
        let search = self.handler_search();
        self.asm.jump(search);
    }

    /// Follows each call.
    pub fn check_for_exception(&mut self) {
        let search = self.handler_search();
        self.asm.compare(Wide, FRAME, 0);
        self.asm.jump_if(Less, search);
    }

    fn flip_sign_of_frame(&mut self) {
        self.asm.integer(Xor, Wide, FRAME, FRAME, i64::MIN);
    }

    /// Where an exception at the current instruction goes. The frame must be up to date there.
    fn handler_search(&mut self) -> Label {
        let mut scopes = self.code.scopes_at(self.code.origins[self.index]);
        if scopes.all(|(scope, _)| scope.catches.is_empty() && scope.lock.is_none()) {
            return self.pass_on;
        }
        self.out_of_line(|c| c.try_handlers())
    }

    fn try_handlers(&mut self) {
        self.flip_sign_of_frame();
        let give_up = self.exit(PointKind::Thrown);
        // A view is told of each catch.
        if self.vm.is_observed() {
            return self.asm.jump(give_up);
        }
        self.asm.burn(CATCHING_FUEL, give_up);
        for (scope, _) in self.code.scopes_at(self.code.origins[self.index]) {
            for catch in &scope.catches {
                let next = self.asm.label();
                if let Some(class) = catch.resolved.get() {
                    // SAFETY: the constant pool that has resolved the class keeps it alive.
                    let is_instance = self.ask(unsafe { class.get() }.cache_key, EXCEPTION, give_up);
                    self.asm.compare_stored(Wide, is_instance, 0);
                    self.asm.jump_if(Equal, next);
                } else if catch.class.is_some() {
                    return self.asm.jump(give_up);
                }
                self.held = Held::NOTHING;
                self.held.hold(EXCEPTION, catch.exception, true);
                self.jump_to(catch.target as usize);
                self.asm.bind(next);
            }
            if scope.lock.is_some() {
                return self.asm.jump(give_up);
            }
        }
        self.flip_sign_of_frame();
        self.asm.return_to_caller();
    }
}

//! What the loop leaves undone. Everything here may run Java code, collect garbage or let other threads run.
//!
//! # Safety
//! The unsafe functions take the top frame's current instruction, or its operands.
#![expect(unsafe_op_in_unsafe_fn, reason = "all of them pass on the one promise above")]

use std::rc::Rc;

use smallvec::SmallVec;

use super::frame::{Stack, native_arguments};
use super::listing;
use super::machine::Stop;
use crate::classfile::HandleKind;
use crate::heap::{ClassId, Ref, Slot};
use crate::runtime::lifecycle::{first_run, selection};
use crate::runtime::memory::allocation;
use crate::runtime::method_area::{call_site, member};
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{Announcement, FirstRun, HandleSite, Method, Op, Reg, Result, Role, Throw, Translation, throw};
use crate::translate::quicken;
use crate::{compile, optimize};

/// What any native is billed, since many make a system call.
const NATIVE_CALL_BYTES: usize = 1 << 10;

impl Stack<'_> {
    pub fn attend_to(self, stop: Stop) -> Result<()> {
        let thread = self.0;
        match stop {
            // SAFETY: it is the current instruction.
            Stop::Slow => unsafe { self.execute(self.top().op()) },
            Stop::Null => Err(thread.null_pointer()),
            Stop::OutOfBounds => Err(match thread.bad_access.get() {
                (Ref::NULL, _) => thread.null_pointer(),
                (array, index) => throw::out_of_bounds(thread, index, thread.vm.heap.length(array)),
            }),
            Stop::DivisionByZero => Err(thread.throw("java/lang/ArithmeticException", "/ by zero")),
            Stop::OutOfFuel => self.safepoint(),
            Stop::Thrown => Err(Throw(thread.thrown.take())),
            Stop::Compiled => unreachable!("machine code has had its turn"),
        }
    }

    /// Carries out an instruction in full, and moves on.
    unsafe fn execute(self, op: Op) -> Result<()> {
        let thread = self.0;
        let vm = self.0.vm;
        let frame = self.top();
        let object = |reg| thread.non_null(frame.get(reg).get());
        let class = |id| vm.classes.get(ClassId(id));
        match op {
            // Testing null needs no class, and so must not resolve one (JVMS 6.5).
            Op::Unresolved { role: Role::TypeTest, dst, first, .. } if frame.get(first).get::<Ref>().is_null() => {
                frame.instruction().observed.note_class(ClassId::default());
                frame.set(dst, 0)
            }
            Op::Unresolved { second, .. } => return self.first_run(op, frame.get(second)),
            Op::Const { dst, bits } => frame.set(dst, bits),
            Op::GetStatic { dst, cell } => frame.set(dst, vm.heap.static_cell(cell).get()),
            Op::PutStatic { src, cell } => vm.heap.static_cell(cell).set(frame.get(src).0),
            Op::New { dst, class, bytes } => {
                frame.set(dst, allocation::allocate(thread, ClassId(class), bytes as usize)?)
            }
            Op::NewArray { dst, length, class: id, .. } => {
                frame.set(dst, allocation::new_array(thread, &class(id), frame.get(length).get())?)
            }
            Op::NewMultiArray { dimensions, dst, lengths, class: id } => {
                let lengths: Vec<i32> =
                    (0..dimensions.into()).map(|index| frame.get(lengths.plus(index)).get()).collect();
                frame.set(dst, allocation::new_multi_array(thread, &class(id), &lengths)?);
            }
            Op::StoreRef { src, .. } => {
                return Err(thread.throw("java/lang/ArrayStoreException", vm.class_of(object(src)?).java_name()));
            }
            Op::CheckCast { object: reg, class, .. } => {
                return Err(throw::bad_cast(thread, &vm.class_of(object(reg)?), class.get()));
            }
            Op::InstanceOf { dst, object: reg, class, .. } => {
                frame.set(dst, vm.class_of(object(reg)?).is_subtype_of(class.get()))
            }
            Op::MonitorEnter { object: reg } => monitor::enter(thread, object(reg)?),
            Op::MonitorExit { object: reg } => monitor::exit(thread, object(reg)?)?,
            Op::Throw { exception } => return Err(Throw(object(exception)?)),
            Op::InvokeStatic { dst, base, first, method, .. }
            | Op::InvokeSpecial { dst, base, first, method, .. }
            | Op::InvokeLeaf { dst, base, first, method, .. } => return self.invoke(method.get(), dst, base, first),
            Op::InvokeVirtual { dst, base, first, site, .. } => {
                let target = selection::select_at(thread, site.get(), &vm.class_of(object(first)?))?;
                return self.invoke(&target, dst, base, first);
            }
            Op::InvokeHandle { dst, base, first, site, .. } => {
                self.invoke(&*self.handle_target(site.get(), base, first)?, dst, base, first)?;
                compile::after_slow_call(self);
                return Ok(());
            }
            Op::Native => frame.set(Reg(0), self.call_native()?),
            Op::ShowFrame { .. } | Op::Announce { .. } => self.tell_observer(op)?,
            other => unreachable!("the loop never stops at {other:?}"),
        }
        frame.advance();
        Ok(())
    }

    /// If the observer has heard enough of the current instruction, the loop need not stop there again.
    unsafe fn tell_observer(self, op: Op) -> Result<()> {
        let thread = self.0;
        let frame = self.top();
        let observer = thread.vm.observer.as_ref().expect("only an observer asks for such an instruction");
        let (code, index) = frame.code().expect("an entry frame has no such instruction");
        let is_wanted = match op {
            Op::Announce { subject, count, first } => {
                let operands: SmallVec<[Slot; 6]> = (0..count.into()).map(|it| frame.get(first.plus(it))).collect();
                let method = &code.method;
                let pc = code.origins[index].pc;
                observer.announce(thread, Announcement { subject, method, pc, operands: &operands })?
            }
            _ => observer.step(thread),
        };
        if !is_wanted {
            rewrite(code, index, Op::Move { dst: Reg(0), src: Reg(0) });
        }
        Ok(())
    }

    /// Resolves the current instruction (see `runtime/lifecycle/first_use.rs`). It is rewritten if the result holds for good, and
    /// else carried out just this once.
    unsafe fn first_run(self, unresolved: Op, operand: Slot) -> Result<()> {
        let (code, index) = self.top().code().expect("an entry frame has nothing to resolve");
        let pc = code.origins[index].pc;
        let FirstRun { resolution, is_permanent } = first_run::resolve_instruction(self.0, &code.method, pc, operand)?;
        let op = quicken(self.0.vm, &resolution, code.style, unresolved);
        listing::log_first_run(code, index, op, is_permanent);
        if !is_permanent {
            return self.execute(op);
        }
        rewrite(code, index, op);
        Ok(())
    }

    /// A safepoint: the fuel has run out, just before the top frame's current instruction.
    pub fn safepoint(self) -> Result<()> {
        optimize::at_safepoint(self);
        compile::at_safepoint(self);
        scheduler::refuel(self.0);
        Ok(())
    }

    unsafe fn invoke(self, method: &Method, dst: Reg, base: Reg, first: Reg) -> Result<()> {
        let frame = self.top();
        frame.set(base, frame.get(first));
        self.push(method, base, dst)?;
        self.pay_for_call()
    }

    /// As the loop does, so that a seed's schedule does not depend on which path a call takes.
    pub fn pay_for_call(self) -> Result<()> {
        self.0.fuel.update(|fuel| fuel - 1);
        if self.0.fuel.get() == 0 { self.safepoint() } else { Ok(()) }
    }

    /// The method that a call through `java.lang.invoke` reaches.
    unsafe fn handle_target(self, site: &HandleSite, base: Reg, first: Reg) -> Result<Rc<Method>> {
        let thread = self.0;
        let vm = self.0.vm;
        let frame = self.top();
        let receiver = if site.has_receiver() { thread.non_null(frame.get(first).get())? } else { Ref::NULL };
        let method = match *site {
            HandleSite::Adapter { ref adapter, appendix, .. } => {
                if !appendix.is_null() {
                    frame.set(base.plus(usize::from(adapter.argument_count) - 1), appendix);
                }
                adapter.clone()
            }
            HandleSite::Basic { form, vmentry } => {
                call_site::method_of_member(vm, vm.heap.get(vm.heap.get(receiver, form), vmentry))
            }
            HandleSite::LinkTo { kind, count } => {
                let member = frame.get(if count == 1 { first } else { base.plus(count - 1) }).get();
                let declared = call_site::method_of_member(vm, member);
                if site.needs_selection() {
                    let class = vm.class_of(receiver);
                    let selected = match kind {
                        HandleKind::InvokeVirtual => selection::select(thread, &class, &declared)?,
                        _ => selection::select_for_interface_call(thread, &class, &declared)?,
                    };
                    call_site::remember_selection(vm, member, &class, &selected);
                    selected
                } else {
                    declared
                }
            }
        };
        compile::make_callable(vm, &method);
        Ok(method)
    }

    pub unsafe fn call_native(self) -> Result<Slot> {
        let thread = self.0;
        let frame = self.top();
        let method = frame.method().expect("an entry frame is not native");
        thread.vm.heap.bill(NATIVE_CALL_BYTES);
        match member::binding(thread.vm, method).native {
            Some(native) => native(thread, native_arguments(method, frame.registers)),
            None if method.access.is_native() => {
                let advice = thread.vm.library.advice_if_unbound(&method.class().name).unwrap_or_default();
                Err(thread.throw("java/lang/UnsatisfiedLinkError", format!("'{}'{advice}", method.source_name())))
            }
            None => Err(thread.throw("java/lang/AbstractMethodError", format!("'{}'", method.source_name()))),
        }
    }
}

fn rewrite(code: &Translation, index: usize, op: Op) {
    code.instructions[index].op.set(op);
    optimize::after_rewrite(code, index);
}

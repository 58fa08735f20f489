//! What an announced instruction is about to do. Each function returns whether it wants to hear of that one again.

use super::Interleaving;
use crate::classfile::{Instruction, Kind, access};
use crate::explain::events::Subject;
use crate::explain::observe::Witness;
use crate::explain::schedule::{Action, Effect, Variable};
use crate::heap::{ELEMENTS, Ref, Slot};
use crate::runtime::lifecycle::first_run;
use crate::runtime::threads::scheduler;
use crate::runtime::{Announced, Announcement, Field, Location, Method, Resolution, Result, backtrace, size_of_kind};

impl Interleaving {
    pub fn announce(&self, thread: &Witness, announcement: &Announcement) -> Result<bool> {
        let object = || announcement.operands[0].get::<Ref>();
        match announcement.subject {
            // Only this one does not come from an `Op::Announce`, and would stay slow.
            _ if !self.has_begun() => return Ok(!is_type_test(announcement)),
            Announced::Instruction => return self.before_instruction(thread, announcement),
            Announced::Native => return Ok(self.before_native(thread, announcement.method, announcement.operands)),
            Announced::MonitorEnter => self.enter(thread, object()),
            Announced::MonitorExit => self.exit(thread, object()),
        }
        Ok(true)
    }

    fn before_instruction(&self, thread: &Witness, announcement: &Announcement) -> Result<bool> {
        let &Announcement { method, pc, operands, .. } = announcement;
        let at = || Location { method: method.to_rc(), pc };
        let field = |index, is_static| first_run::accessed_field(thread, &method.class(), index, is_static);
        Ok(match method.instruction_at(pc).expect("an origin is the start of an instruction") {
            Instruction::GetField(index) | Instruction::PutField(index) => {
                let field = field(index, false)?;
                let stored = operands.get(1).copied();
                if let Some(object) = operands[0].get::<Ref>().non_null() {
                    self.use_field(thread, at(), &field, object, stored);
                }
                // Which class it is about to use does not show, and it no longer asks for one that is initialized.
                let is_reflective = is_reflective(method);
                if is_reflective {
                    self.order.borrow_mut().acquire(thread, Variable::INITIALIZERS);
                }
                is_reflective || stored.is_some() || !field.access().is_final()
            }
            Instruction::ArrayLoad(_) | Instruction::ArrayStore(_) => {
                self.use_element(thread, at(), operands);
                true
            }
            Instruction::InstanceOf(_) => false,
            Instruction::GetStatic(index) | Instruction::PutStatic(index) => {
                self.is_static_announced.set(false);
                let class = method.class();
                let named = class.loader.find_loaded(class.file().pool.member(index).class);
                // Otherwise its first run has yet to initialize the class, and will tell of the access after that.
                let is_resolved = method.resolution_at(pc).is_some();
                let is_ready = is_resolved || named.is_some() && field(index, true)?.class.is_initialized();
                if !is_ready {
                    return Ok(true);
                }
                let field = field(index, true)?;
                let orders = self.use_class(thread, &field.class);
                self.use_field(thread, at(), &field, field.class.prepared_mirror(), operands.first().copied());
                self.is_static_announced.set(!is_resolved);
                orders || !operands.is_empty() || !field.access().is_final()
            }
            _ => match method.resolution_at(pc) {
                Some(Resolution::New(class)) => self.use_class(thread, &class),
                Some(Resolution::Direct(target)) if target.access.is_static() => {
                    self.use_class(thread, &target.class())
                }
                // Its first run will tell of the class.
                resolution => resolution.is_none(),
            },
        })
    }

    /// The first run of a `getstatic` or `putstatic`.
    pub fn use_static(&self, thread: &Witness, field: &Field, stored: Option<Slot>) {
        if !self.is_static_announced.take()
            && let Some(at) = backtrace::innermost(thread)
        {
            self.use_field(thread, at, field, field.class.prepared_mirror(), stored);
        }
    }

    fn use_field(&self, thread: &Witness, at: Location, field: &Field, object: Ref, stored: Option<Slot>) {
        let is_final = field.access().is_final();
        let variable = Variable { object, offset: field.offset().into() };
        let synchronizes = field.access().has(access::VOLATILE) || is_concurrent(&at.method);
        let action = Action { variable, effect: effect_of(stored), synchronizes };
        // A final field is the same for all who see its object (JLS 17.5).
        if stored.is_some() || !is_final {
            self.act(thread, action);
        }
        if !is_final {
            self.check(thread, action, at, || thread.field_subject(field));
        }
        if let Some(value) = stored.filter(|_| field.kind() == Kind::Reference) {
            self.store(thread.vm, object, value.get());
        }
    }

    fn use_element(&self, thread: &Witness, at: Location, operands: &[Slot]) {
        let vm = thread.vm;
        let array = operands[0].get::<Ref>();
        let index = operands[1].get::<u32>();
        if array.is_null() || index as usize >= vm.heap.length(array) {
            return;
        }
        let stored = operands.get(2).copied();
        let kind = vm.classes.element_kind(vm.heap.class_id(array)).expect("the verifier has seen an array");
        let offset = u64::from(ELEMENTS) + u64::from(index) * size_of_kind(kind) as u64;
        let variable = Variable { object: array, offset };
        let action = Action { variable, effect: effect_of(stored), synchronizes: is_concurrent(&at.method) };
        self.act(thread, action);
        self.check(thread, action, at, || Subject::Element { array: vm.class_of(array).java_name(), index });
        if let Some(value) = stored.filter(|_| kind == Kind::Reference) {
            self.store(vm, array, value.get());
        }
    }

    fn before_native(&self, thread: &Witness, method: &Method, arguments: &[Slot]) -> bool {
        use Effect::{Read, Update, Write};
        let vm = thread.vm;
        let object = |index: usize| arguments[index].get::<Ref>();
        let act = |effect, variable| self.act(thread, Action::synchronizing(effect, variable));
        match (method.file.name(), method.name()) {
            ("java/lang/Object", "wait" | "wait0" | "notify" | "notifyAll") => {
                act(Write, Variable::monitor_of(object(0)))
            }
            ("java/lang/Object", "clone") => self.act(thread, Action::plain(Read, contents_of(object(0)))),
            ("java/lang/Thread", "isAlive" | "isAlive0") => act(Read, thread.liveness(object(0))[0]),
            ("java/lang/Thread", "interrupt0") => self.wake(thread, object(0)),
            ("jdk/internal/misc/Unsafe", "unpark") => self.wake(thread, object(1)),
            ("jdk/internal/misc/Unsafe", "park") => act(Update, Variable::permit_of(thread.object())),
            ("java/lang/System", "nanoTime" | "currentTimeMillis") | (_, "getNanoTimeAdjustment") => {
                self.act(thread, Action::plain(Read, Variable::CLOCK));
            }
            ("java/io/FileOutputStream", "write" | "writeBytes") => {
                self.act(thread, Action::plain(Write, Variable::OUTPUT));
                self.seeded.catch_up(&vm.scheduler);
            }
            (class, name) if class.starts_with("sun/nio/ch/") => {
                return self.pass_message(thread, name);
            }
            ("java/lang/System", "arraycopy") => self.copy_array(thread, arguments),
            ("jdk/internal/misc/Unsafe", name) if method.descriptor().starts_with("(Ljava/lang/Object;J") => {
                let effect = match name {
                    _ if name.starts_with("get") => Read,
                    _ if name.starts_with("put") => Write,
                    _ => Update,
                };
                // An address outside the heap differs from run to run.
                let offset = if object(1).is_null() { 0 } else { arguments[2].get() };
                // Even a plain access may synchronize, together with a fence.
                act(effect, Variable { object: object(1), offset });
                if effect != Read && name.contains("Reference") {
                    self.store(vm, object(1), object(arguments.len() - 1));
                }
            }
            _ => return false,
        }
        true
    }

    fn wake(&self, thread: &Witness, other: Ref) {
        self.act(thread, Action::synchronizing(Effect::Write, Variable::permit_of(other)));
        if let Some(other) = other.non_null().and_then(|other| scheduler::thread_of(thread.vm, other)) {
            self.order.borrow_mut().pass_on(thread, &other);
        }
    }

    /// What goes through a socket or a pipe is sent before it is received, though the language does not say so.
    fn pass_message(&self, thread: &Witness, native: &str) -> bool {
        let is_receiving = native.starts_with("read") || native.starts_with("receive");
        let is_sending = native.starts_with("write") || native.starts_with("send");
        let mut order = self.order.borrow_mut();
        if is_receiving {
            order.acquire(thread, Variable::MESSAGES);
        }
        if is_sending {
            order.release(thread, Variable::MESSAGES);
            for waiting in thread.vm.scheduler.descriptors.waiting() {
                order.pass_on(thread, &thread.vm.scheduler.thread(waiting));
            }
        }
        is_receiving || is_sending
    }

    fn copy_array(&self, thread: &Witness, arguments: &[Slot]) {
        let vm = thread.vm;
        let [source, target] = [0, 2].map(|index| arguments[index].get::<Ref>());
        let [start, length] = [1, 4].map(|index| arguments[index].get::<u32>() as usize);
        if source.is_null() || target.is_null() {
            return;
        }
        if !self.sharing.borrow().is_shared(vm, target) {
            return self.act(thread, Action::plain(Effect::Read, contents_of(source)));
        }
        self.act(thread, Action::plain(Effect::Write, contents_of(target)));
        if vm.classes.element_kind(vm.heap.class_id(source)) == Some(Kind::Reference) {
            for element in vm.heap.references(source).iter().skip(start).take(length) {
                self.store(vm, target, element.get());
            }
        }
    }
}

fn is_type_test(announcement: &Announcement) -> bool {
    matches!(announcement.method.instruction_at(announcement.pc), Some(Instruction::InstanceOf(_)))
}

fn effect_of(stored: Option<Slot>) -> Effect {
    if stored.is_some() { Effect::Write } else { Effect::Read }
}

/// Stands for all the fields or elements.
fn contents_of(object: Ref) -> Variable {
    Variable { object, offset: ELEMENTS.into() }
}

/// These promise happens-before, and in places keep the promise with plain accesses between fences.
fn is_concurrent(method: &Method) -> bool {
    ["java/util/concurrent/", "java/lang/ClassValue"].iter().any(|start| method.file.name().starts_with(start))
}

fn is_reflective(method: &Method) -> bool {
    ["java/lang/reflect/", "java/lang/invoke/"].iter().any(|start| method.file.name().starts_with(start))
}

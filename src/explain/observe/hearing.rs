//! For each thing that the runtime tells, the events that follow from it.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use super::{Recorder, Witness};
use crate::classfile::Instruction;
use crate::explain::events::{self, Step, What};
use crate::heap::Slot;
use crate::runtime::threads::scheduler;
use crate::runtime::{
    Announced, Announcement, Change, Class, Event, Field, InitCause, Method, NoInitReason, Observer, Provenance,
    Result, State, Thread, Vm, Work,
};

impl Observer for Recorder {
    fn hear(&self, thread: &Thread, event: Event) {
        let witness = Witness { thread, recorder: self };
        if let Some(interleaving) = &self.interleaving {
            interleaving.hear(&witness, &event);
        }
        scheduler::unbilled(thread, || witness.hear(event));
    }

    fn is_watching(&self, class: &Class) -> bool {
        self.sink.wants_class(&class.name, class.is_internal())
    }

    fn counts_objects(&self) -> bool {
        self.sink.wants_story()
    }

    fn steps_through(&self, class: &Class) -> bool {
        self.sink.wants_steps() && !class.is_internal() && !self.sink.filters_out(&class.java_name())
    }

    fn step(&self, thread: &Thread) -> bool {
        scheduler::unbilled(thread, || self.sink.step(Step::Instruction, &Witness { thread, recorder: self }))
    }

    fn follows(&self, vm: &Vm, method: &Method) -> bool {
        let is_in_construction = self.follows_construction(method);
        vm.wants_announcements.update(|wants| wants || is_in_construction);
        is_in_construction || self.interleaving.is_some()
    }

    fn announce(&self, thread: &Thread, announcement: Announcement) -> Result<bool> {
        let witness = Witness { thread, recorder: self };
        let Announcement { subject, method, pc, operands } = announcement;
        let is_instruction = subject == Announced::Instruction;
        let mut is_wanted = false;
        if self.sink.wants_story() && is_instruction && !method.class().is_internal() {
            if let Some(Instruction::InstanceOf(index)) = method.instruction_at(pc) {
                return Ok(witness.follow_type_test(method, pc, index, operands[0].get()));
            }
            is_wanted = self.follows_construction(method) && witness.follow_construction(&announcement)?;
        }
        if let Some(interleaving) = &self.interleaving {
            is_wanted |= interleaving.announce(&witness, &announcement)?;
        }
        Ok(is_wanted)
    }

    fn between_turns(&self, vm: &Vm, next: Option<&Thread>) -> ControlFlow<(), Option<Duration>> {
        self.look_for_standstill(vm, next)
    }
}

impl Recorder {
    fn follows_construction(&self, method: &Method) -> bool {
        self.sink.wants_story() && !method.class().is_internal() && self.constructors.borrow_mut().follows(method)
    }
}

impl Witness<'_> {
    fn hear(&self, event: Event) {
        match event {
            Event::Begin(work) => self.begin_work(work),
            Event::End(work) => {
                if let Work::Search { .. } = work {
                    self.end_search();
                }
                self.end();
            }

            Event::Asked(loader, name) => self.report_ask(loader, name),
            Event::NotFound(name, reason) => self.report_not_found(name, reason.clone()),
            Event::Transformed { name, agent } => {
                self.report(What::Transform { name: name.into(), agent: agent.into() })
            }
            Event::Loaded { class, source } => {
                if !class.is_internal() {
                    self.recorder.standstill.note_progress(self.vm);
                }
                self.report_load(class, source);
            }

            Event::NotVerified(class) => self.report_about(class, |class| What::VerifyError { class }),
            Event::Resolved(class, index) => self.report_about(class, |class| What::Resolve { class, index }),
            Event::ValueResolved(class, index) => self.report_resolved(class, index),
            Event::Mismatch(mismatch) => self.report_mismatch(mismatch),
            Event::SameName(one, other) => self.report_same_name(one, other),

            Event::Changed(class, change) => self.report_change(class, change),
            Event::InitializationWanted(class, cause) => self.report_wanted(class, cause),
            Event::InitializerStarts(class) => self.report_about(class, |class| What::Clinit { class }),
            Event::PassiveUse(class, reason) => self.report_no_init(class, reason),
            Event::StaticUse(class, index) => {
                // The class that declares the member is initialized by now. The one that was named may not be.
                if let Some(named) = class.resolved_class(class.file().pool.member(index).class_index) {
                    self.report_no_init(&named, NoInitReason::InheritedMember);
                }
            }
            Event::StaticRead(field) => self.report_read(field),
            Event::StaticWrite(field, value) => self.report_write(field, value),

            // Only the `Interleaving` cares.
            Event::Started(_) | Event::Attached | Event::Entering(_) | Event::Exiting(_) => {}
            Event::Interrupted | Event::Ends => {}

            Event::Collecting(pause, cause) => {
                _ = self.recorder.before_collection.replace(self.before_collection(pause, cause))
            }
            Event::Marked { unloaded } => {
                self.count_survivors();
                self.forget(unloaded);
            }
            Event::Collected { finalizable } => {
                self.report_collection(self.recorder.before_collection.take(), finalizable);
                for class in self.recorder.farewells.take() {
                    self.report(What::Unload { class });
                }
            }
            Event::HeapFull(class, bytes) => self.report_out_of_memory(class, bytes),
            Event::MetaspaceFull => self.report_full_metaspace(),

            Event::Compiled { method, reason, bytecode_bytes, machine_bytes } => {
                self.report_about(&method.class(), |class| {
                    let descriptor = method.descriptor().into();
                    let method = method.name().into();
                    What::Compile { class, method, descriptor, reason, bytecode_bytes, machine_bytes }
                });
            }
            Event::Thrown(exception) => self.report_throw(exception),
            Event::FrameUnwinds => self.report_leave(),
            Event::Caught(exception) => self.report_catch(exception),
            Event::Uncaught(exception) => {
                self.recorder.standstill.note_failure(self.vm);
                self.report_uncaught(exception);
            }
            Event::Output { is_error, bytes } => self.report(What::Output { is_error, bytes: bytes.into() }),
            Event::Input(bytes) => {
                if self.recorder.has_page && !bytes.is_empty() {
                    self.recorder.input.borrow_mut().note_read(self);
                }
                self.report(What::Input { bytes: bytes.into() });
            }
            Event::MainEnds => self.report(What::MainEnds),
            Event::Quit => self.report(What::Quit),
            Event::LaunchError(message) => self.report(What::LaunchError { message: message.into() }),
            Event::Exit(status, cause) => self.report(What::Exit { status, cause }),
        }
    }

    fn begin_work(&self, work: Work) {
        if let Work::Search { loader, name, reason } = work {
            self.begin_search(loader, name, reason.clone());
        }
        self.begin(|| match work {
            Work::Search { name, .. } => events::Work::Search(name.replace('/', ".")),
            Work::Load { name, provenance } => events::Work::Load {
                name: name.replace('/', ".").replace("+0x", "/0x"),
                is_library: !matches!(provenance, Provenance::Program),
            },
            Work::Verify(class) => events::Work::Verify(self.describe(class)),
            Work::Compile(method) => events::Work::Compile(self.describe(&method.class()), method.name().into()),
        });
    }

    fn report_change(&self, class: &Rc<Class>, change: Change) {
        match change {
            Change::Linked => {
                if class.needs_verifying() {
                    self.report_about(class, |class| What::Verify { class });
                }
                self.report_about(class, |it| What::Prepare { class: it, fields: self.describe_statics(class) });
            }
            Change::Initializing(cause) => {
                self.begin(|| events::Work::Initialize(self.describe(class)));
                self.report_about(class, |class| What::InitBegin { class, cause: self.apparent_cause(cause) });
                self.recorder.initializing.update(|count| count + 1);
            }
            Change::Initialized | Change::Failed(_) => {
                self.recorder.initializing.update(|count| count - 1);
                self.report_about(class, |class| match change {
                    Change::Failed(thrown) => What::InitError { class, exception: self.describe_exception(thrown) },
                    _ => What::InitEnd { class },
                });
                self.end();
            }
        }
    }

    /// A thread that has waited for another's initialization comes here again.
    fn report_wanted(&self, class: &Rc<Class>, cause: InitCause) {
        if self.recorder.waiting.borrow_mut().remove(&self.id) {
            self.end();
        }
        match class.state.get() {
            State::Initializing(owner) if owner == self.id => {
                self.report_about(class, |class| What::InitReenter { class, cause });
            }
            State::Initializing(owner) => {
                let owner = self.vm.scheduler.thread(owner);
                self.report_about(class, |class| What::InitWait { class, owner: self.on(&owner).described() });
                self.begin(|| events::Work::Wait);
                self.recorder.waiting.borrow_mut().insert(self.id);
            }
            State::Erroneous => self.report_about(class, |class| What::InitRefused { class }),
            State::Loaded | State::Linked | State::Initialized => {}
        }
    }

    fn value_of(&self, field: &Field) -> events::Value {
        self.describe_value(field.kind(), self.vm.read(field.class.prepared_mirror(), field.offset(), field.kind()))
    }

    fn report_read(&self, field: &Field) {
        if field.class.is_initialized() {
            return;
        }
        let read = |class| What::StaticRead { class, field: field.name().into(), value: self.value_of(field) };
        self.report_about(&field.class, read);
    }

    fn report_write(&self, field: &Field, value: Slot) {
        if self.recorder.initializing.get() == 0 {
            return;
        }
        self.report_about(&field.class, |class| {
            let old = self.value_of(field);
            // The view's picture is to show the value that the instruction is about to store.
            self.vm.write(field.class.prepared_mirror(), field.offset(), field.kind(), value);
            What::StaticWrite { class, field: field.name().into(), old, new: self.describe_value(field.kind(), value) }
        });
    }

    /// Lets go of what the collector is about to free.
    fn forget(&self, unloaded: &[Rc<Class>]) {
        // Describing a class reads its loader's object, which is about to go.
        let watched = unloaded.iter().filter(|class| self.is_watching(class));
        self.recorder.farewells.replace(watched.map(|class| self.describe(class)).collect());
        for class in unloaded {
            self.recorder.classes.borrow_mut().remove(&class.id);
        }
        self.recorder.constructors.borrow_mut().forget(unloaded, &self.vm.heap);
        self.recorder.forget_unmarked(&self.vm.heap);
    }
}

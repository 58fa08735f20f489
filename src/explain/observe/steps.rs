//! Follows threads and their frames from step to step, for the page. `records` follows the objects.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Witness;
use super::records::Records;
use crate::classfile::{Instruction, Invoke, Kind, descriptor};
use crate::explain::events::{Change, Content, Look, Record, Step, Value};
use crate::heap::{Heap, Ref};
use crate::runtime::memory::boxing::boxed_kind;
use crate::runtime::{Class, Field, FrameValues, Location, Method, Resolved, Wait};

/// What a run may spend on comparing objects, in cells, and on searching the heap, in objects.
const COMPARING: Budget = Budget { at_once: 100_000_000, each_step: 100 };
const SEARCHING: Budget = Budget { at_once: 12_000_000, each_step: 5 };
/// An event adds as much to a budget as this many instructions do.
const STEPS_OF_AN_EVENT: usize = 100;

// The cells of a thread's record, and the first ones of a frame's.
const TOP_FRAME: usize = 0;
const STATE: usize = 1;
const AWAITED: usize = 2;
const THREAD_OBJECT: usize = 3;
const THROWN: usize = 4;
const THREAD_CELLS: usize = 5;
const CALLER: usize = 0;
const PC: usize = 1;
const LOCALS: usize = 2;

/// Calls to these change no object, unless they are given an array.
const HARMLESS: [&str; 4] = ["java/lang/Math", "java/lang/String", "java/io/PrintStream", "java/lang/Record"];

struct Budget {
    at_once: usize,
    each_step: usize,
}

impl Budget {
    fn allows(&self, spent: usize, steps: usize) -> bool {
        spent < self.at_once + self.each_step * steps
    }
}

/// What a frame's current instruction does beyond the frame.
#[derive(Default)]
enum Effect {
    #[default]
    None,
    StoreElement {
        array: Ref,
        index: usize,
    },
    StoreField {
        object: Ref,
        constant: u16,
    },
    StoreStatic {
        constant: u16,
    },
    Lock(Ref),
    Call {
        /// A constructor gives a string or a box its value, and `intern` may put a string into the pool.
        altered: Ref,
        /// For a virtual call, the constant that it names and the receiver's class.
        dispatch: Option<(u16, Rc<Class>)>,
        is_harmless: bool,
    },
    Drop,
    End,
}

/// A record as the page has it.
struct RecordCopy {
    record: u32,
    cells: Vec<Content>,
}

impl RecordCopy {
    /// Returns whether a reference was overwritten.
    fn set(&mut self, cell: usize, content: Content, records: &mut Records) -> bool {
        if self.cells[cell] == content {
            return false;
        }
        records.changes.push(Change::Set { record: self.record, cell, content: content.clone() });
        matches!(std::mem::replace(&mut self.cells[cell], content), Content::Record(_))
    }
}

struct FollowedFrame {
    copy: RecordCopy,
    depth: usize,
    method: Rc<Method>,
    effect: Effect,
}

struct FollowedThread {
    copy: RecordCopy,
    frames: Vec<FollowedFrame>,
    object: Ref,
    thrown: Ref,
}

/// Which thread runs, and a number that grows whenever another may have run.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Turn {
    thread: u64,
    switches: u64,
}

#[derive(Default)]
pub struct Stepper {
    records: Records,
    /// By key.
    threads: IndexMap<u64, FollowedThread, FxBuildHasher>,
    turn: Option<Turn>,
    /// The classes that events were about since the last look, by key.
    pub classes: IndexMap<u64, Rc<Class>, FxBuildHasher>,
    /// The virtual calls that have been told: the caller's class, its constant and the receiver's class.
    selections: FxHashSet<(u64, u16, u64)>,
    steps: usize,
    compared: usize,
    searched: usize,
    is_lagging: bool,
    has_collected: bool,
    is_search_put_off: bool,
}

impl Witness<'_> {
    /// `exception` has come to a stepped frame.
    pub fn report_throw(&self, exception: Ref) {
        if !self.recorder.sink.wants_steps() {
            return;
        }
        let observer = self.recorder;
        let earlier = std::mem::replace(&mut observer.stepper.borrow_mut().followed(self).thrown, exception);
        if earlier != exception {
            observer.sink.step(Step::Throw(self.describe_exception(exception)), self);
        }
    }

    /// An exception is about to pop a stepped frame.
    pub fn report_leave(&self) {
        if self.recorder.sink.step(Step::Leave, self)
            && let Some(frame) = self.recorder.stepper.borrow_mut().followed(self).frames.last_mut()
        {
            frame.effect = Effect::End;
        }
    }

    /// The constant or the call site at `index` in the constant pool of `class` has been resolved.
    pub fn report_resolved(&self, class: &Class, index: u16) {
        if self.recorder.has_page && !class.is_internal() {
            let change = Change::Resolved { class: self.describe(class), index };
            self.recorder.stepper.borrow_mut().records.changes.push(change);
        }
    }
}

impl Stepper {
    pub fn forget_unmarked(&mut self, heap: &Heap) {
        self.classes.retain(|_, class| class.prepared_mirror().non_null().is_some_and(|it| heap.is_marked(it)));
        self.records.forget_unmarked(heap);
        self.has_collected = true;
    }

    fn followed(&mut self, thread: &Witness) -> &mut FollowedThread {
        self.threads.entry(thread.key).or_insert_with(|| {
            let record = self.records.add(Record::Thread);
            self.records.lock_owners.insert(thread.id, record);
            let copy = RecordCopy { record, cells: vec![Content::Empty; THREAD_CELLS] };
            FollowedThread { copy, frames: Vec::new(), object: Ref::NULL, thrown: Ref::NULL }
        })
    }

    pub fn look(&mut self, thread: &Witness, look: Look, changes: &mut Vec<Change>) {
        self.steps += if matches!(look, Look::Event | Look::Waiting(_)) { STEPS_OF_AN_EVENT } else { 1 };
        let switches = thread.vm.scheduler.ticks.get() + thread.blocked_count.get() + thread.waited_count.get();
        let turn = Turn { thread: thread.key, switches };
        let last_turn = self.turn.replace(turn);
        let record = self.followed(thread).copy.record;
        if last_turn.is_none_or(|last| last.thread != thread.key) {
            self.records.changes.push(Change::Running(record));
        }

        let is_same_turn = last_turn == Some(turn);
        let is_accounted_for = self.follow_frames(thread, look) && is_same_turn;
        if !is_accounted_for {
            self.follow_threads(thread, look, !is_same_turn || look != Look::Instruction);
        }
        for (_, class) in self.classes.drain(..) {
            self.records.statics(thread, &class);
        }
        self.compare_objects(thread, look, is_accounted_for);
        self.records.may_have_garbage |= !is_accounted_for;
        self.search_for_garbage(thread, look);
        changes.append(&mut self.records.changes);
    }

    fn compare_objects(&mut self, thread: &Witness, look: Look, is_accounted_for: bool) {
        // After a collection, an address in a copy may come to mean another object.
        let must_compare = std::mem::take(&mut self.has_collected) || look == Look::Thorough;
        if must_compare || !is_accounted_for || self.is_lagging {
            let is_lagging = !must_compare && !COMPARING.allows(self.compared, self.steps);
            if !is_lagging {
                self.compared += self.records.compare_all(thread);
            }
            if is_lagging != self.is_lagging {
                self.is_lagging = is_lagging;
                self.records.changes.push(Change::Lagging(is_lagging));
            }
        }
        self.records.settle(thread);
    }

    fn search_for_garbage(&mut self, thread: &Witness, look: Look) {
        // While an exception unwinds, a frame's map may still list arguments that the callee has overwritten.
        let is_due = look == Look::Instruction && self.records.may_have_garbage;
        if look == Look::Thorough || is_due && SEARCHING.allows(self.searched, self.steps) {
            self.searched += self.records.find_unreachable(thread.vm);
            self.is_search_put_off = false;
        } else if is_due && !self.is_search_put_off {
            self.is_search_put_off = true;
            self.records.changes.push(Change::SearchPutOff);
        }
    }

    fn follow_threads(&mut self, running: &Witness, look: Look, others_may_have_run: bool) {
        let mut alive = FxHashSet::default();
        for thread in running.vm.scheduler.threads() {
            let thread = running.on(&thread);
            let is_running = thread.key == running.key;
            if others_may_have_run && !is_running {
                if !self.threads.contains_key(&thread.key) && is_blocked_before_first_step(&thread) {
                    self.followed(&thread);
                }
                if self.threads.contains_key(&thread.key) {
                    self.follow_frames(&thread, Look::Event);
                }
            }
            let Some(followed) = self.threads.get_mut(&thread.key) else { continue };
            alive.insert(thread.key);
            let wait = match look {
                Look::Waiting(key) if is_running => self.classes.get(&key).map(|class| Wait::Initialization(class.id)),
                _ => thread.waits_for.get(),
            };
            followed.read_state(&thread, wait, &mut self.records);
        }
        for (_, mut ended) in self.threads.extract_if(.., |key, _| !alive.contains(key)) {
            ended.copy.set(TOP_FRAME, Content::Empty, &mut self.records);
            ended.copy.set(STATE, Content::Word("ended"), &mut self.records);
            ended.copy.set(AWAITED, Content::Empty, &mut self.records);
            ended.copy.set(THROWN, Content::Empty, &mut self.records);
        }
    }

    /// Returns whether the last instruction's effect is all that can have happened: no library code has run.
    fn follow_frames(&mut self, thread: &Witness, look: Look) -> bool {
        let followed = &mut self.threads[&thread.key];
        let records = &mut self.records;
        let expected_depth = followed.frames.last().and_then(FollowedFrame::next_depth);
        let has_returned = followed.frames.pop_if(|last| matches!(last.effect, Effect::End)).is_some();
        records.may_have_garbage |= has_returned;

        let mut changed = followed.changed_frames(thread);
        let has_entered_monitor = |top: &FrameValues| changed.len() > 1 && top.method.is_synchronized();
        let is_expected = |top: &FrameValues| Some(top.depth) == expected_depth && !has_entered_monitor(top);
        let is_accounted_for = look == Look::Instruction && changed.first().is_some_and(is_expected);

        let mut caller = followed.frames.last().map_or(Content::Empty, |it| Content::Record(it.copy.record));
        for (position, values) in changed.iter_mut().enumerate().rev() {
            if followed.frames.last().is_none_or(|last| last.depth != values.depth) {
                followed.frames.push(FollowedFrame::new(thread, values, caller, records));
            }
            let frame = followed.frames.last_mut().expect("it was there, or has just been pushed");
            caller = Content::Record(frame.copy.record);
            if look == Look::Unwinding {
                values.stack.clear();
            }
            frame.read(thread, values, records);
            frame.note_effect(thread, records, &mut self.selections);
            let is_at_next_instruction = position == 0 && look == Look::Instruction;
            if is_at_next_instruction {
                if followed.thrown.is_null() {
                    frame.note_completed_store(records);
                }
                frame.effect = effect_of(thread, values);
                followed.thrown = Ref::NULL;
            }
        }
        followed.copy.set(TOP_FRAME, caller, records);
        // Once it is not unwinding, nothing says that the exception is still alive.
        let thrown = if look == Look::Unwinding { followed.thrown } else { Ref::NULL };
        followed.copy.set(THROWN, records.content(thread, Kind::Reference, thrown.into()), records);
        is_accounted_for
    }
}

/// A thread whose first method of the program's is synchronized has a frame to show, though it has not had a step.
fn is_blocked_before_first_step(thread: &Witness) -> bool {
    let mut has_frame = false;
    if thread.recorder.sink.wants_steps() && matches!(thread.waits_for.get(), Some(Wait::Monitor(_))) {
        thread.vm.engine.stepped_frames(thread, &mut |_| {
            has_frame = true;
            false
        });
    }
    has_frame
}

impl FollowedThread {
    /// The frames down to the first known one, innermost first. No other can have changed. Forgets those that are gone.
    fn changed_frames(&mut self, thread: &Witness) -> Vec<FrameValues> {
        let mut changed = Vec::new();
        let mut known = 0;
        if thread.recorder.sink.wants_steps() {
            thread.vm.engine.stepped_frames(thread, &mut |frame| {
                if let Ok(position) = self.frames.binary_search_by_key(&frame.depth, |it| it.depth)
                    && Rc::ptr_eq(&self.frames[position].method, &frame.method)
                {
                    known = position + 1;
                }
                changed.push(frame);
                known == 0
            });
        }
        self.frames.truncate(known);
        changed
    }

    fn read_state(&mut self, thread: &Witness, wait: Option<Wait>, records: &mut Records) {
        let vm = thread.vm;
        if self.object.is_null() && !thread.object().is_null() {
            self.object = thread.object();
            self.copy.set(THREAD_OBJECT, records.content(thread, Kind::Reference, self.object.into()), records);
        }
        let mut object = |object: Ref| records.content(thread, Kind::Reference, object.into());
        let is_timed = thread.timer.get().is_some();
        let (state, awaited) = match wait {
            _ if self.object != thread.object() => ("ended", Content::Empty),
            Some(Wait::Monitor(lock)) => ("blocked", object(lock)),
            Some(Wait::Notification(lock)) => (if is_timed { "timedWaiting" } else { "waiting" }, object(lock)),
            Some(Wait::Sleep | Wait::Outside) => ("sleeping", Content::Empty),
            Some(Wait::Park | Wait::Finalization) => {
                let blocker = vm.try_unrooted_field(thread.object(), "parkBlocker").unwrap_or_default();
                (if is_timed { "timedParked" } else { "parked" }, object(blocker))
            }
            Some(Wait::Initialization(id)) => ("awaitsClass", records.statics(thread, &vm.classes.get(id))),
            Some(Wait::Descriptor(_)) => ("awaitsInput", Content::Empty),
            Some(Wait::References | Wait::LastThread) | None => ("runnable", Content::Empty),
        };
        self.copy.set(STATE, Content::Word(state), records);
        self.copy.set(AWAITED, awaited, records);
    }
}

impl FollowedFrame {
    fn new(thread: &Witness, values: &FrameValues, caller: Content, records: &mut Records) -> FollowedFrame {
        let method = values.method.clone();
        let record = records.add(Record::Frame(thread.describe_site(&Location { method: method.clone(), pc: 0 })));
        let slots = method.code.map_or(0, |code| usize::from(code.max_locals) + usize::from(code.max_stack));
        let mut copy = RecordCopy { record, cells: vec![Content::Empty; LOCALS + slots] };
        copy.set(CALLER, caller, records);
        FollowedFrame { copy, depth: values.depth, method, effect: Effect::None }
    }

    /// How deep the stack is at the next step, unless code that is not followed runs in between.
    fn next_depth(&self) -> Option<usize> {
        match self.effect {
            Effect::Call { is_harmless: false, .. } => Some(self.depth + 1),
            // Giving up a monitor may wake another thread.
            Effect::End if self.method.is_synchronized() => None,
            Effect::Lock(_) => None,
            Effect::End => Some(self.depth - 1),
            _ => Some(self.depth),
        }
    }

    fn read(&mut self, thread: &Witness, values: &FrameValues, records: &mut Records) {
        self.copy.set(PC, Content::Value(Value::Integer(values.pc.into())), records);
        let mut locals = values.locals.iter().peekable();
        let mut operands = values.stack.iter().copied();
        let max_locals = self.method.code.map_or(0, |code| code.max_locals.into());
        // An operand that goes is nearly always still somewhere else.
        let is_dropping = matches!(self.effect, Effect::Drop);
        for slot in 0..self.copy.cells.len() - LOCALS {
            let is_local = slot < max_locals;
            let value = if is_local {
                locals.next_if(|&&(index, ..)| usize::from(index) == slot).map(|&(_, kind, value)| (kind, value))
            } else {
                operands.next()
            };
            let content = value.map_or(Content::Empty, |(kind, it)| records.content(thread, kind.computational(), it));
            let has_let_go = self.copy.set(LOCALS + slot, content, records);
            records.may_have_garbage |= has_let_go && (is_local || is_dropping);
        }
    }

    fn resolved(&self, constant: u16) -> Option<Resolved> {
        self.method.class().lazy.resolved.borrow().get(constant).cloned()
    }

    fn field(&self, constant: u16) -> Option<Field> {
        if let Resolved::Field(field) = self.resolved(constant)? { Some(field) } else { None }
    }

    /// The instruction may be done, or only under way.
    fn note_effect(&self, thread: &Witness, records: &mut Records, selections: &mut FxHashSet<(u64, u16, u64)>) {
        match self.effect {
            Effect::StoreElement { array, index } => records.note_store(thread, array, Some(index)),
            Effect::StoreField { object, .. } => records.note_store(thread, object, None),
            Effect::StoreStatic { constant } => {
                if let Some(field) = self.field(constant) {
                    records.statics(thread, &field.class);
                }
            }
            Effect::Lock(object) => records.note_locking(object),
            Effect::Call { altered, ref dispatch, .. } => {
                records.note_alteration(altered);
                let Some((index, class)) = dispatch else { return };
                let Some(Resolved::Method(named)) = self.resolved(*index) else { return };
                let caller = thread.describe(&self.method.class());
                let receiver = thread.describe(class);
                let selected = if named.can_override() { class.selected(&named) } else { Some(&named) };
                if let Some(method) = selected
                    && selections.insert((caller.key, *index, receiver.key))
                {
                    let method = thread.describe_site(&Location { method: method.clone(), pc: 0 });
                    records.changes.push(Change::Selected { caller, index: *index, receiver, method });
                }
            }
            Effect::None | Effect::Drop | Effect::End => {}
        }
    }

    /// Comparing cannot find a store of the value that was there already.
    fn note_completed_store(&self, records: &mut Records) {
        let (object, constant) = match self.effect {
            Effect::StoreElement { array, index } => return records.note_stored_element(array, index),
            Effect::StoreField { object, constant } => (object, constant),
            Effect::StoreStatic { constant } => (Ref::NULL, constant),
            _ => return,
        };
        if let Some(field) = self.field(constant) {
            records.note_stored_field(object, &field);
        }
    }
}

fn effect_of(thread: &Witness, frame: &FrameValues) -> Effect {
    let operand = |from_top: usize| {
        let (_, value) = frame.stack[frame.stack.len() - 1 - from_top];
        value
    };
    let has_array = |signature| descriptor::parameters(signature).any(|it| it.starts_with('['));
    match frame.method.instruction_at(frame.pc) {
        Some(Instruction::PutField(constant)) => Effect::StoreField { object: operand(1).get(), constant },
        Some(Instruction::ArrayStore(_)) => {
            Effect::StoreElement { array: operand(2).get(), index: operand(1).get::<u32>() as usize }
        }
        Some(Instruction::PutStatic(constant)) => Effect::StoreStatic { constant },
        Some(Instruction::MonitorEnter | Instruction::MonitorExit) => Effect::Lock(operand(0).get()),
        Some(Instruction::Pop) => Effect::Drop,
        Some(Instruction::Return(_)) => Effect::End,
        Some(Instruction::Invoke(how, index)) => {
            let named = frame.method.file.pool.member(index);
            let arguments = descriptor::parameters(named.descriptor).count();
            let receiver = if how == Invoke::Static { Ref::NULL } else { operand(arguments).get() };
            let is_virtual = matches!(how, Invoke::Virtual | Invoke::Interface) && !receiver.is_null();
            let is_harmless = HARMLESS.contains(&named.class)
                || boxed_kind(named.class).is_some()
                || (named.class, named.name) == ("java/lang/Object", "<init>");
            let dispatch = is_virtual.then(|| (index, thread.vm.class_of(receiver)));
            let altered = if matches!(named.name, "<init>" | "intern") { receiver } else { Ref::NULL };
            Effect::Call { altered, dispatch, is_harmless: is_harmless && !has_array(named.descriptor) }
        }
        _ => Effect::None,
    }
}

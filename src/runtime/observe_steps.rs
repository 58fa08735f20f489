//! Follows threads and their frames from step to step, for the page. `records` follows the objects.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::boxing::boxed_kind;
use super::records::Records;
use super::resolve::Resolved;
use super::{Class, FrameValues, Location, Method, State, Thread, Wait};
use crate::classfile::{Instruction, Invoke, Kind, descriptor};
use crate::events::{Change, Content, Look, Record, Step, Value};
use crate::heap::{Heap, Ref};

/// What a run may spend at once and with each step: on comparing objects, in cells, and on searching the heap, in objects.
const COMPARING: [usize; 2] = [100_000_000, 100];
const SEARCHING: [usize; 2] = [12_000_000, 5];

/// Calls to these change no object, unless they are given an array.
const HARMLESS: [&str; 4] = ["java/lang/Math", "java/lang/String", "java/io/PrintStream", "java/lang/Record"];

/// What a frame's current instruction does beyond the frame.
#[derive(Default)]
enum Effect {
    #[default]
    None,
    Store(Ref, Option<usize>),
    StoreStatic(u16),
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
struct Told {
    record: u32,
    cells: Vec<Content>,
}

impl Told {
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
    told: Told,
    depth: usize,
    method: Rc<Method>,
    effect: Effect,
}

struct FollowedThread {
    told: Told,
    frames: Vec<FollowedFrame>,
    object: Ref,
    thrown: Ref,
}

#[derive(Default)]
pub(super) struct Stepper {
    records: Records,
    /// By key.
    threads: IndexMap<u64, FollowedThread, FxBuildHasher>,
    /// The running thread's key, with a number that grows whenever another may have run.
    turn: Option<(u64, u64)>,
    /// The classes that events were about since the last look, by key.
    pub classes: IndexMap<u64, Rc<Class>, FxBuildHasher>,
    selections: FxHashSet<(u64, u16, u64)>,
    steps: usize,
    compared: usize,
    searched: usize,
    is_lagging: bool,
    has_collected: bool,
    is_search_put_off: bool,
}

impl Thread {
    /// Returns whether anyone wanted to know.
    pub fn report_instruction(&self) -> bool {
        self.unbilled(|| self.observer().sink.step(Step::Instruction, self))
    }

    /// `exception` has come to a stepped frame.
    pub fn report_throw(&self, exception: Ref) {
        let observer = self.observer();
        let note = |it: &mut FollowedThread| std::mem::replace(&mut it.thrown, exception) != exception;
        if self.vm.is_stepping() && note(observer.stepper.borrow_mut().followed(self)) {
            self.unbilled(|| observer.sink.step(Step::Throw(self.describe_exception(exception)), self));
        }
    }

    /// An exception is about to pop a stepped frame.
    pub fn report_leave(&self) {
        if self.unbilled(|| self.observer().sink.step(Step::Leave, self))
            && let Some(frame) = self.observer().stepper.borrow_mut().followed(self).frames.last_mut()
        {
            frame.effect = Effect::End;
        }
    }
}

impl Stepper {
    pub fn forget_unmarked(&mut self, heap: &Heap) {
        self.classes.retain(|_, class| class.prepared_mirror().non_null().is_some_and(|it| heap.is_marked(it)));
        self.records.forget_unmarked(heap);
        self.has_collected = true;
    }

    fn followed(&mut self, thread: &Thread) -> &mut FollowedThread {
        self.threads.entry(thread.key).or_insert_with(|| {
            let told = Told { record: self.records.add(Record::Thread), cells: vec![Content::Empty; 5] };
            self.records.lock_owners.insert(thread.id, told.record);
            FollowedThread { told, frames: Vec::new(), object: Ref::NULL, thrown: Ref::NULL }
        })
    }

    pub fn look(&mut self, thread: &Thread, look: Look, changes: &mut Vec<Change>) {
        let vm = thread.vm;
        self.steps += if look == Look::Event { 100 } else { 1 };
        let turn = (thread.key, vm.scheduler.ticks.get() + thread.blocked_count.get() + thread.waited_count.get());
        let (record, last_turn) = (self.followed(thread).told.record, self.turn.replace(turn));
        if last_turn.is_none_or(|(key, _)| key != thread.key) {
            self.records.changes.push(Change::Running(record));
        }
        let is_accounted_for = self.follow_frames(thread, look) && last_turn == Some(turn);
        if !is_accounted_for {
            self.follow_threads(thread, last_turn != Some(turn) || look != Look::Instruction);
        }
        for (_, class) in self.classes.drain(..).filter(|(_, class)| class.state.get() != State::Loaded) {
            self.records.statics(thread, &class);
        }

        // After a collection, an address in a copy may come to mean another object.
        let must_compare = std::mem::take(&mut self.has_collected) || look == Look::Thorough;
        let has_credit = |spent, [at_once, each]: [usize; 2]| spent < at_once + each * self.steps;
        if must_compare || !is_accounted_for || self.is_lagging {
            let is_lagging = !must_compare && !has_credit(self.compared, COMPARING);
            self.compared += if is_lagging { 0 } else { self.records.compare_all(thread) };
            if std::mem::replace(&mut self.is_lagging, is_lagging) != is_lagging {
                self.records.changes.push(Change::Lagging(is_lagging));
            }
        }
        self.records.settle(thread);
        self.records.may_have_garbage |= !is_accounted_for;
        // While an exception unwinds, a frame's map may still list arguments that the callee has overwritten.
        let is_due = look == Look::Instruction && self.records.may_have_garbage;
        if look == Look::Thorough || is_due && has_credit(self.searched, SEARCHING) {
            self.searched += self.records.find_unreachable(vm);
            self.is_search_put_off = false;
        } else if is_due && !std::mem::replace(&mut self.is_search_put_off, true) {
            self.records.changes.push(Change::SearchPutOff);
        }
        changes.append(&mut self.records.changes);
    }

    fn follow_threads(&mut self, running: &Thread, may_have_run: bool) {
        let mut alive = FxHashSet::default();
        for thread in running.vm.scheduler.threads() {
            if may_have_run && thread.key != running.key && self.threads.contains_key(&thread.key) {
                self.follow_frames(&thread, Look::Event);
            }
            let (Some(followed), records) = (self.threads.get_mut(&thread.key), &mut self.records) else { continue };
            alive.insert(thread.key);
            if followed.object.is_null() && !thread.object().is_null() {
                followed.object = thread.object();
                followed.told.set(3, records.content(running, Kind::Reference, thread.object().into()), records);
            }
            let mut object = |object: Ref| records.content(running, Kind::Reference, object.into());
            let is_timed = thread.timer.get().is_some();
            let (state, awaited) = match thread.waits_for.get() {
                _ if followed.object != thread.object() => ("ended", Content::Empty),
                Some(Wait::Monitor(lock)) => ("blocked", object(lock)),
                Some(Wait::Notification(lock)) => (if is_timed { "timedWaiting" } else { "waiting" }, object(lock)),
                Some(Wait::Sleep) => ("sleeping", Content::Empty),
                Some(Wait::Park | Wait::Finalization) => {
                    let blocker = running.vm.try_unrooted_field(thread.object(), "parkBlocker").unwrap_or_default();
                    (if is_timed { "timedParked" } else { "parked" }, object(blocker))
                }
                Some(Wait::Initialization(id)) => {
                    ("awaitsClass", records.statics(running, &running.vm.classes.get(id)))
                }
                Some(Wait::Descriptor(_)) => ("awaitsInput", Content::Empty),
                Some(Wait::References | Wait::LastThread) | None => ("runnable", Content::Empty),
            };
            followed.told.set(1, Content::Word(state), records);
            followed.told.set(2, awaited, records);
        }
        for (_, mut ended) in self.threads.extract_if(.., |key, _| !alive.contains(key)) {
            for (cell, content) in [(0, Content::Empty), (1, Content::Word("ended")), (4, Content::Empty)] {
                ended.told.set(cell, content, &mut self.records);
            }
        }
    }

    /// Returns whether the last instruction's effect is all that can have happened: no library code has run.
    fn follow_frames(&mut self, thread: &Thread, look: Look) -> bool {
        let (followed, records) = (&mut self.threads[&thread.key], &mut self.records);
        let expected_depth = followed.frames.last().and_then(|last| match last.effect {
            Effect::Call { is_harmless, .. } => Some(last.depth + usize::from(!is_harmless)),
            Effect::End => (!last.method.is_synchronized()).then_some(last.depth - 1),
            // It may wake another thread.
            Effect::Lock(_) => None,
            _ => Some(last.depth),
        });
        records.may_have_garbage |= followed.frames.pop_if(|last| matches!(last.effect, Effect::End)).is_some();

        // Only the frames down to the first known one can have changed.
        let (mut fresh, mut known) = (Vec::new(), 0);
        if thread.vm.is_stepping() {
            thread.vm.engine.stepped_frames(thread, &mut |frame| {
                let position = followed.frames.binary_search_by_key(&frame.depth, |it| it.depth).ok();
                known = position
                    .filter(|&it| Rc::ptr_eq(&followed.frames[it].method, &frame.method))
                    .map_or(0, |it| it + 1);
                fresh.push(frame);
                known == 0
            });
        }
        followed.frames.truncate(known);
        let is_expected = |top: &FrameValues| {
            Some(top.depth) == expected_depth && (fresh.len() == 1 || !top.method.is_synchronized())
        };
        let is_accounted_for = look == Look::Instruction && fresh.first().is_some_and(is_expected);

        let mut caller = followed.frames.last().map_or(Content::Empty, |it| Content::Record(it.told.record));
        for (position, values) in fresh.iter_mut().enumerate().rev() {
            if followed.frames.last().is_none_or(|last| last.depth != values.depth) {
                followed.frames.push(FollowedFrame::new(thread, values, caller, records));
            }
            let frame = followed.frames.last_mut().expect("it was there, or has just been pushed");
            caller = Content::Record(frame.told.record);
            if look == Look::Unwinding {
                values.stack.clear();
            }
            frame.read(thread, values, records);
            frame.note_effect(thread, records, &mut self.selections);
            if position == 0 && look == Look::Instruction {
                (frame.effect, followed.thrown) = (effect_of(thread, values), Ref::NULL);
            }
        }
        followed.told.set(0, caller, records);
        // Once it is not unwinding, nothing says that the exception is still alive.
        let thrown = if look == Look::Unwinding { followed.thrown } else { Ref::NULL };
        followed.told.set(4, records.content(thread, Kind::Reference, thrown.into()), records);
        is_accounted_for
    }
}

impl FollowedFrame {
    fn new(thread: &Thread, values: &FrameValues, caller: Content, records: &mut Records) -> FollowedFrame {
        let method = values.method.clone();
        let record = records.add(Record::Frame(thread.describe_site(&Location { method: method.clone(), pc: 0 })));
        let size = method.code.map_or(0, |code| usize::from(code.max_locals) + usize::from(code.max_stack));
        let mut told = Told { record, cells: vec![Content::Empty; 2 + size] };
        told.set(0, caller, records);
        FollowedFrame { told, depth: values.depth, method, effect: Effect::None }
    }

    fn read(&mut self, thread: &Thread, values: &FrameValues, records: &mut Records) {
        self.told.set(1, Content::Value(Value::Integer(values.pc.into())), records);
        let (mut locals, mut operands) = (values.locals.iter().peekable(), values.stack.iter().copied());
        let max_locals = self.method.code.map_or(0, |code| code.max_locals.into());
        // An operand that goes is nearly always still somewhere else.
        let is_dropping = matches!(self.effect, Effect::Drop);
        for slot in 0..self.told.cells.len() - 2 {
            let local = locals.next_if(|it| usize::from(it.0) == slot).map(|&(_, kind, value)| (kind, value));
            let value = if slot < max_locals { local } else { operands.next() };
            let content = value.map_or(Content::Empty, |(kind, it)| records.content(thread, kind.computational(), it));
            let has_let_go = self.told.set(2 + slot, content, records);
            records.may_have_garbage |= has_let_go && (slot < max_locals || is_dropping);
        }
    }

    fn note_effect(&self, thread: &Thread, records: &mut Records, selections: &mut FxHashSet<(u64, u16, u64)>) {
        let resolved = |index| self.method.class().lazy.resolved.borrow().get(&index).cloned();
        match self.effect {
            Effect::Store(object, element) => records.note_store(thread, object, element),
            Effect::Lock(object) => records.note_locking(object),
            Effect::StoreStatic(index) => {
                if let Some(Resolved::Field(field)) = resolved(index) {
                    records.statics(thread, &field.class);
                }
            }
            Effect::Call { altered, ref dispatch, .. } => {
                records.note_alteration(altered);
                let Some((index, class)) = dispatch else { return };
                let Some(Resolved::Method(named)) = resolved(*index) else { return };
                let (caller, receiver) = (thread.describe(&self.method.class()), thread.describe(class));
                let selected = if named.can_override() { class.selected(&named) } else { Some(&named) };
                if let Some(method) = selected.filter(|_| selections.insert((caller.key, *index, receiver.key))) {
                    let method = thread.describe_site(&Location { method: method.clone(), pc: 0 });
                    records.changes.push(Change::Selected { caller, index: *index, receiver, method });
                }
            }
            Effect::None | Effect::Drop | Effect::End => {}
        }
    }
}

fn effect_of(thread: &Thread, frame: &FrameValues) -> Effect {
    let operand = |from_top: usize| frame.stack[frame.stack.len() - 1 - from_top].1;
    let has_array = |signature| descriptor::parameters(signature).any(|it| it.starts_with('['));
    match frame.method.instruction_at(frame.pc) {
        Some(Instruction::PutField(_)) => Effect::Store(operand(1).get(), None),
        Some(Instruction::ArrayStore(_)) => Effect::Store(operand(2).get(), Some(operand(1).get::<u32>() as usize)),
        Some(Instruction::PutStatic(index)) => Effect::StoreStatic(index),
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

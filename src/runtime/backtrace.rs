//! Stack traces. A `Throwable` keeps its own in a compact form, since most are never looked at.

use std::fmt;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::classfile::Kind;
use crate::heap::{ClassId, Ref};
use crate::runtime::memory::allocation;
use crate::runtime::{Class, Method, Result, Thread, Vm, primitive_array_id};

/// As on HotSpot, a trace has only this many of the innermost frames.
const MAX_FRAMES: usize = 1024;

/// Marks a recorded frame that had called a hidden one.
const BELOW_HIDDEN: u64 = 1 << 63;

/// What recording a trace needs to know about a method.
#[derive(Clone, Copy)]
pub struct InTraces {
    is_hidden: bool,
    /// It is a constructor or `fillInStackTrace`.
    may_be_making: bool,
    class: ClassId,
    /// What keeps its class loaded.
    keeper: Ref,
}

impl Method {
    #[inline]
    fn in_traces(&self) -> InTraces {
        *self.in_traces.get_or_init(|| InTraces {
            is_hidden: self.class().is_hidden || self.is_marked("Hidden"),
            may_be_making: matches!(self.name(), "fillInStackTrace" | "<init>"),
            class: self.class().id,
            keeper: self.class().keeper(),
        })
    }

    /// Whether stack traces leave it out, as they do with the plumbing of lambdas and method handles.
    pub fn is_hidden(&self) -> bool {
        self.in_traces().is_hidden
    }
}

/// An instruction in a method.
#[derive(Clone)]
pub struct Location {
    pub method: Rc<Method>,
    pub pc: u16,
}

impl Location {
    pub fn line(&self) -> Option<u16> {
        self.method.file.line_at(self.method.code.as_ref()?, self.pc.into())
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let place = match (self.method.file.source_file(), self.line()) {
            _ if self.method.access.is_native() => "Native Method".into(),
            (Some(file), Some(line)) => format!("{file}:{line}"),
            (file, _) => file.unwrap_or("Unknown Source").into(),
        };
        write!(formatter, "{}.{}({place})", self.method.class().java_name(), self.method.name())
    }
}

/// At most `limit` of the frames that a stack trace shows, innermost first.
pub fn frames(thread: &Thread, limit: usize) -> Vec<Location> {
    let mut frames = Vec::new();
    thread.vm.engine.walk(thread, &mut |method, pc| {
        if !method.is_hidden() {
            frames.push(Location { method: method.clone(), pc });
        }
        frames.len() < limit
    });
    frames
}

/// The frame that is running, even if it is hidden.
pub fn innermost(thread: &Thread) -> Option<Location> {
    let mut innermost = None;
    thread.vm.engine.walk(thread, &mut |method, pc| {
        innermost = Some(Location { method: method.clone(), pc });
        false
    });
    innermost
}

/// Records where `throwable` is being made, leaving out the frames that are making it.
///
/// The record is a `long[]` with a class id, a method's index and a position in each element. If some of the
/// classes could be unloaded, it is wrapped in an `Object[]` with their keepers.
pub fn fill_in_stack_trace(thread: &Thread, throwable: Ref) -> Result<()> {
    let vm = thread.vm;
    let own_class = thread.vm.heap.class_id(throwable);
    let mut packed = SmallVec::<[u64; 32]>::new();
    let mut keepers = Vec::new();
    let mut is_making = true;
    let mut mark = 0;
    vm.engine.walk(thread, &mut |method, pc| {
        let InTraces { is_hidden, may_be_making, class, keeper } = method.in_traces();
        is_making = is_making && may_be_making && vm.classes.is_subtype(own_class, class);
        if !is_making && is_hidden {
            mark = BELOW_HIDDEN;
        } else if !is_making {
            let place = u64::from(class.0) << 32 | u64::from(method.index) << 16 | u64::from(pc);
            packed.push(std::mem::take(&mut mark) | place);
            keepers.extend(keeper.non_null());
        }
        packed.len() < MAX_FRAMES
    });
    vm.heap.bill(packed.len() * 256);
    let mut backtrace = allocation::new_primitives(thread, Kind::Long, &packed)?;
    if !keepers.is_empty() {
        keepers.dedup();
        keepers.insert(0, backtrace);
        backtrace = allocation::new_array_of(thread, &vm.known().object, &keepers)?;
    }
    vm.heap.set(throwable, vm.known().throwable_backtrace, backtrace);
    vm.heap.set(throwable, vm.known().throwable_depth, packed.len() as i32);
    Ok(())
}

/// The frames of a `Throwable`, or of its `backtrace` field.
pub fn recorded_frames(vm: &Vm, record: Ref) -> Vec<Location> {
    packed_frames(vm, record).into_iter().map(|bits| unpack(vm, bits)).collect()
}

/// Whether a `Throwable` has frames of classes that could be unloaded before `class` is.
pub fn keeps_other_classes(vm: &Vm, throwable: Ref, class: &Class) -> bool {
    let frames = recorded_frames(vm, throwable);
    let mut keepers = frames.iter().filter_map(|frame| frame.method.class().keeper().non_null());
    keepers.any(|keeper| keeper != class.keeper())
}

pub fn forget(vm: &Vm, throwable: Ref) {
    vm.heap.set(throwable, vm.known().throwable_backtrace, Ref::NULL);
    vm.heap.set(throwable, vm.known().throwable_depth, 0);
}

/// The instruction that made a `Throwable`, unless that is hidden.
pub fn birthplace(vm: &Vm, throwable: Ref) -> Option<Location> {
    packed_frames(vm, throwable).first().filter(|&bits| bits & BELOW_HIDDEN == 0).map(|&bits| unpack(vm, bits))
}

fn unpack(vm: &Vm, bits: u64) -> Location {
    let class = vm.classes.get(ClassId(((bits & !BELOW_HIDDEN) >> 32) as u32));
    Location { method: class.method(usize::from((bits >> 16) as u16)).clone(), pc: bits as u16 }
}

fn packed_frames(vm: &Vm, mut record: Ref) -> Vec<u64> {
    if !record.is_null() && !vm.class_of(record).is_array() {
        record = vm.heap.get(record, vm.known().throwable_backtrace);
    }
    if record.is_null() {
        return Vec::new();
    }
    if vm.heap.class_id(record) != primitive_array_id(Kind::Long) {
        record = vm.heap.references(record)[0].get();
    }
    vm.heap.to_vec(record)
}

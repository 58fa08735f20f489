//! The code cache: the memory that machine code runs in, and the points at which it meets the interpreter.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use slab::Slab;
use smallvec::SmallVec;

use super::assembler::{Assembler, EnterRoutine, Hard, Processor};
use crate::os::{CodeMemory, address_space};
use crate::runtime::threads::monitor;
use crate::runtime::{Instruction, Method, Reg, Thread};

/// When this much is in use, nothing more is compiled.
const CAPACITY: usize = 256 << 20;
/// Each method starts on a line of the processor's cache.
const ALIGNMENT: usize = 64;
/// No two calls return to addresses that are closer than this.
const CALL_SPACING: usize = 4;

/// The hardware registers, by their numbers, while Rust code has control.
#[repr(C)]
pub struct Saved([u64; Hard::COUNT]);

impl Saved {
    pub const ZEROS: Saved = Saved([0; Hard::COUNT]);
}

impl std::ops::Index<Hard> for Saved {
    type Output = u64;

    fn index(&self, hard: Hard) -> &u64 {
        &self.0[usize::from(hard.0) % Hard::COUNT]
    }
}

impl std::ops::IndexMut<Hard> for Saved {
    fn index_mut(&mut self, hard: Hard) -> &mut u64 {
        &mut self.0[usize::from(hard.0) % Hard::COUNT]
    }
}

/// A place in machine code where the interpreter can take over or hand back.
pub struct Point {
    pub kind: PointKind,
    /// The instruction that is about to run, and the method whose translation it is in.
    pub ip: *const Instruction,
    pub method: *const Method,
    /// Where to enter, or where a call returns to. The compiler counts from the method's start.
    pub address: usize,
    /// The frame's values that an entry expects in hardware registers, or that an exit has only there.
    pub held: SmallVec<[HeldValue; 4]>,
}

#[derive(Clone, Copy)]
pub struct HeldValue {
    pub reg: Reg,
    pub hard: Hard,
    /// The code counts on zeros in its upper half.
    pub is_narrow: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PointKind {
    Entry,
    /// The interpreter must carry the instruction out.
    Stop,
    /// The same, for an instruction that was not yet resolved when it was compiled.
    Unresolved,
    OutOfFuel,
    /// If the loop's own arm can carry the instruction out, compiled code goes on, with any result in `TEMP`.
    Assist,
    /// The instruction always takes the slow path. Compiled code goes on after it, if it still can.
    Runtime,
    /// A call, whose callee's frame starts at `base`. As an exit, it has found no machine code or no fuel there.
    Call {
        base: Reg,
        result: Reg,
    },
    /// The instruction has thrown what is in `EXCEPTION`, and the interpreter must find the handler.
    Thrown,
    /// A virtual call whose target is not in the cache. It is tried again once it is.
    Miss,
}

/// The Rust functions that compiled code calls, each with the cache as its last argument.
pub struct Handlers {
    pub exit: usize,
    pub leaf: usize,
}

pub struct CodeCache {
    memory: CodeMemory,
    /// The free stretches of `memory`: each start with its end.
    free: RefCell<BTreeMap<usize, usize>>,
    pub points: RefCell<Slab<Point>>,
    /// For each return address in `memory`, its point.
    returns: RefCell<Vec<u32>>,
    /// How often machine code has been freed.
    pub frees: Cell<u64>,
    /// The addresses of the routines.
    enter: Cell<usize>,
    pub(super) leaf: Cell<usize>,

    // What the running code needs to know, which the interpreter sets on the way in.
    /// The stack pointer of the enter routine. All return addresses of compiled code lie below it.
    pub anchor: Cell<usize>,
    pub thread: Cell<*const Thread>,
    /// The lock word of an object that the running thread has entered once.
    pub(super) thin_lock: Cell<u32>,
    /// The native stack at the running code's last call of a native method. Its frames are still in place.
    pub written: RefCell<Vec<usize>>,
    /// The point at which the code has just stopped.
    pub last_exit: Cell<Option<PointKind>>,
    /// How much fuel was left there.
    pub fuel_left: Cell<i64>,
}

thread_local! {
    /// A VM keeps to one thread of the system. None if the system refuses executable memory.
    static CACHE: OnceCell<Option<&'static CodeCache>> = const { OnceCell::new() };
}

impl CodeCache {
    /// The cache, once something has been compiled.
    #[inline]
    pub fn existing() -> Option<&'static CodeCache> {
        CACHE.with(|cache| cache.get().copied().flatten())
    }

    pub fn get_or_create(handlers: Handlers) -> Option<&'static CodeCache> {
        CACHE.with(|cache| *cache.get_or_init(|| CodeCache::create(handlers).ok()))
    }

    fn create(handlers: Handlers) -> io::Result<&'static CodeCache> {
        // Where address space is limited, threads need it more.
        let capacity = CAPACITY.min(((address_space::limit() / 32) as usize).next_multiple_of(1 << 20));
        let cache: &CodeCache = Box::leak(Box::new(CodeCache {
            memory: CodeMemory::reserve(capacity)?,
            free: RefCell::new(BTreeMap::from([(0, capacity)])),
            points: RefCell::default(),
            returns: RefCell::default(),
            frees: Cell::new(0),
            enter: Cell::new(0),
            leaf: Cell::new(0),
            anchor: Cell::new(0),
            thread: Cell::new(std::ptr::null()),
            thin_lock: Cell::new(0),
            written: RefCell::default(),
            last_exit: Cell::new(None),
            fuel_left: Cell::new(0),
        }));
        let context = std::ptr::from_ref(cache).expose_provenance();
        let anchor = cache.anchor.as_ptr().expose_provenance();
        let mut routines = Processor::new();
        routines.exit_routine(anchor, handlers.exit, context);
        cache.enter.set(cache.exit_routine() + routines.position());
        routines.enter_routine(anchor);
        cache.leaf.set(cache.exit_routine() + routines.position());
        routines.leaf_routine(handlers.leaf, context);
        routines
            .finish()
            .and_then(|bytes| cache.place(&bytes))
            .ok_or_else(|| io::Error::other("no executable memory"))?;
        Ok(cache)
    }

    /// It is also what a call reaches if its method has no machine code.
    pub fn exit_routine(&self) -> usize {
        self.memory.start()
    }

    pub fn enter_routine(&self) -> EnterRoutine {
        // SAFETY: `create` has put a function of that type there.
        unsafe { std::mem::transmute(std::ptr::with_exposed_provenance::<()>(self.enter.get())) }
    }

    /// Says which thread machine code is about to run on, and forgets what was `written`.
    pub fn serve(&self, thread: &Thread) {
        self.written.borrow_mut().clear();
        self.thread.set(thread);
        self.thin_lock.set(monitor::thin_lock(thread));
    }

    /// Makes sure that compiled code can call `method`, whether that is compiled or not.
    pub fn make_callable(&self, method: &Method) {
        if method.machine_entry.get() == 0 {
            method.machine_entry.set(self.exit_routine());
        }
    }

    /// The index of the point that a call returns to.
    #[inline]
    pub fn point_at(&self, return_address: usize) -> usize {
        self.returns.borrow()[(return_address - self.memory.start()) / CALL_SPACING] as usize
    }

    fn place(&self, bytes: &[u8]) -> Option<Range<usize>> {
        let mut free = self.free.borrow_mut();
        let length = bytes.len().next_multiple_of(ALIGNMENT);
        let (&start, &end) = free.iter().find(|&(start, end)| end - start >= length)?;
        // SAFETY: no machine code is running while Rust code compiles, and none will return into this stretch.
        unsafe { self.memory.write(start, bytes) }.ok()?;
        free.remove(&start);
        free.extend((start + length < end).then_some((start + length, end)));
        Some(start..start + length)
    }

    pub(super) fn install(&'static self, bytes: &[u8], points: Vec<Point>) -> Option<MachineCode> {
        let stretch = self.place(bytes)?;
        let mut returns = self.returns.borrow_mut();
        let length = returns.len().max(stretch.end / CALL_SPACING + 1);
        returns.resize(length, 0);
        let add = |point: Point| {
            let offset = stretch.start + point.address;
            let is_entry = point.kind == PointKind::Entry;
            let index =
                self.points.borrow_mut().insert(Point { address: self.memory.start() + offset, ..point }) as u32;
            if !is_entry {
                returns[offset / CALL_SPACING] = index;
            }
            index
        };
        Some(MachineCode { cache: self, points: points.into_iter().map(add).collect(), stretch })
    }
}

/// One compiled translation. Dropping it frees its part of the cache.
pub struct MachineCode {
    cache: &'static CodeCache,
    stretch: Range<usize>,
    points: Box<[u32]>,
}

impl MachineCode {
    /// Where a call goes.
    pub fn start(&self) -> usize {
        self.cache.memory.start() + self.stretch.start
    }

    pub fn size(&self) -> usize {
        self.stretch.len()
    }

    /// The instructions at which it can be entered, each with the index of its point.
    pub fn entries(&self) -> impl Iterator<Item = (*const Instruction, u32)> {
        let points = self.cache.points.borrow();
        self.points.iter().filter_map(move |&index| {
            let point = &points[index as usize];
            (point.kind == PointKind::Entry).then_some((point.ip, index))
        })
    }
}

impl Drop for MachineCode {
    fn drop(&mut self) {
        self.cache.frees.update(|count| count + 1);
        for &index in &self.points {
            self.cache.points.borrow_mut().remove(index as usize);
        }
        let mut free = self.cache.free.borrow_mut();
        let Range { start, end } = self.stretch.clone();
        let end = free.remove(&end).unwrap_or(end);
        let start = free.range(..start).next_back().filter(|&(_, &its_end)| its_end == start).map_or(start, |it| *it.0);
        free.insert(start, end);
    }
}

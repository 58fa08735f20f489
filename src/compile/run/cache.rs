//! The code cache: the memory that machine code runs in, and the life of each piece of it.
//!
//! ```text
//! installed ── replaced by better code ──→ discarded ── a collection finds no frame of it ──→ freed
//!     └─────── a collection finds that something which it depends on is dead ─────────────────↗
//! ```

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use slab::Slab;

use super::enter::Ending;
use super::routines::Routines;
use super::{MachineCode, Point};
use crate::compile::build::outline::first_instruction;
use crate::compile::emit::assembler::EnterRoutine;
use crate::heap::Pause;
use crate::optimize::superinstructions::TO_MACHINE_CODE;
use crate::os::{CodeMemory, address_space};
use crate::runtime::method_area::member;
use crate::runtime::{Instruction, Method, Op, Thread, Vm};

/// When this much is in use, nothing more is compiled.
const CAPACITY: usize = 256 << 20;
/// Each piece of code starts on a line of the processor's cache.
const LINE: usize = 64;

const RECENT: usize = 509;

#[derive(Clone, Copy)]
struct Found {
    return_address: usize,
    code: *const MachineCode,
    point: *const Point,
}

pub struct CodeCache {
    memory: CodeMemory,
    /// The free stretches of `memory`: each start with its end.
    free: RefCell<BTreeMap<usize, usize>>,
    codes: RefCell<Slab<Rc<MachineCode>>>,
    /// For each line of `memory`, the key of its code.
    owners: RefCell<Vec<u32>>,
    /// The points that have been looked up lately. The same few keep coming.
    recent: Box<[Cell<Option<Found>>]>,
    /// The keys of the code that a collection may free: what is discarded, or has dependencies.
    watched: RefCell<Vec<usize>>,

    /// The addresses of the routines, and of their end.
    pub exit_routine: usize,
    pub call_routine: usize,
    leaf_routine: usize,
    enter_routine: usize,
    routines_end: usize,
    /// What an entry frame that stands for machine code is at.
    pub leave: [Instruction; 2],

    /// The thread that machine code is running on.
    pub thread: Cell<*const Thread>,
    /// How the code that is returning to the enter routine has ended.
    pub ending: Cell<Ending>,
}

thread_local! {
    /// A VM keeps to one thread of the system. None if the system refuses executable memory.
    static CACHE: OnceCell<Option<&'static CodeCache>> = const { OnceCell::new() };
}

pub fn make_callable(vm: &Vm, method: &Method) {
    if let Some(cache) = CodeCache::existing() {
        cache.make_callable(vm, method);
    }
}

pub fn forget_unmarked(vm: &Vm, pause: Pause) {
    let Some(cache) = CodeCache::existing() else { return };
    let mut watched = cache.watched.take();
    watched.retain(|&key| {
        let code = cache.codes.borrow()[key].clone();
        // A young collection does not look at the frames of all threads.
        let may_be_running = code.was_seen_running.take() || pause == Pause::Young;
        let may_be_needed = may_be_running || !code.is_discarded.get();
        // Code that is running has had these marked.
        let stays = may_be_needed && code.dependencies.iter().all(|&object| vm.heap.is_marked(object));
        if !stays {
            cache.discard(vm, &code);
            cache.release(&code);
        }
        stays
    });
    cache.watched.replace(watched);
}

impl CodeCache {
    /// The cache, once something has been compiled.
    #[inline]
    pub fn existing() -> Option<&'static CodeCache> {
        CACHE.with(|cache| cache.get().copied().flatten())
    }

    pub fn get_or_create(vm: &Vm) -> Option<&'static CodeCache> {
        CACHE.with(|cache| *cache.get_or_init(|| CodeCache::create(vm)))
    }

    fn create(vm: &Vm) -> Option<&'static CodeCache> {
        // The methods in there cannot be called from machine code yet.
        vm.inline_cache.clear(vm.classes.by_id.borrow().len());
        // Where address space is limited, threads need it more.
        let capacity = CAPACITY.min(((address_space::limit() / 32) as usize).next_multiple_of(1 << 20));
        let cache = Box::leak(Box::new(CodeCache {
            memory: CodeMemory::reserve(capacity).ok()?,
            free: RefCell::new(BTreeMap::from([(0, capacity)])),
            codes: RefCell::default(),
            owners: RefCell::default(),
            recent: vec![Cell::new(None); RECENT].into(),
            watched: RefCell::default(),
            exit_routine: 0,
            call_routine: 0,
            leaf_routine: 0,
            enter_routine: 0,
            routines_end: 0,
            leave: [Op::Leave; 2].map(Instruction::new),
            thread: Cell::new(std::ptr::null()),
            ending: Cell::default(),
        }));
        let routines = Routines::new(vm, std::ptr::from_mut(cache).expose_provenance())?;
        let Range { start, end } = cache.place(&routines.bytes)?;
        cache.exit_routine = start + routines.exit;
        cache.call_routine = start + routines.call;
        cache.leaf_routine = start + routines.leaf;
        cache.enter_routine = start + routines.enter;
        cache.routines_end = end;
        Some(cache)
    }

    pub fn enter_routine(&self) -> EnterRoutine {
        // SAFETY: `create` has put a function of that type there.
        unsafe { std::mem::transmute(std::ptr::with_exposed_provenance::<()>(self.enter_routine)) }
    }

    /// Makes sure that machine code can call `method`, whether that is compiled or not.
    pub fn make_callable(&self, vm: &Vm, method: &Method) {
        if method.machine_entry.get() == 0 {
            self.set_entry(vm, method, self.call_routine);
        }
    }

    fn set_entry(&self, vm: &Vm, method: &Method, address: usize) {
        let has_leaf = member::binding(vm, method).leaf.is_some();
        method.machine_entry.set(if has_leaf { self.leaf_routine } else { address });
        method.body_entry.set(address);
    }

    /// The code that a return address is in, and its point; none for the enter routine.
    ///
    /// # Safety
    /// The address must be that of a frame, and the result is good only while that is on its stack.
    #[inline]
    pub unsafe fn point_at<'a>(&self, return_address: usize) -> Option<(&'a MachineCode, &'a Point)> {
        if return_address < self.routines_end {
            return None;
        }
        let recent = &self.recent[return_address % RECENT];
        if recent.get().is_none_or(|found| found.return_address != return_address) {
            let key = self.owners.borrow()[(return_address - self.memory.start()) / LINE];
            let code = &self.codes.borrow()[key as usize];
            recent.set(Some(Found { return_address, code: Rc::as_ptr(code), point: code.point_at(return_address) }));
        }
        // SAFETY: code is not freed while it has a frame.
        recent.get().map(|found| unsafe { (&*found.code, &*found.point) })
    }

    /// Keeps a piece of code in memory, though its frame is about to end.
    pub fn share(&self, code: &MachineCode) -> Rc<MachineCode> {
        self.codes.borrow()[code.key].clone()
    }

    /// Returns the addresses that the bytes have got.
    fn place(&self, bytes: &[u8]) -> Option<Range<usize>> {
        let mut free = self.free.borrow_mut();
        let length = bytes.len().next_multiple_of(LINE);
        let (&start, &end) = free.iter().find(|&(start, end)| end - start >= length)?;
        // SAFETY: no machine code is running while Rust code compiles, and none will return into this stretch.
        unsafe { self.memory.write(start, bytes) }.ok()?;
        free.remove(&start);
        free.extend((start + length < end).then_some((start + length, end)));
        Some(self.memory.start() + start..self.memory.start() + start + length)
    }

    /// Puts pieces of code side by side into memory, each with its bytes. Says whether there was room.
    pub fn install(&self, vm: &Vm, pieces: Vec<(MachineCode, Vec<u8>)>) -> bool {
        let mut all_bytes = Vec::new();
        for (_, bytes) in &pieces {
            all_bytes.extend_from_slice(bytes);
            all_bytes.resize(all_bytes.len().next_multiple_of(LINE), 0);
        }
        let Some(Range { mut start, .. }) = self.place(&all_bytes) else { return false };
        for (code, bytes) in pieces {
            let end = start + bytes.len().next_multiple_of(LINE);
            let name = || code.translation().method.source_name();
            log::debug!("{start:x} {:x} {} from {}, {} nodes", bytes.len(), name(), code.start, code.nodes);
            log::trace!("{bytes:02x?}");
            self.open(vm, code, start..end);
            start = end;
        }
        true
    }

    /// Has calls, or the loop that it starts at, enter this code from now on.
    fn open(&self, vm: &Vm, code: MachineCode, addresses: Range<usize>) {
        let key = self.codes.borrow().vacant_key();
        let lines = (addresses.start - self.memory.start()) / LINE..(addresses.end - self.memory.start()) / LINE;
        let mut owners = self.owners.borrow_mut();
        let length = owners.len().max(lines.end);
        owners.resize(length, 0);
        owners[lines].fill(key as u32);
        let code = Rc::new(MachineCode { addresses, key, ..code });
        self.codes.borrow_mut().insert(code.clone());
        self.watched.borrow_mut().extend((!code.dependencies.is_empty()).then_some(key));

        let translation = code.translation();
        if let Some(earlier) = translation.tier.code_from(code.start) {
            self.watched.borrow_mut().extend(earlier.dependencies.is_empty().then_some(earlier.key));
            self.discard(vm, &earlier);
        }
        translation.instructions[code.start].dispatch.set(TO_MACHINE_CODE);
        if code.start == first_instruction(translation) {
            self.set_entry(vm, &translation.method, code.addresses.start);
        }
        translation.tier.entries.borrow_mut().push(code.clone());
    }

    fn discard(&self, vm: &Vm, code: &MachineCode) {
        if code.is_discarded.replace(true) {
            return;
        }
        let translation = code.translation();
        translation.tier.entries.borrow_mut().retain(|other| other.key != code.key);
        translation.instructions[code.start].leave_machine_code();
        if code.start == first_instruction(translation) {
            self.set_entry(vm, &translation.method, self.call_routine);
        }
    }

    fn release(&self, code: &MachineCode) {
        self.codes.borrow_mut().remove(code.key);
        self.recent.iter().for_each(|found| found.set(None));
        let mut free = self.free.borrow_mut();
        let start = code.addresses.start - self.memory.start();
        let end = code.addresses.end - self.memory.start();
        let end = free.remove(&end).unwrap_or(end);
        let start = free.range(..start).next_back().filter(|&(_, &its_end)| its_end == start).map_or(start, |it| *it.0);
        free.insert(start, end);
    }
}

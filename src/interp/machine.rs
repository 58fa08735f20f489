//! What the loop keeps in the processor's registers, and the small steps that its instructions are made of.
//!
//! # Safety
//! The unsafe functions here all ask the same. Their registers, offsets and pointers must be those of the machine's
//! current instruction, and each object one that the instruction has read. The verifier and the translator have seen to
//! it that these are in bounds and of the right type.
#![expect(unsafe_op_in_unsafe_fn, reason = "all of them pass on the one promise above")]

use std::cell::Cell;
use std::rc::Rc;

use super::frame::{Frame, Stack, native_arguments};
use crate::compile;
use crate::heap::{self, ClassId, ELEMENTS, LENGTH, LOCK_WORD, Plain, Ref, SMALL_BYTES, Slot};
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{
    CacheKey, Class, Instruction, Method, OBJECT_ARRAY, Pointer, Reg, THIN_COUNT, THIN_ONE, Thread, VirtualSite, Vm,
};

/// Why the loop has stopped. The current instruction has had no effect yet.
/// As wide as a reference, or the compiler would pack the two into one register and unpack them again.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Stop {
    /// This is not the instruction's common case.
    Slow,
    Null,
    DivisionByZero,
    /// The thread's `bad_access` has the index and the array, which may also be null.
    OutOfBounds,
    OutOfFuel,
    /// Machine code can take over from here.
    Compiled,
    /// The instruction has thrown in machine code. The exception is in the thread's `thrown`, and needs a handler.
    Thrown,
}

pub type Outcome<T = ()> = Result<T, Stop>;

/// Tells the compiler to keep this path out of the way.
#[inline(always)]
pub fn rarely<T>(stop: Stop) -> Outcome<T> {
    std::hint::cold_path();
    Err(stop)
}

pub struct Machine<'a> {
    pub ip: *const Instruction,
    /// Control has left the superinstruction that it was in.
    pub has_jumped: bool,
    pub registers: *mut Slot,
    heap: *mut u8,
    frame: *mut Frame,
    fuel: u32,
    thin_lock: u32,
    thread: &'a Thread,
    vm: &'a Vm,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn at_top_of(stack: Stack<'a>) -> Machine<'a> {
        let thread = stack.0;
        let vm = stack.0.vm;
        let top = stack.top();
        Machine {
            ip: top.ip.get(),
            has_jumped: false,
            registers: top.registers,
            heap: vm.heap.base(),
            frame: stack.top_pointer(),
            fuel: thread.fuel.get(),
            thin_lock: monitor::thin_lock(thread),
            thread,
            vm,
        }
    }

    #[inline(always)]
    pub fn write_back(&self, stack: Stack) {
        self.frame().ip.set(self.ip);
        self.thread.depth.set((stack.end().addr() - self.frame.addr()) / size_of::<Frame>());
        self.thread.fuel.set(self.fuel);
    }
}

impl<T> Pointer<T> {
    #[inline(always)]
    pub unsafe fn get<'a>(self) -> &'a T {
        // SAFETY: the instruction's resolution keeps its target alive.
        unsafe { &*self.0 }
    }
}

// Registers
impl Machine<'_> {
    #[inline(always)]
    pub unsafe fn get<T: Plain>(&self, reg: Reg) -> T {
        const { assert!(cfg!(target_endian = "little"), "a narrow value is the first bytes of its register") };
        // SAFETY: the frame was pushed with room for all the registers that its code names.
        unsafe { *self.registers.add(reg.index()).cast() }
    }

    #[inline(always)]
    pub unsafe fn set(&self, reg: Reg, value: impl Into<Slot>) {
        // SAFETY: as in `get`.
        unsafe { *self.registers.add(reg.index()) = value.into() }
    }

    #[inline(always)]
    pub unsafe fn slot(&self, reg: Reg) -> Slot {
        Slot(self.get(reg))
    }

    #[inline(always)]
    pub unsafe fn int(&self, reg: Reg) -> i32 {
        self.get(reg)
    }

    #[inline(always)]
    pub unsafe fn long(&self, reg: Reg) -> i64 {
        self.get(reg)
    }

    #[inline(always)]
    pub unsafe fn float(&self, reg: Reg) -> f32 {
        self.get(reg)
    }

    #[inline(always)]
    pub unsafe fn double(&self, reg: Reg) -> f64 {
        self.get(reg)
    }

    #[inline(always)]
    pub unsafe fn object(&self, reg: Reg) -> Ref {
        self.get(reg)
    }

    #[inline(always)]
    pub unsafe fn check_null(&self, reg: Reg) -> Outcome {
        if self.object(reg).is_null() { rarely(Stop::Null) } else { Ok(()) }
    }

    /// Divides, or takes the remainder.
    #[inline(always)]
    pub unsafe fn divide<T: Plain + Default + PartialEq>(
        &self,
        dst: Reg,
        lhs: Reg,
        rhs: Reg,
        operator: fn(T, T) -> T,
    ) -> Outcome {
        if self.get::<T>(rhs) == T::default() {
            return rarely(Stop::DivisionByZero);
        }
        self.set(dst, operator(self.get(lhs), self.get(rhs)));
        Ok(())
    }
}

// Objects. The heap starts with zeros, so null reads as an object of no class, and as an array of no length.
impl Machine<'_> {
    /// The cell's number counts from the start of the heap, which is where null points.
    #[inline(always)]
    pub unsafe fn static_field(&self, cell: u32) -> &Cell<u64> {
        // SAFETY: the cell is inside a mirror, which the running code keeps alive.
        unsafe { self.at(Ref::NULL, u64::from(cell) * 8) }
    }

    #[inline(always)]
    pub unsafe fn at<T: Plain>(&self, object: Ref, offset: impl Into<u64>) -> &Cell<T> {
        let offset = offset.into();
        if cfg!(debug_assertions) {
            self.vm.heap.check_bounds(object, offset as usize + size_of::<T>());
        }
        // SAFETY: the verifier has checked that the object has such a field, and the collector has kept the object.
        unsafe { &*self.heap.add(object.0 as usize * 8).add(offset as usize).cast() }
    }

    #[inline(always)]
    pub unsafe fn field<T: Plain>(&self, object: Reg, offset: u32) -> Outcome<&Cell<T>> {
        self.check_null(object)?;
        Ok(self.at(self.object(object), offset))
    }

    #[inline(always)]
    pub unsafe fn put_reference(&self, object: Reg, offset: u32, value: Ref) -> Outcome {
        let holder = self.object(object);
        self.field(object, offset)?.set(value);
        self.vm.heap.write_barrier_unchecked(holder, 0);
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn class_id(&self, object: Ref) -> ClassId {
        self.at(object, 0u32).get()
    }

    #[inline(always)]
    pub unsafe fn length(&self, array: Reg) -> Outcome<i32> {
        Ok(self.field(array, LENGTH)?.get())
    }

    #[inline(always)]
    pub unsafe fn element<T: Plain>(&self, array: Reg, index: Reg) -> Outcome<&Cell<T>> {
        self.element_of(self.get(array), self.int(index))
    }

    #[inline(always)]
    pub unsafe fn element_of<T: Plain>(&self, array: Ref, index: i32) -> Outcome<&Cell<T>> {
        if index as u32 >= self.at(array, LENGTH).get() {
            self.thread.bad_access.set((array, index));
            return rarely(Stop::OutOfBounds);
        }
        Ok(self.at(array, u64::from(ELEMENTS) + u64::from(index as u32) * size_of::<T>() as u64))
    }

    #[inline(always)]
    pub unsafe fn store_reference(&self, array: Reg, index: Reg, value: Ref) -> Outcome {
        let element = self.element(array, index)?;
        let object = self.object(array);
        let array = self.class_id(object);
        self.instruction().observed.note_class(array);
        let is_known = || self.vm.inline_cache.get(CacheKey::of_array(array), self.class_id(value)).is_some();
        if array != OBJECT_ARRAY
            && !value.is_null()
            && !is_known()
            && !test_element(self.vm, array, self.class_id(value))
        {
            return rarely(Stop::Slow);
        }
        element.set(value);
        self.vm.heap.write_barrier_unchecked(object, ELEMENTS as usize + self.int(index) as usize * size_of::<Ref>());
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn is_instance(&self, object: Ref, class: &Class) -> bool {
        let id = self.class_id(object);
        self.instruction().observed.note_class(id);
        !object.is_null() && is_subtype(self.vm, id, class)
    }

    #[inline(always)]
    pub unsafe fn allocate(&self, class: u32, bytes: usize) -> Outcome<Ref> {
        if bytes > SMALL_BYTES {
            return rarely(Stop::Slow);
        }
        self.vm.heap.allocate(ClassId(class), bytes).ok_or(Stop::Slow)
    }

    /// A negative length reads as one that is too large for the fast path.
    #[inline(always)]
    pub unsafe fn allocate_array(&self, class: u32, length: u32, shift: u8) -> Outcome<Ref> {
        let array = self.allocate(class, heap::array_bytes(length as usize, 1 << shift))?;
        self.at(array, LENGTH).set(length);
        Ok(array)
    }

    #[inline(always)]
    pub unsafe fn enter_monitor(&self, object: Reg) -> Outcome {
        let word = self.field::<u32>(object, LOCK_WORD)?;
        match word.get() {
            0 => word.set(self.thin_lock),
            bits if bits.wrapping_sub(self.thin_lock) < THIN_COUNT && bits & !THIN_COUNT == self.thin_lock => {
                word.set(bits + THIN_ONE)
            }
            _ if monitor::try_enter(self.thread, self.get(object), 1) => {}
            _ => return rarely(Stop::Slow),
        }
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn exit_monitor(&self, object: Reg) -> Outcome {
        let word = self.field::<u32>(object, LOCK_WORD)?;
        match word.get() {
            bits if bits == self.thin_lock => word.set(0),
            bits if bits & !THIN_COUNT == self.thin_lock => word.set(bits - THIN_ONE),
            _ if monitor::try_exit(self.thread, self.get(object)) => {}
            _ => return rarely(Stop::Slow),
        }
        Ok(())
    }
}

// Control. The loop steps to the next instruction after each one, so these leave `ip` one short of their target.
impl Machine<'_> {
    #[inline(always)]
    fn frame(&self) -> &Frame {
        // SAFETY: it points to the top frame.
        unsafe { &*self.frame }
    }

    #[inline(always)]
    pub unsafe fn instruction<'a>(&self) -> &'a Instruction {
        // SAFETY: control never leaves a translation but by a call or a return.
        unsafe { &*self.ip }
    }

    /// Keeps the Rust compiler from letting several instructions share one ending, and so one jump (see `dispatch`).
    #[inline(always)]
    pub fn end_dispatch(&mut self) {
        #[cfg(not(target_arch = "wasm32"))]
        // SAFETY: it is empty.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) self.ip, options(nostack, preserves_flags, readonly))
        };
    }

    #[inline(always)]
    pub fn no_fast_path(&mut self) -> Outcome {
        self.end_dispatch();
        rarely(Stop::Slow)
    }

    #[inline(always)]
    pub fn announce(&self) -> Outcome {
        if self.vm.wants_announcements.get() { Err(Stop::Slow) } else { Ok(()) }
    }

    #[inline(always)]
    fn burn_fuel(&mut self) -> Outcome {
        self.has_jumped = true;
        self.fuel -= 1;
        if self.fuel == 0 {
            self.ip = self.ip.wrapping_add(1);
            return rarely(Stop::OutOfFuel);
        }
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn jump(&mut self, jump: i32) -> Outcome {
        self.ip = self.ip.wrapping_byte_offset(jump as isize);
        self.burn_fuel()
    }

    #[inline(always)]
    pub unsafe fn jump_if(&mut self, condition: bool, jump: i32) -> Outcome {
        if condition {
            self.instruction().observed.count_branch(true);
            return self.jump(jump);
        }
        self.instruction().observed.count_branch(false);
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn call(&mut self, method: &Method, dst: Reg, base: Reg, first: Slot) -> Outcome {
        let registers = self.registers.wrapping_add(base.index());
        if registers.addr() + method.stack_needed.get() > self.frame.addr() {
            return rarely(Stop::Slow);
        }
        method.calls.update(|calls| calls.wrapping_add(1));
        self.set(base, first);
        self.frame().ip.set(self.ip);
        // SAFETY: there is room for the record. Its `ip` is written before anything reads it.
        unsafe {
            self.frame = self.frame.sub(1);
            (*self.frame).method = method;
            (*self.frame).registers = registers;
            (*self.frame).result = dst;
        }
        self.registers = registers;
        self.ip = method.entry.get().wrapping_sub(1);
        self.burn_fuel()
    }

    /// Pops the frame, and says where the caller wants the result.
    #[inline(always)]
    pub unsafe fn leave(&mut self) -> Reg {
        let result = self.frame().result;
        self.has_jumped = true;
        self.frame = self.frame.wrapping_add(1);
        self.registers = self.frame().registers;
        self.ip = self.frame().ip.get();
        result
    }

    #[inline(always)]
    pub unsafe fn return_value(&mut self, value: Slot) {
        let result = self.leave();
        self.set(result, value);
    }

    /// The method that a virtual call reaches, unless the receiver's class has yet to select it.
    #[inline(always)]
    pub unsafe fn target<'a>(&self, site: &VirtualSite, receiver: Ref) -> Option<&'a Method> {
        let id = self.class_id(receiver);
        site.receivers.count(id);
        let target = cached_target(self.vm, site, id);
        // SAFETY: the receiver's class is loaded, and so is the method that it has selected.
        unsafe { std::ptr::with_exposed_provenance::<Method>(target).as_ref() }
    }

    /// Tries the leaf of `method`, whose arguments lie from `base` on.
    #[inline(always)]
    pub unsafe fn leaf(&mut self, method: &Method, base: Reg) -> Option<Slot> {
        // SAFETY: the arguments are registers of this frame, and a leaf cannot reach the stack to change them.
        let arguments = unsafe { native_arguments(method, self.registers.add(base.index())) };
        let result = method.binding.get()?.leaf?(self.vm, arguments);
        if scheduler::owes_fuel(self.thread) {
            std::hint::cold_path();
            self.fuel = 1;
        }
        result
    }

    #[inline(always)]
    pub unsafe fn current_method<'a>(&self) -> &'a Method {
        Pointer(self.frame().method).get()
    }
}

/// The class of an object that exists.
#[inline(always)]
unsafe fn class_by_id(vm: &Vm, id: ClassId) -> &Class {
    // SAFETY: such a class is in the table, and the loop never changes the table.
    unsafe { (&*vm.classes.by_id.as_ptr()).get_unchecked(id.0 as usize).as_deref().unwrap_unchecked() }
}

/// `id` must be the class of an object that exists.
#[inline(always)]
pub unsafe fn is_subtype(vm: &Vm, id: ClassId, class: &Class) -> bool {
    vm.inline_cache.get(class.cache_key, id).unwrap_or_else(|| test_subtype(vm, id, class)) != 0
}

#[cold]
#[inline(never)]
unsafe fn test_subtype(vm: &Vm, id: ClassId, class: &Class) -> usize {
    let is_subtype = class_by_id(vm, id).is_subtype_of(class).into();
    vm.inline_cache.set(class.cache_key, id, is_subtype);
    is_subtype
}

/// Whether an array of one class can hold an object of another. Only a yes is worth remembering.
#[cold]
#[inline(never)]
pub unsafe fn test_element(vm: &Vm, array: ClassId, id: ClassId) -> bool {
    let fits = class_by_id(vm, array).component.as_ref().is_some_and(|it| class_by_id(vm, id).is_subtype_of(it));
    if fits {
        vm.inline_cache.set(CacheKey::of_array(array), id, 1);
    }
    fits
}

/// The address of the method that `site` reaches; 0 if the receiver is null or its class has not selected one yet.
#[inline(always)]
pub unsafe fn cached_target(vm: &Vm, site: &VirtualSite, id: ClassId) -> usize {
    vm.inline_cache.get(site.cache_key, id).unwrap_or_else(|| find_target(vm, site, id))
}

#[cold]
#[inline(never)]
unsafe fn find_target(vm: &Vm, site: &VirtualSite, id: ClassId) -> usize {
    let Some(method) = (id != ClassId::default()).then(|| site.selected_by(class_by_id(vm, id))).flatten() else {
        return 0;
    };
    let target = Rc::as_ptr(method).expose_provenance();
    compile::make_callable(vm, method);
    vm.inline_cache.set(site.cache_key, id, target);
    target
}

//! Fields and methods.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use super::sparse_table::SparseTable;
use crate::classfile::{self, Access, ClassFile, Instruction, Kind, access, decode, descriptor};
use crate::heap::{Ref, Slot};
use crate::os::memory::Warrant;
use crate::runtime::{CacheKey, Class, InTraces, Resolution, Result, Thread, Translation, Vm};

#[derive(Clone)]
pub struct Field {
    /// The class that declares it, and its place among that class's fields.
    pub class: Rc<Class>,
    pub index: usize,
}

impl Field {
    pub fn info(&self) -> &classfile::Field {
        &self.class.file().fields[self.index]
    }

    pub fn name(&self) -> &str {
        self.class.file().pool.utf8(self.info().name)
    }

    pub fn descriptor(&self) -> &str {
        self.class.file().pool.utf8(self.info().descriptor)
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.descriptor())
    }

    pub fn access(&self) -> Access {
        self.info().access
    }

    pub fn offset(&self) -> u32 {
        self.class.field_offsets[self.index]
    }
}

/// A method's arguments, one slot each, the receiver first.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub slots: &'a [Slot],
    /// Only the class library's methods are bound to natives, so the addresses among these are to be trusted.
    pub warrant: Warrant,
}

impl Arguments<'_> {
    #[inline]
    pub fn get<T: From<Slot>>(self, index: usize) -> T {
        self.slots[index].get()
    }

    #[inline]
    pub fn object(self, index: usize) -> Ref {
        self.get(index)
    }

    #[inline]
    pub fn int(self, index: usize) -> i32 {
        self.get(index)
    }

    #[inline]
    pub fn long(self, index: usize) -> i64 {
        self.get(index)
    }
}

/// The body of a native method. Every reference that it receives, reads or allocates stays alive until it returns.
pub type Native = fn(&Thread, Arguments) -> Result<Slot>;

/// A Rust function for a method's common case, which runs without a frame. It cannot throw, block or collect: it gives up
/// instead, before it has changed anything, and the method itself runs.
pub type Leaf = fn(&Vm, Arguments) -> Option<Slot>;

/// The Rust functions that stand behind a method of the library.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    pub native: Option<Native>,
    pub leaf: Option<Leaf>,
}

/// A method is bound when it is first needed (JVMS 5.6), and most never are.
pub fn binding(vm: &Vm, method: &Method) -> Binding {
    *method.binding.get_or_init(|| match method.class().is_library() {
        true => vm.natives.bind(&method.file, &method.info),
        false => Binding::default(),
    })
}

/// The fields stay in this order, so what a call needs lies together in the processor's cache.
#[repr(C)]
pub struct Method {
    /// The first instruction of its translation.
    pub entry: Cell<*const super::code::Instruction>,
    /// How many bytes of stack a call needs. Until the method is translated this is more than there can be, so one
    /// check finds both the first call and an overflow.
    pub stack_needed: Cell<usize>,
    /// How often the loop has called it.
    pub calls: Cell<u32>,
    /// How many values it takes, with the receiver.
    pub argument_count: u16,
    pub access: Access,
    /// Where a call from machine code goes; 0 until there is such a call. It goes on to the second if a leaf gives up.
    pub machine_entry: Cell<usize>,
    pub body_entry: Cell<usize>,
    /// Filled in by [`binding`].
    pub binding: OnceCell<Binding>,
    pub translation: RefCell<Option<Rc<Translation>>>,
    /// What its instructions have been resolved to, by position.
    pub resolutions: RefCell<SparseTable<Resolution>>,

    pub class: Weak<Class>,
    pub file: Arc<ClassFile>,
    pub info: classfile::Method,
    pub code: Option<classfile::Code>,
    /// Its place among its class's methods.
    pub index: u16,
    pub is_finalizing_copy: bool,
    pub selector: Selector,
    /// What does a receiver's class select for it?
    pub cache_key: OnceCell<CacheKey>,
    pub in_traces: OnceCell<InTraces>,
    /// See `memory/finalization.rs`.
    pub finalizing_copy: OnceCell<Rc<Method>>,
    pub this: Weak<Method>,
}

/// Where a receiver's class remembers what it selects for a method.
#[derive(Clone, Copy)]
pub enum Selector {
    /// At this index, in every subclass.
    Virtual(u32),
    /// At the method's own index, counted from where the class keeps this interface.
    Interface(crate::heap::ClassId),
}

impl Method {
    pub const UNTRANSLATED: usize = usize::MAX / 4;

    pub fn shared(self) -> Rc<Method> {
        Rc::new_cyclic(|this| Method { this: this.clone(), ..self })
    }

    pub fn to_rc(&self) -> Rc<Method> {
        self.this.upgrade().expect("every method is shared")
    }

    pub fn class(&self) -> Rc<Class> {
        self.class.upgrade().expect("a method is not used after its class is unloaded")
    }

    #[inline]
    pub fn name(&self) -> &str {
        self.file.pool.utf8(self.info.name)
    }

    #[inline]
    pub fn descriptor(&self) -> &str {
        self.file.pool.utf8(self.info.descriptor)
    }

    pub fn argument_kinds(&self) -> impl Iterator<Item = Kind> {
        descriptor::argument_kinds(self.descriptor(), self.access.is_static())
    }

    pub fn return_kind(&self) -> Kind {
        descriptor::return_kind(self.descriptor())
    }

    pub fn is_synchronized(&self) -> bool {
        self.access.has(access::SYNCHRONIZED)
    }

    pub fn is_constructor(&self) -> bool {
        self.name() == "<init>"
    }

    /// Whether it runs its own bytecode, and not a Rust function.
    pub fn runs_bytecode(&self, vm: &Vm) -> bool {
        self.code.is_some() && binding(vm, self).native.is_none()
    }

    /// Empty for an abstract or native method.
    pub fn bytecode(&self) -> &[u8] {
        self.code.as_ref().map_or(&[], |code| self.file.bytecode(code))
    }

    pub fn instruction_at(&self, pc: u16) -> Option<Instruction> {
        decode(self.bytecode(), pc.into()).ok().map(|(instruction, _)| instruction)
    }

    pub fn resolution_at(&self, pc: u16) -> Option<Resolution> {
        self.resolutions.borrow().get(pc).cloned()
    }

    /// Frees its translation. No frame may be running it, and no code that calls it may run again.
    pub fn forget_code(&self) {
        self.stack_needed.set(Method::UNTRANSLATED);
        self.translation.take();
        self.resolutions.take();
    }

    /// As error messages name it: `void p.C.run(int)`.
    pub fn source_name(&self) -> String {
        descriptor::source_method(self.file.name(), self.name(), self.descriptor())
    }

    /// Whether a method of the library has one of the JDK's marker annotations, such as `CallerSensitive`.
    pub fn is_marked(&self, annotation: &str) -> bool {
        self.class().is_library() && self.file.has_marker(self.info.attributes, annotation)
    }
}

//! The library's classes that the VM itself uses, and the start of a VM, which loads the first of them.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::throw;
use crate::heap::Ref;
use crate::runtime::lifecycle::{initialization, loading};
use crate::runtime::method_area::arrays;
use crate::runtime::{Class, InitCause, LoadReason, Method, Result, Thread};

/// The classes and fields that the VM itself uses all the time. Both libraries name them alike.
pub struct Known {
    pub object: Rc<Class>,
    pub class: Rc<Class>,
    pub string: Rc<Class>,
    pub string_value: u32,
    pub string_coder: u32,
    pub string_hash: u32,
    pub throwable_backtrace: u32,
    pub throwable_depth: u32,
    pub throwable_cause: u32,
    pub throwable_message: u32,
    /// The first of each of the commonest exceptions.
    pub blanks: [Cell<Ref>; 4],
    /// `StringBuilder`'s `value`, `coder` and `count`, once there is one.
    pub builder_fields: OnceCell<[u32; 3]>,
    /// `Reference`'s `referent`, likewise.
    pub referent: OnceCell<u32>,
    /// For each `Kind`, the `valueOf` of its box, likewise.
    pub value_of: [OnceCell<Rc<Method>>; 10],
}

/// One of the classes that every library has.
pub fn library_class(thread: &Thread, name: &str) -> Result<Rc<Class>> {
    loading::load(thread, &thread.vm.boot_loader, name, LoadReason::Request)
}

/// One of the library's classes, ready for use.
pub fn initialized_class(thread: &Thread, name: &str) -> Result<Rc<Class>> {
    let class = library_class(thread, name)?;
    initialization::initialize(thread, &class, InitCause::Reflection)?;
    Ok(class)
}

/// Starts the VM up (JVMS 5.2), short of the main class.
pub fn boot(thread: &Thread) -> Result<()> {
    let vm = thread.vm;
    let load = |name| loading::load(thread, &vm.boot_loader, name, LoadReason::Request);
    let object = load("java/lang/Object")?;
    let class = load("java/lang/Class")?;
    let string = load("java/lang/String")?;
    let throwable = load("java/lang/Throwable")?;
    let known = Known {
        string_value: string.offset_of("value"),
        string_coder: string.offset_of("coder"),
        string_hash: string.offset_of("hash"),
        throwable_backtrace: throwable.offset_of("backtrace"),
        throwable_depth: throwable.offset_of("depth"),
        throwable_cause: throwable.offset_of("cause"),
        throwable_message: throwable.offset_of("detailMessage"),
        blanks: Default::default(),
        builder_fields: OnceCell::new(),
        referent: OnceCell::new(),
        value_of: Default::default(),
        object,
        class,
        string,
    };
    assert!(vm.known.set(known).is_ok(), "a VM boots once");
    arrays::create_primitive_classes(thread)?;
    vm.library.boot(thread)?;
    throw::prepare_errors(thread)?;
    vm.is_booted.set(true);
    Ok(())
}

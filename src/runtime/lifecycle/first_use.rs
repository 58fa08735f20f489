//! The five ways for code to use a class: `getstatic`, `putstatic`, `invokestatic`, `new`, and making an array.
//!
//! The first four are *active* uses: they initialize the class (JVMS 5.5). That is needed only once, so each starts
//! out as an `Op::Unresolved`. The loop has no fast path for that, and its first run comes here. Then the instruction
//! is overwritten by one that knows the answer. Textbooks call this *quickening*.
//!
//! ```text
//! bytecode                     first run (below)              becomes         which does only (interp/run.rs)
//! ---------------------------  -----------------------------  --------------  -------------------------------
//! getstatic Single.counter2    resolve, initialize Single     GetStatic       dst = heap[cell]
//! putstatic Single.counter2    resolve, initialize Single     PutStatic       heap[cell] = src
//! invokestatic Single.instance resolve, initialize Single     InvokeStatic    push a frame for `method`
//! new Single                   resolve, initialize Single     New             take `bytes` from the heap
//! anewarray Single             resolve, and no more           NewArray        take room for `length` elements
//! newarray int                 nothing: it names no class     NewArray        the same, from the start
//! ```
//!
//! So the second time that the same `getstatic` runs, it checks nothing, because it is no longer a `getstatic`. Its
//! `cell` is where `counter2` is stored: inside `Single`'s mirror, its `Class` object (see the picture in `mirror.rs`).
//! If the field is `final`, the instruction even becomes a `Const` with the value.
//!
//! While `Single` is *being* initialized, an instruction that uses it is carried out but not overwritten: another thread
//! must still wait there, and the initialization may yet fail. So it goes with the constructor's `counter2++`. Only
//! `Single`'s own static methods, such as `<clinit>`, are overwritten at once, since whoever runs one is past the check.
//!
//! The way here is from `first_run` in `interp/slow.rs` through `first_run.rs`, and `translate/quicken.rs` makes the new
//! instruction. `RUST_LOG=program=trace` shows all this happen.

use std::rc::Rc;

use super::{first_run, initialization, resolution};
use crate::classfile::Kind;
use crate::heap::Slot;
use crate::runtime::method_area::arrays;
use crate::runtime::{
    Class, Event, Field, FirstRun, Flaw, InitCause, Method, Mismatch, NoInitReason, Resolution, Result, Thread,
};

// In each function, `method` has the instruction, and `index` is that instruction's entry in the constant pool.
pub fn first_getstatic(thread: &Thread, method: &Method, index: u16) -> Result<FirstRun> {
    let class = &method.class();
    let field = first_run::accessed_field(thread, class, index, true)?;
    let owner = &field.class;
    initialize_owner(thread, class, index, owner, InitCause::GetStatic)?;

    let value = thread.vm.read(owner.prepared_mirror(), field.offset(), field.kind());
    thread.tell(Event::StaticRead(&field));
    if field.is_constant() && field.kind() == Kind::Reference {
        // The code will hold it, even if `Unsafe` overwrites the field.
        class.keep(value.get());
    }
    let resolution =
        if field.is_constant() { Resolution::Constant(value) } else { Resolution::GetStatic { cell: field.cell() } };
    Ok(FirstRun { resolution, is_permanent: needs_no_more_checks(thread, method, owner) })
}

pub fn first_putstatic(thread: &Thread, method: &Method, index: u16, value: Slot) -> Result<FirstRun> {
    let class = &method.class();
    let field = first_run::accessed_field(thread, class, index, true)?;
    first_run::check_final_write(thread, method, &field)?;
    let owner = &field.class;
    initialize_owner(thread, class, index, owner, InitCause::PutStatic)?;

    thread.tell(Event::StaticWrite(&field, value));
    // A view must also see what some later initializer writes, so a store that it watches stays slow.
    let is_permanent = needs_no_more_checks(thread, method, owner) && !is_watching(thread, owner);
    Ok(FirstRun { resolution: Resolution::PutStatic { cell: field.cell() }, is_permanent })
}

pub fn first_invokestatic(thread: &Thread, method: &Method, index: u16) -> Result<FirstRun> {
    let class = &method.class();
    let target = resolution::resolve_method(thread, class, index)?;
    if !target.access.is_static() {
        Mismatch::of(&target.class(), Flaw::NotStatic).in_member(target.name(), target.descriptor()).tell(thread);
        return Err(resolution::incompatible(thread, format!("Expected static method '{}'", target.source_name())));
    }
    let owner = target.class();
    initialize_owner(thread, class, index, &owner, InitCause::InvokeStatic)?;

    let resolution =
        first_run::polymorphic_resolution(thread, class, index, &target)?.unwrap_or(Resolution::Direct(target));
    Ok(FirstRun { resolution, is_permanent: needs_no_more_checks(thread, method, &owner) })
}

pub fn first_new(thread: &Thread, method: &Method, index: u16) -> Result<FirstRun> {
    let target = resolution::resolve_class(thread, &method.class(), index)?;
    if target.access.is_abstract() {
        Mismatch::of(&target, if target.is_interface() { Flaw::Interface } else { Flaw::Abstract }).tell(thread);
        return Err(thread.throw("java/lang/InstantiationError", target.java_name()));
    }
    initialization::initialize(thread, &target, InitCause::New)?;

    let is_permanent = needs_no_more_checks(thread, method, &target);
    Ok(FirstRun { resolution: Resolution::New(target), is_permanent })
}

/// A *passive* use: the element's class is loaded, but not initialized.
pub fn first_anewarray(thread: &Thread, method: &Method, index: u16) -> Result<FirstRun> {
    let array = arrays::array_of(thread, &resolution::resolve_class(thread, &method.class(), index)?)?;
    Ok(FirstRun { resolution: Resolution::NewArray(passive_array(thread, array)), is_permanent: true })
}

/// Only the class that declares a static member is initialized, whichever subclass the instruction names.
fn initialize_owner(thread: &Thread, class: &Rc<Class>, index: u16, owner: &Rc<Class>, cause: InitCause) -> Result<()> {
    initialization::initialize(thread, owner, cause)?;
    thread.tell(Event::StaticUse(class, index));
    Ok(())
}

/// Whether an instruction in `method` can do without the steps of JVMS 5.5 for `class` from now on. In a static
/// method of that class it can at once: whoever runs one has been through those steps to call it.
fn needs_no_more_checks(thread: &Thread, method: &Method, class: &Class) -> bool {
    class.is_initialized()
        || (method.access.is_static() && method.class().id == class.id && !is_watching(thread, class))
}

pub fn passive_array(thread: &Thread, array: Rc<Class>) -> Rc<Class> {
    thread.tell(Event::PassiveUse(&thread.vm.classes.get(array.element().id), NoInitReason::Array));
    array
}

fn is_watching(thread: &Thread, class: &Class) -> bool {
    thread.vm.observer.as_ref().is_some_and(|observer| observer.is_watching(class))
}

impl Field {
    /// The heap cell of a static field.
    pub fn cell(&self) -> u32 {
        self.class.prepared_mirror().0 + self.offset() / 8
    }

    /// `System.setOut` changes a final field, and before Java 9 so could any method of the field's class.
    fn is_constant(&self) -> bool {
        self.class.is_initialized()
            && self.access().is_final()
            && self.class.file().major_version >= 53
            && &*self.class.name != "java/lang/System"
    }
}

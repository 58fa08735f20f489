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
//! The way here is from `first_run` in `interp/slow.rs` through `site.rs`, and `translate/quicken.rs` makes the new
//! instruction. `RUST_LOG=program=trace` shows all this happen.

use std::rc::Rc;

use super::{Class, Field, FirstRun, Method, Resolution, Result, Thread};
use crate::classfile::Kind;
use crate::events::{InitCause, NoInitReason, What};
use crate::heap::Slot;

// In each function, `method` has the instruction, and `index` is that instruction's entry in the constant pool.
impl Thread {
    pub(super) fn first_getstatic(&self, method: &Method, index: u16) -> Result<FirstRun> {
        let class = &method.class();
        let field = self.accessed_field(class, index, true)?;
        let owner = &field.class;
        self.initialize_owner(class, index, owner, InitCause::GetStatic)?;

        let value = self.vm.read(owner.prepared_mirror(), field.offset(), field.kind());
        if !owner.is_initialized() {
            self.report_read(&field, value);
        }
        if field.is_constant() && field.kind() == Kind::Reference {
            // The code will hold it, even if `Unsafe` overwrites the field.
            class.keep(value.get());
        }
        let resolution = if field.is_constant() {
            Resolution::Constant(value)
        } else {
            Resolution::GetStatic { cell: field.cell() }
        };
        Ok(FirstRun { resolution, is_permanent: self.needs_no_more_checks(method, owner) })
    }

    pub(super) fn first_putstatic(&self, method: &Method, index: u16, value: Slot) -> Result<FirstRun> {
        let class = &method.class();
        let field = self.accessed_field(class, index, true)?;
        self.check_final_write(method, &field)?;
        let owner = &field.class;
        self.initialize_owner(class, index, owner, InitCause::PutStatic)?;

        if self.vm.scheduler.initializing.get() > 0 {
            self.report_write(&field, value);
        }
        // A view must also see what some later initializer writes, so a store that it watches stays slow.
        let is_permanent = self.needs_no_more_checks(method, owner) && !self.is_watching(owner);
        Ok(FirstRun { resolution: Resolution::PutStatic { cell: field.cell() }, is_permanent })
    }

    pub(super) fn first_invokestatic(&self, method: &Method, index: u16) -> Result<FirstRun> {
        let class = &method.class();
        let target = self.resolve_method(class, index)?;
        if !target.access.is_static() {
            return Err(self.incompatible(format!("Expected static method '{}'", target.source_name())));
        }
        let owner = target.class();
        self.initialize_owner(class, index, &owner, InitCause::InvokeStatic)?;

        let resolution = self.polymorphic_resolution(class, index, &target)?.unwrap_or(Resolution::Direct(target));
        Ok(FirstRun { resolution, is_permanent: self.needs_no_more_checks(method, &owner) })
    }

    pub(super) fn first_new(&self, method: &Method, index: u16) -> Result<FirstRun> {
        let target = self.resolve_class(&method.class(), index)?;
        if target.access.is_abstract() {
            return Err(self.throw("java/lang/InstantiationError", target.java_name()));
        }
        self.initialize(&target, InitCause::New)?;

        let is_permanent = self.needs_no_more_checks(method, &target);
        Ok(FirstRun { resolution: Resolution::New(target), is_permanent })
    }

    /// A *passive* use: the element's class is loaded, but not initialized.
    pub(super) fn first_anewarray(&self, method: &Method, index: u16) -> Result<FirstRun> {
        let array = self.array_of(&self.resolve_class(&method.class(), index)?)?;
        Ok(FirstRun { resolution: Resolution::NewArray(self.passive_array(array)), is_permanent: true })
    }

    /// Only the class that declares a static member is initialized, whichever subclass the instruction names.
    fn initialize_owner(&self, class: &Rc<Class>, index: u16, owner: &Rc<Class>, cause: InitCause) -> Result<()> {
        self.initialize(owner, cause)?;
        if self.vm.observer.is_some() {
            let named = self.resolve_class(class, class.file().pool.member(index).class_index)?;
            self.report_no_init(&named, NoInitReason::InheritedMember);
        }
        Ok(())
    }

    /// Whether an instruction in `method` can do without the steps of JVMS 5.5 for `class` from now on. In a static
    /// method of that class it can at once: whoever runs one has been through those steps to call it.
    fn needs_no_more_checks(&self, method: &Method, class: &Class) -> bool {
        class.is_initialized()
            || (method.access.is_static() && method.class().id == class.id && !self.is_watching(class))
    }

    pub(super) fn passive_array(&self, array: Rc<Class>) -> Rc<Class> {
        self.report_no_init(&self.vm.classes.get(array.element().id), NoInitReason::Array);
        array
    }

    fn report_read(&self, field: &Field, value: Slot) {
        self.report_about(&field.class, |class| What::StaticRead {
            class,
            field: field.name().into(),
            value: self.describe_value(field.kind(), value),
        });
    }

    fn report_write(&self, field: &Field, value: Slot) {
        let (mirror, offset, kind) = (field.class.prepared_mirror(), field.offset(), field.kind());
        self.report_about(&field.class, |class| {
            let old = self.describe_value(kind, self.vm.read(mirror, offset, kind));
            // The view's picture is to show the new value.
            self.vm.write(mirror, offset, kind, value);
            What::StaticWrite { class, field: field.name().into(), old, new: self.describe_value(kind, value) }
        });
    }
}

impl Field {
    /// The heap cell of a static field.
    fn cell(&self) -> u32 {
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

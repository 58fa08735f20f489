//! What the targets in `tests/fuzz` do with their input. A fault shows as a panic.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::classfile::{ClassFile, ParseOptions, instructions};
use crate::heap::Ref;
use crate::interp::Interpreter;
use crate::library::Stubs;
use crate::runtime::lifecycle::{linking, loading};
use crate::runtime::memory::allocation;
use crate::runtime::method_area::loader;
use crate::runtime::threads::{scheduler, shutdown};
use crate::runtime::{
    Class, ClassBytes, Definition, ExitCause, Flags, Library, Loader, Options, Provenance, Result, Style, Thread, Vm,
    known, throw,
};

/// Parses a class file, and decodes all that is otherwise decoded on demand.
pub fn read(bytes: &[u8]) {
    let Ok(file) = ClassFile::parse(bytes.to_vec(), ParseOptions::INSPECT) else { return };
    let _ = (file.source_file(), file.signature(file.attributes), file.enclosing_method(), file.record_components());
    let _ = (file.pool.iter().last(), file.inner_classes().last(), file.nest_members().last());
    for method in &file.methods {
        let _ = (file.exceptions(method).last(), file.method_parameters(method), file.signature(method.attributes));
        if let Some(code) = &file.code(method) {
            let _ =
                (instructions(file.bytecode(code)).last(), file.local_variables(code).last(), file.line_at(code, 1));
        }
    }
}

/// Defines a class in a new loader and links it. If it passes, translates its methods in every style and returns true.
pub fn verify_and_translate(bytes: &[u8]) -> bool {
    thread_local! {
        static VM: OnceCell<(SyncSender<Vec<u8>>, Receiver<bool>)> = const { OnceCell::new() };
    }
    VM.with(|vm| {
        let (requests, verdicts) = vm.get_or_init(|| {
            let (requests, inbox) = sync_channel(1);
            let (outbox, verdicts) = sync_channel(1);
            std::thread::spawn(move || serve(inbox, outbox));
            (requests, verdicts)
        });
        requests.send(bytes.into()).ok().and_then(|()| verdicts.recv().ok()).expect("the VM has failed")
    })
}

pub(crate) fn new_vm(library: Box<dyn Library>, optimize: bool, stress: bool, flags: Flags) -> &'static Vm {
    let options = Options {
        max_heap_bytes: 64 << 20,
        // So little that a wild reference leads outside the heap.
        address_space: 0,
        stack_bytes: 1 << 20,
        stress,
        optimize,
        schedule: None,
        preview: false,
        helpful_null_messages: true,
        on_out_of_memory: None,
        properties: Default::default(),
        given: Vec::new(),
        assertions: Box::new(|_, _| false),
        flags,
    };
    let natives = Box::new(crate::launcher::bindings());
    Vm::new(options, library, Box::new(Interpreter), natives, Box::new(|_| None), None).expect("a VM can start")
}

/// A VM keeps the system thread that runs it, so it gets one of its own.
fn serve(inbox: Receiver<Vec<u8>>, outbox: SyncSender<bool>) {
    let main = move |thread: &Thread| {
        thread.scope(|| known::boot(thread)).unwrap_or_else(|throw| throw::fail_with(thread, throw));
        for bytes in inbox {
            let _ = outbox.send(
                thread.scope(|| define_and_link(thread, bytes).map(|class| translate(thread.vm, &class))).is_ok(),
            );
        }
        shutdown::halt(thread, 0, ExitCause::Halt)
    };
    scheduler::run(new_vm(Box::new(Stubs::default()), true, false, Flags::default()), main).expect("a VM can start");
}

/// A loader that finds nothing by itself.
pub(crate) fn new_loader(thread: &Thread, parent: Ref) -> Result<Rc<Loader>> {
    let urls = allocation::new_array_of(thread, &known::library_class(thread, "java/net/URL")?, &[])?;
    let signature = "([Ljava/net/URL;Ljava/lang/ClassLoader;)V";
    Ok(loader::of(thread.vm, thread.construct("java/net/URLClassLoader", signature, &[urls.into(), parent.into()])?))
}

pub(crate) fn define(thread: &Thread, loader: &Rc<Loader>, bytes: Vec<u8>, is_hidden: bool) -> Result<Rc<Class>> {
    let bytes = ClassBytes { bytes: bytes.into(), source: String::new(), provenance: Provenance::Program };
    loading::define(thread, loader, bytes, Definition { is_hidden, ..Definition::default() })
}

fn define_and_link(thread: &Thread, bytes: Vec<u8>) -> Result<Rc<Class>> {
    let class = define(thread, &new_loader(thread, Ref::NULL)?, bytes, false)?;
    linking::link(thread, &class).map(|()| class)
}

fn translate(vm: &Vm, class: &Class) {
    for method in class.methods().filter(|method| method.code.is_some()) {
        for style in [Style::Plain, Style::Baseline] {
            let mut input = crate::translate::Input::of(vm, method);
            input.setting.style = style;
            // Refusing a method as too complex is no fault.
            let _ = crate::translate::translate(&input).map(|draft| draft.finish(method.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_mutant_of_a_lesson_makes_a_panic() {
        let original = include_bytes!("../samples/child-first/ParentFirst.class");
        let mut accepted = 0;
        for (position, change) in
            (0..original.len()).flat_map(|it| [1, 2, 3, 8, 0x20, 0x80, 0xFF].map(|change| (it, change)))
        {
            let mut bytes = original.to_vec();
            bytes[position] = bytes[position].wrapping_add(change);
            super::read(&bytes);
            accepted += usize::from(super::verify_and_translate(&bytes));
        }
        assert!((500..original.len() * 5).contains(&accepted), "{accepted} mutants were accepted");
    }
}

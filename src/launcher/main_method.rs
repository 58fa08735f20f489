//! Finds the main class and its `main` method (JLS 12.1).

use std::path::PathBuf;
use std::rc::Rc;

use super::error::LaunchError;
use super::hints;
use crate::heap::Slot;
use crate::runtime::lifecycle::{initialization, linking, loading};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::method_area::loader;
use crate::runtime::{Class, InitCause, LoadReason, Method, Result, Thread, Throw};

/// From this class file version on, `main` need not be public, static or have a parameter.
const FLEXIBLE_MAIN_VERSION: u16 = 69;

pub struct Main {
    class: Rc<Class>,
    method: Rc<Method>,
    /// For an instance `main`.
    constructor: Option<Rc<Method>>,
}

pub fn system_loader(thread: &Thread) -> Result<Slot> {
    thread.call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;", &[])
}

pub fn find(thread: &Thread, name: &str, class_path: &[PathBuf]) -> std::result::Result<Main, LaunchError> {
    let vm = thread.vm;
    let dotted = name.replace('/', ".");
    let describe = |Throw(error)| (vm.class_of(error).java_name(), vm.text(vm.unrooted_field(error, "detailMessage")));
    let loader = system_loader(thread);
    let class = loader
        .and_then(|loader| loading::find(thread, &loader::of(vm, loader.get()), name, LoadReason::MainClass))
        .map_err(describe);
    let class = class.and_then(|class| {
        class.filter(|it| it.file.is_some()).ok_or(("java.lang.ClassNotFoundException".into(), dotted.clone()))
    });
    let class = class.map_err(|(error, message)| hints::main_class_failed(&dotted, &error, &message, class_path))?;
    linking::link(thread, &class).map_err(describe).map_err(|(error, message)| {
        LaunchError::new(format!("Error: Unable to initialize main class {dotted}\nCaused by: {error}: {message}"))
    })?;

    let file = class.file();
    let is_flexible = file.major_version >= FLEXIBLE_MAIN_VERSION || (file.major_version >= 65 && vm.options.preview);
    let candidate = |descriptor| class.look_up_method("main", descriptor).filter(|method| !method.access.is_private());
    let method = match candidate("([Ljava/lang/String;)V") {
        found if is_flexible => found.or_else(|| candidate("()V")),
        found => found.filter(|method| method.access.is_public() && method.access.is_static()),
    };
    let method = method.ok_or_else(|| hints::no_main_method(file))?;
    if method.access.is_static() {
        return Ok(Main { class, method, constructor: None });
    }
    if class.access.is_abstract() {
        return Err(LaunchError::new(format!(
            "Error: abstract class {dotted} can not be instantiated\nplease use a concrete class"
        )));
    }
    let Some(constructor) = class.declared_method("<init>", "()V").filter(|it| !it.access.is_private()).cloned() else {
        let error =
            LaunchError::new(format!("Error: no non-private zero argument constructor found in class {dotted}"));
        return Err(error.hint("Make main static, or add a constructor without parameters.".to_owned()));
    };
    Ok(Main { class, method, constructor: Some(constructor) })
}

impl Main {
    pub fn invoke(&self, thread: &Thread, arguments: &[String]) -> Result<()> {
        initialization::initialize(thread, &self.class, InitCause::MainClass)?;
        let mut values: Vec<Slot> = Vec::new();
        if let Some(constructor) = &self.constructor {
            values.push(allocation::new_object(thread, &self.class)?.into());
            thread.call(constructor, &values)?;
        }
        if values.len() < self.method.argument_count.into() {
            values.push(strings::new_strings(thread, arguments)?.into());
        }
        thread.call(&self.method, &values).map(drop)
    }
}

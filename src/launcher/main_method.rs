//! Finds the main class and its `main` method (JLS 12.1).

use std::path::PathBuf;
use std::rc::Rc;

use super::error::LaunchError;
use super::hints;
use super::questions::HELPER;
use crate::events::{InitCause, LoadReason};
use crate::heap::Slot;
use crate::runtime::{Class, Method, Result, Thread, Throw};

/// From this class file version on, `main` need not be public, static or have a parameter.
const FLEXIBLE_MAIN_VERSION: u16 = 69;

pub struct Main {
    class: Rc<Class>,
    method: Rc<Method>,
    /// For an instance `main`.
    constructor: Option<Rc<Method>>,
}

/// The internal name of the main class of `module` or `module/class`. If there is none, the library says so and exits.
pub fn class_of_module(thread: &Thread, target: &str) -> Result<String> {
    const MODULE_MODE: i32 = 3;
    if let Some((_, name)) = target.split_once('/') {
        // So that the views know why it is loaded. If that fails, the library is about to say so.
        let loader = thread.vm.loader(system_loader(thread)?.get());
        let _ = thread.find(&loader, &name.replace('.', "/"), LoadReason::MainClass);
    }
    let arguments = [true.into(), MODULE_MODE.into(), thread.new_string(target)?.into()];
    let class =
        thread.call_static(HELPER, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;", &arguments)?;
    Ok(thread.class(class.get())?.name.to_string())
}

fn system_loader(thread: &Thread) -> Result<Slot> {
    thread.call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;", &[])
}

pub fn find(thread: &Thread, name: &str, class_path: &[PathBuf]) -> std::result::Result<Main, LaunchError> {
    let (vm, dotted) = (thread.vm, name.replace('/', "."));
    let describe = |Throw(error)| (vm.class_of(error).java_name(), vm.text(vm.unrooted_field(error, "detailMessage")));
    let loader = system_loader(thread);
    let class =
        loader.and_then(|loader| thread.find(&vm.loader(loader.get()), name, LoadReason::MainClass)).map_err(describe);
    let class = class.and_then(|class| {
        class.filter(|it| it.file.is_some()).ok_or(("java.lang.ClassNotFoundException".into(), dotted.clone()))
    });
    let class = class.map_err(|(error, message)| hints::main_class_failed(&dotted, &error, &message, class_path))?;
    thread.link(&class).map_err(describe).map_err(|(error, message)| {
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
    let constructor =
        class.declared_method("<init>", "()V").filter(|it| !it.access.is_private()).cloned().ok_or_else(|| {
            let error =
                LaunchError::new(format!("Error: no non-private zero argument constructor found in class {dotted}"));
            error.hint("Make main static, or add a constructor without parameters.".to_owned())
        })?;
    Ok(Main { class, method, constructor: Some(constructor) })
}

impl Main {
    pub fn invoke(&self, thread: &Thread, arguments: &[String]) -> Result<()> {
        thread.initialize(&self.class, InitCause::MainClass)?;
        let mut values: Vec<Slot> = Vec::new();
        if let Some(constructor) = &self.constructor {
            values.push(thread.new_object(&self.class)?.into());
            thread.call(constructor, &values)?;
        }
        if values.len() < self.method.argument_count.into() {
            values.push(thread.new_strings(arguments)?.into());
        }
        thread.call(&self.method, &values).map(drop)
    }
}

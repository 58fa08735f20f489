//! A launch on a JDK: what has to happen before `main` that the embedded library has no part in.

use super::agents::Agent;
use super::image::Image;
use super::installed::Jdk;
use super::library::OpenJdk;
use super::questions::{self, HELPER};
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::ClassPath;
use crate::launcher::Options;
use crate::launcher::system_loader;
use crate::os;
use crate::runtime::lifecycle::loading;
use crate::runtime::memory::{mirror, strings};
use crate::runtime::method_area::loader;
use crate::runtime::threads::shutdown;
use crate::runtime::{Library, LoadReason, Result, Thread};

pub struct Platform {
    pub(super) jdk: Jdk,
    pub(super) agents: Vec<Agent>,
    /// The `Add-Exports` and `Add-Opens` of the jar that is run.
    pub(super) exports: Option<String>,
    pub(super) opens: Option<String>,
}

impl Platform {
    pub fn library(&self, options: &Options) -> Box<dyn Library> {
        crate::os::expect_large_run();
        log_absent_natives(&self.jdk.image);
        Box::new(OpenJdk::new(self.jdk.clone(), patches(options), options.preview))
    }

    /// Answers the command line's questions, and starts the agents.
    pub fn before_main(&self, thread: &Thread, options: &Options) -> Result<()> {
        for question in options.questions.iter().filter(|question| options.is_for_jdk(question)) {
            questions::answer(thread, question, options)?;
        }
        for (packages, is_open) in [(&self.exports, false), (&self.opens, true)] {
            if let Some(packages) = packages {
                let arguments = [strings::new_string(thread, packages)?.into(), is_open.into()];
                thread.call_static(HELPER, "addExportsOrOpens", "(Ljava/lang/String;Z)V", &arguments)?;
            }
        }
        for agent in &self.agents {
            if let Err(throw) = agent.start(thread) {
                // The threads that it has started must not keep the run alive.
                thread.call_virtual("printStackTrace", "()V", &[throw.0.into()])?;
                let jar = agent.jar.display();
                shutdown::refuse_launch(thread, format!("Error: the agent {} in {jar} did not start", agent.class));
            }
        }
        Ok(())
    }

    /// The internal name of the main class of `module` or `module/class`. If there is none, the library says so and exits.
    pub fn main_class_of_module(&self, thread: &Thread, target: &str) -> Result<String> {
        const MODULE_MODE: i32 = 3;
        if let Some((_, name)) = target.split_once('/') {
            // So that the views know why it is loaded. If that fails, the library is about to say so.
            let loader = loader::of(thread.vm, system_loader(thread)?.get());
            let _ = loading::find(thread, &loader, &name.replace('.', "/"), LoadReason::MainClass);
        }
        let arguments = [true.into(), MODULE_MODE.into(), strings::new_string(thread, target)?.into()];
        let class =
            thread.call_static(HELPER, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;", &arguments)?;
        Ok(mirror::class_of(thread, class.get())?.name.to_string())
    }
}

/// `RUST_LOG=absent` lists the native methods of `java.base` that Cortado lacks.
fn log_absent_natives(image: &Image) {
    if !log::log_enabled!(target: "absent", log::Level::Info) {
        return;
    }
    let bindings = crate::launcher::bindings();
    let classes = image.class_names("java.base").into_iter().filter_map(|name| image.class(&name));
    for class in classes.filter_map(|(_, bytes)| ClassFile::parse(bytes, ParseOptions::TRUSTED).ok()) {
        for method in bindings.unbound(&class) {
            log::info!(target: "absent", "{}.{method}", class.name());
        }
    }
}

fn patches(options: &Options) -> Vec<(String, ClassPath)> {
    let given = options.given.iter().filter_map(|option| option.strip_prefix("--patch-module=")?.split_once('='));
    given.map(|(module, path)| (module.into(), ClassPath::new(os::files::split_paths(path)))).collect()
}

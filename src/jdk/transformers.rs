//! Java agents (`java.lang.instrument`), which see the bytes of each class before it is derived, and may change them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::classpath::ClassPath;
use crate::heap::{Ref, Slot};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{ClassBytes, Event, Loader, Provenance, Result, Thread, known};

const INSTRUMENTATION: &str = "sun/instrument/InstrumentationImpl";

#[derive(Default)]
pub struct Agents {
    started: RefCell<Vec<Rc<Agent>>>,
    /// What they have added to the bootstrap loader's search.
    pub boot_jars: RefCell<Vec<ClassPath>>,
}

pub struct Agent {
    /// The class with its `premain`.
    name: String,
    instrumentation: Ref,
    pub wants_to_retransform: bool,
    /// Whether it has transformers that cannot retransform, and ones that can.
    pub has_transformers: [Cell<bool>; 2],
    /// The threads that are in one of its transformers. It is not shown the classes that those need.
    busy: RefCell<Vec<u32>>,
}

/// Those of the VM that runs on this thread of the system.
pub fn agents() -> Rc<Agents> {
    thread_local! {
        static AGENTS: Rc<Agents> = Rc::default();
    }
    AGENTS.with(Rc::clone)
}

impl Agents {
    /// The agent that the library knows by this number.
    pub fn get(&self, number: i64) -> Option<Rc<Agent>> {
        self.started.borrow().get(usize::try_from(number).ok()?).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.started.borrow().is_empty()
    }

    pub fn boot_class(&self, name: &str) -> Option<ClassBytes> {
        let found = self.boot_jars.borrow().iter().find_map(|jar| jar.find_class(name).ok()?)?;
        Some(ClassBytes { bytes: found.bytes.into(), source: found.source, provenance: Provenance::Program })
    }
}

/// Returns the new agent's `Instrumentation`.
pub fn add_agent(thread: &Thread, name: &str, wants_to_retransform: bool) -> Result<Ref> {
    let class = known::library_class(thread, INSTRUMENTATION)?;
    let started = &agents().started;
    // The flags say that it can neither redefine classes nor rename native methods. Later releases have a third.
    let flags = if class.declared_method("<init>", "(JZZ)V").is_some() { 2 } else { 3 };
    let mut arguments = vec![Slot::from(started.borrow().len() as u64)];
    arguments.resize(1 + flags, false.into());
    let instrumentation = thread.construct(INSTRUMENTATION, &format!("(J{})V", "Z".repeat(flags)), &arguments)?;
    class.keep(instrumentation);
    let name = name.into();
    let has_transformers = Default::default();
    let busy = RefCell::default();
    started.borrow_mut().push(Rc::new(Agent { name, instrumentation, wants_to_retransform, has_transformers, busy }));
    Ok(instrumentation)
}

/// Adds a jar to those that the system class loader searches.
pub fn append_to_class_path(thread: &Thread, jar: &str) -> Result<()> {
    let loader =
        thread.call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;", &[])?;
    let arguments = [loader, strings::new_string(thread, jar)?.into()];
    thread.call_virtual("appendToClassPathForInstrumentation", "(Ljava/lang/String;)V", &arguments).map(drop)
}

/// Passes a class through each agent's transformers. Changed bytes are nobody's but the program's, so they get all
/// the checks.
pub fn transform(
    thread: &Thread,
    loader: &Loader,
    name: Option<&str>,
    domain: Ref,
    mut class: ClassBytes,
) -> Result<ClassBytes> {
    let agents = agents().started.borrow().clone();
    for can_retransform in [false, true] {
        for agent in &agents {
            if !agent.has_transformers[usize::from(can_retransform)].get() || agent.busy.borrow().contains(&thread.id) {
                continue;
            }
            agent.busy.borrow_mut().push(thread.id);
            let changed =
                thread.scope(|| ask_agent(thread, agent, can_retransform, loader, name, domain, &class.bytes));
            agent.busy.borrow_mut().retain(|&id| id != thread.id);
            if let Some(bytes) = changed?.filter(|bytes| **bytes != *class.bytes) {
                class = ClassBytes { bytes: bytes.into(), source: class.source, provenance: Provenance::Program };
                thread.tell(Event::Transformed { name: name.unwrap_or("?"), agent: &agent.name });
                let_read_agents(thread, loader, name)?;
            }
        }
    }
    Ok(class)
}

fn ask_agent(
    thread: &Thread,
    agent: &Agent,
    can_retransform: bool,
    loader: &Loader,
    name: Option<&str>,
    domain: Ref,
    bytes: &[u8],
) -> Result<Option<Vec<u8>>> {
    const TRANSFORM: &str = "(Ljava/lang/Module;Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;\
                             Ljava/security/ProtectionDomain;[BZ)[B";
    let text = name.map(|name| strings::new_string(thread, name)).transpose()?.unwrap_or_default();
    let objects = [
        agent.instrumentation,
        named_module(loader, name),
        loader.object,
        text,
        Ref::NULL,
        domain,
        allocation::new_bytes(thread, bytes)?,
    ];
    let arguments = [&objects.map(Slot::from)[..], &[can_retransform.into()]].concat();
    let changed: Ref = thread.call_virtual("transform", TRANSFORM, &arguments)?.get();
    Ok(changed.non_null().map(|array| thread.vm.heap.to_vec(array)))
}

/// A changed class is likely to call its agent, which is in an unnamed module.
fn let_read_agents(thread: &Thread, loader: &Loader, name: Option<&str>) -> Result<()> {
    if let Some(module) = named_module(loader, name).non_null() {
        thread.call_static(
            "jdk/internal/module/Modules",
            "transformedByAgent",
            "(Ljava/lang/Module;)V",
            &[module.into()],
        )?;
    }
    Ok(())
}

/// The `Module` that a class of this name will be in; null for the loader's unnamed one.
fn named_module(loader: &Loader, name: Option<&str>) -> Ref {
    let (package, _) = name.and_then(|name| name.rsplit_once('/')).unwrap_or_default();
    loader.module_of_package(package).map_or(Ref::NULL, |module| module.object)
}

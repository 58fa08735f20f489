//! What each thread waits for, in the program's terms.

use crate::explain::events::{Awaited, Waiting};
use crate::explain::observe::Witness;
use crate::runtime::threads::deadlock;
use crate::runtime::{Location, Wait, backtrace};

impl Witness<'_> {
    /// All threads that have something to do with the program.
    pub fn all_waits(&self) -> Vec<Waiting> {
        let threads = self.vm.scheduler.threads();
        let living = threads.iter().filter(|it| !it.object().is_null());
        let waits = living.map(|thread| self.on(thread).waiting());
        waits.filter(|it| it.at.is_some() || !it.is_daemon).collect()
    }

    fn waiting(&self) -> Waiting {
        let frames = backtrace::frames(self, usize::MAX);
        let depth = frames.iter().position(|frame| !frame.method.class().is_internal());
        let call = depth.and_then(|depth| frames[..depth].last());
        let name = |call: &Location| (call.method.class().java_name(), call.method.name().to_owned());
        Waiting {
            thread: self.described(),
            is_daemon: self.is_daemon.get(),
            at: depth.map(|depth| self.describe_site(&frames[depth])),
            call: call.map(name),
            awaited: self.awaited(call),
        }
    }

    /// `call` is the library's method that the program has called.
    fn awaited(&self, call: Option<&Location>) -> Awaited {
        let vm = self.vm;
        let owner = deadlock::obstacle(vm, self).map(|(owner, _)| self.on(&owner).described());
        let kind_of =
            |object| vm.try_mirrored(object).map_or(vm.class_of(object).java_name(), |it| it.java_name() + ".class");
        let class = call.map_or("", |call| call.method.file.name());
        let is_in = |words: &[&str]| words.iter().any(|word| class.contains(word));
        match (self.waits_for.get(), owner) {
            (None, _) => Awaited::Nothing,
            (Some(Wait::Monitor(object)), owner) => Awaited::Lock { class: kind_of(object), owner },
            (Some(Wait::Initialization(id)), Some(owner)) => {
                Awaited::Class { class: self.describe(&vm.classes.get(id)), owner }
            }
            (Some(Wait::Notification(_)), Some(other)) => Awaited::End(other),
            (Some(Wait::Sleep), _) => Awaited::Time,
            (Some(Wait::Descriptor(_) | Wait::Outside), _) => Awaited::Input,
            _ if deadlock::is_idle(self) => Awaited::Task,
            _ if is_in(&["Future", "ForkJoinTask", "/stream/"]) => Awaited::Result,
            _ if is_in(&["Queue", "Deque"]) => Awaited::Queue,
            _ if is_in(&["CountDownLatch"]) => Awaited::Latch,
            _ if is_in(&["Condition"]) => Awaited::Signal,
            (_, owner) if owner.is_some() || is_in(&["Lock"]) && !is_in(&["LockSupport"]) => {
                Awaited::Lock { class: class.split('$').next().unwrap_or(class).replace('/', "."), owner }
            }
            (Some(Wait::Notification(object)), _) if class == "java/lang/Object" => {
                Awaited::Notification(kind_of(object))
            }
            _ => Awaited::Other,
        }
    }
}

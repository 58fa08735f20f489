//! The run-time data areas, and the life of a class (JVMS 2.5 and 5).
//!
//! The life reads in order: `load`, `link`, `resolve`, `init`, `unload`. `site` puts them to work for one instruction.

mod access;
mod agents;
mod answers;
mod backtrace;
mod class;
mod collect;
mod constraints;
mod deadlock;
mod dynamic;
mod finalize;
mod hprof;
mod init;
mod layout;
mod link;
mod load;
mod loader;
mod member;
mod mirror;
mod module;
mod monitor;
mod object;
mod observe;
mod observe_compiling;
mod observe_heap;
mod observe_loading;
mod provenance;
mod reach;
mod resolve;
mod scheduler;
mod select;
mod shutdown;
mod site;
mod strings;
mod thread;
mod thread_dump;
mod throw;
mod unload;
mod vm;
mod waiting;

pub use agents::Agent;
#[cfg(jit)]
pub use answers::Answers;
pub use answers::Question;
pub use backtrace::Location;
pub use class::{Class, OBJECT_ARRAY, State, primitive_array_id};
pub use deadlock::DEADLOCK_STATUS;
pub use layout::{INJECTED, MEMBER_METHOD, size_of_kind};
pub use load::{ClassBytes, Definition};
pub use loader::{Loader, LoaderKind};
pub use member::{Arguments, Binding, Field, Leaf, Method, Native, Translation};
pub use mirror::{box_class, boxed_kind};
pub use module::{Audience, Module};
pub use monitor::{THIN_COUNT, THIN_ONE};
pub use provenance::Provenance;
pub use scheduler::Wait;
pub use site::{HandleSite, Link, VirtualSite};
pub use thread::Thread;
pub use throw::{Result, Throw};
pub use vm::{Engine, Flags, FrameValues, Library, Mode, Natives, Options, Vm};

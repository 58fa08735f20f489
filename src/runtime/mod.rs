//! The run-time data areas, and the life of a class (JVMS 2.5 and 5).
//!
//! | read in this order | |
//! | --- | --- |
//! | a class's life | `load` (with `delegation`), `link`, `resolve`, `init`, `unload` |
//! | what sets it going | `first_use` for the instructions that initialize a class, `site` for the others |
//! | what a class is made of | `class`, `member`, `layout`, `mirror` |
//! | objects | `object`, `collect`, `finalize` |
//! | threads | `thread`, `scheduler`, `monitor`, `shutdown` |
//! | telling the views | `observe` |

mod access;
mod agents;
mod backtrace;
mod boxing;
mod call_site;
mod class;
mod collect;
mod constraints;
mod deadlock;
mod delegation;
mod dynamic;
mod finalize;
mod first_use;
mod hprof;
mod init;
mod inline_cache;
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
mod observe_input;
mod observe_loading;
mod observe_shapes;
mod observe_steps;
mod open_files;
mod processor_clock;
mod profile;
mod provenance;
mod reach;
mod records;
mod resolve;
mod scheduler;
mod select;
mod shutdown;
mod site;
mod stacks;
mod strings;
mod thread;
mod thread_dump;
mod throw;
mod unload;
mod vm;
mod waiting;

pub use agents::Agent;
pub use backtrace::Location;
pub use boxing::{box_class, boxed_kind};
pub use call_site::{HandleSite, VirtualSite};
pub use class::{Class, OBJECT_ARRAY, State, primitive_array_id};
pub use deadlock::DEADLOCK_STATUS;
pub use inline_cache::CacheKey;
#[cfg(jit)]
pub use inline_cache::InlineCache;
pub use layout::{INJECTED, MEMBER_METHOD, size_of_kind};
pub use load::{ClassBytes, Definition};
pub use loader::{Loader, LoaderKind};
pub use member::{Arguments, Binding, Field, Leaf, Method, Native, Translation};
pub use module::{Audience, Module};
pub use monitor::{THIN_COUNT, THIN_ONE};
pub use processor_clock::processor_time;
pub use profile::Guess;
pub use provenance::Provenance;
pub use scheduler::Wait;
pub use site::{FirstRun, Resolution};
pub use stacks::StackSizes;
pub use thread::Thread;
pub use throw::{Result, Throw, require_address_space};
pub use vm::{Engine, Flags, FrameValues, Library, Mode, Natives, Options, Vm};

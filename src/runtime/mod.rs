//! The run-time data areas, and the life of a class (JVMS 2.5 and 5).
//!
//! | folder | job |
//! | --- | --- |
//! | `method_area` | classes, members, loaders and register code, as data |
//! | `threads` | taking turns, monitors, waiting, shutdown |
//! | `memory` | making objects, and collecting them |
//! | `lifecycle` | loading, linking, resolution and initialization |
//!
//! Each folder imports only from those above it, and from the files here at the top. Those tie the four together, since
//! any step may have to call Java code or throw: `Vm` is what all threads share, and `Thread` is one of them.

pub mod backtrace;
pub mod known;
pub mod lifecycle;
pub mod memory;
pub mod method_area;
mod objects;
mod observer;
mod options;
mod parts;
mod thread;
pub mod threads;
pub mod throw;
mod vm;

pub use backtrace::{InTraces, Location};
pub use known::Known;
pub use lifecycle::constants::UPCALLS;
pub use lifecycle::constraints::Constraints;
pub use lifecycle::first_run::FirstRun;
pub use lifecycle::loading::{ClassBytes, Definition};
pub use lifecycle::state::Change;
pub use memory::finalization::Finalizers;
pub use memory::open_files::OpenFiles;
pub use memory::roots::Edge;
pub use memory::strings::Interned;
pub use memory::unloading::Unreached;
pub use method_area::call_site::{HandleSite, VirtualSite};
pub use method_area::class::{Class, ClassTable, Lazy, OBJECT_ARRAY, State, primitive_array_id};
pub use method_area::code::{Announced, Op, Opcode, Pointer, Role};
pub use method_area::code::{
    Catch, FrameMaps, FrameView, Instruction, Keys, Origin, Reg, Scope, Style, SwitchTable, Translation,
};
pub use method_area::constant_pool::{Resolution, Resolved};
pub use method_area::inline_cache::{CacheKey, InlineCache, MAX_CLASSES};
pub use method_area::layout::{INJECTED, MEMBER_METHOD, MEMBER_RECEIVER, MEMBER_SELECTED, MIRROR_BYTES, size_of_kind};
pub use method_area::loader::{Loader, LoaderKind};
pub use method_area::member::{Arguments, Binding, Field, Leaf, Method, Native, Selector};
pub use method_area::module::{Audience, Module};
pub use method_area::profile::{Observed, Receivers, Seen};
pub use method_area::provenance::Provenance;
pub use observer::{
    Announcement, CompileReason, Event, ExitCause, Flaw, GcCause, InitCause, LoadReason, Mismatch, NoInitReason,
    Observer, Work, Working,
};
pub use options::{Flags, Mode, OnOutOfMemory, Options};
pub use parts::{Engine, FrameValues, Library, Natives, Schedule};
pub use thread::{Thread, status};
pub use threads::deadlock::DEADLOCK_STATUS;
pub use threads::monitor::{Monitors, THIN_COUNT, THIN_ONE};
pub use threads::processor_clock::{ProcessorClock, Usage};
pub use threads::scheduler::{Scheduler, Wait};
pub use threads::stacks::StackSizes;
pub use threads::waiting::Descriptors;
pub use throw::{Result, Throw};
pub use vm::{Pauses, Vm};

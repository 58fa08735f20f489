//! What the command line has settled about a run.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::runtime::{Schedule, Thread};

pub struct Options {
    pub max_heap_bytes: u64,
    /// How much of it the process may use. The heap takes a share, and at least what `max_heap_bytes` needs.
    pub address_space: u64,
    /// As `-Xss`.
    pub stack_bytes: u64,
    /// Collect at every allocation.
    pub stress: bool,
    /// Whether to go beyond the plain translation.
    pub optimize: bool,
    /// What `--seed` makes of the interleaving of threads.
    pub schedule: Option<Rc<dyn Schedule>>,
    pub preview: bool,
    pub helpful_null_messages: bool,
    pub on_out_of_memory: Option<OnOutOfMemory>,
    /// The system properties that the command line sets.
    pub properties: IndexMap<String, String>,
    /// The command line's options, for programs that ask.
    pub given: Vec<String>,
    pub assertions: AssertionStatus,
    pub flags: Flags,
}

/// Those of HotSpot's options that tune the runtime here too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// None unless the command line names one.
    pub mode: Option<Mode>,
    pub print_compilation: bool,
    pub sample_runs: bool,
    /// `-XX:+StressDeoptimization`: machine code gives up wherever it can.
    pub stress_deoptimization: bool,
    /// `-XX:Fuel`: how many jumps and calls a portion of fuel lasts for.
    pub fuel: Option<u32>,
    /// `-Xmn`
    pub young_bytes: Option<u64>,
    pub max_metaspace: Option<u64>,
    pub disable_explicit_gc: bool,
    pub disable_finalization: bool,
    pub exit_on_out_of_memory: bool,
}

/// Whether assertions are on, given a class's binary name and whether the bootstrap loader defined it.
type AssertionStatus = Box<dyn Fn(&str, bool) -> bool>;

/// Is called with the message of each `OutOfMemoryError`, before it is made.
pub type OnOutOfMemory = Box<dyn Fn(&Thread, &str)>;

/// The three ways to execute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `-Xint`
    Interpreted,
    /// `-Xmixed`: hot methods are compiled.
    Mixed,
    /// `-Xcomp`: each method is compiled at its first call.
    Compiled,
}

impl Flags {
    /// A build without the compiler can only interpret.
    pub fn mode(&self) -> Mode {
        if crate::compile::IS_PRESENT { self.mode.unwrap_or(Mode::Mixed) } else { Mode::Interpreted }
    }
}

impl Mode {
    /// As `-version` and `java.vm.info` name it.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Interpreted => "interpreted mode",
            Mode::Mixed => "mixed mode",
            Mode::Compiled => "compiled mode",
        }
    }
}

//! Stands in for `explain/` without the feature `explain`. Nobody then watches a run.

use std::io;
use std::path::Path;
use std::rc::Rc;

use crate::launcher::{Choice, LaunchError, OptionValue, Options};
use crate::runtime::{Observer, OnOutOfMemory, Schedule, Thread};

/// How the options for views start.
const OPTIONS: &str = "--explain --trace --report --timeline --only --why --source-path --source-encoding --lang \
                       --seed --explore \
                       -verbose:class -verbose:gc -Xlog:gc -Xlog:class -XX:+HeapDumpOnOutOfMemoryError";

/// Which views are on.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Settings {}

impl Settings {
    pub fn for_locale(_: &str) -> Settings {
        Settings {}
    }

    /// Takes an option of the command line, if it is about the views.
    pub fn accept(&mut self, name: &str, _: Option<&str>, _: OptionValue) -> Result<bool, LaunchError> {
        if OPTIONS.split_whitespace().any(|start| name.starts_with(start)) {
            return Err(LaunchError::needs_feature(name, "explain"));
        }
        Ok(false)
    }

    pub fn has_seed(&self) -> bool {
        false
    }

    pub fn on_out_of_memory(&self) -> Option<OnOutOfMemory> {
        None
    }
}

/// Does what `--explore` asks, if the command line has it, and returns the exit status.
pub fn explore(_arguments: &[String], _: &Options, _: &Choice) -> Option<Result<i32, LaunchError>> {
    None
}

/// What `--seed` asks for.
pub fn schedule(_: &Options) -> Option<Rc<dyn Schedule>> {
    None
}

pub fn observer(
    _: &Options,
    _: &Choice,
    _: Option<Rc<dyn Schedule>>,
) -> Result<Option<Box<dyn Observer>>, LaunchError> {
    Ok(None)
}

// The JVM itself never calls this. `jdk` does.
pub fn dump_heap(_: &Thread, _: &Path) -> io::Result<u64> {
    Err(io::Error::other("a heap dump takes Cortado's feature `explain`, which this build lacks"))
}

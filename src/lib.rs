//! Cortado, a small, fast JVM that explains itself.
//!
//! `docs/architecture.md` is the guided tour, and has the order in which the modules build on each other.
#![cfg_attr(
    not(all(jit, feature = "explain", feature = "jdk")),
    allow(dead_code, unused_imports, reason = "some of the JVM is there for the add-ons to call")
)]

// The standard macros panic if the stream is closed or full. Cortado's own messages are lost instead.
macro_rules! print {
    ($($text:tt)*) => {{ _ = std::io::Write::write_fmt(&mut std::io::stdout(), format_args!($($text)*)); }};
}
macro_rules! eprint {
    ($($text:tt)*) => {{ _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!($($text)*)); }};
}
macro_rules! eprintln {
    ($($text:tt)*) => { eprint!("{}\n", format_args!($($text)*)) };
}

// The minimal JVM: its foundations,
mod classfile;
mod classpath;
mod heap;
mod os;
mod verify;

// and what is built on them.
mod interp;
mod launcher;
mod library;
mod natives;
mod runtime;
mod translate;

// The add-ons. With its feature off, a file in `absent` stands in for each, and shows all that the JVM asks of it.
#[cfg_attr(not(jit), path = "absent/compile.rs")]
mod compile;
#[cfg_attr(not(feature = "explain"), path = "absent/explain.rs")]
mod explain;
#[cfg_attr(not(feature = "jdk"), path = "absent/jdk.rs")]
mod jdk;
#[cfg_attr(not(feature = "optimize"), path = "absent/optimize.rs")]
mod optimize;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(all(test, feature = "jdk", feature = "optimize"))]
mod tests;

pub use launcher::run;

//! Cortado, a small, fast JVM that explains itself.
//!
//! `docs/architecture.md` is the guided tour, and has the order in which the modules build on each other.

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

mod classfile;
mod classpath;
mod code;
#[cfg(jit)]
mod compile;
mod events;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod heap;
mod interp;
mod launcher;
mod library;
mod natives;
mod os;
mod runtime;
#[cfg(test)]
mod tests;
mod translate;
mod verify;

pub use launcher::run;

//! The tests that run the `cortado` binary. `tests/README.md` says how to add one.
//!
//! A test that lacks a JDK or a browser is listed as ignored. In `make test-all` it runs, and fails.

mod applications;
mod browser;
mod defaults;
mod explore;
mod file_server;
mod generations;
mod interleavings;
mod launcher;
mod layout;
mod lessons;
mod limits;
mod modes;
mod page;
mod playground;
mod pressure;
mod programs;
mod questions;
mod stubs;
mod support;
mod systems;
mod views;
mod warnings;
mod wasm;

fn main() -> std::process::ExitCode {
    let groups = [
        layout::tests(),
        defaults::tests(),
        launcher::tests(),
        lessons::tests(),
        views::tests(),
        warnings::tests(),
        explore::tests(),
        generations::tests(),
        interleavings::tests(),
        questions::tests(),
        if support::wants_all() { applications::tests() } else { Vec::new() },
        page::tests(),
        playground::tests(),
        limits::tests(),
        pressure::tests(),
        modes::tests(),
        stubs::tests(),
        programs::tests(),
        systems::tests(),
        wasm::tests(),
    ];
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), groups.into_iter().flatten().collect()).exit_code()
}

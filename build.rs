//! Decides whether there is a compiler, and tells the linker what two systems need.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_known = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|it| it == "x86_64" || it == "aarch64");
    if is_known && std::env::var_os("CARGO_FEATURE_JIT").is_some() {
        println!("cargo::rustc-cfg=jit");
    }
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "wasi") {
        // What `playground/engine` uses of the binary, and the `address_space` of `os/wasi/process.rs`.
        for name in ["__stack_pointer", "run_coroutine", "enter_working_folder"] {
            println!("cargo::rustc-link-arg-bins=--export={name}");
        }
        println!("cargo::rustc-link-arg-bins=--max-memory={}", 2_u64 << 30);
    }
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        // With its own copy of GCC's unwinder, the binary needs one shared library less.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
    }
}

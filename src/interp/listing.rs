//! Shows register code to people: `RUST_LOG=program=trace` for the program's methods, `RUST_LOG=trace` for all.
//!
//! Loading a local or a constant has no instruction of its own. Where one is needed after all, it is listed with the
//! bytecode that uses the value.

use log::Level::Trace;

use crate::classfile::{Constant, Instruction, opcode};
use crate::runtime::Op;
use crate::runtime::Translation;

fn target(code: &Translation) -> &'static str {
    if code.method.class().is_library() { "library" } else { "program" }
}

pub fn log_translation(code: &Translation) {
    if log::max_level() >= Trace {
        let row = |index| {
            let jumps: String = code.targets(index).map(|target| format!(" → {target}")).collect();
            format!("\n{index:4}  {:60} {:?}{jumps}", origin(code, index), code.op(index))
        };
        let name = code.method.source_name();
        let rows = (0..code.instructions.len()).map(row);
        log::trace!(target: target(code), "{:?} translation of {name}{}", code.style, rows.collect::<String>());
    }
}

/// The first run of the instruction at `index` has found that it means `op`.
pub fn log_first_run(code: &Translation, index: usize, op: Op, is_permanent: bool) {
    let verb = if is_permanent { "is rewritten to" } else { "stays unresolved, and runs this once as" };
    log::trace!(target: target(code), "{} {verb} {op:?}", origin(code, index));
}

fn simple(class: &str) -> &str {
    class.rsplit('/').next().unwrap_or(class)
}

/// The line and the bytecode that an instruction comes from: `Single.java:7  5: getstatic Single.counter1`.
fn origin(code: &Translation, index: usize) -> String {
    let method = &code.method;
    let pc = code.origins[index].pc;
    let Some(body) = method.code else { return "native".into() };
    let file = &method.file;
    let operand = match method.instruction_at(pc).and_then(Instruction::pool_index).map(|it| file.pool.get(it)) {
        Some(Constant::Member(member)) => format!(" {}.{}", simple(member.class), member.name),
        Some(Constant::Class(name)) => format!(" {}", simple(name)),
        Some(Constant::InvokeDynamic(site)) => format!(" {}", site.name),
        _ => String::new(),
    };
    let source = file.source_file().unwrap_or(file.name());
    let line = file.line_at(&body, pc.into()).unwrap_or(0);
    format!("{source}:{line}  {pc}: {}{operand}", opcode::mnemonic(file.bytecode(&body)[usize::from(pc)]))
}

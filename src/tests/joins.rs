//! Joins that no compiler writes. The paths bring stacks of the same size but of other values, which the stack map calls
//! unusable; the values on top of those must survive.

use super::engines::describe;
use super::random::Random;
use crate::classfile::assemble::{ClassWriter, CodeWriter};
use crate::classfile::opcode::*;
use crate::classfile::{Invoke, Kind, access};
use crate::fuzzing::{define, new_loader};
use crate::heap::Ref;
use crate::runtime::lifecycle::initialization;
use crate::runtime::{InitCause, Result, Thread};

const PATHS: i32 = 4;
// Tags of `verification_type_info` and of a frame (JVMS 4.7.4).
const TOP: u8 = 0;
const INTEGER: u8 = 1;
const LONG: u8 = 4;
const OBJECT: u8 = 7;
const FULL_FRAME: u8 = 255;

pub fn run(thread: &Thread, seed: u64) -> Result<Option<Vec<String>>> {
    let mut class = ClassWriter::new(access::PUBLIC, "Joins", "java/lang/Object");
    class.method(access::STATIC, "join", "(I)I", 20, |code| join(code, &mut Random(seed)));
    class.method(access::STATIC, "outer", "(I)I", 2, |code| {
        code.int(3).load(Kind::Int, 0).invoke(Invoke::Static, "Joins", "join", "(I)I").op(IADD).op(IRETURN);
    });
    call_second_method(thread, class)
}

/// The last instruction in a handler's range puts an `int` into a local, which the handler still reads as a string.
pub fn run_late_store(thread: &Thread, _seed: u64) -> Result<Option<Vec<String>>> {
    let mut class = ClassWriter::new(access::PUBLIC, "Joins", "java/lang/Object");
    class.version = 49;
    class.method(access::STATIC, "text", "()Ljava/lang/String;", 1, |code| {
        code.string("four".encode_utf16()).op(ARETURN);
    });
    class.method(access::STATIC, "divide", "(I)I", 3, |code| {
        let [start, end, handler] = [(); 3].map(|()| code.label());
        code.invoke(Invoke::Static, "Joins", "text", "()Ljava/lang/String;").store(Kind::Reference, 1);
        code.bind(start).int(100).int(6).load(Kind::Int, 0).op(IDIV).store(Kind::Int, 1);
        code.bind(end).load(Kind::Int, 1).op(IADD).op(IRETURN);
        code.bind(handler).load(Kind::Reference, 1);
        code.invoke(Invoke::Virtual, "java/lang/String", "length", "()I").op(IRETURN);
        code.handler(start, end, handler, None);
    });
    call_second_method(thread, class)
}

fn call_second_method(thread: &Thread, class: ClassWriter) -> Result<Option<Vec<String>>> {
    let class = define(thread, &new_loader(thread, Ref::NULL)?, class.finish(), false)?;
    initialization::initialize(thread, &class, InitCause::New)?;
    let call = |path: i32| {
        thread.fuel.set(1);
        let outcome = thread.call(class.method(1), &[(path % PATHS).into()]);
        format!("{:?}", outcome.map(|it| it.get::<i32>()).map_err(|it| describe(thread.vm, it.0)))
    };
    Ok(Some((0..5 * PATHS).map(call).collect()))
}

fn push(code: &mut CodeWriter, kind: Kind, path: i32) {
    match kind {
        Kind::Int => code.int(2_000_000_000 + path),
        Kind::Long => code.int(path).op(I2L),
        _ => code.int(1000 + path).invoke(Invoke::Static, "java/lang/String", "valueOf", "(I)Ljava/lang/String;"),
    };
}

fn join(code: &mut CodeWriter, random: &mut Random) {
    let kinds = [Kind::Int, Kind::Long, Kind::Reference];
    let unusable: usize = 1 + random.below(6);
    let usable: Vec<Kind> = (0..3).map(|_| random.pick(&kinds)).collect();
    // The position of each frame, and the types on its stack.
    let end = code.label();
    let mut frames = Vec::<(u16, Vec<Vec<u8>>)>::new();
    for path in 0..PATHS {
        let next = code.label();
        if path < PATHS - 1 {
            code.load(Kind::Int, 0).int(path).branch(IF_ICMPNE, next);
        }
        let mut slots = 0;
        while slots < unusable {
            let kind = Some(random.pick(&kinds)).filter(|kind| slots + kind.slots() <= unusable).unwrap_or(Kind::Int);
            push(code, kind, path);
            slots += kind.slots();
        }
        usable.iter().for_each(|&kind| push(code, kind, path));
        if path < PATHS - 1 {
            frames.push((code.branch(GOTO, end).bind(next).position(), Vec::new()));
        }
    }
    let string = [&[OBJECT], &code.pool.class("java/lang/String").to_be_bytes()[..]].concat();
    let declared = usable.iter().map(|kind| match kind {
        Kind::Int => vec![INTEGER],
        Kind::Long => vec![LONG],
        _ => string.clone(),
    });
    frames.push((code.bind(end).position(), std::iter::repeat_n(vec![TOP], unusable).chain(declared).collect()));
    for kind in usable.iter().rev() {
        // An allocation, so that the collector looks at the frame.
        push(code, Kind::Reference, 0);
        match kind {
            Kind::Int => code.op(POP),
            Kind::Long => code.op(POP).op(L2I),
            _ => code.op(POP).invoke(Invoke::Virtual, "java/lang/String", "hashCode", "()I"),
        };
        code.load(Kind::Int, 0).int(31).op(IMUL).op(IADD).store(Kind::Int, 0);
    }
    code.load(Kind::Int, 0).op(IRETURN);

    let mut table = (frames.len() as u16).to_be_bytes().to_vec();
    let mut next = 0;
    for (position, stack) in frames {
        let [distance, depth] = [position - next, stack.len() as u16].map(u16::to_be_bytes);
        table.extend([&[FULL_FRAME], &distance[..], &[0, 1, INTEGER], &depth, &stack.concat()].concat());
        next = position + 1;
    }
    code.attribute("StackMapTable", &table);
}

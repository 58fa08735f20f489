//! `java.lang.StackWalker`, which fetches frames in batches while the stack below it stays as it is.

use super::method_handle_natives::{CALLER_SENSITIVE, HIDDEN_MEMBER, set_method};
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok};
use crate::natives::throwable::fill_element;
use crate::runtime::memory::{allocation, mirror, strings};
use crate::runtime::method_area::call_site;
use crate::runtime::{Arguments, Location, Result, Thread, Vm};

pub const TABLE: Table = &[
    ("java/lang/StackStreamFactory", &[native("checkStackWalkModes", |_, _| ok(true))]),
    (
        "java/lang/StackStreamFactory$AbstractStackWalker",
        &[
            native("callStackWalk", start_walk),
            // Given the batch's size, this one answers with its end. Given the buffer's, the other answers with a count.
            native("fetchStackFrames(JJII", |thread, args| {
                ok(args.int(4) + fetch(thread, args.int(1), anchor(args), args.int(3), args)?)
            }),
            native("fetchStackFrames(IJIII", |thread, args| {
                ok(fetch(thread, args.int(1), anchor(args), args.int(4) - args.int(5), args)?)
            }),
        ],
    ),
    (
        "java/lang/StackTraceElement",
        &[native("initStackTraceElement", |thread, args| {
            ok(fill_element(thread, args.object(0), &location(thread.vm, args.object(1)))?)
        })],
    ),
    (
        "java/lang/StackFrameInfo",
        &[native("expandStackFrameInfo", |thread, args| {
            let method = location(thread.vm, args.object(0)).method;
            let name = strings::intern(thread, method.name())?;
            let descriptor = strings::intern(thread, method.descriptor())?;
            ok(thread.vm.fill(args.object(0), &[("name", name.into()), ("type", descriptor.into())]))
        })],
    ),
];

const SHOW_HIDDEN_FRAMES: i32 = 0x20;

/// A walk is known by an `int[1]` that says how many frames are left, counted from the bottom of the stack.
fn anchor(args: Arguments) -> Ref {
    args.object(2)
}

fn all_frames(thread: &Thread) -> Vec<Location> {
    let mut frames = Vec::new();
    thread.vm.engine.walk(thread, &mut |method, pc| {
        frames.push(Location { method: method.clone(), pc });
        true
    });
    frames
}

fn start_walk(thread: &Thread, args: Arguments) -> Result<Slot> {
    let count = args.slots.len();
    let skip = args.int(2);
    let size = args.int(count - 3);
    let start = args.int(count - 2);
    let is_walker = |frame: &Location| {
        ["java/lang/StackStreamFactory", "java/lang/StackWalker"]
            .iter()
            .any(|it| frame.method.file.name().starts_with(it))
    };
    let left = all_frames(thread).into_iter().skip_while(is_walker).skip(skip as usize).count();
    let anchor = allocation::new_primitives(thread, crate::classfile::Kind::Int, &[left as u32])?;
    let is_buffer_size =
        thread.vm.class_of(args.object(0)).look_up_method("fetchStackFrames", "(IJIII[Ljava/lang/Object;)I").is_some();
    let fetched = fetch(thread, args.int(1), anchor, if is_buffer_size { size - start } else { size }, args)?;
    let last = if is_buffer_size { [fetched, start, size] } else { [size, start, start + fetched] };
    let arguments = [args.get(0), anchor.into(), skip.into(), last[0].into(), last[1].into(), last[2].into()];
    thread.call_virtual("doStackWalk", "(JIIII)Ljava/lang/Object;", &arguments)
}

/// Puts up to `limit` frames into the buffer, which with the index to start at makes the last two arguments.
fn fetch(thread: &Thread, mode: i32, anchor: Ref, limit: i32, args: Arguments) -> Result<i32> {
    let vm = thread.vm;
    let start = args.int(args.slots.len() - 2);
    let buffer = args.object(args.slots.len() - 1);
    let left = &vm.heap.elements::<u32>(anchor)[0];
    let frames = all_frames(thread);
    let mut fetched = 0;
    for frame in &frames[frames.len() - left.get() as usize..] {
        if fetched == limit {
            break;
        }
        left.update(|left| left - 1);
        if mode & SHOW_HIDDEN_FRAMES != 0 || !frame.method.is_hidden() {
            let index = (start + fetched) as usize;
            match vm.class_of(buffer).component.as_ref() == Some(&vm.known().class) {
                true => vm.heap.set_element(buffer, index, mirror::of(thread, &frame.method.class())?),
                false => describe(thread, vm.heap.references(buffer)[index].get(), frame)?,
            }
            fetched += 1;
        }
    }
    Ok(fetched)
}

fn describe(thread: &Thread, info: Ref, frame: &Location) -> Result<()> {
    let vm = thread.vm;
    let method = &frame.method;
    let class = frame.method.class();
    vm.fill(info, &[("bci", frame.pc.into())]);
    if let Some(member) = vm.try_unrooted_field(info, "memberName") {
        return set_method(thread, member, method, &class, false);
    }
    let mut subject = mirror::of(thread, &class)?;
    if thread.vm.is_a(info, "java/lang/StackFrameInfo") {
        subject =
            allocation::new_filled(thread, "java/lang/invoke/ResolvedMethodName", &[("vmholder", subject.into())])?;
        call_site::set_method_of_member(vm, subject, method);
    }
    let marks = if method.is_hidden() { HIDDEN_MEMBER } else { 0 }
        | if method.is_marked("CallerSensitive") { CALLER_SENSITIVE } else { 0 };
    let flags = vm.unrooted_field::<i32>(info, "flags") | i32::from(method.access.0) | marks;
    vm.fill(info, &[("classOrMemberName", subject.into()), ("flags", flags.into())]);
    Ok(())
}

fn location(vm: &Vm, info: Ref) -> Location {
    let member =
        vm.try_unrooted_field(info, "memberName").unwrap_or_else(|| vm.unrooted_field(info, "classOrMemberName"));
    Location { method: call_site::method_of_member(vm, member), pc: vm.unrooted_field::<i32>(info, "bci") as u16 }
}

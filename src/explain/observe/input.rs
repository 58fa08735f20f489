//! Tells how much of the standard input has been read ahead, and still waits in the class library's buffers.
//!
//! ```text
//! the system → BufferedInputStream → InputStreamReader → Scanner or BufferedReader → the program
//!                     bytes                                      characters
//! ```
//!
//! Piped input arrives all at once, with the first read. The page shows each line only when the program comes to it,
//! which is when a user would have typed it. The buffers are those that were at work during the latest read.

use crate::explain::events::ReadAhead;
use crate::heap::{Heap, Ref};
use crate::runtime::{Thread, Vm};

#[derive(Default)]
pub struct InputBuffers {
    buffers: Vec<Buffer>,
    /// What was told last. A read makes it unknown.
    told: Option<ReadAhead>,
}

struct Buffer {
    /// Null once it is collected. What it held then is lost to the program, and so stays unread.
    object: Ref,
    held: ReadAhead,
}

impl InputBuffers {
    /// `thread` has just read from the standard input.
    pub fn note_read(&mut self, thread: &Thread) {
        self.buffers.clear();
        self.told = None;
        for object in objects_in_library_call(thread) {
            let is_known = self.buffers.iter().any(|buffer| buffer.object == object);
            if let Some(held) = held_by(thread.vm, object).filter(|_| !is_known) {
                self.buffers.push(Buffer { object, held });
            }
        }
    }

    /// What the buffers hold, if that has changed.
    pub fn read_ahead(&mut self, running: &Thread) -> Option<ReadAhead> {
        let mut total = ReadAhead::default();
        for buffer in &mut self.buffers {
            if let Some(held) = buffer.object.non_null().and_then(|object| held_by(running.vm, object)) {
                buffer.held = held;
            }
            total.bytes += buffer.held.bytes;
            total.chars += buffer.held.chars;
        }
        if self.told == Some(total) || self.is_used_by_another(running) {
            return None;
        }
        self.told = Some(total);
        self.told
    }

    /// In the middle of a call, input may have left one buffer and not yet be in the next.
    fn is_used_by_another(&self, running: &Thread) -> bool {
        let is_buffer = |object: &Ref| self.buffers.iter().any(|buffer| buffer.object == *object);
        let is_using = |thread: &Thread| objects_in_library_call(thread).iter().any(is_buffer);
        running.vm.scheduler.threads().iter().any(|thread| thread.key != running.key && is_using(thread))
    }

    pub fn forget_unmarked(&mut self, heap: &Heap) {
        for buffer in &mut self.buffers {
            if !buffer.object.is_null() && !heap.is_marked(buffer.object) {
                buffer.object = Ref::NULL;
            }
        }
    }
}

/// What the frames above the program's innermost one refer to.
fn objects_in_library_call(thread: &Thread) -> Vec<Ref> {
    let mut objects = Vec::new();
    let mut is_in_library = true;
    thread.vm.engine.roots(thread, &mut |method, object| {
        is_in_library &= method.class().is_internal();
        if is_in_library && !object.is_null() {
            objects.push(object);
        }
    });
    objects
}

/// `None` if the object is no buffer. Where the two class libraries differ, the JDK's fields come first.
fn held_by(vm: &Vm, object: Ref) -> Option<ReadAhead> {
    let bytes = |count: i32| ReadAhead { bytes: count.max(0) as usize, chars: 0 };
    let chars = |count: i32| ReadAhead { bytes: 0, chars: count.max(0) as usize };
    let class = vm.class_of(object);
    let library_class = class.ancestors().find(|it| it.is_library())?;
    match &*library_class.name {
        "java/io/BufferedInputStream" => span(vm, object, "pos", "count").map(bytes),
        "sun/nio/cs/StreamDecoder" => span(vm, reference(vm, object, "bb")?, "position", "limit").map(bytes),
        "java/io/InputStreamReader" => rest_of_text(vm, object).map(chars),
        "java/io/BufferedReader" | "java/io/LineNumberReader" => {
            span(vm, object, "nextChar", "nChars").or_else(|| span(vm, object, "position", "limit")).map(chars)
        }
        "java/util/Scanner" => unseen_by_jdk_scanner(vm, object).or_else(|| unseen_by_scanner(vm, object)).map(chars),
        _ => None,
    }
}

/// A token that `hasNextInt` has only looked at, or that `nextInt` has refused, had to be typed all the same.
fn unseen_by_jdk_scanner(vm: &Vm, scanner: Ref) -> Option<i32> {
    let limit = number(vm, reference(vm, scanner, "buf")?, "limit")?;
    let matcher = reference(vm, scanner, "matcher")?;
    let has_skipped_delimiter = reference(vm, matcher, "parentPattern") == reference(vm, scanner, "delimPattern")
        && number(vm, matcher, "first")? >= 0;
    let looked_at = number(vm, matcher, if has_skipped_delimiter { "last" } else { "from" })?;
    Some(limit - number(vm, scanner, "position")?.max(looked_at + 1))
}

fn unseen_by_scanner(vm: &Vm, scanner: Ref) -> Option<i32> {
    let has_token = reference(vm, scanner, "token").is_some();
    let looked_at = if has_token { number(vm, scanner, "tokenEnd")? } else { 0 };
    Some(rest_of_text(vm, scanner)? - looked_at)
}

/// How much of the string `text` lies beyond `position`.
fn rest_of_text(vm: &Vm, reader: Ref) -> Option<i32> {
    let (value, coder) = vm.string_parts(reference(vm, reader, "text")?);
    let length = vm.heap.length(value) >> coder;
    Some(length as i32 - number(vm, reader, "position")?)
}

fn span(vm: &Vm, object: Ref, start: &str, end: &str) -> Option<i32> {
    Some(number(vm, object, end)? - number(vm, object, start)?)
}

fn number(vm: &Vm, object: Ref, field: &str) -> Option<i32> {
    vm.try_unrooted_field(object, field)
}

fn reference(vm: &Vm, object: Ref, field: &str) -> Option<Ref> {
    vm.try_unrooted_field::<Ref>(object, field)?.non_null()
}

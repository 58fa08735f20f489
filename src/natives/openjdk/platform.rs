//! Small questions about the machine and the JDK: `TimeZone`, `GraphicsEnvironment` and `NativeImageBuffer`.

use std::path::Path;

use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok, replace};
use crate::os;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[
    (
        "java/util/TimeZone",
        &[native("getSystemGMTOffsetID", |thread, _| {
            let minutes = os::process::utc_offset_seconds() / 60;
            let offset =
                format!("{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60);
            ok(thread.new_string(&format!("GMT{}", if minutes == 0 { "" } else { &offset }))?)
        })],
    ),
    // A display would not help.
    (
        "java/awt/GraphicsEnvironment",
        &[replace("getHeadlessMessage", |thread, _| {
            let advice = thread.vm.library.advice_if_unbound("java/awt/Window").unwrap_or_default();
            ok(thread.new_string(advice.trim_start_matches(": "))?)
        })],
    ),
    ("jdk/internal/jimage/NativeImageBuffer", &[native("getNativeMap", map_image)]),
];

fn map_image(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Ok(image) = os::map_file(Path::new(&thread.text(args.object(0))?)) else { return ok(Ref::NULL) };
    let takes_long = thread.library_class("java/nio/DirectByteBuffer")?.declared_method("<init>", "(JJ)V").is_some();
    let arguments = [image.as_ptr().expose_provenance(), image.len()].map(|number| (number as u64).into());
    ok(thread.construct("java/nio/DirectByteBuffer", if takes_long { "(JJ)V" } else { "(JI)V" }, &arguments)?)
}

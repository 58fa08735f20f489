//! Small questions about the machine and the JDK: `TimeZone`, `GraphicsEnvironment` and `NativeImageBuffer`.

use std::path::Path;

use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, ok, replace};
use crate::os;
use crate::runtime::memory::strings;
use crate::runtime::{Arguments, Result, Thread, known};

pub const TABLE: Table = &[
    (
        "java/util/TimeZone",
        &[native("getSystemGMTOffsetID", |thread, _| {
            let minutes = os::process::utc_offset_seconds() / 60;
            let offset =
                format!("{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60);
            ok(strings::new_string(thread, &format!("GMT{}", if minutes == 0 { "" } else { &offset }))?)
        })],
    ),
    // A display would not help.
    (
        "java/awt/GraphicsEnvironment",
        &[replace("getHeadlessMessage", |thread, _| {
            let advice = thread.vm.library.advice_if_unbound("java/awt/Window").unwrap_or_default();
            ok(strings::new_string(thread, advice.trim_start_matches(": "))?)
        })],
    ),
    ("jdk/internal/jimage/NativeImageBuffer", &[native("getNativeMap", map_image)]),
];

fn map_image(thread: &Thread, args: Arguments) -> Result<Slot> {
    let Ok(image) = os::map_file(Path::new(&strings::text_of(thread, args.object(0))?)) else { return ok(Ref::NULL) };
    let takes_long =
        known::library_class(thread, "java/nio/DirectByteBuffer")?.declared_method("<init>", "(JJ)V").is_some();
    let arguments = [image.as_ptr().expose_provenance(), image.len()].map(|number| (number as u64).into());
    ok(thread.construct("java/nio/DirectByteBuffer", if takes_long { "(JJ)V" } else { "(JI)V" }, &arguments)?)
}

//! The system properties.

use crate::natives::class::optional_string;
use crate::natives::system;
use crate::natives::table::{Table, native, ok};
use crate::os;
use crate::runtime::memory::strings;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("properties", system::properties),
        native("isWindows", |_, _| ok(os::IS_WINDOWS)),
        native("commandLineProperty", |thread, args| {
            let value = thread.vm.options.properties.get(&strings::text_of(thread, args.object(0))?);
            ok(optional_string(thread, value.map(String::as_str))?)
        }),
    ],
)];

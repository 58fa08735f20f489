//! The system properties.

use crate::natives::class::optional_string;
use crate::natives::table::{Table, native, ok};
use crate::natives::vm;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        native("properties", vm::properties),
        native("commandLineProperty", |thread, args| {
            let value = thread.vm.options.properties.get(&thread.text(args.object(0))?);
            ok(optional_string(thread, value.map(String::as_str))?)
        }),
    ],
)];

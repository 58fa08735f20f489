//! `java.io.ObjectStreamClass`.

use super::table::{Table, native, nothing_to_do, ok};
use crate::events::InitCause;

pub const TABLE: Table = &[(
    "java/io/ObjectStreamClass",
    &[
        native("initNative", nothing_to_do),
        native("hasStaticInitializer", |thread, args| {
            let class = thread.class(args.object(0))?;
            // On HotSpot, asking this initializes the class, and programs can tell.
            thread.initialize(&class, InitCause::Reflection)?;
            ok(class.declared_method("<clinit>", "()V").is_some())
        }),
    ],
)];

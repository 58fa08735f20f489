//! `java.io.ObjectStreamClass`.

use super::table::{Table, native, ok};
use crate::runtime::InitCause;
use crate::runtime::lifecycle::initialization;
use crate::runtime::memory::mirror;

pub const TABLE: Table = &[(
    "java/io/ObjectStreamClass",
    &[native("hasStaticInitializer", |thread, args| {
        let class = mirror::class_of(thread, args.object(0))?;
        // On HotSpot, asking this initializes the class, and programs can tell.
        initialization::initialize(thread, &class, InitCause::Reflection)?;
        ok(class.declared_method("<clinit>", "()V").is_some())
    })],
)];

//! `java.lang.ref`

use super::table::{Table, native, ok};
use crate::runtime::Wait;
use crate::runtime::memory::collection;
use crate::runtime::threads::scheduler;

pub const TABLE: Table = &[(
    "java/lang/ref/Reference",
    &[
        native("hasReferencePendingList", |thread, _| ok(collection::has_pending_references(thread.vm))),
        native("getAndClearReferencePendingList", |thread, _| ok(collection::take_pending_references(thread.vm))),
        native("waitForReferencePendingList", |thread, _| {
            while !collection::has_pending_references(thread.vm) {
                scheduler::block(thread, Wait::References, None);
            }
            ok(())
        }),
    ],
)];

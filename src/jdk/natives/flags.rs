//! `HotSpotDiagnosticMXBean`'s options: the few of HotSpot's that libraries ask for, and that have a meaning here.

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, native, nothing_to_do, ok};
use crate::runtime::memory::{boxing, strings};
use crate::runtime::{Arguments, Result, Thread, Vm, known};

const FLAG: &str = "com/sun/management/internal/Flag";

pub const TABLE: Table = &[(
    FLAG,
    &[
        native("initialize", nothing_to_do),
        native("getInternalFlagCount", |thread, _| ok(flags(thread.vm).len() as u32)),
        native("getAllFlagNames", |thread, _| {
            ok(strings::new_strings(thread, flags(thread.vm).map(|(name, ..)| name))?)
        }),
        native("getFlags", get_flags),
    ],
)];

fn flags(vm: &Vm) -> [(&'static str, Kind, u64); 5] {
    [
        ("MaxHeapSize", Kind::Long, vm.options.max_heap_bytes),
        ("ThreadStackSize", Kind::Long, vm.options.stack_bytes / 1024),
        ("ObjectAlignmentInBytes", Kind::Long, 8),
        ("UseCompressedOops", Kind::Boolean, 1),
        ("CompactStrings", Kind::Boolean, 1),
    ]
}

/// Fills an array with the flags of the given names, or with all, and returns how many there are.
fn get_flags(thread: &Thread, args: Arguments) -> Result<Slot> {
    const CONSTRUCTOR: &str = "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V";
    let vm = thread.vm;
    let names = args.object(0).non_null().map(|names| thread.rooted_elements(names));
    let origin: Ref =
        vm.unrooted_static(&known::initialized_class(thread, "com/sun/management/VMOption$Origin")?, "OTHER");
    let mut found = Vec::new();
    for (name, kind, value) in flags(vm) {
        if names.as_ref().is_none_or(|names| names.iter().any(|&wanted| vm.text(wanted) == name)) {
            let name = strings::new_string(thread, name)?.into();
            let value = boxing::boxed(thread, kind, value.into())?.into();
            found.push(thread.construct(
                FLAG,
                CONSTRUCTOR,
                &[name, value, false.into(), true.into(), origin.into()],
            )?);
        }
    }
    found.truncate(vm.heap.length(thread.non_null(args.object(1))?));
    vm.heap.write(args.object(1), 0, &found);
    ok(found.len() as u32)
}

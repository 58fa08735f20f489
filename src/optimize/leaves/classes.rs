//! The common cases of natives that ask about a class, or make an object of one.

use super::arrays::array_length;
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, leaf, some};
use crate::runtime::memory::allocation;
use crate::runtime::{Arguments, Vm, size_of_kind};

pub const TABLE: Table = &[
    ("java/lang/Class", &[leaf("getSuperclass", superclass)]),
    ("java/lang/reflect/Array", &[leaf("newArray", new_array)]),
];

fn superclass(vm: &Vm, args: Arguments) -> Option<Slot> {
    let class = vm.class(args.object(0));
    match &class.superclass {
        Some(superclass) if !class.is_interface() => some(superclass.prepared_mirror().non_null()?),
        _ => some(Ref::NULL),
    }
}

fn new_array(vm: &Vm, args: Arguments) -> Option<Slot> {
    // Else the native must run, to tell the views that making an array does not initialize the class.
    let component = vm.try_class(args.object(0)).filter(|component| component.is_initialized())?;
    let class = component.lazy.array.borrow().as_ref()?.id;
    let length = array_length(args.int(1))?;
    some(allocation::try_new_array(vm, class, size_of_kind(component.kind), length)?)
}

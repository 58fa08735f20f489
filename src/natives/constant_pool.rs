//! `jdk.internal.reflect.ConstantPool`, as far as annotations need it.

use super::table::{Table, native, ok};
use crate::classfile::Constant;
use crate::heap::Slot;
use crate::runtime::lifecycle::constants;
use crate::runtime::memory::strings;
use crate::runtime::{Arguments, Result, Thread};

pub const TABLE: Table = &[(
    "jdk/internal/reflect/ConstantPool",
    &[
        native("getIntAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Integer(_)))),
        native("getLongAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Long(_)))),
        native("getFloatAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Float(_)))),
        native("getDoubleAt0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Double(_)))),
        native("getUTF8At0", |thread, args| entry(thread, args, |it| matches!(it, Constant::Utf8(_)))),
    ],
)];

pub fn entry(thread: &Thread, args: Arguments, is_expected: fn(Constant) -> bool) -> Result<Slot> {
    let class = thread.vm.class(args.object(1));
    let pool = &class.file().pool;
    let index = u16::try_from(args.int(2)).ok().filter(|index| (1..pool.count()).contains(index));
    let index = index.ok_or_else(|| thread.illegal_argument("Constant pool index out of bounds"))?;
    match pool.get(index) {
        constant if !is_expected(constant) => Err(thread.illegal_argument("Wrong type at constant pool index")),
        Constant::Utf8(_) => ok(strings::new_string_of_units(thread, &pool.string_units(index))?),
        _ => constants::resolve_constant(thread, &class, index),
    }
}

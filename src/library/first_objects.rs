//! The objects that every run on the embedded library starts with: its thread, the standard streams and two loaders.
//!
//! Their constructors would only store these values. Translating and resolving them for that would slow every start.

use super::NORMAL_PRIORITY;
use crate::heap::{Ref, Slot};
use crate::os;
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{Result, Thread, known};

const INPUT_BUFFER_BYTES: usize = 8192;

pub fn create(thread: &Thread) -> Result<()> {
    attach(thread, "main")?;

    let streams = [("in", input(thread)?), ("out", output(thread, "out")?), ("err", output(thread, "err")?)];
    set_statics(thread, "java/lang/System", &streams)?;
    for class in ["java/lang/System", "java/io/PrintStream"] {
        set_statics(thread, class, &[("lineSeparator", strings::intern(thread, os::LINE_SEPARATOR)?)])?;
    }

    let platform = loader(thread, "jdk/internal/loader/ClassLoaders$PlatformClassLoader", "platform", Ref::NULL)?;
    let app = loader(thread, "jdk/internal/loader/ClassLoaders$AppClassLoader", "app", platform)?;
    set_statics(thread, "jdk/internal/loader/ClassLoaders", &[("platform", platform), ("app", app)])
}

/// Gives a thread that the VM started its `Thread`.
pub fn attach(thread: &Thread, name: &str) -> Result<()> {
    let class = known::initialized_class(thread, "java/lang/Thread")?;
    let id = thread.vm.unrooted_static::<i64>(&class, "lastId") + 1;
    thread.vm.set_static(&class, "lastId", id);
    let name = strings::intern(thread, name)?.into();
    let fields = [("name", name), ("id", id.into()), ("priority", NORMAL_PRIORITY.into()), ("started", true.into())];
    thread.bind(allocation::new_filled(thread, "java/lang/Thread", &fields)?);
    Ok(())
}

/// `new BufferedInputStream(new FileInputStream(FileDescriptor.in))`
fn input(thread: &Thread) -> Result<Ref> {
    let file = allocation::new_filled(thread, "java/io/FileInputStream", &[("fd", descriptor(thread, "in")?)])?;
    let buffer = allocation::new_bytes(thread, &[0; INPUT_BUFFER_BYTES])?;
    let fields = [("in", file.into()), ("buf", buffer.into()), ("markpos", (-1).into())];
    allocation::new_filled(thread, "java/io/BufferedInputStream", &fields)
}

/// `new PrintStream(new FileOutputStream(FileDescriptor.out))`
fn output(thread: &Thread, name: &str) -> Result<Ref> {
    let file = allocation::new_filled(thread, "java/io/FileOutputStream", &[("fd", descriptor(thread, name)?)])?;
    allocation::new_filled(thread, "java/io/PrintStream", &[("out", file.into())])
}

fn descriptor(thread: &Thread, name: &str) -> Result<Slot> {
    let class = known::initialized_class(thread, "java/io/FileDescriptor")?;
    Ok(thread.vm.unrooted_static::<Ref>(&class, name).into())
}

fn loader(thread: &Thread, class: &str, name: &str, parent: Ref) -> Result<Ref> {
    let quoted = strings::new_string(thread, &format!("'{name}'"))?;
    let name = strings::intern(thread, name)?;
    allocation::new_filled(
        thread,
        class,
        &[("name", name.into()), ("nameAndId", quoted.into()), ("parent", parent.into())],
    )
}

fn set_statics(thread: &Thread, class: &str, fields: &[(&str, Ref)]) -> Result<()> {
    let class = known::initialized_class(thread, class)?;
    for &(name, value) in fields {
        thread.vm.set_static(&class, name, value);
    }
    Ok(())
}

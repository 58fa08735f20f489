//! The run-time constant pool (JVMS 5.1): what symbolic references have been resolved to.

use std::rc::Rc;

use crate::classfile::Kind;
use crate::heap::{Ref, Slot};
use crate::runtime::{Class, Field, HandleSite, Method, VirtualSite};

/// An entry of the run-time constant pool.
#[derive(Clone)]
pub enum Resolved {
    Class(Rc<Class>),
    Field(Field),
    Method(Rc<Method>),
    Value(Slot),
    /// A dynamic constant that this thread is computing.
    UnderWay(u32),
    /// The first attempt threw this `LinkageError`, so every later one must too.
    Failed(Ref),
}

/// All that is left to do for an instruction once it has been resolved. `translate::quicken` makes an `Op` of it.
#[derive(Clone)]
pub enum Resolution {
    Constant(Slot),
    GetField {
        offset: u32,
        kind: Kind,
    },
    PutField {
        offset: u32,
        kind: Kind,
    },
    GetStatic {
        cell: u32,
    },
    PutStatic {
        cell: u32,
    },
    New(Rc<Class>),
    /// These two have the array's class, not its element's.
    NewArray(Rc<Class>),
    NewMultiArray(Rc<Class>, u8),
    CheckCast(Rc<Class>),
    InstanceOf(Rc<Class>),
    /// A call whose target does not depend on the receiver.
    Direct(Rc<Method>),
    Virtual(Rc<VirtualSite>),
    Handle(Rc<HandleSite>),
    /// A call site whose bootstrap method threw this error.
    Failed(Ref),
}

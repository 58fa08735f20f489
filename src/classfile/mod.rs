//! The class file format (JVMS 4): bytes → [`ClassFile`], checked as JVMS 4.8 demands.
//!
//! Parsing copies only the constant pool's text. Everything else stays in the file's bytes, and attributes that few
//! programs ask for are decoded on demand.

pub mod access;
pub mod assemble;
mod attributes;
mod check_attributes;
pub mod descriptor;
mod error;
mod instruction;
pub mod modified_utf8;
mod names;
pub mod opcode;
mod parse;
mod pool;
mod reader;
pub mod stack_map;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use access::Access;
pub use attributes::{Attributes, InnerClass};
pub use descriptor::Kind;
pub use error::ClassError;
pub use instruction::{Condition, Instruction, Invoke, Operator, Switch, decode, instructions};
pub use parse::ParseOptions;
pub use pool::{Constant, ConstantPool, HandleKind, MemberKind, MemberRef};
use reader::Span;

/// The class file version of Java 25.
pub const NEWEST_VERSION: u16 = 69;

/// A parsed class file (JVMS 4.1). Names are in internal form: `java/lang/Object`.
pub struct ClassFile {
    bytes: Cow<'static, [u8]>,
    pub major_version: u16,
    pub minor_version: u16,
    pub pool: ConstantPool,
    pub access: Access,
    /// The index of a `Class` constant.
    pub this_class: u16,
    /// The index of a `Class` constant; only `java/lang/Object` has none.
    pub super_class: Option<u16>,
    /// Indices of `Class` constants.
    pub interfaces: Vec<u16>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub attributes: Attributes,
    /// Where each entry of the `BootstrapMethods` attribute starts in `bytes`.
    bootstrap_offsets: Vec<u32>,
}

/// A `field_info` (JVMS 4.5). The name and descriptor are indices for [`ConstantPool::utf8`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub access: Access,
    pub name: u16,
    pub descriptor: u16,
    /// The index of a static field's `ConstantValue`, which is known to suit its type.
    pub constant_value: Option<u16>,
    pub attributes: Attributes,
    fingerprint: u16,
}

/// A `method_info` (JVMS 4.6). The name and descriptor are indices for [`ConstantPool::utf8`].
#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub access: Access,
    pub name: u16,
    pub descriptor: u16,
    pub attributes: Attributes,
    fingerprint: u16,
}

impl Method {
    /// Whether a call enters the monitor of its class's mirror (JVMS 2.11.10).
    pub fn locks_class(&self) -> bool {
        self.access.is_static() && self.access.has(access::SYNCHRONIZED)
    }
}

/// A number that tells most members of a class apart, so that a search seldom has to compare texts.
fn fingerprint(name: &str, descriptor: &str) -> u16 {
    let last_letter = name.bytes().last().unwrap_or(0);
    ((name.len() << 11) ^ (usize::from(last_letter) << 6) ^ descriptor.len()) as u16
}

/// A `Code` attribute (JVMS 4.7.3). [`ClassFile::bytecode`] and its neighbours read the rest of it.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    bytecode: Span,
    handlers: Span,
    attributes: Attributes,
}

/// A row of a method's exception table: the instructions in `start..end` are guarded by the one at `handler`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: usize,
    pub end: usize,
    pub handler: usize,
    /// The index of a `Class` constant, or `None` for a handler that catches everything.
    pub catch_type: Option<u16>,
}

impl ClassFile {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it is read in place, in a library's archive.
    pub fn is_archived(&self) -> bool {
        matches!(self.bytes, Cow::Borrowed(_))
    }

    pub fn name(&self) -> &str {
        self.pool.class_name(self.this_class)
    }

    pub fn super_name(&self) -> Option<&str> {
        self.super_class.map(|index| self.pool.class_name(index))
    }

    pub fn interface_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.interfaces.iter().map(|&index| self.pool.class_name(index))
    }

    pub fn find_field(&self, name: &str, descriptor: &str) -> Option<&Field> {
        Some(&self.fields[self.field_index(name, descriptor)?])
    }

    pub fn field_index(&self, name: &str, descriptor: &str) -> Option<usize> {
        let wanted = fingerprint(name, descriptor);
        let is_named = |it: &Field| self.pool.utf8(it.name) == name && self.pool.utf8(it.descriptor) == descriptor;
        self.fields.iter().position(|it| it.fingerprint == wanted && is_named(it))
    }

    pub fn find_method(&self, name: &str, descriptor: &str) -> Option<&Method> {
        Some(&self.methods[self.method_index(name, descriptor)?])
    }

    pub fn method_index(&self, name: &str, descriptor: &str) -> Option<usize> {
        let wanted = fingerprint(name, descriptor);
        let is_named = |it: &Method| self.pool.utf8(it.name) == name && self.pool.utf8(it.descriptor) == descriptor;
        self.methods.iter().position(|it| it.fingerprint == wanted && is_named(it))
    }

    /// Absent exactly when the method is abstract or native.
    pub fn code(&self, method: &Method) -> Option<Code> {
        let body = method.attributes.named(&self.bytes, &self.pool, self.major_version, "Code").next()?;
        attributes::read_code(&self.bytes, body).ok()
    }

    pub fn bytecode(&self, code: &Code) -> &[u8] {
        code.bytecode.of(&self.bytes)
    }

    pub fn handlers(&self, code: &Code) -> impl ExactSizeIterator<Item = Handler> + Clone + use<'_> {
        reader::rows(code.handlers.of(&self.bytes)).map(|[start, end, handler, catch_type]| Handler {
            start: start.into(),
            end: end.into(),
            handler: handler.into(),
            catch_type: reader::optional(catch_type),
        })
    }
}

impl std::fmt::Debug for ClassFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ClassFile({})", self.name())
    }
}

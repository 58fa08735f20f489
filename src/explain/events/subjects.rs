//! What events are about: classes, loaders, threads, places in the code, and values.
//!
//! A `key` is any number that the VM never gives to two things of one kind. The views show numbers of their own.

use std::rc::Rc;
use std::sync::Arc;

use crate::classfile::{ClassFile, Code, Instruction, Method, decode};

pub type Class = Rc<ClassInfo>;

#[derive(Debug)]
pub struct ClassInfo {
    pub key: u64,
    /// As `Class.getName` gives it.
    pub name: String,
    pub loader: Loader,
    /// From the class library, or made by the VM. An array class counts as its element does.
    pub is_library: bool,
    /// `--only` hides it.
    pub is_filtered: bool,
    /// Absent for an array class.
    pub file: Option<Arc<ClassFile>>,
}

impl ClassInfo {
    pub fn has_initializer(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.find_method("<clinit>", "()V").is_some())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Loader {
    Bootstrap,
    Platform,
    App,
    Custom(Object),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub key: u64,
    /// Its class, as `Class.getName` gives it.
    pub class: Rc<str>,
}

/// A field or a method.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    pub descriptor: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thread {
    pub key: u64,
    pub name: Rc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    Char(u16),
    /// A `byte`, `short`, `int` or `long`.
    Integer(i64),
    Float(f32),
    Double(f64),
    /// The UTF-16 units of a `String`; of a very long one, the first few thousand.
    String(Vec<u16>),
    Object(Object),
}

#[derive(Clone, Debug)]
pub struct Exception {
    /// As `Class.getName` gives it.
    pub class: String,
    /// The `detailMessage` field, or the helpful message of a `NullPointerException`.
    pub message: Option<String>,
    /// Where it was made, innermost frame first.
    pub frames: Vec<Site>,
}

/// An instruction in a method.
#[derive(Clone, Debug)]
pub struct Site {
    pub class: Class,
    /// An index into the class file's `methods`.
    pub method: usize,
    pub pc: usize,
}

/// What tells one site from another.
pub type SiteKey = (u64, usize, usize);

impl Site {
    pub fn key(&self) -> SiteKey {
        (self.class.key, self.method, self.pc)
    }

    pub fn declaration(&self) -> Option<(&ClassFile, &Method)> {
        let file = self.class.file.as_deref()?;
        Some((file, file.methods.get(self.method)?))
    }

    pub fn code(&self) -> Option<(&ClassFile, Code)> {
        let (file, method) = self.declaration()?;
        Some((file, file.code(method)?))
    }

    pub fn method_name(&self) -> &str {
        self.declaration().map_or("", |(file, method)| file.pool.utf8(method.name))
    }

    pub fn source_file(&self) -> Option<&str> {
        self.class.file.as_ref()?.source_file()
    }

    pub fn line(&self) -> Option<u16> {
        let (file, code) = self.code()?;
        file.line_at(&code, self.pc)
    }

    pub fn instruction(&self) -> Option<Instruction> {
        let (file, code) = self.code()?;
        decode(file.bytecode(&code), self.pc).ok().map(|(instruction, _)| instruction)
    }
}

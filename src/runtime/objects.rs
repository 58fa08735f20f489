//! Reading and writing objects from Rust: fields, strings and mirrors. Nothing here allocates or runs Java code.
//!
//! The collector cannot see a `Ref` in a Rust variable. So an object that only Rust code holds must be *rooted*, if
//! anything can collect before its last use: an allocation, a call of Java code, a wait. What is made for a `Thread`, what
//! it gets from a call and what it reads with a `rooted_` method is rooted until the native or slow path ends. What is read through the
//! `Vm` or the heap is not.

use std::cell::Cell;
use std::rc::Rc;

use crate::classfile::Kind;
use crate::heap::{ClassId, ELEMENTS, Plain, Ref, Slot};
use crate::runtime::{Class, INJECTED, Vm, size_of_kind};

impl Vm {
    pub fn class_of(&self, object: Ref) -> Rc<Class> {
        self.classes.get(self.heap.class_id(object))
    }

    /// Whether `object` is an instance of the library's class `name`. It loads nothing.
    pub fn is_a(&self, object: Ref, name: &str) -> bool {
        self.class_of(object).ancestors().any(|class| &*class.name == name)
    }

    /// Reads a field or array element.
    pub fn read(&self, object: Ref, offset: impl Into<u64>, kind: Kind) -> Slot {
        let heap = &self.heap;
        let offset = offset.into() as usize;
        match kind {
            Kind::Boolean | Kind::Byte => heap.cell::<i8>(object, offset).get().into(),
            Kind::Char => heap.cell::<u16>(object, offset).get().into(),
            Kind::Short => heap.cell::<i16>(object, offset).get().into(),
            Kind::Long | Kind::Double => heap.cell::<u64>(object, offset).get().into(),
            _ => heap.cell::<u32>(object, offset).get().into(),
        }
    }

    pub fn write(&self, object: Ref, offset: impl Into<u64>, kind: Kind, value: Slot) {
        let heap = &self.heap;
        let offset = offset.into() as usize;
        match size_of_kind(kind) {
            _ if kind == Kind::Reference => heap.set_at::<Ref>(object, offset, value.get()),
            1 => heap.cell(object, offset).set(value.get::<u8>() & if kind == Kind::Boolean { 1 } else { 0xFF }),
            2 => heap.cell::<u16>(object, offset).set(value.get()),
            4 => heap.cell::<u32>(object, offset).set(value.get()),
            _ => heap.cell::<u64>(object, offset).set(value.get()),
        }
    }

    /// The object and offset of an array's element.
    pub fn element_place(array: Ref, index: usize, kind: Kind) -> (Ref, u64) {
        (array, u64::from(ELEMENTS) + (index * size_of_kind(kind)) as u64)
    }

    /// A field of one of the library's classes, by its name.
    pub fn unrooted_field<T: Plain>(&self, object: Ref, field: &str) -> T {
        self.heap.get(object, self.class_of(object).offset_of(field))
    }

    /// The same, for a field that not every library has.
    pub fn try_unrooted_field<T: Plain>(&self, object: Ref, field: &str) -> Option<T> {
        let field = self.class_of(object).field_named(field).filter(|field| field.class.is_library())?;
        Some(self.heap.get(object, field.offset()))
    }

    pub fn set_field<T: Plain>(&self, object: Ref, field: &str, value: T) {
        self.heap.set(object, self.class_of(object).offset_of(field), value);
    }

    /// A static field of one of the library's classes, by its name. The class must be prepared.
    pub fn unrooted_static<T: Plain>(&self, class: &Rc<Class>, field: &str) -> T {
        self.heap.get(class.prepared_mirror(), class.offset_of(field))
    }

    pub fn set_static<T: Plain>(&self, class: &Rc<Class>, field: &str, value: T) {
        self.heap.set(class.prepared_mirror(), class.offset_of(field), value);
    }

    /// Sets those of the fields that the object's class has.
    pub fn fill(&self, object: Ref, fields: &[(&str, Slot)]) {
        let class = self.class_of(object);
        for (field, value) in fields.iter().filter_map(|&(name, value)| Some((class.field_named(name)?, value))) {
            self.write(object, field.offset(), field.kind(), value);
        }
    }

    /// The array with a string's characters. It is null until the constructor has run.
    pub fn string_value(&self, string: Ref) -> Ref {
        self.heap.get(string, self.known().string_value)
    }

    /// A string's `value`, and its `coder`: 0 for Latin-1, 1 for UTF-16.
    #[inline]
    pub fn string_parts(&self, string: Ref) -> (Ref, u8) {
        (self.string_value(string), self.heap.get(string, self.known().string_coder))
    }

    pub fn units(&self, string: Ref) -> Vec<u16> {
        self.first_units(string, usize::MAX)
    }

    pub fn first_units(&self, string: Ref, limit: usize) -> Vec<u16> {
        self.heap.bill(self.heap.length(self.string_value(string)).min(limit));
        match self.string_parts(string) {
            (value, 0) => self.heap.elements::<u8>(value).iter().take(limit).map(|byte| byte.get().into()).collect(),
            (value, _) => self
                .heap
                .cells(value, ELEMENTS as usize, limit.min(self.heap.length(value) / 2))
                .iter()
                .map(Cell::get)
                .collect(),
        }
    }

    /// A string as Rust's text, in which a lone surrogate is replaced.
    pub fn try_text(&self, string: Ref) -> Option<String> {
        if let (value, 0) = self.string_parts(string.non_null()?)
            && let bytes = self.heap.to_vec::<u8>(value)
            && bytes.is_ascii()
        {
            return String::from_utf8(bytes).ok();
        }
        Some(String::from_utf16_lossy(&self.units(string)))
    }

    /// Like `try_text`, with `null` spelled out.
    pub fn text(&self, string: Ref) -> String {
        self.try_text(string).unwrap_or_else(|| "null".into())
    }

    /// The class that a mirror stands for.
    pub fn class(&self, mirror: Ref) -> Rc<Class> {
        self.classes.get(self.mirrored_id(mirror))
    }

    #[inline]
    pub fn mirrored_id(&self, mirror: Ref) -> ClassId {
        self.heap.get(mirror, INJECTED)
    }

    pub fn try_class(&self, mirror: Ref) -> Option<Rc<Class>> {
        mirror.non_null().map(|mirror| self.class(mirror))
    }

    /// The class that an object stands for, if it is a mirror.
    pub fn try_mirrored(&self, object: Ref) -> Option<Rc<Class>> {
        (self.heap.class_id(object) == self.known().class.id).then(|| self.class(object))
    }

    /// The object that has a `Thread`'s priority and status. Some releases keep those in an object of their own.
    pub fn thread_fields(&self, object: Ref) -> Ref {
        self.try_unrooted_field(object, "holder").unwrap_or(object)
    }
}

//! Making objects, and reading and writing their fields from Rust.
//!
//! The collector cannot see a `Ref` in a Rust variable. So an object that only Rust code holds must be *rooted*, if
//! anything can collect before its last use: an allocation, a call of Java code, a wait. What a `Thread` makes, returns
//! from a call or reads with a `rooted_` method is rooted until the native or slow path ends. What is read through the
//! `Vm` or the heap is not.

use std::rc::Rc;

use super::{Class, Result, Thread, Vm, primitive_array_id, size_of_kind};
use crate::classfile::Kind;
use crate::heap::{ClassId, ELEMENTS, HEADER, LENGTH, Plain, Ref, Slot};

/// The longest array, as on HotSpot.
const MAX_LENGTH: usize = i32::MAX as usize - 2;

impl Vm {
    /// Reads a field or array element.
    pub fn read(&self, object: Ref, offset: impl Into<u64>, kind: Kind) -> Slot {
        let (heap, offset) = (&self.heap, offset.into() as usize);
        match kind {
            Kind::Boolean | Kind::Byte => heap.cell::<i8>(object, offset).get().into(),
            Kind::Char => heap.cell::<u16>(object, offset).get().into(),
            Kind::Short => heap.cell::<i16>(object, offset).get().into(),
            Kind::Long | Kind::Double => heap.cell::<u64>(object, offset).get().into(),
            _ => heap.cell::<u32>(object, offset).get().into(),
        }
    }

    pub fn write(&self, object: Ref, offset: impl Into<u64>, kind: Kind, value: Slot) {
        let (heap, offset) = (&self.heap, offset.into() as usize);
        match size_of_kind(kind) {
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

    /// An array, if there is room for it without collecting.
    #[inline]
    pub fn try_new_array(&self, class: ClassId, element_bytes: usize, length: usize) -> Option<Ref> {
        let array = self.heap.allocate_in_leaf(class, ELEMENTS as usize + length * element_bytes)?;
        self.heap.set(array, LENGTH, length as u32);
        Some(array)
    }
}

impl Thread {
    pub fn new_object(&self, class: &Class) -> Result<Ref> {
        self.allocate(class.id, class.instance_bytes as usize)
    }

    /// A new object with the same class and fields.
    pub fn copy_of_instance(&self, original: Ref) -> Result<Ref> {
        let (heap, class) = (&self.vm.heap, self.vm.class_of(original));
        let fields = |object| heap.cells::<u8>(object, HEADER as usize, (class.instance_bytes - HEADER) as usize);
        self.new_object(&class).inspect(|&copy| heap.copy(fields(original), fields(copy)))
    }

    /// An object of one of the library's classes with these fields set. No constructor runs.
    pub fn new_filled(&self, class: &str, fields: &[(&str, Slot)]) -> Result<Ref> {
        let object = self.new_object(&*self.initialized_class(class)?)?;
        self.vm.fill(object, fields);
        Ok(object)
    }

    /// An array whose own class is `class`.
    pub fn new_array(&self, class: &Class, length: i32) -> Result<Ref> {
        let element = class.component.as_ref().map_or(Kind::Reference, |it| it.kind);
        self.allocate_array(class.id, element, self.array_length(length)?)
    }

    pub fn array_length(&self, length: i32) -> Result<usize> {
        usize::try_from(length).map_err(|_| self.throw("java/lang/NegativeArraySizeException", length))
    }

    fn allocate_array(&self, class: ClassId, element: Kind, length: usize) -> Result<Ref> {
        if length > MAX_LENGTH {
            return Err(self.out_of_memory("Requested array size exceeds VM limit"));
        }
        let array = self.allocate(class, ELEMENTS as usize + length * size_of_kind(element))?;
        self.vm.heap.set(array, LENGTH, length as u32);
        Ok(array)
    }

    /// JVMS 6.5, `multianewarray`.
    pub fn new_multi_array(&self, class: &Class, lengths: &[i32]) -> Result<Ref> {
        for &length in lengths {
            self.array_length(length)?;
        }
        let array = self.new_array(class, lengths[0])?;
        if let (Some(component), [_, ..]) = (&class.component, &lengths[1..]) {
            for element in self.vm.heap.elements(array) {
                element.set(self.scope(|| self.new_multi_array(component, &lengths[1..]))?);
            }
        }
        Ok(array)
    }

    /// An array of primitives with these elements.
    pub fn new_primitives<T: Plain>(&self, element: Kind, values: &[T]) -> Result<Ref> {
        assert_eq!(size_of_kind(element), size_of::<T>());
        let array = self.allocate_array(primitive_array_id(element), element, values.len())?;
        self.vm.heap.write(array, 0, values);
        Ok(array)
    }

    pub fn new_bytes(&self, bytes: &[u8]) -> Result<Ref> {
        self.new_primitives(Kind::Byte, bytes)
    }

    pub fn new_array_of(&self, component: &Rc<Class>, elements: &[Ref]) -> Result<Ref> {
        let array = self.allocate_array(self.array_of(component)?.id, Kind::Reference, elements.len())?;
        self.vm.heap.write(array, 0, elements);
        Ok(array)
    }

    /// A field that holds a reference, by its name.
    pub fn rooted_field(&self, object: Ref, name: &str) -> Ref {
        self.root(self.vm.unrooted_field(object, name))
    }

    /// The elements of an array of references.
    pub fn rooted_elements(&self, array: Ref) -> Vec<Ref> {
        let elements = self.vm.heap.to_vec(array);
        self.roots.borrow_mut().extend(&elements);
        elements
    }
}

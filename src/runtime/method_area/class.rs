//! A class in the method area: a class file plus its defining loader (JVMS 5.3), or an array or primitive type.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sparse_table::SparseTable;
use crate::classfile::{Access, ClassFile, Kind, access, descriptor};
use crate::heap::{ClassId, Ref};
use crate::runtime::{CacheKey, Event, Field, Loader, MAX_CLASSES, Method, Provenance, Resolved, Thread};

/// How far a class has come (JVMS 5.5).
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[repr(u32)]
pub enum State {
    #[default]
    Loaded,
    Linked,
    /// By the thread with this id.
    Initializing(u32),
    Initialized,
    Erroneous,
}

pub struct Class {
    /// For its methods to point back with.
    pub this: Weak<Class>,
    pub id: ClassId,
    /// In internal form: `java/lang/String`, `[I`, `int`.
    pub name: Rc<str>,
    pub loader: Rc<Loader>,
    pub access: Access,
    /// Absent for arrays and primitive types.
    pub file: Option<Arc<ClassFile>>,
    /// What a variable of this type holds.
    pub kind: Kind,
    pub component: Option<Rc<Class>>,
    pub provenance: Provenance,
    /// No loader finds it by name, and stack traces leave it out.
    pub is_hidden: bool,

    pub superclass: Option<Rc<Class>>,
    pub direct_interfaces: Vec<Rc<Class>>,
    /// The ids of the superclasses, from `Object` down to this class.
    pub ancestry: Box<[ClassId]>,
    /// All superinterfaces, each with where its methods start in `selections`.
    pub interfaces: Box<[(Rc<Class>, u32)]>,
    /// The length of the longest chain of supertypes.
    pub depth: usize,

    /// Each is made when it is first asked for: a program uses few of the library's.
    pub methods: Box<[OnceCell<Rc<Method>>]>,
    /// For each field, its offset in an instance, or in the mirror if it is static.
    pub field_offsets: Box<[u32]>,
    pub instance_bytes: u32,
    pub static_bytes: u32,
    /// The offsets of the static fields that hold references.
    pub static_references: Vec<u32>,

    pub state: Cell<State>,
    pub lazy: Lazy,
    /// Some libraries leave these two for the VM to keep.
    pub protection_domain: Cell<Ref>,
    pub signers: Cell<Ref>,
    /// Is an object an instance of this class?
    pub cache_key: CacheKey,
}

/// How many superclasses up a field is declared, and its index there.
type FieldPlace = (usize, usize);

/// What a class gathers during its life.
#[derive(Default)]
pub struct Lazy {
    pub mirror: Cell<Ref>,
    /// The mirror of the weak hidden class that it is, or that it was made for or is an array of. Else null.
    pub keeper: Cell<Ref>,
    pub array: RefCell<Option<Rc<Class>>>,
    pub nest_host: RefCell<Option<Rc<Class>>>,
    /// The run-time constant pool (JVMS 5.1): the entries that have been resolved.
    pub resolved: RefCell<SparseTable<Resolved>>,
    /// The objects that the constant pool and the call sites hold.
    pub roots: RefCell<Vec<Ref>>,
    /// What this class selects for each inherited method: its virtual and interface tables, filled in on demand.
    pub selections: OnceCell<Box<[OnceCell<Rc<Method>>]>>,
    /// The methods' indices, sorted by name and descriptor, if there are too many to search one by one.
    pub sorted_methods: OnceCell<Box<[usize]>>,
    /// See `lifecycle/linking.rs`, which asks for each subtype.
    pub constrained_methods: OnceCell<Box<[usize]>>,
    /// The fields that the VM has asked for by name.
    pub named_fields: RefCell<FxHashMap<Box<str>, Option<FieldPlace>>>,
    /// Why initialization failed.
    pub failure: Cell<Ref>,
    pub has_finalizer: OnceCell<bool>,
    pub is_cloneable: OnceCell<bool>,
    /// Whether a method other than `<clinit>` writes one of its final static fields.
    pub rewrites_finals: OnceCell<bool>,
}

impl PartialEq for Class {
    fn eq(&self, other: &Class) -> bool {
        self.id == other.id
    }
}

impl Class {
    pub fn file(&self) -> &Arc<ClassFile> {
        self.file.as_ref().expect("only a class that came from a class file has members or code")
    }

    pub fn is_interface(&self) -> bool {
        self.access.is_interface()
    }

    pub fn is_array(&self) -> bool {
        self.component.is_some()
    }

    pub fn is_primitive(&self) -> bool {
        self.kind != Kind::Reference
    }

    pub fn is_initialized(&self) -> bool {
        self.state.get() == State::Initialized
    }

    pub fn has_no_subtypes(&self) -> bool {
        self.element().access.is_final()
    }

    /// The class that is left when all dimensions are taken away.
    pub fn element(&self) -> &Class {
        std::iter::successors(Some(self), |class| class.component.as_deref()).last().unwrap_or(self)
    }

    /// This class, then its superclasses.
    pub fn ancestors(self: &Rc<Class>) -> impl Iterator<Item = &Rc<Class>> {
        std::iter::successors(Some(self), |class| class.superclass.as_ref())
    }

    pub fn superinterfaces(&self) -> impl Iterator<Item = &Rc<Class>> {
        self.interfaces.iter().map(|(interface, _)| interface)
    }

    /// As `Class.getName` gives it. A hidden class's name ends in `+suffix` inside, and in `/suffix` outside.
    pub fn java_name(&self) -> String {
        let name = self.name.replace('/', ".");
        match name.rsplit_once('+') {
            Some((name, suffix)) if self.element().is_hidden => format!("{name}/{suffix}"),
            _ => name,
        }
    }

    /// What error messages call it.
    pub fn sort(&self) -> &'static str {
        match (self.is_interface(), self.access.is_abstract()) {
            (true, _) => "interface",
            (false, true) => "abstract class",
            (false, false) => "class",
        }
    }

    pub fn descriptor(&self) -> String {
        if self.is_primitive() { self.kind.descriptor().into() } else { descriptor::of_class(&self.name).into() }
    }

    pub fn package(&self) -> &str {
        descriptor::package_of(&self.element().name)
    }

    /// Whether both are in the same run-time package (JVMS 5.3).
    pub fn shares_package_with(&self, other: &Class) -> bool {
        Rc::ptr_eq(&self.loader, &other.loader) && self.package() == other.package()
    }

    /// Whether a value of this type can be assigned to `other` (JVMS 6.5, `checkcast`).
    pub fn is_subtype_of(&self, other: &Class) -> bool {
        if other.is_interface() {
            self.id == other.id || self.superinterfaces().any(|interface| interface.id == other.id)
        } else if let (Some(component), Some(other)) = (&self.component, &other.component) {
            component.is_subtype_of(other)
        } else {
            self.ancestry.get(other.ancestry.len() - 1) == Some(&other.id)
        }
    }

    pub fn method(&self, index: usize) -> &Rc<Method> {
        self.methods[index].get_or_init(|| self.new_method(index).shared())
    }

    pub fn methods(&self) -> impl Iterator<Item = &Rc<Method>> {
        (0..self.methods.len()).map(|index| self.method(index))
    }

    pub fn declared_method(&self, name: &str, descriptor: &str) -> Option<&Rc<Method>> {
        let file = self.file.as_deref()?;
        if file.methods.len() <= 500 {
            return Some(self.method(file.method_index(name, descriptor)?));
        }
        let ClassFile { methods, pool, .. } = file;
        let key = |&index: &usize| (pool.utf8(methods[index].name), pool.utf8(methods[index].descriptor));
        let sorted = self.lazy.sorted_methods.get_or_init(|| {
            let mut indices: Box<[usize]> = (0..methods.len()).collect();
            indices.sort_by_cached_key(key);
            indices
        });
        Some(self.method(sorted[sorted.binary_search_by_key(&(name, descriptor), key).ok()?]))
    }

    /// For the library's methods that are not overloaded, but whose descriptors differ between releases.
    pub fn method_named(&self, name: &str) -> Option<&Rc<Method>> {
        let file = self.file.as_ref()?;
        Some(self.method(file.methods.iter().position(|method| file.pool.utf8(method.name) == name)?))
    }

    pub fn fields(self: &Rc<Class>) -> impl Iterator<Item = Field> {
        (0..self.field_offsets.len()).map(|index| Field { class: self.clone(), index })
    }

    /// The fields that its objects have, also the inherited ones.
    pub fn instance_fields(self: &Rc<Class>) -> impl Iterator<Item = Field> {
        self.ancestors().flat_map(Class::fields).filter(|field| !field.access().is_static())
    }

    /// The field of this name that the highest class declares: the library's, and not one that hides it.
    pub fn field_named(self: &Rc<Class>, name: &str) -> Option<Field> {
        let known = self.lazy.named_fields.borrow().get(name).copied();
        let (height, index) = known.unwrap_or_else(|| {
            let declared =
                |(height, class): (usize, &Rc<Class>)| Some((height, class.fields().position(|it| it.name() == name)?));
            let found = self.ancestors().enumerate().filter_map(declared).last();
            *self.lazy.named_fields.borrow_mut().entry(name.into()).or_insert(found)
        })?;
        Some(Field { class: self.ancestors().nth(height)?.clone(), index })
    }

    pub fn offset_of(self: &Rc<Class>, field: &str) -> u32 {
        self.field_named(field).unwrap_or_else(|| panic!("the library's {} lacks {field}", self.name)).offset()
    }

    /// The mirror of a prepared class, which holds its static fields.
    pub fn prepared_mirror(&self) -> Ref {
        self.lazy.mirror.get()
    }

    /// The memory outside the heap that loading it has taken. A library's class file is read in place.
    pub fn metaspace_bytes(&self) -> usize {
        let tables = size_of_val(&*self.methods) + size_of_val(&*self.field_offsets) + size_of_val(&*self.interfaces);
        let file = self.file.as_ref().filter(|_| !self.is_library());
        size_of::<Class>() + tables + file.map_or(0, |file| size_of::<ClassFile>() + file.bytes().len())
    }

    /// The object that keeps this class loaded: its loader, or a weak hidden class's mirror. Null if it always stays.
    pub fn keeper(&self) -> Ref {
        match self.lazy.keeper.get().non_null() {
            Some(mirror) => mirror,
            None if self.loader.is_built_in() => Ref::NULL,
            None => self.loader.object,
        }
    }

    /// Whether it can be unloaded before its loader is.
    pub fn is_weak(&self) -> bool {
        !self.lazy.keeper.get().is_null()
    }

    /// Keeps `object` alive for as long as this class is.
    pub fn keep(&self, object: Ref) {
        self.lazy.roots.borrow_mut().push(self.loader.remember(object));
    }
}

/// The primitive types have the first ids, and their arrays the next.
pub fn primitive_id(kind: Kind) -> ClassId {
    ClassId(1 + kind as u32)
}

pub const fn primitive_array_id(element: Kind) -> ClassId {
    ClassId(11 + element as u32)
}

/// The id of `Object[]`.
pub const OBJECT_ARRAY: ClassId = primitive_array_id(Kind::Reference);

const RESERVED_IDS: usize = 20;

/// All classes, by id. Id 0 is no class's, so it can stand for "none" in caches.
#[derive(Default)]
pub struct ClassTable {
    pub by_id: RefCell<Vec<Option<Rc<Class>>>>,
    /// The answers of `element_kind`, by id. Each copy of an array needs one, and would else have to read two classes.
    element_kinds: RefCell<Vec<Option<Kind>>>,
    free: RefCell<Vec<ClassId>>,
    /// How many hidden classes there have been, to give each a name of its own.
    pub hidden: Cell<u64>,
}

impl ClassTable {
    /// Half of the ids are kept for array classes, whose making cannot fail.
    pub fn has_room(&self) -> bool {
        self.by_id.borrow().len() - self.free.borrow().len() < MAX_CLASSES / 2
    }

    pub fn new_id(&self) -> ClassId {
        self.free.borrow_mut().pop().unwrap_or_else(|| {
            let mut by_id = self.by_id.borrow_mut();
            let id = by_id.len().max(RESERVED_IDS);
            assert!(id < MAX_CLASSES, "a program has made a million array classes");
            by_id.resize(id + 1, None);
            self.element_kinds.borrow_mut().resize(id + 1, None);
            ClassId(id as u32)
        })
    }

    pub fn insert(&self, class: &Rc<Class>) {
        let index = class.id.0 as usize;
        self.by_id.borrow_mut()[index] = Some(class.clone());
        self.element_kinds.borrow_mut()[index] = class.component.as_ref().map(|component| component.kind);
    }

    pub fn remove(&self, id: ClassId) {
        self.by_id.borrow_mut()[id.0 as usize] = None;
        self.element_kinds.borrow_mut()[id.0 as usize] = None;
        self.free.borrow_mut().push(id);
    }

    pub fn get(&self, id: ClassId) -> Rc<Class> {
        self.by_id.borrow()[id.0 as usize].clone().expect("an id in use belongs to a class")
    }

    /// For an id that may have fallen out of use.
    pub fn try_get(&self, id: ClassId) -> Option<Rc<Class>> {
        self.by_id.borrow().get(id.0 as usize)?.clone()
    }

    #[inline]
    pub fn is_subtype(&self, class: ClassId, other: ClassId) -> bool {
        let by_id = self.by_id.borrow();
        by_id[class.0 as usize]
            .as_ref()
            .zip(by_id[other.0 as usize].as_ref())
            .is_some_and(|(it, other)| it.is_subtype_of(other))
    }

    pub fn hidden_count(&self) -> u64 {
        self.hidden.get()
    }

    pub fn primitive(&self, kind: Kind) -> Rc<Class> {
        self.get(primitive_id(kind))
    }

    /// What the elements are, if this is the id of an array class.
    #[inline]
    pub fn element_kind(&self, id: ClassId) -> Option<Kind> {
        *self.element_kinds.borrow().get(id.0 as usize)?
    }

    pub fn all(&self) -> Vec<Rc<Class>> {
        self.by_id.borrow().iter().flatten().cloned().collect()
    }
}

impl Class {
    /// As `Class.getModifiers` gives them: a nested class has those that it was declared with.
    pub fn modifiers(&self) -> u16 {
        if let Some(component) = &self.component {
            let visibility = access::PUBLIC | access::PRIVATE | access::PROTECTED;
            return component.modifiers() & visibility | access::ABSTRACT | access::FINAL;
        }
        self.own_inner_class_entry().map_or(self.access, |entry| entry.access).0 & !access::SUPER
    }

    /// The row of `InnerClasses` that is about this class itself.
    pub fn own_inner_class_entry(&self) -> Option<crate::classfile::InnerClass<'_>> {
        let file = self.file.as_ref()?;
        file.inner_classes().find(|entry| file.pool.try_class_name(entry.inner) == Some(file.name()))
    }
}

/// Enters a new class into the method area.
pub fn register(thread: &Thread, class: &Rc<Class>, source: &str) {
    thread.vm.classes.insert(class);
    thread.vm.counters.metaspace_bytes.update(|bytes| bytes + class.metaspace_bytes());
    thread.vm.heap.set_layout(class.id, class.layout());
    class.loader.defined.borrow_mut().push(class.clone());
    thread.tell(Event::Loaded { class, source });
}

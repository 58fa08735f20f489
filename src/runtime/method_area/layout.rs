//! Builds a class from its parts: where its fields lie, what its supertypes are, and its methods.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::classfile::{Access, ClassFile, Kind, access, descriptor};
use crate::heap::{ClassId, HEADER, Layout, Shape, Strength};
use crate::runtime::{CacheKey, Class, Lazy, Loader, Method, Provenance, Selector, State};

/// The offset of 8 bytes that only the VM sees, in a `Class` and in a `MemberName`. They say what the object stands for.
pub const INJECTED: u32 = HEADER;
/// A `MemberName` has more, for machine code: the address of its method; and for a virtual call, the class of the
/// last receiver and the address of the method which that has selected.
pub const MEMBER_METHOD: u32 = INJECTED + 8;
pub const MEMBER_RECEIVER: u32 = INJECTED + 16;
pub const MEMBER_SELECTED: u32 = INJECTED + 24;
const MEMBER_END: u32 = INJECTED + 32;

/// How many bytes a field or an array element takes.
pub fn size_of_kind(kind: Kind) -> usize {
    match kind {
        Kind::Boolean | Kind::Byte | Kind::Void => 1,
        Kind::Char | Kind::Short => 2,
        Kind::Int | Kind::Float | Kind::Reference => 4,
        Kind::Long | Kind::Double => 8,
    }
}

impl Class {
    /// A class without members.
    pub fn bare(
        id: ClassId,
        name: Rc<str>,
        loader: &Rc<Loader>,
        superclass: Option<Rc<Class>>,
        direct_interfaces: Vec<Rc<Class>>,
        method_count: usize,
    ) -> Class {
        let supertypes = superclass.iter().chain(&direct_interfaces);
        let inherited = supertypes.clone().flat_map(|class| class.superinterfaces());
        // An interface that is reached along many paths is listed once.
        let mut seen = FxHashSet::default();
        let mut next = superclass.as_ref().map_or(0, |class| class.virtual_count()) + method_count as u32;
        let place = |interface: &Rc<Class>| {
            next += interface.methods.len() as u32;
            (interface.clone(), next - interface.methods.len() as u32)
        };
        Class {
            this: Weak::new(),
            id,
            name,
            loader: loader.clone(),
            access: Access(access::PUBLIC | access::FINAL | access::ABSTRACT),
            file: None,
            kind: Kind::Reference,
            component: None,
            provenance: Provenance::Library,
            is_hidden: false,
            ancestry: superclass.iter().flat_map(|class| class.ancestry.iter().copied()).chain([id]).collect(),
            interfaces: direct_interfaces.iter().chain(inherited).filter(|it| seen.insert(it.id)).map(place).collect(),
            depth: supertypes.map(|class| class.depth + 1).max().unwrap_or(0),
            methods: Box::default(),
            field_offsets: Box::default(),
            instance_bytes: superclass.as_ref().map_or(HEADER, |class| class.instance_bytes),
            static_bytes: 0,
            static_references: Vec::new(),
            superclass,
            direct_interfaces,
            state: Cell::new(State::Initialized),
            lazy: Lazy::default(),
            protection_domain: Cell::default(),
            signers: Cell::default(),
            cache_key: CacheKey::new(),
        }
    }

    /// How many methods this class and its superclasses declare.
    pub fn virtual_count(&self) -> u32 {
        std::iter::successors(Some(self), |class| class.superclass.as_deref()).map(|it| it.methods.len() as u32).sum()
    }

    /// Gives a bare class the members of `file`.
    pub fn with_members(mut self, file: Arc<ClassFile>) -> Rc<Class> {
        self.place_fields(&file);
        let methods = vec![OnceCell::new(); file.methods.len()].into();
        let state = Cell::new(State::Loaded);
        Rc::new_cyclic(|this| Class {
            this: this.clone(),
            methods,
            access: file.access,
            file: Some(file),
            state,
            ..self
        })
    }

    pub fn new_method(&self, index: usize) -> Method {
        let file = self.file();
        let info = self.file().methods[index];
        let parameters = descriptor::parameter_count(file.pool.utf8(info.descriptor));
        let inherited = self.superclass.as_ref().map_or(0, |class| class.virtual_count());
        Method {
            entry: Cell::new(std::ptr::null()),
            stack_needed: Cell::new(Method::UNTRANSLATED),
            calls: Cell::new(0),
            machine_entry: Cell::new(0),
            body_entry: Cell::new(0),
            translation: RefCell::default(),
            resolutions: RefCell::default(),
            class: self.this.clone(),
            file: file.clone(),
            info,
            code: file.code(&info),
            access: info.access,
            index: index as u16,
            argument_count: parameters as u16 + u16::from(!info.access.is_static()),
            selector: match self.is_interface() {
                true => Selector::Interface(self.id),
                false => Selector::Virtual(inherited + index as u32),
            },
            cache_key: OnceCell::new(),
            binding: OnceCell::new(),
            in_traces: OnceCell::new(),
            finalizing_copy: OnceCell::new(),
            is_finalizing_copy: false,
            this: Weak::new(),
        }
    }

    /// Packs the instance fields after the superclass's, the widest that is aligned first. A static gets a whole cell.
    fn place_fields(&mut self, file: &ClassFile) {
        self.instance_bytes += match file.name() {
            _ if !self.is_library() => 0,
            "java/lang/Class" => 8,
            "java/lang/invoke/MemberName" | "java/lang/invoke/ResolvedMethodName" => MEMBER_END - INJECTED,
            _ => 0,
        };
        self.field_offsets = vec![0; file.fields.len()].into();
        let mut by_width: [VecDeque<usize>; 4] = Default::default();
        for (index, field) in file.fields.iter().enumerate() {
            let kind = Kind::of(file.pool.utf8(field.descriptor));
            if field.access.is_static() {
                self.field_offsets[index] = MIRROR_BYTES + self.static_bytes;
                self.static_references.extend((kind == Kind::Reference).then_some(self.field_offsets[index]));
                self.static_bytes += 8;
            } else {
                by_width[size_of_kind(kind).ilog2() as usize].push_back(index);
            }
        }
        while by_width.iter().any(|fields| !fields.is_empty()) {
            let alignment = self.instance_bytes.trailing_zeros().min(3) as usize;
            match (0..=alignment).rev().find_map(|width| Some((width, by_width[width].pop_front()?))) {
                Some((width, index)) => {
                    self.field_offsets[index] = self.instance_bytes;
                    self.instance_bytes += 1 << width;
                }
                None => self.instance_bytes += 1,
            }
        }
    }

    /// What the collector must know about this class's objects.
    pub fn layout(self: &Rc<Class>) -> Layout {
        let mut layout = Layout { bytes: self.instance_bytes, keeper: self.keeper(), ..Layout::default() };
        if let Some(component) = &self.component {
            layout.shape = match component.kind {
                Kind::Reference => Shape::ReferenceArray,
                kind => Shape::PrimitiveArray(size_of_kind(kind) as u8),
            };
            return layout;
        }
        if self.is_library() && &*self.name == "java/lang/Class" {
            layout.shape = Shape::Mirror;
        }
        let fields = self.instance_fields().filter(|field| field.kind() == Kind::Reference);
        let mut references: Vec<u32> = fields.map(|field| field.offset()).collect();
        if let Some(strength) = self.reference_strength() {
            let referent = self.offset_of("referent");
            references.retain(|&offset| offset != referent);
            layout.shape = Shape::Reference(strength, referent);
        }
        Layout { references: references.into(), ..layout }
    }

    /// How its objects hold their referents, if they have any.
    pub fn reference_strength(self: &Rc<Class>) -> Option<Strength> {
        self.ancestors().find_map(|class| match &*class.name {
            "java/lang/ref/SoftReference" => Some(Strength::Soft),
            "java/lang/ref/WeakReference" => Some(Strength::Weak),
            "java/lang/ref/PhantomReference" => Some(Strength::Phantom),
            _ => None,
        })
    }
}

/// Where a mirror's static fields start. The fields of `java.lang.Class` come first, and fit in every release.
pub const MIRROR_BYTES: u32 = 112;

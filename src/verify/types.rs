//! Verification types, and how they relate (JVMS 4.10.1.2).
//!
//! A class is known by its name alone. It is loaded only when names cannot settle a question, which programs can
//! observe, so the questions are asked in HotSpot's order.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Failure, Hierarchy, Outcome};
use crate::classfile::{ClassFile, Kind, descriptor};

/// The name of a class or array type, as a number that is cheap to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(u32);

/// What one slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Nothing usable.
    Top,
    Int,
    Float,
    Long,
    Double,
    /// The second slot of a `Long` or `Double`.
    Half,
    Null,
    Reference(Name),
    /// `this` in a constructor that has not called another one yet.
    UninitializedThis,
    /// What the `new` instruction at this position made, before a constructor has run on it.
    Uninitialized(u16),
    /// What a `jsr` to this position pushed.
    ReturnAddress(u16),
}

const OBJECT_NAME: Name = Name(0);
pub const OBJECT: Type = Type::Reference(OBJECT_NAME);
pub const THROWABLE: Type = Type::Reference(Name(1));

impl Type {
    pub fn of_kind(kind: Kind) -> Type {
        match kind.computational() {
            Kind::Int => Type::Int,
            Kind::Long => Type::Long,
            Kind::Float => Type::Float,
            Kind::Double => Type::Double,
            Kind::Reference => OBJECT,
            _ => Type::Top,
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Type::Long | Type::Double)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Type::Null | Type::Reference(_) | Type::UninitializedThis | Type::Uninitialized(_))
    }

    /// The slots that a value of this type fills.
    pub fn slots(self) -> impl Iterator<Item = Type> {
        std::iter::once(self).chain(self.is_wide().then_some(Type::Half))
    }
}

/// The types met while verifying one class.
pub struct Types<'a, H: Hierarchy> {
    pub hierarchy: &'a H,
    pub current: Type,
    own_name: &'a str,
    names: IndexSet<Cow<'a, str>, FxBuildHasher>,
    /// By name.
    loaded: Vec<Option<H::Class>>,
    /// The work done so far, in slots looked at. See `MethodVerifier::spend`.
    pub work: u64,
}

impl<'a, H: Hierarchy> Types<'a, H> {
    pub fn new(class: &'a ClassFile, hierarchy: &'a H) -> Self {
        let own_name = class.name();
        let mut types =
            Types { hierarchy, current: OBJECT, own_name, names: IndexSet::default(), loaded: Vec::new(), work: 0 };
        types.name("java/lang/Object");
        types.name("java/lang/Throwable");
        // With a dot in it, a hidden class's name is one that no descriptor can spell.
        let current =
            if hierarchy.is_hidden() { types.name(format!("{own_name}.hidden")) } else { types.name(own_name) };
        types.current = Type::Reference(current);
        types.loaded[current.0 as usize] = Some(hierarchy.current());
        types
    }

    fn name(&mut self, text: impl Into<Cow<'a, str>>) -> Name {
        let (index, _) = self.names.insert_full(text.into());
        self.loaded.resize(self.names.len(), None);
        Name(index as u32)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.names[name.0 as usize]
    }

    /// The type that a `Class` constant names.
    pub fn named(&mut self, name: impl Into<Cow<'a, str>>) -> Type {
        let name = name.into();
        if name == self.own_name { self.current } else { Type::Reference(self.name(name)) }
    }

    pub fn of_descriptor(&mut self, field: &'a str) -> Type {
        match descriptor::class_name(field) {
            Some(name) => Type::Reference(self.name(name)),
            None => Type::of_kind(Kind::of(field)),
        }
    }

    pub fn array_of(&mut self, element: &str) -> Type {
        let element = match self.current {
            Type::Reference(current) if element == self.own_name => self.text(current),
            _ => element,
        };
        self.named(format!("[{}", descriptor::of_class(element)))
    }

    /// The descriptor of an array type's elements.
    pub fn element_descriptor(&self, array: Type) -> Option<&str> {
        let Type::Reference(name) = array else { return None };
        self.text(name).strip_prefix('[')
    }

    /// The element type of an array of references.
    pub fn element(&mut self, array: Name) -> Option<Name> {
        let element = descriptor::class_name(self.text(array).strip_prefix('[')?)?;
        Some(match self.names.get_index_of(element) {
            Some(index) => Name(index as u32),
            None => self.name(element.to_owned()),
        })
    }

    fn is_array(&self, name: Name) -> bool {
        self.text(name).starts_with('[')
    }

    fn load(&mut self, name: Name) -> Outcome<H::Class, H> {
        if let Some(class) = self.loaded[name.0 as usize] {
            return Ok(class);
        }
        let class = self.hierarchy.load(self.text(name)).map_err(Failure::Load)?;
        self.loaded[name.0 as usize] = Some(class);
        Ok(class)
    }

    /// A class and its superclasses, nearest first.
    pub fn ancestors(&self, class: H::Class) -> impl Iterator<Item = H::Class> + use<'a, H> {
        let hierarchy = self.hierarchy;
        std::iter::successors(Some(class), move |&class| hierarchy.superclass(class))
    }

    /// Whether a value of type `from` may stand where `to` is expected.
    #[inline]
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Outcome<bool, H> {
        match (from, to) {
            _ if from == to => Ok(true),
            (_, Type::Top) | (Type::Null, Type::Reference(_)) => Ok(true),
            (Type::Reference(from), Type::Reference(to)) => self.is_subtype(from, to),
            _ => Ok(false),
        }
    }

    fn is_subtype(&mut self, from: Name, to: Name) -> Outcome<bool, H> {
        if from == to || to == OBJECT_NAME {
            return Ok(true);
        }
        if self.is_array(to) {
            let Some((from, to)) = self.element(from).zip(self.element(to)) else { return Ok(false) };
            return self.is_subtype(from, to);
        }
        let target = self.load(to)?;
        if self.is_array(from) {
            return Ok(matches!(self.text(to), "java/lang/Cloneable" | "java/io/Serializable"));
        }
        // Any class passes for an interface: `invokeinterface` checks at run time instead.
        if self.hierarchy.file(target).access.is_interface() {
            return Ok(true);
        }
        let source = self.load(from)?;
        Ok(self.ancestors(source).any(|class| class == target))
    }

    /// The most precise type that covers both, for a slot where two paths meet (JVMS 4.10.2.2).
    pub fn merge(&mut self, first: Type, second: Type) -> Outcome<Type, H> {
        Ok(match (first, second) {
            _ if first == second => first,
            (Type::Null, other @ Type::Reference(_)) | (other @ Type::Reference(_), Type::Null) => other,
            (Type::Reference(first), Type::Reference(second)) => Type::Reference(self.common_supertype(first, second)?),
            _ => Type::Top,
        })
    }

    fn common_supertype(&mut self, first: Name, second: Name) -> Outcome<Name, H> {
        if first == second {
            return Ok(first);
        }
        if let Some((first, second)) = self.element(first).zip(self.element(second)) {
            let element = self.common_supertype(first, second)?;
            return Ok(self.name(format!("[{}", descriptor::of_class(self.text(element)))));
        }
        if [first, second].into_iter().any(|name| name == OBJECT_NAME || self.is_array(name)) {
            return Ok(OBJECT_NAME);
        }
        let hierarchy = self.hierarchy;
        let first = self.load(first)?;
        if hierarchy.file(first).access.is_interface() {
            return Ok(OBJECT_NAME);
        }
        let second = self.load(second)?;
        // From `Object` downwards, the two lines of ancestors agree as far as the nearest common one.
        let mut above_first: Vec<_> = self.ancestors(first).collect();
        let mut above_second: Vec<_> = self.ancestors(second).collect();
        let mut common = None;
        while let Some(ancestor) = above_first.pop() {
            if above_second.pop() != Some(ancestor) {
                break;
            }
            common = Some(ancestor);
        }
        let Some(common) = common else { return Ok(OBJECT_NAME) };
        // From here on the name stands for the class, so it must mean the same class to the current loader.
        let name = self.name(hierarchy.file(common).name());
        Ok(if self.load(name).is_ok_and(|class| class == common) { name } else { OBJECT_NAME })
    }

    /// A type as messages spell it.
    pub fn describe(&self, slot: Type) -> String {
        match slot {
            Type::Top => "no usable value".into(),
            Type::Int => "int".into(),
            Type::Float => "float".into(),
            Type::Long => "long".into(),
            Type::Double => "double".into(),
            Type::Half => "the second half of a long or double".into(),
            Type::Null => "null".into(),
            Type::Reference(name) => descriptor::source_type(&descriptor::of_class(self.text(name))),
            Type::UninitializedThis => "'this' before super() has run".into(),
            Type::Uninitialized(pc) => format!("the object made at {pc}, whose constructor has not run"),
            Type::ReturnAddress(_) => "a return address".into(),
        }
    }
}

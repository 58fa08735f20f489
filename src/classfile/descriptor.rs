//! Field and method descriptors (JVMS 4.3). The format check has seen to it that they are well formed.

use std::borrow::Cow;

/// A type, as far as instructions and storage tell types apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
    Void,
}

impl Kind {
    /// The primitive types and `void`.
    pub const PRIMITIVES: [Kind; 9] = {
        use Kind::*;
        [Boolean, Byte, Char, Short, Int, Long, Float, Double, Void]
    };

    /// The kind of a field descriptor or a return type.
    pub fn of(descriptor: &str) -> Kind {
        match descriptor.bytes().next() {
            Some(b'Z') => Kind::Boolean,
            Some(b'B') => Kind::Byte,
            Some(b'C') => Kind::Char,
            Some(b'S') => Kind::Short,
            Some(b'I') => Kind::Int,
            Some(b'J') => Kind::Long,
            Some(b'F') => Kind::Float,
            Some(b'D') => Kind::Double,
            Some(b'V') => Kind::Void,
            _ => Kind::Reference,
        }
    }

    /// How many local variables, or units of operand stack, a value takes (JVMS 2.6.1).
    pub fn slots(self) -> usize {
        match self {
            Kind::Void => 0,
            Kind::Long | Kind::Double => 2,
            _ => 1,
        }
    }

    /// The kind that instructions compute with: the small integers all become `Int` (JVMS 2.11.1).
    pub fn computational(self) -> Kind {
        match self {
            Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short => Kind::Int,
            other => other,
        }
    }

    /// Whether there is a widening primitive conversion (JLS 5.1.2).
    pub fn widens_to(self, other: Kind) -> bool {
        use Kind::*;
        match self {
            Byte => matches!(other, Short | Int | Long | Float | Double),
            Short | Char => matches!(other, Int | Long | Float | Double),
            Int => matches!(other, Long | Float | Double),
            Long => matches!(other, Float | Double),
            Float => other == Double,
            Boolean | Double | Reference | Void => false,
        }
    }

    /// The descriptor; that of `Object` for a reference.
    pub fn descriptor(self) -> &'static str {
        ["Z", "B", "C", "S", "I", "J", "F", "D", "Ljava/lang/Object;", "V"][self as usize]
    }

    /// The type as Java source spells it; `object` for a reference.
    pub fn name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "object", "void"][self as usize]
    }
}

/// The field descriptors of a method descriptor's parameters.
#[derive(Clone)]
pub struct Parameters<'a>(&'a str);

impl<'a> Iterator for Parameters<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.0.as_bytes();
        let element = bytes.iter().position(|&byte| byte != b'[')?;
        let last = match bytes[element] {
            b')' => return None,
            b'L' => memchr::memchr(b';', bytes)?,
            _ => element,
        };
        let (parameter, rest) = self.0.split_at_checked(last + 1)?;
        self.0 = rest;
        Some(parameter)
    }
}

/// `(I[J)V` → `I`, `[J`.
pub fn parameters(method: &str) -> Parameters<'_> {
    Parameters(method.get(1..).unwrap_or_default())
}

/// Those of the parameters, after that of the receiver.
pub fn argument_kinds(method: &str, is_static: bool) -> impl Iterator<Item = Kind> {
    let receiver = (!is_static).then_some(Kind::Reference);
    receiver.into_iter().chain(parameters(method).map(Kind::of))
}

pub fn parameter_count(method: &str) -> usize {
    parameters(method).count()
}

/// `(I[J)V` → `V`.
pub fn return_type(method: &str) -> &str {
    // A class name may contain a parenthesis, so there is no searching for one.
    let mut rest = parameters(method);
    while rest.next().is_some() {}
    rest.0.get(1..).unwrap_or_default()
}

/// The kind of [`return_type`], without a walk over the parameters.
pub fn return_kind(method: &str) -> Kind {
    match method.as_bytes() {
        [.., b')', letter] if *letter != b';' => Kind::of(&method[method.len() - 1..]),
        _ => Kind::Reference,
    }
}

/// How many local variables the parameters take, without `this`.
pub fn parameter_slots(method: &str) -> usize {
    parameters(method).map(|parameter| Kind::of(parameter).slots()).sum()
}

/// The name that a `Class` constant would give a reference type: `Lp/C;` → `p/C`, `[I` → `[I`, `I` → `None`.
pub fn class_name(field: &str) -> Option<&str> {
    if field.starts_with('[') { Some(field) } else { field.strip_prefix('L')?.strip_suffix(';') }
}

/// `java/lang/Object` → `java/lang`. The unnamed package is empty.
pub fn package_of(class: &str) -> &str {
    &class[..memchr::memrchr(b'/', class.as_bytes()).unwrap_or(0)]
}

/// The inverse of [`class_name`].
pub fn of_class(name: &str) -> Cow<'_, str> {
    if name.starts_with('[') { name.into() } else { format!("L{name};").into() }
}

/// `[Ljava/lang/String;` → `java.lang.String[]`.
pub fn source_type(field: &str) -> String {
    let element = field.trim_start_matches('[');
    let name = class_name(element).unwrap_or(Kind::of(element).name());
    name.replace('/', ".") + &"[]".repeat(field.len() - element.len())
}

/// `(I[J)V` → `int, long[]`.
pub fn source_parameters(method: &str) -> String {
    parameters(method).map(source_type).collect::<Vec<_>>().join(", ")
}

/// A method as linkage errors name it: `void p.C.run(int, long[])`.
pub fn source_method(class: &str, name: &str, method: &str) -> String {
    format!("{} {}.{name}({})", source_type(return_type(method)), class.replace('/', "."), source_parameters(method))
}

//! How entries are written, and how they find their methods.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::classfile::{ClassFile, Method};
use crate::heap::Slot;
use crate::runtime::{Arguments, Binding, Leaf, Native, Natives, Result, Thread};

/// Classes with their entries. Several classes may share them: `"java/lang/Math|java/lang/StrictMath"`.
pub type Table = &'static [(&'static str, &'static [Entry])];

pub struct Entry {
    /// Alternatives between `|`, each a name, or a name and the start of a descriptor: `"sleep0|wait(J)"`.
    pub methods: &'static str,
    pub body: Body,
    /// A bit for the first letter of each alternative, to turn most methods away at once.
    initials: u64,
}

#[derive(Clone, Copy)]
pub enum Body {
    Native(Native),
    Replacement(Native),
    Leaf(Leaf),
    NativeLeaf(Leaf),
    Substitute(Leaf),
}

/// The body of a method that is declared `native`.
pub const fn native(methods: &'static str, body: Native) -> Entry {
    Entry::new(methods, Body::Native(body))
}

/// Runs instead of a method's bytecode, where a real JDK's would count on HotSpot.
pub const fn replace(methods: &'static str, body: Native) -> Entry {
    Entry::new(methods, Body::Replacement(body))
}

/// A leaf for any method. A native method needs no other entry if its leaf never gives up.
pub const fn leaf(methods: &'static str, body: Leaf) -> Entry {
    Entry::new(methods, Body::Leaf(body))
}

/// A leaf for a method that is native in some libraries. Where it has bytecode, that is better, since it can be inlined.
pub const fn native_leaf(methods: &'static str, body: Leaf) -> Entry {
    Entry::new(methods, Body::NativeLeaf(body))
}

/// A leaf that never gives up, and whose result may differ from the bytecode's. So that it does not depend on the tier,
/// the bytecode never runs.
pub const fn substitute(methods: &'static str, body: Leaf) -> Entry {
    Entry::new(methods, Body::Substitute(body))
}

pub fn ok(value: impl Into<Slot>) -> Result<Slot> {
    Ok(value.into())
}

pub fn some(value: impl Into<Slot>) -> Option<Slot> {
    Some(value.into())
}

/// For a native that asks for something which holds here anyway, such as a memory fence.
pub fn nothing_to_do(_: &Thread, _: Arguments) -> Result<Slot> {
    ok(())
}

impl Entry {
    pub const fn new(methods: &'static str, body: Body) -> Entry {
        let letters = methods.as_bytes();
        let mut initials = 0;
        let mut index = 0;
        while index < letters.len() {
            if index == 0 || letters[index - 1] == b'|' {
                initials |= 1 << (letters[index] % 64);
            }
            index += 1;
        }
        Entry { methods, body, initials }
    }

    pub fn matches(&self, name: &str, descriptor: &str) -> bool {
        let is_match = |pattern: &str| pattern.strip_prefix(name).is_some_and(|rest| descriptor.starts_with(rest));
        name.bytes().next().is_some_and(|letter| self.initials >> (letter % 64) & 1 != 0)
            && self.methods.split('|').any(is_match)
    }
}

/// The entries of all tables, by class.
pub struct Bindings(FxHashMap<&'static str, SmallVec<[&'static [Entry]; 1]>>);

impl Bindings {
    /// Those of this module, and those that the add-ons bring.
    pub fn new(added: &[&[Table]]) -> Bindings {
        let mut by_class: FxHashMap<_, SmallVec<_>> = FxHashMap::with_capacity_and_hasher(200, Default::default());
        for &tables in super::GROUPS.iter().chain(added) {
            for &(classes, entries) in tables.iter().copied().flatten() {
                for class in classes.split('|') {
                    by_class.entry(class).or_default().push(entries);
                }
            }
        }
        Bindings(by_class)
    }

    #[cfg(test)]
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// The native methods of a class that nothing implements.
    pub fn unbound<'a>(&self, class: &'a ClassFile) -> Vec<&'a str> {
        let is_unbound = |method: &&Method| matches!(self.bind(class, method), Binding { native: None, leaf: None });
        let natives = class.methods.iter().filter(|method| method.access.is_native());
        natives.filter(is_unbound).map(|method| class.pool.utf8(method.name)).collect()
    }
}

impl Natives for Bindings {
    fn bind(&self, class: &ClassFile, method: &Method) -> Binding {
        let name = class.pool.utf8(method.name);
        let descriptor = class.pool.utf8(method.descriptor);
        // JNI wants its functions and fields looked up first. These tables do not.
        let is_setup = method.access.is_native() && matches!(name, "registerNatives" | "initIDs");
        let mut native = is_setup.then_some(nothing_to_do as Native);
        let mut leaf = None;
        let Some(lists) = self.0.get(class.name()) else { return Binding { native, leaf } };
        let entries = lists.iter().copied().flatten();
        for entry in entries.filter(|entry| entry.matches(name, descriptor)) {
            match entry.body {
                Body::Native(body) if method.access.is_native() => native = Some(body),
                Body::NativeLeaf(body) if method.access.is_native() => leaf = Some(body),
                Body::Native(_) | Body::NativeLeaf(_) => {}
                Body::Replacement(body) => native = Some(body),
                Body::Leaf(body) => leaf = Some(body),
                Body::Substitute(body) => {
                    leaf = Some(body);
                    native = Some(|_, _| unreachable!("a substitute never gives up"));
                }
            }
        }
        Binding { native, leaf }
    }
}

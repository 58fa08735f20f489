//! Access flags, and which of them go together (JVMS 4.1, 4.5, 4.6).

pub const PUBLIC: u16 = 0x0001;
pub const PRIVATE: u16 = 0x0002;
pub const PROTECTED: u16 = 0x0004;
pub const STATIC: u16 = 0x0008;
pub const FINAL: u16 = 0x0010;
pub const SUPER: u16 = 0x0020;
pub const SYNCHRONIZED: u16 = 0x0020;
pub const VOLATILE: u16 = 0x0040;
pub const BRIDGE: u16 = 0x0040;
pub const TRANSIENT: u16 = 0x0080;
pub const VARARGS: u16 = 0x0080;
pub const NATIVE: u16 = 0x0100;
pub const INTERFACE: u16 = 0x0200;
pub const ABSTRACT: u16 = 0x0400;
pub const STRICT: u16 = 0x0800;
pub const SYNTHETIC: u16 = 0x1000;
pub const ANNOTATION: u16 = 0x2000;
pub const ENUM: u16 = 0x4000;
pub const MODULE: u16 = 0x8000;

const VISIBILITY: u16 = PUBLIC | PRIVATE | PROTECTED;

// Bits outside these sets are reserved, and must be ignored.
pub(super) const OF_CLASS: u16 = PUBLIC | FINAL | SUPER | INTERFACE | ABSTRACT | SYNTHETIC | ANNOTATION | ENUM;
pub(super) const OF_INNER_CLASS: u16 = OF_CLASS | VISIBILITY | STATIC;
pub(super) const OF_FIELD: u16 = VISIBILITY | STATIC | FINAL | VOLATILE | TRANSIENT | SYNTHETIC | ENUM;
pub(super) const OF_METHOD: u16 =
    VISIBILITY | STATIC | FINAL | SYNCHRONIZED | BRIDGE | VARARGS | NATIVE | ABSTRACT | STRICT | SYNTHETIC;

/// The flags of a class, field or method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access(pub u16);

impl Access {
    /// Whether any of `flags` is set.
    pub fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    pub fn is_public(self) -> bool {
        self.has(PUBLIC)
    }

    pub fn is_private(self) -> bool {
        self.has(PRIVATE)
    }

    pub fn is_protected(self) -> bool {
        self.has(PROTECTED)
    }

    pub fn is_static(self) -> bool {
        self.has(STATIC)
    }

    pub fn is_final(self) -> bool {
        self.has(FINAL)
    }

    pub fn is_volatile(self) -> bool {
        self.has(VOLATILE)
    }

    pub fn is_native(self) -> bool {
        self.has(NATIVE)
    }

    pub fn is_interface(self) -> bool {
        self.has(INTERFACE)
    }

    pub fn is_abstract(self) -> bool {
        self.has(ABSTRACT)
    }

    /// A class's flags out of those `known`. Compilers before Java 6 left `abstract` off interfaces.
    pub(super) fn of_class(flags: u16, known: u16, version: u16) -> Access {
        let implied = if flags & INTERFACE != 0 && version < 50 { ABSTRACT } else { 0 };
        Access(flags & known | implied)
    }

    fn has_all(self, flags: u16) -> bool {
        self.0 & flags == flags
    }

    fn has_one_visibility(self) -> bool {
        (self.0 & VISIBILITY).count_ones() <= 1
    }

    pub(super) fn suits_class(self, version: u16) -> bool {
        if self.has_all(ABSTRACT | FINAL) {
            return false;
        }
        if self.is_interface() {
            self.is_abstract() && !self.has(since(49, version, SUPER | ENUM))
        } else {
            !self.has(since(49, version, ANNOTATION))
        }
    }

    pub(super) fn suits_field(self, in_interface: bool, version: u16) -> bool {
        if in_interface {
            self.has_all(PUBLIC | STATIC | FINAL)
                && !self.has(PRIVATE | PROTECTED | VOLATILE | TRANSIENT | since(49, version, ENUM))
        } else {
            self.has_one_visibility() && !self.has_all(FINAL | VOLATILE)
        }
    }

    pub(super) fn suits_method(self, is_constructor: bool, in_interface: bool, version: u16) -> bool {
        // From Java 17 on, all floating-point code is strict and the flag means nothing.
        let strict = if version < 61 { STRICT } else { 0 };
        let needs_body = FINAL | NATIVE | PRIVATE | STATIC | since(49, version, SYNCHRONIZED | strict);
        if in_interface && version < 49 {
            return self.has_all(PUBLIC | ABSTRACT) && !self.has(STATIC | FINAL | NATIVE);
        }
        if !self.has_one_visibility() || (self.is_abstract() && self.has(needs_body)) {
            return false;
        }
        if in_interface && version < 52 {
            self.has_all(PUBLIC | ABSTRACT)
        } else if in_interface {
            self.has(PUBLIC | PRIVATE) && !self.has(NATIVE | FINAL | SYNCHRONIZED)
        } else if is_constructor {
            !self.has(STATIC | FINAL | SYNCHRONIZED | NATIVE | ABSTRACT | since(49, version, BRIDGE))
        } else {
            true
        }
    }
}

/// `flags` from the version `first` on, and none before.
fn since(first: u16, version: u16, flags: u16) -> u16 {
    if version >= first { flags } else { 0 }
}

//! Who wrote a class, and what follows from that.
//!
//! The interpreter checks no types, so whatever spares a class a check is part of the VM's memory safety. Each such
//! favour is one question here.
//!
//! | | the library's | made for a program's class | the program's |
//! | --- | --- | --- | --- |
//! | verified | no | in a debug build | yes |
//! | format, supertypes, loader constraints | trusted | checked | checked |
//! | access rights | all | its host's | its own |
//! | natives | bound | none | none |
//! | in the views | on request | on request | yes |
//!
//! What the library generates for a program is in the last column, but in the views only on request.

use std::rc::Rc;

use crate::runtime::Class;

#[derive(Clone)]
pub enum Provenance {
    /// It comes with the class library, or the library generates it for its own use.
    Library,
    /// The VM made it for a call site in this host class, which chose the names and types in it.
    MadeFor(Rc<Class>),
    /// The library has generated it for the program, as it does a proxy. It is checked like the program's classes, and
    /// left out of the views like the library's.
    Generated,
    Program,
}

impl Provenance {
    /// Whether javac has seen all that it mentions, so that neither its format nor its references need checking.
    pub fn is_trusted(&self) -> bool {
        match self {
            Provenance::Library => true,
            Provenance::MadeFor(host) => host.is_trusted(),
            Provenance::Generated | Provenance::Program => false,
        }
    }

    pub fn host(&self) -> Option<&Rc<Class>> {
        if let Provenance::MadeFor(host) = self { Some(host) } else { None }
    }
}

impl Class {
    /// Whether its name proves what it is, so that the VM may count on its fields and bind its natives.
    pub fn is_library(&self) -> bool {
        matches!(self.provenance, Provenance::Library)
    }

    /// Whether the format check, the checks on supertypes, loader constraints and access control may be skipped.
    pub fn is_trusted(&self) -> bool {
        self.provenance.is_trusted()
    }

    pub fn needs_verifying(&self) -> bool {
        matches!(self.provenance, Provenance::Generated | Provenance::Program)
    }

    /// Whether it keeps the rules that javac does and the verifier does not, such as narrowing a `byte` before a store.
    pub fn has_javac_habits(&self) -> bool {
        self.is_trusted()
    }

    /// Whether the views leave it out unless they are asked for everything.
    pub fn is_internal(&self) -> bool {
        !matches!(self.provenance, Provenance::Program)
    }

    /// The class that the VM made this one for.
    pub fn host(&self) -> Option<&Rc<Class>> {
        self.provenance.host()
    }
}

//! The bytecode verifier (JVMS 4.10).
//!
//! The interpreter checks no types and no stack depths. It may do so because code that passes here never uses a value
//! as something that it is not.
//!
//! `effects` says what each instruction does to the types in a `frame`. Two drivers run it over a method: `checking`
//! compares with the compiler's stack maps, and `inference` works the types out for class files too old to have any.

mod checking;
mod constraints;
mod effects;
mod frame;
mod inference;
mod members;
mod method;
mod stack;
#[cfg(test)]
mod tests;
mod types;

use crate::classfile::ClassFile;
use method::MethodVerifier;
use types::Types;

/// What the verifier needs to know about other classes.
pub trait Hierarchy {
    type Class: Copy + PartialEq;
    type Error;

    /// The class that is being verified.
    fn current(&self) -> Self::Class;

    /// Whether that class is hidden, so that its name in a descriptor means some other class.
    fn is_hidden(&self) -> bool {
        false
    }

    /// Loads a class, never an array class, through the current class's loader.
    fn load(&self, name: &str) -> Result<Self::Class, Self::Error>;

    fn superclass(&self, class: Self::Class) -> Option<Self::Class>;

    fn file(&self, class: Self::Class) -> &ClassFile;

    /// Whether both are in one run-time package (JVMS 5.3).
    fn same_package(&self, first: Self::Class, second: Self::Class) -> bool;
}

#[derive(Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// The message of a `VerifyError`.
    Verify(String),
    /// The message of a `ClassFormatError`: as on HotSpot, some tables are looked at only now.
    Format(String),
    /// A class that the verifier had to see could not be loaded.
    Load(E),
}

type Outcome<T, H> = Result<T, Failure<<H as Hierarchy>::Error>>;

/// Verifies every method of `class`, which has passed the format check.
pub fn verify<H: Hierarchy>(class: &ClassFile, hierarchy: &H) -> Outcome<(), H> {
    if class.major_version >= 50 {
        match each_method(class, hierarchy, checking::check) {
            // Tools of Java 6's time often left stack maps out or stale, so that version gets a second chance.
            Err(Failure::Verify(_) | Failure::Format(_)) if class.major_version == 50 => {}
            outcome => return outcome,
        }
    }
    infer(class, hierarchy)
}

/// Verifies a class that has no stack maps.
pub fn infer<H: Hierarchy>(class: &ClassFile, hierarchy: &H) -> Outcome<(), H> {
    each_method(class, hierarchy, inference::infer)
}

fn each_method<H: Hierarchy>(
    class: &ClassFile,
    hierarchy: &H,
    driver: fn(&mut MethodVerifier<H>) -> Outcome<(), H>,
) -> Outcome<(), H> {
    let bodies: Vec<_> = class.methods.iter().map(|method| class.code(method)).collect();
    let mut types = Types::new(class, hierarchy);
    for (method, body) in class.methods.iter().zip(&bodies) {
        // An abstract or native method has none.
        if let Some(code) = body {
            driver(&mut MethodVerifier::new(class, method, code, &mut types)?)?;
        }
    }
    Ok(())
}

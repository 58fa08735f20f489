//! The seam between the VM and its two class libraries: the embedded `stubs`, and an installed `openjdk`.
//!
//! Both leave javac's own kinds of call site to `bootstraps`.

mod bootstraps;
mod first_objects;
mod openjdk;
mod properties;
mod stubs;

pub use openjdk::OpenJdk;
pub use stubs::Stubs;

/// `Thread.NORM_PRIORITY`, which the threads that the VM starts have.
const NORMAL_PRIORITY: i32 = 5;

/// Whether a class has the name of one that a JDK might have.
pub fn is_platform(class: &str) -> bool {
    let packages = ["java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/", "org/ietf/", "netscape/"];
    packages.iter().any(|package| class.starts_with(package))
}

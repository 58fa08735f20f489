//! The VM's side of the embedded class library, whose Java source is in `jdk-stubs/`.
//!
//! `bootstraps` and `properties` serve a JDK's library too.

pub mod bootstraps;
mod first_objects;
pub mod properties;
mod stubs;

pub use stubs::Stubs;

/// `Thread.NORM_PRIORITY`, which the threads that the VM starts have.
pub const NORMAL_PRIORITY: i32 = 5;

/// Whether a class has the name of one that a JDK might have.
pub fn is_platform(class: &str) -> bool {
    let packages = ["java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/", "org/ietf/", "netscape/"];
    let element = class.trim_start_matches('[');
    let class = if element.len() < class.len() { element.trim_start_matches('L') } else { class };
    packages.iter().any(|package| class.starts_with(package))
}

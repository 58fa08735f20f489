//! Where class bytes come from: folders and jars, and the archive inside the binary.

pub mod embedded;
mod entry;
mod jar;
mod manifest;
mod search;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod url;

pub use entry::{Entry, ReadError};
pub use jar::JarFile;
pub use manifest::Manifest;
pub use search::ClassPath;

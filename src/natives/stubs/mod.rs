//! `cortado.internal.Natives`: what only the embedded library leaves to Rust, where a JDK has tables or Java code.

pub mod built_in_loaders;
pub mod class_path;
pub mod digest;
pub mod files;
pub mod properties;
pub mod regex;
pub mod text;

const CLASS: &str = "cortado/internal/Natives";

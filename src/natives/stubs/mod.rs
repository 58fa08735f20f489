//! `cortado.internal.Natives`: what only the embedded library leaves to Rust, where a JDK has tables or Java code.

mod built_in_loaders;
mod class_path;
mod digest;
mod files;
mod properties;
mod regex;
mod sockets;
mod text;

pub const TABLES: &[super::Table] = &[
    built_in_loaders::TABLE,
    class_path::TABLE,
    digest::TABLE,
    files::TABLE,
    properties::TABLE,
    regex::TABLE,
    sockets::TABLE,
    text::TABLE,
];

const CLASS: &str = "cortado/internal/Natives";

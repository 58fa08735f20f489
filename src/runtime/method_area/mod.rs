//! The method area (JVMS 2.5.4): what the VM keeps of each class. Start with `class`, then `member` and `loader`.

pub mod arrays;
pub mod call_site;
pub mod class;
pub mod code;
pub mod constant_pool;
pub mod inline_cache;
pub mod layout;
pub mod loader;
pub mod member;
pub mod module;
pub mod profile;
pub mod provenance;
mod sparse_table;

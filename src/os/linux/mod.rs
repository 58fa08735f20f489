//! What Linux does in another way than macOS, and what only it has.

pub mod call;
pub mod helper;
pub mod process;

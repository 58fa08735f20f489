//! What only the natives of a JDK for Linux need.

pub mod accounts;
pub mod call;

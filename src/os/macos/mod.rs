//! What macOS does in another way than Linux. No test runs this code, so it is kept small, and names what it goes by:
//! Apple's manual pages, and the source of its kernel, XNU.

pub mod call;
pub mod process;

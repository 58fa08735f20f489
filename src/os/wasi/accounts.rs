//! Users and groups. There is one of each, with the number 0.

use std::ffi::CStr;

pub(super) const NAME: &str = "user";

pub fn user_name(id: u32) -> Option<Vec<u8>> {
    (id == 0).then(|| NAME.into())
}

pub fn user_id(name: &CStr) -> Option<u32> {
    (name.to_bytes() == NAME.as_bytes()).then_some(0)
}

pub use {user_id as group_id, user_name as group_name};

//! Raw memory, for Java's `Unsafe` and the natives that take a buffer's address.
//!
//! These functions trust their addresses, exactly as `Unsafe` does. So an [`Address`] takes a [`Warrant`] to make, and
//! there is one only while a native method of the class library runs.

use std::ptr;

use super::address_space::{self, Need};

/// Proof that the class library has asked for what is being done.
#[derive(Clone, Copy)]
pub struct Warrant(());

impl Warrant {
    /// # Safety
    /// It may go only to a native method that the class library has called, and only for the addresses in that call.
    pub unsafe fn new() -> Warrant {
        Warrant(())
    }

    pub fn address(self, number: usize) -> Address {
        Address(number)
    }
}

/// An address that the class library vouches for, with the range that it names beside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Debug)]
pub struct Address(pub(super) usize);

impl Address {
    pub fn number(self) -> u64 {
        self.0 as u64
    }

    pub fn plus(self, bytes: usize) -> Address {
        Address(self.0.wrapping_add(bytes))
    }

    pub(super) fn pointer<T>(self) -> *mut T {
        ptr::with_exposed_provenance_mut(self.0)
    }

    pub fn read<T: Copy>(self) -> T {
        // SAFETY: the class library vouches for the address.
        unsafe { self.pointer::<T>().read_unaligned() }
    }

    pub fn write<T: Copy>(self, value: T) {
        // SAFETY: the class library vouches for the address.
        unsafe { self.pointer::<T>().write_unaligned(value) }
    }

    /// Lends `length` bytes to `action`, which must not run Java code.
    pub fn with_bytes<R>(self, length: usize, action: impl FnOnce(&mut [u8]) -> R) -> R {
        // SAFETY: the class library vouches for the range, and no other code runs while it is borrowed.
        action(if length == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.pointer(), length) } })
    }

    /// The bytes up to the first zero.
    #[cfg(not(windows))]
    pub fn c_string(self) -> Vec<u8> {
        // SAFETY: the class library vouches that a terminated string is here.
        unsafe { std::ffi::CStr::from_ptr(self.pointer()) }.to_bytes().to_vec()
    }

    /// The UTF-16 units up to the first zero.
    #[cfg(windows)]
    pub fn wide_string(self) -> Vec<u16> {
        (0..).map(|index| self.plus(2 * index).read()).take_while(|&unit| unit != 0).collect()
    }

    pub fn copy_to(self, target: Address, length: usize) {
        // SAFETY: the class library vouches for both ranges, which may overlap.
        unsafe { ptr::copy(self.pointer::<u8>(), target.pointer(), length) }
    }

    /// C's `realloc`: address 0 allocates, and the result is 0 if memory has run out.
    pub fn reallocate(self, bytes: usize) -> Address {
        if !address_space::has_room(Need::Buffer, bytes) {
            return Address(0);
        }
        // SAFETY: the class library vouches that the address is 0 or came from here.
        Address(unsafe { libc::realloc(self.pointer(), bytes) }.expose_provenance())
    }

    pub fn free(self) {
        // SAFETY: the class library vouches that the address came from `reallocate`.
        unsafe { libc::free(self.pointer()) }
    }
}

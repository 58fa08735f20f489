//! Java's strings: Latin-1 bytes where that is enough, else UTF-16, which may hold a lone surrogate.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::{Result, Thread, Vm, require_address_space};
use crate::heap::{ELEMENTS, Heap, Ref};

/// In bytes. The copies of a shorter text fit into the margin of the address space.
const LONG_TEXT: usize = 1 << 20;

/// The string pool (JVMS 5.1). It does not keep its strings alive.
#[derive(Default)]
pub(super) struct Interned(RefCell<FxHashMap<Box<[u16]>, Ref>>);

impl Interned {
    pub fn forget_unmarked(&self, heap: &Heap) {
        self.0.borrow_mut().retain(|_, string| heap.is_marked(*string));
    }
}

impl Vm {
    /// A string's `value`, and its `coder`: 0 for Latin-1, 1 for UTF-16.
    #[inline]
    pub fn string_parts(&self, string: Ref) -> (Ref, u8) {
        (self.heap.get(string, self.known().string_value), self.heap.get(string, self.known().string_coder))
    }

    pub fn units(&self, string: Ref) -> Vec<u16> {
        self.first_units(string, usize::MAX)
    }

    pub(super) fn first_units(&self, string: Ref, limit: usize) -> Vec<u16> {
        self.heap.bill(self.heap.length(self.string_parts(string).0).min(limit));
        match self.string_parts(string) {
            (value, 0) => self.heap.elements::<u8>(value).iter().take(limit).map(|byte| byte.get().into()).collect(),
            (value, _) => self
                .heap
                .cells(value, ELEMENTS as usize, limit.min(self.heap.length(value) / 2))
                .iter()
                .map(Cell::get)
                .collect(),
        }
    }

    pub(super) fn is_interned(&self, string: Ref) -> bool {
        self.interned.0.borrow().get(&*self.units(string)) == Some(&string)
    }

    /// A string as Rust's text, in which a lone surrogate is replaced.
    pub fn try_text(&self, string: Ref) -> Option<String> {
        let units = self.units(string.non_null()?);
        if units.iter().all(|&unit| unit < 0x80) {
            return String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok();
        }
        Some(String::from_utf16_lossy(&units))
    }

    /// Like `try_text`, with `null` spelled out.
    pub fn text(&self, string: Ref) -> String {
        self.try_text(string).unwrap_or_else(|| "null".into())
    }
}

impl Thread {
    /// The text of a string argument that must not be null.
    pub fn text(&self, string: Ref) -> Result<String> {
        let bytes = self.vm.heap.length(self.vm.string_parts(self.non_null(string)?).0);
        if bytes > LONG_TEXT {
            // Converting it and using it take several copies.
            require_address_space(self, 8 * bytes)?;
        }
        Ok(self.vm.text(string))
    }

    pub fn new_string(&self, text: &str) -> Result<Ref> {
        if text.is_ascii() {
            return self.string_from_parts(text.as_bytes(), 0);
        }
        self.new_string_of_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn new_string_of_units(&self, units: &[u16]) -> Result<Ref> {
        if units.iter().all(|&unit| unit <= 0xFF) {
            return self.string_from_parts(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>(), 0);
        }
        self.string_from_parts(&units.iter().flat_map(|unit| unit.to_ne_bytes()).collect::<Vec<_>>(), 1)
    }

    fn string_from_parts(&self, bytes: &[u8], coder: u8) -> Result<Ref> {
        let (heap, known) = (&self.vm.heap, self.vm.known());
        let (value, string) = (self.new_bytes(bytes)?, self.new_object(&known.string)?);
        heap.set(string, known.string_value, value);
        heap.set(string, known.string_coder, coder);
        Ok(string)
    }

    /// A `String[]`.
    pub fn new_strings(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Ref> {
        let strings = texts.into_iter().map(|text| self.new_string(text.as_ref())).collect::<Result<Vec<_>>>()?;
        self.new_array_of(&self.vm.known().string, &strings)
    }

    pub fn intern(&self, text: &str) -> Result<Ref> {
        self.intern_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn intern_units(&self, units: &[u16]) -> Result<Ref> {
        if let Some(&string) = self.vm.interned.0.borrow().get(units) {
            return Ok(self.root(string));
        }
        let string = self.new_string_of_units(units)?;
        Ok(*self.vm.interned.0.borrow_mut().entry(units.into()).or_insert(string))
    }

    /// `String.intern`
    pub fn intern_string(&self, string: Ref) -> Result<Ref> {
        require_room_in_pool(self)?;
        Ok(self.root(*self.vm.interned.0.borrow_mut().entry(self.vm.units(string).into()).or_insert(string)))
    }
}

/// The pool lies outside the heap. When it is full it doubles, and then fills with as many strings again.
fn require_room_in_pool(thread: &Thread) -> Result<()> {
    const BYTES_PER_STRING: usize = 128;
    let pool = thread.vm.interned.0.borrow();
    let bytes = if pool.len() == pool.capacity() { pool.len() * BYTES_PER_STRING } else { 0 };
    drop(pool);
    if bytes > LONG_TEXT { require_address_space(thread, bytes) } else { Ok(()) }
}

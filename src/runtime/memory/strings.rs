//! Java's strings: Latin-1 bytes where that is enough, else UTF-16, which may hold a lone surrogate.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::allocation;
use crate::heap::{Heap, Pause, Ref};
use crate::runtime::throw::require_address_space;
use crate::runtime::{Result, Thread, Vm};

/// In bytes. The copies of a shorter text fit into the margin of the address space.
const LONG_TEXT: usize = 1 << 20;

/// The string pool (JVMS 5.1). It does not keep its strings alive.
#[derive(Default)]
pub struct Interned {
    pool: RefCell<FxHashMap<Rc<[u16]>, Ref>>,
    /// The entries made since the last collection. A young one can free no others.
    recent: RefCell<Vec<(Rc<[u16]>, Ref)>>,
}

impl Interned {
    /// The pool's string with this text, which is `string` unless there is one already.
    fn enter(&self, units: Rc<[u16]>, string: Ref) -> Ref {
        *self.pool.borrow_mut().entry(units).or_insert_with_key(|units| {
            self.recent.borrow_mut().push((units.clone(), string));
            string
        })
    }

    pub fn forget_unmarked(&self, heap: &Heap, pause: Pause) {
        let mut pool = self.pool.borrow_mut();
        for (units, string) in self.recent.take() {
            if !heap.is_marked(string) {
                pool.remove(&units);
            }
        }
        if pause == Pause::Full {
            pool.retain(|_, string| heap.is_marked(*string));
        }
    }
}

pub fn is_interned(vm: &Vm, string: Ref) -> bool {
    vm.interned.pool.borrow().get(&*vm.units(string)) == Some(&string)
}

/// The text of a string argument that must not be null.
pub fn text_of(thread: &Thread, string: Ref) -> Result<String> {
    let bytes = thread.vm.heap.length(thread.vm.string_value(thread.non_null(string)?));
    if bytes > LONG_TEXT {
        // Converting it and using it take several copies.
        require_address_space(thread, bytes.saturating_mul(8))?;
    }
    Ok(thread.vm.text(string))
}

pub fn new_string(thread: &Thread, text: &str) -> Result<Ref> {
    if text.is_ascii() {
        return string_from_parts(thread, text.as_bytes(), 0);
    }
    new_string_of_units(thread, &text.encode_utf16().collect::<Vec<_>>())
}

pub fn new_string_of_units(thread: &Thread, units: &[u16]) -> Result<Ref> {
    if units.iter().fold(0, |bits, unit| bits | unit) <= 0xFF {
        return string_from_parts(thread, &units.iter().map(|&unit| unit as u8).collect::<Vec<_>>(), 0);
    }
    string_from_parts(thread, &units.iter().flat_map(|unit| unit.to_ne_bytes()).collect::<Vec<_>>(), 1)
}

fn string_from_parts(thread: &Thread, bytes: &[u8], coder: u8) -> Result<Ref> {
    let heap = &thread.vm.heap;
    let known = thread.vm.known();
    let value = allocation::new_bytes(thread, bytes)?;
    let string = allocation::new_object(thread, &known.string)?;
    heap.set(string, known.string_value, value);
    heap.set(string, known.string_coder, coder);
    Ok(string)
}

/// A `String[]`.
pub fn new_strings(thread: &Thread, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Ref> {
    let strings = texts.into_iter().map(|text| new_string(thread, text.as_ref())).collect::<Result<Vec<_>>>()?;
    allocation::new_array_of(thread, &thread.vm.known().string, &strings)
}

pub fn intern(thread: &Thread, text: &str) -> Result<Ref> {
    intern_units(thread, &text.encode_utf16().collect::<Vec<_>>())
}

pub fn intern_units(thread: &Thread, units: &[u16]) -> Result<Ref> {
    if let Some(&string) = thread.vm.interned.pool.borrow().get(units) {
        return Ok(thread.root(string));
    }
    let string = new_string_of_units(thread, units)?;
    Ok(thread.root(thread.vm.interned.enter(units.into(), string)))
}

/// `String.intern`
pub fn intern_string(thread: &Thread, string: Ref) -> Result<Ref> {
    require_room_in_pool(thread)?;
    Ok(thread.root(thread.vm.interned.enter(thread.vm.units(string).into(), string)))
}

/// The pool lies outside the heap. When it is full it doubles, and then fills with as many strings again.
fn require_room_in_pool(thread: &Thread) -> Result<()> {
    const BYTES_PER_STRING: usize = 192;
    let pool = thread.vm.interned.pool.borrow();
    let bytes = if pool.len() == pool.capacity() { pool.len() * BYTES_PER_STRING } else { 0 };
    drop(pool);
    if bytes > LONG_TEXT { require_address_space(thread, bytes) } else { Ok(()) }
}

//! The four pieces of machine code that lead to and from Rust.

use super::exits::{on_call, on_exit, on_leaf};
use super::words;
use crate::compile::emit::assembler::{
    ALLOCATABLE, ARGUMENTS, Assembler, FUEL, HEAP, Hard, Place, Processor, SPARE, STACK, TEMP, When,
};
use crate::compile::ir::{Size, Width};
use crate::runtime::{Method, Vm};

/// What `on_leaf` says.
pub const LEAF_GAVE_UP: usize = 0;
pub const LEAF_DONE: usize = 1;
/// Done, but with so much work that the fuel is used up.
pub const LEAF_EXHAUSTED: usize = 2;

/// The hardware registers, by their numbers, while Rust code has control. It lies right below the return address.
#[repr(C)]
pub struct Saved([u64; Hard::COUNT]);

impl std::ops::Index<Hard> for Saved {
    type Output = u64;

    fn index(&self, hard: Hard) -> &u64 {
        &self.0[usize::from(hard.0) % Hard::COUNT]
    }
}

impl std::ops::IndexMut<Hard> for Saved {
    fn index_mut(&mut self, hard: Hard) -> &mut u64 {
        &mut self.0[usize::from(hard.0) % Hard::COUNT]
    }
}

/// Their bytes, and where each starts.
pub struct Routines {
    pub bytes: Vec<u8>,
    pub exit: usize,
    pub call: usize,
    pub leaf: usize,
    pub enter: usize,
}

impl Routines {
    /// The Rust functions get `vm` or `cache` as their last argument.
    pub fn new(vm: &Vm, cache: usize) -> Option<Routines> {
        let mut asm = Processor::new();
        let exit = asm.position();
        way_out(&mut asm, on_exit as *const () as usize, cache, ALLOCATABLE, ALLOCATABLE);
        asm.align();
        let call = asm.position();
        way_out(&mut asm, on_call as *const () as usize, cache, ARGUMENTS.into_iter().map(Hard::bit).sum(), 0);
        asm.align();
        let leaf = asm.position();
        leaf_routine(&mut asm, vm);
        asm.align();
        let enter = asm.position();
        enter_routine(&mut asm);
        Some(Routines { bytes: asm.finish()?, exit, call, leaf, enter })
    }
}

/// The exit routine or the call routine. It saves some registers for a Rust function, and loads some of them again.
/// The function says in `STACK` which frame to return to.
fn way_out(asm: &mut Processor, function: usize, cache: usize, saved: u64, loaded: u64) {
    let always = TEMP.bit() | SPARE.bit() | FUEL.bit();
    let place = |hard: Hard| Place::at(STACK, i32::from(hard.0) * 8);
    asm.push_return_address();
    asm.move_stack(-(size_of::<Saved>() as i32));
    Hard::all_in(saved | always).for_each(|hard| asm.store(Width::U64, place(hard), hard));
    asm.call_rust(function, STACK, cache);
    Hard::all_in(loaded | always).for_each(|hard| asm.load(Width::U64, hard, place(hard)));
    asm.load(Width::U64, SPARE, place(STACK));
    asm.copy(STACK, SPARE);
    asm.return_to_caller();
}

fn load_arguments(asm: &mut Processor) {
    for (number, hard) in ARGUMENTS.into_iter().enumerate() {
        asm.load(Width::U64, hard, words::argument(number));
    }
}

/// The entry of each method that has a leaf. It tries that, and else goes on to the method's body.
fn leaf_routine(asm: &mut Processor, vm: &Vm) {
    let method = Place::at(HEAP, words::LEAF_METHOD as i32);
    let [unusual, gave_up] = [(); 2].map(|()| asm.label());
    asm.store(Width::U64, method, TEMP);
    for (number, hard) in ARGUMENTS.into_iter().enumerate() {
        asm.store(Width::U64, words::argument(number), hard);
    }
    asm.push_return_address();
    asm.call_rust(on_leaf as *const () as usize, TEMP, std::ptr::from_ref(vm).expose_provenance());
    asm.compare(Size::Narrow, SPARE, LEAF_DONE as i64);
    asm.jump_if(When::NotEqual, unusual);
    asm.return_to_caller();

    asm.bind(unusual);
    asm.jump_if(When::Less, gave_up);
    asm.constant(FUEL, 0);
    asm.return_to_caller();

    asm.bind(gave_up);
    asm.pop_return_address();
    load_arguments(asm);
    asm.load(Width::U64, TEMP, method);
    asm.jump_through(Place::at(TEMP, std::mem::offset_of!(Method, body_entry) as i32));
}

fn enter_routine(asm: &mut Processor) {
    asm.enter_from_rust();
    load_arguments(asm);
    asm.call_temp();
    asm.return_to_rust();
}

//! `jdk.internal.module.SystemModules`: the table of a JDK's modules, which jlink has written down as code.
//!
//! Its methods are 20,000 instructions without a jump, and run once. Translating and resolving them would take a fifth
//! of a JDK's start, so they are read here as the data that they are: constants, arrays, and calls of constructors.

use std::rc::Rc;

use crate::classfile::{Instruction, Invoke, Kind, instructions};
use crate::heap::{Ref, Slot};
use crate::natives::table::{Table, replace};
use crate::runtime::lifecycle::{constants, initialization, resolution, selection};
use crate::runtime::memory::allocation;
use crate::runtime::method_area::arrays;
use crate::runtime::{InitCause, Method, Result, Thread, backtrace};

pub const TABLE: Table = &[(
    "jdk/internal/module/SystemModules$default|jdk/internal/module/SystemModules$all",
    &[replace("moduleDescriptors|moduleHashes|moduleReads", |thread, args| {
        read(thread, &backtrace::frames(thread, 1)[0].method, args.get(0))
    })],
)];

/// All that a native makes stays alive until it returns, so the values need no roots of their own.
fn read(thread: &Thread, method: &Rc<Method>, this: Slot) -> Result<Slot> {
    let vm = thread.vm;
    let class = method.class();
    let code = method.code.as_ref().expect("it replaces bytecode");
    let mut locals = vec![this; code.max_locals.into()];
    let mut stack = Vec::<Slot>::new();
    for (_, instruction) in instructions(class.file().bytecode(code)) {
        let mut pop = || stack.pop().unwrap_or_default();
        let value = match instruction {
            Instruction::Int(value) => value.into(),
            Instruction::Ldc(index) => constants::resolve_constant(thread, &class, index)?,
            Instruction::Load(_, local) => locals[usize::from(local)],
            Instruction::Dup => stack[stack.len() - 1],
            Instruction::CheckCast(_) => pop(),
            Instruction::GetStatic(index) => {
                let field = resolution::resolve_field(thread, &class, index)?;
                initialization::initialize(thread, &field.class, InitCause::GetStatic)?;
                vm.read(field.class.prepared_mirror(), field.offset(), field.kind())
            }
            Instruction::New(index) => {
                let made = resolution::resolve_class(thread, &class, index)?;
                initialization::initialize(thread, &made, InitCause::New)?;
                allocation::new_object(thread, &made)?.into()
            }
            Instruction::NewArray(kind) => {
                allocation::new_array(thread, &*arrays::array_of(thread, &vm.classes.primitive(kind))?, pop().get())?
                    .into()
            }
            Instruction::NewReferenceArray(index) => allocation::new_array(
                thread,
                &*arrays::array_of(thread, &resolution::resolve_class(thread, &class, index)?)?,
                pop().get(),
            )?
            .into(),
            Instruction::ArrayLoad(Kind::Reference) => {
                let index = pop().get::<u32>() as usize;
                let array = pop().get();
                vm.heap.references(array)[index].get().into()
            }
            Instruction::ArrayStore(kind) => {
                let value = pop();
                let index = pop().get::<u32>() as usize;
                let array = pop().get();
                match kind {
                    Kind::Byte => vm.heap.elements::<u8>(array)[index].set(value.get()),
                    _ => vm.heap.set_element::<Ref>(array, index, value.get()),
                }
                continue;
            }
            Instruction::Store(_, local) => {
                locals[usize::from(local)] = pop();
                continue;
            }
            Instruction::Pop => {
                pop();
                continue;
            }
            Instruction::Invoke(how, index) => {
                let mut callee = resolution::resolve_method(thread, &class, index)?;
                let first = stack.len() - usize::from(callee.argument_count);
                match how {
                    Invoke::Static => initialization::initialize(thread, &callee.class(), InitCause::InvokeStatic)?,
                    Invoke::Special => {}
                    _ => callee = selection::select(thread, &vm.class_of(stack[first].get()), &callee)?,
                }
                let result = thread.call(&callee, &stack[first..])?;
                stack.truncate(first);
                stack.extend((callee.return_kind() != Kind::Void).then_some(result));
                continue;
            }
            Instruction::Return(_) => break,
            other => {
                return Err(
                    thread.throw("java/lang/InternalError", format!("{other:?} in this JDK's table of modules"))
                );
            }
        };
        stack.push(value);
    }
    Ok(stack.pop().unwrap_or_default())
}

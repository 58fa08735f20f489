//! What can be seen of a call's arguments without running anything.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{ClassFile, Constant, Instruction, Kind, Method, decode};
use crate::translate::{Effect, effect};

/// Deeper operands count as unknown, which keeps the time linear.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Text(&'a str),
    This,
    Unknown,
}

pub struct Call<'a> {
    /// That of the method's constant.
    pub index: u16,
    /// With the receiver first, if there is one.
    pub arguments: Vec<Value<'a>>,
    /// Whether the result is dropped, or compared with another reference, at once.
    pub hides_result: bool,
}

/// The calls in a method, or none if its code is damaged or has subroutines.
///
/// It follows the top of the operand stack in one pass. Where a jump comes back, it forgets what it knew.
pub fn calls<'a>(class: &'a ClassFile, method: &Method) -> Option<Vec<Call<'a>>> {
    let Some(code) = class.code(method) else { return Some(Vec::new()) };
    let bytecode = class.bytecode(&code);
    let mut instructions = Vec::new();
    let mut pc = 0;
    let mut unknown_at: FxHashSet<usize> = class.handlers(&code).map(|row| row.handler).collect();
    while pc < bytecode.len() {
        let (instruction, next) = decode(bytecode, pc).ok()?;
        if !is_sound(class, instruction) {
            return None;
        }
        unknown_at.extend(instruction.targets(bytecode).filter(|&target| target <= pc));
        instructions.push((pc, instruction));
        pc = next;
    }
    let overwrites_this = instructions.iter().any(|(_, instruction)| matches!(instruction, Instruction::Store(_, 0)));
    let has_this = !method.access.is_static() && !overwrites_this;

    let mut calls = Vec::new();
    let mut stack = Some(Vec::new());
    let mut jumped = FxHashMap::default();
    for (position, &(pc, instruction)) in instructions.iter().enumerate() {
        let mut values = match (stack, jumped.remove(&pc)) {
            (Some(from_above), Some(by_jump)) => merge(from_above, by_jump),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => Vec::new(),
        };
        if unknown_at.contains(&pc) || values.len() > DEEPEST {
            values.clear();
        }
        let Effect { pops, pushes } = effect(instruction, &class.pool);
        let mut operands: Vec<_> = (0..pops).map(|_| values.pop().unwrap_or(Value::Unknown)).collect();
        operands.reverse();
        match instruction {
            Instruction::Ldc(index) if let Constant::String(text) = class.pool.get(index) => {
                values.push(Value::Text(text))
            }
            Instruction::Load(Kind::Reference, 0) if has_this => values.push(Value::This),
            Instruction::Dup => values.extend(values.last().copied()),
            Instruction::Pop => _ = values.pop(),
            Instruction::Pop2 | Instruction::DupX1 | Instruction::DupX2 | Instruction::Swap => values.clear(),
            Instruction::Dup2 | Instruction::Dup2X1 | Instruction::Dup2X2 => values.clear(),
            _ if pushes != Kind::Void => values.push(Value::Unknown),
            _ => {}
        }
        if let Instruction::Invoke(_, index) = instruction {
            let next = instructions.get(position + 1).map(|&(_, next)| next);
            let hides_result = matches!(next, Some(Instruction::Pop | Instruction::IfReferences(..)));
            calls.push(Call { index, arguments: operands, hides_result });
        }
        for target in instruction.targets(bytecode) {
            let merged = match jumped.remove(&target) {
                Some(earlier) => merge(values.clone(), earlier),
                None => values.clone(),
            };
            jumped.insert(target, merged);
        }
        stack = instruction.falls_through().then_some(values);
    }
    Some(calls)
}

/// What two paths agree on, from the top down.
fn merge<'a>(one: Vec<Value<'a>>, other: Vec<Value<'a>>) -> Vec<Value<'a>> {
    let pairs = one.into_iter().rev().zip(other.into_iter().rev()).rev();
    pairs.map(|(one, other)| if one == other { one } else { Value::Unknown }).collect()
}

/// The code has not been verified, so a constant may be of the wrong kind.
fn is_sound(class: &ClassFile, instruction: Instruction) -> bool {
    use Instruction::*;
    let is_member = |index, is_method| matches!(class.pool.get(index), Constant::Member(it) if it.descriptor.starts_with('(') == is_method);
    match instruction {
        GetStatic(index) | GetField(index) => is_member(index, false),
        Invoke(_, index) => is_member(index, true),
        InvokeDynamic(index) => matches!(class.pool.get(index), Constant::InvokeDynamic(_)),
        Jsr(_) | Ret(_) => false,
        _ => true,
    }
}

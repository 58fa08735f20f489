//! The loop: it takes the current instruction, does what the `match` below says, and steps to the next.
//!
//! Each arm is only an instruction's common case. For any other, a `?` stops the loop before the instruction has had an
//! effect, and `slow` takes over. `interpret` in `mod.rs` goes back and forth between the two.
#![expect(unsafe_op_in_unsafe_fn, reason = "each arm passes on its own operands, as `machine` asks")]

use std::cmp::Ordering;

use super::Stack;
use super::machine::{Machine, Outcome, Stop, rarely};
use crate::classfile::Kind;
use crate::heap::Ref;
use crate::runtime::{Op, Opcode, Reg, primitive_array_id};

/// Runs the top frame, and whatever it calls or returns to, until something needs attention.
#[cfg_attr(feature = "optimize", expect(dead_code, reason = "`dispatch` has a faster one"))]
pub fn run(stack: Stack) -> Stop {
    let mut machine = Machine::at_top_of(stack);
    loop {
        // SAFETY: the machine stands where the top frame does.
        if let Err(stop) = unsafe { machine.execute::<ANY>(&machine.instruction().op.get()) } {
            machine.write_back(stack);
            return stop;
        }
    }
}

/// Runs only the top frame's current instruction.
pub fn run_one(stack: Stack) -> Outcome {
    let mut machine = Machine::at_top_of(stack);
    // SAFETY: the machine stands where the top frame does.
    let outcome = unsafe { machine.run_one() };
    machine.write_back(stack);
    outcome
}

/// For `execute`: the instruction may have any opcode.
const ANY: u8 = u8::MAX - 1;

/// A plain `match`, if the opcode is `ANY`. For a particular one, the Rust compiler drops the other arms before it
/// sets to work on them. `dispatch` makes hundreds of such copies, so that saves many minutes.
macro_rules! arms_for {
    ($opcode:ident, match *$op:ident { $($name:ident $({ $($fields:tt)* })? => $body:expr $(,)?)* }) => {
        match *$op {
            $(Op::$name $({ $($fields)* })? if const { $opcode == ANY || $opcode == Opcode::$name as u8 } => $body,)*
            // SAFETY: the caller has named the instruction's opcode.
            $(Op::$name { .. })|* => unsafe { std::hint::unreachable_unchecked() },
        }
    };
}

impl Machine<'_> {
    #[inline(never)]
    pub unsafe fn run_one(&mut self) -> Outcome {
        self.execute::<ANY>(&self.instruction().op.get())
    }

    /// Executes `op`, the current instruction. `OPCODE` must be its opcode, or `ANY`.
    #[inline(always)]
    pub unsafe fn execute<const OPCODE: u8>(&mut self, op: &Op) -> Outcome {
        let m = self;
        arms_for!(
            OPCODE,
            match *op {
                Move { dst, src } => m.set(dst, m.slot(src)),
                Const { dst, bits } => m.set(dst, bits),

                IAdd { dst, lhs, rhs } => m.set(dst, m.int(lhs).wrapping_add(m.int(rhs))),
                ISub { dst, lhs, rhs } => m.set(dst, m.int(lhs).wrapping_sub(m.int(rhs))),
                IMul { dst, lhs, rhs } => m.set(dst, m.int(lhs).wrapping_mul(m.int(rhs))),
                IDiv { dst, lhs, rhs } => m.divide(dst, lhs, rhs, i32::wrapping_div)?,
                IRem { dst, lhs, rhs } => m.divide(dst, lhs, rhs, i32::wrapping_rem)?,
                IShl { dst, lhs, rhs } => m.set(dst, m.int(lhs).wrapping_shl(m.get(rhs))),
                IShr { dst, lhs, rhs } => m.set(dst, m.int(lhs).wrapping_shr(m.get(rhs))),
                IUshr { dst, lhs, rhs } => m.set(dst, m.get::<u32>(lhs).wrapping_shr(m.get(rhs))),
                IAddImm { dst, lhs, imm } => m.set(dst, m.int(lhs).wrapping_add(imm)),
                IMulImm { dst, lhs, imm } => m.set(dst, m.int(lhs).wrapping_mul(imm)),
                IDivImm { dst, lhs, imm } => m.set(dst, m.int(lhs) / positive(imm)),
                IRemImm { dst, lhs, imm } => m.set(dst, m.int(lhs) % positive(imm)),
                IShlImm { dst, lhs, imm } => m.set(dst, m.int(lhs).wrapping_shl(imm as u32)),
                IShrImm { dst, lhs, imm } => m.set(dst, m.int(lhs).wrapping_shr(imm as u32)),
                IUshrImm { dst, lhs, imm } => m.set(dst, m.get::<u32>(lhs).wrapping_shr(imm as u32)),
                LAdd { dst, lhs, rhs } => m.set(dst, m.long(lhs).wrapping_add(m.long(rhs))),
                LSub { dst, lhs, rhs } => m.set(dst, m.long(lhs).wrapping_sub(m.long(rhs))),
                LMul { dst, lhs, rhs } => m.set(dst, m.long(lhs).wrapping_mul(m.long(rhs))),
                LDiv { dst, lhs, rhs } => m.divide(dst, lhs, rhs, i64::wrapping_div)?,
                LRem { dst, lhs, rhs } => m.divide(dst, lhs, rhs, i64::wrapping_rem)?,
                LShl { dst, lhs, rhs } => m.set(dst, m.long(lhs).wrapping_shl(m.get(rhs))),
                LShr { dst, lhs, rhs } => m.set(dst, m.long(lhs).wrapping_shr(m.get(rhs))),
                LUshr { dst, lhs, rhs } => m.set(dst, m.get::<u64>(lhs).wrapping_shr(m.get(rhs))),
                LAddImm { dst, lhs, imm } => m.set(dst, m.long(lhs).wrapping_add(imm)),
                LMulImm { dst, lhs, imm } => m.set(dst, m.long(lhs).wrapping_mul(imm)),
                LDivImm { dst, lhs, imm } => m.set(dst, m.long(lhs) / positive(imm)),
                LRemImm { dst, lhs, imm } => m.set(dst, m.long(lhs) % positive(imm)),
                LShlImm { dst, lhs, imm } => m.set(dst, m.long(lhs).wrapping_shl(imm as u32)),
                LShrImm { dst, lhs, imm } => m.set(dst, m.long(lhs).wrapping_shr(imm as u32)),
                LUshrImm { dst, lhs, imm } => m.set(dst, m.get::<u64>(lhs).wrapping_shr(imm as u32)),
                And { dst, lhs, rhs } => m.set(dst, m.long(lhs) & m.long(rhs)),
                AndImm { dst, lhs, imm } => m.set(dst, m.long(lhs) & imm),
                Or { dst, lhs, rhs } => m.set(dst, m.long(lhs) | m.long(rhs)),
                OrImm { dst, lhs, imm } => m.set(dst, m.long(lhs) | imm),
                Xor { dst, lhs, rhs } => m.set(dst, m.long(lhs) ^ m.long(rhs)),
                XorImm { dst, lhs, imm } => m.set(dst, m.long(lhs) ^ imm),
                LCmp { dst, lhs, rhs } => m.set(dst, m.long(lhs).cmp(&m.long(rhs)) as i32),

                FAdd { dst, lhs, rhs } => m.set(dst, m.float(lhs) + m.float(rhs)),
                FSub { dst, lhs, rhs } => m.set(dst, m.float(lhs) - m.float(rhs)),
                FMul { dst, lhs, rhs } => m.set(dst, m.float(lhs) * m.float(rhs)),
                FDiv { dst, lhs, rhs } => m.set(dst, m.float(lhs) / m.float(rhs)),
                FRem { dst, lhs, rhs } => m.set(dst, m.float(lhs) % m.float(rhs)),
                FCmp { nan, dst, lhs, rhs } => m.set(dst, sign(m.float(lhs).partial_cmp(&m.float(rhs)), nan)),
                DAdd { dst, lhs, rhs } => m.set(dst, m.double(lhs) + m.double(rhs)),
                DSub { dst, lhs, rhs } => m.set(dst, m.double(lhs) - m.double(rhs)),
                DMul { dst, lhs, rhs } => m.set(dst, m.double(lhs) * m.double(rhs)),
                DDiv { dst, lhs, rhs } => m.set(dst, m.double(lhs) / m.double(rhs)),
                DRem { dst, lhs, rhs } => m.set(dst, m.double(lhs) % m.double(rhs)),
                DCmp { nan, dst, lhs, rhs } => m.set(dst, sign(m.double(lhs).partial_cmp(&m.double(rhs)), nan)),
                DAddImm { dst, lhs, imm } => m.set(dst, m.double(lhs) + imm),
                DMulImm { dst, lhs, imm } => m.set(dst, m.double(lhs) * imm),
                DDivImm { dst, lhs, imm } => m.set(dst, m.double(lhs) / imm),

                // Rust's casts saturate and turn NaN into 0, exactly as Java's do.
                I2B { dst, src } => m.set(dst, m.get::<i8>(src)),
                I2S { dst, src } => m.set(dst, m.get::<i16>(src)),
                I2L { dst, src } => m.set(dst, i64::from(m.int(src))),
                I2F { dst, src } => m.set(dst, m.int(src) as f32),
                I2D { dst, src } => m.set(dst, f64::from(m.int(src))),
                L2F { dst, src } => m.set(dst, m.long(src) as f32),
                L2D { dst, src } => m.set(dst, m.long(src) as f64),
                F2I { dst, src } => m.set(dst, m.float(src) as i32),
                F2L { dst, src } => m.set(dst, m.float(src) as i64),
                F2D { dst, src } => m.set(dst, f64::from(m.float(src))),
                D2I { dst, src } => m.set(dst, m.double(src) as i32),
                D2L { dst, src } => m.set(dst, m.double(src) as i64),
                D2F { dst, src } => m.set(dst, m.double(src) as f32),

                Goto { jump } => m.jump(jump)?,
                IfEq { lhs, rhs, jump } => m.jump_if(m.int(lhs) == m.int(rhs), jump)?,
                IfNe { lhs, rhs, jump } => m.jump_if(m.int(lhs) != m.int(rhs), jump)?,
                IfLt { lhs, rhs, jump } => m.jump_if(m.int(lhs) < m.int(rhs), jump)?,
                IfLe { lhs, rhs, jump } => m.jump_if(m.int(lhs) <= m.int(rhs), jump)?,
                IfEqImm { lhs, jump, imm } => m.jump_if(m.int(lhs) == imm, jump)?,
                IfNeImm { lhs, jump, imm } => m.jump_if(m.int(lhs) != imm, jump)?,
                IfLtImm { lhs, jump, imm } => m.jump_if(m.int(lhs) < imm, jump)?,
                IfGeImm { lhs, jump, imm } => m.jump_if(m.int(lhs) >= imm, jump)?,
                IfLEq { lhs, rhs, jump } => m.jump_if(m.long(lhs) == m.long(rhs), jump)?,
                IfLNe { lhs, rhs, jump } => m.jump_if(m.long(lhs) != m.long(rhs), jump)?,
                IfLLt { lhs, rhs, jump } => m.jump_if(m.long(lhs) < m.long(rhs), jump)?,
                IfLLe { lhs, rhs, jump } => m.jump_if(m.long(lhs) <= m.long(rhs), jump)?,
                IfLEqImm { lhs, jump, imm } => m.jump_if(m.long(lhs) == imm, jump)?,
                IfLNeImm { lhs, jump, imm } => m.jump_if(m.long(lhs) != imm, jump)?,
                IfLLtImm { lhs, jump, imm } => m.jump_if(m.long(lhs) < imm, jump)?,
                IfLGeImm { lhs, jump, imm } => m.jump_if(m.long(lhs) >= imm, jump)?,
                IfDLt { lhs, rhs, jump } => m.jump_if(m.double(lhs) < m.double(rhs), jump)?,
                IfDLe { lhs, rhs, jump } => m.jump_if(m.double(lhs) <= m.double(rhs), jump)?,
                IfDNotLt { lhs, rhs, jump } => m.jump_if(!m.double(lhs).lt(&m.double(rhs)), jump)?,
                IfDNotLe { lhs, rhs, jump } => m.jump_if(!m.double(lhs).le(&m.double(rhs)), jump)?,
                // SAFETY: a translation owns the tables of its switches.
                Switch { key, table } => m.jump(unsafe { &*table }.jump(m.int(key)))?,

                GetFieldByte { dst, object, offset } => m.set(dst, m.field::<i8>(object, offset)?.get()),
                GetFieldChar { dst, object, offset } => m.set(dst, m.field::<u16>(object, offset)?.get()),
                GetFieldShort { dst, object, offset } => m.set(dst, m.field::<i16>(object, offset)?.get()),
                GetField32 { dst, object, offset } => m.set(dst, m.field::<u32>(object, offset)?.get()),
                GetField64 { dst, object, offset } => m.set(dst, m.field::<u64>(object, offset)?.get()),
                PutField8 { object, src, offset } => m.field::<u8>(object, offset)?.set(m.get(src)),
                PutField16 { object, src, offset } => m.field::<u16>(object, offset)?.set(m.get(src)),
                PutField32 { object, src, offset } => m.field::<u32>(object, offset)?.set(m.get(src)),
                PutField64 { object, src, offset } => m.field::<u64>(object, offset)?.set(m.get(src)),
                PutFieldRef { object, src, offset } => m.put_reference(object, offset, m.get(src))?,
                GetStatic { dst, cell } => m.set(dst, m.static_field(cell).get()),
                PutStatic { src, cell } => m.static_field(cell).set(m.get(src)),

                LoadByte { dst, array, index } => m.set(dst, m.element::<i8>(array, index)?.get()),
                LoadChar { dst, array, index } => m.set(dst, m.element::<u16>(array, index)?.get()),
                LoadShort { dst, array, index } => m.set(dst, m.element::<i16>(array, index)?.get()),
                Load32 { dst, array, index } => m.set(dst, m.element::<u32>(array, index)?.get()),
                Load64 { dst, array, index } => m.set(dst, m.element::<u64>(array, index)?.get()),
                Store8 { array, index, src } => {
                    let mask = if m.class_id(m.get(array)) == primitive_array_id(Kind::Boolean) { 1 } else { 0xFF };
                    m.element(array, index)?.set(m.get::<u8>(src) & mask);
                }
                Store16 { array, index, src } => m.element::<u16>(array, index)?.set(m.get(src)),
                Store32 { array, index, src } => m.element::<u32>(array, index)?.set(m.get(src)),
                Store64 { array, index, src } => m.element::<u64>(array, index)?.set(m.get(src)),
                StoreRef { array, index, src } => m.store_reference(array, index, m.get(src))?,
                ArrayLength { dst, array } => m.set(dst, m.length(array)?),

                New { dst, class, bytes } => m.set(dst, m.allocate(class, bytes as usize)?),
                NewArray { shift, dst, length, class } => m.set(dst, m.allocate_array(class, m.get(length), shift)?),
                CheckCast { dst, object, class } => match m.object(object) {
                    object if m.is_instance(object, class.get()) || object.is_null() => m.set(dst, object),
                    _ => return rarely(Stop::Slow),
                },
                InstanceOf { dst, object, class } => m.set(dst, m.is_instance(m.object(object), class.get())),
                MonitorEnter { object } => m.enter_monitor(object)?,
                MonitorExit { object } => m.exit_monitor(object)?,

                InvokeStatic { dst, base, first, method, .. } => m.call(method.get(), dst, base, m.slot(first))?,
                InvokeSpecial { dst, base, first, method, .. } => {
                    m.check_null(first)?;
                    m.call(method.get(), dst, base, m.slot(first))?;
                }
                InvokeVirtual { dst, base, first, site, .. } => match m.target(site.get(), m.object(first)) {
                    Some(method) => m.call(method, dst, base, m.slot(first))?,
                    None => return rarely(Stop::Slow),
                },
                InvokeLeaf { dst, base, first, method, .. } => {
                    let method = method.get();
                    let first = m.slot(first);
                    if first.get::<Ref>().is_null() && !method.access.is_static() {
                        return rarely(Stop::Null);
                    }
                    m.set(base, first);
                    match m.leaf(method, base) {
                        Some(result) => m.set(dst, result),
                        None => m.call(method, dst, base, first)?,
                    }
                }
                TryLeaf => {
                    if let Some(result) = m.leaf(m.current_method(), Reg(0)) {
                        m.return_value(result);
                    }
                }
                Return { src } => m.return_value(m.slot(src)),
                ReturnVoid => _ = m.leave(),

                Unresolved { .. } => m.no_fast_path()?,
                InvokeHandle { .. } => m.no_fast_path()?,
                NewMultiArray { .. } => m.no_fast_path()?,
                Throw { .. } => m.no_fast_path()?,
                Native => m.no_fast_path()?,
                ShowFrame { .. } => m.no_fast_path()?,
                Announce { .. } => m.announce()?,
                Leave => m.no_fast_path()?,
            }
        );
        m.ip = m.ip.wrapping_add(1);
        Ok(())
    }
}

#[inline(always)]
fn sign(ordering: Option<Ordering>, unordered: i8) -> i32 {
    ordering.map_or(unordered.into(), |ordering| ordering as i32)
}

/// A constant divisor, which needs neither the check for zero nor that for overflow.
#[inline(always)]
unsafe fn positive<T: PartialOrd + Default>(divisor: T) -> T {
    // SAFETY: the translator builds in only positive divisors.
    unsafe { std::hint::assert_unchecked(divisor > T::default()) };
    divisor
}

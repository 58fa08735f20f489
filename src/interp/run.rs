//! The loop. Each arm is an instruction's common case; `?` stops the loop for all others.

use std::cmp::Ordering;
use std::convert::Infallible;

use super::machine::{Machine, Step, Stop, rarely};
use crate::classfile::Kind;
use crate::code::{Op, Reg};
use crate::heap::{Ref, Slot};
use crate::runtime::primitive_array_id;

impl Machine<'_> {
    #[inline(always)]
    pub fn run(&mut self) -> Step<Infallible> {
        loop {
            // SAFETY: control never leaves a translation but by a call or a return, and only a stopped loop rewrites one.
            self.execute(unsafe { &*self.ip })?;
        }
    }

    #[inline(always)]
    fn execute(&mut self, op: &Op) -> Step {
        use Op::*;
        let m = self;
        match *op {
            Move { dst, src } => m.result(dst, m.slot(src)),
            Const { dst, bits } => m.result(dst, bits),

            IAdd { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_add(m.int(rhs))),
            ISub { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_sub(m.int(rhs))),
            IMul { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_mul(m.int(rhs))),
            IDiv { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_div(m.divisor(rhs)?)),
            IRem { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_rem(m.divisor(rhs)?)),
            IShl { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_shl(m.get(rhs))),
            IShr { dst, lhs, rhs } => m.result(dst, m.int(lhs).wrapping_shr(m.get(rhs))),
            IUshr { dst, lhs, rhs } => m.result(dst, m.get::<u32>(lhs).wrapping_shr(m.get(rhs))),
            IAddImm { dst, lhs, imm } => m.result(dst, m.int(lhs).wrapping_add(imm)),
            IMulImm { dst, lhs, imm } => m.result(dst, m.int(lhs).wrapping_mul(imm)),
            IDivImm { dst, lhs, imm } => m.result(dst, m.int(lhs) / positive(imm)),
            IRemImm { dst, lhs, imm } => m.result(dst, m.int(lhs) % positive(imm)),
            IShlImm { dst, lhs, imm } => m.result(dst, m.int(lhs).wrapping_shl(imm as u32)),
            IShrImm { dst, lhs, imm } => m.result(dst, m.int(lhs).wrapping_shr(imm as u32)),
            IUshrImm { dst, lhs, imm } => m.result(dst, m.get::<u32>(lhs).wrapping_shr(imm as u32)),
            LAdd { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_add(m.long(rhs))),
            LSub { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_sub(m.long(rhs))),
            LMul { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_mul(m.long(rhs))),
            LDiv { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_div(m.divisor(rhs)?)),
            LRem { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_rem(m.divisor(rhs)?)),
            LShl { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_shl(m.get(rhs))),
            LShr { dst, lhs, rhs } => m.result(dst, m.long(lhs).wrapping_shr(m.get(rhs))),
            LUshr { dst, lhs, rhs } => m.result(dst, m.get::<u64>(lhs).wrapping_shr(m.get(rhs))),
            LAddImm { dst, lhs, imm } => m.result(dst, m.long(lhs).wrapping_add(imm)),
            LMulImm { dst, lhs, imm } => m.result(dst, m.long(lhs).wrapping_mul(imm)),
            LDivImm { dst, lhs, imm } => m.result(dst, m.long(lhs) / positive(imm)),
            LRemImm { dst, lhs, imm } => m.result(dst, m.long(lhs) % positive(imm)),
            LShlImm { dst, lhs, imm } => m.result(dst, m.long(lhs).wrapping_shl(imm as u32)),
            LShrImm { dst, lhs, imm } => m.result(dst, m.long(lhs).wrapping_shr(imm as u32)),
            LUshrImm { dst, lhs, imm } => m.result(dst, m.get::<u64>(lhs).wrapping_shr(imm as u32)),
            And { dst, lhs, rhs } => m.result(dst, m.long(lhs) & m.long(rhs)),
            AndImm { dst, lhs, imm } => m.result(dst, m.long(lhs) & imm),
            Or { dst, lhs, rhs } => m.result(dst, m.long(lhs) | m.long(rhs)),
            OrImm { dst, lhs, imm } => m.result(dst, m.long(lhs) | imm),
            Xor { dst, lhs, rhs } => m.result(dst, m.long(lhs) ^ m.long(rhs)),
            XorImm { dst, lhs, imm } => m.result(dst, m.long(lhs) ^ imm),
            LCmp { dst, lhs, rhs } => m.result(dst, m.long(lhs).cmp(&m.long(rhs)) as i32),

            FAdd { dst, lhs, rhs } => m.result(dst, m.float(lhs) + m.float(rhs)),
            FSub { dst, lhs, rhs } => m.result(dst, m.float(lhs) - m.float(rhs)),
            FMul { dst, lhs, rhs } => m.result(dst, m.float(lhs) * m.float(rhs)),
            FDiv { dst, lhs, rhs } => m.result(dst, m.float(lhs) / m.float(rhs)),
            FRem { dst, lhs, rhs } => m.result(dst, m.float(lhs) % m.float(rhs)),
            FCmp { nan, dst, lhs, rhs } => m.result(dst, sign(m.float(lhs).partial_cmp(&m.float(rhs)), nan)),
            DAdd { dst, lhs, rhs } => m.result(dst, m.double(lhs) + m.double(rhs)),
            DSub { dst, lhs, rhs } => m.result(dst, m.double(lhs) - m.double(rhs)),
            DMul { dst, lhs, rhs } => m.result(dst, m.double(lhs) * m.double(rhs)),
            DDiv { dst, lhs, rhs } => m.result(dst, m.double(lhs) / m.double(rhs)),
            DRem { dst, lhs, rhs } => m.result(dst, m.double(lhs) % m.double(rhs)),
            DCmp { nan, dst, lhs, rhs } => m.result(dst, sign(m.double(lhs).partial_cmp(&m.double(rhs)), nan)),
            DAddImm { dst, lhs, imm } => m.result(dst, m.double(lhs) + imm),
            DMulImm { dst, lhs, imm } => m.result(dst, m.double(lhs) * imm),
            DDivImm { dst, lhs, imm } => m.result(dst, m.double(lhs) / imm),

            // Rust's casts saturate and turn NaN into 0, exactly as Java's do.
            I2B { dst, src } => m.result(dst, m.get::<i8>(src)),
            I2S { dst, src } => m.result(dst, m.get::<i16>(src)),
            I2L { dst, src } => m.result(dst, i64::from(m.int(src))),
            I2F { dst, src } => m.result(dst, m.int(src) as f32),
            I2D { dst, src } => m.result(dst, f64::from(m.int(src))),
            L2F { dst, src } => m.result(dst, m.long(src) as f32),
            L2D { dst, src } => m.result(dst, m.long(src) as f64),
            F2I { dst, src } => m.result(dst, m.float(src) as i32),
            F2L { dst, src } => m.result(dst, m.float(src) as i64),
            F2D { dst, src } => m.result(dst, f64::from(m.float(src))),
            D2I { dst, src } => m.result(dst, m.double(src) as i32),
            D2L { dst, src } => m.result(dst, m.double(src) as i64),
            D2F { dst, src } => m.result(dst, m.double(src) as f32),

            Goto { jump } => m.jump_if(true, jump)?,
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
            IfClassIsNot { object, jump, class } => m.jump_if(m.class_id(m.get(object)).0 != class, jump)?,
            // SAFETY: a translation owns the tables of its switches.
            Switch { key, table } => m.jump_if(true, unsafe { &*table }.jump(m.int(key)))?,

            GetFieldByte { dst, object, offset } => m.result(dst, m.field::<i8>(object, offset)?.get()),
            GetFieldChar { dst, object, offset } => m.result(dst, m.field::<u16>(object, offset)?.get()),
            GetFieldShort { dst, object, offset } => m.result(dst, m.field::<i16>(object, offset)?.get()),
            GetField32 { dst, object, offset } => m.result(dst, m.field::<u32>(object, offset)?.get()),
            GetField64 { dst, object, offset } => m.result(dst, m.field::<u64>(object, offset)?.get()),
            PutField8 { object, src, offset } => m.store(m.field::<u8>(object, offset)?, m.get(src)),
            PutField16 { object, src, offset } => m.store(m.field::<u16>(object, offset)?, m.get(src)),
            PutField32 { object, src, offset } => m.store(m.field::<u32>(object, offset)?, m.get(src)),
            PutField64 { object, src, offset } => m.store(m.field::<u64>(object, offset)?, m.get(src)),
            PutFieldRef { object, src, offset } => m.store(m.field::<Ref>(object, offset)?, m.get(src)),
            GetStatic { dst, cell } => m.result(dst, m.at::<u64>(Ref(cell), 0u32).get()),
            PutStatic { src, cell } => m.store(m.at::<u64>(Ref(cell), 0u32), m.get(src)),

            LoadByte { dst, array, index } => m.result(dst, m.element::<i8>(array, index)?.get()),
            LoadChar { dst, array, index } => m.result(dst, m.element::<u16>(array, index)?.get()),
            LoadShort { dst, array, index } => m.result(dst, m.element::<i16>(array, index)?.get()),
            Load32 { dst, array, index } => m.result(dst, m.element::<u32>(array, index)?.get()),
            Load64 { dst, array, index } => m.result(dst, m.element::<u64>(array, index)?.get()),
            Store8 { array, index, src } => {
                let mask = if m.class_id(m.get(array)) == primitive_array_id(Kind::Boolean) { 1 } else { 0xFF };
                m.store(m.element(array, index)?, m.get::<u8>(src) & mask);
            }
            Store16 { array, index, src } => m.store(m.element::<u16>(array, index)?, m.get(src)),
            Store32 { array, index, src } => m.store(m.element::<u32>(array, index)?, m.get(src)),
            Store64 { array, index, src } => m.store(m.element::<u64>(array, index)?, m.get(src)),
            StoreRef { array, index, src } => m.store(m.element_for(array, index, m.get(src))?, m.get(src)),
            ArrayLength { dst, array } => m.result(dst, m.length(array)?),

            New { dst, class, bytes } => m.result(dst, m.allocate(class, bytes as usize)?),
            NewArray { shift, dst, length, class } => m.result(dst, m.allocate_array(class, m.get(length), shift)?),
            NullCheck { object } => m.object(object).map(|_| m.next())?,
            CheckCast { object, class } => {
                if m.object(object).is_ok_and(|object| !m.is_instance(object, class.get())) {
                    return rarely(Stop::Slow);
                }
                m.next();
            }
            InstanceOf { dst, object, class } => m.result(dst, m.object(object).is_ok_and(|it| m.is_instance(it, class.get()))),
            MonitorEnter { object } => m.enter_monitor(object).map(|()| m.next())?,
            MonitorExit { object } => m.exit_monitor(object).map(|()| m.next())?,

            InvokeStatic { dst, base, first, method } => m.call(method.get(), dst, base, m.get(first))?,
            InvokeSpecial { dst, base, first, method } => m.call(method.get(), dst, base, m.object(first)?.into())?,
            InvokeVirtual { dst, base, first, site } => {
                let receiver = m.object(first)?;
                m.call(m.target(site.get(), receiver)?, dst, base, receiver.into())?;
            }
            InvokeLeaf { dst, base, first, method } => {
                let (method, first) = (method.get(), m.get::<Slot>(first));
                if first.get::<Ref>().is_null() && !method.access.is_static() {
                    return rarely(Stop::Null);
                }
                m.set(base, first);
                match m.leaf(method, base) {
                    Some(result) => m.result(dst, result),
                    None => m.call(method, dst, base, first)?,
                }
            }
            TryLeaf => match m.leaf(m.current_method(), Reg(0)) {
                Some(result) => m.return_value(result),
                None => m.next(),
            },
            Return { src } => m.return_value(m.get(src)),
            ReturnVoid => {
                m.leave();
                m.next();
            }

            CharAt { dst, string, index, jump } => match m.char_at(m.get(string), m.get(index)) {
                Some(unit) => m.result(dst, unit),
                None => m.jump_if(true, jump)?,
            },
            StringLength { dst, string } => m.result(dst, m.string(m.object(string)?).1),
            IMin { dst, lhs, rhs } => m.result(dst, m.int(lhs).min(m.int(rhs))),
            IMax { dst, lhs, rhs } => m.result(dst, m.int(lhs).max(m.int(rhs))),
            IAbs { dst, src } => m.result(dst, m.int(src).wrapping_abs()),
            DSqrt { dst, src } => m.result(dst, m.double(src).sqrt()),

            Move2 { dst, src, dst2, src2 } => {
                m.copy(dst, src);
                m.result(dst2, m.slot(src2));
            }
            Move3 { dst, src, dst2, src2, dst3, src3 } => {
                m.copy(dst, src);
                m.copy(dst2, src2);
                m.result(dst3, m.slot(src3));
            }
            CountIfLt { counter, limit, jump, step } => m.jump_if(m.count(counter, step) < m.int(limit), jump)?,
            CountIfLtImm { counter, jump, step, limit } => m.jump_if(m.count(counter, step) < limit, jump)?,
            CountIfLtLength { counter, array, jump, step } => m.jump_if(m.count(counter, step) < m.length(array)?, jump)?,

            Unlinked { .. } | InvokeHandle { .. } | NewMultiArray { .. } | Throw { .. } | Native | Step { .. } | Leave => {
                return m.stay();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn count(&self, counter: Reg, step: i32) -> i32 {
        let value = self.int(counter).wrapping_add(step);
        self.set(counter, value);
        value
    }
}

#[inline(always)]
fn sign(ordering: Option<Ordering>, unordered: i8) -> i32 {
    ordering.map_or(unordered.into(), |ordering| ordering as i32)
}

/// A constant divisor, which needs neither the check for zero nor that for overflow.
#[inline(always)]
fn positive<T: PartialOrd + Default>(divisor: T) -> T {
    // SAFETY: the translator builds in only positive divisors.
    unsafe { std::hint::assert_unchecked(divisor > T::default()) };
    divisor
}

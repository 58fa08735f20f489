//! Inlining: an optimized translation puts a small callee's body in the place of the call.
//!
//! The callee gets the registers that its frame would have had. Each instruction notes its `Scope`, so a stack trace
//! still shows both methods. If the callee depends on the receiver, a *guard* tests for what has come so far
//! (`guesses.rs`). A wrong guess costs only the ordinary call, so none is ever taken back.
//!
//! ```text
//! total += shape.area();        0  IfClassIsNot shape, Square → 4     in sum
//!                               1  GetField32   r3 = shape.side       in Square.area, called from sum
//! int area() {                  2  IMul         r3 = r3 * r3          in Square.area, called from sum
//!     return side * side;       3  IAdd         total = total + r3    in sum
//! }                                …
//!                               4  InvokeVirtual r3 = shape.area()    in sum; out of the way, at the end
//!                               5  Goto → 3
//! ```

use std::rc::Rc;

use super::guesses::Guess;
use super::intrinsics::{Intrinsic, beats_its_leaf, intrinsic};
use super::tiers::has_proved_hot;
use crate::runtime::method_area::member;
use crate::runtime::{Method, Mode, Op, Pointer, Reg, Resolution, State, VirtualSite};
use crate::translate::{Body, Cursor, Effect, Flow, Inlined, Label, Operand, Place, TooComplex, Translator};

/// Bytes of bytecode: in one translation, in any one callee, and in a callee that is hot itself.
const BUDGET: usize = 1500;
/// The budget until a method has stayed hot in machine code. Most never do.
const FIRST_BUDGET: usize = 400;
const SMALL: usize = 70;
const SMALL_IF_HOT: usize = 160;
const MAX_DEPTH: usize = 7;
/// No inlining above this register, so that the frame stays small enough to compile.
const MAX_BASE: Reg = Reg(128);

/// What takes the place of a call.
enum Replacement {
    Intrinsic(Intrinsic),
    Body(Rc<Flow>),
    /// Still a call, but to a known method, which may have a leaf.
    Direct,
}

/// Emits something better than the call at `cursor`, if enough is known of its target. Says whether it did.
pub fn replace_call(translator: &mut Translator, cursor: &Cursor, dst: Reg) -> bool {
    let Effect { pops: count, pushes: kind } = cursor.effect;
    match translator.resolution(cursor) {
        Some(Resolution::Constant(value)) => translator.stack.push(Operand::constant(value, kind)),
        Some(Resolution::Direct(method)) => translator.call_of(cursor, &method, dst, true),
        Some(Resolution::Virtual(site)) => {
            let Some(class) = translator.exact_class(translator.peek(count - 1)) else {
                translator.guarded_call(cursor, &site, dst);
                return true;
            };
            let Some(method) = site.target_for(&translator.vm.classes.get(class)) else { return false };
            translator.call_of(cursor, &method, dst, true);
        }
        _ => return false,
    }
    true
}

impl Translator<'_> {
    /// Tries each target that the site's profile suggests, and then makes the real call.
    fn guarded_call(&mut self, cursor: &Cursor, site: &Rc<VirtualSite>, dst: Reg) {
        let mut guesses = site.guesses(self.vm);
        let resolution = Resolution::Virtual(site.clone());
        guesses.retain(|Guess { method, .. }| {
            member::binding(self.vm, method).leaf.is_some()
                || !matches!(self.replacement(cursor.body, method), Replacement::Direct)
        });
        if guesses.is_empty() {
            return self.make_call(cursor, Some(&resolution), dst);
        }
        let first = self.stack.len() - cursor.effect.pops;
        let object = self.register_of(first);
        let (otherwise, end) = self.call_otherwise(cursor, Some(&resolution), dst);
        let before = (self.stack.clone(), self.references.clone());
        for (index, Guess { method, class }) in guesses.iter().enumerate() {
            let is_last = index + 1 == guesses.len();
            let jump = if is_last { otherwise } else { self.labels(1) };
            (self.stack, self.references) = before.clone();
            self.emit(match class {
                Some(class) => Op::IfClassIsNot { object, jump, class: class.0 },
                None => Op::IfMethodIsNot { object, jump, site: Pointer::to(site) },
            });
            self.stack[first].non_null = true;
            self.stack[first].class = *class;
            self.call_of(cursor, method, dst, false);
            if !is_last {
                self.emit(Op::Goto { jump: end });
                self.bind(jump);
            }
        }
        self.bind(end);
    }

    /// Puts the real call among the cold lines, for when a guess fails. Returns its label, and the one it goes on at.
    pub fn call_otherwise(&mut self, cursor: &Cursor, resolution: Option<&Resolution>, dst: Reg) -> (Label, Label) {
        let start = self.labels(1);
        let end = self.labels(1);
        let before = (self.stack.clone(), self.references.clone());
        std::mem::swap(&mut self.listing.lines, &mut self.cold);
        self.bind(start);
        self.make_call(cursor, resolution, dst);
        self.emit(Op::Goto { jump: end });
        std::mem::swap(&mut self.listing.lines, &mut self.cold);
        (self.stack, self.references) = before;
        (start, end)
    }

    fn replacement(&mut self, caller: &Body, method: &Rc<Method>) -> Replacement {
        let has_leaf = member::binding(self.vm, method).leaf.is_some();
        if let Some(intrinsic) = intrinsic(method, has_leaf) {
            return Replacement::Intrinsic(intrinsic);
        }
        let prefers_leaf = has_leaf && (self.vm.options.flags.mode() == Mode::Interpreted || !beats_its_leaf(method));
        let Some(code) = method.code.as_ref().filter(|_| !prefers_leaf && method.runs_bytecode(self.vm)) else {
            return Replacement::Direct;
        };
        let callers = std::iter::successors(Some(caller), |body| body.inlined.as_ref().map(|it| it.caller));
        let size = method.file.bytecode(code).len();
        let is_hot = has_leaf || method.samples.get() > 0;
        // A call on null resolves its method, but leaves the class unverified.
        let mut is_worthwhile = method.class().state.get() != State::Loaded
            && size <= if is_hot { SMALL_IF_HOT } else { SMALL }
            && self.inlined_bytes + size <= BUDGET
            && self.top() < MAX_BASE
            && callers.clone().count() <= MAX_DEPTH
            && callers.filter(|body| Rc::ptr_eq(body.method, method)).count() < 2;
        if is_worthwhile && self.inlined_bytes + size > FIRST_BUDGET && !has_proved_hot(&self.scopes[0].method) {
            self.could_inline_more = true;
            is_worthwhile = false;
        }
        match is_worthwhile.then(|| self.flow_of(method)) {
            Some(Ok(flow)) if flow.blocks.len() <= size => Replacement::Body(flow),
            _ => Replacement::Direct,
        }
    }

    /// A callee is looked at for its guard and again for its body, and is often called in several places.
    fn flow_of(&mut self, method: &Rc<Method>) -> Result<Rc<Flow>, TooComplex> {
        if let Some(flow) = self.inlined_flows.get(&Rc::as_ptr(method)) {
            return Ok(flow.clone());
        }
        let flow = Rc::new(Flow::of(method, self.style)?);
        self.inlined_flows.insert(Rc::as_ptr(method), flow.clone());
        Ok(flow)
    }

    /// `is_alone` says that no guard's cold path joins afterwards, which would expect the result in `dst`.
    fn call_of(&mut self, cursor: &Cursor, method: &Rc<Method>, dst: Reg, is_alone: bool) {
        let Effect { pops: count, pushes: kind } = cursor.effect;
        let resolution = Resolution::Direct(method.clone());
        let flow = match self.replacement(cursor.body, method) {
            Replacement::Direct => return self.make_call(cursor, Some(&resolution), dst),
            Replacement::Intrinsic(intrinsic) => return self.intrinsic(cursor, intrinsic, &resolution, dst),
            Replacement::Body(flow) => flow,
        };
        self.inlined_bytes += flow.instructions.last().map_or(0, |last| last.pc.into());
        let bottom = self.stack.len() - count;
        if !method.access.is_static() && !self.stack[bottom].non_null {
            let object = self.register_of(bottom);
            self.emit(Op::NullCheck { object });
            self.stack[bottom].non_null = true;
        }
        let arguments = self.stack.split_off(bottom);
        let base = self.top();
        let end = self.labels(1);
        let call = (self.scope, self.pc);
        let is_straight = is_alone && flow.blocks.len() == 1;
        let inlined = Inlined { caller: cursor.body, call, base, result: dst, end, is_straight };
        let outer = (std::mem::take(&mut self.stack), self.stack_base, self.references.clone());
        let result = self.body(method, &flow, &arguments, Some(inlined));
        (self.stack, self.stack_base, self.references) = outer;
        (self.scope, self.pc) = call;
        self.references.clear_from(base);
        self.bind(end);
        match result {
            Some(result) => {
                if result.place == Place::Reg(dst) {
                    self.references.set(dst, kind);
                }
                self.stack.push(Operand { kind, ..result });
            }
            None => self.push_result(dst, kind),
        }
    }
}

//! Finds out which method a call reaches (*devirtualization*), since only a known one can be inlined.
//!
//! ```text
//! the receiver's class is known      its method
//! the profile has one class          Guard the class;  its method
//! it has a few                       a test for each;  their methods;  else a trap
//! it has many                        a test for each that is common;  else look it up, and call that
//! ```

use std::rc::Rc;

use super::control::RARELY;
use super::{Builder, Outcome};
use crate::classfile::{HandleKind, Instruction, Invoke, Kind};
use crate::compile::ir::{Access, Condition, Inputs, Location, Operation, Reason, Size, Test, Value};
use crate::compile::run::words;
use crate::heap::Ref;
use crate::runtime::method_area::call_site::method_of_member;
use crate::runtime::{Class, HandleSite, Method, Pointer, Resolved, State, VirtualSite};

/// A class that makes up less of a site's calls is not worth a test of its own, if there must be a look-up anyway.
const LEAST_SHARE: f32 = 0.2;

/// A class in a site's profile.
struct Guess {
    class: Rc<Class>,
    method: Rc<Method>,
    share: f32,
}

impl Builder<'_> {
    pub fn arguments(&self) -> Inputs {
        self.frame.code.op(self.frame.index).operands().reads().map(|reg| self.get(reg)).collect()
    }

    /// A real call of the method at an address.
    pub fn call(&mut self, target: Value, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        let code = self.frame.code.clone();
        let index = self.frame.index;
        let locks = self.with_registers(&self.frame.callers.locks, code.locks_at(index));
        let inputs: Inputs = std::iter::once(target).chain(arguments.iter().copied()).collect();
        let result = self.append(Operation::Call, &inputs, Some(self.state_with(locks)));
        self.graph[result].is_reference = self.returns_reference();
        self.catch();
        outcomes.push(self.outcome(result));
    }

    fn returns_reference(&self) -> bool {
        let pool = &self.frame.code.method.file.pool;
        crate::translate::effect(self.bytecode(), pool).pushes == Kind::Reference
    }

    pub fn call_direct(&mut self, method: &Method, arguments: &[Value], outcomes: &mut Vec<Outcome>) {
        if !method.access.is_static() {
            self.non_null(arguments[0]);
        }
        if !self.intrinsic(method, arguments, outcomes) && !self.inline(method, arguments, outcomes) {
            let target = self.graph.address_of(method);
            self.call(target, arguments, outcomes);
        }
    }

    /// # Safety
    /// `pointer` must be the current instruction's.
    pub unsafe fn call_virtual(
        &mut self,
        pointer: Pointer<VirtualSite>,
        arguments: &[Value],
        outcomes: &mut Vec<Outcome>,
    ) {
        // SAFETY: the instruction's resolution keeps it alive.
        let site = unsafe { pointer.get() };
        let receiver = arguments[0];
        if let Some(method) = self.facts.exact_class(&self.graph, receiver).and_then(|class| site.target_for(&class)) {
            return self.call_direct(&method, arguments, outcomes);
        }
        let look_up = Operation::Target(*self.sites.entry(site.cache_key.number()).or_insert(pointer));
        let guesses = self.guesses(site, receiver);
        let mut rest = 1.0 - guesses.iter().map(|guess| guess.share).sum::<f32>();
        let is_complete = site.receivers.others.get() == 0 && rest < RARELY && self.trusts_profile();
        if let [first, _, ..] = &guesses[..]
            && guesses.iter().all(|guess| Rc::ptr_eq(&guess.method, &first.method))
        {
            if !is_complete {
                return self.call_inherited(look_up, &first.method, arguments, outcomes);
            }
            self.require_one_of(&guesses, receiver);
            return self.call_direct(&first.method, arguments, outcomes);
        }
        let count = guesses.len();
        rest = 1.0;
        for (place, Guess { class, method, share }) in guesses.into_iter().enumerate() {
            let has_class = Test::HasClass(self.graph.class(&class));
            if is_complete && place + 1 == count {
                self.guard(has_class, &[receiver], true, Reason::Unseen);
                return self.call_direct(&method, arguments, outcomes);
            } else if !is_complete && (share < LEAST_SHARE || !self.would_inline(&method, share / rest)) {
                break;
            }
            let [hit, missed] = self.fork(has_class, &[receiver], (share / rest).min(1.0 - RARELY));
            rest -= share;
            if let Some(hit) = hit {
                self.open(hit);
                self.call_direct(&method, arguments, outcomes);
            }
            let Some(missed) = missed else { return };
            self.open(missed);
        }
        let target = self.add(look_up, &[receiver]);
        self.call(target, arguments, outcomes);
    }

    /// The commonest first. Those that cannot come here are left out, and so do not count.
    fn guesses(&mut self, site: &VirtualSite, receiver: Value) -> Vec<Guess> {
        let mut total = site.receivers.others.get() as f32;
        let mut guesses = Vec::new();
        for (id, count) in site.receivers.rows.iter().map(|row| row.get()).filter(|&(_, count)| count > 0) {
            let Some(class) = self.vm.classes.try_get(id) else { continue };
            if self.decide(Test::HasClass(id), &[receiver]) != Some(false) {
                total += count as f32;
                guesses.extend(site.target_for(&class).map(|method| Guess { class, method, share: count as f32 }));
            }
        }
        guesses.iter_mut().for_each(|guess| guess.share /= total);
        guesses.sort_by(|one, other| other.share.total_cmp(&one.share));
        guesses
    }

    /// Goes on if the receiver has one of these classes.
    fn require_one_of(&mut self, guesses: &[Guess], receiver: Value) {
        let mut fitting = Vec::new();
        let mut rest = 1.0;
        for (place, guess) in guesses.iter().enumerate() {
            let has_class = Test::HasClass(self.graph.class(&guess.class));
            if place + 1 == guesses.len() {
                self.guard(has_class, &[receiver], true, Reason::Unseen);
                fitting.push(self.block);
                break;
            }
            let [hit, missed] = self.fork(has_class, &[receiver], (guess.share / rest).min(1.0 - RARELY));
            rest -= guess.share;
            fitting.extend(hit);
            let Some(missed) = missed else { break };
            self.open(missed);
        }
        self.join(&fitting);
        self.facts.learn_not_null(receiver);
    }

    /// For many classes that all inherit one method, it is the method that is tested.
    fn call_inherited(
        &mut self,
        look_up: Operation,
        method: &Method,
        arguments: &[Value],
        outcomes: &mut Vec<Outcome>,
    ) {
        let target = self.add(look_up, &arguments[..1]);
        if !self.would_inline(method, 1.0) {
            return self.call(target, arguments, outcomes);
        }
        let expected = self.graph.address_of(method);
        let is_same = Test::Compare(Condition::Equal, Size::Wide);
        if self.usually(is_same, &[target, expected], true, |builder| builder.call(target, arguments, outcomes)) {
            self.call_direct(method, arguments, outcomes);
        }
    }

    /// Goes on where the test has come out as expected, and says whether it can. The other case is a guard; or if that
    /// has failed before, `otherwise` builds it.
    pub fn usually(&mut self, test: Test, inputs: &[Value], expected: bool, otherwise: impl FnOnce(&mut Self)) -> bool {
        if !self.has_failed() && self.decide(test, inputs) != Some(!expected) {
            self.guard(test, inputs, expected, Reason::Rare);
            return true;
        }
        self.mostly(test, inputs, expected, otherwise)
    }

    /// The same for a case that is sure to come now and then.
    pub fn mostly(&mut self, test: Test, inputs: &[Value], expected: bool, otherwise: impl FnOnce(&mut Self)) -> bool {
        const SELDOM: f32 = 0.01;
        let sides = self.fork(test, inputs, if expected { 1.0 - SELDOM } else { SELDOM });
        if let Some(other) = sides[usize::from(expected)] {
            self.open(other);
            otherwise(self);
        }
        sides[usize::from(!expected)].inspect(|&usual| self.open(usual)).is_some()
    }

    /// A constant method handle leads to a constant `MemberName`, and so to a known method.
    pub fn call_handle(&mut self, site: &HandleSite, mut arguments: Inputs, outcomes: &mut Vec<Outcome>) {
        if site.has_receiver() {
            self.non_null(arguments[0]);
        }
        let member = match *site {
            HandleSite::Adapter { ref adapter, appendix, .. } => {
                arguments.extend(appendix.non_null().map(|appendix| self.graph.object(appendix)));
                return self.call_direct(adapter, &arguments, outcomes);
            }
            HandleSite::Basic { form, vmentry } => {
                let form = self.follow(arguments[0], form);
                self.follow(form, vmentry)
            }
            HandleSite::LinkTo { .. } => arguments.pop().expect("the last is the member"),
        };
        let declared = self.graph.constant_object(member).filter(|&it| self.vm.is_a(it, "java/lang/invoke/MemberName"));
        let mut method = declared.map(|member| method_of_member(self.vm, member));
        if site.needs_selection() {
            let is_interface_call = matches!(site, HandleSite::LinkTo { kind: HandleKind::InvokeInterface, .. });
            let class = self.facts.exact_class(&self.graph, arguments[0]);
            method = method.and_then(|declared| match class {
                Some(class) if class.is_subtype_of(&declared.class()) => class.selected(&declared).cloned(),
                _ => (declared.access.is_final() && !is_interface_call).then_some(declared),
            });
        }
        if let Some(method) = method.filter(|method| usize::from(method.argument_count) == arguments.len()) {
            return self.call_direct(&method, &arguments, outcomes);
        }
        let inputs = if site.needs_selection() { &[member, arguments[0]][..] } else { &[member] };
        let target = self.add(Operation::Linked, inputs);
        self.call(target, &arguments, outcomes);
    }

    /// A reference in a method handle or its form. Either may be replaced, but only by one that does the same.
    fn follow(&mut self, object: Value, offset: u32) -> Value {
        let is_part = |&it: &Ref| {
            ["MethodHandle", "LambdaForm"].iter().any(|name| self.vm.is_a(it, &format!("java/lang/invoke/{name}")))
        };
        let known = self
            .graph
            .constant_object(object)
            .filter(is_part)
            .and_then(|it| self.vm.heap.get::<Ref>(it, offset).non_null());
        if let Some(known) = known {
            self.graph.depend_on(known);
            return self.graph.object(known);
        }
        let offset = self.graph.constant(offset);
        self.add(Operation::Load(Access::new(Location::Anywhere, Kind::Reference)), &[object, offset])
    }

    /// An instruction that has never run traps. But one that uses a class which is being initialized stays unresolved
    /// however often it runs (see `runtime/lifecycle/first_use.rs`), and is compiled for the thread that may go on there.
    pub fn unresolved(&mut self, outcomes: &mut Vec<Outcome>) {
        let named = self.named().filter(|_| !self.vm.is_observed() && !self.has_failed());
        let owner = match (self.bytecode(), &named) {
            (Instruction::GetStatic(_), Some(Resolved::Field(field))) if field.access().is_static() => {
                field.class.clone()
            }
            (Instruction::PutStatic(_), Some(Resolved::Field(field)))
                if field.access().is_static() && !field.access().is_final() =>
            {
                field.class.clone()
            }
            (Instruction::Invoke(Invoke::Static, _), Some(Resolved::Method(method)))
                if method.access.is_static() && method.code.is_some() =>
            {
                method.class()
            }
            (Instruction::New(_), Some(Resolved::Class(class))) if !class.access.is_abstract() => class.clone(),
            _ => return self.trap(Reason::Unseen),
        };
        let State::Initializing(thread) = owner.state.get() else { return self.trap(Reason::Unseen) };
        self.require_initializer(&owner, thread);
        let arguments = self.arguments();
        let result = match named {
            Some(Resolved::Method(method)) => return self.call_direct(&method, &arguments, outcomes),
            Some(Resolved::Field(field)) if arguments.is_empty() => self.get_static(&field),
            Some(Resolved::Field(field)) => self.put_static(&field, arguments[0]),
            _ => self.add(Operation::New { class: owner.id, bytes: owner.instance_bytes }, &[]),
        };
        outcomes.push(self.outcome(result));
    }

    /// Checks that `thread` is running, and that it is still initializing `class`.
    fn require_initializer(&mut self, class: &Class, thread: u32) {
        let running = self.add(Operation::Load(Access::new(Location::Static(words::THREAD_ID / 8), Kind::Int)), &[]);
        let expected = self.graph.constant(thread);
        self.guard(Test::EQUAL, &[running, expected], true, Reason::Unseen);

        // The state lies outside the heap, so it is reached from null.
        let offset = class.state.as_ptr().expose_provenance().wrapping_sub(self.vm.heap.base().addr());
        let offset = self.graph.constant(offset as u64);
        let state = self.add(Operation::Load(Access::new(Location::Anywhere, Kind::Long)), &[Value::ZERO, offset]);
        // SAFETY: this variant is a tag and a number, of 32 bits each.
        let expected = self.graph.constant(unsafe { std::mem::transmute::<State, u64>(State::Initializing(thread)) });
        self.guard(Test::Compare(Condition::Equal, Size::Wide), &[state, expected], true, Reason::Unseen);
    }
}

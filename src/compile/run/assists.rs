//! *Assists*: the rare half of a node's work, which its template leaves to Rust. Machine code goes on afterwards.

use super::enter::end_portion;
use super::remainder::remainder;
use super::{MachineCode, make_callable, words};
use crate::classfile::Kind;
use crate::compile::ir::Size;
use crate::heap::{ClassId, LENGTH, Ref, Site, Slot, array_bytes};
use crate::interp::machine::{cached_target, test_element};
use crate::runtime::memory::{allocation, mirror};
use crate::runtime::method_area::call_site;
use crate::runtime::threads::{monitor, scheduler};
use crate::runtime::{CacheKey, Pointer, Result, Thread, VirtualSite};

#[derive(Clone, Copy, Debug)]
pub enum Assist {
    Remainder(Size),
    ToInteger {
        from: Kind,
        to: Kind,
    },
    /// These five fill a cache.
    IsInstance(ClassId),
    CanStore,
    Select(Pointer<VirtualSite>),
    Link {
        has_receiver: bool,
    },
    Mirror,
    New {
        site: Site,
        class: ClassId,
        bytes: u32,
    },
    NewArray {
        site: Site,
        class: ClassId,
        shift: u8,
    },
    NewMultiArray {
        class: ClassId,
        dimensions: u8,
    },
    Enter,
    /// If the method is ending with an exception, that is the second operand.
    Exit {
        has_thrown: bool,
    },
    Safepoint,
}

pub enum Outcome {
    Done(Slot),
    /// The interpreter must run the instruction.
    Deoptimize,
    Thrown(Ref),
}

impl From<Result<Ref>> for Outcome {
    fn from(result: Result<Ref>) -> Outcome {
        result.map_or_else(|throw| Outcome::Thrown(throw.0), |object| Outcome::Done(object.into()))
    }
}

impl Assist {
    pub fn may_collect(self) -> bool {
        use Assist::*;
        matches!(self, Mirror | New { .. } | NewArray { .. } | NewMultiArray { .. } | Enter | Safepoint)
    }

    /// Does the work if that needs no collection, no waiting and no exception.
    ///
    /// # Safety
    /// The operands must be those that its template has passed.
    #[inline]
    pub unsafe fn at_once(self, thread: &Thread, [first, second]: [Slot; 2]) -> Option<Slot> {
        let vm = thread.vm;
        let class_of = |object: Slot| vm.heap.class_id(object.get());
        Some(match self {
            Assist::Remainder(Size::Narrow) => (first.get::<f32>() % second.get::<f32>()).into(),
            Assist::Remainder(Size::Wide) => remainder(first.get(), second.get()).into(),
            Assist::ToInteger { from, to } => {
                let value = if from == Kind::Float { first.get::<f32>().into() } else { first.get::<f64>() };
                if to == Kind::Int { (value as i32).into() } else { (value as i64).into() }
            }
            Assist::IsInstance(class) => {
                let answer =
                    if first.get::<Ref>().is_null() { 2 } else { vm.classes.is_subtype(class_of(first), class).into() };
                vm.inline_cache.set(vm.classes.get(class).cache_key, class_of(first), answer);
                Slot(answer as u64)
            }
            // SAFETY: both are objects.
            Assist::CanStore => unsafe { test_element(vm, class_of(first), class_of(second)) }.into(),
            Assist::Select(site) => {
                // SAFETY: the code keeps its sites alive, and the receiver is an object or null.
                let target = unsafe { cached_target(vm, site.get(), class_of(first)) };
                (target != 0).then_some(Slot(target as u64))?
            }
            Assist::Link { has_receiver } => {
                let mut method = call_site::method_of_member(vm, first.get::<Ref>().non_null()?);
                if has_receiver {
                    let class = Some(vm.class_of(second.get())).filter(|class| class.is_subtype_of(&method.class()))?;
                    method = class.selected(&method)?.clone();
                    call_site::remember_selection(vm, first.get(), &class, &method);
                }
                make_callable(vm, &method);
                Slot(std::rc::Rc::as_ptr(&method).expose_provenance() as u64)
            }
            Assist::New { site, class, bytes } => vm.heap.allocate_at(site, class, bytes as usize)?.into(),
            Assist::NewArray { site, class, shift } => {
                // A negative length reads as one that is too large.
                let length = Some(first.get::<u32>()).filter(|&length| length < 1 << 30)?;
                let array = vm.heap.allocate_at(site, class, array_bytes(length as usize, 1 << shift))?;
                vm.heap.set(array, LENGTH, length);
                array.into()
            }
            Assist::Enter => monitor::try_enter(thread, first.get(), 1).then_some(Slot::VOID)?,
            Assist::Exit { .. } => monitor::try_exit(thread, first.get()).then_some(Slot::VOID)?,
            Assist::Mirror | Assist::NewMultiArray { .. } | Assist::Safepoint => return None,
        })
    }

    /// Does the rest. Other threads and the collector may run meanwhile, if `may_collect` says so.
    pub fn in_full(self, thread: &Thread, code: &MachineCode, [first, second]: [Slot; 2]) -> Outcome {
        let vm = thread.vm;
        match self {
            Assist::Mirror if !first.get::<Ref>().is_null() => {
                let class = vm.class_of(first.get());
                let mirror = mirror::of(thread, &class);
                mirror.inspect(|mirror| vm.inline_cache.set(CacheKey::MIRROR, class.id, mirror.0 as usize)).into()
            }
            Assist::New { class, bytes, .. } => allocation::allocate(thread, class, bytes as usize).into(),
            Assist::NewArray { class, .. } => allocation::new_array(thread, &vm.classes.get(class), first.get()).into(),
            Assist::NewMultiArray { class, dimensions } => {
                let lengths: Vec<i32> =
                    words::arguments(vm, dimensions.into()).iter().map(|it| it.get() as i32).collect();
                allocation::new_multi_array(thread, &vm.classes.get(class), &lengths).into()
            }
            Assist::Enter => {
                monitor::enter(thread, first.get());
                Outcome::Done(Slot::VOID)
            }
            Assist::Exit { has_thrown: true } => Outcome::Thrown(second.get()),
            Assist::Safepoint => {
                end_portion(thread, code);
                scheduler::refuel(thread);
                // Better code may be waiting, which a long loop would otherwise never get to.
                if code.is_discarded.get() { Outcome::Deoptimize } else { Outcome::Done(Slot::VOID) }
            }
            _ => Outcome::Deoptimize,
        }
    }
}

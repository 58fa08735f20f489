//! A superclass's constructor that calls an overriding method runs it before the subclass's fields are initialized
//! (JLS 12.5). Few classes are written so, and only their methods are followed.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Witness;
use super::overrides::methods_to_follow;
use crate::classfile::Instruction;
use crate::explain::events::{self, What};
use crate::heap::{ClassId, Heap, Ref, Slot};
use crate::runtime::lifecycle::first_run;
use crate::runtime::{Announcement, Class, Field, Location, Method, Result};

/// An instruction is followed this often. A fault of this kind shows in the first few objects.
const MAX_RUNS: u32 = 1000;

#[derive(Default)]
pub struct Constructors {
    /// The indices of the methods to follow, for each class that was asked about.
    followed: FxHashMap<ClassId, FxHashSet<usize>>,
    under_way: Vec<Construction>,
    runs: FxHashMap<(ClassId, u16, u16), u32>,
}

struct Construction {
    object: Ref,
    /// The subclass's constructor, and how deep its frame lies.
    constructor: Rc<Method>,
    depth: usize,
    is_past_superclass: bool,
    /// By the field's offset, where it was stored meanwhile.
    stores: FxHashMap<u32, Location>,
}

impl Constructors {
    pub fn follows(&mut self, method: &Method) -> bool {
        let class = method.class();
        self.followed.entry(class.id).or_insert_with(|| methods_to_follow(&class)).contains(&method.index.into())
    }

    pub fn forget(&mut self, unloaded: &[Rc<Class>], heap: &Heap) {
        for class in unloaded {
            self.followed.remove(&class.id);
        }
        self.under_way.retain(|construction| heap.is_marked(construction.object));
    }

    /// Returns whether the instruction is still to be followed.
    fn count_run(&mut self, method: &Method, pc: u16) -> bool {
        let runs = self.runs.entry((method.class().id, method.index, pc)).or_default();
        *runs = runs.saturating_add(1);
        *runs <= MAX_RUNS
    }
}

impl Witness<'_> {
    /// Returns whether it wants to hear of this instruction again.
    pub fn follow_construction(&self, announcement: &Announcement) -> Result<bool> {
        let &Announcement { method, pc, operands, .. } = announcement;
        let class = method.class();
        let constructors = &self.recorder.constructors;
        match method.instruction_at(pc) {
            Some(Instruction::Invoke(_, index)) if !operands.is_empty() => {
                let member = class.file().pool.member(index);
                let object = operands[0].get::<Ref>();
                let is_super_call = member.name == "<init>" && Some(member.class) == class.file().super_name();
                if !is_super_call || !self.vm.class_of(object).is_subtype_of(&class) {
                    return Ok(false);
                }
                let depth = self.depth.get();
                let stores = FxHashMap::default();
                let under_way = &mut constructors.borrow_mut().under_way;
                under_way.retain(|earlier| earlier.depth < depth);
                under_way.push(Construction {
                    object,
                    constructor: method.to_rc(),
                    depth,
                    is_past_superclass: false,
                    stores,
                });
            }
            Some(Instruction::GetField(index) | Instruction::PutField(index)) => {
                let field = first_run::accessed_field(self, &class, index, false)?;
                let at = Location { method: method.to_rc(), pc };
                if let Some(what) = self.use_new_field(&field, operands[0].get(), operands.get(1).copied(), at) {
                    self.report(what);
                }
            }
            _ => return Ok(false),
        }
        Ok(constructors.borrow_mut().count_run(method, pc))
    }

    fn use_new_field(&self, field: &Field, object: Ref, stored: Option<Slot>, at: Location) -> Option<What> {
        let under_way = &mut self.recorder.constructors.borrow_mut().under_way;
        let is_its_own = |it: &&mut Construction| it.object == object && it.constructor.class().id == field.class.id;
        let construction = under_way.iter_mut().rfind(is_its_own)?;
        let constructor = construction.constructor.clone();
        let site = |at: &Location| self.describe_site(at);
        let value = self.describe_value(field.kind(), self.vm.read(object, field.offset(), field.kind()));
        let early = |early_at: events::Site, is_write| What::EarlyUse {
            field: field.name().into(),
            constructor: site(&Location { method: constructor.clone(), pc: 0 }),
            early_at,
            is_write,
            value: value.clone(),
        };
        if Rc::ptr_eq(&at.method, &constructor) && self.depth.get() == construction.depth {
            construction.is_past_superclass = true;
            let stored_at = construction.stores.remove(&field.offset())?;
            return (self.describe_value(field.kind(), stored?) != value).then(|| early(site(&stored_at), true));
        }
        let is_in_superclass = || self.is_called_by_superclass(&constructor);
        if construction.is_past_superclass || construction.stores.contains_key(&field.offset()) || !is_in_superclass() {
            return None;
        }
        if stored.is_none() {
            return Some(early(site(&at), false));
        }
        construction.stores.insert(field.offset(), at);
        None
    }

    /// Whether the nearest frame of `constructor` is still at its `super(…)`.
    fn is_called_by_superclass(&self, constructor: &Rc<Method>) -> bool {
        let mut callee_is_constructor = false;
        let mut is_so = false;
        self.vm.engine.walk(self, &mut |method, _| {
            let is_found = Rc::ptr_eq(method, constructor);
            is_so = is_found && callee_is_constructor;
            callee_is_constructor = method.is_constructor() && constructor.class().is_subtype_of(&method.class());
            !is_found
        });
        is_so
    }
}

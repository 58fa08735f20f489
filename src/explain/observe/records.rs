//! Keeps a copy of each object that the page has been told of, so as to tell it only what changes.
//!
//! The program's own stores name their target. The class library's do not, since it runs at full speed, so after a call
//! into it all copies are compared with their objects. That would take quadratic time in a long run with a large heap.
//! So each step earns some credit, and a comparison that cannot be paid for is put off, which the page is told.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Witness;
use super::reach::Reach;
use super::shapes::{instance_fields, shape_of, static_fields};
use crate::classfile::Kind;
use crate::explain::events::{Change, Content, Record, Value};
use crate::heap::{Heap, Ref, Slot};
use crate::runtime::memory::boxing::boxed_kind;
use crate::runtime::memory::strings;
use crate::runtime::threads::monitor;
use crate::runtime::{Class, Field, State, Vm};

/// How many elements of an array are recorded, and how many once the run has used up its cells.
const MAX_ELEMENTS: [usize; 2] = [10_000, 32];
const MAX_CELLS: usize = 8_000_000;
/// How many records one look may add, and how many a run.
const MAX_RECORDS: [u32; 2] = [50_000, 1_000_000];
const MAX_STRING_UNITS: usize = 256;

/// Where the cells of an object lie, after the first, which is its lock.
enum Form {
    Fields(Vec<(u32, Kind)>),
    Elements(Kind),
    /// Its text, and whether it is in the string pool.
    String,
    /// The name and the key of its class.
    Mirror,
}

impl Form {
    fn of_fields(fields: &[Field]) -> Form {
        Form::Fields(fields.iter().map(|field| (field.offset(), field.kind())).collect())
    }

    fn of_objects(class: &Class, fields: &[Field]) -> Form {
        match (&class.component, &*class.name) {
            (Some(component), _) => Form::Elements(component.kind),
            (_, "java/lang/String") => Form::String,
            (_, "java/lang/Class") => Form::Mirror,
            _ => Form::of_fields(fields),
        }
    }
}

struct Copy {
    record: u32,
    form: Rc<Form>,
    cells: Box<[u64]>,
    /// Strings and boxes do not change, so they are not compared unless they serve as locks.
    is_constant: bool,
    is_reachable: bool,
}

/// An object, and whether it is the static fields in that `Class` object that are meant.
type Key = (Ref, bool);

#[derive(Default)]
pub struct Records {
    pub changes: Vec<Change>,
    /// A reference has gone since the last search of the heap.
    pub may_have_garbage: bool,
    count: u32,
    /// The count after the last look.
    told: u32,
    cells: usize,
    copies: IndexMap<Key, Copy, FxBuildHasher>,
    /// Indices into `copies`: those to compare after the library has run, and those that are due now.
    changeable: Vec<usize>,
    due: Vec<usize>,
    /// By the key of their class.
    forms: FxHashMap<u64, Rc<Form>>,
    /// The record of each thread that has one, by its id.
    pub lock_owners: FxHashMap<u32, u32>,
}

impl Records {
    pub fn add(&mut self, record: Record) -> u32 {
        self.changes.push(Change::New(record));
        self.count += 1;
        self.count
    }

    pub fn content(&mut self, thread: &Witness, kind: Kind, value: Slot) -> Content {
        if kind != Kind::Reference || value.get::<Ref>().is_null() {
            return Content::Value(thread.describe_value(kind, value));
        }
        match self.copies.get_full_mut(&(value.get(), false)) {
            Some((index, _, copy)) => {
                // A weak reference or a finalizer can bring an object back.
                if !std::mem::replace(&mut copy.is_reachable, true) {
                    self.changeable.push(index);
                    self.due.push(index);
                }
                Content::Record(copy.record)
            }
            None if self.count - self.told >= MAX_RECORDS[0] || self.count >= MAX_RECORDS[1] => Content::Unrecorded,
            None => Content::Record(self.add_object(thread, value.get())),
        }
    }

    fn add_object(&mut self, thread: &Witness, object: Ref) -> u32 {
        let own = thread.vm.class_of(object);
        let class = thread.describe(&own);
        let mut shape = None;
        let form = self.forms.entry(class.key).or_insert_with(|| {
            let fields = instance_fields(&own);
            shape = Some(shape_of(&own, &fields));
            Rc::new(Form::of_objects(&own, &fields))
        });
        let form = form.clone();
        let length = if own.is_array() { thread.vm.heap.length(object) } else { 0 };
        let cells = 1 + match &*form {
            Form::Fields(fields) => fields.len(),
            Form::Elements(_) => length.min(MAX_ELEMENTS[usize::from(self.cells > MAX_CELLS)]),
            Form::String | Form::Mirror => 2,
        };
        let is_constant = matches!(*form, Form::String) || boxed_kind(&own.name).is_some();
        let is_node = own.is_library() && (own.name.ends_with("Node") || own.name.ends_with("Entry"));
        let identity = (!is_constant && !is_node).then(|| thread.describe_object(object));
        let record = self.add(Record::Object { class, shape, identity, cells, length });
        self.keep((object, false), Copy { record, form, cells: vec![0; cells].into(), is_constant, is_reachable: true })
    }

    fn keep(&mut self, key: Key, copy: Copy) -> u32 {
        let index = self.copies.len();
        let record = copy.record;
        self.cells += copy.cells.len();
        self.changeable.extend((!copy.is_constant).then_some(index));
        self.due.push(index);
        self.copies.insert(key, copy);
        record
    }

    /// The record of a class's static fields, which are read again, if the page shows the class.
    pub fn statics(&mut self, thread: &Witness, own: &Rc<Class>) -> Content {
        let key = (own.prepared_mirror(), true);
        if let Some((index, _, copy)) = self.copies.get_full(&key) {
            self.due.push(index);
            return Content::Record(copy.record);
        }
        let is_prepared = own.state.get() != State::Loaded;
        if own.is_internal() || own.is_array() || !is_prepared || thread.describe(own).is_filtered {
            return Content::Empty;
        }
        let fields = static_fields(own);
        let form = Rc::new(Form::of_fields(&fields));
        let shape = shape_of(own, &fields);
        let cells = vec![0; 1 + shape.fields.len()].into();
        let record = self.add(Record::Statics { class: thread.describe(own), shape });
        Content::Record(self.keep(key, Copy { record, form, cells, is_constant: false, is_reachable: true }))
    }

    /// The program may have stored into an object, or into this element of it.
    pub fn note_store(&mut self, thread: &Witness, object: Ref, element: Option<usize>) {
        let Some((index, _, copy)) = self.copies.get_full(&(object, false)) else { return };
        match element {
            Some(element) if element < copy.cells.len() - 1 => self.compare(thread, index, element + 1..element + 2),
            Some(_) => {}
            None => self.due.push(index),
        }
    }

    /// The program has stored into this element of an array.
    pub fn note_stored_element(&mut self, array: Ref, index: usize) {
        if let Some(copy) = self.copies.get(&(array, false)).filter(|copy| index + 1 < copy.cells.len()) {
            self.changes.push(Change::Stored { record: copy.record, cell: index + 1 });
        }
    }

    /// The program has stored into a field of `object`, which is of no account for a static field.
    pub fn note_stored_field(&mut self, object: Ref, field: &Field) {
        let key = if field.access().is_static() { (field.class.prepared_mirror(), true) } else { (object, false) };
        let Some(copy) = self.copies.get(&key) else { return };
        let Form::Fields(fields) = &*copy.form else { return };
        if let Some(index) = fields.iter().position(|&(offset, _)| offset == field.offset()) {
            self.changes.push(Change::Stored { record: copy.record, cell: index + 1 });
        }
    }

    pub fn note_locking(&mut self, object: Ref) {
        let Some((index, _, copy)) = self.copies.get_full_mut(&(object, false)) else { return };
        self.changeable.extend(std::mem::take(&mut copy.is_constant).then_some(index));
        self.due.push(index);
    }

    /// A call may have changed this object, even if it is a string or a box.
    pub fn note_alteration(&mut self, object: Ref) {
        self.due.extend(self.copies.get_full(&(object, false)).filter(|it| it.2.is_constant).map(|it| it.0));
    }

    /// Compares all that can change, and returns what that cost.
    pub fn compare_all(&mut self, thread: &Witness) -> usize {
        let mut cost = 0;
        for position in 0..self.changeable.len() {
            let index = self.changeable[position];
            let cells = self.copies[index].cells.len();
            self.compare(thread, index, 0..cells);
            cost += 4 + cells;
        }
        cost
    }

    /// Ends a look: reads what is due, and all the new objects that this leads to.
    pub fn settle(&mut self, thread: &Witness) {
        while !self.due.is_empty() {
            for index in std::mem::take(&mut self.due) {
                self.compare(thread, index, 0..self.copies[index].cells.len());
            }
        }
        self.told = self.count;
    }

    fn compare(&mut self, thread: &Witness, index: usize, cells: std::ops::Range<usize>) {
        let vm = thread.vm;
        let mut next = cells.start;
        loop {
            let (&(object, _), copy) = self.copies.get_index_mut(index).expect("indices are renewed with the copies");
            let differs = |&cell: &usize| {
                let (_, Slot(bits)) = read(vm, object, &copy.form, cell);
                bits != copy.cells[cell]
            };
            let Some(cell) = (next..cells.end).find(differs) else { return };
            let record = copy.record;
            let (kind, value) = read(vm, object, &copy.form, cell);
            self.may_have_garbage |= kind == Kind::Reference && copy.cells[cell] != 0;
            copy.cells[cell] = value.0;
            next = cell + 1;
            let content = match (&*copy.form, cell) {
                (_, 0) if value.0 == 0 => Content::Empty,
                (_, 0) => self.lock_owners.get(&value.get()).map_or(Content::Unrecorded, |&it| Content::Record(it)),
                (Form::String, 1) => Content::Value(Value::String(vm.first_units(object, MAX_STRING_UNITS))),
                (Form::Mirror, 1) => {
                    Content::Value(Value::String(vm.class(object).java_name().encode_utf16().collect()))
                }
                (Form::Mirror, _) => Content::Value(Value::Integer(thread.describe(&vm.class(object)).key as i64)),
                _ => self.content(thread, kind, value),
            };
            self.changes.push(Change::Set { record, cell, content });
        }
    }

    /// Searches the whole heap as the collector would, and returns what that cost.
    pub fn find_unreachable(&mut self, vm: &Vm) -> usize {
        let reach = Reach::of_all(vm, |_| true);
        let mut lost = Vec::new();
        for (&(object, is_statics), copy) in &mut self.copies {
            if copy.is_reachable && !is_statics && !reach.has(object) {
                copy.is_reachable = false;
                lost.push(copy.record);
            }
        }
        self.changeable.retain(|&index| self.copies[index].is_reachable);
        self.changes.push(Change::Unreachable(lost));
        self.may_have_garbage = false;
        reach.objects().count() + vm.classes.by_id.borrow().len() * 20 + self.copies.len() / 4
    }

    pub fn forget_unmarked(&mut self, heap: &Heap) {
        self.copies.retain(|&(object, _), copy| {
            self.changes.extend((!heap.is_marked(object)).then_some(Change::Freed(copy.record)));
            heap.is_marked(object)
        });
        let is_changeable = |&index: &usize| self.copies[index].is_reachable && !self.copies[index].is_constant;
        self.changeable = (0..self.copies.len()).filter(is_changeable).collect();
    }
}

#[inline]
fn read(vm: &Vm, object: Ref, form: &Form, cell: usize) -> (Kind, Slot) {
    let truth = |is_so: bool| (Kind::Boolean, Slot(is_so.into()));
    match (form, cell) {
        (_, 0) => (Kind::Int, Slot(monitor::owner(vm, object).into())),
        (Form::Fields(fields), _) => (fields[cell - 1].1, vm.read(object, fields[cell - 1].0, fields[cell - 1].1)),
        (&Form::Elements(kind), _) => {
            let (holder, offset) = Vm::element_place(object, cell - 1, kind);
            (kind, vm.read(holder, offset, kind))
        }
        // A string whose constructor has not run has no text yet.
        (Form::String, _) => {
            truth(!vm.string_value(object).is_null() && (cell == 1 || strings::is_interned(vm, object)))
        }
        (Form::Mirror, _) => truth(true),
    }
}

//! Which objects more than one thread can reach. What a thread does to any other object is as private as its locals.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::heap::{ClassId, Heap, Layout, Ref, Shape};
use crate::runtime::memory::roots;
use crate::runtime::{Edge, Vm};

#[derive(Default)]
pub struct Sharing {
    objects: FxHashSet<Ref>,
    layouts: FxHashMap<ClassId, Rc<Layout>>,
}

impl Sharing {
    /// At first, all is shared that no frame is needed to reach.
    pub fn start(&mut self, vm: &Vm) {
        let mut share = |edge: Edge, object| {
            if !matches!(edge, Edge::Frame(..) | Edge::Vm) {
                self.share(vm, object);
            }
        };
        roots::for_each_root(vm, &mut share);
        for loader in roots::all_loaders(vm) {
            roots::for_each_held(vm, &loader, &mut share);
        }
    }

    /// A mirror holds static fields, and null stands for what lies outside the heap.
    pub fn is_shared(&self, vm: &Vm, object: Ref) -> bool {
        object.is_null() || self.objects.contains(&object) || vm.heap.class_id(object) == vm.known().class.id
    }

    /// The object has been stored into a shared one, and so has all that it leads to.
    pub fn share(&mut self, vm: &Vm, object: Ref) {
        let mut waiting = smallvec::SmallVec::<[Ref; 16]>::from_elem(object, 1);
        while let Some(object) = waiting.pop() {
            // A string never changes.
            if object.is_null() || vm.heap.class_id(object) == vm.known().string.id || !self.objects.insert(object) {
                continue;
            }
            let id = vm.heap.class_id(object);
            let layout = self.layouts.entry(id).or_insert_with(|| Rc::new(vm.classes.get(id).layout()));
            waiting.extend(layout.references.iter().map(|&offset| vm.heap.get::<Ref>(object, offset)));
            match layout.shape {
                Shape::ReferenceArray => waiting.extend(vm.heap.references(object).iter().map(|it| it.get())),
                Shape::Reference(_, referent) => waiting.push(vm.heap.get(object, referent)),
                _ => {}
            }
        }
    }

    pub fn forget_unmarked(&mut self, heap: &Heap) {
        self.objects.retain(|&object| heap.is_marked(object));
        // The id of an unloaded class is used again.
        self.layouts.clear();
    }
}

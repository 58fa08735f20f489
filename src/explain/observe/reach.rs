//! Shortest paths through the object graph. `Reach` follows what the collector would, breadth first, and changes
//! nothing, so it can say why an object is alive.

use std::rc::Rc;

use crate::explain::events::{Hold, Reference};
use crate::heap::{ELEMENTS, Layout, Ref, Shape, Strength};
use crate::runtime::memory::{roots, unloading};
use crate::runtime::{Class, Edge, Vm, size_of_kind};

/// The weak classes, by the objects that keep them loaded.
type WeakClasses = rustc_hash::FxHashMap<Ref, Vec<Rc<Class>>>;

/// All roots, with the classes that are never unloaded.
pub fn for_each_anchor(vm: &Vm, visit: &mut impl FnMut(Edge, Ref)) {
    for loader in roots::all_loaders(vm).iter().filter(|loader| loader.is_built_in()).rev() {
        roots::for_each_held(vm, loader, &mut |edge, object| {
            if let Edge::Static(..) = edge {
                visit(edge, object)
            }
        });
    }
    roots::for_each_root(vm, visit);
    for loader in roots::all_loaders(vm).iter().filter(|loader| loader.is_built_in()) {
        roots::for_each_held(vm, loader, visit);
    }
}

/// Without a mirror's static fields.
pub fn size_of(vm: &Vm, object: Ref, class: &Class) -> u64 {
    let bytes = match &class.component {
        Some(component) => ELEMENTS as usize + vm.heap.length(object) * size_of_kind(component.kind),
        None => class.instance_bytes as usize,
    };
    bytes.next_multiple_of(8) as u64
}

/// The objects that a breadth-first search has reached.
pub struct Reach<'vm> {
    vm: &'vm Vm,
    weak_classes: Rc<WeakClasses>,
    /// By class id, as they are needed.
    layouts: Vec<Option<Rc<Layout>>>,
    /// Nearest first, each with the index of the one that holds it, or with its own for a root.
    found: Vec<(Ref, u32)>,
    /// One bit for each cell.
    seen: Vec<u64>,
    /// How many of them were reached without a soft reference.
    strong: usize,
}

impl<'vm> Reach<'vm> {
    /// All that is alive. A path starts at a root that `is_preferred`, unless none of those leads to the object.
    pub fn of_all(vm: &'vm Vm, is_preferred: fn(Edge) -> bool) -> Reach<'vm> {
        let mut reach = Reach::new(vm);
        for wanted in [true, false] {
            let start = reach.found.len();
            for_each_anchor(vm, &mut |edge, object| {
                if is_preferred(edge) == wanted {
                    reach.add_root(object)
                }
            });
            reach.spread(start, |_, edge| !matches!(edge, Edge::Soft(_)));
        }
        reach.strong = reach.found.len();
        reach.spread(0, |_, _| true);
        reach
    }

    pub fn new(vm: &'vm Vm) -> Reach<'vm> {
        let mut weak_classes = WeakClasses::default();
        for class in unloading::weak_classes(vm) {
            weak_classes.entry(class.keeper()).or_default().push(class.clone());
            if class.prepared_mirror() != class.keeper() {
                weak_classes.entry(class.prepared_mirror()).or_default().push(class);
            }
        }
        Reach {
            vm,
            weak_classes: Rc::new(weak_classes),
            layouts: vec![None; vm.classes.by_id.borrow().len()],
            found: Vec::new(),
            seen: Vec::new(),
            strong: 0,
        }
    }

    pub fn add_root(&mut self, object: Ref) {
        self.add(object, self.found.len());
    }

    fn add(&mut self, object: Ref, holder: usize) {
        let word = object.0 as usize / 64;
        let bit = 1 << (object.0 % 64);
        if word >= self.seen.len() {
            self.seen.resize(word + 1, 0);
        }
        if !object.is_null() && self.seen[word] & bit == 0 {
            self.seen[word] |= bit;
            self.found.push((object, holder as u32));
        }
    }

    /// Goes on along the edges that `follows` accepts, given the object that they leave.
    pub fn spread(&mut self, mut next: usize, mut follows: impl FnMut(Ref, Edge) -> bool) {
        while let Some(&(holder, _)) = self.found.get(next) {
            let vm = self.vm;
            let layout = self.layout(holder);
            for_each_edge(vm, &self.weak_classes.clone(), holder, &layout, &mut |edge, object| {
                if follows(holder, edge) {
                    self.add(object, next);
                }
            });
            next += 1;
        }
    }

    pub fn layout(&mut self, object: Ref) -> Rc<Layout> {
        let vm = self.vm;
        let id = self.vm.heap.class_id(object);
        self.layouts[id.0 as usize].get_or_insert_with(|| Rc::new(vm.classes.get(id).layout())).clone()
    }

    pub fn has(&self, object: Ref) -> bool {
        self.seen.get(object.0 as usize / 64).is_some_and(|word| word & 1 << (object.0 % 64) != 0)
    }

    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        self.found.iter().map(|&(object, _)| object)
    }

    /// The path to the object at this position of `objects`.
    pub fn hold(&mut self, position: usize) -> Hold {
        let vm = self.vm;
        let mut steps = Vec::new();
        let mut index = position;
        loop {
            let object = self.found[index].0;
            let holder = self.found[index].1 as usize;
            let from = self.found[holder].0;
            let mut reference = None;
            let mut note = |edge: Edge, target| {
                if target == object && reference.is_none() {
                    reference = Some(name(vm, from, edge));
                }
            };
            if holder == index {
                for_each_anchor(vm, &mut note)
            } else {
                for_each_edge(vm, &self.weak_classes.clone(), from, &self.layout(from), &mut note)
            }
            steps.push((reference.expect("it was found along an edge"), vm.class_of(object).java_name()));
            if std::mem::replace(&mut index, holder) == holder {
                steps.reverse();
                return Hold { steps, is_soft: position >= self.strong };
            }
        }
    }
}

fn for_each_edge(vm: &Vm, weak_classes: &WeakClasses, object: Ref, layout: &Layout, visit: &mut impl FnMut(Edge, Ref)) {
    for &offset in &layout.references {
        visit(Edge::Field(offset), vm.heap.get(object, offset));
    }
    match layout.shape {
        Shape::ReferenceArray => {
            for (index, element) in vm.heap.references(object).iter().enumerate() {
                visit(Edge::Element(index), element.get());
            }
        }
        Shape::Reference(Strength::Soft, referent) => visit(Edge::Soft(referent), vm.heap.get(object, referent)),
        _ => {}
    }
    visit(Edge::Loader, layout.keeper);
    for class in weak_classes.get(&object).into_iter().flatten() {
        roots::for_each_held_by(vm, class, visit);
    }
    if let Some(loader) = vm.loaders.borrow().get(&object).filter(|loader| !loader.is_built_in()) {
        roots::for_each_held(vm, loader, visit);
    }
}

fn name(vm: &Vm, holder: Ref, edge: Edge) -> Reference {
    let field_at = |class: &Rc<Class>, offset, is_static| {
        let mut fields = class.ancestors().flat_map(Class::fields);
        let field = fields.find(|it| it.offset() == offset && it.access().is_static() == is_static);
        field.map(|it| (it.class.java_name(), it.name().to_owned())).expect("a layout lists only fields")
    };
    match edge {
        Edge::Thread(thread) => Reference::Thread(thread.name()),
        Edge::Frame(thread, method) => {
            Reference::Frame { thread: thread.name(), class: method.class().java_name(), method: method.name().into() }
        }
        Edge::Vm => Reference::Vm,
        Edge::Static(class, offset) => {
            let (class, field) = field_at(class, offset, true);
            Reference::Static { class, field }
        }
        Edge::Class(class) => Reference::Class(class.java_name()),
        Edge::Field(offset) | Edge::Soft(offset) => {
            let (class, field) = field_at(&vm.class_of(holder), offset, false);
            Reference::Field { class, field }
        }
        Edge::Element(index) => Reference::Element(index),
        Edge::Loader => Reference::Loader,
    }
}

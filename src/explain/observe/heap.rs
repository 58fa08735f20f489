//! Reports collections, and answers the views' questions about the heap.

use std::rc::Rc;
use std::time::Instant;

use super::Witness;
use super::reach::{self, Reach};
use crate::classfile::Kind;
use crate::explain::events::{self, Cleared, Collection, GcCause, Harvest, Objects, Population, What, Work};
use crate::heap::{ClassId, Pause, Ref, Shape};
use crate::runtime::memory::roots;
use crate::runtime::{Class, Edge};

/// The packages whose objects hold data for the program, rather than for the class library.
const CONTAINERS: [&str; 5] =
    ["java/util", "java/util/concurrent", "java/util/concurrent/atomic", "java/lang/ref", "jdk/internal/ref"];

/// An array of this size is worth a word, even of a library's class: starting a library leaves none so large behind.
const LARGE_ARRAY_BYTES: u64 = 512 << 10;

/// Finding the program's references takes longer than a collection, so of the routine ones only the first get that.
const EARLY_COLLECTIONS: u64 = 16;

/// How things stood before a collection. What it did is the difference.
pub struct Before {
    pause: Pause,
    cause: GcCause,
    bytes: u64,
    /// Of the objects that the collection may free.
    counts: Vec<Count>,
    large_arrays: Vec<(Ref, u64)>,
    /// The young objects that some event has mentioned, if the collection is a young one.
    mentioned: Vec<(Ref, events::Object)>,
    /// The program's own references, each with the offset of its referent.
    references: Vec<(Ref, u32, Cleared)>,
    started: Instant,
}

struct Count {
    id: ClassId,
    class: events::Class,
    before: u64,
    survivors: u64,
}

impl Witness<'_> {
    pub fn before_collection(&self, pause: Pause, cause: GcCause) -> Option<Before> {
        let vm = self.vm;
        if vm.options.stress && cause == GcCause::Allocation {
            return None;
        }
        let mut before = Before {
            pause,
            cause,
            bytes: vm.heap.used_bytes() as u64,
            counts: Vec::new(),
            large_arrays: Vec::new(),
            mentioned: Vec::new(),
            references: Vec::new(),
            started: Instant::now(),
        };
        if self.recorder.sink.wants_story() && vm.is_booted.get() {
            self.take_census(&mut before);
            let collections = vm.counters.young_pauses.count.get() + vm.counters.full_pauses.count.get();
            if cause != GcCause::Allocation || collections < EARLY_COLLECTIONS {
                before.references = self.own_references();
            }
        }
        self.begin(|| Work::Collect);
        Some(Before { started: Instant::now(), ..before })
    }

    /// Notes the objects that the collection may free.
    fn take_census(&self, before: &mut Before) {
        let vm = self.vm;
        let mut counts = vec![0; vm.classes.by_id.borrow().len()];
        let note = |object| {
            counts[vm.heap.class_id(object).0 as usize] += 1;
            let bytes = vm.heap.size_of(object) as u64;
            before.large_arrays.extend((bytes >= LARGE_ARRAY_BYTES).then_some((object, bytes)));
        };
        match before.pause {
            Pause::Young => vm.heap.for_each_young(note),
            Pause::Full => vm.heap.for_each_object(note),
        }
        for (id, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            let class = vm.classes.get(ClassId(id as u32));
            if self.is_watching(&class) {
                before.counts.push(Count { id: class.id, class: self.describe(&class), before: count, survivors: 0 });
            }
        }
        if before.pause == Pause::Young {
            let mentioned = self.recorder.mentioned.borrow();
            let young = mentioned.iter().filter(|(object, _)| !vm.heap.is_marked(**object));
            before.mentioned = young.map(|(&object, it)| (object, it.clone())).collect();
            before.mentioned.sort_by_key(|(_, it)| it.key);
        }
    }

    /// Call this when marking is done. After the sweep, nothing tells which objects were young.
    pub fn count_survivors(&self) {
        let heap = &self.vm.heap;
        let mut before = self.recorder.before_collection.borrow_mut();
        let Some(before) = before.as_mut().filter(|before| !before.counts.is_empty()) else { return };
        let started = Instant::now();
        let mut counts = vec![0; self.vm.classes.by_id.borrow().len()];
        let note = |object| counts[heap.class_id(object).0 as usize] += u64::from(heap.is_marked(object));
        match before.pause {
            Pause::Young => heap.for_each_young(note),
            Pause::Full => heap.for_each_marked(note),
        }
        for count in &mut before.counts {
            count.survivors = counts[count.id.0 as usize];
        }
        // Counting is no part of the pause.
        before.started += started.elapsed();
    }

    /// `finalizable` are the objects that the collection has kept for their finalizers.
    pub fn report_collection(&self, before: Option<Before>, finalizable: &[Ref]) {
        let Some(Before { pause, cause, bytes, counts, large_arrays, mentioned, references, started }) = before else {
            return;
        };
        let heap = &self.vm.heap;
        let duration = started.elapsed();
        self.end();
        let counted = |number_of: fn(&Count) -> u64| {
            counts.iter().filter(|it| number_of(it) > 0).map(|it| (it.class.clone(), number_of(it))).collect()
        };
        let is_cleared = |reference, offset| heap.is_marked(reference) && heap.get::<Ref>(reference, offset).is_null();
        let large_arrays: Vec<_> = large_arrays.into_iter().filter(|it| !heap.is_marked(it.0)).collect();
        let freed = counted(|it| it.before.saturating_sub(it.survivors));
        let harvest = Harvest {
            freed: Objects { counts: freed, mentioned: self.recorder.take_dead() },
            large_arrays: large_arrays.len() as u64,
            large_array_bytes: large_arrays.iter().map(|it| it.1).sum(),
            cleared: references.into_iter().filter(|it| is_cleared(it.0, it.1)).map(|it| it.2).collect(),
            finalizable: self.describe_objects(finalizable),
        };
        let mut promoted = Objects::default();
        if pause == Pause::Young {
            promoted.counts = counted(|it| it.survivors);
            promoted.mentioned = mentioned.into_iter().filter(|it| heap.is_marked(it.0)).map(|it| it.1).collect();
        }
        self.report(What::Gc(Box::new(Collection {
            pause,
            cause,
            bytes_before: bytes,
            bytes_after: heap.used_bytes() as u64,
            capacity: heap.total_bytes() as u64,
            has_chosen_nursery: self.vm.options.flags.young_bytes.is_some(),
            duration,
            harvest,
            promoted,
        })));
    }

    /// The heap has no room for `bytes` of this class, even after a collection.
    pub fn report_out_of_memory(&self, class: ClassId, bytes: usize) {
        let vm = self.vm;
        if vm.is_booted.get() && !vm.heap.is_using_reserve() {
            let bytes = bytes as u64;
            let max_bytes = vm.heap.max_bytes() as u64;
            self.report(What::OutOfMemory { class: self.describe(&vm.classes.get(class)), bytes, max_bytes });
        }
    }

    fn describe_objects(&self, objects: &[Ref]) -> Objects {
        let mut counts = indexmap::IndexMap::<ClassId, u64>::new();
        for &object in objects {
            *counts.entry(self.vm.heap.class_id(object)).or_default() += 1;
        }
        Objects {
            counts: counts.into_iter().map(|(id, count)| (self.describe(&self.vm.classes.get(id)), count)).collect(),
            mentioned: objects.iter().filter_map(|&object| self.recorder.mentioned(object)).collect(),
        }
    }

    /// The `Reference` objects in the program's variables, and in the objects and collections that those lead to.
    fn own_references(&self) -> Vec<(Ref, u32, Cleared)> {
        let vm = self.vm;
        let mut reach = Reach::new(self.vm);
        let mut add_own = |edge: Edge, object| match edge {
            Edge::Frame(_, method) if !method.class().is_internal() => reach.add_root(object),
            Edge::Static(class, _) if !class.is_internal() => reach.add_root(object),
            _ => {}
        };
        roots::for_each_root(vm, &mut add_own);
        roots::all_loaders(vm).iter().for_each(|loader| roots::for_each_held(vm, loader, &mut add_own));

        // A superclass's fields come first, so those of a `Thread` or `ClassLoader` end at some offset.
        let is_open = |class: &Class| !class.is_library() || class.is_array() || CONTAINERS.contains(&class.package());
        let closed_bytes =
            |class: &Rc<Class>| class.ancestors().find(|it| !is_open(it)).map_or(0, |it| it.instance_bytes);
        let closed: Vec<u32> = vm.classes.by_id.borrow().iter().map(|it| it.as_ref().map_or(0, closed_bytes)).collect();
        reach.spread(0, |holder, edge| match edge {
            Edge::Field(offset) => offset >= closed[vm.heap.class_id(holder).0 as usize],
            other => matches!(other, Edge::Element(_)),
        });

        let mut references = Vec::new();
        for reference in reach.objects().collect::<Vec<_>>() {
            let Shape::Reference(_, offset) = reach.layout(reference).shape else { continue };
            let strengths = [("SoftReference", "soft"), ("WeakReference", "weak"), ("PhantomReference", "phantom")];
            let strength = strengths.into_iter().find(|it| self.vm.is_a(reference, &format!("java/lang/ref/{}", it.0)));
            if let (Some((_, strength)), Some(referent)) = (strength, vm.heap.get::<Ref>(reference, offset).non_null())
            {
                let referent = self.describe_value(Kind::Reference, referent.into());
                references.push((reference, offset, Cleared { strength, referent }));
            }
        }
        references
    }

    /// The live objects of each class, by its id.
    fn tally(&self, reach: &Reach) -> Vec<(u64, u64)> {
        let vm = self.vm;
        let classes = self.vm.classes.by_id.borrow();
        let mut tally = vec![(0, 0); classes.len()];
        for object in reach.objects() {
            let id = vm.heap.class_id(object).0 as usize;
            tally[id].0 += 1;
            tally[id].1 += classes[id].as_ref().map_or(0, |class| reach::size_of(vm, object, class));
        }
        tally
    }

    pub fn report_full_metaspace(&self) {
        if !self.recorder.sink.wants_story() {
            return;
        }
        let vm = self.vm;
        let mut reach = Reach::of_all(vm, |edge| !matches!(edge, Edge::Vm | Edge::Frame(..)));
        // For each class of loaders, the positions of its objects.
        let mut positions = indexmap::IndexMap::<ClassId, Vec<usize>>::new();
        for (position, object) in reach.objects().enumerate() {
            if vm.loaders.borrow().get(&object).is_some_and(|loader| !loader.is_built_in()) {
                positions.entry(vm.heap.class_id(object)).or_default().push(position);
            }
        }
        let loaders = positions.iter().max_by_key(|(_, found)| found.len()).map(|(&id, found)| {
            let hold = Some(reach.hold(found[found.len() / 2]));
            Population { class: self.describe(&vm.classes.get(id)), count: found.len() as u64, bytes: 0, hold }
        });
        let bytes = vm.counters.metaspace_bytes.get() as u64;
        self.report(What::MetaspaceFull { bytes, classes: vm.classes.all().len(), loaders });
    }

    pub fn populations_named(&self, name: &str) -> Vec<Population> {
        let mut reach = Reach::of_all(self.vm, |_| true);
        let tally = self.tally(&reach);
        let classes: Vec<Rc<Class>> = self.vm.classes.all().into_iter().filter(|it| it.java_name() == name).collect();
        let keepers: rustc_hash::FxHashSet<Ref> = classes.iter().map(|class| class.keeper()).collect();
        let mut positions = rustc_hash::FxHashMap::default();
        for (position, object) in reach.objects().enumerate().filter(|(_, object)| keepers.contains(object)) {
            positions.insert(object, position);
        }
        let population = |class: Rc<Class>| {
            let (count, bytes) = tally[class.id.0 as usize];
            let hold = positions.get(&class.keeper()).map(|&position| reach.hold(position));
            Population { class: self.describe(&class), count, bytes, hold }
        };
        classes.into_iter().map(population).collect()
    }

    pub fn largest_populations(&self) -> Vec<Population> {
        // The method that ran out is often the library's, in the middle of growing what the program holds.
        let is_lasting = |edge: Edge| match edge {
            Edge::Frame(_, method) => !method.class().is_internal(),
            other => !matches!(other, Edge::Vm),
        };
        let vm = self.vm;
        let mut reach = Reach::of_all(self.vm, is_lasting);
        let tally = self.tally(&reach);
        let mut classes: Vec<Rc<Class>> =
            vm.classes.all().into_iter().filter(|it| tally[it.id.0 as usize].0 > 0).collect();
        classes.sort_by_key(|class| std::cmp::Reverse(tally[class.id.0 as usize].1));
        let population = |class: &Rc<Class>| {
            let (count, bytes) = tally[class.id.0 as usize];
            Population { class: self.describe(class), count, bytes, hold: None }
        };
        let mut populations: Vec<Population> = classes.iter().map(population).collect();
        if let (Some(class), Some(largest)) = (classes.first(), populations.first_mut()) {
            // The object that has the middle byte.
            let mut passed = 0;
            let typical = reach.objects().position(|object| {
                passed += if vm.heap.class_id(object) == class.id { reach::size_of(vm, object, class) } else { 0 };
                2 * passed > largest.bytes
            });
            largest.hold = typical.map(|position| reach.hold(position));
        }
        populations
    }
}

use proptest::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::segregation::Group;
use super::sweep::POISON;
use super::*;
use crate::os;

/// It has a reference, and a number.
const NODE: ClassId = ClassId(1);
const NEXT: u32 = 8;
const NUMBER: u32 = 12;
const BYTES: ClassId = ClassId(2);
const OBJECTS: ClassId = ClassId(3);

fn heap(max_bytes: u64, stress: bool) -> Heap {
    let heap = Heap::new(max_bytes, None, 1 << 36, stress).unwrap();
    heap.set_layout(NODE, Layout { bytes: 16, references: Box::new([NEXT]), ..Layout::default() });
    heap.set_layout(BYTES, Layout { shape: Shape::PrimitiveArray(1), ..Layout::default() });
    heap.set_layout(OBJECTS, Layout { shape: Shape::ReferenceArray, ..Layout::default() });
    heap
}

fn collect(heap: &Heap, pause: Pause, root: Ref) -> usize {
    let mut marker = heap.start_collection(pause, false);
    marker.mark(root);
    marker.trace();
    marker.sweep()
}

fn node(heap: &Heap) -> Ref {
    heap.allocate_now(NODE, 16).unwrap()
}

fn try_array(heap: &Heap, class: ClassId, length: usize) -> Option<Ref> {
    let array = heap.allocate_now(class, array_bytes(length, if class == BYTES { 1 } else { 4 }))?;
    heap.set(array, LENGTH, length as u32);
    Some(array)
}

fn array(heap: &Heap, class: ClassId, length: usize) -> Ref {
    try_array(heap, class, length).unwrap()
}

fn census(heap: &Heap) -> FxHashSet<Ref> {
    let mut objects = FxHashSet::default();
    heap.for_each_object(|object| assert!(objects.insert(object)));
    objects
}

#[test]
fn a_long_list_survives_and_garbage_between_its_nodes_is_reused() {
    let heap = heap(8 << 20, false);
    let mut list = Ref::NULL;
    for number in 0..2_000_000u32 {
        let node = heap.allocate(NODE, 16).unwrap_or_else(|| {
            collect(&heap, heap.next_pause(), list);
            node(&heap)
        });
        assert_eq!(heap.get::<u64>(node, NEXT), 0, "new objects are zeroed");
        heap.set(node, NUMBER, number);
        if number % 10 == 0 {
            heap.set(node, NEXT, list);
            list = node;
        }
    }
    assert!(heap.memory.touched() * 8 < 10 << 20);
    for number in (0..200_000).rev() {
        assert_eq!(heap.get::<u32>(list, NUMBER), number * 10);
        list = heap.get(list, NEXT);
    }
    assert!(list.is_null());
}

#[test]
fn an_old_object_dies_only_in_a_full_collection() {
    let heap = heap(8 << 20, false);
    let old = node(&heap);
    collect(&heap, Pause::Young, old);
    collect(&heap, Pause::Young, Ref::NULL);
    assert!(heap.is_marked(old));
    collect(&heap, Pause::Full, Ref::NULL);
    assert!(!heap.is_marked(old));
}

#[test]
fn a_young_collection_reads_one_card_of_a_large_array() {
    let heap = heap(8 << 20, false);
    let old = array(&heap, OBJECTS, 1 << 20);
    collect(&heap, Pause::Young, old);
    let young = node(&heap);
    heap.set_element(old, 777_777, young);
    assert_eq!(collect(&heap, Pause::Young, Ref::NULL), 512 + 16);
    assert!(heap.is_marked(young));
    assert_eq!(collect(&heap, Pause::Young, Ref::NULL), 0, "the card is clean again");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "has missed the barrier")]
fn a_debug_build_notices_a_store_without_the_barrier() {
    let heap = heap(8 << 20, false);
    let old = node(&heap);
    collect(&heap, Pause::Young, old);
    heap.set(old, NEXT, node(&heap).0);
    collect(&heap, Pause::Young, old);
}

#[test]
fn a_stack_that_cannot_grow_loses_no_object() {
    let heap = heap(8 << 20, false);
    let pairs: Vec<[Ref; 2]> = (0..10_000).map(|_| [node(&heap), node(&heap)]).collect();
    pairs.iter().for_each(|&[parent, child]| heap.set(parent, NEXT, child));
    let mut marker = heap.start_collection(Pause::Full, false);
    marker.cramp();
    pairs.iter().for_each(|&[parent, _]| marker.mark(parent));
    marker.trace();
    assert!(pairs.iter().all(|&[_, child]| heap.is_marked(child)));
}

#[test]
fn the_maximum_holds_until_objects_die() {
    let heap = heap(4 << 20, false);
    let first = array(&heap, BYTES, 3 << 20);
    collect(&heap, Pause::Young, first);
    assert_eq!(try_array(&heap, BYTES, 3 << 20), None);
    assert_eq!(heap.allocate_regardless(BYTES, 3 << 20), None);
    let beyond = heap.allocate_regardless(BYTES, 1 << 20).unwrap();
    assert!(!heap.is_marked(beyond), "it is young");
    collect(&heap, Pause::Full, Ref::NULL);
    assert_eq!(try_array(&heap, BYTES, 3 << 20), Some(first));
}

#[test]
fn a_large_array_takes_the_place_of_one_as_large() {
    let heap = heap(8 << 20, false);
    let all = array(&heap, OBJECTS, 10);
    (0..10).for_each(|index| heap.set_element(all, index, array(&heap, BYTES, 100_000)));
    let dead = heap.references(all)[5].get();
    heap.set_element(all, 5, Ref::NULL);
    collect(&heap, Pause::Young, all);
    assert_eq!(array(&heap, BYTES, 100_000), dead);
}

#[test]
fn stress_asks_for_a_collection_each_time_and_poisons_the_dead() {
    for pause in [Pause::Young, Pause::Full] {
        let heap = heap(4 << 20, true);
        let kept = node(&heap);
        let lost = node(&heap);
        assert_eq!(heap.allocate(NODE, 16), None);
        collect(&heap, pause, kept);
        assert_ne!(node(&heap), lost);
        assert_eq!((heap.class_id(kept), heap.peek::<u64>(lost, 0)), (NODE, POISON));
    }
}

#[test]
fn giving_holes_back_spares_their_neighbours_whatever_the_size_of_a_page() {
    const LENGTH: usize = 50_000;
    let own_page = os::process::page_size();
    for page in [4 << 10, 16 << 10, 64 << 10].into_iter().filter(|&page| page >= own_page) {
        os::process::pretend_page_size(page);
        let heap = heap(32 << 20, false);
        let kept = array(&heap, OBJECTS, 101);
        let arrays: Vec<Ref> = (0..=100).map(|_| array(&heap, BYTES, LENGTH)).collect();
        for (index, &array) in arrays.iter().enumerate() {
            heap.write(array, 0, &[1_u8; LENGTH]);
            heap.set_element(kept, index, if index % 6 == 0 { array } else { Ref::NULL });
        }
        collect(&heap, Pause::Full, kept);
        array(&heap, BYTES, 8 << 20);

        assert!(arrays.iter().step_by(6).all(|&array| heap.to_vec::<u8>(array) == [1; LENGTH]), "pages of {page}");
        let mut amid_holes = arrays[3..96].iter().step_by(6);
        assert!(amid_holes.all(|&dead| heap.peek::<u8>(dead, ELEMENTS) == 0), "pages of {page}");
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// Makes an array, and stores it into the root or into the array that is there.
    New {
        class: ClassId,
        length: usize,
        slot: usize,
        index: Option<usize>,
    },
    Collect(Pause),
}

const SLOTS: usize = 24;

fn step() -> impl Strategy<Value = Step> {
    let length = prop_oneof![8 => 0..12_usize, 3 => 0..700_usize, 1 => 0..20_000_usize];
    let class = prop_oneof![Just(BYTES), Just(OBJECTS)];
    let new = (class, length, 0..SLOTS, prop::option::weighted(0.8, 0..20_000_usize));
    prop_oneof![
        40 => new.prop_map(|(class, length, slot, index)| Step::New { class, length, slot, index }),
        2 => Just(Step::Collect(Pause::Young)),
        1 => Just(Step::Collect(Pause::Full)),
    ]
}

/// What `root` leads to, by `edges` and without the heap.
fn reachable(root: Ref, edges: &FxHashMap<Ref, FxHashMap<usize, Ref>>) -> FxHashSet<Ref> {
    let mut found = FxHashSet::default();
    let mut pending = vec![root];
    while let Some(object) = pending.pop() {
        found.insert(object);
        pending.extend(edges[&object].values());
    }
    found
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: prop::test_runner::RngSeed::Fixed(28), ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn objects_never_overlap_and_the_reachable_survive(steps in prop::collection::vec(step(), 0..500), stress: bool) {
        let heap = heap(64 << 20, stress);
        let root = array(&heap, OBJECTS, SLOTS);
        // Each object that is not freed yet, with its elements.
        let mut edges = FxHashMap::from_iter([(root, FxHashMap::default())]);
        for step in steps {
            match step {
                Step::New { class, length, slot, index } => {
                    let new = array(&heap, class, length);
                    let body = heap.cells::<u8>(new, ELEMENTS as usize, heap.size_of(new) - ELEMENTS as usize);
                    prop_assert!(body.iter().all(|byte| byte.get() == 0));
                    body.iter().filter(|_| class == BYTES).for_each(|byte| byte.set(0xFF));
                    prop_assert!(edges.insert(new, FxHashMap::default()).is_none());
                    let there = heap.references(root)[slot].get();
                    let can_hold = !there.is_null() && heap.class_id(there) == OBJECTS && heap.length(there) > 0;
                    let (holder, index) = match index {
                        Some(index) if can_hold => (there, index % heap.length(there)),
                        _ => (root, slot),
                    };
                    heap.set_element(holder, index, new);
                    edges.get_mut(&holder).unwrap().insert(index, new);
                }
                Step::Collect(pause) => {
                    prop_assert_eq!(census(&heap), edges.keys().copied().collect());
                    collect(&heap, pause, root);
                    let alive = reachable(root, &edges);
                    edges.retain(|&object, _| heap.is_marked(object));
                    prop_assert!(alive.iter().all(|object| edges.contains_key(object)));
                    prop_assert!(pause == Pause::Young || alive.len() == edges.len());
                    prop_assert_eq!(heap.used_bytes(), edges.keys().map(|&object| heap.size_of(object)).sum::<usize>());
                    for (&holder, elements) in &edges {
                        prop_assert!(elements.iter().all(|(&index, &held)| heap.references(holder)[index].get() == held));
                    }
                }
            }
        }
    }
}

#[test]
fn survivors_come_to_lie_side_by_side_until_their_class_dies_young_again() {
    let heap = heap(64 << 20, false);
    let mut list = Ref::NULL;
    // Says how far apart the last two nodes lie.
    let mut run = |keeps_nodes: bool| {
        let mut last_two = [Ref::NULL; 2];
        for _ in 0..100 {
            collect(&heap, Pause::Young, list);
            for _ in 0..5000 {
                array(&heap, BYTES, 40);
                last_two = [last_two[1], node(&heap)];
                if keeps_nodes {
                    heap.set(last_two[1], NEXT, list);
                    list = last_two[1];
                }
            }
        }
        last_two[1].0.abs_diff(last_two[0].0) * 8
    };
    assert_eq!(run(true), 16);
    assert_eq!(run(false), 16 + 56);
}

#[test]
fn garbage_of_the_same_class_is_kept_apart_if_it_has_another_site() {
    let heap = heap(64 << 20, false);
    let [keeping, dropping] = [(); 2].map(|()| heap.new_site(NODE));
    let mut list = Ref::NULL;
    for _ in 0..100 {
        collect(&heap, Pause::Young, list);
        for _ in 0..5000 {
            heap.allocate_at(dropping, NODE, 16).unwrap();
            let kept = heap.allocate_at(keeping, NODE, 16).unwrap();
            heap.set(kept, NEXT, list);
            list = kept;
        }
    }
    assert_eq!([keeping, dropping].map(|site| heap.group_of(site)), [Group::Lasting, Group::ShortLived]);
    assert_eq!(list.0.abs_diff(heap.get::<Ref>(list, NEXT).0) * 8, 16);
}

#[test]
fn stray_survivors_do_not_have_the_heap_grow_for_each_large_array() {
    let heap = heap(48 << 20, false);
    let mut list = Ref::NULL;
    for number in 0..100_000 {
        let lengths = [if number % 1000 == 0 { 3 << 19 } else { 0 }].into_iter().chain([60; 64]);
        for length in lengths {
            if heap.is_collection_due() {
                collect(&heap, heap.next_pause(), list);
            }
            array(&heap, OBJECTS, length);
        }
        let stray = array(&heap, OBJECTS, 1);
        heap.set_element(stray, 0, list);
        list = stray;
    }
    let mebibytes = (heap.extent() * 8) >> 20;
    assert!(mebibytes < 100, "the heap reaches to {mebibytes} MiB");
}

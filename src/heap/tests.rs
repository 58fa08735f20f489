use super::collect::POISON;
use super::*;

const NODE: ClassId = ClassId(1);
const NEXT: u32 = 8;

fn heap(max_bytes: u64, stress: bool) -> Heap {
    let heap = Heap::new(max_bytes, 1 << 36, stress).unwrap();
    heap.set_layout(NODE, Layout { references: Box::new([NEXT]), ..Layout::default() });
    heap
}

fn collect(heap: &Heap, root: Ref) {
    let mut marker = heap.start_collection(false);
    marker.mark(root);
    marker.trace();
    marker.sweep();
}

#[test]
fn a_long_list_survives_and_garbage_between_its_nodes_is_reused() {
    let heap = heap(8 << 20, false);
    let mut list = Ref::NULL;
    for number in 0..2_000_000u32 {
        let node = heap.allocate(NODE, 16).unwrap_or_else(|| {
            collect(&heap, list);
            heap.allocate_now(NODE, 16).unwrap()
        });
        assert_eq!(heap.get::<u64>(node, NEXT), 0, "new objects are zeroed");
        heap.set(node, 12, number);
        if number % 10 == 0 {
            heap.set(node, NEXT, list);
            list = node;
        }
    }
    for number in (0..200_000).rev() {
        assert_eq!(heap.get::<u32>(list, 12), number * 10);
        list = heap.get(list, NEXT);
    }
    assert!(list.is_null());
}

#[test]
fn a_stack_that_cannot_grow_loses_no_object() {
    let heap = heap(8 << 20, false);
    let mut marker = heap.start_collection(false);
    marker.cramp();
    let mut children = Vec::new();
    for _ in 0..10_000 {
        let child = heap.allocate(NODE, 16).unwrap();
        let parent = heap.allocate(NODE, 16).unwrap();
        heap.set(parent, NEXT, child);
        marker.mark(parent);
        children.push(child);
    }
    marker.trace();
    assert!(children.into_iter().all(|child| heap.is_marked(child)));
}

#[test]
fn a_census_skips_the_dead_however_many_survive() {
    for one_in in [2, 10] {
        let heap = heap(8 << 20, false);
        let mut list = Ref::NULL;
        let mut count = 0;
        for number in 0..10_000 {
            let node = heap.allocate(NODE, 16).unwrap();
            if number % one_in == 0 {
                heap.set(node, NEXT, list);
                list = node;
            }
        }
        collect(&heap, list);
        heap.for_each_object(|_| count += 1);
        assert_eq!(count, 10_000 / one_in);
    }
}

#[test]
fn the_maximum_holds_until_objects_die() {
    let heap = heap(4 << 20, false);
    let first = heap.allocate_now(NODE, 3 << 20).unwrap();
    collect(&heap, first);
    assert_eq!(heap.allocate_now(NODE, 3 << 20), None);
    collect(&heap, Ref::NULL);
    assert!(heap.allocate_now(NODE, 3 << 20).is_some());
}

#[test]
fn stress_asks_for_a_collection_each_time_and_poisons_the_dead() {
    let heap = heap(4 << 20, true);
    let kept = heap.allocate_now(NODE, 16).unwrap();
    let lost = heap.allocate_now(NODE, 16).unwrap();
    assert_eq!(heap.allocate(NODE, 16), None);
    collect(&heap, kept);
    assert_ne!(heap.allocate_now(NODE, 16), Some(lost));
    assert_eq!((heap.class_id(kept), heap.get::<u64>(lost, 0)), (NODE, POISON));
}

#[test]
fn giving_gaps_back_spares_their_neighbours_whatever_the_size_of_a_page() {
    const NUMBER: u32 = 16;
    const GAP_BLOCKS: usize = 4;
    let own_page = os::process::page_size();
    for page in [4 << 10, 16 << 10, 64 << 10].into_iter().filter(|&page| page >= own_page) {
        os::process::pretend_page_size(page);
        let heap = heap(32 << 20, false);
        // Each takes a block. One in five survives, so the gaps start and end at both halves of the largest page.
        let objects: Vec<Ref> = (0..=100).map(|_| heap.allocate_now(NODE, allocate::BLOCK_BYTES).unwrap()).collect();
        let mut list = Ref::NULL;
        for (index, &object) in objects.iter().enumerate() {
            heap.set(object, NUMBER, u64::MAX);
            if index % (GAP_BLOCKS + 1) == 0 {
                heap.set(object, NEXT, list);
                list = object;
            }
        }
        collect(&heap, list);
        heap.allocate_now(NODE, 8 << 20).unwrap();

        // Most are objects no longer, so they are read by their place in the heap.
        let is_released = |object: &&Ref| heap.get::<u64>(Ref::NULL, object.0 * 8 + NUMBER) == 0;
        let survivors = objects.iter().step_by(GAP_BLOCKS + 1);
        assert_eq!(survivors.filter(is_released).count(), 0, "pages of {page}");
        // Half of the gaps share a page of 64 KiB with each of their two neighbours.
        let shared_blocks = if page > allocate::BLOCK_BYTES { 20 } else { 0 };
        assert_eq!(objects.iter().filter(is_released).count(), 20 * GAP_BLOCKS - shared_blocks, "pages of {page}");
    }
}

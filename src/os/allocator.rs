//! Part of the add-on `optimize`, and here only because it is `unsafe`: where Rust's own small allocations come from.
//!
//! Loading and translating make hundreds of thousands of them. The system's allocator searches and merges for each, and
//! takes a page fault for every 4 KiB. This one rounds up to a *size class*, and keeps a list of free pieces for each:
//!
//! ```text
//! free[16 bytes] ──────────┐   ┌──────────────┐
//!                          ↓   │              ↓
//! a chunk                  | free | 48 bytes | free | 32 bytes | never used . . . |
//!                                                              ↑ cursor           ↑ limit
//! ```
//!
//! A free piece waits for the next request of its class, and never goes back to the system.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use super::helper::{self, IS_HELPER};
use super::{HUGE_PAGE_BYTES, Mapping, small_page_bytes};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator([const { LockedPool::new() }; 2]);

const ALIGNMENT: usize = 16;
/// Larger requests go to the system's allocator, which can merge free pieces. Here each class keeps its peak for good.
const LARGEST: usize = 64 << 10;
/// There are this many classes from one power of two to the next, so rounding up wastes little.
const STEPS: usize = 8;
const CLASSES: usize = SizeClass::of(LARGEST).index + 1;
/// When only this much of a chunk is left, the next is made ready.
const LOW_WATER: usize = HUGE_PAGE_BYTES / 4;
const SMALL_CHUNK_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
struct SizeClass {
    index: usize,
    bytes: usize,
}

impl SizeClass {
    /// The sizes go up by 16 until 256, then by 32 until 512, and so on.
    #[inline(always)]
    const fn of(bytes: usize) -> SizeClass {
        let units = (bytes - 1) / ALIGNMENT;
        let doublings = (units | STEPS).ilog2() - STEPS.ilog2();
        let step = units >> doublings;
        SizeClass { index: doublings as usize * STEPS + step, bytes: ((step + 1) << doublings) * ALIGNMENT }
    }

    #[inline(always)]
    fn for_layout(layout: Layout) -> Option<SizeClass> {
        let is_small = layout.size() <= LARGEST && layout.align() <= ALIGNMENT;
        is_small.then(|| SizeClass::of(layout.size()))
    }
}

struct Pool {
    /// For each class, the first free piece, which starts with the address of the next.
    free: [*mut u8; CLASSES],
    cursor: *mut u8,
    limit: *mut u8,
    /// The chunk after this one, once that has been mapped.
    spare: *mut u8,
    spare_bytes: usize,
    mapped_bytes: usize,
}

impl Pool {
    /// Null if the system has no more memory.
    #[inline(always)]
    fn take(&mut self, class: SizeClass) -> *mut u8 {
        let piece = self.free[class.index];
        if !piece.is_null() {
            // SAFETY: `give_back` has written the address there.
            self.free[class.index] = unsafe { piece.cast::<*mut u8>().read() };
            return piece;
        }
        if self.room() < LOW_WATER && !self.make_room(class.bytes) {
            return null_mut();
        }
        let piece = self.cursor;
        self.cursor = piece.wrapping_add(class.bytes);
        piece
    }

    /// # Safety
    /// `piece` must be one that was taken for this class, and is no longer used.
    #[inline(always)]
    unsafe fn give_back(&mut self, class: SizeClass, piece: *mut u8) {
        // SAFETY: the caller's promise. Even the smallest piece has room for an address.
        unsafe { piece.cast::<*mut u8>().write(self.free[class.index]) };
        self.free[class.index] = piece;
    }

    fn room(&self) -> usize {
        self.limit.addr() - self.cursor.addr()
    }

    #[inline(never)]
    fn make_room(&mut self, bytes: usize) -> bool {
        let wants_huge_pages = self.mapped_bytes >= small_page_bytes();
        if self.spare.is_null() && (wants_huge_pages || self.room() < bytes) {
            self.map_spare(wants_huge_pages);
        }
        if self.room() < bytes && !self.spare.is_null() {
            self.limit = self.spare.wrapping_add(self.spare_bytes);
            self.cursor = std::mem::take(&mut self.spare);
        }
        self.room() >= bytes
    }

    fn map_spare(&mut self, wants_huge_pages: bool) {
        let bytes = if wants_huge_pages { HUGE_PAGE_BYTES } else { SMALL_CHUNK_BYTES };
        let Ok(chunk) = Mapping::reserve(bytes).and_then(|it| it.commit(0..bytes).map(|()| it)) else { return };
        if wants_huge_pages {
            chunk.prefer_huge_pages(0);
        }
        if wants_huge_pages && !IS_HELPER.get() {
            helper::touch_ahead(chunk.start());
        }
        self.spare = std::mem::ManuallyDrop::new(chunk).start();
        self.spare_bytes = bytes;
        self.mapped_bytes += bytes;
    }
}

/// Each on lines of its own in the processor's cache.
#[repr(align(128))]
struct LockedPool {
    /// A VM keeps to one thread of the system, so hardly ever does anyone wait. This costs half as much as a `Mutex`.
    is_locked: AtomicBool,
    pool: UnsafeCell<Pool>,
}

// SAFETY: the pool is reached only with the lock.
unsafe impl Sync for LockedPool {}

impl LockedPool {
    const fn new() -> LockedPool {
        let pool = Pool {
            free: [null_mut(); CLASSES],
            cursor: null_mut(),
            limit: null_mut(),
            spare: null_mut(),
            spare_bytes: 0,
            mapped_bytes: 0,
        };
        LockedPool { is_locked: AtomicBool::new(false), pool: UnsafeCell::new(pool) }
    }
}

/// The helper thread has the second pool to itself. A piece may be given back to either.
struct Allocator([LockedPool; 2]);

impl Allocator {
    #[inline(always)]
    fn with_pool<T>(&self, action: impl FnOnce(&mut Pool) -> T) -> T {
        let own = &self.0[usize::from(IS_HELPER.get())];
        while own.is_locked.swap(true, Ordering::Acquire) {
            std::hint::cold_path();
            std::thread::yield_now();
        }
        // SAFETY: this thread has the lock, and no action allocates.
        let result = action(unsafe { &mut *own.pool.get() });
        own.is_locked.store(false, Ordering::Release);
        result
    }
}

// SAFETY: a piece is as large and as aligned as its layout asks, and belongs to one caller at a time. The layout alone
// decides who serves it, and comes back with the piece.
#[expect(unsafe_op_in_unsafe_fn, reason = "each method passes on what its caller has promised")]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match SizeClass::for_layout(layout) {
            Some(class) => self.with_pool(|pool| pool.take(class)),
            None => System.alloc(layout),
        }
    }

    unsafe fn dealloc(&self, piece: *mut u8, layout: Layout) {
        match SizeClass::for_layout(layout) {
            Some(class) => self.with_pool(|pool| pool.give_back(class, piece)),
            None => System.dealloc(piece, layout),
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if SizeClass::for_layout(layout).is_none() {
            // It knows when its pages are fresh, and then leaves them untouched.
            return System.alloc_zeroed(layout);
        }
        let piece = self.alloc(layout);
        if !piece.is_null() {
            piece.write_bytes(0, layout.size());
        }
        piece
    }

    unsafe fn realloc(&self, piece: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        let wanted = Layout::from_size_align_unchecked(bytes, layout.align());
        match (SizeClass::for_layout(layout), SizeClass::for_layout(wanted)) {
            (None, None) => System.realloc(piece, layout, bytes),
            (old, new) if old == new => piece,
            _ => {
                let moved = self.alloc(wanted);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(piece, bytes.min(layout.size()));
                    self.dealloc(piece, layout);
                }
                moved
            }
        }
    }
}

#[test]
fn each_size_has_the_smallest_class_that_holds_it() {
    let mut previous = SizeClass::of(1);
    for bytes in 2..=LARGEST {
        let class = SizeClass::of(bytes);
        if bytes <= previous.bytes {
            assert!(class == previous, "{bytes}");
        } else {
            assert!(class.index == previous.index + 1 && class.bytes.is_multiple_of(ALIGNMENT), "{bytes}");
            assert!((bytes..bytes + ALIGNMENT.max(bytes / STEPS)).contains(&class.bytes), "{bytes}");
        }
        previous = class;
    }
}

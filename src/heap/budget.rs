//! When to collect, and how much. All of it counts bytes and never time, so that a run repeats.
//!
//! A young collection costs what survives it, and a full one all that lives. So each is put off until the program has
//! done enough work to pay for it:
//!
//! ```text
//!            ┌───── live ─────┐┌──── headroom ────┐
//! young      ■■■■■■■■■■■■■■■■■■□□□□□□□□                       the nursery is full,
//! young      ■■■■■■■■■■■■■■■■■■■■■■■■■□□□□□□□□                and each time its survivors join the old,
//! young      ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■□□□□□□□□
//! full       ■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■■□□□□□□□□  until those have outgrown their headroom
//! young      ■■■■■■■■■■■■■■■■■■■■□□□□□□□□
//! ```

use super::Heap;
use super::holes::LONG;
use super::segregation::Group;

/// The size of the nursery, unless the roots or the user ask for more. Small, it stays in the processor's cache.
const LEAST_NURSERY: u64 = 6 << 20;
const MOST_NURSERY: u64 = 64 << 20;
/// A smaller `-Xmn` counts as this.
const LEAST_CHOSEN_NURSERY: u64 = 64 << 10;
/// The nursery is this many times what survived it.
const NURSERY_PER_SURVIVOR: u64 = 32;
/// And it has this many bytes for each root, so that deep stacks and many threads are not searched too often.
const NURSERY_PER_ROOT: u64 = 128;
/// How much may be expected to survive one young collection, which is what makes its pause long.
const MOST_SURVIVORS: u64 = 16 << 20;

/// A region fits into the processor's first cache, and many times into the nursery.
const REGION_CELLS: usize = 4096;
const REGIONS_PER_NURSERY: u64 = 16;
/// It has one of so many lengths. With only one, the same object of a loop might start each, and be the only sample.
const REGION_LENGTHS: u64 = 61;

/// After this many collections a run is a long one, and memory is worth spending on speed.
const SHORT_RUN_COLLECTIONS: u64 = 20;
const GENEROUS_BYTES: u64 = 48 << 20;
const MOST_GENEROUS_SPARE: u64 = 256 << 20;

/// Old objects die even if no new ones join them. So a full collection comes at the latest when both this many
/// collections have passed, and the program has allocated this many times the size of the old objects and stacks.
const PATIENCE: u64 = 32;
/// For how many collections all are full, once young ones have turned out not to pay. It doubles each time in a row.
const SHORTEST_STREAK: u64 = 8;
const LONGEST_STREAK: u64 = 128;

/// Room beyond the maximum, which only the making of an `OutOfMemoryError` may use.
const RESERVE_BYTES: u64 = 512 << 10;
/// A collection must leave this part of the heap free. With less, the program would do little but collect.
const LEAST_FREE_PART: u64 = 32;

/// The two kinds of collection, as HotSpot's log names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Young,
    Full,
}

/// What a collection had to do.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub roots: u64,
    /// The bytes of the objects that it marked.
    pub marked: u64,
    /// The bytes of old objects that it read because their cards were dirty.
    pub scanned: u64,
}

/// The young collections since the last full one.
#[derive(Default)]
struct Era {
    collections: u64,
    allocated: u64,
    scanned: u64,
}

#[derive(Default)]
pub struct Budget {
    max: u64,
    /// `-Xmn`
    chosen_nursery: Option<u64>,
    stress: bool,
    /// Bytes beyond `max` that may be used just now.
    reserve: u64,

    /// The bytes of the young objects, with all of the regions, and of the old ones, dead or alive.
    young: u64,
    old: u64,
    /// What survived the last full collection, and how many roots it had.
    live: u64,
    roots: u64,
    /// Memory outside the heap that has been taken since then, and that only a full collection can free.
    outside: u64,

    /// How large `young` may get.
    nursery: u64,
    /// Next to nothing survived the last collection.
    is_mostly_garbage: bool,
    has_released: bool,
    collections: u64,
    era: Era,
    /// How many of the coming collections are full, whatever else holds, and how many that was at first.
    full_streak: u64,
    streak_length: u64,
}

impl Budget {
    pub fn new(max: u64, chosen_nursery: Option<u64>, stress: bool) -> Budget {
        let chosen_nursery = chosen_nursery.map(|bytes| bytes.max(LEAST_CHOSEN_NURSERY).min(max));
        let nursery = chosen_nursery.unwrap_or(LEAST_NURSERY);
        Budget { max, chosen_nursery, stress, nursery, ..Budget::default() }
    }

    pub fn spend(&mut self, bytes: u64) {
        self.young += bytes;
    }

    pub fn refund(&mut self, bytes: u64) {
        self.young -= bytes;
    }

    pub fn young_bytes(&self) -> u64 {
        self.young
    }

    /// How long the next region may be.
    pub fn region_cells(&self) -> usize {
        let share = (self.nursery / 8 / REGIONS_PER_NURSERY) as usize;
        share.clamp(2 * LONG, REGION_CELLS) - (self.young % REGION_LENGTHS) as usize
    }

    fn has_room_for(&self, bytes: u64, beyond_max: u64) -> bool {
        (self.old + self.young).saturating_add(bytes) <= self.max + beyond_max
    }

    /// What is `unused` of the regions does not count, so the time does not depend on which groups have one.
    #[inline]
    pub fn is_collection_due(&self, bytes: u64, unused: u64) -> bool {
        self.stress
            || (self.young - unused).saturating_add(bytes) > self.nursery
            || self.outside > self.headroom()
            || !self.has_room_for(bytes, self.reserve)
    }

    pub fn has_room_to_go_on(&self, bytes: u64) -> bool {
        let is_worth_going_on = self.reserve > 0 || self.has_room_for(self.max / LEAST_FREE_PART, 0);
        is_worth_going_on && self.has_room_for(bytes, self.reserve)
    }

    pub fn has_room_at_a_pinch(&self, bytes: u64) -> bool {
        self.has_room_for(bytes, 2 * RESERVE_BYTES)
    }

    fn is_long_run(&self) -> bool {
        self.collections >= SHORT_RUN_COLLECTIONS
    }

    /// How much may be added to `bytes` before they are looked at again. In step with them, it keeps the collector's
    /// share of the time constant. A small heap can afford more, in a long run.
    fn growth_for(&self, bytes: u64) -> u64 {
        let generous = if self.is_long_run() { GENEROUS_BYTES.min(4 * bytes) } else { 0 };
        (bytes + bytes / 2).max(generous).max(LEAST_NURSERY)
    }

    /// By how much the old objects may grow between two full collections.
    fn headroom(&self) -> u64 {
        self.growth_for(self.live)
    }

    fn next_pause(&self) -> Pause {
        if self.stress {
            // Half of each, in an order that falls in step with no loop.
            return if self.collections.count_ones().is_multiple_of(2) { Pause::Young } else { Pause::Full };
        }
        let promoted = self.old - self.live;
        let has_grown = promoted + self.outside > self.headroom();
        let is_filling_up = promoted > self.max.saturating_sub(self.live) / 2;
        let work = self.era.allocated + 8 * self.era.scanned;
        let is_overdue =
            self.era.collections >= PATIENCE && work >= PATIENCE * (self.old + self.roots * NURSERY_PER_ROOT);
        if has_grown || is_filling_up || is_overdue || self.full_streak > 0 { Pause::Full } else { Pause::Young }
    }

    /// Up to this size the heap grows rather than use short holes. There young objects share their cards with old
    /// ones, which the next collection then has to read.
    pub fn footprint(&self) -> u64 {
        let generous = if self.is_long_run() { MOST_GENEROUS_SPARE.min(4 * self.old) } else { 0 };
        let spare = generous.max(self.old / 2);
        let footprint = (self.old + self.nursery + spare).min(self.max);
        // Garbage would fill the short holes over and over, and gain nothing.
        let for_garbage = if self.is_mostly_garbage { self.nursery.min(self.max / 8) } else { 0 };
        footprint + for_garbage
    }

    /// Whether holes should give their memory back, now that the heap reaches so far. Once for each collection will do.
    pub fn is_release_due(&mut self, extent: u64) -> bool {
        let is_due = extent > self.max + self.max / 4 && !self.has_released;
        self.has_released |= is_due;
        is_due
    }

    /// Takes stock after a collection, and plans the next.
    pub fn settle(&mut self, pause: Pause, tally: Tally) {
        let allocated = std::mem::take(&mut self.young);
        self.collections += 1;
        self.has_released = false;
        let survivors = match pause {
            Pause::Young => self.settle_young(allocated, tally),
            Pause::Full => self.settle_full(tally),
        };
        self.is_mostly_garbage = survivors <= allocated / 16;
        let nursery = match pause {
            _ if self.full_streak > 0 => self.headroom(),
            Pause::Young => self.nursery_for(allocated, tally),
            Pause::Full => self.nursery.min(self.most_nursery()),
        };
        // A young collection passes over the threads that only wait, so a full one's roots say little about the next.
        let for_roots = match pause {
            Pause::Full if self.full_streak == 0 => self.nursery.min(tally.roots * NURSERY_PER_ROOT),
            _ => tally.roots * NURSERY_PER_ROOT,
        };
        self.nursery = self.chosen_nursery.unwrap_or(nursery.max(for_roots));
    }

    /// Both return by how much the old objects have grown.
    fn settle_young(&mut self, allocated: u64, tally: Tally) -> u64 {
        self.old += tally.marked;
        self.era.collections += 1;
        self.era.allocated += allocated;
        self.era.scanned += tally.scanned;
        tally.marked
    }

    fn settle_full(&mut self, tally: Tally) -> u64 {
        let era = std::mem::take(&mut self.era);
        let old = self.old;
        let promoted = old - self.live;
        self.old = tally.marked;
        self.live = tally.marked;
        self.roots = tally.roots;
        self.outside = 0;
        self.full_streak = self.full_streak.saturating_sub(1);
        if era.collections > 0 && self.chosen_nursery.is_none() {
            // A dead old object keeps the young ones that it points to. In a linked queue, that is all of them.
            let promoted_in_vain = old.saturating_sub(self.live).min(promoted);
            // The bytes read for each byte allocated, with young collections and with full ones alone.
            let young_cost = (promoted_in_vain + era.scanned / 2) as f64 / era.allocated as f64;
            let full_cost = self.live.max(LEAST_NURSERY / 8) as f64 / self.headroom() as f64;
            let longer = (2 * self.streak_length).clamp(SHORTEST_STREAK, LONGEST_STREAK);
            self.streak_length = if young_cost > full_cost { longer } else { 0 };
            self.full_streak = self.streak_length;
        }
        self.live.saturating_sub(old)
    }

    fn most_nursery(&self) -> u64 {
        self.growth_for(self.old).min(MOST_NURSERY)
    }

    /// A larger nursery gives objects more time to die.
    fn nursery_for(&self, allocated: u64, tally: Tally) -> u64 {
        let wanted = (tally.marked + tally.scanned / 2) * NURSERY_PER_SURVIVOR;
        // One quiet spell is no reason to shrink it much.
        let wanted = wanted.max(self.nursery - self.nursery / 8);
        let for_a_short_pause = MOST_SURVIVORS * allocated / tally.marked.max(1);
        wanted.min(for_a_short_pause).clamp(LEAST_NURSERY, self.most_nursery())
    }
}

impl Heap {
    pub fn is_collection_due(&self) -> bool {
        self.budget.borrow().is_collection_due(0, self.unused_bytes())
    }

    /// The kind of collection that is best when the nursery is full.
    pub fn next_pause(&self) -> Pause {
        self.budget.borrow().next_pause()
    }

    /// Counts memory outside the heap that only a full collection can free, such as a class's, towards the next one.
    pub fn charge(&self, bytes: usize) {
        self.budget.borrow_mut().outside += bytes as u64;
    }

    /// Runs `action` with a little more room than the maximum.
    pub fn with_reserve<R>(&self, action: impl FnOnce() -> R) -> R {
        self.budget.borrow_mut().reserve = RESERVE_BYTES;
        let result = action();
        self.budget.borrow_mut().reserve = 0;
        result
    }

    pub fn is_using_reserve(&self) -> bool {
        self.budget.borrow().reserve > 0
    }

    pub fn max_bytes(&self) -> usize {
        self.budget.borrow().max as usize
    }

    /// The size that the heap grows to before the next collection.
    pub fn total_bytes(&self) -> usize {
        let budget = self.budget.borrow();
        let planned = budget.old + budget.nursery.max(budget.young);
        let touched = self.memory.touched() as u64 * 8;
        planned.max(touched).next_multiple_of(32 << 10).min(budget.max) as usize
    }

    pub fn used_bytes(&self) -> usize {
        let budget = self.budget.borrow();
        (budget.old + budget.young - self.unused_bytes()).min(budget.max) as usize
    }

    /// What is left of the regions.
    pub(super) fn unused_bytes(&self) -> u64 {
        Group::ALL.iter().map(|&group| self.region(group).len() as u64 * 8).sum()
    }
}

//! The free cells. A *hole* is all that lies between two old objects, and it serves new objects of any size.
//!
//! ```text
//! the heap    |■■■······■·■■■■···············■■■···■■■■|···················
//!                 short  ↑         long          short   the top, which has no old object above it
//!                        a crumb
//!
//! one hole    | young objects, and zeros | not handed out yet |
//!             ↑ start                    ↑ cursor             ↑ end
//! ```
//!
//! Holes wait in *bins*, one for each power of two of their length. Crumbs are too many to list: they are looked up in
//! the marks, and only when memory is scarce.
//!
//! The Immix collector does the same with *lines* of 128 bytes. It can move a survivor that pins a line; this one cannot,
//! so its holes are exact.

use std::ops::Range;

use super::FIRST_CELL;
use super::collect::push_if_room;
use super::marks::Marks;

/// In cells, and both powers of two: the shortest hole that is long, and the shortest that is no crumb.
pub const LONG: usize = 128;
const SHORT: usize = 16;
/// While sweeping, the marks are fetched so many holes ahead.
const LOOK_AHEAD: usize = 8;

#[derive(Clone, Copy)]
struct Hole {
    start: u32,
    cursor: u32,
    end: u32,
}

impl Hole {
    fn new(cells: Range<usize>) -> Hole {
        Hole { start: cells.start as u32, cursor: cells.start as u32, end: cells.end as u32 }
    }

    fn used(&self) -> Range<usize> {
        self.start as usize..self.cursor as usize
    }

    fn free(&self) -> Range<usize> {
        self.cursor as usize..self.end as usize
    }

    fn is_opened(&self) -> bool {
        self.cursor > self.start
    }

    /// Hands out `most` cells, or all that it has.
    fn cut(&mut self, most: usize) -> Range<usize> {
        let start = self.cursor as usize;
        self.cursor += most.min(self.free().len()) as u32;
        start..self.cursor as usize
    }
}

pub struct Holes {
    /// Each is a stack. So the holes that have been opened since the last collection are the last ones in it.
    bins: [Vec<Hole>; u32::BITS as usize],
    /// A bit for each bin that is not empty.
    filled: u32,
    /// The opened holes that have only a crumb left.
    spent: Vec<Hole>,
    top: Hole,
    /// The search for crumbs goes round the heap once between two collections: up to the top, and then from the bottom.
    unsearched: [Range<usize>; 2],
    /// A limit on address space keeps the lists from growing. A hole that is left out waits for a full collection.
    is_cramped: bool,
}

fn bin_of(cells: usize) -> usize {
    cells.ilog2() as usize
}

// Taking cells. They are not zeroed yet.
impl Holes {
    pub fn new(cells: Range<usize>) -> Holes {
        Holes {
            bins: Default::default(),
            filled: 0,
            spent: Vec::new(),
            top: Hole::new(cells),
            unsearched: Default::default(),
            is_cramped: false,
        }
    }

    /// Up to `most` cells from the first bin whose holes all have `least`. That saves the longest for large arrays.
    #[inline]
    pub fn take_shortest(&mut self, least: usize, most: usize) -> Option<Range<usize>> {
        let bin = self.first_bin_from(bin_of(least.next_power_of_two()))?;
        Some(self.cut(bin, self.bins[bin].len() - 1, most))
    }

    /// Up to `most` cells of one of the longest holes, if it has `least`.
    pub fn take_longest(&mut self, least: usize, most: usize) -> Option<Range<usize>> {
        let bin = self.filled.checked_ilog2()? as usize;
        let last = self.bins[bin].len() - 1;
        (self.bins[bin][last].free().len() >= least).then(|| self.cut(bin, last, most))
    }

    /// The first among the next `tries` crumbs that has `least` cells.
    pub fn take_crumb(&mut self, least: usize, tries: usize, marks: &Marks) -> Option<Range<usize>> {
        if least >= SHORT {
            return None;
        }
        for _ in 0..tries {
            let cells = self.next_crumb(marks)?;
            if cells.len() >= least {
                let mut crumb = Hole::new(cells);
                let cells = crumb.cut(SHORT);
                self.put(crumb);
                return Some(cells);
            }
        }
        None
    }

    fn next_crumb(&mut self, marks: &Marks) -> Option<Range<usize>> {
        for unsearched in &mut self.unsearched {
            let crumb = marks.holes(unsearched.clone()).find(|hole| hole.len() < SHORT);
            unsearched.start = crumb.as_ref().map_or(unsearched.end, |crumb| crumb.end);
            if crumb.is_some() {
                return crumb;
            }
        }
        None
    }

    /// Exactly this many cells, from a hole that is not much longer. Of the holes that may be too short, it looks at
    /// `tries`.
    pub fn take_fitting(&mut self, cells: usize, tries: usize) -> Option<Range<usize>> {
        let bin = bin_of(cells);
        let candidates = self.bins.get(bin)?.iter().enumerate().rev();
        if let Some((index, _)) = candidates.take(tries).find(|(_, hole)| hole.free().len() >= cells) {
            return Some(self.cut(bin, index, cells));
        }
        let bin = self.first_bin_from(bin + 1)?;
        Some(self.cut(bin, self.bins[bin].len() - 1, cells))
    }

    /// What is left of the top.
    pub fn top(&self) -> Range<usize> {
        self.top.free()
    }

    pub fn take_from_top(&mut self, cells: usize) -> Range<usize> {
        self.top.cut(cells)
    }

    #[inline]
    fn first_bin_from(&self, bin: usize) -> Option<usize> {
        let filled = self.filled.checked_shr(bin as u32)?;
        (filled != 0).then(|| bin + filled.trailing_zeros() as usize)
    }

    #[inline]
    fn cut(&mut self, bin: usize, index: usize, most: usize) -> Range<usize> {
        let mut hole = self.remove(bin, index);
        let cells = hole.cut(most);
        self.put(hole);
        cells
    }

    #[inline]
    fn remove(&mut self, bin: usize, index: usize) -> Hole {
        let hole = self.bins[bin].remove(index);
        if self.bins[bin].is_empty() {
            self.filled &= !(1 << bin);
        }
        hole
    }

    #[inline]
    fn put(&mut self, hole: Hole) {
        let cells = hole.free().len();
        if cells >= SHORT {
            if push_if_room(&mut self.bins[bin_of(cells)], hole, &mut self.is_cramped) {
                self.filled |= 1 << bin_of(cells);
            }
        } else if hole.is_opened() {
            push_if_room(&mut self.spent, hole, &mut self.is_cramped);
        }
    }
}

// Looking at them.
impl Holes {
    /// The *nursery*: the cells that have been handed out since the last collection. All young objects are there.
    pub fn nursery(&self) -> impl Iterator<Item = Range<usize>> {
        let in_bins = self.bins.iter().flat_map(|bin| bin.iter().rev().take_while(|hole| hole.is_opened()));
        self.spent.iter().chain(in_bins).chain([&self.top]).map(Hole::used)
    }

    /// The free cells of the long holes, and of the top.
    pub fn long_ones(&self) -> impl Iterator<Item = Range<usize>> {
        self.bins[bin_of(LONG)..].iter().flatten().chain([&self.top]).map(Hole::free)
    }
}

// After marking.
impl Holes {
    /// Only the nursery can have changed: its survivors split the holes that they are in.
    pub fn find_in_nursery(&mut self, marks: &Marks) {
        // The last to be listed is the first to be used again, so the order of use stays the same.
        let opened = self.take_opened();
        for (index, &hole) in opened.iter().enumerate().rev() {
            marks.prefetch(opened[index.saturating_sub(LOOK_AHEAD)].start as usize);
            let rest = self.split(hole, marks);
            self.put(rest);
        }
        self.top = self.split(self.top, marks);
        let resumed = self.unsearched.iter().find(|cells| !cells.is_empty());
        self.search_crumbs_from(resumed.map_or(FIRST_CELL, |cells| cells.start));
    }

    /// Old objects have died too, so holes have grown together.
    pub fn find_everywhere(&mut self, marks: &Marks) {
        let all = Hole { start: FIRST_CELL as u32, ..self.top };
        *self = Holes::new(0..0);
        self.top = self.split(all, marks);
        self.bins.iter_mut().for_each(|bin| bin.reverse());
        self.search_crumbs_from(FIRST_CELL);
    }

    /// `cell` must not lie inside a hole.
    fn search_crumbs_from(&mut self, cell: usize) {
        self.unsearched = [cell..self.top.start as usize, FIRST_CELL..cell];
    }

    /// Leaves the dead where they are, and goes on with the cells that have not been handed out yet.
    pub fn pass_over_nursery(&mut self) {
        for hole in self.take_opened() {
            self.put(Hole::new(hole.free()));
        }
        self.top = Hole::new(self.top.free());
    }

    fn take_opened(&mut self) -> Vec<Hole> {
        self.is_cramped = false;
        let mut opened = std::mem::take(&mut self.spent);
        for bin in 0..self.bins.len() {
            while self.bins[bin].last().is_some_and(Hole::is_opened) {
                let hole = self.remove(bin, self.bins[bin].len() - 1);
                push_if_room(&mut opened, hole, &mut self.is_cramped);
            }
        }
        opened
    }

    /// Lists the holes before each survivor in `hole`, and returns what is left after the last one.
    fn split(&mut self, hole: Hole, marks: &Marks) -> Hole {
        let mut start = hole.start as usize;
        for survivors in marks.occupied(hole.used()) {
            self.put(Hole::new(start..survivors.start));
            start = survivors.end;
        }
        Hole::new(start..hole.end as usize)
    }
}

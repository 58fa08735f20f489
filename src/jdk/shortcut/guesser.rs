//! The helper thread's work: it guesses what the VM will want next, and makes it ready.
//!
//! It begins with what every start needs. After that it goes by what the VM takes: a class that has just
//! been loaded names others, and many of those will be wanted soon.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::shelf::{Item, Shelf};
use super::start;
use super::verdict::Verdict;
use crate::classfile::ClassFile;
use crate::os;

/// The files that nobody has asked for yet may have this many bytes together. Beyond that, the oldest are dropped.
const UNCLAIMED_BYTES: usize = 2 << 20;
/// Dropping goes down to this, so that it is not needed again at once.
const AFTER_DROPPING: usize = UNCLAIMED_BYTES / 8 * 7;
/// Guesses from guesses fill only this much, and so never push out a better one.
const FOR_FAR_GUESSES: usize = UNCLAIMED_BYTES / 4 * 3;

pub struct Guesser {
    pub shelf: Arc<Shelf>,
    /// Names to make ready, the next one last; and all that have had their turn.
    wanted: Vec<String>,
    done: FxHashSet<String>,
    /// What it has read from jars, the oldest first. The VM may have claimed some of that since.
    unclaimed: VecDeque<Arc<Item>>,
    unclaimed_bytes: usize,
    /// What it has made ready, but not yet looked into for further names.
    unfollowed: Vec<Arc<Item>>,
}

pub fn work(shelf: Arc<Shelf>) {
    start::prepare(shelf.image);
    let mut guesser = Guesser {
        shelf,
        wanted: Vec::new(),
        done: FxHashSet::default(),
        unclaimed: VecDeque::new(),
        unclaimed_bytes: 0,
        unfollowed: Vec::new(),
    };
    loop {
        guesser.look_further();
        if guesser.wanted.is_empty() {
            os::helper::sleep();
        }
        os::helper::touch_memory();
        for file in guesser.shelf.news() {
            guesser.want_what_is_named_in(&file);
        }
        if let Some(name) = guesser.wanted.pop().filter(|name| !guesser.done.contains(name)) {
            if guesser.make_ready(&name) {
                guesser.done.insert(name);
            }
            guesser.drop_oldest();
        }
    }
}

impl Guesser {
    /// They come before all that is older, in the order of the constants. Of `java.*` too few are ever loaded.
    fn want_what_is_named_in(&mut self, file: &ClassFile) {
        for name in file.pool.class_names().rev() {
            if !name.starts_with("java/") && !name.starts_with('[') && !self.done.contains(name) {
                self.wanted.push(name.into());
            }
        }
    }

    /// With nothing better to do and room to spare, it guesses from its own guesses.
    fn look_further(&mut self) {
        while self.wanted.is_empty()
            && !self.holds_more_than(FOR_FAR_GUESSES)
            && let Some(item) = self.unfollowed.pop()
        {
            if let Some(file) = self.shelf.file_of(&item) {
                self.want_what_is_named_in(&file);
            }
        }
    }

    fn holds_more_than(&mut self, bytes: usize) -> bool {
        if self.unclaimed_bytes > bytes {
            self.unclaimed.retain(|item| !item.is_claimed());
            self.unclaimed_bytes = self.unclaimed.iter().map(|item| item.bytes).sum();
        }
        self.unclaimed_bytes > bytes
    }

    /// Says whether there is such a class. It may yet turn up, in a jar that is opened later.
    fn make_ready(&mut self, name: &str) -> bool {
        if let Some((_module, bytes)) = self.shelf.image.class(name) {
            // The result is kept for the VM, and an error is the VM's to find.
            _ = ClassFile::parse_archived(bytes);
            return true;
        }
        let Some(item) = self.shelf.item(name) else { return false };
        if self.read(&item).is_some() {
            item.verify_with(|| Verdict::on(name, self));
            self.unfollowed.push(item);
        }
        true
    }

    fn read(&mut self, item: &Arc<Item>) -> Option<Arc<ClassFile>> {
        if !item.is_read() {
            self.unclaimed.push_back(item.clone());
            self.unclaimed_bytes += item.bytes;
        }
        self.shelf.file_of(item)
    }

    pub fn file_named(&mut self, name: &str) -> Option<Arc<ClassFile>> {
        self.read(&self.shelf.item(name)?)
    }

    fn drop_oldest(&mut self) {
        if !self.holds_more_than(UNCLAIMED_BYTES) {
            return;
        }
        // They would keep the dropped files in memory.
        self.unfollowed.clear();
        while self.unclaimed_bytes > AFTER_DROPPING
            && let Some(oldest) = self.unclaimed.pop_front()
        {
            self.unclaimed_bytes -= oldest.bytes;
            self.shelf.remove(&oldest);
        }
    }
}

//! Keeps the objects that will die young apart from those that will not (*segregation by lifetime*).
//!
//! ```text
//! mixed    ■··■···■·■····■··■···■··      short holes, and survivors far from each other
//! apart    ·················■■■■■■■      one long hole, and survivors that share the processor's cache lines
//! ```
//!
//! A collector that moves objects gets the second picture by copying. This one must get it right from the start, so it
//! guesses by the class. It takes samples of new objects, and looks which of them survive their first collection.

use std::cell::Cell;

use super::{ClassId, Heap, Ref};

/// Where the heap has a byte with each class's group, as an offset from its base.
pub const GROUP_TABLE: u32 = 16 << 10;
/// Classes whose ids differ by a multiple of this share a guess.
const CLASSES: usize = 16 << 10;

/// One object in so many bytes is a sample.
const SAMPLE_BYTES: u64 = 16 << 10;
/// A sample that dies takes 1 from its class's score, and one that survives adds this.
const SURVIVAL: u8 = 16;
/// A class counts as surviving from this score on, and until it is back at 0.
const CONVINCING: u8 = 40;
/// An object of this size has a cache line nearly to itself, and would only push the small ones apart.
const LARGE_BYTES: usize = 48;

/// Each has a region of its own. The number is how far its cursor lies from the first, in bytes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Group {
    ShortLived = 0,
    SmallSurvivors = 8,
    LargeSurvivors = 16,
}

impl Group {
    pub const ALL: [Group; 3] = [Group::ShortLived, Group::SmallSurvivors, Group::LargeSurvivors];

    /// Where the heap has the number of a class's group.
    #[inline(always)]
    pub fn offset_for(class: ClassId) -> u32 {
        GROUP_TABLE + class.0 % CLASSES as u32
    }
}

#[derive(Default)]
pub struct Survey {
    /// Those taken since the last collection.
    samples: Vec<Ref>,
    scores: Vec<u8>,
}

impl Heap {
    #[inline(always)]
    fn guess(&self, class: ClassId) -> &Cell<u8> {
        self.own_word(Group::offset_for(class))
    }

    #[inline(always)]
    pub(super) fn group_of(&self, class: ClassId) -> Group {
        Group::ALL[usize::from(self.guess(class).get() / 8)]
    }

    /// `object` is the first of a region.
    pub(super) fn offer_sample(&self, object: Ref) {
        let wanted = self.budget.borrow().young_bytes() / SAMPLE_BYTES;
        let samples = &mut self.survey.borrow_mut().samples;
        if (samples.len() as u64) < wanted && samples.try_reserve(1).is_ok() {
            samples.push(object);
        }
    }

    /// After marking, while the dead still have their headers.
    pub(super) fn revise_groups(&self) {
        let Survey { samples, scores } = &mut *self.survey.borrow_mut();
        scores.resize(CLASSES, 0);
        samples.iter().for_each(|&object| self.prefetch(object));
        for object in samples.drain(..) {
            let class = self.peek::<ClassId>(object, 0);
            let score = &mut scores[class.0 as usize % CLASSES];
            *score = if self.is_marked(object) { score.saturating_add(SURVIVAL) } else { score.saturating_sub(1) };
            let group = match *score {
                0 => Group::ShortLived,
                CONVINCING.. if self.size_of(object) < LARGE_BYTES => Group::SmallSurvivors,
                CONVINCING.. => Group::LargeSurvivors,
                _ => continue,
            };
            self.guess(class).set(group as u8);
        }
    }
}

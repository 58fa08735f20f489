//! Keeps the objects that will die young apart from those that will not (*segregation by lifetime*).
//!
//! ```text
//! mixed    ■··■···■·■····■··■···■··      short holes, and survivors far from each other
//! apart    ·················■■■■■■■      one long hole, and survivors that share the processor's cache lines
//! ```
//!
//! A collector that moves objects gets the second picture by copying. This one must get it right from the start, so it
//! guesses by the *allocation site* that an object comes from. It takes samples of new objects, and looks which of them survive
//! their first collection.

use std::cell::Cell;

use super::{ClassId, Heap, Ref};

/// Where the heap has a byte with each site's group, as an offset from its base.
pub const GROUP_TABLE: u32 = 16 << 10;
/// The first half is for classes, and the second for instructions. Where there are more of either, several share a guess.
const SITES: u32 = 16 << 10;
const HALF: u32 = SITES / 2;

/// One object in so many bytes is a sample.
const SAMPLE_BYTES: u64 = 16 << 10;
/// A site's *rate* is the share of its recent samples that have survived. The newest has this weight.
const WEIGHT: f32 = 1.0 / 32.0;
/// A site joins the short-lived below the first rate, and leaves them at the second. The gap keeps it from going to and fro.
const HARDLY_ANY: f32 = 0.02;
const SOME: f32 = 0.08;
/// From this rate on, its objects lie densely enough to be worth a region of their own.
const MANY: f32 = 0.4;
/// An object of this size has a cache line nearly to itself, and would only push the small ones apart.
const LARGE_BYTES: usize = 48;

/// Each has a region of its own.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Group {
    ShortLived,
    /// Small objects, many of which survive.
    Lasting,
    /// The rest, which would thin those out.
    Mixed,
}

impl Group {
    pub const ALL: [Group; 3] = [Group::ShortLived, Group::Lasting, Group::Mixed];
}

/// Where objects are made: one instruction of machine code, or all other places that make those of one class.
#[derive(Clone, Copy, Debug)]
pub struct Site(u16);

impl Site {
    #[inline(always)]
    pub fn for_class(class: ClassId) -> Site {
        Site((class.0 % HALF) as u16)
    }

    /// Where the heap has the number of its group.
    #[inline(always)]
    pub fn offset(self) -> u32 {
        // The remainder changes nothing, but spares a check of the bounds.
        GROUP_TABLE + u32::from(self.0) % SITES
    }
}

#[derive(Default)]
pub struct Survey {
    /// Those taken since the last collection.
    samples: Vec<(Ref, Site)>,
    rates: Vec<f32>,
    /// The last instruction's place in its half of the table.
    last_instruction: u32,
}

impl Survey {
    fn rate(&mut self, site: Site) -> &mut f32 {
        self.rates.resize(SITES as usize, 0.0);
        &mut self.rates[usize::from(site.0)]
    }
}

impl Heap {
    #[inline(always)]
    fn guess(&self, site: Site) -> &Cell<u8> {
        self.own_word(site.offset())
    }

    #[inline(always)]
    pub(super) fn group_of(&self, site: Site) -> Group {
        let number = self.guess(site).get();
        Group::ALL.into_iter().find(|&group| group as u8 == number).unwrap_or(Group::Mixed)
    }

    /// For an instruction that makes objects of `class`. It starts with the class's guess.
    #[allow(dead_code, reason = "only machine code needs it")]
    pub fn new_site(&self, class: ClassId) -> Site {
        let mut survey = self.survey.borrow_mut();
        survey.last_instruction = (survey.last_instruction + 1) % HALF;
        let site = Site((HALF + survey.last_instruction) as u16);
        *survey.rate(site) = *survey.rate(Site::for_class(class));
        self.guess(site).set(self.guess(Site::for_class(class)).get());
        site
    }

    /// `object` is the first of a region.
    pub(super) fn offer_sample(&self, object: Ref, site: Site) {
        let wanted = self.budget.borrow().young_bytes() / SAMPLE_BYTES;
        let samples = &mut self.survey.borrow_mut().samples;
        if (samples.len() as u64) < wanted && samples.try_reserve(1).is_ok() {
            samples.push((object, site));
        }
    }

    /// After marking, while the dead still have their headers.
    pub(super) fn revise_groups(&self) {
        let mut survey = self.survey.borrow_mut();
        for (object, site) in std::mem::take(&mut survey.samples) {
            let outcome = if self.is_marked(object) { 1.0 } else { 0.0 };
            let rate = survey.rate(site);
            *rate += (outcome - *rate) * WEIGHT;
            let group = match *rate {
                ..HARDLY_ANY => Group::ShortLived,
                ..SOME if self.group_of(site) == Group::ShortLived => Group::ShortLived,
                MANY.. if self.size_of(object) < LARGE_BYTES => Group::Lasting,
                _ => Group::Mixed,
            };
            self.guess(site).set(group as u8);
        }
    }
}

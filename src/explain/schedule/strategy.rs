//! The ways to pick the next thread. No single one finds every kind of bug soon, so a seed first picks one of them.

use rustc_hash::FxHashMap;

use super::action::{Action, Origin};
use super::random::Random;

/// A thread that stands before an action.
#[derive(Clone, Copy)]
pub struct Contender {
    pub id: u32,
    /// None if it has only given way.
    pub action: Option<Action>,
    pub origin: Option<Origin>,
    /// Drawn ones are positive. Whoever gives way gets a negative one, below all others.
    pub priority: i64,
}

pub enum Strategy {
    /// Partial order sampling (Yuan, Yang and Gu, 2018). Each action draws a priority, and draws again whenever an
    /// action has run that conflicts with it. So orders that differ only in what cannot matter are not tried twice as often.
    PartialOrder,
    /// PCT (Burckhardt and others, 2010). A thread keeps its priority, but at a few steps the running one gives way.
    /// It finds the bugs that take one thread far ahead of another.
    Priorities { change_points: Vec<usize>, steps: usize },
    /// The running thread goes on, but at one step in so many any thread may.
    Walk { stride: usize },
    /// The instructions that threads stand at have the priorities, and of the threads at the highest any goes on. So the
    /// one reader among a hundred writers counts as much as all of them together. The priorities are drawn for each step,
    /// or they last, so that a crowd of threads is held at one instruction.
    Instructions { ranks: FxHashMap<Option<Origin>, u64>, is_lasting: bool },
}

impl Strategy {
    pub fn draw(random: &mut Random) -> Strategy {
        match random.below(20) {
            0..5 => Strategy::PartialOrder,
            5..9 => {
                // How many steps the run will take is not known.
                let horizon = random.magnitude(2..12);
                let change_points = (0..random.below(4)).map(|_| 1 + random.below(horizon)).collect();
                Strategy::Priorities { change_points, steps: 0 }
            }
            9..11 => Strategy::Walk { stride: random.magnitude(0..6) },
            number => Strategy::Instructions { ranks: FxHashMap::default(), is_lasting: number >= 14 },
        }
    }

    /// Whether a thread draws a new priority for each action.
    pub fn ranks_actions(&self) -> bool {
        matches!(self, Strategy::PartialOrder)
    }

    /// A thread that spins at the highest instruction must not stay there.
    pub fn note_giving_way(&mut self) {
        if let Strategy::Instructions { ranks, .. } = self {
            ranks.clear();
        }
    }

    /// The index of the one that goes on. `last` is the id of the thread that has made the last action.
    pub fn choose(&mut self, contenders: &mut [Contender], last: u32, random: &mut Random) -> usize {
        match self {
            Strategy::PartialOrder => {
                let chosen = highest(contenders);
                let Some(action) = contenders[chosen].action else { return chosen };
                for other in contenders.iter_mut() {
                    if other.action.is_some_and(|it| it.conflicts_with(&action)) {
                        other.priority = draw_priority(random);
                    }
                }
                chosen
            }
            Strategy::Priorities { change_points, steps } => {
                *steps += 1;
                if change_points.contains(steps) {
                    let lowest = contenders.iter().map(|it| it.priority).min().unwrap_or(0);
                    contenders[highest(contenders)].priority = lowest - 1;
                }
                highest(contenders)
            }
            Strategy::Walk { stride } => {
                let running = contenders.iter().position(|it| it.id == last && it.priority > 0);
                running.filter(|_| random.below(*stride) > 0).unwrap_or_else(|| random.below(contenders.len()))
            }
            Strategy::Instructions { ranks, is_lasting } => {
                if !*is_lasting {
                    ranks.clear();
                }
                let mut rank = |index: usize| {
                    let of_instruction = *ranks.entry(contenders[index].origin).or_insert_with(|| random.bits());
                    (of_instruction, random.bits())
                };
                (0..contenders.len()).max_by_key(|&index| rank(index)).expect("there is a contender")
            }
        }
    }
}

pub fn draw_priority(random: &mut Random) -> i64 {
    (random.bits() >> 2) as i64 + 1
}

fn highest(contenders: &[Contender]) -> usize {
    (0..contenders.len()).max_by_key(|&index| contenders[index].priority).expect("there is a contender")
}

/// Which actions of the class library are steps. The program's own always are. Most of the library is sound, and a bug
/// in how the program uses it shows much sooner if each call is one step.
#[derive(Clone, Copy)]
pub enum Grain {
    /// The first action in each call.
    Calls,
    Synchronization,
    All,
}

impl Grain {
    pub fn draw(random: &mut Random) -> Grain {
        random.one_of(&[Grain::Calls, Grain::Calls, Grain::Synchronization, Grain::All, Grain::All])
    }

    /// `previous` is the origin of the thread's last action, unless it has waited since.
    pub fn counts(self, action: &Action, origin: Option<Origin>, previous: Option<Origin>) -> bool {
        let starts_step = origin.is_some_and(|it| !it.is_in_library || origin != previous);
        match self {
            Grain::Calls => starts_step,
            Grain::Synchronization => starts_step || action.synchronizes,
            Grain::All => true,
        }
    }
}

//! Notices a thread that is going round in circles, perhaps waiting for another. It must let the others run.

use super::action::Variable;

/// How many other actions weigh as much as coming back to one variable.
const REPETITION: usize = 16;
const LEAST_PATIENCE: usize = 4 * REPETITION;
/// Work on locals must make no switch less likely, so only this many portions of fuel in a row count as going round.
const LOCAL_PORTIONS: u64 = 1 << 12;
/// And this many, for a thread that has once got so far.
const FURTHER_PORTIONS: u64 = 8;

pub struct Monotony {
    /// A variable that it has used lately. As in Brent's search for a cycle, it is renewed ever less often.
    landmark: Variable,
    actions: usize,
    weight: usize,
    patience: usize,
    portions: u64,
}

impl Monotony {
    /// It bears with so many repetitions at first.
    pub fn new(repetitions: usize) -> Monotony {
        Monotony {
            landmark: Variable::default(),
            actions: 0,
            weight: 0,
            patience: repetitions * REPETITION,
            portions: 0,
        }
    }

    pub fn note_action(&mut self, variable: Variable) {
        let is_repetition = variable == self.landmark;
        self.portions = 0;
        self.actions += 1;
        self.weight += if is_repetition { REPETITION } else { 1 };
        if self.actions.is_power_of_two() {
            self.landmark = variable;
        }
    }

    /// Whether the thread should give way. Each time, that comes sooner.
    pub fn is_too_much(&mut self) -> bool {
        let is_too_much = self.weight >= self.patience;
        if is_too_much {
            self.patience = LEAST_PATIENCE.max(self.patience / 2);
            self.interrupt();
        }
        is_too_much
    }

    /// Returns whether the thread should give way.
    pub fn note_work(&mut self, portions: u64) -> bool {
        self.portions += portions;
        let is_too_much = self.portions >= LOCAL_PORTIONS;
        if is_too_much {
            self.portions = LOCAL_PORTIONS - FURTHER_PORTIONS;
        }
        is_too_much
    }

    pub fn interrupt(&mut self) {
        self.actions = 0;
        self.weight = 0;
    }
}

//! `data_race`: one warning for each field, however many instructions race on it.

use rustc_hash::FxHashSet;

use crate::classfile::{Instruction, instructions};
use crate::explain::events::{Access, Race, Site, Subject};
use crate::explain::loops::Loop;
use crate::explain::names::place;

/// A getter that is called this often in a row is taken to be called by a loop.
const POLLS: u32 = 3;

pub struct DataRace {
    pub race: Race,
    /// The read that a loop depends on. HotSpot's compiler may move it out of the loop.
    pub poll: Option<Site>,
}

impl DataRace {
    /// What it is about, in the same words in every run.
    pub fn key(&self) -> String {
        match &self.race.subject {
            Subject::Field { class, name } => format!("{}.{name}", class.name),
            Subject::Element { array, .. } => {
                let mut places = self.race.accesses.each_ref().map(|access| place(&access.at));
                places.sort();
                format!("{array} {}", places.join(" "))
            }
        }
    }
}

#[derive(Default)]
pub struct Races {
    /// Each with whether a loop was involved.
    given: FxHashSet<(String, bool)>,
}

impl Races {
    pub fn check(&mut self, race: &Race) -> Option<DataRace> {
        let poll = race.accesses.iter().find(|access| is_poll(access)).map(|access| access.at.clone());
        let found = DataRace { race: race.clone(), poll };
        let is_told = self.given.contains(&(found.key(), true));
        (!is_told && self.given.insert((found.key(), found.poll.is_some()))).then_some(found)
    }
}

/// Whether the value that is read decides about leaving a loop.
fn is_poll(access: &Access) -> bool {
    let Some((file, code)) = access.at.code().filter(|_| !access.is_write) else { return false };
    let body: Vec<(usize, Instruction)> = instructions(file.bytecode(&code)).collect();
    let pc = access.at.pc;
    // One more operand may come before the test.
    let mut following = body.iter().skip_while(|&&(other, _)| other <= pc).take(2);
    if let Some((_, Instruction::Return(_))) = following.clone().next() {
        return body.len() <= 3 && access.count >= POLLS;
    }
    let Some(&(test, _)) = following.find(|&&(_, instruction)| instruction.is_conditional()) else { return false };
    Loop::around(file, &code, pc).is_some_and(|it| it.is_left_at(test) && !it.is_counted())
}

//! Seeds against a model. Small programs are generated, and all their interleavings enumerated, each with its outcome
//! and with the data races that the definition of happens-before (JLS 17.4.5) gives it.

use std::collections::BTreeSet;
use std::fs;

use libtest_mimic::Trial;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{self, test};

/// The last is volatile.
const VARIABLES: [&str; 4] = ["x", "box.y", "cells[0]", "v"];
const VOLATILE: usize = 3;
const MOST_SEEDS: u32 = 4000;
const LEAST_SEEDS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Read(usize),
    Write(usize),
    Lock,
    Unlock,
}

type Program = Vec<Vec<Step>>;
/// What it prints, and the variables with a race.
type Run = (String, BTreeSet<usize>);

pub fn tests() -> Vec<Trial> {
    let count = if support::wants_all() { 40 } else { 6 };
    let mut runner = TestRunner::deterministic();
    let programs: Vec<Program> = (0..count).map(|_| program().new_tree(&mut runner).unwrap().current()).collect();
    vec![test("interleavings::seeds_give_what_enumerating_gives", move || compare(&programs))]
}

fn program() -> impl Strategy<Value = Program> {
    let thread = |variables: [usize; 2], length: usize| {
        let access = (any::<bool>(), 0..2usize)
            .prop_map(move |(writes, it)| if writes { Step::Write(variables[it]) } else { Step::Read(variables[it]) });
        (prop::collection::vec(access, length), 0..2 * length).prop_map(|(mut steps, locked)| {
            if locked < steps.len() {
                steps.insert(locked + 1, Step::Unlock);
                steps.insert(locked, Step::Lock);
            }
            steps
        })
    };
    (0..3usize, 1..4usize, 2..4usize).prop_flat_map(move |(first, gap, threads)| {
        prop::collection::vec(thread([first, (first + gap) % 4], 5 - threads), threads)
    })
}

/// A write stores its thread's number, and a thread notes each value that it reads as a digit.
fn source(index: usize, program: &Program) -> String {
    let mut text = format!("class P{index} {{ static int x; static volatile int v; int y;\n");
    text += &format!("public static void main(String[] args) throws Exception {{ P{index} box = new P{index}();\n");
    text += "int[] cells = {0}; String[] seen = new String[3];\n";
    for (id, steps) in program.iter().enumerate() {
        let statement = |step: &Step| match *step {
            Step::Read(variable) => format!("own += {};", VARIABLES[variable]),
            Step::Write(variable) => format!("{} = {};", VARIABLES[variable], id + 1),
            Step::Lock => "synchronized (box) {".into(),
            Step::Unlock => "}".into(),
        };
        let body: String = steps.iter().map(statement).collect();
        text += &format!("Thread t{id} = new Thread(() -> {{ String own = \"\"; {body} seen[{id}] = own; }});\n");
    }
    for action in ["t#.start();", "t#.join(); System.out.print(seen[#] + \" \");"] {
        text.extend((0..program.len()).map(|id| action.replace('#', &id.to_string())));
    }
    text + "System.out.print(\"\" + x + box.y + cells[0] + v); } }\n"
}

/// `order` has the thread and the step of all that has happened.
fn enumerate(program: &Program, order: &mut Vec<(usize, Step)>, runs: &mut BTreeSet<Run>) {
    let is_locked =
        order.iter().rev().map(|it| it.1).find(|it| matches!(it, Step::Lock | Step::Unlock)) == Some(Step::Lock);
    if order.len() == program.concat().len() {
        runs.insert((output(program.len(), order), races(order)));
    }
    for (id, steps) in program.iter().enumerate() {
        let done = order.iter().filter(|it| it.0 == id).count();
        if let Some(&step) = steps.get(done).filter(|&&step| step != Step::Lock || !is_locked) {
            order.push((id, step));
            enumerate(program, order, runs);
            order.pop();
        }
    }
}

fn output(threads: usize, order: &[(usize, Step)]) -> String {
    let mut values = [0; 4];
    let mut seen = vec![String::new(); threads];
    for &(id, step) in order {
        match step {
            Step::Read(variable) => seen[id] += &values[variable].to_string(),
            Step::Write(variable) => values[variable] = id + 1,
            _ => {}
        }
    }
    format!("{} {}", seen.join(" "), values.map(|value| value.to_string()).concat())
}

fn races(order: &[(usize, Step)]) -> BTreeSet<usize> {
    let mut racy = BTreeSet::new();
    // For each step, all that happen before it.
    let mut before: Vec<BTreeSet<usize>> = Vec::new();
    for &(id, step) in order {
        let mut own = BTreeSet::new();
        for (index, &(other, earlier)) in order[..before.len()].iter().enumerate() {
            let pair = (earlier, step);
            if other == id
                || pair == (Step::Unlock, Step::Lock)
                || pair == (Step::Write(VOLATILE), Step::Read(VOLATILE))
            {
                own.insert(index);
                own.extend(&before[index]);
            }
        }
        for (index, &(_, earlier)) in order[..before.len()].iter().enumerate() {
            if let (Step::Write(a), Step::Read(b) | Step::Write(b)) | (Step::Read(a), Step::Write(b)) = (earlier, step)
                && (a == b && a != VOLATILE && !own.contains(&index))
            {
                racy.insert(a);
            }
        }
        before.push(own);
    }
    racy
}

fn compare(programs: &[Program]) {
    let sources = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("interleavings");
    fs::create_dir_all(&sources).unwrap();
    let text: String = programs.iter().enumerate().map(|(index, program)| source(index, program)).collect();
    fs::write(sources.join("Programs.java"), text).unwrap();
    let folder = support::built(&sources, 17);
    for (index, program) in programs.iter().enumerate() {
        let mut possible = BTreeSet::new();
        enumerate(program, &mut Vec::new(), &mut possible);
        let mut unseen: BTreeSet<String> = possible.iter().map(|(output, _)| output.clone()).collect();
        for seed in 1..=MOST_SEEDS {
            let (outcome, trace) = support::traced(&folder, &["--seed", &seed.to_string(), &format!("P{index}")]);
            let variable = |event: &serde_json::Value| match event["field"].as_str() {
                Some(field) => VARIABLES.iter().position(|name| name.ends_with(field)).unwrap(),
                None => 2,
            };
            let run = (outcome.success(), trace.iter().filter(|it| it["kind"] == "data_race").map(variable).collect());
            assert!(possible.contains(&run), "seed {seed} of {program:?} gives {run:?}, not one of {possible:?}");
            unseen.remove(&run.0);
            if unseen.is_empty() && seed >= LEAST_SEEDS {
                break;
            }
        }
        assert!(unseen.is_empty(), "no seed of {program:?} gives {unseen:?}");
    }
}
